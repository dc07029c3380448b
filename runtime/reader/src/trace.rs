//! One or more trace folders, read as one.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use roctap_format::{FOLDER_EXTENSION, process, run};
use walkdir::WalkDir;

use crate::call::{Call, Phase, Step};
use crate::error::Error;
use crate::layout::SchemaCache;
use crate::lost::Lost;
use crate::merge::Merge;
use crate::process::Process;
use crate::run::RunReport;
use crate::{markers, warnings};

/// Two processes of one host name whose boots lie further apart than this did not share a clock.
const SAME_BOOT_NANOSECONDS: u64 = 10_000_000_000;

pub struct Trace {
    /// Ordered by rank, host and start.
    pub processes: Vec<Process>,
    pub runs: Vec<RunReport>,
    unreadable: Vec<Error>,
    repeated_runs: Vec<String>,
    passes: AtomicU64,
}

impl Trace {
    /// Each path is a trace folder, a folder with trace folders below it, or one process file.
    ///
    /// Times are `CLOCK_BOOTTIME` in nanoseconds. With several hosts they are those of the host
    /// that booted first, and the others are aligned to it by wall time.
    pub fn open(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let mut trace = Self {
            processes: Vec::new(),
            runs: Vec::new(),
            unreadable: Vec::new(),
            repeated_runs: Vec::new(),
            passes: AtomicU64::new(1),
        };
        let mut schemas = SchemaCache::default();
        let (mut seen, mut without_schema) = (HashSet::new(), Vec::new());
        for path in paths {
            let files = files_below(path.as_ref())?;
            trace.repeated_runs.extend(repeated_run(&files));
            for file in files {
                if !seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
                    continue;
                }
                match trace.add(&file, &mut schemas) {
                    Err(Error::NoSchema { .. }) => without_schema.push(file),
                    Err(newer @ Error::Newer { .. }) => return Err(newer),
                    outcome => trace.unreadable.extend(outcome.err()),
                }
            }
        }
        // Every schema that is whole has been seen by now.
        for file in without_schema {
            let mut outcome = trace.add(&file, &mut schemas);
            // A file that was named alone has its schema in one beside it.
            if matches!(outcome, Err(Error::NoSchema { .. }))
                && paths.iter().any(|it| it.as_ref() == file)
            {
                let folder = file
                    .parent()
                    .filter(|it| *it != Path::new(""))
                    .unwrap_or(Path::new("."));
                let beside = fs::read_dir(folder)
                    .into_iter()
                    .flatten()
                    .flatten()
                    .map(|it| it.path());
                for other in
                    beside.filter(|it| it.extension() == Some(process::FILE_EXTENSION.as_ref()))
                {
                    _ = Process::open(&other, &mut schemas);
                }
                outcome = trace.add(&file, &mut schemas);
            }
            trace.unreadable.extend(outcome.err());
        }
        if trace.processes.is_empty() && !trace.unreadable.is_empty() {
            return Err(trace.unreadable.swap_remove(0));
        }
        trace.leave_out_copies();
        trace.processes.iter_mut().for_each(markers::complete);
        // Of a snapshot and its trace, the later one counts.
        let mut runs = Vec::from_iter(&trace.runs);
        runs.sort_by_key(|it| it.switches);
        let controlled = runs
            .iter()
            .filter_map(|it| Some((it.id, it.recorded.as_ref()?)));
        let recorded = HashMap::<_, _>::from_iter(
            controlled.map(|(id, (host, times))| ((id, host.clone()), times)),
        );
        let periodic = runs.iter().filter(|it| it.windows.period_count != 0);
        let periods = HashMap::<_, _>::from_iter(periodic.map(|it| (it.id, &it.windows)));
        for process in &mut trace.processes {
            if let Some(times) = recorded.get(&(process.header.run_id, process.host.clone())) {
                process.recorded.clone_from(times);
            }
            process.periods = periods.get(&process.header.run_id).map(|&it| it.clone());
        }
        trace.processes.sort_by(|a, b| {
            (a.rank, &a.host, a.start, &a.path).cmp(&(b.rank, &b.host, b.start, &b.path))
        });
        align_clocks(&mut trace.processes);
        Ok(trace)
    }

    /// A process that is also in a snapshot counts once, with its latest records.
    fn leave_out_copies(&mut self) {
        let identity = |it: &Process| (it.header.mark, it.pid, it.rank, it.wall_start);
        self.processes
            .sort_by_key(|it| (identity(it), Reverse(it.cut)));
        let mut example = None;
        self.processes.dedup_by(|copy, kept| {
            let is_copy = identity(copy) == identity(kept);
            if is_copy {
                example = Some(format!(
                    "copies of the same records are left out, such as {}; to read a snapshot, name only its folder",
                    copy.path.display()
                ));
            }
            is_copy
        });
        self.repeated_runs.extend(example);
    }

    fn add(&mut self, file: &Path, schemas: &mut SchemaCache) -> Result<(), Error> {
        match is_run_file(file) {
            true => RunReport::open(file).map(|run| self.runs.push(run)),
            false => Process::open(file, schemas).map(|it| self.processes.push(it)),
        }
    }

    /// Every step, one stream after another. This is the fastest order.
    pub fn for_each_step<'t, E>(
        &'t self,
        mut visit: impl FnMut(Step<'_, 't>) -> Result<(), E>,
    ) -> Result<(), E> {
        for process in &self.processes {
            for stream in &process.streams {
                let mut reader = process.read(stream);
                while reader.advance() {
                    visit(reader.current())?;
                }
            }
        }
        Ok(())
    }

    /// Every call, scope and event once, as it ends, one stream after another.
    pub fn for_each_call<'t, E>(
        &'t self,
        mut visit: impl FnMut(&Call<'t>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.for_each_step(|step| {
            if step.phase == Phase::Begin {
                Ok(())
            } else {
                visit(step.call)
            }
        })
    }

    /// The steps of all processes in time order.
    pub fn merged(&self) -> Merge<'_> {
        Merge::new(&self.processes)
    }

    pub fn lost(&self) -> Lost {
        let of_processes = self.processes.iter().map(|it| it.lost);
        Lost::sum(of_processes.chain(self.runs.iter().map(|it| it.lost)))
    }

    /// The bytes of records that one pass over the trace reads.
    pub fn record_bytes(&self) -> u64 {
        self.processes
            .iter()
            .flat_map(|it| &it.streams)
            .map(|stream| stream.record_bytes())
            .sum()
    }

    /// For [`Self::bytes_read`] to count with.
    pub fn expect_second_pass(&self) {
        self.passes.store(2, Ordering::Relaxed);
    }

    /// The bytes of records read so far, for each pass.
    pub fn bytes_read(&self) -> u64 {
        let read = self
            .processes
            .iter()
            .map(|process| process.bytes_read.load(Ordering::Relaxed));
        read.sum::<u64>() / self.passes.load(Ordering::Relaxed)
    }

    /// What every report must show: losses, the recorders' notes, and the damage found so far.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = warnings::of_runs(&self.runs);
        warnings.extend(self.repeated_runs.iter().cloned());
        warnings.extend(warnings::of_unreadable(&self.unreadable));
        warnings.extend(warnings::of_processes(&self.processes));
        warnings
    }
}

