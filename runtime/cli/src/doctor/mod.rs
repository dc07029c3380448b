//! `roctap doctor`: checks roctap on this machine's GPUs.
//!
//! `child` runs this command's own `workload` twice, untraced and traced. That calls `hip`, and
//! leaves a `journal` of what it did. `checks` and `times` compare the journals with the trace as
//! `recorded` reads it, `system` describes the machine, and `report` lays both out.

mod checks;
mod child;
mod hip;
mod journal;
mod recorded;
mod report;
mod system;
mod times;
mod workload;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use self::child::Run;
use self::recorded::Recorded;
use self::report::{Report, Verdict};
use crate::to_stdout;

pub use self::child::WORKLOAD_VERB;
pub use self::workload::WorkloadVerb;

#[derive(Args)]
pub struct DoctorVerb {
    /// HIP's library. Without this, look in ROCM_PATH, on the loader's path and in /opt/rocm
    #[arg(long, value_name = "LIBRARY", value_hint = ValueHint::FilePath)]
    hip: Option<PathBuf>,

    /// How long each of the two runs may take
    #[arg(long, value_name = "TIME", default_value = "2min", value_parser = humantime::parse_duration)]
    time_limit: Duration,

    /// How much longer a memset may take when it is traced
    #[arg(long, value_name = "TIME", default_value = "20us", value_parser = humantime::parse_duration)]
    max_overhead: Duration,

    /// Keep the trace and the runs' output even if every check passes
    #[arg(long)]
    keep: bool,
}

impl DoctorVerb {
    pub fn run(self) -> Result<ExitCode> {
        let mut folder = tempfile::Builder::new()
            .prefix("roctap-doctor-")
            .tempdir()
            .context("cannot make a temporary folder; set TMPDIR to one that you can write to")?;
        let mut report = self.examine(folder.path())?;
        let has_passed = report.has_passed();
        if self.keep || !has_passed && report.has_trace {
            folder.disable_cleanup(true);
            report.kept_folder = Some(folder.path().to_owned());
        }
        to_stdout(|out| write!(out, "{report}"))?;
        Ok(ExitCode::from(u8::from(!has_passed)))
    }

    fn examine(&self, folder: &Path) -> Result<Report> {
        let hip = self.hip.as_deref();
        let untraced = Run::untraced(folder, hip, self.time_limit)?;
        let mut report = Report::default();
        report.facts = system::describe(&untraced.journal);
        report.check("Untraced run", Some(untraced.verdict.clone()));

        let traced = (untraced.verdict.is_ok())
            .then(|| Run::traced(folder, hip, self.time_limit))
            .transpose()?;
        report.has_trace = traced.is_some();
        report.check("Traced run", traced.as_ref().map(|it| it.verdict.clone()));
        let tables = system::tables(&folder.join(child::TABLE_LOG));
        report.facts.extend(tables.iter().map(system::Table::fact));
        report.check("Tables", traced.is_some().then(|| checks::tables(&tables)));

        let untraced = &untraced.journal;
        let traced = traced.filter(|it| it.verdict.is_ok()).map(|it| it.journal);
        let recorded = (traced.is_some()).then(|| Recorded::read(&child::raw_trace(folder)));
        report.check("Trace", recorded.as_ref().map(checks::whole_trace));

        let both = traced
            .as_ref()
            .zip(recorded.as_ref().and_then(|it| it.as_ref().ok()));
        let comparisons: [(_, fn(&_, &_) -> Verdict); _] = [
            ("GPUs", checks::gpus),
            ("Call counts", checks::calls),
            ("Memset counts", checks::memsets),
            ("Copy counts", checks::copies),
            ("Times", times::check),
        ];
        for (name, compare) in comparisons {
            report.check(name, both.map(|(journal, trace)| compare(journal, trace)));
        }
        for (name, route) in journal::ROUTES {
            let verdict = traced.as_ref().map(|it| checks::data(route, untraced, it));
            report.check(name, verdict);
        }
        let overhead = traced.map(|it| checks::overhead(untraced, &it, self.max_overhead));
        report.check("Overhead", overhead);
        Ok(report)
    }
}
