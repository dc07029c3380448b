//! Puts wrappers between a program and a library's functions.

pub mod exports;
pub mod handover;
pub mod originals;
