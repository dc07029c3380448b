//! One thread's slices. Those on a track must nest, so one that does not is moved beside it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::io;

use super::packets::{Edge, Event, Packets, Track, TrackPosition};

const TRIED_IN_ORDER: usize = 64;

/// What a slice stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// By its correlation ID.
    Entry(u64),
    ParallelRegion,
    /// An explicit task, and the task that the thread left for it.
    Task {
        address: u64,
        interrupted: u64,
    },
}

struct Open {
    subject: Subject,
    start: u64,
    position: TrackPosition,
}

/// Tracks of one name for slices that may overlap.
#[derive(Default)]
pub struct TrackPool {
    parent: Option<Track>,
    name: String,
    /// Each with the end of its latest slice.
    tracks: Vec<(Track, u64)>,
    /// Those ends, with their positions, for the tracks past [`TRIED_IN_ORDER`].
    others: BinaryHeap<Reverse<(u64, usize)>>,
}

impl TrackPool {
    pub fn new(parent: Track, name: String) -> Self {
        Self {
            parent: Some(parent),
            name,
            ..Self::default()
        }
    }

    /// A track that is free for this time.
    pub fn reserve(&mut self, packets: &mut Packets, start: u64, end: u64) -> Track {
        // The first few are tried in order, so that slices keep to the top. A search through a
        // million would take too long, and of the others the one that is free soonest will do.
        let mut first = self.tracks.iter().take(TRIED_IN_ORDER);
        let free = first
            .position(|&(_, busy_until)| busy_until < start)
            .or_else(|| {
                let soonest = self.others.peek_mut().filter(|it| it.0.0 < start)?;
                Some(PeekMut::pop(soonest).0.1)
            });
        let position = free.unwrap_or_else(|| {
            self.tracks
                .push((packets.named_track(self.parent, &self.name), end));
            self.tracks.len() - 1
        });
        self.tracks[position].1 = end;
        if position >= TRIED_IN_ORDER {
            self.others.push(Reverse((end, position)));
        }
        self.tracks[position].0
    }
}

#[derive(Default)]
pub struct Slices {
    pub track: Track,
    overlapping: TrackPool,
    open: Vec<Open>,
}

impl Slices {
    pub fn new(track: Track) -> Self {
        Self {
            track,
            overlapping: TrackPool::new(track, "overlapping".to_owned()),
            open: Vec::new(),
        }
    }

    /// The open slices, from the outermost.
    pub fn open(&self) -> impl DoubleEndedIterator<Item = Subject> + ExactSizeIterator {
        self.open.iter().map(|open| open.subject)
    }

    #[inline(always)]
    pub fn begin(
        &mut self,
        packets: &mut Packets,
        subject: Subject,
        start: u64,
        fill: impl FnOnce(&mut Event),
    ) -> io::Result<()> {
        let position = packets.movable_beginning(self.track, start, fill)?;
        self.open.push(Open {
            subject,
            start,
            position,
        });
        Ok(())
    }

    /// Ends the innermost open slice of this subject, if there is one.
    #[inline(always)]
    pub fn end(
        &mut self,
        packets: &mut Packets,
        subject: Subject,
        end: u64,
        fill: impl FnOnce(&mut Event),
    ) -> io::Result<()> {
        let Some(depth) = self.open().rposition(|open| open == subject) else {
            return Ok(());
        };
        let slice = self.open.remove(depth);
        let mut track = self.track;
        if depth < self.open.len() {
            track = self.overlapping.reserve(packets, slice.start, end);
            packets.move_event(slice.position, track)?;
        }
        packets.event(Edge::End, track, end, fill)
    }
}
