//! The operations whose records the reader pairs in a way of their own.

use crate::schema::{Operation, Style, Table};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MarkerRole {
    Mark,
    /// From a push to its pop.
    ThreadRange,
    /// Never stored: it is made of the next two.
    ProcessRange,
    Start,
    Stop,
    ThreadName,
    Other,
}

impl MarkerRole {
    pub fn of(operation: &Operation, table: &Table) -> Self {
        if !matches!(table.api.as_str(), "marker" | "rocprofsys") {
            return Self::Other;
        }
        match (operation.name.as_str(), operation.style) {
            ("roctxProcessRangeA", _) => Self::ProcessRange,
            ("roctxRangeStartA", _) => Self::Start,
            ("roctxRangeStop", _) => Self::Stop,
            ("roctxNameOsThread", _) => Self::ThreadName,
            (_, Style::Scope) => Self::ThreadRange,
            (_, Style::Event) => Self::Mark,
            (_, Style::Call) => Self::Other,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OpenMpRole {
    Work,
    Synchronisation,
    Other,
}

impl OpenMpRole {
    pub fn of(operation: &Operation) -> Self {
        match operation.name.as_str() {
            "omp_work" => Self::Work,
            "omp_sync_region" => Self::Synchronisation,
            _ => Self::Other,
        }
    }
}
