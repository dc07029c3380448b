//! Signal handlers, bursts and slow tools.

use roctap_tests::{Scratch, count_by, prefix};

use super::*;

fn pressure() -> PathBuf {
    let build = Build::fixture("gpu/pressure.c").rocr(&newest());
    build.flag("-rdynamic").program()
}

/// A scenario under `slow_tool.c`, with one of its two settings.
fn with_slow_tool((setting, microseconds): (&str, &str), scenario: &str, count: u64) -> Output {
    let tool = Build::fixture("gpu/slow_tool.c")
        .installed()
        .flag("-lrocprofiler-sdk");
    let scratch = Scratch::new();
    let command = scratch
        .command(pressure())
        .arg(kernels())
        .args([scenario, &count.to_string()])
        .env(
            "HSA_TOOLS_LIB",
            prefix().join("lib/librocprofiler-sdk.so.1"),
        )
        .env("ROCP_TOOL_LIBRARIES", tool.library())
        .env(setting, microseconds);
    on_gpu(command, 0).succeed()
}

/// What `flood` printed after each tenth.
#[track_caller]
fn assert_flat(output: &Output, most_kib: u64) {
    let peaks: Vec<u64> = output
        .stdout
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    assert!(
        peaks.len() == 10 && peaks[9] - peaks[0] < most_kib,
        "{peaks:?}"
    );
}

#[test]
fn a_signal_handler_may_load_and_launch_while_the_program_allocates() {
    let scratch = Scratch::new();
    let command = trace(&scratch, &["--kernel-trace"], &pressure(), "in_handlers", 0);
    let output = command.arg("300").succeed();
    let kernels = count_by(&scratch.csv("kernel_trace"), "Grid_Size_Y");
    assert_eq!(
        (kernels["1"], kernels["2"].to_string()),
        (15_000, output.stdout.trim().into())
    );
}

#[test]
fn a_signal_handler_may_wait_for_its_own_kernel() {
    let scratch = Scratch::new();
    let command = scratch.trace(&["--kernel-trace", "-f", "json"], pressure());
    let output = on_gpu(command.arg(kernels()).args(["waits_in_handlers", "100"]), 0).succeed();
    let mut kernels = scratch.json_records("kernel_dispatch");
    kernels.retain(|it| it["dispatch_info"]["grid_size"]["y"] == 2);
    assert_eq!(kernels.len().to_string(), output.stdout.trim());
}

/// Waiting for the tool at every launch would take hours.
#[test]
fn a_tool_whose_callback_needs_the_programs_lock_loses_nothing() {
    with_slow_tool(("CALLBACK_US", "100"), "flood_under_a_lock", 12_000)
        .expect_stderr("12000 kernels\n");
}

#[test]
fn a_signal_handler_may_exit_at_any_moment() {
    for microseconds in (0..8).map(|at| 3000 + at * 777) {
        let scratch = Scratch::new();
        let command = trace(
            &scratch,
            &["--kernel-trace"],
            &pressure(),
            "exit_in_a_handler",
            0,
        );
        command.arg(microseconds.to_string()).succeed();
    }
}

#[test]
fn bursts_arrive_whole_even_on_one_signal() {
    for (scenario, file, count) in [
        ("burst", "kernel_trace", 12_000),
        ("burst_on_one_signal", "kernel_trace", 12_000),
        ("burst_of_copies", "memory_copy_trace", 2000),
    ] {
        let scratch = Scratch::new();
        let command = trace(&scratch, &ACTIVITY, &pressure(), scenario, 0);
        let output = command.arg(count.to_string()).succeed();
        assert_eq!(scratch.csv(file).len(), count, "{output}");
    }
}

#[test]
fn memory_stays_flat_over_a_million_dispatches() {
    let scratch = Scratch::new();
    let command = scratch.trace(&["--kernel-trace", "-f", "none"], pressure());
    let output = on_gpu(command.arg(kernels()).args(["flood", "1000000"]), 0).succeed();
    // A signal for each would take over 100 MiB.
    assert_flat(&output, 8 << 10);
    let summary = scratch
        .roctap()
        .args(["summary", "--json"])
        .arg(scratch.raw_trace())
        .succeed();
    let summary: serde_json::Value = serde_json::from_str(&summary.stdout).unwrap();
    assert_eq!(summary["rows"][0]["calls"], 1_000_000);
}

/// Delivering them takes longer than any one wait may be without progress.
#[test]
fn a_slow_tool_gets_a_whole_burst_before_it_is_finalized() {
    with_slow_tool(("CALLBACK_US", "300"), "burst", 12_000).expect_stderr("12000 kernels\n");
}

/// `ROCTAP_TEST_SLOW_KERNELS` sets how many there are.
#[test]
fn a_slow_tool_slows_the_program_in_flat_memory_and_loses_nothing() {
    let count = std::env::var("ROCTAP_TEST_SLOW_KERNELS").map_or(60_000, |it| it.parse().unwrap());
    std::thread::scope(|scope| {
        for setting in [("CALLBACK_US", "100"), ("DELIVERY_US", "50000")] {
            scope.spawn(move || {
                let output = with_slow_tool(setting, "flood", count);
                assert_eq!(complaints(&output), format!("{count} kernels\n"));
                // Keeping them all would take over 20 MiB.
                assert_flat(&output, 6 << 10);
            });
        }
    });
}
