//! Numbers things by their hashes, without a lock.

use core::sync::atomic::{AtomicU32, AtomicU64, Ordering::*};

use roctap_format::record::Definition;

/// Writes a definition into the trace.
pub type Define<'d> = &'d dyn Fn(Definition, &[u8]);

/// A hash goes into the first level that has room near its place. So a few things touch few pages.
const LEVELS: [usize; 3] = [1 << 10, 1 << 15, 1 << 20];
const PROBES: usize = 8;

/// All zeros is empty.
pub struct Ids {
    last: AtomicU32,
    entries: [(AtomicU64, AtomicU32); LEVELS[0] + LEVELS[1] + LEVELS[2]],
}

impl Ids {
    /// IDs count from 1. Others get one only after `define` has returned, so no trace names an ID
    /// that it lacks. Threads that race each define their own, as all do once there is no room.
    #[inline]
    pub fn get_or_define(&self, hash: u64, define: impl FnOnce(u32) -> Option<()>) -> Option<u32> {
        let hash = hash.max(1);
        for (key, id) in self.places_of(hash) {
            match key.load(Relaxed) {
                0 => break,
                other if other != hash => {}
                _ => match id.load(Acquire) {
                    0 => break,
                    known => return Some(known),
                },
            }
        }
        let new = self.last.fetch_add(1, Relaxed).checked_add(1)?;
        define(new)?;
        let is_claimed = |key: &AtomicU64| {
            let claim = key.compare_exchange(0, hash, Relaxed, Relaxed);
            claim.is_ok() || claim == Err(hash)
        };
        if let Some((_, id)) = self.places_of(hash).find(|it| is_claimed(&it.0)) {
            id.store(new, Release);
        }
        Some(new)
    }

    #[inline]
    fn places_of(&self, hash: u64) -> impl Iterator<Item = &(AtomicU64, AtomicU32)> {
        let mut level_start = 0;
        LEVELS.into_iter().flat_map(move |size| {
            let first = level_start + hash as usize % (size - PROBES);
            level_start += size;
            self.entries.iter().skip(first).take(PROBES)
        })
    }
}

/// The hash of a sequence, from that of its beginning and its last word.
#[inline(always)]
pub fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_many_hashes_is_defined_once() {
        // SAFETY: all zeros is empty.
        let ids = unsafe { Box::<Ids>::new_zeroed().assume_init() };
        for is_known in [false, true] {
            for number in 1..=100_000 {
                let id = ids.get_or_define(mix(0, number), |_| (!is_known).then_some(()));
                assert_eq!(id, Some(number as u32));
            }
        }
    }
}
