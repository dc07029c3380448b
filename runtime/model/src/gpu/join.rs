//! Joins the beginning of each piece of work to its end and to its cause.
//!
//! It must get the notes of one process in time order, and holds only the work in flight.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::pod_read_unaligned;
use roctap_reader::{Integer, Process};
use rustc_hash::FxHashMap;

use super::catalog::Catalog;
use super::cause::{Cause, Launching};
use super::collectives;
use super::events::{Begin, Defined, Ends, GpuEvent};
use super::note::{Note, RangeIdentity, Subject};
use super::ranges::{OpenRanges, Range};
use super::reservations::Reservations;
use super::work::{Activity, Membership, Outcome, Work, WorkState};
use crate::kinds::{Kind, Naming};
use crate::labels::Labels;
use crate::presentation::Presentation;
use crate::scope::Windows;

/// By the values of `roctap_outcome_t`.
const OUTCOMES: [Outcome; 4] = [
    Outcome::Completed,
    Outcome::Abandoned,
    Outcome::Refused,
    Outcome::Untimed,
];

/// Boxed, so that the maps stay small and the work never moves.
type WorkById<'t> = FxHashMap<u64, Box<WorkState<'t>>>;

pub struct Join<'t> {
    events: Arc<[Option<GpuEvent>]>,
    state: State<'t>,
}

struct State<'t> {
    process: &'t Process,
    has_stacks: bool,
    catalog: Catalog,
    presentation: Presentation,
    windows: Windows,
    ranges: OpenRanges,
    /// One for each thread.
    launching: Vec<Option<Arc<Launching>>>,
    marks: Vec<Option<Arc<str>>>,
    /// The queue and the first slot of its latest reservation.
    reserved: Vec<Option<(u64, u64)>>,
    /// The handles of HIP's streams, by their IDs.
    stream_handles: FxHashMap<u64, u64>,
    /// By queue.
    reservations: FxHashMap<u64, Reservations<'t>>,
    in_flight: [WorkById<'t>; Kind::ALL.len()],
    /// In a ring: the dispatch's and the kernel's ID of the oldest unfinished work of each stalled queue.
    stalls: Vec<(u64, u64)>,
    /// The work that kernels perform, by the kernel's ID.
    by_kernel: WorkById<'t>,
    /// For each kind, by the number of the operation or kernel that names the work. The flag tells
    /// whether reports show such work.
    labels: [FxHashMap<u64, (usize, bool)>; Kind::ALL.len()],
    /// Ended work, whose memory serves the next.
    #[expect(clippy::vec_box, reason = "the boxes are what is used again")]
    spare: Vec<Box<WorkState<'t>>>,
}

impl<'t> Join<'t> {
    pub fn new(
        process: &'t Process,
        events: Arc<[Option<GpuEvent>]>,
        presentation: Presentation,
    ) -> Self {
        let state = State {
            process,
            has_stacks: process.has_stacks(),
            catalog: Catalog::new(&presentation),
            windows: presentation.scope.windows(process),
            presentation,
            ranges: OpenRanges::new(process.streams.len()),
            launching: vec![None; process.streams.len()],
            marks: vec![None; process.streams.len()],
            reserved: vec![None; process.streams.len()],
            stream_handles: FxHashMap::default(),
            reservations: FxHashMap::default(),
            in_flight: Default::default(),
            stalls: Vec::new(),
            by_kernel: WorkById::default(),
            labels: Default::default(),
            spare: Vec::new(),
        };
        Self { events, state }
    }

