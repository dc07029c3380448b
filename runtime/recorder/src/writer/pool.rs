//! A list of values that each belong to one thread, and pass to another when that one has ended.
//!
//! It takes no lock, so a signal handler may use it. `tests/interleavings.rs` compiles this file
//! with loom's atomics.

use core::ptr;

use super::atomic::{AtomicPtr, AtomicU32, Ordering::*};

#[derive(Default)]
pub struct Entry<T> {
    pub value: T,
    owner: AtomicU32,
    older: AtomicPtr<Entry<T>>,
}

pub struct Pool<'a, T> {
    pub newest: &'a AtomicPtr<Entry<T>>,
    /// Where the search for an owner that has ended goes on.
    pub next_to_probe: &'a AtomicPtr<Entry<T>>,
}

impl<T> Pool<'_, T> {
    /// Gives `thread` a value whose owner has ended, if one is among the next `probes`.
    /// Those that it does not need are left.
    pub fn take_over(
        &self,
        thread: u32,
        probes: &mut u32,
        has_ended: fn(u32) -> bool,
    ) -> Option<&'static T> {
        let mut next = self.next_to_probe.load(Acquire);
        while *probes > 0 {
            *probes -= 1;
            if next.is_null() {
                next = self.newest.load(Acquire);
            }
            // SAFETY: only `add` lists entries, and it takes those that are never freed.
            let entry: &'static Entry<T> = unsafe { next.as_ref() }?;
            next = entry.older.load(Relaxed);
            self.next_to_probe.store(next, Release);
            let owner = entry.owner.load(Relaxed);
            // The kernel orders a thread's last writes before its disappearance.
            if has_ended(owner)
                && entry
                    .owner
                    .compare_exchange(owner, thread, AcqRel, Relaxed)
                    .is_ok()
            {
                return Some(&entry.value);
            }
        }
        None
    }

    pub fn add(&self, entry: &'static Entry<T>, thread: u32) -> &'static T {
        entry.owner.store(thread, Relaxed);
        _ = self.newest.fetch_update(AcqRel, Acquire, |newest| {
            entry.older.store(newest, Relaxed);
            Some(ptr::from_ref(entry).cast_mut())
        });
        &entry.value
    }
}
