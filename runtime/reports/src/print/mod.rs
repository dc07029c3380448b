//! Calls and GPU work in the order in which they began, as strace shows them.

mod queue;

use std::io::{self, Write};
use std::sync::Arc;

use roctap_model::gpu::{Activity, Outcome, Work};
use roctap_model::text::printable;
use roctap_model::{Caveats, Entry, Model, Progress, Stack, Visitor};
use roctap_reader::{Call, Ending, Process, Stream, Trace};

use self::queue::Queue;
use crate::text::Duration;

const MAX_INDENTED_DEPTH: usize = 32;

/// Without `failed` and `in_flight`, every allowed call is shown. With either, stacks are too.
#[derive(Clone, Copy)]
pub struct Filter<'f> {
    pub failed: bool,
    pub in_flight: bool,
    /// Whether calls, markers or work of this name may be shown at all.
    pub allows: &'f dyn Fn(&str) -> bool,
}

impl Filter<'_> {
    fn shows_all(self) -> bool {
        !self.failed && !self.in_flight
    }

    fn shows(self, call: &Call) -> bool {
        self.shows_all()
            || (self.failed && (call.failed() || call.ending == Ending::Unwound))
            || (self.in_flight && call.ending == Ending::InFlight)
    }

    fn chooses(self, work: &Work) -> bool {
        match work.outcome() {
            Outcome::Refused => self.failed,
            Outcome::InFlight | Outcome::Abandoned => self.in_flight,
            Outcome::Completed | Outcome::Untimed | Outcome::EndLost => false,
        }
    }
}

pub fn print(
    trace: &Trace,
    presentation: roctap_model::Presentation,
    filter: Filter,
    out: &mut dyn Write,
    progress: Progress,
) -> io::Result<Caveats> {
    let lines = Lines {
        origin: trace
            .processes
            .iter()
            .map(|process| process.start)
            .min()
            .unwrap_or(0),
        names_process: trace.processes.len() > 1,
    };
    let mut listing = Listing {
        lines,
        filter,
        queue: Queue::default(),
        out,
    };
    let caveats = Model::new(presentation).read_in_time_order(trace, &mut listing, progress)?;
    listing.queue.write_ready(listing.out)?;
    listing.out.flush().map(|()| caveats)
}

struct Listing<'o> {
    lines: Lines,
    filter: Filter<'o>,
    queue: Queue,
    out: &'o mut dyn Write,
}

impl Visitor for Listing<'_> {
    fn begin(&mut self, entry: &Entry) -> io::Result<()> {
        if !(self.filter.allows)(entry.name()) {
            return Ok(());
        }
        let (call, mut line) = (entry.call, self.queue.empty_line());
        if self.filter.shows_all() {
            self.lines.write_start(&mut line, call, call.start)?;
            writeln!(line, "{call} <unfinished ...>")?;
        }
        self.queue.push(Some((call.stream, call.id)), line);
        self.queue.write_ready(self.out)
    }

    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        if !(self.filter.allows)(entry.name()) {
            return Ok(());
        }
        let (call, mut line) = (entry.call, self.queue.empty_line());
        let place = self.queue.take_place((call.stream, call.id));
        if self.filter.shows(call) {
            let is_resumed = self.filter.shows_all() && !entry.is_instant() && place.is_none();
            self.lines.write_whole(&mut line, entry, is_resumed)?;
            if !self.filter.shows_all() {
                write_stack(&mut line, entry.stack())?;
            }
        }
        self.queue.complete(place, line);
        self.queue.write_ready(self.out)
    }

    /// Work has a line where it was launched.
    fn activity(&mut self, process: &Process, activity: &Activity) -> io::Result<()> {
        let (Activity::Launch(work) | Activity::Work(work) | Activity::Refused(work)) = activity
        else {
            return Ok(());
        };
        let is_launch = matches!(activity, Activity::Launch(_));
        if !(self.filter.allows)(&work.label.name)
            || !self.filter.shows_all() && (is_launch || !self.filter.chooses(work))
        {
            return Ok(());
        }
        let (cause, mut line) = (work.cause(), self.queue.empty_line());
        let place = (process, cause.thread);
        self.lines
            .write_place(&mut line, place, cause.time, cause.depth())?;
        match work.unusual_ending() {
            _ if is_launch => writeln!(line, "{work} <unfinished ...>"),
            Some(ending) => writeln!(line, "{work} <{ending}>"),
            None => writeln!(
                line,
                "{work} <{}>",
                Duration(work.duration().unwrap_or(0), None)
            ),
        }?;
        if !self.filter.shows_all() {
            write_stack(&mut line, work.stack())?;
        }
        if is_launch {
            self.queue.push(Some((cause.thread, work.id())), line);
        } else {
            let place = self.queue.take_place((cause.thread, work.id()));
            self.queue.complete(place, line);
            // The trace is over, so the lines that wait are about to get their endings too.
            if matches!(work.outcome(), Outcome::InFlight | Outcome::EndLost) {
                return Ok(());
            }
        }
        self.queue.write_ready(self.out)
    }
}

fn write_stack(out: &mut Vec<u8>, stack: Option<Arc<Stack>>) -> io::Result<()> {
    let mut frames = stack.iter().flat_map(|it| &it.frames).enumerate();
    frames.try_for_each(|(depth, frame)| {
        writeln!(out, "    #{depth} {}", printable(&frame.to_string()))
    })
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
