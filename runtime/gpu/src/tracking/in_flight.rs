//! The work that one queue, or the copy engines, have been given, until it has been collected.

use core::sync::atomic::{AtomicU32, Ordering::SeqCst};

use roctap_os::pages::PageDeque;

use super::environment::{Engine, Observer, Runtime, Signal, Stamps};
use super::signals::{Access, End, Loan, Relay, Route, Signals};
use crate::activity::{Outcome, Times};

/// Work completes nearly in order, so a quick look ends after this many unfinished pieces.
const LOOKAHEAD: usize = 16;
/// How many are collected in one hold of the lock, which launches need too.
const BATCH: usize = 64;
const FIRST_SIGNALS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    Quick,
    Thorough,
}

pub struct InFlight<Work> {
    engine: Engine,
    entries: PageDeque<Entry<Work>>,
    latest_serial: u64,
    /// Our signals that no work has.
    pool: PageDeque<Signal>,
    /// How many signals the pool and the entries have together.
    signal_count: usize,
    /// The runtime has refused to create a signal, so work does not wait for one.
    is_exhausted: bool,
}

struct Entry<Work> {
    /// 0 for work that cannot be refused.
    serial: u64,
    /// Nothing for work that is only here to be relayed.
    work: Option<Work>,
    completion: Completion,
    access: Access,
    submitted: u64,
}

enum Completion {
    Own(Signal, Option<Relay>),
    Borrowed(Loan),
}

/// What the state machine is connected to.
pub struct Context<R, O> {
    pub runtime: R,
    pub observer: O,
    pub(super) signals: Signals,
    /// While it is not 0, queues and signals may vanish at any moment.
    pub(super) suspensions: AtomicU32,
}

impl<R, O> Context<R, O> {
    pub fn is_suspended(&self) -> bool {
        self.suspensions.load(SeqCst) != 0
    }
}

pub struct Submitted {
    /// The signal to send the work out with, unless that is its own.
    pub substitute: Option<Signal>,
    pub(super) serial: u64,
}

impl<Work> InFlight<Work> {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            entries: PageDeque::default(),
            latest_serial: 0,
            pool: PageDeque::default(),
            signal_count: 0,
            is_exhausted: false,
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// With when it was submitted.
    pub fn oldest(&self) -> Option<(&Work, u64)> {
        (self.entries.iter()).find_map(|it| Some((it.work.as_ref()?, it.submitted)))
    }

    /// Whether [`InFlight::submit`] should wait for more signals.
    pub fn lacks_signals(&self) -> bool {
        self.pool.is_empty() && !self.is_exhausted
    }

    /// How many signals to create, so that the pool stays ahead of the program.
    #[inline(always)]
    pub fn signals_wanted(&self) -> usize {
        let reserve = (self.signal_count / 8).max(FIRST_SIGNALS / 2);
        match self.pool.len() < reserve {
            true => (self.signal_count / 4).max(FIRST_SIGNALS),
            false => 0,
        }
    }

    pub fn add_signals(&mut self, created: &[Signal]) {
        self.is_exhausted = created.is_empty();
        self.signal_count += created.len();
        created.iter().for_each(|&it| self.pool.push_back(it));
    }

    pub fn remove_signal(&mut self) -> Option<Signal> {
        self.pool.pop_front().inspect(|_| self.signal_count -= 1)
    }

    pub fn submit<R: Runtime, O: Observer<Work = Work>>(
        &mut self,
        context: &Context<R, O>,
        (work, signal): (Option<Work>, Option<Signal>),
        access: Access,
    ) -> Submitted {
        let Context { runtime, .. } = context;
        let can_substitute = !self.pool.is_empty() && access != Access::Visible;
        let route = signal.map(|signal| {
            let needs = (work.is_some(), can_substitute);
            (context.signals).route(runtime, signal, (self.engine, access), needs)
        });
        let completion = match route {
            Some(Route::Borrowed(loan)) => Some(Completion::Borrowed(loan)),
            Some(Route::Relayed(relay)) => self.own_signal(runtime, Some(relay)),
            None if can_substitute && work.is_some() => self.own_signal(runtime, None),
            Some(Route::Unwatched) | None => None,
        };
        self.latest_serial += 1;
        let serial = self.latest_serial;
        let substitute = match completion {
            Some(Completion::Own(signal, _)) => Some(signal),
            _ => None,
        };
        match (completion, work) {
            (Some(completion), work) => self.entries.push_back(Entry {
                serial,
                work,
                completion,
                access,
                submitted: runtime.now(),
            }),
            (None, Some(work)) => context.observer.finish(work, Outcome::Untimed),
            (None, None) => {}
        }
        Submitted { substitute, serial }
    }

    #[inline(always)]
    pub fn has_spare_signal(&self) -> bool {
        !self.pool.is_empty()
    }

    /// As [`InFlight::submit`], for a kernel that has no signal of its own, while one is spare.
    #[inline(always)]
    pub fn submit_plain(&mut self, runtime: &impl Runtime, work: Work, now: u64) -> Option<Signal> {
        let signal = self.pool.pop_front()?;
        runtime.reset_signal(signal);
        self.entries.push_back(Entry {
            serial: 0,
            work: Some(work),
            completion: Completion::Own(signal, None),
            access: Access::Editable,
            submitted: now,
        });
        Some(signal)
    }

