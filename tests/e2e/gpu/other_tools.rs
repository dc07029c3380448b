//! Beside other tools that stand in for queues, each above or below roctap.

use std::ffi::OsString;

use roctap_tests::{Scratch, prefix};

use super::*;

const KINDS: [&str; 3] = ["intercept", "store", "direct"];
const CROWD: u64 = 300;
/// With their kernels' count and length.
const SCENARIOS: [(&str, usize, u64); 2] = [
    ("everything", 3, KERNEL_US),
    ("crowd", 3 * CROWD as usize, 1),
];

/// Each kind of tool, below and above, on each scenario.
fn arrangements() -> impl Iterator<Item = (&'static str, bool, (&'static str, usize, u64))> {
    let places = KINDS
        .into_iter()
        .flat_map(|kind| [(kind, false), (kind, true)]);
    places.flat_map(|(kind, is_above)| SCENARIOS.map(|scenario| (kind, is_above, scenario)))
}

/// ROCr 7.2's own intercept queues abort when they fill up.
fn rocr_for(kind: &str) -> Rocr {
    let is_fit = |rocr: &Rocr| kind != "intercept" || !rocr.is_recent();
    releases().into_iter().rfind(is_fit).unwrap_or_else(newest)
}

fn other_tool(rocr: &Rocr) -> PathBuf {
    let build = Build::fixture("gpu/other_tool.cpp").rocr_headers(rocr);
    // It must outlast ROCr's closing it, since it has a thread.
    build.flag("-Wl,-z,nodelete").library()
}

#[track_caller]
fn assert_own_threads(output: &Output, ys_and_threads: Vec<String>) {
    let printed: Vec<_> = output.stdout.lines().collect();
    let wrong = ys_and_threads
        .iter()
        .filter(|it| !printed.contains(&it.as_str()));
    assert_eq!(wrong.count(), 0, "{output}");
}

#[test]
fn the_recorder_and_another_tool_both_see_every_kernel() {
    for (kind, is_above, (scenario, count, microseconds)) in arrangements() {
        println!("{kind}, above: {is_above}, {scenario}");
        let (rocr, scratch) = (rocr_for(kind), Scratch::new());
        let order = if is_above {
            "$HSA_TOOLS_LIB $0"
        } else {
            "$0 $HSA_TOOLS_LIB"
        };
        let command = scratch
            .trace(&["--kernel-trace", "-f", "csv"], "sh")
            .args(["-c", &format!("HSA_TOOLS_LIB=\"{order}\" exec \"$@\"")])
            .args([other_tool(&rocr), work(&rocr), kernels()])
            .args([scenario, &CROWD.to_string()]);
        let output = on_gpu(command.env("OTHER_TOOL", kind), microseconds).succeed();
        output.expect_stderr(&format!("other tool: {count} kernels"));
        assert!(!output.stderr.contains("warning"), "{output}");
        let kernels = scratch.csv("kernel_trace");
        assert_eq!(kernels.len(), count, "{output}");
        kernels
            .iter()
            .for_each(|it| assert_lasts(duration(it), microseconds));
        if scenario == "crowd" {
            assert_own_threads(&output, cells(&kernels, "Grid_Size_Y Thread_Id"));
        }
    }
}

#[test]
fn an_sdk_tool_and_another_tool_both_see_every_kernel() {
    for (kind, is_above, (scenario, count, microseconds)) in arrangements() {
        println!("{kind}, above: {is_above}, {scenario}");
        let (rocr, scratch) = (rocr_for(kind), Scratch::new());
        let mut order = [
            other_tool(&rocr),
            prefix().join("lib/librocprofiler-sdk.so.1"),
        ]
        .map(OsString::from);
        order.rotate_left(is_above.into());
        let command = scratch
            .command(work(&rocr))
            .arg(kernels())
            .args([scenario, &CROWD.to_string()])
            .env("HSA_TOOLS_LIB", order.join(" ".as_ref()))
            .env("ROCP_TOOL_LIBRARIES", tools::listener())
            .env("OTHER_TOOL", kind);
        let (output, events) = tools::heard(&scratch, on_gpu(command, microseconds));
        output.expect_stderr(&format!("other tool: {count} kernels"));
        let kernels = tools::only(&events, "kernel");
        assert_eq!(kernels.len(), count, "{output}");
        kernels
            .iter()
            .for_each(|it| assert_lasts(number(it, "duration"), microseconds));
        if scenario == "crowd" {
            assert_own_threads(&output, cells(&kernels, "y thread"));
        }
    }
}

#[test]
fn the_recorder_and_an_sdk_tool_trace_together() {
    for rocr in oldest_and_newest() {
        for (scenario, count) in [("own_signals", 4), ("shared_signals", 7), ("crowd", 300)] {
            let scratch = Scratch::new();
            let microseconds = if scenario == "crowd" { 1 } else { KERNEL_US };
            let command = trace(
                &scratch,
                &["--sys-trace"],
                &work(&rocr),
                scenario,
                microseconds,
            );
            let (output, events) = tools::listen(&scratch, command.arg("100"));
            assert!(!output.stderr.contains("warning"), "{output}");
            let (heard, recorded) = (tools::only(&events, "kernel"), scratch.csv("kernel_trace"));
            assert_eq!((heard.len(), recorded.len()), (count, count), "{scenario}");
            let durations = heard
                .iter()
                .map(|row| number(row, "duration"))
                .chain(recorded.iter().map(duration));
            durations.for_each(|nanoseconds| assert_lasts(nanoseconds, microseconds));
            if scenario == "crowd" {
                assert_own_threads(&output, cells(&heard, "y thread"));
                assert_own_threads(&output, cells(&recorded, "Grid_Size_Y Thread_Id"));
            }
        }
    }
}
