//! Kernels under `--ring`, and while recording is switched from outside.

use std::collections::BTreeSet;
use std::time::Duration;

use roctap_tests::{Running, Signal, line_with, wait_until};
use rustix::process::{Pid, kill_process};

use super::*;
use crate::control::{sleeps, wait_for_rest};
use crate::server::{gaps, largest_file, moments};

const SOURCE: &str = "ring/server.hip";

/// `None` after a skip.
fn serve(flags: &str, rounds: u32) -> Option<(Scratch, Running, Pid)> {
    let build = Build::fixture(SOURCE).hip_cpp(&newest_with_hip()?);
    let scratch = Scratch::new();
    let run = scratch.trace(
        &Vec::from_iter(flags.split(' ')),
        for_this_gpu(build).program(),
    );
    let running = on_gpu(run.arg("serve").arg(rounds.to_string()), 1).spawn();
    running.wait_for_stdout("\n");
    let pid = Pid::from_raw(running.stdout().trim().parse().unwrap()).unwrap();
    Some((scratch, running, pid))
}

/// Ends the program, and gives how many gaps each thread's kernels have.
#[track_caller]
fn check((scratch, running, pid): &(Scratch, Running, Pid)) -> [usize; 2] {
    kill_process(*pid, Signal::KILL).unwrap();
    let kernels = complete_kernels(scratch, &running.wait());
    assert!(largest_file(&scratch.raw_trace()) <= 1 << 20);
    assert_eq!(
        BTreeSet::from_iter(cells(&kernels, "Dispatch_Id")).len(),
        kernels.len()
    );
    let kinds = BTreeSet::from_iter(cells(&kernels, "Kernel_Name Grid_Size_Y Stream_Id"));
    assert_eq!(
        Vec::from_iter(kinds),
        [
            "answer() 1 1",
            "answer() 2 2",
            "in_graph() 1 1",
            "in_graph() 2 2"
        ]
    );
    assert_eq!(
        BTreeSet::from_iter(cells(&kernels, "Grid_Size_Y Thread_Id Agent_Id")).len(),
        2
    );
    [1, 2].map(|thread| {
        let grids = grids_of(&kernels, "answer()", thread);
        assert!(grids.is_sorted_by(|a, b| a < b) && grids[0] > 20);
        gaps(&grids)
    })
}

fn grids_of(kernels: &[Row], name: &str, thread: u64) -> Vec<i64> {
    let own = kernels
        .iter()
        .filter(|it| it["Kernel_Name"] == name && number(it, "Grid_Size_Y") == thread);
    own.map(|it| number(it, "Grid_Size_X") as i64).collect()
}

/// Those from the time at which `report` says that the trace is complete.
#[track_caller]
fn complete_kernels(scratch: &Scratch, report: &Output) -> Vec<Row> {
    let (_, rest) = report
        .stderr
        .split_once("the trace is complete from ")
        .unwrap();
    let export = scratch.roctap().args([
        "export",
        "out/run.roctap",
        "-f",
        "csv",
        "--from",
        rest.split(' ').next().unwrap(),
    ]);
    let output = export.succeed();
    let mut warnings = output.stderr.lines().filter(|it| it.contains("warning:"));
    assert!(
        warnings.all(|it| it.contains("complete from") || it.contains("earlier run")),
        "{output}"
    );
    sorted(scratch.csv("kernel_trace"), "Dispatch_Id")
}

#[test]
fn old_names_streams_and_stacks_still_resolve() {
    let mut random = fastrand::Rng::with_seed(19);
    for _ in 0..moments(2) {
        let Some(server) = serve("--ring 1M --stacks -r -f csv,json", 1000) else {
            return;
        };
        std::thread::sleep(Duration::from_micros(random.u64(0..20_000)));
        assert_eq!(check(&server), [0, 0]);
        let summary = json_from(&server.0, "summary --by line --json out");
        assert_eq!(summary["rows"][0]["line"], line_with(SOURCE, "@launch"));
    }
}

#[test]
fn kernels_are_whole_through_starts_and_stops_and_nothing_wakes_between() {
    let Some(server) = serve("--paused --ring 1M -r -f csv", 10) else {
        return;
    };
    let switch = |verb| server.0.roctap().args([verb, "out"]).succeed();
    for _ in 0..moments(20) * 5 {
        switch("start");
        switch("stop");
    }
    // The ring holds only the last few windows, and a thread may have slept between those.
    wait_until("both threads have missed launches", || {
        switch("start");
        switch("stop");
        std::thread::sleep(Duration::from_millis(200));
        let report = roctap(&server.0, "export out/run.roctap -f none");
        let kernels = complete_kernels(&server.0, &report);
        [1, 2].into_iter().all(|thread| {
            gaps(&grids_of(&kernels, "answer()", thread)) > 0
                && !grids_of(&kernels, "in_graph()", thread).is_empty()
        })
    });
    let own_threads = || {
        let mut threads = sleeps([server.2.as_raw_pid().to_string()]);
        threads.retain(|it| it.0.starts_with("roctap"));
        threads
    };
    assert!(!own_threads().is_empty());
    wait_for_rest(own_threads);
    assert!(check(&server).iter().all(|&gaps| gaps > 0));
}

