//! The traced program behaves as it does untraced, and its calls are all there.

use std::fs::{self, File};
use std::path::Path;

use roctap_tests::{
    Build, Cmd, Ending, MARK, Output, Recorded, Rocr, Scratch, Signal, counts, prefix,
};

use crate::programs;

const MANY: usize = 20_000;

/// Runs `program` untraced and traced, which must make no difference to it.
#[track_caller]
fn both_ways(scratch: &Scratch, program: &Path, set_up: impl Fn(Cmd) -> Cmd) -> (Output, Recorded) {
    let plain = set_up(scratch.command(program)).standin().succeed();
    let traced = set_up(scratch.trace(&[], program)).standin().succeed();
    assert_eq!(traced.stdout, plain.stdout);
    assert!(traced.stderr.starts_with(&plain.stderr), "{traced}");
    (traced, scratch.recorded())
}

/// One of those in `unharmed/habits.c`.
#[track_caller]
fn habit(name: &str) -> Recorded {
    let program = programs::hsa("unharmed/habits.c");
    let (_, recorded) = both_ways(&Scratch::new(), &program, |run| run.arg(name));
    assert!(
        recorded
            .calls
            .iter()
            .all(|call| call.ending == Ending::Returned)
    );
    recorded
}

#[test]
fn errno_is_kept() {
    assert_eq!(habit("rely_on_errno").marked_up_to(), [MANY; 3]);
}

#[test]
fn it_may_run_under_valgrind() {
    let (scratch, program) = (Scratch::new(), programs::hsa("unharmed/habits.c"));
    let under_valgrind = scratch.trace(&[], "valgrind").args(["-q", "--tool=none"]);
    let run = under_valgrind.arg(program).arg("fork_inside_a_call");
    run.standin().succeed();
    assert_eq!(scratch.recorded().marked_up_to(), [100, 100]);
}

#[test]
fn it_may_fork_while_other_threads_are_tracing() {
    let expected = [&[100; 10][..], &[MANY; 2]].concat();
    assert_eq!(habit("fork_among_threads").marked_up_to(), expected);
}

#[test]
fn it_may_fork_inside_a_call() {
    let recorded = habit("fork_inside_a_call");
    assert_eq!(recorded.marked_up_to(), [100, 100]);
    let calls = [
        ("hsa_signal_create", 1),
        ("hsa_iterate_agents", 1),
        (MARK, 200),
    ];
    assert_eq!(recorded.counts(), counts(calls));
}

#[test]
fn it_may_close_and_reuse_every_descriptor() {
    assert_eq!(habit("close_descriptors").marked_up_to(), [2 * MANY]);
}

#[test]
fn it_may_change_folder_and_clear_its_environment() {
    assert_eq!(habit("change_folder").marked_up_to(), [MANY]);
}

#[test]
fn it_may_make_thousands_of_short_threads() {
    assert_eq!(habit("make_short_threads").marked_up_to(), [3; 3000]);
}

#[test]
fn it_may_call_from_thread_destructors() {
    assert_eq!(habit("call_from_thread_destructors").marked_up_to(), [4; 3]);
}

#[test]
fn a_pending_cancellation_stays_pending() {
    assert_eq!(habit("leave_cancellation_pending").marked_up_to(), [MANY]);
}

#[test]
fn it_may_call_from_signal_handlers() {
    let (scratch, program) = (Scratch::new(), programs::hsa("unharmed/habits.c"));
    let (_, recorded) = both_ways(&scratch, &program, |run| run.arg("call_from_handlers"));
    let reached = fs::read_to_string(scratch.join("marks")).unwrap();
    let mut found = recorded.marks().concat();
    found.sort_unstable();
    let expected = (-200..=reached.parse().unwrap()).filter(|&value| value != 0);
    assert!(found.into_iter().eq(expected));
    assert!(
        recorded
            .calls
            .iter()
            .all(|call| call.ending == Ending::Returned)
    );
}

#[test]
fn it_may_call_from_library_constructors_destructors_and_atexit() {
    let library = Build::fixture("unharmed/early_and_late.c").rocr(&Rocr::system());
    let program = programs::launcher_of(library.library());
    assert_eq!(
        both_ways(&Scratch::new(), &program, |run| run)
            .1
            .marked_up_to(),
        [4]
    );
}

#[test]
fn it_may_load_and_unload_rocr() {
    for rocr in Rocr::all() {
        let program = Build::fixture("unharmed/reload.c")
            .able_to_load(&rocr)
            .program();
        let (_, recorded) = both_ways(&Scratch::new(), &program, |run| run.arg(rocr.library()));
        assert_eq!(recorded.marked_up_to(), [3]);
        let calls = [
            "hsa_signal_create",
            MARK,
            "hsa_signal_destroy",
            "hsa_shut_down",
        ];
        assert_eq!(recorded.counts(), counts(calls.map(|name| (name, 3))));
    }
}

#[test]
fn an_exception_passes_through_a_wrapper() {
    for rocr in Rocr::all() {
        let program = Build::fixture("unharmed/exception.cpp")
            .rocr(&rocr)
            .program();
        let (output, recorded) = both_ways(&Scratch::new(), &program, |run| run);
        assert_eq!(output.stdout, "from the callback\n");
        let left = recorded.only("hsa_iterate_agents");
        assert_eq!(left.ending, Ending::Unwound);
        let parents: Vec<_> = recorded.named(MARK).map(|call| call.parent).collect();
        assert_eq!(parents, [left.id, 0]);
    }
}

