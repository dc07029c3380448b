//! HIP's streams.

use core::cell::Cell;

thread_local! {
    static CURRENT: Cell<u64> = const { Cell::new(0) };
}

/// The ID of the stream of the HIP call that this thread is in. The null stream's is 0.
pub fn current() -> u64 {
    CURRENT.get()
}
