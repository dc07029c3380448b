//! A map from handles to values, which is read without a lock.

use core::sync::atomic::{AtomicU64, Ordering::*};
use std::sync::{Mutex, OnceLock};

use roctap_os::sync::lock;

const VACANT: u64 = 0;

/// Values are never freed, since another thread may be looking at one. A removed handle's value
/// is used again for a later handle.
pub struct HandleMap<V, const BUCKETS: usize> {
    buckets: [Link<V>; BUCKETS],
    insertion: Mutex<()>,
}

type Link<V> = OnceLock<Box<Entry<V>>>;

struct Entry<V> {
    handle: AtomicU64,
    value: V,
    next: Link<V>,
}

/// Spreads handles, which are aligned addresses, over `0..buckets`.
#[inline]
pub fn bucket_of(handle: u64, buckets: usize) -> usize {
    (handle.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize % buckets
}

#[inline]
fn chain<V>(first: &Link<V>) -> impl Iterator<Item = &Entry<V>> {
    core::iter::successors(first.get(), |entry| entry.next.get()).map(|entry| &**entry)
}

impl<V: Default, const BUCKETS: usize> HandleMap<V, BUCKETS> {
    pub const fn new() -> Self {
        Self {
            buckets: [const { OnceLock::new() }; BUCKETS],
            insertion: Mutex::new(()),
        }
    }

    #[inline(always)]
    fn entry(&self, handle: u64) -> Option<&Entry<V>> {
        let mut link = &self.buckets[bucket_of(handle, BUCKETS)];
        loop {
            let entry = link.get()?;
            if entry.handle.load(Acquire) == handle {
                return (handle != VACANT).then_some(entry);
            }
            link = &entry.next;
        }
    }

    #[inline(always)]
    pub fn get(&self, handle: u64) -> Option<&V> {
        self.entry(handle).map(|entry| &entry.value)
    }

    /// `fill` gets a new or a used value, before any other thread can find it under `handle`.
    pub fn get_or_insert(&self, handle: u64, fill: impl FnOnce(&V)) -> &V {
        let _turn = lock(&self.insertion);
        if let Some(value) = self.get(handle) {
            return value;
        }
        let mut link = &self.buckets[bucket_of(handle, BUCKETS)];
        loop {
            let entry = link.get_or_init(|| {
                Box::new(Entry {
                    handle: AtomicU64::new(VACANT),
                    value: V::default(),
                    next: OnceLock::new(),
                })
            });
            if entry.handle.load(Acquire) == VACANT {
                fill(&entry.value);
                entry.handle.store(handle, Release);
                return &entry.value;
            }
            link = &entry.next;
        }
    }

    pub fn remove(&self, handle: u64) {
        if let Some(entry) = self.entry(handle) {
            entry.handle.store(VACANT, Release);
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        let entries = self.buckets.iter().flat_map(chain);
        let used = entries.filter(|entry| entry.handle.load(Acquire) != VACANT);
        used.map(|entry| &entry.value)
    }
}