    #[inline(always)]
    pub fn take(
        &mut self,
        stream: usize,
        note: Note,
        labels: &mut Labels,
        mut tell: impl FnMut(&Activity) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut tell = |activity: &Activity| activity.tell(&mut tell);
        let (events, state, inputs) = (&self.events[..], &mut self.state, note.content);
        let Some(Some(event)) = events.get(usize::from(note.subject.0)) else {
            match note.subject {
                Subject::COLLECTIVES => state.take_collectives(stream, note),
                Subject::MARK => state.marks[stream] = Some(String::from_utf8_lossy(inputs).into()),
                _ => state.take_range(stream, note),
            }
            return Ok(());
        };
        match event {
            GpuEvent::Reservation { queue, first_slot } => {
                state.reserve(stream, note, (queue.read(inputs), first_slot.read(inputs)));
                Ok(())
            }
            GpuEvent::NextSlotReservation => {
                if let Some((queue, slot)) = state.reserved[stream] {
                    state.reserve(stream, note, (queue, slot.wrapping_add(1)));
                }
                Ok(())
            }
            GpuEvent::Stream { id, handle } => {
                state
                    .stream_handles
                    .insert(id.read(inputs), handle.read(inputs));
                Ok(())
            }
            GpuEvent::Graph { id } => {
                let graph_exec_id = id.read(inputs);
                state.launching[stream] = (graph_exec_id != 0).then(|| {
                    Arc::new(Launching {
                        graph_exec_id,
                        ..Launching::default()
                    })
                });
                Ok(())
            }
            GpuEvent::Stall { id, kernel } => {
                match id.read(inputs) {
                    0 => state.stalls.clear(),
                    id => state.stalls.push((id, kernel.read(inputs))),
                }
                Ok(())
            }
            GpuEvent::Begin(event) => {
                let mut work = state.begin(stream, note, event, labels)?;
                match event.ends {
                    Ends::AtOnce { times } => {
                        (work.outcome, work.times) = (Outcome::Completed, read(times, inputs));
                        tell(&Activity::Work(state.view(&work, events, labels)))?;
                        state.spare.push(work);
                    }
                    // It is launched when its kernel is.
                    Ends::WithKernel { id } => _ = state.by_kernel.insert(id.read(inputs), work),
                    Ends::WithItsEnd { id } => {
                        let id = id.read(inputs);
                        if let Some((launching, stream)) =
                            work.cause.launching.as_ref().zip(event.stream)
                        {
                            work.membership = state.membership(launching, stream.read(inputs));
                        }
                        if event.kind == Kind::Kernel
                            && let Some(performed) = state.by_kernel.get_mut(&id)
                        {
                            (performed.cause, performed.membership) =
                                (work.cause.clone(), work.membership);
                            work.counted_as = Some(beginning(performed, events).kind);
                            let performed = state.view(&state.by_kernel[&id], events, labels);
                            tell(&Activity::Launch(performed))?;
                        }
                        tell(&Activity::Launch(state.view(&work, events, labels)))?;
                        state.in_flight[event.kind as usize].insert(id, work);
                    }
                }
                Ok(())
            }
            GpuEvent::End {
                kind,
                id,
                outcome,
                times,
            } => {
                let (id, mut times) = (id.read(inputs), read(*times, inputs));
                let outcome = outcome.map_or_else(
                    || {
                        times[1] = times[0].saturating_add(times[1]);
                        0
                    },
                    |it| it.read(inputs),
                );
                let outcome = *OUTCOMES
                    .get(outcome as usize)
                    .unwrap_or(&Outcome::Abandoned);
                if !state.stalls.is_empty() && *kind == Kind::Kernel {
                    state.stalls.retain(|it| it.0 != id);
                }
                let performed = (*kind == Kind::Kernel && !state.by_kernel.is_empty())
                    .then(|| state.by_kernel.remove(&id));
                let mut end = |state: &mut State<'t>, mut work: Box<WorkState<'t>>| {
                    (work.outcome, work.times) = (outcome, times);
                    let view = state.view(&work, events, labels);
                    tell(&match outcome {
                        Outcome::Refused => Activity::Refused(view),
                        _ => Activity::Work(view),
                    })?;
                    state.spare.push(work);
                    io::Result::Ok(())
                };
                if let Some(performed) = performed.flatten() {
                    end(state, performed)?;
                }
                let Some(work) = state.in_flight[*kind as usize].remove(&id) else {
                    return Ok(());
                };
                // Only a kernel that the GPU has reached says anything of the slots before it.
                if let Outcome::Completed | Outcome::Untimed = outcome
                    && let Some((queue, slot)) = work.place
                    && let Some(queue) = state.reservations.get_mut(&queue)
                {
                    queue.kernel_ended(slot);
                }
                end(state, work)
            }
            GpuEvent::Definition(defined) => state.define(*defined, note, &mut tell),
            GpuEvent::Ignored => Ok(()),
        }
    }

