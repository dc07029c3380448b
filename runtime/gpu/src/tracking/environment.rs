//! What the state machine needs from outside: a [`Runtime`] that runs work, and an [`Observer`]
//! that hears of it. In a traced program they are ROCr and a consumer. In tests they are a model.

use crate::activity::{Agent, Outcome, Times};

/// The handle of a signal that has not been destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signal(pub u64);

/// The times in a signal, in the GPU's own ticks. With profiling on, the GPU writes the start,
/// then the end in one piece, and only then lowers the value. Resetting the value leaves them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stamps {
    pub start: u64,
    pub end: u64,
    /// ROCr zeroes it when a copy is submitted.
    pub copy_engine_end: u64,
}

impl Stamps {
    /// Whether work has ended since `before`.
    pub fn are_newer_than(self, before: Self) -> bool {
        (self.end != before.end && self.end >= self.start.max(1))
            || (self.copy_engine_end != before.copy_engine_end && self.copy_engine_end != 0)
    }
}

/// What does a piece of work. A signal keeps the times of packets apart from those of copies.
#[derive(Clone, Copy)]
pub enum Engine {
    Queue(Agent),
    Copy,
}

/// The ring of packets of one hardware queue.
#[derive(Clone, Copy)]
pub struct Ring {
    pub queue_id: u64,
    pub agent: Agent,
    /// The addresses of the queue and of its first packet.
    pub queue: usize,
    pub packets: usize,
    /// In packets. It is a power of two.
    pub size: u64,
    pub doorbell: Signal,
    /// It is a hardware queue, and no other tool stands between the state machine and its write index.
    pub is_direct: bool,
}

#[derive(Clone, Copy)]
pub enum Packet {
    Kernel(Kernel),
    /// It has a field for a completion signal, but is no kernel.
    Other,
    /// It must go to the GPU untouched.
    Opaque,
}

#[derive(Clone, Copy, Default)]
pub struct Kernel {
    pub object: u64,
    /// The address of its arguments.
    pub arguments: usize,
    pub private_segment_size: u32,
    pub group_segment_size: u32,
    pub workgroup: [u32; 3],
    /// In work-items.
    pub grid: [u32; 3],
}

/// The state machine only passes the rings of open queues, and signals that exist.
pub trait Runtime {
    /// In nanoseconds.
    fn now(&self) -> u64;

    /// Lets other threads run.
    fn yield_now(&self);

    fn read_index(&self, ring: &Ring) -> u64;

    fn write_index(&self, ring: &Ring) -> u64;

    fn add_to_write_index(&self, ring: &Ring, count: u64);

    /// To at least `end`. It is only for a ring that is direct.
    fn raise_write_index(&self, ring: &Ring, end: u64);

    fn ring_doorbell(&self, ring: &Ring, slot: u64);

    /// Nothing while its header is invalid.
    fn packet(&self, ring: &Ring, slot: u64) -> Option<Packet>;

    fn completion_signal(&self, ring: &Ring, slot: u64) -> Option<Signal>;

    fn set_completion_signal(&self, ring: &Ring, slot: u64, signal: Signal);

    /// It may allocate, so it is never called under a lock.
    fn create_signal(&self) -> Option<Signal>;

    fn destroy_signal(&self, created: Signal);

    /// Gives it the value 1, and stamps of zero.
    fn reset_signal(&self, created: Signal);

    fn value(&self, signal: Signal) -> i64;

    /// Nothing for a signal whose memory is not laid out as expected.
    fn stamps(&self, signal: Signal) -> Option<Stamps>;

    /// Subtracts 1, and wakes whoever waits for it.
    fn lower(&self, signal: Signal);

    /// The stamps as nanoseconds, unless they are invalid.
    fn times(&self, signal: Signal, engine: Engine) -> Option<Times>;
}

pub trait Observer {
    /// What a thread was doing when it reserved slots.
    type Cause: Clone;
    /// A kernel or a copy that is traced.
    type Work;

    /// Whether [`Observer::dispatch`] should run on the thread that wrote the packet, even if
    /// other threads' packets have to wait for that.
    fn needs_launching_thread(&self) -> bool;

    /// The number of a kernel that has just been claimed. A lock is held, so the numbers have the
    /// order of the claims. `cause` is absent if nobody is known to have reserved its slot.
    fn number(&self, cause: Option<&Self::Cause>) -> u64;

    /// Without a `cause`, what this thread is doing now is the cause. No lock is held.
    fn dispatch(
        &self,
        place: (&Ring, u64),
        kernel: &Kernel,
        number: u64,
        cause: Option<Self::Cause>,
    ) -> Option<Self::Work>;

    /// Does what the last two do, for a kernel that this thread is launching now, if it can while
    /// locks are held.
    fn dispatch_at_once(
        &self,
        place: (&Ring, u64),
        kernel: &Kernel,
        cause: &Self::Cause,
    ) -> Option<Option<Self::Work>>;

    /// Locks are held, and it may run in a signal handler.
    fn finish(&self, work: Self::Work, outcome: Outcome);

    /// Asks for a poll at once.
    fn wake_poller(&self);

    /// Whether a poll can run while this thread waits for the GPU.
    fn can_wait_for_poller(&self) -> bool;

    /// The GPU has consumed packets that were never seen.
    fn missed_packets(&self);
}
