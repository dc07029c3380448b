//! Reads command lines as rocprofv3's users write them.

use std::ffi::OsString;

use clap::builder::{BoolishValueParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, Parser};

const SWITCH_VALUE: &str = "BOOL";
/// Taken as a value of `-f`, so that it is refused as one and not run as a program.
const LACKING_FORMAT: &str = "otf2";

/// Beginnings of the flags of rocprofv3 that roctap lacks, with what to know or do instead.
const LACKING: &[(&[&str], &str)] = &[
    (
        &[
            "--pmc",
            "-E",
            "--extra-counters",
            "-L",
            "--list-avail",
            "--pc-sampling-",
            "--advanced-thread-trace",
            "--att",
        ],
        "it reads no hardware counters and takes no samples",
    ),
    (
        &[
            "--kernel-",
            "-M",
            "--mangled-kernels",
            "-T",
            "--truncate-kernels",
            "--group-by-queue",
            "-A",
            "--agent-index",
        ],
        "it does not filter, rename or regroup kernels and agents",
    ),
    (
        &["--perfetto-"],
        "it writes Perfetto's file itself, with no buffer that could fill",
    ),
    (
        &["--disable-signal-handlers"],
        "it installs no signal handler in the program",
    ),
    (&["--preload"], "set LD_PRELOAD, which roctap keeps"),
    (&["-i", "--input"], "give the options on the command line"),
    (
        &["-p", "--pid", "--attach"],
        "it cannot attach; start the program with `roctap trace`",
    ),
    (
        &[
            "--suppress-marker-preload",
            "--rocm-root",
            "--sdk-soversion",
            "--sdk-version",
            "--readlink",
            "--realpath",
            "--benchmark-mode",
            "--echo",
            "--process-sync",
        ],
        "leave it out",
    ),
];

pub trait Switch {
    /// Makes `--flag`, `--flag=no` and `--flag no` all work.
    fn switch(self) -> Self;
}

impl Switch for Arg {
    fn switch(self) -> Self {
        self.action(ArgAction::Set)
            .value_parser(BoolishValueParser::new())
            .value_name(SWITCH_VALUE)
            .hide_possible_values(true)
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
    }
}

pub fn parse<Cli: Parser>() -> Cli {
    let words = attach_values(&Cli::command(), std::env::args_os().collect());
    Cli::try_parse_from(words).unwrap_or_else(|error| explain(error).exit())
}

fn explain(error: clap::Error) -> clap::Error {
    let flag = error
        .get(ContextKind::InvalidArg)
        .map(ToString::to_string)
        .unwrap_or_default();
    let lacking = LACKING
        .iter()
        .find(|(beginnings, _)| beginnings.iter().any(|it| flag.starts_with(it)));
    let message = match lacking {
        _ if error.kind() != ErrorKind::UnknownArgument => return error,
        Some((_, advice)) => format!("roctap does not have rocprofv3's flag {flag}: {advice}\n"),
        // The definitions say which of these there are.
        None if flag.ends_with("-trace") => {
            let similar = error.get(ContextKind::SuggestedArg);
            let similar = similar.map(|other| format!(" (the nearest is {other})"));
            format!(
                "roctap does not have the flag {flag}{}: `roctap list` shows what it can trace\n",
                similar.unwrap_or_default()
            )
        }
        None => return error,
    };
    clap::Error::raw(ErrorKind::UnknownArgument, message)
}

/// Turns `-f csv json` into `-f csv,json`, and `--hsa-trace no` into `--hsa-trace=no`. Left to take
/// such values itself, clap would also swallow a program or a trace that follows the flag.
fn attach_values(command: &Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let Some(verb) = words.get(1).and_then(|verb| command.find_subcommand(verb)) else {
        return words;
    };
    // Without `--`, there is no telling where the program's own arguments begin.
    let runs_program = verb.get_arguments().any(Arg::is_trailing_var_arg_set);
    let end = words.iter().position(|word| word == "--");
    let rest = words.split_off(end.unwrap_or(if runs_program { 0 } else { words.len() }));

    let mut attached: Vec<OsString> = Vec::new();
    // The latest flag, and how many values it has taken.
    let mut open: Option<(&Arg, usize)> = None;
    for word in words {
        let separator = match open {
            Some((flag, 0))
                if is_switch(flag)
                    && BoolishValueParser::new()
                        .parse_ref(verb, None, &word)
                        .is_ok() =>
            {
                Some("=")
            }
            Some((flag, taken)) if is_choice_in_list(flag, &word) => {
                (taken > 0).then_some(",").or(Some(""))
            }
            _ => None,
        };
        open = match separator {
            Some(_) => open.map(|(flag, taken)| (flag, taken + 1)),
            None => verb
                .get_arguments()
                .find(|flag| is_spelled(flag, &word))
                .map(|flag| (flag, 0)),
        };
        match (separator, attached.last_mut()) {
            (Some(separator @ ("=" | ",")), Some(last)) => last.extend([separator.into(), word]),
            _ => attached.push(word),
        }
    }
    attached.extend(rest);
    attached
}

fn is_spelled(flag: &Arg, word: &OsString) -> bool {
    flag.get_long()
        .is_some_and(|long| *word == *format!("--{long}"))
        || flag
            .get_short()
            .is_some_and(|short| *word == *format!("-{short}"))
}

fn is_switch(flag: &Arg) -> bool {
    flag.get_value_names()
        .is_some_and(|names| names[0] == SWITCH_VALUE)
}

fn is_choice_in_list(flag: &Arg, word: &OsString) -> bool {
    let is_choice = |word: &str| {
        word == LACKING_FORMAT
            || flag
                .get_possible_values()
                .iter()
                .any(|it| it.matches(word, true))
    };
    flag.get_value_delimiter().is_some()
        && !flag.get_possible_values().is_empty()
        && word
            .to_str()
            .is_some_and(|word| word.split(',').all(is_choice))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[track_caller]
    fn check(typed: &str, expected: &str) {
        let words = |line: &str| {
            format!("roctap {line}")
                .split(' ')
                .map(OsString::from)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            attach_values(&crate::Cli::command(), words(typed)),
            words(expected)
        );
    }

    #[test]
    fn values_join_their_flag() {
        check(
            "trace -f csv json --hsa-trace no -S -- true",
            "trace -f csv,json --hsa-trace=no -S -- true",
        );
        check(
            "export -f csv rocpd a.roctap json",
            "export -f csv,rocpd a.roctap json",
        );
    }

    #[test]
    fn the_programs_words_are_left_alone() {
        for line in [
            "trace --hsa-trace true",
            "trace grep -f csv json",
            "trace -- grep -f csv json",
        ] {
            check(line, line);
        }
    }
}
