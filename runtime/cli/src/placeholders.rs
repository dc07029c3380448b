//! rocprofv3's placeholders in `-d` and `-o`, such as `%hostname%/%pid%`.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use jiff::{Timestamp, tz::TimeZone};
use regex_lite::{Captures, Regex};
use roctap_format::rank;
use roctap_reader::Process;
use rustix::process::{self, Pid};

/// What placeholders stand for, beside what the environment tells.
#[derive(Clone)]
pub struct Facts {
    command: Vec<String>,
    host: String,
    pid: u32,
    parent_pid: u32,
    pub rank: Option<u32>,
    launch: Timestamp,
}

impl Facts {
    pub fn of_launch(command: &[OsString], pid: u32) -> Self {
        Self {
            command: command
                .iter()
                .map(|word| word.to_string_lossy().into_owned())
                .collect(),
            host: rustix::system::uname()
                .nodename()
                .to_string_lossy()
                .into_owned(),
            pid,
            // rocprofv3 becomes the program, so to its users the parent is whoever ran the command.
            parent_pid: Pid::as_raw(process::getppid()) as u32,
            rank: rank::from_environment(),
            launch: Timestamp::now(),
        }
    }

    pub fn of_recorded(process: &Process) -> Self {
        Self {
            command: process.command.clone(),
            host: process.host.clone(),
            pid: process.pid,
            parent_pid: process.parent_pid,
            rank: process.rank,
            launch: Timestamp::from_nanosecond(process.wall_start.into()).unwrap_or_default(),
        }
    }

    /// What is no placeholder stays as it is.
    pub fn expand(&self, pattern: &Path) -> PathBuf {
        let Some(text) = pattern.to_str() else {
            return pattern.to_owned();
        };
        let placeholder = Regex::new(concat!(
            r"%(?:env|ENV)\{(\w+)\}%|(?:\$env|\$ENV|%q)\{(\w+)\}",
            r"|[%{](arg\d+|arg[vts]|tag|hostname|pp?id|p[gs]id|p?size|job|rank|nid|cwd|launch_(?:date|time))[%}]([-/_]*)",
            r"|%([hpjrs])",
        ))
        .expect("the expression is valid");
        let replace = |found: &Captures| {
            let group = |number| found.get(number).map(|it| it.as_str());
            if let Some(variable) = group(1).or(group(2)) {
                let separators = [' ', '\t', '/'];
                let value = env::var(variable).unwrap_or_default();
                return value
                    .trim_start_matches(separators)
                    .replace(separators, "_");
            }
            // An argument that the program lacks takes its separator with it.
            let value = self.value(group(3).or(group(5)).unwrap_or_default());
            value
                .map(|value| value + group(4).unwrap_or_default())
                .unwrap_or_default()
        };
        // A variable may hold placeholders too. Arguments are not searched for any.
        let is_variable = |found: &Captures| found.get(1).or(found.get(2)).is_some();
        let text = placeholder.replace_all(text, |found: &Captures| match is_variable(found) {
            true => replace(found),
            false => found[0].to_owned(),
        });
        placeholder.replace_all(&text, replace).into_owned().into()
    }

    /// Whether another rank would make another name of this pattern, on whichever host.
    pub fn tells_ranks_apart(&self, pattern: &Path) -> bool {
        let differs = |other: Self| other.expand(pattern) != self.expand(pattern);
        differs(Self {
            rank: self.rank.map(|rank| rank ^ 1),
            ..self.clone()
        }) || (differs(Self {
            pid: self.pid ^ 1,
            ..self.clone()
        }) && differs(Self {
            host: String::new(),
            ..self.clone()
        }))
    }

    fn value(&self, key: &str) -> Option<String> {
        let in_name = |word: &String| {
            word.trim()
                .replace('/', "_")
                .trim_start_matches('.')
                .trim_start_matches('_')
                .to_owned()
        };
        let words: Vec<String> = self.command.iter().map(in_name).collect();
        let arguments = words.get(1..).unwrap_or_default().join("_");
        let tag = self
            .command
            .first()
            .and_then(|it| it.rsplit('/').next())
            .unwrap_or_default();
        Some(match key {
            "argv" => words.join("_"),
            "argt" => format!("{tag}{arguments}"),
            "args" => arguments,
            "tag" => tag.to_owned(),
            "hostname" | "h" => self.host.replace('/', "_"),
            "pid" | "p" => self.pid.to_string(),
            "ppid" => self.parent_pid.to_string(),
            "pgid" => process::getpgrp().as_raw_pid().to_string(),
            "psid" => Pid::as_raw(process::getsid(None).ok()).to_string(),
            "psize" => {
                let children = std::fs::read_to_string(format!(
                    "/proc/{0}/task/{0}/children",
                    self.parent_pid
                ));
                children
                    .unwrap_or_default()
                    .split_whitespace()
                    .count()
                    .to_string()
            }
            "job" | "j" => env::var("SLURM_JOB_ID").unwrap_or("0".to_owned()),
            "rank" | "r" => self.rank.unwrap_or(0).to_string(),
            "size" | "s" => rank::count_from_environment().unwrap_or(1).to_string(),
            "nid" => self.rank.unwrap_or(self.pid).to_string(),
            "cwd" => env::current_dir()
                .unwrap_or(".".into())
                .to_string_lossy()
                .into_owned(),
            "launch_date" => self.launch_as("ROCPROF_DATE_FORMAT", "%F"),
            "launch_time" => self.launch_as("ROCPROF_TIME_FORMAT", "%F_%H.%M"),
            _ => words
                .get(key.strip_prefix("arg")?.parse::<usize>().ok()?)?
                .clone(),
        })
    }

    fn launch_as(&self, variable: &str, default: &str) -> String {
        let format = env::var(variable).unwrap_or(default.to_owned());
        jiff::fmt::strtime::format(&format, &self.launch.to_zoned_datetime(TimeZone::system()))
            .unwrap_or(format)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn facts() -> Facts {
        let command = ["./bin/app", "-n", "../in/%p"].map(OsString::from);
        Facts {
            host: "node7".to_owned(),
            rank: Some(3),
            ..Facts::of_launch(&command, 42)
        }
    }

    #[test]
    fn expands_each_form_once() {
        for (pattern, expected) in [
            ("%hostname%/{pid}_%rank%-%nid%", "node7/42_3-3"),
            ("%h%p%r", "node7423"),
            ("%tag%.%argt%", "app.app-n_in_%p"),
            ("%argv%", "bin_app_-n_in_%p"),
            ("%arg1%_%arg9%_x", "-n_x"),
            (
                "%env{CARGO_PKG_NAME}%,$ENV{CARGO_PKG_NAME},%q{ROCTAP_UNSET}.",
                "roctap,roctap,.",
            ),
            ("100%_{done}", "100%_{done}"),
        ] {
            assert_eq!(facts().expand(pattern.as_ref()), Path::new(expected));
        }
    }

    #[test]
    fn a_pid_tells_ranks_apart_only_with_its_host() {
        let verdicts =
            ["run", "%p", "%h", "%h/%p", "%r/run"].map(|it| facts().tells_ranks_apart(it.as_ref()));
        assert_eq!(verdicts, [false, false, false, true, true]);
    }
}
