//! Turns vendor headers into the definitions in `api-defs/`, and those into Rust and C.
//!
//! [`Sources::read`] and [`Sources::load`] give a [`model::Model`]. Each generator is a pure
//! function from that to [`Files`].
#![forbid(unsafe_code)]

#[cfg(feature = "command")]
pub mod c;
mod diagnostic;
mod document;
#[cfg(feature = "command")]
pub mod emit;
pub mod format;
#[cfg(feature = "import")]
pub mod import;
mod keywords;
mod limits;
mod load;
pub mod lock;
pub mod mangle;
pub mod model;
#[cfg(feature = "command")]
pub mod output;
pub mod rust;
mod trace_schema;

pub use diagnostic::{Error, Errors, Place, Result};
pub use load::Sources;

/// The text of generated files, by relative path.
pub type Files = std::collections::BTreeMap<String, String>;
