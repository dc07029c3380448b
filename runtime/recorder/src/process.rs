//! What the threads of one process share: its file, and the counters that hand out parts of it.

use core::ffi::CStr;
use core::mem::MaybeUninit;
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::borrow::Cow;
use std::io::Write;

use bytemuck::Zeroable;
use roctap_format::process::{ClockPair, Header, MAGIC, Segment};
use roctap_format::{LossCause, LossKind, Preamble, VERSION, rank};
use rustix::io::Errno;

use super::file::system;
use super::memory::{self, PerProcess};
use super::ring::History;
use super::run::Run;
use super::storage::{Buffers, Storage};
use roctap_os::clock;

/// Threads take correlation IDs in blocks. A round size keeps them easy to read.
pub const ID_BLOCK: u64 = 100_000;

pub struct Process {
    pub run: &'static Run,
    /// How many writers and streams have been numbered.
    pub writers: AtomicU32,
    pub streams: AtomicU32,
    pub start_ticks: u64,
    pub mark: u64,
    /// Absent if it could not be created.
    storage: Option<Storage>,
    /// The [`LossCause`] that ended recording. It is final: a trace with an end is easier to
    /// trust than one with holes.
    stopped: AtomicU32,
    next_id: AtomicU64,
}

struct ProcessAndBuffers {
    process: MaybeUninit<Process>,
    buffers: Buffers,
}

static CURRENT: PerProcess<Process> = PerProcess::new();

impl Process {
    /// Creates the file on first use. Threads that race each make one, and the losers remove theirs.
    pub fn current(run: &'static Run) -> Result<&'static Self, LossCause> {
        let published = CURRENT.get().map_err(system)?;
        let mut current = published.load(Ordering::Acquire);
        if current.is_null() {
            let made = Self::create(run)?;
            let pointer = ptr::from_ref(made).cast_mut();
            let (success, failure) = (Ordering::AcqRel, Ordering::Acquire);
            match published.compare_exchange(current, pointer, success, failure) {
                Ok(_) => {
                    let files = made.storage.is_some().into();
                    run.process_count().fetch_add(files, Ordering::Relaxed);
                    return Ok(made);
                }
                Err(winner) => current = winner,
            }
            if let Some(storage) = &made.storage {
                storage.remove();
            }
        }
        // SAFETY: a published process is complete and never freed.
        Ok(unsafe { &*current })
    }

    fn create(run: &'static Run) -> Result<&'static Self, LossCause> {
        // SAFETY: zeroed memory is a valid `ProcessAndBuffers`, and this is the only reference to it.
        let room = unsafe {
            memory::private::<ProcessAndBuffers>()
                .map_err(system)?
                .as_mut()
        };
        let header = new_header(run);
        let storage = Storage::create(run, header, &mut room.buffers);
        Ok(room.process.write(Self {
            run,
            writers: AtomicU32::new(0),
            streams: AtomicU32::new(0),
            start_ticks: header.start.ticks,
            mark: header.mark,
            stopped: AtomicU32::new(storage.as_ref().err().map_or(0, |cause| cause.encode())),
            storage: storage.ok(),
            next_id: AtomicU64::new(1),
        }))
    }

    /// The first of [`ID_BLOCK`] unused correlation IDs.
    pub fn take_ids(&self) -> u64 {
        self.next_id.fetch_add(ID_BLOCK, Ordering::Relaxed)
    }

    pub fn ensure_recording(&self) -> Result<(), LossCause> {
        LossCause::decode(self.stopped.load(Ordering::Relaxed)).map_or(Ok(()), Err)
    }

    /// # Safety
    /// As for [`History::store`].
    pub unsafe fn store(
        &self,
        history: Option<&'static History>,
        segment: &Segment,
        records: &[u8],
    ) -> Result<(), LossCause> {
        // SAFETY: the history goes on as it came.
        self.with_storage(|storage| unsafe { storage.store(self.run, history, segment, records) })
    }

    pub fn storage(&self) -> Option<&Storage> {
        self.storage.as_ref()
    }

    pub fn map_live_segment(&self, segment: &Segment) -> Result<NonNull<Segment>, LossCause> {
        self.with_storage(|storage| storage.map_live_segment(self.run, segment))
    }

    /// Whether a live segment of this size may be made, though a smaller one would do.
    pub fn can_spare(&self, bytes: usize) -> bool {
        self.storage
            .as_ref()
            .is_some_and(|it| it.can_spare(self.run, bytes))
    }

    pub fn count_loss(&self, kind: LossKind, cause: LossCause) {
        match &self.storage {
            Some(storage) => storage.count_loss(kind, cause),
            None => self.run.count_loss(kind, cause),
        }
    }

    /// Does nothing in a process that has recorded nothing.
    pub fn copy_twin() {
        let current = CURRENT.get().map(|it| it.load(Ordering::Acquire));
        // SAFETY: a published process is complete and never freed.
        let current = current.ok().and_then(|it| unsafe { it.as_ref() });
        if let Some(storage) = current.and_then(|it| it.storage.as_ref()) {
            storage.copy_twin();
        }
    }

    fn with_storage<T>(
        &self,
        work: impl FnOnce(&Storage) -> Result<T, LossCause>,
    ) -> Result<T, LossCause> {
        self.ensure_recording()?;
        let storage = self.storage.as_ref().ok_or(system(Errno::BADF))?;
        // A ring that can pin no more still has room for the threads that it has.
        work(storage).inspect_err(|&cause| {
            if cause != LossCause::RingFull {
                self.stopped.store(cause.encode(), Ordering::Relaxed);
            }
        })
    }
}

/// A worker often sets its own rank after it has started. This may run in a signal handler, so it
/// does not allocate.
fn current_rank() -> Option<u32> {
    rank::from_variables(&|name| {
        let mut buffer = [0; 256];
        buffer[..255]
            .get_mut(..name.len())?
            .copy_from_slice(name.as_bytes());
        // SAFETY: the name ends with a NUL, and glibc never frees a variable's text.
        let value =
            unsafe { CStr::from_ptr(NonNull::new(libc::getenv(buffer.as_ptr().cast()))?.as_ptr()) };
        value.to_str().ok().map(Cow::Borrowed)
    })
}

fn new_header(run: &Run) -> Header {
    let (ticks, nanoseconds) = run.clock.pair();
    let wall_start = clock::wall_time();
    let mut host = [0; 64];
    _ = (&mut host[..]).write(rustix::system::uname().nodename().to_bytes());
    // It has only to differ between files and to be unlikely in a program's arguments.
    let thread = rustix::thread::gettid().as_raw_pid() as u64;
    let mark = (wall_start ^ thread.rotate_right(22)).wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
    Header {
        preamble: Preamble {
            magic: MAGIC,
            version: VERSION,
        },
        mark,
        run_id: run.id,
        start: ClockPair { ticks, nanoseconds },
        wall_start,
        pid: std::process::id(),
        parent_pid: std::os::unix::process::parent_id(),
        rank: current_rank()
            .or(run.rank)
            .and_then(|rank| rank.try_into().ok())
            .unwrap_or(-1),
        host,
        ring_bytes: run.ring_bytes,
        ..Zeroable::zeroed()
    }
}
