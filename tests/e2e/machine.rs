//! Full disks, limits and awkward folders.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use roctap_tests::{Cmd, Output, Recorded, Scratch, Signal, prefix, skip, wait_until};

use crate::programs;

const CALLS: usize = 100_000;
/// For when there is no room for one. A failed export has a test of its own.
const NO_EXPORT: &[&str] = &["-f", "none"];

/// Runs `script` in a mount namespace of its own. `None` after a skip, where that is not allowed.
pub fn with_own_mounts(scratch: &Scratch, script: &str) -> Option<Cmd> {
    let shell = |script| {
        let unshare = scratch
            .command("unshare")
            .args(["--map-root-user", "--mount"]);
        unshare.args(["sh", "-ec", script, "sh"])
    };
    if !shell("mount -t tmpfs none .").run().status.success() {
        skip("this system does not let its users mount a tmpfs in a namespace");
        return None;
    }
    Some(shell(script))
}

fn trace_marks(roctap: Cmd, flags: &[&str]) -> Output {
    let run = roctap.trace(flags, programs::hsa("hsa/marks.c"));
    let output = run.arg(CALLS.to_string()).standin().run();
    assert_eq!(output.stdout, "done\n", "{output}");
    output
}

/// Each call is either stored, in an unbroken run from the first, or counted in every report.
/// Gives the number of stored marks.
#[track_caller]
fn check_loss(scratch: &Scratch, trace: &Path, run: &Output, cause: &str) -> usize {
    let recorded = Recorded::read(trace);
    // The marks, hsa_signal_create and hsa_shut_down.
    assert_eq!(recorded.calls.len() + recorded.lost as usize, CALLS + 2);
    let [warning] = &recorded.warnings[..] else {
        panic!("{:?}", recorded.warnings)
    };
    let count = format!("lost {} calls", recorded.lost);
    assert!(
        warning.contains(&count) && warning.contains(cause),
        "{warning}"
    );

    run.expect_stderr(&count);
    for verb in [&["summary"][..], &["print"], &["export", "-f", "csv"]] {
        let report = scratch.roctap().args(verb).arg(trace).succeed();
        assert!(
            report.stderr.contains(&count) || report.stdout.contains(&count),
            "{verb:?}"
        );
    }
    recorded.marked_up_to().iter().sum()
}

#[test]
fn max_size_ends_the_trace_and_counts_the_rest() {
    let scratch = Scratch::new();
    let run = trace_marks(scratch.roctap(), &["--max-size", "1M"]);
    let files = fs::read_dir(scratch.raw_trace())
        .unwrap()
        .map(|it| it.unwrap().path());
    let events = files.filter(|path| path.extension().is_some());
    assert!(
        events
            .map(|path| path.metadata().unwrap().len())
            .sum::<u64>()
            <= 1 << 20
    );
    assert!(
        check_loss(
            &scratch,
            &scratch.raw_trace(),
            run.expect_code(0),
            "--max-size"
        ) > 0
    );
}

#[test]
fn a_size_too_small_for_any_call_still_counts_them() {
    let scratch = Scratch::new();
    let run = trace_marks(scratch.roctap(), &["--max-size", "1K"]);
    assert_eq!(
        check_loss(
            &scratch,
            &scratch.raw_trace(),
            run.expect_code(0),
            "--max-size"
        ),
        0
    );
}

