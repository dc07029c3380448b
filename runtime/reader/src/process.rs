//! One process of a trace.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use roctap_format::LossKind;
use roctap_format::process::{Header, description_checksum};
use roctap_format::windows::Windows;
use roctap_live::now;
use tempfile::{NamedTempFile, TempPath};

use crate::clock::{Clock, Line};
use crate::error::Error;
use crate::file::{ProcessFile, Source};
use crate::index::{Index, Stream, padded_text};
use crate::layout::{Layouts, SchemaCache};
use crate::lost::Lost;
use crate::schema::Schema;
use crate::snapshot;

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
    /// Whether it was running on this host when the trace was opened, or when the snapshot was taken.
    pub is_running: bool,
    /// Before this time a ring has overwritten records of some threads. It is 0 if nothing was.
    pub complete_since: u64,
    /// The times in which `roctap stop` did not hold.
    pub recorded: Vec<Range<u64>>,
    /// Those of `--collection-period`, on its host's own clock.
    pub periods: Option<Arc<Windows>>,
    /// What was added to its host's clock, to align that with other hosts.
    pub clock_shift: u64,
    /// A snapshot's later records do not count.
    pub(crate) cut: u64,
    /// What is read in place of a ring that is being written.
    copy: Option<TempPath>,
    /// Whether its last records may be in the shared memory of another host, or gone with that.
    pub(crate) lacks_twin: bool,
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
    problems: Mutex<BTreeSet<String>>,
}

impl Process {
    pub(crate) fn open(path: &Path, schemas: &mut SchemaCache) -> Result<Self, Error> {
        let reading = Error::reading(path);
        let source = Source::open(path)?;
        let mut header = source.header;
        let mut description = vec![0; (source.first_segment() - source.header_bytes) as usize];
        source
            .file
            .stored
            .read_exact_at(&mut description, source.header_bytes)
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

        let (first_segment, mut copy) = (source.first_segment(), None);
        let lacks_twin = header.has_twin != 0 && header.has_ended == 0 && source.twin.is_none();
        if source.may_be_overwritten() {
            let made = NamedTempFile::new()
                .and_then(|it| Ok((snapshot::write_copy(&source, it.as_file(), now())?, it)));
            let made = made.map_err(|reason| Error::NotCopied {
                from: path.to_owned(),
                reason,
            })?;
            (header, copy) = (made.0, Some(made.1.into_temp_path()));
        }
        let (file, twin) = match &copy {
            Some(copy) => (ProcessFile::open(copy, None).map_err(&reading)?, None),
            None => (source.file, source.twin),
        };
        let index = Index::scan(&file, &header, first_segment).map_err(&reading)?;
        let was_running = header.is_snapshot != 0 && header.has_ended == 0 && !lacks_twin;
        let clock = Clock::new(header.start, index.clock_pairs);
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
            is_running: source.is_running || was_running,
            last_seen: if source.is_running && !was_running {
                now()
            } else {
                header.last_seen
            },
            cut: if was_running {
                header.last_seen
            } else {
                u64::MAX
            },
            complete_since: index
                .complete_since
                .map_or(0, |ticks| clock.nanoseconds(ticks, &mut Line::default())),
            recorded: Vec::from_iter(Some(0..u64::MAX)),
            periods: None,
            clock_shift: 0,
            copy,
            lacks_twin,
            end: OnceLock::new(),
            header,
            twin,
            is_damaged: AtomicBool::new(!index.problems.is_empty()),
            layouts,
            clock,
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

    pub(crate) fn open_file(&self) -> io::Result<ProcessFile> {
        ProcessFile::open(
            self.copy.as_deref().unwrap_or(&self.path),
            self.twin.as_deref(),
        )
    }

    /// When the host booted, in nanoseconds since 1970.
    pub(crate) fn boot_time(&self) -> u64 {
        self.wall_start.saturating_sub(self.start)
    }

    pub(crate) fn shift_clock(&mut self, nanoseconds: u64) {
        self.start = self.start.saturating_add(nanoseconds);
        self.last_seen = self.last_seen.saturating_add(nanoseconds);
        let windows = self
            .recorded
            .iter_mut()
            .flat_map(|it| [&mut it.start, &mut it.end]);
        for time in windows
            .chain([&mut self.cut, &mut self.complete_since])
            .filter(|it| **it != 0)
        {
            *time = time.saturating_add(nanoseconds);
        }
        self.clock_shift = nanoseconds;
        self.clock.shift(nanoseconds);
    }

    /// Threads may report in any order.
    pub(crate) fn report(&self, problem: String) {
        let mut problems = self.problems.lock().unwrap_or_else(PoisonError::into_inner);
        problems.insert(problem);
        if problems.len() > MAX_PROBLEMS {
            problems.pop_last();
        }
    }

    pub(crate) fn problems(&self) -> Vec<String> {
        let problems = self.problems.lock().unwrap_or_else(PoisonError::into_inner);
        let more =
            (problems.len() == MAX_PROBLEMS).then(|| "further damage is not listed".to_owned());
        problems.iter().cloned().chain(more).collect()
    }
}
