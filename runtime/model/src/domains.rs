//! The one table of domains: what each API is called in reports, and its number in the SDK.
//!
//! A *domain* is one table of an API, such as `HSA_CORE_API`, or one kind of GPU work. A *family*
//! is the domains that share a file, such as `hsa_api`. No report names an API itself.

use roctap_reader::schema::{Schema, Table};

use crate::kinds::Kind;

/// The domains in the order of `rocprofiler_buffer_tracing_kind_t`.
pub const SDK_KINDS: [&str; 33] = [
    "NONE",
    "HSA_CORE_API",
    "HSA_AMD_EXT_API",
    "HSA_IMAGE_EXT_API",
    "HSA_FINALIZE_EXT_API",
    "HIP_RUNTIME_API",
    "HIP_COMPILER_API",
    "MARKER_CORE_API",
    "MARKER_CONTROL_API",
    "MARKER_NAME_API",
    "MEMORY_COPY",
    "KERNEL_DISPATCH",
    "SCRATCH_MEMORY",
    "CORRELATION_ID_RETIREMENT",
    "RCCL_API",
    "OMPT",
    "MEMORY_ALLOCATION",
    "RUNTIME_INITIALIZATION",
    "ROCDECODE_API",
    "ROCJPEG_API",
    "HIP_STREAM",
    "HIP_RUNTIME_API_EXT",
    "HIP_COMPILER_API_EXT",
    "ROCDECODE_API_EXT",
    "KFD_EVENT_PAGE_MIGRATE",
    "KFD_EVENT_PAGE_FAULT",
    "KFD_EVENT_QUEUE",
    "KFD_EVENT_UNMAP_FROM_GPU",
    "KFD_EVENT_DROPPED_EVENTS",
    "KFD_PAGE_MIGRATE",
    "KFD_PAGE_FAULT",
    "KFD_QUEUE",
    "MARKER_CORE_RANGE_API",
];

/// For each API: its family, and its category on a timeline. Any other has `NAME_api` as both.
const APIS: [(&str, &str, &str); 5] = [
    ("hsa", "hsa_api", "hsa_api"),
    ("hip", "hip_api", "hip_api"),
    ("marker", "marker_api", "marker_api"),
    ("rocprofsys", "marker_api", "marker_api"),
    (OPENMP_API, "ompt", "openmp"),
];
const OPENMP_API: &str = "ompt";
const GPU_API: &str = "gpu";

/// The families of rocprofv3 that are neither an API above nor a kind of GPU work.
pub const UNRECORDED_FAMILIES: [&str; 6] = [
    "rccl_api",
    "scratch_memory",
    "rocdecode_api",
    "rocjpeg_api",
    "pc_sample_host_trap",
    "pc_sample_stochastic",
];

#[derive(Clone)]
pub struct Domain {
    pub name: String,
    /// Its position in [`SDK_KINDS`]. Domains that the SDK lacks come after those.
    pub sdk_kind: usize,
    pub family: Family,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Family {
    pub name: String,
    /// What the names of its CSV files begin with. It is safe in a file name.
    pub file_stem: String,
    /// The category of its slices on a timeline.
    pub category: String,
}

impl Domain {
    pub fn of_table(schema: &Schema, table: usize) -> Self {
        let Table { api, domain, .. } = &schema.tables[table];
        let known = SDK_KINDS.iter().position(|kind| kind == domain);
        Self {
            name: domain.clone(),
            sdk_kind: known.unwrap_or(SDK_KINDS.len() + table),
            family: Family::of_api(api),
        }
    }

    pub fn of_kind(kind: Kind) -> Self {
        let described = kind.description();
        Self {
            name: described.domain.to_owned(),
            sdk_kind: GPU_SDK_KINDS[kind as usize],
            family: Family {
                name: described.family.to_owned(),
                file_stem: described.file_stem.to_owned(),
                category: described.family.to_owned(),
            },
        }
    }
}

/// Found while compiling, so a kind whose domain the SDK lacks fails the build.
const GPU_SDK_KINDS: [usize; Kind::ALL.len()] = {
    let (mut found, mut kind) = ([0; Kind::ALL.len()], 0);
    while kind < found.len() {
        let domain = Kind::ALL[kind].description().domain;
        while !SDK_KINDS[found[kind]].eq_ignore_ascii_case(domain) {
            found[kind] += 1;
        }
        kind += 1;
    }
    found
};

impl Family {
    /// Those that a trace of this release may hold.
    pub fn known() -> Vec<Self> {
        let apis = APIS.iter().map(|(api, ..)| Self::of_api(api));
        let kinds = Kind::ALL.iter().map(|&kind| Domain::of_kind(kind).family);
        let mut families = Vec::from_iter(apis.chain(kinds));
        families.dedup();
        families
    }

    fn of_api(api: &str) -> Self {
        let other = api.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_") + "_api";
        let known = APIS.into_iter().find(|(own, ..)| *own == api);
        let (_, name, category) = known.unwrap_or((api, &other, &other));
        Self {
            name: name.to_owned(),
            file_stem: name.to_owned(),
            category: category.to_owned(),
        }
    }
}

/// Whether its operations are the events that GPU activity is stored as, and no program's calls.
pub fn is_gpu(table: &Table) -> bool {
    table.api == GPU_API
}

pub fn is_openmp(table: &Table) -> bool {
    table.api == OPENMP_API
}
