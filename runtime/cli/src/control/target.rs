//! Finds the traces that a folder or a process ID stands for.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};
use roctap_format::Preamble;
use roctap_format::control::Control;
use roctap_format::run::{FILE_NAME, HOST_FILE_EXTENSION, MAGIC, Run};
use roctap_live::{LiveFolder, control, read_at};

use crate::say;

#[derive(Args)]
pub struct Target {
    /// A NAME.roctap folder, a folder with several inside, or the ID of a traced process
    #[arg(value_name = "TRACE", value_hint = ValueHint::DirPath)]
    pub name: PathBuf,
}

/// A trace of this user, as this host sees it.
pub struct OwnTrace {
    pub folder: PathBuf,
    /// The trace's folder, or its twin in shared memory.
    pub mapped_folder: PathBuf,
    pub settings: Box<Run>,
    run_file: File,
}

impl Target {
    pub fn all(&self) -> Result<Vec<OwnTrace>> {
        let pid = self.name.to_str().and_then(|it| it.parse().ok());
        let folders = match pid.filter(|_| !self.name.exists()) {
            Some(pid) => folders_of_process(pid)?,
            None => roctap_reader::trace_folders(&self.name).map_err(|error| match &error {
                roctap_reader::Error::Unreadable { reason, .. }
                    if reason.kind() == io::ErrorKind::PermissionDenied =>
                {
                    anyhow::anyhow!("{error}; {OWNER_ONLY}")
                }
                _ => error.into(),
            })?,
        };
        folders.into_iter().map(OwnTrace::open).collect()
    }

    /// At least one.
    pub fn running(&self) -> Result<Vec<OwnTrace>> {
        let mut traces = self.all()?;
        traces.retain(OwnTrace::is_running);
        ensure!(
            !traces.is_empty(),
            "no program records to {} on this host; it has ended, or the command must be run on its host",
            self.name.display()
        );
        for trace in traces.iter().filter(|it| it.has_other_hosts()) {
            say(format_args!(
                "note: {} has other hosts too; run this command on each",
                trace.folder.display()
            ));
        }
        Ok(traces)
    }
}

const OWNER_ONLY: &str = "only the owner of a trace can control it, so run this as that user";

impl OwnTrace {
    fn open(folder: PathBuf) -> Result<Self> {
        let cannot_open = || format!("cannot open {}", folder.join(FILE_NAME).display());
        let stored = File::open(folder.join(FILE_NAME)).with_context(cannot_open)?;
        let owner = stored.metadata().with_context(cannot_open)?.uid();
        ensure!(
            owner == rustix::process::geteuid().as_raw(),
            "{} belongs to the user with ID {owner}; {OWNER_ONLY}",
            folder.display()
        );
        let settings = Box::new(roctap_reader::read_run_file(&folder.join(FILE_NAME))?);
        // The twin goes when the last process ends.
        let twin = LiveFolder::find(&folder, settings.id)
            .and_then(|it| Some((File::open(it.run_file()).ok()?, it.path)));
        let (run_file, mapped_folder) = twin.unwrap_or((stored, folder.clone()));
        Ok(Self {
            folder,
            mapped_folder,
            settings,
            run_file,
        })
    }

    /// Every traced process has a shared lock on the run file.
    pub fn is_running(&self) -> bool {
        let attempt = self
            .run_file
            .try_lock()
            .inspect(|()| _ = self.run_file.unlock());
        matches!(attempt, Err(TryLockError::WouldBlock))
    }

    fn has_other_hosts(&self) -> bool {
        let mut entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.any(|it| it.path().extension() == Some(HOST_FILE_EXTENSION.as_ref()))
    }

    pub fn control(&self) -> Result<Control> {
        control::read(&self.run_file).with_context(|| {
            format!(
                "cannot read {}",
                self.mapped_folder.join(FILE_NAME).display()
            )
        })
    }

    /// As [`control::change`].
    pub fn change(&self, decide: impl FnOnce(&mut Control) -> Option<bool>) -> Result<()> {
        let path = self.mapped_folder.join(FILE_NAME);
        match roctap_live::open(&path).and_then(|file| control::change(&file, decide)) {
            Err(_) if !self.is_running() => Ok(()),
            outcome => outcome
                .map(drop)
                .with_context(|| format!("cannot write to {}", path.display())),
        }
    }
}

/// Those of the process, or else of the nearest ones below it, as under `roctap trace` or `mpirun`.
fn folders_of_process(pid: u32) -> Result<BTreeSet<PathBuf>> {
    match folder_mapped_by(pid) {
        Ok(Some(folder)) => return Ok([folder].into()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!("there is no process {pid}, and no trace of that name")
        }
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            bail!("process {pid} is closed to this user; {OWNER_ONLY}")
        }
        outcome => outcome.with_context(|| {
            format!("cannot see the files of process {pid}; name its trace instead")
        })?,
    };
    let (mut children, mut folders) = (children_by_parent(), BTreeSet::new());
    let mut next = children.remove(&pid).unwrap_or_default();
    while let Some(child) = next.pop() {
        match folder_mapped_by(child) {
            Ok(Some(folder)) => _ = folders.insert(folder),
            _ => next.extend(children.remove(&child).unwrap_or_default()),
        }
    }
    ensure!(
        !folders.is_empty(),
        "process {pid} was not started under roctap, which cannot enter a running process; \
         start it with `roctap trace --paused -- PROGRAM`, and it records nothing until you ask"
    );
    Ok(folders)
}

/// Not by its environment, which servers overwrite to change their title.
fn folder_mapped_by(pid: u32) -> io::Result<Option<PathBuf>> {
    let is_run_file = |path: &Path| {
        path.ends_with(FILE_NAME)
            && File::open(path)
                .and_then(|it| read_at::<Preamble>(it, 0))
                .is_ok_and(|it| it.magic == MAGIC)
    };
    let mappings = fs::read_dir(format!("/proc/{pid}/map_files"))?.flatten();
    let run_file = mappings
        .filter_map(|it| fs::read_link(it.path()).ok())
        .find(|it| is_run_file(it));
    Ok(run_file.as_deref().and_then(Path::parent).map(|folder| {
        LiveFolder::at(folder.to_owned())
            .map_or(folder.to_owned(), |it| it.trace_folder().to_owned())
    }))
}

fn children_by_parent() -> HashMap<u32, Vec<u32>> {
    let mut children = HashMap::<_, Vec<_>>::new();
    for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
        let family = || {
            let pid = entry.file_name().to_str()?.parse().ok()?;
            let status = fs::read(entry.path().join("status")).ok()?;
            let status = String::from_utf8_lossy(&status);
            let parent = status.lines().find_map(|line| line.strip_prefix("PPid:"))?;
            Some((parent.trim().parse().ok()?, pid))
        };
        if let Some((parent, pid)) = family() {
            children.entry(parent).or_default().push(pid);
        }
    }
    children
}
