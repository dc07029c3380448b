//! Joins each `roctxRangeStartA` to its `roctxRangeStop`, on whichever thread that came.
//!
//! The segments that hold such calls are read side by side in time order, so only the ranges
//! that are open at one moment are in memory, and of those only the newest with their messages.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use roctap_format::process::Segment;
use roctap_format::record::Kind;

use crate::call::{Call, Ending, Payload, Phase, Position, Step};
use crate::compact::MAX_OPEN_RANGES;
use crate::index::Stream;
use crate::markers::{flagged, role};
use crate::process::Process;
use crate::records::{Item, Records};
use crate::roles::MarkerRole;

/// Past either, the oldest is made compact.
const MAX_WHOLE: usize = 16_384;
const MAX_WHOLE_TEXT_BYTES: usize = 16 << 20;
const SMALLEST_WINDOW_BYTES: usize = 256;

pub struct ProcessRanges<'t> {
    process: &'t Process,
    operation: Option<usize>,
    sources: Vec<Source<'t>>,
    /// Each unfinished source by its next notice. At one time, starts come first.
    queue: BinaryHeap<Reverse<(Notice, usize)>>,
    open: BTreeMap<u64, Call<'t>>,
    open_text_bytes: usize,
    compact: BTreeMap<u64, Started<'t>>,
    /// The range of the latest step, unless that was a beginning, whose range is open.
    ended: Option<Call<'t>>,
    begun: u64,
    time: u64,
    /// How the ranges end that were never stopped, once that is known.
    last_ending: Option<Ending>,
    unknown_stops: u64,
}

/// A range without its message, which is read again at its end.
struct Started<'t> {
    stream: &'t Stream,
    id: u64,
    time: u64,
    message: Position,
}

struct Source<'t> {
    stream: &'t Stream,
    records: Records<'t>,
    /// The correlation ID and the message of the latest start.
    start: Option<(u64, Payload)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Notice {
    time: u64,
    is_stop: bool,
    range: u64,
}

impl Source<'_> {
    fn next_notice(&mut self, process: &Process) -> Option<Notice> {
        loop {
            let Item::Record(record) = self.records.next()? else {
                self.start = None;
                continue;
            };
            let is_stop = match (role(process, record.operation), record.kind) {
                (MarkerRole::Start, Kind::Begin) => {
                    let texts = std::mem::take(&mut self.records.payload.texts);
                    self.start = Some((
                        record.id,
                        Payload {
                            is_present: true,
                            texts,
                            position: self.records.payload.position,
                            ..Payload::default()
                        },
                    ));
                    continue;
                }
                (MarkerRole::Start, Kind::End) if self.start.is_some() => false,
                (MarkerRole::Stop, Kind::Begin) => true,
                _ => continue,
            };
            if let Some(&range) = self.records.payload.bytes.first_chunk() {
                return Some(Notice {
                    time: record.time,
                    is_stop,
                    range: u64::from_le_bytes(range),
                });
            }
        }
    }
}

impl<'t> ProcessRanges<'t> {
    pub fn new(process: &'t Process, window_bytes: usize) -> Self {
        let streams = || {
            let parts = process
                .streams
                .iter()
                .map(|it| (it, flagged(it, Segment::HAS_PROCESS_RANGES)));
            parts.filter(|(_, pieces)| !pieces.is_empty())
        };
        let window_bytes = (window_bytes / streams().count().max(1)).max(SMALLEST_WINDOW_BYTES);
        let source = |(stream, pieces)| Source {
            stream,
            records: Records::aside(process, pieces, window_bytes),
            start: None,
        };
        let mut layouts = process.layouts.operations.iter();
        let mut ranges = Self {
            process,
            // Only a damaged schema could give it a payload, which these calls would then lack.
            operation: layouts
                .position(|it| it.marker == MarkerRole::ProcessRange && it.begin_bytes == 0),
            sources: streams().map(source).collect(),
            queue: BinaryHeap::new(),
            open: BTreeMap::new(),
            open_text_bytes: 0,
            compact: BTreeMap::new(),
            ended: None,
            begun: 0,
            time: 0,
            last_ending: None,
            unknown_stops: 0,
        };
        (0..ranges.sources.len()).for_each(|source| ranges.queue_next_of(source));
        ranges
    }

