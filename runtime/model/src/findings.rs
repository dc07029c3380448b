//! What every report must show beside its figures: losses, damage, and calls that never returned.

use roctap_reader::{Call, Ending, Process, Trace};
use serde::Serialize;

use crate::gpu::work::{Outcome, Work};
use crate::marker_warnings::MarkerWarnings;
use crate::text::{printable, shorten};

/// Further calls in flight are only counted. `roctap print --in-flight` lists them all.
const MAX_LISTED: usize = 1000;
/// Behind a kernel that hangs, a whole queue is unfinished. The first ones tell the story.
const MAX_LISTED_WORK: usize = 20;
const MAX_DESCRIPTION_CHARACTERS: usize = 1000;

#[derive(Default, Serialize)]
pub struct Findings {
    /// Calls that were made but not stored. The warnings say why.
    pub lost_calls: u64,
    pub warnings: Vec<String>,
    pub calls_in_flight: u64,
    /// Thread by thread, the innermost first.
    pub in_flight: Vec<InFlight>,
    /// Kernels and copies that were launched and never completed.
    pub unfinished_work: u64,
    /// In the order of their launches, each under its launching thread.
    pub unfinished: Vec<InFlight>,
    /// Whether there were too many different marker messages to count each apart.
    #[serde(skip)]
    pub has_pooled_messages: bool,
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
    /// It is a range that the program never closed.
    pub is_range: bool,
}

impl Findings {
    /// For a pass that did not reach its end.
    pub fn so_far(trace: &Trace) -> Self {
        Self::default().conclude(trace)
    }

    #[inline]
    pub(crate) fn notice(&mut self, call: &Call) {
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
        if self.in_flight.len() < MAX_LISTED {
            self.in_flight.push(InFlight {
                rank: call.process.rank,
                pid: call.process.pid,
                thread_id: call.thread_id(),
                thread_name: call.stream.thread_name.clone(),
                start: call.start,
                call: shorten(call.to_string(), MAX_DESCRIPTION_CHARACTERS),
                is_range: call.is_marker(),
            });
        }
    }

    #[inline]
    pub(crate) fn notice_work(&mut self, process: &Process, work: &Work) {
        match work.outcome() {
            Outcome::InFlight | Outcome::Abandoned => self.add_unfinished(process, work),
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
                is_range: false,
            });
        }
    }

    /// Adds what another model found in later processes. Neither may be concluded yet.
    pub fn merge(&mut self, other: Self) {
        self.calls_in_flight += other.calls_in_flight;
        self.in_flight.extend(other.in_flight);
        self.in_flight.truncate(MAX_LISTED);
        self.unfinished_work += other.unfinished_work;
        self.unfinished.extend(other.unfinished);
        self.unfinished.truncate(MAX_LISTED_WORK);
        self.has_pooled_messages |= other.has_pooled_messages;
        self.markers.merge(other.markers);
        self.untimed_work += other.untimed_work;
    }

    /// Adds the losses and the warnings. Damage is found while reading, so this comes last.
    pub fn conclude(mut self, trace: &Trace) -> Self {
        self.lost_calls = trace.lost_calls();
        self.warnings = trace.warnings();
        self.warnings.extend(self.markers.warnings());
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
            let unlisted = count - listed.len() as u64;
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
        format!(
            "{}: {}process {}, thread {} ({}): {}",
            if self.is_range { "never closed" } else { state },
            rank.unwrap_or_default(),
            self.pid,
            self.thread_id,
            printable(&self.thread_name),
            self.call
        )
    }
}
