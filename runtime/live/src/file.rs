//! Reading and writing parts of a file that a running process may have mapped.

use std::fs::{File, TryLockError};
use std::io;
use std::mem::offset_of;
use std::os::fd::AsFd;
use std::path::Path;

use bytemuck::Pod;
use roctap_format::process::Header;
use rustix::io::{pread, pwrite, retry_on_intr};
use rustix::time::{ClockId, clock_gettime};

pub fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path)
}

pub fn read_at<T: Pod>(file: impl AsFd, offset: u64) -> io::Result<T> {
    let mut value = T::zeroed();
    read_exactly(file, bytemuck::bytes_of_mut(&mut value), offset).map(|()| value)
}

/// The recorder only borrows its descriptors, so it has no `File` to do this with.
pub(crate) fn read_exactly(
    file: impl AsFd,
    mut into: &mut [u8],
    mut offset: u64,
) -> io::Result<()> {
    while !into.is_empty() {
        match retry_on_intr(|| pread(&file, &mut *into, offset))? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            read => (into, offset) = (&mut into[read..], offset + read as u64),
        }
    }
    Ok(())
}

pub(crate) fn write_all(file: impl AsFd, mut bytes: &[u8], mut offset: u64) -> io::Result<()> {
    while !bytes.is_empty() {
        match retry_on_intr(|| pwrite(&file, bytes, offset))? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            written => (bytes, offset) = (&bytes[written..], offset + written as u64),
        }
    }
    Ok(())
}

/// Whether the process that maps this file's header is still running.
pub fn has_writer(file: &File) -> bool {
    let attempt = file.try_lock_shared().inspect(|()| _ = file.unlock());
    matches!(attempt, Err(TryLockError::WouldBlock))
}

/// On `CLOCK_BOOTTIME`.
pub fn now() -> u64 {
    let now = clock_gettime(ClockId::Boottime);
    now.tv_sec as u64 * 1_000_000_000 + now.tv_nsec as u64
}

/// Writes into the header that its process ran until now, that it has ended, or both.
pub fn note_sighting(file: impl AsFd, ran_until_now: bool, has_ended: bool) -> io::Result<()> {
    if ran_until_now {
        write_all(
            &file,
            &now().to_le_bytes(),
            offset_of!(Header, last_seen) as u64,
        )?;
    }
    if has_ended {
        write_all(
            &file,
            &1_u32.to_le_bytes(),
            offset_of!(Header, has_ended) as u64,
        )?;
    }
    Ok(())
}
