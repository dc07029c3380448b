//! Cuts a trace into shares that can be read apart. The cuts depend only on the trace, so the
//! result is the same on any number of cores.

use std::ops::Range;

use roctap_reader::{Process, Stream, Trace};

/// Below this, a thread of its own does not pay.
pub const LEAST_BYTES: u64 = 2 << 20;
/// A share has about this part of a large trace. Each has names of its own, which take memory.
const FRACTION: u64 = 64;

#[derive(Debug, PartialEq)]
pub enum Share {
    /// Whole ones, by their positions in the trace.
    Processes(Range<usize>),
    /// The entries of some threads of a large process.
    Threads {
        process: usize,
        streams: Range<usize>,
    },
    /// What is left of that process: the streams from this one on, and the GPU's work.
    Rest { process: usize, first_stream: usize },
}

pub fn of(trace: &Trace) -> Vec<Share> {
    let size = LEAST_BYTES.max(trace.record_bytes() / FRACTION);
    let (mut shares, mut filled) = (Vec::new(), 0);
    for (position, process) in trace.processes.iter().enumerate() {
        let groups = groups_of(process, size);
        if let [_, .., last] = &groups[..] {
            let first_stream = last.end;
            shares.extend(groups.into_iter().map(|streams| Share::Threads {
                process: position,
                streams,
            }));
            shares.push(Share::Rest {
                process: position,
                first_stream,
            });
            continue;
        }
        match shares.last_mut() {
            Some(Share::Processes(earlier)) if filled < size => earlier.end += 1,
            _ => {
                shares.push(Share::Processes(position..position + 1));
                filled = 0;
            }
        }
        filled += process
            .streams
            .iter()
            .map(Stream::record_bytes)
            .sum::<u64>();
    }
    shares
}

/// Its threads in runs of at least `size` bytes. What is left over goes with the last.
fn groups_of(process: &Process, size: u64) -> Vec<Range<usize>> {
    let threads = process.streams.iter().take_while(|it| !it.is_detached);
    let (mut groups, mut start, mut filled) = (Vec::new(), 0, 0);
    for (end, stream) in (1..).zip(threads.clone()) {
        filled += stream.record_bytes();
        if filled >= size {
            groups.push(start..end);
            (start, filled) = (end, 0);
        }
    }
    if let Some(last) = groups.last_mut() {
        last.end = threads.count();
    }
    groups
}
