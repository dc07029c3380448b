//! One hardware queue, whose write index is held back until its packets have been seen.

use core::ops::Range;
use core::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::*};
use std::sync::Mutex;

use roctap_os::errno;
use roctap_os::sync::lock;

use super::backlog::{Backlog, Claim, Claimant, PATIENCE_NS, Ready};
use super::environment::{Engine, Observer, Packet, Ring, Runtime};
use super::in_flight::{Context, InFlight, Search};
use super::signals::Access;
use super::write_index::WriteIndex;
use crate::activity::Outcome;
use crate::critical;

/// No other thread keeps a queue locked for this long, unless it has lost its processor.
const LONGEST_HOLD_NS: u64 = 20_000_000;

/// Locks are taken in the order of the fields, and the table of signals comes after both.
pub struct Queue<O: Observer> {
    /// Nothing while the queue is being destroyed, and afterwards.
    backlog: Mutex<Option<Backlog<O::Cause, O::Work>>>,
    pub(super) submissions: Submissions<O>,
    /// 0 for a queue that is left alone.
    id: AtomicU64,
    pub write_index: WriteIndex,
    /// The address of the queue if its ring is direct, and otherwise 0.
    direct: AtomicUsize,
    /// A doorbell could not be served, and is left to the poller.
    has_missed_doorbell: AtomicBool,
}

/// Work in flight, and what can be told of it without the lock.
pub(super) struct Submissions<O: Observer> {
    in_flight: Mutex<InFlight<O::Work>>,
    count: AtomicUsize,
}

/// A queue that the state machine has let go of, in case that has to be undone.
pub struct Detached<O: Observer>(Option<Backlog<O::Cause, O::Work>>);

/// What a look at the backlog found.
#[derive(Clone, Copy, Default)]
pub(super) struct Status {
    pub is_waiting: bool,
    pub lacks_doorbells: bool,
    pub published: u64,
}

impl<O: Observer> Default for Submissions<O> {
    fn default() -> Self {
        Self {
            in_flight: Mutex::new(InFlight::new(Engine::Copy)),
            count: AtomicUsize::new(0),
        }
    }
}

impl<O: Observer> Submissions<O> {
    pub fn count(&self) -> usize {
        self.count.load(SeqCst)
    }

    /// The caller is in a critical section.
    #[inline(always)]
    pub fn change<T>(&self, change: impl FnOnce(&mut InFlight<O::Work>) -> T) -> T {
        let in_flight = &mut *lock(&self.in_flight);
        let result = change(in_flight);
        self.count.store(in_flight.len(), Release);
        result
    }

    /// Creates the signals that the pool is short of.
    pub fn supply(&self, runtime: &impl Runtime) {
        let wanted = critical::section(|| self.change(|it| it.signals_wanted())).unwrap_or(0);
        if wanted > 0 {
            let created: Vec<_> = (0..wanted).map_while(|_| runtime.create_signal()).collect();
            critical::section(|| self.change(|it| it.add_signals(&created)));
        }
    }

    pub fn destroy_spare_signals(&self, runtime: &impl Runtime) {
        while let Some(Some(signal)) = critical::section(|| self.change(InFlight::remove_signal)) {
            runtime.destroy_signal(signal);
        }
    }
}

impl<O: Observer> Default for Queue<O> {
    fn default() -> Self {
        Self {
            backlog: Mutex::new(None),
            submissions: Submissions::default(),
            id: AtomicU64::new(0),
            write_index: WriteIndex::default(),
            direct: AtomicUsize::new(0),
            has_missed_doorbell: AtomicBool::new(false),
        }
    }
}

impl<O: Observer> Queue<O> {
    #[inline]
    pub fn id(&self) -> u64 {
        self.id.load(Relaxed)
    }

    /// The address of the queue, if its ring is direct.
    #[inline(always)]
    pub fn direct(&self) -> Option<usize> {
        Some(self.direct.load(Relaxed)).filter(|&it| it != 0)
    }

    /// Without a `ring`, the queue is left alone.
    pub(super) fn open(&self, runtime: &impl Runtime, ring: Option<Ring>) {
        self.id.store(0, Relaxed);
        let Some(ring) = ring else { return };
        let (write, read) = (runtime.write_index(&ring), runtime.read_index(&ring));
        critical::section(|| {
            self.write_index.reset(write);
            self.direct
                .store(if ring.is_direct { ring.queue } else { 0 }, Relaxed);
            *lock(&self.backlog) = Some(Backlog::new(ring, write, read));
            (self.submissions).change(|it| *it = InFlight::new(Engine::Queue(ring.agent)));
            self.id.store(ring.queue_id, Relaxed);
        });
        self.submissions.supply(runtime);
    }