/// `None` after a skip.
fn long_run(scratch: &Scratch, flags: &str, scenario: &str, microseconds: u64) -> Option<Cmd> {
    let build = Build::fixture("ring/long_run.hip")
        .installed()
        .flag("-lrocprofiler-sdk-roctx");
    let program = for_this_gpu(build.hip_cpp(&newest_with_hip()?)).program();
    let command = scratch.trace(&Vec::from_iter(flags.split(' ')), program);
    Some(on_gpu(command.args(scenario.split(' ')), microseconds))
}

#[test]
fn a_kernel_that_hung_long_ago_is_named() {
    for scenario in ["hang 0", "hang 1"] {
        let scratch = Scratch::new();
        let Some(run) = long_run(&scratch, "--ring 1M -r -f none", scenario, 100_000_000)
            .filter(|_| real_gpu().is_none())
        else {
            return;
        };
        run.run().expect_stderr("the trace is complete from");
        let output = roctap(&scratch, "print --in-flight out");
        let unfinished = output
            .stdout
            .lines()
            .filter(|it| it.ends_with("<unfinished>"));
        let is_warned = output.stderr.contains("has not finished the kernel hung()");
        let expected = if scenario == "hang 0" {
            (2, false)
        } else {
            (0, true)
        };
        assert_eq!((unfinished.count(), is_warned), expected, "{output}");
    }
}

#[test]
fn a_module_that_is_loaded_again_and_again_is_described_once() {
    let scratch = Scratch::new();
    let Some(run) = long_run(&scratch, "--ring 1M --kernel-trace -f csv", "modules", 1) else {
        return;
    };
    let module = for_this_gpu(Build::fixture("hip/workload.cpp")).hip_module();
    std::fs::copy(module, scratch.join("module.co")).unwrap();
    let output = run.succeed();
    assert!(!output.stderr.contains("lost"), "{output}");
    let kernels = scratch.csv("kernel_trace");
    let kinds = BTreeSet::from_iter(cells(&kernels, "Kernel_Name Kernel_Id"));
    let names = kinds.iter().map(|it| it.split(' ').next().unwrap());
    assert_eq!(Vec::from_iter(names), ["answer()", "scale"]);
}

#[test]
fn names_outlast_the_ring_after_any_number_of_streams() {
    let scratch = Scratch::new();
    let Some(run) = long_run(&scratch, "--ring 1M -r -f json", "streams", 1) else {
        return;
    };
    run.succeed();
    assert!(
        roctap(&scratch, "summary --by thread out")
            .stdout
            .contains("named late")
    );
    let json = json_of(&scratch);
    let streams = array(&json["buffer_records"]["hip_api"])
        .iter()
        .filter_map(|it| it["stream_id"]["handle"].as_u64());
    assert_eq!(streams.max(), Some(15_000));
}

#[test]
fn what_happens_in_a_pause_is_neither_idle_time_nor_a_leak() {
    for (flags, scenario) in [
        ("--selected-regions", "pauses 0"),
        ("-r", "pauses 1"),
        ("-P 100:100:0 --collection-period-unit msec", "pauses 0"),
    ] {
        let scratch = Scratch::new();
        let Some(run) = long_run(&scratch, flags, scenario, 20_000) else {
            return;
        };
        run.succeed();
        let found = json_from(&scratch, "analyze --json out");
        let [busy, idle] = ["busy_ns", "idle_ns"].map(|it| found["gpus"][0][it].as_u64().unwrap());
        assert!(idle < busy / 2, "{found:#}");
        assert!(
            found["peak_gpu_bytes"].as_u64().unwrap() < 2 * (64 << 20),
            "{found:#}"
        );
    }
}

#[test]
fn work_that_was_awaited_in_a_pause_has_ended() {
    let scratch = Scratch::new();
    if let Some(run) = long_run(&scratch, "--kernel-trace -f csv", "waits_in_pause", 20_000) {
        run.succeed();
        assert_eq!(scratch.csv("kernel_trace").len(), 5);
    }
}

#[test]
fn a_pause_changes_neither_the_order_of_signals_nor_their_times() {
    let scratch = Scratch::new();
    let build = Build::fixture("ring/paused_signals.c")
        .installed()
        .rocr(&newest());
    let program = build.flag("-lrocprofiler-sdk-roctx").program();
    trace(&scratch, &["--kernel-trace"], &program, "shared", KERNEL_US).succeed();
    assert_eq!(scratch.csv("kernel_trace").len(), 20);
}
