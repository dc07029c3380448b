//! What every report must show beside its figures: losses, damage, and calls that never returned.

use roctap_reader::{Call, Ending, Trace};
use serde::Serialize;

use crate::markers::Oddities;
use crate::text::{printable, shorten};

/// Further calls in flight are only counted. `roctap print --in-flight` lists them all.
const MAX_LISTED: usize = 1000;
const MAX_DESCRIPTION_CHARACTERS: usize = 1000;

#[derive(Default, Serialize)]
pub struct Findings {
    /// Calls that were made but not stored. The warnings say why.
    pub lost_calls: u64,
    pub warnings: Vec<String>,
    pub calls_in_flight: u64,
    /// Thread by thread, the innermost first.
    pub in_flight: Vec<InFlight>,
    /// Whether there were too many different marker messages to count each apart.
    #[serde(skip)]
    pub has_pooled_messages: bool,
    #[serde(skip)]
    oddities: Oddities,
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
            self.oddities.notice(call);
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

    /// Damage is found while reading, so this comes last.
    pub(crate) fn conclude(mut self, trace: &Trace) -> Self {
        self.lost_calls = trace.lost_calls();
        self.warnings = trace.warnings();
        self.warnings.extend(self.oddities.warnings());
        self
    }

    /// Everything as lines that are safe for a terminal, the warnings last.
    pub fn lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.in_flight.iter().map(InFlight::line).collect();
        let unlisted = self.calls_in_flight - self.in_flight.len() as u64;
        if unlisted > 0 {
            lines.push(format!(
                "in flight: {unlisted} more, which `roctap print --in-flight` lists"
            ));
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
    fn line(&self) -> String {
        let rank = self.rank.map(|rank| format!("rank {rank}, "));
        format!(
            "{}: {}process {}, thread {} ({}): {}",
            if self.is_range {
                "never closed"
            } else {
                "in flight"
            },
            rank.unwrap_or_default(),
            self.pid,
            self.thread_id,
            printable(&self.thread_name),
            self.call
        )
    }
}
