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

/// `decide` gets the state so far. It may give whether to be stopped now, and when to stop or 0.
/// The answer is the new state.
pub fn change(
    run_file: &File,
    decide: impl FnOnce(&Control) -> Option<(bool, u64)>,
) -> io::Result<Control> {
    alone(run_file.as_fd(), || {
        let mut control = read(run_file)?;
        if let Some((is_stopped, stop_at)) = decide(&control) {
            switch(&mut control, is_stopped, now());
            control.stop_at = stop_at;
            write_all(run_file, bytes_of(&control), OFFSET)?;
        }
        Ok(control)
    })
}

/// Stops if the time that was set for that has come.
pub fn stop_if_due(run_file: &File) -> io::Result<Control> {
    change(run_file, |it| {
        (1..=now()).contains(&it.stop_at).then_some((true, 0))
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
