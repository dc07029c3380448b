//! HIP: real releases on the stand-in's GPU, and mocks for what they cannot do.

mod headers;
mod loading;
mod sdk;
mod workload;
mod wrappers;

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::LazyLock;

use roctap_tests::{Build, Rocr, abi};
use serde_json::Value;

static FACTS: LazyLock<Value> = LazyLock::new(|| abi("rocprofiler-sdk-1.0-hip.json"));

/// None hands over its tables.
fn releases() -> impl Iterator<Item = Rocr> {
    Rocr::all_with_hip().into_iter()
}

/// The functions of a table, in the order of their slots.
fn slots(table: &str) -> Vec<&'static str> {
    let slots = FACTS["tables"][table]["slots"].as_object().unwrap().iter();
    let mut slots: Vec<_> = slots
        .map(|(slot, offset)| (offset.as_u64(), slot.strip_suffix("_fn").unwrap()))
        .collect();
    slots.sort();
    slots.into_iter().map(|(_, name)| name).collect()
}

/// The name that HIP's headers give a slot's function, by macro.
fn symbol(name: &str) -> &str {
    if name == "hipChooseDevice" {
        "hipChooseDeviceR0600"
    } else {
        name
    }
}

/// Gives `build` the `slots.h` that `hip/tables.h` describes, with `later` slots at the end.
pub fn with_slots(build: Build, later: &[&str]) -> Build {
    let mut text = String::new();
    let runtime = [&slots("HipDispatchTable"), later].concat();
    for (list, table, names) in [
        (
            "COMPILER",
            "hip_compiler",
            slots("HipCompilerDispatchTable"),
        ),
        ("RUNTIME", "hip", runtime),
    ] {
        write!(text, "\n#define {list}(X)").unwrap();
        names
            .iter()
            .for_each(|name| write!(text, " X({table}, {name}, {})", symbol(name)).unwrap());
    }
    build.header("slots.h", &format!("{text}\n"))
}

fn as_hip_library(build: Build, name: &str) -> PathBuf {
    build
        .flags(["-shared", "-fPIC", &format!("-Wl,-soname,{name}")])
        .output(name)
}
