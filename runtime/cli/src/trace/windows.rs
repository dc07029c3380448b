//! When a run records: only in the regions that the program selects, in windows of time, or after `roctap start`.

use anyhow::{Result, bail, ensure};
use roctap_format::windows::{MAX_PERIODS, Period, Windows};

use crate::arguments::{IN_NANOSECONDS, Switch};

#[derive(clap::Args)]
#[command(next_help_heading = "When to trace (default: all the time)")]
pub struct WindowOptions {
    /// Record nothing until `roctap start`
    #[arg(long, switch())]
    pub paused: Option<bool>,

    /// Record only from each roctxProfilerResume or hipProfilerStart to the next pause or stop
    #[arg(long, switch())]
    selected_regions: Option<bool>,

    /// With --selected-regions, record until each resume has had its pause
    #[arg(long, switch())]
    pub selected_regions_ref_count: Option<bool>,

    /// Wait DELAY, record for TIME, and do that REPEAT times (0: without end). Several follow each other
    #[arg(short = 'P', long, value_name = "DELAY:TIME:REPEAT", num_args = 1.., value_parser = parse_period)]
    collection_period: Vec<Written>,

    /// The unit of DELAY and TIME
    #[arg(long, value_name = "UNIT", default_value = "sec")]
    collection_period_unit: Unit,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Unit {
    Hour,
    Min,
    Sec,
    Msec,
    Usec,
    Nsec,
}

/// A period in a unit that is not known yet.
#[derive(Clone, Copy)]
struct Written {
    delay: f64,
    duration: f64,
    repeats: u64,
    is_in_nanoseconds: bool,
}

fn parse_period(text: &str) -> Result<Written, String> {
    let (text, is_in_nanoseconds) = text
        .strip_suffix(IN_NANOSECONDS)
        .map_or((text, false), |rest| (rest, true));
    let [delay, duration, repeats] = text.split(':').map(str::trim).collect::<Vec<_>>()[..] else {
        return Err(
            "write DELAY:TIME:REPEAT, such as 0.5:2:1, and put -- before the program".into(),
        );
    };
    let time = |what: &str, text: &str| {
        let number = text
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite() && *number >= 0.0);
        number.ok_or(format!(
            "{what} must be a number from 0; choose its unit with --collection-period-unit"
        ))
    };
    Ok(Written {
        is_in_nanoseconds,
        delay: time("DELAY", delay)?,
        duration: time("TIME", duration)?,
        repeats: repeats
            .parse()
            .map_err(|_| "REPEAT must be a whole number, or 0 for no end")?,
    })
}

impl WindowOptions {
    /// Their origin is left to be set when the program starts.
    pub fn settings(&self) -> Result<Windows> {
        let written = &self.collection_period;
        ensure!(
            written.len() <= MAX_PERIODS,
            "--collection-period takes at most {MAX_PERIODS} periods; use REPEAT for those that are alike"
        );

        let mut windows = Windows {
            starts_paused: (self.selected_regions == Some(true)).into(),
            period_count: written.len() as u32,

            ..bytemuck::Zeroable::zeroed()
        };
        for (number, (period, written)) in (1..).zip(windows.periods.iter_mut().zip(written)) {
            let [delay, duration] =
                [written.delay, written.duration].map(|time| self.nanoseconds(time, written));
            if duration == 0 {
                bail!(
                    "period {number} of --collection-period would record nothing; give it a TIME of at least 1 ns"
                );
            } else if written.repeats == 0 && number < windows.period_count {
                bail!(
                    "period {number} of --collection-period repeats without end, so the next would never come; give it a REPEAT above 0"
                );
            }
            *period = Period {
                delay,
                duration,
                repeats: written.repeats,
            };
        }
        Ok(windows)
    }

    /// What may have kept a program's calls out of its trace.
    pub fn obstacle(&self) -> Option<&'static str> {
        match (
            self.selected_regions == Some(true),
            self.collection_period.is_empty(),
        ) {
            (true, true) => Some(
                "--selected-regions waits for roctxProfilerResume, and no selected call came after one",
            ),
            (true, false) => {
                Some("no call came both after roctxProfilerResume and within --collection-period")
            }
            (false, false) => Some("no selected call came within --collection-period"),
            (false, true) if self.paused == Some(true) => {
                Some("--paused waits for `roctap start`, and no selected call came after one")
            }
            (false, true) => None,
        }
    }

    fn nanoseconds(&self, time: f64, period: &Written) -> u64 {
        let unit = match self.collection_period_unit {
            _ if period.is_in_nanoseconds => 1.0,
            Unit::Hour => 3600e9,
            Unit::Min => 60e9,
            Unit::Sec => 1e9,
            Unit::Msec => 1e6,
            Unit::Usec => 1e3,
            Unit::Nsec => 1.0,
        };
        (time * unit).round() as u64
    }
}
