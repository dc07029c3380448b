//! The driver stand-in, without roctap: when this fails, other failures say little.

use std::os::unix::process::ExitStatusExt;

use roctap_tests::{
    Build, Cmd, KERNEL_LOG, Rocr, Row, Scratch, Signal, csv_rows, gpu_kernels, number,
};

#[test]
fn every_rocr_release_runs_on_it() {
    let scratch = Scratch::new();
    for rocr in Rocr::all() {
        let program = Build::fixture("standin/gpu.c").rocr(&rocr).program();
        let cpu = scratch.command(&program).standin().succeed();
        assert_eq!(cpu.stdout, "cpu\n", "{cpu}");
        let gpu = scratch.command(&program).standin_gpu().succeed();
        assert_eq!(gpu.stdout, "cpu\ngfx90a\n", "{gpu}");
        let some = scratch.command(&program).standin_gpus(8);
        let some = some.env("KFD_STANDIN_HIDDEN_GPUS", "0,5").succeed();
        assert_eq!(
            some.stdout,
            format!("cpu\n{}", "gfx90a\n".repeat(6)),
            "{some}"
        );
    }
}

fn scenario(scratch: &Scratch, name: &str) -> Cmd {
    let program = Build::fixture("standin/rules.c").rocr(&Rocr::system());
    let command = scratch
        .command(program.program())
        .arg(gpu_kernels("gfx90a"));
    command
        .arg(name)
        .standin_gpu()
        .env(KERNEL_LOG.0, KERNEL_LOG.1)
}

fn kernel_log(scratch: &Scratch) -> Vec<Row> {
    let mut rows = csv_rows(&scratch.join(KERNEL_LOG.1));
    rows.retain(|row| row["Owner"] == "program");
    rows.sort_by_key(|row| number(row, "Grid_X"));
    rows
}

#[test]
fn the_judge_aborts_a_program_that_breaks_a_rule() {
    for (name, message) in [
        (
            "rings_early",
            "the doorbell passed the write index: it rang for 0, and the index is 0",
        ),
        ("changes_a_packet", "a published packet changed: byte 5"),
        (
            "reuses_a_signal",
            "has the value 1, with 2 kernels in flight",
        ),
        (
            "lowers_a_signal",
            "has the value 0, with 1 kernels in flight",
        ),
        (
            "clears_the_stamps",
            "had its timestamps cleared, with packet 2 in flight",
        ),
    ] {
        let output = scenario(&Scratch::new(), name).run();
        assert_eq!(
            output.status.signal(),
            Some(Signal::ABORT.as_raw()),
            "{output}"
        );
        output
            .expect_stderr("kfd-standin: broken rule")
            .expect_stderr(message);
    }
}

#[test]
fn the_judge_allows_shared_signals_and_edits_before_publication() {
    let scratch = Scratch::new();
    scenario(&scratch, "keeps_the_rules").succeed();
    assert_eq!(kernel_log(&scratch).len(), 11);
}

#[test]
fn the_doorbell_rule_can_be_turned_off() {
    let scratch = Scratch::new();
    scenario(&scratch, "rings_early")
        .env("KFD_STANDIN_ANY_DOORBELL", "1")
        .succeed();
}

#[test]
fn queues_run_at_the_same_time_and_the_log_tells_what_ran() {
    const TICK_NS: u64 = 10;
    const KERNEL_NS: u64 = 100_000_000;
    let scratch = Scratch::new();
    let output = scenario(&scratch, "two_queues")
        .env("KFD_STANDIN_DISPATCH_US", (KERNEL_NS / 1000).to_string())
        .env("KFD_STANDIN_UNTIMED_EVERY", "3")
        .succeed();
    let log = kernel_log(&scratch);
    let times = Vec::from_iter(
        log.iter()
            .map(|row| [number(row, "Start"), number(row, "End")]),
    );
    let stamps = times
        .iter()
        .map(|[start, end]| format!("{} {}\n", start / TICK_NS, end / TICK_NS));
    assert_eq!(output.stdout, String::from_iter(stamps));

    // The kernels go to the two queues in turn, each after a barrier.
    let indices = Vec::from_iter(log.iter().map(|row| number(row, "Index")));
    assert_eq!(indices, [1, 1, 2, 2, 3, 3]);
    assert!(log[0]["Queue"] != log[1]["Queue"] && log[0]["Queue"] == log[2]["Queue"]);
    for first in [0, 1] {
        let start = times[first][0];
        assert_eq!(times[first], [start, start + KERNEL_NS]);
        assert_eq!(times[first + 2], [start + KERNEL_NS, start + 2 * KERNEL_NS]);
        assert_eq!(times[first + 4], [0, 0]);
        assert!(start < times[3 - first][1], "{times:?}");
    }
}

#[test]
fn an_extended_dispatch_waits_for_its_signal_and_is_a_kernel() {
    let scratch = Scratch::new();
    scenario(&scratch, "extended").succeed();
    let grid = |row: &Row| ["Grid_X", "Grid_Y", "Grid_Z"].map(|it| number(row, it));
    assert_eq!(
        Vec::from_iter(kernel_log(&scratch).iter().map(grid)),
        [[24, 5, 1]]
    );
}
