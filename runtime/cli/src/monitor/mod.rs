//! The monitor: one process on each host of a run, which outlives the traced ones.
//!
//! It notes when each of them ends. Where they write to twins in shared memory ([`roctap_live`]), it
//! copies those to the trace once a second and as they end, and removes them. Recording never waits
//! for it. While the recording is stopped, it sleeps until something changes.

mod host;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, IntoRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use roctap_format::run::{FILE_NAME, HOST_FILE_EXTENSION, Run};
use roctap_live::LiveFolder;
use rustix::process::{self, Pid, Resource, Rlimit, WaitOptions};

use self::host::Host;
use crate::signals;

/// How soon it notices a new process.
const POLLING_PERIOD: Duration = Duration::from_millis(50);
const COPYING_PERIOD: Duration = Duration::from_secs(1);
/// How long it stays on a further host in any case, so that its first processes find it.
const LEAST_STAY: Duration = Duration::from_secs(1);
const KEPT_WITHOUT_TRACE: Duration = Duration::from_hours(7 * 24);

/// What it answers the command.
const STAYS: u8 = 0;
const EXITS: u8 = 1;

enum Event {
    ProcessEnded,
    /// A process has come or gone, or the recording has been switched.
    FilesChanged,
    /// From now on it is needed only while traced processes run.
    Released,
}

/// The command's end of the monitor on its own host.
pub struct Monitor {
    pid: Pid,
    channel: UnixStream,
}

impl Monitor {
    /// For a new trace. It stays at least until this value is dropped, which tells it that
    /// `program` has ended.
    pub fn start(trace_folder: &Path, settings: &Run, program: Pid) -> io::Result<Self> {
        let run_file = trace_folder.join(FILE_NAME);
        let wants_twins = roctap_live::wants_twins(trace_folder);
        // Recorders that find no live folder say so in the trace.
        let (live_folder, lock) = match wants_twins.then(|| LiveFolder::create(&run_file, settings))
        {
            Some(Ok((folder, lock))) => (Some(folder), lock),
            _ => {
                let lock = roctap_live::open(&run_file)?;
                _ = lock.try_lock_shared();
                (None, lock)
            }
        };
        let (pid, channel) = signals::fork(|channel| {
            detach(&[lock.as_raw_fd(), channel.as_raw_fd()]);
            _ = run(trace_folder, live_folder, lock, Some((channel, program)));
        })?;
        Ok(Self { pid, channel })
    }
}

/// Returns when the trace is up to date.
impl Drop for Monitor {
    fn drop(&mut self) {
        let mut answer = [EXITS];
        let asked = self.channel.shutdown(Shutdown::Write);
        let answered = asked.and_then(|()| self.channel.read_exact(&mut answer));
        if answer == [EXITS] {
            _ = process::waitpid(Some(self.pid), WaitOptions::empty());
        }
        if answered.is_err() {
            collect_abandoned();
        }
    }
}

/// What a recorder runs on a host that has no live folder. It returns when there is one.
pub fn start_on_further_host(trace_folder: &Path) -> io::Result<()> {
    signals::take_over();
    let first: Run = roctap_live::read_at(File::open(trace_folder.join(FILE_NAME))?, 0)?;
    let name = format!("{:016x}.{HOST_FILE_EXTENSION}", fastrand::u64(..));
    let mut settings = first.for_another_host();
    roctap_live::control::begin(&mut settings.control, first.control.is_stopped != 0);
    let (live_folder, lock) = LiveFolder::create(&trace_folder.join(name), &settings)?;
    let started = signals::fork(|channel| {
        drop(channel);
        detach(&[lock.as_raw_fd()]);
        _ = run(trace_folder, Some(live_folder), lock, None);
    });
    started.map(drop)
}

/// Finishes the work of this user's monitors that were killed, or that found the disk full.
pub fn collect_abandoned() {
    for live_folder in LiveFolder::all_of_this_user() {
        // The trace may be deleted, or in another container that shares this one's `/dev/shm`.
        if !live_folder.reaches_trace() && !live_folder.is_older_than(KEPT_WITHOUT_TRACE) {
            continue;
        }
        let trace_folder = live_folder.trace_folder().to_owned();
        if let Ok(mut host) = Host::claim(&trace_folder, Some(live_folder), |it| Ok(it.try_lock()?))
        {
            host.finish_if_idle();
        }
    }
}

