//! What every report must show beside its figures: losses, damage, and calls that never returned.

use roctap_reader::{Call, Ending, LossKind, Process, Trace};
use serde::Serialize;

use crate::gpu::work::{Outcome, Work};
use crate::marker_warnings::MarkerWarnings;
use crate::text::{printable, shorten};

/// Further calls in flight are only counted. `roctap print --in-flight` lists them all.
const MAX_LISTED: usize = 1000;
/// A program that forgets to close a range does so again and again.
const MAX_LISTED_RANGES: usize = 20;
/// Behind a kernel that hangs, a whole queue is unfinished. The first ones tell the story.
const MAX_LISTED_WORK: usize = 20;
const MAX_DESCRIPTION_CHARACTERS: usize = 1000;

#[derive(Default, Serialize)]
pub struct Caveats {
    /// Calls that were made but not stored. The warnings say why.
    pub lost_calls: u64,
    pub lost_kernels: u64,
    pub lost_copies: u64,
    pub lost_allocations: u64,
    /// Kernels and copies whose launch was stored, but not their end.
    pub work_with_lost_end: u64,
    pub warnings: Vec<String>,
    pub calls_in_flight: u64,
    /// Thread by thread, the innermost first.
    pub in_flight: Vec<InFlight>,
    /// Kernels and copies that were launched and never completed.
    pub unfinished_work: u64,
    /// In the order of their launches, each under its launching thread.
    pub unfinished: Vec<InFlight>,
    /// Whether there was any entry or work at all.
    #[serde(skip)]
    pub has_records: bool,
    #[serde(skip)]
    markers: MarkerWarnings,
    #[serde(skip)]
    untimed_work: u64,
}

#[derive(Serialize)]
pub struct InFlight {
    pub rank: Option<u32>,
    pub pid: u32,
    pub thread_id: u32,
    pub thread_name: String,
    pub start: u64,
    /// The function with its arguments.
    pub call: String,
    /// How long it is known to have lasted.
    pub duration: u64,
    /// It is a range that the program has not closed.
    pub is_range: bool,
    /// Its process had not ended when the trace was read.
    pub is_running: bool,
    /// How many equal ones its thread has open. The times are those of the oldest.
    pub count: u64,
}

impl Caveats {
    /// For a pass that did not reach its end.
    pub fn so_far(trace: &Trace) -> Self {
        Self::default().conclude(trace)
    }

    #[inline]
    pub(crate) fn notice(&mut self, call: &Call) {
        self.has_records = true;
        if call.ending == Ending::InFlight {
            self.add_in_flight(call);
        }
        if call.is_marker() {
            self.markers.notice(call);
        }
    }

    #[cold]
    fn add_in_flight(&mut self, call: &Call) {
        self.calls_in_flight += 1;
        self.list(InFlight {
            rank: call.process.rank,
            pid: call.process.pid,
            thread_id: call.thread_id(),
            thread_name: call.stream.thread_name.clone(),
            start: call.start,
            call: shorten(call.to_string(), MAX_DESCRIPTION_CHARACTERS),
            duration: call.duration(),
            is_range: call.is_marker(),
            is_running: call.process.is_running,
            count: 1,
        });
    }

    fn list(&mut self, new: InFlight) {
        let thread = |it: &InFlight| (it.rank, it.pid, it.thread_id);
        let of_thread = self
            .in_flight
            .iter_mut()
            .rev()
            .take_while(|it| thread(it) == thread(&new));
        let mut ranges = 0;
        for listed in of_thread {
            if listed.call == new.call {
                listed.count += new.count;
                listed.start = listed.start.min(new.start);
                listed.duration = listed.duration.max(new.duration);
                return;
            }
            ranges += usize::from(listed.is_range);
        }
        if self.in_flight.len() < MAX_LISTED && !(new.is_range && ranges >= MAX_LISTED_RANGES) {
            self.in_flight.push(new);
        }
    }

