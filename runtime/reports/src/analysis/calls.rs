//! Adds up the calls that the program made itself, without those that a runtime makes for it.

use std::collections::BTreeMap;

use roctap_model::{Entry, Statistics};
use rustc_hash::FxHashMap;

use super::profile::Calls;

/// A call inside another is the runtime's. If the process uses a higher runtime, so is a system call
/// that no other call of its thread follows: it is on one of the runtime's threads, or shuts it down.
#[derive(Default)]
pub struct OwnCalls {
    /// By label, the system calls since the thread's last other call.
    trailing: FxHashMap<usize, Statistics>,
    /// Those of the earlier threads.
    doubtful: FxHashMap<usize, Statistics>,
    uses_runtime: bool,
}

type All = BTreeMap<usize, Calls>;

fn keep(calls: &mut FxHashMap<usize, Statistics>, all: &mut All) {
    for (label, times) in calls.drain() {
        all.entry(label)
            .and_modify(|calls| calls.times.merge(&times));
    }
}

impl OwnCalls {
    /// For an outermost call, or a scope of OpenMP's. `all` has its label.
    #[inline]
    pub fn add(&mut self, entry: &Entry, all: &mut All) {
        let (label, call) = (entry.label, entry.call);
        if label.is_system && !label.is_openmp {
            return self.trailing.entry(label.index).or_default().add(call);
        }
        let Some(calls) = all.get_mut(&label.index) else {
            return;
        };
        if label.is_openmp {
            return calls.times.add_duration(call.self_time(), call.self_time());
        }
        calls.times.add(call);
        self.uses_runtime = true;
        if !self.trailing.is_empty() {
            keep(&mut self.trailing, all);
        }
    }

    pub fn end_thread(&mut self) {
        for (label, times) in self.trailing.drain() {
            self.doubtful.entry(label).or_default().merge(&times);
        }
    }

    pub fn end_process(mut self, all: &mut All) {
        self.end_thread();
        if !self.uses_runtime {
            keep(&mut self.doubtful, all);
        }
    }
}
