//! Bytes that are set aside. What does not fit a small buffer waits in a temporary file without a name.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::FileExt;

const BUFFER_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Spool {
    file: Option<File>,
    file_bytes: u64,
    /// The bytes after those in the file. Whoever adds to it calls [`Spool::spill`] afterwards.
    pub buffer: Vec<u8>,
}

impl Spool {
    pub fn length(&self) -> u64 {
        self.file_bytes + self.buffer.len() as u64
    }

    /// Tells where they are.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<u64> {
        let place = self.length();
        self.buffer.extend_from_slice(bytes);
        self.spill().map(|()| place)
    }

    #[inline(always)]
    pub fn spill(&mut self) -> io::Result<()> {
        if self.buffer.len() < BUFFER_BYTES {
            return Ok(());
        }
        self.write_out().map_err(failure)
    }

    #[cold]
    fn write_out(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        file.write_all(&self.buffer)?;
        self.file_bytes += self.buffer.len() as u64;
        self.buffer.clear();
        Ok(())
    }

    pub fn read(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        let in_file = self
            .file_bytes
            .saturating_sub(offset)
            .min(into.len() as u64);
        let (from_file, from_buffer) = into.split_at_mut(in_file as usize);
        if let Some(file) = &self.file {
            file.read_exact_at(from_file, offset).map_err(failure)?;
        }
        let start = offset.saturating_sub(self.file_bytes) as usize;
        from_buffer.copy_from_slice(&self.buffer[start..][..from_buffer.len()]);
        Ok(())
    }

    /// All of it, from the start.
    pub fn reader(&self) -> impl io::BufRead {
        io::BufReader::new(Reader {
            spool: self,
            offset: 0,
        })
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes).map(|_| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Reader<'s> {
    spool: &'s Spool,
    offset: u64,
}

impl io::Read for Reader<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let bytes = (self.spool.length() - self.offset).min(into.len() as u64) as usize;
        self.spool.read(self.offset, &mut into[..bytes])?;
        self.offset += bytes as u64;
        Ok(bytes)
    }
}

fn failure(reason: io::Error) -> io::Error {
    io::Error::other(format!(
        "cannot use a temporary file in {}: {reason}; set TMPDIR to a folder with room for twice the trace",
        std::env::temp_dir().display()
    ))
}
