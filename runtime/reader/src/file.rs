//! A process file, with the twin in shared memory that has its newest parts, if there is one.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use roctap_format::process::{Header, MAGIC, Segment};
use roctap_format::version_1;
use roctap_live::{LiveFolder, has_writer, read_at};

use crate::error::{Error, check_preamble};

/// The most that the command line and the schema may take together.
const MAX_DESCRIPTION_BYTES: u64 = 16 << 20;

/// A process file with its newest header.
pub struct Source {
    pub file: ProcessFile,
    pub header: Header,
    pub header_bytes: u64,
    /// The path of the twin in `file`.
    pub twin: Option<PathBuf>,
    /// Whether its process is running on this host.
    pub is_running: bool,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, Error> {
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
        if u64::from(header.command_bytes) + u64::from(header.schema_bytes) > MAX_DESCRIPTION_BYTES
        {
            return Err(Error::damaged(
                path,
                "its header claims a schema of more than 16 MiB",
            ));
        }
        let twin = twin_of(path, &header);
        let file = ProcessFile {
            twin: twin.as_ref().and_then(|it| File::open(it).ok()),
            stored,
        };
        let is_mapped_here =
            header.preamble.version > 1 && (header.has_twin == 0 || file.twin.is_some());
        // A process that is exiting says that it has ended, so only the lock of its twin can tell.
        let is_running = is_mapped_here
            && (header.has_ended == 0 || file.twin.is_some())
            && has_writer(file.newest());
        if header.preamble.version > 1 {
            let Header {
                command_bytes,
                schema_bytes,
                ..
            } = header;
            header = Header {
                command_bytes,
                schema_bytes,
                ..read_at(file.newest(), 0).map_err(&reading)?
            };
        }
        Ok(Self {
            twin: twin.filter(|_| file.twin.is_some()),
            file,
            header,
            header_bytes: header_bytes as u64,
            is_running,
        })
    }

    pub fn first_segment(&self) -> u64 {
        self.header_bytes
            + u64::from(self.header.command_bytes)
            + u64::from(self.header.schema_bytes)
    }

    /// Whether it is a ring that is being written, here or perhaps on another host.
    pub fn may_be_overwritten(&self) -> bool {
        let is_elsewhere =
            self.header.has_twin != 0 && self.header.has_ended == 0 && self.twin.is_none();
        self.header.ring_bytes != 0 && (self.is_running || is_elsewhere)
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

pub struct ProcessFile {
    pub stored: File,
    pub twin: Option<File>,
}

impl ProcessFile {
    /// A twin is removed only after it has been copied for the last time.
    pub fn open(path: &Path, twin: Option<&Path>) -> io::Result<Self> {
        let twin = twin.and_then(|path| File::open(path).ok());
        Ok(Self {
            stored: File::open(path)?,
            twin,
        })
    }

    /// The one that the process maps.
    pub fn newest(&self) -> &File {
        self.twin.as_ref().unwrap_or(&self.stored)
    }

    /// The header of the segment at `offset`, as it is now.
    pub fn segment_at(&self, offset: u64) -> io::Result<Segment> {
        let stored: Segment = read_at(&self.stored, offset)?;
        let twin = self
            .twin
            .as_ref()
            .filter(|_| stored.flags & Segment::LIVE != 0);
        // A new live segment comes into the twin a moment later.
        let newer = twin.and_then(|twin| read_at::<Segment>(twin, offset).ok());
        Ok(newer.filter(|it| it.mark == stored.mark).unwrap_or(stored))
    }

    pub fn read_records(&self, is_live: bool, into: &mut [u8], offset: u64) -> io::Result<()> {
        let file = if is_live { self.newest() } else { &self.stored };
        file.read_exact_at(into, offset)
    }
}
