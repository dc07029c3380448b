//! `roctap trace` on plain HSA.

use std::collections::BTreeMap;

use roctap_tests::{Scratch, count_by, counts};

use super::*;

#[test]
fn every_release_gives_exact_kernels_copies_and_allocations() {
    for rocr in releases() {
        let scratch = Scratch::new();
        let flags = ["--sys-trace", "--stats"];
        let output = trace(&scratch, &flags, &work(&rocr), "everything", KERNEL_US).succeed();
        assert!(
            !output.stderr.contains("warning") && !complaints(&output).contains("leak"),
            "{output}"
        );
        let (thread, remote) = output.stdout.trim().split_once(' ').unwrap();

        let agents = scratch.csv("agent_info");
        let agent = |kind| agents.iter().find(|row| row["Agent_Type"] == kind).unwrap();
        assert_eq!(agent("GPU")["Name"], processor());
        let [cpu, gpu] =
            ["CPU", "GPU"].map(|kind| format!("Agent {}", agent(kind)["Logical_Node_Id"]));

        let kernels = sorted(scratch.csv("kernel_trace"), "Dispatch_Id");
        let columns =
            "Kind Agent_Id Thread_Id Stream_Id Workgroup_Size_X Workgroup_Size_Y Workgroup_Size_Z";
        assert_eq!(
            cells(&kernels, columns),
            [(); 3].map(|()| format!("KERNEL_DISPATCH {gpu} {thread} 0 4 2 1"))
        );
        assert_eq!(
            cells(
                &kernels,
                "Dispatch_Id Queue_Id Kernel_Name Grid_Size_X Grid_Size_Y LDS_Block_Size"
            ),
            [
                "1 1 plain 1 1 0",
                &format!("2 1 {SCALE} 2 6 1024"),
                "3 2 plain 3 1 0"
            ]
        );
        if processor() == "gfx90a" {
            // v40, a7 and s50, in the hardware's blocks.
            assert_eq!(
                cells(&kernels, "VGPR_Count Accum_VGPR_Count SGPR_Count")[1],
                "44 12 64"
            );
        }
        kernels
            .iter()
            .for_each(|kernel| assert_lasts(duration(kernel), KERNEL_US));

        let copies = sorted(scratch.csv("memory_copy_trace"), "Correlation_Id");
        assert_eq!(
            cells(&copies, "Direction Source_Agent_Id Destination_Agent_Id"),
            [
                format!("MEMORY_COPY_HOST_TO_DEVICE {cpu} {gpu}"),
                format!("MEMORY_COPY_DEVICE_TO_HOST {gpu} {cpu}"),
                format!("MEMORY_COPY_HOST_TO_HOST {cpu} {cpu}"),
                format!("MEMORY_COPY_HOST_TO_DEVICE {cpu} {gpu}"),
            ]
        );
        let allocations = scratch.csv("memory_allocation_trace");
        let none = String::new();
        let expected = [
            ("ALLOCATE", &cpu, 4096),
            ("ALLOCATE", &cpu, 8192),
            ("ALLOCATE", &gpu, 16384),
        ]
        .into_iter()
        .chain([
            ("ALLOCATE", &cpu, 8192),
            ("FREE", &none, 0),
            ("FREE", &none, 0),
        ])
        .map(|(operation, agent, bytes)| format!("MEMORY_ALLOCATION_{operation} {agent} {bytes}"));
        assert_eq!(
            cells(&allocations, "Operation Agent_Id Allocation_Size"),
            Vec::from_iter(expected)
        );
        assert_eq!(
            [&allocations[2]["Address"], &allocations[4]["Address"]],
            [remote; 2]
        );

        // Each starts no sooner than the call that caused it. Work ends before the next wait does.
        let calls = scratch.csv("hsa_api_trace");
        let causes = |rows: &[Row]| -> Vec<String> {
            let cause = |row: &Row| {
                let call = calls
                    .iter()
                    .find(|call| call["Correlation_Id"] == row["Correlation_Id"])
                    .unwrap();
                let called = number(call, "Start_Timestamp");
                assert!(
                    called <= number(row, "Start_Timestamp") + 1000,
                    "{call:?} {row:?}"
                );
                call["Function"].clone()
            };
            rows.iter().map(cause).collect()
        };
        assert_eq!(causes(&kernels), ["hsa_signal_store_screlease"; 3]);
        assert_eq!(
            causes(&copies)[2..],
            [
                "hsa_amd_memory_async_copy",
                "hsa_amd_memory_async_copy_rect"
            ]
        );
        assert_eq!(
            causes(&allocations)[3..5],
            ["hsa_amd_memory_pool_allocate", "hsa_amd_memory_pool_free"]
        );
        let launched = number(&kernels[2], "Correlation_Id");
        let wait = calls.iter().find(|call| {
            call["Function"] == "hsa_signal_wait_scacquire"
                && number(call, "Correlation_Id") > launched
        });
        assert!(
            number(&kernels[2], "End_Timestamp") <= number(wait.unwrap(), "End_Timestamp") + 1000
        );

        // roctap's own calls are not the program's.
        let api_only = Scratch::new();
        trace(&api_only, &["--hsa-trace"], &work(&rocr), "everything", 0).succeed();
        let [with, without] = [&calls, &api_only.csv("hsa_api_trace")].map(|calls| {
            let mut functions = count_by(calls, "Function");
            // How often ROCr polls for itself varies.
            functions.retain(|name, _| !name.contains("_wait_") && !name.contains("_load_"));
            functions
        });
        assert_eq!(with, without);

        assert_eq!(cells(&scratch.csv("kernel_stats"), "Name Calls").len(), 2);
        let domains = cells(&scratch.csv("domain_stats"), "Name Calls");
        for expected in ["KERNEL_DISPATCH 3", "MEMORY_COPY 4", "MEMORY_ALLOCATION 6"] {
            assert!(domains.iter().any(|row| row == expected), "{domains:?}");
        }
    }
}

