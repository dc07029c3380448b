//! The kinds of event of rocprofiler-sdk, and the runtimes that hand it their tables.

use core::ffi::CStr;

/// The kinds that share a name, such as `HSA_CORE_API`, as numbers of the SDK's enums.
/// One that the domain lacks is 0, which is `NONE`.
#[derive(Clone, Copy, Debug)]
pub struct Domain {
    pub callback: u32,
    pub buffer: u32,
    /// The buffer kind whose records also hold the arguments.
    pub extended: u32,
    /// The kind of request for an external correlation ID.
    pub request: u32,
    pub operations: Operations,
}

#[derive(Clone, Copy, Debug)]
pub enum Operations {
    Unnamed,
    /// Their names, in the order of their IDs.
    Listed(&'static [&'static CStr]),
    /// The functions of the table at this position in `TABLES`.
    Table {
        table: usize,
        payload: PayloadLayout,
    },
}

/// The struct that a tool's callback receives: its 64-bit size, the arguments, and the result.
#[derive(Clone, Copy, Debug)]
pub struct PayloadLayout {
    pub size: usize,
    /// The offset of the result.
    pub result: usize,
}

#[derive(Debug)]
pub struct Runtime {
    /// As rocprofiler-register names it.
    pub name: &'static CStr,
    /// A `rocprofiler_runtime_initialization_operation_t`, or 0 if its start is not announced.
    pub initialization: u32,
    /// In the order in which it passes them.
    pub tables: &'static [RuntimeTable],
}

#[derive(Debug)]
pub struct RuntimeTable {
    /// A `rocprofiler_intercept_table_t`.
    pub kind: u32,
    pub name: &'static CStr,
}

include!(concat!(env!("OUT_DIR"), "/sdk.rs"));
