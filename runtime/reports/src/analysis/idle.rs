//! Goes through one GPU's work in time order, and charges each gap to what the host was doing.
//!
//! The thread that matters is the one that launched the work which ends the gap. Time in a call that
//! blocks goes to that call. Other time before the launch goes to the host if the gap is long, or if
//! it is a long stretch in another range. The rest is overhead. It goes to the last call that blocked
//! the thread, since without that the thread would have run ahead of the GPU, or else to launching.

use std::io;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use roctap_model::{Effect, Windows};
use rustc_hash::FxHashMap;

use super::host::{Host, State};
use super::lines::{LeadingLine, LineId};
use super::profile::{CallId, Cause, Gpu, Idle, Phase, Reason, STRIP_CELLS};

/// Far more than it takes to wake a thread and launch a kernel, even from Python.
const LONG_GAP: u64 = 1_000_000;
const LONG_STRETCH: u64 = 200_000;
/// What happens only once, within this share of the launches from either end, is not the steady state.
const EDGE_OF_LOOP: u64 = 20;

/// A kernel or a copy. Its start is its time in the order.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Interval {
    pub end: u64,
    pub launched: u64,
    pub thread: u32,
    /// Its position among the GPUs of its process.
    pub gpu: u16,
    pub class: u8,
    pub flags: u8,
}

/// Its GPU has not had work of this name before.
pub const IS_FIRST: u8 = 1;
/// It was launched within the windows, and so counts even where it runs after them.
pub const IS_IN_SCOPE: u8 = 2;

/// Each class is also part of those after it.
pub const COMPUTING: u8 = 0;
pub const COLLECTIVE: u8 = 1;
pub const COPY: u8 = 2;

/// What the sweeps of a process's GPUs share.
pub struct Context<'a> {
    pub host: &'a mut Host,
    pub effects: &'a FxHashMap<CallId, Effect>,
    pub windows: &'a Windows,
    pub recorded: &'a Windows,
    pub whole_time: &'a Windows,
    /// The process's, from its first window to the end of the last, or of the work launched in it.
    pub span: Range<u64>,
    /// Then a long wait is mostly for another GPU.
    pub has_several_gpus: bool,
    pub idle: &'a mut FxHashMap<(Phase, Cause), Idle>,
}

#[derive(Default)]
pub struct Sweep {
    /// Without kernels, copies tell the phases apart.
    pub has_kernels: bool,
    /// By class: until when such work has run, and for how long in all.
    covered_until: [u64; 3],
    covered: [u64; 3],
    last_thread: u32,
    /// Since the last kernel. The next one tells which phase it was.
    pending: FxHashMap<Cause, Idle>,
    /// Of one gap. It is kept for its memory.
    stretches: Vec<Stretch>,
    /// Each with the count of `repeats` when it last occurred.
    in_loop: FxHashMap<Cause, (Idle, u64)>,
    /// How many launches were not the first of their name.
    repeats: u64,
    idle: u64,
    one_off: u64,
    cells: Vec<u64>,
}

type Stretch = (Cause, u64, LeadingLine);

impl Sweep {
    pub fn add(&mut self, context: &mut Context, start: u64, work: Interval) -> io::Result<()> {
        let free_since = self.covered_until[COPY as usize].max(context.span.start);
        self.charge(context, free_since..start, work.thread, work.launched)?;
        self.last_thread = work.thread;
        if work.class != COPY || !self.has_kernels {
            let is_first = work.flags & IS_FIRST != 0;
            self.repeats += u64::from(!is_first);
            self.settle(
                context,
                if is_first {
                    Phase::StartUp
                } else {
                    Phase::Steady
                },
            );
        }
        let windows = if work.flags & IS_IN_SCOPE != 0 {
            context.whole_time
        } else {
            context.windows
        };
        for class in usize::from(work.class)..self.covered.len() {
            let new = start.max(self.covered_until[class]).max(context.span.start)
                ..work.end.min(context.span.end);
            self.covered_until[class] = self.covered_until[class].max(work.end);
            for part in windows.clip(new) {
                self.covered[class] += part.end - part.start;
                if class == usize::from(COPY) {
                    self.draw(&context.span, part);
                }
            }
        }
        Ok(())
    }

    /// `gpu` has its names already.
    pub fn finish(mut self, context: &mut Context, gpu: &mut Gpu) -> io::Result<()> {
        let free_since = self.covered_until[COPY as usize].max(context.span.start);
        self.charge(
            context,
            free_since..context.span.end,
            self.last_thread,
            u64::MAX,
        )?;
        self.settle(context, Phase::Shutdown);
        let edge = (self.repeats / EDGE_OF_LOOP).max(1);
        for (cause, (idle, repeats)) in std::mem::take(&mut self.in_loop) {
            let phase = match idle.gaps {
                1 if repeats <= edge => Phase::StartUp,
                1 if self.repeats - repeats < edge => Phase::Shutdown,
                _ => Phase::Steady,
            };
            self.report(context, phase, cause, idle);
        }
        let [computing, busy, active] = self.covered;
        (gpu.span, gpu.busy, gpu.copying, gpu.idle) =
            (active + self.idle, busy, active - busy, self.idle);
        (gpu.only_collectives, gpu.has_loop) = (busy - computing, self.repeats > 0);
        gpu.steady = gpu.span.saturating_sub(self.one_off);
        self.cells.resize(STRIP_CELLS, 0);
        gpu.strip = self
            .cells
            .iter()
            .map(|&time| time as f32 / cell_length(&context.span) as f32)
            .collect();
        Ok(())
    }

