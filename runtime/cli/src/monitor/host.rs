//! One host's processes of one trace.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::mem::offset_of;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use roctap_format::process::FILE_EXTENSION;
use roctap_format::run::{FILE_NAME, Run};
use roctap_live::{LiveFolder, control, copy, has_writer, note_sighting, open, read_at};
use rustix::fs::inotify::{self, WatchFlags};
use rustix::process::Pid;

pub struct Host {
    /// By a descriptor, so that the trace may be renamed while it runs.
    trace_folder: PathBuf,
    _opened_folder: Option<File>,
    live_folder: Option<LiveFolder>,
    /// Keeps others from taking the live folder for abandoned.
    _claim: Option<File>,
    /// The one that the processes map.
    run_file: File,
    /// What that said at the last search for new processes.
    process_count: u32,
    /// The files that were found, as long as they are in the mapped folder.
    known: HashSet<OsString>,
    running: Vec<Process>,
}

struct Process {
    name: OsString,
    mapped: File,
}

impl Host {
    /// `lock` either waits for whoever else has claimed the live folder, or fails.
    pub fn claim(
        trace_folder: &Path,
        live_folder: Option<LiveFolder>,
        lock: fn(&File) -> io::Result<()>,
    ) -> io::Result<Self> {
        let claim = live_folder
            .as_ref()
            .map(|it| File::open(&it.path))
            .transpose()?;
        claim.iter().try_for_each(lock)?;
        let mapped_folder = live_folder.as_ref().map_or(trace_folder, |it| &it.path);
        let opened_folder = File::open(trace_folder).ok();
        let by_descriptor = |it: &File| PathBuf::from(format!("/proc/self/fd/{}", it.as_raw_fd()));
        let by_descriptor = opened_folder
            .as_ref()
            .map(by_descriptor)
            .filter(|it| it.exists());
        Ok(Self {
            run_file: open(&mapped_folder.join(FILE_NAME))?,
            trace_folder: by_descriptor.unwrap_or(trace_folder.to_owned()),
            _opened_folder: opened_folder,
            live_folder,
            _claim: claim,
            process_count: 0,
            known: HashSet::new(),
            running: Vec::new(),
        })
    }

    /// `await_end` gets a file on which a shared lock can be had once a new process has ended.
    pub fn watch_new_processes(&mut self, just_ended: Option<Pid>, await_end: impl Fn(File)) {
        let count = read_at(&self.run_file, offset_of!(Run, process_count) as u64).unwrap_or(0);
        if std::mem::replace(&mut self.process_count, count) == count {
            return;
        }
        for name in self.mapped_files() {
            if self.known.contains(&name) {
                continue;
            }
            let Some(process) = self.open(name) else {
                continue;
            };
            self.known.insert(process.name.clone());
            let prefix = just_ended.map(|pid| format!("{}-", pid.as_raw_pid()));
            let has_just_ended =
                prefix.is_some_and(|it| process.name.as_bytes().starts_with(it.as_bytes()));
            if has_writer(&process.mapped) {
                _ = note_sighting(&process.mapped, true, false);
                if let Some(again) = self.open(process.name.clone()) {
                    await_end(again.mapped);
                }
                self.running.push(process);
            } else if has_just_ended || self.live_folder.is_some() {
                _ = self.finish(&process, has_just_ended);
            }
        }
    }

    pub fn finish_ended_processes(&mut self) {
        let ended = self.running.extract_if(.., |it| !has_writer(&it.mapped));
        for process in Vec::from_iter(ended) {
            _ = self.finish(&process, true);
        }
    }

    /// What cannot be copied now, as to a full disk, is tried again. Tells whether all was copied.
    pub fn copy_running_processes(&self) -> bool {
        let processes = self
            .running
            .iter()
            .map(|it| note_sighting(&it.mapped, true, false).and_then(|()| self.copy(it)));
        let run_file = self
            .live_folder
            .iter()
            .map(|it| it.copy_run_file(&self.run_file, &self.trace_folder));
        processes.chain(run_file).filter(Result::is_err).count() == 0
    }

    /// It also ends the window of a `roctap start --for` that was killed.
    pub fn is_stopped(&self) -> bool {
        control::change(&self.run_file, |_| None).is_ok_and(|it| it.is_stopped != 0)
    }

    /// Calls `notify` on a thread of its own, until that says no more.
    pub fn on_change(&self, notify: impl Fn() -> bool + Send + 'static) -> io::Result<()> {
        let watcher = inotify::init(inotify::CreateFlags::CLOEXEC)?;
        inotify::add_watch(&watcher, self.mapped_folder(), WatchFlags::CREATE)?;
        // A process closes the run file as it ends, and `roctap start` once it has written.
        inotify::add_watch(
            &watcher,
            self.mapped_folder().join(FILE_NAME),
            WatchFlags::MODIFY | WatchFlags::CLOSE_WRITE,
        )?;
        let wait = move || {
            while rustix::io::retry_on_intr(|| rustix::io::read(&watcher, &mut [0; 4096])).is_ok()
                && notify()
            {}
        };
        std::thread::Builder::new().spawn(wait).map(drop)
    }

    /// Tells whether no process is left. The live folder then goes, unless it could not be copied.
    pub fn finish_if_idle(&mut self) -> bool {
        if let Err(fs::TryLockError::WouldBlock) = self.run_file.try_lock() {
            return false;
        }
        // A process's locks do not all go at one moment.
        for process in std::mem::take(&mut self.running) {
            _ = self.finish(&process, true);
        }
        let left = self.live_folder.iter().flat_map(|_| self.mapped_files());
        let mut is_copied = true;
        for name in Vec::from_iter(left) {
            is_copied &= self
                .open(name)
                .is_some_and(|it| self.finish(&it, false).is_ok());
        }
        if let Some(folder) = &self.live_folder
            && is_copied
            && unless_deleted(folder.copy_run_file(&self.run_file, &self.trace_folder)).is_ok()
        {
            _ = folder.remove();
        }
        true
    }

    fn mapped_folder(&self) -> &Path {
        self.live_folder
            .as_ref()
            .map_or(&self.trace_folder, |it| &it.path)
    }

    fn mapped_files(&self) -> Vec<OsString> {
        let entries = fs::read_dir(self.mapped_folder()).into_iter().flatten();
        let names = entries.flatten().map(|entry| entry.file_name());
        names
            .filter(|name| Path::new(name).extension() == Some(FILE_EXTENSION.as_ref()))
            .collect()
    }

    fn open(&self, name: OsString) -> Option<Process> {
        let mapped = open(&self.mapped_folder().join(&name)).ok()?;
        Some(Process { name, mapped })
    }

    fn finish(&mut self, process: &Process, has_just_ended: bool) -> io::Result<()> {
        note_sighting(&process.mapped, has_just_ended, true)?;
        if let Some(folder) = &self.live_folder {
            unless_deleted(self.copy(process))?;
            fs::remove_file(folder.path.join(&process.name))?;
            self.known.remove(&process.name);
        }
        Ok(())
    }

    fn copy(&self, process: &Process) -> io::Result<()> {
        if self.live_folder.is_none() {
            return Ok(());
        }
        let stored = open(&self.trace_folder.join(&process.name))?;
        copy::process_file(process.mapped.as_fd(), stored.as_fd())
    }
}

/// A twin is of no use once its file in the trace is gone.
fn unless_deleted(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}
