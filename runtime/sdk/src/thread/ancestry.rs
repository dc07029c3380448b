//! Keeps a range that has closed out of turn, or on another thread, from staying an ancestor.
//!
//! Open events form a chain from a thread's innermost ID through their ancestors. A range that
//! closes in the middle of it leaves a link, by which the thread later passes over it.

use core::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Weak;

use super::{Thread, current};

thread_local! {
    static LINKS: RefCell<Links> = const { RefCell::new(Links { by_id: BTreeMap::new(), tidy_count: 0 }) };
}

struct Links {
    by_id: BTreeMap<u64, Link>,
    /// How many there were when closed ones were last taken out.
    tidy_count: usize,
}

struct Link {
    ancestor: u64,
    life: Weak<()>,
}

/// For a range of this thread that is open as long as `life` is.
pub fn pass_over_when_closed(id: u64, ancestor: u64, life: Weak<()>) {
    with_links(current(), |links| {
        links.by_id.insert(id, Link { ancestor, life });
        if links.by_id.len() > 2 * links.tidy_count {
            links.tidy();
        }
    });
}

/// For a range that closes on its own thread.
pub fn leave(thread: &Thread, id: u64, ancestor: u64) {
    if thread.innermost_open() == id {
        thread.innermost.set(ancestor);
    } else {
        pass_over_when_closed(id, ancestor, Weak::new());
    }
}

/// Moves the thread's innermost ID past ranges that have closed.
#[cold]
pub fn settle(thread: &Thread) {
    with_links(thread, |links| {
        thread
            .innermost
            .set(links.first_open(thread.innermost.get()))
    });
}

fn with_links(thread: &Thread, work: impl FnOnce(&mut Links)) {
    _ = LINKS.try_with(|links| {
        if let Ok(mut links) = links.try_borrow_mut() {
            work(&mut links);
            thread.has_links.set(!links.by_id.is_empty());
        }
    });
}

impl Links {
    /// Only one event leads to each link, so those that are passed over are dropped.
    fn first_open(&mut self, mut id: u64) -> u64 {
        while let Some(ancestor) = self
            .by_id
            .get(&id)
            .filter(|link| link.life.strong_count() == 0)
            .map(|link| link.ancestor)
        {
            self.by_id.remove(&core::mem::replace(&mut id, ancestor));
        }
        id
    }

    /// Ranges that always overlap the next would otherwise make the chain grow for ever.
    fn tidy(&mut self) {
        for id in self.by_id.keys().copied().collect::<Vec<_>>() {
            if let Some(ancestor) = self.by_id.get(&id).map(|link| link.ancestor) {
                let ancestor = self.first_open(ancestor);
                self.by_id
                    .entry(id)
                    .and_modify(|link| link.ancestor = ancestor);
            }
        }
        self.tidy_count = self.by_id.len();
    }
}
