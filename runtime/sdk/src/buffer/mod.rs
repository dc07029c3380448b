//! Buffers: many threads write records, and one of the SDK's threads hands them over in batches.
//!
//! ```text
//!  delivered <= sealed <= reserved
//!      |-- due ---|-- open --|
//! ```
//! The open part holds at most the size that the tool asked for. It is sealed by the watermark,
//! by a flush or, in a lossless buffer, by being full. As much again may be due or with the
//! tool, so writers go on while its callback runs.

mod ring;
pub mod workers;

use core::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::*, compiler_fence};
use core::time::Duration;
use std::time::Instant;

use self::ring::Ring;
use self::workers::Worker;
use super::abi::*;
use super::sync::Wakeup;
use super::thread::{self, Thread};
use super::{Status, ToolData, stage};
use roctap_os::{arch, warn};

/// Unlike any size, since tools pass `create_buffer` handles that they have not initialized.
const FIRST_HANDLE: u64 = 0x2b0f_1000;
/// AMD's SDK rounds a buffer's size up to this too.
const SIZE_STEP: u64 = 4096;
const LARGEST_SIZE: usize = 1 << 44;
/// The least room kept for writers that must not wait.
const RESERVE: u64 = 128 << 10;
/// Set in `reserved` when no more records are taken.
const CLOSED: u64 = 1 << 63;

static BUFFERS: boxcar::Vec<&Buffer> = boxcar::Vec::new();

pub struct Settings {
    pub context: rocprofiler_context_id_t,
    pub size: usize,
    pub watermark: usize,
    pub policy: rocprofiler_buffer_policy_t,
    pub callback: rocprofiler_buffer_tracing_cb_t,
    pub data: ToolData,
}

#[repr(align(128))]
#[derive(Default)]
struct CacheLine(AtomicU64);

pub struct Buffer {
    id: rocprofiler_buffer_id_t,
    settings: Settings,
    tool: usize,
    capacity: u64,
    ring: Ring,
    reserved: CacheLine,
    sealed: AtomicU64,
    delivered: AtomicU64,
    progress: Wakeup,
    dropped: AtomicU64,
    /// How many of the dropped records the tool has been told of.
    reported: AtomicU64,
    worker: AtomicUsize,
    destroyed: AtomicBool,
    /// Its tool is finalized, so the callback must not run.
    abandoned: AtomicBool,
    has_thrown: AtomicBool,
}

pub fn create(settings: Settings) -> Status<rocprofiler_buffer_id_t> {
    let tool = stage::configuring()?;
    let known_policy = settings.policy.0 < ROCPROFILER_BUFFER_POLICY_LAST.0;
    if settings.callback.is_none() || !known_policy {
        return Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT);
    }
    let capacity = (settings.size.clamp(1, LARGEST_SIZE) as u64).next_multiple_of(SIZE_STEP);
    let ring = Ring::new(2 * capacity + RESERVE).filter(|_| settings.size <= LARGEST_SIZE);
    let ring = ring.ok_or(ROCPROFILER_STATUS_ERROR_OUT_OF_RESOURCES)?;
    let position = BUFFERS.push_with(|position| {
        Box::leak(Box::new(Buffer {
            id: rocprofiler_buffer_id_t {
                handle: FIRST_HANDLE + position as u64,
            },
            settings,
            tool,
            capacity,
            ring,
            reserved: CacheLine::default(),
            sealed: AtomicU64::new(0),
            delivered: AtomicU64::new(0),
            progress: Wakeup::new(),
            dropped: AtomicU64::new(0),
            reported: AtomicU64::new(0),
            worker: AtomicUsize::new(0),
            destroyed: AtomicBool::new(false),
            abandoned: AtomicBool::new(false),
            has_thrown: AtomicBool::new(false),
        }))
    });
    Ok(BUFFERS[position].id)
}

pub fn find(id: rocprofiler_buffer_id_t) -> Status<&'static Buffer> {
    let position = id
        .handle
        .checked_sub(FIRST_HANDLE)
        .filter(|&at| at < BUFFERS.count() as u64);
    let buffer = position.and_then(|position| BUFFERS.get(position as usize));
    let live = buffer.filter(|buffer| !buffer.destroyed.load(Acquire));
    live.copied()
        .ok_or(ROCPROFILER_STATUS_ERROR_BUFFER_NOT_FOUND)
}

