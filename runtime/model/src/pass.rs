//! The pass over a trace: process by process, or all of it in time order.

use std::ops::Range;
use std::{io, mem, ptr};

use roctap_reader::{Phase, Process, Step, Stream, Trace};

use crate::caveats::Caveats;
use crate::gpu::join::Join;
use crate::gpu::note_taker::NoteTaker;
use crate::gpu::sorter::Sorter;
use crate::gpu::work::Activity;
use crate::labels::Labels;
use crate::operations::Operations;
use crate::presentation::Presentation;
use crate::scope::Windows;
use crate::stream_ids::StreamIds;
use crate::visitor::Visitor;

const STEPS_BETWEEN_PROGRESS: u32 = 1 << 16;

/// Is called now and then during a pass, and ends the pass if it fails.
pub type Progress<'p> = &'p (dyn Fn() -> io::Result<()> + Sync);

#[derive(Default)]
pub struct Model<'t> {
    /// One for each different schema. The ranks of a job share theirs.
    schemas: Vec<Operations<'t>>,
    labels: Labels,
    presentation: Presentation,
    /// Of the process being read. A pass in time order has none.
    streams: StreamIds,
    caveats: Caveats,
    steps: u32,
}

impl<'t> Model<'t> {
    pub fn new(presentation: Presentation) -> Self {
        Self {
            presentation,
            ..Self::default()
        }
    }

    pub fn read(
        mut self,
        trace: &'t Trace,
        visitor: &mut (impl Visitor + ?Sized),
        progress: Progress,
    ) -> io::Result<Caveats> {
        visitor.begin_trace(trace)?;
        for process in &trace.processes {
            self.read_process(process, visitor, progress)?;
        }
        visitor.end_trace()?;
        Ok(self.into_caveats().conclude(trace))
    }

    /// Entries go to the visitor as each thread is read. Work begins on one thread and ends on
    /// another, so the notes on it are set aside, and are joined in time order after the last.
    pub fn read_process(
        &mut self,
        process: &'t Process,
        visitor: &mut (impl Visitor + ?Sized),
        progress: Progress,
    ) -> io::Result<()> {
        self.read_rest(process, 0, Sorter::default(), visitor, progress)
    }

    /// `sorter` has the notes of the streams before `first_stream`.
    pub(crate) fn read_rest(
        &mut self,
        process: &'t Process,
        first_stream: usize,
        mut sorter: Sorter,
        visitor: &mut (impl Visitor + ?Sized),
        progress: Progress,
    ) -> io::Result<()> {
        self.read_streams(
            process,
            first_stream..process.streams.len(),
            &mut sorter,
            visitor,
            progress,
        )?;
        if !sorter.is_empty() {
            self.join(process, sorter, visitor, progress)?;
        }
        self.labels.stacks.end_process();
        visitor.end_process(process)
    }

    pub(crate) fn read_streams(
        &mut self,
        process: &'t Process,
        positions: Range<usize>,
        sorter: &mut Sorter,
        visitor: &mut (impl Visitor + ?Sized),
        progress: Progress,
    ) -> io::Result<()> {
        let schema = self.resolve(process)?;
        let mut notes = NoteTaker::new(process, &self.presentation);
        self.streams = StreamIds::of(process, &self.schemas[schema].gpu_events);
        let windows = self.presentation.scope.windows(process);
        visitor.begin_process(process)?;
        for (position, stream) in positions.clone().zip(&process.streams[positions]) {
            // A thread begins with its first call, so that roctap's own does not show.
            let mut thread: Option<&Stream> = None;
            let mut reader = process.read(stream);
            // The ranges of the whole process come last, and only GPU work needs notes on them.
            let takes_notes = !stream.is_detached || !sorter.is_empty();
            while reader.advance() {
                count_step(&mut self.steps, progress)?;
                let (step, operations) = (reader.current(), &mut self.schemas[schema]);
                if let Some(event) = &operations.gpu_events[step.call.operation_index] {
                    notes.on_event(position, step, event, |note| sorter.push(note))?;
                    continue;
                }
                if takes_notes {
                    notes.on_entry(position, step, |note| sorter.push(note))?;
                }
                // Each detached range counts for the thread that started it.
                let is_new =
                    |it: &Stream| step.phase != Phase::Begin && !ptr::eq(it, step.call.stream);
                if thread.is_none_or(is_new) {
                    thread = Some(step.call.stream);
                    visitor.begin_thread(process, step.call.stream)?;
                }
                self.visit_entry(schema, &windows, step, visitor)?;
            }
            sorter.end_stream(position);
        }
        Ok(())
    }

