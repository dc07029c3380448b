//! A real program on a real HIP: its calls, their arguments, and where they appear.

use std::collections::BTreeMap;
use std::path::PathBuf;

use roctap_tests::{
    Build, Call, Cmd, Output, Recorded, Rocr, Scratch, assert_same_lines, count_by, counts,
    perfetto, sqlite,
};
use serde_json::json;

use super::{releases, with_slots};

/// With its module.
pub fn program(rocr: &Rocr) -> [PathBuf; 2] {
    let source = Build::fixture("hip/workload.cpp");
    [
        source.clone().hip_language().hip(rocr).program(),
        source.hip_module(),
    ]
}

fn traced(scratch: &Scratch, flags: &[&str], rocr: &Rocr) -> Cmd {
    let [program, module] = program(rocr);
    scratch.trace(flags, program).arg(module).standin_gpu()
}

fn is_hip(call: &&Call) -> bool {
    call.name.trim_start_matches('_').starts_with("hip")
}

/// Compares each thread's outermost calls with what the program says that it called.
fn assert_calls(recorded: &Recorded, output: &Output) {
    let mut said = BTreeMap::<u32, Vec<String>>::new();
    for (thread, line) in output
        .stdout
        .lines()
        .map(|line| line.split_once(' ').unwrap())
    {
        let lines = said.entry(thread.parse().unwrap()).or_default();
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["<<<>>>", grid, block, shared, stream, ..] => lines.extend([
                format!("__hipPushCallConfiguration {grid} {block} {shared} {stream} = 0"),
                format!("__hipPopCallConfiguration {grid} {block} {shared} {stream}"),
                format!("hipLaunchKernel {grid} {block} {shared} {stream}"),
            ]),
            _ => lines.push(line.to_owned()),
        }
    }
    assert_eq!(said.len(), 4);
    let registered = recorded.only("__hipRegisterFunction");
    assert_eq!(registered.arguments[3], "\"scale\"");
    let line = |call: &Call| match (call.name.as_str(), &call.arguments[..]) {
        // The compiler's own variables have addresses that the program cannot print.
        ("__hipPopCallConfiguration", _) => {
            let outs: Vec<_> = call.outs.iter().map(|(.., value)| value.as_str()).collect();
            format!("{} {}", call.name, outs.join(" "))
        }
        ("hipLaunchKernel", [kernel, grid, block, _, shared, stream]) => {
            assert_eq!(*kernel, registered.arguments[1]);
            format!("hipLaunchKernel {grid} {block} {shared} {stream}")
        }
        _ => call.line(),
    };
    for name in ["__hipRegisterFatBinary", "__hipUnregisterFatBinary"] {
        recorded.only(name);
    }
    let mut found = BTreeMap::<u32, Vec<String>>::new();
    for call in recorded.calls.iter().filter(is_hip) {
        if call.parent == 0 && !call.name.to_lowercase().contains("register") {
            found.entry(call.thread).or_default().push(line(call));
        }
    }
    assert!(found.keys().eq(said.keys()));
    found
        .values()
        .zip(said.values())
        .for_each(|(found, said)| assert_same_lines(found, said));

    let of_thread = |name, thread| {
        recorded
            .named(name)
            .find(|call| call.thread == thread)
            .unwrap()
    };
    for allocation in recorded.named("hipMalloc") {
        assert_eq!(
            allocation.outs[0].2,
            of_thread("hipFree", allocation.thread).arguments[0]
        );
    }
}

#[test]
fn every_call_is_recorded_once_with_its_arguments_and_its_hsa_calls() {
    for rocr in releases() {
        let scratch = Scratch::new();
        let output = traced(
            &scratch,
            &["--hip-trace", "--hsa-trace", "-f", "csv"],
            &rocr,
        )
        .succeed();
        let recorded = scratch.recorded();
        assert_calls(&recorded, &output);
        assert!(
            recorded
                .calls
                .iter()
                .filter(is_hip)
                .all(|call| call.parent == 0)
        );
        for outer in recorded.named("hipMalloc") {
            let mut inner = recorded.named("hsa_amd_memory_pool_allocate");
            assert!(inner.any(|call| call.parent == outer.id
                && outer.start <= call.start
                && call.end <= outer.end));
        }
    }
}

#[test]
fn tables_that_are_handed_over_give_the_same() {
    let Some(rocr) = Rocr::newest() else { return };
    let (scratch, front) = (
        Scratch::new(),
        with_slots(Build::fixture("hip/front.c"), &[]).library(),
    );
    let [program, module] = program(&rocr);
    // Only the program loads it, since it needs the recorder.
    let script = format!("LD_PRELOAD=$LD_PRELOAD:{} exec \"$@\"", front.display());
    let command = scratch
        .trace(&["--hip-trace", "-f", "csv"], "sh")
        .args(["-c", &script, "sh"]);
    let output = command.args([program, module]).standin_gpu().succeed();
    assert_calls(&scratch.recorded(), &output);
}

#[test]
fn each_flag_selects_its_table() {
    for (flag, domain, calls) in [
        ("--hip-compiler-trace", "HIP_COMPILER_API", 15),
        ("--hip-runtime-trace", "HIP_RUNTIME_API", 96),
    ] {
        let scratch = Scratch::new();
        traced(&scratch, &[flag, "-f", "csv"], &Rocr::system()).succeed();
        assert_eq!(
            count_by(&scratch.csv("hip_api_trace"), "Domain"),
            counts([(domain, calls)])
        );
        assert_eq!(scratch.recorded().calls.len(), calls);
    }
}

#[test]
fn every_report_shows_them() {
    let scratch = Scratch::new();
    let flags = [
        "--hip-trace",
        "--stats",
        "-f",
        "csv",
        "json",
        "pftrace",
        "rocpd",
    ];
    traced(&scratch, &flags, &Rocr::system()).succeed();
    let report = |verb| {
        scratch
            .roctap()
            .arg(verb)
            .arg(scratch.raw_trace())
            .succeed()
            .stdout
    };
    let listing = report("print");
    for part in [
        "dimBlocks={x=9, y=10, z=11}",
        "kind=hipMemcpyHostToDevice",
        "hipSetDevice(deviceId=7) = hipErrorInvalidDevice",
    ] {
        assert!(listing.contains(part), "{part} in {listing}");
    }
    assert!(report("summary").contains("hipGraphLaunch"));
    let stats = scratch.csv("hip_api_stats");
    assert_eq!(
        stats
            .iter()
            .find(|row| row["Name"] == "hipGraphLaunch")
            .unwrap()["Calls"],
        "6"
    );
    let json = std::fs::read(scratch.join("out/run_results.json")).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!(
        json["rocprofiler-sdk-tool"][0]["buffer_records"]["hip_api"]
            .as_array()
            .unwrap()
            .len(),
        111
    );
    let query = "SELECT json_array(count(*)) FROM regions WHERE name = 'hipGraphLaunch'";
    assert_eq!(
        sqlite(&scratch.join("out/run_results.db"), query),
        [json!([6])]
    );
    let query = "SELECT json_array(count(*)) FROM slice WHERE name = 'hipMemcpyAsync'
                 AND extract_arg(arg_set_id, 'debug.arg_kind') = 'hipMemcpyHostToDevice'";
    assert_eq!(
        perfetto(&scratch.join("out/run_results.pftrace"), [query]),
        [[json!([3])]]
    );
}
