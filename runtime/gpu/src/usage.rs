//! What is known of the work on one of the program's signals.

use super::Times;
use super::signal::{OwnSignal, Signal, Stamps};

/// Names a flight.
#[derive(Clone, Copy)]
pub struct Ticket {
    pub lane: u64,
    pub serial: u64,
}

/// A signal keeps the times of a queue's packets apart from those of copies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Queue,
    Copy,
}

#[derive(Default)]
pub struct Usage {
    pub borrower: Option<Ticket>,
    /// For good: it cannot be told when the last barrier that relays it has written its times.
    pub is_shared: bool,
    /// How many copies in flight the host has to relay to it.
    pub host_relays: usize,
    /// Its stamps before the latest packet that is no traced kernel.
    pub before_packet: Option<Stamps>,
    /// Holds back packets that would overwrite the borrower's times. It is only reused once the
    /// program's signal is destroyed, by when those packets have completed.
    pub gate: Option<OwnSignal>,
    /// Set if its latest known work was relayed, so that the times in it are not that work's.
    pub relayed: Option<Engine>,
    pub latest_times: Option<Times>,
}

impl Usage {
    /// Whether no earlier work will write to `signal` any more.
    pub fn is_over(&self, signal: Signal) -> bool {
        let is_stamped = |before| signal.is_stamped_since(before);
        self.borrower.is_none()
            && !self.is_shared
            && self.host_relays == 0
            && self.before_packet.is_none_or(is_stamped)
    }
}
