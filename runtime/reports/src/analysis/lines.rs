//! Which line of code a finding is about, in a trace that has stacks.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use roctap_model::{Line, Stack};

/// By default there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct LineId(u32);

/// Each with the GPU time of what it launched.
#[derive(Default)]
pub struct Lines(BTreeMap<LineId, (Arc<Line>, u64)>);

impl Lines {
    #[inline]
    pub fn add(&mut self, stack: Option<Arc<Stack>>, gpu_time: u64) -> LineId {
        let Some(stack) = stack else {
            return LineId::default();
        };
        let id = LineId(stack.line.index as u32 + 1);
        let (_, total) = self.0.entry(id).or_insert_with(|| (stack.line.clone(), 0));
        *total = total.saturating_add(gpu_time);
        id
    }

    pub fn place(&self, id: LineId) -> Option<String> {
        Some(self.0.get(&id)?.0.place.clone())
    }

    pub fn gpu_times(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.values().map(|(line, time)| (&*line.place, *time))
    }
}

/// The line with most of some time, by Boyer and Moore's vote. If none has half, it is one of those
/// with much.
#[derive(Clone, Copy, Default)]
pub struct LeadingLine {
    pub line: LineId,
    lead: u64,
}

impl LeadingLine {
    #[inline]
    pub fn of(line: LineId, time: u64) -> Self {
        Self {
            line,
            lead: if line == LineId::default() { 0 } else { time },
        }
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        if other.line == self.line {
            self.lead = self.lead.saturating_add(other.lead);
            return;
        }
        if other.lead > self.lead || self.line == LineId::default() {
            self.line = other.line;
        }
        self.lead = self.lead.abs_diff(other.lead);
    }
}
