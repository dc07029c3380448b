//! rocprofv3's flags about kernels, agents, graphs and scratch memory.

use roctap_tests::sqlite;
use serde_json::json;

use super::*;

#[test]
fn flags_that_shape_output_work_when_tracing_and_afterwards() {
    let scratch = Scratch::new();
    let Some(command) = trace_steps(
        &scratch,
        "--kernel-trace --kernel-rename -T -f csv json",
        "steps 2",
    ) else {
        return;
    };
    command.succeed();
    let column = |name: &str| {
        let mut rows = sorted(scratch.csv("kernel_trace"), "Dispatch_Id");
        rows.retain(|row| !row["Kernel_Name"].starts_with("__amd_rocclr"));
        cells(&rows, name).join(", ")
    };
    assert_eq!(
        column("Kernel_Name"),
        "backward, step 0, step 0, step 1, step 1"
    );
    let process = json_of(&scratch);
    let last = process["buffer_records"]["kernel_dispatch"]
        .as_array()
        .unwrap()
        .last()
        .unwrap();
    let pair = json!({"key": last["correlation_id"]["external"], "value": "step 1"});
    assert_eq!(process["strings"]["correlation_id"]["external"][1], pair);

    let run = |words: String| scratch.roctap().args(words.split(' ')).succeed().stdout;
    for (flags, name, expected) in [
        (
            "-M -T",
            "Kernel_Name",
            "backward, forward, backward, forward, backward",
        ),
        (
            "-M --kernel-include-regex forw",
            "Kernel_Name",
            "_ZN2nn7forwardIfEEvPT_.kd, _ZN2nn7forwardIfEEvPT_.kd",
        ),
        (
            "--kernel-include-regex nn:: --kernel-exclude-regex <float>",
            "Grid_Size_X",
            "1, 192, 192",
        ),
        (
            "--kernel-rename --kernel-exclude-regex back",
            "Kernel_Name",
            "step 0, step 1",
        ),
        (
            "--agent-index type-relative --kernel-include-regex forw",
            "Agent_Id",
            "GPU 0, GPU 0",
        ),
    ] {
        run(format!("export out/run.roctap -f csv {flags}"));
        assert_eq!(column(name), expected, "{flags}");
    }
    for verb in ["summary", "print"] {
        let text = run(format!(
            "{verb} out/run.roctap -T --kernel-exclude-regex back"
        ));
        assert!(
            text.contains("forward") && !text.contains("nn::") && !text.contains("backward"),
            "{text}"
        );
    }
}

#[test]
fn outside_any_range_the_latest_mark_renames_a_kernel() {
    let scratch = Scratch::new();
    let Some(command) = trace_steps(
        &scratch,
        "--kernel-trace --kernel-rename --sys-trace no -f csv",
        "marked",
    ) else {
        return;
    };
    command.succeed();
    assert_eq!(
        scratch.csv("kernel_trace").pop().unwrap()["Kernel_Name"],
        "warm up"
    );
}

#[test]
fn absolute_agent_numbers_count_the_gpus_that_a_container_hides() {
    if real_gpu().is_some() {
        return;
    }
    for (index, expected) in [("absolute", "Agent 2"), ("relative", "Agent 1")] {
        let scratch = Scratch::new();
        let command = trace(
            &scratch,
            &["--kernel-trace", "-A", index],
            &work(&newest()),
            "everything",
            0,
        );
        command
            .standin_gpus(2)
            .env("KFD_STANDIN_HIDDEN_GPUS", "0")
            .succeed();
        assert_eq!(scratch.csv("kernel_trace")[0]["Agent_Id"], expected);
    }
}

#[test]
fn scratch_memory_is_traced_through_the_tools_table() {
    let scratch = Scratch::new();
    let Some(command) = trace_steps(
        &scratch,
        "--scratch-memory-trace --kernel-trace -f csv json rocpd",
        "scratch",
    ) else {
        return;
    };
    command.env("KFD_STANDIN_SCRATCH", "1").succeed();
    let (first, kernel) = (
        &scratch.csv("scratch_memory_trace")[0],
        scratch.csv("kernel_trace").pop().unwrap(),
    );
    assert_eq!(first["Operation"], "SCRATCH_MEMORY_ALLOC");
    assert_eq!(
        [&first["Agent_Id"], &first["Queue_Id"]],
        [&kernel["Agent_Id"], &kernel["Queue_Id"]]
    );
    let bytes = number(first, "Allocation_Size");
    assert!(
        bytes >= 64 * number(&kernel, "Scratch_Size") && number(&kernel, "Scratch_Size") >= 1024
    );
    assert_eq!(
        scratch.json_records("scratch_memory")[0]["allocation_size"],
        bytes
    );
    let query = "SELECT json_array(operation, size, alloc_flags) FROM scratch_memory LIMIT 1";
    assert_eq!(
        sqlite(&scratch.join("out/run_results.db"), query),
        [json!(["ALLOC", bytes, first["Alloc_Flags"]])]
    );
}

#[test]
fn each_launch_of_a_graph_has_a_record_with_its_count_of_kernels() {
    let Some(program) = hip_program("launches.hip") else {
        return;
    };
    let scratch = Scratch::new();
    let command = scratch.trace(
        &[
            "--hip-graph-trace",
            "--hip-trace",
            "--kernel-trace",
            "-f",
            "csv",
            "rocpd",
        ],
        program,
    );
    on_gpu(command.args(["graph", "5", "2", "3"]), 0).succeed();
    assert_eq!(
        cells(
            &scratch.csv("hip_graph_trace"),
            "Graph_Exec_Id Kernel_Dispatch_Count"
        ),
        ["1 5"; 3]
    );
    let query = "SELECT json_array(count(*), count(DISTINCT graph_node_id)) FROM kernels JOIN graph_launches USING (graph_exec_id, stack_id)";
    assert_eq!(
        sqlite(&scratch.join("out/run_results.db"), query),
        [json!([15, 5])]
    );
}
