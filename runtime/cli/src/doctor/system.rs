//! Describes the machine: its ROCm, its GPUs and the function tables that its runtimes have.

use std::path::Path;
use std::{env, fs};

use super::journal::{Journal, Runtime};
use super::report::Fact;

/// How the names of variables begin that change what the runtimes, or roctap, do.
const SETTINGS: [&str; 13] = [
    "AMD_DIRECT_DISPATCH",
    "AMD_SERIALIZE_",
    "CUDA_VISIBLE_DEVICES",
    "DEBUG_CLR_",
    "DEBUG_HIP_",
    "GPU_",
    "HIP_",
    "HSA_",
    "LD_PRELOAD",
    "ROCP_",
    "ROCR_",
    "ROCTAP_",
    "ROC_",
];

pub fn describe(journal: &Journal) -> Vec<Fact> {
    let kernel = rustix::system::uname();
    let mut facts = vec![
        Fact::new("roctap", env!("CARGO_PKG_VERSION")),
        Fact::new("Linux", kernel.release().to_string_lossy()),
    ];
    // Only AMD's own build of the driver has a version apart from the kernel's.
    facts.extend(first_line("/sys/module/amdgpu/version").map(|it| Fact::new("amdgpu", it)));
    facts.extend(journal.runtime.iter().flat_map(runtime_facts));
    for (number, gpu) in journal.gpus.iter().enumerate() {
        let name = Some(gpu.name.as_str()).filter(|it| !it.is_empty());
        let text = format!("{} at {}", name.unwrap_or("unnamed"), gpu.pci_address);
        facts.push(Fact::new(format!("GPU {number}"), text));
    }
    let settings =
        env::vars_os().map(|(name, value)| format!("{}={}", name.display(), value.display()));
    let mut settings =
        Vec::from_iter(settings.filter(|it| SETTINGS.iter().any(|start| it.starts_with(start))));
    settings.sort();
    facts.extend(settings.into_iter().map(|it| Fact::new("Variable", it)));
    facts
}

fn runtime_facts(runtime: &Runtime) -> Vec<Fact> {
    let mut facts = Vec::new();
    let version = runtime.hip_version;
    let (major, minor, patch) = (
        version / 10_000_000,
        version / 100_000 % 100,
        version % 100_000,
    );
    if version != 0 {
        // AMD's packages state ROCm's version. Elsewhere it is HIP's, but for the last number.
        let root = runtime
            .hip_library
            .as_deref()
            .and_then(|it| it.ancestors().nth(2));
        let stated = root.and_then(|it| first_line(it.join(".info/version")));
        let release = stated.unwrap_or_else(|| format!("{major}.{minor}"));
        facts.push(Fact::new(
            "ROCm",
            format!("{release}: {}", knowledge_of((major, minor))),
        ));
    }
    if let Some(path) = &runtime.hip_library {
        let version = (version != 0).then(|| format!("{major}.{minor}.{patch} in "));
        facts.push(Fact::new(
            "HIP",
            format!("{}{}", version.unwrap_or_default(), path.display()),
        ));
    }
    facts.extend(
        runtime
            .rocr_library
            .iter()
            .map(|it| Fact::new("ROCr", it.display())),
    );
    facts
}

/// Whether the headers of this release, by its first two numbers, are in the definitions.
fn knowledge_of(release: (u32, u32)) -> String {
    let numbers = |name: &str| {
        let mut numbers = name.split('.').map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    };
    let of_rocm = roctap_catalog::RELEASES
        .iter()
        .filter(|it| ["hip", "hsa"].contains(&it.0));
    let known = Vec::from_iter(of_rocm.filter_map(|it| numbers(it.1)));
    match known.iter().max() {
        _ if known.contains(&release) => "known".into(),
        Some(&(major, minor)) if release > (major, minor) => {
            format!("newer than {major}.{minor}, the last that this roctap knows")
        }
        _ => "not known by name, so its tables decide".into(),
    }
}

fn first_line(path: impl AsRef<Path>) -> Option<String> {
    Some(fs::read_to_string(path).ok()?.lines().next()?.into())
}

/// A line of the recorder's table log.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Table {
    pub name: String,
    /// `known`, `newer` or `unknown`.
    verdict: String,
    version: String,
}

impl Table {
    pub fn is_known(&self) -> bool {
        self.verdict == "known"
    }

    pub fn fact(&self) -> Fact {
        Fact::new(
            "Table",
            format!("{} ({}): {}", self.name, self.version, self.verdict),
        )
    }
}

/// There is no log if no runtime handed over a table.
pub fn tables(log: &Path) -> Vec<Table> {
    let log = fs::read_to_string(log).unwrap_or_default();
    let mut tables = Vec::from_iter(log.lines().filter_map(|line| {
        let mut cells = line.split('\t').map(String::from);
        Some(Table {
            name: cells.next()?,
            verdict: cells.next()?,
            version: cells.next()?,
        })
    }));
    tables.sort();
    tables.dedup();
    tables
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_known_only_if_it_was_imported() {
        assert_eq!(knowledge_of((6, 4)), "known");
        assert!(knowledge_of((4, 5)).starts_with("not known"));
        assert!(knowledge_of((99, 0)).starts_with("newer than"));
    }
}
