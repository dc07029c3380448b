//! Real frameworks and libraries on the newest ROCm and the stand-in. `make test-workloads` runs
//! these. They download several gigabytes, so CI does not.

use std::collections::{BTreeMap, BTreeSet};

use roctap_tests::frameworks::{LLVM, compile, on_gpus, trace, trace_with, with_script};
use roctap_tests::{
    Build, Cmd, KERNEL_LOG, Row, Scratch, assert_kernels_are_those_that_ran, count_by, counts,
    csv_rows, number,
};

const HIP_FLAGS: &str = "-D__HIP_PLATFORM_AMD__ -lamdhip64";

/// Runs a traced program. Its kernels must be those in the stand-in's log, and nothing be amiss.
#[track_caller]
fn kernels_of(scratch: &Scratch, traced: Cmd) -> Vec<Row> {
    let output = traced.succeed();
    let is_complaint = |word| output.stderr.contains(word);
    assert!(
        !["roctap: warning", "unfinished"]
            .map(is_complaint)
            .contains(&true),
        "{output}"
    );
    let kernels = scratch.csv("kernel_trace");
    assert_kernels_are_those_that_ran(scratch, &kernels);
    kernels
}

/// For each function whose name has `Launch` in it, how many kernels each of its calls launched.
/// Every kernel must belong to a call of its own thread that began before it.
#[track_caller]
fn kernels_by_launch(scratch: &Scratch, kernels: &[Row]) -> BTreeMap<String, Vec<usize>> {
    let calls = scratch.csv("hip_api_trace");
    let calls = BTreeMap::from_iter(calls.iter().map(|it| (&it["Correlation_Id"], it)));
    for kernel in kernels {
        let call = calls.get(&kernel["Correlation_Id"]);
        let call = call.unwrap_or_else(|| panic!("no call launched {kernel:?}"));
        let is_runtime_kernel = kernel["Kernel_Name"].starts_with("__amd_rocclr_");
        assert!(
            call["Thread_Id"] == kernel["Thread_Id"]
                && number(call, "Start_Timestamp") < number(kernel, "Start_Timestamp")
                && (is_runtime_kernel || call["Function"].contains("Launch")),
            "{kernel:?} is under {call:?}"
        );
    }
    let launched = count_by(kernels, "Correlation_Id");
    let mut functions = BTreeMap::<_, Vec<_>>::new();
    for (id, call) in calls {
        if call["Function"].contains("Launch") {
            let of_function = functions.entry(call["Function"].clone()).or_default();
            of_function.push(launched.get(id).copied().unwrap_or(0));
        }
    }
    functions
}

/// Each launch has exactly one kernel. Returns how many there are.
#[track_caller]
fn assert_one_kernel_for_each_launch(scratch: &Scratch, kernels: &[Row]) -> usize {
    let functions = kernels_by_launch(scratch, kernels);
    let launches = Vec::from_iter(functions.values().flatten());
    assert!(launches.iter().all(|&&it| it == 1), "{functions:?}");
    launches.len()
}

fn named<'a>(kernels: &'a [Row], part: &'a str) -> impl Iterator<Item = &'a Row> {
    kernels
        .iter()
        .filter(move |it| it["Kernel_Name"].contains(part))
}

#[test]
fn the_stall_and_the_leak_of_cupy_training_are_found() {
    let findings = |argument: &str| {
        let scratch = Scratch::new();
        let command = with_script(trace(&scratch, 1, "python3"), "cupy_training.py");
        command
            .arg(argument)
            .env("KFD_STANDIN_DISPATCH_US", "5000")
            .succeed();
        let analysis = scratch
            .roctap()
            .args(["analyze", "--json", "out"])
            .succeed()
            .stdout;
        let analysis: serde_json::Value = serde_json::from_str(&analysis).unwrap();
        analysis["findings"].as_array().unwrap().clone()
    };
    assert_eq!(findings("healthy").len(), 0);
    let found = findings("faulty");
    let [leak, stall] = &found[..] else {
        panic!("{found:?}")
    };
    assert_eq!(
        [
            &leak["kind"],
            &leak["range"],
            &stall["kind"],
            &stall["range"]
        ],
        ["memory_growth", "log", "idle", "read batch"]
    );
    assert_eq!(leak["bytes"], 4 * (16 << 20));
    assert!(
        (400e6..440e6).contains(&stall["time_ns"].as_f64().unwrap()),
        "{stall}"
    );
}

