//! All queues and copies of one runtime.

use core::ops::Range;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::*, fence};

use super::backlog::Claimant;
use super::environment::{Engine, Observer, Ring, Runtime, Signal};
use super::in_flight::{Context, InFlight, Search, Submitted};
use super::queue::{Detached, Queue, Submissions};
use super::signals::{Access, Signals};
use crate::activity::Times;
use crate::critical;
use crate::handle_map::HandleMap;

pub struct Tracker<R, O: Observer> {
    pub context: Context<R, O>,
    /// By doorbell, which is all that the handles of a counted queue have in common.
    queues: HandleMap<Queue<O>, 64>,
    copies: Submissions<O>,
    /// The poller has stopped until there is work.
    is_idle: AtomicBool,
    /// It is false only while no work is in flight.
    may_have_work: AtomicBool,
}

/// How soon the next poll is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Demand {
    None,
    /// Work is in flight.
    Eventually,
    /// The program's own work waits for the poller.
    Urgent,
}

pub struct Polled {
    pub demand: Demand,
    /// It changes whenever work is submitted or collected.
    pub progress: u64,
}

impl<R: Runtime, O: Observer> Tracker<R, O> {
    pub fn new(runtime: R, observer: O) -> Self {
        Self {
            context: Context {
                runtime,
                observer,
                signals: Signals::new(),
                suspensions: AtomicU32::new(0),
            },
            queues: HandleMap::new(),
            copies: Submissions::default(),
            is_idle: AtomicBool::new(false),
            may_have_work: AtomicBool::new(false),
        }
    }

    #[inline(always)]
    pub fn queue(&self, doorbell: Signal) -> Option<&Queue<O>> {
        self.queues.get(doorbell.0)
    }

    /// No thread may be changing the queue's write index. Without a `ring`, it is left alone.
    pub fn open(&self, doorbell: Signal, ring: impl FnOnce() -> Option<Ring>) -> &Queue<O> {
        let open = |queue: &Queue<O>| queue.open(&self.context.runtime, ring());
        self.queues.get_or_insert(doorbell.0, open)
    }

    /// For a queue that has been destroyed, so that the GPU writes to none of its signals again.
    pub fn close(&self, doorbell: Signal, detached: Detached<O>) {
        if let Some(queue) = self.queue(doorbell) {
            self.collect_from(&queue.submissions, Search::Thorough);
            queue.abandon(&self.context, detached);
            queue
                .submissions
                .destroy_spare_signals(&self.context.runtime);
            self.queues.remove(doorbell.0);
        }
    }

    /// Begins or ends a queue's passing, before slots are taken. None passes while any work is in flight,
    /// since an unseen packet could share that work's signal, or tell the program of its end.
    #[inline(always)]
    pub fn choose_passing(&self, queue: &Queue<O>, is_paused: bool) {
        let may_pass = is_paused && (!self.may_have_work.load(SeqCst) || self.has_become_empty());
        match (may_pass, queue.write_index.is_passing()) {
            (true, false) if queue.direct().is_some() => queue.begin_passing(),
            (false, true) => _ = queue.end_passing(&self.context),
            _ => {}
        }
    }

    /// In a pause: takes `count` slots from `first` on, if the queue is passing and has come that far.
    #[inline(always)]
    pub fn try_to_pass(&self, queue: &Queue<O>, first: u64, count: u64) -> Option<u64> {
        (!self.may_have_work.load(SeqCst) && queue.write_index.pass(first, count)).then_some(first)
    }

    #[cold]
    fn has_become_empty(&self) -> bool {
        let is_empty = self.in_flight() == 0 && {
            self.may_have_work.store(false, SeqCst);
            self.in_flight() == 0
        };
        if !is_empty {
            self.note_work();
        }
        is_empty
    }

    /// It writes only once, since all launching threads read the word.
    #[inline(always)]
    fn note_work(&self) {
        if !self.may_have_work.load(SeqCst) {
            self.may_have_work.store(true, SeqCst);
        }
    }

