//! What the run file says once the program has run.

use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

use roctap_format::run::{FILE_NAME, MAGIC, NOTES_BYTES, Observed, Run};
use roctap_format::{Loss, LossCause};

use crate::error::{Error, check_preamble};
use crate::index::read_at;

/// Calls and events that were made but not stored.
#[derive(Clone, Copy, Debug)]
pub struct Lost {
    pub calls: u64,
    pub cause: Option<LossCause>,
}

impl From<Loss> for Lost {
    fn from(loss: Loss) -> Self {
        Self {
            calls: loss.calls,
            cause: LossCause::decode(loss.cause),
        }
    }
}

impl fmt::Display for Lost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "lost {} {}",
            self.calls,
            if self.calls == 1 { "call" } else { "calls" }
        )?;
        match self.cause {
            None => Ok(()),
            Some(LossCause::MaxSize) => write!(out, ": the trace reached --max-size"),
            Some(LossCause::FileSizeLimit) => {
                write!(
                    out,
                    ": the trace reached the file size limit (raise it with ulimit -f)"
                )
            }
            Some(LossCause::SignalDepth) => write!(out, ": signal handlers were nested too deeply"),
            Some(LossCause::System(errno)) => {
                let error = std::io::Error::from_raw_os_error(errno.into());
                write!(out, ": the trace could not be written: {error}")
            }
        }
    }
}

/// One run of `roctap trace`.
#[derive(Debug)]
pub struct RunReport {
    pub folder: PathBuf,
    /// Of processes that could not create their own file.
    pub lost: Lost,
    /// The recorders' warnings.
    pub notes: Vec<String>,
    observed: u32,
}

impl RunReport {
    pub(crate) fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(FILE_NAME);
        let file = File::open(&path).map_err(Error::reading(&path))?;
        check_preamble(
            &path,
            read_at(&file, 0).map_err(Error::reading(&path))?,
            MAGIC,
        )?;
        let run: Run = read_at(&file, 0).map_err(Error::reading(&path))?;
        let text = String::from_utf8_lossy(&run.notes).replace('\0', "");
        let mut notes: Vec<String> = text.lines().map(str::to_owned).collect();
        if run.notes_bytes as usize > NOTES_BYTES {
            notes.push("the recorder had more warnings than the trace has room for".to_owned());
        }
        Ok(Self {
            folder: folder.to_owned(),
            lost: run.loss.into(),
            notes,
            observed: run.observed,
        })
    }

    pub fn has_observed(&self, fact: Observed) -> bool {
        self.observed & fact as u32 != 0
    }
}
