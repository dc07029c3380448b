//! The verbs that read raw traces.

mod analyze;
mod open;
mod output;
mod presentation;
mod progress;
mod summaries;
mod traces;

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use clap::Args;
use roctap_format::rank;
use roctap_model::{Caveats, read_on_all_cores};
use roctap_reports::analysis::overview;
use roctap_reports::print::{Filter, print};
use roctap_reports::summary::{Grouping, Summary};

pub use self::analyze::{AnalyzeVerb, DiffVerb};
pub use self::open::OpenVerb;
pub use self::output::{Occasion, OutputOptions};
pub use self::presentation::PresentationOptions;
use self::presentation::matcher;
pub use self::presentation::parse_time;
use self::progress::LongWork;
use self::summaries::Units;
pub use self::traces::Traces;
use self::traces::profile;
use crate::{say, to_stdout};

#[derive(Args)]
pub struct SummaryVerb {
    #[command(flatten)]
    traces: Traces,

    /// What a row stands for
    #[arg(long, default_value = "function")]
    by: Grouping,

    /// Print the overview that `trace` ends with, in place of the table
    #[arg(long, conflicts_with_all = ["by", "json"])]
    overview: bool,

    /// Print JSON, with every figure
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    units: Units,

    #[command(flatten)]
    kernels: PresentationOptions,
}

impl SummaryVerb {
    pub fn run(self) -> Result<()> {
        let trace = self.traces.open()?;
        if self.overview {
            let (profile, caveats) = profile(&trace, &self.kernels)?;
            to_stdout(|out| out.write_all(overview::first_screen(&profile).as_bytes()))?;
            caveats.lines().into_iter().for_each(say);
            return Ok(());
        }
        ensure!(
            self.by != Grouping::Line || trace.processes.iter().any(|it| it.has_stacks()),
            "{} has no call stacks, so there are no lines; trace the program with --stacks",
            self.traces.paths[0].display()
        );
        let (mut summary, presentation) =
            (Summary::new(self.by), self.kernels.presentation(&trace)?);
        let caveats = LongWork::new(&trace)
            .during(|tick| read_on_all_cores(&presentation, &trace, &mut [&mut summary], tick))?;
        to_stdout(|out| {
            if self.json {
                return writeln!(out, "{:#}", summary.json(&caveats));
            }
            let table = summary.table(self.units.style(Some(console::Term::stdout())));
            write!(
                out,
                "{}",
                if table.is_empty() {
                    "no calls were recorded\n"
                } else {
                    &table
                }
            )?;
            let mut notes = summary.footnote().into_iter().chain(caveats.lines());
            notes.try_for_each(|note| writeln!(out, "{note}"))
        })?;
        if !io::stdout().is_terminal() {
            caveats.warning_lines().for_each(say);
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct PrintVerb {
    #[command(flatten)]
    traces: Traces,

    /// Only the calls that returned an error or threw an exception
    #[arg(long)]
    failed: bool,

    /// Only the calls that had not returned when the trace ended
    #[arg(long)]
    in_flight: bool,

    /// Only the calls, markers and kernels that match, such as 'hipMemcpy*'. It may be repeated
    #[arg(long, value_name = "GLOB")]
    name: Vec<String>,

    #[command(flatten)]
    kernels: PresentationOptions,
}

impl PrintVerb {
    pub fn run(self) -> Result<()> {
        let trace = self.traces.open()?;
        let names = Vec::from_iter(self.name.iter().map(|it| matcher(it)));
        let filter = Filter {
            allows: &|name| names.is_empty() || names.iter().any(|it| it(name)),
            failed: self.failed,
            in_flight: self.in_flight,
        };
        let presentation = self.kernels.presentation(&trace)?;
        // A bar would be drawn over the lines, or over a pager.
        let goes_to_file = std::fs::metadata("/proc/self/fd/1").is_ok_and(|it| it.is_file());
        let caveats = to_stdout(|out| match goes_to_file {
            true => {
                LongWork::new(&trace).during(|tick| print(&trace, presentation, filter, out, tick))
            }
            false => print(&trace, presentation, filter, out, &|| Ok(())),
        })?;
        caveats
            .unwrap_or_else(|| Caveats::so_far(&trace))
            .warning_lines()
            .for_each(say);
        Ok(())
    }
}

#[derive(Args)]
pub struct ExportVerb {
    #[command(flatten)]
    traces: Traces,

    #[command(flatten)]
    output: OutputOptions,
}

impl ExportVerb {
    pub fn run(self) -> Result<()> {
        let mut trace = self.traces.open()?;
        let mut stem = self.traces.stem(&trace, &self.output, |_| String::new())?;
        let mut stem_of_job = None;
        let place = rank::from_environment().zip(rank::count_from_environment());
        if let Some((own, count @ 2..)) = place.filter(|_| self.output.can_be_shared()) {
            trace
                .processes
                .retain(|it| it.rank.unwrap_or(0) % count == own);
            stem_of_job = Some(stem.clone());
            stem.0.as_mut_os_string().push(format!(".rank{own}"));
        }
        self.output
            .write(&trace, &stem, stem_of_job, Occasion::Export)
            .map(drop)
    }
}
