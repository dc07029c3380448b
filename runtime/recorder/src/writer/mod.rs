//! A writer: one mapped segment of the process file, which one thread at a time fills.
//!
//! The writer fills the live segment in place and publishes each record with one release store.
//! When the segment is full, the writer appends a copy to the file and starts it again, so the
//! mapped pages stay warm. Whenever the process dies, a reader finds each record exactly once:
//! it takes the live segment, and the stored ones with a lower sequence number.
//!
//! The first live segment is small, so that a short thread takes little of the disk. Each time that
//! it is full, a larger one replaces it if there is room for that.

mod pool;
mod publication;

use core::cell::Cell;
use core::ptr;
use core::sync::atomic::{self, AtomicU32, AtomicU64, Ordering};

use bytemuck::Zeroable;
use roctap_format::LossCause;
use roctap_format::process::{ClockPair, LIVE_SEGMENT_BYTES, Progress, SEGMENT_CAPACITY, Segment};
use roctap_format::record::{Code, HEADER_BYTES, Kind};
use roctap_generated::{Operation, TextArgument};

use self::pool::{Entry, Pool};
use super::file::system;
use super::memory::{self, PerProcess};
use super::process::{ID_BLOCK, Process};
use super::ring::History;
use super::storage::Storage;
use roctap_os::clock::{self, Clock};
use roctap_os::errno;

/// A segment cannot use more correlation IDs than it can hold records.
const MAX_IDS_IN_SEGMENT: u64 = (SEGMENT_CAPACITY / HEADER_BYTES) as u64;

const FIRST_LIVE_BYTES: usize = 512;
const FRUGAL_LIVE_BYTES: usize = 8 << 10;
const GROWTH_FACTOR: usize = 4;

/// Each probe of a thread is a system call, so a new thread gets only this many on average. Those
/// that it does not need are saved, and carry a later search past the threads that stay.
const PROBES_PER_THREAD: u32 = 16;

/// All zeros, as a forked child finds it, is a writer with no process that refuses every record.
pub struct Writer {
    live: Cell<*mut Segment>,
    /// The writer's own copy of the live segment's progress.
    progress: Cell<Progress>,
    /// What `progress` is when the live segment is full.
    full: Cell<Progress>,
    base_ticks: Cell<u64>,
    /// `span` if the clock is the counter, and zero otherwise.
    counter_span: Cell<u64>,
    /// How many ticks after the base a record may still join the segment.
    span: Cell<u64>,
    next_id: Cell<u64>,
    ids_end: Cell<u64>,
    stream: Cell<u32>,
    process: Cell<Option<&'static Process>>,
    thread_id: Cell<u32>,
    /// The queue and the slot after those of the last reservation in this segment. No queue has ID 0.
    pub next_slot: Cell<(u32, u64)>,
    /// Its part of a ring, unless that is to keep all its records.
    history: Cell<Option<&'static History>>,
}

/// Which writers a thread may get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Events,
    /// For what later records refer to, and a ring must keep.
    Descriptions,
}

// SAFETY: only the thread that owns its entry in the pool touches the cells. Unattached writers are only ever read.
unsafe impl Sync for Writer {}

/// Where a record's payload goes. The record exists once it is committed.
pub struct Slot {
    pub payload: *mut u8,
    progress: Progress,
}

impl Writer {
    pub const fn unattached() -> Self {
        // SAFETY: every field is a number, a pointer or an optional reference.
        unsafe { core::mem::zeroed() }
    }

