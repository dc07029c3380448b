//! One process of a trace.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, PoisonError};

use roctap_format::process::{Header, MAGIC};

use crate::clock::Clock;
use crate::error::{Error, check_preamble};
use crate::index::{Index, Stream, padded_text, read_at};
use crate::layout::{Layouts, SchemaCache};
use crate::run::Lost;
use crate::schema::Schema;

/// The most that the command line and the schema may take together.
const MAX_DESCRIPTION_BYTES: u64 = 16 << 20;
/// Further damage in one file is not listed.
const MAX_PROBLEMS: usize = 10;

pub struct Process {
    pub path: PathBuf,
    pub pid: u32,
    pub parent_pid: u32,
    pub rank: Option<u32>,
    pub host: String,
    pub command: Vec<String>,
    /// When it made its first record, on the trace's clock.
    pub start: u64,
    /// The same moment in nanoseconds since 1970.
    pub wall_start: u64,
    pub lost: Lost,
    /// In the order in which they began. A thread has more than one only if its signal
    /// handlers made calls. A [detached](Stream::is_detached) stream comes last.
    pub streams: Vec<Stream>,
    pub(crate) mark: u64,
    pub(crate) layouts: Arc<Layouts>,
    pub(crate) clock: Clock,
    pub(crate) bytes_read: AtomicU64,
    problems: Mutex<Vec<String>>,
}

impl Process {
    pub(crate) fn open(path: &Path, schemas: &mut SchemaCache) -> Result<Self, Error> {
        let reading = Error::reading(path);
        let file = File::open(path).map_err(&reading)?;
        check_preamble(path, read_at(&file, 0).map_err(&reading)?, MAGIC)?;
        let header: Header = read_at(&file, 0).map_err(&reading)?;

        let description_bytes = u64::from(header.command_bytes) + u64::from(header.schema_bytes);
        if description_bytes > MAX_DESCRIPTION_BYTES {
            return Err(Error::damaged(
                path,
                "its header claims a schema of more than 16 MiB",
            ));
        }
        let mut description = vec![0; description_bytes as usize];
        file.read_exact_at(&mut description, size_of::<Header>() as u64)
            .map_err(&reading)?;
        if crc32fast::hash(&description) != header.checksum {
            return Err(Error::damaged(path, "its schema is damaged"));
        }
        let (command, schema) = description.split_at(header.command_bytes as usize);
        let layouts = schemas
            .load(schema)
            .map_err(|reason| Error::damaged(path, reason))?;

        let first_segment = size_of::<Header>() as u64 + description_bytes;
        let index = Index::scan(&file, &header, first_segment).map_err(&reading)?;
        let process = Self {
            path: path.to_owned(),
            pid: header.pid,
            parent_pid: header.parent_pid,
            rank: header.rank.try_into().ok(),
            host: padded_text(&header.host),
            command: String::from_utf8_lossy(command)
                .split_terminator('\0')
                .map(str::to_owned)
                .collect(),
            start: header.start.nanoseconds,
            wall_start: header.wall_start,
            lost: header.loss.into(),
            streams: index.streams,
            mark: header.mark,
            layouts,
            clock: Clock::new(header.start, index.clock_pairs),
            bytes_read: AtomicU64::new(0),
            problems: Mutex::default(),
        };
        index
            .problems
            .into_iter()
            .for_each(|problem| process.report(problem));
        Ok(process)
    }

    pub fn schema(&self) -> &Schema {
        &self.layouts.schema
    }

    /// When the host booted, in nanoseconds since 1970.
    pub(crate) fn boot_time(&self) -> u64 {
        self.wall_start.saturating_sub(self.start)
    }

    pub(crate) fn shift_clock(&mut self, nanoseconds: u64) {
        self.start = self.start.saturating_add(nanoseconds);
        self.clock.shift(nanoseconds);
    }

    pub(crate) fn report(&self, problem: String) {
        let mut problems = self.problems.lock().unwrap_or_else(PoisonError::into_inner);
        if problems.len() < MAX_PROBLEMS && !problems.contains(&problem) {
            problems.push(problem);
            if problems.len() == MAX_PROBLEMS {
                problems.push("further damage is not listed".to_owned());
            }
        }
    }

    pub(crate) fn problems(&self) -> Vec<String> {
        let problems = self.problems.lock().unwrap_or_else(PoisonError::into_inner);
        problems
            .iter()
            .map(|problem| format!("{}: {problem}", self.path.display()))
            .collect()
    }
}
