//! A program of several threads, whose steps a seeded generator interleaves with those of the GPU
//! and the poller. Other threads also run inside the observer's `dispatch`, where no lock is held.

use core::cell::{Cell, OnceCell, RefCell};
use core::ops::Range;
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::super::backlog::PATIENCE_NS;
use super::super::{Access, Demand, Kernel, Observer, Packet, Queue, Ring, Runtime};
use super::super::{Search, Signal, Tracker};
use super::machine::{Machine, Written};
use crate::activity::Outcome;

/// Each number but the first three is a chance in a hundred.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    pub threads: u64,
    pub ring_size: u64,
    pub longest_batch: u64,
    pub needs_launching_thread: bool,
    pub gpu_runs: u32,
    pub poller_runs: u32,
    pub consumer_is_slow: u32,
    pub has_signal: u32,
    pub shares_signal: u32,
    pub is_barrier: u32,
    pub is_copy: u32,
    pub is_paused: u32,
    /// That the whole program is paused or resumed at a launch.
    pub switches: u32,
    pub skips_doorbell: u32,
    pub destroys_queue: u32,
}

#[derive(Clone)]
enum Activity {
    Idle,
    /// It has its slots, but has not told the tracker yet.
    Reserving(u64, Range<u64>),
    /// It has passed its slots, but has not raised the real index yet.
    Passing(u64, Range<u64>),
    /// The slots that are left to write.
    Writing(u64, Range<u64>),
    /// It is in a call of the tracker.
    Busy,
}

/// What is known of a piece of work, whose name is its position.
pub struct Launched {
    pub thread: u64,
    pub queue: u64,
    pub is_traced: bool,
    /// What the observer has called it, or 0.
    pub number: u64,
    signal: Option<Signal>,
    /// The thread that the observer was told of, and the one that it ran on.
    pub reported: Option<(u64, u64)>,
    pub outcome: Option<Outcome>,
}

pub struct Program {
    pub machine: &'static Machine,
    habits: Habits,
    random: RefCell<Rng>,
    tracker: OnceCell<Tracker<&'static Machine, &'static Program>>,
    threads: RefCell<Vec<Activity>>,
    current_thread: Cell<u64>,
    latest_queue: Cell<u64>,
    shared_signal: Signal,
    /// Signals that one piece of work has to itself, with its name.
    own_signals: RefCell<Vec<(Signal, usize)>>,
    pub launched: RefCell<Vec<Launched>>,
    pub destroyed_queues: RefCell<BTreeSet<u64>>,
    is_ending: Cell<bool>,
    is_poller_awake: Cell<bool>,
    is_polling: Cell<bool>,
    pub most_signals: Cell<usize>,
    latest_number: Cell<u64>,
    is_stopped: Cell<bool>,
    /// By queue and slot.
    pub passed: RefCell<BTreeSet<(u64, u64)>>,
    /// How many kernels took the short way.
    pub at_once: Cell<usize>,
}

const POLLER: u64 = u64::MAX;

