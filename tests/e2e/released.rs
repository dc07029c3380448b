//! Traces of released format versions keep opening. Their samples are never made anew.

use roctap_tests::{Recorded, Scratch, repository};

/// Five processes on the stand-in's GPU: `demo/pipeline.c`, `markers/linked.c`, the `types` of
/// `markers/annotations.c`, three calls of `bench/hip.c`, and `survival/hang.c`, which was killed.
#[test]
fn a_trace_of_format_1_opens_whole() {
    let sample = repository().join("tests/samples/trace-1.roctap");
    let recorded = Recorded::read(&sample);
    assert_eq!((recorded.lost, &recorded.warnings), (0, &vec![]));
    assert_eq!(recorded.marked_up_to(), [1000]);

    let scratch = Scratch::new();
    let verb = |name| scratch.roctap().arg(name).arg(&sample);
    verb("export")
        .args("-d out -o run -f csv json rocpd pftrace".split(' '))
        .succeed()
        .expect_stderr("in flight: process 13909, thread 13909 (hang): hsa_signal_wait_scacquire")
        .expect_stderr("compare_value=424242");
    for (file, rows) in [
        ("agent_info", 2),
        ("hip_api_trace", 3),
        ("hsa_api_trace", 1420),
        ("kernel_trace", 16),
        ("marker_api_trace", 4),
        ("memory_allocation_trace", 98),
        ("memory_copy_trace", 32),
        ("ompt_trace", 31),
    ] {
        assert_eq!(scratch.csv(file).len(), rows, "{file}");
    }
    let timed = |file, column: &str| {
        let columns = [column, "Correlation_Id", "Start_Timestamp", "End_Timestamp"];
        let rows = scratch.csv(file).into_iter();
        Vec::from_iter(rows.map(|row| columns.map(|it| row[it].clone()).join(" ")))
    };
    let kernel = "void nn::scale<float>(float*) 300024 1164217025870 1164217549300";
    assert!(timed("kernel_trace", "Kernel_Name").contains(&kernel.to_owned()));
    let range = "started 2 1164314895514 1164314901614";
    assert!(timed("marker_api_trace", "Function").contains(&range.to_owned()));

    let printed = verb("print").succeed().stdout;
    for annotation in ["text=\"before\"", "f32=-1.25", "end_f64=0.25"] {
        assert!(printed.contains(annotation), "{annotation}");
    }
}
