//! `ring/server.c` under roctap, and what must hold of any trace of it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use roctap_tests::{Build, Call, MARK, Output, Recorded, Rocr, Running, Scratch};
use rustix::process::Pid;

pub struct Server {
    pub running: Running,
    pub scratch: Scratch,
    pub pid: Pid,
}

impl Server {
    /// `buffers` is what `ROCTAP_BUFFERS` says.
    pub fn start(flags: &str, arguments: &str, buffers: &str) -> Self {
        let build = Build::fixture("ring/server.c")
            .installed()
            .rocr(&Rocr::system());
        let (program, scratch) = (
            build.flag("-lrocprofiler-sdk-roctx").program(),
            Scratch::new(),
        );
        let run = scratch
            .trace(&Vec::from_iter(flags.split(' ')), program)
            .args(arguments.split(' '));
        let running = run.env("ROCTAP_BUFFERS", buffers).standin().spawn();
        running.wait_for_stdout("\n");
        let pid = Pid::from_raw(running.stdout().trim().parse().unwrap()).unwrap();
        Self {
            running,
            scratch,
            pid,
        }
    }

    #[track_caller]
    pub fn roctap(&self, words: &str) -> Output {
        self.scratch.roctap().args(words.split(' ')).succeed()
    }

    /// For each busy thread, the number of its last call that has returned.
    pub fn progress(&self) -> [i64; 3] {
        bytemuck::pod_read_unaligned(&fs::read(self.scratch.join("progress")).unwrap()[..24])
    }
}

/// How many times a test kills or copies. `ROCTAP_TEST_KILLS=200` makes the long version.
pub fn moments(usual: usize) -> usize {
    std::env::var("ROCTAP_TEST_KILLS").map_or(usual, |count| count.parse().unwrap())
}

/// The numbers of each named thread's calls. None is torn or doubled, and nothing is amiss but the ring.
#[track_caller]
pub fn numbers(trace: &Path) -> (Recorded, BTreeMap<String, Vec<i64>>) {
    let trace = roctap_reader::Trace::open(&[trace]).unwrap();
    let recorded = Recorded::from(&trace);
    let is_expected =
        |it: &String| it.contains("the trace is complete from") || it.contains("still running");
    assert!(
        recorded.warnings.iter().all(is_expected),
        "{:?}",
        recorded.warnings
    );
    assert!(trace.lost().is_empty());
    let streams = trace.processes.iter().flat_map(|it| &it.streams);
    let names = BTreeMap::from_iter(streams.map(|it| (it.thread_id, it.thread_name.clone())));
    let mut found = BTreeMap::<_, Vec<i64>>::new();
    let is_numbered = |call: &&Call| call.name == MARK || call.name == "hsa_signal_cas_relaxed";
    for call in recorded.calls.iter().filter(is_numbered) {
        let (name, number) = (&names[&call.thread], call.number(call.arguments.len() - 1));
        let is_swap = number % 7 == 0 && name != "quiet";
        assert!(
            if is_swap {
                call.number(1) == -number
            } else {
                call.name == MARK
            },
            "{call:?}"
        );
        let earlier = found.entry(name.clone()).or_default();
        assert!(earlier.last() < Some(&number), "{call:?}");
        earlier.push(number);
    }
    (recorded, found)
}

pub fn gaps(numbers: &[i64]) -> usize {
    numbers.windows(2).filter(|it| it[1] != it[0] + 1).count()
}

/// By its length or by its blocks. One of those may be the file system's own.
pub fn largest_file(trace: &Path) -> u64 {
    use std::os::unix::fs::MetadataExt;
    let files = fs::read_dir(trace)
        .unwrap()
        .map(|it| it.unwrap().metadata().unwrap());
    files
        .map(|it| it.len().max((it.blocks() * 512).saturating_sub(4096)))
        .max()
        .unwrap()
}
