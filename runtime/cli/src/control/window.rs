//! Records one window of a running trace and exports it: `start --for`, and rocprofv3's `--attach`.

use std::fs;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use roctap_format::control::Control;
use roctap_live::now;
use roctap_model::{Model, Visitor};
use roctap_reader::Trace;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::target::{OwnTrace, Target};
use crate::report::{Occasion, OutputOptions, PresentationOptions, Traces};
use crate::say;

/// How soon it notices that the program has ended, or that the user has had enough.
const POLLING_PERIOD: Duration = Duration::from_millis(20);
/// Lets the last calls and kernels of the window end. It goes on to the next while work is unfinished.
const SETTLING_TIMES_MS: [u64; 5] = [200, 400, 800, 1600, 2000];
/// A window without a length ends this long after its command is killed.
const HOLD_NS: u64 = 2_000_000_000;

#[derive(clap::Args)]
#[command(next_help_heading = "A running program")]
pub struct AttachOptions {
    /// In place of running a program, record a window of one that runs under `roctap trace`
    #[arg(short = 'p', long, visible_alias = "pid", value_name = "PID")]
    attach: Option<u32>,

    /// How long that window is [default: until Enter or Ctrl-C]
    #[arg(long, value_name = "MS")]
    attach_duration_msec: Option<u64>,
}

impl AttachOptions {
    pub fn is_asked_for(&self) -> bool {
        self.attach.is_some()
    }

    pub fn run(&self, output: &mut OutputOptions) -> Result<()> {
        let target = Target {
            name: self.attach.unwrap_or(0).to_string().into(),
        };
        record(
            &target,
            self.attach_duration_msec
                .map(|it| it.saturating_mul(1_000_000)),
            |_| true,
            output,
        )
    }
}

/// `duration` is in nanoseconds. If a trace is recording already, `goes_on` tells whether it does so afterwards.
pub fn record(
    target: &Target,
    duration: Option<u64>,
    goes_on: fn(&OwnTrace) -> bool,
    output: &mut OutputOptions,
) -> Result<()> {
    ensure!(
        duration != Some(0),
        "a window of no time would record nothing; give one such as 5s"
    );
    output.check()?;
    let traces = target.running()?;
    let is_over = Arc::new(AtomicBool::new(false));
    let mut second_signals = Vec::new();
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        second_signals.push(signal_hook::flag::register_conditional_default(
            signal,
            is_over.clone(),
        )?);
        signal_hook::flag::register(signal, is_over.clone())?;
    }
    let start = now();
    // The monitor keeps to these deadlines if the command is killed.
    let stop_at = duration.map(|it| start.saturating_add(it));
    let hold = |control: &mut Control, time: u64| {
        if stop_at.is_none() && control.stop_at != 0 {
            control.held_until = time;
        }
    };
    for trace in &traces {
        trace.change(|control| {
            let is_left_on = control.is_stopped == 0 && control.stop_at == 0 && goes_on(trace);
            (!is_left_on).then(|| {
                control.stop_at = control.stop_at.max(stop_at.unwrap_or(start));
                hold(control, start + HOLD_NS);
                false
            })
        })?;
    }
    if duration.is_none() {
        say("recording; press Enter or Ctrl-C to stop");
        let is_over = is_over.clone();
        thread::spawn(move || {
            is_over.fetch_or(io::stdin().lines().next().is_some(), Ordering::Relaxed)
        });
    }
    let left = || stop_at.map_or(u64::MAX, |it| it.saturating_sub(now()));
    while left() > 0 && !is_over.load(Ordering::Relaxed) && traces.iter().any(OwnTrace::is_running)
    {
        thread::sleep(POLLING_PERIOD.min(Duration::from_nanos(left())));
        for trace in traces.iter().filter(|_| stop_at.is_none()) {
            trace.change(|control| {
                hold(control, now() + HOLD_NS);
                None
            })?;
        }
    }
    is_over.store(true, Ordering::Relaxed);
    for trace in &traces {
        // A later `roctap start`, or a longer window, has the last word.
        trace.change(|control| {
            hold(control, 0);
            if Some(control.stop_at) == stop_at {
                control.stop_at = start;
            }
            None
        })?;
    }
    let end = now();
    for trace in traces.iter().filter(|it| it.is_running()) {
        let state = if trace.control()?.is_stopped == 0 {
            "still recording"
        } else {
            "stopped"
        };
        output.inform(format_args!("{state}: {}", trace.folder.display()));
    }

    let traces = Traces {
        paths: traces.into_iter().map(|it| it.folder).collect(),
    };
    let trace = settle(&traces, start..end, &output.kernels)?;
    output.kernels.limit_to(&trace, start..end);
    let stem = traces.stem(&trace, output, next_suffix)?;
    // The export answers to these itself, and removes its files first.
    second_signals
        .drain(1..)
        .for_each(|it| _ = signal_hook::low_level::unregister(it));
    let caveats = output.write(&trace, &stem, None, Occasion::Window)?;
    if !caveats.has_records {
        say("nothing was recorded: the program made none of the selected calls");
    }
    Ok(())
}

/// The trace once the work of the window has ended, or has had its time.
fn settle(traces: &Traces, window: Range<u64>, options: &PresentationOptions) -> Result<Trace> {
    let nobody: &mut [&mut dyn Visitor] = &mut [];
    let mut times = SETTLING_TIMES_MS.into_iter().peekable();
    loop {
        thread::sleep(Duration::from_millis(times.next().unwrap_or(0)));
        let (trace, mut options) = (traces.open()?, options.clone());
        options.limit_to(&trace, window.clone());
        trace.expect_second_pass();
        let model = Model::new(options.presentation(&trace)?);
        if times.peek().is_none()
            || !trace.processes.iter().any(|it| it.is_running)
            || model.read(&trace, nobody, &|| Ok(()))?.unfinished_work == 0
        {
            return Ok(trace);
        }
    }
}

/// `.window1`, or the next number after those that are in use.
fn next_suffix(stem: &Path) -> String {
    let prefix = format!("{}.window", stem.file_name().unwrap_or_default().display());
    let entries = fs::read_dir(Path::new(".").join(stem).with_file_name(""))
        .into_iter()
        .flatten()
        .flatten();
    let numbers = entries.filter_map(|entry| {
        let name = entry.file_name();
        name.to_string_lossy()
            .strip_prefix(&prefix)?
            .split(['_', '.'])
            .next()?
            .parse::<u32>()
            .ok()
    });
    format!(".window{}", u64::from(numbers.max().unwrap_or(0)) + 1)
}
