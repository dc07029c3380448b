//! The verbs that act on a running trace from outside: `start`, `stop`, `status` and `snapshot`.
//! They only read and write the trace's files.

mod snapshot;
mod status;
mod target;
mod window;

use anyhow::Result;
use clap::{ArgGroup, Args};

pub use self::snapshot::SnapshotVerb;
pub use self::status::StatusVerb;
use self::target::Target;
pub use self::window::AttachOptions;
use crate::report::{OutputOptions, parse_time};
use crate::say;

#[derive(Args)]
#[command(group = ArgGroup::new("export").multiple(true).requires("duration").args(["output_format", "output_directory", "output_file"]))]
pub struct StartVerb {
    #[command(flatten)]
    target: Target,

    /// Stop after this time, such as 5s or 200ms, and export what was recorded in it
    #[arg(long = "for", value_name = "TIME", value_parser = parse_time)]
    duration: Option<u64>,

    #[command(flatten)]
    output: OutputOptions,
}

impl StartVerb {
    pub fn run(mut self) -> Result<()> {
        match self.duration {
            // A flight recorder that is on must not miss a later crash.
            Some(_) => window::record(
                &self.target,
                self.duration,
                |it| it.settings.ring_bytes != 0,
                &mut self.output,
            ),
            None => switch(&self.target, false),
        }
    }
}

#[derive(Args)]
pub struct StopVerb {
    #[command(flatten)]
    target: Target,
}

impl StopVerb {
    pub fn run(self) -> Result<()> {
        switch(&self.target, true)
    }
}

fn switch(target: &Target, is_stopped: bool) -> Result<()> {
    for trace in target.running()? {
        trace.change(|control| {
            control.stop_at = 0;
            Some(is_stopped)
        })?;
        let state = if is_stopped { "stopped" } else { "recording" };
        say(format_args!("{state}: {}", trace.folder.display()));
    }
    Ok(())
}