#[test]
fn cupy_kernels_and_leaks_have_their_line_of_python() {
    const SCRIPT: &str = "workloads/cupy_training.py";
    let scratch = Scratch::new();
    let command = trace_with(&scratch, &["--stacks"], 1, "python3");
    with_script(command, "cupy_training.py")
        .arg("faulty")
        .succeed();
    let report = |words: &str| -> serde_json::Value {
        serde_json::from_str(&scratch.roctap().args(words.split(' ')).succeed().stdout).unwrap()
    };
    let is_at = |place: &serde_json::Value, text| {
        let ending = format!(
            "/cupy_training.py:{}",
            roctap_tests::line_with(SCRIPT, text)
        );
        place.as_str().is_some_and(|it| it.ends_with(&ending))
    };
    let rows = report("summary --by line --json out")["rows"].take();
    let launches = |text| {
        &rows
            .as_array()
            .unwrap()
            .iter()
            .find(|it| is_at(&it["name"], text))
            .unwrap()["launches"]
    };
    // A sum and a division in each of five steps, and a sum alone.
    assert_eq!([launches("odds = "), launches("float(odds")], [10, 5]);
    let findings = report("analyze --json out")["findings"].take();
    let leak = findings
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["kind"] == "memory_growth")
        .unwrap();
    assert!(is_at(&leak["line"], "history.append"), "{leak}");
}

#[test]
fn cupy_training_has_each_kernel_under_its_launch() {
    let scratch = Scratch::new();
    let command = with_script(trace(&scratch, 1, "python3"), "cupy_training.py");
    let kernels = kernels_of(&scratch, command);
    assert_one_kernel_for_each_launch(&scratch, &kernels);
    let streams = Vec::from_iter(named(&kernels, "cupy_exp").map(|it| &it["Stream_Id"]));
    assert_eq!(streams, ["2"; 5]);
    let ranges = count_by(&scratch.csv("marker_api_trace"), "Function");
    assert_eq!((ranges["forward"], ranges["backward"]), (5, 5));
    let mut loads = scratch.csv("memory_copy_trace");
    loads.retain(|it| it["Stream_Id"] == "1");
    assert_eq!(
        count_by(&loads, "Direction"),
        counts([("MEMORY_COPY_HOST_TO_DEVICE", 5)])
    );
}

#[test]
fn cupy_graphs_have_their_own_kernels() {
    let scratch = Scratch::new();
    let command = with_script(trace(&scratch, 1, "python3"), "cupy_graphs.py");
    let kernels = kernels_of(&scratch, command.env("KFD_STANDIN_DISPATCH_US", "20"));
    assert_eq!(
        kernels_by_launch(&scratch, &kernels)["hipGraphLaunch"],
        [500; 80]
    );
}

