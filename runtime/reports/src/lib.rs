//! Turns raw traces into summaries, listings and files for other tools.
//!
//! [`entry`] says what a record is and what it is called. [`read`] makes one pass over a trace and
//! hands each entry to every [`Report`]. No report's memory grows with the number of calls, and
//! none knows more of an API than the trace's own schema tells.
#![forbid(unsafe_code)]

pub mod entry;
pub mod export;
pub mod field;
mod findings;
pub mod gpu;
mod histogram;
mod markers;
mod openmp;
mod pass;
pub mod print;
mod statistics;
pub mod summary;
mod text;

pub use findings::Findings;
pub use pass::{Report, read};
pub use text::{Unit, printable};