impl Program {
    /// Runs until `count` pieces of work have been launched, and then until all is over.
    pub fn run(seed: u64, habits: Habits, count: usize) -> &'static Self {
        let machine = &*Box::leak(Box::<Machine>::default());
        let program = &*Box::leak(Box::new(Self {
            machine,
            habits,
            random: Rng::with_seed(seed).into(),
            tracker: OnceCell::new(),
            threads: vec![Activity::Idle; habits.threads as usize].into(),
            current_thread: 0.into(),
            latest_queue: 0.into(),
            shared_signal: machine.new_signal(0),
            own_signals: RefCell::default(),
            launched: RefCell::default(),
            destroyed_queues: RefCell::default(),
            is_ending: false.into(),
            is_poller_awake: true.into(),
            is_polling: false.into(),
            most_signals: 0.into(),
            latest_number: 0.into(),
            is_stopped: false.into(),
            passed: RefCell::default(),
            at_once: 0.into(),
        }));
        program
            .tracker
            .get_or_init(|| Tracker::new(machine, program));
        (0..2).for_each(|_| program.create_queue());
        for step in 0.. {
            assert!(step < count * 5000, "seed {seed} hangs");
            program
                .is_ending
                .set(program.launched.borrow().len() >= count);
            if program.is_ending.get() && program.is_over() {
                break;
            }
            program.step();
        }
        if program.destroyed_queues.borrow().is_empty() {
            assert_eq!(machine.value(program.shared_signal), 0, "seed {seed}");
        }
        program
            .queue_ids()
            .into_iter()
            .for_each(|id| program.destroy_queue(id));
        program.tracker().suspend();
        assert_eq!(
            machine.created_signals.get(),
            0,
            "seed {seed} leaks signals"
        );
        program
    }

    fn tracker(&self) -> &Tracker<&'static Machine, &'static Program> {
        self.tracker.get().unwrap()
    }

    fn queue(&self, id: u64) -> &Queue<&'static Program> {
        self.tracker().queue(Signal(id)).unwrap()
    }

    fn queue_ids(&self) -> Vec<u64> {
        self.machine.queues.borrow().keys().copied().collect()
    }

    fn happens(&self, chance: u32) -> bool {
        self.below(100) < chance.into()
    }

    fn below(&self, end: u64) -> u64 {
        self.random.borrow_mut().u64(..end)
    }

    fn any_queue(&self) -> u64 {
        self.random.borrow_mut().choice(self.queue_ids()).unwrap()
    }

    /// The poller only sleeps once it has nothing left to do.
    fn is_over(&self) -> bool {
        let is_idle = |thread: &Activity| matches!(thread, Activity::Idle);
        let queues = self.machine.queues.borrow();
        self.threads.borrow().iter().all(is_idle)
            && !self.is_poller_awake.get()
            && self.machine.running_count() == 0
            && queues
                .values()
                .all(|it| it.slots.iter().all(Option::is_none))
    }

    fn create_queue(&self) {
        self.latest_queue.update(|id| id + 1);
        let (id, size) = (self.latest_queue.get(), self.habits.ring_size);
        // It may be older than the tool.
        let ring = self
            .machine
            .add_queue(id, size, self.below(3) * self.below(1 << 40));
        self.tracker().open(ring.doorbell, || Some(ring));
    }

    fn destroy_queue(&self, id: u64) {
        let detached = self.queue(id).detach(&self.tracker().context);
        self.machine.destroy_queue(id);
        self.tracker().close(Signal(id), detached);
        self.destroyed_queues.borrow_mut().insert(id);
    }

    fn step(&self) {
        let outer = self.current_thread.get();
        self.step_thread(self.below(self.habits.threads));
        self.current_thread.set(outer);
        if self.happens(self.habits.gpu_runs) {
            self.machine.consume(self.any_queue());
            let running = self.machine.running_count() as u64;
            // Several run at once, and end in any order.
            if running > self.below(8) {
                self.machine.complete(self.below(running) as usize);
            }
        }
        if self.happens(self.habits.poller_runs) && self.is_poller_awake.get() {
            self.poll();
        }
        self.check_signals();
        (self.most_signals).update(|most| most.max(self.machine.created_signals.get()));
    }

    fn poll(&self) {
        if self.is_polling.replace(true) {
            return;
        }
        let outer = self.current_thread.replace(POLLER);
        if self.habits.skips_doorbell > 0 {
            self.machine.clock.update(|now| now + PATIENCE_NS / 4);
        }
        let search = [Search::Quick, Search::Thorough][usize::from(self.happens(10))];
        if self.tracker().poll(search).demand == Demand::None {
            self.tracker().mark_idle();
            self.is_poller_awake.set(false);
            if self.tracker().poll(search).demand != Demand::None {
                self.is_poller_awake.set(true);
            }
        }
        self.current_thread.set(outer);
        self.is_polling.set(false);
    }

    /// The program never sees a signal fall before its work has completed.
    fn check_signals(&self) {
        let (launched, completed) = (self.launched.borrow(), self.machine.completed.borrow());
        if self.machine.value(self.shared_signal) == 0 && self.happens(2) {
            let is_done = |(name, work): (u64, &Launched)| {
                work.signal != Some(self.shared_signal) || completed.contains_key(&name)
            };
            assert!((0..).zip(launched.iter()).all(is_done));
        }
        for &(signal, name) in self.own_signals.borrow().iter() {
            assert!(self.machine.value(signal) == 1 || completed.contains_key(&(name as u64)));
        }
    }

    fn step_thread(&self, thread: u64) {
        let place = thread as usize;
        let activity = core::mem::replace(&mut self.threads.borrow_mut()[place], Activity::Busy);
        self.current_thread.set(thread);
        let next = match activity {
            Activity::Idle if !self.is_ending.get() => self.begin(thread),
            Activity::Idle | Activity::Busy => activity,
            Activity::Reserving(id, slots) => {
                self.tracker()
                    .reserve(self.queue(id), slots.clone(), thread, thread);
                Activity::Writing(id, slots)
            }
            Activity::Passing(id, slots) => {
                self.machine
                    .raise_write_index(&self.machine.ring_of(id), slots.end);
                Activity::Writing(id, slots)
            }
            Activity::Writing(id, slots) if slots.is_empty() => {
                if self.queue(id).write_index.is_passing() {
                    self.machine
                        .ring_doorbell(&self.machine.ring_of(id), slots.end - 1);
                } else if !self.happens(self.habits.skips_doorbell) {
                    self.tracker().ring(self.queue(id), thread, slots.end - 1);
                }
                Activity::Idle
            }
            Activity::Writing(id, slots) => self.write(thread, id, slots),
        };
        self.threads.borrow_mut()[place] = next;
    }

    fn begin(&self, thread: u64) -> Activity {
        let id = self.any_queue();
        let is_busy = |(other, activity): (u64, &Activity)| match activity {
            Activity::Reserving(queue, _)
            | Activity::Passing(queue, _)
            | Activity::Writing(queue, _) => *queue == id,
            Activity::Busy => other != thread,
            Activity::Idle => false,
        };
        let is_unused = !(0..).zip(self.threads.borrow().iter()).any(is_busy);
        if is_unused && !self.is_polling.get() && self.happens(self.habits.destroys_queue) {
            self.destroy_queue(id);
            self.create_queue();
        } else if self.happens(self.habits.is_copy) {
            self.copy(thread);
        } else {
            let count = 1 + self.below(self.habits.longest_batch);
            self.is_stopped
                .update(|it| it != self.happens(self.habits.switches));
            let queue = self.queue(id);
            // Another thread may begin to pass just after this one has looked.
            self.tracker().choose_passing(
                queue,
                self.is_stopped.get() || self.happens(self.habits.switches),
            );
            let real = self.machine.queue(id, |it| it.write_index);
            let quickly = (self.is_stopped.get() && self.happens(50))
                .then(|| self.tracker().try_to_pass(queue, real, count));
            let (first, is_passed) = quickly
                .flatten()
                .map_or_else(|| queue.write_index.add(count), |it| (it, true));
            if !is_passed {
                return Activity::Reserving(id, first..first + count);
            }
            assert_eq!(self.tracker().in_flight(), 0, "it may disturb that work");
            self.passed
                .borrow_mut()
                .extend((first..first + count).map(|slot| (id, slot)));
            return Activity::Passing(id, first..first + count);
        }
        Activity::Idle
    }

    fn write(&self, thread: u64, id: u64, slots: Range<u64>) -> Activity {
        let (slot, size) = (slots.start, self.habits.ring_size);
        if slots.end > self.machine.queue(id, |queue| queue.read_index) + size {
            return Activity::Writing(id, slots);
        }
        let is_kernel = !self.happens(self.habits.is_barrier);
        let is_passed = self.passed.borrow().contains(&(id, slot));
        // A known limit: it must not share a signal with work that was launched since its slot passed.
        let may_have_signal = !is_passed || self.tracker().in_flight() == 0;
        let is_work = is_kernel && !is_passed;
        let (name, signal) = self.launch(
            thread,
            id,
            is_work,
            may_have_signal && self.happens(self.habits.has_signal),
        );
        let kernel = Kernel {
            object: name,
            ..Kernel::default()
        };
        let packet = if is_kernel {
            Packet::Kernel(kernel)
        } else {
            Packet::Other
        };
        let written = Some(Written {
            name,
            packet,
            signal,
        });
        (self.machine).queue(id, |queue| queue.slots[(slot % size) as usize] = written);
        Activity::Writing(id, slot + 1..slots.end)
    }

    fn copy(&self, thread: u64) {
        let (name, signal) = self.launch(thread, 0, true, true);
        let work = self.report(name, thread);
        let submitted = self
            .tracker()
            .submit_copy(work, signal.unwrap(), Access::Editable);
        self.machine
            .start(0, name, submitted.unwrap().substitute.or(signal));
    }

    fn launch(
        &self,
        thread: u64,
        queue: u64,
        is_work: bool,
        has_signal: bool,
    ) -> (u64, Option<Signal>) {
        let name = self.launched.borrow().len();
        let signal = has_signal.then(|| self.choose_signal(name));
        self.launched.borrow_mut().push(Launched {
            thread,
            queue,
            is_traced: is_work && !self.happens(self.habits.is_paused),
            number: 0,
            signal,
            reported: None,
            outcome: None,
        });
        (name as u64, signal)
    }

    /// A signal whose work has ended is used again or destroyed, with or without a wait.
    fn choose_signal(&self, name: usize) -> Signal {
        if self.happens(self.habits.shares_signal) {
            self.machine.add(self.shared_signal, 1);
            return self.shared_signal;
        }
        let is_free = |&(signal, _): &(Signal, usize)| self.machine.value(signal) == 0;
        let free = self.own_signals.borrow().iter().position(is_free);
        let reused = free.and_then(|position| {
            let (signal, earlier) = self.own_signals.borrow_mut().swap_remove(position);
            // A signal that went out unseen is not known.
            if self.happens(50) && self.habits.switches == 0 {
                assert!(self.tracker().may_be_pending(signal));
                self.tracker().observe(signal);
                let earlier = &self.launched.borrow()[earlier];
                assert_eq!(
                    earlier.outcome.is_some(),
                    earlier.is_traced,
                    "a crash would lose it"
                );
            }
            if self.happens(30) {
                self.tracker().forget(signal);
                self.machine.free_signal(signal);
                return None;
            }
            self.machine.add(signal, 1);
            Some(signal)
        });
        let signal = reused.unwrap_or_else(|| self.machine.new_signal(1));
        self.own_signals.borrow_mut().push((signal, name));
        signal
    }

    fn report(&self, name: u64, thread: u64) -> Option<u64> {
        let work = &mut self.launched.borrow_mut()[name as usize];
        let earlier = work.reported.replace((thread, self.current_thread.get()));
        assert_eq!(earlier, None, "work is reported twice");
        work.is_traced.then_some(name)
    }

    /// The true times of each piece of work that has completed, by its name.
    pub fn true_outcomes(&self) -> BTreeMap<u64, Outcome> {
        let completed = self.machine.completed.borrow();
        let outcome = |(&name, &times)| (name, Outcome::Completed(times));
        completed.iter().map(outcome).collect()
    }
}

