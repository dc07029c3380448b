//! The files and summaries that `trace` and `export` both make.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum, ValueHint};
use roctap_format::run::Run;
use roctap_model::{Caveats, Spelling, Visitor};
use roctap_reader::Trace;
use roctap_reports::analysis::{Analysis, overview};
use roctap_reports::export::{Exported, Format, Options, Stem, export};
use roctap_reports::summary::{Grouping, Summary};
use serde_json::json;

use super::presentation::PresentationOptions;
use super::progress::LongWork;
use super::summaries::SummaryOptions;
use crate::arguments::Switch;
use crate::say;
use crate::selection::selected_names;

#[derive(Clone, Copy, PartialEq, PartialOrd, ValueEnum)]
enum LogLevel {
    Fatal,
    Error,
    Warning,
    #[value(aliases = ["trace", "env", "config"])]
    Info,
}

#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    AfterRun(&'a Run),
    /// Of `start --for`.
    Window,
    Export,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions {
    /// One or more formats. With `none`, `trace` keeps only the raw trace
    #[arg(
        short = 'f',
        long,
        value_name = "FORMAT",
        value_delimiter = ',',
        ignore_case = true,
        default_value = "pftrace"
    )]
    output_format: Vec<Format>,

    /// Where files go [default: . for `trace`, beside the trace for `export`]
    #[arg(short = 'd', long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    output_directory: Option<PathBuf>,

    /// How their names begin [default: %hostname%/%pid% for `trace`, the trace's name for `export`]
    #[arg(short = 'o', long, value_name = "NAME")]
    output_file: Option<PathBuf>,

    /// Draw GPU work by its queue, and not by its stream
    #[arg(long, switch())]
    group_by_queue: Option<bool>,

    /// Also write CSV files of statistics
    #[arg(long, switch())]
    stats: Option<bool>,

    /// Also write the settings to NAME_config.json
    #[arg(long, switch())]
    output_config: Option<bool>,

    /// Export nothing if the trace holds fewer kilobytes of records than this
    #[arg(
        long,
        value_name = "KB",
        default_value_t = 0,
        hide_default_value = true
    )]
    minimum_output_data: u64,

    /// Below `info`, files are not named. Losses and errors always show
    #[arg(long, value_name = "LEVEL", ignore_case = true, default_value = "info")]
    log_level: LogLevel,

    #[command(flatten)]
    summaries: SummaryOptions,

    #[command(flatten)]
    pub kernels: PresentationOptions,
}

impl OutputOptions {
    /// The folder and the name, with their placeholders still in them.
    pub fn patterns(&self) -> (Option<&Path>, Option<&Path>) {
        (
            self.output_directory.as_deref(),
            self.output_file.as_deref(),
        )
    }

    pub fn inform(&self, message: impl Display) {
        if self.log_level == LogLevel::Info {
            say(message);
        }
    }

