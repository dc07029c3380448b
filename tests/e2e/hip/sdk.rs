//! SDK tools on a HIP that hands over no table.

use roctap_tests::{Build, Cmd, Output, Scratch, counts, prefix};

use super::{releases, workload};

/// In which `hip/tool.c` hears of a call.
pub const WAYS: [&str; 3] = ["callback ", "record ", "extended "];

pub fn with_tool(command: Cmd) -> Cmd {
    let tool = Build::fixture("hip/tool.c")
        .installed()
        .flag("-lrocprofiler-sdk")
        .library();
    command
        .preload(prefix().join("lib/librocprofiler-sdk.so.1"))
        .env("ROCP_TOOL_LIBRARIES", tool)
}

pub fn heard<'a>(output: &'a Output, way: &str) -> Vec<&'a str> {
    output
        .stdout
        .lines()
        .filter_map(|line| line.strip_prefix(way))
        .collect()
}

#[test]
fn scenarios() {
    for rocr in releases() {
        let build = Build::fixture("hip/scenarios.cpp")
            .installed()
            .flag("-lrocprofiler-sdk");
        let (scratch, program) = (Scratch::new(), build.hip(&rocr).program());
        crate::sdk::run_scenarios(|| scratch.command(&program).standin_gpu());
    }
}

#[test]
fn a_tool_and_the_recorder_each_hear_every_call_once() {
    let (scratch, rocr) = (Scratch::new(), releases().last().unwrap());
    let [program, module] = workload::program(&rocr);
    let command = scratch
        .trace(&["--hip-trace", "-f", "csv"], program)
        .arg(module);
    let output = with_tool(command).standin_gpu().succeed();
    let mut recorded = scratch.recorded().counts();
    assert_eq!(recorded.values().sum::<usize>(), 111);
    // That comes after tools have been finalized.
    recorded.remove("__hipUnregisterFatBinary");
    for way in WAYS {
        let heard = heard(&output, way)
            .into_iter()
            .filter(|&name| name != "__hipUnregisterFatBinary");
        assert_eq!(counts(heard.map(|name| (name, 1))), recorded, "{way}");
    }
}