    pub fn in_flight(&self) -> usize {
        self.all_submissions().map(Submissions::count).sum()
    }

    /// `thread` has moved the queue's `write_index` over `slots`, or is about to.
    #[inline(always)]
    pub fn reserve(&self, queue: &Queue<O>, slots: Range<u64>, thread: u64, cause: O::Cause) {
        if queue.reserve(slots, thread, cause) {
            self.context.observer.wake_poller();
        }
        self.expect_work();
    }

    #[inline]
    pub fn expect_work(&self) {
        if self.is_idle.load(SeqCst) && self.is_idle.swap(false, SeqCst) {
            self.context.observer.wake_poller();
        }
    }

    /// `thread` has stored `slot` in the queue's doorbell.
    #[inline(always)]
    pub fn ring(&self, queue: &Queue<O>, thread: u64, slot: u64) {
        if !queue.launch(&self.context, thread, slot) {
            let takes_all = !self.context.observer.needs_launching_thread();
            queue.advance(
                &self.context,
                Claimant::Doorbell { thread, takes_all },
                Some(slot),
            );
        }
        self.note_work();
        self.expect_work();
    }

    /// `thread` is about to ring, but a tool above will decide when that arrives here.
    pub fn claim_own(&self, queue: &Queue<O>, thread: u64) {
        queue.advance(&self.context, Claimant::Writer { thread }, None);
    }

    /// A copy is about to start. There is no answer if it has to go out as it is, unwatched.
    pub fn submit_copy(
        &self,
        work: Option<O::Work>,
        signal: Signal,
        access: Access,
    ) -> Option<Submitted> {
        let mut work = Some(work);
        loop {
            let submitted = critical::section(|| {
                self.copies.change(|in_flight| {
                    let work = work.take_if(|_| !in_flight.lacks_signals())?;
                    Some(in_flight.submit(&self.context, (work, Some(signal)), access))
                })
            })?;
            let Some(submitted) = submitted else {
                self.copies.supply(&self.context.runtime);
                continue;
            };
            fence(SeqCst);
            self.note_work();
            match submitted.substitute {
                Some(_) => self.context.observer.wake_poller(),
                None => self.expect_work(),
            }
            return Some(submitted);
        }
    }

    pub fn refuse_copy(&self, submitted: &Submitted) {
        critical::section(|| self.copies.change(|it| it.refuse(&self.context, submitted)));
    }

    /// Whether [`Tracker::observe`] may have anything to do. It takes no lock.
    #[inline]
    pub fn may_be_pending(&self, signal: Signal) -> bool {
        self.context.signals.may_be_pending(signal)
    }

    #[inline]
    pub fn has_relays(&self) -> bool {
        self.context.signals.has_relays()
    }

    /// The program has read `signal`, or is about to set it. If work was submitted on it, the
    /// program may now know of that work's end and of all that it waited for, and may crash next.
    #[inline(never)]
    pub fn observe(&self, signal: Signal) {
        let Context {
            runtime, signals, ..
        } = &self.context;
        let inspect = || critical::section(|| signals.inspect(runtime, signal)).flatten();
        if inspect().is_some() {
            self.collect(Search::Quick);
            if inspect() == Some(true) {
                self.collect(Search::Thorough);
            }
            critical::section(|| signals.mark_seen(runtime, signal));
        }
    }

    /// The program has waited for several signals at once.
    pub fn observe_any(&self) {
        self.collect(Search::Quick);
    }

    /// `signal` is about to be destroyed.
    pub fn forget(&self, signal: Signal) {
        critical::section(|| (self.context.signals).forget(&self.context.runtime, signal));
    }

    /// The times of the latest work on `signal`, if they went to a signal of ours.
    pub fn relayed_times(&self, signal: Signal) -> Option<(Engine, Times)> {
        if self.may_be_pending(signal) {
            self.observe(signal);
        }
        critical::section(|| {
            self.context
                .signals
                .relayed_times(&self.context.runtime, signal)
        })
        .flatten()
    }

