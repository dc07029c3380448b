//! What the threads of one process share: its file, and the counters that hand out parts of it.

use core::ffi::CStr;
use core::mem::MaybeUninit;
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::io::{IoSlice, Write};
use std::os::unix::ffi::OsStrExt;

use roctap_format::process::{
    ClockPair, FILE_EXTENSION, Header, LIVE_SEGMENT_BYTES, MAGIC, SEGMENT_ALIGNMENT, Segment,
};
use roctap_format::{Loss, LossCause, Preamble, VERSION};
use roctap_generated::SCHEMA;
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;

use super::file::{MAX_PARTS, TraceFile, system};
use super::memory::{self, PerProcess};
use super::run::Run;
use roctap_os::{arch, clock};

const PATH_BYTES: usize = libc::PATH_MAX as usize;
/// A longer command line is cut.
const COMMAND_BYTES: usize = 16 * 1024;

/// Threads take correlation IDs in blocks. A round size keeps them easy to read.
pub const ID_BLOCK: u64 = 100_000;

pub struct Process {
    pub run: &'static Run,
    /// How many writers and streams have been numbered.
    pub writers: AtomicU32,
    pub streams: AtomicU32,
    pub start_ticks: u64,
    pub mark: u64,
    /// Absent if it could not be created.
    storage: Option<Storage>,
    /// The [`LossCause`] that ended recording. It is final: a trace with an end is easier to
    /// trust than one with holes.
    stopped: AtomicU32,
    next_id: AtomicU64,
}

struct Storage {
    file: TraceFile,
    header: NonNull<Header>,
    /// Where the next segment goes.
    end: AtomicU64,
}

/// A process and its buffers, which are too large for a signal handler's stack.
struct ProcessAndBuffers {
    process: MaybeUninit<Process>,
    draft: [u8; PATH_BYTES],
    path: [u8; PATH_BYTES],
    command: [u8; COMMAND_BYTES],
}

