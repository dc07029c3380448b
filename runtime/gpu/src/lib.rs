//! Observes kernels, copies, allocations and code objects through ROCr's function tables.
//!
//! This is the one part of roctap that changes what the GPU is given. It does so by editing packets
//! in the program's own queues, just before the GPU can see them. `docs/gpu-activity.md` describes
//! the method, and lists what it assumes of ROCr and the hardware.
//!
//! The `hooks` stand in for HSA's functions, and those in [`hip`] add each call's stream. They drive
//! the state machine in `tracking`, which follows each piece of work from its launch to its end and
//! needs no runtime to be tested. `rocr` connects that to real queues and signals, and the `poller`
//! thread looks for work that has completed. Everything is reported to a [`Consumer`], and the layer
//! does not know whether that writes a trace or calls a tool.

mod activity;
pub mod agents;
mod allocations;
mod code_objects;
mod consumer;
mod copies;
mod copy_kernels;
mod critical;
mod delivery;
mod direction;
mod graphs;
mod handle_map;
pub mod hip;
mod hooks;
mod poller;
mod queues;
mod reporter;
mod rocr;
mod scratch;
mod session;
mod sleeper;
mod streams;
mod tool_above;
mod tracking;

pub use activity::*;
pub use consumer::{Consumer, Counter, Kind, Warning};
pub use hooks::attach;
pub use roctap_generated::gpu::types as events;
pub use session::{HasLayer, Layer};
