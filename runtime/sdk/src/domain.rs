//! The kinds of event. A domain's name joins its callback kind, its buffer kinds, its kind of
//! external ID request and, if it has one, its function table in the definitions.

use core::mem::offset_of;

use roctap_generated::TABLES;

use super::abi::*;
use super::names::{self, Names, enumerated};

/// The size of the largest callback data that holds a table's arguments.
pub const LARGEST_PAYLOAD: usize = size_of::<HsaData>();

pub type HipData = rocprofiler_callback_tracing_hip_api_data_t;
type HsaData = rocprofiler_callback_tracing_hsa_api_data_t;

pub const OMPT: Domain =
    Domain::named("OMPT").traced::<rocprofiler_callback_tracing_ompt_data_t>(0);
pub const RETIREMENT: Domain = Domain::named("CORRELATION_ID_RETIREMENT").produced();
pub const RUNTIME_INITIALIZATION: Domain = Domain::named("RUNTIME_INITIALIZATION")
    .with(enumerated!(
        ROCPROFILER_RUNTIME_INITIALIZATION_LAST,
        "ROCPROFILER_"
    ))
    .produced();
pub const CODE_OBJECT: Domain = Domain::named("CODE_OBJECT")
    .with(enumerated!(ROCPROFILER_CODE_OBJECT_LAST, "ROCPROFILER_"))
    .produced();
pub const KERNEL_DISPATCH: Domain = Domain::named("KERNEL_DISPATCH")
    .with(enumerated!(
        ROCPROFILER_KERNEL_DISPATCH_LAST,
        "ROCPROFILER_"
    ))
    .produced();
pub const HIP_STREAM: Domain = Domain::named("HIP_STREAM")
    .with(enumerated!(ROCPROFILER_HIP_STREAM_LAST, "ROCPROFILER_"))
    .produced();
pub const MEMORY_COPY: Domain = Domain::named("MEMORY_COPY")
    .with(enumerated!(ROCPROFILER_MEMORY_COPY_LAST, "ROCPROFILER_"))
    .produced();
pub const MEMORY_ALLOCATION: Domain = Domain::named("MEMORY_ALLOCATION")
    .with(enumerated!(
        ROCPROFILER_MEMORY_ALLOCATION_LAST,
        "ROCPROFILER_"
    ))
    .produced();

pub const MARKER_RANGE: Domain = marker("MARKER_CORE_RANGE_API");

const fn marker(name: &str) -> Domain {
    type Data = rocprofiler_callback_tracing_marker_api_data_t;
    Domain::named(name).traced::<Data>(offset_of!(Data, retval))
}

const fn hsa(name: &str) -> Domain {
    Domain::named(name).traced::<HsaData>(offset_of!(HsaData, retval))
}

const fn hip(name: &str) -> Domain {
    Domain::named(name).traced::<HipData>(offset_of!(HipData, retval))
}

/// Those that are neither `traced` nor `produced` can be named and configured, but never occur.
pub const ALL: &[Domain] = &[
    hsa("HSA_CORE_API"),
    hsa("HSA_AMD_EXT_API"),
    hsa("HSA_IMAGE_EXT_API"),
    hsa("HSA_FINALIZE_EXT_API"),
    OMPT,
    RETIREMENT,
    RUNTIME_INITIALIZATION,
    hip("HIP_RUNTIME_API"),
    hip("HIP_COMPILER_API"),
    marker("MARKER_CORE_API"),
    marker("MARKER_CONTROL_API"),
    marker("MARKER_NAME_API"),
    MARKER_RANGE,
    CODE_OBJECT,
    KERNEL_DISPATCH,
    MEMORY_COPY,
    MEMORY_ALLOCATION,
    HIP_STREAM,
    Domain::named("SCRATCH_MEMORY")
        .with(enumerated!(ROCPROFILER_SCRATCH_MEMORY_LAST, "ROCPROFILER_")),
    Domain::named("RCCL_API").with(enumerated!(
        ROCPROFILER_RCCL_API_ID_LAST,
        "ROCPROFILER_RCCL_API_ID_"
    )),
    Domain::named("ROCDECODE_API").with(enumerated!(
        ROCPROFILER_ROCDECODE_API_ID_LAST,
        "ROCPROFILER_ROCDECODE_API_ID_"
    )),
    Domain::named("ROCJPEG_API").with(enumerated!(
        ROCPROFILER_ROCJPEG_API_ID_LAST,
        "ROCPROFILER_ROCJPEG_API_ID_"
    )),
    Domain::named("KFD_EVENT_PAGE_MIGRATE")
        .with(enumerated!(ROCPROFILER_KFD_EVENT_PAGE_MIGRATE_LAST, "")),
    Domain::named("KFD_EVENT_PAGE_FAULT")
        .with(enumerated!(ROCPROFILER_KFD_EVENT_PAGE_FAULT_LAST, "")),
    Domain::named("KFD_EVENT_QUEUE").with(enumerated!(ROCPROFILER_KFD_EVENT_QUEUE_LAST, "")),
    Domain::named("KFD_EVENT_UNMAP_FROM_GPU")
        .with(enumerated!(ROCPROFILER_KFD_EVENT_UNMAP_FROM_GPU_LAST, "")),
    Domain::named("KFD_EVENT_DROPPED_EVENTS")
        .with(enumerated!(ROCPROFILER_KFD_EVENT_DROPPED_EVENTS_LAST, "")),
    Domain::named("KFD_PAGE_MIGRATE").with(enumerated!(ROCPROFILER_KFD_PAGE_MIGRATE_LAST, "")),
    Domain::named("KFD_PAGE_FAULT").with(enumerated!(ROCPROFILER_KFD_PAGE_FAULT_LAST, "")),
    Domain::named("KFD_QUEUE").with(enumerated!(ROCPROFILER_KFD_QUEUE_LAST, "")),
];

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
    pub payload: PayloadLayout,
}