impl Process {
    /// Creates the file on first use. Threads that race each make one, and the losers remove theirs.
    pub fn current(run: &'static Run) -> Result<&'static Self, LossCause> {
        static CURRENT: PerProcess<Process> = PerProcess::new();
        let published = CURRENT.get().map_err(system)?;
        let mut current = published.load(Ordering::Acquire);
        if current.is_null() {
            let made = Self::create(run)?;
            let pointer = ptr::from_ref(made).cast_mut();
            let (success, failure) = (Ordering::AcqRel, Ordering::Acquire);
            match published.compare_exchange(current, pointer, success, failure) {
                Ok(_) => return Ok(made),
                Err(winner) => current = winner,
            }
            if let Some(storage) = &made.storage {
                storage.file.remove();
            }
        }
        // SAFETY: a published process is complete and never freed.
        Ok(unsafe { &*current })
    }

    fn create(run: &'static Run) -> Result<&'static Self, LossCause> {
        // SAFETY: zeroed memory is a valid `ProcessAndBuffers`, and this is the only reference to it.
        let room = unsafe {
            memory::private::<ProcessAndBuffers>()
                .map_err(system)?
                .as_mut()
        };
        let header = new_header(run);
        let storage = Storage::create(
            run,
            header,
            &mut room.draft,
            &mut room.path,
            &mut room.command,
        );
        Ok(room.process.write(Self {
            run,
            writers: AtomicU32::new(0),
            streams: AtomicU32::new(0),
            start_ticks: header.start.ticks,
            mark: header.mark,
            stopped: AtomicU32::new(storage.as_ref().err().map_or(0, |cause| cause.encode())),
            storage: storage.ok(),
            next_id: AtomicU64::new(1),
        }))
    }

    /// The first of [`ID_BLOCK`] unused correlation IDs.
    pub fn take_ids(&self) -> u64 {
        self.next_id.fetch_add(ID_BLOCK, Ordering::Relaxed)
    }

    pub fn ensure_recording(&self) -> Result<(), LossCause> {
        LossCause::decode(self.stopped.load(Ordering::Relaxed)).map_or(Ok(()), Err)
    }

    /// Appends a finished segment.
    pub fn store(&self, segment: &Segment, records: &[u8]) -> Result<(), LossCause> {
        let mut parts = [bytemuck::bytes_of(segment), records].map(IoSlice::new);
        self.with_storage(|storage| {
            storage
                .append(self.run, &mut parts, SEGMENT_ALIGNMENT)
                .map(drop)
        })
    }

    /// Appends an empty live segment and maps it.
    pub fn map_live_segment(&self, segment: &Segment) -> Result<NonNull<Segment>, LossCause> {
        const PART: usize = LIVE_SEGMENT_BYTES / (MAX_PARTS - 2);
        // Atomics keep the zeros out of the library's file.
        static ZEROS: [AtomicU64; PART / 8] = [const { AtomicU64::new(0) }; PART / 8];
        // SAFETY: nothing ever writes to them.
        let zeros = unsafe { &*ZEROS.as_ptr().cast::<[u8; PART]>() };
        let head = bytemuck::bytes_of(segment);
        let mut parts = [head, &zeros[size_of::<Segment>()..], zeros].map(IoSlice::new);
        self.with_storage(|storage| {
            let offset = storage.append(self.run, &mut parts, arch::page_bytes() as u64)?;
            storage.map(offset, LIVE_SEGMENT_BYTES)
        })
    }

    pub fn count_loss(&self, cause: LossCause) {
        match &self.storage {
            // SAFETY: the header is mapped for good, and its loss is only accessed atomically.
            Some(storage) => unsafe {
                memory::count_loss(&raw mut (*storage.header.as_ptr()).loss, cause);
            },
            None => self.run.count_loss(cause),
        }
    }

    fn with_storage<T>(
        &self,
        work: impl FnOnce(&Storage) -> Result<T, LossCause>,
    ) -> Result<T, LossCause> {
        self.ensure_recording()?;
        let storage = self.storage.as_ref().ok_or(system(Errno::BADF))?;
        work(storage).inspect_err(|cause| self.stopped.store(cause.encode(), Ordering::Relaxed))
    }
}

impl Storage {
    fn create(
        run: &Run,
        mut header: Header,
        draft: &mut [u8],
        path: &'static mut [u8],
        command: &mut [u8],
    ) -> Result<Self, LossCause> {
        let command = read_command_line(command);
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(command);
        checksum.update(SCHEMA);
        header.checksum = checksum.finalize();
        header.command_bytes = command.len() as u32;
        header.schema_bytes = SCHEMA.len() as u32;
        header.written_bytes = (size_of::<Header>() + command.len() + SCHEMA.len()) as u64;

        run.spend(header.written_bytes)?;
        let file = TraceFile::create(
            file_path(draft, run, &header, "draft")?,
            file_path(path, run, &header, FILE_EXTENSION)?,
            &mut [bytemuck::bytes_of(&header), command, SCHEMA].map(IoSlice::new),
        )?;
        let end = AtomicU64::new(header.written_bytes);
        let mut storage = Self {
            file,
            header: NonNull::dangling(),
            end,
        };
        storage.header = storage.map(0, size_of::<Header>())?;
        Ok(storage)
    }

    fn map<T>(&self, offset: u64, bytes: usize) -> Result<NonNull<T>, LossCause> {
        self.file
            .with_descriptor(|file| memory::shared(file, offset, bytes).map_err(system))
    }

    /// Writes `parts` to a place that no other thread gets, and returns its offset.
    fn append(&self, run: &Run, parts: &mut [IoSlice], alignment: u64) -> Result<u64, LossCause> {
        let bytes = parts.iter().map(|part| part.len() as u64).sum::<u64>();
        run.spend(bytes + alignment)?;
        let claim = |end: u64| end.next_multiple_of(alignment) + bytes;
        let offset = self
            .end
            .update(Ordering::Relaxed, Ordering::Relaxed, claim)
            .next_multiple_of(alignment);
        self.file.write(parts, offset)?;
        // SAFETY: the header is mapped for good, and this field is only accessed atomically.
        let written =
            unsafe { AtomicU64::from_ptr(&raw mut (*self.header.as_ptr()).written_bytes) };
        written.fetch_max(offset + bytes, Ordering::Relaxed);
        Ok(offset)
    }
}

fn new_header(run: &Run) -> Header {
    let (ticks, nanoseconds) = run.clock.pair();
    let wall_start = clock::wall_time();
    let mut host = [0; 64];
    _ = (&mut host[..]).write(rustix::system::uname().nodename().to_bytes());
    // It has only to differ between files and to be unlikely in a program's arguments.
    let thread = rustix::thread::gettid().as_raw_pid() as u64;
    let mark = (wall_start ^ thread.rotate_right(22)).wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
    Header {
        preamble: Preamble {
            magic: MAGIC,
            version: VERSION,
        },
        mark,
        loss: Loss::default(),
        written_bytes: 0,
        start: ClockPair { ticks, nanoseconds },
        wall_start,
        pid: std::process::id(),
        parent_pid: std::os::unix::process::parent_id(),
        rank: run.rank.and_then(|rank| rank.try_into().ok()).unwrap_or(-1),
        command_bytes: 0,
        schema_bytes: 0,
        checksum: 0,
        host,
    }
}

/// The mark tells apart processes with one ID: on other hosts, or before and after an `exec`.
fn file_path<'a>(
    buffer: &'a mut [u8],
    run: &Run,
    header: &Header,
    extension: &str,
) -> Result<&'a CStr, LossCause> {
    let mut rest = &mut *buffer;
    let written = rest
        .write_all(run.folder.as_os_str().as_bytes())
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
