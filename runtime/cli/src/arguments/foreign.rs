//! The flags of rocprofv3 that roctap does not have.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Command};

use super::lists::truth_of;

/// How flags begin, and why roctap refuses them unless they are turned off.
const REFUSED: [(&str, &str); 3] = [
    (
        "--pmc --counter -E --extra-counters -L --list-avail --list-metrics --spm",
        "hardware counters need AMD's aqlprofile library to program the GPU; use rocprofv3 for them",
    ),
    (
        "--pc-sampling",
        "sampling needs the driver's trap handler; use rocprofv3 for it",
    ),
    (
        "--advanced-thread-trace --att",
        "thread trace needs AMD's aqlprofile library and its decoder; use rocprofv3 for it",
    ),
];

#[derive(Clone, Copy)]
enum Takes {
    Switch,
    Value,
    /// Ranges of numbers, such as `1-3 [5,7]`.
    Ranges,
}

/// How flags begin, what follows them, and why they have no effect.
const WITHOUT_EFFECT: [(&str, Takes, &str); 8] = [
    (
        "--perfetto-",
        Takes::Value,
        "roctap writes Perfetto's file itself, with no buffer that could fill",
    ),
    (
        "--disable-signal-handlers",
        Takes::Switch,
        "roctap installs no signal handler in the program",
    ),
    (
        "--kernel-iteration-range",
        Takes::Ranges,
        "it applies to counters and thread trace",
    ),
    (
        "--process-sync",
        Takes::Switch,
        "roctap's processes need not wait for each other",
    ),
    (
        "--suppress-marker-preload --readlink --realpath",
        Takes::Switch,
        NO_LIBRARIES,
    ),
    (
        "--rocm-root --sdk-soversion --sdk-version",
        Takes::Value,
        NO_LIBRARIES,
    ),
    (
        "--attach-children --attach-sync-output",
        Takes::Switch,
        "roctap always records the whole process tree, and exports before it returns",
    ),
    (
        "--benchmark-mode",
        Takes::Value,
        "it measures rocprofv3 itself",
    ),
];

const NO_LIBRARIES: &str = "roctap loads none of rocprofv3's libraries";

pub struct Parsed {
    pub matches: ArgMatches,
    /// What is left of the words.
    pub words: Vec<OsString>,
    /// One for each flag that has no effect.
    pub notes: Vec<String>,
}

/// Leaves out the foreign flags that do no harm, and explains the others.
pub fn parse(command: &Command, mut words: Vec<OsString>) -> Result<Parsed, clap::Error> {
    let mut notes = Vec::new();
    loop {
        let error = match command.clone().try_get_matches_from(&words) {
            Ok(matches) => {
                return Ok(Parsed {
                    matches,
                    words,
                    notes,
                });
            }
            Err(error) if error.kind() == ErrorKind::UnknownArgument => error,
            Err(error) => return Err(error),
        };
        let flag = error
            .get(ContextKind::InvalidArg)
            .map(ToString::to_string)
            .unwrap_or_default();
        let is_among = |beginnings: &str| beginnings.split(' ').any(|it| flag.starts_with(it));
        let reason = REFUSED.iter().find(|it| is_among(it.0)).map(|it| it.1);
        let without_effect = WITHOUT_EFFECT.iter().find(|it| is_among(it.0));
        if reason.is_none() && without_effect.is_none() && !flag.ends_with("-trace") {
            return Err(error);
        }
        let takes = without_effect.map_or(Takes::Switch, |it| it.1);
        let is_off = remove(&mut words, &flag, takes).map(|value| truth_of(&value) == Some(false));
        let message = match (is_off, without_effect, reason) {
            (Some(_), Some((.., why)), _) => {
                notes.push(format!("note: {flag} has no effect, since {why}"));
                continue;
            }
            (Some(true), None, _) => continue,
            (.., Some(reason)) => {
                format!("roctap does not have rocprofv3's flag {flag}: {reason}\n")
            }
            // The definitions say which of these there are.
            _ => {
                let similar = error.get(ContextKind::SuggestedArg);
                let similar = similar.map(|other| format!(" (the nearest is {other})"));
                format!(
                    "roctap does not have the flag {flag}{}: `roctap list` shows what it can trace\n",
                    similar.unwrap_or_default()
                )
            }
        };
        return Err(clap::Error::raw(ErrorKind::UnknownArgument, message));
    }
}

/// Removes a flag with its values, and returns the first of those.
fn remove(words: &mut Vec<OsString>, flag: &str, takes: Takes) -> Option<String> {
    let text = |word: &OsString| word.to_string_lossy().into_owned();
    let position = words
        .iter()
        .position(|word| text(word).split('=').next() == Some(flag))?;
    if let Some((_, value)) = text(&words.remove(position)).split_once('=') {
        return Some(value.to_owned());
    }
    // Without `--`, a word such as `false` may be the program.
    let has_separator = words.iter().any(|word| word == "--");
    let following = words[position..]
        .iter()
        .map(text)
        .take_while(|word| word != "--");
    let values: Vec<String> = match takes {
        Takes::Switch => following
            .take(1)
            .filter(|it| has_separator && truth_of(it).is_some())
            .collect(),
        Takes::Value => following.take(1).collect(),
        Takes::Ranges => following
            .take_while(|it| it.starts_with(|first: char| first == '[' || first.is_ascii_digit()))
            .collect(),
    };
    words.drain(position..position + values.len());
    Some(values.into_iter().next().unwrap_or_default())
}
