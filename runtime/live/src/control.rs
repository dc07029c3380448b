//! Starts and stops the recording, by writing to the run file that the processes map.

use std::fs::File;
use std::io::{self, Write};
use std::mem::offset_of;
use std::os::fd::AsFd;

use bytemuck::{Zeroable, bytes_of};
use roctap_format::control::Control;
use roctap_format::run::Run;

use crate::copy::alone;
use crate::file::{now, read_at, write_all};

const OFFSET: u64 = offset_of!(Run, control) as u64;

pub fn read(run_file: &File) -> io::Result<Control> {
    read_at(run_file, OFFSET)
}

/// `decide` may change the deadlines, and may give whether to be stopped. If those make a stop due,
/// it happens. The answer is the new state.
pub fn change(
    run_file: &File,
    decide: impl FnOnce(&mut Control) -> Option<bool>,
) -> io::Result<Control> {
    alone(run_file.as_fd(), || {
        let old = read(run_file)?;
        let mut control = old;
        let decided = decide(&mut control);
        if let Some(is_stopped) = decided.or(control.is_due(now()).then_some(true)) {
            switch(&mut control, is_stopped, now());
        }
        if control.is_stopped != 0 {
            (control.stop_at, control.held_until) = (0, 0);
        }
        if bytes_of(&control) != bytes_of(&old) {
            write_all(run_file, bytes_of(&control), OFFSET)?;
        }
        Ok(control)
    })
}

/// The state at the start of a run on this host.
pub fn begin(control: &mut Control, is_stopped: bool) {
    *control = Control::zeroed();
    switch(control, is_stopped, 0);
}

fn switch(control: &mut Control, is_stopped: bool, time: u64) {
    control.switch(is_stopped, time);
    control.host.fill(0);
    _ = (&mut control.host[..]).write(rustix::system::uname().nodename().to_bytes());
}
