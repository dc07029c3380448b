//! Child processes that cannot hang a test or outlive it.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};
use tempfile::NamedTempFile;

/// Only there to turn a hang into a failure, so generous enough for a loaded machine.
const TIMEOUT: Duration = Duration::from_secs(120);

/// A command with a time-out, in a process group of its own.
pub struct Cmd {
    command: Command,
    timeout: Duration,
}

impl Cmd {
    /// Inherits the environment. [`crate::Scratch::command`] starts from a clean one.
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        let mut command = Command::new(program);
        command.stdin(Stdio::null()).process_group(0);
        Self {
            command,
            timeout: TIMEOUT,
        }
    }

    /// Reaches whatever has no method of its own here.
    pub fn with(mut self, change: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        change(&mut self.command);
        self
    }

    pub fn arg(self, argument: impl AsRef<OsStr>) -> Self {
        self.with(|command| command.arg(argument))
    }

    pub fn args(self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.with(|command| command.args(arguments))
    }

    pub fn env(self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.with(|command| command.env(name, value))
    }

    pub fn env_remove(self, name: impl AsRef<OsStr>) -> Self {
        self.with(|command| command.env_remove(name))
    }

    pub fn current_dir(self, folder: impl AsRef<Path>) -> Self {
        self.with(|command| command.current_dir(folder))
    }

    /// Adds a library to the end of `LD_PRELOAD`.
    pub fn preload(self, library: impl AsRef<Path>) -> Self {
        let mut list = OsString::new();
        let mut variables = self.command.get_envs();
        if let Some((_, Some(earlier))) = variables.find(|(name, _)| *name == "LD_PRELOAD") {
            list.push(earlier);
            list.push(":");
        }
        list.push(library.as_ref());
        self.env("LD_PRELOAD", list)
    }

    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Output goes to files, so a grandchild that keeps them open delays nobody.
    pub fn spawn(mut self) -> Running {
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        self.command.stdout(stdout.as_file().try_clone().unwrap());
        self.command.stderr(stderr.as_file().try_clone().unwrap());
        let description = format!("{:?}", self.command);
        let spawned = self.command.spawn();
        Running {
            child: spawned.unwrap_or_else(|error| panic!("cannot run {description}: {error}")),
            description,
            deadline: Instant::now() + self.timeout,
            stdout,
            stderr,
        }
    }

    /// Runs to the end, whatever the status.
    #[track_caller]
    pub fn run(self) -> Output {
        self.spawn().wait()
    }

    /// Runs to the end, which must be exit status 0.
    #[track_caller]
    pub fn succeed(self) -> Output {
        let output = self.run();
        output.expect_code(0);
        output
    }
}

/// A started command. Dropping it kills what is left of its process group.
pub struct Running {
    child: Child,
    description: String,
    deadline: Instant,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Running {
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Signals the command and its descendants, as a terminal or a batch scheduler does.
    pub fn signal_group(&self, signal: Signal) {
        kill_process_group(Pid::from_child(&self.child), signal).unwrap();
    }

    /// What it has printed so far.
    pub fn stdout(&self) -> String {
        text_of(&self.stdout)
    }

    #[track_caller]
    pub fn wait_for_stdout(&self, text: &str) {
        let printed = || self.stdout().contains(text);
        poll(self.deadline, || printed() || self.status().is_some());
        assert!(printed(), "never printed {text:?}: {}", self.report());
    }

    /// Waits for the command itself. Its descendants live until this value is dropped.
    #[track_caller]
    pub fn wait(&self) -> Output {
        let ended = poll(self.deadline, || self.status().is_some());
        assert!(ended, "timed out: {}", self.report());
        Output {
            status: self.status().unwrap(),
            stdout: self.stdout(),
            stderr: text_of(&self.stderr),
            description: self.description.clone(),
        }
    }

    /// Leaves the child unreaped, so that its ID cannot pass to a stranger whom we might signal.
    fn status(&self) -> Option<ExitStatus> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(Pid::from_child(&self.child)), options).unwrap()?;
        let code = status.exit_status().map(|code| code << 8);
        code.or(status.terminating_signal())
            .map(ExitStatus::from_raw)
    }

    fn report(&self) -> String {
        report(&self.description, &self.stdout(), &text_of(&self.stderr))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.wait();
    }
}

/// Displays as the command, its status and all that it printed: use it in assertion messages.
pub struct Output {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
    description: String,
}

impl Output {
    #[track_caller]
    pub fn expect_code(&self, code: i32) -> &Self {
        assert_eq!(self.status.code(), Some(code), "{self}");
        self
    }

    #[track_caller]
    pub fn expect_stderr(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "no {text:?} on stderr: {self}");
        self
    }
}

impl fmt::Display for Output {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        let report = report(&self.description, &self.stdout, &self.stderr);
        write!(to, "{}: {report}", self.status)
    }
}

#[track_caller]
pub fn wait_until(what: &str, condition: impl FnMut() -> bool) {
    let held = poll(Instant::now() + TIMEOUT, condition);
    assert!(held, "timed out waiting until {what}");
}

fn poll(deadline: Instant, mut condition: impl FnMut() -> bool) -> bool {
    let mut pause = Duration::from_micros(200);
    while !condition() {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(pause);
        pause = (pause * 5 / 4).min(Duration::from_millis(20));
    }
    true
}

fn text_of(file: &NamedTempFile) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned()
}

fn report(description: &str, stdout: &str, stderr: &str) -> String {
    format!("{description}\n--- stdout\n{stdout}--- stderr\n{stderr}")
}
