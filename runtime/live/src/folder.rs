//! The folder in shared memory that holds one host's twins of one trace.

use std::ffi::OsStr;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::mem::offset_of;
use std::os::fd::AsFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::Duration;

use roctap_format::run::{FILE_NAME, Run};
use rustix::fs::{FlockOperation, flock};
use rustix::process::geteuid;

use crate::placement::SHARED_MEMORY;
use crate::{copy, file};

const PREFIX: &str = "roctap-";
/// A link to the file in the trace that the folder's run file is the twin of.
const LINK_NAME: &str = "stored";

pub struct LiveFolder {
    pub path: PathBuf,
    stored_run_file: PathBuf,
}

impl LiveFolder {
    /// Also gives the run file as [`LiveFolder::join`] does. It fails if there is such a folder already.
    pub fn create(stored_run_file: &Path, settings: &Run) -> io::Result<(Self, File)> {
        let path = path_of(settings.id);
        let draft = beside(&path);
        let fill = || {
            DirBuilder::new().mode(0o700).create(&draft)?;
            symlink(stored_run_file, draft.join(LINK_NAME))?;
            let mut run = create(&draft.join(FILE_NAME))?;
            run.write_all(bytemuck::bytes_of(settings))?;
            run.lock_shared()?;
            fs::rename(&draft, &path).map(|()| run)
        };
        let run = fill().inspect_err(|_| _ = fs::remove_dir_all(&draft))?;
        let stored_run_file = stored_run_file.to_owned();
        Ok((
            Self {
                path,
                stored_run_file,
            },
            run,
        ))
    }

    /// That of the trace in `trace_folder` on this host. A copy of a running trace has none.
    pub fn find(trace_folder: &Path, run_id: u64) -> Option<Self> {
        let path = path_of(run_id);
        let (owner, trace) = (
            fs::symlink_metadata(&path).ok()?.uid(),
            fs::metadata(trace_folder).ok()?,
        );
        // Anyone can make a folder of this name once the true one is gone.
        let found =
            Self::at(path).filter(|_| [trace.uid(), geteuid().as_raw()].contains(&owner))?;
        let linked = fs::metadata(found.trace_folder()).ok()?;
        ((linked.dev(), linked.ino()) == (trace.dev(), trace.ino())).then_some(found)
    }

    pub fn all_of_this_user() -> impl Iterator<Item = Self> {
        let entries = fs::read_dir(SHARED_MEMORY).into_iter().flatten().flatten();
        let is_named = |name: &str| {
            let id = name.strip_prefix(PREFIX);
            id.is_some_and(|id| u64::from_str_radix(id, 16).is_ok())
        };
        entries
            .filter(move |entry| entry.file_name().to_str().is_some_and(is_named))
            .filter(|entry| {
                entry
                    .metadata()
                    .is_ok_and(|it| it.is_dir() && it.uid() == geteuid().as_raw())
            })
            .filter_map(|entry| Self::at(entry.path()))
    }

    /// `None` if this is some other folder.
    pub fn at(path: PathBuf) -> Option<Self> {
        let stored_run_file = fs::read_link(path.join(LINK_NAME)).ok()?;
        Some(Self {
            path,
            stored_run_file,
        })
    }

    /// Whether its trace is where it was, as this process sees the file systems.
    pub fn reaches_trace(&self) -> bool {
        let run = File::open(self.trace_folder().join(FILE_NAME));
        let id = run.and_then(|run| file::read_at(run, offset_of!(Run, id) as u64));
        id.is_ok_and(|id| path_of(id) == self.path)
    }

    /// By when a process last came or went.
    pub fn is_older_than(&self, age: Duration) -> bool {
        let changed = fs::metadata(&self.path).and_then(|it| it.modified());
        changed.is_ok_and(|time| time.elapsed().is_ok_and(|elapsed| elapsed > age))
    }

    pub fn trace_folder(&self) -> &Path {
        self.stored_run_file
            .parent()
            .unwrap_or(&self.stored_run_file)
    }

    /// The name in the trace of this host's run file.
    pub fn stored_run_name(&self) -> &OsStr {
        self.stored_run_file.file_name().unwrap_or_default()
    }

    pub fn run_file(&self) -> PathBuf {
        self.path.join(FILE_NAME)
    }

    /// The run file, with a lock that keeps the folder from being removed.
    pub fn join(&self) -> io::Result<File> {
        let run = file::open(&self.run_file())?;
        rustix::io::retry_on_intr(|| flock(&run, FlockOperation::LockShared))?;
        match run.metadata()?.nlink() {
            0 => Err(io::ErrorKind::NotFound.into()),
            _ => Ok(run),
        }
    }

    /// `twin` is its run file, open for writing. A further host's run file comes into the trace by this.
    pub fn copy_run_file(&self, twin: &File, trace_folder: &Path) -> io::Result<()> {
        let stored = create(&trace_folder.join(self.stored_run_name()))?;
        copy::run_file(twin.as_fd(), stored.as_fd())
    }

    /// The caller has an exclusive lock on the run file.
    pub fn remove(&self) -> io::Result<()> {
        // In one step, so that a process which starts now can make a new one.
        let removed = beside(&self.path);
        fs::rename(&self.path, &removed)?;
        fs::remove_dir_all(removed)
    }
}

fn path_of(run_id: u64) -> PathBuf {
    format!("{SHARED_MEMORY}/{PREFIX}{run_id:016x}").into()
}

fn beside(path: &Path) -> PathBuf {
    path.with_extension(std::process::id().to_string())
}

fn create(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options
        .read(true)
        .write(true)
        .create(true)
        .mode(0o600)
        .open(path)
}
