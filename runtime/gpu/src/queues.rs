//! The program's queues: meeting them, standing in for their write index, and letting them go.

use core::cell::Cell;
use core::ops::Range;
use core::sync::atomic::Ordering::{Acquire, Release};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

use roctap_generated::hsa::types::*;
use roctap_os::errno;
use roctap_os::sync::lock;

use crate::activity::Agent;
use crate::consumer::{Consumer, Counter, Warning};
use crate::reporter::{Launch, Reporter, RocrTracker};
use crate::rocr::{doorbell_of, write_index_at};
use crate::streams;
use crate::tracking::{Queue, Signal};

static QUEUE_IDS: Counter = Counter::new();
static THREAD_IDS: Counter = Counter::new();

thread_local! {
    static THREAD_ID: Cell<u64> = const { Cell::new(0) };
}

/// Unlike the system's IDs, it is never used again.
#[inline(always)]
fn this_thread() -> u64 {
    if THREAD_ID.get() == 0 {
        THREAD_ID.set(THREAD_IDS.next());
    }
    THREAD_ID.get()
}

pub struct Queues<C: Consumer> {
    tracker: &'static RocrTracker<C>,
    /// By doorbell. The lock also keeps a new queue from being taken for one that is being
    /// destroyed, whose doorbell it may have been given.
    users: Mutex<BTreeMap<u64, Users>>,
    /// Each queue's ID and agent, by its handle. ROCr frees scratch memory while `users` is locked.
    identities: Mutex<BTreeMap<usize, (u64, Agent)>>,
}

pub struct Users {
    /// The handle that destroys the queue. Those of a counted queue's users do not.
    handle: usize,
    /// A cooperative queue is created once for each user.
    count: u64,
}

/// A queue whose write index is held back.
pub struct Traced<'a, C: Consumer> {
    tracker: &'a RocrTracker<C>,
    queue: &'a Queue<Reporter<C>>,
}

impl<C: Consumer> Clone for Traced<'_, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: Consumer> Copy for Traced<'_, C> {}

impl<C: Consumer> Queues<C> {
    pub fn new(tracker: &'static RocrTracker<C>) -> Self {
        Self {
            tracker,
            users: Mutex::default(),
            identities: Mutex::default(),
        }
    }

    /// No queue is met while the guard lives.
    pub fn hold_off(&self) -> MutexGuard<'_, impl Sized> {
        lock(&self.users)
    }

    pub fn identity(&self, handle: *const hsa_queue_t) -> Option<(u64, Agent)> {
        lock(&self.identities).get(&(handle as usize)).copied()
    }

    #[inline]
    fn traced<'a>(&'a self, queue: &'a Queue<Reporter<C>>) -> Option<Traced<'a, C>> {
        let tracker = self.tracker;
        (queue.id() != 0).then_some(Traced { tracker, queue })
    }

    #[inline(always)]
    pub fn by_doorbell(&self, doorbell: hsa_signal_t) -> Option<Traced<'_, C>> {
        self.traced(self.tracker.queue(Signal(doorbell.handle))?)
    }

    /// The short way to [`Traced::add_to_write_index`] in a pause, for a queue that is passing already.
    ///
    /// # Safety
    /// `handle` is null or a queue that exists.
    #[inline(always)]
    pub unsafe fn try_to_pass(&self, handle: *const hsa_queue_t, count: u64) -> Option<u64> {
        // SAFETY: it is null or exists, and a passing queue's ring is direct and in use.
        unsafe {
            let queue = self.tracker.queue(doorbell_of(handle)?)?;
            let real = write_index_at(queue.direct()?);
            let first = self.tracker.try_to_pass(queue, real.load(Acquire), count)?;
            real.fetch_max(first.wrapping_add(count), Release);
            Some(first)
        }
    }

    /// A queue that is older than the layer is met here.
    ///
    /// # Safety
    /// `handle` is null or a queue that exists.
    #[inline(always)]
    pub unsafe fn by_handle(&self, handle: *const hsa_queue_t) -> Option<Traced<'_, C>> {
        // SAFETY: it is null or exists, and `doorbell_of` rules out null.
        unsafe {
            let known = self.tracker.queue(doorbell_of(handle)?);
            let traced = self.traced(known.or_else(|| self.meet(handle, None))?)?;
            // The program may also move the real index itself, and must not get those slots again.
            let real = match traced.queue.direct() {
                Some(queue) => write_index_at(queue).load(Acquire),
                None => self.tracker.context.runtime.load_write_index(handle),
            };
            if real > traced.write_index() {
                traced.queue.write_index.raise(real);
            }
            Some(traced)
        }
    }

    /// `agent` is given if the program has just created the queue.
    ///
    /// # Safety
    /// `handle` is null or a queue that exists.
    #[cold]
    pub unsafe fn meet(
        &self,
        handle: *const hsa_queue_t,
        agent: Option<hsa_agent_t>,
    ) -> Option<&Queue<Reporter<C>>> {
        static UNTRACED: Warning = Warning::new();
        // SAFETY: it is null or exists.
        let doorbell = unsafe { doorbell_of(handle) }?;
        let rocr = self.tracker.context.runtime;
        errno::preserving(|| {
            let mut all_users = lock(&self.users);
            let users = all_users.entry(doorbell.0).or_insert(Users {
                handle: handle as usize,
                count: 0,
            });
            users.count += u64::from(agent.is_some());
            Some(self.tracker.open(doorbell, || {
                // SAFETY: the queue exists, since the program is using it.
                let ring = unsafe { rocr.profile_queue(handle, agent, || QUEUE_IDS.next()) };
                let ring = ring.inspect_err(|reason| {
                    UNTRACED.give::<C>(format_args!("a queue's kernels are not traced: {reason}"))
                });
                let ring = ring.ok().flatten()?;
                users.handle = ring.queue;
                lock(&self.identities).insert(ring.queue, (ring.queue_id, ring.agent));
                // Its users cannot be counted, so it could not be told when it is gone.
                // SAFETY: the ring is that of the queue above.
                if agent.is_none() && unsafe { rocr.keep_if_cooperative(&ring) } {
                    users.count = u64::MAX / 2;
                }
                Some(ring)
            }))
        })
    }

    /// It does not wait for the queue's work, since the program's own call does not.
    ///
    /// # Safety
    /// `handle` is null or a queue that exists.
    pub unsafe fn destroy(
        &self,
        handle: *const hsa_queue_t,
        call: impl FnOnce() -> hsa_status_t,
    ) -> hsa_status_t {
        // SAFETY: it is null or exists.
        let doorbell = unsafe { doorbell_of(handle) }.unwrap_or(Signal(0));
        let mut all_users = lock(&self.users);
        let users = all_users.get_mut(&doorbell.0);
        let users = users.filter(|users| users.handle == handle as usize);
        let Some((users, queue)) = users.zip(self.tracker.queue(doorbell)) else {
            return call();
        };
        if users.count > 1 {
            users.count -= 1;
            return call();
        }
        let detached = errno::preserving(|| queue.detach(&self.tracker.context));
        let status = call();
        errno::preserving(|| match status {
            HSA_STATUS_SUCCESS => {
                all_users.remove(&doorbell.0);
                lock(&self.identities).remove(&(handle as usize));
                self.tracker.close(doorbell, detached);
                self.tracker.context.observer.delivery.wake();
            }
            _ => queue.reattach(&self.tracker.context, detached),
        });
        status
    }
}

