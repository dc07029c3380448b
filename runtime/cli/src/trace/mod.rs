//! `roctap trace`: runs a program with the recorder preloaded, then reports.

mod diagnosis;
mod environment;
mod folder;
mod program;
mod selection;
mod signals;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;
use roctap_reader::Trace;

use self::program::Program;
use self::selection::Selection;
use crate::{recorder_library, say};

/// As `env` and `timeout` do, so that a script can tell our failures from the program's.
pub const OWN_FAILURE: u8 = 125;
const CANNOT_RUN: u8 = 126;
const NOT_FOUND: u8 = 127;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,

    /// Where the raw trace and the output files go
    #[arg(short = 'd', long, value_name = "DIR", default_value = ".")]
    output_directory: PathBuf,

    /// How their names begin [default: HOST/PID]
    #[arg(short = 'o', long, value_name = "NAME")]
    output_file: Option<PathBuf>,

    /// Stop recording when the raw trace has this size, such as 500M or 2G
    #[arg(long, value_name = "SIZE", value_parser = folder::parse_size)]
    max_size: Option<u64>,

    /// Run a GCC-built program on LLVM's OpenMP runtime, which has OMPT
    #[arg(long, value_name = "LIBRARY", num_args = 0..=1, require_equals = true, default_missing_value = "libomp.so.5")]
    libomp: Option<PathBuf>,

    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let inherited = signals::take_over();
    let mut command = Command::new(&options.command[0]);
    command.args(&options.command[1..]);
    environment::prepare(
        &mut command,
        &recorder_library::locate()?,
        options.libomp.as_deref(),
    )?;
    let program = Program::fork(command, &inherited)?;

    let host = rustix::system::uname()
        .nodename()
        .to_string_lossy()
        .into_owned();
    let name = options
        .output_file
        .clone()
        .unwrap_or_else(|| format!("{host}/{}", program.pid()).into());
    let mut settings = options.selection.settings();
    settings.max_bytes = options.max_size.unwrap_or(u64::MAX);
    let folder = folder::create(&options.output_directory.join(name), &settings)?;

    let status = match program.run(&folder) {
        Ok(status) => status,
        Err(error) => {
            _ = std::fs::remove_dir_all(&folder);
            say(format_args!(
                "cannot run {}: {error}",
                options.command[0].display()
            ));
            let is_missing = error.kind() == io::ErrorKind::NotFound;
            return Ok(ExitCode::from(if is_missing {
                NOT_FOUND
            } else {
                CANNOT_RUN
            }));
        }
    };
    inherited.release();

    if let Err(error) = report(options, &folder) {
        say(format_args!("{error:#}"));
        say(format_args!(
            "the raw trace is kept in {}",
            folder.display()
        ));
        if status.success() {
            return Ok(ExitCode::from(OWN_FAILURE));
        }
    }
    Ok(signals::pass_on(status))
}

fn report(options: &Options, folder: &Path) -> Result<()> {
    let trace = Trace::open(&[folder])?;
    trace.warnings().into_iter().for_each(say);
    diagnosis::explain_gaps(&trace, &options.selection)
        .into_iter()
        .for_each(say);
    say(format_args!("raw trace: {}", folder.display()));
    Ok(())
}
