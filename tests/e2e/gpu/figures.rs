//! What the reports say of kernels after a loss, in a pause, in a job, and by name.

use super::*;

#[test]
fn after_a_loss_every_kernel_is_counted_and_none_is_unfinished() {
    let Some(program) = hip_program("launches.hip") else {
        return;
    };
    let scratch = Scratch::new();
    let command = scratch.trace(
        &["--kernel-trace", "--max-size", "400K", "-f", "csv"],
        program,
    );
    let output = on_gpu(command.args(["flood", "1", "10000"]), 20).succeed();
    assert!(
        !output.stderr.contains("unfinished") && !output.stderr.contains(" calls"),
        "{output}"
    );
    let summary = scratch.summary();
    let [lost, without_end] =
        ["lost_kernels", "work_with_lost_end"].map(|key| summary[key].as_u64().unwrap());
    output.expect_stderr(&format!("lost {lost} kernels"));
    assert_eq!(
        scratch.csv("kernel_trace").len() as u64 + lost + without_end,
        10_000
    );
}

#[test]
fn hips_profiler_calls_select_regions_only_when_asked_to() {
    let Some(program) = hip_program("launches.hip") else {
        return;
    };
    for (flags, grids) in [
        (&["--kernel-trace", "--selected-regions"][..], "2 4"),
        (&["-r", "--selected-regions"], "2 4"),
        (&["-r"], "1 2 3 4 5"),
    ] {
        let scratch = Scratch::new();
        let command = scratch.trace(&[flags, &["-f", "csv"]].concat(), &program);
        let output = on_gpu(command.arg("profiled"), 0).succeed();
        assert!(!output.stderr.contains("warning"), "{output}");
        let kernels = sorted(scratch.csv("kernel_trace"), "Dispatch_Id");
        assert_eq!(cells(&kernels, "Grid_Size_X").join(" "), grids);
    }
}

#[test]
fn torchruns_workers_are_ranks_and_merged_files_say_whose_a_row_is() {
    let Some(program) = hip_program("launches.hip") else {
        return;
    };
    let scratch = Scratch::new();
    let launcher = r#"for rank in 0 1; do
        RANK=$rank LOCAL_RANK=$rank WORLD_SIZE=2 "$0" flood 1 $((rank + 2)); done"#;
    let command = scratch
        .trace(&["-r", "-f", "csv"], "sh")
        .args(["-c", launcher])
        .arg(&program);
    on_gpu(command, 0).succeed();
    let (kernels, calls) = (scratch.csv("kernel_trace"), scratch.csv("hip_api_trace"));
    assert_eq!(cells(&kernels, "Rank").concat(), "00111");
    let launches = calls
        .into_iter()
        .filter(|it| it["Function"] == "hipLaunchKernel");
    let origin = "Host Rank Process_Id Correlation_Id";
    assert_eq!(
        cells(&kernels, origin),
        cells(&Vec::from_iter(launches), origin)
    );
    let by_rank = scratch
        .roctap()
        .args(["summary", "--by", "rank", "out"])
        .succeed()
        .stdout;
    assert!(
        by_rank.contains("\nrank 0 ") && by_rank.contains("\nrank 1 "),
        "{by_rank}"
    );

    let scratch = Scratch::new();
    let command = scratch
        .trace(&["-r", "-f", "csv"], program)
        .args(["flood", "1", "1"]);
    on_gpu(command, 0).succeed();
    assert!(!scratch.csv("kernel_trace")[0].contains_key("Rank"));
}

#[test]
fn names_are_spelt_as_gnus_demangler_does_or_else_as_llvms() {
    let Some(rocr) = newest_with_hip() else {
        return;
    };
    let build = for_this_gpu(Build::fixture("gpu/names.hip").hip_cpp(&rocr));
    for build in [build.clone(), build.flags(["-fgpu-rdc", "--hip-link"])] {
        let scratch = Scratch::new();
        on_gpu(
            scratch.trace(&["--kernel-trace", "-f", "csv"], build.program()),
            0,
        )
        .succeed();
        let names = cells(
            &sorted(scratch.csv("kernel_trace"), "Dispatch_Id"),
            "Kernel_Name",
        );
        let expected = [
            "void literal<256u>()",
            "void dependent<state<float> >(state<float>::value_type*)",
            "void sfinae<float, 0>(float*)",
            "void any<3>()",
        ];
        assert_eq!(names[..4], expected);
        assert!(names[4].starts_with("internal()"), "{names:?}");
    }
}
