//! Why a trace cannot be read at all. Lesser trouble becomes a warning.

use std::io;
use std::path::{Path, PathBuf};

use roctap_format::{Preamble, VERSION};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {reason}", path.display())]
    Unreadable { path: PathBuf, reason: io::Error },
    #[error("{} holds no raw trace; name a folder that `roctap trace` made (NAME.roctap), or one above it", path.display())]
    NoTrace { path: PathBuf },
    #[error("{} is not part of a roctap trace; name the NAME.roctap folder that `roctap trace` made", path.display())]
    Foreign { path: PathBuf },
    #[error("{} has trace format version {version}, and this roctap reads up to version {VERSION}; read it with a newer roctap", path.display())]
    Newer { path: PathBuf, version: u32 },
    #[error("{} cannot be recovered: {reason}; copy it again, or trace again", path.display())]
    Damaged { path: PathBuf, reason: String },
    #[error("{} cannot be recovered: its schema is damaged or left to another file, and none of those named has it; name the whole NAME.roctap folder, or copy it again", path.display())]
    NoSchema { path: PathBuf },
    #[error("cannot copy {}: {reason}", from.display())]
    NotCopied { from: PathBuf, reason: io::Error },
}

impl Error {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |reason| match reason.kind() {
            io::ErrorKind::UnexpectedEof => Self::damaged(path, "it ends inside its header"),
            _ => Self::Unreadable {
                path: path.to_owned(),
                reason,
            },
        }
    }

    pub(crate) fn damaged(path: &Path, reason: impl ToString) -> Self {
        Self::Damaged {
            path: path.to_owned(),
            reason: reason.to_string(),
        }
    }
}

/// Gives the version.
pub(crate) fn check_preamble(
    path: &Path,
    preamble: Preamble,
    magic: [u8; 12],
) -> Result<u32, Error> {
    if preamble.magic != magic || preamble.version == 0 {
        Err(Error::Foreign {
            path: path.to_owned(),
        })
    } else if preamble.version > VERSION {
        Err(Error::Newer {
            path: path.to_owned(),
            version: preamble.version,
        })
    } else {
        Ok(preamble.version)
    }
}
