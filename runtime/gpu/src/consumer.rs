//! Whom the layer reports to: the recorder, or the SDK's tools.

use core::fmt;
use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::io;

use roctap_generated::hip::args::__hipRegisterFunction;

use crate::activity::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    CodeObjects,
    Kernels,
    Copies,
    Allocations,
    Streams,
    Graphs,
    Scratch,
    HostFunctions,
    /// The copies that HIP does with kernels, as copies.
    CopyKernels,
}

/// Only [`Consumer::warn`], and what [`Consumer::FINISHES_ANYWHERE`] allows, may be called with one of the layer's locks held.
pub trait Consumer: Sized + 'static {
    /// Whether [`Consumer::dispatch`] and [`Consumer::finish`] neither block nor allocate, and so may
    /// run under a lock, in the program's own HSA calls and in its signal handlers. If not, the
    /// second gets a thread of its own.
    const FINISHES_ANYWHERE: bool;

    /// What a thread was doing when it reserved slots in a queue.
    type Cause: Clone + Send;
    /// A kernel, or the copies that complete together.
    type Work: Send;
    /// An allocation or a free in progress.
    type Allocating;
    /// A code object that is loaded.
    type Loaded: Send;
    /// A HIP call on a stream.
    type InStream;
    /// The launch of a graph.
    type InGraph;

    /// Whether this kind may ever be reported. If it becomes so, attach the layer again.
    fn wants(kind: Kind) -> bool;

    fn warn(message: fmt::Arguments);

    fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
        roctap_os::threads::spawn(name, work)
    }

    /// Whether this thread may wait for [`Consumer::finish`], which may itself wait for some.
    fn may_wait_here() -> bool {
        true
    }

    /// Whether [`Consumer::dispatch`] is worth holding back other threads' kernels for, so that it
    /// runs on the thread that launched the kernel.
    fn needs_launching_thread() -> bool;

    /// Whether no thread's work is traced just now, so that queues may be left to themselves.
    #[inline(always)]
    fn is_paused() -> bool {
        false
    }

    /// Whether it overwrites old records but keeps descriptions. It then hears of [stalls](Consumer::stall),
    /// and neither of unloads nor of a code object that is loaded again.
    fn has_ring() -> bool {
        false
    }

    /// `work` has long been the oldest in flight on its queue, whose lock is held. `None` takes back
    /// all earlier ones.
    fn stall(_work: Option<&Self::Work>) {}

    /// It is asked for a kernel whose slot nobody is known to have reserved, with a lock held.
    fn traces_this_thread() -> bool {
        true
    }

    /// This thread has reserved slots in `queue`. `None` leaves their kernels untraced.
    fn cause(queue: u64, first_slot: u64) -> Option<Self::Cause>;

    /// A kernel is about to go to the GPU. Without a `cause`, what this thread is doing now is
    /// the cause. `None` leaves it untraced.
    fn dispatch(dispatch: &Dispatch, cause: Option<Self::Cause>) -> Option<Self::Work>;

    /// This thread is about to start copies that complete together. `None` leaves them untraced.
    fn copy(copies: &[MemoryCopy]) -> Option<Self::Work>;

    fn finish(work: Self::Work, outcome: Outcome);

    /// `frees_reported` tells that it frees what this consumer was told of.
    fn begin_allocation(allocation: &Allocation, frees_reported: bool) -> Option<Self::Allocating>;

    /// `allocation` now has its address, if it `succeeded`.
    fn end_allocation(
        begun: Self::Allocating,
        allocation: &Allocation,
        times: Times,
        succeeded: bool,
    );

    /// It is over.
    fn scratch(scratch: &Scratch, times: Times);

    fn load(code_object: CodeObject) -> Self::Loaded;

    fn unload(loaded: Self::Loaded);

    fn graph(_: Change, _: Graph) {}

    fn enter_graph(graph: Graph) -> Option<Self::InGraph>;

    fn leave_graph(launch: Self::InGraph, succeeded: bool);

    fn stream(change: Change, stream: Stream);

    #[inline(always)]
    fn enter_stream(_: impl FnOnce() -> Stream) -> Option<Self::InStream> {
        None
    }

    fn leave_stream(_: Self::InStream) {}

    /// # Safety
    /// The arguments are the program's.
    unsafe fn host_function(_: &__hipRegisterFunction) {}
}

/// Gives out IDs, from 1.
#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    pub const fn new() -> Self {
        Self(AtomicU64::new(0))
    }

    pub fn next(&self) -> u64 {
        self.take(1)
    }

    /// The first of `count` consecutive IDs.
    pub fn take(&self, count: u64) -> u64 {
        self.0.fetch_add(count, Relaxed) + 1
    }
}

/// A warning that is given once. Unlike `std::sync::Once`, it never waits.
#[derive(Default)]
pub struct Warning(AtomicBool);

impl Warning {
    pub const fn new() -> Self {
        Self(AtomicBool::new(false))
    }

    #[cold]
    pub fn give<C: Consumer>(&self, message: fmt::Arguments) {
        if !self.0.swap(true, Relaxed) {
            C::warn(message);
        }
    }
}
