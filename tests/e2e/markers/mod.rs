//! ROCTx, rocprofiler-systems' annotations, and pausing.

mod annotations;
mod kokkos;
mod libraries;
mod pausing;
mod ranges;

use roctap_tests::{Build, Call, Output, Recorded, Rocr, Scratch};

const ROCTX: &str = "-lrocprofiler-sdk-roctx";

fn build(source: &str) -> Build {
    Build::fixture(&format!("markers/{source}")).installed()
}

/// Runs a scenario of `ranges.c` untraced and then traced.
fn trace_scenario(scenario: &str, flags: &[&str]) -> (Scratch, Output) {
    let program = build("ranges.c")
        .flag(ROCTX)
        .rocr(&Rocr::system())
        .program();
    let scratch = Scratch::new();
    scratch.command(&program).arg(scenario).standin().succeed();
    let output = scratch
        .trace(flags, &program)
        .arg(scenario)
        .standin()
        .succeed();
    (scratch, output)
}

/// The one mark or range with this message.
#[track_caller]
fn marker<'a>(recorded: &'a Recorded, message: &str) -> &'a Call {
    let quoted = format!("\"{message}\"");
    let found = recorded
        .calls
        .iter()
        .filter(|call| call.arguments.first() == Some(&quoted));
    let found: Vec<_> = found.collect();
    assert_eq!(found.len(), 1, "{message}: {found:?}");
    found[0]
}

fn printed(scratch: &Scratch) -> String {
    scratch
        .roctap()
        .arg("print")
        .arg(scratch.raw_trace())
        .succeed()
        .stdout
}
