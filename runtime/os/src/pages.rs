//! Collections whose memory comes straight from the kernel.
//!
//! A signal handler may interrupt `malloc`. These can grow in a handler, and under a lock that a
//! handler takes. Each has at least one page, so they suit few, long-lived collections.

use core::alloc::Layout;
use core::ptr::{self, NonNull};

use allocator_api2::alloc::{AllocError, Allocator};
use rustix::mm::{self, MapFlags, ProtFlags};

pub type PageMap<K, V> = hashbrown::HashMap<K, V, hashbrown::DefaultHashBuilder, Pages>;

#[derive(Clone, Copy, Default)]
pub struct Pages;

// SAFETY: each block is a mapping of its own, which lasts until `deallocate` gets it back.
unsafe impl Allocator for Pages {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        let (bytes, access) = (layout.size().max(1), ProtFlags::READ | ProtFlags::WRITE);
        // SAFETY: the kernel chooses the address, so nothing is replaced.
        let start =
            unsafe { mm::mmap_anonymous(ptr::null_mut(), bytes, access, MapFlags::PRIVATE) };
        let start = start
            .ok()
            .and_then(|start| NonNull::new(start.cast::<u8>()));
        let start = start.filter(|start| start.align_offset(layout.align()) == 0);
        Ok(NonNull::slice_from_raw_parts(
            start.ok_or(AllocError)?,
            bytes,
        ))
    }

    unsafe fn deallocate(&self, start: NonNull<u8>, layout: Layout) {
        // SAFETY: `allocate` mapped this range for `layout`, and its user has given it up.
        let _ = unsafe { mm::munmap(start.as_ptr().cast(), layout.size().max(1)) };
    }
}

/// Runs `work` on a value that is too large for a signal handler's stack.
pub fn with_zeroed<T: bytemuck::Zeroable, R>(work: impl FnOnce(&mut T) -> R) -> Option<R> {
    let room = Pages.allocate(Layout::new::<T>()).ok()?.cast::<T>();
    // SAFETY: new pages hold zeros, and nothing refers to them once `work` has returned.
    unsafe {
        let result = work(&mut *room.as_ptr());
        Pages.deallocate(room.cast(), Layout::new::<T>());
        Some(result)
    }
}

/// A queue from which items leave at or near the front. The standard one takes no allocator.
pub struct PageDeque<T> {
    /// Those before `head` have left.
    items: allocator_api2::vec::Vec<Option<T>, Pages>,
    head: usize,
}

impl<T> Default for PageDeque<T> {
    fn default() -> Self {
        Self {
            items: allocator_api2::vec::Vec::new_in(Pages),
            head: 0,
        }
    }
}

impl<T> PageDeque<T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items.len() - self.head
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        // It starts over when its last item leaves.
        self.items.is_empty()
    }

    pub fn get(&self, position: usize) -> Option<&T> {
        self.items.get(self.head + position)?.as_ref()
    }

    pub fn get_mut(&mut self, position: usize) -> Option<&mut T> {
        self.items.get_mut(self.head + position)?.as_mut()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.items[self.head..].iter().flatten()
    }

    #[inline(always)]
    pub fn push_back(&mut self, item: T) {
        if self.items.len() == self.items.capacity() {
            self.make_room();
        }
        _ = self.items.push_within_capacity(Some(item));
    }

    #[cold]
    fn make_room(&mut self) {
        if self.head > self.len() {
            self.items.drain(..core::mem::take(&mut self.head));
        }
        self.items.reserve(1);
    }

    /// Puts `item` before the last `later` items.
    pub fn insert_before_last(&mut self, later: usize, item: T) {
        self.push_back(item);
        if later > 0 {
            let start = self.items.len() - 1 - later;
            self.items[start..].rotate_right(1);
        }
    }

    #[inline(always)]
    pub fn pop_front(&mut self) -> Option<T> {
        self.remove(0)
    }

    /// Takes time in proportion to `position`.
    #[inline(always)]
    pub fn remove(&mut self, position: usize) -> Option<T> {
        let item = self.items.get_mut(self.head + position)?.take();
        if position > 0 {
            self.items[self.head..=self.head + position].rotate_right(1);
        }
        self.head += 1;
        if self.head == self.items.len() {
            // Starting over keeps to pages that are warm.
            self.items.clear();
            self.head = 0;
        }
        item
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;

    #[test]
    fn a_deque_agrees_with_the_standard_one_and_reuses_its_room() {
        let (mut ours, mut standard) = (PageDeque::default(), VecDeque::new());
        let mut random = fastrand::Rng::with_seed(1);
        for item in 0..20_000 {
            if standard.len() < random.usize(..100) {
                let later = random.usize(..=standard.len().min(3));
                ours.insert_before_last(later, item);
                standard.insert(standard.len() - later, item);
            } else {
                let position = random.usize(..4);
                assert_eq!(ours.remove(position), standard.remove(position));
            }
            assert!(ours.iter().eq(&standard));
        }
        assert!(ours.items.capacity() <= 256);
    }
}