    /// After this, nothing touches the queue's ring.
    pub fn detach<R: Runtime>(&self, context: &Context<R, O>) -> Detached<O> {
        self.with_backlog(|backlog| self.catch_up(context, backlog));
        self.take_backlog()
    }

    pub fn reattach<R>(&self, context: &Context<R, O>, Detached(backlog): Detached<O>) {
        if backlog.is_some() {
            critical::section(|| *lock(&self.backlog) = backlog);
            self.leave_to_poller(context);
        }
    }

    /// Gives up on all its work, which the GPU will not touch again.
    pub(super) fn abandon<R: Runtime>(&self, context: &Context<R, O>, detached: Detached<O>) {
        let Detached(mut backlog) = detached;
        critical::section(|| {
            self.submissions.change(|it| it.abandon(context));
            for work in backlog.iter_mut().flat_map(Backlog::drain) {
                context.observer.finish(work, Outcome::Abandoned);
            }
        });
    }

    pub(super) fn take_backlog(&self) -> Detached<O> {
        Detached(critical::section(|| lock(&self.backlog).take()).flatten())
    }

    #[inline(always)]
    fn with_backlog<T>(
        &self,
        work: impl FnOnce(&mut Backlog<O::Cause, O::Work>) -> T,
    ) -> Option<T> {
        critical::section(
            #[inline(always)]
            || Some(work(lock(&self.backlog).as_mut()?)),
        )
        .flatten()
    }

    pub(super) fn wait_for_holder(&self) {
        self.with_backlog(|_| ());
    }

    pub(super) fn check_for_missed_packets<R: Runtime>(&self, context: &Context<R, O>) {
        critical::section(|| {
            // A holder of the lock is at a doorbell, and sees to this itself.
            if let Ok(Some(backlog)) = self.backlog.try_lock().as_deref_mut()
                && !context.is_suspended()
                && !self.write_index.is_passing()
            {
                self.catch_up(context, backlog);
            }
        });
    }

    /// Tells whether the program is known to ring without the API.
    #[inline(always)]
    pub(super) fn reserve(&self, slots: Range<u64>, thread: u64, cause: O::Cause) -> bool {
        // If it is not kept, it is dropped outside the lock.
        let mut cause = Some(cause);
        let lacks_doorbells = self.with_backlog(|backlog| {
            backlog.reserve(slots, thread, cause.take()?);
            Some(backlog.lacks_doorbells())
        });
        lacks_doorbells.flatten() == Some(true)
    }

    /// From now on its packets go to the GPU unseen, if none is held back.
    #[cold]
    pub(super) fn begin_passing(&self) {
        errno::preserving(|| {
            self.with_backlog(|backlog| {
                if backlog.is_empty() {
                    self.write_index.begin_passing(backlog.published());
                }
            })
        });
    }

    /// It cannot in a signal handler that has interrupted a critical section.
    #[cold]
    pub fn end_passing<R: Runtime>(&self, context: &Context<R, O>) -> bool {
        errno::preserving(|| self.with_backlog(|backlog| self.catch_up(context, backlog))).is_some()
    }

    /// Tries [`Backlog::launch`], and tells whether that has served the doorbell.
    #[inline(always)]
    pub(super) fn launch<R: Runtime>(
        &self,
        context: &Context<R, O>,
        thread: u64,
        rung: u64,
    ) -> bool {
        let Context {
            runtime, observer, ..
        } = context;
        let launch = |backlog: &mut Backlog<_, _>| {
            let now = runtime.now();
            let (is_done, needs_poller) = self.submissions.change(|in_flight| {
                let was_served = in_flight.signals_wanted() == 0;
                let is_done = backlog.launch(
                    runtime,
                    (thread, rung),
                    #[inline(always)]
                    |(ring, slot), kernel, cause| {
                        let is_plain = in_flight.has_spare_signal()
                            && runtime.completion_signal(ring, slot).is_none();
                        let Some(work) = is_plain
                            .then(|| observer.dispatch_at_once((ring, slot), kernel, cause))
                            .flatten()
                        else {
                            return false;
                        };
                        if let Some(signal) =
                            work.and_then(|it| in_flight.submit_plain(runtime, it, now))
                        {
                            runtime.set_completion_signal(ring, slot, signal);
                        }
                        true
                    },
                );
                (is_done, was_served && in_flight.signals_wanted() > 0)
            });
            if is_done {
                runtime.ring_doorbell(&backlog.ring, rung);
            }
            if needs_poller {
                observer.wake_poller();
            }
            is_done
        };
        self.with_backlog(launch) == Some(true)
    }

