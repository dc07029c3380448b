//! What tools for today's SDK ask of HIP: graphs, later functions, and joining a tool that runs.

use super::*;

/// What each tool of a scenario of `tools.hip` has heard. `None` after a skip.
fn heard(scenario: &str) -> Option<Vec<String>> {
    let build = Build::fixture("gpu/tools.hip").hip_cpp(&newest_with_hip()?);
    let program = for_this_gpu(build.installed().flag("-lrocprofiler-sdk")).program();
    let output = on_gpu(
        Scratch::new()
            .command(program)
            .current_dir("/")
            .args(scenario.split(' ')),
        0,
    )
    .succeed();
    assert!(!output.stderr.contains("roctap"), "{output}");
    Some(output.stdout.lines().map(String::from).collect())
}

#[test]
fn a_tool_hears_of_graphs_and_gets_a_record_of_each_launch() {
    let Some(heard) = heard("graphs") else { return };
    let heard = heard.iter().map(|it| {
        it.replace("tool: ", "")
            .replace("HIP_GRAPH_OPERATION_EXEC_", "")
    });
    assert_eq!(
        Vec::from_iter(heard),
        [
            "CREATE 1 phase 0",
            "CREATE 2 phase 0",
            "hipGraphLaunch",
            "LAUNCH 2 phase 1",
            "LAUNCH 2 phase 2",
            "hipGraphLaunch",
            "LAUNCH 1 phase 1",
            "LAUNCH 1 phase 2",
            "DESTROY 1 phase 0",
            "record 2 kernels 5",
            "record 1 kernels 3"
        ]
    );
}

#[test]
fn a_second_tool_may_join_and_ask_for_more() {
    for first_has_code_objects in [false, true] {
        let Some(mut heard) = heard(&format!("second_tool {}", u8::from(first_has_code_objects)))
        else {
            return;
        };
        let mut expected = vec![
            "first: hipStreamSynchronize",
            "first: hipStreamSynchronize",
            "second: _Z4stepv.kd",
            "second: hipLaunchKernel",
            "second: KERNEL_DISPATCH_ENQUEUE",
            "second: hipStreamSynchronize",
            "second: KERNEL_DISPATCH_COMPLETE",
        ];
        expected.extend(first_has_code_objects.then_some("first: _Z4stepv.kd"));
        heard.sort();
        expected.sort();
        assert_eq!(heard, expected);
    }
}

#[test]
fn functions_that_amd_numbered_later_are_heard_under_those_numbers() {
    if let Some(heard) = heard("later_functions") {
        assert_eq!(heard, ["tool: hipMemsetD2D8", "tool: hipStreamGetId"]);
    }
}
