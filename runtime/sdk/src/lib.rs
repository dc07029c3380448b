//! The services of rocprofiler-sdk 1.0: tools, their contexts and buffers, and the events that
//! reach them.
//!
//! Configuration only grows, and only while tools initialize. After that a traced call reads it
//! without a lock. Nothing here is ever freed, since other threads may trace while one exits.
//!
//! A function table reaches tools through its definitions alone. To produce another kind of event,
//! list it in [`domain`] and emit it through [`event::Event`].

pub mod arguments;
pub mod buffer;
pub mod context;
pub mod correlation;
mod discovery;
pub mod domain;
pub mod event;
pub mod extended;
pub mod external;
mod fork;
pub mod gpu;
mod late;
mod markers;
pub mod names;
pub mod ompt;
pub mod runtimes;
mod solo;
mod symbols;
mod sync;
mod thread;
pub mod time;
pub mod tools;
pub mod tracer;
pub mod workers;

use core::ffi::c_void;

pub use self::thread::kernel_id as thread_id;
pub use roctap_generated::rocprofiler_sdk::types as abi;
pub use roctap_gpu::agents;

/// What an SDK function answers. The error is never the status for success.
pub type Status<T = ()> = Result<T, abi::rocprofiler_status_t>;

/// A pointer that a tool gave us only to get it back.
#[derive(Clone, Copy)]
pub struct ToolData(pub *mut c_void);

// SAFETY: it is never followed, only passed on.
unsafe impl Send for ToolData {}
// SAFETY: as above.
unsafe impl Sync for ToolData {}
