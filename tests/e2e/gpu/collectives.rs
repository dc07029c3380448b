//! RCCL's collectives and their kernels. `tests/workloads` does the same with the real library.

use super::*;

#[test]
fn a_kernel_names_the_collective_that_it_carries_out() {
    let Some(program) = program_with_rccl("collectives.hip") else {
        return;
    };
    // Without HIP's calls, only the streams tell the kernels of a group apart.
    for flags in [&["-r"][..], &["--rccl-trace", "--kernel-trace"]] {
        let scratch = Scratch::new();
        let command = scratch.trace(&[&["-f", "csv", "json"], flags].concat(), &program);
        on_gpu(command.arg("collectives"), 0).succeed();
        let calls = scratch.csv("rccl_api_trace");
        let calls = sorted(calls, "Start_Timestamp");
        let position = |id: &Value| {
            calls
                .iter()
                .position(|it| it["Correlation_Id"].parse().ok() == id.as_u64())
        };
        let line = |kernel: &Value| match position(&kernel["collective_id"]) {
            Some(call) => format!(
                "call {call}: {} {}",
                kernel["collective"], kernel["collective_bytes"]
            ),
            None => "own".into(),
        };
        let mut kernels = scratch.json_records("kernel_dispatch");
        kernels.sort_by_key(|it| it["dispatch_info"]["dispatch_id"].as_u64());
        assert_eq!(
            Vec::from_iter(kernels.iter().map(line)),
            [
                r#"call 0: "ncclAllReduce" 400"#,
                "own",
                "own",
                r#"call 5: "ncclAllReduce" 14"#,
                r#"call 3: "ncclSend" 85"#,
                "own"
            ]
        );
        let printed = scratch
            .roctap()
            .arg("print")
            .arg(scratch.raw_trace())
            .succeed();
        let is_shown = |line: &str| {
            line.contains("count=7, datatype=ncclBfloat16")
                && line.contains(", bytes=14) = ncclSuccess")
        };
        assert!(printed.stdout.lines().any(is_shown), "{printed}");
    }
}
