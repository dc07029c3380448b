//! Files for other tools, named and laid out as rocprofv3's are.

mod csv;
mod ids;
mod json;
mod output;
mod perfetto;
mod rocpd;
mod stats;

use std::io::{self, Write};
use std::path::PathBuf;

use roctap_reader::Trace;

pub use output::{Output, Stem};

use crate::{Findings, Report};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    Csv,
    Json,
    Perfetto,
    Rocpd,
    /// The CSV files of statistics.
    Stats,
}

trait Exporter: Report {
    /// Adds the findings where the format has a place for them.
    fn finish(self: Box<Self>, findings: &Findings) -> io::Result<Vec<Output>>;
}

impl Format {
    /// Every file that it may write. Which ones it does depends on what the trace holds.
    pub fn possible_files(self, stem: &Stem) -> Vec<PathBuf> {
        let each_domain = |kind| {
            let domains = "hsa_api hip_api marker_api ompt kernel memory_copy memory_allocation";
            domains.split(' ').map(move |it| format!("{it}_{kind}.csv"))
        };
        let endings: Vec<String> = match self {
            Self::Csv => each_domain("trace")
                .chain(["agent_info.csv".into()])
                .collect(),
            Self::Stats => each_domain("stats")
                .chain(["domain_stats.csv".into()])
                .collect(),
            Self::Json => vec!["results.json".into()],
            Self::Perfetto => vec!["results.pftrace".into()],
            Self::Rocpd => vec!["results.db".into()],
        };
        endings.iter().map(|ending| stem.path(ending)).collect()
    }

    fn exporter(self, stem: &Stem) -> io::Result<Box<dyn Exporter>> {
        Ok(match self {
            Self::Csv => Box::new(csv::Csv::new(stem)),
            Self::Json => Box::new(json::Json::new(stem)?),
            Self::Perfetto => Box::new(perfetto::Perfetto::new(stem)?),
            Self::Rocpd => Box::new(rocpd::Rocpd::new(stem)?),
            Self::Stats => Box::new(stats::Stats::new(stem)),
        })
    }
}

pub struct Exported {
    pub files: Vec<PathBuf>,
    pub findings: Findings,
}

/// Writes files whose paths begin with `stem`, in one pass that `others` share.
/// None appears until all are written.
pub fn export(
    trace: &Trace,
    formats: &[Format],
    stem: &Stem,
    others: &mut [&mut dyn Report],
    progress: &dyn Fn() -> io::Result<()>,
) -> io::Result<Exported> {
    let exporters = formats.iter().map(|format| format.exporter(stem));
    let mut exporters = exporters.collect::<io::Result<Vec<_>>>()?;
    let mut reports: Vec<&mut dyn Report> = Vec::new();
    reports.extend(exporters.iter_mut().map(|it| &mut **it as &mut dyn Report));
    reports.extend(others.iter_mut().map(|it| &mut **it as &mut dyn Report));
    let findings = crate::read(trace, &mut reports, progress)?;

    let mut outputs = Vec::new();
    for exporter in exporters {
        outputs.extend(exporter.finish(&findings)?);
    }
    if formats.contains(&Format::Csv) || formats.contains(&Format::Stats) {
        outputs.extend(csv::warnings(stem, &findings)?);
    }
    outputs.iter_mut().try_for_each(Output::flush)?;
    let files = outputs
        .into_iter()
        .map(Output::publish)
        .collect::<io::Result<_>>()?;
    Ok(Exported { files, findings })
}
