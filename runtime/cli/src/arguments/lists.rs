//! Flags whose values follow as words of their own, as rocprofv3's users write them.

use std::ffi::OsString;

use clap::builder::{BoolishValueParser, TypedValueParser};
use clap::{Arg, ArgAction, Command};

pub const ALL_CATEGORIES: &str = "all";
const SWITCH_VALUE: &str = "BOOL";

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

/// What a word such as `yes` or `0` says.
pub fn truth_of(word: &str) -> Option<bool> {
    BoolishValueParser::new()
        .parse_ref(&Command::new(""), None, word.as_ref())
        .ok()
}

/// Turns `-f csv json` into `-f csv,json`, and `--hsa-trace no` into `--hsa-trace=no`. Left to take
/// such values itself, clap would also swallow a program or a trace that follows the flag.
pub fn attach_values(command: &Command, mut words: Vec<OsString>) -> Vec<OsString> {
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
            Some((flag, 0)) if is_switch(flag) && word.to_str().and_then(truth_of).is_some() => {
                Some("=")
            }
            Some((flag, taken)) if word.to_str().is_some_and(|it| is_category(flag, it)) => {
                Some(if taken == 0 { "=" } else { "," })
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
    let mut longs = flag
        .get_long()
        .into_iter()
        .chain(flag.get_all_aliases().unwrap_or_default());
    longs.any(|long| *word == *format!("--{long}"))
        || flag
            .get_short()
            .is_some_and(|short| *word == *format!("-{short}"))
}

/// Whether `word` names one of the flag's categories, or several.
fn is_category(flag: &Arg, word: &str) -> bool {
    let defined = roctap_catalog::FLAGS
        .iter()
        .find(|it| flag.get_long() == Some(it.name));
    let categories = defined.map_or(&[][..], |it| it.categories);
    let is_known = |word: &str| word == ALL_CATEGORIES || categories.iter().any(|it| it.0 == word);
    !categories.is_empty() && word.to_lowercase().split(',').all(is_known)
}

fn is_switch(flag: &Arg) -> bool {
    flag.get_value_names()
        .is_some_and(|names| names[0] == SWITCH_VALUE)
}

fn is_choice_in_list(flag: &Arg, word: &OsString) -> bool {
    let is_choice = |word: &str| {
        flag.get_possible_values()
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