#[test]
fn each_flag_traces_its_own_kind_and_all_are_the_default() {
    let program = work(&system());
    let files = ["kernel", "memory_copy", "memory_allocation", "hsa_api"];
    for (flags, expected) in [
        (&[][..], "kernel memory_copy memory_allocation hsa_api"),
        (&["--include", "hsa_signal_*"], "hsa_api"),
        (&ACTIVITY[..1], "kernel"),
        (&ACTIVITY[1..2], "memory_copy"),
        (&ACTIVITY[2..], "memory_allocation"),
        (&["--sys-trace", "--selected-regions"], ""),
        (
            &["--runtime-trace", "--memory-copy-trace=no"],
            "kernel memory_allocation",
        ),
    ] {
        let scratch = Scratch::new();
        trace(&scratch, flags, &program, "everything", 0).succeed();
        let written = files
            .iter()
            .filter(|name| scratch.join(format!("out/run_{name}_trace.csv")).exists());
        assert_eq!(
            written.copied().collect::<Vec<_>>().join(" "),
            expected,
            "{flags:?}"
        );
        if expected == "kernel" {
            let ids = count_by(&scratch.csv("kernel_trace"), "Correlation_Id");
            assert!(ids.len() == 3 && !ids.contains_key("0"), "{ids:?}");
        }
    }
}

/// Checks the kernels, whose grids count from 1, against what the program's own profiling printed.
fn assert_kernels_agree(scratch: &Scratch, printed: &str, count: u64) {
    let kernels = sorted(scratch.csv("kernel_trace"), "Grid_Size_X");
    assert_eq!(
        cells(&kernels, "Grid_Size_X"),
        Vec::from_iter((1..=count).map(|x| x.to_string()))
    );
    kernels
        .iter()
        .for_each(|kernel| assert_lasts(duration(kernel), KERNEL_US));
    assert!(!pairs(printed).is_empty());
    for (x, own) in pairs(printed) {
        assert_lasts(own, KERNEL_US);
        // Real kernels that overlap may end in any order.
        let traced = duration(&kernels[x as usize - 1]);
        assert!(
            traced.abs_diff(own) < own / 100 || real_gpu().is_some(),
            "{traced} and {own}"
        );
    }
}

