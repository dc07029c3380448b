//! Reads raw traces. It trusts nothing in them and holds little of them in memory.
#![forbid(unsafe_code)]

pub mod schema;
