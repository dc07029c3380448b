//! The visitor that makes a [`Profile`].

use std::collections::BTreeMap;
use std::io;

use roctap_model::gpu::{Activity, Agent, FieldValue, Kind, Membership, Range, Work};
use roctap_model::{
    Effect, Entry, PerLabel, Scope, Statistics, TimeOrder, Visitor, Windows, recorded_times,
};
use roctap_reader::{Process, Stream, Trace, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::OwnCalls;
use super::host::{Host, State};
use super::idle::{self, Interval};
use super::lines::LineId;
use super::memory::{self, Event};
use super::profile::{CallId, Calls, Copies, Gpu, Kernel, Profile, TINY_COPY};
use super::ranges::GroupId;

/// Work counts for this many of the ranges around it, from the innermost.
const MAX_RANGES_AROUND: usize = 256;
const MAX_REMEMBERED_RANGES: usize = 1 << 14;

#[derive(Default)]
pub struct Analysis {
    profile: Profile,
    scope: Scope,
    has_several_processes: bool,
    span: Option<(u64, u64)>,
    effects: FxHashMap<CallId, Effect>,
    calls: PerLabel<CallId>,
    groups: PerLabel<GroupId>,
    process: OfProcess,
}

#[derive(Default)]
struct OfProcess {
    end: u64,
    host: Host,
    /// Those that any thread may stop, by their start and their ID.
    open_process_ranges: BTreeMap<(u64, u64), GroupId>,
    /// Of the work that was launched within the windows.
    end_in_scope: u64,
    windows: Windows,
    complete_since: u64,
    launching_threads: FxHashSet<u32>,
    own_calls: OwnCalls,
    /// Of the thread being read: its ranges by their IDs, and its outermost call with that call's ID and line.
    open_ranges: Vec<(u64, GroupId)>,
    open_call: Option<(u64, CallId, LineId)>,
    /// Each with its agent and its name.
    gpus: Vec<(u64, String, idle::Sweep)>,
    intervals: TimeOrder<Interval>,
    memory: TimeOrder<Event>,
    /// Each GPU with each label that it has run.
    seen: FxHashSet<(u16, usize)>,
    /// By label, the count of `repeated_launches` at a kernel's first launch and at its last.
    launched: FxHashMap<usize, [u64; 2]>,
    /// Those that were not the first of their kernel.
    repeated_launches: u64,
    /// By the ID of a range.
    groups: FxHashMap<u64, GroupId>,
    /// Kept for its memory.
    around: Vec<GroupId>,
}

impl Analysis {
    pub fn new(scope: Scope) -> Self {
        Self {
            scope,
            ..Self::default()
        }
    }

    pub fn into_profile(self) -> Profile {
        let (start, end) = self.span.unwrap_or_default();
        Profile {
            span: end.saturating_sub(start),
            ..self.profile
        }
    }

    fn group_of(&mut self, entry: &Entry, duration: u64) -> GroupId {
        let groups = &mut self.profile.ranges;
        match &entry.message {
            Some(message) => groups.find(message, duration),
            None => *self
                .groups
                .slot(entry.label)
                .get_or_insert_with(|| groups.find(&entry.label.name, duration)),
        }
    }

    fn call_of(&mut self, entry: &Entry) -> CallId {
        let label = entry.label;
        *self.calls.slot(label).get_or_insert_with(|| {
            let calls = Calls {
                name: label.name.clone(),
                is_openmp: label.is_openmp,
                times: Statistics::default(),
            };
            self.profile.calls.insert(label.index, calls);
            self.effects
                .extend(label.effect.map(|it| (CallId::of(label.index), it)));
            CallId::of(label.index)
        })
    }

    fn end_range(&mut self, entry: &Entry) -> io::Result<()> {
        let (call, open) = (entry.call, &mut self.process.open_ranges);
        let position = open
            .iter()
            .rposition(|it| it.0 == call.id)
            .filter(|_| !call.is_detached());
        let Some(position) = position else {
            let id = self.group_of(entry, call.duration());
            self.profile
                .ranges
                .get_mut(id)
                .into_iter()
                .for_each(|it| it.host.add(call));
            self.process
                .open_process_ranges
                .remove(&(call.start, call.id));
            return self.process.note_process_state(call.end);
        };
        if let Some(group) = self.profile.ranges.get_mut(open.remove(position).1) {
            group.depth -= 1;
            if group.depth == 0 {
                group.host.add(call);
            }
        }
        self.process.note_state(call.end)
    }

    /// For the calls that tell whether a copy's host memory is pinned.
    fn note_memory(&mut self, entry: &Entry) -> io::Result<()> {
        let call = entry.call;
        let (kind, address, operand) = match entry.label.effect {
            Some(Effect::Pins) => (memory::PINNING, call.number(0), call.number(1)),
            Some(Effect::Copies) => {
                // A stream comes after both.
                let mut addresses = call.arguments().filter_map(|it| match it.value {
                    Value::Address(address) => Some(address),
                    _ => None,
                });
                (memory::COPYING_CALL, addresses.next(), addresses.next())
            }
            _ => return Ok(()),
        };
        let Some((address, operand)) = address.zip(operand).filter(|_| !call.failed()) else {
            return Ok(());
        };
        let range = self.process.innermost_range();
        self.process.memory.add(
            call.start,
            Event {
                kind,
                address,
                operand,
                range,
                ..Event::default()
            },
        )
    }

    fn group_of_range(&mut self, range: &Range) -> GroupId {
        let known = &mut self.process.groups;
        if known.len() == MAX_REMEMBERED_RANGES {
            known.clear();
        }
        *known
            .entry(range.id)
            .or_insert_with(|| self.profile.ranges.find(&range.name, 0))
    }

    /// The innermost range, with its ID.
    fn site_of(&mut self, work: &Work) -> (GroupId, u64) {
        let range = work.cause().ranges().next();
        range
            .map(|it| (self.group_of_range(it), it.id))
            .unwrap_or_default()
    }

    fn add_allocation(&mut self, work: &Work, is_shown: bool) -> io::Result<()> {
        let (address, bytes) = work.memory_change().unwrap_or_default();
        let (range, range_id) = self.site_of(work);
        let event = Event {
            address,
            operand: bytes.unwrap_or(0),
            line: self.profile.lines.add(work.stack(), 0),
            progress: self.process.repeated_launches,
            range_id,
            range,
            place: work
                .gpu()
                .map_or(memory::HOST, |it| self.process.position_of(it)),
            kind: bytes.map_or(memory::FREE, |_| memory::ALLOCATION),
            is_shown: is_shown.into(),
        };
        self.process.memory.add(work.start(), event)
    }

    fn add_interval(&mut self, work: &Work, duration: u64) -> io::Result<()> {
        let (process, cause) = (&mut self.process, work.cause());
        let Some(gpu) = work.gpu().map(|it| process.position_of(it)) else {
            return Ok(());
        };
        let class = match (work.kind(), work.membership()) {
            (Kind::Copy, _) => idle::COPY,
            (_, Membership::Collective { .. }) => idle::COLLECTIVE,
            _ => idle::COMPUTING,
        };
        process.gpus[usize::from(gpu)].2.has_kernels |= class != idle::COPY;
        let mut flags = u8::from(process.seen.insert((gpu, work.own_label()))) * idle::IS_FIRST;
        if cause.time >= process.complete_since && process.windows.contains(cause.time) {
            flags |= idle::IS_IN_SCOPE;
            process.end_in_scope = process.end_in_scope.max(work.start() + duration);
        }
        let (start, thread) = (work.start(), cause.thread.thread_id);
        process.launching_threads.insert(thread);
        process.intervals.add(
            start,
            Interval {
                end: start + duration,
                launched: cause.time,
                thread,
                gpu,
                class,
                flags,
            },
        )
    }

    fn add_to_totals(&mut self, work: &Work, duration: u64) {
        self.profile.lines.add(work.stack(), duration);
        let mut around = std::mem::take(&mut self.process.around);
        around.extend(
            work.cause()
                .ranges()
                .take(MAX_RANGES_AROUND)
                .map(|it| self.group_of_range(it)),
        );
        around.sort_unstable();
        around.dedup();
        for id in around.drain(..) {
            self.profile
                .ranges
                .get_mut(id)
                .into_iter()
                .for_each(|it| it.gpu_time = it.gpu_time.saturating_add(duration));
        }
        self.process.around = around;

        let (site, label) = (self.site_of(work).0, work.label);
        let launches = self.profile.launches.entry(site).or_default();
        let times = if work.kind() == Kind::Copy {
            let FieldValue::Number(bytes) = work.get(const { Kind::Copy.field("bytes") }) else {
                return;
            };
            launches.copies += 1;
            launches.tiny_copies += u64::from(bytes < TINY_COPY);
            launches.copy_time = launches.copy_time.saturating_add(duration);
            launches.copy_bytes = launches.copy_bytes.saturating_add(bytes);
            let direction = || {
                label
                    .name
                    .trim_start_matches("MEMORY_COPY_")
                    .replace('_', " ")
                    .to_lowercase()
            };
            let copies = self
                .profile
                .copies
                .entry(label.index)
                .or_insert_with(|| Copies {
                    direction: direction(),
                    bytes: 0,
                    times: Statistics::default(),
                });
            copies.bytes = copies.bytes.saturating_add(bytes);
            &mut copies.times
        } else {
            if !matches!(work.membership(), Membership::Graph { .. }) {
                launches.kernels += 1;
                launches.kernel_time = launches.kernel_time.saturating_add(duration);
            }
            &mut self
                .profile
                .kernels
                .entry(label.index)
                .or_insert_with(|| kernel_of(work))
                .times
        };
        times.add_duration(duration, duration);
    }
}

fn kernel_of(work: &Work) -> Kernel {
    let name = work.label.name.clone();
    let truncated = match work.get(const { Kind::Kernel.field("kernel_id") }) {
        FieldValue::Kernel(kernel) if kernel.name().demangled() == name => {
            kernel.name().truncated()
        }
        _ => &name,
    };
    Kernel {
        truncated: truncated.to_owned(),
        name,
        times: Statistics::default(),
    }
}

impl OfProcess {
    fn innermost_range(&self) -> GroupId {
        self.open_ranges.last().map(|it| it.1).unwrap_or_default()
    }

    #[inline]
    fn note_state(&mut self, since: u64) -> io::Result<()> {
        let (_, call, line) = self.open_call.unwrap_or_default();
        self.host.threads.add(State {
            since,
            range: self.innermost_range(),
            call,
            line,
        })
    }

    fn note_process_state(&mut self, since: u64) -> io::Result<()> {
        let range = self
            .open_process_ranges
            .last_key_value()
            .map(|it| *it.1)
            .unwrap_or_default();
        self.host.process.add(State {
            since,
            range,
            ..State::default()
        })
    }

    fn position_of(&mut self, gpu: Agent) -> u16 {
        let position = self
            .gpus
            .iter()
            .position(|it| it.0 == gpu.node)
            .unwrap_or_else(|| {
                self.gpus
                    .push((gpu.node, gpu.short_name(), idle::Sweep::default()));
                self.gpus.len() - 1
            });
        position as u16
    }
}

impl Visitor for Analysis {
    fn begin_trace(&mut self, trace: &Trace) -> io::Result<()> {
        self.has_several_processes = trace.processes.len() > 1;
        Ok(())
    }

    fn begin_process(&mut self, process: &Process) -> io::Result<()> {
        self.process.windows = self.scope.windows(process);
        self.process.complete_since = process.complete_since;
        Ok(())
    }

    fn begin_thread(&mut self, _: &Process, thread: &Stream) -> io::Result<()> {
        self.process.own_calls.end_thread();
        self.process.host.threads.begin_thread(thread.thread_id);
        Ok(())
    }

    #[inline]
    fn begin(&mut self, entry: &Entry) -> io::Result<()> {
        let call = entry.call;
        if call.is_detached() {
            let id = self.group_of(entry, 0);
            self.process
                .open_process_ranges
                .insert((call.start, call.id), id);
            return self.process.note_process_state(call.start);
        } else if entry.label.is_openmp {
            return Ok(());
        } else if call.is_range() {
            let id = self.group_of(entry, 0);
            self.profile
                .ranges
                .get_mut(id)
                .into_iter()
                .for_each(|it| it.depth += 1);
            self.process.open_ranges.push((call.id, id));
        } else if self.process.open_call.is_none() && !call.is_marker() {
            let line = self.profile.lines.add(entry.stack(), 0);
            self.process.open_call = Some((call.id, self.call_of(entry), line));
        } else {
            return Ok(());
        }
        self.process.note_state(call.start)
    }

    #[inline]
    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        let call = entry.call;
        self.process.end = self.process.end.max(call.end);
        if call.is_range() {
            return self.end_range(entry);
        } else if entry.label.is_openmp && !entry.is_instant() {
            self.call_of(entry);
            self.process.own_calls.add(entry, &mut self.profile.calls);
        } else if self
            .process
            .open_call
            .take_if(|it| it.0 == call.id)
            .is_some()
        {
            self.process.own_calls.add(entry, &mut self.profile.calls);
            self.process.note_state(call.end)?;
        }
        self.note_memory(entry)
    }

    fn activity(&mut self, _: &Process, activity: &Activity) -> io::Result<()> {
        let (work, is_shown) = match activity {
            Activity::Work(work) => (work, true),
            Activity::Hidden(work) => (work, false),
            Activity::Launch(work)
                if work.kind() == Kind::Kernel && work.counted_as().is_none() =>
            {
                let OfProcess {
                    launched,
                    repeated_launches,
                    ..
                } = &mut self.process;
                *repeated_launches += u64::from(launched.contains_key(&work.own_label()));
                launched
                    .entry(work.own_label())
                    .or_insert([*repeated_launches; 2])[1] = *repeated_launches;
                return Ok(());
            }
            _ => return Ok(()),
        };
        let Some(duration) = work.duration() else {
            return Ok(());
        };
        self.process.end = self.process.end.max(work.start() + duration);
        match work.kind() {
            Kind::Allocation => self.add_allocation(work, is_shown),
            Kind::Kernel | Kind::Copy if work.counted_as().is_none() => {
                if is_shown {
                    self.add_to_totals(work, duration);
                }
                self.add_interval(work, duration)
            }
            _ => Ok(()),
        }
    }

    fn end_process(&mut self, process: &Process) -> io::Result<()> {
        let OfProcess {
            end,
            mut host,
            windows,
            end_in_scope,
            launched,
            own_calls,
            mut gpus,
            intervals,
            memory,
            seen,
            launching_threads,
            ..
        } = std::mem::take(&mut self.process);
        own_calls.end_process(&mut self.profile.calls);
        host.finish();
        let mut sweep = memory::Sweep::default();
        let recorded = recorded_times(process, launching_threads, end);
        // Time that was not recorded is not idle.
        let windows = windows.within(&recorded);
        let is_whole = recorded
            .clip(process.start..end)
            .eq(Some(process.start..end));
        memory.for_each(|time, mut event| {
            // A ring may have overwritten the free, and memory may have been pinned unseen.
            if time < process.complete_since || event.kind == memory::COPYING_CALL && !is_whole {
                return Ok(());
            }
            if event.kind == memory::COPYING_CALL && { event.range } == GroupId::default() {
                host.process
                    .during(0, time..time.saturating_add(1), |state, _| {
                        event.range = state.range
                    })?;
            }
            sweep.add(&mut self.profile, event);
            Ok(())
        })?;
        sweep.finish(&mut self.profile, &Vec::from_iter(launched.into_values()));

        let Some(mut span) = windows
            .clip(process.start..end)
            .reduce(|first, last| first.start..last.end)
        else {
            return Ok(());
        };
        span.end = span.end.max(end_in_scope);
        let (first, last) = self.span.unwrap_or((span.start, span.end));
        self.span = Some((first.min(span.start), last.max(span.end)));
        let mut context = idle::Context {
            has_several_gpus: gpus.len() > 1,
            host: &mut host,
            whole_time: &Windows::default(),
            effects: &self.effects,
            windows: &windows,
            recorded: &recorded,
            span,
            idle: &mut self.profile.idle,
        };
        intervals
            .for_each(|start, work| gpus[usize::from(work.gpu)].2.add(&mut context, start, work))?;

        let owner = match (process.rank, self.has_several_processes) {
            (_, false) => String::new(),
            (Some(rank), true) => format!("rank {rank} "),
            (None, true) => format!("process {} ", process.pid),
        };
        // One that only holds memory has no line.
        let used = FxHashSet::from_iter(seen.iter().map(|it| usize::from(it.0)));
        let mut gpus = Vec::from_iter(
            gpus.into_iter()
                .enumerate()
                .filter(|it| used.contains(&it.0))
                .map(|it| it.1),
        );
        gpus.sort_by_key(|it| it.0);
        for (_, name, sweep) in gpus {
            let mut gpu = Gpu {
                name,
                owner: owner.clone(),
                rank: process.rank,
                pid: process.pid,
                ..Gpu::default()
            };
            sweep.finish(&mut context, &mut gpu)?;
            self.profile.gpus.push(gpu);
        }
        Ok(())
    }
}
