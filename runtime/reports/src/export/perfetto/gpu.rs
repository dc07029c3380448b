//! A track for each stream or queue, an arrow from each launch to its work, and
//! counters of each agent's allocated memory and queued work.

use std::collections::{BTreeMap, HashMap};
use std::io;

use roctap_model::gpu::{Agent, FieldValue, Kind, Outcome, Work};
use roctap_model::{PerLabel, TimeOrder};
use roctap_reader::Value;

use rustc_hash::FxHashMap;

use super::gpu_ranges::GpuRanges;
use super::packets::{Edge, Event, Key, Name, Packets, Title, Track, Unit};
use super::slices::TrackPool;
use crate::export::layouts::{MemoryChange, layout_of};
use crate::export::tracks::TrackKey;

/// Above the IDs of OpenMP's flows.
const FIRST_FLOW: u64 = 1 << 62;

#[derive(Default)]
pub struct GpuTracks {
    /// Of the process that is being read, as are the next two.
    process: Track,
    pools: FxHashMap<TrackKey, TrackPool>,
    /// By agent.
    allocated: HashMap<u64, MemoryCounter>,
    ranges: BTreeMap<TrackKey, GpuRanges>,
    /// Each launch and each end, as the GPU's position in `queue_tracks` and the change.
    queued: TimeOrder<[i32; 2]>,
    queue_tracks: Vec<(u64, Track)>,
    flows: u64,
    titles: PerLabel<Title>,
    launch_titles: [Option<Title>; Kind::ALL.len()],
    /// For each kind, those of its layout's arguments.
    argument_names: [Vec<Name>; Kind::ALL.len()],
    groups_by_queue: bool,
}

struct MemoryCounter {
    track: Track,
    bytes: u64,
    /// The sizes in `bytes`, by address. A free's allocation may have fallen in a pause.
    counted: HashMap<u64, u64>,
}

impl GpuTracks {
    pub fn new(groups_by_queue: bool, sequence: u64) -> Self {
        Self {
            flows: sequence << 40,
            groups_by_queue,
            ..Self::default()
        }
    }

    pub fn begin_process(&mut self, process: Track) {
        self.process = process;
        self.pools.clear();
        self.allocated.clear();
    }

    /// `thread` is the track of the thread that launched it.
    pub fn add(&mut self, packets: &mut Packets, work: &Work, thread: Track) -> io::Result<()> {
        let (layout, cause) = (layout_of(work.kind()), work.cause());
        let family = &work.label.domain.family;
        if let Some(change) = (layout.perfetto_memory)(work) {
            self.count_memory(packets, change, cause.time)?;
        }
        self.flows += 1;
        let (flow, mut start) = (FIRST_FLOW + self.flows, work.start());
        if let Some(name) = layout.perfetto_launch {
            let title = *self.launch_titles[work.kind() as usize].get_or_insert_with(|| {
                packets.title(&format!("{}_launch", family.file_stem), name)
            });
            // It lies inside the slice of the call that launched the work, if that call is traced.
            packets.event(Edge::Instant, thread, cause.time, |event| {
                event.title(title, None);
                event.number(Key::CorrId, cause.correlation_id());
                event.start_flow(flow);
            })?;
            // The two clocks agree only to some tens of nanoseconds, and Perfetto drops a flow that goes back.
            start = start.max(cause.time);
        }
        let end = work.duration().map(|it| start.saturating_add(it));
        let key = TrackKey::of(work, self.groups_by_queue);
        let pool = self
            .pools
            .entry(key)
            .or_insert_with(|| TrackPool::new(self.process, key.name(work)));
        let track = pool.reserve(packets, start, end.unwrap_or(start));
        let title = *self
            .titles
            .slot(work.label)
            .get_or_insert_with(|| packets.title(&family.category, &work.label.name));
        let names = &mut self.argument_names[work.kind() as usize];
        if names.is_empty() {
            names.extend(
                layout
                    .perfetto_arguments
                    .iter()
                    .map(|it| packets.argument_name(it.heading)),
            );
        }
        let stack = work.stack().map(|it| packets.stack(&it));
        // Work without times is only a mark at its launch.
        let edge = end.map_or(Edge::Instant, |_| Edge::Begin);
        packets.event(edge, track, start, |event| {
            event.title(title, None);
            if layout.perfetto_launch.is_some() {
                event.end_flow(flow);
            }
            describe(event, work, names);
            event.stack(stack);
        })?;
        if let Some(end) = end {
            packets.event(Edge::End, track, end, |_| ())?;
        }
        if let Some(end) = end.filter(|_| layout.has_stream_track) {
            let ranges = self
                .ranges
                .entry(key)
                .or_insert_with(|| GpuRanges::new(self.process, &key.name(work)));
            ranges.add(packets, work, start, end)?;
        }
        match work
            .gpu()
            .filter(|_| layout.has_stream_track && work.counted_as().is_none())
        {
            Some(gpu) => self.count_queued(packets, gpu, work, end),
            None => Ok(()),
        }
    }

