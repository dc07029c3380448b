//! Finished work on its way to a consumer that may be slow, or may wait for the program.
//!
//! Such a consumer has a thread of its own, so that it never holds up the GPU. A program that gets
//! too far ahead of it is slowed, which keeps memory flat. All waiting ends if delivery stops,
//! because a tool's callback may need a lock that the waiting thread holds.

use core::cell::Cell;
use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::*};
use core::time::Duration;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use roctap_os::errno;
use roctap_os::pages::PageDeque;
use roctap_os::sync::lock;

use crate::activity::Outcome;
use crate::consumer::Consumer;
use crate::critical;
use crate::sleeper::Sleeper;

/// How much may be undelivered before launches wait.
const FIRST_LIMIT: u64 = 4096;
/// A callback that was stuck once will be again, so the limit then grows by this factor.
const LIMIT_GROWTH: u64 = 16;
/// How long one delivery may take before it counts as stuck.
const PATIENCE: Duration = Duration::from_secs(3);
const NAP: Duration = Duration::from_micros(50);

thread_local! {
    static IS_DELIVERING: Cell<bool> = const { Cell::new(false) };
}

struct Stuck;

pub struct Delivery<C: Consumer> {
    pending: Mutex<PageDeque<(C::Work, Outcome)>>,
    queued: AtomicU64,
    delivered: AtomicU64,
    limit: AtomicU64,
    is_stopped: AtomicBool,
    thread: Sleeper,
}

impl<C: Consumer> Delivery<C> {
    pub fn new() -> Self {
        Self {
            pending: Mutex::default(),
            queued: AtomicU64::new(0),
            delivered: AtomicU64::new(0),
            limit: AtomicU64::new(FIRST_LIMIT),
            is_stopped: AtomicBool::new(false),
            thread: Sleeper::default(),
        }
    }

    /// The caller is in a critical section. The thread hears of it at the next [`Delivery::wake`].
    pub fn push(&self, work: C::Work, outcome: Outcome) {
        let mut pending = lock(&self.pending);
        pending.push_back((work, outcome));
        self.queued.fetch_add(1, SeqCst);
    }

    #[inline]
    pub fn undelivered(&self) -> u64 {
        let delivered = self.delivered.load(SeqCst);
        self.queued.load(SeqCst) - delivered
    }

    pub fn wake(&self) {
        if self.undelivered() > 0 {
            self.thread.wake();
        }
    }

    /// The thread ends once it has delivered everything.
    pub fn stop(&self) {
        self.is_stopped.store(true, SeqCst);
        self.thread.wake();
    }

    pub fn run(&self) {
        IS_DELIVERING.set(true);
        self.thread.register_this_thread();
        loop {
            let is_stopped = self.is_stopped.load(SeqCst);
            while let Some(Some((work, outcome))) =
                critical::section(|| lock(&self.pending).pop_front())
            {
                C::finish(work, outcome);
                self.delivered.fetch_add(1, SeqCst);
            }
            if is_stopped {
                return;
            }
            thread::park();
        }
    }

    /// Slows a program that is too far ahead.
    #[inline]
    pub fn wait_for_room(&self) {
        let limit = self.limit.load(Relaxed);
        if self.undelivered() > limit
            && self
                .wait_until_delivered(self.queued.load(SeqCst) - limit)
                .is_err()
        {
            self.limit
                .store(limit.saturating_mul(LIMIT_GROWTH), Relaxed);
        }
    }

    /// Waits for all that has been pushed so far.
    pub fn flush(&self) {
        _ = self.wait_until_delivered(self.queued.load(SeqCst));
    }

    #[cold]
    fn wait_until_delivered(&self, count: u64) -> Result<(), Stuck> {
        if IS_DELIVERING.get() || !C::may_wait_here() || critical::section(|| ()).is_none() {
            return Ok(());
        }
        self.wake();
        let (mut delivered, mut since) = (self.delivered.load(SeqCst), Instant::now());
        while delivered < count {
            if since.elapsed() > PATIENCE {
                return Err(Stuck);
            }
            errno::preserving(|| thread::sleep(NAP));
            let before = core::mem::replace(&mut delivered, self.delivered.load(SeqCst));
            if delivered != before {
                since = Instant::now();
            }
        }
        Ok(())
    }
}
