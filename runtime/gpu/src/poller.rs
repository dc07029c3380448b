//! The thread that looks for completed work.
//!
//! It polls, because that costs a launch nothing: one of ROCr's asynchronous handlers costs each a
//! system call, and shares its thread with the program's handlers, which may block. It looks less
//! often the longer nothing happens, and not at all while nothing is in flight.

use core::sync::atomic::{AtomicBool, Ordering::SeqCst};
use core::time::Duration;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use roctap_os::sync::lock;

use crate::consumer::Consumer;
use crate::reporter::RocrTracker;
use crate::tracking::{Demand, Search};

/// The shortest and the longest nap.
const URGENT_NAPS: (Duration, Duration) = (Duration::from_micros(20), Duration::from_millis(1));
const NAPS: (Duration, Duration) = (Duration::from_millis(1), Duration::from_millis(16));
/// Waking the thread costs a launch a system call, so it stays up this long without work.
const LINGER: Duration = Duration::from_millis(20);
const THOROUGH_INTERVAL: Duration = Duration::from_millis(16);
const STALL_NS: u64 = 10_000_000;

#[derive(Default)]
pub struct Poller {
    /// Held during a poll.
    turn: Mutex<()>,
    is_stopped: AtomicBool,
}

impl Poller {
    /// No poll runs from when this returns until the tracker resumes.
    pub fn suspend<C: Consumer>(&self, tracker: &RocrTracker<C>) {
        let _turn = lock(&self.turn);
        tracker.suspend();
    }

    pub fn stop<C: Consumer>(&self, tracker: &RocrTracker<C>) {
        self.is_stopped.store(true, SeqCst);
        tracker.context.observer.poller.wake();
    }

    pub fn run<C: Consumer>(&self, tracker: &RocrTracker<C>) {
        let reporter = &tracker.context.observer;
        reporter.poller.register_this_thread();
        let (mut progress, mut moved, mut searched) = (0, Instant::now(), Instant::now());
        let (mut is_marked_idle, mut told_stalls) = (false, (0, 0));
        while !self.is_stopped.load(SeqCst) {
            let (now, mut search) = (Instant::now(), Search::Quick);
            if now - searched >= THOROUGH_INTERVAL {
                (searched, search) = (now, Search::Thorough);
            }
            let turn = lock(&self.turn);
            let polled = (!tracker.context.is_suspended()).then(|| tracker.poll(search));
            drop(turn);
            reporter.delivery.wake();
            let Some(polled) = polled else {
                thread::park();
                continue;
            };
            if core::mem::replace(&mut progress, polled.progress) != progress {
                moved = now;
            }
            if C::has_ring() && (search == Search::Thorough || polled.demand == Demand::None) {
                tell_stalls(tracker, progress, &mut told_stalls);
            }
            let was_marked_idle = core::mem::take(&mut is_marked_idle);
            let nap = |(shortest, longest)| ((now - moved) / 16).clamp(shortest, longest);
            match polled.demand {
                Demand::Urgent => thread::park_timeout(nap(URGENT_NAPS)),
                Demand::Eventually => thread::park_timeout(nap(NAPS)),
                Demand::None if was_marked_idle => {
                    thread::park();
                    moved = Instant::now();
                }
                Demand::None if now - moved < LINGER => thread::park_timeout(NAPS.0 * 2),
                Demand::None => {
                    tracker.mark_idle();
                    is_marked_idle = true;
                }
            }
        }
    }
}

/// It repeats them while other work ends, since the records of that could overwrite the last telling.
fn tell_stalls<C: Consumer>(tracker: &RocrTracker<C>, progress: u64, told: &mut (u64, u64)) {
    let stalls = tracker.stalls(STALL_NS, |_| ());
    let state = (stalls, if stalls == 0 { 0 } else { progress });
    if core::mem::replace(told, state) != state {
        C::stall(None);
        tracker.stalls(STALL_NS, |work| C::stall(Some(work)));
    }
}
