//! Makes the command transparent: the program starts with the caller's signal state, gets each
//! signal once, and its end looks to the caller as it would untraced.

use std::ffi::c_int;
use std::io::{self, Read, Write};
use std::mem::MaybeUninit;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus};
use std::sync::OnceLock;
use std::time::Duration;

use libc::{SIG_DFL, SIG_SETMASK, SIG_UNBLOCK, SIGCHLD, SIGPIPE, SIGXFSZ, sighandler_t, sigset_t};
use rustix::process::{self, DumpableBehavior, Pid, WaitOptions};

/// These keep their effect on the command, so that a shell's job control sees it stop.
const STOPPING: [c_int; 3] = [libc::SIGTSTP, libc::SIGTTIN, libc::SIGTTOU];

/// What Rust's start-up code changes: it ignores SIGPIPE, and opens closed standard streams.
struct BeforeMain {
    sigpipe: sighandler_t,
    closed_streams: [bool; 3],
}

static BEFORE_MAIN: OnceLock<BeforeMain> = OnceLock::new();

#[used]
#[unsafe(link_section = ".init_array")]
static LOOK_BEFORE_MAIN: extern "C" fn() = {
    extern "C" fn look() {
        // SAFETY: a query that any number may be given to.
        let closed_streams =
            [0, 1, 2].map(|stream| unsafe { libc::fcntl(stream, libc::F_GETFD) } < 0);
        _ = BEFORE_MAIN.set(BeforeMain {
            sigpipe: set_action(SIGPIPE, libc::SIG_IGN),
            closed_streams,
        });
    }
    look
};

/// The caller's signal state.
#[derive(Clone, Copy)]
pub struct Inherited {
    mask: sigset_t,
    sigchld: sighandler_t,
    sigxfsz: sighandler_t,
}

/// Holds signals back until the program can be given them.
pub fn take_over() -> Inherited {
    Inherited {
        mask: set_mask(libc::SIG_BLOCK, &awaited()),
        sigchld: set_action(SIGCHLD, SIG_DFL),
        // Past a file size limit, our writes should fail with a message.
        sigxfsz: set_action(SIGXFSZ, libc::SIG_IGN),
    }
}

impl Inherited {
    pub fn restore_for(&self, command: &mut Command) {
        let inherited = *self;
        let restore = move || {
            set_action(SIGCHLD, inherited.sigchld);
            set_action(SIGXFSZ, inherited.sigxfsz);
            if let Some(before) = BEFORE_MAIN.get() {
                set_action(SIGPIPE, before.sigpipe);
                for stream in (0..3).filter(|&stream| before.closed_streams[stream as usize]) {
                    // SAFETY: nothing here uses the stream again.
                    unsafe { libc::close(stream) };
                }
            }
            set_mask(SIG_SETMASK, &inherited.mask);
            Ok(())
        };
        // SAFETY: it makes only async-signal-safe calls.
        unsafe { command.pre_exec(restore) };
    }

    /// Drops what was meant for the program, and lets a new Ctrl-C interrupt the export.
    pub fn release(&self) {
        while take(&awaited(), Some(Duration::ZERO)).is_some() {}
        set_mask(SIG_SETMASK, &self.mask);
    }
}

/// A second process in the command's group. A signal that reaches it too was sent to the whole
/// group, as Ctrl-C and batch schedulers do, so the program has it already.
pub struct Witness {
    pid: Pid,
    channel: UnixStream,
}

impl Witness {
    /// A sender may signal a group's members one by one.
    const PATIENCE: Duration = Duration::from_millis(10);

    pub fn start() -> io::Result<Self> {
        let (pid, channel) = fork(|mut channel| {
            // `pkill roctap` must not look like a signal to the group.
            _ = rustix::thread::set_name(c"signal-witness");
            let mut signal = [0];
            while channel.read_exact(&mut signal).is_ok() {
                let saw = take(&set_of([signal[0].into()]), Some(Self::PATIENCE)).is_some();
                _ = channel.write_all(&[saw.into()]);
            }
        })?;
        Ok(Self { pid, channel })
    }

    fn saw(&mut self, signal: c_int) -> bool {
        let mut answer = [0];
        let asked = self.channel.write_all(&[signal as u8]);
        asked
            .and_then(|()| self.channel.read_exact(&mut answer))
            .is_ok()
            && answer == [1]
    }
}

