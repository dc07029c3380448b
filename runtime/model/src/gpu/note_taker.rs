//! Makes notes of a process's GPU events, and of the ranges and collectives around them.

use std::io;

use bytemuck::{bytes_of, cast_slice};
use roctap_reader::{Call, Phase, Process, Step};

use super::catalog::properties_of;
use super::collectives::Group;
use super::events::GpuEvent;
use super::note::{Context, Note, RangeIdentity, Subject};
use crate::domains::is_openmp;
use crate::labels::message_of;
use crate::presentation::Presentation;

pub struct NoteTaker {
    /// One for each stream.
    threads: Vec<Thread>,
    notes_marks: bool,
}

/// A thread's range gets its note only when work is launched inside it, so that others cost nothing.
#[derive(Clone, Default)]
struct Thread {
    /// The IDs of the open ranges that have a note, from the outermost.
    noted: Vec<u64>,
    /// How many more are open. They began later than all of those.
    unnoted: usize,
    group: Group,
}

impl NoteTaker {
    pub fn new(process: &Process, presentation: &Presentation) -> Self {
        Self {
            notes_marks: presentation.renames_kernels,
            threads: vec![Thread::default(); process.streams.len()],
        }
    }

    #[inline(always)]
    pub fn on_event(
        &mut self,
        stream: usize,
        step: Step,
        event: &GpuEvent,
        mut keep: impl FnMut(Note) -> io::Result<()>,
    ) -> io::Result<()> {
        let (call, around) = (step.call, step.open);
        let note = Note {
            time: call.start,
            subject: Subject(call.operation_index as u16),
            context: &[],
            content: call.input_bytes(),
        };
        match event {
            _ if step.phase != Phase::Instant => Ok(()),
            GpuEvent::Ignored => Ok(()),
            GpuEvent::End { .. }
            | GpuEvent::Stream { .. }
            | GpuEvent::Graph { .. }
            | GpuEvent::Stall { .. } => keep(note),
            GpuEvent::Definition(_) => keep(Note {
                content: &properties_of(call)?,
                ..note
            }),
            GpuEvent::Reservation { .. } | GpuEvent::NextSlotReservation | GpuEvent::Begin(_) => {
                let thread = &mut self.threads[stream];
                if thread.unnoted > 0 {
                    thread.note_ranges(around, call.start, &mut keep)?;
                }
                let calls = || around.iter().rev().filter(|it| !it.is_range());
                let mut context = Context {
                    event_id: call.id,
                    parent_id: call.parent,
                    depth: call.depth as u32,
                    stack: calls().map(Call::stack_id).find(|&it| it != 0).unwrap_or(0),
                    ..Context::default()
                };
                if let Some(launcher) = calls().next() {
                    (context.call_id, context.call_start) = (launcher.id, launcher.start);
                    context.call_operation = launcher.operation_index as u32;
                }
                keep(Note {
                    context: bytes_of(&context),
                    ..note
                })
            }
        }
    }

    /// For a call or a range.
    #[inline(always)]
    pub fn on_entry(
        &mut self,
        stream: usize,
        step: Step,
        mut keep: impl FnMut(Note) -> io::Result<()>,
    ) -> io::Result<()> {
        if step.call.is_range() {
            return self.on_range(stream, step, keep);
        }
        if self.notes_marks
            && step.phase == Phase::Instant
            && !is_openmp(step.call.table())
            && let Some(message) = message_of(step.call)
        {
            return keep(Note {
                time: step.time(),
                subject: Subject::MARK,
                context: &[],
                content: message.as_bytes(),
            });
        }
        if step.call.operation.collective.is_some()
            && let Some(launching) = self.threads[stream].group.follow(step.call, step.phase)
        {
            keep(Note {
                time: step.time(),
                subject: Subject::COLLECTIVES,
                context: &[],
                content: cast_slice(&launching),
            })?;
        }
        Ok(())
    }

    fn on_range(
        &mut self,
        stream: usize,
        step: Step,
        mut keep: impl FnMut(Note) -> io::Result<()>,
    ) -> io::Result<()> {
        let (range, thread) = (step.call, &mut self.threads[stream]);
        match step.phase {
            Phase::Begin if range.is_detached() => return note_beginning(range, range.start, keep),
            Phase::Begin => thread.unnoted += 1,
            Phase::End if range.is_detached() || thread.forget(range.id) => {
                return keep(Note {
                    time: range.end,
                    subject: Subject::RANGE_ENDS,
                    context: bytes_of(&identity(range)),
                    content: &[],
                });
            }
            Phase::End | Phase::Instant => {}
        }
        Ok(())
    }
}

impl Thread {
    /// IDs rise within a thread.
    #[cold]
    fn note_ranges(
        &mut self,
        open: &[Call],
        time: u64,
        keep: &mut dyn FnMut(Note) -> io::Result<()>,
    ) -> io::Result<()> {
        self.unnoted = 0;
        let last_noted = self.noted.last().copied().unwrap_or(0);
        let unnoted = &open[open.partition_point(|it| it.id <= last_noted)..];
        let mut note = |range: &Call| {
            self.noted.push(range.id);
            note_beginning(range, time, &mut *keep)
        };
        for range in unnoted.iter().filter(|it| it.is_range()) {
            range
                .omitted_ranges(last_noted)
                .try_for_each(|outer| note(&outer))?;
            note(range)?;
        }
        Ok(())
    }

    /// Whether the range had a note.
    fn forget(&mut self, id: u64) -> bool {
        let position = self.noted.binary_search(&id);
        match position {
            Ok(position) => _ = self.noted.remove(position),
            Err(_) => self.unnoted = self.unnoted.saturating_sub(1),
        }
        position.is_ok()
    }
}

fn note_beginning(
    range: &Call,
    time: u64,
    mut keep: impl FnMut(Note) -> io::Result<()>,
) -> io::Result<()> {
    let message = message_of(range);
    keep(Note {
        time,
        subject: Subject::RANGE_BEGINS,
        context: bytes_of(&identity(range)),
        content: message
            .as_deref()
            .unwrap_or(&range.operation.name)
            .as_bytes(),
    })
}

fn identity(range: &Call) -> RangeIdentity {
    RangeIdentity {
        id: range.id,
        start: range.start,
        thread_id: range.thread_id().into(),
    }
}
