//! `roctap doctor`, on a stand-in that behaves and on one that does not.

use std::path::Path;

use roctap_tests::{Build, Cmd, Output, Rocr, Scratch, Signal, prefix, wait_until};

use crate::hip::with_slots;

/// What a loaded machine adds to a memset is no concern of these tests.
const ANY_OVERHEAD: &str = "--max-overhead=1h";

fn on_standin(roctap: Cmd, scratch: &Scratch) -> Cmd {
    let command = roctap.arg("doctor").env("TMPDIR", scratch.path());
    command.standin_gpu().env("KFD_STANDIN_BLIT", "1")
}

/// On the system's ROCm.
fn doctor(scratch: &Scratch) -> Cmd {
    on_standin(scratch.roctap(), scratch)
}

/// The names of the checks with this result.
fn checks<'a>(output: &'a Output, result: &str) -> Vec<&'a str> {
    let lines = output
        .stdout
        .lines()
        .filter_map(|it| it.strip_prefix(result));
    lines
        .map(|it| it.trim().split("  ").next().unwrap())
        .collect()
}

#[track_caller]
fn assert_says(output: &Output, text: &str) {
    assert!(output.stdout.contains(text), "no {text:?} in {output}");
}

#[track_caller]
fn assert_fails(command: Cmd, failures: &[&str], text: &str) -> Output {
    let output = command.run();
    assert_eq!(checks(output.expect_code(1), "FAIL"), failures, "{output}");
    assert_says(&output, text);
    output
}

fn kept_folders(scratch: &Scratch) -> usize {
    let names = scratch
        .path()
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().file_name());
    names
        .filter(|it| it.to_string_lossy().starts_with("roctap-doctor-"))
        .count()
}

#[test]
fn the_command_alone_passes_on_every_hip() {
    for rocr in Rocr::all_with_hip() {
        let scratch = Scratch::new();
        let copy = scratch.command("cp").arg(prefix().join("bin/roctap"));
        copy.arg("roctap").succeed();
        let mut roctap = scratch.command(scratch.join("roctap")).env("PATH", "");
        if let Some(root) = &rocr.prefix {
            roctap = roctap.env("ROCM_PATH", root);
            if let Some(linker) = rocr.dynamic_linker() {
                let patch = scratch.command("patchelf").arg("--set-interpreter");
                patch.arg(linker).arg("roctap").succeed();
                roctap = roctap.env("LD_LIBRARY_PATH", root.join("lib"));
            }
        }
        // A setting that is meant for the user's own traces must not thin out the doctor's.
        let roctap = roctap.env("ROCPROF_KERNEL_FILTER_EXCLUDE_REGEX", "fill");
        let command = on_standin(roctap, &scratch).env("KFD_STANDIN_GPU", "2");
        let output = command.arg(ANY_OVERHEAD).succeed();
        assert_eq!(checks(&output, "PASS").len(), 13, "{output}");
        for text in [
            "at 0000:04:00.0\n",
            "roctap knows GPU 0 as gfx90a, GPU 1 as gfx90a\n",
            "Table     CoreApiTable (version ",
            "HipDispatchTable (made by roctap from the library's symbols): known\n",
            "each of 4032 has one kernel",
            "each of 160 has its direction",
            "all 192 with events",
        ] {
            assert_says(&output, text);
        }
        if let Some((release, _)) = rocr.release.rsplit_once('.') {
            assert_says(&output, &format!("ROCm      {release}: "));
        }
        assert_eq!(kept_folders(&scratch), 0);
    }
}

#[test]
fn it_passes_on_a_hip_that_hands_over_its_tables_as_amds_does() {
    let no_tool = Build::text(
        "no_tool.c",
        "int rocprofiler_set_api_table(void) { return 0; }",
    );
    let front = with_slots(Build::fixture("hip/front.c"), &[]).flag("-Wl,--no-as-needed");
    let front = front.flag(no_tool.library()).hip(&Rocr::system()).library();
    let scratch = Scratch::new();
    let output = doctor(&scratch)
        .args([ANY_OVERHEAD, "--hip"])
        .arg(front)
        .succeed();
    let table = output
        .stdout
        .lines()
        .find(|it| it.contains("HipDispatchTable"));
    assert!(table.unwrap().ends_with(" bytes): known"), "{output}");
}

#[test]
fn kernels_that_move_no_data_fail_only_the_checks_of_their_data() {
    let scratch = Scratch::new();
    let command = doctor(&scratch)
        .arg(ANY_OVERHEAD)
        .env_remove("KFD_STANDIN_BLIT");
    let text = "16 of 16 buffers are wrong even without roctap";
    let output = assert_fails(command, &["GPU copy data", "Memset data"], text);

    let folder = Path::new(output.stdout.trim_end().rsplit(' ').next().unwrap());
    let summary = scratch.roctap().arg("summary").arg(folder).succeed();
    assert_says(&summary, "hipMemsetAsync");
}

