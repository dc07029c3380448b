//! Calls in the order in which they began, as strace shows them.

mod gpu;

use std::collections::{HashMap, VecDeque};
use std::io::{self, Write};

use roctap_reader::{Call, Ending, Phase, Process, Stream, Trace};

use crate::Findings;
use crate::entry::{Entry, Labels};
use crate::pass::STEPS_BETWEEN_PROGRESS;
use crate::text::{Duration, printable};

/// Lines wait for the end of a call before them, up to these limits. Then the call takes two lines.
const MAX_WAITING_LINES: usize = 10_000;
const MAX_WAITING_BYTES: usize = 8 << 20;
const MAX_INDENTED_DEPTH: usize = 32;

/// With neither set, every call is shown.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    pub failed: bool,
    pub in_flight: bool,
}

impl Filter {
    fn shows_all(self) -> bool {
        !self.failed && !self.in_flight
    }

    fn shows(self, call: &Call) -> bool {
        self.shows_all()
            || (self.failed && (call.failed() || call.ending == Ending::Unwound))
            || (self.in_flight && call.ending == Ending::InFlight)
    }
}

pub fn print(
    trace: &Trace,
    filter: Filter,
    out: &mut dyn Write,
    progress: &dyn Fn() -> io::Result<()>,
) -> io::Result<Findings> {
    let lines = Lines {
        origin: trace
            .processes
            .iter()
            .map(|process| process.start)
            .min()
            .unwrap_or(0),
        names_process: trace.processes.len() > 1,
    };
    let (mut labels, mut findings, mut queue) =
        (Labels::default(), Findings::default(), Queue::default());
    let mut merged = trace.merged();
    let mut work = gpu::Listing::new(&lines, filter);
    let mut steps = 0_u64;
    while let Some(step) = merged.next_step() {
        let (call, key) = (step.call, (step.call.stream as *const _, step.call.id));
        let mut line = Vec::new();
        if crate::gpu::is_event(call) {
            work.take(call, &mut queue, &mut findings)?;
        } else if step.phase == Phase::Begin {
            if filter.shows_all() {
                lines.write_start(&mut line, call, call.start)?;
                writeln!(line, "{call} <unfinished ...>")?;
            }
            queue.push(Some(key), line);
        } else {
            findings.notice(call);
            let place = queue.waiting.remove(&key);
            if filter.shows(call) {
                let is_resumed = filter.shows_all() && step.phase == Phase::End && place.is_none();
                lines.write_whole(&mut line, &labels.entry(call), is_resumed)?;
            }
            match place {
                Some(place) => queue.complete(place, line),
                None => queue.push(None, line),
            }
        }
        queue.write_ready(out)?;
        steps += 1;
        if steps.is_multiple_of(STEPS_BETWEEN_PROGRESS) {
            progress()?;
        }
    }
    work.finish(&mut queue, &mut findings)?;
    queue.write_ready(out)?;
    out.flush()?;
    Ok(findings.conclude(trace))
}

struct Lines {
    origin: u64,
    names_process: bool,
}

impl Lines {
    fn write_start(&self, line: &mut Vec<u8>, call: &Call, time: u64) -> io::Result<()> {
        self.write_place(line, (call.process, call.stream), time, call.depth)
    }

    fn write_place(
        &self,
        line: &mut Vec<u8>,
        (process, thread): (&Process, &Stream),
        time: u64,
        depth: usize,
    ) -> io::Result<()> {
        let elapsed = std::time::Duration::from_nanos(time.saturating_sub(self.origin));
        write!(
            line,
            "{}.{:09} [",
            elapsed.as_secs(),
            elapsed.subsec_nanos()
        )?;
        if let Some(rank) = process.rank {
            write!(line, "rank {rank} ")?;
        }
        if self.names_process {
            write!(line, "{}/", process.pid)?;
        }
        let indent = 2 * depth.min(MAX_INDENTED_DEPTH);
        write!(line, "{}] {:indent$}", thread.thread_id, "")
    }

    fn write_whole(&self, line: &mut Vec<u8>, entry: &Entry, is_resumed: bool) -> io::Result<()> {
        let call = entry.call;
        self.write_start(line, call, if is_resumed { call.end } else { call.start })?;
        write!(
            line,
            "{}{call}",
            if is_resumed { "<... resumed> " } else { "" }
        )?;
        for change in entry.changes() {
            write!(
                line,
                " {}{}={}",
                change.prefix,
                printable(change.name),
                change.value
            )?;
        }
        if let Some(result) = call.result() {
            write!(line, " = {result}")?;
        }
        let duration = Duration(call.duration(), None);
        match (entry.unusual_ending(), call.ending) {
            (None, _) if entry.is_instant() => writeln!(line),
            (None, _) => writeln!(line, " <{duration}>"),
            (Some(how), Ending::InFlight | Ending::Unknown) => writeln!(line, " <{how}>"),
            (Some(how), _) => writeln!(line, " <{duration}, {how}>"),
        }
    }
}

type Key = (*const Stream, u64);

/// Lines in order, of which those with a key still lack their call's end.
#[derive(Default)]
struct Queue {
    lines: VecDeque<(Option<Key>, Vec<u8>)>,
    /// The number of each such line, counting those already written.
    waiting: HashMap<Key, usize>,
    written: usize,
    bytes: usize,
}

impl Queue {
    fn push(&mut self, key: Option<Key>, line: Vec<u8>) {
        self.waiting
            .extend(key.map(|key| (key, self.written + self.lines.len())));
        self.bytes += line.len();
        self.lines.push_back((key, line));
    }

    fn complete(&mut self, place: usize, line: Vec<u8>) {
        self.bytes += line.len();
        let (_, unfinished) =
            std::mem::replace(&mut self.lines[place - self.written], (None, line));
        self.bytes -= unfinished.len();
    }

    fn write_ready(&mut self, out: &mut dyn Write) -> io::Result<()> {
        loop {
            let is_full = self.lines.len() > MAX_WAITING_LINES || self.bytes > MAX_WAITING_BYTES;
            let Some((key, line)) = self.lines.pop_front_if(|(key, _)| key.is_none() || is_full)
            else {
                return Ok(());
            };
            if let Some(key) = key {
                self.waiting.remove(&key);
            }
            self.written += 1;
            self.bytes -= line.len();
            out.write_all(&line)?;
        }
    }
}