#[test]
fn kernels_reach_the_gpu_with_no_barrier_and_keep_their_own_signals() {
    let scenarios = |rocr: Rocr| ["own_signals", "after_copies"].map(|it| (rocr.clone(), it));
    for (rocr, scenario) in releases().into_iter().flat_map(scenarios) {
        let scratch = Scratch::new();
        let command = trace(&scratch, &ACTIVITY, &work(&rocr), scenario, KERNEL_US);
        let output = command.env("KFD_STANDIN_LOG", "1").succeed();
        assert_kernels_agree(&scratch, &output.stdout, 4);
        if real_gpu().is_some() {
            continue;
        }
        // The last queue to have packets is the program's: four kernels, and its own barrier.
        let packets = output
            .stderr
            .lines()
            .filter_map(|line| line.strip_prefix("kfd-standin: queue "));
        let packets: Vec<Vec<&str>> = packets.map(|line| line.split(' ').collect()).collect();
        let own: Vec<_> = packets
            .iter()
            .filter(|words| words[0] == packets.last().unwrap()[0])
            .collect();
        assert_eq!(
            own.iter().map(|words| words[4]).collect::<String>(),
            "22223",
            "{output}"
        );
        assert!(own[0][6] == own[1][6] && own[0][6] == own[2][6], "{output}");
    }
}

#[test]
fn a_signal_that_several_share_still_counts_down_in_order() {
    for rocr in releases() {
        let scratch = Scratch::new();
        let output = trace(
            &scratch,
            &ACTIVITY,
            &work(&rocr),
            "shared_signals",
            KERNEL_US,
        )
        .succeed();
        assert!(!output.stderr.contains("warning"), "{output}");
        assert_kernels_agree(&scratch, &output.stdout, 7);
        assert_eq!(scratch.csv("memory_copy_trace").len(), 2);
    }
}

#[test]
fn a_relayed_copy_does_not_lend_its_times_to_an_untraced_kernel() {
    for rocr in releases() {
        let scratch = Scratch::new();
        let (flag, program) = (["--memory-copy-trace"], work(&rocr));
        let output = trace(&scratch, &flag, &program, "after_copies", KERNEL_US).succeed();
        let durations = pairs(&output.stdout);
        assert_eq!(durations.len(), 4);
        for (_, nanoseconds) in durations {
            assert_lasts(nanoseconds, KERNEL_US);
        }
    }
}

#[test]
fn a_kernel_does_not_get_the_times_of_a_barrier_before_it() {
    for rocr in releases() {
        let scratch = Scratch::new();
        let program = work(&rocr);
        let output = trace(&scratch, &ACTIVITY, &program, "behind_a_barrier", KERNEL_US).succeed();
        assert_kernels_agree(&scratch, &output.stdout, 1);
    }
}

#[test]
fn kernels_of_two_queues_on_one_signal_keep_their_own_times() {
    for rocr in oldest_and_newest() {
        let scratch = Scratch::new();
        let output = trace(
            &scratch,
            &ACTIVITY,
            &work(&rocr),
            "across_queues",
            KERNEL_US,
        )
        .succeed();
        assert!(!output.stderr.contains("warning"), "{output}");
        let kernels = sorted(scratch.csv("kernel_trace"), "Start_Timestamp");
        assert_eq!(cells(&kernels, "Grid_Size_X"), ["2", "3", "1"]);
        kernels
            .iter()
            .for_each(|it| assert_lasts(duration(it), KERNEL_US));
    }
}

#[test]
fn threads_that_overfill_one_queue_keep_their_order_and_their_kernels() {
    for rocr in releases() {
        let scratch = Scratch::new();
        let flags = ["--kernel-trace", "--hsa-trace"];
        let output = trace(&scratch, &flags, &work(&rocr), "crowd", 1)
            .arg("400")
            .succeed();
        let mut kernels = sorted(scratch.csv("kernel_trace"), "Dispatch_Id");
        if real_gpu().is_none() {
            // The stand-in runs one at a time, so this is the order in which it got them.
            kernels = sorted(kernels, "Start_Timestamp");
        }
        let calls = scratch.csv("hsa_api_trace");
        let threads: BTreeMap<_, _> = calls
            .iter()
            .map(|call| (&call["Correlation_Id"], &call["Thread_Id"]))
            .collect();
        assert_eq!(pairs(&output.stdout).len(), 3);
        for (y, thread) in pairs(&output.stdout) {
            let own: Vec<_> = kernels
                .iter()
                .filter(|row| number(row, "Grid_Size_Y") == y)
                .cloned()
                .collect();
            let expected = (1..=400).map(|x| format!("{x} {thread}"));
            assert_eq!(
                cells(&own, "Grid_Size_X Thread_Id"),
                Vec::from_iter(expected),
                "{}",
                rocr.release
            );
            assert!(
                own.iter()
                    .all(|row| *threads[&row["Correlation_Id"]] == row["Thread_Id"])
            );
            assert_eq!(count_by(&own, "Correlation_Id").len(), 400);
        }
    }
}

