//! Tracing real ROCr releases.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use roctap_tests::{Build, Call, Rocr, Scratch, assert_same_lines, count_by, counts};

use crate::programs;

fn line_with_outs(call: &Call) -> String {
    let outs = call.outs.iter().map(|(_, _, value)| format!(" > {value}"));
    call.line() + &outs.collect::<String>()
}

#[test]
fn every_release_gives_exact_calls_arguments_and_results() {
    for rocr in Rocr::all() {
        let scratch = Scratch::new();
        let program = Build::fixture("hsa/calls.c").rocr(&rocr).program();
        // Three rounds of hsa_init and hsa_shut_down, each of which resets ROCr's tables.
        let run = scratch.trace(&["--hsa-trace"], &program).arg("3");
        let output = run.standin().succeed();
        let expected: Vec<_> = output.stdout.lines().collect();
        assert_eq!(expected.len(), 3 * 218);
        let recorded = scratch.recorded();
        let found: Vec<_> = recorded.calls.iter().map(line_with_outs).collect();
        assert_same_lines(&found, &expected);
    }
}

#[test]
fn calls_have_their_thread_times_and_parent() {
    let scratch = Scratch::new();
    let program = programs::hsa("hsa/calls.c");
    let now = || {
        let time = rustix::time::clock_gettime(rustix::time::ClockId::Boottime);
        time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
    };
    let before = now();
    scratch.trace(&[], program).standin().succeed();
    let after = now();

    let recorded = scratch.recorded();
    let outer = recorded.only("hsa_iterate_agents");
    let inner = recorded.only("hsa_agent_get_info");
    assert_eq!(inner.parent, outer.id);
    assert!(outer.start <= inner.start && inner.end <= outer.end);
    let mut clock = before;
    for call in recorded.calls.iter().filter(|&call| call != inner) {
        assert_eq!((call.parent, call.thread), (0, call.pid), "{call:?}");
        assert!(clock <= call.start && call.start <= call.end, "{call:?}");
        clock = call.end;
    }
    assert!(clock <= after);
    let ids: HashSet<_> = recorded.calls.iter().map(|call| call.id).collect();
    assert_eq!(ids.len(), recorded.calls.len());
}

#[test]
fn the_csv_and_the_summary_hold_every_call() {
    let scratch = Scratch::new();
    let run = scratch.trace(&["-f", "csv", "-S"], programs::hsa("hsa/calls.c"));
    let output = run.standin().succeed();
    let (rows, recorded) = (scratch.csv("hsa_api_trace"), scratch.recorded());
    let domains = [
        ("HSA_CORE_API", 211),
        ("HSA_AMD_EXT_API", 6),
        ("HSA_IMAGE_EXT_API", 1),
    ];
    assert_eq!(count_by(&rows, "Domain"), counts(domains));

    let text = fs::read_to_string(scratch.join("out/run_hsa_api_trace.csv")).unwrap();
    assert_eq!(
        text.lines().next().unwrap(),
        r#""Domain","Function","Process_Id","Thread_Id","Correlation_Id","Start_Timestamp","End_Timestamp""#
    );
    for call in &recorded.calls {
        let Call {
            name,
            pid,
            thread,
            id,
            start,
            end,
            ..
        } = call;
        let row = format!("\",\"{name}\",{pid},{thread},{id},{start},{end}\n");
        assert!(text.contains(&row), "no {row}");
    }
    for (name, count) in recorded.counts() {
        let wanted = [name, count.to_string()];
        let has_both = |line: &str| {
            let words: Vec<_> = line.split_whitespace().collect();
            wanted.iter().all(|word| words.contains(&word.as_str()))
        };
        assert!(output.stderr.lines().any(has_both), "{wanted:?}: {output}");
    }
    assert!(!scratch.join("out/run_ompt_trace.csv").exists());
}

#[test]
fn another_tool_in_hsa_tools_lib_keeps_its_calls() {
    for rocr in Rocr::all() {
        let scratch = Scratch::new();
        let program = Build::fixture("hsa/marks.c").rocr(&rocr).program();
        let run = scratch.trace(&[], program).arg("25").standin();
        let output = run
            .env("HSA_TOOLS_LIB", programs::other_hsa_tool())
            .succeed();
        assert_eq!(output.stdout, "the other tool saw 25 calls\ndone\n");
        assert_eq!(scratch.recorded().marked_up_to(), [25]);
    }
}

#[test]
fn the_callers_preloads_keep_their_order() {
    let named = |name: &str| {
        let text = format!(
            "#include <stdio.h>\nint puts(const char *s) {{ return printf(\"{name} %s\\n\", s); }}"
        );
        Build::text("puts.c", &text).library()
    };
    let scratch = Scratch::new();
    let run = scratch.trace(&[], programs::hsa("hsa/marks.c")).arg("2");
    let run = run.preload(named("first")).preload(named("second"));
    assert_eq!(run.standin().succeed().stdout, "first done\n");
    assert_eq!(scratch.recorded().marked_up_to(), [2]);
}

#[test]
fn rocminfo_prints_the_same() {
    let scratch = Scratch::new();
    // Old versions ask lsmod for the driver, and newer ones look in /sys.
    let lsmod = scratch.write("bin/lsmod", "#!/bin/sh\necho amdgpu\n");
    fs::set_permissions(lsmod, PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:/usr/bin:/bin", scratch.join("bin").display());
    let [plain, traced] = [scratch.command("rocminfo"), scratch.trace(&[], "rocminfo")]
        .map(|run| run.env("PATH", &path).standin_gpu().succeed());
    assert!(plain.stdout.contains("gfx90a"), "{plain}");
    assert_eq!(traced.stdout, plain.stdout);

    let counts = scratch.recorded().counts();
    assert_eq!(counts["hsa_iterate_agents"], 1);
    assert_eq!(counts["hsa_amd_agent_iterate_memory_pools"], 2);
    assert_eq!(counts["hsa_agent_iterate_isas"], 2);
    assert_eq!(counts["hsa_shut_down"], 1);
}