#[test]
fn corrupt_copies_fail() {
    let scratch = Scratch::new();
    let command = doctor(&scratch)
        .arg(ANY_OVERHEAD)
        .env("KFD_STANDIN_CORRUPT_EVERY", "1");
    let failures = ["Host copy data", "GPU copy data", "Memset data"];
    assert_fails(command, &failures, "16 of 16 buffers are wrong");
}

#[test]
fn work_without_times_fails() {
    let scratch = Scratch::new();
    let command = doctor(&scratch)
        .arg(ANY_OVERHEAD)
        .env("KFD_STANDIN_UNTIMED_EVERY", "100");
    assert_fails(command, &["Trace", "Times"], "a memset on GPU 0 is untimed");
}

#[test]
fn times_that_disagree_with_the_events_fail() {
    let scratch = Scratch::new();
    let command = doctor(&scratch)
        .arg(ANY_OVERHEAD)
        .env("KFD_STANDIN_SLOW_BARRIER_CLOCK", "1");
    assert_fails(command, &["Times"], "outside HIP's events");
}

#[test]
fn costly_signals_fail_the_overhead() {
    let scratch = Scratch::new();
    let command = doctor(&scratch).env("KFD_STANDIN_SIGNAL_US", "4000");
    assert_fails(command, &["Overhead"], "which is over 20.0us more");
}

#[test]
fn work_that_lacks_its_call_fails_the_counts() {
    let scratch = Scratch::new();
    let output = doctor(&scratch).env("AMD_DIRECT_DISPATCH", "0").run();
    for text in [
        "AMD_DIRECT_DISPATCH=0\n",
        "FAIL  Memset counts ",
        "FAIL  Copy counts ",
    ] {
        assert_says(output.expect_code(1), text);
    }
}

#[test]
fn tables_of_a_later_release_are_named() {
    let scratch = Scratch::new();
    let tool = Build::fixture("doctor/other_tables.c").library();
    let command = doctor(&scratch)
        .arg(ANY_OVERHEAD)
        .env("HSA_TOOLS_LIB", tool);
    let text = "FinalizerExtTable (version 99, step 0, 64 bytes): unknown\n";
    let output = assert_fails(command, &["Tables", "Trace"], text);
    assert_says(&output, " 528 bytes): newer\n");
}

#[test]
fn a_hang_ends_at_the_time_limit() {
    let scratch = Scratch::new();
    let command = doctor(&scratch).env("KFD_STANDIN_DISPATCH_US", "3600000000");
    let output = assert_fails(
        command.arg("--time-limit=2s"),
        &["Untraced run"],
        "killed after 2s",
    );
    assert_eq!(checks(&output, "SKIP").len(), 12);
}

#[test]
fn a_workload_that_hangs_does_not_outlive_the_doctor() {
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        #include <unistd.h>
        int OnLoad(void) {
            if (getenv("ROCTAP_TRACE_FOLDER")) symlink(realpath("/proc/self", 0), "hung"), pause();
            return 1;
        }"#;
    let scratch = Scratch::new();
    let tool = Build::text("hang.c", source).flag("-Wno-unused-result");
    let doctor = doctor(&scratch)
        .env("HSA_TOOLS_LIB", tool.library())
        .spawn();
    wait_until("the traced run hangs", || scratch.join("hung").exists());
    doctor.signal(Signal::KILL);
    // A process that has ended has no file, even before it is reaped.
    wait_until("it has ended", || !scratch.join("hung/exe").exists());
}

#[test]
fn a_crash_under_the_recorder_is_reported_with_its_output() {
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        int OnLoad(void) {
            if (getenv("ROCTAP_TRACE_FOLDER")) fputs("last words\n", stderr), abort();
            return 1;
        }"#;
    let scratch = Scratch::new();
    let command = doctor(&scratch).env("HSA_TOOLS_LIB", Build::text("crash.c", source).library());
    let output = assert_fails(command, &["Traced run", "Tables"], "(SIGABRT)");
    assert_says(&output, "> last words\n");
}

#[test]
fn a_missing_hip_or_gpu_is_named_with_the_remedy() {
    let scratch = Scratch::new();
    for (command, text) in [
        (
            doctor(&scratch).arg("--hip=/absent.so"),
            "/absent.so: cannot open",
        ),
        (
            doctor(&scratch).arg("--hip=libm.so.6"),
            "name libamdhip64.so with --hip",
        ),
        (
            doctor(&scratch).env("KFD_STANDIN_GPU", "0"),
            "see that you may open /dev/kfd",
        ),
    ] {
        assert_fails(command, &["Untraced run"], text);
    }
    assert_eq!(kept_folders(&scratch), 0);
}
