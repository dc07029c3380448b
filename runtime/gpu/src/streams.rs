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
    static CURRENT: Cell<Named> = const { Cell::new(Named(0)) };
    static PER_THREAD: Cell<u64> = const { Cell::new(0) };
}

/// A stream as a call names it. Its ID is only looked up if the call gives the GPU work.
#[derive(Clone, Copy)]
pub struct Named(usize);

impl Named {
    /// For a call that `is_per_thread`, the null stream means this thread's own.
    #[inline(always)]
    pub fn of(handle: usize, is_per_thread: bool) -> Self {
        Self(if is_per_thread && handle == 0 {
            PER_THREAD_STREAM
        } else {
            handle
        })
    }
}

/// The ID of the stream of the HIP call that this thread is in. The null stream's is 0.
#[inline(always)]
pub fn current() -> u64 {
    id_of(CURRENT.get())
}

/// Answers the one that was current before.
#[inline(always)]
pub fn make_current(stream: Named) -> Named {
    CURRENT.replace(stream)
}

/// A stream gets its ID when it is first seen, which may be after its creation.
#[inline(always)]
pub fn id_of(Named(handle): Named) -> u64 {
    match handle {
        0 | LEGACY_STREAM => 0,
        _ => IDS
            .get(handle as u64)
            .map_or_else(|| first_or_own_id(handle), |id| id.load(Relaxed)),
    }
}

#[inline(never)]
fn first_or_own_id(handle: usize) -> u64 {
    if handle != PER_THREAD_STREAM {
        let number = |id: &AtomicU64| id.store(NEXT_ID.next(), Relaxed);
        return IDS.get_or_insert(handle as u64, number).load(Relaxed);
    }
    if PER_THREAD.get() == 0 {
        PER_THREAD.set(NEXT_ID.next());
    }
    PER_THREAD.get()
}

/// Answers the ID that the stream had.
pub fn forget(handle: usize) -> Option<u64> {
    let id = IDS.get(handle as u64)?.load(Relaxed);
    IDS.remove(handle as u64);
    Some(id)
}
