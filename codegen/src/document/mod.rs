//! A YAML or JSON file as a tree that remembers places and comments. It knows nothing of APIs.
#![cfg_attr(
    not(feature = "import"),
    allow(dead_code, reason = "only the importer writes files")
)]

mod parse;
mod tree;
#[cfg(feature = "import")]
mod write;

pub use tree::{Document, Entry, Node, Value, parse_integer};
