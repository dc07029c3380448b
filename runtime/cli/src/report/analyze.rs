//! `roctap analyze` and `roctap diff`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use roctap_reports::analysis::diff::Diff;
use roctap_reports::analysis::overview;
use serde_json::json;

use super::presentation::PresentationOptions;
use super::traces::{Traces, profile};
use crate::{say, to_stdout};

const HAS_GROWN: u8 = 3;

#[derive(Args)]
pub struct AnalyzeVerb {
    #[command(flatten)]
    traces: Traces,

    /// Print JSON, with every figure
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    shown: PresentationOptions,
}

impl AnalyzeVerb {
    pub fn run(self) -> Result<()> {
        let (profile, caveats) = profile(&self.traces.open()?, &self.shown)?;
        to_stdout(|out| {
            if !self.json {
                return out.write_all(overview::analysis(&profile).as_bytes());
            }
            let mut whole = overview::json(&profile);
            whole["warnings"] = json!(caveats.warnings);
            writeln!(out, "{whole:#}")
        })?;
        caveats.lines().into_iter().for_each(say);
        Ok(())
    }
}

#[derive(Args)]
pub struct DiffVerb {
    /// The earlier run: a NAME.roctap folder, or a folder with those of a job
    #[arg(value_hint = ValueHint::DirPath)]
    before: PathBuf,

    /// The later run
    #[arg(value_hint = ValueHint::DirPath)]
    after: PathBuf,

    /// Exit with 3 if total GPU time or a range's time has grown by more than this, such as 10%
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    fail_above: Option<f64>,

    /// Print JSON, with every change
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    shown: PresentationOptions,
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').trim().parse().ok();
    number
        .filter(|it: &f64| it.is_finite() && *it >= 0.0)
        .map(|it| it / 100.0)
        .ok_or("write a percentage from 0, such as 10%")
}

impl DiffVerb {
    pub fn run(self) -> Result<ExitCode> {
        let read = |path: &PathBuf| -> Result<_> {
            let trace = Traces {
                paths: vec![path.clone()],
            }
            .open()?;
            let (profile, caveats) =
                profile(&trace, &self.shown).with_context(|| path.display().to_string())?;
            caveats
                .warning_lines()
                .for_each(|line| say(format_args!("{}: {line}", path.display())));
            Ok(profile)
        };
        let [before, after] = [read(&self.before)?, read(&self.after)?];
        if before.gpu_time() > 0 && after.gpu_time() == 0 {
            say(
                "warning: the later run has no kernels or copies; was it traced with the same flags?",
            );
        }
        let diff = Diff::of([&before, &after]);
        to_stdout(|out| match self.json {
            true => writeln!(out, "{:#}", diff.json()),
            false => out.write_all(diff.text().as_bytes()),
        })?;
        let grown = self
            .fail_above
            .map(|share| diff.grown_beyond(share))
            .unwrap_or_default();
        grown.iter().for_each(say);
        Ok(ExitCode::from(if grown.is_empty() { 0 } else { HAS_GROWN }))
    }
}