pub(super) fn all() -> impl Iterator<Item = &'static Buffer> {
    BUFFERS.iter().map(|(_, &buffer)| buffer)
}

/// Delivers what is pending to a tool that is about to be finalized, and nothing after.
pub(super) fn finalize_those_of(tool: usize) {
    for buffer in all().filter(|buffer| buffer.tool == tool) {
        if buffer.close().is_err() {
            warn!(
                "a tool was finalized from inside a callback or signal handler, and misses its last records"
            );
        }
        buffer.abandoned.store(true, Release);
        let unreported = buffer.dropped.load(Relaxed) - buffer.reported.load(Relaxed);
        if unreported > 0 {
            warn!("{unreported} records were dropped after a tool's last buffer callback");
        }
    }
}

/// Pending records are the parent's to deliver.
pub(super) fn after_fork() {
    for buffer in all() {
        let end = buffer.reserved.0.load(Relaxed) & !CLOSED;
        buffer.sealed.store(end, Relaxed);
        buffer.delivered.store(end, Relaxed);
        buffer.dropped.store(0, Relaxed);
        buffer.reported.store(0, Relaxed);
        // SAFETY: the child has no other thread.
        unsafe { buffer.ring.release() };
    }
}

impl Buffer {
    /// # Safety
    /// The first `bytes` of `R` are one of the SDK's buffer records, which begin with their size and their kind.
    #[inline(always)]
    pub(super) unsafe fn write<R: Copy>(&self, thread: &Thread, record: R, bytes: usize) {
        let (bytes, interrupted) = (bytes as u64, thread.writing.get());
        let end = loop {
            let start = self.reserved.0.load(Relaxed);
            let end = start + bytes;
            let fits = end <= self.sealed.load(Relaxed) + self.capacity && end <= self.limit();
            if !fits {
                match self.make_room(thread, start, end) {
                    Room::Reserve => {}
                    Room::Retry => continue,
                    Room::None => return,
                }
            }
            thread.writing.set(true);
            compiler_fence(SeqCst);
            let won = self
                .reserved
                .0
                .compare_exchange(start, end, Relaxed, Relaxed)
                .is_ok();
            if won {
                // SAFETY: these bytes are ours, and lie within a ring's length of `delivered`.
                unsafe { self.ring.write(start, record, bytes as usize) };
            }
            compiler_fence(SeqCst);
            thread.writing.set(interrupted);
            if won {
                break end;
            }
        };
        let open = end.saturating_sub(self.sealed.load(Relaxed));
        if open >= self.settings.watermark as u64 {
            self.seal(end);
        }
    }

    #[inline(always)]
    fn limit(&self) -> u64 {
        self.delivered.load(Acquire) + 2 * self.capacity
    }

    #[cold]
    fn make_room(&self, thread: &Thread, start: u64, end: u64) -> Room {
        if start & CLOSED != 0 {
            return Room::None;
        }
        let lossless = self.settings.policy == ROCPROFILER_BUFFER_POLICY_LOSSLESS;
        let ticket = self.progress.ticket();
        if end > self.sealed.load(Relaxed) + self.capacity {
            if lossless || self.settings.watermark as u64 <= self.capacity {
                self.seal(start);
                return Room::Retry;
            }
        } else if end <= self.limit() {
            return Room::Retry;
        } else if lossless {
            if self.can_wait(thread) {
                self.progress.wait(ticket, None);
                return Room::Retry;
            }
            if end <= self.delivered.load(Acquire) + self.ring.bytes() {
                return Room::Reserve;
            }
        }
        if self.dropped.fetch_add(1, Relaxed) == 0 && lossless {
            warn!(
                "a lossless buffer is dropping records of calls that cannot wait for it, \
                 such as those made by a buffer callback; its drop count says how many"
            );
        }
        Room::None
    }

    /// Delivery may itself be waiting for a thread that delivers, or that was interrupted mid-record.
    fn can_wait(&self, thread: &Thread) -> bool {
        !thread.delivers.get() && !thread.writing.get() && self.worker().ensure_running()
    }

    #[cold]
    fn seal(&self, end: u64) {
        if self.sealed.fetch_max(end, SeqCst) < end {
            self.worker().wake();
        }
    }