    /// Tells of the work that never ended, kind by kind in the order of its launches. The answer has
    /// a warning for each such kernel whose launch is not known.
    pub fn finish(
        mut self,
        labels: &Labels,
        mut tell: impl FnMut(&Activity) -> io::Result<()>,
    ) -> io::Result<Vec<String>> {
        let State {
            process,
            in_flight,
            by_kernel,
            stalls,
            catalog,
            ..
        } = &mut self.state;
        let (mut warnings, mut first_stalled_slots) = (Vec::new(), FxHashMap::default());
        for &(id, kernel) in stalls.iter() {
            match in_flight[Kind::Kernel as usize].get(&id) {
                Some(work) => first_stalled_slots.extend(work.place),
                None => warnings.push(format!(
                    "process {} has not finished the kernel {}, whose launch the ring has overwritten",
                    process.pid,
                    catalog.launch(kernel)?.formatted_name()
                )),
            }
        }
        let is_stalled = |(queue, slot)| {
            first_stalled_slots
                .get(&queue)
                .is_some_and(|&first| slot >= first)
        };
        for work in in_flight
            .iter_mut()
            .chain([by_kernel])
            .flat_map(|it| it.values_mut())
        {
            if process.may_lack_work_ends()
                || work.cause.time < process.complete_since && !work.place.is_some_and(is_stalled)
            {
                work.outcome = Outcome::EndLost;
            }
        }
        let state = &self.state;
        for unfinished in state.in_flight.iter().chain([&state.by_kernel]) {
            let mut unfinished = Vec::from_iter(unfinished);
            unfinished.sort_unstable_by_key(|&(id, _)| id);
            for (_, work) in unfinished.into_iter().filter(|(_, work)| work.is_shown) {
                tell(&Activity::Work(state.view(work, &self.events, labels)))?;
            }
        }
        Ok(warnings)
    }
}

