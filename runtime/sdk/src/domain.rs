//! The kinds of event. A domain joins a callback kind, its buffer kinds, its kind of external ID
//! request and, if it has one, its function table. The definitions give all of that.

use roctap_generated::TABLES;
use roctap_generated::sdk::{self, Operations, PayloadLayout};

use super::abi::*;
use super::names::Names;

pub use sdk::{LARGEST_PAYLOAD, MOST_OPERATIONS};

pub const OMPT: Domain = Domain::new(&sdk::OMPT);
pub const MARKER_RANGE: Domain = Domain::new(&sdk::MARKER_CORE_RANGE_API);

macro_rules! produced {
    ($($name:ident = $defined:ident,)*) => {
        $(pub const $name: Domain = Domain::new(&sdk::$defined);)*
        const PRODUCED: &[sdk::Domain] = &[$(sdk::$defined),*];
    };
}

// The domains without a table whose events this library emits. Any other without a table can be
// named and configured, but never occurs.
produced! {
    RETIREMENT = CORRELATION_ID_RETIREMENT,
    RUNTIME_INITIALIZATION = RUNTIME_INITIALIZATION,
    CODE_OBJECT = CODE_OBJECT,
    KERNEL_DISPATCH = KERNEL_DISPATCH,
    HIP_STREAM = HIP_STREAM,
    HIP_GRAPH = HIP_GRAPH,
    MEMORY_COPY = MEMORY_COPY,
    MEMORY_ALLOCATION = MEMORY_ALLOCATION,
    SCRATCH_MEMORY = SCRATCH_MEMORY,
}

pub const ALL: &[Domain] = &{
    let (mut all, mut at) = ([RETIREMENT; sdk::DOMAINS.len()], 0);
    while at < all.len() {
        all[at] = Domain::new(&sdk::DOMAINS[at]);
        at += 1;
    }
    all
};

/// A kind that it lacks is `NONE`.
#[derive(Clone, Copy)]
pub struct Domain {
    pub callback: rocprofiler_callback_tracing_kind_t,
    pub buffer: rocprofiler_buffer_tracing_kind_t,
    /// The buffer kind whose records also hold the arguments.
    pub extended: rocprofiler_buffer_tracing_kind_t,
    pub request: rocprofiler_external_correlation_id_request_kind_t,
    pub operations: Option<Names>,
    pub produced: bool,
    /// A position in `TABLES`.
    table: Option<usize>,
    /// Of size 0 without a table.
    pub payload: PayloadLayout,
}

impl Domain {
    const fn new(defined: &sdk::Domain) -> Self {
        const NO_PAYLOAD: PayloadLayout = PayloadLayout { size: 0, result: 0 };
        let (operations, table, payload) = match defined.operations {
            Operations::Unnamed => (None, None, NO_PAYLOAD),
            Operations::Listed(names) => (Some(Names::of_list(names)), None, NO_PAYLOAD),
            Operations::Table { table, payload } => {
                (Some(Names::of_table(&TABLES[table])), Some(table), payload)
            }
        };
        let (mut produced, mut rest) = (table.is_some(), PRODUCED);
        while let [other, later @ ..] = rest {
            produced |= other.callback == defined.callback && other.buffer == defined.buffer;
            rest = later;
        }
        Self {
            callback: rocprofiler_callback_tracing_kind_t(defined.callback),
            buffer: rocprofiler_buffer_tracing_kind_t(defined.buffer),
            extended: rocprofiler_buffer_tracing_kind_t(defined.extended),
            request: rocprofiler_external_correlation_id_request_kind_t(defined.request),
            operations,
            produced,
            table,
            payload,
        }
    }

    /// The ID and the index of each operation of its table that tools can name.
    pub fn table_operations(&self) -> impl Iterator<Item = (u32, usize)> + use<> {
        let table = self.table.map(|at| &TABLES[at]).into_iter();
        table.flat_map(|table| (0..table.sdk_count).zip(table.operations.clone()))
    }
}

/// The domain to which the wrappers of a table report.
pub const fn of_table(table: usize) -> Option<&'static Domain> {
    let mut rest = ALL;
    while let [domain, later @ ..] = rest {
        if matches!(domain.table, Some(own) if own == table) {
            return Some(domain);
        }
        rest = later;
    }
    None
}

pub fn of_callback(kind: rocprofiler_callback_tracing_kind_t) -> Option<&'static Domain> {
    ALL.iter()
        .find(|domain| kind.0 != 0 && domain.callback == kind)
}

pub fn of_buffer(kind: rocprofiler_buffer_tracing_kind_t) -> Option<&'static Domain> {
    ALL.iter()
        .find(|domain| kind.0 != 0 && [domain.buffer, domain.extended].contains(&kind))
}
