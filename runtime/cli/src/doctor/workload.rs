//! The program that the doctor runs: memsets and copies on several streams of each GPU.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;

use super::child::die_with_parent;
use super::hip::{Buffer, Event, Hip, Stream};
use super::journal::{Gpu, Journal, Kind, Operation, Route, Runtime};

const STREAMS: usize = 4;
const ROUNDS: usize = 4;
/// Large enough that HIP leaves a copy to the GPU, and does not do it with the processor.
const BUFFER_BYTES: usize = 1 << 20;
const PAGE_BYTES: usize = 4096;
/// Many short ones, so that one is likely to run undisturbed.
const BATCHES: usize = 20;
const MEMSETS_IN_BATCH: usize = 100;

#[derive(Args)]
pub struct WorkloadVerb {
    journal: PathBuf,
    hip: Option<PathBuf>,
}

impl WorkloadVerb {
    pub fn run(self) -> Result<ExitCode> {
        die_with_parent()?;
        let mut journal = Journal::default();
        match self.work(&mut journal) {
            Ok(()) => {
                journal.is_complete = true;
                journal.stage = "exiting".into();
            }
            Err(error) => journal.error = Some(format!("{error:#}")),
        }
        journal.save(&self.journal)?;
        Ok(ExitCode::from(u8::from(!journal.is_complete)))
    }

    fn work(&self, journal: &mut Journal) -> Result<()> {
        let begin = |journal: &mut Journal, stage: String| {
            journal.stage = stage;
            (journal.save(&self.journal))
                .with_context(|| format!("cannot write {}", self.journal.display()))
        };
        begin(journal, "starting HIP".into())?;
        let mut hip = Hip::load(self.hip.as_deref())?;
        // Without a GPU some releases give no version, and counting the GPUs then says why.
        let hip_version = hip.version().unwrap_or(0);
        journal.runtime = Some(Runtime {
            hip_version,
            hip_library: loaded_file("libamdhip64"),
            rocr_library: loaded_file("libhsa-runtime64"),
        });
        for gpu in 0..hip.gpu_count()? {
            let [name, pci_address] = hip.name_and_pci_address(gpu)?;
            journal.gpus.push(Gpu { name, pci_address });
        }
        for gpu in 0..journal.gpus.len() {
            begin(journal, format!("moving data on GPU {gpu}"))?;
            hip.use_gpu(gpu)?;
            let streams = (0..STREAMS).map(|_| hip.stream());
            let streams = streams.collect::<Result<Vec<_>>>()?;
            move_data(&mut hip, gpu, &streams, journal)?;
            begin(journal, format!("timing memsets on GPU {gpu}"))?;
            time_memsets(&mut hip, gpu, &streams, journal)?;
        }
        journal.calls = hip.call_counts();
        Ok(())
    }
}

/// One stream's buffers.
struct Buffers {
    sent: Buffer,
    first: Buffer,
    second: Buffer,
    /// What came back from the host, from within the GPU, and from the memset.
    received: [Buffer; 3],
}

enum Step<'b> {
    Copy(&'b Buffer, &'b Buffer),
    Memset(&'b Buffer, u8),
}

impl Buffers {
    fn new(hip: &mut Hip, bytes: usize) -> Result<Self> {
        let [sent, a, b, c] = [(); 4].map(|()| hip.host_buffer(bytes));
        Ok(Self {
            sent: sent?,
            first: hip.gpu_buffer(bytes)?,
            second: hip.gpu_buffer(bytes)?,
            received: [a?, b?, c?],
        })
    }

    /// Each step needs the one before it, so work that ran out of order gives wrong data.
    fn steps(&self, value: u8) -> [Step<'_>; 6] {
        [
            Step::Copy(&self.sent, &self.first),
            Step::Copy(&self.first, &self.received[0]),
            Step::Copy(&self.first, &self.second),
            Step::Copy(&self.second, &self.received[1]),
            Step::Memset(&self.first, value),
            Step::Copy(&self.first, &self.received[2]),
        ]
    }

