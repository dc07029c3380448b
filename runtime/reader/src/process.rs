//! One process of a trace.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use roctap_format::process::{Header, MAGIC, description_checksum};
use roctap_format::{LossKind, version_1};
use roctap_live::{LiveFolder, has_writer, read_at};
use rustix::time::{ClockId, clock_gettime};

use crate::clock::Clock;
use crate::error::{Error, check_preamble};
use crate::file::ProcessFile;
use crate::index::{Index, Stream, padded_text};
use crate::layout::{Layouts, SchemaCache};
use crate::lost::Lost;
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
    /// Whether it was running on this host when the trace was opened.
    pub is_running: bool,
    /// When it was last known to run, on the trace's clock, or 0.
    pub(crate) last_seen: u64,
    pub(crate) end: OnceLock<u64>,
    pub(crate) header: Header,
    /// Where its header and live segments are newer than in the trace.
    pub(crate) twin: Option<PathBuf>,
    pub(crate) layouts: Arc<Layouts>,
    pub(crate) clock: Clock,
    pub(crate) bytes_read: AtomicU64,
    pub(crate) is_damaged: AtomicBool,
    problems: Mutex<Vec<String>>,
}

impl Process {
    pub(crate) fn open(path: &Path, schemas: &mut SchemaCache) -> Result<Self, Error> {
        let reading = Error::reading(path);
        let stored = File::open(path).map_err(&reading)?;
        let (header, header_bytes) =
            match check_preamble(path, read_at(&stored, 0).map_err(&reading)?, MAGIC)? {
                1 => (
                    read_at::<version_1::Header>(&stored, 0).map(Header::from),
                    size_of::<version_1::Header>(),
                ),
                _ => (read_at(&stored, 0), size_of::<Header>()),
            };
        let mut header = header.map_err(&reading)?;

        let description_bytes = u64::from(header.command_bytes) + u64::from(header.schema_bytes);
        if description_bytes > MAX_DESCRIPTION_BYTES {
            return Err(Error::damaged(
                path,
                "its header claims a schema of more than 16 MiB",
            ));
        }
        let mut description = vec![0; description_bytes as usize];
        stored
            .read_exact_at(&mut description, header_bytes as u64)
            .map_err(&reading)?;
        let (command, schema) = description.split_at(header.command_bytes as usize);
        let (layouts, damage) = if description_checksum(command, schema) == header.checksum {
            (
                schemas
                    .load(schema)
                    .map_err(|reason| Error::damaged(path, reason))?,
                None,
            )
        } else if let Some(layouts) = schemas.find(command, header.checksum) {
            (
                layouts,
                (!schema.is_empty())
                    .then_some("its schema is damaged, so that of another file is used"),
            )
        } else {
            let layouts = schemas.get(schema).ok_or_else(|| Error::NoSchema {
                path: path.to_owned(),
            })?;
            (layouts, Some("its command line is damaged"))
        };

        let twin = twin_of(path, &header);
        let file = ProcessFile::open(path, twin.as_deref()).map_err(&reading)?;
        let is_mapped_here =
            header.preamble.version > 1 && (header.has_twin == 0 || file.twin.is_some());
        // A process that is exiting says that it has ended, so only the lock of its twin can tell.
        let is_running = is_mapped_here
            && (header.has_ended == 0 || file.twin.is_some())
            && has_writer(file.newest());
        if header.preamble.version > 1 {
            header = read_at(file.newest(), 0).map_err(&reading)?;
        }
        let first_segment = header_bytes as u64 + description_bytes;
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
            is_running,
            last_seen: if is_running { now() } else { header.last_seen },
            end: OnceLock::new(),
            header,
            twin: twin.filter(|_| file.twin.is_some()),
            is_damaged: AtomicBool::new(!index.problems.is_empty()),
            layouts,
            clock: Clock::new(header.start, index.clock_pairs),
            bytes_read: AtomicU64::new(0),
            problems: Mutex::default(),
        };
        index
            .problems
            .into_iter()
            .chain(damage.map(str::to_owned))
            .for_each(|problem| process.report(problem));
        Ok(process)
    }

    pub fn schema(&self) -> &Schema {
        &self.layouts.schema
    }

    /// Whether a kernel or copy without an end may have ended all the same.
    pub fn may_lack_work_ends(&self) -> bool {
        // Format 1 counted every lost record as a call.
        let kind = if self.header.preamble.version == 1 {
            LossKind::Call
        } else {
            LossKind::WorkEnd
        };
        self.lost.count(kind) > 0 || self.is_damaged.load(Ordering::Relaxed)
    }

    /// Whether its last records may be in the shared memory of another host, or gone with that.
    pub(crate) fn lacks_twin(&self) -> bool {
        self.header.has_twin != 0 && self.header.has_ended == 0 && self.twin.is_none()
    }

    pub(crate) fn open_file(&self) -> io::Result<ProcessFile> {
        ProcessFile::open(&self.path, self.twin.as_deref())
    }

    /// When the host booted, in nanoseconds since 1970.
    pub(crate) fn boot_time(&self) -> u64 {
        self.wall_start.saturating_sub(self.start)
    }

    pub(crate) fn shift_clock(&mut self, nanoseconds: u64) {
        self.start = self.start.saturating_add(nanoseconds);
        self.last_seen = self.last_seen.saturating_add(nanoseconds);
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
        problems.clone()
    }
}

fn twin_of(path: &Path, header: &Header) -> Option<PathBuf> {
    let path = std::path::absolute(path)
        .ok()
        .filter(|_| header.has_twin != 0)?;
    Some(
        LiveFolder::find(path.parent()?, header.run_id)?
            .path
            .join(path.file_name()?),
    )
}

fn now() -> u64 {
    let now = clock_gettime(ClockId::Boottime);
    now.tv_sec as u64 * 1_000_000_000 + now.tv_nsec as u64
}
