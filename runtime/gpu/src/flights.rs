//! Kernels and copies in flight, and the signals by which their times are learnt.
//!
//! The GPU writes a piece of work's times into its completion signal. There are three cases:
//!
//! - It has no signal. It gets one of ours.
//! - It has a signal to itself. That is *borrowed*: the work goes out unchanged, and the times are
//!   read before the program can reuse or destroy the signal, both of which pass through here.
//! - Its signal is *shared* with other work, whose times would overwrite its own. It gets one of
//!   ours, and the program's is *relayed*: by a barrier packet for a kernel, so that signals keep
//!   the queue's order, and by the host for a copy, since copies have no order.

use std::collections::{BTreeMap, VecDeque};

use roctap_generated::hsa::types::hsa_agent_t;

use super::rocr::Rocr;
use super::signal::{OwnSignal, Pool, Signal, Stamps};
use super::usage::{Engine, Ticket, Usage};
use super::{Outcome, Times};
use roctap_os::clock;

/// The lane of all copies. A queue's lane has the queue's ID.
pub const COPIES: u64 = 0;
/// Work completes nearly in order, so a quick look ends after this many unfinished flights.
const LOOKAHEAD: usize = 16;
/// A running kernel may wait for a later one in its queue, so a gate does not stay shut for good.
const LONGEST_GATE_NS: u64 = 1_000_000_000;

pub struct Flights<W> {
    lanes: BTreeMap<u64, Lane<W>>,
    /// The program's signals that work has been given.
    uses: BTreeMap<Signal, Usage>,
    /// The signals whose gates are shut, and when each has to open.
    gated: Vec<(Signal, u64)>,
    host_relays: usize,
    serial: u64,
    pub pool: Pool,
    /// Work that is over, and that the consumer has not been told of yet.
    pub landed: Vec<(W, Outcome)>,
    /// Some times are not the GPU's own for that work.
    pub has_doubtful_times: bool,
}

struct Lane<W> {
    /// Of a queue.
    agent: Option<hsa_agent_t>,
    flights: VecDeque<Flight<W>>,
    /// The highest position of a flight that has completed.
    reached: u64,
}

struct Flight<W> {
    serial: u64,
    work: W,
    watch: Watch,
    submitted: u64,
    position: u64,
}

enum Watch {
    Borrowed(Signal, Stamps),
    Own {
        signal: OwnSignal,
        relayed: Option<Signal>,
    },
}

/// Where to put a piece of work, and what it brings.
pub struct Boarding {
    pub lane: u64,
    /// How many packets went to the lane's queue before it.
    pub position: u64,
    pub signal: Option<Signal>,
    pub may_borrow: bool,
}

pub struct Route {
    pub ticket: Ticket,
    /// The signal to submit the work with, unless that is its own.
    pub substitute: Option<Signal>,
}

impl<W> Flights<W> {
    pub fn new() -> Self {
        let mut flights = Self {
            lanes: BTreeMap::new(),
            uses: BTreeMap::new(),
            gated: Vec::new(),
            host_relays: 0,
            serial: 0,
            pool: Pool::default(),
            landed: Vec::new(),
            has_doubtful_times: false,
        };
        flights.open_lane(COPIES, None);
        flights
    }

    pub fn open_lane(&mut self, lane: u64, agent: Option<hsa_agent_t>) {
        self.lanes.insert(
            lane,
            Lane {
                agent,
                flights: VecDeque::new(),
                reached: 0,
            },
        );
    }

    /// For a queue that has stopped for good.
    pub fn close_lane(&mut self, rocr: &Rocr, lane: u64) {
        while self
            .lanes
            .get(&lane)
            .is_some_and(|lane| !lane.flights.is_empty())
        {
            self.land(rocr, lane, 0, Some(Outcome::Abandoned));
        }
        self.lanes.remove(&lane);
    }

