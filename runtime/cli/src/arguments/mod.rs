//! Gathers the options from the command line, an input file and the environment, in that order of
//! precedence. The last two are turned into flags, so one parser checks them all.

mod foreign;
mod input_file;
mod lists;
mod variables;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, Parser};

pub use self::lists::{ALL_CATEGORIES, Switch, truth_of};
pub use self::variables::IN_NANOSECONDS;
use crate::say;

const TRACE: &str = "trace";

/// A flag that was given somewhere else than on the command line.
struct Setting {
    /// Its long name.
    flag: String,
    values: Vec<OsString>,
    /// Where it was given, for an error.
    origin: String,
}

/// Which of an input file's jobs this process runs, counted from 1.
#[derive(Clone, Copy)]
pub struct Job {
    pub number: usize,
    pub count: usize,
}

/// Holds the job's number when the command starts again for the next job.
pub const JOB_VARIABLE: &str = "ROCTAP_JOB";

/// Whether the first flag makes a setting of the second void, if that has a lower precedence.
pub type Overrules<'o> = &'o dyn Fn(&str, &str) -> bool;

pub fn parse<Cli: Parser>(overrules: Overrules) -> (Cli, Job) {
    let (matches, job) = gather(&Cli::command(), std::env::args_os().collect(), overrules)
        .unwrap_or_else(|error| {
            let plain = |error| clap::Error::raw(ErrorKind::InvalidValue, format!("{error:#}\n"));
            error.downcast::<clap::Error>().unwrap_or_else(plain).exit()
        });
    (
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()),
        job,
    )
}

fn gather(
    command: &Command,
    mut words: Vec<OsString>,
    overrules: Overrules,
) -> Result<(ArgMatches, Job)> {
    let is_rocprofv3 = words
        .first()
        .is_some_and(|it| Path::new(it).ends_with("rocprofv3"));
    if lacks_verb(command, &words, is_rocprofv3) {
        words.insert(1, TRACE.into());
    }
    let foreign::Parsed {
        matches,
        mut words,
        notes,
    } = foreign::parse(command, lists::attach_values(command, words))?;
    notes.iter().for_each(say);
    let mut job = Job {
        number: 1,
        count: 1,
    };
    let (Some(given), Some(verb)) = (
        matches.subcommand_matches(TRACE),
        command.find_subcommand(TRACE),
    ) else {
        return Ok((matches, job));
    };

    let mut layers = vec![variables::settings(verb)];
    if let Some(path) = given.get_one::<PathBuf>("input") {
        let mut jobs = input_file::read(path)?;
        ensure!(
            jobs.len() == 1 || path.is_file(),
            "{} is read again for each job, so it must be a regular file",
            path.display()
        );
        // A slip in a later job should not wait until the earlier ones have run.
        jobs.iter()
            .flatten()
            .try_for_each(|it| check(command, it).map(drop))?;
        let number = std::env::var(JOB_VARIABLE)
            .ok()
            .and_then(|it| it.parse().ok());
        job = Job {
            number: number.unwrap_or(1).clamp(1, jobs.len()),
            count: jobs.len(),
        };
        layers.insert(0, jobs.swap_remove(job.number - 1));
    }
    if is_rocprofv3 {
        let (flag, values) = ("output-format".to_owned(), vec!["rocpd".into()]);
        layers.push(vec![Setting {
            flag,
            values,
            origin: String::new(),
        }]);
    }

    let is_given =
        |flag: &&Arg| given.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
    let mut decided = Vec::from_iter(
        verb.get_arguments()
            .filter(is_given)
            .filter_map(Arg::get_long),
    );
    let long_of = |setting: &Setting| flag_named(verb, &setting.flag).and_then(Arg::get_long);
    let mut added = Vec::new();
    for layer in &layers {
        let is_open = |flag: &str| !decided.iter().any(|&it| it == flag || overrules(it, flag));
        for setting in layer.iter().filter(|it| long_of(it).is_none_or(is_open)) {
            let (flags, notes) = check(command, setting)?;
            notes.iter().for_each(say);
            added.extend(flags);
        }
        decided.extend(layer.iter().filter_map(long_of));
    }
    if added.is_empty() {
        return Ok((matches, job));
    }
    words.splice(2..2, added);
    Ok((command.clone().try_get_matches_from(words)?, job))
}

fn lacks_verb(command: &Command, words: &[OsString], is_rocprofv3: bool) -> bool {
    let Some(first) = words.get(1).map(|it| it.to_string_lossy()) else {
        return false;
    };
    match &*first {
        "-v" | "-V" | "--version" => false,
        "-h" | "--help" => is_rocprofv3,
        word => word.starts_with('-') || is_rocprofv3 && command.find_subcommand(word).is_none(),
    }
}

fn flag_named<'c>(verb: &'c Command, name: &str) -> Option<&'c Arg> {
    let has_alias = |flag: &Arg| flag.get_all_aliases().is_some_and(|it| it.contains(&name));
    verb.get_arguments()
        .find(|flag| flag.get_long() == Some(name) || has_alias(flag))
}

/// The words that a setting stands for, and any notes on it.
fn check(command: &Command, setting: &Setting) -> Result<(Vec<OsString>, Vec<String>)> {
    let Setting {
        flag,
        values,
        origin,
    } = setting;
    ensure!(
        !["", "input", "help"].contains(&flag.as_str()),
        "{origin}: a job cannot have this key; remove it"
    );
    let own = command
        .find_subcommand(TRACE)
        .and_then(|verb| flag_named(verb, flag));
    // A list of categories is one value.
    let joined = [values.join(",".as_ref())];
    let is_repeated = own.is_some_and(|it| matches!(it.get_action(), clap::ArgAction::Append));
    let values = if is_repeated { &values[..] } else { &joined };
    let mut words: Vec<OsString> = vec!["roctap".into(), TRACE.into()];
    words.extend(
        values
            .iter()
            .map(|value| OsString::from_iter([format!("--{flag}=").as_ref(), &**value])),
    );
    words.extend(["--".into(), "program".into()]);
    let parsed = foreign::parse(command, words).map_err(|error| {
        // The usage that follows is about command lines.
        let whole = error.to_string();
        let lines = whole
            .lines()
            .take_while(|it| !it.starts_with("Usage:") && !it.starts_with("For more"));
        let lines = lines.filter(|it| !it.is_empty() && !it.contains("as a value, use"));
        anyhow!(
            "{origin}: {}",
            Vec::from_iter(lines)
                .join("\n")
                .trim_start_matches("error: ")
        )
    })?;
    Ok((
        parsed.words[2..parsed.words.len() - 2].to_vec(),
        parsed.notes,
    ))
}
