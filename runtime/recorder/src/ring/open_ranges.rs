//! Which of the ranges that any thread may stop are open, so that a ring keeps only their starts.
//! A stream counts as such a range.

use core::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

const PLACES: usize = 1 << 14;
const PROBES: usize = 16;

/// The ID of each, which is never 0, and the thread that started it.
static OPEN: [(AtomicU64, AtomicUsize); PLACES + PROBES] =
    [const { (AtomicU64::new(0), AtomicUsize::new(0)) }; _];

fn places_of(id: u64) -> impl Iterator<Item = &'static (AtomicU64, AtomicUsize)> {
    OPEN.iter()
        .skip(id.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(20) as usize % PLACES)
        .take(PROBES)
}

/// No library of ranges has the number in its top byte.
pub fn of_stream(id: u64) -> u64 {
    id | 0xfe << 56
}

/// Tells whether there was room.
pub fn add(id: u64, thread: usize) -> bool {
    let free = places_of(id).find(|it| it.0.compare_exchange(0, id, Relaxed, Relaxed).is_ok());
    free.inspect(|it| it.1.store(thread, Relaxed)).is_some()
}

/// Answers the thread that started it.
pub fn remove(id: u64) -> Option<usize> {
    let (known, thread) = places_of(id).find(|it| it.0.load(Relaxed) == id)?;
    Some(thread.load(Relaxed)).inspect(|_| known.store(0, Relaxed))
}

pub fn contains(id: u64) -> bool {
    id != 0 && places_of(id).any(|it| it.0.load(Relaxed) == id)
}
