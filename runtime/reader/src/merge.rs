//! The steps of many streams in time order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use roctap_format::process::LIVE_SEGMENT_BYTES;

use crate::call::Step;
use crate::clock::Line;
use crate::index::Stream;
use crate::process::Process;
use crate::stream::StreamReader;

/// What the windows of all streams may take together, unless each is at its smallest.
const WINDOW_BUDGET_BYTES: usize = 16 << 20;
const SMALLEST_WINDOW_BYTES: usize = 1024;

pub struct Merge<'t> {
    sources: Vec<Source<'t>>,
    /// Each unfinished source by the time of its next step, or of its start if it is unopened.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    window_bytes: usize,
    has_begun: bool,
}

/// The positions of a step's process among those merged, and of its stream in that process.
#[derive(Clone, Copy)]
pub struct Place {
    pub process: usize,
    pub stream: usize,
}

struct Source<'t> {
    place: Place,
    process: &'t Process,
    stream: &'t Stream,
    /// Only between the stream's first step and its last, so that ended threads cost little.
    reader: Option<Box<StreamReader<'t>>>,
}

impl<'t> Merge<'t> {
    /// Merges the streams of these processes: all of a trace's, or some.
    pub fn new(processes: &'t [Process]) -> Self {
        let sources: Vec<Source> = processes
            .iter()
            .enumerate()
            .flat_map(|(outer, process)| {
                let streams = process.streams.iter().enumerate();
                streams.map(move |(inner, stream)| Source {
                    place: Place {
                        process: outer,
                        stream: inner,
                    },
                    process,
                    stream,
                    reader: None,
                })
            })
            .collect();
        let start = |source: &Source| {
            let ticks = source.stream.pieces[0].header.base_ticks;
            source
                .process
                .clock
                .nanoseconds(ticks, &mut Line::default())
        };
        let queue = sources
            .iter()
            .enumerate()
            .map(|(at, source)| Reverse((start(source), at)))
            .collect();
        let share = WINDOW_BUDGET_BYTES / sources.len().max(1);
        let window_bytes = share.clamp(SMALLEST_WINDOW_BYTES, LIVE_SEGMENT_BYTES);
        Self {
            sources,
            queue,
            window_bytes,
            has_begun: false,
        }
    }

    pub fn next_step(&mut self) -> Option<Step<'_, 't>> {
        self.next_placed_step().map(|(_, step)| step)
    }

    pub fn next_placed_step(&mut self) -> Option<(Place, Step<'_, 't>)> {
        // The source in front gave the previous step, and has yet to move past it.
        let mut is_spent = std::mem::replace(&mut self.has_begun, true);
        loop {
            let mut front = self.queue.peek_mut()?;
            let position = front.0.1;
            let source = &mut self.sources[position];
            if source.reader.is_some() && !is_spent {
                drop(front);
                let source = &self.sources[position];
                return Some((source.place, source.reader.as_ref()?.current()));
            }
            is_spent = false;
            let reader = source.reader.get_or_insert_with(|| {
                Box::new(StreamReader::new(
                    source.process,
                    source.stream,
                    self.window_bytes,
                ))
            });
            if reader.advance() {
                front.0.0 = reader.current().time();
            } else {
                source.reader = None;
                PeekMut::pop(front);
            }
        }
    }
}
