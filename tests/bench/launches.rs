//! The time that tracing adds to a kernel's launch, on the launching thread.

use roctap_tests::{Cmd, Rocr, Scratch, gpu_kernels, prefix};

use crate::measure::{check_arrived, interleaved, printed};
use crate::table::{at_most, begin, row};
use crate::workloads::{RAW, build};

const LAUNCHES: u64 = 200_000;

pub fn run() {
    // The system's may be a build with assertions.
    let rocr = Rocr::all().pop().unwrap();
    let scratch = Scratch::new();
    let program = build("launches.c").rocr(&rocr).program();
    let tool = build("launches.c")
        .installed()
        .flags(["-DLAUNCH_TOOL", "-lrocprofiler-sdk"])
        .library();
    let kernels = gpu_kernels("gfx90a");
    let launch = |command: Cmd| {
        command
            .arg(&kernels)
            .arg(LAUNCHES.to_string())
            .standin_gpu()
            .succeed()
    };

    let recorded = || {
        let output = launch(scratch.trace(&[RAW, &["--kernel-trace"]].concat(), &program));
        check_arrived(&scratch.raw_trace(), "gpu_short_kernel_end", LAUNCHES);
        printed(&output, 0)
    };
    let buffered = || {
        let sdk = prefix().join("lib/librocprofiler-sdk.so.1");
        let output = launch(
            scratch
                .command(&program)
                .env("HSA_TOOLS_LIB", sdk)
                .env("ROCP_TOOL_LIBRARIES", &tool),
        );
        assert_eq!(printed(&output, 2), LAUNCHES as f64, "{output}");
        printed(&output, 0)
    };
    let untraced = || printed(&launch(scratch.command(&program)), 0);
    let [bare, recorder, sdk] = interleaved(7, [&untraced, &recorded, &buffered]);

    begin(&format!("Time for a launch, on ROCr {}", rocr.release));
    row("Untraced", &format!("{bare:.0} ns"), "", "");
    for (case, time) in [
        ("`--kernel-trace`", recorder),
        ("SDK, buffered kernels", sdk),
    ] {
        let added = (time - bare) / 1000.0;
        row(
            case,
            &format!("{time:.0} ns"),
            &format!("{added:.2} µs more"),
            &at_most(added, 2.0),
        );
    }
}
