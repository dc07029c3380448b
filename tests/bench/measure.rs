//! Ways to measure on a noisy machine.

use std::convert::Infallible;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use roctap_reader::{Ending, Trace};
use roctap_tests::{Cmd, Output, Scratch};

/// Runs all cases in turn, `rounds` times over, so that they share the machine's moods.
/// Returns the median of each.
pub fn interleaved<const N: usize>(rounds: usize, cases: [&dyn Fn() -> f64; N]) -> [f64; N] {
    samples(rounds, cases).map(|it| it[it.len() / 2])
}

/// The same, with the least of each. That is for a figure which other threads disturb in some runs.
pub fn best<const N: usize>(rounds: usize, cases: [&dyn Fn() -> f64; N]) -> [f64; N] {
    samples(rounds, cases).map(|it| it[0])
}

/// Sorted.
fn samples<const N: usize>(rounds: usize, cases: [&dyn Fn() -> f64; N]) -> [Vec<f64>; N] {
    let mut samples = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (case, samples) in cases.iter().zip(&mut samples) {
            samples.push(case());
        }
    }
    samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples
    })
}

/// The number at `position` among those that a workload printed.
pub fn printed(output: &Output, position: usize) -> f64 {
    let number = output
        .stdout
        .split_whitespace()
        .nth(position)
        .and_then(|word| word.parse().ok());
    number.unwrap_or_else(|| panic!("no number at {position}: {output}"))
}

/// From launch to exit. It waits without the harness's polling, which would round the time up.
pub fn seconds(command: Cmd) -> f64 {
    let mut elapsed = 0.0;
    command.with(|command: &mut Command| {
        let start = Instant::now();
        let status = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .unwrap();
        elapsed = start.elapsed().as_secs_f64();
        assert!(status.success(), "{command:?}: {status}");
        command
    });
    elapsed
}

/// Checks that a raw trace holds exactly `count` finished calls of `operation`, and removes it.
pub fn check_arrived(folder: &Path, operation: &str, count: u64) {
    let trace = Trace::open(&[folder]).unwrap();
    let mut arrived = 0;
    let Ok(()) = trace.for_each_call(|call| {
        arrived += u64::from(call.operation.name == operation && call.ending == Ending::Returned);
        Ok::<(), Infallible>(())
    });
    let mut warnings = trace.warnings();
    // That is what a measurement of a paused program wants.
    warnings.retain(|it| count > 0 || !it.starts_with("--selected-regions waited"));
    assert_eq!((arrived, warnings), (count, vec![]), "{operation}");
    fs::remove_dir_all(folder).unwrap();
}

pub fn callgrind(valgrind: Cmd, program: &Path, count: u64) -> Cmd {
    valgrind.args(CALLGRIND).arg(program).arg(count.to_string())
}

/// `run` leaves callgrind's file. The difference between two lengths of run leaves out start-up and exit.
pub fn instructions_for_one(scratch: &Scratch, count: u64, run: impl Fn(u64)) -> f64 {
    instructions_by_place(scratch, count, run).iter().sum()
}

/// The same outside the C library, and inside it.
pub fn instructions_by_place(scratch: &Scratch, count: u64, run: impl Fn(u64)) -> [f64; 2] {
    let [short, long] = [count, 2 * count].map(|count| {
        run(count);
        let counts = fs::read_to_string(scratch.join("counts")).unwrap();
        let (mut lines, mut is_in_libc, mut sums) = (counts.lines(), false, [0.0; 2]);
        while let Some(line) = lines.next() {
            if let Some(object) = line.strip_prefix("ob=") {
                is_in_libc = object.ends_with("/libc.so.6");
            } else if line.starts_with("calls=") {
                // The callee's own lines have that cost too.
                lines.next();
            } else if line.starts_with(|it: char| it.is_ascii_digit() || "+-*".contains(it)) {
                let cost = line.split(' ').nth(1).map_or(0.0, |it| it.parse().unwrap());
                sums[usize::from(is_in_libc)] += cost;
            }
        }
        let total = counts
            .lines()
            .find_map(|line| line.strip_prefix("summary: ")?.parse().ok());
        assert_eq!(Some(sums[0] + sums[1]), total);
        sums
    });
    [0, 1].map(|place| (long[place] - short[place]) / count as f64)
}

/// Without fair scheduling, a thread that spins keeps the one that it waits for from running.
pub const CALLGRIND: [&str; 4] = [
    "--tool=callgrind",
    "--callgrind-out-file=counts",
    "--fair-sched=yes",
    "--compress-strings=no",
];
