//! `roctap trace`: runs a program with the recorder preloaded, then reports.

mod diagnosis;
mod environment;
mod folder;
mod name_lock;
mod program;
mod ranks;
mod windows;

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{Context, Result, ensure};
use roctap_format::run::Run;
use roctap_reader::Trace;
use roctap_reports::export::Stem;

use self::environment::LibraryOptions;
use self::name_lock::NameLock;
use self::program::Program;
use self::ranks::RankOptions;
use self::windows::WindowOptions;
use crate::arguments::{JOB_VARIABLE, Job, Switch};
use crate::control::AttachOptions;
use crate::monitor::Monitor;
use crate::placeholders::Facts;
use crate::report::{Occasion, OutputOptions};
use crate::selection::Selection;
use crate::signals::Inherited;
use crate::{say, signals, to_stdout};

/// As `env` and `timeout` do, so that a script can tell our failures from the program's.
pub const OWN_FAILURE: u8 = 125;
const CANNOT_RUN: u8 = 126;
const NOT_FOUND: u8 = 127;

#[derive(clap::Args)]
pub struct Options {
    /// Stop recording when the raw trace has this size, such as 500M or 2G
    #[arg(long, value_name = "SIZE", value_parser = folder::parse_size)]
    max_size: Option<u64>,

    /// Keep only the newest events, within this size for each process, such as 64M
    #[arg(long, value_name = "SIZE", value_parser = folder::parse_ring_size)]
    ring: Option<u64>,

    /// Take further options from the `jobs` of a JSON or YAML file. The program runs once for each job
    #[arg(short = 'i', long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Print the program's command line with the variables that roctap sets, and do not run it
    #[arg(long, switch())]
    echo: Option<bool>,

    #[command(flatten)]
    libraries: LibraryOptions,

    /// The program and its arguments
    #[arg(
        required_unless_present = "attach",
        trailing_var_arg = true,
        value_name = "PROGRAM"
    )]
    command: Vec<OsString>,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    windows: WindowOptions,

    #[command(flatten)]
    attach: AttachOptions,

    #[command(flatten)]
    ranks: RankOptions,

    #[command(flatten)]
    output: OutputOptions,
}

pub fn run(options: &mut Options, job: Job) -> Result<ExitCode> {
    if options.attach.is_asked_for() {
        ensure!(
            options.command.is_empty(),
            "--attach is for a program that is running already; leave out either it or the program"
        );
        if options.selection.is_given() {
            say(
                "note: the flags that choose what to trace have no effect with --attach; give them when you start the program",
            );
        }
        return options
            .attach
            .run(&mut options.output)
            .map(|()| ExitCode::SUCCESS);
    }
    if options.libraries.traces_kokkos() {
        options.output.kernels.rename_unless_told_not_to();
    }
    options.selection.needs_markers =
        options.libraries.traces_kokkos() || options.output.kernels.renames_kernels();
    // SAFETY: no thread has been started.
    unsafe { options.ranks.apply() };
    options.ranks.check()?;
    if let Some(rank) = roctap_format::rank::from_environment() {
        _ = crate::LABEL.set(format!("[rank {rank}] "));
    }
    let mut settings = options.selection.settings()?;
    settings.windows = options.windows.settings()?;
    settings.counts_resumes = (options.windows.selected_regions_ref_count == Some(true)).into();
    environment::check_placement()?;
    options.output.check()?;
    let inherited = signals::take_over();
    let mut command = Command::new(&options.command[0]);
    command.args(&options.command[1..]);
    command.env_remove(JOB_VARIABLE);
    if roctap_format::rank::is_chosen() {
        environment::prepare(&mut command, &options.libraries)?;
    } else if options.echo != Some(true) {
        return Ok(run_untraced(command, &inherited, job));
    }
    if options.echo == Some(true) {
        return to_stdout(|out| writeln!(out, "{command:?}")).map(|_| ExitCode::SUCCESS);
    }
    let program = Program::fork(command, &inherited)?;

    let mut names = Names::choose(
        options,
        job,
        &Facts::of_launch(&options.command, program.pid.as_raw_pid() as u32),
    );
    settings.max_bytes = options.max_size.unwrap_or(u64::MAX);
    settings.ring_bytes = options.ring.unwrap_or(0);
    settings.windows.origin = roctap_live::now();
    roctap_live::control::begin(&mut settings.control, options.windows.paused == Some(true));
    settings.replaces_libgomp = options.libraries.libomp.is_some().into();
    settings.id = fastrand::u64(..);
    let own_path = std::env::current_exe().unwrap_or_default();
    _ = (&mut settings.command_path[..]).write(own_path.as_os_str().as_encoded_bytes());
    let (folder, number) = folder::create(&names.raw, &settings)?;
    let monitor = Monitor::start(&folder, &settings, program.pid)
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
            return Ok(cannot_run(&options.command[0], &error));
        }
    };
    inherited.release();

    if let Err(error) = report(options, &folder, &names, &settings) {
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
    Ok(go_on(status, &inherited, job))
}

