//! Decodes the files of a raw trace into calls, scopes and events.
//!
//! [`Trace::open`] finds the processes of a trace, and the segments that each thread wrote. A
//! [`StreamReader`] then decodes one thread's records by the schema that the file carries, and
//! pairs each beginning with its end. A [`Merge`] does so for many threads in time order.
//!
//! A file may be cut, damaged or still growing. What cannot be read is left out with a warning,
//! and only a small window of each file is in memory. What the records mean, such as which of them
//! make up a kernel, is for `roctap-model` to say.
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

mod annotation;
mod call;
mod clock;
mod compact;
mod error;
mod file;
mod index;
mod integer;
mod layout;
mod lost;
mod markers;
mod merge;
mod openmp;
mod process;
mod process_ranges;
mod records;
mod roles;
mod run;
mod scanner;
pub mod schema;
mod snapshot;
mod stacks;
mod stream;
mod trace;
mod value;
mod warnings;

pub use annotation::Annotation;
pub use call::{Call, Ending, Phase, Step};
pub use error::Error;
pub use index::Stream;
pub use integer::Integer;
pub use lost::Lost;
pub use merge::{Merge, Place};
pub use process::Process;
pub use roctap_format::LossKind;
pub use roctap_format::annotation::ValueType;
pub use run::{RunReport, read as read_run_file};
pub use snapshot::snapshot;
pub use stacks::StackDefinitions;
pub use stream::StreamReader;
pub use trace::{Trace, trace_folders};
pub use value::{Argument, Composite, Text, Value};
