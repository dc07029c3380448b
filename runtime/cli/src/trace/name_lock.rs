//! Keeps two runs that overlap in time from exporting under one name.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// A locked file, `.NAME.lock`. One that a killed run has left behind is no longer locked.
pub struct NameLock {
    path: PathBuf,
    _file: File,
}

impl NameLock {
    /// Nothing if another run has the name. Where files cannot be locked, only the name's first run gets it.
    pub fn take(stem: &Path, is_first_run: bool) -> Option<Self> {
        let name = OsString::from_iter([".".as_ref(), stem.file_name()?, ".lock".as_ref()]);
        let path = stem.with_file_name(name);
        loop {
            let file = File::options().append(true).create(true).open(&path).ok()?;
            match file.try_lock() {
                // Its holder has just removed it.
                Ok(()) if file.metadata().is_ok_and(|it| it.nlink() == 0) => {}
                Err(TryLockError::WouldBlock) => return None,
                Err(TryLockError::Error(_)) if !is_first_run => return None,
                _ => return Some(Self { path, _file: file }),
            }
        }
    }
}

impl Drop for NameLock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