/// A rank that is not traced still runs once for each job, or the others would wait for it.
fn run_untraced(mut command: Command, inherited: &Inherited, job: Job) -> ExitCode {
    inherited.restore_for(&mut command);
    let outcome = if job.number == job.count {
        Err(command.exec())
    } else {
        inherited.release();
        command.status()
    };
    match outcome {
        Ok(status) => go_on(status, inherited, job),
        Err(error) => cannot_run(command.get_program(), &error),
    }
}

/// Becomes the command for the next job if there is one and the program succeeded.
fn go_on(status: ExitStatus, inherited: &Inherited, job: Job) -> ExitCode {
    if job.number == job.count || !status.success() {
        return signals::pass_on(status);
    }
    let mut words = std::env::args_os();
    let mut next = Command::new(std::env::current_exe().unwrap_or_default());
    next.arg0(words.next().unwrap_or_default()).args(words);
    inherited.restore_for(next.env(JOB_VARIABLE, (job.number + 1).to_string()));
    let error = next.exec();
    cannot_run(next.get_program(), &error)
}

fn cannot_run(program: &OsStr, error: &io::Error) -> ExitCode {
    say(format_args!("cannot run {}: {error}", program.display()));
    ExitCode::from(match error.kind() {
        io::ErrorKind::NotFound => NOT_FOUND,
        _ => CANNOT_RUN,
    })
}

/// How the names of a run's files begin.
struct Names {
    raw: PathBuf,
    exported: Stem,
    /// Under a launcher, that of the files which all ranks share.
    of_job: Option<Stem>,
}

impl Names {
    fn choose(options: &Options, job: Job, facts: &Facts) -> Self {
        let (folder, name) = options.output.patterns();
        let name = name.unwrap_or("%hostname%/%pid%".as_ref());
        let mut pattern = folder.unwrap_or(".".as_ref()).to_owned();
        // An absolute name takes the folder's place.
        let name = match name
            .parent()
            .zip(name.file_name())
            .filter(|_| name.is_absolute() && job.count > 1)
        {
            Some((parent, file)) => {
                pattern = parent.to_owned();
                file.as_ref()
            }
            None => name,
        };
        if job.count > 1 {
            pattern.push(format!("pass_{}", job.number));
        }
        pattern.push(name);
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
            of_job: facts.rank.map(|_| Stem(raw.clone())),
            raw,
            exported: Stem(exported),
        }
    }
}

fn report(options: &Options, folder: &Path, names: &Names, settings: &Run) -> Result<()> {
    let trace = Trace::open(&[folder])?;
    let caveats = options.output.write(
        &trace,
        &names.exported,
        names.of_job.clone(),
        Occasion::AfterRun(settings),
    )?;
    diagnosis::explain_gaps(
        &trace,
        caveats.has_records,
        &options.selection,
        &options.windows,
    )
    .into_iter()
    .for_each(say);
    options
        .output
        .inform(format_args!("raw trace: {}", folder.display()));
    Ok(())
}
