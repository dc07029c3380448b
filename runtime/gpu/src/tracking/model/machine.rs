//! A GPU with its queues and signals, which panics at anything that hardware would not forgive.

use core::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::super::{Engine, Packet, Ring, Runtime, Signal, Stamps};
use crate::activity::{Agent, Times};

#[derive(Default)]
pub struct Machine {
    pub clock: Cell<u64>,
    pub queues: RefCell<BTreeMap<u64, HardwareQueue>>,
    signals: RefCell<BTreeMap<u64, SignalMemory>>,
    latest_signal: Cell<u64>,
    running: RefCell<Vec<Running>>,
    /// The true times of each piece of work that has completed, by its name.
    pub completed: RefCell<BTreeMap<u64, Times>>,
    pub created_signals: Cell<usize>,
    pub signal_accesses: Cell<usize>,
}

pub struct HardwareQueue {
    pub slots: Vec<Option<Written>>,
    pub write_index: u64,
    pub read_index: u64,
    /// The write index when the doorbell last rang.
    announced: u64,
}

#[derive(Clone, Copy)]
pub struct Written {
    pub name: u64,
    pub packet: Packet,
    pub signal: Option<Signal>,
}

struct SignalMemory {
    value: i64,
    stamps: Stamps,
}

struct Running {
    /// 0 for a copy.
    queue: u64,
    name: u64,
    signal: Option<Signal>,
    start: u64,
}

impl Machine {
    fn tick(&self) -> u64 {
        self.clock.update(|now| now + 1);
        self.clock.get()
    }

    pub fn add_queue(&self, id: u64, size: u64, first_slot: u64) -> Ring {
        let queue = HardwareQueue {
            slots: vec![None; size as usize],
            write_index: first_slot,
            read_index: first_slot,
            announced: first_slot,
        };
        self.queues.borrow_mut().insert(id, queue);
        self.ring_of(id)
    }

    pub fn ring_of(&self, id: u64) -> Ring {
        let agent = Agent {
            handle: Default::default(),
            node: 1,
            is_gpu: true,
        };
        Ring {
            queue_id: id,
            agent,
            queue: id as usize,
            packets: 0,
            size: self.queue(id, |it| it.slots.len() as u64),
            doorbell: Signal(id),
            is_direct: true,
        }
    }

    pub fn destroy_queue(&self, id: u64) {
        self.queues.borrow_mut().remove(&id);
        self.running.borrow_mut().retain(|work| work.queue != id);
    }

    pub fn queue<T>(&self, id: u64, change: impl FnOnce(&mut HardwareQueue) -> T) -> T {
        change((self.queues.borrow_mut().get_mut(&id)).expect("a destroyed queue is used"))
    }

    pub fn new_signal(&self, value: i64) -> Signal {
        self.latest_signal.update(|handle| handle + 128);
        let (handle, stamps) = (self.latest_signal.get(), Stamps::default());
        (self.signals.borrow_mut()).insert(handle, SignalMemory { value, stamps });
        Signal(handle)
    }

    pub fn free_signal(&self, signal: Signal) {
        self.assert_unused(signal);
        self.signals.borrow_mut().remove(&signal.0).unwrap();
    }

    pub fn add(&self, signal: Signal, amount: i64) {
        self.signal(signal, |memory| memory.value += amount);
    }

    fn signal<T>(&self, signal: Signal, change: impl FnOnce(&mut SignalMemory) -> T) -> T {
        self.signal_accesses.update(|count| count + 1);
        change((self.signals.borrow_mut().get_mut(&signal.0)).expect("a destroyed signal is used"))
    }

    fn assert_unused(&self, signal: Signal) {
        let (queues, running) = (self.queues.borrow(), self.running.borrow());
        let written = queues
            .values()
            .flat_map(|queue| queue.slots.iter().flatten());
        let mut users = (written.map(|it| it.signal)).chain(running.iter().map(|it| it.signal));
        assert!(
            !users.any(|it| it == Some(signal)),
            "a signal in use is reused"
        );
    }

    pub fn start(&self, queue: u64, name: u64, signal: Option<Signal>) {
        let start = self.tick();
        let work = Running {
            queue,
            name,
            signal,
            start,
        };
        self.running.borrow_mut().push(work);
    }

