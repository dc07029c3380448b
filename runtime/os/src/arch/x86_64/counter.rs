//! The processor's own clock: the time-stamp counter.

/// The name of [`counter`] among the kernel's clock sources.
pub const COUNTER_NAME: &str = "tsc";

#[inline(always)]
pub fn counter() -> u64 {
    // SAFETY: every x86-64 processor has the instruction.
    unsafe { core::arch::x86_64::_rdtsc() }
}

/// The processor may read the counter ahead of earlier loads. After this, a reading is later than
/// whatever this thread has learnt from another.
#[inline(always)]
pub fn await_earlier_loads() {
    // SAFETY: every x86-64 processor has the instruction.
    unsafe { core::arch::x86_64::_mm_lfence() }
}
