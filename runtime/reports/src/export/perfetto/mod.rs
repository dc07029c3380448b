//! `NAME_results.pftrace`: Perfetto's protobuf.
//!
//! Perfetto sorts events by time as it loads them, so threads are written one after another, and
//! a flow between two threads needs no more than the same ID at both ends.

mod gpu;
mod gpu_ranges;
mod packets;
mod regions;
mod slices;

use std::collections::HashMap;
use std::io;

use roctap_model::gpu::Activity;
use roctap_model::{Caveats, Entry, Label, PerLabel, Visitor};
use roctap_reader::{Ending, Process, Stream};

use self::packets::{Edge, Event, Key, Packets, Title};
use self::regions::Regions;
use self::slices::{Slices, Subject, TrackPool};
use super::exporter::{Exporter, Options};
use super::ids::UniqueIds;
use super::output::{Output, Stem};
use crate::text::program_name;

const ENDING: &str = "results.pftrace";

pub struct Perfetto {
    packets: Packets,
    titles: PerLabel<Title>,
    regions: Regions,
    pids: UniqueIds,
    tids: UniqueIds,
    /// The start of the earliest process.
    start: Option<u64>,
    /// Of the process that is being read: its ID here, its track and its threads' tracks.
    pid: u32,
    process: packets::Track,
    threads: HashMap<u32, packets::Track>,
    slices: Slices,
    /// For its ranges that any thread may stop.
    detached: TrackPool,
    gpu: gpu::GpuTracks,
}

impl Perfetto {
    #[inline]
    fn title(&mut self, label: &Label) -> Title {
        *self.titles.slot(label).get_or_insert_with(|| {
            self.packets
                .title(&label.domain.family.category, &label.name)
        })
    }

    /// Such ranges overlap freely, so their track is only chosen when their end is known.
    fn record_detached(&mut self, entry: &Entry) -> io::Result<()> {
        let (title, call) = (self.title(entry.label), entry.call);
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

    fn begin_process(&mut self, process: &Process) -> io::Result<()> {
        self.pid = self.pids.claim(process.pid);
        let mut name = program_name(process).into_owned();
        if let Some(rank) = process.rank {
            name = format!("rank {rank}: {name}");
        }
        if self.pid != process.pid {
            name = format!("{name} ({} on {})", process.pid, process.host);
        }
        let track = self
            .packets
            .process_track(self.pid, &name, &process.command);
        self.process = track;
        self.gpu.begin_process(track);
        self.detached = TrackPool::new(track, "ranges".to_owned());
        self.start = Some(
            self.start
                .map_or(process.start, |start| start.min(process.start)),
        );
        self.threads.clear();
        self.regions.begin_process();
        Ok(())
    }

    fn end_process(&mut self, _: &Process) -> io::Result<()> {
        self.gpu.end_process(&mut self.packets)
    }

    fn begin_thread(&mut self, process: &Process, thread: &Stream) -> io::Result<()> {
        let track = *self.threads.entry(thread.thread_id).or_insert_with(|| {
            // Perfetto knows a main thread by its having the ID of its process.
            let wanted = if thread.thread_id == process.pid {
                self.pid
            } else {
                thread.thread_id
            };
            self.packets.thread_track(
                self.process,
                self.pid,
                self.tids.claim(wanted),
                &thread.thread_name,
            )
        });
        self.slices = Slices::new(track);
        Ok(())
    }

    fn begin(&mut self, entry: &Entry) -> io::Result<()> {
        let (title, call) = (self.title(entry.label), entry.call);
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
            let title = self.title(entry.label);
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
fn describe_beginning(event: &mut Event, title: Title, entry: &Entry) {
    let call = entry.call;
    event.title(title, entry.message.as_deref());
    event.number(Key::BeginNs, call.start);
    event.number(Key::Tid, call.thread_id().into());
    event.number(Key::Kind, entry.label.domain.sdk_kind as u64);
    event.number(Key::Operation, call.operation.id.into());
    event.number(Key::CorrId, call.id);
    event.number(Key::AncestorId, call.parent);
    if let Some(stream) = entry.stream_id() {
        event.number(Key::StreamId, stream);
    }
    entry.inputs().for_each(|it| event.argument(it));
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

impl Exporter for Perfetto {
    fn new(stem: &Stem, options: &Options) -> io::Result<Self> {
        let mut packets = Packets::new(stem.create(ENDING)?);
        Ok(Self {
            regions: Regions::new(&mut packets),
            packets,
            titles: PerLabel::default(),
            pids: UniqueIds::default(),
            tids: UniqueIds::default(),
            start: None,
            pid: 0,
            process: packets::Track::default(),
            threads: HashMap::new(),
            slices: Slices::default(),
            detached: TrackPool::default(),
            gpu: gpu::GpuTracks::new(options.groups_by_queue),
        })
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
        Ok(vec![self.packets.output])
    }
}
