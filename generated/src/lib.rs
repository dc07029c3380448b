//! The Rust that the build generates from `api-defs/`, for the libraries inside a traced program.
//!
//! Each API has a module with its C types, a struct of arguments for each function, its function
//! tables, and a wrapper for each slot of those. A wrapper packs its arguments into their struct,
//! which is an [`Operation`], and passes that to a [`Tracer`]. The recorder and the SDK are tracers.
//!
//! The files under `src/` are written by hand. They define those two traits, the types of the
//! generated data, and the code that puts wrappers into a runtime's tables.
#![no_std]

pub mod descriptors;
mod operation;
pub mod raw_table;
mod registration;
pub mod sdk;
mod support;

use core::ffi::CStr;
use core::ops::Range;

pub use operation::{Endpoint, Operation, StreamUse, Style, TextArgument, Tracer};
pub use raw_table::{ApiTableVersion, UnknownLayout};
pub use registration::Registration;

include!(concat!(env!("OUT_DIR"), "/root.rs"));

/// What a trace says about itself: JSON, deflated because every process file holds it.
pub const SCHEMA: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/schema.deflate"));

/// A group of operations with IDs of their own.
#[derive(Clone, Debug)]
pub struct TableInfo {
    /// Such as `hsa` or `ompt`.
    pub api: &'static str,
    /// Such as `Core`.
    pub name: &'static str,
    /// The stable ID within the API.
    pub id: u32,
    /// The name that reports use, such as `HSA_CORE_API`.
    pub domain: &'static str,
    /// The indices of its operations, in the order of their IDs, which count from 0.
    pub operations: Range<usize>,
    /// IDs from this one up are provisional: AMD's SDK does not have them.
    pub sdk_count: u32,
}

/// Whether the operation at `index` has any [`StreamUse`] but `None`.
#[inline]
pub fn has_stream(index: usize) -> bool {
    HAS_STREAM
        .get(index / 8)
        .is_some_and(|bits| bits >> (index % 8) & 1 != 0)
}

/// The name that reports use, such as `hsa_init` or `omp_parallel_begin`. Empty if there is no such operation.
#[inline]
pub fn operation_name(index: usize) -> &'static str {
    name_with_nul(index).strip_suffix('\0').unwrap_or_default()
}

/// As [`operation_name`], for C.
#[inline]
pub fn operation_c_name(index: usize) -> &'static CStr {
    CStr::from_bytes_with_nul(name_with_nul(index).as_bytes()).unwrap_or_default()
}

#[inline]
fn name_with_nul(index: usize) -> &'static str {
    match NAME_STARTS.get(index..) {
        Some(&[start, end, ..]) => NAMES.get(start as usize..end as usize).unwrap_or_default(),
        _ => "",
    }
}
