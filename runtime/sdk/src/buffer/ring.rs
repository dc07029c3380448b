//! The memory under a buffer. Positions count bytes since the start and never wrap.
//!
//! Free memory is zero. A record's first word, its size, is written last and is never zero, so a
//! reader that sees it sees the whole record. A record that begins near the end runs on into
//! spare room instead of wrapping.

use core::num::NonZeroU64;
use core::ptr;
use core::sync::atomic::{AtomicU64, Ordering::*};

use roctap_os::arch::prefetch_for_writing;
use rustix::mm::{self, Advice, MapFlags, ProtFlags};

const LARGEST_RECORD: usize = 512;
const CACHE_LINE: usize = 64;
const PREFETCH_DISTANCE: usize = 1024;

pub struct Ring {
    start: *mut u8,
    bytes: NonZeroU64,
    /// A recent position that lay at the start. It spares writers a division.
    lap: AtomicU64,
}

// SAFETY: the methods' callers own the positions that they name.
unsafe impl Send for Ring {}
// SAFETY: threads write only the bytes that they have reserved.
unsafe impl Sync for Ring {}

impl Ring {
    /// `bytes` is a multiple of 8. Pages take memory only once they are used.
    pub fn new(bytes: u64) -> Option<Self> {
        let (length, bytes) = (
            LARGEST_RECORD.checked_add(bytes as usize)?,
            NonZeroU64::new(bytes)?,
        );
        let (access, flags) = (ProtFlags::READ | ProtFlags::WRITE, MapFlags::PRIVATE);
        // SAFETY: a new mapping, wherever the kernel puts it.
        let start = unsafe { mm::mmap_anonymous(ptr::null_mut(), length, access, flags) }.ok()?;
        Some(Self {
            start: start.cast(),
            bytes,
            lap: AtomicU64::new(0),
        })
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.get()
    }

    #[inline(always)]
    pub fn address(&self, position: u64) -> *mut u8 {
        self.start.wrapping_add((position % self.bytes) as usize)
    }

    #[inline(always)]
    fn address_to_write(&self, position: u64) -> *mut u8 {
        let mut offset = position.wrapping_sub(self.lap.load(Relaxed));
        if offset >= self.bytes() {
            core::hint::cold_path();
            offset = position % self.bytes;
            self.lap.store(position - offset, Relaxed);
        }
        self.start.wrapping_add(offset as usize)
    }

    /// # Safety
    /// The caller has reserved these free bytes. `R` begins with its size as a `u64`, and
    /// `bytes` is a multiple of 8 that is no more than `R` has.
    #[inline(always)]
    pub unsafe fn write<R: Copy>(&self, position: u64, record: R, bytes: usize) {
        const { assert!(size_of::<R>().is_multiple_of(8) && size_of::<R>() <= LARGEST_RECORD) };
        let (from, to) = (
            (&raw const record).cast::<u8>(),
            self.address_to_write(position),
        );
        // SAFETY: this thread has reserved these bytes. Positions are multiples of 8.
        unsafe {
            ptr::copy_nonoverlapping(from.add(8), to.add(8), bytes - 8);
            AtomicU64::from_ptr(to.cast()).store(bytes as u64, Release);
        }
        // The reader's processor cleared these lines, and the next reservation would stall on them.
        for line in (0..bytes).step_by(CACHE_LINE) {
            prefetch_for_writing(to.wrapping_add(PREFETCH_DISTANCE + line));
        }
    }

    /// The size and kind of the record at `position`, once it is complete.
    ///
    /// # Safety
    /// A record has been reserved there, and not yet cleared.
    pub unsafe fn peek(&self, position: u64) -> Option<(u64, u32)> {
        let record = self.address(position);
        // SAFETY: the position is that of a reserved record. Every record has its kind after its size.
        unsafe {
            let size = AtomicU64::from_ptr(record.cast()).load(Acquire);
            (size != 0).then(|| (size, record.add(8).cast::<u32>().read()))
        }
    }

    /// # Safety
    /// `from..to` holds whole records that nobody reads any more.
    pub unsafe fn clear(&self, from: u64, to: u64) {
        let (length, until_end) = (to - from, self.bytes() - from % self.bytes);
        // SAFETY: no other thread uses these bytes any more. The spare room belongs to the records that span the end.
        unsafe {
            if length <= until_end {
                self.address(from).write_bytes(0, length as usize);
            } else {
                self.address(from)
                    .write_bytes(0, until_end as usize + LARGEST_RECORD);
                self.start.write_bytes(0, (length - until_end) as usize);
            }
        }
    }

    /// Clears everything and gives the pages back.
    ///
    /// # Safety
    /// Nobody reads or writes a record.
    pub unsafe fn release(&self) {
        let length = self.bytes() as usize + LARGEST_RECORD;
        // SAFETY: it is our own mapping. The call fails only for locked memory.
        unsafe {
            if mm::madvise(self.start.cast(), length, Advice::LinuxDontNeed).is_err() {
                self.start.write_bytes(0, length);
            }
        }
    }
}