    fn worker(&self) -> &'static Worker {
        workers::get(self.worker.load(Relaxed))
    }

    pub fn assign(&self, thread: rocprofiler_callback_thread_t) {
        self.worker.store(thread.handle as usize, Relaxed);
    }

    /// Returns when the callback has had every record written so far.
    pub fn flush(&self) -> Status {
        let end = self.reserved.0.load(SeqCst) & !CLOSED;
        self.seal(end);
        let (thread, since) = (thread::current(), Instant::now());
        // In a signal handler, the record that this thread was writing may hold up the rest.
        let patience = thread.writing.get().then_some(Duration::from_secs(1));
        loop {
            let ticket = self.progress.ticket();
            if self.delivered.load(Acquire) >= end {
                return Ok(());
            }
            let worker = self.worker();
            let expired = patience.is_some_and(|patience| since.elapsed() > patience);
            let wait = || self.progress.wait(ticket, patience);
            if expired || !worker.ensure_running() || !worker.wait_for(wait) {
                return Err(ROCPROFILER_STATUS_ERROR_BUFFER_BUSY);
            }
        }
    }

    fn close(&self) -> Status {
        self.reserved.0.fetch_or(CLOSED, SeqCst);
        self.flush()?;
        // SAFETY: no record can be reserved any more, and all have been delivered.
        unsafe { self.ring.release() };
        Ok(())
    }

    pub fn destroy(&self) -> Status {
        // A caller that cannot wait leaves the buffer open.
        self.flush()?;
        self.close()?;
        self.destroyed.store(true, Release);
        Ok(())
    }

    /// Hands the next due batch to the tool. Only this buffer's worker may call it.
    pub(super) fn deliver(&self, batch: &mut Batch) -> Delivery {
        let (start, sealed) = (self.delivered.load(Relaxed), self.sealed.load(SeqCst));
        let enough = (self.settings.watermark as u64).max(1);
        let mut end = start;
        batch.headers.clear();
        while end < sealed && end - start < enough {
            // SAFETY: everything below `sealed` is reserved, and only this thread clears it.
            match unsafe { self.ring.peek(end) } {
                Some((size, kind)) if end + size - start <= self.capacity => {
                    let mut header = rocprofiler_record_header_t::default();
                    header.anon0.anon0.category = ROCPROFILER_BUFFER_CATEGORY_TRACING.0;
                    header.anon0.anon0.kind = kind;
                    header.payload = self.ring.address(end).cast();
                    batch.headers.push(header);
                    end += size;
                }
                _ => break,
            }
        }
        if end == start {
            return if start < sealed {
                Delivery::Waiting
            } else {
                Delivery::Idle
            };
        }
        if let Some(callback) = self
            .settings
            .callback
            .filter(|_| !self.abandoned.load(Acquire))
        {
            let Batch { headers, pointers } = batch;
            pointers.clear();
            pointers.extend(headers.iter_mut().map(core::ptr::from_mut));
            let (Settings { context, data, .. }, dropped) =
                (&self.settings, self.dropped.load(Relaxed));
            self.reported.store(dropped, Relaxed);
            // SAFETY: the tool gave the function for this, and the records stay until it returns.
            let mut call = || unsafe {
                callback(
                    *context,
                    self.id,
                    pointers.as_mut_ptr(),
                    pointers.len(),
                    data.0,
                    dropped,
                )
            };
            if arch::throws(&mut call) && !self.has_thrown.swap(true, Relaxed) {
                warn!("a tool's buffer callback threw an exception, and may have missed records");
            }
        }
        // SAFETY: the tool is done with them.
        unsafe { self.ring.clear(start, end) };
        self.delivered.store(end, Release);
        self.progress.wake_all();
        Delivery::Made
    }
}

enum Room {
    Retry,
    /// Take it from the room kept for writers that must not wait.
    Reserve,
    None,
}

/// Ordered by how soon the worker should look again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Delivery {
    Idle,
    /// The next record is still being written.
    Waiting,
    Made,
}

/// A worker's scratch space.
#[derive(Default)]
pub(super) struct Batch {
    headers: Vec<rocprofiler_record_header_t>,
    pointers: Vec<*mut rocprofiler_record_header_t>,
}
