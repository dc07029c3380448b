//! What the program takes for a queue's write index.
//!
//! While nothing is traced, the queue *passes* its packets: the real index follows this one at once,
//! and the doorbell goes straight to the GPU. That begins and ends only under the queue's lock.

use core::sync::atomic::{AtomicU64, Ordering::SeqCst};

/// It is in the same word, so that each slot is either passed or held back.
const IS_PASSING: u64 = 1 << 63;

#[derive(Default)]
pub struct WriteIndex(AtomicU64);

impl WriteIndex {
    #[inline(always)]
    pub fn load(&self) -> u64 {
        self.0.load(SeqCst) & !IS_PASSING
    }

    #[inline(always)]
    pub fn is_passing(&self) -> bool {
        self.0.load(SeqCst) & IS_PASSING != 0
    }

    /// Answers the index that it had, and whether the new slots are passed.
    #[inline(always)]
    pub fn add(&self, count: u64) -> (u64, bool) {
        let found = self.0.fetch_add(count, SeqCst);
        (found & !IS_PASSING, found & IS_PASSING != 0)
    }

    /// Adds `count` only if it is passing, and is at `first`.
    #[inline(always)]
    pub(super) fn pass(&self, first: u64, count: u64) -> bool {
        let expected = first | IS_PASSING;
        self.0
            .compare_exchange(expected, expected.wrapping_add(count), SeqCst, SeqCst)
            .is_ok()
    }

    /// Sets it if it is as `expected`, and answers the index that it had. It cannot while it is passing.
    pub fn exchange(&self, expected: Option<u64>, new: u64) -> Option<u64> {
        let change = |found| {
            (found & IS_PASSING == 0 && expected.is_none_or(|it| it == found))
                .then_some(new & !IS_PASSING)
        };
        let (Ok(found) | Err(found)) = self.0.fetch_update(SeqCst, SeqCst, change);
        (found & IS_PASSING == 0).then_some(found)
    }

    pub fn raise(&self, least: u64) {
        self.0.update(SeqCst, SeqCst, |found| {
            found.max(found & IS_PASSING | least)
        });
    }

    pub(super) fn reset(&self, index: u64) {
        self.0.store(index, SeqCst);
    }

    /// It does not if a slot from `published` on has been given out.
    pub(super) fn begin_passing(&self, published: u64) {
        _ = self
            .0
            .compare_exchange(published, published | IS_PASSING, SeqCst, SeqCst);
    }

    /// Answers the first slot that is held back again.
    pub(super) fn end_passing(&self) -> u64 {
        self.0.fetch_and(!IS_PASSING, SeqCst) & !IS_PASSING
    }
}