fn is_run_file(path: &Path) -> bool {
    // Other programs use that ending too.
    let is_in_trace = || {
        path.with_file_name(run::FILE_NAME).is_file()
            && path
                .file_stem()
                .and_then(|it| it.to_str())
                .is_some_and(|it| u64::from_str_radix(it, 16).is_ok())
    };
    path.ends_with(run::FILE_NAME)
        || (path.extension() == Some(run::HOST_FILE_EXTENSION.as_ref()) && is_in_trace())
}

/// The trace folder at `path`, or those below it.
pub fn trace_folders(path: &Path) -> Result<BTreeSet<PathBuf>, Error> {
    let run_files = files_below(path)?
        .into_iter()
        .filter(|it| it.ends_with(run::FILE_NAME));
    let folders = BTreeSet::from_iter(run_files.map(|it| it.parent().unwrap_or(path).to_owned()));
    match folders.is_empty() {
        true => Err(Error::NoTrace {
            path: path.to_owned(),
        }),
        false => Ok(folders),
    }
}

fn files_below(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if path.metadata().map_err(Error::reading(path))?.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    let has_extension = |path: &Path, wanted: &str| path.extension().is_some_and(|it| it == wanted);
    let mut folders = BTreeSet::new();
    let mut files = Vec::new();
    let mut walks = vec![WalkDir::new(path).sort_by_file_name().into_iter()];
    while let Some(walk) = walks.last_mut() {
        let Some(entry) = walk.next() else {
            walks.pop();
            continue;
        };
        let entry = entry.map_err(|error| Error::Unreadable {
            path: error.path().unwrap_or(path).to_owned(),
            reason: error
                .into_io_error()
                .unwrap_or_else(|| std::io::ErrorKind::Other.into()),
        })?;
        if has_extension(entry.path(), process::FILE_EXTENSION) && entry.path().is_file() {
            folders.extend(entry.path().parent().map(Path::to_owned));
            files.push(entry.into_path());
        } else if has_extension(entry.path(), run::HOST_FILE_EXTENSION)
            && is_run_file(entry.path())
            && entry.path().is_file()
        {
            files.push(entry.into_path());
        } else if has_extension(entry.path(), FOLDER_EXTENSION) {
            // A link to a trace is followed, but no further, so links cannot make a loop.
            if entry.path_is_symlink() && entry.depth() > 0 && walks.len() == 1 {
                let linked = WalkDir::new(entry.path()).max_depth(1);
                walks.push(linked.sort_by_file_name().into_iter());
            }
            folders.insert(entry.into_path());
        }
    }
    files.extend(
        folders
            .iter()
            .map(|folder| folder.join(run::FILE_NAME))
            .filter(|it| it.is_file()),
    );
    if files.is_empty() {
        return Err(Error::NoTrace {
            path: path.to_owned(),
        });
    }
    Ok(files)
}