    fn all_submissions(&self) -> impl Iterator<Item = &Submissions<O>> {
        let queues = self.queues.values().map(|queue| &queue.submissions);
        queues.chain([&self.copies])
    }

    /// Reports the work that has completed.
    pub fn collect(&self, search: Search) {
        (self.all_submissions()).for_each(|submissions| self.collect_from(submissions, search));
    }

    fn collect_from(&self, submissions: &Submissions<O>, search: Search) {
        let batch = || {
            submissions
                .change(|it| !self.context.is_suspended() && it.collect(&self.context, search))
        };
        while submissions.count() > 0 && critical::section(batch) == Some(true) {}
    }

    /// Shows each queue's oldest work if that has been in flight for `least_ns`. The answer is 0 if
    /// none has, and changes when another is the oldest.
    pub fn stalls(&self, least_ns: u64, visit: impl Fn(&O::Work)) -> u64 {
        let latest = self.context.runtime.now().saturating_sub(least_ns);
        let stall = |in_flight: &mut InFlight<O::Work>| {
            let (work, submitted) = in_flight.oldest().filter(|it| it.1 <= latest)?;
            visit(work);
            Some(submitted)
        };
        let busy = self.queues.values().filter(|it| it.submissions.count() > 0);
        busy.filter_map(|it| critical::section(|| it.submissions.change(stall))?)
            .fold(0, u64::wrapping_add)
    }

    /// Reports the work that has completed, and answers how much has not.
    pub fn settle(&self) -> usize {
        self.collect(Search::Thorough);
        for queue in self.queues.values() {
            queue.check_for_missed_packets(&self.context);
        }
        self.in_flight()
    }

    /// Collects work, supplies signals, and publishes the packets that no doorbell will.
    pub fn poll(&self, search: Search) -> Polled {
        let (mut demand, mut progress) = (Demand::None, 0u64);
        self.collect(search);
        // Copies share one list, but run on many engines and so end in any order.
        if self.has_relays() {
            self.collect_from(&self.copies, Search::Thorough);
        }
        for queue in self.queues.values().filter(|queue| queue.id() != 0) {
            queue.submissions.supply(&self.context.runtime);
            let status = queue.poll(&self.context);
            progress = progress.wrapping_add(status.published);
            demand = demand.max(match status.is_waiting {
                true if status.lacks_doorbells => Demand::Urgent,
                true => Demand::Eventually,
                false => Demand::None,
            });
        }
        let in_flight = self.in_flight();
        if in_flight > 0 {
            self.note_work();
        }
        if self.has_relays() {
            demand = Demand::Urgent;
        } else if in_flight > 0 {
            demand = demand.max(Demand::Eventually);
        }
        Polled {
            demand,
            progress: (progress << 20).wrapping_add(in_flight as u64),
        }
    }

    /// From now on, new work wakes the poller. It must poll once more before it sleeps.
    pub fn mark_idle(&self) {
        self.is_idle.store(true, SeqCst);
        fence(SeqCst);
    }

    /// The runtime may be about to end. The caller sees to it that no poll runs until
    /// [`Tracker::resume`].
    pub fn suspend(&self) {
        self.context.suspensions.fetch_add(1, SeqCst);
        for queue in self.queues.values() {
            queue.wait_for_holder();
        }
        // ROCr takes signals that outlive it for leaks.
        (self.all_submissions()).for_each(|it| it.destroy_spare_signals(&self.context.runtime));
    }

    pub fn resume(&self) {
        self.context.suspensions.fetch_sub(1, SeqCst);
        self.context.observer.wake_poller();
    }

    /// The runtime has ended while suspended, and its queues and signals with it.
    pub fn abandon_all(&self) {
        for queue in self.queues.values() {
            queue.abandon(&self.context, queue.take_backlog());
        }
        critical::section(|| self.copies.change(|it| it.abandon(&self.context)));
    }
}
