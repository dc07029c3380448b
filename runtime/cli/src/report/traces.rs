//! The traces that a verb is given.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use roctap_model::{Caveats, Model};
use roctap_reader::Trace;
use roctap_reports::analysis::{Analysis, Profile};

use super::presentation::PresentationOptions;
use super::progress::LongWork;
use crate::monitor;

#[derive(Args)]
pub struct Traces {
    /// NAME.roctap folders, or folders with any number of them inside. All are merged
    #[arg(required = true, value_name = "TRACE", value_hint = ValueHint::DirPath)]
    pub paths: Vec<PathBuf>,
}

impl Traces {
    pub fn open(&self) -> Result<Trace> {
        monitor::collect_abandoned();
        Ok(Trace::open(&self.paths)?)
    }
}

pub fn profile(trace: &Trace, options: &PresentationOptions) -> Result<(Profile, Caveats)> {
    let presentation = options.presentation(trace)?;
    let mut analysis = Analysis::new(presentation.scope.clone());
    let caveats = LongWork::new(trace)
        .during(|tick| Model::new(presentation).read(trace, &mut analysis, tick))?;
    Ok((analysis.into_profile(), caveats))
}