    /// Starts the queue's next packet, if the doorbell has told of it.
    pub fn consume(&self, id: u64) {
        let written = self.queue(id, |queue| {
            (queue.read_index < queue.announced).then_some(())?;
            let position = queue.read_index as usize % queue.slots.len();
            let written = queue.slots[position].take()?;
            queue.read_index += 1;
            Some(written)
        });
        if let Some(Written { name, signal, .. }) = written {
            self.start(id, name, signal);
        }
    }

    pub fn running_count(&self) -> usize {
        self.running.borrow().len()
    }

    pub fn complete(&self, position: usize) {
        let work = self.running.borrow_mut().remove(position);
        let (start, end) = (work.start, self.tick());
        self.completed
            .borrow_mut()
            .insert(work.name, Times { start, end });
        if let Some(signal) = work.signal {
            self.signal(signal, |memory| {
                (memory.stamps.start, memory.stamps.end) = (start, end);
                memory.value -= 1;
            });
        }
    }
}

impl Runtime for &Machine {
    fn now(&self) -> u64 {
        self.tick()
    }

    fn yield_now(&self) {}

    fn read_index(&self, ring: &Ring) -> u64 {
        self.queue(ring.queue_id, |queue| queue.read_index)
    }

    fn write_index(&self, ring: &Ring) -> u64 {
        self.queue(ring.queue_id, |queue| queue.write_index)
    }

    fn add_to_write_index(&self, ring: &Ring, count: u64) {
        self.queue(ring.queue_id, |queue| {
            for slot in queue.write_index..queue.write_index + count {
                assert!(slot < queue.read_index + ring.size, "the ring is overrun");
                let written = queue.slots[(slot % ring.size) as usize];
                assert!(written.is_some(), "an unwritten packet is published");
            }
            queue.write_index += count;
        });
    }

    fn raise_write_index(&self, ring: &Ring, end: u64) {
        self.queue(ring.queue_id, |it| it.write_index = it.write_index.max(end));
    }

    fn ring_doorbell(&self, ring: &Ring, slot: u64) {
        self.queue(ring.queue_id, |queue| {
            assert!(
                slot < queue.write_index,
                "a doorbell passes the write index"
            );
            queue.announced = queue.write_index;
        });
    }

    fn packet(&self, ring: &Ring, slot: u64) -> Option<Packet> {
        let written = self.queue(ring.queue_id, |it| it.slots[(slot % ring.size) as usize]);
        Some(written?.packet)
    }

    fn completion_signal(&self, ring: &Ring, slot: u64) -> Option<Signal> {
        self.queue(ring.queue_id, |it| it.slots[(slot % ring.size) as usize])?
            .signal
    }

    fn set_completion_signal(&self, ring: &Ring, slot: u64, signal: Signal) {
        self.queue(ring.queue_id, |queue| {
            assert!(slot >= queue.write_index, "a published packet changes");
            queue.slots[(slot % ring.size) as usize]
                .as_mut()
                .unwrap()
                .signal = Some(signal);
        });
    }

    fn create_signal(&self) -> Option<Signal> {
        self.created_signals.update(|count| count + 1);
        Some(self.new_signal(1))
    }

    fn destroy_signal(&self, created: Signal) {
        self.created_signals.update(|count| count - 1);
        self.free_signal(created);
    }

    fn reset_signal(&self, created: Signal) {
        self.assert_unused(created);
        self.signal(created, |memory| {
            (memory.value, memory.stamps) = (1, Stamps::default())
        });
    }

    fn value(&self, signal: Signal) -> i64 {
        self.signal(signal, |memory| memory.value)
    }

    fn stamps(&self, signal: Signal) -> Option<Stamps> {
        Some(self.signal(signal, |memory| memory.stamps))
    }

    fn lower(&self, signal: Signal) {
        self.add(signal, -1);
    }

    fn times(&self, signal: Signal, _: Engine) -> Option<Times> {
        let Stamps { start, end, .. } = self.stamps(signal)?;
        Some(Times { start, end })
    }
}
