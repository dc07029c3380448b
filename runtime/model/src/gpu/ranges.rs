//! The ranges that were open at a moment, remembered at a cost that does not grow with their number.
//!
//! Open ranges form a list, newest first, whose links never change. So a moment is a link and the
//! number of ranges that had ended by then, and a range lives only while some work refers to it.

use std::iter::successors;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

pub struct Range {
    /// Its correlation ID.
    pub id: u64,
    pub name: String,
    pub start: u64,
    /// Of the thread that began it.
    pub thread_id: u32,
    /// Whether any thread may stop it. Such a range is around the calls of all threads.
    pub is_process_wide: bool,
    /// How many ranges of the process had ended before it did.
    pub(super) ended_as: AtomicU64,
}

impl Range {
    pub(super) const NOT_ENDED: u64 = u64::MAX;
}

struct Link {
    range: Arc<Range>,
    older: Option<Arc<Link>>,
}

/// One link at a time, since a long list would overflow the stack.
impl Drop for Link {
    fn drop(&mut self) {
        let mut older = self.older.take();
        while let Some(mut link) = older.and_then(Arc::into_inner) {
            older = link.older.take();
        }
    }
}

fn ranges_from(newest: &Option<Arc<Link>>) -> impl Iterator<Item = &Arc<Range>> {
    successors(newest.as_deref(), |link| link.older.as_deref()).map(|link| &link.range)
}

#[derive(Clone, Default)]
pub(super) struct Moment {
    of_thread: Option<Arc<Link>>,
    of_process: Option<Arc<Link>>,
    ended: u64,
}

impl Moment {
    pub fn ranges_of_thread(&self) -> impl Iterator<Item = &Range> {
        self.open_among(&self.of_thread)
    }

    pub fn ranges(&self) -> impl Iterator<Item = &Range> {
        self.ranges_of_thread()
            .chain(self.open_among(&self.of_process))
    }

    fn open_among<'a>(
        &self,
        newest: &'a Option<Arc<Link>>,
    ) -> impl Iterator<Item = &'a Range> + use<'a> {
        let ended = self.ended;
        ranges_from(newest)
            .map(|range| &**range)
            .filter(move |range| range.ended_as.load(Relaxed) >= ended)
    }
}

#[derive(Clone, Default)]
struct List {
    newest: Option<Arc<Link>>,
    /// Ranges need not end in order, so the list may also hold ended ones.
    length: usize,
    open: usize,
}

impl List {
    fn push(&mut self, range: Arc<Range>) {
        let older = self.newest.take();
        self.newest = Some(Arc::new(Link { range, older }));
        self.length += 1;
        self.open += 1;
    }

    /// One of its ranges has ended.
    fn tidy(&mut self) {
        let is_open = |range: &Arc<Range>| range.ended_as.load(Relaxed) == Range::NOT_ENDED;
        self.open -= 1;
        while let Some(link) = self.newest.take_if(|link| !is_open(&link.range)) {
            self.newest = link.older.clone();
            self.length -= 1;
        }
        if self.length > 2 * self.open {
            let old = std::mem::take(self).newest;
            let kept = Vec::from_iter(ranges_from(&old).filter(|it| is_open(it)).cloned());
            kept.into_iter().rev().for_each(|range| self.push(range));
        }
    }
}

pub(super) struct OpenRanges {
    /// One for each stream.
    of_threads: Vec<List>,
    of_process: List,
    /// By stream and ID.
    open: FxHashMap<(usize, u64), Arc<Range>>,
    ended: u64,
}

impl OpenRanges {
    pub fn new(streams: usize) -> Self {
        Self {
            of_threads: vec![List::default(); streams],
            of_process: List::default(),
            open: FxHashMap::default(),
            ended: 0,
        }
    }

    pub fn begin(&mut self, stream: usize, range: Range) {
        // Only a damaged trace has one ID twice.
        self.end(stream, range.id);
        let range = Arc::new(range);
        self.open.insert((stream, range.id), range.clone());
        self.list(stream, &range).push(range);
    }

    pub fn end(&mut self, stream: usize, id: u64) {
        if let Some(range) = self.open.remove(&(stream, id)) {
            range.ended_as.store(self.ended, Relaxed);
            self.ended += 1;
            self.list(stream, &range).tidy();
        }
    }

    #[inline]
    pub fn now(&self, stream: usize) -> Moment {
        Moment {
            of_thread: self.of_threads[stream].newest.clone(),
            of_process: self.of_process.newest.clone(),
            ended: self.ended,
        }
    }

    fn list(&mut self, stream: usize, range: &Range) -> &mut List {
        match range.is_process_wide {
            true => &mut self.of_process,
            false => &mut self.of_threads[stream],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_moment_keeps_its_ranges_in_whatever_order_they_end() {
        let (mut ranges, mut open, mut moments) = (OpenRanges::new(1), Vec::new(), Vec::new());
        for id in 0..2000_u64 {
            let random = (id.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize;
            if open.len() > random % 40 {
                ranges.end(0, open.remove(random / 40 % open.len()));
            } else {
                let range = Range {
                    id,
                    name: String::new(),
                    start: 0,
                    thread_id: 0,
                    is_process_wide: true,
                    ended_as: Range::NOT_ENDED.into(),
                };
                ranges.begin(0, range);
                open.insert(0, id);
            }
            assert!(ranges_from(&ranges.of_process.newest).count() <= 2 * open.len());
            moments.push((ranges.now(0), open.clone()));
        }
        for (moment, open) in moments {
            assert_eq!(Vec::from_iter(moment.ranges().map(|it| it.id)), open);
        }
    }
}
