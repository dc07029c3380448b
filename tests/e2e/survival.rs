//! The trace survives however the program ends.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use roctap_tests::{
    Ending, MARK, Output, Recorded, Running, Scratch, Signal, count_by, counts, wait_until,
};
use rustix::process::{Pid, kill_process};

use crate::programs;

/// `survival/ending.c`, once all its threads have settled.
struct Settled {
    running: Running,
    scratch: Scratch,
    program: Pid,
    stuck_thread: u32,
}

impl Settled {
    fn start(how: &str) -> Self {
        let scratch = Scratch::new();
        let run = scratch.trace(&["-f", "csv"], programs::hsa("survival/ending.c"));
        let running = run.arg(how).standin().spawn();
        running.wait_for_stdout("\n");
        let printed = running.stdout();
        let (pid, thread) = printed.trim().split_once(' ').unwrap();
        Self {
            program: Pid::from_raw(pid.parse().unwrap()).unwrap(),
            stuck_thread: thread.parse().unwrap(),
            running,
            scratch,
        }
    }

    /// `report` is the run of roctap that wrote the CSV.
    #[track_caller]
    fn check(&self, report: &Output, markers: usize) {
        let recorded = self.scratch.recorded();
        assert_eq!(recorded.marked_up_to(), vec![20_000; markers]);
        let unended = recorded
            .calls
            .iter()
            .filter(|it| it.ending != Ending::Returned);
        let unended: Vec<_> = unended
            .map(|it| (&*it.name, it.thread, it.ending))
            .collect();
        let stuck = ("hsa_iterate_agents", self.stuck_thread, Ending::InFlight);
        assert_eq!(unended, [stuck]);

        let calls = [
            ("hsa_signal_create", markers - 2),
            ("hsa_iterate_agents", 1),
            (MARK, 20_000 * markers),
        ];
        assert_eq!(
            count_by(&self.scratch.csv("hsa_api_trace"), "Function"),
            counts(calls)
        );
        let parts = [
            "hsa_iterate_agents(",
            "data=0x57acc",
            &self.stuck_thread.to_string(),
        ];
        assert_has_line(&report.stderr, &parts);
    }

    #[track_caller]
    fn check_death_by(&self, signal: Signal) {
        let output = self.running.wait();
        assert_eq!(output.status.signal(), Some(signal.as_raw()), "{output}");
        self.check(&output, 3);
    }
}

#[track_caller]
fn assert_has_line(text: &str, parts: &[&str]) {
    let matches = |line: &str| parts.iter().all(|part| line.contains(part));
    assert!(
        text.lines().any(matches),
        "no line with {parts:?} in:\n{text}"
    );
}

#[test]
fn sigkill() {
    let settled = Settled::start("wait");
    kill_process(settled.program, Signal::KILL).unwrap();
    settled.check_death_by(Signal::KILL);
}

#[test]
fn sigterm_to_the_command() {
    let settled = Settled::start("wait");
    settled.running.signal(Signal::TERM);
    settled.check_death_by(Signal::TERM);
}

#[test]
fn control_c() {
    let settled = Settled::start("wait");
    settled.running.signal_group(Signal::INT);
    settled.check_death_by(Signal::INT);
}

#[test]
fn a_segmentation_fault() {
    Settled::start("fault").check_death_by(Signal::SEGV);
}

#[test]
fn abort() {
    Settled::start("abort").check_death_by(Signal::ABORT);
}

#[test]
fn exit_without_handlers() {
    let settled = Settled::start("_exit");
    settled.check(settled.running.wait().expect_code(5), 3);
}

#[test]
fn exec() {
    let settled = Settled::start("exec");
    settled.check(settled.running.wait().expect_code(7), 4);
}

#[test]
fn the_command_and_the_program_killed_together() {
    let settled = Settled::start("wait");
    settled.running.signal_group(Signal::KILL);
    assert_eq!(settled.running.wait().status.signal(), Some(9));
    assert!(!settled.scratch.join("out/run_hsa_api_trace.csv").exists());
    let export = settled
        .scratch
        .roctap()
        .args(["export", "-f", "csv", "out/run.roctap"]);
    settled.check(&export.succeed(), 3);
}

