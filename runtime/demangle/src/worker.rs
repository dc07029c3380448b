//! A demangler in a child process, where it can crash or run out of time and memory without harm.

use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;
use std::{fs, mem, ptr};

use rustix::process::{self, DumpableBehavior, Pid, Resource, Rlimit, Signal, WaitOptions};

use crate::{Demangler, MAX_NAME_BYTES};

/// For each name. A real one takes less than a hundredth of it.
const MAX_CPU_TIME: Duration = Duration::from_millis(250);
const MAX_GROWTH_BYTES: u64 = 32 << 20;

type Load = fn() -> Option<Demangler>;

pub struct Worker {
    load: Load,
    /// Started for the first name, and again after a name has killed it.
    child: Option<Child>,
}

impl Worker {
    pub const fn new(load: Load) -> Self {
        Self { load, child: None }
    }

    pub fn demangle(&mut self, name: &str) -> Option<String> {
        let mut child = self.child.take().or_else(|| Child::start(self.load).ok())?;
        send(&mut child.channel, name).ok()?;
        let answer = receive(&mut child.channel).ok()?;
        self.child = Some(child);
        (!answer.is_empty()).then_some(answer)
    }
}

struct Child {
    pid: Pid,
    channel: UnixStream,
}

impl Child {
    fn start(load: Load) -> io::Result<Self> {
        let (channel, theirs) = UnixStream::pair()?;
        // SAFETY: the child allocates and loads libraries, and glibc resets the locks of both in
        // `fork`. It leaves by `_exit`, so it drops and flushes nothing of the parent's.
        let pid = unsafe {
            let pid = libc::fork();
            if pid == 0 {
                _ = panic::catch_unwind(AssertUnwindSafe(|| serve(theirs, load)));
                libc::_exit(0);
            }
            pid
        };
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
        Ok(Self { pid, channel })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        _ = self.channel.shutdown(std::net::Shutdown::Both);
        _ = process::waitpid(Some(self.pid), WaitOptions::empty());
    }
}

/// Answers until the parent closes the channel or dies. An empty answer is a refusal.
fn serve(mut channel: UnixStream, load: Load) -> io::Result<()> {
    close_files_except(&channel)?;
    block_signals_except(Signal::PROF);
    let demangler = load();
    limit_growth()?;
    process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    loop {
        let name = receive(&mut channel)?;
        limit_cpu_time();
        let answer = demangler.as_ref().and_then(|demangle| demangle(&name));
        let answer = answer.filter(|text| text.len() <= MAX_NAME_BYTES);
        send(&mut channel, &answer.unwrap_or_default())?;
    }
}

fn send(channel: &mut UnixStream, text: &str) -> io::Result<()> {
    channel.write_all(&[&text.len().to_ne_bytes(), text.as_bytes()].concat())
}

fn receive(channel: &mut UnixStream) -> io::Result<String> {
    let mut length = [0; size_of::<usize>()];
    channel.read_exact(&mut length)?;
    let mut text = vec![0; usize::from_ne_bytes(length)];
    channel.read_exact(&mut text)?;
    String::from_utf8(text).map_err(io::Error::other)
}

/// The child must not hold the parent's pipes and locks, nor print its last words.
fn close_files_except(channel: &UnixStream) -> io::Result<()> {
    let entries = fs::read_dir("/proc/self/fd")?;
    let open = Vec::from_iter(entries.filter_map(|it| it.ok()?.file_name().to_str()?.parse().ok()));
    for file in open.into_iter().filter(|&it| it != channel.as_raw_fd()) {
        // SAFETY: the objects that own these files are never used or dropped in the child.
        unsafe { libc::close(file) };
    }
    Ok(())
}

/// The parent's handlers must not run in the child. A fault still kills it.
fn block_signals_except(deadly: Signal) {
    // SAFETY: the set is filled before it is read, and the default action runs no code of ours.
    unsafe {
        let mut blocked = mem::zeroed();
        libc::sigfillset(&mut blocked);
        libc::sigdelset(&mut blocked, deadly.as_raw());
        libc::signal(deadly.as_raw(), libc::SIG_DFL);
        libc::sigprocmask(libc::SIG_SETMASK, &blocked, ptr::null_mut());
    }
}

fn limit_growth() -> io::Result<()> {
    let sizes = fs::read_to_string("/proc/self/statm")?;
    let pages = sizes.split(' ').next().unwrap_or_default().parse::<u64>();
    let used = pages.map_err(io::Error::other)? * rustix::param::page_size() as u64;
    let inherited = process::getrlimit(Resource::As);
    let limit = inherited.current.unwrap_or(u64::MAX);
    let lowered = Rlimit {
        current: Some(limit.min(used + MAX_GROWTH_BYTES)),
        ..inherited
    };
    Ok(process::setrlimit(Resource::As, lowered)?)
}

/// Counts from now, and ends in `SIGPROF`.
fn limit_cpu_time() {
    let time = |duration: Duration| libc::timeval {
        tv_sec: duration.as_secs() as _,
        tv_usec: duration.subsec_micros().into(),
    };
    let timer = libc::itimerval {
        it_interval: time(Duration::ZERO),
        it_value: time(MAX_CPU_TIME),
    };
    // SAFETY: it reads `timer`, and writes nothing through a null pointer.
    unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, ptr::null_mut()) };
}
