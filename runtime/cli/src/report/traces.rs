//! The traces that a verb is given.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};
use roctap_format::FOLDER_EXTENSION;
use roctap_model::{Caveats, Model};
use roctap_reader::Trace;
use roctap_reports::analysis::{Analysis, Profile};
use roctap_reports::export::Stem;

use super::output::OutputOptions;
use super::presentation::PresentationOptions;
use super::progress::LongWork;
use crate::monitor;
use crate::placeholders::Facts;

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

    /// How the names of exported files begin. `suffix` gives an ending for a name that the user has not chosen.
    pub fn stem(
        &self,
        trace: &Trace,
        output: &OutputOptions,
        suffix: fn(&Path) -> String,
    ) -> Result<Stem> {
        let facts = match trace.processes.first() {
            Some(first) => Facts::of_recorded(first),
            None => Facts::of_launch(&[], std::process::id()),
        };
        let (default_folder, default_name) = self.default_names()?;
        let (folder, name) = output.patterns();
        let folder = folder.map_or(default_folder, |it| facts.expand(it));
        let mut stem = folder.join(name.map_or(default_name, |it| facts.expand(it)));
        if name.is_none() {
            let suffix = suffix(&stem);
            stem.as_mut_os_string().push(suffix);
        }
        Ok(Stem(stem))
    }

    /// Files go beside the first trace, and take its name unless there are others.
    fn default_names(&self) -> Result<(PathBuf, PathBuf)> {
        let first = &self.paths[0];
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
            .filter(|_| is_trace && self.paths.len() == 1);
        Ok((folder.to_owned(), name.unwrap_or("merged".as_ref()).into()))
    }
}

pub fn profile(trace: &Trace, options: &PresentationOptions) -> Result<(Profile, Caveats)> {
    let presentation = options.presentation(trace)?;
    let mut analysis = Analysis::new(presentation.scope.clone());
    let caveats = LongWork::new(trace)
        .during(|tick| Model::new(presentation).read(trace, &mut analysis, tick))?;
    Ok((analysis.into_profile(), caveats))
}
