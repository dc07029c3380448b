//! Gives meaning to the records that the reader decodes, so that no report has to.
//!
//! A [`Model`] reads each process of a trace once and tells a [`Visitor`] of two things. An
//! [`Entry`] is a call, a range or an event on the host, with its name and domain. A piece of
//! [`gpu::Work`] is a kernel, a copy or an allocation, joined to the call that launched it and to
//! the ranges around that call. Memory does not grow with the number of either.
//!
//! Processes do not depend on each other. Several models can each read some of them, on threads
//! of their own, and their [`Caveats`] and [`Tally`] can then be merged. [`read_on_all_cores`] does so.
//!
//! ```no_run
//! use roctap_model::{Model, Tally};
//!
//! let trace = roctap_reader::Trace::open(&["out/app.roctap"])?;
//! let mut tally = Tally::default();
//! let caveats = Model::default().read(&trace, &mut tally, &|| Ok(()))?;
//! for row in tally.rows() {
//!     println!("{} took {} ns", row.name, row.statistics.total);
//! }
//! caveats.lines().iter().for_each(|line| eprintln!("{line}"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod arguments;
mod caveats;
pub mod domains;
mod entry;
pub mod gpu;
mod heaviest;
mod histogram;
mod kinds;
mod labels;
mod marker_warnings;
pub mod openmp;
mod operations;
mod parallel;
mod parameters;
mod pass;
mod presentation;
mod recorded;
mod scope;
mod shares;
mod spool;
mod stacks;
mod statistics;
mod stream_ids;
pub mod tally;
pub mod text;
mod time_order;
mod unlabelled;
mod visitor;

pub use arguments::NamedValue;
pub use caveats::Caveats;
pub use entry::Entry;
pub use labels::{Label, PerLabel};
pub use parallel::read_on_all_cores;
pub use pass::{Model, Progress};
pub use presentation::{AgentIndex, Presentation, Spelling};
pub use recorded::recorded_times;
pub use roctap_catalog::Effect;
pub use roctap_symbols::Frame;
pub use scope::{Scope, Windows};
pub use spool::Spool;
pub use stacks::{Line, Stack};
pub use statistics::Statistics;
pub use tally::Tally;
pub use time_order::TimeOrder;
pub use visitor::{Divisible, Visitor, own_part};
