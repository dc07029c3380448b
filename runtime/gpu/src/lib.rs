//! Kernels, copies, allocations and code objects, observed through ROCr's tables.
//!
//! This is the one part of roctap that changes what the GPU is given. Each assumption about ROCr
//! and the hardware is stated beside the code that needs it, and `docs/gpu-activity.md` lists them.
//!
//! `hooks` sit in the tables, below the API wrappers. They make `queues` and `copies` register
//! their work in `flights`, where the `watcher` finds it once the GPU has stamped its `signal`.
//! All of that belongs to a `session`, which lasts from `hsa_init` to the last `hsa_shut_down`.
//! `hip` adds each call's stream. The layer reports to a [`Consumer`], and does not know whether that is a trace or a tool.

mod activity;
pub mod agents;
mod allocations;
mod code_objects;
mod copies;
mod flights;
pub mod hip;
mod hooks;
mod kernel_descriptor;
mod loader;
mod packet;
mod queues;
mod reservations;
mod rocr;
mod session;
mod signal;
mod throttle;
mod unblocking;
mod usage;
mod watcher;

use core::fmt;
use std::io;

pub use activity::*;
pub use roctap_generated::gpu::types as events;
pub use session::{Counter, Layer, attach};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    CodeObjects,
    Kernels,
    Copies,
    Allocations,
    Streams,
    HostFunctions,
}

/// Whom the layer reports to. None of these is called with one of the layer's locks held, apart
/// from the lock that keeps calls of [`Consumer::finish`] in order.
pub trait Consumer: Sized + 'static {
    /// Whether [`Consumer::finish`] may run inside the program's own HSA calls. If not, it runs on
    /// the layer's thread.
    const FINISHES_ANYWHERE: bool;

    /// What a thread was doing when it reserved slots in a queue.
    type Cause: Clone + Send;
    /// A kernel or a copy in flight.
    type Work: Send;
    /// An allocation or a free in progress.
    type Allocating;
    /// A code object that is loaded.
    type Loaded: Send;
    /// A HIP call on a stream.
    type InStream;

    fn layer() -> &'static Layer<Self>;

    /// Whether this kind may ever be reported. It must not change while ROCr runs.
    fn wants(kind: Kind) -> bool;

    fn warn(message: fmt::Arguments);

    fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
        roctap_os::threads::spawn(name, work)
    }

    /// This thread has reserved slots in `queue`. `None` leaves their kernels untraced.
    fn cause(queue: u64, first_slot: u64) -> Option<Self::Cause>;

    /// A kernel is about to go to the GPU. Without a `cause`, what this thread is doing now is
    /// the cause. `None` leaves it untraced.
    fn dispatch(dispatch: &Dispatch, cause: Option<Self::Cause>) -> Option<Self::Work>;

    /// This thread is about to start a copy. `None` leaves it untraced.
    fn copy(copy: &MemoryCopy) -> Option<Self::Work>;

    fn finish(work: Self::Work, outcome: Outcome);

    fn begin_allocation(allocation: &Allocation) -> Option<Self::Allocating>;

    /// `allocation` now has its address, if it `succeeded`.
    fn end_allocation(
        begun: Self::Allocating,
        allocation: &Allocation,
        times: Times,
        succeeded: bool,
    );

    fn load(code_object: CodeObject) -> Self::Loaded;

    fn unload(loaded: Self::Loaded);

    fn stream(_: StreamChange, _: Stream) {}

    fn enter_stream(_: Stream) -> Option<Self::InStream> {
        None
    }

    fn leave_stream(_: Self::InStream) {}

    /// # Safety
    /// The arguments are the program's.
    unsafe fn host_function(_: &roctap_generated::hip::args::__hipRegisterFunction) {}
}
