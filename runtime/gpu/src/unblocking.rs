//! The chores that the program's own work waits for: relaying copies, opening gates and resuming
//! paused queues.
//!
//! The watcher does them, unless it calls tools. A tool's callback may wait for a lock whose holder
//! waits for the GPU, so then they have a thread of their own.

use core::time::Duration;
use std::thread;

use super::Consumer;
use super::session::Session;

pub const URGENT_NAP: Duration = Duration::from_micros(20);

impl<C: Consumer> Session<C> {
    /// There is a new chore.
    pub fn unblock_soon(&self) {
        if C::FINISHES_ANYWHERE {
            self.watcher.reporter.wake();
        } else {
            self.watcher.unblocker.wake();
        }
    }

    /// Tells whether chores remain.
    pub fn unblock(&self) -> bool {
        let is_paused = self.resume_queues();
        let is_urgent = self.with_state(|state| {
            if (is_paused || state.flights.is_urgent()) && state.shutting_down == 0 {
                state.flights.sweep(&self.rocr, false);
            }
            state.flights.is_urgent()
        });
        is_paused || is_urgent == Some(true)
    }

    pub fn keep_unblocking(&self) {
        self.watcher.unblocker.enlist();
        while !self.watcher.is_stopped() {
            if self.unblock() {
                thread::park_timeout(URGENT_NAP);
            } else {
                thread::park();
            }
        }
    }
}