#[test]
fn print_and_summary_show_where_a_running_program_hangs() {
    let scratch = Scratch::new();
    let run = scratch.trace(&[], programs::hsa("survival/hang.c"));
    let _running = run.standin().spawn();
    let report = |verb| scratch.roctap().args([verb, "out/run.roctap"]).run();
    wait_until("the program waits", || {
        report("print").stdout.contains("hsa_signal_wait")
    });

    let hang = ["hsa_signal_wait_scacquire(", "compare_value=424242"];
    let printed = report("print");
    assert_eq!(printed.expect_code(0).stdout.matches(MARK).count(), 1000);
    assert_has_line(&printed.stdout, &hang);
    let summary = report("summary");
    assert_has_line(&summary.expect_code(0).stdout, &[MARK, " 1000 "]);
    assert_has_line(&(summary.stdout + &summary.stderr), &hang);
}

/// Checks each thread of `survival/moment.c` against its own count of calls that returned.
/// Gives the number of calls.
fn check_against_progress(scratch: &Scratch, recorded: &Recorded, case: &str) -> i64 {
    let progress = fs::read(scratch.join("progress")).unwrap();
    let (words, _) = progress.as_chunks();
    let word = |index: usize| i64::from_le_bytes(words[index]);
    let returned: BTreeMap<_, _> = (0..4)
        .map(|it| (word(2 * it) as u32, word(2 * it + 1)))
        .collect();

    let mut stored = BTreeMap::new();
    for call in recorded.calls.iter().filter(|call| call.thread != call.pid) {
        let number = stored.entry(call.thread).or_insert(0);
        *number += 1;
        let values: Vec<_> = (1..call.arguments.len())
            .map(|it| call.number(it))
            .collect();
        let expected = match *number % 7 {
            0 => ("hsa_signal_cas_relaxed", vec![-*number, *number]),
            _ => (MARK, vec![*number]),
        };
        assert_eq!((&*call.name, values), expected, "{case}");
        // Only the call after the last that returned may be there too, ended or not.
        let next = returned[&call.thread] + 1;
        let fits = match call.ending {
            Ending::Returned => *number <= next,
            ending => ending == Ending::InFlight && *number == next,
        };
        assert!(fits, "{case}: {call:?}");
    }
    for (thread, returned) in returned {
        let stored = stored.get(&thread).copied().unwrap_or(0);
        assert!(stored >= returned, "{case}: {stored} of {returned} calls");
    }
    stored.values().sum()
}

fn end_at(program: &Path, how: &str, microseconds: u32) -> (Output, i64) {
    let scratch = Scratch::new();
    let run = scratch
        .trace(&[], program)
        .arg(how)
        .arg(microseconds.to_string());
    let output = run.standin().run();
    let case = format!("{how} after {microseconds} us");
    (
        output,
        check_against_progress(&scratch, &scratch.recorded(), &case),
    )
}

/// `ROCTAP_TEST_KILLS=1000` makes this the long version.
#[test]
fn a_kill_at_any_moment_tears_doubles_and_loses_nothing() {
    let kills = std::env::var("ROCTAP_TEST_KILLS").map_or(20, |count| count.parse().unwrap());
    let program = programs::hsa("survival/moment.c");
    let mut random = fastrand::Rng::with_seed(1);
    let mut calls = 0;
    for _ in 0..kills {
        // From before the first thread starts to after its buffer has been stored many times.
        let (output, made) = end_at(&program, "kill", random.u32(0..2000));
        assert_eq!(output.status.signal(), Some(9), "{output}");
        calls += made;
    }
    println!("{kills} kills, {calls} calls");
    assert!(calls > 0);
}

#[test]
fn threads_that_are_still_running_at_exit() {
    let (output, calls) = end_at(&programs::hsa("survival/moment.c"), "exit", 200);
    output.expect_code(0);
    assert!(calls > 0);
}
