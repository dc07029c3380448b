//! The IDs and tracks of all processes and threads, which every part of the file must agree on.

use std::collections::HashMap;
use std::path::PathBuf;

use roctap_reader::{Process, Trace};

use crate::export::ids::UniqueIds;

#[derive(Default)]
pub struct Processes(HashMap<PathBuf, Ids>);

pub struct Ids {
    /// Its position in the trace.
    pub position: u64,
    pub own: Id,
    /// By their real IDs.
    pub threads: HashMap<u32, Id>,
}

#[derive(Clone, Copy)]
pub struct Id {
    /// The real one, unless another host has it too.
    pub shown: u32,
    /// Counts from 1 among all processes and threads.
    pub track: u64,
}

impl Processes {
    pub fn of(trace: &Trace) -> Self {
        let (mut pids, mut tids, mut tracks) = (UniqueIds::default(), UniqueIds::default(), 0);
        let mut id = |shown| {
            tracks += 1;
            Id {
                shown,
                track: tracks,
            }
        };
        let ids_of = |(position, process): (u64, &Process)| {
            let (own, mut threads) = (id(pids.claim(process.pid)), HashMap::new());
            for real in process
                .streams
                .iter()
                .filter(|it| !it.is_detached)
                .map(|it| it.thread_id)
            {
                // Perfetto knows a main thread by its having the ID of its process.
                let wanted = if real == process.pid { own.shown } else { real };
                threads
                    .entry(real)
                    .or_insert_with(|| id(tids.claim(wanted)));
            }
            (
                process.path.clone(),
                Ids {
                    position,
                    own,
                    threads,
                },
            )
        };
        Self((0..).zip(&trace.processes).map(ids_of).collect())
    }

    pub fn get(&self, process: &Process) -> &Ids {
        &self.0[&process.path]
    }
}