    /// A tool above has had the doorbells of the slots before `end`.
    pub fn make_due(&self, end: u64) {
        self.with_backlog(|backlog| backlog.make_due(end));
    }

    fn leave_to_poller<R>(&self, context: &Context<R, O>) {
        self.has_missed_doorbell.store(true, SeqCst);
        context.observer.wake_poller();
    }

    pub(super) fn poll<R: Runtime>(&self, context: &Context<R, O>) -> Status {
        if self.write_index.is_passing() {
            return Status::default();
        }
        // Its holder may be in another tool's callback, and will publish what it can.
        if critical::section(|| self.backlog.try_lock().is_ok()) != Some(true) {
            return Status {
                is_waiting: true,
                ..Status::default()
            };
        }
        let takes_all = self.has_missed_doorbell.swap(false, SeqCst);
        let now = context.runtime.now();
        let claimant = Claimant::Poller { now, takes_all };
        self.advance(context, claimant, None).unwrap_or_default()
    }

    /// Claims what `claimant` may, and then publishes all that is ready. `rung` is what the program
    /// stored in the doorbell.
    #[inline(never)]
    pub(super) fn advance<R: Runtime>(
        &self,
        context: &Context<R, O>,
        mut claimant: Claimant,
        rung: Option<u64>,
    ) -> Option<Status> {
        enum Step<Cause> {
            Claimed(Ring, Claim<Cause>),
            Waiting,
            Done(Status),
        }
        let (mut prepared, mut waiting_since) = (None, None);
        loop {
            let step = self.with_backlog(|backlog| {
                if let Some((slot, ready)) = prepared.take() {
                    backlog.mark_ready(slot, ready);
                } else {
                    self.catch_up(context, backlog);
                    // A thread with no packets of its own rings for the others, unless its own have passed.
                    if let Claimant::Doorbell { thread, takes_all } = &mut claimant
                        && rung >= Some(backlog.published())
                    {
                        *takes_all = *takes_all || !backlog.has_reservation_of(*thread);
                    }
                }
                let write_index = self.write_index.load();
                if let Some(claim) = claim(context, backlog, claimant, write_index) {
                    return Step::Claimed(backlog.ring, claim);
                }
                // A tool above has published it, and may reuse its signal once this returns.
                if rung.is_some() && backlog.is_visible_packet_claimed() {
                    let now = context.runtime.now();
                    if now - *waiting_since.get_or_insert(now) < PATIENCE_NS {
                        return Step::Waiting;
                    }
                }
                self.publish(context, backlog, write_index, rung);
                Step::Done(Status {
                    is_waiting: backlog.published() < write_index,
                    lacks_doorbells: backlog.lacks_doorbells() && backlog.visible() < write_index,
                    published: backlog.published(),
                })
            });
            match step {
                Some(Step::Claimed(ring, claim)) => {
                    prepared = Some((claim.slot, prepare(&context.observer, &ring, claim)));
                }
                Some(Step::Waiting) => context.runtime.yield_now(),
                Some(Step::Done(status)) => return Some(status),
                None => break,
            }
        }
        if let Some(work) = prepared.and_then(|(_, ready)| ready.work) {
            critical::section(|| context.observer.finish(work, Outcome::Abandoned));
        } else if let Some(slot) = rung {
            self.publish_untimed_if_awaited(context, slot);
            self.leave_to_poller(context);
        }
        None
    }

    /// For a doorbell in a signal handler that has interrupted a critical section. The poller may
    /// need a lock that this thread holds, so a handler that waits for its packet would wait for ever.
    #[cold]
    fn publish_untimed_if_awaited<R: Runtime>(&self, context: &Context<R, O>, rung: u64) {
        let (runtime, since) = (&context.runtime, context.runtime.now());
        let mut guard = loop {
            match self.backlog.try_lock() {
                Ok(guard) => break guard,
                // The holder is this thread.
                Err(_) if runtime.now() - since > LONGEST_HOLD_NS => return,
                Err(_) => runtime.yield_now(),
            }
        };
        let Some(backlog) = guard.as_mut() else {
            return;
        };
        let (ring, write_index) = (backlog.ring, self.write_index.load());
        if rung >= write_index || runtime.completion_signal(&ring, rung).is_none() {
            return;
        }
        self.catch_up(context, backlog);
        let claimant = Claimant::Doorbell {
            thread: 0,
            takes_all: true,
        };
        while let Some(claim) = claim(context, backlog, claimant, write_index) {
            let (slot, work) = (claim.slot, prepare(&context.observer, &ring, claim).work);
            // By the time that the poller looks at its signal, that may have served other work.
            backlog.mark_ready(
                slot,
                Ready {
                    work,
                    has_signal_field: false,
                },
            );
        }
        if let Some(last) = backlog.make_ready_visible(runtime) {
            runtime.ring_doorbell(&ring, last);
        }
    }