/// `lock` is that of a process on the run file, and so keeps the host from being idle.
/// `command` has the channel to the command, and the program that it runs.
fn run(
    trace_folder: &Path,
    live_folder: Option<LiveFolder>,
    lock: File,
    command: Option<(UnixStream, Pid)>,
) -> io::Result<()> {
    // It holds two descriptors for each running process.
    let limit = process::getrlimit(Resource::Nofile);
    _ = process::setrlimit(
        Resource::Nofile,
        Rlimit {
            current: limit.maximum,
            ..limit
        },
    );
    let (command, program) = command.unzip();
    // Another run may be looking whether the new folder is abandoned.
    let mut host = Host::claim(trace_folder, live_folder, File::lock)?;
    let (sender, events) = mpsc::channel();
    let (releaser, listener) = (
        sender.clone(),
        command.as_ref().map(UnixStream::try_clone).transpose()?,
    );
    thread::spawn(move || {
        match listener {
            Some(mut command) => _ = command.read_exact(&mut [0]),
            None => thread::sleep(LEAST_STAY),
        }
        drop(lock);
        releaser.send(Event::Released)
    });
    // Another trace may be on a file system that hangs, so nothing waits for this.
    thread::spawn(collect_abandoned);
    let (mut is_released, mut copied) = (false, Instant::now());
    let (mut is_watching, mut is_quiet, mut may_sleep) = (false, false, false);
    loop {
        let event = events.recv_timeout(if may_sleep {
            Duration::MAX
        } else {
            POLLING_PERIOD
        });
        if event.is_ok() {
            (is_quiet, may_sleep) = (false, false);
        }
        let owes_answer = matches!(event, Ok(Event::Released));
        is_released |= owes_answer;
        host.watch_new_processes(program.filter(|_| owes_answer), |file| {
            let sender = sender.clone();
            // Without the thread, the end is found within a second.
            _ = thread::Builder::new().spawn(move || {
                file.lock_shared()
                    .map(|()| sender.send(Event::ProcessEnded))
            });
        });
        let is_due = owes_answer || copied.elapsed() >= COPYING_PERIOD;
        if event.is_ok() || is_due {
            host.finish_ended_processes();
        }
        let exits = is_released && host.finish_if_idle();
        let is_stopped = host.is_stopped();
        if is_due && !exits {
            let is_copied = host.copy_running_processes();
            // A whole period must have passed under watch, since a new file is not complete at once.
            may_sleep = is_stopped && is_copied && is_quiet;
            if is_stopped && !is_watching {
                let sender = sender.clone();
                is_watching = host
                    .on_change(move || sender.send(Event::FilesChanged).is_ok())
                    .is_ok();
            }
            is_quiet = is_watching;
            copied = Instant::now();
        }
        if let Some(mut command) = command.as_ref().filter(|_| owes_answer) {
            _ = command.write_all(&[if exits { EXITS } else { STAYS }]);
        }
        if exits {
            return Ok(());
        }
    }
}

/// Leaves the job's process group and terminal, and lets go of its pipes and its working folder.
/// Signals are blocked already.
fn detach(own: &[RawFd]) {
    _ = process::setsid();
    _ = std::env::set_current_dir("/");
    // `pkill -KILL roctap` is not meant for it.
    _ = rustix::thread::set_name(c"trace-monitor");
    let entries = fs::read_dir("/proc/self/fd")
        .into_iter()
        .flatten()
        .flatten();
    let open: Vec<RawFd> = entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    // A panic's message must not land in a file that took the number of a stream.
    let null = roctap_live::open("/dev/null".as_ref()).map_or(-1, IntoRawFd::into_raw_fd);
    for descriptor in open
        .into_iter()
        .filter(|it| !own.contains(it) && *it != null)
    {
        // SAFETY: this process exits without returning to the code that may own the descriptor.
        unsafe {
            match descriptor {
                0..=2 => libc::dup2(null, descriptor),
                _ => libc::close(descriptor),
            }
        };
    }
}