    /// For a runtime that is gone, and its signals with it.
    pub fn abandon_all(&mut self) {
        let Self { lanes, landed, .. } = core::mem::replace(self, Self::new());
        let flights = lanes.into_values().flat_map(|lane| lane.flights);
        self.landed = landed;
        self.landed
            .extend(flights.map(|flight| (flight.work, Outcome::Abandoned)));
    }

    /// How much of a lane's work the consumer has yet to hear the end of, at most.
    pub fn backlog(&self, lane: u64) -> usize {
        self.landed.len() + self.lanes.get(&lane).map_or(0, |lane| lane.flights.len())
    }

    pub fn reached(&self, lane: u64) -> u64 {
        self.lanes.get(&lane).map_or(0, |lane| lane.reached)
    }

    /// Whether the program's own work waits for the next look.
    pub fn is_urgent(&self) -> bool {
        self.host_relays > 0 || !self.gated.is_empty()
    }

    /// Gives the work back if there is no signal for it.
    pub fn board(&mut self, rocr: &Rocr, boarding: Boarding, work: W) -> Result<Route, W> {
        let Boarding {
            lane,
            position,
            signal,
            may_borrow,
        } = boarding;
        if !self.lanes.contains_key(&lane) {
            return Err(work);
        }
        self.serial += 1;
        let ticket = Ticket {
            lane,
            serial: self.serial,
        };
        let borrowed = signal.and_then(|signal| {
            self.reuse(rocr, signal);
            // The value comes first: once it is 1, earlier work has written its stamps.
            let is_exclusive = may_borrow
                && signal.value() == 1
                && (self.uses.get(&signal)).is_none_or(|usage| usage.is_over(signal));
            Some((signal, is_exclusive.then(|| signal.stamps())??))
        });
        let (watch, substitute) = if let Some((signal, stamps)) = borrowed {
            self.uses.insert(
                signal,
                Usage {
                    borrower: Some(ticket),
                    ..Usage::default()
                },
            );
            (Watch::Borrowed(signal, stamps), None)
        } else {
            let Some(own) = self.pool.take(rocr) else {
                return Err(work);
            };
            if let Some(signal) = signal {
                let usage = self.uses.entry(signal).or_default();
                if lane == COPIES {
                    usage.relayed = Some(Engine::Copy);
                    usage.host_relays += 1;
                    self.host_relays += 1;
                } else {
                    usage.relayed = Some(Engine::Queue);
                    usage.is_shared = true;
                }
            }
            let substitute = Some(own.get());
            (
                Watch::Own {
                    signal: own,
                    relayed: signal,
                },
                substitute,
            )
        };
        let flight = Flight {
            serial: ticket.serial,
            work,
            watch,
            submitted: clock::boottime(),
            position,
        };
        if let Some(lane) = self.lanes.get_mut(&lane) {
            lane.flights.push_back(flight);
        }
        Ok(Route { ticket, substitute })
    }

    /// More work is about to complete on `signal`.
    pub fn reuse(&mut self, rocr: &Rocr, signal: Signal) {
        self.check(rocr, signal);
        if let Some(usage) = self.uses.get_mut(&signal) {
            usage.is_shared |= usage.borrower.is_some();
            usage.relayed = None;
        }
    }

    /// A packet that is no traced kernel is about to complete on `signal`, and to stamp it.
    pub fn pass(&mut self, rocr: &Rocr, signal: Signal) {
        self.reuse(rocr, signal);
        self.uses.entry(signal).or_default().before_packet = signal.stamps();
    }

    /// What a packet of `lane` that completes on `signal` has to wait for, if the signal's borrower
    /// is still in flight.
    pub fn gate(&mut self, rocr: &Rocr, lane: u64, signal: Signal) -> Option<Signal> {
        let usage = self.uses.get_mut(&signal)?;
        if usage.borrower?.lane != lane {
            // The borrower may depend on this queue, so its times are risked instead.
            self.has_doubtful_times = true;
            return None;
        }
        if usage.gate.is_none() {
            usage.gate = self.pool.take(rocr);
            self.gated
                .push((signal, clock::boottime() + LONGEST_GATE_NS));
        }
        usage.gate.as_ref().map(OwnSignal::get)
    }

