//! The windows of `--collection-period`. Calls look at the clock, so no thread has to keep time.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::run;
use roctap_os::clock::{self, Clock};

/// No processor's counter is slower than this.
const MAX_NANOSECONDS_PER_TICK: u64 = 4;
/// The counter may stand still while the machine sleeps, so an answer is never kept for long.
const MAX_KEPT_TICKS: u64 = 1 << 24;

/// The counter's value up to which the last answer holds, with that answer as its lowest bit.
static KNOWN: AtomicU64 = AtomicU64::new(0);

#[inline]
pub fn is_open() -> bool {
    let known = KNOWN.load(Relaxed);
    if clock::counter() < known {
        known & 1 != 0
    } else {
        ask_the_clock()
    }
}

#[cold]
fn ask_the_clock() -> bool {
    let Ok(run) = run::opened() else { return false };
    let ticks = clock::counter();
    let (is_open, nanoseconds) = run.windows().at(clock::boottime());
    if run.clock == Clock::Counter {
        let until =
            ticks.saturating_add((nanoseconds / MAX_NANOSECONDS_PER_TICK).min(MAX_KEPT_TICKS));
        KNOWN.store(until & !1 | u64::from(is_open), Relaxed);
    }
    is_open
}