    pub fn end_process(&mut self, packets: &mut Packets) -> io::Result<()> {
        std::mem::take(&mut self.ranges)
            .into_values()
            .try_for_each(|it| it.finish(packets))?;
        let mut counters =
            Vec::from_iter(self.queue_tracks.drain(..).map(|(_, track)| (track, 0_u64)));
        std::mem::take(&mut self.queued).for_each(|time, [gpu, change]| {
            let (track, count) = &mut counters[gpu as usize];
            *count = count.saturating_add_signed(change.into());
            packets.event(Edge::Count, *track, time, |event| event.count(*count))
        })
    }

    /// Work that is still in flight stays in the count. Work whose end is not known never enters it.
    fn count_queued(
        &mut self,
        packets: &mut Packets,
        gpu: Agent,
        work: &Work,
        end: Option<u64>,
    ) -> io::Result<()> {
        if end.is_none() && work.outcome() != Outcome::InFlight {
            return Ok(());
        }
        let position = self
            .queue_tracks
            .iter()
            .position(|it| it.0 == gpu.node)
            .unwrap_or_else(|| {
                let track = packets.counter_track(
                    self.process,
                    &format!("Queued on {}", gpu.full_name()),
                    Unit::Count,
                );
                self.queue_tracks.push((gpu.node, track));
                self.queue_tracks.len() - 1
            }) as i32;
        self.queued.add(work.cause().time, [position, 1])?;
        end.map_or(Ok(()), |end| self.queued.add(end, [position, -1]))
    }

    fn count_memory(
        &mut self,
        packets: &mut Packets,
        MemoryChange {
            agent,
            address,
            bytes,
        }: MemoryChange,
        time: u64,
    ) -> io::Result<()> {
        let counter = self
            .allocated
            .entry(agent.node)
            .or_insert_with(|| MemoryCounter {
                track: packets.counter_track(
                    self.process,
                    &format!("Allocated on {}", agent.full_name()),
                    Unit::Bytes,
                ),
                bytes: 0,
                counted: HashMap::new(),
            });
        // An address that is allocated again was freed unseen, as in a pause of format 1.
        let freed = counter.counted.remove(&address).unwrap_or(0);
        counter.bytes = counter.bytes.saturating_sub(freed);
        if let Some(bytes) = bytes {
            counter.counted.insert(address, bytes);
            counter.bytes = counter.bytes.saturating_add(bytes);
        }
        let count = |event: &mut Event| event.count(counter.bytes);
        packets.event(Edge::Count, counter.track, time, count)
    }
}

fn describe(event: &mut Event, work: &Work, names: &[Name]) {
    event.number(Key::BeginNs, work.start());
    if let Some(end) = work.end() {
        event.number(Key::EndNs, end);
        event.number(Key::DeltaNs, end - work.start());
    }
    event.number(Key::Tid, work.cause().thread.thread_id.into());
    event.number(Key::Kind, work.label.domain.sdk_kind as u64);
    event.number(Key::Operation, work.operation());
    event.number(Key::CorrId, work.cause().correlation_id());
    if let Some(ending) = work.unusual_ending() {
        event.text(Key::Ending, ending);
    }
    for (column, &name) in layout_of(work.kind()).perfetto_arguments.iter().zip(names) {
        add_argument(event, name, column.of(work));
    }
    for (name, value) in work.remarks() {
        add_argument(event, Name::Text(name), value);
    }
}

#[inline(always)]
fn add_argument(event: &mut Event, name: Name, value: FieldValue) {
    let value = match value {
        FieldValue::Absent | FieldValue::NoAgent => return,
        FieldValue::Number(it) | FieldValue::Queue(it) | FieldValue::Stream(it) => {
            Value::Unsigned(it)
        }
        FieldValue::Address(address) => Value::Address(address),
        FieldValue::Text(text) => return event.named_text(name, text),
        FieldValue::Agent(agent) => {
            let (word, number) = agent.numbered();
            return event.numbered_word(name, word, number);
        }
        FieldValue::Kernel(kernel) => Value::Unsigned(kernel.id),
        FieldValue::Dimensions(sizes) => {
            Value::Unsigned(sizes.into_iter().fold(1, u64::saturating_mul))
        }
    };
    event.named(name, value, "");
}