/// Of the callback data of a traced table.
#[derive(Clone, Copy)]
pub struct PayloadLayout {
    pub size: usize,
    /// The offset of the result.
    pub result: usize,
}

/// The value of the enum `$kind` whose name is made of these parts, or else its first.
macro_rules! kind_named {
    ($kind:ident, $last:expr, $($part:expr),+) => {{
        let mut kind = $kind($last.0 - 1);
        while kind.0 > 0 && !is_made_of(kind.name().unwrap().to_bytes(), &[$($part),+]) {
            kind.0 -= 1;
        }
        kind
    }};
}

impl Domain {
    const fn named(name: &str) -> Self {
        const BUFFER: &str = "ROCPROFILER_BUFFER_TRACING_";
        let (mut table, mut operations, mut at) = (None, None, 0);
        while at < TABLES.len() {
            if is_made_of(TABLES[at].domain.as_bytes(), &[name]) {
                (table, operations) = (Some(at), Some(names::of_table(&TABLES[at])));
            }
            at += 1;
        }
        Self {
            callback: kind_named!(
                rocprofiler_callback_tracing_kind_t,
                ROCPROFILER_CALLBACK_TRACING_LAST,
                "ROCPROFILER_CALLBACK_TRACING_",
                name
            ),
            buffer: kind_named!(
                rocprofiler_buffer_tracing_kind_t,
                ROCPROFILER_BUFFER_TRACING_LAST,
                BUFFER,
                name
            ),
            extended: kind_named!(
                rocprofiler_buffer_tracing_kind_t,
                ROCPROFILER_BUFFER_TRACING_LAST,
                BUFFER,
                name,
                "_EXT"
            ),
            request: kind_named!(
                rocprofiler_external_correlation_id_request_kind_t,
                ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_LAST,
                "ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_",
                name
            ),
            operations,
            produced: false,
            table,
            payload: PayloadLayout { size: 0, result: 0 },
        }
    }

    const fn with(self, operations: Names) -> Self {
        Self {
            operations: Some(operations),
            ..self
        }
    }

    const fn produced(self) -> Self {
        Self {
            produced: true,
            ..self
        }
    }

    /// Its table's wrappers report to tools, with `Data` as the callback data.
    const fn traced<Data>(self, result: usize) -> Self {
        assert!(self.table.is_some(), "no table in api-defs has this domain");
        assert!(size_of::<Data>() <= LARGEST_PAYLOAD);
        Self {
            payload: PayloadLayout {
                size: size_of::<Data>(),
                result,
            },
            ..self.produced()
        }
    }

    /// The ID and the index of each operation of its traced table that tools can name.
    pub fn table_operations(&self) -> impl Iterator<Item = (u32, usize)> + use<> {
        let table = self
            .table
            .filter(|_| self.payload.size > 0)
            .map(|at| &TABLES[at]);
        table
            .into_iter()
            .flat_map(|table| (0..table.sdk_count).zip(table.operations.clone()))
    }
}

const fn is_made_of(mut text: &[u8], mut parts: &[&str]) -> bool {
    while let [part, later @ ..] = parts {
        let mut part = part.as_bytes();
        while let [expected, more @ ..] = part {
            match text {
                [byte, rest @ ..] if *byte == *expected => (text, part) = (rest, more),
                _ => return false,
            }
        }
        parts = later;
    }
    text.is_empty()
}

/// The domain to which the wrappers of a table report.
pub const fn of_table(table: usize) -> Option<&'static Domain> {
    let mut rest = ALL;
    while let [domain, later @ ..] = rest {
        if domain.payload.size > 0 && matches!(domain.table, Some(own) if own == table) {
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
