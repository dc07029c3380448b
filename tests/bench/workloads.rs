//! The programs that are measured, from `tests/fixtures/bench`.

use std::path::PathBuf;

use roctap_tests::{Build, Cmd, Output, Rocr, Scratch};

use crate::measure::check_arrived;

pub const CALLS: u64 = 10_000_000;
/// Flags for a run that leaves only the raw trace.
pub const RAW: &[&str] = &["-f", "none"];
pub const LOOPED_CALL: &str = "hsa_signal_load_relaxed";

pub fn build(name: &str) -> Build {
    Build::fixture(&format!("bench/{name}")).flag("-O2")
}

/// HIP C++ for the stand-in's GPU, on the newest ROCm.
pub fn build_hip(name: &str) -> Build {
    let newest = Rocr::all_with_hip().pop().unwrap();
    build(name)
        .hip_cpp(&newest)
        .flags(["--no-offload-arch=all", "--offload-arch=gfx90a"])
}

/// Everything that measures the loop of HSA calls.
pub struct Loop {
    pub scratch: Scratch,
    pub program: PathBuf,
    tool: PathBuf,
}

impl Loop {
    pub fn new() -> Self {
        Self {
            scratch: Scratch::new(),
            program: build("calls.c").rocr(&Rocr::system()).program(),
            tool: build("tool.c")
                .installed()
                .flag("-lrocprofiler-sdk")
                .library(),
        }
    }

    pub fn untraced(&self, count: u64, mode: &str) -> Cmd {
        self.scratch
            .command(&self.program)
            .arg(count.to_string())
            .arg(mode)
            .standin()
    }

    pub fn traced(&self, flags: &[&str], count: u64, mode: &str) -> Cmd {
        self.scratch
            .trace(flags, &self.program)
            .arg(count.to_string())
            .arg(mode)
            .standin()
    }

    /// Runs a traced loop, checks that `count` calls are in its raw trace, and removes that.
    pub fn checked(&self, traced: Cmd, count: u64) -> Output {
        let output = traced.succeed();
        check_arrived(&self.scratch.raw_trace(), LOOPED_CALL, count);
        output
    }

    /// Loads `tool.c` in one of its modes.
    pub fn with_tool(&self, command: Cmd, mode: &str) -> Cmd {
        let sdk = roctap_tests::prefix().join("lib/librocprofiler-sdk.so.1");
        command
            .env("HSA_TOOLS_LIB", sdk)
            .env("ROCP_TOOL_LIBRARIES", &self.tool)
            .env("BENCH_TOOL", mode)
    }
}
