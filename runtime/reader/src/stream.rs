//! Pairs one stream's records into calls.

use std::mem;

use roctap_format::process::LIVE_SEGMENT_BYTES;
use roctap_format::record::Kind;

use crate::call::{Call, Ending, Payload, Phase, Step};
use crate::compact::MAX_OPEN_RANGES;
use crate::index::Stream;
use crate::openmp;
use crate::process::Process;
use crate::process_ranges::ProcessRanges;
use crate::records::{Item, Record, Records};
use crate::roles::MarkerRole;

/// From this depth on, or with a long message, a range is made compact when the next begins inside it.
const COMPACT_DEPTH: usize = 1024;
const COMPACT_TEXT_BYTES: usize = 8 << 10;
/// Past this many open calls that are not compact, or this much of their text, the innermost is ended.
const MAX_DEPTH: usize = 4096;
const MAX_OPEN_TEXT_BYTES: usize = 32 << 20;

pub struct StreamReader<'t> {
    process: &'t Process,
    stream: &'t Stream,
    records: Records<'t>,
    /// The open calls, then spare ones whose buffers are used again. The first spare one is
    /// the call that has just ended, or that is about to begin.
    calls: Vec<Call<'t>>,
    open: usize,
    /// How many more are open, as the `outer` ranges of those.
    compact: usize,
    phase: Phase,
    pending: Pending,
    /// What a detached stream is read with, in place of all the above.
    ranges: Option<Box<ProcessRanges<'t>>>,
    unmatched_pops: u64,
}

/// What is left of a record that makes several steps.
#[derive(Clone, Copy)]
enum Pending {
    Nothing,
    Record(Record),
    EndAll(Ending),
}

impl Process {
    /// Reads one of this process's streams from its start.
    pub fn read<'t>(&'t self, stream: &'t Stream) -> StreamReader<'t> {
        StreamReader::new(self, stream, LIVE_SEGMENT_BYTES)
    }
}

impl<'t> StreamReader<'t> {
    pub(crate) fn new(process: &'t Process, stream: &'t Stream, window_bytes: usize) -> Self {
        let records = Records::new(process, stream, window_bytes);
        let (phase, pending) = (Phase::Instant, Pending::Nothing);
        Self {
            process,
            stream,
            records,
            calls: Vec::new(),
            open: 0,
            compact: 0,
            phase,
            pending,
            ranges: stream
                .is_detached
                .then(|| Box::new(ProcessRanges::new(process, window_bytes))),
            unmatched_pops: 0,
        }
    }

    /// Moves to the next step, if there is one.
    pub fn advance(&mut self) -> bool {
        if let Some(ranges) = &mut self.ranges {
            return ranges.advance();
        }
        loop {
            let record = match mem::replace(&mut self.pending, Pending::Nothing) {
                Pending::Record(record) => record,
                Pending::EndAll(ending) if self.open > 0 => {
                    self.pending = Pending::EndAll(ending);
                    if ending == Ending::InFlight {
                        self.records.time = self.records.time.max(self.process.end());
                    }
                    self.end(self.open - 1, ending);
                    return true;
                }
                Pending::EndAll(_) | Pending::Nothing => match self.records.next() {
                    Some(Item::Record(record)) => record,
                    None if self.open == 0 => {
                        self.report_unmatched_pops();
                        return false;
                    }
                    item => {
                        let is_whole = item.is_none() && !self.stream.incomplete;
                        let ending = if is_whole {
                            Ending::InFlight
                        } else {
                            Ending::Unknown
                        };
                        self.pending = Pending::EndAll(ending);
                        continue;
                    }
                },
            };
            // The detached stream shows these.
            let marker = self.marker_role(record);
            if matches!(marker, MarkerRole::Start | MarkerRole::Stop) {
                continue;
            }
            if record.kind.opens() {
                self.open_with(record, marker);
                return true;
            }
            if self.close_with(record) {
                return true;
            }
        }
    }

    /// The step that [`advance`](Self::advance) moved to.
    ///
    /// # Panics
    /// Unless `advance` has just returned true.
    #[inline]
    pub fn current(&self) -> Step<'_, 't> {
        if let Some(ranges) = &self.ranges {
            return ranges.current();
        }
        let position = if self.phase == Phase::Begin {
            self.open - 1
        } else {
            self.open
        };
        Step {
            phase: self.phase,
            call: &self.calls[position],
            open: &self.calls[..self.open],
        }
    }

    #[inline]
    fn marker_role(&self, record: Record) -> MarkerRole {
        self.process.layouts.operations[record.operation].marker
    }

    fn report_unmatched_pops(&mut self) {
        // In a ring, a push may have been overwritten.
        if let (count @ 1.., 0) = (
            mem::take(&mut self.unmatched_pops),
            self.process.complete_since,
        ) {
            let thread = self.stream.thread_id;
            self.process.report(format!(
                "thread {thread} had no range open to close, in {count} of its pops"
            ));
        }
    }

