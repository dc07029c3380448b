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
    let mut samples = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (case, samples) in cases.iter().zip(&mut samples) {
            samples.push(case());
        }
    }
    samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 2]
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
    let [short, long] = [count, 2 * count].map(|count| {
        run(count);
        let counts = fs::read_to_string(scratch.join("counts")).unwrap();
        let total = counts
            .lines()
            .find_map(|line| line.strip_prefix("summary: ")?.parse::<f64>().ok());
        total.expect("callgrind gives a summary")
    });
    (long - short) / count as f64
}

/// Without fair scheduling, a thread that spins keeps the one that it waits for from running.
pub const CALLGRIND: [&str; 3] = [
    "--tool=callgrind",
    "--callgrind-out-file=counts",
    "--fair-sched=yes",
];
