//! Which operations a run records.

use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use glob::Pattern;
use roctap_catalog::{Selected, TABLES, Table};
use roctap_format::run::{Run, is_selected};

use crate::arguments::Switch;

struct DomainFlag {
    long: &'static str,
    short: Option<char>,
    /// Positions in `TABLES`.
    tables: Vec<usize>,
    help: String,
}

/// The flags for the two groups, and then those of the definitions. They run from the general to
/// the particular, since the last that covers a table decides.
static FLAGS: LazyLock<Vec<DomainFlag>> = LazyLock::new(|| {
    let tables = |wanted: fn(&&Table) -> bool| {
        TABLES
            .iter()
            .filter(wanted)
            .map(|table| table.index)
            .collect()
    };
    let groups = [
        DomainFlag {
            long: "sys-trace",
            short: Some('s'),
            tables: tables(|_| true),
            help: "Everything".into(),
        },
        DomainFlag {
            long: "runtime-trace",
            short: Some('r'),
            tables: tables(|table| table.is_runtime),
            help: format!("Everything but {}", system_flags().join(" and ")),
        },
    ];
    let own = roctap_catalog::FLAGS.iter().map(|flag| DomainFlag {
        long: flag.name,
        short: None,
        tables: flag.tables.into(),
        help: flag.help.into(),
    });
    groups.into_iter().chain(own).collect()
});

/// The most general flags for what `-r` leaves out.
fn system_flags() -> Vec<String> {
    let (mut names, mut covered) = (Vec::new(), Vec::new());
    for flag in roctap_catalog::FLAGS {
        if flag
            .tables
            .iter()
            .all(|table| !TABLES[*table].is_runtime && !covered.contains(table))
        {
            names.push(format!("--{}", flag.name));
            covered.extend(flag.tables);
        }
    }
    names
}

/// The domain flags that were given, each on or off.
struct Domains(Vec<(&'static DomainFlag, bool)>);

impl Domains {
    /// What the most particular flag that covers `table` says, if one was given.
    fn decision(&self, table: &Table) -> Option<bool> {
        let decisive = self
            .0
            .iter()
            .rfind(|(flag, _)| flag.tables.contains(&table.index));
        decisive.map(|(_, is_on)| *is_on)
    }

    fn include(&self, table: &Table) -> bool {
        self.decision(table)
            .unwrap_or_else(|| self.0.iter().all(|(_, is_on)| !is_on))
    }
}

impl Args for Domains {
    fn augment_args(command: Command) -> Command {
        let argument = |flag: &DomainFlag| {
            Arg::new(flag.long)
                .long(flag.long)
                .short(flag.short)
                .help(&flag.help)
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
    pub include: Vec<Pattern>,

    /// None of the functions that match
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    exclude: Vec<Pattern>,
}

impl Selection {
    pub fn includes_api(&self, api: &str) -> bool {
        operations().any(|(table, _, name)| table.api == api && self.includes(table, name))
    }

    /// GPU activity changes what the GPU is given, so it is only traced when a flag asks for it.
    /// Globs do not apply to it.
    pub fn activity(&self) -> Vec<&'static Table> {
        let requested =
            tables(Selected::OnRequest).filter(|table| self.domains.decision(table) == Some(true));
        let mut activity: Vec<_> = requested.collect();
        if !activity.is_empty() {
            activity.extend(tables(Selected::WithOthers));
        }
        activity
    }

    pub fn settings(&self) -> Result<Run> {
        self.check()?;
        let mut run = Run::new();
        let selected = operations().filter(|&(table, _, name)| self.includes(table, name));
        selected.for_each(|(_, index, _)| run.select(index));
        for table in self.activity() {
            table.operations().for_each(|(index, _)| run.select(index));
        }
        ensure!(
            run.selected.iter().any(|&bits| bits != 0),
            "these flags leave nothing to trace; `roctap list` with the same flags shows what they select"
        );
        Ok(run)
    }

    fn includes(&self, table: &Table, name: &str) -> bool {
        let matches = |globs: &[Pattern]| globs.iter().any(|glob| glob.matches(name));
        self.domains.include(table)
            && (self.include.is_empty() || matches(&self.include))
            && !matches(&self.exclude)
    }

    fn check(&self) -> Result<()> {
        for (flag, globs) in [("--include", &self.include), ("--exclude", &self.exclude)] {
            for glob in globs {
                let mut matching = operations()
                    .filter(|(.., name)| glob.matches(name))
                    .peekable();
                let Some(&(table, ..)) = matching.peek() else {
                    bail!(
                        "{flag} '{glob}' matches no function; did you mean '{}'? `roctap list` shows them all",
                        suggestion(glob.as_str())
                    );
                };
                ensure!(
                    flag == "--exclude" || matching.any(|(table, ..)| self.domains.include(table)),
                    "{flag} '{glob}' matches functions of {}, which the domain flags leave out; add its flag",
                    table.domain
                );
            }
        }
        Ok(())
    }
}

fn tables(selected: Selected) -> impl Iterator<Item = &'static Table> {
    TABLES
        .iter()
        .filter(move |table| table.selected == selected)
}

/// Every operation that users can choose: its table, its index and its name.
fn operations() -> impl Iterator<Item = (&'static Table, usize, &'static str)> {
    tables(Selected::ByName).flat_map(|table| {
        table
            .operations()
            .map(move |(index, name)| (table, index, name))
    })
}

pub fn selected_names(settings: &Run) -> impl Iterator<Item = (&'static str, &'static str)> {
    let selected = operations().filter(|&(_, index, _)| is_selected(&settings.selected, index));
    selected.map(|(table, _, name)| (table.domain, name))
}

/// A glob that does match, and is near to `glob`.
fn suggestion(glob: &str) -> String {
    let names = || operations().map(|(.., name)| name);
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
