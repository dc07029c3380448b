//! `CLOCK_BOOTTIME` at the price of reading the time-stamp counter.
//!
//! Each thread asks the kernel about every half millisecond and extrapolates in between, at the
//! rate of its last stretch. So the error stays near that of one reading, however the clock is
//! slewed, and no thread shares a cache line with another.

use core::cell::Cell;
use core::sync::atomic::{AtomicBool, Ordering::*, compiler_fence};

use roctap_os::clock::{self, Clock};

/// How far to extrapolate, in ticks.
const STRETCH: u64 = 1 << 20;
/// A reading of the kernel's clock that took more ticks than this was interrupted.
const SLOWEST_READING: u64 = 1000;
const RATE_FRACTION_BITS: u32 = 32;

static COUNTER_IS_STEADY: AtomicBool = AtomicBool::new(false);

pub(super) fn choose_clock() {
    COUNTER_IS_STEADY.store(Clock::choose() == Clock::Counter, Relaxed);
}

pub(super) struct Converter {
    ticks: Cell<u64>,
    nanoseconds: Cell<u64>,
    rate: Cell<u64>,
    /// For how many ticks the three above hold. It is 0 until two stretches agree on the rate.
    reach: Cell<u64>,
    latest: Cell<u64>,
    adjusting: Cell<bool>,
}

impl Converter {
    pub const fn new() -> Self {
        Self {
            ticks: Cell::new(0),
            nanoseconds: Cell::new(0),
            rate: Cell::new(0),
            reach: Cell::new(0),
            latest: Cell::new(0),
            adjusting: Cell::new(false),
        }
    }

    #[inline(always)]
    pub fn now(&self) -> u64 {
        let now = self.extrapolate().unwrap_or_else(|| self.ask_kernel());
        let now = now.max(self.latest.get());
        self.latest.set(now);
        now
    }

    #[inline(always)]
    fn extrapolate(&self) -> Option<u64> {
        let base = self.ticks.get();
        compiler_fence(SeqCst);
        let elapsed = clock::counter().wrapping_sub(base);
        let valid = elapsed < self.reach.get();
        let offset = elapsed.wrapping_mul(self.rate.get()) >> RATE_FRACTION_BITS;
        let now = self.nanoseconds.get().wrapping_add(offset);
        compiler_fence(SeqCst);
        // A signal handler may have moved the base meanwhile.
        (valid && self.ticks.get() == base).then_some(now)
    }

    #[cold]
    fn ask_kernel(&self) -> u64 {
        if !COUNTER_IS_STEADY.load(Relaxed) || self.adjusting.replace(true) {
            return clock::boottime();
        }
        self.reach.set(0);
        compiler_fence(SeqCst);
        let (before, now, after) = (clock::counter(), clock::boottime(), clock::counter());
        let width = after.wrapping_sub(before);
        if width < SLOWEST_READING {
            self.adjust(before.wrapping_add(width / 2), now);
        }
        compiler_fence(SeqCst);
        self.adjusting.set(false);
        now
    }

    fn adjust(&self, ticks: u64, nanoseconds: u64) {
        let stretch = ticks.wrapping_sub(self.ticks.get());
        if stretch < STRETCH {
            return;
        }
        let passed = u128::from(nanoseconds.wrapping_sub(self.nanoseconds.get()));
        let rate = ((passed << RATE_FRACTION_BITS) / u128::from(stretch)) as u64;
        // The first stretch, and one that holds a suspend, give a rate that the next contradicts.
        let steady = rate.abs_diff(self.rate.replace(rate)) < rate / 1024;
        self.ticks.set(ticks);
        self.nanoseconds.set(nanoseconds);
        compiler_fence(SeqCst);
        self.reach.set(if steady { STRETCH } else { 0 });
    }
}
