//! What the definitions say about the SDK's kinds of event and about the runtimes that it serves.

use crate::diagnostic::Place;

/// A kind of event whose operations are not the functions of a table.
#[derive(Debug)]
pub struct SdkKind {
    /// Their names, in the order of their IDs.
    pub operations: Vec<String>,
    pub place: Place,
}

/// A library that hands its tables to the SDK.
#[derive(Debug)]
pub struct SdkRuntime {
    /// A value of `rocprofiler_runtime_initialization_operation_t`.
    pub initialization: Option<i128>,
    /// For each table in the order in which they are passed, its `rocprofiler_intercept_table_t` and the name of that.
    pub tables: Vec<(i128, String)>,
    pub place: Place,
}
