//! Ranges that stay open in great numbers, kept in a few words each.

use crate::call::{Call, CompactRange, Ending, Payload};
use crate::index::Stream;
use crate::records::Records;

/// Past this many, as when a program never closes its ranges, one is ended for each that begins.
pub const MAX_OPEN_RANGES: usize = 4 << 20;

impl<'t> Call<'t> {
    /// The ranges directly around this open one that [`Step::open`](crate::Step::open) leaves out,
    /// from the outermost. Only those with a higher ID than `after` are read.
    pub fn omitted_ranges(&self, after: u64) -> impl Iterator<Item = Call<'t>> {
        let first = self.outer.partition_point(|range| range.id <= after);
        let depth = |position: usize| (self.depth + position).saturating_sub(self.outer.len());
        (first..self.outer.len())
            .map(move |at| self.restored(self.stream, self.outer[at], depth(at)))
    }

    pub(crate) fn compact(&self) -> CompactRange {
        CompactRange {
            id: self.id,
            parent: self.parent,
            start: self.start,
            child_time: self.child_time,
            position: self.opening.position,
        }
    }

    /// The whole of `range`, which is of this call's operation.
    pub(crate) fn restored(&self, stream: &'t Stream, range: CompactRange, depth: usize) -> Self {
        let mut opening = Records::payload_at(self.process, stream, range.position);
        // Decoding relies on the size, even if the file has changed meanwhile.
        opening.bytes.resize(self.layout().begin_bytes, 0);
        Call {
            stream,
            id: range.id,
            parent: range.parent,
            depth,
            start: range.start,
            end: range.start,
            child_time: range.child_time,
            ending: Ending::InFlight,
            opening,
            closing: Payload::default(),
            outer: Vec::new(),
            ..*self
        }
    }
}
