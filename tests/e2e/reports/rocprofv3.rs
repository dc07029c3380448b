//! The ways in which scripts start rocprofv3.

use std::collections::BTreeSet;

use roctap_tests::{Cmd, Recorded, prefix};

use super::*;
use crate::programs::many_markers;

/// The command with these words, before a program that records three ranges.
fn with_tasks(command: Cmd, words: &str) -> Cmd {
    command
        .args(words.split_whitespace())
        .arg("--")
        .arg(many_markers())
        .args(["tasks", "3"])
}

#[test]
fn the_verb_may_be_left_out_and_a_link_has_rocprofv3s_default_format() {
    let scratch = Scratch::new();
    with_tasks(scratch.roctap(), "--marker-trace -d a -o run").succeed();
    assert_eq!(
        files_in(&scratch.join("a")),
        ["run.roctap", "run_results.pftrace"]
    );
    let link = scratch.join("rocprofv3");
    std::os::unix::fs::symlink(prefix().join("bin/roctap"), &link).unwrap();
    with_tasks(scratch.command(&link), "--marker-trace -d b -o run").succeed();
    assert_eq!(
        files_in(&scratch.join("b")),
        ["run.roctap", "run_results.db"]
    );
    with_tasks(scratch.command(&link), "-f json -d c -o run").succeed();
    assert_eq!(
        files_in(&scratch.join("c")),
        ["run.roctap", "run_results.json"]
    );
}

#[test]
fn what_is_turned_off_or_has_no_effect_does_not_stop_a_job() {
    let scratch = Scratch::new();
    let flags = "-d out -o run --advanced-thread-trace=no --kfd-trace false --perfetto-buffer-size 1024 \
                 --kernel-iteration-range 1-3 5 --disable-signal-handlers --marker-trace";
    let output = with_tasks(scratch.roctap(), flags).succeed();
    output.expect_stderr("note: --perfetto-buffer-size has no effect");
    assert_eq!(output.stderr.matches("note: ").count(), 3);
    assert_eq!(scratch.recorded().calls.len(), 3);
}

#[test]
fn a_flag_beats_the_input_file_which_beats_a_variable() {
    for (name, text) in [
        (
            "in.yaml",
            "jobs:\n  - output_file: file\n    output_format: [csv, json]\n    marker_trace: true\n    pc_sampling_beta_enabled: false\n",
        ),
        (
            "in.json",
            r#"{"jobs": [{"output_file": "file", "output_format": ["CSV", "json"], "marker_trace": true}]}"#,
        ),
        (
            "in.YML",
            "\u{feff}Jobs:\r\n\r\n  - Output_File: file\r\n    output-format: csv,json\r\n    marker_trace: Yes\r\n",
        ),
    ] {
        let scratch = Scratch::new();
        scratch.write(name, text);
        let run = |flags: &str| {
            let command = scratch
                .roctap()
                .env("ROCPROF_OUTPUT_FILE_NAME", "%env{NAME}%")
                .env("NAME", "%tag%-variable");
            let command = command
                .env("ROCPROF_OUTPUT_FORMAT", "ROCPD,pftrace")
                .env("ROCPROF_OUTPUT_PATH", "out");
            with_tasks(command, &format!("trace {flags}")).succeed();
            let files = files_in(&scratch.join("out")).join(" ");
            std::fs::remove_dir_all(scratch.join("out")).unwrap();
            files
        };
        assert_eq!(
            run(""),
            "many-variable.roctap many-variable_results.db many-variable_results.pftrace"
        );
        assert_eq!(
            run(&format!("-i {name}")),
            "file.roctap file_marker_api_trace.csv file_results.json"
        );
        assert_eq!(
            run(&format!("-i {name} -f rocpd -o flag")),
            "flag.roctap flag_results.db"
        );
    }
}

#[test]
fn variables_choose_domains_and_a_slip_in_one_names_it() {
    let scratch = Scratch::new();
    let run = |name, value| with_tasks(scratch.roctap().env(name, value), "-d out -o run").run();
    run("ROCPROF_HSA_AMD_EXT_API_TRACE", "1")
        .expect_code(0)
        .expect_stderr("nothing was recorded");
    run("ROCPROF_AGENT_INDEX", "first")
        .expect_code(2)
        .expect_stderr("ROCPROF_AGENT_INDEX: invalid value 'first'");
    run("ROCPROF_COUNTERS", "pmc: SQ_WAVES")
        .expect_code(2)
        .expect_stderr("use rocprofv3");
}

#[test]
fn several_jobs_run_in_turn_and_a_slip_in_any_stops_them_all() {
    let scratch = Scratch::new();
    let jobs = "jobs:\n  - output_format: csv\n  - output_format: json\n";
    scratch.write("in.yaml", jobs);
    with_tasks(scratch.roctap(), "-i in.yaml -d out -o run").succeed();
    assert_eq!(
        files_in(&scratch.join("out/pass_1")),
        ["run.roctap", "run_marker_api_trace.csv"]
    );
    assert_eq!(
        files_in(&scratch.join("out/pass_2")),
        ["run.roctap", "run_results.json"]
    );

    for (more, message) in [
        ("    trunkate_kernels: true", "in.yaml:4: trunkate_kernels"),
        ("    pmc: [SQ_WAVES]", "use rocprofv3"),
        (
            "    agent_index: first",
            "in.yaml:4: agent_index: invalid value 'first'",
        ),
        ("  output_file: [", "line 4"),
    ] {
        scratch.write("in.yaml", format!("{jobs}{more}\n"));
        with_tasks(scratch.roctap(), "-i in.yaml -d other")
            .run()
            .expect_code(2)
            .expect_stderr(message);
        assert!(!scratch.join("other").exists());
    }
}