    fn draw(&mut self, span: &Range<u64>, part: Range<u64>) {
        self.cells.resize(STRIP_CELLS, 0);
        let (length, mut start, end) = (
            cell_length(span),
            part.start - span.start,
            part.end - span.start,
        );
        while let Some(cell) = self
            .cells
            .get_mut((start / length) as usize)
            .filter(|_| start < end)
        {
            let next = (start / length + 1).saturating_mul(length).min(end);
            *cell += next - start;
            start = next;
        }
    }

    fn settle(&mut self, context: &mut Context, phase: Phase) {
        if self.pending.is_empty() {
            return;
        }
        let mut pending = std::mem::take(&mut self.pending);
        for (cause, idle) in pending.drain() {
            if phase == Phase::Steady {
                let (sum, repeats) = self.in_loop.entry(cause).or_default();
                sum.merge(idle);
                *repeats = self.repeats;
            } else {
                self.report(context, phase, cause, idle);
            }
        }
        // One gap with many causes must not slow all later ones.
        pending.shrink_to(16);
        self.pending = pending;
    }

    fn report(&mut self, context: &mut Context, phase: Phase, cause: Cause, idle: Idle) {
        self.one_off += if phase == Phase::Steady { 0 } else { idle.time };
        context.idle.entry((phase, cause)).or_default().merge(idle);
    }

    fn charge(
        &mut self,
        context: &mut Context,
        gap: Range<u64>,
        thread: u32,
        launch: u64,
    ) -> io::Result<()> {
        let is_long = gap.end.saturating_sub(gap.start) >= LONG_GAP;
        for part in context.windows.clip(gap) {
            // After a pause, the GPU may be busy with what was launched in it.
            if context.recorded.begins_at(part.start) {
                continue;
            }
            self.idle += part.end - part.start;
            let launched = launch.clamp(part.start, part.end);
            let (mut blocker, mut last, mut overhead) = (None, State::default(), 0);
            let mut blocking_line = LineId::default();
            // The longest stretch of the program's own code waits here for the line of the next call.
            let mut last_host = None;
            let (effects, shares_host, stretches) = (
                context.effects,
                context.has_several_gpus,
                &mut self.stretches,
            );
            context.host.during(
                thread,
                part.start..launched.max(part.start + 1),
                |state, times| {
                    let time = times.end.min(launched) - times.start;
                    let cause = |reason| Cause {
                        reason,
                        range: state.range,
                        call: state.call,
                    };
                    let is_launch = times.end >= launch && state.call != CallId::default();
                    last = state;
                    let line = state.line;
                    if line != LineId::default()
                        && let Some((cause, time)) = last_host.take()
                    {
                        add(stretches, cause, time, line);
                    }
                    match effects.get(&state.call).copied().map(reason_of) {
                        Some(Reason::Synchronization) if shares_host && time >= LONG_GAP => {
                            add(stretches, cause(Reason::Dependency), time, line)
                        }
                        Some(reason) => {
                            blocking_line = line;
                            add(stretches, *blocker.insert(cause(reason)), time, line)
                        }
                        None if !is_launch
                            && (is_long
                                || time >= LONG_STRETCH
                                    && blocker
                                        .is_some_and(|it: Cause| it.range != state.range)) =>
                        {
                            let mut stretch = (cause(Reason::Host), time);
                            if line == LineId::default() {
                                let longest = last_host.get_or_insert((stretch.0, 0));
                                if time > longest.1 {
                                    stretch = std::mem::replace(longest, stretch);
                                }
                            }
                            add(stretches, stretch.0, stretch.1, line)
                        }
                        None => overhead += time,
                    }
                },
            )?;
            if let Some((cause, time)) = last_host {
                add(stretches, cause, time, LineId::default());
            }
            let unblocked = |reason| Cause {
                reason,
                range: last.range,
                call: last.call,
            };
            match part.end - launched {
                queued @ LONG_GAP.. => {
                    add(stretches, unblocked(Reason::Dependency), queued, last.line)
                }
                latency => overhead += latency,
            }
            // Nothing is launched after the last gap.
            let reason = if launch == u64::MAX {
                Reason::Host
            } else {
                Reason::Launching
            };
            let line = blocker.map_or(last.line, |_| blocking_line);
            add(
                stretches,
                blocker.unwrap_or(unblocked(reason)),
                overhead,
                line,
            );
            fold(stretches);
            for (cause, time, line) in stretches.drain(..) {
                self.pending.entry(cause).or_default().merge(Idle {
                    time,
                    gaps: 1,
                    longest: time,
                    line,
                });
            }
        }
        Ok(())
    }
}

fn cell_length(span: &Range<u64>) -> u64 {
    span.end
        .saturating_sub(span.start)
        .div_ceil(STRIP_CELLS as u64)
        .max(1)
}

fn reason_of(effect: Effect) -> Reason {
    match effect {
        Effect::Waits => Reason::Synchronization,
        Effect::Copies => Reason::Copy,
        Effect::Allocates | Effect::Pins => Reason::Allocation,
    }
}

#[inline]
fn add(stretches: &mut Vec<Stretch>, cause: Cause, time: u64, line: LineId) {
    // A gap may hold millions of calls.
    if stretches.len() == stretches.capacity() {
        fold(stretches);
        stretches.reserve(stretches.len().max(64));
    }
    stretches.extend((time > 0).then_some((cause, time, LeadingLine::of(line, time))));
}

/// Leaves one for each cause.
fn fold(stretches: &mut Vec<Stretch>) {
    stretches.sort_unstable_by_key(|it| it.0);
    stretches.dedup_by(|later, earlier| {
        if later.0 == earlier.0 {
            earlier.1 += later.1;
            earlier.2.merge(later.2);
        }
        later.0 == earlier.0
    });
}
