//! The `roctap` command.
//!
//! `trace` starts a program with the recorder preloaded, and waits for it to leave a raw trace.
//! The verbs in `report` turn raw traces into summaries, listings and files, and `trace` ends by
//! doing the same. Those in `control` act on a trace that is still running.
//! This crate has the flags, the files' names and the terminal. The work itself is
//! in `roctap-reader`, `roctap-model` and `roctap-reports`.

mod arguments;
mod control;
mod doctor;
mod list;
mod monitor;
mod placeholders;
mod recorder_library;
mod report;
mod selection;
mod signals;
mod trace;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};

/// What a rank's lines on standard error begin with.
static LABEL: OnceLock<String> = OnceLock::new();

/// Traces ROCm and OpenMP programs.
#[derive(Parser)]
#[command(version, disable_version_flag = true)]
struct Cli {
    /// Print the version
    #[arg(short = 'v', short_alias = 'V', long, action = clap::ArgAction::Version)]
    version: (),

    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    /// Run a program and record its calls. The verb may be left out before a flag
    #[command(args_override_self = true)]
    Trace(Box<trace::Options>),
    /// Show where the time went in raw traces
    Summary(report::SummaryVerb),
    /// Tell why a traced program is slow, and what to try
    Analyze(report::AnalyzeVerb),
    /// Show what changed between two runs
    Diff(report::DiffVerb),
    /// Open raw traces in Perfetto's page
    Open(report::OpenVerb),
    /// List the calls of raw traces in time order, as strace does
    Print(report::PrintVerb),
    /// Convert raw traces for Perfetto, SQLite or scripts
    Export(report::ExportVerb),
    /// Start recording in a program that runs under `trace`
    Start(Box<control::StartVerb>),
    /// Stop recording, and let the program run on
    Stop(control::StopVerb),
    /// Show whether a trace is recording, and how large it is
    Status(control::StatusVerb),
    /// Copy a running trace, without stopping the program
    Snapshot(control::SnapshotVerb),
    /// List the functions that `trace` would record with the same flags
    List(list::ListVerb),
    /// Check roctap on this machine's GPUs, and print a report
    Doctor(doctor::DoctorVerb),
    /// Print a script that completes roctap's verbs and flags in a shell
    Completions { shell: clap_complete::Shell },
    /// Write the embedded recorder into a folder, for an installation
    #[command(hide = true)]
    UnpackRecorder { folder: PathBuf },
    /// Look after a running trace on a further host
    #[command(hide = true, name = roctap_live::MONITOR_VERB)]
    Monitor { folder: PathBuf },
    /// Run the doctor's memsets and copies
    #[command(hide = true, name = doctor::WORKLOAD_VERB)]
    DoctorWorkload(doctor::WorkloadVerb),
}

fn main() -> ExitCode {
    let plain = |outcome: anyhow::Result<()>| (outcome.map(|()| ExitCode::SUCCESS), 1);
    let is_spelling = |flag: &str| ["truncate-kernels", "mangled-kernels"].contains(&flag);
    let (cli, job) = arguments::parse::<Cli>(&|given, other| {
        selection::covers(given, other) || is_spelling(given) && is_spelling(other)
    });
    let (outcome, failure) = match cli.verb {
        Verb::Trace(mut options) => (trace::run(&mut options, job), trace::OWN_FAILURE),
        Verb::Summary(verb) => plain(verb.run()),
        Verb::Analyze(verb) => plain(verb.run()),
        Verb::Diff(verb) => (verb.run(), 1),
        Verb::Open(verb) => plain(verb.run()),
        Verb::Print(verb) => plain(verb.run()),
        Verb::Export(verb) => plain(verb.run()),
        Verb::Start(verb) => plain(verb.run()),
        Verb::Stop(verb) => plain(verb.run()),
        Verb::Status(verb) => plain(verb.run()),
        Verb::Snapshot(verb) => plain(verb.run()),
        Verb::List(verb) => plain(verb.run()),
        Verb::Doctor(verb) => (verb.run(), 1),
        Verb::DoctorWorkload(verb) => (verb.run(), 1),
        Verb::Completions { shell } => plain(print_completions(shell)),
        Verb::Monitor { folder } => {
            plain(monitor::start_on_further_host(&folder).map_err(Into::into))
        }
        Verb::UnpackRecorder { folder } => plain(recorder_library::unpack_all(&folder)),
    };
    outcome.unwrap_or_else(|error| {
        say(format_args!("{error:#}"));
        ExitCode::from(failure)
    })
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "roctap", &mut script);
    to_stdout(|out| out.write_all(&script)).map(drop)
}

/// Gives `None` if the reader has seen enough and left, as `head` does.
fn to_stdout<T>(write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> anyhow::Result<Option<T>> {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|written| out.flush().map(|()| written)) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(None),
        outcome => outcome.map(Some).context("cannot write to standard output"),
    }
}

/// Unlike `eprintln!`, it survives a closed standard error.
fn say(message: impl std::fmt::Display) {
    // Paths come from traces and from programs' arguments, so they may hold escape sequences.
    let message = message.to_string();
    let lines = Vec::from_iter(message.split('\n').map(roctap_model::text::printable));
    to_stderr(&format!("roctap: {}\n", lines.join("\n")));
}

/// The ranks of a job share the stream, so each labels its lines and writes them in one piece.
fn to_stderr(text: &str) {
    let label = LABEL.get().map_or("", String::as_str);
    let labelled = String::from_iter(text.split_inclusive('\n').flat_map(|line| [label, line]));
    _ = io::stderr().write_all(labelled.as_bytes());
}
