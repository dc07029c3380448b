//! The traced program's process, from fork to exit.

use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result};
use roctap_format::run::FOLDER_VARIABLE;
use rustix::process::Pid;

use crate::signals::{self, Inherited};

/// A process that waits to become the program. Forking early makes its ID available for the
/// trace's name. Dropped, it exits without running anything.
pub struct Program {
    pub pid: Pid,
    channel: UnixStream,
}

impl Program {
    pub fn fork(mut command: Command, inherited: &Inherited) -> Result<Self> {
        inherited.restore_for(&mut command);
        let (pid, channel) = signals::fork(|mut channel| {
            let mut folder = Vec::new();
            if channel
                .read_to_end(&mut folder)
                .is_ok_and(|length| length > 0)
            {
                let error = command
                    .env(FOLDER_VARIABLE, OsStr::from_bytes(&folder))
                    .exec();
                _ = channel.write_all(&error.raw_os_error().unwrap_or(libc::EINVAL).to_ne_bytes());
            }
        })
        .context("cannot start a process")?;
        Ok(Self { pid, channel })
    }

    /// Runs the program until it ends, whatever its children do. An error means that it never ran.
    pub fn run(mut self, folder: &Path) -> io::Result<ExitStatus> {
        let witness = signals::Witness::start()?;
        self.channel.write_all(folder.as_os_str().as_bytes())?;
        self.channel.shutdown(Shutdown::Write)?;
        // A successful `exec` closes the channel with nothing said.
        let mut errno = [0; 4];
        match self.channel.read_exact(&mut errno) {
            Ok(()) => Err(io::Error::from_raw_os_error(i32::from_ne_bytes(errno))),
            Err(_) => signals::forward_until_exit(self.pid, witness),
        }
    }
}
