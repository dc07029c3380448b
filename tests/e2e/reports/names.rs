//! Which files a run writes, and which traces a folder stands for.

use std::fs;

use roctap_tests::{MARK, prefix};

use super::*;

fn marks_in(scratch: &Scratch, traces: &str) -> u64 {
    let rows = summary_rows(scratch, traces);
    let marks = rows.iter().find(|row| row["name"] == MARK);
    marks.map_or(0, |row| row["calls"].as_u64().unwrap())
}

#[test]
fn a_second_run_is_never_mixed_with_the_first_silently() {
    let scratch = Scratch::new();
    let flags = ["-f", "csv"];
    trace_marks(&scratch, &flags, 1);
    let replaced = trace_marks(&scratch, &flags, 2);
    assert!(!replaced.stderr.contains("warning:"), "{replaced}");
    let empty = scratch.trace(&flags, "true").succeed();
    empty.expect_stderr("out/run_hsa_api_trace.csv is left from an earlier run");

    roctap(&scratch, "export out")
        .expect_stderr("separate runs are merged, such as out/run.roctap and out/run.2.roctap");
    let both = "out/run.roctap out/run.2.roctap";
    assert_eq!(marks_in(&scratch, both), 3);
    assert_eq!(roctap(&scratch, &format!("summary {both}")).stderr, "");
}

#[test]
fn a_folder_of_links_to_traces_is_read() {
    let scratch = Scratch::new();
    trace_marks(&scratch, &["-f", "none"], 3);
    fs::create_dir(scratch.join("job")).unwrap();
    for (target, link) in [
        ("../out/run.roctap", "job/a.roctap"),
        (".", "job/loop.roctap"),
    ] {
        std::os::unix::fs::symlink(target, scratch.join(link)).unwrap();
    }
    assert_eq!(marks_in(&scratch, "job"), 3);
}

#[test]
fn a_name_that_is_a_folder_gets_the_files_inside() {
    for name in [".", "below/", "%env{UNSET}%"] {
        let scratch = Scratch::new();
        let run = scratch
            .roctap()
            .args(["trace", "-d", "out", "-o", name, "--"]);
        run.arg(program("hsa/marks.c")).arg("3").standin().succeed();
        assert_eq!(marks_in(&scratch, "out"), 3, "{name}");
    }
}

#[test]
fn slurms_shells_are_no_ranks_but_their_steps_are() {
    for (variables, trace) in [
        (&[("ENVIRONMENT", "BATCH")][..], "run.roctap"),
        (&[("SLURM_STEP_ID", "4294967290")], "run.roctap"),
        (
            &[("ENVIRONMENT", "BATCH"), ("SLURM_STEP_ID", "0")],
            "run.rank0.roctap",
        ),
    ] {
        let scratch = Scratch::new();
        let run = scratch.trace(&[], "true").env("SLURM_PROCID", "0");
        run.with(|it| it.envs(variables.iter().copied())).succeed();
        assert_eq!(files_in(&scratch.join("out")), [trace]);
    }
}

#[test]
fn a_trace_inside_a_trace_has_each_call_once() {
    let scratch = Scratch::new();
    // Away from its prefix, the command preloads another copy of the recorder.
    fs::create_dir(scratch.join("bin")).unwrap();
    let inner = scratch.join("bin/roctap");
    let copy = scratch.command("cp").arg(prefix().join("bin/roctap"));
    copy.arg(&inner).succeed();
    let outer = scratch.roctap().args(["trace", "-o", "outer", "--"]);
    let run = outer.arg(inner).trace(&[], program("hsa/marks.c"));
    let output = run.arg("3").standin().succeed();
    output.expect_stderr("outer.roctap, which will lack this program's calls");
    assert_eq!(marks_in(&scratch, "out"), 3);
}

#[test]
fn a_name_cannot_send_the_terminal_an_escape_sequence() {
    let scratch = Scratch::new();
    let output = roctap(&scratch, "trace -o %args% -- true \x1b[2J");
    output.expect_stderr("\\u{1b}[2J.roctap");
    assert!(!output.stderr.contains('\x1b'), "{output}");
}
