//! HIP, with several threads, streams and graphs.

use roctap_tests::{Scratch, count_by, counts};

use super::*;

const LAYER: &str = "void model::layer<float>(float*)";

fn hip_releases() -> Vec<Rocr> {
    real_gpu().map_or_else(Rocr::all_with_hip, |_| vec![system()])
}

fn framework(rocr: &Rocr) -> Build {
    let build = Build::fixture("gpu/framework.cpp");
    let build = if rocr.is_recent() {
        build.hip_cpp(rocr)
    } else {
        build.hip_language().flag("-std=c++17").hip(rocr)
    };
    for_this_gpu(build)
}

#[test]
fn each_kernel_joins_its_call_its_thread_and_its_stream() {
    for rocr in hip_releases() {
        let program = framework(&rocr).program();
        for flag in ["--runtime-trace", "--kernel-trace"] {
            let scratch = Scratch::new();
            let output = on_gpu(scratch.trace(&[flag, "-f", "csv"], &program), KERNEL_US).succeed();
            assert!(
                !output.stderr.contains("warning") && !output.stderr.contains("unfinished"),
                "{output}"
            );
            let all = scratch.csv("kernel_trace");
            let named = |name: &str| {
                Vec::from_iter(all.iter().filter(|row| row["Kernel_Name"] == name).cloned())
            };

            // Streams are numbered as they are created, like the threads.
            let kernels = sorted(sorted(named(LAYER), "Grid_Size_X"), "Grid_Size_Y");
            let steps =
                |thread| [2, 3, 4, 5, 6, 7, 8, 8].map(|step| format!("{thread} {thread} {step}"));
            assert_eq!(
                cells(&kernels, "Grid_Size_Y Stream_Id Grid_Size_X"),
                Vec::from_iter((1..=6).flat_map(steps))
            );
            assert_eq!(
                Vec::from_iter(count_by(&kernels, "Thread_Id").into_values()),
                [8; 6]
            );

            // hipEventElapsedTime still covers the kernel between the events.
            let timed = named("void model::layer<int>(int*)");
            assert_eq!(cells(&timed, "Stream_Id Grid_Size_X"), ["0 99"]);
            let elapsed: u64 = output.stdout.trim().parse().unwrap();
            assert!(
                elapsed >= duration(&timed[0]) * 99 / 100,
                "{elapsed} {timed:?}"
            );
            if real_gpu().is_none() {
                all.iter()
                    .for_each(|kernel| assert_lasts(duration(kernel), KERNEL_US));
            }
            if flag == "--kernel-trace" {
                continue;
            }

            let calls = scratch.csv("hip_api_trace");
            let cause = |row: &Row| {
                calls
                    .iter()
                    .find(|call| call["Correlation_Id"] == row["Correlation_Id"])
                    .unwrap()
                    .clone()
            };
            let launches: Vec<_> = kernels.iter().map(cause).collect();
            assert_eq!(cells(&launches, "Thread_Id"), cells(&kernels, "Thread_Id"));
            assert_eq!(
                count_by(&launches, "Function"),
                counts([("hipLaunchKernel", 36), ("hipGraphLaunch", 12)])
            );

            let mut copies = scratch.csv("memory_copy_trace");
            copies.retain(|copy| cause(copy)["Function"] == "hipMemcpyAsync");
            let expected = (1..=6).map(|stream| format!("{stream} MEMORY_COPY_HOST_TO_DEVICE"));
            assert_eq!(
                cells(&sorted(copies, "Stream_Id"), "Stream_Id Direction"),
                Vec::from_iter(expected)
            );
            let mut allocations = scratch.csv("memory_allocation_trace");
            allocations.retain(|it| {
                it["Allocation_Size"] == "1048576" && it["Agent_Id"] == kernels[0]["Agent_Id"]
            });
            allocations.retain(|it| it["Operation"].ends_with("_ALLOCATE"));
            assert_eq!(
                count_by(&Vec::from_iter(allocations.iter().map(cause)), "Function")["hipMalloc"],
                6
            );
        }
    }
}

#[test]
fn a_frameworks_profiler_attributes_every_kernel() {
    for rocr in hip_releases() {
        let build = framework(&rocr)
            .installed()
            .flags(["-DWITH_PROFILER", "-lrocprofiler-sdk"]);
        let scratch = Scratch::new();
        let run = scratch.command(build.program()).env("ROCTAP_STRICT", "1");
        let output = on_gpu(run, 50).succeed();
        assert_eq!(output.stdout, "54\n54\n54\n");
        // HIP 7.2 exits with signals of its own, and ROCr says so.
        let leak = "Warning: Resource leak detected by SharedSignalPool";
        let expected = |line: &str| rocr.is_recent() && line.starts_with(leak);
        assert!(output.stderr.lines().all(expected), "{output}");
    }
}

#[test]
fn a_kernel_is_followed_by_its_host_function() {
    let (scratch, rocr) = (Scratch::new(), hip_releases().pop().unwrap());
    // HIP registers its kernels before ROCr loads any tool.
    let program = framework(&rocr)
        .installed()
        .flags(["-Wl,--no-as-needed", "-lrocprofiler-sdk"])
        .program();
    let (_, events) = tools::listen(&scratch, on_gpu(scratch.command(program), 0));
    let symbols = tools::only(&events, "CODE_OBJECT");
    let hosts = symbols
        .windows(2)
        .filter(|pair| pair[1]["event"].contains("HOST"));
    let mut names = Vec::from_iter(hosts.map(|pair| {
        assert_eq!(
            [&pair[0]["kernel"], &pair[0]["name"]],
            [&pair[1]["kernel"], &format!("{}.kd", pair[1]["name"])]
        );
        &pair[1]["name"]
    }));
    names.sort();
    assert_eq!(
        names,
        ["_ZN5model5layerIfEEvPT_", "_ZN5model5layerIiEEvPT_"]
    );
}
