//! `librocprofiler-sdk.so`: the library that tools for AMD's rocprofiler-sdk link against.
//!
//! `symbols` has the exported functions. When a runtime hands over its table in `runtimes`, `tools`
//! finds the tools and lets each one configure its `context`s and `buffer`s. Then `attachment` puts
//! wrappers into the table. Each wrapper reaches `tracer`, and `call` tells the contexts that asked
//! for that function. `gpu`, `ompt` and `markers` do the same for their own kinds of `event`.
//!
//! A traced call reads the configuration without a lock, because the configuration only ever
//! grows. Nothing is freed, because other threads may still be tracing while one thread exits.
//!
//! A function table reaches tools through its definitions alone. To produce another kind of event,
//! list it in `domain` and emit it through `event::Event`.

mod arguments;
mod attachment;
mod buffer;
mod call;
mod callback;
mod context;
mod correlation;
mod discovery;
mod domain;
mod event;
mod extended;
mod external;
mod fork;
mod gpu;
mod interest;
mod internal_threads;
mod late;
mod markers;
mod names;
mod ompt;
mod ompt_tool;
mod payload;
mod runtimes;
mod single_listener;
mod stage;
mod symbols;
mod sync;
mod thread;
mod time;
mod tools;
mod tracer;
mod unproduced;

use core::ffi::c_void;

use roctap_generated::rocprofiler_sdk::types as abi;
use roctap_gpu::agents;

/// What an SDK function answers. The error is never the status for success.
pub type Status<T = ()> = Result<T, abi::rocprofiler_status_t>;

/// A pointer that a tool gave us only to get it back.
#[derive(Clone, Copy)]
pub struct ToolData(pub *mut c_void);

// SAFETY: it is never followed, only passed on.
unsafe impl Send for ToolData {}
// SAFETY: sharing it shares only an address.
unsafe impl Sync for ToolData {}
