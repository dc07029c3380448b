//! The `roctap` command.

mod recorder_library;
mod trace;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Traces ROCm and OpenMP programs.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    /// Run a program and record its calls
    Trace(trace::Options),
    /// Write the embedded recorder into a folder, for an installation
    #[command(hide = true)]
    UnpackRecorder { folder: PathBuf },
}

fn main() -> ExitCode {
    let (outcome, failure) = match Cli::parse().verb {
        Verb::Trace(options) => (trace::run(&options), trace::OWN_FAILURE),
        Verb::UnpackRecorder { folder } => (
            recorder_library::unpack(&folder).map(|_| ExitCode::SUCCESS),
            1,
        ),
    };
    outcome.unwrap_or_else(|error| {
        say(format_args!("{error:#}"));
        ExitCode::from(failure)
    })
}

/// Unlike `eprintln!`, it survives a closed standard error.
fn say(message: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "roctap: {message}");
}