    fn open_with(&mut self, record: Record, marker: MarkerRole) {
        let operation = &self.process.schema().operations[record.operation];
        if self.calls.len() == self.open {
            self.calls.push(Call {
                process: self.process,
                stream: self.stream,
                operation,
                operation_index: 0,
                id: 0,
                parent: 0,
                depth: 0,
                start: 0,
                end: 0,
                child_time: 0,
                ending: Ending::InFlight,
                marker: MarkerRole::Other,
                opening: Payload::default(),
                closing: Payload::default(),
                outer: Vec::new(),
            });
        }
        let (around, spare) = self.calls.split_at_mut(self.open);
        let (parent, call) = (around.last(), &mut spare[0]);
        (call.operation, call.operation_index) = (operation, record.operation);
        (call.id, call.parent, call.depth) = (
            record.id,
            parent.map_or(0, |it| it.id),
            self.open + self.compact,
        );
        (call.start, call.end, call.child_time) = (record.time, record.time, 0);
        (call.marker, call.closing.is_present) = (marker, false);
        mem::swap(&mut call.opening, &mut self.records.payload);

        if record.kind == Kind::Instant {
            (call.ending, self.phase) = (Ending::Returned, Phase::Instant);
            return;
        }
        if marker == MarkerRole::ThreadRange
            && self.compact < MAX_OPEN_RANGES
            && let Some(parent) = parent.filter(|it| it.operation_index == record.operation)
            && !parent.opening.texts.is_empty()
            && (self.open >= COMPACT_DEPTH || parent.opening.text_bytes() > COMPACT_TEXT_BYTES)
        {
            return self.begin_in_place_of_parent();
        }
        let open_text = || {
            around
                .iter()
                .map(|it| it.opening.text_bytes())
                .sum::<usize>()
        };
        let is_long = !call.opening.texts.is_empty()
            && call.opening.text_bytes() > MAX_OPEN_TEXT_BYTES / MAX_DEPTH;
        let too_deep = self.open == MAX_DEPTH || (is_long && open_text() >= MAX_OPEN_TEXT_BYTES);
        if too_deep || parent.is_some_and(|parent| openmp::ends_single(parent, call)) {
            mem::swap(&mut call.opening, &mut self.records.payload);
            self.pending = Pending::Record(record);
            if too_deep {
                let thread = self.stream.thread_id;
                self.process.report(format!(
                    "thread {thread} has over {MAX_OPEN_RANGES} ranges open at once, or over {MAX_DEPTH} calls; deeper ones end where the next begins"
                ));
            }
            return self.end(
                self.open - 1,
                if too_deep {
                    Ending::Unknown
                } else {
                    Ending::Implied
                },
            );
        }
        (call.ending, self.phase) = (Ending::InFlight, Phase::Begin);
        self.open += 1;
    }

    #[cold]
    fn begin_in_place_of_parent(&mut self) {
        self.calls.swap(self.open - 1, self.open);
        let parent = &mut self.calls[self.open];
        let mut outer = mem::take(&mut parent.outer);
        outer.push(parent.compact());
        let range = &mut self.calls[self.open - 1];
        (range.outer, range.ending, self.phase) = (outer, Ending::InFlight, Phase::Begin);
        self.compact += 1;
    }

    /// Puts the range around the one at `position` before it, whole again.
    #[cold]
    fn restore_parent(&mut self, position: usize) {
        let range = &mut self.calls[position];
        let mut outer = mem::take(&mut range.outer);
        let Some(compact) = outer.pop() else { return };
        let parent = range.restored(self.stream, compact, range.depth.saturating_sub(1));
        self.calls.truncate(self.open);
        self.calls.insert(position, Call { outer, ..parent });
        (self.open, self.compact) = (self.open + 1, self.compact - 1);
    }

    /// An end with no beginning makes no step. A forked child has those, and so has a gap.
    fn close_with(&mut self, record: Record) -> bool {
        let open = &self.calls[..self.open];
        let Some(position) = open
            .iter()
            .rposition(|call| call.operation_index == record.operation)
        else {
            self.unmatched_pops += u64::from(self.marker_role(record) == MarkerRole::ThreadRange);
            return false;
        };
        // One API's calls and scopes nest. Another's may overlap them, as a user's range can.
        let is_inside = |call: &Call| call.table().api == open[position].table().api;
        if let Some(inner) = (position + 1..self.open).rfind(|&inner| is_inside(&open[inner])) {
            self.pending = Pending::Record(record);
            self.end(inner, Ending::Implied);
            return true;
        }
        mem::swap(&mut self.calls[position].closing, &mut self.records.payload);
        self.end(
            position,
            if record.kind == Kind::Unwound {
                Ending::Unwound
            } else {
                Ending::Returned
            },
        );
        true
    }

    #[inline]
    fn end(&mut self, mut position: usize, ending: Ending) {
        if !self.calls[position].outer.is_empty() {
            self.restore_parent(position);
            position += 1;
        }
        let call = &mut self.calls[position];
        (call.end, call.ending) = (self.records.time, ending);
        let duration = call.duration();
        if let Some(parent) = self.calls[..position].last_mut() {
            parent.child_time = parent.child_time.saturating_add(duration);
        }
        if position + 1 < self.open {
            self.calls[position..self.open].rotate_left(1);
        }
        self.open -= 1;
        self.phase = Phase::End;
    }
}
