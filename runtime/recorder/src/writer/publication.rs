//! The order of the steps by which a reader finds each record exactly once, whenever it looks.
//!
//! `tests/interleavings.rs` compiles this file with loom's atomics.

use roctap_format::process::Progress;

use super::atomic::{AtomicU64, Ordering::Release, fence};

/// Makes the records that `progress` counts visible. They must be written by now.
#[inline(always)]
pub fn commit(shared: &AtomicU64, progress: Progress) {
    shared.store(progress.0, Release);
}

/// Runs `store`, which copies the live segment to the file, and then frees it for new records.
pub fn store_and_empty<E>(
    shared: &AtomicU64,
    progress: Progress,
    store: impl FnOnce() -> Result<(), E>,
) -> Result<Progress, E> {
    // Until the commit, a reader prefers the live segment to this copy, whole or not.
    store()?;
    let empty = progress.next_segment();
    commit(shared, empty);
    // A reader that sees anything written after this also sees the new sequence number.
    fence(Release);
    Ok(empty)
}