    fn own_signal(&mut self, runtime: &impl Runtime, relay: Option<Relay>) -> Option<Completion> {
        let signal = self.pool.pop_front()?;
        runtime.reset_signal(signal);
        Some(Completion::Own(signal, relay))
    }

    /// Reports a batch of the work that has completed. Tells whether there may be more.
    pub fn collect<R: Runtime, O: Observer<Work = Work>>(
        &mut self,
        context: &Context<R, O>,
        search: Search,
    ) -> bool {
        let (mut end, mut completed) = (0, 0);
        for (position, entry) in self.entries.iter().enumerate() {
            if entry.has_completed(context) {
                (end, completed) = (position + 1, completed + 1);
            }
            let is_deep = search == Search::Quick && position + 1 - completed == LOOKAHEAD;
            if is_deep || completed == BATCH {
                break;
            }
        }
        // The last was seen to complete before this looks at the first, so work that completes in
        // order is also reported in order.
        let mut position = 0;
        for _ in 0..end {
            let has_completed = |entry: &Entry<Work>| entry.has_completed(context);
            match self.entries.get(position).is_some_and(has_completed) {
                true => self.end(context, position, Ok(context.runtime.now())),
                false => position += 1,
            }
        }
        completed == BATCH
    }

    pub fn refuse<R: Runtime, O: Observer<Work = Work>>(
        &mut self,
        context: &Context<R, O>,
        submitted: &Submitted,
    ) {
        let mut entries = self.entries.iter();
        let position = entries.position(|entry| entry.serial == submitted.serial);
        drop(entries);
        if let Some(position) = position {
            self.end(context, position, Err(Outcome::Refused));
        }
    }

    /// The GPU will not touch any of the work again.
    pub fn abandon<R: Runtime, O: Observer<Work = Work>>(&mut self, context: &Context<R, O>) {
        while !self.entries.is_empty() {
            self.end(context, 0, Err(Outcome::Abandoned));
        }
    }

    /// `seen` is a time by which the work had completed, or else its outcome.
    fn end<R: Runtime, O: Observer<Work = Work>>(
        &mut self,
        context: &Context<R, O>,
        position: usize,
        seen: Result<u64, Outcome>,
    ) {
        let Context { runtime, .. } = context;
        let Some(entry) = self.entries.remove(position) else {
            return;
        };
        let (times, relay) = match entry.completion {
            Completion::Own(signal, relay) => {
                let is_stamped = |it: Stamps| it.are_newer_than(Stamps::default());
                let times = seen.map(|_| {
                    runtime.stamps(signal).filter(|&it| is_stamped(it))?;
                    runtime.times(signal, self.engine)
                });
                self.pool.push_back(signal);
                (times, relay)
            }
            Completion::Borrowed(loan) => match context.signals.give_back(loan) {
                Some(End::Completed(times)) => (Ok(times), None),
                _ => (seen.and(Err(Outcome::Abandoned)), None),
            },
        };
        if let Some(work) = entry.work {
            let bounds = Times {
                start: entry.submitted,
                end: seen.unwrap_or(u64::MAX),
            };
            let outcome = match (times, entry.access) {
                (Err(outcome), _) => outcome,
                (Ok(Some(times)), Access::Visible) => Outcome::Completed(times),
                (Ok(Some(times)), _) => {
                    fit(times, bounds).map_or(Outcome::Untimed, Outcome::Completed)
                }
                (Ok(None), Access::HostCopy) => Outcome::Completed(bounds),
                (Ok(None), _) => Outcome::Untimed,
            };
            context.observer.finish(work, outcome);
        }
        // Last, since the program may exit or crash as soon as it sees this.
        if let Some(relay) = relay {
            context.signals.relay(runtime, relay, times.ok());
        }
    }
}

impl<Work> Entry<Work> {
    fn has_completed<R: Runtime, O>(&self, context: &Context<R, O>) -> bool {
        match self.completion {
            Completion::Own(signal, _) => context.runtime.value(signal) < 1,
            Completion::Borrowed(loan) => context.signals.is_over(&context.runtime, loan),
        }
    }
}

/// ROCr's translation of the GPU's clock can be microseconds off. This moves `times` so that work
/// neither starts before its launch nor ends after it was seen to. The duration is the GPU's own,
/// and is kept unless no skew could explain it.
fn fit(times: Times, bounds: Times) -> Option<Times> {
    const SKEW_NS: u64 = 1_000_000;
    let duration = times.end.checked_sub(times.start)?;
    let is_possible = duration.saturating_sub(SKEW_NS) / 2 <= bounds.end - bounds.start;
    let latest_start = bounds.end.saturating_sub(duration);
    let start = times.start.min(latest_start).max(bounds.start);
    let end = start.saturating_add(duration);
    is_possible.then_some(Times { start, end })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skewed_times_move_into_their_bounds() {
        let fitted = |start, end| {
            let bounds = Times {
                start: 100,
                end: 200,
            };
            fit(Times { start, end }, bounds).map(|times| (times.start, times.end))
        };
        assert_eq!(fitted(120, 150), Some((120, 150)));
        assert_eq!(fitted(90, 120), Some((100, 130)));
        assert_eq!(fitted(180, 210), Some((170, 200)));
        assert_eq!(fitted(95, 205), Some((100, 210)));
        assert_eq!(fitted(150, 120), None);
        assert_eq!(fitted(1, u64::MAX), None);
    }
}
