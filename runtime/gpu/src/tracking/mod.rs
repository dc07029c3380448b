//! The state machine that follows kernels and copies from their launch to their end.
//!
//! A program launches a kernel by adding to its queue's write index, writing a packet into the slot
//! that it got, and ringing the doorbell. The [`Tracker`] keeps that write index to itself. At the
//! doorbell it reads each new packet, gives a kernel a completion signal if it needs one, and only
//! then moves the real index and rings. No packet is added, moved or reordered.
//!
//! It knows nothing of ROCr: all that it does goes through a [`Runtime`] and an [`Observer`].
#![forbid(unsafe_code)]

mod backlog;
mod environment;
mod in_flight;
#[cfg(test)]
mod model;
mod queue;
mod signals;
mod tracker;
mod write_index;

pub use environment::{Engine, Kernel, Observer, Packet, Ring, Runtime, Signal, Stamps};
pub use in_flight::{Search, Submitted};
pub use queue::Queue;
pub use signals::Access;
pub use tracker::{Demand, Tracker};