    /// Gives the entries and the activity of all processes in the order of their records. The
    /// visitor is not told where processes and threads begin and end. This order is the slower one.
    pub fn read_in_time_order(
        mut self,
        trace: &'t Trace,
        visitor: &mut (impl Visitor + ?Sized),
        progress: Progress,
    ) -> io::Result<Caveats> {
        visitor.begin_trace(trace)?;
        let mut processes = Vec::new();
        for process in &trace.processes {
            let schema = self.resolve(process)?;
            let join = Join::new(
                process,
                self.schemas[schema].gpu_events.clone(),
                self.presentation.clone(),
            );
            processes.push((schema, NoteTaker::new(process, &self.presentation), join));
        }
        let windows = Vec::from_iter(
            trace
                .processes
                .iter()
                .map(|it| self.presentation.scope.windows(it)),
        );
        let mut merged = trace.merged();
        while let Some((place, step)) = merged.next_placed_step() {
            count_step(&mut self.steps, progress)?;
            let (schema, notes, join) = &mut processes[place.process];
            let mut tell = teller(step.call.process, &mut self.caveats, visitor);
            let labels = &mut self.labels;
            if let Some(event) = &self.schemas[*schema].gpu_events[step.call.operation_index] {
                notes.on_event(place.stream, step, event, |note| {
                    join.take(place.stream, note, labels, &mut tell)
                })?;
                continue;
            }
            notes.on_entry(place.stream, step, |note| {
                join.take(place.stream, note, labels, &mut tell)
            })?;
            drop(tell);
            self.visit_entry(*schema, &windows[place.process], step, visitor)?;
        }
        for (process, (.., join)) in trace.processes.iter().zip(processes) {
            let warnings =
                join.finish(&self.labels, teller(process, &mut self.caveats, visitor))?;
            self.caveats.warnings.extend(warnings);
        }
        visitor.end_trace()?;
        Ok(self.into_caveats().conclude(trace))
    }

    /// What was found in the processes read so far, ready to be merged or concluded.
    pub fn into_caveats(mut self) -> Caveats {
        self.caveats.warnings.extend(self.labels.stacks.warnings());
        self.caveats
    }

    /// The position of the process's schema in `schemas`.
    fn resolve(&mut self, process: &'t Process) -> io::Result<usize> {
        let is_its = |it: &Operations| ptr::eq(it.schema, process.schema());
        if let Some(known) = self.schemas.iter().position(is_its) {
            return Ok(known);
        }
        self.schemas.push(Operations::of(process)?);
        Ok(self.schemas.len() - 1)
    }

    #[inline(always)]
    fn visit_entry(
        &mut self,
        schema: usize,
        windows: &Windows,
        step: Step<'_, 't>,
        visitor: &mut (impl Visitor + ?Sized),
    ) -> io::Result<()> {
        if !windows.contains(step.call.start) {
            return Ok(());
        }
        let entry = self.schemas[schema].entry(step.call, &mut self.labels, &self.streams);
        if step.phase == Phase::Begin {
            return visitor.begin(&entry);
        }
        self.caveats.notice(step.call);
        visitor.record(&entry)
    }

    fn join(
        &mut self,
        process: &'t Process,
        sorter: Sorter,
        visitor: &mut (impl Visitor + ?Sized),
        progress: Progress,
    ) -> io::Result<()> {
        let schema = self.resolve(process)?;
        let mut has_begun = vec![false; process.streams.len()];
        let mut tell = |activity: &Activity| {
            if let Activity::Work(work) = activity {
                self.caveats.notice_work(process, work);
                // Its thread may have made no traced call.
                if !mem::replace(&mut has_begun[work.cause().stream_index], true) {
                    visitor.begin_thread(process, work.cause().thread)?;
                }
            }
            visitor.activity(process, activity)
        };
        let mut join = Join::new(
            process,
            self.schemas[schema].gpu_events.clone(),
            self.presentation.clone(),
        );
        sorter.for_each_in_time_order(|stream, note| {
            count_step(&mut self.steps, progress)?;
            join.take(stream, note, &mut self.labels, &mut tell)
        })?;
        let warnings = join.finish(&self.labels, tell)?;
        self.caveats.warnings.extend(warnings);
        Ok(())
    }
}

fn teller(
    process: &Process,
    caveats: &mut Caveats,
    visitor: &mut (impl Visitor + ?Sized),
) -> impl FnMut(&Activity) -> io::Result<()> {
    move |activity| {
        if let Activity::Work(work) = activity {
            caveats.notice_work(process, work);
        }
        visitor.activity(process, activity)
    }
}

#[inline]
fn count_step(steps: &mut u32, progress: Progress) -> io::Result<()> {
    *steps = steps.wrapping_add(1);
    match steps.is_multiple_of(STEPS_BETWEEN_PROGRESS) {
        true => progress(),
        false => Ok(()),
    }
}
