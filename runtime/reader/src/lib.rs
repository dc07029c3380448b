//! Reads raw traces. It trusts nothing in them and holds little of them in memory.
//!
//! ```no_run
//! let trace = roctap_reader::Trace::open(&["out/app.roctap"])?;
//! trace.for_each_call(|call| {
//!     println!("{} took {} ns", call.operation.name, call.duration());
//!     Ok::<(), std::io::Error>(())
//! })?;
//! // Damage is found while reading, so ask afterwards.
//! trace.warnings().iter().for_each(|warning| eprintln!("{warning}"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod call;
mod error;
mod index;
mod layout;
mod markers;
mod merge;
mod openmp;
mod process;
mod records;
mod run;
pub mod schema;
mod stream;
mod timeline;
mod trace;
mod value;

pub use call::{Argument, Call, Ending, Phase, Step};
pub use error::Error;
pub use index::Stream;
pub use markers::Annotation;
pub use merge::Merge;
pub use process::Process;
pub use roctap_format::annotation::ValueType;
pub use run::{Lost, RunReport};
pub use stream::StreamReader;
pub use trace::Trace;
pub use value::{Composite, Text, Value};