    /// With `stem_of_job`, other processes write the other ranks of the files that begin so.
    pub fn write(
        &self,
        trace: &Trace,
        stem: &Stem,
        stem_of_job: Option<Stem>,
        occasion: Occasion,
    ) -> Result<Caveats> {
        let is_after_run = !matches!(occasion, Occasion::Export);
        let mut formats = self.formats();
        if is_after_run && trace.processes.is_empty() && trace.lost().is_empty() {
            formats.clear();
        } else if trace.record_bytes() < self.minimum_output_data.saturating_mul(1024) {
            say("nothing is exported: the trace is smaller than --minimum-output-data");
            formats.clear();
        }
        let mut summary = self
            .summaries
            .wants_table()
            .then(|| Summary::new(Grouping::Function));
        let options = Options {
            stem_of_job,
            ..self.for_export(trace, stem)?
        };
        let wants_overview = is_after_run && self.summaries.wants_overview();
        let mut analysis =
            wants_overview.then(|| Analysis::new(options.presentation.scope.clone()));
        let mut others: Vec<&mut dyn Visitor> = summary.iter_mut().map(|it| it as _).collect();
        others.extend(analysis.iter_mut().map(|it| it as &mut dyn Visitor));
        let Exported { mut files, caveats } = LongWork::new(trace)
            .with_files()?
            .during(|tick| export(trace, &formats, stem, &options, &mut others, tick))
            .inspect_err(|_| Caveats::so_far(trace).warning_lines().for_each(say))?;

        if let Some(analysis) = analysis {
            crate::to_stderr(&overview::first_screen(&analysis.into_profile()));
        }
        let shown = summary.map(|it| self.summaries.show(&it, &caveats, stem));
        caveats.lines().into_iter().for_each(say);
        files.extend(shown.transpose()?.flatten());
        if self.output_config == Some(true) {
            files.push(self.write_config(stem, occasion)?);
        }
        // The parts of Parquet's tables are named once, by their folder.
        let is_part = |file: &Path| file.extension().is_some_and(|it| it == "parquet");
        let mut named = Vec::from_iter(
            files
                .iter()
                .filter_map(|it| it.ancestors().nth(if is_part(it) { 3 } else { 0 })),
        );
        named.dedup();
        named
            .iter()
            .for_each(|file| self.inform(format_args!("wrote {}", file.display())));
        // A script would take these for this trace's. They may be wanted, so they stay.
        for file in self.formats().iter().flat_map(|it| it.possible_files(stem)) {
            if !files.contains(&file) && file.exists() {
                say(format_args!(
                    "warning: {} is left from an earlier run",
                    file.display()
                ));
            }
        }
        Ok(caveats)
    }

    /// Whether the ranks of a launcher can each write a part.
    pub fn can_be_shared(&self) -> bool {
        self.formats() == [Format::Parquet]
    }

    /// Fails if this machine cannot write one of the formats.
    pub fn check(&self) -> Result<()> {
        Ok(self.formats().into_iter().try_for_each(Format::check)?)
    }

    fn for_export(&self, trace: &Trace, stem: &Stem) -> Result<Options> {
        let (presentation, groups_by_queue) = (
            self.kernels.presentation(trace)?,
            self.group_by_queue == Some(true),
        );
        let text = |part: Option<&OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
        let mut config = self.summaries.config();
        config["output_path"] = text(stem.0.parent().map(Path::as_os_str)).into();
        config["output_file"] = text(stem.0.file_name()).into();
        config["kernel_rename"] = presentation.renames_kernels.into();
        config["group_by_queue"] = groups_by_queue.into();
        config["demangle"] = (presentation.spelling != Spelling::Mangled).into();
        config["truncate"] = (presentation.spelling == Spelling::Truncated).into();
        for format in Format::value_variants()
            .iter()
            .filter(|&&it| it != Format::None)
        {
            config[format!("{format:?}_output").to_lowercase()] =
                self.output_format.contains(format).into();
        }
        Ok(Options {
            presentation,
            groups_by_queue,
            config,
            stem_of_job: None,
        })
    }

    fn formats(&self) -> Vec<Format> {
        let stats = (self.stats == Some(true)).then_some(Format::Stats);
        let formats = self.output_format.iter().copied().chain(stats);
        BTreeSet::from_iter(formats).into_iter().collect()
    }

    fn write_config(&self, stem: &Stem, occasion: Occasion) -> Result<PathBuf> {
        let mut config = json!({
            "roctap_version": env!("CARGO_PKG_VERSION"),
            "command": Vec::from_iter(std::env::args_os().map(|word| word.to_string_lossy().into_owned())),
            "output_prefix": stem.0.to_string_lossy(),
            "output_formats": Vec::from_iter(self.output_format.iter().map(|it| format!("{it:?}").to_lowercase())),
            "stats": self.stats == Some(true),
        });
        if let Occasion::AfterRun(settings) = occasion {
            config["functions"] = selected_names(settings).map(|(_, name)| name).collect();
        }
        let mut file = stem.create("config.json")?;
        writeln!(file, "{config:#}")?;
        Ok(file.publish()?)
    }
}
