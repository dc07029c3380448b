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

/// `demo/pipeline.c` with `--stacks`, and `ring/server.c`, which was killed under `--ring 1M`.
#[test]
fn traces_of_format_2_open_whole() {
    let (scratch, samples) = (Scratch::new(), repository().join("tests/samples"));
    let export = |name| {
        scratch
            .roctap()
            .arg("export")
            .arg(samples.join(name))
            .args("-d out -o run -f csv".split(' '))
            .succeed()
    };
    export("ring-2.roctap")
        .expect_stderr("(stuck): hsa_iterate_agents(callback=0x562f3106e4d0, data=0x57acc)")
        .expect_stderr("complete from 0.991269 s");
    assert_eq!(
        ["hsa_api_trace", "marker_api_trace"].map(|it| scratch.csv(it).len()),
        [16111, 169]
    );

    export("trace-2.roctap");
    let files = [
        "hsa_api_trace",
        "kernel_trace",
        "memory_allocation_trace",
        "memory_copy_trace",
        "ompt_trace",
    ];
    assert_eq!(files.map(|it| scratch.csv(it).len()), [418, 16, 98, 32, 31]);
    let first = &scratch.csv("kernel_trace")[0];
    let cells = [
        "Kernel_Name",
        "Correlation_Id",
        "End_Timestamp",
        "Grid_Size_X",
    ]
    .map(|it| &*first[it]);
    assert_eq!(
        cells,
        [
            "void nn::scale<float>(float*)",
            "200021",
            "5333720358986",
            "32768"
        ]
    );
    // Its kernels have the stacks of their reservations.
    let lines = scratch
        .roctap()
        .args(["summary", "--by", "line"])
        .arg(samples.join("trace-2.roctap"))
        .succeed()
        .stdout;
    let heaviest = lines.lines().nth(1).unwrap();
    assert!(
        heaviest.starts_with("/srv/sample/pipeline+") && heaviest.contains(" 8.00ms "),
        "{lines}"
    );
}
