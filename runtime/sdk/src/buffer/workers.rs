//! The threads that run buffer callbacks.

use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, Ordering::*};
use core::time::Duration;

use super::{Batch, Delivery};
use crate::abi::*;
use crate::sync::Wakeup;
use crate::{Status, buffer, internal_threads, stage, thread};
use roctap_os::{errno, warn};

/// Serves the buffers that were assigned to no other. Its handle is 0.
static DEFAULT: Worker = Worker::new();
static CREATED: boxcar::Vec<Worker> = boxcar::Vec::new();

pub fn create() -> Status<rocprofiler_callback_thread_t> {
    if stage::initialization() > 0 {
        return Err(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED);
    }
    let handle = CREATED.push(Worker::new()) + 1;
    if !get(handle).ensure_running() {
        return Err(ROCPROFILER_STATUS_ERROR_OUT_OF_RESOURCES);
    }
    Ok(rocprofiler_callback_thread_t {
        handle: handle as u64,
    })
}

pub fn assign(buffer: rocprofiler_buffer_id_t, thread: rocprofiler_callback_thread_t) -> Status {
    if stage::initialization() > 0 {
        return Err(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED);
    }
    if thread.handle > CREATED.count() as u64 {
        return Err(ROCPROFILER_STATUS_ERROR_THREAD_NOT_FOUND);
    }
    buffer::find(buffer)?.assign(thread);
    Ok(())
}

pub(super) fn get(handle: usize) -> &'static Worker {
    handle
        .checked_sub(1)
        .and_then(|at| CREATED.get(at))
        .unwrap_or(&DEFAULT)
}

/// Starts the threads now, since a traced call may come from a signal handler.
pub fn configured() {
    for buffer in buffer::all() {
        buffer.worker().ensure_running();
    }
}

/// A child starts its threads when it needs them. Most children only call `exec`.
pub fn after_fork() {
    for worker in all() {
        worker.started.store(false, Relaxed);
        worker.thread_id.store(0, Relaxed);
        worker.awaited.store(ptr::null_mut(), Relaxed);
    }
}

fn all() -> impl Iterator<Item = &'static Worker> {
    CREATED.iter().map(|(_, worker)| worker).chain([&DEFAULT])
}

pub(super) struct Worker {
    started: AtomicBool,
    thread_id: AtomicU64,
    /// The worker for which its callback is waiting.
    awaited: AtomicPtr<Worker>,
    work: Wakeup,
}

impl Worker {
    const fn new() -> Self {
        Self {
            started: AtomicBool::new(false),
            thread_id: AtomicU64::new(0),
            awaited: AtomicPtr::new(ptr::null_mut()),
            work: Wakeup::new(),
        }
    }

    pub fn wake(&'static self) {
        self.ensure_running();
        self.work.wake_all();
    }

    /// Runs `wait`, unless this worker is the caller, or waits for it directly or through others.
    pub fn wait_for(&'static self, wait: impl FnOnce()) -> bool {
        let caller = thread::current().id();
        let Some(own) = all().find(|worker| worker.thread_id.load(Relaxed) == caller) else {
            wait();
            return true;
        };
        own.awaited.store(ptr::from_ref(self).cast_mut(), SeqCst);
        // SAFETY: it is null or a worker, and those are never freed.
        let next = |worker: &&Self| unsafe { worker.awaited.load(SeqCst).as_ref() };
        let mut chain = core::iter::successors(Some(self), next).take(all().count());
        let can_wait = !chain.any(|worker| ptr::eq(worker, own));
        if can_wait {
            wait();
        }
        own.awaited.store(ptr::null_mut(), SeqCst);
        can_wait
    }

    pub fn ensure_running(&'static self) -> bool {
        if self.started.load(Acquire) || self.started.swap(true, AcqRel) {
            return true;
        }
        errno::preserving(|| {
            let spawned = internal_threads::spawn("roctap-buffers", || self.run());
            if let Err(error) = &spawned {
                static WARNED: AtomicBool = AtomicBool::new(false);
                if !WARNED.swap(true, Relaxed) {
                    warn!("cannot start a thread to deliver a tool's buffers: {error}");
                }
                self.started.store(false, Release);
            }
            spawned.is_ok()
        })
    }

    fn run(&self) {
        let thread = thread::current();
        thread.delivers.set(true);
        self.thread_id.store(thread.id(), Relaxed);
        let mut batch = Batch::default();
        loop {
            let ticket = self.work.ticket();
            let own = buffer::all().filter(|buffer| ptr::eq(buffer.worker(), self));
            match own.map(|buffer| buffer.deliver(&mut batch)).max() {
                Some(Delivery::Made) => {}
                Some(Delivery::Waiting) => self.work.wait(ticket, Some(Duration::from_micros(20))),
                Some(Delivery::Idle) | None => self.work.wait(ticket, None),
            }
        }
    }
}
