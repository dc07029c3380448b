//! What a run file says once the program has run.

use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use roctap_format::run::{MAGIC, NOTES_BYTES, Observed, Run};
use roctap_format::version_1;
use roctap_format::windows::Windows;
use roctap_live::{LiveFolder, read_at};

use crate::error::{Error, check_preamble};
use crate::index::padded_text;
use crate::lost::Lost;

/// One host's part in one run of `roctap trace`.
#[derive(Debug)]
pub struct RunReport {
    pub folder: PathBuf,
    /// Of processes that could not create their own file.
    pub lost: Lost,
    /// The recorders' warnings.
    pub notes: Vec<String>,
    pub(crate) id: u64,
    pub(crate) windows: Arc<Windows>,
    /// If `roctap stop` has held: the host, and the times in which it did not.
    pub(crate) recorded: Option<(String, Vec<Range<u64>>)>,
    pub(crate) switches: u64,
    observed: u32,
}

/// The run file at `path`, or its twin if it has one on this host.
pub(crate) fn newest_path(path: &Path) -> Result<PathBuf, Error> {
    let twin = LiveFolder::find(path.parent().unwrap_or(path), read(path)?.id);
    let twin = twin
        .filter(|it| path.ends_with(it.stored_run_name()))
        .map(|it| it.run_file());
    Ok(twin.unwrap_or(path.to_owned()))
}

/// The run file at `path`, of any format version.
pub fn read(path: &Path) -> Result<Run, Error> {
    let reading = Error::reading(path);
    let file = File::open(path).map_err(&reading)?;
    match check_preamble(path, read_at(&file, 0).map_err(&reading)?, MAGIC)? {
        1 => read_at::<version_1::Run>(&file, 0).map(Run::from),
        _ => read_at(&file, 0),
    }
    .map_err(&reading)
}

impl RunReport {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        // The twin goes when the last process ends.
        let (folder, run) = (
            path.parent().unwrap_or(path),
            read(&newest_path(path)?).or_else(|_| read(path))?,
        );

        let text = String::from_utf8_lossy(&run.notes).replace('\0', "");
        let mut notes: Vec<String> = text.lines().map(str::to_owned).collect();
        if run.notes_bytes as usize > NOTES_BYTES {
            notes.push("the recorder had more warnings than the trace has room for".to_owned());
        }
        Ok(Self {
            folder: folder.to_owned(),
            lost: run.loss.into(),
            notes,
            id: run.id,
            windows: Arc::new(run.windows),
            switches: run.control.switches,
            recorded: (run.control.switches != 0).then(|| {
                (
                    padded_text(&run.control.host),
                    run.control.recorded().collect(),
                )
            }),
            observed: run.observed,
        })
    }

    pub fn has_observed(&self, fact: Observed) -> bool {
        self.observed & fact as u32 != 0
    }
}