    fn catch_up<R: Runtime>(
        &self,
        context: &Context<R, O>,
        backlog: &mut Backlog<O::Cause, O::Work>,
    ) {
        if self.write_index.is_passing() {
            let end = self.write_index.end_passing();
            // A thread that has passed slots may not have raised it yet.
            context.runtime.raise_write_index(&backlog.ring, end);
            backlog.skip_to(end);
        }
        if backlog.catch_up(&context.runtime) {
            context.observer.missed_packets();
        }
        if backlog.visible() > self.write_index.load() {
            self.write_index.raise(backlog.visible());
        }
    }

    fn publish<R: Runtime>(
        &self,
        context: &Context<R, O>,
        backlog: &mut Backlog<O::Cause, O::Work>,
        write_index: u64,
        rung: Option<u64>,
    ) {
        let (runtime, ring, before) = (&context.runtime, backlog.ring, backlog.visible());
        let needs_poller = self.submissions.change(|in_flight| {
            let was_served = in_flight.signals_wanted() == 0;
            let had_relays = context.signals.has_relays();
            while backlog.published() < write_index {
                let (slot, is_intact) = (backlog.published(), !backlog.is_next_overwritten());
                let access = match slot < backlog.visible() {
                    true => Access::Visible,
                    false => Access::Editable,
                };
                let Some(ready) = backlog.next_ready() else {
                    break;
                };
                let signal = (ready.has_signal_field && is_intact)
                    .then(|| runtime.completion_signal(&ring, slot))
                    .flatten();
                if ready.work.is_some() || signal.is_some() {
                    if in_flight.lacks_signals() && access == Access::Editable {
                        in_flight.collect(context, Search::Quick);
                        // Every signal is with the GPU, so that has enough to do meanwhile.
                        if in_flight.lacks_signals() && context.observer.can_wait_for_poller() {
                            return true;
                        }
                    }
                    let submitted = in_flight.submit(context, (ready.work.take(), signal), access);
                    if let Some(substitute) = submitted.substitute {
                        runtime.set_completion_signal(&ring, slot, substitute);
                    }
                }
                backlog.pass_next();
            }
            (was_served && in_flight.signals_wanted() > 0)
                || (!had_relays && context.signals.has_relays())
        });
        backlog.make_visible(runtime);
        let last = match rung {
            // The program rings past its own write index, as it would untraced.
            Some(slot) if slot >= write_index => Some(slot),
            None if backlog.visible() == before => None,
            _ => backlog.visible().checked_sub(1),
        };
        if let Some(slot) = last {
            runtime.ring_doorbell(&ring, slot);
        }
        if needs_poller {
            context.observer.wake_poller();
        }
    }
}

fn claim<R: Runtime, O: Observer>(
    context: &Context<R, O>,
    backlog: &mut Backlog<O::Cause, O::Work>,
    claimant: Claimant,
    write_index: u64,
) -> Option<Claim<O::Cause>> {
    let mut claim = backlog.claim(&context.runtime, claimant, write_index)?;
    if let Some(Packet::Kernel(_)) = claim.packet {
        claim.number = context.observer.number(claim.cause.as_ref());
    }
    Some(claim)
}

fn prepare<O: Observer>(observer: &O, ring: &Ring, claim: Claim<O::Cause>) -> Ready<O::Work> {
    let (work, has_signal_field) = match claim.packet {
        Some(Packet::Kernel(kernel)) => {
            let (cause, _current) = match claim.is_current {
                true => (None, claim.cause),
                false => (claim.cause, None),
            };
            (
                observer.dispatch((ring, claim.slot), &kernel, claim.number, cause),
                true,
            )
        }
        Some(Packet::Other) => (None, true),
        Some(Packet::Opaque) => (None, false),
        None => {
            observer.missed_packets();
            (None, false)
        }
    };
    Ready {
        work,
        has_signal_field,
    }
}