#[test]
fn a_file_size_limit_does_not_kill_the_program() {
    let scratch = Scratch::new();
    // In blocks of 512 bytes. The stand-in's device needs 2 MiB.
    let run = trace_marks(
        scratch.roctap_from(r#"ulimit -f 4100; exec "$@""#),
        NO_EXPORT,
    );
    assert!(
        check_loss(
            &scratch,
            &scratch.raw_trace(),
            run.expect_code(0),
            "ulimit -f"
        ) > 0
    );
}

#[test]
fn a_full_disk_does_not_kill_the_program() {
    for (size, holds_calls) in [("1m", true), ("32k", false)] {
        let scratch = Scratch::new();
        let script =
            format!(r#"mkdir out; mount -t tmpfs -o size={size} none out; "$@"; cp -r out kept"#);
        let Some(shell) = with_own_mounts(&scratch, &script) else {
            return;
        };
        let run = trace_marks(shell.arg(prefix().join("bin/roctap")), NO_EXPORT);
        let kept = scratch.join("kept/run.roctap");
        let stored = check_loss(&scratch, &kept, run.expect_code(0), "No space left");
        assert_eq!(stored > 0, holds_calls);
    }
}

#[test]
fn a_failed_export_keeps_the_raw_trace_and_leaves_no_part_of_a_file() {
    let scratch = Scratch::new();
    // Room for the raw trace, but not for its CSV.
    let limited = scratch.roctap_from(r#"ulimit -f 10000; exec "$@""#);
    let run = trace_marks(limited, &["-f", "csv"]);
    run.expect_code(125)
        .expect_stderr("run_hsa_api_trace.csv")
        .expect_stderr("run.roctap");
    assert_eq!(fs::read_dir(scratch.join("out")).unwrap().count(), 1);
    assert_eq!(scratch.recorded().marked_up_to(), [CALLS]);
}

#[test]
fn recording_does_not_depend_on_the_command() {
    let scratch = Scratch::new();
    let script = r#"echo ready; until [ -e go ]; do sleep 0.01; done; exec "$0" 100000"#;
    let run = scratch.trace(&[], "sh").args(["-c", script]);
    let running = run.arg(programs::hsa("hsa/marks.c")).standin().spawn();
    running.wait_for_stdout("ready");
    running.signal(Signal::STOP);
    scratch.write("go", "");
    wait_until("the program ends", || running.stdout().contains("done"));
    running.signal(Signal::CONT);
    running.wait().expect_code(0);
    assert_eq!(scratch.recorded().marked_up_to(), [CALLS]);
}

#[test]
fn an_unwritable_folder_is_refused_before_the_program_starts() {
    let refuses = |scratch: &Scratch, roctap: Cmd| {
        let output = roctap.trace(&[], "touch").arg("started").run();
        output
            .expect_code(125)
            .expect_stderr("out/run")
            .expect_stderr("-d");
        assert!(!scratch.join("started").exists());
    };
    let scratch = Scratch::new();
    scratch.write("out", "a file in the folder's place");
    refuses(&scratch, scratch.roctap());

    let scratch = Scratch::new();
    let script = r#"mkdir out; mount -t tmpfs -o ro none out; exec "$@""#;
    if let Some(shell) = with_own_mounts(&scratch, script) {
        refuses(&scratch, shell.arg(prefix().join("bin/roctap")));
    }
}

#[test]
fn the_output_may_have_spaces_and_colons_in_its_path() {
    let scratch = Scratch::new();
    let run = scratch
        .roctap()
        .args(["trace", "-f", "csv", "-d", "a b:c", "-o", "d e:f", "--"]);
    run.arg(programs::hsa("hsa/marks.c"))
        .arg("5")
        .standin()
        .succeed();
    assert_eq!(
        Recorded::read(&scratch.join("a b:c/d e:f.roctap")).marked_up_to(),
        [5]
    );
    assert!(scratch.join("a b:c/d e:f_hsa_api_trace.csv").exists());
}

#[test]
fn a_trace_is_private_and_holds_no_environment() {
    let scratch = Scratch::new();
    let run = scratch.roctap_from(r#"umask 0; exec "$@""#);
    let run = run
        .trace(&["-f", "csv"], programs::hsa("hsa/marks.c"))
        .arg("5");
    run.env("A_SECRET", "swordfish").standin().succeed();

    let raw = fs::read_dir(scratch.raw_trace())
        .unwrap()
        .map(|it| it.unwrap().path());
    let files: Vec<_> = raw
        .chain([scratch.join("out/run_hsa_api_trace.csv")])
        .collect();
    assert_eq!(files.len(), 3);
    assert_eq!(
        scratch.raw_trace().metadata().unwrap().mode() & 0o777,
        0o700
    );
    for file in files {
        assert_eq!(
            file.metadata().unwrap().permissions().mode() & 0o777,
            0o600,
            "{file:?}"
        );
        let bytes = fs::read(&file).unwrap();
        assert!(
            !String::from_utf8_lossy(&bytes).contains("swordfish"),
            "{file:?}"
        );
    }
}
