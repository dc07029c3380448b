//! x86-64, with the System V calling convention.

mod counter;
mod decode;
mod exceptions;
mod frames;
mod prefetch;
mod record_callback;
mod relocation;
mod tail_call;
mod thunks;
mod weak_symbol;

pub use counter::*;
pub use decode::*;
pub use exceptions::*;
pub use frames::*;
pub use prefetch::*;
pub use record_callback::*;
pub use relocation::*;
pub use tail_call::*;
pub use thunks::*;
