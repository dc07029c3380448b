//! Calls and ranges that have no end, and parts of a run that have no records.

use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, Instant};

use roctap_tests::{Running, Scratch, Signal, number, skip};
use rustix::process::{Pid, geteuid, kill_process};

use crate::programs::many_markers;

const HANG: Duration = Duration::from_millis(400);

/// The process of `many held`.
pub fn held_process(running: &Running) -> Pid {
    running.wait_for_stdout(" is held");
    let printed = running.stdout();
    Pid::from_raw(printed.split(' ').next().unwrap().parse().unwrap()).unwrap()
}

#[test]
fn a_hang_lasts_until_its_process_ends_and_is_in_no_mean() {
    for placement in ["file", "memory"] {
        let (scratch, program) = (Scratch::new(), many_markers());
        // The command's own child goes on for longer.
        let script = r#""$0" held 100; echo ended; until [ -e go ]; do sleep 0.01; done"#;
        let command = scratch
            .trace(&["-f", "csv", "--stats"], "sh")
            .args(["-c", script]);
        let launch = Instant::now();
        let running = command
            .arg(program)
            .env("ROCTAP_BUFFERS", placement)
            .spawn();
        let process = held_process(&running);
        std::thread::sleep(HANG);
        kill_process(process, Signal::KILL).unwrap();
        running.wait_for_stdout("ended");
        let longest = launch.elapsed() + HANG;
        std::thread::sleep(2 * HANG);
        scratch.write("go", "");
        running
            .wait()
            .expect_code(0)
            .expect_stderr("never closed: ");

        let rows = scratch.csv("marker_api_trace");
        let duration = |row| number(row, "End_Timestamp") - number(row, "Start_Timestamp");
        let mut durations = Vec::from_iter(rows.iter().map(duration));
        let hang = durations.pop().unwrap();
        assert!(
            (HANG..longest).contains(&Duration::from_nanos(hang)),
            "{placement}: {hang}"
        );

        let (ended, max) = (
            durations.iter().sum::<u64>(),
            *durations.iter().max().unwrap(),
        );
        let row = &scratch.summary()["rows"][0];
        let figures =
            ["calls", "unfinished", "total_ns", "max_ns"].map(|key| row[key].as_u64().unwrap());
        assert_eq!(figures, [101, 1, ended + hang, max]);
        assert!((row["mean_ns"].as_f64().unwrap() - ended as f64 / 100.0).abs() < 1e-6);
        assert_eq!(number(&scratch.csv("marker_api_stats")[0], "MaxNs"), max);
    }
}

#[test]
fn a_hang_that_goes_on_lasts_until_the_moment_of_reading() {
    for placement in ["file", "memory"] {
        let scratch = Scratch::new();
        let script = r#""$0" held 0 >held & until [ -s held ]; do sleep 0.01; done"#;
        let command = scratch
            .trace(&[], "sh")
            .args(["-c", script])
            .arg(many_markers());
        let running = command.env("ROCTAP_BUFFERS", placement).spawn();
        let output = running.wait();
        output.expect_code(0).expect_stderr("still open: ");
        assert!(
            !output.stderr.contains("never closed") && !output.stderr.contains("warning"),
            "{output}"
        );

        let lasted = || {
            scratch.summary()["in_flight"][0]["duration"]
                .as_u64()
                .unwrap()
        };
        let before = lasted();
        std::thread::sleep(HANG);
        assert!(Duration::from_nanos(lasted() - before) >= HANG);
        assert!(scratch.summary()["rows"][0]["mean_ns"].is_null());
    }
}

fn shortest_open_range(scratch: &Scratch, count: usize) -> Duration {
    let calls = roctap_tests::Recorded::read(&scratch.raw_trace()).calls;
    assert_eq!(calls.len(), count);
    Duration::from_nanos(calls.iter().map(|it| it.end - it.start).min().unwrap())
}

#[test]
fn a_range_that_a_thread_leaves_open_lasts_until_even_a_short_process_ends() {
    let scratch = Scratch::new();
    scratch
        .trace(&[], many_markers())
        .args(["left_open", "10", "3"])
        .succeed();
    assert!(shortest_open_range(&scratch, 3) >= Duration::from_millis(10));
}

#[test]
fn workers_set_their_own_ranks_and_may_outnumber_the_soft_limit_on_files() {
    let scratch = Scratch::new();
    let limited = scratch.roctap_from(r#"ulimit -Sn 64; exec "$@""#);
    limited
        .trace(&["-f", "none"], many_markers())
        .args(["workers", "1000", "60"])
        .succeed();
    assert!(shortest_open_range(&scratch, 60) >= Duration::from_secs(1));
    let by_rank = scratch
        .roctap()
        .args(["summary", "--by", "rank", "out"])
        .succeed();
    assert!(by_rank.stdout.contains("rank 59"), "{by_rank}");

    // Most of these files have no schema of their own.
    for file in std::fs::read_dir(scratch.raw_trace()).unwrap().take(10) {
        scratch
            .roctap()
            .arg("print")
            .arg(file.unwrap().path())
            .succeed();
    }
}

#[test]
fn no_stop_is_blamed_for_a_range_that_started_in_a_pause() {
    let scratch = Scratch::new();
    let output = scratch
        .trace(&[], many_markers())
        .args(["started_in_a_pause", "100000"])
        .succeed();
    assert!(!output.stderr.contains("warning"), "{output}");
}

#[track_caller]
fn assert_every_report_says(scratch: &Scratch, words: &str) {
    for verb in [&["summary"][..], &["print"], &["export", "-f", "csv"]] {
        let command = scratch.roctap().args(verb).arg(scratch.raw_trace());
        command.succeed().expect_stderr(words);
    }
}

#[test]
fn regions_that_were_never_selected_are_reported() {
    let scratch = Scratch::new();
    scratch
        .trace(&["--selected-regions"], many_markers())
        .args(["tasks", "5"])
        .succeed();
    assert_every_report_says(
        &scratch,
        "--selected-regions waited for roctxProfilerResume",
    );
}

#[test]
fn a_child_that_runs_as_another_user_is_reported() {
    if !geteuid().is_root() {
        return skip("only root can become another user");
    }
    let scratch = Scratch::new();
    std::fs::set_permissions(scratch.path(), PermissionsExt::from_mode(0o755)).unwrap();
    let script = r#""$0" tasks 5; setpriv --reuid 65534 "$0" tasks 5 || true"#;
    scratch
        .trace(&[], "sh")
        .args(["-c", script])
        .arg(many_markers())
        .succeed();
    assert_every_report_says(&scratch, "a process became user 65534");
    let effective = scratch
        .trace(&[], many_markers())
        .args(["as_user", "65533"]);
    effective
        .succeed()
        .expect_stderr("a process became user 65533");
}

#[test]
fn runs_that_overlap_do_not_overwrite_each_others_files() {
    let scratch = Scratch::new();
    let run = |words: &str| {
        scratch
            .trace(&["-f", "csv"], many_markers())
            .args(words.split(' '))
    };
    let rows = |name: &str| {
        roctap_tests::csv_rows(&scratch.join(format!("out/{name}_marker_api_trace.csv"))).len()
    };
    let first = run("held 10").spawn();
    held_process(&first);
    run("tasks 20")
        .succeed()
        .expect_stderr("wrote out/run.2_marker_api_trace.csv");
    scratch.write("go", "");
    first.wait().expect_code(0);
    assert_eq!([rows("run"), rows("run.2")], [11, 20]);

    run("tasks 30").succeed();
    assert_eq!(rows("run"), 30);
    assert!(!scratch.join("out/.run.lock").exists());
}
