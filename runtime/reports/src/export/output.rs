//! Files that appear whole or not at all.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempDir, TempPath};

/// Small enough to stay in the processor's cache, and large enough to make system calls rare.
const FLUSH_BYTES: usize = 128 << 10;

const PARTIAL: &str = "roctap-partial-";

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
    temporary_path: TempPath,
    /// Until it is [closed](Self::close).
    file: Option<File>,
    flushed_bytes: u64,
    companions: Option<TempDir>,
    /// Writers append here, and call [`Self::spill`] between records.
    pub buffer: Vec<u8>,
}

impl Output {
    pub fn create(path: PathBuf) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let (file, temporary_path) = fs::create_dir_all(folder)
            .and_then(|()| NamedTempFile::with_prefix_in(PARTIAL, folder))
            .map_err(|error| failure(&path, error))?
            .into_parts();
        Ok(Self {
            path,
            temporary_path,
            file: Some(file),
            flushed_bytes: 0,
            companions: None,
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
        &self.temporary_path
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives up its descriptor and its buffer, for a format with thousands of files.
    pub fn close(&mut self) -> io::Result<()> {
        self.flush()?;
        (self.file, self.buffer) = (None, Vec::new());
        Ok(())
    }

    fn file(&self) -> io::Result<&File> {
        self.file.as_ref().ok_or(io::ErrorKind::BrokenPipe.into())
    }

    /// A folder for the other files of a format that has several. They are published just before
    /// this one, under its name with their own extensions.
    pub fn folder_of_companions(&mut self) -> io::Result<&Path> {
        let folder = TempDir::with_prefix_in(PARTIAL, self.path.parent().unwrap_or(Path::new("")));
        Ok(self
            .companions
            .insert(folder.map_err(|error| failure(&self.path, error))?)
            .path())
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
                .file()?
                .write_all_at(bytes, position)
                .map_err(|error| self.failure(error))?,
        }
        Ok(())
    }

    /// Takes over all that was written to `part`, but for its first `skipped` bytes.
    pub fn append(&mut self, mut part: Self, skipped: u64) -> io::Result<()> {
        self.flush().and_then(|()| part.flush())?;
        let (mut from, mut to) = (part.file()?, self.file()?);
        let copied = from
            .seek(SeekFrom::Start(skipped))
            .and_then(|_| io::copy(&mut from, &mut to));
        self.flushed_bytes += copied.map_err(|error| self.failure(error))?;
        Ok(())
    }

    /// Gives the file its name, in place of any older one.
    pub fn publish(mut self) -> io::Result<PathBuf> {
        self.flush()?;
        let mut companions = self
            .companions
            .as_ref()
            .map_or(Ok(Vec::new()), |it| files_in(it.path()))?;
        // A folder may be refused, and then nothing should have changed.
        companions.sort_by_key(|it| !it.is_dir());
        for from in companions {
            let to = self
                .path
                .with_extension(from.extension().unwrap_or_default());
            let mode = if from.is_dir() { 0o700 } else { 0o600 };
            fs::set_permissions(&from, fs::Permissions::from_mode(mode))?;
            replace(&from, &to).map_err(|error| failure(&to, error))?;
        }
        match self.temporary_path.persist(&self.path) {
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
        if self.buffer.is_empty() {
            return Ok(());
        }
        let written = self.file()?.write_all(&self.buffer);
        self.flushed_bytes += self.buffer.len() as u64;
        self.buffer.clear();
        written.map_err(|error| failure(&self.path, error))
    }
}

fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect()
}

/// An older folder only gives way if it holds nothing but the types of file that the new one has.
fn replace(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() && to.is_dir() {
        let (new, old) = (files_in(from)?, files_in(to)?);
        let types = HashSet::<_>::from_iter(new.iter().map(|it| it.extension()));
        if old.iter().all(|it| types.contains(&it.extension())) {
            old.iter().try_for_each(fs::remove_file)?;
        }
    }
    fs::rename(from, to)
}

fn failure(path: &Path, reason: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot write {}: {reason}", path.display()))
}