impl<'t> State<'t> {
    #[inline(always)]
    fn cause(&self, stream: usize, note: Note) -> Cause<'t> {
        Cause {
            thread: &self.process.streams[stream],
            time: note.time,
            stream_index: stream,
            context: pod_read_unaligned(note.context),
            moment: self.ranges.now(stream),
            launching: self.launching[stream].clone(),
            mark: self.marks[stream].clone(),
        }
    }

    #[inline(always)]
    fn reserve(&mut self, stream: usize, note: Note, (queue, first_slot): (u64, u64)) {
        self.reserved[stream] = Some((queue, first_slot));
        let cause = self.cause(stream, note);
        self.reservations
            .entry(queue)
            .or_default()
            .add(first_slot, cause);
    }

    #[inline(always)]
    fn begin(
        &mut self,
        stream: usize,
        note: Note,
        event: &Begin,
        labels: &mut Labels,
    ) -> io::Result<Box<WorkState<'t>>> {
        let inputs = note.content;
        let mut cause = self.cause(stream, note);
        let id = cause.context.event_id;
        let place = event.packet.and_then(|packet| {
            let queue = packet.queue.read(inputs);
            let Some([slot, is_deferred]) = packet.slot.map(|it| read(it, inputs)) else {
                return self.reserved[stream].filter(|it| it.0 == queue);
            };
            let reservations = self.reservations.get(&queue).filter(|_| is_deferred != 0);
            if let Some(reserver) = reservations.and_then(|it| it.cause_of(slot)) {
                cause = reserver.clone();
            }
            Some((queue, slot))
        });
        // A program that uses HSA itself has its stack where it reserves the slot, and not at the doorbell.
        if self.has_stacks
            && cause.context.stack == 0
            && let Some(reserver) =
                place.and_then(|(queue, slot)| self.reservations.get(&queue)?.cause_of(slot))
        {
            cause.context.stack = reserver.context.stack;
        }
        let (own_label, is_shown) = self.label(event.kind, event.name.read(inputs), labels)?;
        let renames = self.presentation.renames_kernels && event.kind == Kind::Kernel;
        let region = renames.then(|| cause.region()).flatten();
        let label = region.map_or(own_label, |name| labels.for_work(event.kind, name));
        let mut work = WorkState {
            id,
            event: note.subject.0.into(),
            inputs: Vec::new(),
            label,
            is_shown: is_shown && self.windows.contains(cause.time),
            own_label,
            cause,
            outcome: Outcome::InFlight,
            times: [0; 2],
            place,
            counted_as: None,
            membership: Membership::None,
        };
        let mut boxed = match self.spare.pop() {
            Some(mut spare) => {
                work.inputs = std::mem::take(&mut spare.inputs);
                *spare = work;
                spare
            }
            None => Box::new(work),
        };
        boxed.inputs.clear();
        boxed.inputs.extend_from_slice(inputs);
        Ok(boxed)
    }

    #[inline(always)]
    fn label(&mut self, kind: Kind, number: u64, labels: &mut Labels) -> io::Result<(usize, bool)> {
        match self.labels[kind as usize].get(&number) {
            Some(&known) => Ok(known),
            None => self.add_label(kind, number, labels),
        }
    }

    #[cold]
    fn add_label(
        &mut self,
        kind: Kind,
        number: u64,
        labels: &mut Labels,
    ) -> io::Result<(usize, bool)> {
        let described = kind.description();
        let name = match described.naming {
            Naming::ByKernel { .. } => self.catalog.launch(number)?.formatted_name(),
            Naming::ByOperation { .. } => described
                .operations
                .get(number as usize)
                .unwrap_or(&"UNKNOWN"),
        };
        let label = (
            labels.for_work(kind, name),
            kind != Kind::Kernel || self.presentation.shows_kernel(name),
        );
        self.labels[kind as usize].insert(number, label);
        Ok(label)
    }

    #[inline(always)]
    fn view<'a>(
        &'a self,
        work: &'a WorkState<'t>,
        events: &'a [Option<GpuEvent>],
        labels: &'a Labels,
    ) -> Work<'a> {
        Work {
            label: labels.get(work.label),
            state: work,
            event: beginning(work, events),
            catalog: &self.catalog,
            stacks: (&labels.stacks, self.process),
        }
    }

    fn membership(&self, launching: &Launching, stream_id: u64) -> Membership<'t> {
        if launching.graph_exec_id != 0 {
            let node = launching.graph_nodes.fetch_add(1, Relaxed);
            return Membership::Graph {
                exec_id: launching.graph_exec_id,
                node,
            };
        }
        let handle = self.stream_handles.get(&stream_id).copied().unwrap_or(0);
        collectives::on_stream(&launching.collectives, handle).map_or(Membership::None, |it| {
            let name = &self.process.schema().operations[it.operation_index as usize].name;
            Membership::Collective {
                name,
                id: it.id,
                bytes: it.bytes,
            }
        })
    }

    fn take_collectives(&mut self, stream: usize, note: Note) {
        let each = note
            .content
            .chunks_exact(size_of::<collectives::Collective>());
        let collectives = Vec::from_iter(each.map(pod_read_unaligned));
        self.launching[stream] = (!collectives.is_empty()).then(|| {
            Arc::new(Launching {
                collectives,
                ..Launching::default()
            })
        });
    }

    fn take_range(&mut self, stream: usize, note: Note) {
        let identity: RangeIdentity = pod_read_unaligned(note.context);
        if note.subject == Subject::RANGE_ENDS {
            return self.ranges.end(stream, identity.id);
        }
        let range = Range {
            id: identity.id,
            name: String::from_utf8_lossy(note.content).into_owned(),
            start: identity.start,
            thread_id: identity.thread_id as u32,
            is_process_wide: self.process.streams[stream].is_detached,
            ended_as: Range::NOT_ENDED.into(),
        };
        self.ranges.begin(stream, range);
    }

    #[cold]
    fn define(
        &mut self,
        defined: Defined,
        note: Note,
        tell: &mut dyn FnMut(&Activity) -> io::Result<()>,
    ) -> io::Result<()> {
        let catalog = &mut self.catalog;
        let properties = || serde_json::from_slice::<serde_json::Value>(note.content);
        let kernel;
        let activity = match defined {
            Defined::Agent => catalog.add_agent(properties()?).map(Activity::Agent),
            Defined::AgentPart => {
                catalog.add_agent_part(serde_json::from_slice(note.content)?);
                None
            }
            Defined::CodeObject => catalog.code_object(properties()?).map(Activity::CodeObject),
            Defined::Kernel => {
                kernel = catalog.add_kernel(note.content)?;
                kernel.as_ref().map(Activity::Kernel)
            }
        };
        activity.as_ref().map_or(Ok(()), tell)
    }
}

#[inline(always)]
fn beginning<'e>(work: &WorkState, events: &'e [Option<GpuEvent>]) -> &'e Begin {
    match &events[work.event] {
        Some(GpuEvent::Begin(event)) => event,
        _ => unreachable!("only an event that begins work makes a `WorkState`"),
    }
}

#[inline(always)]
fn read([start, end]: [Integer; 2], inputs: &[u8]) -> [u64; 2] {
    [start.read(inputs), end.read(inputs)]
}
