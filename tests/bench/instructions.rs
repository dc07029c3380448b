//! Instructions for one operation, by callgrind, which the machine's noise does not reach.

use std::path::Path;

use roctap_tests::{Rocr, Scratch};

use crate::measure::{callgrind, check_arrived, instructions_for_one};
use crate::table::{at_most, begin, row};
use crate::workloads::{LOOPED_CALL, Loop, RAW, build};

const COUNT: u64 = 100_000;
/// Counts only inside the loop of `calls.c`. ROCr's start-up varies by some 100,000 instructions.
const ONLY_THE_LOOP: &str = "--toggle-collect=plain";

pub fn run() {
    let work = Loop::new();
    let scratch = &work.scratch;
    let untraced = |program: &Path, count| callgrind(scratch.command("valgrind"), program, count);
    let calls = |count| untraced(&work.program, count).arg("plain").standin();
    let only_loop = |count| calls(count).env("VALGRIND_OPTS", ONLY_THE_LOOP);
    let bare = for_one(scratch, |count| _ = only_loop(count).succeed());
    let with_tool = |mode| {
        // A buffer's delivery runs on another thread.
        let run = |count| {
            if mode == "buffer" {
                calls(count)
            } else {
                only_loop(count)
            }
        };
        for_one(scratch, |count| {
            _ = work.with_tool(run(count), mode).succeed()
        }) - bare
    };
    // `expected` is how many of `operation` one iteration must leave in the trace.
    let recorded =
        |flags: &[&str], program: &Path, arguments: &[&str], operation, expected: u64| {
            for_one(scratch, |count| {
                let trace = scratch.trace(&[RAW, flags].concat(), "valgrind");
                let options = if program == work.program {
                    ONLY_THE_LOOP
                } else {
                    ""
                };
                callgrind(trace, program, count)
                    .env("VALGRIND_OPTS", options)
                    .args(arguments)
                    .standin()
                    .succeed();
                check_arrived(&scratch.raw_trace(), operation, expected * count);
            })
        };
    let recorded_calls =
        |flags, expected| recorded(flags, &work.program, &["plain"], LOOPED_CALL, expected) - bare;

    begin("Instructions");
    let show = |case, instructions: f64, what, target: Option<f64>| {
        let instructions = instructions.round() + 0.0;
        let target = target.map_or(String::new(), |target| at_most(instructions, target));
        row(case, &format!("{instructions} {what}"), "", &target);
    };
    show("Untraced call", bare, "in all", None);
    show(
        "Recorder, `--hsa-trace`",
        recorded_calls(&["--hsa-trace"], 1),
        "added",
        None,
    );
    show(
        "The same with GPU activity, which looks at this call's signal",
        recorded_calls(&[], 1),
        "added",
        None,
    );
    show(
        "Recorder, paused",
        recorded_calls(&["--hsa-trace", "--selected-regions"], 0),
        "added",
        Some(25.0),
    );
    show(
        "Recorder, function not selected",
        recorded_calls(&["--hsa-trace", "--exclude", LOOPED_CALL], 0),
        "added",
        Some(0.0),
    );
    show("SDK, empty callback", with_tool("callback"), "added", None);
    show(
        "SDK, lossless 64 KiB buffer",
        with_tool("buffer"),
        "added",
        None,
    );
    show(
        "SDK, context stopped",
        with_tool("stopped"),
        "added",
        Some(25.0),
    );
    show(
        "SDK, function not selected",
        with_tool("unselected"),
        "added",
        Some(0.0),
    );
    let pushes = for_one(scratch, |count| {
        work.with_tool(calls(1), "external")
            .env("BENCH_PUSHES", count.to_string())
            .succeed();
    });
    show("External ID, push and pop", pushes, "in all", Some(120.0));

    let ranges = build("ranges.c")
        .installed()
        .flag("-lrocprofiler-sdk-roctx")
        .program();
    let idle_ranges = for_one(scratch, |count| _ = untraced(&ranges, count).succeed());
    show("ROCTx push and pop, untraced", idle_ranges, "in all", None);
    show(
        "ROCTx push and pop, recorded",
        recorded(&[], &ranges, &[], "roctxThreadRangeA", 1),
        "in all",
        Some(400.0),
    );

    // Like the HSA call, it has one argument and a result of 8 bytes.
    let hip = build("hip.c").hip(&Rocr::system()).program();
    let bare_hip = for_one(scratch, |count| _ = untraced(&hip, count).succeed());
    let recorded_hip = recorded(&[], &hip, &[], "hipApiName", 1);
    show("HIP call, recorded", recorded_hip - bare_hip, "added", None);

    let tasks = build("tasks.c").clang_openmp().program();
    let bare_tasks = for_one(scratch, |count| _ = untraced(&tasks, count).succeed());
    let recorded_tasks = recorded(&[], &tasks, &[], "omp_task_create", 1);
    show(
        "Empty OpenMP task, recorded",
        recorded_tasks - bare_tasks,
        "added",
        Some(600.0),
    );
}

fn for_one(scratch: &Scratch, run: impl Fn(u64)) -> f64 {
    instructions_for_one(scratch, COUNT, run)
}
