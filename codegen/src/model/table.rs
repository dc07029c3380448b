//! Tables: the IDs of operations, and where their slots are in each release.

use std::collections::BTreeMap;

use crate::diagnostic::Place;

pub const SLOT_BYTES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Call,
    Event,
    Scope,
}

/// The narrowest of the flags for many APIs that selects a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// `-r`, and so `-s` too.
    Runtime,
    /// Only `-s`.
    System,
}

/// When the events of a table of GPU activity are recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    OnRequest,
    WithOthers,
}

#[derive(Debug)]
pub struct Table {
    pub name: String,
    pub id: usize,
    /// Position among the tables of all APIs.
    pub index: usize,
    pub domain: String,
    /// In the order of their IDs.
    pub operations: Vec<Operation>,
    /// The index of its first operation.
    pub first_index: usize,
    /// IDs from this one up are provisional.
    pub sdk_count: usize,
    pub traced: bool,
    /// Whether users may choose its operations for a trace.
    pub selectable: bool,
    pub group: Option<Group>,
    pub activity: Option<Activity>,
    pub name_prefix: String,
    pub id_type: String,
    /// Its value in the enum of tables, where that is irregular.
    pub id_name: Option<String>,
    pub id_header: Option<String>,
    pub c_struct: Option<String>,
    pub prefix: Option<Prefix>,
    pub version_macro: Option<String>,
    /// The name under which a library hands it over.
    pub registration: Option<String>,
    /// What the SONAMEs of the libraries that export its functions start with.
    pub libraries: Vec<String>,
    /// The name and offset of the root table's pointer to this one.
    pub root_member: Option<(String, usize)>,
    pub layouts: Vec<Layout>,
    /// Where each slot of each layout is defined.
    pub slot_places: Vec<BTreeMap<String, Place>>,
    pub root_place: Place,
    /// Sorted, so the newest is last. Not empty if there is a layout.
    pub versions: Vec<TableVersion>,
    pub header: Option<String>,
    pub place: Place,
}

#[derive(Debug)]
pub struct Operation {
    pub name: String,
    pub id: usize,
    /// Position among the operations of all APIs.
    pub index: usize,
    pub style: Style,
    /// The number by which it is registered, for a callback.
    pub callback: Option<u32>,
    /// Whether it is called through a slot or as a callback, in a traced table.
    pub wrapped: bool,
    /// Whether an earlier table has the same function.
    pub repeated: bool,
    pub place: Place,
}

/// What the struct of a table starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Version,
    Size,
}

impl Prefix {
    pub fn bytes(self) -> usize {
        match self {
            Prefix::Version => 16,
            Prefix::Size => 8,
        }
    }
}

/// Operations and their offsets, in the order of the offsets. Releases may use only the first of them.
pub type Layout = Vec<(String, usize)>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TableVersion {
    pub major: u32,
    pub size: usize,
    pub step: u32,
    pub layout: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Release {
    pub name: String,
    pub level: Option<usize>,
    pub root: Option<TableVersion>,
    pub tables: BTreeMap<String, TableVersion>,
    /// Where the size of each table is stated.
    pub places: BTreeMap<String, Place>,
}

impl Release {
    /// What a release is called, before a number, if its import gave it no name.
    pub const UNNAMED: &str = "unnamed-";

    /// Whether `name` stands for headers that the vendor has not released, and may still change.
    pub fn is_development(name: &str) -> bool {
        name.ends_with("-dev")
    }
}

impl Table {
    pub fn newest_layout(&self) -> Option<&Layout> {
        Some(&self.layouts[self.versions.last()?.layout])
    }

    /// What the C names of its IDs start with.
    pub fn id_prefix(&self) -> String {
        format!("ROCPROFILER_{}_ID_", self.domain)
    }

    pub fn reported_name(&self, operation: &Operation) -> String {
        format!("{}{}", self.name_prefix, operation.name)
    }
}
