//! The generator. It imports the vendors' C headers into the definitions in `api-defs/`, and writes
//! Rust and C from those definitions.
//!
//! [`Sources::read`] reads a folder of definitions, and [`Sources::load`] checks them and gives a
//! [`model::Model`]. [`rust`] and `c` each turn a model into [`Files`], and write nothing
//! themselves. `import` compares headers with a model, and works out the changes to its files.
//!
//! The `roctap-gen` command offers all of this to a maintainer. A build only loads the definitions,
//! checks with [`required`] that nothing is missing from them, and generates the Rust.
#![forbid(unsafe_code)]

pub mod build_script;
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
pub mod required;
pub mod rust;
mod sdk_domains;
mod sources;
mod trace_schema;

pub use diagnostic::{Error, Errors, Place, Result};
pub use sources::Sources;

/// The text of generated files, by relative path.
pub type Files = std::collections::BTreeMap<String, String>;
