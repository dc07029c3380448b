//! The process file, kept within reach whatever the program does to descriptors and folders.
//!
//! These are raw system calls: they leave `errno` alone and are no cancellation points.

use core::ffi::CStr;
use core::sync::atomic::{AtomicI32, AtomicU64, Ordering};
use std::io::IoSlice;

use roctap_format::LossCause;
use roctap_format::process::LIVE_SEGMENT_BYTES;
use rustix::fd::{AsFd, AsRawFd, BorrowedFd, IntoRawFd, OwnedFd};
use rustix::fs::{self, AtFlags, Mode, OFlags, StatxFlags};
use rustix::io::{self, Errno};
use rustix::process::{Resource, getrlimit};

pub fn system(error: Errno) -> LossCause {
    LossCause::System(error.raw_os_error() as u16)
}

/// As many as the largest live segment has.
#[inline]
pub fn zeros() -> &'static [u8] {
    // Atomics keep them out of the library's file.
    static ZEROS: [AtomicU64; LIVE_SEGMENT_BYTES / 8] = [const { AtomicU64::new(0) }; _];
    // SAFETY: nothing ever writes to them.
    unsafe { &*ZEROS.as_ptr().cast::<[u8; LIVE_SEGMENT_BYTES]>() }
}

pub struct TraceFile {
    path: &'static CStr,
    identity: (u64, u64),
    descriptor: AtomicI32,
}

impl TraceFile {
    /// Writes `parts` under the name `draft`, calls `prepare`, and then renames the file. So nobody
    /// sees half a header, or a file that is not locked yet.
    pub fn create<T>(
        draft: &CStr,
        path: &'static CStr,
        parts: &mut [IoSlice],
        prepare: impl FnOnce() -> io::Result<T>,
    ) -> Result<(Self, T), LossCause> {
        let file = open(draft, OFlags::CREATE | OFlags::EXCL).map_err(system)?;
        let publish = || {
            let prepared = prepare()?;
            fs::rename(draft, path)?;
            Ok((identity_of(file.as_fd())?, prepared))
        };
        let published = write_all(file.as_fd(), parts, 0).and_then(|()| publish().map_err(system));
        let (identity, prepared) = published.inspect_err(|_| _ = fs::unlink(draft))?;
        let descriptor = AtomicI32::new(file.into_raw_fd());
        Ok((
            Self {
                path,
                identity,
                descriptor,
            },
            prepared,
        ))
    }

    /// Takes back a file that turned out not to be needed.
    pub fn remove(&self) {
        _ = fs::unlink(self.path);
        // SAFETY: the descriptor is ours, and no other thread has seen it.
        unsafe { io::close(self.descriptor.load(Ordering::Relaxed)) };
    }

    pub fn write(&self, parts: &[&[u8]], offset: u64) -> Result<(), LossCause> {
        self.with_descriptor(|file| {
            let mut slices = [IoSlice::new(&[]); MAX_PARTS];
            let slices = slices.get_mut(..parts.len()).ok_or(system(Errno::INVAL))?;
            slices
                .iter_mut()
                .zip(parts)
                .for_each(|(slice, part)| *slice = IoSlice::new(part));
            write_all(file, slices, offset)
        })
    }

    /// Runs `work` on the file, again if the program closes the descriptor under it.
    pub fn with_descriptor<T>(
        &self,
        mut work: impl FnMut(BorrowedFd) -> Result<T, LossCause>,
    ) -> Result<T, LossCause> {
        for _ in 0..MAX_REOPENINGS {
            match self.descriptor().map_err(system).and_then(&mut work) {
                Err(cause) if cause == system(Errno::BADF) => {}
                outcome => return outcome,
            }
        }
        Err(system(Errno::BADF))
    }

    /// The program may have closed ours, and may be using its number for a file of its own.
    fn descriptor(&self) -> io::Result<BorrowedFd<'_>> {
        let known = self.descriptor.load(Ordering::Relaxed);
        // SAFETY: it is not -1, and it is used only if it still names our file.
        let file = unsafe { BorrowedFd::borrow_raw(known) };
        if identity_of(file) == Ok(self.identity) {
            return Ok(file);
        }
        let reopened = open(self.path, OFlags::empty())?;
        let number = reopened.as_raw_fd();
        if self
            .descriptor
            .compare_exchange(known, number, Ordering::Relaxed, Ordering::Relaxed)
            .is_ok()
        {
            _ = reopened.into_raw_fd();
        }
        // The next round checks whichever descriptor won.
        Err(Errno::BADF)
    }
}

/// On NFS, a plain `fstat` first sends all of the file's changes to the server.
fn identity_of(file: BorrowedFd) -> io::Result<(u64, u64)> {
    let flags = AtFlags::EMPTY_PATH | AtFlags::STATX_DONT_SYNC;
    match fs::statx(file, c"", flags, StatxFlags::INO) {
        Ok(it) => Ok((fs::makedev(it.stx_dev_major, it.stx_dev_minor), it.stx_ino)),
        // Older containers forbid `statx`.
        Err(_) => fs::fstat(file).map(|it| (it.st_dev, it.st_ino)),
    }
}

pub fn is_within_size_limit(end: u64) -> bool {
    getrlimit(Resource::Fsize)
        .current
        .is_none_or(|limit| end <= limit)
}

pub const MAX_PARTS: usize = 6;
const MAX_REOPENINGS: usize = 1000;

/// Opens under a high number, so that the program's own descriptors get the numbers they would
/// get untraced, and ours is not handed out again the moment the program closes it.
pub fn open(path: &CStr, flags: OFlags) -> io::Result<OwnedFd> {
    let flags = flags | OFlags::RDWR | OFlags::CLOEXEC | OFlags::NOFOLLOW;
    let low = io::retry_on_intr(|| fs::open(path, flags, Mode::RUSR | Mode::WUSR))?;
    let moved = duplicate_high(&low);
    if moved.as_ref().is_err_and(|&error| error == Errno::BADF) {
        // Closed by the program already: the number is no longer ours to close.
        _ = low.into_raw_fd();
        return moved;
    }
    Ok(moved.unwrap_or(low))
}

/// Once a process has threads, that makes Linux wait for some 10 ms. So it is done at the start.
pub fn grow_descriptor_table() {
    _ = fs::open(c"/", OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
        .and_then(|it| duplicate_high(&it));
}

fn duplicate_high(file: &OwnedFd) -> io::Result<OwnedFd> {
    let limit = getrlimit(Resource::Nofile)
        .current
        .unwrap_or(u64::MAX)
        .min(1024);
    io::fcntl_dupfd_cloexec(file, (limit - limit / 16) as i32)
}

fn write_all(
    file: BorrowedFd,
    mut parts: &mut [IoSlice],
    mut offset: u64,
) -> Result<(), LossCause> {
    let end = offset + parts.iter().map(|part| part.len() as u64).sum::<u64>();
    // Writing past the limit would kill the program with SIGXFSZ.
    if !is_within_size_limit(end) {
        return Err(LossCause::FileSizeLimit);
    }
    while offset < end {
        let written = io::retry_on_intr(|| io::pwritev(file, parts, offset)).map_err(system)?;
        if written == 0 {
            return Err(system(Errno::NOSPC));
        }
        IoSlice::advance_slices(&mut parts, written);
        offset += written as u64;
    }
    Ok(())
}