    pub fn process(&self) -> Option<&'static Process> {
        self.process.get()
    }

    /// The hot path: starts a record if `room` bytes are free and the segment is still young.
    #[inline(always)]
    pub fn try_start(&self, code: Code, bytes: usize, room: usize) -> Option<Slot> {
        let ticks = clock::counter().wrapping_sub(self.base_ticks.get());
        (ticks < self.counter_span.get() && self.has_room(room))
            // SAFETY: a writer with a span has a live segment, and the room was checked.
            .then(|| unsafe { self.start_here(code, ticks as u32, bytes) })
    }

    /// The hot path for an event, which tells whether it could.
    #[inline(always)]
    pub fn try_append<O: Operation<Texts = [TextArgument; 0]>>(&self, event: O) -> bool {
        let slot = self.try_start(
            Code::new(Kind::Instant, O::INDEX),
            O::INPUT_BYTES,
            O::INPUT_BYTES,
        );
        // SAFETY: the slot is this writer's latest, and has room for the inputs.
        slot.map(|slot| unsafe {
            event.write_inputs(slot.payload);
            self.commit(slot, true);
        })
        .is_some()
    }

    /// Starts a record, in a new segment if need be. `room` is at least `bytes`.
    pub fn start(
        &self,
        process: &Process,
        code: Code,
        bytes: usize,
        room: usize,
    ) -> Result<Slot, LossCause> {
        let now = process.run.clock.ticks();
        let mut ticks = now.wrapping_sub(self.base_ticks.get());
        if ticks >= self.span.get() || !self.has_room(room) {
            // The time that storing takes is kept out of the call, at either end.
            let opens = code.kind().opens();
            self.turn_over(process, (!opens).then_some(now), room)?;
            ticks = 0;
        }
        // SAFETY: the writer has a span, and room for the record.
        Ok(unsafe { self.start_here(code, ticks as u32, bytes) })
    }

    /// Adds a record that has another number in place of a time, mostly its length.
    #[inline(always)]
    pub fn append_untimed(
        &self,
        process: &Process,
        code: Code,
        number: u32,
        piece: &[u8],
    ) -> Result<(), LossCause> {
        if self.span.get() == 0 || !self.has_room(piece.len()) {
            self.turn_over(process, None, piece.len())?;
        }
        // SAFETY: the writer has a span, and room for the piece.
        unsafe {
            let slot = self.start_here(code, number, piece.len());
            ptr::copy_nonoverlapping(piece.as_ptr(), slot.payload, piece.len());
            self.commit(slot, false);
        }
        Ok(())
    }

    /// Sets one of [`Segment::CONTENTS`] on the segment that is being written, once that has `room`.
    pub fn flag(&self, process: &Process, flag: u32, room: usize) -> Result<(), LossCause> {
        if self.span.get() == 0 || !self.has_room(room) {
            self.turn_over(process, None, room)?;
        }
        // SAFETY: a writer with a span has a live segment, which only its owner writes.
        unsafe { (*self.live.get()).flags |= flag };
        Ok(())
    }

    /// # Safety
    /// `slot` is the latest that this writer gave out, and its payload is written.
    #[inline(always)]
    pub unsafe fn commit(&self, slot: Slot, takes_id: bool) {
        self.next_id.set(self.next_id.get() + u64::from(takes_id));
        // SAFETY: a writer that gave out a slot has a live segment.
        publication::commit(unsafe { self.shared_progress() }, slot.progress);
        self.progress.set(slot.progress);
    }

    #[inline(always)]
    fn has_room(&self, bytes: usize) -> bool {
        self.progress.get().advanced(HEADER_BYTES + bytes).0 <= self.full.get().0
    }

    /// # Safety
    /// The writer has a live segment with room for the record.
    #[inline(always)]
    unsafe fn start_here(&self, code: Code, number: u32, bytes: usize) -> Slot {
        let progress = self.progress.get();
        // SAFETY: the record's header lies inside the live segment.
        unsafe {
            let record = self.live.get().add(1).cast::<u8>().add(progress.bytes());
            record.cast::<u16>().write_unaligned(code.0);
            record.add(2).cast::<u32>().write_unaligned(number);
            Slot {
                payload: record.add(HEADER_BYTES),
                progress: progress.advanced(HEADER_BYTES + bytes),
            }
        }
    }

    /// # Safety
    /// The writer has a live segment.
    #[inline(always)]
    unsafe fn shared_progress(&self) -> &AtomicU64 {
        // SAFETY: the segment is mapped until the writer replaces it, and its progress is only written atomically.
        unsafe { AtomicU64::from_ptr(&raw mut (*self.live.get()).progress) }
    }

    /// Stores the live segment and begins the next, at `base_ticks` or else now. That one has
    /// `room` for a record, if the largest segment has.
    #[cold]
    fn turn_over(
        &self,
        process: &Process,
        base_ticks: Option<u64>,
        room: usize,
    ) -> Result<(), LossCause> {
        self.span.set(0);
        self.counter_span.set(0);
        let may_grow = !self.has_room(room)
            && size_of::<Segment>() + self.full.get().bytes() < largest_live_bytes(process);
        // SAFETY: a writer with a process has a live segment, which only its owner writes.
        unsafe {
            let stored = process
                .ensure_recording()
                .and_then(|()| self.store(process))
                .and_then(|()| {
                    if may_grow {
                        self.grow(process, room)
                    } else {
                        Ok(())
                    }
                });
            stored.inspect_err(|_| (*self.live.get()).flags |= Segment::STOPPED)?;
            self.begin_segment(process, &mut *self.live.get(), base_ticks);
        }
        Ok(())
    }

    /// # Safety
    /// The writer has a live segment, which is empty.
    unsafe fn grow(&self, process: &Process, room: usize) -> Result<(), LossCause> {
        let old = self.live.get();
        // SAFETY: the old segment is mapped, and the writer's pointer to it is the only one.
        unsafe {
            let old_bytes = (*old).live_bytes as usize;
            let needed = (size_of::<Segment>() + HEADER_BYTES + room).next_power_of_two();
            let bytes = (old_bytes * GROWTH_FACTOR)
                .max(needed)
                .min(largest_live_bytes(process));
            // Descriptions are few, and what a ring pins for them is gone for good.
            let is_frugal = process.run.ring_bytes != 0
                && self.history.get().is_none()
                && bytes > FRUGAL_LIVE_BYTES;
            if self.has_room(room) && (is_frugal || !process.can_spare(bytes)) {
                return Ok(());
            }
            self.map(
                process,
                Segment {
                    live_bytes: bytes as u32,
                    ..*old
                },
            )?;
            (*old).flags |= Segment::REPLACED;
            memory::unmap(old, old_bytes);
        }
        Ok(())
    }

    fn map(&self, process: &Process, live: Segment) -> Result<(), LossCause> {
        // Readers take the newest live segment, also if only its header could be written.
        let unmapped = Segment {
            flags: live.flags | Segment::STOPPED,
            ..live
        };
        let mapped = process.map_live_segment(&unmapped)?.as_ptr();
        // SAFETY: it has just been mapped, and no other thread knows of it.
        unsafe { (*mapped).flags = live.flags };
        self.live.set(mapped);
        let capacity = live.live_bytes as usize - size_of::<Segment>();
        self.full.set(self.progress.get().advanced(capacity));
        Ok(())
    }

    /// # Safety
    /// The writer has a live segment.
    unsafe fn store(&self, process: &Process) -> Result<(), LossCause> {
        let (live, progress) = (self.live.get(), self.progress.get());
        if progress.bytes() == 0 {
            return Ok(());
        }
        // SAFETY: the segment's first `progress.bytes()` bytes are whole records.
        let (header, records) = unsafe {
            (
                *live,
                core::slice::from_raw_parts(live.add(1).cast(), progress.bytes()),
            )
        };
        let mut header = Segment {
            flags: header.flags & Segment::CONTENTS,
            live_bytes: 0,
            ..header
        };
        header.checksum = header.checksum_with(records);
        // SAFETY: the live segment is mapped, and only its owner writes its flags.
        unsafe {
            let store = || process.store(self.history.get(), &header, records);
            let emptied = publication::store_and_empty(self.shared_progress(), progress, store)?;
            self.progress.set(emptied);
            self.full.set(emptied.advanced(self.full.get().bytes()));
            (*live).flags &= !Segment::CONTENTS;
        }
        Ok(())
    }

    /// Readers ignore an empty segment, so its header can change field by field.
    fn begin_segment(&self, process: &Process, live: &mut Segment, base_ticks: Option<u64>) {
        if self.ids_end.get() - self.next_id.get() < MAX_IDS_IN_SEGMENT {
            let first = process.take_ids();
            if first != self.ids_end.replace(first + ID_BLOCK) {
                self.next_id.set(first);
            }
        }
        self.next_slot.take();
        live.first_id = self.next_id.get();
        live.stream = self.stream.get();
        live.thread_id = self.thread_id.get();
        // SAFETY: the kernel writes at most 16 bytes. The call cannot fail, so `errno` stays.
        unsafe { libc::prctl(libc::PR_GET_NAME, live.thread_name.as_mut_ptr()) };
        let clock = process.run.clock;
        let (ticks, nanoseconds) = clock.pair();
        live.clock = ClockPair { ticks, nanoseconds };
        live.base_ticks = base_ticks.unwrap_or_else(|| clock.ticks());
        self.base_ticks.set(live.base_ticks);

        // Times after the last clock pair are extrapolated, so a segment may only reach a few
        // times as far as the pairs before it span.
        let age = ticks.saturating_sub(process.start_ticks);
        self.span
            .set(age.saturating_mul(4).clamp(1, u32::MAX.into()));
        self.counter_span.set(if clock == Clock::Counter {
            self.span.get()
        } else {
            0
        });
    }
}

