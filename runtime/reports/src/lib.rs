//! Turns what `roctap-model` finds in a trace into summaries, listings and files for other tools.
//!
//! Each report is a [`Visitor`](roctap_model::Visitor), so any number of them share one pass over
//! the trace. [`summary`] adds up times, [`analysis`] finds where they went, [`print`] lists calls in time order, and [`export`] has a
//! module for each file format. No report decodes a record or names an API, and no format has code for
//! a kind of GPU work: where rocprofv3 fixes the columns of a kind, `export/layouts.rs` lists them.
#![forbid(unsafe_code)]

pub mod analysis;
mod columns;
pub mod export;
pub mod print;
pub mod summary;
mod text;

pub use text::Unit;
