//! The verbs that read raw traces.

mod output;
mod presentation;
mod progress;
mod summaries;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};
use roctap_format::FOLDER_EXTENSION;
use roctap_model::{Findings, Model};
use roctap_reader::Trace;
use roctap_reports::export::Stem;
use roctap_reports::print::{Filter, print};
use roctap_reports::summary::{Grouping, Summary};

pub use self::output::{Occasion, OutputOptions};
use self::presentation::PresentationOptions;
use self::progress::LongWork;
use self::summaries::Units;
use crate::placeholders::Facts;
use crate::{monitor, say, to_stdout};

#[derive(Args)]
struct Traces {
    /// NAME.roctap folders, or folders with any number of them inside. All are merged
    #[arg(required = true, value_name = "TRACE", value_hint = ValueHint::DirPath)]
    paths: Vec<PathBuf>,
}

impl Traces {
    fn open(&self) -> Result<Trace> {
        monitor::collect_abandoned();
        Ok(Trace::open(&self.paths)?)
    }
}

#[derive(Args)]
pub struct SummaryVerb {
    #[command(flatten)]
    traces: Traces,

    /// What a row stands for
    #[arg(long, default_value = "function")]
    by: Grouping,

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
        let mut summary = Summary::new(self.by);
        let findings = LongWork::new(&trace).during(|tick| {
            Model::new(self.kernels.presentation()).read(&trace, &mut summary, tick)
        })?;
        to_stdout(|out| {
            if self.json {
                return writeln!(out, "{:#}", summary.json(&findings));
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
            let mut notes = summary.footnote().into_iter().chain(findings.lines());
            notes.try_for_each(|note| writeln!(out, "{note}"))
        })?;
        if !io::stdout().is_terminal() {
            findings.warning_lines().for_each(say);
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

    #[command(flatten)]
    kernels: PresentationOptions,
}

impl PrintVerb {
    pub fn run(self) -> Result<()> {
        let trace = self.traces.open()?;
        let filter = Filter {
            failed: self.failed,
            in_flight: self.in_flight,
        };
        let presentation = self.kernels.presentation();
        // A bar would be drawn over the lines, or over a pager.
        let goes_to_file = std::fs::metadata("/proc/self/fd/1").is_ok_and(|it| it.is_file());
        let findings = to_stdout(|out| match goes_to_file {
            true => {
                LongWork::new(&trace).during(|tick| print(&trace, presentation, filter, out, tick))
            }
            false => print(&trace, presentation, filter, out, &|| Ok(())),
        })?;
        findings
            .unwrap_or_else(|| Findings::so_far(&trace))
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
        let trace = self.traces.open()?;
        let facts = match trace.processes.first() {
            Some(first) => Facts::of_recorded(first),
            None => Facts::of_launch(&[], std::process::id()),
        };
        let (default_folder, default_name) = self.default_names()?;
        let (folder, name) = self.output.patterns();
        let folder = folder.map_or(default_folder, |it| facts.expand(it));
        let name = name.map_or(default_name, |it| facts.expand(it));
        self.output
            .write(&trace, &Stem(folder.join(name)), Occasion::Export)
    }

    /// Files go beside the first trace, and take its name unless there are others.
    fn default_names(&self) -> Result<(PathBuf, PathBuf)> {
        let first = &self.traces.paths[0];
        // `.` may be a trace's folder.
        let first = if first.file_name().is_some() {
            first
        } else {
            &first.canonicalize()?
        };
        let is_trace =
            first.is_file() || first.extension().is_some_and(|it| it == FOLDER_EXTENSION);
        let folder = if is_trace {
            first.parent().unwrap_or(Path::new(""))
        } else {
            first
        };
        let name = first
            .file_stem()
            .filter(|_| is_trace && self.traces.paths.len() == 1);
        Ok((folder.to_owned(), name.unwrap_or("merged".as_ref()).into()))
    }
}
