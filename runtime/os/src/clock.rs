//! The cheapest trustworthy clock, and its relation to `CLOCK_BOOTTIME`.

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
        if !overruled && std::fs::read(CLOCK_SOURCE).is_ok_and(|name| name == b"tsc\n") {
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
