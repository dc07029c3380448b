//! The cheapest trustworthy clock, and its relation to `CLOCK_BOOTTIME`.

use crate::arch::COUNTER_NAME;
pub use crate::arch::{await_earlier_loads, counter};

const CLOCK_SOURCE: &str = "/sys/devices/system/clocksource/clocksource0/current_clocksource";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The processor's time-stamp counter.
    Counter,
    /// `CLOCK_BOOTTIME`: a tick is a nanosecond.
    Boottime,
}

impl Clock {
    /// The kernel keeps the counter as its clock source only while it is steady and agrees
    /// between processors. `ROCTAP_CLOCK=boottime` overrules it.
    pub fn choose() -> Self {
        let overruled = std::env::var_os("ROCTAP_CLOCK").is_some_and(|name| name == "boottime");
        let is_counter = |source: String| source.trim_end() == COUNTER_NAME;
        if !overruled && std::fs::read_to_string(CLOCK_SOURCE).is_ok_and(is_counter) {
            Self::Counter
        } else {
            Self::Boottime
        }
    }

    #[inline]
    pub fn ticks(self) -> u64 {
        match self {
            Self::Counter => counter(),
            Self::Boottime => boottime(),
        }
    }

    /// One moment as `(ticks, nanoseconds)`.
    pub fn pair(self) -> (u64, u64) {
        if self == Self::Boottime {
            let now = boottime();
            return (now, now);
        }
        // The tightest of a few tries, since an interrupt between the readings would skew one.
        let attempt = || {
            let (before, nanoseconds, after) = (counter(), boottime(), counter());
            let width = after.wrapping_sub(before);
            (width, before.wrapping_add(width / 2), nanoseconds)
        };
        let (_, ticks, nanoseconds) = attempt().min(attempt()).min(attempt());
        (ticks, nanoseconds)
    }
}

pub fn boottime() -> u64 {
    nanoseconds(libc::CLOCK_BOOTTIME)
}

pub fn wall_time() -> u64 {
    nanoseconds(libc::CLOCK_REALTIME)
}

fn nanoseconds(clock: libc::clockid_t) -> u64 {
    let mut now = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: `now` is writable. These clocks always exist, so `errno` is left alone.
    unsafe { libc::clock_gettime(clock, &mut now) };
    (now.tv_sec as u64)
        .wrapping_mul(1_000_000_000)
        .wrapping_add(now.tv_nsec as u64)
}
