//! However a queue is made, written to and rung, its kernels are traced.

use roctap_tests::{Scratch, prefix};

use super::*;

/// The kernels of a scenario of `queues.c`, which must give no warning.
fn kernels_of(rocr: &Rocr, scenario: &str, change: impl FnOnce(Cmd) -> Cmd) -> (Output, Vec<Row>) {
    let (scratch, program) = (Scratch::new(), scenarios("queues.c", rocr));
    let output = change(trace(&scratch, &ACTIVITY[..1], &program, scenario, 50)).succeed();
    assert!(!output.stderr.contains("warning"), "{output}");
    let kernels = sorted(scratch.csv("kernel_trace"), "Grid_Size_X");
    kernels.iter().for_each(|it| assert_lasts(duration(it), 50));
    (output, kernels)
}

fn counting(to: u64) -> Vec<String> {
    (1..=to).map(|x| x.to_string()).collect()
}

#[test]
fn one_doorbell_gives_each_kernel_its_writers_thread() {
    let roctx = prefix().join("lib/librocprofiler-sdk-roctx.so.1");
    for rocr in oldest_and_newest() {
        for is_ringer_paused in [false, true] {
            let (output, kernels) =
                kernels_of(&rocr, "one_doorbell", |command| match is_ringer_paused {
                    true => command.env("ROCTX", &roctx),
                    false => command,
                });
            assert_eq!(
                cells(&kernels, "Grid_Size_X Thread_Id"),
                Vec::from_iter(output.stdout.lines())
            );
        }
        let scratch = Scratch::new();
        let program = scratch.command(scenarios("queues.c", &rocr));
        let command = on_gpu(program.arg(kernels()).arg("one_doorbell"), 0);
        let (output, events) = tools::listen(&scratch, command);
        let heard = cells(&tools::only(&events, "kernel"), "x thread");
        assert_eq!(heard, Vec::from_iter(output.stdout.lines()));
    }
}

#[test]
fn slots_may_be_reserved_by_storing_or_exchanging_the_index() {
    for rocr in oldest_and_newest() {
        let (_, kernels) = kernels_of(&rocr, "store_and_exchange", |command| command);
        assert_eq!(cells(&kernels, "Grid_Size_X"), counting(200));
    }
}

#[test]
fn a_program_that_rings_without_the_api_keeps_its_kernels() {
    let rings_early = |command: Cmd| command.env("KFD_STANDIN_ANY_DOORBELL", "1");
    let (_, kernels) = kernels_of(&newest(), "direct_doorbell", rings_early);
    assert_eq!(cells(&kernels, "Grid_Size_X"), counting(200));
}

#[test]
fn a_program_that_writes_the_index_itself_runs_and_is_told_what_is_missing() {
    let (scratch, program) = (Scratch::new(), scenarios("queues.c", &newest()));
    let output = trace(&scratch, &ACTIVITY[..1], &program, "direct_index", 0).succeed();
    assert_eq!(
        output
            .stderr
            .matches("the kernels among them are not traced")
            .count(),
        1,
        "{output}"
    );
    assert_eq!(
        cells(&scratch.csv("kernel_trace"), "Grid_Size_X"),
        ["1", "102"]
    );
}

#[test]
fn a_cooperative_queue_is_traced_until_its_last_user_destroys_it() {
    for rocr in oldest_and_newest() {
        let (_, kernels) = kernels_of(&rocr, "cooperative", |command| command);
        assert_eq!(cells(&kernels, "Grid_Size_X Queue_Id"), ["1 2", "2 2"]);
    }
}

#[test]
fn a_soft_queue_is_left_alone() {
    for rocr in oldest_and_newest() {
        let (scratch, program) = (Scratch::new(), scenarios("queues.c", &rocr));
        let output = trace(&scratch, &ACTIVITY[..1], &program, "soft", 0).succeed();
        assert!(!output.stderr.contains("unfinished"), "{output}");
    }
}

