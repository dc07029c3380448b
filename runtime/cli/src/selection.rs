//! Which operations a run records.

use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use glob::Pattern;
use roctap_catalog::{Selected, TABLES, Table, WITH_STACK};
use roctap_format::run::{Run, is_selected, select};

use crate::arguments::{ALL_CATEGORIES, Switch, truth_of};

pub const MARKER_API: &str = "marker";

struct DomainFlag {
    long: &'static str,
    short: Option<char>,
    /// Positions in `TABLES`.
    tables: Vec<usize>,
    help: String,
    categories: Categories,
}

type Categories = &'static [(&'static str, &'static [&'static str])];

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
            categories: &[],
        },
        DomainFlag {
            long: "runtime-trace",
            short: Some('r'),
            tables: tables(|table| table.is_runtime),
            help: format!("Everything but {}", system_flags().join(" and ")),
            categories: &[],
        },
    ];
    let own = roctap_catalog::FLAGS.iter().map(|flag| DomainFlag {
        long: flag.name,
        short: None,
        tables: flag.tables.into(),
        help: flag.help.into(),
        categories: flag.categories,
    });
    groups.into_iter().chain(own).collect()
});

/// Whether one domain flag decides all that the other does.
pub fn covers(wider: &str, narrower: &str) -> bool {
    let tables = |name| FLAGS.iter().find(|it| it.long == name).map(|it| &it.tables);
    let both = tables(wider).zip(tables(narrower));
    both.is_some_and(|(wider, narrower)| narrower.iter().all(|it| wider.contains(it)))
}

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

#[derive(Clone)]
struct Choice {
    is_on: bool,
    /// The operations of the categories that were named.
    only: Option<Vec<&'static str>>,
}

impl Choice {
    fn parse(categories: Categories, text: &str) -> Result<Self, String> {
        if let Some(is_on) = truth_of(text) {
            return Ok(Self { is_on, only: None });
        }
        let mut only = Some(Vec::new());
        for word in text.split([',', ' ']).map(str::to_lowercase) {
            match categories.iter().find(|it| it.0 == word) {
                Some((_, names)) => only.iter_mut().for_each(|only| only.extend(*names)),
                None if word == ALL_CATEGORIES && !categories.is_empty() => only = None,
                None => return Err(format!("write yes or no{}", Self::others(categories))),
            }
        }
        Ok(Self { is_on: true, only })
    }

    fn others(categories: Categories) -> String {
        let names = Vec::from_iter(categories.iter().map(|it| it.0));
        match categories {
            [] => String::new(),
            _ => format!(
                ", or some of the categories {}, {ALL_CATEGORIES}",
                names.join(", ")
            ),
        }
    }
}

/// The domain flags that were given.
struct Domains(Vec<(&'static DomainFlag, Choice)>);

impl Domains {
    /// What the most particular flag that covers `table` says, if one was given.
    fn decision(&self, table: &Table) -> Option<&Choice> {
        let decisive = self
            .0
            .iter()
            .rfind(|(flag, _)| flag.tables.contains(&table.index));
        decisive.map(|(_, choice)| choice)
    }

    fn include(&self, table: &Table) -> bool {
        let by_default = || self.0.iter().all(|(_, choice)| !choice.is_on);
        self.decision(table).map_or_else(by_default, |it| it.is_on)
    }
}

impl Args for Domains {
    fn augment_args(command: Command) -> Command {
        let argument = |flag: &'static DomainFlag| {
            let alias =
                (!flag.categories.is_empty()).then(|| &*format!("{}-operations", flag.long).leak());
            Arg::new(flag.long)
                .long(flag.long)
                .aliases(alias)
                .short(flag.short)
                .help(flag.help.clone() + &Choice::others(flag.categories))
                .switch()
                .value_parser(|text: &str| Choice::parse(flag.categories, text))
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
            .filter_map(|flag| Some((flag, matches.get_one::<Choice>(flag.long)?.clone())));
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

#[derive(Args)]
#[command(next_help_heading = "What to trace (default: everything; =no turns a domain off)")]
pub struct Selection {
    #[command(flatten)]
    domains: Domains,

    /// Only the functions that match, such as 'hsa_signal_*,omp_task_*'
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    pub include: Vec<Pattern>,

    /// None of the functions that match
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    exclude: Vec<Pattern>,

    /// Record the call stack of each launch, copy, allocation and synchronization, and of the functions that match
    #[arg(long, value_name = "GLOB", num_args = 0..=1, require_equals = true, value_delimiter = ',', default_missing_value = "yes")]
    stacks: Vec<Pattern>,

    /// Whether another option needs markers, which are then traced whatever the flags say.
    #[arg(skip)]
    pub needs_markers: bool,
}

impl Selection {
    pub fn is_given(&self) -> bool {
        let globs = [&self.include, &self.exclude, &self.stacks];
        !self.domains.0.is_empty() || globs.iter().any(|it| !it.is_empty())
    }

    pub fn includes_api(&self, api: &str) -> bool {
        operations().any(|(table, _, name)| table.api == api && self.includes(table, name))
    }

    /// Globs do not apply to GPU activity, but with `--include` it needs a flag that asks for it.
    pub fn activity(&self) -> Vec<&'static Table> {
        let requested = tables(Selected::OnRequest).filter(|table| {
            self.domains.include(table)
                && (self.include.is_empty() || self.domains.decision(table).is_some())
        });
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
        selected.for_each(|(_, index, _)| select(&mut run.selected, index));
        for table in self.activity() {
            table
                .operations()
                .for_each(|(index, _)| select(&mut run.selected, index));
        }
        for (_, index, name) in operations().filter(|_| self.has_stacks()) {
            let is_named = self.stack_globs().any(|glob| glob.matches(name));
            if is_named {
                select(&mut run.always_with_stack, index);
            }
            if is_named || WITH_STACK.contains(&name) {
                select(&mut run.with_stack, index);
            }
        }
        ensure!(
            run.selected.iter().any(|&bits| bits != 0),
            "these flags leave nothing to trace; `roctap list` with the same flags shows what they select"
        );
        Ok(run)
    }

    fn has_stacks(&self) -> bool {
        let last = self.stacks.last();
        last.is_some_and(|it| truth_of(it.as_str()) != Some(false))
    }

    fn stack_globs(&self) -> impl Iterator<Item = &Pattern> {
        let is_glob = |it: &&Pattern| self.has_stacks() && truth_of(it.as_str()).is_none();
        self.stacks.iter().filter(is_glob)
    }

    fn includes(&self, table: &Table, name: &str) -> bool {
        let matches = |globs: &[Pattern]| globs.iter().any(|glob| glob.matches(name));
        let decision = self.domains.decision(table);
        if self.needs_markers && table.api == MARKER_API {
            return true;
        }
        // GPU work has its stack from its call, so a higher runtime's calls come with the flag.
        let has_stack = self.has_stacks() && table.is_runtime && WITH_STACK.contains(&name);
        if has_stack || self.stack_globs().any(|glob| glob.matches(name)) {
            return !matches(&self.exclude);
        }
        self.domains.include(table)
            && decision
                .and_then(|it| it.only.as_ref())
                .is_none_or(|only| only.contains(&name))
            && (self.include.is_empty() || matches(&self.include))
            && !matches(&self.exclude)
    }

    fn check(&self) -> Result<()> {
        let stacks = Vec::from_iter(self.stack_globs().cloned());
        for (flag, globs) in [
            ("--include", &self.include),
            ("--exclude", &self.exclude),
            ("--stacks", &stacks),
        ] {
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
                    flag != "--include" || matching.any(|(table, ..)| self.domains.include(table)),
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
