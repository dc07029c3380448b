//! The IDs of HIP's streams, and which of them each thread is working on.

use core::cell::Cell;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::consumer::Counter;
use crate::handle_map::HandleMap;

/// Handles that name no stream object, beside the null stream's.
const LEGACY_STREAM: usize = 1;
const PER_THREAD_STREAM: usize = 2;

static IDS: HandleMap<AtomicU64, 1024> = HandleMap::new();
static NEXT_ID: Counter = Counter::new();

thread_local! {
    static CURRENT: Cell<u64> = const { Cell::new(0) };
    static PER_THREAD: Cell<u64> = const { Cell::new(0) };
}

/// The ID of the stream of the HIP call that this thread is in. The null stream's is 0.
#[inline]
pub fn current() -> u64 {
    CURRENT.get()
}

/// Answers the ID that was current before.
#[inline]
pub fn make_current(id: u64) -> u64 {
    CURRENT.replace(id)
}

/// A stream gets its ID when it is first seen, which may be after its creation. For a call that
/// `is_per_thread`, the null stream means this thread's own.
pub fn id_of(handle: usize, is_per_thread: bool) -> u64 {
    match handle {
        0 | PER_THREAD_STREAM if is_per_thread || handle == PER_THREAD_STREAM => {
            if PER_THREAD.get() == 0 {
                PER_THREAD.set(NEXT_ID.next());
            }
            PER_THREAD.get()
        }
        0 | LEGACY_STREAM => 0,
        _ => {
            let number = |id: &AtomicU64| id.store(NEXT_ID.next(), Relaxed);
            let known = IDS.get(handle as u64);
            (known.unwrap_or_else(|| IDS.get_or_insert(handle as u64, number))).load(Relaxed)
        }
    }
}

/// Answers the ID that the stream had.
pub fn forget(handle: usize) -> Option<u64> {
    let id = IDS.get(handle as u64)?.load(Relaxed);
    IDS.remove(handle as u64);
    Some(id)
}
