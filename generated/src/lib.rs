//! Everything that is generated from `api-defs/`, and the small contract between
//! that code and whoever compiles it in.
#![no_std]

mod operation;

pub use operation::{Endpoint, Operation, Style, TextArgument, Tracer};
