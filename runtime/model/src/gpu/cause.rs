//! What the host was doing when it launched a piece of work.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use roctap_reader::Stream;

use super::collectives::Collective;
use super::note::Context;
use super::ranges::{Moment, Range};

#[derive(Clone)]
pub struct Cause<'t> {
    pub thread: &'t Stream,
    pub time: u64,
    /// The position of `thread` among its process's streams.
    pub(crate) stream_index: usize,
    pub(super) context: Context,
    pub(super) moment: Moment,
    pub(super) launching: Option<Arc<Launching>>,
    /// The thread's latest, if kernels are renamed.
    pub(super) mark: Option<Arc<str>>,
}

/// What a thread's work is part of, besides its call.
#[derive(Default)]
pub(super) struct Launching {
    /// 0 outside the launch of a graph.
    pub graph_exec_id: u64,
    /// How many kernels and copies that launch has had so far.
    pub graph_nodes: AtomicU64,
    pub collectives: Vec<Collective>,
}

/// The innermost traced call around a launch. It came to the visitor as an entry with this ID.
#[derive(Clone, Copy)]
pub struct LaunchingCall {
    pub id: u64,
    pub start: u64,
    /// The position of its function in the process's schema.
    pub operation_index: usize,
}

impl Cause<'_> {
    /// Of the innermost traced call or range. Without one, the work has an ID to itself.
    pub fn correlation_id(&self) -> u64 {
        match self.context.parent_id {
            0 => self.context.event_id,
            id => id,
        }
    }

    /// How many calls and ranges were open on the thread.
    pub fn depth(&self) -> usize {
        self.context.depth as usize
    }

    pub fn call(&self) -> Option<LaunchingCall> {
        (self.context.call_id != 0).then_some(LaunchingCall {
            id: self.context.call_id,
            start: self.context.call_start,
            operation_index: self.context.call_operation as usize,
        })
    }

    /// The name of the innermost of the thread's own ranges. If kernels are renamed, the thread's
    /// latest mark stands in outside any such range.
    pub fn region(&self) -> Option<&str> {
        let innermost = self.moment.ranges_of_thread().next();
        innermost.map(|range| &*range.name).or(self.mark.as_deref())
    }

    /// The thread's own ranges from the innermost, then the process-wide ones from the newest.
    pub fn ranges(&self) -> impl Iterator<Item = &Range> {
        self.moment.ranges()
    }
}
