//! What a run file says once the program has run.

use std::fs::File;
use std::path::{Path, PathBuf};

use roctap_format::run::{MAGIC, NOTES_BYTES, Observed, Run};
use roctap_format::version_1;
use roctap_live::{LiveFolder, read_at};

use crate::error::{Error, check_preamble};
use crate::lost::Lost;

/// One host's part in one run of `roctap trace`.
#[derive(Debug)]
pub struct RunReport {
    pub folder: PathBuf,
    /// Of processes that could not create their own file.
    pub lost: Lost,
    /// The recorders' warnings.
    pub notes: Vec<String>,
    pub(crate) starts_paused: bool,
    observed: u32,
}

impl RunReport {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let (folder, reading) = (path.parent().unwrap_or(path), Error::reading(path));
        let file = File::open(path).map_err(&reading)?;
        let stored: Run =
            match check_preamble(path, read_at(&file, 0).map_err(&reading)?, MAGIC)? {
                1 => read_at::<version_1::Run>(&file, 0).map(Run::from),
                _ => read_at(&file, 0),
            }
            .map_err(&reading)?;
        let twin =
            LiveFolder::find(folder, stored.id).filter(|it| path.ends_with(it.stored_run_name()));
        let newer = twin.and_then(|it| read_at(File::open(it.run_file()).ok()?, 0).ok());
        let run = newer.unwrap_or(stored);

        let text = String::from_utf8_lossy(&run.notes).replace('\0', "");
        let mut notes: Vec<String> = text.lines().map(str::to_owned).collect();
        if run.notes_bytes as usize > NOTES_BYTES {
            notes.push("the recorder had more warnings than the trace has room for".to_owned());
        }
        Ok(Self {
            folder: folder.to_owned(),
            lost: run.loss.into(),
            notes,
            starts_paused: run.windows.starts_paused != 0,
            observed: run.observed,
        })
    }

    pub fn has_observed(&self, fact: Observed) -> bool {
        self.observed & fact as u32 != 0
    }
}
