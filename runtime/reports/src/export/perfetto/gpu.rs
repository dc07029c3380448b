//! A track for each queue and each route of copies, an arrow from each launch to its work, and a
//! counter of each agent's allocated memory.

use std::collections::HashMap;
use std::io;

use roctap_reader::Value;

use super::Perfetto;
use super::packets::{Edge, Event, Key, Track};
use super::timeline::Lanes;
use crate::field::Field;
use crate::gpu::{Allocation, Detail, Work};

/// Above the IDs of OpenMP's flows.
const FIRST_FLOW: u64 = 1 << 62;

#[derive(Default)]
pub struct GpuTracks {
    /// Of the process that is being read.
    process: Track,
    lanes: HashMap<String, Lanes>,
    /// By agent.
    allocated: HashMap<u64, MemoryCounter>,
    flows: u64,
}

struct MemoryCounter {
    track: Track,
    bytes: u64,
    /// The sizes in `bytes`, by address. A free's allocation may have fallen in a pause.
    counted: HashMap<u64, u64>,
}

impl GpuTracks {
    pub fn begin_process(&mut self, process: Track) {
        *self = Self {
            process,
            flows: self.flows,
            ..Self::default()
        };
    }
}

impl Perfetto {
    pub(super) fn add_work(&mut self, work: &Work) -> io::Result<()> {
        let (track_name, launch) = match &work.detail {
            Detail::Dispatch(it) => (
                format!("{} queue {}", it.agent, it.queue_id),
                Some("launch kernel"),
            ),
            Detail::Copy(it) => (
                format!(
                    "Copies from {} to {}",
                    it.source_agent, it.destination_agent
                ),
                Some("start copy"),
            ),
            Detail::Allocation(allocation) => {
                self.count_memory(allocation, work.cause.time)?;
                ("Allocations".to_owned(), None)
            }
        };
        let (packets, gpu, family) = (&mut self.packets, &mut self.gpu, work.domain().family);
        gpu.flows += 1;
        let flow = FIRST_FLOW + gpu.flows;
        // It lies inside the slice of the call that launched the work, if that call is traced.
        if let Some((name, &thread)) = launch.zip(self.threads.get(&work.cause.thread.thread_id)) {
            let title = packets.title(&format!("{}_launch", crate::gpu::file_stem(family)), name);
            packets.event(Edge::Instant, thread, work.cause.time, |event| {
                event.title(title, None);
                event.number(Key::CorrId, work.cause.correlation_id);
                event.start_flow(flow);
            })?;
        }
        let lanes = gpu
            .lanes
            .entry(track_name)
            .or_insert_with_key(|name| Lanes::new(gpu.process, name.clone()));
        // The two clocks agree only to some tens of nanoseconds, and Perfetto drops a flow that goes back.
        let start = if launch.is_some() {
            work.start.max(work.cause.time)
        } else {
            work.start
        };
        let end = start.saturating_add(work.duration());
        let (track, title) = (
            lanes.reserve(packets, start, end),
            packets.title(family, work.name()),
        );
        // Unfinished work may never have started, so it is only a mark at its launch.
        let edge = if work.is_finished {
            Edge::Begin
        } else {
            Edge::Instant
        };
        packets.event(edge, track, start, |event| {
            event.title(title, None);
            if launch.is_some() {
                event.end_flow(flow);
            }
            describe(event, work);
        })?;
        if work.is_finished {
            packets.event(Edge::End, track, end, |_| ())?;
        }
        Ok(())
    }

    fn count_memory(&mut self, allocation: &Allocation, time: u64) -> io::Result<()> {
        let Some(agent) = &allocation.agent else {
            return Ok(());
        };
        let counter = self.gpu.allocated.entry(agent.node).or_insert_with(|| {
            let name = format!("Allocated on {agent}");
            MemoryCounter {
                track: self.packets.byte_counter_track(self.gpu.process, &name),
                bytes: 0,
                counted: HashMap::new(),
            }
        });
        // An address that is allocated again was freed in a pause.
        let freed = counter.counted.remove(&allocation.address).unwrap_or(0);
        counter.bytes = counter.bytes.saturating_sub(freed);
        if !allocation.is_free() {
            counter.counted.insert(allocation.address, allocation.bytes);
            counter.bytes = counter.bytes.saturating_add(allocation.bytes);
        }
        self.packets
            .event(Edge::Count, counter.track, time, |event| {
                event.count(counter.bytes)
            })
            .map(drop)
    }
}

fn describe(event: &mut Event, work: &Work) {
    event.number(Key::BeginNs, work.start);
    event.number(Key::EndNs, work.end);
    event.number(Key::DeltaNs, work.duration());
    event.number(Key::Tid, work.cause.thread.thread_id.into());
    event.number(Key::Kind, work.domain().kind() as u64);
    event.number(Key::Operation, work.operation() as u64);
    event.number(Key::CorrId, work.cause.correlation_id);
    if let Some(ending) = work.unusual_ending() {
        event.text(Key::Ending, ending);
    }
    let mut add = |name, value| {
        event.field(Field {
            prefix: "",
            name,
            type_name: "",
            position: 0,
            value,
        })
    };
    let volume = |sizes: [u64; 3]| sizes.into_iter().fold(1, u64::saturating_mul);
    add("stream", Value::Unsigned(work.stream_id));
    match &work.detail {
        Detail::Dispatch(it) => [
            ("agent", it.agent.node),
            ("queue", it.queue_id),
            ("dispatch_id", it.id),
            ("kernel_id", it.kernel.id),
            ("private_segment_size", it.private_segment_size),
            ("group_segment_size", it.group_segment_size),
            ("workgroup_size", volume(it.workgroup)),
            ("grid_size", volume(it.grid)),
        ]
        .into_iter()
        .for_each(|(name, number)| add(name, Value::Unsigned(number))),
        Detail::Copy(it) => {
            add("copy_bytes", Value::Unsigned(it.bytes));
            add("src_address", Value::Address(it.source));
            add("dst_address", Value::Address(it.destination));
        }
        Detail::Allocation(it) => {
            add("allocation_size", Value::Unsigned(it.bytes));
            add("address", Value::Address(it.address));
        }
    }
}
