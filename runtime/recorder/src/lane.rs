//! A lane: one mapped segment of the process file, with one writer at a time.
//!
//! The writer fills the live segment in place and publishes each record with one release store.
//! When the segment is full, the writer appends a copy to the file and starts it again, so the
//! mapped pages stay warm. Whenever the process dies, a reader finds each record exactly once:
//! it takes the live segment, and the stored ones with a lower sequence number.

use core::cell::Cell;
use core::ptr;
use core::sync::atomic::{AtomicPtr, AtomicU32, AtomicU64, Ordering, fence};

use bytemuck::Zeroable;
use roctap_format::LossCause;
use roctap_format::process::{ClockPair, Progress, SEGMENT_CAPACITY, Segment};
use roctap_format::record::{Code, HEADER_BYTES, Kind};

use super::file::system;
use super::memory;
use super::process::{ID_BLOCK, Process};
use roctap_os::clock::{self, Clock};
use roctap_os::errno;

/// A segment cannot use more correlation IDs than it can hold records.
const MAX_IDS_IN_SEGMENT: u64 = (SEGMENT_CAPACITY / HEADER_BYTES) as u64;

/// All zeros, as a forked child finds it, is a lane with no process that refuses every record.
pub struct Lane {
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
    owner: AtomicU32,
    older: AtomicPtr<Lane>,
}

// SAFETY: only the thread in `owner` touches the cells. Unattached lanes are only ever read.
unsafe impl Sync for Lane {}

/// Where a record's payload goes. The record exists once it is committed.
pub struct Slot {
    pub payload: *mut u8,
    progress: Progress,
}

impl Lane {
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
            // SAFETY: a lane with a span has a live segment, and the room was checked.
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
        // SAFETY: the lane has a span, and any record fits an empty segment.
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
        // SAFETY: the lane has a span, and a piece fits an empty segment.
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
        // SAFETY: a lane with a span has a live segment, which only its owner writes.
        unsafe { (*self.live.get()).flags |= flag };
        Ok(())
    }

    /// # Safety
    /// `slot` is the latest that this lane gave out, and its payload is written.
    #[inline(always)]
    pub unsafe fn commit(&self, slot: Slot, takes_id: bool) {
        self.next_id.set(self.next_id.get() + u64::from(takes_id));
        // SAFETY: a lane that gave out a slot has a live segment.
        unsafe { self.publish(slot.progress) };
    }

    #[inline(always)]
    fn has_room(&self, bytes: usize) -> bool {
        self.progress.get().bytes() + HEADER_BYTES + bytes <= SEGMENT_CAPACITY
    }

    /// # Safety
    /// The lane has a live segment with room for the record.
    #[inline(always)]
    unsafe fn start_here(&self, code: Code, number: u32, bytes: usize) -> Slot {
        let progress = self.progress.get();
        // SAFETY: the caller's promise.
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
    /// The lane has a live segment.
    #[inline(always)]
    unsafe fn publish(&self, progress: Progress) {
        // SAFETY: the segment is mapped for good, and its progress is only written atomically.
        let shared = unsafe { AtomicU64::from_ptr(&raw mut (*self.live.get()).progress) };
        self.progress.set(progress);
        shared.store(progress.0, Ordering::Release);
    }

    /// Stores the live segment and begins the next, at `base_ticks` or else now.
    #[cold]
    fn turn_over(&self, process: &Process, base_ticks: Option<u64>) -> Result<(), LossCause> {
        self.span.set(0);
        self.counter_span.set(0);
        let live = self.live.get();
        // SAFETY: a lane with a process has a live segment, which only its owner writes.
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
    /// The lane has a live segment.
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
        // Until the next step, a reader prefers the live segment to this copy, whole or not.
        process.store(&header, records)?;
        // SAFETY: the caller's promise.
        unsafe { self.publish(progress.next_segment()) };
        // A reader that sees anything written after this also sees the new sequence number.
        fence(Ordering::Release);
        // SAFETY: the caller's promise.
        unsafe { (*live).flags &= !Segment::CONTENTS };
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
        live.thread_id = self.owner.load(Ordering::Relaxed);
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

/// The lanes of one process. A thread never gives its lane back, because it may call a traced
/// function in its very last destructor. Instead, a new thread takes over a dead one's.
#[derive(Default)]
pub struct Lanes {
    newest: AtomicPtr<Lane>,
    /// Where the search for a dead owner goes on.
    next_to_probe: AtomicPtr<Lane>,
    count: AtomicU32,
    streams: AtomicU32,
}

impl Lanes {
    /// Each probe is a system call, so their number is bounded however many threads live.
    const MAX_PROBES: u32 = 16;

    /// A lane for the calling thread. Its first record begins a new stream.
    pub fn acquire(&self, process: &'static Process) -> Result<&'static Lane, LossCause> {
        process.ensure_recording()?;
        let thread = rustix::thread::gettid().as_raw_pid() as u32;
        let lane = match self.take_over(thread) {
            Some(lane) => lane,
            None => self.add(process, thread)?,
        };
        lane.stream
            .set(self.streams.fetch_add(1, Ordering::Relaxed));
        lane.span.set(0);
        lane.counter_span.set(0);
        Ok(lane)
    }

    fn take_over(&self, thread: u32) -> Option<&'static Lane> {
        let mut next = self.next_to_probe.load(Ordering::Acquire);
        for _ in 0..self.count.load(Ordering::Relaxed).min(Self::MAX_PROBES) {
            if next.is_null() {
                next = self.newest.load(Ordering::Acquire);
            }
            // SAFETY: listed lanes are never freed.
            let lane = unsafe { next.as_ref() }?;
            next = lane.older.load(Ordering::Relaxed);
            self.next_to_probe.store(next, Ordering::Release);
            let owner = lane.owner.load(Ordering::Relaxed);
            // The kernel orders a thread's last writes before its disappearance.
            if has_ended(owner)
                && lane
                    .owner
                    .compare_exchange(owner, thread, Ordering::AcqRel, Ordering::Relaxed)
                    .is_ok()
            {
                return Some(lane);
            }
        }
        None
    }

    fn add(&self, process: &'static Process, thread: u32) -> Result<&'static Lane, LossCause> {
        let number = self.count.fetch_add(1, Ordering::Relaxed);
        let empty = Segment {
            mark: process.mark,
            lane: number,
            flags: Segment::LIVE,
            ..Zeroable::zeroed()
        };
        let live = process.map_live_segment(&empty)?;
        let pointer = memory::wiped_on_fork::<Lane>().map_err(system)?;
        // SAFETY: zeroed memory is a valid lane, and it is never freed.
        let lane = unsafe { pointer.as_ref() };
        lane.live.set(live.as_ptr());
        lane.process.set(Some(process));
        lane.owner.store(thread, Ordering::Relaxed);
        self.newest
            .update(Ordering::AcqRel, Ordering::Acquire, |newest| {
                lane.older.store(newest, Ordering::Relaxed);
                pointer.as_ptr()
            });
        Ok(lane)
    }
}

fn has_ended(thread: u32) -> bool {
    errno::preserving(|| {
        // SAFETY: signal 0 only asks whether the thread exists.
        let answer = unsafe { libc::syscall(libc::SYS_tgkill, std::process::id(), thread, 0) };
        answer != 0 && std::io::Error::last_os_error().raw_os_error() == Some(libc::ESRCH)
    })
}