#[test]
fn a_cancellation_passes_through_a_wrapper() {
    let (program, tool) = (
        programs::hsa("unharmed/habits.c"),
        programs::other_hsa_tool(),
    );
    let set_up = |run: Cmd| run.arg("cancel_a_call").env("HSA_TOOLS_LIB", &tool);
    let (output, recorded) = both_ways(&Scratch::new(), &program, set_up);
    assert_eq!(output.stdout, "cleaned up\n");
    let marks: Vec<_> = recorded
        .named(MARK)
        .map(|it| (it.number(1), it.ending))
        .collect();
    assert_eq!(marks, [(-1, Ending::Unwound), (1, Ending::Returned)]);
}

#[test]
fn it_inherits_what_it_would_untraced() {
    let program = programs::hsa("unharmed/inheritance.c");
    for caller in [
        r#"exec "$@""#,
        r#"umask 027; exec "$@" 7</dev/null"#,
        r#"exec "$@" <&-"#,
        r#"exec env --ignore-signal=INT,HUP,PIPE,CHLD --block-signal=TERM,USR1 "$@""#,
    ] {
        let scratch = Scratch::new();
        let input = scratch.write("input", "from standard input\n");
        let plain = scratch
            .command("sh")
            .args(["-ec", caller, "sh"])
            .arg(&program);
        let [plain, traced] =
            [plain, scratch.roctap_from(caller).trace(&[], &program)].map(|run| {
                let run = run.args(["two words", "", "--", "-o"]).standin();
                run.with(|command| command.stdin(File::open(&input).unwrap()))
                    .run()
            });
        assert_eq!(
            traced.expect_code(3).stdout,
            plain.expect_code(3).stdout,
            "{caller}"
        );
        assert!(traced.stderr.starts_with("to standard error\n"), "{traced}");
        assert_eq!(scratch.recorded().marked_up_to(), [10]);
    }
}

#[test]
fn signals_to_the_command_reach_the_programs_handlers() {
    let scratch = Scratch::new();
    let run = scratch.trace(&[], programs::hsa("unharmed/signals.c"));
    let running = run.standin().spawn();
    let mut expected = String::from("ready\n");
    let signals = [
        Signal::HUP,
        Signal::INT,
        Signal::QUIT,
        Signal::USR1,
        Signal::USR2,
        Signal::ALARM,
        Signal::TERM,
    ];
    for signal in signals {
        running.wait_for_stdout(&expected);
        running.signal(signal);
        expected += &format!("got {}\n", signal.as_raw());
    }
    assert_eq!(running.wait().expect_code(9).stdout, expected);
    assert_eq!(
        scratch.recorded().marks(),
        [signals.map(|it| i64::from(it.as_raw()))]
    );
}

#[test]
fn a_signal_to_the_whole_group_arrives_once() {
    let scratch = Scratch::new();
    let run = scratch.trace(&[], programs::hsa("unharmed/signals.c"));
    let running = run.standin().spawn();
    running.wait_for_stdout("ready");
    running.signal_group(Signal::INT);
    running.wait_for_stdout("got 2");
    // The command takes the lower signal first, so a second SIGINT would come before this.
    running.signal(Signal::TERM);
    assert_eq!(
        running.wait().expect_code(9).stdout,
        "ready\ngot 2\ngot 15\n"
    );
}

#[test]
fn the_command_returns_while_a_child_of_the_program_lives_on() {
    let scratch = Scratch::new();
    let script = r#"sleep 1000 & echo $! >child; "$0" 5; exit 4"#;
    let run = scratch
        .trace(&[], "sh")
        .args(["-c", script])
        .arg(programs::hsa("hsa/marks.c"));
    let running = run.standin().spawn();
    running.wait().expect_code(4);
    let child = fs::read_to_string(scratch.join("child")).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.trim())).unwrap();
    assert!(!status.contains("zombie"), "{status}");
    assert_eq!(scratch.recorded().marked_up_to(), [5]);
}

#[test]
fn the_recorder_exports_and_needs_only_what_is_listed() {
    let recorder = prefix().join("lib/roctap/libroctap_recorder.so");
    let list =
        |tool: &str, flags: &[&str]| Cmd::new(tool).args(flags).arg(&recorder).succeed().stdout;
    let exported = list(
        "nm",
        &["--dynamic", "--defined-only", "--format=just-symbols"],
    );
    let mut exported: Vec<_> = exported.lines().collect();
    exported.sort_unstable();
    assert_eq!(
        exported,
        [
            "OnLoad",
            "__gmon_start__",
            "dlopen",
            "ompt_start_tool",
            "rocprofiler_set_api_table",
            "roctap_record_marker",
            "roctap_set_marker_table",
            "seteuid",
            "setresuid",
            "setreuid",
            "setuid"
        ]
    );

    let headers = list("objdump", &["-p"]);
    let needed = headers
        .lines()
        .filter_map(|line| line.trim().strip_prefix("NEEDED"));
    let mut needed: Vec<_> = needed.map(str::trim).collect();
    needed.sort_unstable();
    assert_eq!(
        needed,
        ["ld-linux-x86-64.so.2", "libc.so.6", "libgcc_s.so.1"]
    );
}
