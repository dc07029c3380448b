//! Which operations a run records, and `roctap list`.

use anyhow::{Result, bail, ensure};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use glob::Pattern;
use roctap_format::run::{Run, is_selected};
use roctap_generated::{TABLES, TableInfo, operation_name};

use crate::arguments::Switch;
use crate::to_stdout;

struct DomainFlag {
    long: &'static str,
    short: Option<char>,
    /// Names of APIs, or beginnings of the names of domains.
    covers: &'static [&'static str],
    help: &'static str,
}

/// From the general to the particular, since the last that covers a table decides.
#[rustfmt::skip]
const FLAGS: &[DomainFlag] = &[
    DomainFlag { long: "sys-trace", short: Some('s'), covers: &[""], help: "Everything" },
    DomainFlag { long: "runtime-trace", short: Some('r'), covers: &["HIP_RUNTIME", "marker", "rocprofsys", "ompt", "gpu"], help: "Everything but HSA and HIP's compiler API" },
    DomainFlag { long: "hip-trace", short: None, covers: &["hip"], help: "All of HIP" },
    DomainFlag { long: "hsa-trace", short: None, covers: &["hsa"], help: "All of HSA" },
    DomainFlag { long: "marker-trace", short: None, covers: &["marker", "rocprofsys"], help: "ROCTx markers and rocprofiler-systems regions" },
    DomainFlag { long: "ompt-trace", short: None, covers: &["ompt"], help: "OpenMP events" },
    DomainFlag { long: "kernel-trace", short: None, covers: &["KERNEL_DISPATCH", "CODE_OBJECT"], help: "Kernels, with the GPU's own times" },
    DomainFlag { long: "memory-copy-trace", short: None, covers: &["MEMORY_COPY"], help: "Asynchronous copies" },
    DomainFlag { long: "memory-allocation-trace", short: None, covers: &["MEMORY_ALLOCATION"], help: "Allocations and frees" },
    DomainFlag { long: "hip-runtime-trace", short: None, covers: &["HIP_RUNTIME"], help: "HIP's runtime API" },
    DomainFlag { long: "hip-compiler-trace", short: None, covers: &["HIP_COMPILER"], help: "The HIP calls that the compiler inserts" },
    DomainFlag { long: "hsa-core-trace", short: None, covers: &["HSA_CORE"], help: "HSA's core API" },
    DomainFlag { long: "hsa-amd-trace", short: None, covers: &["HSA_AMD_EXT"], help: "AMD's extensions of HSA" },
    DomainFlag { long: "hsa-image-trace", short: None, covers: &["HSA_IMAGE"], help: "HSA's image extension" },
    DomainFlag { long: "hsa-finalizer-trace", short: None, covers: &["HSA_FINALIZE"], help: "HSA's finalizer extension" },
];

impl DomainFlag {
    fn covers(&self, table: &TableInfo) -> bool {
        self.covers
            .iter()
            .any(|it| table.api == *it || table.domain.starts_with(it))
    }
}