    /// Lands the work that has borrowed `signal`, if it is over.
    pub fn check(&mut self, rocr: &Rocr, signal: Signal) {
        if let Some(ticket) = self.borrower(signal) {
            self.land_ticket(rocr, ticket, None);
        }
    }

    /// `signal` is about to be destroyed.
    pub fn forget(&mut self, rocr: &Rocr, signal: Signal) {
        if let Some(ticket) = self.borrower(signal) {
            self.land_ticket(rocr, ticket, Some(Outcome::Abandoned));
        }
        if let Some(gate) = self.uses.remove(&signal).and_then(|usage| usage.gate) {
            self.pool.give_back(gate);
        }
    }

    /// The times of `engine` that `signal` would hold if its latest work had not been relayed.
    pub fn relayed_times(&mut self, rocr: &Rocr, signal: Signal, engine: Engine) -> Option<Times> {
        self.uses
            .get(&signal)
            .filter(|usage| usage.relayed == Some(engine))?;
        self.sweep(rocr, true);
        self.uses.get(&signal)?.latest_times
    }

    /// Lands the work that is over. A `thorough` sweep looks at every flight.
    pub fn sweep(&mut self, rocr: &Rocr, thorough: bool) {
        let mut next_lane = 0;
        while let Some((&lane, Lane { flights, .. })) = self.lanes.range(next_lane..).next() {
            // The program may be waiting for any copy that the host relays.
            let whole = thorough || (lane == COPIES && self.host_relays > 0);
            let (mut due, mut unfinished) = (0, 0);
            for (position, flight) in flights.iter().enumerate() {
                if self.has_completed(flight) {
                    due = position + 1;
                } else {
                    unfinished += 1;
                }
                if !whole && unfinished == LOOKAHEAD {
                    break;
                }
            }
            self.land_among_first(rocr, lane, due);
            next_lane = lane + 1;
        }
        while let Some(&(signal, _)) = self.gated.first().filter(|gate| gate.1 < clock::boottime())
        {
            self.has_doubtful_times = true;
            self.open_gate(signal);
        }
    }

    pub fn land_ticket(&mut self, rocr: &Rocr, ticket: Ticket, otherwise: Option<Outcome>) {
        let Some(lane) = self.lanes.get(&ticket.lane) else {
            return;
        };
        let Ok(position) = lane
            .flights
            .binary_search_by_key(&ticket.serial, |flight| flight.serial)
        else {
            return;
        };
        if !self.has_completed(&lane.flights[position]) {
            if otherwise.is_some() {
                self.land(rocr, ticket.lane, position, otherwise);
            }
        } else if ticket.lane == COPIES {
            self.land(rocr, COPIES, position, None);
        } else {
            self.land_among_first(rocr, ticket.lane, position + 1);
        }
    }

    /// Lands those that have completed. The last of them was seen to before this looks at the
    /// first, so work that completes in order also lands in order.
    fn land_among_first(&mut self, rocr: &Rocr, lane: u64, count: usize) {
        let mut position = 0;
        for _ in 0..count {
            position += usize::from(!self.land(rocr, lane, position, None));
        }
    }

    fn has_completed(&self, flight: &Flight<W>) -> bool {
        match &flight.watch {
            Watch::Own { signal, .. } => signal.get().value() < 1,
            &Watch::Borrowed(signal, before) => {
                let is_alone = || self.uses.get(&signal).is_some_and(|usage| !usage.is_shared);
                signal.is_stamped_since(before) || (signal.value() < 1 && is_alone())
            }
        }
    }

    fn borrower(&self, signal: Signal) -> Option<Ticket> {
        self.uses.get(&signal)?.borrower
    }

