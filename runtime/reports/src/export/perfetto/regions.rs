//! Slices for OpenMP's parallel regions and explicit tasks, and flows from a task's creation to its run.

use std::io;

use roctap_model::Entry;
use roctap_model::openmp::OpenMpEvent;

use super::packets::{Event, Packets, Title};
use super::slices::{Slices, Subject};

/// These slices are drawn from events that are in the file too, so they have their own category.
const CATEGORY: &str = "openmp_region";
/// Only reached when the events that end regions were not recorded.
const MAX_DEPTH: usize = 4096;
/// A process's number goes above the bits of an address.
const ADDRESS_BITS: u32 = 47;

pub struct Regions {
    parallel: Title,
    task: Title,
    process: u64,
}

impl Regions {
    pub fn new(packets: &mut Packets) -> Self {
        Self {
            parallel: packets.title(CATEGORY, "parallel region"),
            task: packets.title(CATEGORY, "task"),
            process: 0,
        }
    }

    /// `position` is the process's in the trace.
    pub fn begin_process(&mut self, position: u64) {
        self.process = position + 1;
    }

    /// Adds flows to the event's own instant.
    pub fn link(&self, instant: &mut Event, openmp: &OpenMpEvent) {
        match *openmp {
            OpenMpEvent::TaskCreated(address) => instant.start_flow(self.flow(address)),
            // A task cancelled before it ran must not leave its flow to the next with its address.
            OpenMpEvent::Switch {
                from,
                has_finished: true,
                ..
            } => instant.end_flow(self.flow(from)),
            _ => {}
        }
    }

    pub fn follow(
        &self,
        packets: &mut Packets,
        slices: &mut Slices,
        openmp: OpenMpEvent,
        entry: &Entry,
    ) -> io::Result<()> {
        let time = entry.call.start;
        let has_room = slices.open().len() < MAX_DEPTH;
        let running = slices
            .open()
            .rfind(|open| matches!(open, Subject::Task { .. }));
        match (openmp, running) {
            (OpenMpEvent::ParallelBegins, _) if has_room => {
                slices.begin(packets, Subject::ParallelRegion, time, |event| {
                    event.title(self.parallel, None);
                    entry.inputs().for_each(|it| event.argument(it));
                })
            }
            (OpenMpEvent::ParallelEnds, _) => end(packets, slices, Subject::ParallelRegion, time),
            // An untied task also goes back before it has finished, and runs again later.
            (
                OpenMpEvent::Switch {
                    from,
                    to,
                    has_finished,
                },
                Some(
                    task @ Subject::Task {
                        address,
                        interrupted,
                    },
                ),
            ) if from == address && (has_finished || to == interrupted) => {
                end(packets, slices, task, time)
            }
            (
                OpenMpEvent::Switch {
                    from,
                    to,
                    has_finished: false,
                },
                _,
            ) if has_room => {
                let task = Subject::Task {
                    address: to,
                    interrupted: from,
                };
                slices.begin(packets, task, time, |event| {
                    event.title(self.task, None);
                    event.end_flow(self.flow(to));
                })
            }
            _ => Ok(()),
        }
    }

    fn flow(&self, address: u64) -> u64 {
        address ^ self.process << ADDRESS_BITS
    }
}

fn end(packets: &mut Packets, slices: &mut Slices, region: Subject, time: u64) -> io::Result<()> {
    end_regions_inside(packets, slices, region, time)?;
    slices.end(packets, region, time, |_| {})
}

/// OpenMP's constructs nest, so a region still open inside one that ends has lost its last event.
pub fn end_regions_inside(
    packets: &mut Packets,
    slices: &mut Slices,
    outer: Subject,
    time: u64,
) -> io::Result<()> {
    loop {
        let innermost = slices.open().next_back();
        match innermost {
            Some(Subject::Entry(_)) | None => return Ok(()),
            Some(inner) if inner == outer || slices.open().all(|open| open != outer) => {
                return Ok(());
            }
            Some(inner) => slices.end(packets, inner, time, |_| {})?,
        }
    }
}