    fn verify(&mut self, hip: &mut Hip, value: u8) -> Result<[(Route, bool); 3]> {
        let sent = &*hip.contents(&mut self.sent)?;
        let [from_host, within, set] = &mut self.received;
        Ok([
            (Route::FromHost, hip.contents(from_host)? == sent),
            (Route::WithinGpu, hip.contents(within)? == sent),
            (
                Route::Memset,
                hip.contents(set)?.iter().all(|&it| it == value),
            ),
        ])
    }
}

impl Step<'_> {
    fn queue(&self, hip: &mut Hip, gpu: usize, stream: Stream) -> Result<Operation> {
        let (kind, bytes) = match *self {
            Self::Memset(buffer, value) => {
                hip.memset(buffer, value, stream)?;
                (Kind::Memset, buffer.bytes)
            }
            Self::Copy(from, to) => {
                hip.copy(from, to, stream)?;
                let kind = match (from.is_on_host, to.is_on_host) {
                    (true, _) => Kind::HostToDevice,
                    (_, true) => Kind::DeviceToHost,
                    _ => Kind::DeviceToDevice,
                };
                (kind, to.bytes)
            }
        };
        Ok(Operation {
            kind,
            gpu,
            bytes: bytes as u64,
            events: None,
        })
    }
}

/// Runs every step between two events, and reads the results back.
fn move_data(hip: &mut Hip, gpu: usize, streams: &[Stream], journal: &mut Journal) -> Result<()> {
    // The sizes differ, so that a copy which is taken for another stream's shows.
    let all = (0..streams.len()).map(|it| Buffers::new(hip, BUFFER_BYTES + it * PAGE_BYTES));
    let mut all = all.collect::<Result<Vec<_>>>()?;
    let origin = hip.record_event(streams[0])?;
    let mut random = fastrand::Rng::with_seed(gpu as u64);
    for round in 0..ROUNDS {
        let value = |stream: usize| (1 + round * STREAMS + stream) as u8;
        for buffers in &mut all {
            random.fill(hip.contents(&mut buffers.sent)?);
        }
        let mut queued: Vec<(Operation, [Event; 2])> = Vec::new();
        for (number, (buffers, &stream)) in all.iter().zip(streams).enumerate() {
            let mut before = hip.record_event(stream)?;
            for step in buffers.steps(value(number)) {
                let operation = step.queue(hip, gpu, stream)?;
                let after = hip.record_event(stream)?;
                queued.push((operation, [before, after]));
                before = after;
            }
        }
        for (number, buffers) in all.iter_mut().enumerate() {
            journal.buffers.extend(buffers.verify(hip, value(number))?);
        }
        for (mut operation, events) in queued {
            let [before, after] = events.map(|it| hip.nanoseconds_between(origin, it));
            operation.events = Some([before?, after?]);
            journal.operations.push(operation);
        }
    }
    Ok(())
}

/// These have no events between them, so HIP launches them as it does most kernels.
fn time_memsets(
    hip: &mut Hip,
    gpu: usize,
    streams: &[Stream],
    journal: &mut Journal,
) -> Result<()> {
    let buffers = streams
        .iter()
        .map(|&it| Ok((hip.gpu_buffer(PAGE_BYTES)?, it)));
    let buffers = buffers.collect::<Result<Vec<_>>>()?;
    let mut quickest = Duration::MAX;
    for _ in 0..BATCHES {
        let start = Instant::now();
        for (buffer, stream) in buffers.iter().cycle().take(MEMSETS_IN_BATCH) {
            let operation = Step::Memset(buffer, 1).queue(hip, gpu, *stream)?;
            journal.operations.push(operation);
        }
        hip.synchronize()?;
        quickest = quickest.min(start.elapsed());
    }
    journal
        .memset_times
        .push(quickest / MEMSETS_IN_BATCH as u32);
    Ok(())
}

/// The file behind any links, whose name has its full version.
fn loaded_file(stem: &str) -> Option<PathBuf> {
    let maps = fs::read("/proc/self/maps").ok()?;
    let maps = String::from_utf8_lossy(&maps);
    let mut paths = maps
        .lines()
        .filter_map(|line| Some(Path::new(&line[line.find('/')?..])));
    let has_stem = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(stem.as_bytes());
    paths
        .find(|it| it.file_name().is_some_and(has_stem))
        .map(Path::to_owned)
}