impl Drop for Witness {
    fn drop(&mut self) {
        _ = process::kill_process(self.pid, process::Signal::KILL);
        _ = process::waitpid(Some(self.pid), WaitOptions::empty());
    }
}

pub fn forward_until_exit(program: Pid, mut witness: Witness) -> io::Result<ExitStatus> {
    loop {
        if let Some((_, status)) = process::waitpid(Some(program), WaitOptions::NOHANG)? {
            return Ok(ExitStatus::from_raw(status.as_raw()));
        }
        let Some((signal, sender)) =
            take(&awaited(), None).filter(|&(signal, _)| signal != SIGCHLD)
        else {
            continue;
        };
        let reached_program =
            witness.saw(signal) && process::getpgid(Some(program)) == Ok(process::getpgrp());
        if !reached_program && sender != program.as_raw_pid() {
            // SAFETY: the process is our child, and not yet reaped.
            unsafe { libc::kill(program.as_raw_pid(), signal) };
        }
    }
}

/// Dies of the signal that the program died of, or else gives its exit code.
pub fn pass_on(status: ExitStatus) -> ExitCode {
    let Some(signal) = status.signal() else {
        return ExitCode::from(status.code().unwrap_or(1) as u8);
    };
    // Our core dump would replace the program's.
    _ = process::set_dumpable_behavior(DumpableBehavior::NotDumpable);
    set_action(signal, SIG_DFL);
    set_mask(SIG_UNBLOCK, &set_of([signal]));
    // SAFETY: its default action runs no code of ours.
    unsafe { libc::raise(signal) };
    // A container's first process is immune to its own signals.
    ExitCode::from(128 + signal as u8)
}

/// Runs `child` in a new process, and returns its ID and the other end of its channel.
pub fn fork(child: impl FnOnce(UnixStream)) -> io::Result<(Pid, UnixStream)> {
    let (ours, theirs) = UnixStream::pair()?;
    // SAFETY: the command has one thread until the program has ended.
    let answer = unsafe { libc::fork() };
    if answer == 0 {
        drop(ours);
        child(theirs);
        // SAFETY: it skips the parent's exit handlers, as a forked child should.
        unsafe { libc::_exit(0) }
    }
    Ok((
        Pid::from_raw(answer.max(0)).ok_or_else(io::Error::last_os_error)?,
        ours,
    ))
}

fn awaited() -> sigset_t {
    set_of((1..=libc::SIGRTMAX()).filter(|signal| !STOPPING.contains(signal)))
}

fn set_of(signals: impl IntoIterator<Item = c_int>) -> sigset_t {
    let mut set = MaybeUninit::uninit();
    // SAFETY: `sigemptyset` initialises the set. `sigaddset` refuses libc's own signals.
    unsafe {
        libc::sigemptyset(set.as_mut_ptr());
        signals
            .into_iter()
            .for_each(|signal| _ = libc::sigaddset(set.as_mut_ptr(), signal));
        set.assume_init()
    }
}

fn set_mask(how: c_int, signals: &sigset_t) -> sigset_t {
    let mut previous = set_of([]);
    // SAFETY: both sets are valid.
    unsafe { libc::sigprocmask(how, signals, &mut previous) };
    previous
}

fn set_action(signal: c_int, default_or_ignore: sighandler_t) -> sighandler_t {
    // SAFETY: no handler is installed.
    unsafe { libc::signal(signal, default_or_ignore) }
}

/// Takes one blocked signal of `signals`, with its sender.
fn take(signals: &sigset_t, patience: Option<Duration>) -> Option<(c_int, libc::pid_t)> {
    let patience = patience.map(|time| libc::timespec {
        tv_sec: time.as_secs() as i64,
        tv_nsec: time.subsec_nanos().into(),
    });
    let mut info = MaybeUninit::zeroed();
    // SAFETY: the pointers are valid or null, and zeros are a valid `siginfo_t`.
    unsafe {
        let patience = patience
            .as_ref()
            .map_or(std::ptr::null(), std::ptr::from_ref);
        let signal = libc::sigtimedwait(signals, info.as_mut_ptr(), patience);
        (signal > 0).then(|| (signal, info.assume_init().si_pid()))
    }
}
