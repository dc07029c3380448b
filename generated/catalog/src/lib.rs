//! What the command needs to know about the APIs in `api-defs/`: their tables, the names of their
//! functions, and the flags that select them.
//!
//! It is generated from the same definitions as `roctap-generated`, and numbers tables and
//! operations in the same way. It has no types and no wrappers, so it compiles in a moment.
#![no_std]

/// A group of operations with IDs of their own.
#[derive(Debug)]
pub struct Table {
    /// Its position in [`TABLES`].
    pub index: usize,
    /// Such as `hsa` or `ompt`.
    pub api: &'static str,
    /// Such as `HSA_CORE_API`.
    pub domain: &'static str,
    /// What the reports of its API are called, such as `hsa_api`.
    pub report: &'static str,
    /// Whether `-r` selects it.
    pub is_runtime: bool,
    pub selected: Selected,
    first_operation: usize,
    /// Those of its operations.
    pub names: &'static [&'static str],
}

/// How a table's operations come to be recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selected {
    /// Users choose them by flags and by name, and get them by default.
    ByName,
    /// GPU activity, which users choose by flags and not by name.
    OnRequest,
    /// GPU activity that comes with any other.
    WithOthers,
    /// A trace shows other operations in their place, or none.
    Never,
}

impl Table {
    /// The index of each operation among all of this build, and its name.
    pub fn operations(&self) -> impl Iterator<Item = (usize, &'static str)> + use<> {
        (self.first_operation..).zip(self.names.iter().copied())
    }
}

/// A flag of `roctap trace` that selects tables.
#[derive(Debug)]
pub struct Flag {
    pub name: &'static str,
    pub help: &'static str,
    /// Positions in [`TABLES`].
    pub tables: &'static [usize],
    /// The words that may follow it, each with the names of the operations that it selects.
    pub categories: &'static [(&'static str, &'static [&'static str])],
}

/// What a function does to the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Waits,
    /// Between the memory that its pointers, other than a stream, lead to.
    Copies,
    /// Or frees.
    Allocates,
    /// The host memory at its first parameter, as many bytes as its second says.
    Pins,
}

include!(concat!(env!("OUT_DIR"), "/catalog.rs"));
