//! The process file, and its twin in shared memory if it has one.

use core::ffi::CStr;
use core::ptr::NonNull;
use core::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::io::{IoSlice, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use roctap_format::process::{
    FILE_EXTENSION, Header, LIVE_ALIGNMENT, LIVE_SEGMENT_BYTES, SEGMENT_ALIGNMENT, Segment,
    description_checksum,
};
use roctap_format::run::PATH_BYTES;
use roctap_format::{LossCause, LossKind};
use roctap_generated::SCHEMA;
use rustix::fd::AsFd;
use rustix::fs::{FlockOperation, Mode, OFlags, flock, fstatvfs};
use rustix::io::Errno;

use super::file::{self, TraceFile, system};
use super::ring::{Blocks, History};
use super::run::Run;
use super::{losses, memory};

/// A longer command line is cut.
const COMMAND_BYTES: usize = 16 * 1024;
/// The schema is far larger than all that a short process records. So it is in a host's first few
/// files and in ever fewer later ones, and a reader takes it from any of those.
const FIRST_FILES_WITH_SCHEMA: u32 = 4;

/// In eighths of a ring: up to where pinned blocks go to the numbers of streams, to descriptions, to
/// larger live segments, and to the live segments that threads must have.
const NAME_SHARE: usize = 2;
const DESCRIPTION_SHARE: usize = 5;
const GROWTH_SHARE: usize = 6;
const LIVE_SHARE: usize = 7;
/// Live segments grow only until they have this part of a ring together.
const RING_PER_LIVE_BYTE: u64 = 4;

pub struct Storage {
    file: TraceFile,
    twin: Option<TraceFile>,
    header: NonNull<Header>,
    /// Where the next segment goes. In a ring, it is how far the file has been used.
    end: AtomicU64,
    ring: Option<Blocks>,
    /// Of all live segments that there have been.
    live_bytes: AtomicU64,
}

/// These are too large for a signal handler's stack.
pub struct Buffers {
    draft: [u8; PATH_BYTES],
    path: [u8; PATH_BYTES],
    twin_path: [u8; PATH_BYTES],
    command: [u8; COMMAND_BYTES],
}

impl Storage {
    pub fn create(
        run: &Run,
        mut header: Header,
        buffers: &'static mut Buffers,
    ) -> Result<Self, LossCause> {
        let command = read_command_line(&mut buffers.command);
        let earlier = run.process_count().load(Ordering::Relaxed);
        let has_schema = earlier < FIRST_FILES_WITH_SCHEMA || earlier.is_power_of_two();
        let schema = if has_schema { SCHEMA } else { &[] };
        header.checksum = description_checksum(command, SCHEMA);
        header.command_bytes = command.len() as u32;
        header.schema_bytes = schema.len() as u32;
        header.written_bytes = (size_of::<Header>() + command.len() + schema.len()) as u64;
        run.spend(header.written_bytes)?;
        let ring =
            (header.ring_bytes != 0).then(|| Blocks::new(header.ring_bytes, header.written_bytes));
        let ring = ring.transpose().map_err(system)?;

        let twin = run.live_folder.as_ref().map(|live| {
            let header = Header {
                has_twin: true.into(),
                ..header
            };
            let draft = file_path(&mut buffers.draft, &live.path, &header, "draft")?;
            let path = file_path(&mut buffers.twin_path, &live.path, &header, FILE_EXTENSION)?;
            let parts = &mut [IoSlice::new(bytemuck::bytes_of(&header))];
            TraceFile::create(draft, path, parts, || map_header(draft))
        });
        let twin = twin.and_then(|made| made.inspect_err(|_| run.note_mapped_files()).ok());
        header.has_twin = twin.is_some().into();

        let parts = &mut [bytemuck::bytes_of(&header), command, schema].map(IoSlice::new);
        let draft = file_path(&mut buffers.draft, &run.folder, &header, "draft")?;
        let path = file_path(&mut buffers.path, &run.folder, &header, FILE_EXTENSION)?;
        let (file, twin, mapped) = match twin {
            None => {
                let (file, mapped) = TraceFile::create(draft, path, parts, || map_header(draft))?;
                (file, None, mapped)
            }
            Some((twin, mapped)) => {
                let created = TraceFile::create(draft, path, parts, || Ok(()));
                (
                    created.inspect_err(|_| twin.remove())?.0,
                    Some(twin),
                    mapped,
                )
            }
        };
        Ok(Self {
            file,
            twin,
            header: mapped,
            end: AtomicU64::new(header.written_bytes),
            ring,
            live_bytes: AtomicU64::new(0),
        })
    }

    /// Takes back files that turned out not to be needed.
    pub fn remove(&self) {
        self.twin
            .iter()
            .chain([&self.file])
            .for_each(TraceFile::remove);
    }

    /// Adds a finished segment. A ring never overwrites one that has no `history`.
    ///
    /// # Safety
    /// As for [`History::store`].
    pub unsafe fn store(
        &self,
        run: &Run,
        history: Option<&'static History>,
        segment: &Segment,
        records: &[u8],
    ) -> Result<(), LossCause> {
        let Some((ring, history)) = self.ring.as_ref().zip(history) else {
            let parts = [bytemuck::bytes_of(segment), records];
            return self
                .append(run, &parts, SEGMENT_ALIGNMENT, DESCRIPTION_SHARE)
                .map(drop);
        };
        // SAFETY: the history goes on as it came.
        if unsafe {
            history.store(ring, segment, records, &|parts, offset| {
                self.write_in_ring(run, parts, offset)
            })
        }? {
            run.note(format_args!("a thread had more calls and ranges open than a ring remembers, so the oldest of them may be missing"));
        }
        Ok(())
    }

    pub fn largest_live_bytes(&self) -> usize {
        self.ring
            .as_ref()
            .map_or(LIVE_SEGMENT_BYTES, |it| it.largest_live_bytes)
    }

    pub fn has_room_for_names(&self) -> bool {
        self.ring
            .as_ref()
            .is_none_or(|it| it.pins_under(NAME_SHARE))
    }

    pub fn note_foreign_stop(&self) {
        // SAFETY: the header is mapped for good, and this field is only accessed atomically.
        unsafe { AtomicU32::from_ptr(&raw mut (*self.header.as_ptr()).has_foreign_stops) }
            .store(1, Ordering::Relaxed);
    }

    /// Adds an empty live segment and maps it.
    pub fn map_live_segment(
        &self,
        run: &Run,
        segment: &Segment,
    ) -> Result<NonNull<Segment>, LossCause> {
        let bytes = segment.live_bytes as usize;
        let zeros = file::zeros().get(size_of::<Segment>()..bytes);
        let parts = [
            bytemuck::bytes_of(segment),
            zeros.ok_or(system(Errno::INVAL))?,
        ];
        let offset = self.append(run, &parts, LIVE_ALIGNMENT, LIVE_SHARE)?;
        self.live_bytes.fetch_add(bytes as u64, Ordering::Relaxed);
        if let Some(twin) = &self.twin {
            twin.write(&parts, offset).map_err(in_shared_memory)?;
        }
        let mapped = self.twin.as_ref().unwrap_or(&self.file);
        mapped.with_descriptor(|file| memory::shared(file, offset, bytes).map_err(system))
    }

    /// Shared memory is scarce in a container, and the program may need it too.
    pub fn can_spare(&self, run: &Run, bytes: usize) -> bool {
        const ALWAYS_WORTH_HAVING: usize = 8 << 10;
        let live_bytes = self.live_bytes.load(Ordering::Relaxed) + bytes as u64;
        if let Some(ring) = &self.ring
            && (live_bytes > run.ring_bytes / RING_PER_LIVE_BYTE || !ring.pins_under(GROWTH_SHARE))
        {
            return false;
        }
        let Some(twin) = &self.twin else { return true };
        let room = twin.with_descriptor(|twin| fstatvfs(twin).map_err(system));
        room.is_ok_and(|it| match bytes {
            // A file system without a limit has no blocks.
            _ if it.f_blocks == 0 => true,
            ..=ALWAYS_WORTH_HAVING => it.f_bavail > it.f_blocks / 16,
            _ => it.f_bavail > it.f_blocks / 2 + bytes as u64 / it.f_frsize.max(1),
        })
    }

    pub fn count_loss(&self, kind: LossKind, cause: LossCause) {
        // SAFETY: the header is mapped for good, and its loss is only accessed atomically.
        unsafe { losses::count(&raw mut (*self.header.as_ptr()).loss, kind, cause) };
    }

    /// For a process that is exiting. The monitor does the same after it, unless a launcher kills
    /// the monitor first.
    pub fn copy_twin(&self) {
        let is_allowed = file::is_within_size_limit(self.end.load(Ordering::Relaxed));
        if let Some(twin) = self.twin.as_ref().filter(|_| is_allowed) {
            _ = twin.with_descriptor(|twin| {
                self.file.with_descriptor(|stored| {
                    let noted = roctap_live::note_sighting(twin, true, true);
                    Ok(noted.and_then(|()| roctap_live::copy::process_file(twin, stored)))
                })
            });
        }
    }

    /// Writes `parts` to a place that nothing else ever gets, and returns its offset. A ring has one
    /// only within this `share`.
    fn append(
        &self,
        run: &Run,
        parts: &[&[u8]],
        alignment: u64,
        share: usize,
    ) -> Result<u64, LossCause> {
        let bytes = parts.iter().map(|part| part.len() as u64).sum::<u64>();
        let offset = match &self.ring {
            Some(ring) => ring.pin(bytes, share, &|parts, offset| {
                self.write_in_ring(run, parts, offset)
            })?,
            None => {
                run.spend(bytes + alignment)?;
                let claim = |end: u64| end.next_multiple_of(alignment) + bytes;
                self.end
                    .update(Ordering::Relaxed, Ordering::Relaxed, claim)
                    .next_multiple_of(alignment)
            }
        };
        self.write(parts, offset).map(|()| offset)
    }

    fn write_in_ring(&self, run: &Run, parts: &[&[u8]], offset: u64) -> Result<(), LossCause> {
        let end = end_of(parts, offset);
        run.spend(end.saturating_sub(self.end.fetch_max(end, Ordering::Relaxed)))?;
        self.write(parts, offset)
    }

    fn write(&self, parts: &[&[u8]], offset: u64) -> Result<(), LossCause> {
        self.file.write(parts, offset)?;
        // SAFETY: the header is mapped for good, and this field is only accessed atomically.
        let written =
            unsafe { AtomicU64::from_ptr(&raw mut (*self.header.as_ptr()).written_bytes) };
        if written.load(Ordering::Relaxed) < end_of(parts, offset) {
            written.fetch_max(end_of(parts, offset), Ordering::Relaxed);
        }
        Ok(())
    }
}

fn end_of(parts: &[&[u8]], offset: u64) -> u64 {
    offset + parts.iter().map(|part| part.len() as u64).sum::<u64>()
}

/// The file is opened anew, since a child that inherited the descriptor would hold the lock too.
fn map_header(path: &CStr) -> rustix::io::Result<NonNull<Header>> {
    let file = file::open(path, OFlags::empty())?;
    // Where there are no locks, readers only take the process for ended.
    _ = flock(&file, FlockOperation::NonBlockingLockExclusive);
    memory::shared_without_children(file.as_fd())
}

fn in_shared_memory(cause: LossCause) -> LossCause {
    if cause == system(Errno::NOSPC) {
        LossCause::SharedMemoryFull
    } else {
        cause
    }
}

/// The mark tells apart processes with one ID: on other hosts, or before and after an `exec`.
fn file_path<'a>(
    buffer: &'a mut [u8],
    folder: &Path,
    header: &Header,
    extension: &str,
) -> Result<&'a CStr, LossCause> {
    let mut rest = &mut *buffer;
    let written = rest
        .write_all(folder.as_os_str().as_bytes())
        .and_then(|()| write!(rest, "/{}-{:016x}.{extension}\0", header.pid, header.mark));
    let path = written
        .ok()
        .and_then(|()| CStr::from_bytes_until_nul(buffer).ok());
    path.ok_or(system(Errno::NAMETOOLONG))
}

fn read_command_line(buffer: &mut [u8]) -> &[u8] {
    let flags = OFlags::RDONLY | OFlags::CLOEXEC;
    let length = rustix::fs::open(c"/proc/self/cmdline", flags, Mode::empty())
        .and_then(|file| rustix::io::read(file, &mut *buffer));
    buffer.get(..length.unwrap_or(0)).unwrap_or_default()
}