    pub fn advance(&mut self) -> bool {
        self.ended = None;
        while (self.open.len() > MAX_WHOLE || self.open_text_bytes > MAX_WHOLE_TEXT_BYTES)
            && let Some((range, call)) = self.open.pop_first()
        {
            self.open_text_bytes -= call.opening.text_bytes();
            let started = Started {
                stream: call.stream,
                id: call.id,
                time: call.start,
                message: call.opening.position,
            };
            self.compact.insert(range, started);
        }
        if self.compact.len() > MAX_OPEN_RANGES {
            self.process.report(format!(
                "over {MAX_OPEN_RANGES} ranges were started and not stopped; the oldest end there"
            ));
            return self.end_oldest(Ending::Unknown);
        }
        while let Some(Reverse((notice, source))) = self.queue.pop() {
            self.time = notice.time;
            if !notice.is_stop && self.end(notice.range, Ending::Unknown) {
                // Its library was loaded anew, and counts from 1 again.
                self.queue.push(Reverse((notice, source)));
                return true;
            }
            let has_step = if notice.is_stop {
                self.end(notice.range, Ending::Returned)
            } else {
                self.begin(notice.range, source)
            };
            self.queue_next_of(source);
            if has_step {
                return true;
            }
            self.unknown_stops += u64::from(notice.is_stop);
        }
        // In a ring, a start may have been overwritten.
        if let (count @ 1.., 0) = (
            std::mem::take(&mut self.unknown_stops),
            self.process.complete_since,
        ) {
            self.process.report(format!(
                "roctxRangeStop found no such range open, in {count} of its calls"
            ));
        }
        !(self.open.is_empty() && self.compact.is_empty()) && {
            let ending = self.last_ending.unwrap_or_else(|| self.find_last_moment());
            self.last_ending = Some(ending);
            self.end_oldest(ending)
        }
    }

    pub fn current(&self) -> Step<'_, 't> {
        match &self.ended {
            Some(call) => Step {
                phase: Phase::End,
                call,
                open: &[],
            },
            None => Step {
                phase: Phase::Begin,
                call: &self.open[&self.begun],
                open: &[],
            },
        }
    }

    fn queue_next_of(&mut self, source: usize) {
        let notice = self.sources[source].next_notice(self.process);
        self.queue
            .extend(notice.map(|notice| Reverse((notice, source))));
    }

    fn begin(&mut self, range: u64, source: usize) -> bool {
        let source = &mut self.sources[source];
        let (stream, start) = (source.stream, source.start.take());
        let Some(call) = start.and_then(|(id, opening)| self.call(stream, id, self.time, opening))
        else {
            return false;
        };
        self.open_text_bytes += call.opening.text_bytes();
        self.open.insert(range, call);
        self.begun = range;
        true
    }

    fn call(&self, stream: &'t Stream, id: u64, start: u64, opening: Payload) -> Option<Call<'t>> {
        let operation_index = self.operation?;
        Some(Call {
            process: self.process,
            stream,
            operation: &self.process.schema().operations[operation_index],
            operation_index,
            id,
            parent: 0,
            depth: 0,
            start,
            end: start,
            child_time: 0,
            ending: Ending::InFlight,
            marker: MarkerRole::ProcessRange,
            opening,
            closing: Payload::default(),
            outer: Vec::new(),
        })
    }

    fn end(&mut self, range: u64, ending: Ending) -> bool {
        let whole = self.open.remove(&range);
        self.open_text_bytes -= whole.as_ref().map_or(0, |it| it.opening.text_bytes());
        let call = whole.or_else(|| {
            let Started {
                stream,
                id,
                time,
                message,
            } = self.compact.remove(&range)?;
            self.call(
                stream,
                id,
                time,
                Records::payload_at(self.process, stream, message),
            )
        });
        // Another thread's stop may have been overwritten, though the start was not.
        let process = self.process;
        let may_lack_stop = |call: &Call| {
            ending == Ending::InFlight
                && process.header.has_foreign_stops != 0
                && call.start < process.complete_since
        };
        self.ended = call.map(|call| match may_lack_stop(&call) {
            true => Call {
                ending: Ending::Unknown,
                ..call
            },
            false => Call {
                end: self.time,
                ending,
                ..call
            },
        });
        self.ended.is_some()
    }

    fn end_oldest(&mut self, ending: Ending) -> bool {
        let oldest = self.compact.keys().chain(self.open.keys()).next().copied();
        oldest.is_some_and(|range| self.end(range, ending))
    }

    /// Moves the time to the process's end, and says how the ranges open then end.
    fn find_last_moment(&mut self) -> Ending {
        // A stop may have been lost at any time since the last one that was read.
        if self.process.streams.iter().any(|stream| stream.incomplete) {
            return Ending::Unknown;
        }
        self.time = self.time.max(self.process.end());
        Ending::InFlight
    }
}