    #[inline]
    pub(crate) fn notice_work(&mut self, process: &Process, work: &Work) {
        self.has_records = true;
        match work.outcome() {
            Outcome::InFlight | Outcome::Abandoned => self.add_unfinished(process, work),
            Outcome::EndLost => self.work_with_lost_end += 1,
            Outcome::Untimed => self.untimed_work += 1,
            Outcome::Completed | Outcome::Refused => {}
        }
    }

    #[cold]
    fn add_unfinished(&mut self, process: &Process, work: &Work) {
        self.unfinished_work += 1;
        if self.unfinished.len() < MAX_LISTED_WORK {
            self.unfinished.push(InFlight {
                rank: process.rank,
                pid: process.pid,
                thread_id: work.cause().thread.thread_id,
                thread_name: work.cause().thread.thread_name.clone(),
                start: work.start(),
                call: shorten(work.to_string(), MAX_DESCRIPTION_CHARACTERS),
                duration: 0,
                is_range: false,
                is_running: process.is_running,
                count: 1,
            });
        }
    }

    /// Adds what another model found in later processes. Neither may be concluded yet.
    pub fn merge(&mut self, other: Self) {
        self.has_records |= other.has_records;
        for warning in other.warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        self.calls_in_flight += other.calls_in_flight;
        other.in_flight.into_iter().for_each(|each| self.list(each));
        self.unfinished_work += other.unfinished_work;
        self.unfinished.extend(other.unfinished);
        self.unfinished.truncate(MAX_LISTED_WORK);
        self.work_with_lost_end += other.work_with_lost_end;
        self.markers.merge(other.markers);
        self.untimed_work += other.untimed_work;
    }

    /// Adds the losses and the warnings. Damage is found while reading, so this comes last.
    pub fn conclude(mut self, trace: &Trace) -> Self {
        let lost = trace.lost();
        self.lost_calls = lost.count(LossKind::Call);
        self.lost_kernels = lost.count(LossKind::Kernel);
        self.lost_copies = lost.count(LossKind::Copy);
        self.lost_allocations = lost.count(LossKind::Allocation);
        self.warnings.splice(..0, trace.warnings());
        self.warnings.extend(self.markers.warnings());
        if let count @ 1.. = self.work_with_lost_end {
            self.warnings.push(format!("kernels and copies whose end was not recorded, which CSV files and statistics leave out: {count}"));
        }
        if let count @ 1.. = self.untimed_work {
            self.warnings.push(format!(
                "kernels and copies for which the GPU gave no valid times, which CSV files and statistics leave out: {count}"
            ));
        }
        self
    }

    /// Everything as lines that are safe for a terminal, the warnings last.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (listed, count, state) in [
            (&self.in_flight, self.calls_in_flight, "in flight"),
            (&self.unfinished, self.unfinished_work, "unfinished"),
        ] {
            lines.extend(listed.iter().map(|each| each.line(state)));
            let unlisted = count - listed.iter().map(|each| each.count).sum::<u64>();
            if unlisted > 0 {
                lines.push(format!(
                    "{state}: {unlisted} more, which `roctap print --in-flight` lists"
                ));
            }
        }
        lines.extend(self.warning_lines());
        lines
    }

    pub fn warning_lines(&self) -> impl Iterator<Item = String> {
        let line = |warning: &String| format!("warning: {}", printable(warning));
        self.warnings.iter().map(line)
    }
}

impl InFlight {
    fn line(&self, state: &str) -> String {
        let rank = self.rank.map(|rank| format!("rank {rank}, "));
        let count = (self.count > 1).then(|| format!(" ({} times)", self.count));
        format!(
            "{}: {}process {}, thread {} ({}): {}{}",
            match (self.is_range, self.is_running) {
                (true, true) => "still open",
                (true, false) => "never closed",
                (false, _) => state,
            },
            rank.unwrap_or_default(),
            self.pid,
            self.thread_id,
            printable(&self.thread_name),
            self.call,
            count.unwrap_or_default()
        )
    }
}
