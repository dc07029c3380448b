//! A process file, with the twin in shared memory that has its newest parts, if there is one.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

use roctap_format::process::Segment;
use roctap_live::read_at;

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
