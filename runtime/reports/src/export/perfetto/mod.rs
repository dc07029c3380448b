//! `NAME_results.pftrace`: Perfetto's protobuf.
//!
//! Perfetto sorts events by time as it loads them, so threads are written one after another, and
//! a flow between two threads needs no more than the same ID at both ends.

mod gpu;
mod gpu_ranges;
mod packets;
mod processes;
mod regions;
mod slices;

use std::any::Any;
use std::io;
use std::sync::Arc;

use roctap_model::gpu::Activity;
use roctap_model::{Caveats, Divisible, Entry, PerLabel, Visitor, own_part};
use roctap_reader::{Ending, Process, Stream, Trace};
use rustc_hash::FxHashMap;

use self::packets::{Edge, Event, Key, Name, Packets, Sequence, Title};
use self::processes::Processes;
use self::regions::Regions;
use self::slices::{Slices, Subject, TrackPool};
use super::exporter::{Exporter, Options};
use super::output::{Output, Stem};
use crate::text::program_name;

const ENDING: &str = "results.pftrace";

pub struct Perfetto {
    stem: Stem,
    groups_by_queue: bool,
    packets: Packets,
    /// What its parts have written.
    parts: Option<Output>,
    /// With the names of an operation's parameters.
    titles: PerLabel<(Title, Box<[u64]>)>,
    regions: Regions,
    processes: Arc<Processes>,
    /// The start of the earliest process.
    start: Option<u64>,
    /// Of the process that is being read: its track and its threads' tracks.
    process: packets::Track,
    threads: FxHashMap<u32, packets::Track>,
    slices: Slices,
    /// For its ranges that any thread may stop.
    detached: TrackPool,
    gpu: gpu::GpuTracks,
}

#[inline]
fn title_of<'t>(
    titles: &'t mut PerLabel<(Title, Box<[u64]>)>,
    packets: &mut Packets,
    entry: &Entry,
) -> &'t (Title, Box<[u64]>) {
    let label = entry.label;
    titles.slot(label).get_or_insert_with(|| {
        (
            packets.title(&label.domain.family.category, &label.name),
            packets.parameter_names(entry.call.operation),
        )
    })
}

impl Perfetto {
    fn begin_sequence(stem: &Stem, groups_by_queue: bool, sequence: Sequence) -> io::Result<Self> {
        let mut packets = Packets::new(stem.create(ENDING)?, sequence);
        Ok(Self {
            stem: stem.clone(),
            groups_by_queue,
            regions: Regions::new(&mut packets),
            packets,
            parts: None,
            titles: PerLabel::default(),
            processes: Arc::default(),
            start: None,
            process: packets::Track::default(),
            threads: FxHashMap::default(),
            slices: Slices::default(),
            detached: TrackPool::default(),
            gpu: gpu::GpuTracks::new(groups_by_queue, sequence.number),
        })
    }

    /// Such ranges overlap freely, so their track is only chosen when their end is known.
    fn record_detached(&mut self, entry: &Entry) -> io::Result<()> {
        let (title, call) = (
            title_of(&mut self.titles, &mut self.packets, entry),
            entry.call,
        );
        let end = (call.ending != Ending::InFlight).then_some(call.end);
        let track = self
            .detached
            .reserve(&mut self.packets, call.start, end.unwrap_or(u64::MAX));
        self.packets
            .event(Edge::Begin, track, call.start, |event| {
                describe_beginning(event, title, entry)
            })?;
        if let Some(end) = end {
            self.packets
                .event(Edge::End, track, end, |event| describe_end(event, entry))?;
        }
        Ok(())
    }
}

impl Visitor for Perfetto {
    fn activity(&mut self, _: &Process, activity: &Activity) -> io::Result<()> {
        match activity {
            Activity::Work(work) => {
                let thread = self.threads[&work.cause().thread.thread_id];
                self.gpu.add(&mut self.packets, work, thread)
            }
            _ => Ok(()),
        }
    }

    fn begin_trace(&mut self, trace: &Trace) -> io::Result<()> {
        self.processes = Processes::of(trace).into();
        self.start = trace.processes.iter().map(|it| it.start).min();
        Ok(())
    }

