//! `roctap trace`: runs a program with the recorder preloaded, then reports.

mod diagnosis;
mod environment;
mod folder;
mod name_lock;
mod program;
mod windows;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use roctap_format::run::Run;
use roctap_reader::Trace;
use roctap_reports::export::Stem;

use self::name_lock::NameLock;
use self::program::Program;
use self::windows::WindowOptions;
use crate::monitor::Monitor;
use crate::placeholders::Facts;
use crate::report::{Occasion, OutputOptions};
use crate::selection::Selection;
use crate::{recorder_library, say, signals};

/// As `env` and `timeout` do, so that a script can tell our failures from the program's.
pub const OWN_FAILURE: u8 = 125;
const CANNOT_RUN: u8 = 126;
const NOT_FOUND: u8 = 127;

#[derive(clap::Args)]
pub struct Options {
    /// Stop recording when the raw trace has this size, such as 500M or 2G
    #[arg(long, value_name = "SIZE", value_parser = folder::parse_size)]
    max_size: Option<u64>,

    /// Run a GCC-built program on LLVM's OpenMP runtime, which has OMPT
    #[arg(long, value_name = "LIBRARY", num_args = 0..=1, require_equals = true, default_missing_value = "libomp.so.5")]
    libomp: Option<PathBuf>,

    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    command: Vec<OsString>,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    windows: WindowOptions,

    #[command(flatten)]
    output: OutputOptions,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let mut settings = options.selection.settings()?;
    settings.windows = options.windows.settings()?;
    environment::check_placement()?;
    let inherited = signals::take_over();
    let mut command = Command::new(&options.command[0]);
    command.args(&options.command[1..]);
    environment::prepare(
        &mut command,
        &recorder_library::locate()?,
        options.libomp.as_deref(),
    )?;
    let program = Program::fork(command, &inherited)?;

    let mut names = Names::choose(options, &Facts::of_launch(&options.command, program.pid()));
    settings.max_bytes = options.max_size.unwrap_or(u64::MAX);
    settings.windows.origin = windows::now();
    settings.replaces_libgomp = options.libomp.is_some().into();
    settings.id = fastrand::u64(..);
    let own_path = std::env::current_exe().unwrap_or_default();
    _ = (&mut settings.command_path[..]).write(own_path.as_os_str().as_encoded_bytes());
    let (folder, number) = folder::create(&names.raw, &settings)?;
    let monitor = Monitor::start(&folder, &settings)
        .inspect_err(|_| _ = std::fs::remove_dir_all(&folder))
        .context("cannot start a process")?;
    let name_lock = NameLock::take(&names.exported.0, number == 1);
    if name_lock.is_none() {
        names
            .exported
            .0
            .as_mut_os_string()
            .push(format!(".{number}"));
    }

    let status = program.run(&folder);
    drop(monitor);
    let status = match status {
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

    if let Err(error) = report(options, &folder, &names.exported, &settings) {
        say(format_args!("{error:#}"));
        if folder.exists() {
            say(format_args!(
                "the raw trace is kept in {}",
                folder.display()
            ));
        }
        if status.success() {
            return Ok(ExitCode::from(OWN_FAILURE));
        }
    }
    drop(name_lock);
    Ok(signals::pass_on(status))
}

/// How the names of a run's files begin.
struct Names {
    raw: PathBuf,
    exported: Stem,
}

impl Names {
    fn choose(options: &Options, facts: &Facts) -> Self {
        let (folder, name) = options.output.patterns();
        let mut pattern = folder
            .unwrap_or(".".as_ref())
            .join(name.unwrap_or("%hostname%/%pid%".as_ref()));
        // A name such as `.` or `runs/` is a folder's, and the files belong inside it.
        let whole = facts.expand(&pattern);
        if let Some("" | "." | "..") = whole.to_string_lossy().rsplit('/').next() {
            pattern.push("%pid%");
        }
        let raw = facts.expand(&pattern);
        let mut exported = raw.clone();
        // Ranks that were given one name must not overwrite each other.
        if let Some(rank) = facts.rank.filter(|_| !facts.tells_ranks_apart(&pattern)) {
            exported.as_mut_os_string().push(format!(".rank{rank}"));
        }
        Self {
            raw,
            exported: Stem(exported),
        }
    }
}

fn report(options: &Options, folder: &Path, stem: &Stem, settings: &Run) -> Result<()> {
    let trace = Trace::open(&[folder])?;
    options
        .output
        .write(&trace, stem, Occasion::AfterRun(settings))?;
    diagnosis::explain_gaps(&trace, &options.selection, &options.windows)
        .into_iter()
        .for_each(say);
    options
        .output
        .inform(format_args!("raw trace: {}", folder.display()));
    Ok(())
}