#[test]
fn only_the_chosen_ranks_are_traced_inside_the_launcher_or_around_it() {
    let ranks = |scratch: &Scratch| {
        let rows = summary_rows(scratch, "--by rank out");
        Vec::from_iter(BTreeSet::from_iter(
            rows.iter().map(|row| row["name"].to_string()),
        ))
        .join(" ")
    };
    let flags = [
        "--profile-mpi-ranks",
        "0,2-3",
        "--mpi-world-rank-variable",
        "PLACE",
        "-f",
        "none",
    ];
    let inside = Scratch::new();
    for rank in ["0", "1", "2"] {
        let command = inside
            .trace(&flags, "sh")
            .args(["-c", r#""$0" tasks 1; exit 7"#]);
        command
            .arg(many_markers())
            .env("PLACE", rank)
            .run()
            .expect_code(7);
    }
    assert_eq!(
        files_in(&inside.join("out")),
        ["run.rank0.roctap", "run.rank2.roctap"]
    );
    let around = Scratch::new();
    let launcher = r#"for rank in 0 1 2; do PLACE=$rank "$0" tasks 1; done"#;
    around
        .trace(&flags, "sh")
        .args(["-c", launcher])
        .arg(many_markers())
        .succeed();
    assert_eq!(ranks(&around), r#""rank 0" "rank 2""#);
}

#[test]
fn categories_choose_openmps_events() {
    let scratch = Scratch::new();
    let names = |flags: &str| roctap(&scratch, &format!("list {flags}")).stdout;
    let some = names("--ompt-trace thread TASK");
    assert_eq!(some.lines().count(), 6);
    assert!(some.contains("omp_thread_begin") && some.contains("omp_task_create"));
    assert_eq!(names("--ompt-trace-operations=thread,task"), some);
    assert_eq!(names("--ompt-trace all"), names("--ompt-trace"));
}

#[test]
fn counted_resumes_need_a_pause_each() {
    for (flag, ranges) in [
        ("--selected-regions-ref-count=no", 1),
        ("--selected-regions-ref-count", 2),
    ] {
        let scratch = Scratch::new();
        let flags = ["--selected-regions", flag];
        scratch
            .trace(&flags, many_markers())
            .args(["nested_resumes", "1"])
            .succeed();
        assert_eq!(
            Recorded::read(&scratch.raw_trace())
                .named("roctxThreadRangeA")
                .count(),
            ranges
        );
    }
}

#[test]
fn echo_shows_the_programs_preloads_and_runs_nothing() {
    let scratch = Scratch::new();
    let shown = scratch
        .trace(&["--echo", "--preload", "liba.so", "libb.so"], "touch")
        .arg("ran")
        .succeed();
    assert!(
        shown
            .stdout
            .contains("libroctap_recorder.so:liba.so:libb.so"),
        "{shown}"
    );
    assert!(!scratch.join("ran").exists() && !scratch.join("out").exists());
}

#[test]
fn without_the_otf2_library_its_package_is_named_before_the_program_runs() {
    let scratch = Scratch::new();
    for name in ["libotf2.so.10", "libopen-trace-format2.so.10"] {
        scratch.write(&format!("broken/{name}"), "not a library");
    }
    let command = scratch.trace(&["-f", "otf2"], "touch").arg("ran");
    let run = command.env("LD_LIBRARY_PATH", scratch.join("broken")).run();
    run.expect_code(125)
        .expect_stderr("libopen-trace-format2-10");
    assert!(!scratch.join("ran").exists());
}

#[test]
fn a_wider_flag_beats_a_narrower_variable_and_yaml_keeps_names_as_typed() {
    let scratch = Scratch::new();
    scratch.write(
        "in.yaml",
        "jobs: [{output_file: 007, output_directory: n, hsa_finalize_trace: no}]",
    );
    let command = scratch.roctap().env("ROCPROF_MARKER_API_TRACE", "0");
    with_tasks(command, "--sys-trace -i in.yaml").succeed();
    assert_eq!(Recorded::read(&scratch.join("n/007.roctap")).calls.len(), 3);
}

#[test]
fn otf2_is_readable_or_refused_for_odd_traces() {
    let archive = |scratch: &Scratch| roctap_tests::otf2(&scratch.join("out/run_results.otf2"));
    for (scenario, events) in [
        ("tasks 0 0", 0),
        ("threads 1200 1", 2402),
        ("started_ranges 1100 1100", 2048),
    ] {
        let scratch = Scratch::new();
        scratch
            .trace(&["-f", "none"], many_markers())
            .args(scenario.split(' '))
            .succeed();
        let output = roctap(&scratch, "export out/run.roctap -f otf2");
        assert_eq!(
            output.stderr.contains("overlapped on their track: 77"),
            events == 2048,
            "{output}"
        );
        if events == 2402 {
            // Readers open every location at once.
            assert_eq!(files_in(&scratch.join("out/run_results")).len(), events);
        } else {
            assert_eq!(archive(&scratch).len(), events);
        }
    }

    let scratch = Scratch::new();
    scratch
        .trace(&["-f", "none"], many_markers())
        .args(["tasks", "1"])
        .succeed();
    let script =
        r#"mkdir small; mount -t tmpfs -o size=12k none small; "$@" || echo failed; ls small"#;
    if let Some(shell) = crate::machine::with_own_mounts(&scratch, script) {
        let output = shell
            .arg(prefix().join("bin/roctap"))
            .args("export out -f otf2 -d small".split(' '))
            .succeed();
        assert_eq!(
            output
                .expect_stderr("cannot write small/merged_results.otf2")
                .stdout,
            "failed\n"
        );
    }
}
