//! Ranges as a GPU saw them: on each track, from the start of the first work that was launched in a
//! range to the end of the last.

use std::collections::BTreeMap;
use std::io;

use roctap_model::gpu::Work;

use super::packets::{Edge, Key, Packets, Track};
use super::slices::TrackPool;

const CATEGORY: &str = "gpu_range";
/// Only this many of the ranges around a launch are drawn, from the innermost.
const MAX_DEPTH: usize = 16;

struct Open {
    id: u64,
    name: String,
    start: u64,
    end: u64,
}

/// Those of one track.
pub struct GpuRanges {
    process: Track,
    name: String,
    /// One for each depth, so that outer ranges are drawn above inner ones.
    pools: Vec<TrackPool>,
    /// By launching thread, from the outermost.
    open: BTreeMap<u32, Vec<Open>>,
}

impl GpuRanges {
    pub fn new(process: Track, track_name: &str) -> Self {
        Self {
            process,
            name: format!("{track_name} ranges"),
            pools: Vec::new(),
            open: BTreeMap::new(),
        }
    }

    /// A thread's work comes in the order of its launches, so a range that is not around it is over.
    pub fn add(
        &mut self,
        packets: &mut Packets,
        work: &Work,
        start: u64,
        end: u64,
    ) -> io::Result<()> {
        let (thread, mut around) = (
            work.cause().thread.thread_id,
            Vec::from_iter(work.cause().ranges().take(MAX_DEPTH)),
        );
        if around.is_empty() && self.open.is_empty() {
            return Ok(());
        }
        around.reverse();
        let mut earlier = self.open.remove(&thread).unwrap_or_default();
        for depth in (0..earlier.len()).rev() {
            if around.iter().all(|it| it.id != earlier[depth].id) {
                self.draw(packets, depth, &earlier.remove(depth))?;
            }
        }
        for range in around {
            match earlier.iter_mut().find(|it| it.id == range.id) {
                Some(open) => (open.start, open.end) = (open.start.min(start), open.end.max(end)),
                None => earlier.push(Open {
                    id: range.id,
                    name: range.name.clone(),
                    start,
                    end,
                }),
            }
        }
        self.open
            .extend((!earlier.is_empty()).then_some((thread, earlier)));
        Ok(())
    }

    pub fn finish(mut self, packets: &mut Packets) -> io::Result<()> {
        for (depth, range) in std::mem::take(&mut self.open)
            .values()
            .flat_map(|it| it.iter().enumerate())
        {
            self.draw(packets, depth, range)?;
        }
        Ok(())
    }

    fn draw(&mut self, packets: &mut Packets, depth: usize, range: &Open) -> io::Result<()> {
        while self.pools.len() <= depth {
            let mut pool = TrackPool::new(self.process, self.name.clone());
            // This makes its first track now, ahead of those for greater depths.
            pool.reserve(packets, 0, 0);
            self.pools.push(pool);
        }
        let track = self.pools[depth].reserve(packets, range.start, range.end);
        let title = packets.title(CATEGORY, CATEGORY);
        packets.event(Edge::Begin, track, range.start, |event| {
            event.title(title, Some(&range.name));
            event.number(Key::CorrId, range.id);
        })?;
        packets.event(Edge::End, track, range.end, |_| ())
    }
}
