//! Finds completed work and tells the consumer.
//!
//! A thread polls, because that costs a launch nothing: one of ROCr's asynchronous handlers costs
//! each a system call, and shares its thread with the program's handlers, which may block.

use core::cell::Cell;
use core::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::*};
use core::time::Duration;
use std::io;
use std::sync::{Mutex, MutexGuard, Once, OnceLock};
use std::thread::{self, Thread};
use std::time::Instant;

use super::Consumer;
use super::session::{Session, lock};
use super::signal::Signal;
use super::unblocking::URGENT_NAP;
use roctap_os::errno;

const NAP: Duration = Duration::from_millis(1);
/// Waking the thread costs a launch a system call, so it stays up this long without work.
const IDLE_ROUNDS: u32 = 200;
const ROUNDS_PER_THOROUGH_SWEEP: u32 = 32;
/// How long one thread waits for another, which may be stuck in a tool's callback.
const PATIENCE: Duration = Duration::from_secs(1);

/// A thread that others may wake, once it has started.
#[derive(Default)]
pub struct Sleeper(OnceLock<Thread>);

impl Sleeper {
    pub fn enlist(&self) {
        self.0.get_or_init(thread::current);
    }

    pub fn wake(&self) {
        if let Some(thread) = self.0.get() {
            errno::preserving(|| thread.unpark());
        }
    }
}

#[derive(Default)]
pub struct Watcher {
    pub reporter: Sleeper,
    pub unblocker: Sleeper,
    /// Work whose end the consumer has not been told of.
    unreported: AtomicUsize,
    is_parked: AtomicBool,
    is_stopped: AtomicBool,
    /// How many thorough sweeps other threads have asked for, and how many of those are done.
    requested: AtomicU64,
    served: AtomicU64,
    /// The latest request that its thread gave up on.
    forsaken: AtomicU64,
    /// Held from taking landed work until it is reported, so that an exit can wait for that.
    reporting: Mutex<()>,
    /// Held to ring a queue's doorbell, and to destroy one.
    doorbells: Mutex<()>,
}

thread_local! {
    static IS_REPORTING: Cell<bool> = const { Cell::new(false) };
    static IS_WATCHER: Cell<bool> = const { Cell::new(false) };
}

impl Watcher {
    /// Counts work that is about to board.
    pub fn expect(&self) {
        self.unreported.fetch_add(1, SeqCst);
        if self.is_parked.load(SeqCst) {
            self.reporter.wake();
        }
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, SeqCst);
        self.reporter.wake();
        self.unblocker.wake();
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(SeqCst)
    }

    /// Whether waiting for it has been in vain since its last round, as when it is in a callback
    /// that waits for the program.
    pub fn is_stuck(&self) -> bool {
        self.served.load(SeqCst) < self.forsaken.load(SeqCst)
    }

    pub fn exclude_doorbells(&self) -> MutexGuard<'_, ()> {
        lock(&self.doorbells)
    }
}

fn patiently<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    attempt().or_else(|| {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            thread::sleep(URGENT_NAP);
            if let Some(result) = attempt() {
                return Some(result);
            }
        }
        None
    })
}

impl<C: Consumer> Session<C> {
    pub fn start_watcher(&'static self) -> io::Result<()> {
        if !C::FINISHES_ANYWHERE {
            C::spawn("roctap-relay", || self.keep_unblocking())?;
        }
        C::spawn("roctap-gpu", || self.watch()).inspect_err(|_| self.watcher.stop())
    }

    fn watch(&self) {
        IS_WATCHER.set(true);
        let watcher = &self.watcher;
        watcher.reporter.enlist();
        let (mut round, mut idle_rounds) = (0u32, 0);
        while !watcher.is_stopped() {
            round = round.wrapping_add(1);
            let requested = watcher.requested.load(SeqCst);
            let is_requested = requested != watcher.served.load(Relaxed);
            self.report(is_requested || round.is_multiple_of(ROUNDS_PER_THOROUGH_SWEEP));
            watcher.served.store(requested, SeqCst);
            let is_urgent = C::FINISHES_ANYWHERE && self.unblock();
            let is_idle = || !is_urgent && watcher.unreported.load(SeqCst) == 0;
            idle_rounds = if is_idle() { idle_rounds + 1 } else { 0 };
            if idle_rounds < IDLE_ROUNDS {
                thread::park_timeout(if is_urgent { URGENT_NAP } else { NAP });
                continue;
            }
            watcher.is_parked.store(true, SeqCst);
            if is_idle() {
                thread::park();
            }
            watcher.is_parked.store(false, SeqCst);
            idle_rounds = 0;
        }
    }

    /// Sweeps, and tells the consumer of all that has landed.
    fn report(&self, thorough: bool) {
        if self.watcher.unreported.load(SeqCst) == 0 || IS_REPORTING.replace(true) {
            return;
        }
        errno::preserving(|| {
            let _turn = patiently(|| self.watcher.reporting.try_lock().ok())?;
            let (landed, is_doubtful) = self.with_state(|state| {
                if state.shutting_down == 0 {
                    state.flights.sweep(&self.rocr, thorough);
                }
                (
                    core::mem::take(&mut state.flights.landed),
                    state.flights.has_doubtful_times,
                )
            })?;
            let count = landed.len();
            for (work, outcome) in landed {
                C::finish(work, outcome);
            }
            static DOUBT: Once = Once::new();
            if is_doubtful {
                DOUBT.call_once(|| {
                    C::warn(format_args!(
                        "some kernels' times are approximate: the GPU did not write them, or other \
                         work on the same completion signal may have overwritten them"
                    ));
                });
            }
            Some(self.watcher.unreported.fetch_sub(count, SeqCst))
        });
        IS_REPORTING.set(false);
    }

    pub fn settle(&self) -> usize {
        let watcher = &self.watcher;
        if C::FINISHES_ANYWHERE || IS_WATCHER.get() {
            self.report(true);
        } else if watcher.unreported.load(SeqCst) > 0 && !watcher.is_stopped() {
            let request = watcher.requested.fetch_add(1, SeqCst) + 1;
            watcher.reporter.wake();
            let is_served = || (watcher.served.load(SeqCst) >= request).then_some(());
            if errno::preserving(|| patiently(is_served)).is_none() {
                watcher.forsaken.fetch_max(request, SeqCst);
            }
        }
        watcher.unreported.load(SeqCst)
    }

    /// The program has seen work complete, perhaps on `signal`. It may crash next, or hand the
    /// signal to a queue that is not intercepted, so the times are taken now.
    #[inline]
    pub fn after_wait(&self, signal: Option<Signal>) {
        if self.watcher.unreported.load(Relaxed) == 0 {
            return;
        }
        if let Some(signal) = signal {
            self.with_state(|state| state.flights.check(&self.rocr, signal));
        }
        if C::FINISHES_ANYWHERE {
            self.report(false);
        }
    }

    /// For work that could not board.
    pub fn give_up(&self, work: C::Work) {
        static WARNING: Once = Once::new();
        WARNING.call_once(|| {
            C::warn(format_args!(
                "some kernels or copies have no times: ROCr gave no signal for them"
            ));
        });
        self.with_state(|state| state.flights.landed.push((work, super::Outcome::Abandoned)));
    }
}