    fn begin_process(&mut self, process: &Process) -> io::Result<()> {
        let ids = self.processes.get(process);
        let mut name = program_name(process).into_owned();
        if let Some(rank) = process.rank {
            name = format!("rank {rank}: {name}");
        }
        if ids.own.shown != process.pid {
            name = format!("{name} ({} on {})", process.pid, process.host);
        }
        self.process = self.packets.process_track(ids.own, &name, &process.command);
        self.gpu.begin_process(self.process);
        self.detached = TrackPool::new(self.process, "ranges".to_owned());
        self.threads.clear();
        self.regions.begin_process(ids.position);
        Ok(())
    }

    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        Some(self)
    }

    fn end_process(&mut self, _: &Process) -> io::Result<()> {
        self.gpu.end_process(&mut self.packets)
    }

    fn begin_thread(&mut self, process: &Process, thread: &Stream) -> io::Result<()> {
        let track = *self.threads.entry(thread.thread_id).or_insert_with(|| {
            let ids = self.processes.get(process);
            self.packets.thread_track(
                self.process,
                ids.own.shown,
                ids.threads[&thread.thread_id],
                &thread.thread_name,
            )
        });
        self.slices = Slices::new(track);
        Ok(())
    }

    fn begin(&mut self, entry: &Entry) -> io::Result<()> {
        let (title, call) = (
            title_of(&mut self.titles, &mut self.packets, entry),
            entry.call,
        );
        if call.is_detached() {
            return Ok(());
        }
        let stack = entry.stack().map(|it| self.packets.stack(&it));
        self.slices.begin(
            &mut self.packets,
            Subject::Entry(call.id),
            call.start,
            |event| {
                describe_beginning(event, title, entry);
                event.stack(stack);
            },
        )
    }

    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        let call = entry.call;
        if entry.is_instant() {
            let title = title_of(&mut self.titles, &mut self.packets, entry);
            let openmp = entry.openmp_event();
            self.packets
                .event(Edge::Instant, self.slices.track, call.start, |event| {
                    describe_beginning(event, title, entry);
                    if let Some(openmp) = &openmp {
                        self.regions.link(event, openmp);
                    }
                })?;
            return match openmp {
                Some(openmp) => {
                    self.regions
                        .follow(&mut self.packets, &mut self.slices, openmp, entry)
                }
                None => Ok(()),
            };
        }
        if call.is_detached() {
            return self.record_detached(entry);
        }
        // Left open, it shows in Perfetto as a slice that did not end.
        if call.ending == Ending::InFlight {
            return Ok(());
        }
        let subject = Subject::Entry(call.id);
        if entry.label.is_openmp {
            regions::end_regions_inside(&mut self.packets, &mut self.slices, subject, call.end)?;
        }
        self.slices
            .end(&mut self.packets, subject, call.end, |event| {
                describe_end(event, entry)
            })
    }
}

#[inline(always)]
fn describe_beginning(event: &mut Event, (title, names): &(Title, Box<[u64]>), entry: &Entry) {
    let call = entry.call;
    event.title(*title, entry.message.as_deref());
    event.number(Key::BeginNs, call.start);
    event.number(Key::Tid, call.thread_id().into());
    event.number(Key::Kind, entry.label.domain.sdk_kind as u64);
    event.number(Key::Operation, call.operation.id.into());
    event.number(Key::CorrId, call.id);
    event.number(Key::AncestorId, call.parent);
    if let Some(stream) = entry.stream_id() {
        event.number(Key::StreamId, stream);
    }
    let Some(arguments) = call.plain_arguments() else {
        return entry.inputs().for_each(|it| event.input(it, names));
    };
    for ((type_name, value), &name) in arguments.zip(names) {
        event.named(Name::Interned(name), value, type_name);
    }
}

#[inline(always)]
fn describe_end(event: &mut Event, entry: &Entry) {
    event.number(Key::EndNs, entry.call.end);
    event.number(Key::DeltaNs, entry.call.duration());
    if entry.may_have_outputs() {
        entry.outputs().for_each(|it| event.argument(it));
    }
    if let Some(result) = entry.call.result() {
        event.value(Key::Result, result);
    }
    if let Some(how) = entry.unusual_ending() {
        event.text(Key::Ending, how);
    }
}

impl Divisible for Perfetto {
    fn part(&self, number: usize, count: usize) -> io::Result<Box<dyn Divisible>> {
        let sequence = Sequence {
            number: number as u64 + 2,
            count: count as u64 + 1,
        };
        let part = Self::begin_sequence(&self.stem, self.groups_by_queue, sequence)?;
        Ok(Box::new(Self {
            processes: self.processes.clone(),
            ..part
        }))
    }

    fn take_back(&mut self, part: Box<dyn Any>) -> io::Result<()> {
        let part = own_part::<Self>(part).packets;
        self.packets.sequence.count = part.sequence.count;
        append(&mut self.parts, part.output)
    }
}

impl Exporter for Perfetto {
    fn new(stem: &Stem, options: &Options) -> io::Result<Self> {
        Self::begin_sequence(
            stem,
            options.groups_by_queue,
            Sequence {
                number: 1,
                count: 1,
            },
        )
    }

    fn endings() -> Vec<String> {
        vec![ENDING.to_owned()]
    }

    fn finish(mut self: Box<Self>, caveats: &Caveats) -> io::Result<Vec<Output>> {
        if !caveats.warnings.is_empty() {
            let track = self.packets.named_track(None, "roctap warnings");
            for warning in &caveats.warnings {
                let title = self.packets.title("roctap", warning);
                let time = self.start.unwrap_or(0);
                self.packets
                    .event(Edge::Instant, track, time, |event| event.title(title, None))?;
            }
        }
        append(&mut self.parts, self.packets.output)?;
        Ok(self.parts.into_iter().collect())
    }
}

fn append(file: &mut Option<Output>, part: Output) -> io::Result<()> {
    match file {
        Some(file) => file.append(part, 0)?,
        None => *file = Some(part),
    }
    Ok(())
}