/// A writer for the calling thread. Its first record begins a new stream.
///
/// A thread never gives its writer back, because it may call a traced function in its very last
/// destructor. Instead, a new thread takes over that of a thread which has ended.
pub fn acquire(process: &'static Process, purpose: Purpose) -> Result<&'static Writer, LossCause> {
    static POOLS: [[PerProcess<Entry<Writer>>; 2]; 2] =
        [const { [const { PerProcess::new() }; 2] }; 2];
    process.ensure_recording()?;
    let [newest, next_to_probe] = &POOLS[purpose as usize];
    let pool = Pool {
        newest: newest.get().map_err(system)?,
        next_to_probe: next_to_probe.get().map_err(system)?,
    };
    let thread = rustix::thread::gettid().as_raw_pid() as u32;
    static SAVED_PROBES: AtomicU32 = AtomicU32::new(0);
    let saved = SAVED_PROBES.swap(0, Ordering::Relaxed);
    let mut probes = (saved + PROBES_PER_THREAD).min(process.writers.load(Ordering::Relaxed));
    let taken = pool.take_over(thread, &mut probes, has_ended);
    SAVED_PROBES.fetch_add(probes, Ordering::Relaxed);
    let writer = match taken {
        Some(writer) => writer,
        None => pool.add(new_writer(process, purpose)?, thread),
    };
    writer.thread_id.set(thread);
    writer
        .stream
        .set(process.streams.fetch_add(1, Ordering::Relaxed));
    writer.span.set(0);
    writer.counter_span.set(0);
    Ok(writer)
}

fn largest_live_bytes(process: &Process) -> usize {
    process
        .storage()
        .map_or(LIVE_SEGMENT_BYTES, Storage::largest_live_bytes)
}

fn new_writer(
    process: &'static Process,
    purpose: Purpose,
) -> Result<&'static Entry<Writer>, LossCause> {
    let room = memory::wiped_on_fork::<Entry<Writer>>().map_err(system)?;
    // SAFETY: zeroed memory is a valid entry, and it is never freed.
    let entry = unsafe { room.as_ref() };
    let live = Segment {
        mark: process.mark,
        writer: process.writers.fetch_add(1, Ordering::Relaxed),
        flags: Segment::LIVE,
        live_bytes: FIRST_LIVE_BYTES as u32,
        ..Zeroable::zeroed()
    };
    entry.value.map(process, live).inspect_err(|_| {
        // SAFETY: nothing refers to the entry yet. A thread that a ring has no room for asks again.
        unsafe { memory::unmap(room.as_ptr(), size_of::<Entry<Writer>>()) }
    })?;
    if process.run.ring_bytes != 0 && purpose == Purpose::Events {
        // SAFETY: zeroed memory is a new history, and it is never freed.
        entry
            .value
            .history
            .set(Some(unsafe { memory::private().map_err(system)?.as_ref() }));
    }
    entry.value.process.set(Some(process));
    Ok(entry)
}

fn has_ended(thread: u32) -> bool {
    errno::preserving(|| {
        // SAFETY: signal 0 only asks whether the thread exists.
        let answer = unsafe { libc::syscall(libc::SYS_tgkill, std::process::id(), thread, 0) };
        answer != 0 && std::io::Error::last_os_error().raw_os_error() == Some(libc::ESRCH)
    })
}