/// The domain flags that were given, each on or off.
struct Domains(Vec<(&'static DomainFlag, bool)>);

impl Domains {
    fn include(&self, table: &TableInfo) -> bool {
        let decisive = self.0.iter().rfind(|(flag, _)| flag.covers(table));
        decisive.map_or_else(
            || self.0.iter().all(|(_, is_on)| !is_on),
            |(_, is_on)| *is_on,
        )
    }

    /// GPU activity changes what the GPU is given, so it is only traced when a flag asks for it.
    /// Globs do not apply to it.
    fn activity(&self) -> Vec<&'static TableInfo> {
        let is_asked_for = |table: &&TableInfo| {
            let decisive = self.0.iter().rfind(|(flag, _)| flag.covers(table));
            decisive.is_some_and(|(_, is_on)| *is_on)
        };
        let (agents, kinds): (Vec<_>, Vec<_>) = TABLES
            .iter()
            .filter(|table| table.api == "gpu")
            .partition(|table| table.domain == "AGENT");
        let mut tables: Vec<_> = kinds.into_iter().filter(is_asked_for).collect();
        if !tables.is_empty() {
            tables.extend(agents);
        }
        tables
    }
}

impl Args for Domains {
    fn augment_args(command: Command) -> Command {
        let argument = |flag: &DomainFlag| {
            Arg::new(flag.long)
                .long(flag.long)
                .short(flag.short)
                .help(flag.help)
                .switch()
        };
        command.args(FLAGS.iter().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Domains {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = FLAGS
            .iter()
            .filter_map(|flag| Some((flag, *matches.get_one(flag.long)?)));
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

#[derive(Args)]
#[command(next_help_heading = "What to trace (default: every API; =no turns a domain off)")]
pub struct Selection {
    #[command(flatten)]
    domains: Domains,

    /// Only the functions that match, such as 'hsa_signal_*,omp_task_*'
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    include: Vec<Pattern>,

    /// None of the functions that match
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    exclude: Vec<Pattern>,
}

impl Selection {
    pub fn includes_api(&self, api: &str) -> bool {
        let mut own = operations().filter(|(table, _)| table.api == api);
        own.any(|(table, index)| self.includes(table, index))
            || (api == "hsa" && !self.domains.activity().is_empty())
    }

    pub fn settings(&self) -> Result<Run> {
        self.check()?;
        let mut run = Run::new();
        let selected = operations().filter(|&(table, index)| self.includes(table, index));
        selected.for_each(|(_, index)| run.select(index));
        for table in self.domains.activity() {
            table.operations.clone().for_each(|index| run.select(index));
        }
        ensure!(
            run.selected.iter().any(|&bits| bits != 0),
            "these flags leave nothing to trace; `roctap list` with the same flags shows what they select"
        );
        Ok(run)
    }

    fn includes(&self, table: &TableInfo, index: usize) -> bool {
        let matches =
            |globs: &[Pattern]| globs.iter().any(|glob| glob.matches(operation_name(index)));
        self.domains.include(table)
            && (self.include.is_empty() || matches(&self.include))
            && !matches(&self.exclude)
    }

    fn check(&self) -> Result<()> {
        for (flag, is_on) in &self.domains.0 {
            let exists = TABLES.iter().any(|table| flag.covers(table));
            ensure!(
                exists || !is_on,
                "this build of roctap has no API for --{}",
                flag.long
            );
        }
        for (flag, globs) in [("--include", &self.include), ("--exclude", &self.exclude)] {
            for glob in globs {
                let mut matching = operations()
                    .filter(|&(_, index)| glob.matches(operation_name(index)))
                    .peekable();
                let Some(&(table, _)) = matching.peek() else {
                    bail!(
                        "{flag} '{glob}' matches no function; did you mean '{}'? `roctap list` shows them all",
                        suggestion(glob.as_str())
                    );
                };
                ensure!(
                    flag == "--exclude" || matching.any(|(table, _)| self.domains.include(table)),
                    "{flag} '{glob}' matches functions of {}, which the domain flags leave out; add its flag",
                    table.domain
                );
            }
        }
        Ok(())
    }
}

/// Every operation that can be traced, by its index.
fn operations() -> impl Iterator<Item = (&'static TableInfo, usize)> {
    let tables = TABLES.iter().filter(|table| table.selectable);
    tables.flat_map(|table| table.operations.clone().map(move |index| (table, index)))
}

pub fn selected_names(settings: &Run) -> impl Iterator<Item = (&'static str, &'static str)> {
    let selected = operations().filter(|&(_, index)| is_selected(&settings.selected, index));
    selected.map(|(table, index)| (table.domain, operation_name(index)))
}

/// A glob that does match, and is near to `glob`.
fn suggestion(glob: &str) -> String {
    let names = || operations().map(|(_, index)| operation_name(index));
    let core = glob.trim_matches('*');
    if names().any(|name| name.starts_with(core)) {
        return format!("{core}*");
    }
    if names().any(|name| name.contains(core)) {
        return format!("*{core}*");
    }
    let candidate = |name: &'static str| match name.get(..core.len()) {
        Some(beginning) if glob.ends_with('*') => format!("{beginning}*"),
        _ => name.to_owned(),
    };
    let distance =
        |candidate: &String| strsim::osa_distance(&candidate.to_lowercase(), &glob.to_lowercase());
    names()
        .map(candidate)
        .min_by_key(distance)
        .unwrap_or_default()
}

#[derive(Args)]
pub struct ListVerb {
    /// As --include
    #[arg(value_name = "GLOB")]
    globs: Vec<Pattern>,

    #[command(flatten)]
    selection: Selection,
}

impl ListVerb {
    pub fn run(mut self) -> Result<()> {
        self.selection.include.append(&mut self.globs);
        let settings = self.selection.settings()?;
        let width = selected_names(&settings)
            .map(|(domain, _)| domain.len())
            .max()
            .unwrap_or(0);
        to_stdout(|out| {
            selected_names(&settings)
                .try_for_each(|(domain, name)| writeln!(out, "{domain:width$}  {name}"))?;
            let activity = self.selection.domains.activity();
            activity
                .iter()
                .try_for_each(|table| writeln!(out, "{:width$}  (GPU activity)", table.domain))
        })
        .map(drop)
    }
}
