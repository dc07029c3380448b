//! Memory straight from the kernel: the recorder may run inside `malloc` or a signal handler.

use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use roctap_format::{Loss, LossCause};
use rustix::fd::BorrowedFd;
use rustix::io::{Errno, Result};
use rustix::mm::{self, Advice, MapFlags, ProtFlags};

pub const PAGE_BYTES: u64 = 4096;

const READ_WRITE: ProtFlags = ProtFlags::READ.union(ProtFlags::WRITE);

/// Zeroed room for a `T`, never freed.
pub fn private<T>() -> Result<NonNull<T>> {
    // SAFETY: the kernel picks an unused address.
    let start = unsafe {
        mm::mmap_anonymous(
            ptr::null_mut(),
            size_of::<T>(),
            READ_WRITE,
            MapFlags::PRIVATE,
        )
    };
    NonNull::new(start?.cast()).ok_or(Errno::NOMEM)
}

/// Like [`private`], but a forked child finds it zeroed again. That is how a child learns to
/// start its own file, even after a raw `clone` that runs no `pthread_atfork` handler.
pub fn wiped_on_fork<T>() -> Result<NonNull<T>> {
    let start = private::<T>()?;
    // SAFETY: the mapping is ours, and nothing uses it yet.
    unsafe {
        mm::madvise(
            start.as_ptr().cast(),
            size_of::<T>(),
            Advice::LinuxWipeOnFork,
        )?
    };
    Ok(start)
}

/// `bytes` of `file`, never unmapped. They must have been written before, so that a full disk
/// fails that write instead of raising `SIGBUS` later.
pub fn shared<T>(file: BorrowedFd, offset: u64, bytes: usize) -> Result<NonNull<T>> {
    // SAFETY: the kernel picks an unused address.
    let start = unsafe {
        mm::mmap(
            ptr::null_mut(),
            bytes,
            READ_WRITE,
            MapFlags::SHARED,
            file,
            offset,
        )
    };
    NonNull::new(start?.cast()).ok_or(Errno::NOMEM)
}

/// Adds one call to a [`Loss`] in shared memory.
///
/// # Safety
/// `loss` is mapped, and only ever accessed atomically.
pub unsafe fn count_loss(loss: *mut Loss, cause: LossCause) {
    // SAFETY: the caller's promise.
    unsafe {
        AtomicU32::from_ptr(&raw mut (*loss).cause).store(cause.encode(), Ordering::Relaxed);
        AtomicU64::from_ptr(&raw mut (*loss).calls).fetch_add(1, Ordering::Relaxed);
    }
}