/// A warning if `files` hold both `NAME.roctap` and a later run's `NAME.2.roctap`.
fn repeated_run(files: &[PathBuf]) -> Option<String> {
    let folders: BTreeSet<&Path> = files.iter().filter_map(|file| file.parent()).collect();
    folders.iter().find_map(|later| {
        let numbered = later.with_extension("");
        numbered.extension()?.to_str()?.parse::<u32>().ok()?;
        let first = folders.get(numbered.with_extension(FOLDER_EXTENSION).as_path())?;
        Some(format!(
            "separate runs are merged, such as {} and {}; to read one run, name only its folders",
            first.display(),
            later.display()
        ))
    })
}

/// Processes of one boot keep their exact relation. Only whole boots move, by wall time.
fn align_clocks(processes: &mut [Process]) {
    let mut order: Vec<&mut Process> = processes.iter_mut().collect();
    let Some(earliest) = order.iter().map(|process| process.boot_time()).min() else {
        return;
    };
    order.sort_by(|a, b| (&a.host, a.boot_time()).cmp(&(&b.host, b.boot_time())));
    let same_boot = |a: &&mut Process, b: &&mut Process| {
        a.host == b.host && b.boot_time() - a.boot_time() < SAME_BOOT_NANOSECONDS
    };
    for boot in order.chunk_by_mut(same_boot) {
        let shift = boot[0].boot_time() - earliest;
        boot.iter_mut()
            .for_each(|process| process.shift_clock(shift));
    }
}
