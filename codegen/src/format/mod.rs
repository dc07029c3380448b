//! The format of a definition file.

mod json_schema;
mod keys;
mod validate;

pub use json_schema::json_schema;
pub use keys::VERSION;
pub(crate) use validate::{is_identifier, validate};
