//! What each API is called in reports, and its number in the SDK. The definitions say both.
//!
//! A *domain* is one table of an API, such as `HSA_CORE_API`, or one kind of GPU work. A *family*
//! is the domains that share a file, such as `hsa_api`. No report names an API itself.

use roctap_catalog::{KINDS, Selected, TABLES};
use roctap_reader::schema::{Schema, Table};

use crate::kinds::Kind;

/// How many kinds the SDK had for the first release, whose traces do not list them.
const FIRST_KIND_COUNT: usize = 33;

const OPENMP_API: &str = "ompt";
pub(crate) const GPU_API: &str = "gpu";

/// The families of rocprofv3 that roctap does not record.
pub const UNRECORDED_FAMILIES: [&str; 2] = ["pc_sample_host_trap", "pc_sample_stochastic"];

/// The domains in the order of `rocprofiler_buffer_tracing_kind_t`, as far as a trace knows them.
pub fn sdk_kinds(schema: &Schema) -> Vec<&str> {
    let stored = schema
        .kinds
        .iter()
        .skip(FIRST_KIND_COUNT)
        .map(String::as_str);
    KINDS[..FIRST_KIND_COUNT]
        .iter()
        .copied()
        .chain(stored)
        .collect()
}

#[derive(Clone)]
pub struct Domain {
    pub name: String,
    /// Its position in [`sdk_kinds`]. Domains that the SDK lacks come after those.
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
        let Table {
            api,
            domain,
            report,
            ..
        } = &schema.tables[table];
        let kinds = sdk_kinds(schema);
        let known = kinds.iter().position(|kind| kind == domain);
        let defined = || TABLES.iter().find(|it| it.api == api).map(|it| it.report);
        let other = format!("{api}_api");
        Self {
            name: domain.clone(),
            sdk_kind: known.unwrap_or(kinds.len() + table),
            family: Family::of_api(api, report.as_deref().or_else(defined).unwrap_or(&other)),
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
        while !KINDS[found[kind]].eq_ignore_ascii_case(domain) {
            found[kind] += 1;
        }
        kind += 1;
    }
    found
};

impl Family {
    /// Those that a trace of this release may hold.
    pub fn known() -> Vec<Self> {
        let tables = TABLES.iter().filter(|it| it.selected == Selected::ByName);
        let apis = tables.map(|it| Self::of_api(it.api, it.report));
        let kinds = Kind::ALL.iter().map(|&kind| Domain::of_kind(kind).family);
        let mut families = Vec::from_iter(apis.chain(kinds));
        families.sort();
        families.dedup();
        families
    }

    fn of_api(api: &str, report: &str) -> Self {
        let name = report.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        Self {
            file_stem: name.clone(),
            category: if api == OPENMP_API {
                "openmp".into()
            } else {
                name.clone()
            },
            name,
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