impl<C: Consumer> Traced<'_, C> {
    #[inline(always)]
    pub fn write_index(&self) -> u64 {
        self.queue.write_index.load()
    }

    /// Whether its packets go to the GPU unseen.
    #[inline(always)]
    pub fn is_passing(&self) -> bool {
        self.queue.write_index.is_passing()
    }

    /// Answers the index that it had, and whether the new slots are held back.
    #[inline(always)]
    pub fn add_to_write_index(&self, count: u64, is_paused: bool) -> (u64, bool) {
        let queue = self.queue;
        self.tracker.choose_passing(queue, is_paused);
        let (first, is_passed) = queue.write_index.add(count);
        if is_passed && let Some(queue) = queue.direct() {
            // SAFETY: the program is using the queue.
            unsafe { write_index_at(queue) }.fetch_max(first.wrapping_add(count), Release);
        }
        (first, !is_passed)
    }

    /// Sets the index if it is as `expected`, and answers the one that it had.
    pub fn exchange_write_index(&self, expected: Option<u64>, new: u64) -> u64 {
        loop {
            if let Some(found) = self.queue.write_index.exchange(expected, new) {
                self.tracker.expect_work();
                return found;
            }
            if !self.queue.end_passing(&self.tracker.context) {
                return self.pass_up_to(expected, new);
            }
        }
    }

    /// For a signal handler, which cannot end the passing.
    #[cold]
    fn pass_up_to(&self, expected: Option<u64>, new: u64) -> u64 {
        let found = self.write_index();
        match expected.is_none_or(|it| it == found) {
            true => self.add_to_write_index(new.saturating_sub(found), true).0,
            false => found,
        }
    }

    pub fn end_passing(&self) {
        if self.is_passing() {
            self.queue.end_passing(&self.tracker.context);
        }
    }

    /// Remembers that this thread, in what it is doing now, is the writer of `slots`.
    #[inline(always)]
    pub fn reserve(&self, slots: Range<u64>) {
        if !slots.is_empty() {
            errno::preserving(
                #[inline(always)]
                || {
                    let launch = Launch {
                        stream_id: streams::current(),
                        cause: C::cause(self.queue.id(), slots.start),
                    };
                    self.tracker
                        .reserve(self.queue, slots, this_thread(), launch);
                },
            );
        }
    }

    /// A tool above has had the doorbells of the slots before `end`.
    pub fn make_due(&self, end: u64) {
        errno::preserving(|| self.queue.make_due(end));
        self.tracker.expect_work();
    }

    pub fn claim_own(&self) {
        errno::preserving(|| self.tracker.claim_own(self.queue, this_thread()));
    }

    #[inline(always)]
    pub fn ring(&self, slot: hsa_signal_value_t) {
        errno::preserving(|| self.tracker.ring(self.queue, this_thread(), slot as u64));
        if !C::FINISHES_ANYWHERE {
            self.tracker.context.observer.delivery.wait_for_room();
        }
    }
}
