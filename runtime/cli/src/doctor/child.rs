//! Runs the workload in a process of its own, so that a hang or a crash can be reported.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, io};

use anyhow::{Context, Result};
use roctap_format::run::TABLE_LOG_VARIABLE;
use rustix::process::{Signal, set_parent_process_death_signal};

use super::journal::Journal;
use super::report::Verdict;

pub const WORKLOAD_VERB: &str = "doctor-workload";
pub const TABLE_LOG: &str = "tables.txt";

/// A process that is stuck in the driver may never end, even when it is killed.
const TIME_TO_DIE: Duration = Duration::from_secs(5);
const OUTPUT_LINES: usize = 10;

pub fn raw_trace(folder: &Path) -> PathBuf {
    folder.join("traced.roctap")
}

pub struct Run {
    /// As far as the workload came.
    pub journal: Journal,
    pub verdict: Verdict,
}

impl Run {
    pub fn untraced(folder: &Path, hip: Option<&Path>, limit: Duration) -> Result<Self> {
        let command = Command::new(own_path()?);
        Self::of(command, &folder.join("untraced"), hip, limit)
    }

    pub fn traced(folder: &Path, hip: Option<&Path>, limit: Duration) -> Result<Self> {
        let mut command = Command::new(own_path()?);
        command.args(["trace", "--runtime-trace", "--log-level=error"]);
        // The summary would push the program's last words out of the report.
        command.args([
            "--summary",
            "--summary-output-file=summary",
            "-o",
            "traced",
            "-d",
        ]);
        command.arg(folder).arg("--").arg(own_path()?);
        command.env(TABLE_LOG_VARIABLE, folder.join(TABLE_LOG));
        // These stand for flags of `trace`, which could leave out what is checked.
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"ROCPROF_") {
                command.env_remove(name);
            }
        }
        Self::of(command, &folder.join("traced"), hip, limit)
    }

    fn of(mut command: Command, stem: &Path, hip: Option<&Path>, limit: Duration) -> Result<Self> {
        let [journal, log] = ["json", "log"].map(|it| stem.with_extension(it));
        let output =
            File::create(&log).with_context(|| format!("cannot write {}", log.display()))?;
        command.args([WORKLOAD_VERB, "--"]).arg(&journal).args(hip);
        command
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output);
        // SAFETY: it makes one system call.
        unsafe { command.pre_exec(die_with_parent) };
        let mut child = command.spawn().context("cannot start a process")?;
        let status = wait(&mut child, limit)?;
        if status.is_none() {
            // The workload dies with its parent, if that is `roctap trace`.
            child.kill()?;
            wait(&mut child, TIME_TO_DIE)?;
        }
        let journal = Journal::load(&journal).unwrap_or_else(|| Journal {
            stage: "starting".into(),
            ..Journal::default()
        });
        let verdict = verdict(&journal, status, limit).map_err(|reason| reason + &last_lines(&log));
        Ok(Self { journal, verdict })
    }
}

/// A hung workload must not keep the GPU after the doctor has gone.
pub fn die_with_parent() -> io::Result<()> {
    Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
}

fn own_path() -> Result<PathBuf> {
    env::current_exe().context("cannot find roctap's own file; mount /proc")
}

fn wait(child: &mut Child, limit: Duration) -> Result<Option<ExitStatus>> {
    let start = Instant::now();
    while child.try_wait()?.is_none() && start.elapsed() < limit {
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(child.try_wait()?)
}

fn verdict(journal: &Journal, status: Option<ExitStatus>, limit: Duration) -> Verdict {
    let stage = &journal.stage;
    match (status, &journal.error) {
        (_, Some(error)) => Err(format!("while {stage}: {error}")),
        (None, _) => Err(format!(
            "killed after {} while {stage}; if the machine is only slow, raise --time-limit",
            humantime::format_duration(limit)
        )),
        (Some(status), _) if status.success() && journal.is_complete => {
            Ok(format!("{} memsets and copies", journal.operations.len()))
        }
        (Some(status), _) => Err(format!("ended with {status} while {stage}")),
    }
}

/// Each begins with a line break.
fn last_lines(log: &Path) -> String {
    let output = fs::read(log).unwrap_or_default();
    let output = String::from_utf8_lossy(&output);
    let lines = Vec::from_iter(output.lines());
    let last = &lines[lines.len().saturating_sub(OUTPUT_LINES)..];
    last.iter().map(|line| format!("\n> {line}")).collect()
}
