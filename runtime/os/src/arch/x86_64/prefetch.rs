//! A hint to the processor's cache.

use core::arch::asm;

/// The intrinsic only prefetches for reading, unless the whole build targets newer processors.
#[inline(always)]
pub fn prefetch_for_writing(address: *const u8) {
    // SAFETY: a prefetch never faults, and processors that lack this one ignore it.
    unsafe { asm!("prefetchw [{}]", in(reg) address, options(nostack, preserves_flags, readonly)) };
}