#[test]
fn each_short_lived_queue_has_an_id_of_its_own() {
    let (output, kernels) = kernels_of(&newest(), "short_lived", |command| command);
    let expected = (1..=100).map(|x| format!("{x} {}", x + 1));
    assert_eq!(
        cells(&kernels, "Grid_Size_X Queue_Id"),
        Vec::from_iter(expected)
    );
    assert!(!complaints(&output).contains("leak"), "{output}");
}

// A real GPU would fault on what follows, or has no such table.

#[test]
fn an_extended_dispatch_packet_is_a_kernel() {
    if real_gpu().is_none() {
        let (_, kernels) = kernels_of(&newest(), "extended_packet", |command| command);
        let columns = "Kernel_Name Workgroup_Size_X Workgroup_Size_Y Grid_Size_X Grid_Size_Y Grid_Size_Z LDS_Block_Size";
        assert_eq!(
            cells(&kernels, columns),
            [format!("{SCALE} 4 2 60 28 1 1024")]
        );
    }
}

#[test]
fn an_unknown_packet_format_gets_one_warning() {
    if real_gpu().is_none() {
        let (scratch, program) = (Scratch::new(), scenarios("queues.c", &newest()));
        let output = trace(&scratch, &ACTIVITY[..1], &program, "unknown_packets", 0).succeed();
        assert_eq!(
            output.stderr.matches("type 0 and format 77").count(),
            1,
            "{output}"
        );
        output.expect_stderr("use a newer roctap");
        assert_eq!(scratch.csv("kernel_trace").len(), 1);
    }
}

#[test]
fn a_ring_in_device_memory_is_left_alone_with_a_warning() {
    if real_gpu().is_none() {
        let scratch = Scratch::new();
        trace(&scratch, &ACTIVITY[..1], &work(&newest()), "own_signals", 0)
            .env("HSA_ALLOCATE_QUEUE_DEV_MEM", "1")
            .succeed()
            .expect_stderr("its ring is in device memory");
    }
}

/// Traces a scenario of `rocm10.c`.
fn on_rocm_10(scenario: &str) -> Option<Scratch> {
    let rocr = Rocr::newest().filter(|_| real_gpu().is_none())?;
    let table = Build::fixture("gpu/rocm10_table.cpp")
        .rocr_headers(&rocr)
        .library();
    let scratch = Scratch::new();
    let flags = [&ACTIVITY[..2], &["-f", "json"]].concat();
    let command = trace(
        &scratch,
        &flags,
        &scenarios("rocm10.c", &rocr),
        scenario,
        50,
    );
    let output = command
        .env("HSA_TOOLS_LIB", &table)
        .env("ROCM10_TABLE", &table)
        .succeed();
    assert!(
        !output.stderr.contains("warning") && !output.stderr.contains("unfinished"),
        "{output}"
    );
    Some(scratch)
}

#[test]
fn rocm_10s_described_and_counted_queues_are_traced() {
    for (scenario, expected) in [
        ("described_queues", &["3 3", "1 2"][..]),
        ("counted_queues", &["1 2", "2 2", "3 2", "4 2", "5 2"]),
    ] {
        if let Some(scratch) = on_rocm_10(scenario) {
            let kernels = sorted(scratch.csv("kernel_trace"), "Dispatch_Id");
            assert_eq!(cells(&kernels, "Grid_Size_X Queue_Id"), expected);
            kernels.iter().for_each(|it| assert_lasts(duration(it), 50));
        }
    }
}

#[test]
fn each_entry_of_a_batch_is_a_copy() {
    let Some(scratch) = on_rocm_10("batch_copy") else {
        return;
    };
    let json = std::fs::read(scratch.join("out/run_results.json")).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    let copies = json["rocprofiler-sdk-tool"][0]["buffer_records"]["memory_copy"]
        .as_array()
        .unwrap();
    let copy =
        |it: &serde_json::Value| ["bytes", "operation"].map(|name| it[name].as_u64().unwrap());
    let mut copies: Vec<_> = copies.iter().map(copy).collect();
    copies.sort();
    assert_eq!(copies, [[100, 2], [200, 2], [300, 2], [600, 3]]);
}