impl Observer for &Program {
    /// The thread.
    type Cause = u64;
    /// The name.
    type Work = u64;

    fn needs_launching_thread(&self) -> bool {
        self.habits.needs_launching_thread
    }

    fn number(&self, _: Option<&u64>) -> u64 {
        self.latest_number.update(|it| it + 1);
        self.latest_number.get()
    }

    fn dispatch(
        &self,
        _: (&Ring, u64),
        kernel: &Kernel,
        number: u64,
        cause: Option<u64>,
    ) -> Option<u64> {
        // Before as well, since a thread may lose its processor as soon as it has claimed a packet.
        let delay = || {
            if self.happens(self.habits.consumer_is_slow) {
                (0..self.below(40)).for_each(|_| self.step());
            }
        };
        delay();
        self.launched.borrow_mut()[kernel.object as usize].number = number;
        let work = self.report(kernel.object, cause.unwrap_or(self.current_thread.get()));
        delay();
        work
    }

    fn dispatch_at_once(
        &self,
        _: (&Ring, u64),
        kernel: &Kernel,
        &cause: &u64,
    ) -> Option<Option<u64>> {
        self.happens(90).then(|| {
            self.at_once.update(|count| count + 1);
            self.launched.borrow_mut()[kernel.object as usize].number = self.number(None);
            self.report(kernel.object, cause)
        })
    }

    fn finish(&self, name: u64, outcome: Outcome) {
        let earlier = self.launched.borrow_mut()[name as usize]
            .outcome
            .replace(outcome);
        assert_eq!(earlier, None, "work ends twice");
    }

    fn wake_poller(&self) {
        self.is_poller_awake.set(true);
    }

    fn can_wait_for_poller(&self) -> bool {
        true
    }

    fn missed_packets(&self) {
        panic!("the GPU got a packet that was never seen");
    }
}
