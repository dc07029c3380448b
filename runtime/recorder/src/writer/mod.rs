//! A writer: one mapped segment of the process file, which one thread at a time fills.
//!
//! The writer fills the live segment in place and publishes each record with one release store.
//! When the segment is full, the writer appends a copy to the file and starts it again, so the
//! mapped pages stay warm. Whenever the process dies, a reader finds each record exactly once:
//! it takes the live segment, and the stored ones with a lower sequence number.

mod pool;
mod publication;

use core::cell::Cell;
use core::ptr;
use core::sync::atomic::{self, AtomicU64, Ordering};

use bytemuck::Zeroable;
use roctap_format::LossCause;
use roctap_format::process::{ClockPair, Progress, SEGMENT_CAPACITY, Segment};
use roctap_format::record::{Code, HEADER_BYTES, Kind};

use self::pool::{Entry, Pool};
use super::file::system;
use super::memory::{self, PerProcess};
use super::process::{ID_BLOCK, Process};
use roctap_os::clock::{self, Clock};
use roctap_os::errno;

/// A segment cannot use more correlation IDs than it can hold records.
const MAX_IDS_IN_SEGMENT: u64 = (SEGMENT_CAPACITY / HEADER_BYTES) as u64;

/// Each probe of a thread is a system call, so their number is bounded however many threads live.
const MAX_PROBES: u32 = 16;

/// All zeros, as a forked child finds it, is a writer with no process that refuses every record.
pub struct Writer {
    live: Cell<*mut Segment>,
    /// The writer's own copy of the live segment's progress.
    progress: Cell<Progress>,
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
            let opens = code.kind().is_some_and(Kind::opens);
            self.turn_over(process, (!opens).then_some(now))?;
            ticks = 0;
        }
        // SAFETY: the writer has a span, and any record fits an empty segment.
        Ok(unsafe { self.start_here(code, ticks as u32, bytes) })
    }

    /// Adds a piece of text or an annotation, which have a length in place of a time.
    #[inline]
    pub fn append_untimed(
        &self,
        process: &Process,
        code: Code,
        piece: &[u8],
    ) -> Result<(), LossCause> {
        if self.span.get() == 0 || !self.has_room(piece.len()) {
            self.turn_over(process, None)?;
        }
        // SAFETY: the writer has a span, and a piece fits an empty segment.
        unsafe {
            let slot = self.start_here(code, piece.len() as u32, piece.len());
            ptr::copy_nonoverlapping(piece.as_ptr(), slot.payload, piece.len());
            self.commit(slot, false);
        }
        Ok(())
    }

    /// Sets one of [`Segment::CONTENTS`] on the segment that is being written.
    pub fn flag(&self, process: &Process, flag: u32) -> Result<(), LossCause> {
        if self.span.get() == 0 {
            self.turn_over(process, None)?;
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
        self.progress.get().bytes() + HEADER_BYTES + bytes <= SEGMENT_CAPACITY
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
        // SAFETY: the segment is mapped for good, and its progress is only written atomically.
        unsafe { AtomicU64::from_ptr(&raw mut (*self.live.get()).progress) }
    }

    /// Stores the live segment and begins the next, at `base_ticks` or else now.
    #[cold]
    fn turn_over(&self, process: &Process, base_ticks: Option<u64>) -> Result<(), LossCause> {
        self.span.set(0);
        self.counter_span.set(0);
        let live = self.live.get();
        // SAFETY: a writer with a process has a live segment, which only its owner writes.
        unsafe {
            let stored = process
                .ensure_recording()
                .and_then(|()| self.store(process));
            stored.inspect_err(|_| (*live).flags |= Segment::STOPPED)?;
            self.begin_segment(process, &mut *live, base_ticks);
        }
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
            ..header
        };
        header.checksum = header.checksum_with(records);
        // SAFETY: the live segment is mapped, and only its owner writes its flags.
        unsafe {
            let store = || process.store(&header, records);
            let emptied = publication::store_and_empty(self.shared_progress(), progress, store)?;
            self.progress.set(emptied);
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
pub fn acquire(process: &'static Process) -> Result<&'static Writer, LossCause> {
    static NEWEST: PerProcess<Entry<Writer>> = PerProcess::new();
    static NEXT_TO_PROBE: PerProcess<Entry<Writer>> = PerProcess::new();
    process.ensure_recording()?;
    let pool = Pool {
        newest: NEWEST.get().map_err(system)?,
        next_to_probe: NEXT_TO_PROBE.get().map_err(system)?,
    };
    let thread = rustix::thread::gettid().as_raw_pid() as u32;
    let probes = process.writers.load(Ordering::Relaxed).min(MAX_PROBES);
    let writer = match pool.take_over(thread, probes, has_ended) {
        Some(writer) => writer,
        None => pool.add(new_writer(process)?, thread),
    };
    writer.thread_id.set(thread);
    writer
        .stream
        .set(process.streams.fetch_add(1, Ordering::Relaxed));
    writer.span.set(0);
    writer.counter_span.set(0);
    Ok(writer)
}

fn new_writer(process: &'static Process) -> Result<&'static Entry<Writer>, LossCause> {
    let live = process.map_live_segment(&Segment {
        mark: process.mark,
        writer: process.writers.fetch_add(1, Ordering::Relaxed),
        flags: Segment::LIVE,
        ..Zeroable::zeroed()
    })?;
    let room = memory::wiped_on_fork::<Entry<Writer>>().map_err(system)?;
    // SAFETY: zeroed memory is a valid entry, and it is never freed.
    let entry = unsafe { room.as_ref() };
    entry.value.live.set(live.as_ptr());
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