#[test]
fn jax_profiles_itself_through_the_sdk() {
    let scratch = Scratch::new();
    let no_tuning = "--xla_gpu_autotune_level=0 --xla_gpu_enable_triton_gemm=false \
        --xla_gpu_enable_cublaslt=false";
    let bitcode = format!("{LLVM}/lib/clang/22/amdgcn/bitcode");
    let output = with_script(on_gpus(&scratch, 1, "python3"), "jax_profiler.py")
        .env("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
        .env("XLA_FLAGS", no_tuning)
        .env("JAX_ROCM_PLUGIN_INTERNAL_BITCODE_PATH", bitcode)
        .env("JAX_ROCM_PLUGIN_INTERNAL_LLD_PATH", format!("{LLVM}/bin"))
        .succeed();
    let profile: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
    let profiled = profile["start"].as_u64().unwrap()..profile["end"].as_u64().unwrap();
    let mut ran = csv_rows(&scratch.join(KERNEL_LOG.1));
    ran.retain(|it| it["Owner"] == "program" && profiled.contains(&number(it, "Start")));
    let names = profile["kernels"].as_array().unwrap();
    let seen = counts(names.iter().map(|it| (it.as_str().unwrap(), 1)));
    let sorted = |counts: BTreeMap<_, _>| {
        let mut counts = Vec::from_iter(counts.into_values());
        counts.sort();
        counts
    };
    assert!(ran.len() >= 5, "{output}");
    assert_eq!(
        sorted(seen),
        sorted(count_by(&ran, "Kernel_Object")),
        "{output}"
    );
}

#[test]
fn rccl_runs_its_kernels_on_each_gpu() {
    for gpus in [1, 2] {
        let scratch = Scratch::new();
        let flags = format!("{HIP_FLAGS} -lrccl");
        compile(&scratch, "g++", "allreduce.cpp", &flags, "allreduce");
        let command = trace(&scratch, gpus, "./allreduce")
            .arg(gpus.to_string())
            .preload(Build::fixture("workloads/rocm_smi.c").library())
            .env("NCCL_SOCKET_IFNAME", "lo")
            .env("NCCL_IB_DISABLE", "1")
            .env("NCCL_P2P_DISABLE", "1");
        let mut kernels = kernels_of(&scratch, command);
        assert_eq!(
            assert_one_kernel_for_each_launch(&scratch, &kernels),
            3 * gpus
        );
        kernels.retain(|it| !it["Kernel_Name"].starts_with("__amd_rocclr_"));
        let on_each = Vec::from_iter(count_by(&kernels, "Agent_Id").into_values());
        assert_eq!(on_each, vec![3; gpus]);

        let mut calls = scratch.csv("rccl_api_trace");
        calls.retain(|it| it["Function"] == "ncclAllReduce");
        let calls = Vec::from_iter(calls.iter().map(|it| number(it, "Correlation_Id")));
        let mut served = Vec::new();
        for kernel in scratch.json_records("kernel_dispatch") {
            if let Some(id) = kernel["collective_id"].as_u64() {
                assert_eq!(kernel["collective_bytes"], 4 << 20);
                served.push((id, kernel["stream_id"]["handle"].as_u64().unwrap()));
            }
        }
        served.sort();
        assert_eq!(Vec::from_iter(served.iter().map(|it| it.0)), calls);
        // Each round calls the GPUs in the order in which their streams were made.
        assert!(
            served
                .chunks(gpus)
                .all(|round| round.is_sorted_by(|a, b| a.1 < b.1)),
            "{served:?}"
        );
    }
}

#[test]
fn rocblas_has_each_kernel_under_its_launch() {
    let scratch = Scratch::new();
    let flags = format!("{HIP_FLAGS} -lrocblas");
    compile(&scratch, "g++", "blas.cpp", &flags, "blas");
    let kernels = kernels_of(&scratch, trace(&scratch, 1, "./blas"));
    assert_eq!(assert_one_kernel_for_each_launch(&scratch, &kernels), 9);
    let each = ["GEMM", "axpy", "gemv"].map(|part| named(&kernels, part).count());
    assert_eq!(each, [3; 3]);
}

#[test]
fn openmp_offload_copies_go_the_way_that_its_clauses_say() {
    let scratch = Scratch::new();
    let device = "--target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -flto -c";
    compile(&scratch, "clang-22", "offload_device.c", device, "device.o");
    let flags = format!(
        "-fopenmp --offload-arch=gfx90a -nogpulib -Xoffload-linker device.o -Wl,-rpath,{LLVM}/lib"
    );
    compile(&scratch, "clang-22", "offload.c", &flags, "offload");
    let kernels = kernels_of(&scratch, trace(&scratch, 1, "./offload"));
    assert_eq!(named(&kernels, "__omp_offloading_").count(), 4);

    let events = scratch.csv("ompt_trace");
    let mut submissions = events.iter().collect::<Vec<_>>();
    submissions.retain(|it| it["Function"].contains("target_submit"));
    let ids = |rows: &mut dyn Iterator<Item = &Row>| {
        BTreeSet::from_iter(rows.map(|it| it["Correlation_Id"].clone()))
    };
    assert_eq!(ids(&mut kernels.iter()), ids(&mut submissions.into_iter()));
    let directions = count_by(&scratch.csv("memory_copy_trace"), "Direction");
    assert_eq!(
        directions,
        counts([
            ("MEMORY_COPY_DEVICE_TO_HOST", 2),
            ("MEMORY_COPY_HOST_TO_DEVICE", 1)
        ])
    );
}
