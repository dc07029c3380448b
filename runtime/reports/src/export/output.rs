//! Files that appear whole or not at all.

use std::fs;
use std::io::{self, Seek, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Small enough to stay in the processor's cache, and large enough to make system calls rare.
const FLUSH_BYTES: usize = 128 << 10;

/// `DIR/NAME`, to which each file adds its own ending.
#[derive(Clone)]
pub struct Stem(pub PathBuf);

impl Stem {
    pub fn path(&self, ending: &str) -> PathBuf {
        let mut path = self.0.clone().into_os_string();
        path.push(format!("_{ending}"));
        path.into()
    }

    pub fn create(&self, ending: &str) -> io::Result<Output> {
        Output::create(self.path(ending))
    }
}

/// Written under a temporary name, and removed unless it is [published](Self::publish).
pub struct Output {
    path: PathBuf,
    file: NamedTempFile,
    flushed_bytes: u64,
    /// Writers append here, and call [`Self::spill`] between records.
    pub buffer: Vec<u8>,
}

impl Output {
    pub fn create(path: PathBuf) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let file = fs::create_dir_all(folder)
            .and_then(|()| NamedTempFile::with_prefix_in("roctap-partial-", folder))
            .map_err(|error| failure(&path, error))?;
        Ok(Self {
            path,
            file,
            flushed_bytes: 0,
            buffer: Vec::new(),
        })
    }

    #[inline]
    pub fn spill(&mut self) -> io::Result<()> {
        if self.buffer.len() < FLUSH_BYTES {
            Ok(())
        } else {
            self.flush()
        }
    }

    /// For a library that writes the file itself.
    pub fn temporary_path(&self) -> &Path {
        self.file.path()
    }

    pub fn failure(&self, reason: impl std::fmt::Display) -> io::Error {
        failure(&self.path, reason)
    }

    /// Where the next byte will be.
    #[inline]
    pub fn position(&self) -> u64 {
        self.flushed_bytes + self.buffer.len() as u64
    }

    /// Replaces bytes within one record.
    pub fn patch(&mut self, position: u64, bytes: &[u8]) -> io::Result<()> {
        match position.checked_sub(self.flushed_bytes) {
            Some(offset) => self.buffer[offset as usize..][..bytes.len()].copy_from_slice(bytes),
            None => self
                .file
                .as_file()
                .write_all_at(bytes, position)
                .map_err(|error| self.failure(error))?,
        }
        Ok(())
    }

    /// Takes over all that was written to `part`.
    pub fn append(&mut self, mut part: Self) -> io::Result<()> {
        part.file.rewind()?;
        io::copy(&mut part.file, self)?;
        self.write_all(&part.buffer)
    }

    /// Gives the file its name, in place of any older one.
    pub fn publish(mut self) -> io::Result<PathBuf> {
        self.flush()?;
        match self.file.persist(&self.path) {
            Ok(_) => Ok(self.path),
            Err(refused) => Err(failure(&self.path, refused.error)),
        }
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        self.spill().map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = self.file.as_file().write_all(&self.buffer);
        self.flushed_bytes += self.buffer.len() as u64;
        self.buffer.clear();
        written.map_err(|error| failure(&self.path, error))
    }
}

fn failure(path: &Path, reason: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot write {}: {reason}", path.display()))
}
