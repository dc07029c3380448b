//! The part of a trace that reports are limited to: a window of time, named ranges, or both.

use std::collections::HashMap;
use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use roctap_reader::{Phase, Process, Trace};

use crate::labels::message_of;
use crate::text::folded;

/// Intervals of time that do not touch, in order.
#[derive(Clone)]
pub struct Windows(Arc<[Range<u64>]>);

impl Default for Windows {
    fn default() -> Self {
        Self::of(std::iter::once(0..u64::MAX).collect())
    }
}

impl Windows {
    pub(crate) fn of(mut intervals: Vec<Range<u64>>) -> Self {
        intervals.retain(|it| !it.is_empty());
        intervals.sort_unstable_by_key(|it| it.start);
        intervals.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            earlier.end = earlier.end.max(if touches { later.end } else { 0 });
            touches
        });
        Self(intervals.into())
    }

    #[inline]
    pub fn contains(&self, time: u64) -> bool {
        self.from(time).first().is_some_and(|it| it.start <= time)
    }

    /// The parts of `interval` that lie in a window.
    #[inline]
    pub fn clip(&self, interval: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let Range { start, end } = interval;
        let touched = self
            .from(start)
            .iter()
            .take_while(move |it| it.start < end && start < end);
        touched.map(move |it| it.start.max(start)..it.end.min(end))
    }

    /// The times that lie in both.
    pub fn within(&self, other: &Self) -> Self {
        Self::of(
            other
                .0
                .iter()
                .flat_map(|it| self.clip(it.clone()))
                .collect(),
        )
    }

    pub fn begins_at(&self, time: u64) -> bool {
        self.from(time).first().is_some_and(|it| it.start == time)
    }

    #[inline]
    fn from(&self, time: u64) -> &[Range<u64>] {
        &self.0[self.0.partition_point(|it| it.end <= time)..]
    }
}

/// By default it is the whole trace.
#[derive(Clone, Default)]
pub struct Scope(Arc<HashMap<PathBuf, Windows>>);

impl Scope {
    /// `elapsed` counts from the start of the trace. With `is_wanted`, only the time within the
    /// ranges of such names is left, which takes a pass over the trace. It gets each name as it is,
    /// and also with its numbers [folded].
    pub fn find(
        trace: &Trace,
        elapsed: Range<u64>,
        is_wanted: Option<&dyn Fn(&str) -> bool>,
    ) -> io::Result<Self> {
        let origin = trace.processes.iter().map(|it| it.start).min().unwrap_or(0);
        let times = origin.saturating_add(elapsed.start)..origin.saturating_add(elapsed.end);
        let (mut all, mut has_range) = (HashMap::new(), false);
        for process in &trace.processes {
            let mut intervals = is_wanted.map_or(vec![times.clone()], |it| ranges_of(process, it));
            has_range |= !intervals.is_empty();
            intervals
                .iter_mut()
                .for_each(|it| *it = it.start.max(times.start)..it.end.min(times.end));
            all.insert(process.path.clone(), Windows::of(intervals));
        }
        match is_wanted.is_some() && !has_range {
            true => Err(io::Error::other(
                "no range has that name; `roctap summary` lists the names",
            )),
            false => Ok(Self(Arc::new(all))),
        }
    }

    pub fn windows(&self, process: &Process) -> Windows {
        self.0.get(&process.path).cloned().unwrap_or_default()
    }
}

fn ranges_of(process: &Process, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Range<u64>> {
    let mut intervals = Vec::new();
    for stream in &process.streams {
        let mut reader = process.read(stream);
        while reader.advance() {
            let step = reader.current();
            if step.phase == Phase::End
                && step.call.is_range()
                && message_of(step.call)
                    .is_some_and(|name| is_wanted(&name) || is_wanted(&folded(&name)))
            {
                intervals
                    .push(step.call.start..step.call.end.max(step.call.start.saturating_add(1)));
            }
        }
    }
    intervals
}