    /// Ends a flight if it has completed, or else with the outcome `otherwise`, if that is given.
    fn land(
        &mut self,
        rocr: &Rocr,
        lane_id: u64,
        position: usize,
        otherwise: Option<Outcome>,
    ) -> bool {
        let has_completed = (self.lanes.get(&lane_id))
            .and_then(|lane| lane.flights.get(position))
            .is_some_and(|flight| self.has_completed(flight));
        let Some(lane) = self.lanes.get_mut(&lane_id) else {
            return false;
        };
        let Some(flight) = lane.flights.get(position) else {
            return false;
        };
        let completed = has_completed.then(|| match &flight.watch {
            Watch::Own { signal, .. } => rocr.times(signal.get().handle(), lane.agent),
            &Watch::Borrowed(signal, before) => signal
                .is_stamped_since(before)
                .then(|| rocr.times(signal.handle(), lane.agent))?,
        });
        let outcome = completed.map(|times| {
            // ROCr before 5.3 does not time a copy from host to host.
            self.has_doubtful_times |= times.is_none() && lane_id != COPIES;
            lane.reached = lane.reached.max(flight.position);
            let bounds = Times {
                start: flight.submitted,
                end: clock::boottime(),
            };
            Outcome::Completed(times.map_or(bounds, |times| fit(times, bounds)))
        });
        let Some(outcome) = outcome.or(otherwise) else {
            return false;
        };
        let Some(flight) = lane.flights.remove(position) else {
            return false;
        };
        self.landed.push((flight.work, outcome));
        self.release(rocr, lane_id, flight.watch, completed);
        true
    }

    /// `completed` holds the times, if any, of work that has completed.
    fn release(&mut self, rocr: &Rocr, lane: u64, watch: Watch, completed: Option<Option<Times>>) {
        let (signal, host_relays) = match watch {
            Watch::Borrowed(signal, _) => {
                self.open_gate(signal);
                match self.uses.get_mut(&signal) {
                    Some(usage) if usage.is_shared => usage.borrower = None,
                    _ => drop(self.uses.remove(&signal)),
                }
                (signal, false)
            }
            Watch::Own { signal, relayed } => {
                self.pool.give_back(signal);
                let Some(relayed) = relayed else { return };
                (relayed, lane == COPIES)
            }
        };
        self.host_relays -= usize::from(host_relays);
        let Some(usage) = self.uses.get_mut(&signal) else {
            return;
        };
        usage.host_relays = usage.host_relays.saturating_sub(host_relays.into());
        let Some(times) = completed else { return };
        usage.latest_times = times;
        if host_relays && let Some(subtract) = rocr.core.hsa_signal_subtract_screlease_fn {
            // SAFETY: a destroyed signal would not be in `uses`.
            unsafe { subtract(signal.handle(), 1) };
        }
    }

    fn open_gate(&mut self, signal: Signal) {
        self.gated.retain(|gate| gate.0 != signal);
        if let Some(gate) = self.uses.get(&signal).and_then(|usage| usage.gate.as_ref()) {
            gate.set(0);
        }
    }
}

/// ROCr's translation of the GPU's clock can be microseconds off. This moves `times` so that work
/// neither starts before its launch nor ends after it was seen to, and keeps the duration if it can.
fn fit(times: Times, bounds: Times) -> Times {
    let duration = times.end.saturating_sub(times.start);
    let start = times
        .start
        .min(bounds.end.saturating_sub(duration))
        .max(bounds.start);
    Times {
        start,
        end: start.saturating_add(duration).min(bounds.end).max(start),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skewed_times_move_into_their_bounds() {
        let fitted = |start, end| {
            let times = fit(
                Times { start, end },
                Times {
                    start: 100,
                    end: 200,
                },
            );
            (times.start, times.end)
        };
        assert_eq!(fitted(120, 150), (120, 150));
        assert_eq!(fitted(90, 120), (100, 130));
        assert_eq!(fitted(180, 210), (170, 200));
        assert_eq!(fitted(0, u64::MAX), (100, 200));
        assert_eq!(fitted(150, 120), (150, 150));
    }
}