#[test]
fn a_kernel_that_never_completes_is_unfinished_and_delays_nothing() {
    let program = work(&system());
    for (scenario, succeeds) in [
        ("stuck_exit", true),
        ("stuck_crash", false),
        ("get_stuck", true),
    ] {
        let scratch = Scratch::new();
        let output = trace(&scratch, &ACTIVITY[..1], &program, scenario, 0).run();
        assert_eq!(output.status.success(), succeeds, "{output}");
        assert_eq!(
            count_by(&scratch.csv("kernel_trace"), "Kernel_Name"),
            counts([("plain", 1)])
        );
        let unfinished: Vec<_> = output
            .stderr
            .lines()
            .filter(|line| line.contains("unfinished: "))
            .collect();
        assert!(
            unfinished.len() == 1 && unfinished[0].contains(SCALE),
            "{output}"
        );
        let listed = scratch
            .roctap()
            .args(["print", "--in-flight"])
            .arg(scratch.raw_trace())
            .succeed();
        assert!(
            listed.stdout.contains(SCALE) && listed.stdout.ends_with("<unfinished>\n"),
            "{listed}"
        );
    }
}

#[test]
fn tracing_outlasts_a_restart_of_rocr_and_a_fork() {
    for rocr in releases() {
        let scratch = Scratch::new();
        trace(&scratch, &ACTIVITY, &work(&rocr), "restart", 0).succeed();
        let kernels = cells(
            &scratch.csv("kernel_trace"),
            "Dispatch_Id Queue_Id Kernel_Name Grid_Size_X",
        );
        assert_eq!(
            kernels,
            ["1 1 plain 1", "2 1 plain 2", "3 2 plain 1", "4 2 plain 2"]
        );

        let scratch = Scratch::new();
        let output = trace(&scratch, &ACTIVITY, &work(&rocr), "fork_in_flight", 0).succeed();
        assert!(
            scratch.csv("kernel_trace").len() == 1 && !output.stderr.contains("unfinished"),
            "{output}"
        );
    }
}

#[test]
fn a_copys_direction_and_agents_are_those_of_its_pointers() {
    for rocr in releases() {
        let scratch = Scratch::new();
        trace(&scratch, &ACTIVITY, &work(&rocr), "misnamed_ends", 0).succeed();
        let copies = sorted(scratch.csv("memory_copy_trace"), "Correlation_Id");
        let [cpu, gpu] = ["Source_Agent_Id", "Destination_Agent_Id"].map(|it| &copies[0][it]);
        assert_ne!(cpu, gpu);
        assert_eq!(
            cells(&copies, "Direction Source_Agent_Id Destination_Agent_Id"),
            [
                format!("MEMORY_COPY_HOST_TO_DEVICE {cpu} {gpu}"),
                format!("MEMORY_COPY_DEVICE_TO_HOST {gpu} {cpu}"),
                format!("MEMORY_COPY_DEVICE_TO_DEVICE {gpu} {gpu}"),
            ],
            "{}",
            rocr.release
        );
    }
}

/// Every second kernel gets timestamps of zero: one with the program's signal, and one with ours.
#[test]
fn a_kernel_with_invalid_times_is_flagged_and_not_shown_with_no_length() {
    for rocr in oldest_and_newest().iter().filter(|_| real_gpu().is_none()) {
        let scratch = Scratch::new();
        let command = trace(&scratch, &ACTIVITY, &work(rocr), "own_signals", KERNEL_US);
        let output = command.env("KFD_STANDIN_UNTIMED_EVERY", "2").succeed();
        assert_eq!(
            cells(&scratch.csv("kernel_trace"), "Grid_Size_X"),
            ["1", "3"]
        );
        let listed = scratch
            .roctap()
            .arg("print")
            .arg(scratch.raw_trace())
            .succeed();
        assert_eq!(listed.stdout.matches("<untimed>").count(), 2, "{listed}");
        assert!(!output.stderr.contains("unfinished"), "{output}");
    }
}

#[test]
fn hips_indirect_dispatch_gets_a_warning() {
    let scratch = Scratch::new();
    trace(&scratch, &ACTIVITY, &work(&system()), "own_signals", 0)
        .env("AMD_DIRECT_DISPATCH", "0")
        .succeed()
        .expect_stderr("lack their call, thread and stream");
}
