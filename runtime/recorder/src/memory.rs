//! Memory straight from the kernel: the recorder may run inside `malloc` or a signal handler.

use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicPtr, Ordering};

use roctap_os::arch;
use rustix::fd::BorrowedFd;
use rustix::io::{Errno, Result};
use rustix::mm::{self, Advice, MapFlags, ProtFlags};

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

/// A pointer of which each process has its own: it is null again in a forked child.
pub struct PerProcess<T>(AtomicPtr<AtomicPtr<T>>);

impl<T: 'static> PerProcess<T> {
    pub const fn new() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    pub fn get(&self) -> Result<&'static AtomicPtr<T>> {
        let mut place = self.0.load(Ordering::Acquire);
        if place.is_null() {
            // Of threads that race here, the losers waste only addresses.
            let fresh = wiped_on_fork()?.as_ptr();
            let (success, failure) = (Ordering::AcqRel, Ordering::Acquire);
            let earlier = self.0.compare_exchange(place, fresh, success, failure);
            place = earlier.err().unwrap_or(fresh);
        }
        // SAFETY: zero is a null pointer, and the memory is never freed.
        Ok(unsafe { &*place })
    }

    /// The process's own value, which is made on first use and never freed.
    ///
    /// # Safety
    /// All zeros is a valid `T`.
    #[inline]
    pub unsafe fn zeroed(&self) -> Result<&'static T> {
        let place = self.get()?;
        if place.load(Ordering::Acquire).is_null() {
            let fresh = wiped_on_fork()?.as_ptr();
            _ = place.compare_exchange(ptr::null_mut(), fresh, Ordering::AcqRel, Ordering::Acquire);
        }
        // SAFETY: it is not null any more.
        Ok(unsafe { &*place.load(Ordering::Acquire) })
    }
}

/// `bytes` of `file`. They must have been written before, so that a full disk fails that write
/// instead of raising `SIGBUS` later.
pub fn shared<T>(file: BorrowedFd, offset: u64, bytes: usize) -> Result<NonNull<T>> {
    let in_page = offset as usize % arch::page_bytes();
    // SAFETY: the kernel picks an unused address.
    let start = unsafe {
        mm::mmap(
            ptr::null_mut(),
            in_page + bytes,
            READ_WRITE,
            MapFlags::SHARED,
            file,
            offset - in_page as u64,
        )
    };
    NonNull::new(start?.wrapping_byte_add(in_page).cast()).ok_or(Errno::NOMEM)
}

/// A `T` at the start of `file`, which a forked child does not have. So the file's lock, which
/// lasts as long as the mapping, goes when this process does.
pub fn shared_without_children<T>(file: BorrowedFd) -> Result<NonNull<T>> {
    let start = shared::<T>(file, 0, size_of::<T>())?;
    // SAFETY: a child finds its pointers to the mapping wiped.
    unsafe { mm::madvise(start.as_ptr().cast(), size_of::<T>(), Advice::LinuxDontFork)? };
    Ok(start)
}

/// # Safety
/// These are `bytes` from one of the functions above, which nothing uses again.
pub unsafe fn unmap<T>(start: *mut T, bytes: usize) {
    let in_page = start as usize % arch::page_bytes();
    // SAFETY: it is the whole mapping, which the caller has given up.
    _ = unsafe { mm::munmap(start.wrapping_byte_sub(in_page).cast(), in_page + bytes) };
}
