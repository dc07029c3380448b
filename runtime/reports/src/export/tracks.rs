//! Which row of a timeline a piece of GPU work belongs on.

use std::fmt::Write;

use roctap_model::gpu::{FieldValue, Kind, Work};

use super::layouts::layout_of;

/// Is the same for work on one track, and quicker to find than the track's name.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum TrackKey {
    Stream { gpu: u64, stream: u64 },
    Own(Kind, [u64; 2]),
}

impl TrackKey {
    #[inline]
    pub fn of(work: &Work, groups_by_queue: bool) -> Self {
        let layout = layout_of(work.kind());
        if layout.has_stream_track
            && !groups_by_queue
            && let (Some(gpu), Some(stream)) = (work.gpu(), work.stream_id())
        {
            return Self::Stream {
                gpu: gpu.node,
                stream,
            };
        }
        let mut numbers = [u64::MAX; 2];
        for (position, column) in layout.track.iter().enumerate() {
            match column.of(work) {
                FieldValue::Agent(agent) => numbers[position] = agent.node,
                FieldValue::Queue(id) => numbers[position] = id,
                _ => {}
            }
        }
        Self::Own(work.kind(), numbers)
    }

    /// `work` is any that has this key.
    pub fn name(self, work: &Work) -> String {
        if let (Self::Stream { stream, .. }, Some(gpu)) = (self, work.gpu()) {
            return format!("{} stream {stream}", gpu.full_name());
        }
        let mut name = String::new();
        for column in layout_of(work.kind()).track {
            _ = match column.of(work) {
                FieldValue::Agent(agent) => write!(name, "{}{}", column.heading, agent.full_name()),
                value => write!(name, "{}{value}", column.heading),
            };
        }
        name
    }
}
