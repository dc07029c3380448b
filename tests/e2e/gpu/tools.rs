//! SDK tools.

use roctap_tests::{Scratch, count_by, prefix};

use super::*;

pub fn listener() -> PathBuf {
    Build::fixture("gpu/listener.c")
        .installed()
        .flag("-lrocprofiler-sdk")
        .library()
}

/// Runs `command` with `listener.c` as a tool.
pub fn listen(scratch: &Scratch, command: Cmd) -> (roctap_tests::Output, Vec<Row>) {
    let command = command
        .env(
            "HSA_TOOLS_LIB",
            prefix().join("lib/librocprofiler-sdk.so.1"),
        )
        .env("ROCP_TOOL_LIBRARIES", listener());
    heard(scratch, command)
}

/// Each line that the listener prints is a row, with `event` for the first word.
pub fn heard(scratch: &Scratch, command: Cmd) -> (roctap_tests::Output, Vec<Row>) {
    let output = command
        .env("LISTENER_OUTPUT", scratch.join("heard"))
        .succeed();
    let field = |word: &str| {
        let (name, value) = word.split_once('=').unwrap_or(("event", word));
        (name.to_owned(), value.to_owned())
    };
    let heard = std::fs::read_to_string(scratch.join("heard")).unwrap();
    (
        output,
        heard
            .lines()
            .map(|line| line.split(' ').map(field).collect())
            .collect(),
    )
}

fn untraced(scratch: &Scratch, rocr: &Rocr, scenario: &str, microseconds: u64) -> Cmd {
    on_gpu(
        scratch.command(work(rocr)).arg(kernels()).arg(scenario),
        microseconds,
    )
}

pub fn only(events: &[Row], beginning: &str) -> Vec<Row> {
    events
        .iter()
        .filter(|row| row["event"].starts_with(beginning))
        .cloned()
        .collect()
}

#[track_caller]
fn assert_ids_retire_last(events: &[Row]) {
    let records = events.iter().filter(|row| !row["event"].contains('/'));
    let mut is_retired = std::collections::BTreeMap::new();
    for record in records {
        let earlier = is_retired.insert(&record["id"], record["event"] == "retired");
        assert_ne!(earlier, Some(true), "{record:?} comes after its retirement");
    }
    assert!(
        is_retired.values().all(|&is_retired| is_retired),
        "{is_retired:?}"
    );
}

#[test]
fn every_release_gives_a_tool_each_kind_in_order() {
    for rocr in releases() {
        let scratch = Scratch::new();
        let (output, events) = listen(&scratch, untraced(&scratch, &rocr, "everything", KERNEL_US));
        assert_eq!(complaints(&output), "");
        let thread = output.stdout.split(' ').next().unwrap();

        let code = only(&events, "CODE_OBJECT");
        let [object, symbol] = [
            "CODE_OBJECT_LOAD",
            "CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER",
        ];
        let order = ["enter", "exit"]
            .map(|phase| [object, symbol, symbol].map(|name| format!("{name}/{phase}")));
        assert_eq!(cells(&code, "event"), order.concat());
        assert!(
            code[0]["uri"].contains("kernels.co") && code[0]["gpu"] == "1",
            "{code:?}"
        );
        let scale = code.iter().find(|row| {
            row.get("name")
                .is_some_and(|name| name == "_ZN2nn5scaleIfEEvPT_.kd")
        });
        let scale = scale.unwrap();
        assert_eq!(scale["lds"], "1000");

        let notices = only(&events, "KERNEL_DISPATCH");
        let kernels = only(&events, "kernel");
        assert_eq!(
            cells(&kernels, "x y gpu thread"),
            ["1 1", "2 6", "3 1"].map(|grid| format!("{grid} 1 {thread}"))
        );
        assert_eq!(kernels[1]["kernel"], scale["kernel"]);
        for kernel in &kernels {
            assert_lasts(number(kernel, "duration"), KERNEL_US);
            let own: Vec<_> = notices
                .iter()
                .filter(|row| row["id"] == kernel["id"])
                .cloned()
                .collect();
            let complete = format!(
                "KERNEL_DISPATCH_COMPLETE/none {thread} {}",
                kernel["duration"]
            );
            let enqueue = |phase| format!("KERNEL_DISPATCH_ENQUEUE/{phase} {thread} 0");
            assert_eq!(
                cells(&own, "event thread duration"),
                [enqueue("enter"), enqueue("exit"), complete]
            );
            assert!(
                only(&events, "call")
                    .iter()
                    .any(|call| call["id"] == kernel["id"])
            );
        }

        let copies = sorted(only(&events, "copy"), "id");
        assert_eq!(
            cells(&copies, "what"),
            ["2,8192,0,1", "3,4096,1,0", "1,100,0,0", "2,512,0,1"]
        );
        // The one that ROCr refused has callbacks too.
        assert_eq!(
            Vec::from_iter(count_by(&only(&events, "MEMORY_COPY"), "id").into_values()),
            [2; 5]
        );
        assert_eq!(
            cells(&only(&events, "allocation"), "what"),
            [
                "1,4096,0",
                "1,8192,0",
                "1,16384,1",
                "1,8192,0",
                "3,16384,1",
                "3,4096,0"
            ]
        );
        assert_eq!(only(&events, "MEMORY_ALLOCATION").len(), 2 * 7);
        assert_ids_retire_last(&events);
    }
}

#[test]
fn threads_that_share_a_queue_keep_their_kernels_calls_and_external_ids() {
    for rocr in oldest_and_newest() {
        let scratch = Scratch::new();
        let (output, events) = listen(&scratch, untraced(&scratch, &rocr, "crowd", 1).arg("400"));
        let callers: std::collections::BTreeMap<_, _> = only(&events, "call")
            .iter()
            .map(|call| (number(call, "id"), number(call, "thread")))
            .collect();
        let (kernels, threads) = (only(&events, "kernel"), pairs(&output.stdout));
        assert_eq!(count_by(&kernels, "id").len(), 1200);
        for kernel in &kernels {
            let thread = number(kernel, "thread");
            assert!(
                threads.contains(&(number(kernel, "y"), thread))
                    && callers[&number(kernel, "id")] == thread
                    && number(kernel, "external") == thread
            );
        }
        assert_ids_retire_last(&events);
    }
}

#[test]
fn a_tool_is_told_of_unfinished_kernels_and_exit_does_not_wait() {
    let scratch = Scratch::new();
    let (output, events) = listen(&scratch, untraced(&scratch, &system(), "stuck_exit", 0));
    output.expect_stderr("1 kernels or copies were unfinished");
    assert_eq!(cells(&only(&events, "kernel"), "x"), ["1"]);
    assert_eq!(only(&events, "CODE_OBJECT_LOAD/exit").len(), 1);
}

#[test]
fn the_program_goes_on_while_a_callback_waits_for_it() {
    for rocr in oldest_and_newest() {
        let scratch = Scratch::new();
        // More kernels than may be unreported before a launch waits.
        let command = untraced(&scratch, &rocr, "tool_locked_out", 0).arg("5000");
        // A lossless buffer that filled up would rightly make the program wait.
        let (_, events) = listen(&scratch, command.env("LISTENER_BYTES", "16000000"));
        let heard = ["kernel", "copy"].map(|kind| only(&events, kind).len());
        assert_eq!(heard, [5000, 2]);
    }
}

#[test]
fn a_tool_is_told_how_many_kernels_had_invalid_times() {
    if real_gpu().is_none() {
        let scratch = Scratch::new();
        let command = untraced(&scratch, &newest(), "own_signals", 0);
        let (output, events) = listen(&scratch, command.env("KFD_STANDIN_UNTIMED_EVERY", "2"));
        output.expect_stderr("2 kernels or copies got no valid times");
        assert_eq!(cells(&only(&events, "kernel"), "x"), ["1", "3"]);
    }
}

#[test]
fn a_late_tool_traces_earlier_queues_and_learns_of_earlier_code_objects() {
    for rocr in oldest_and_newest() {
        let scratch = Scratch::new();
        let command = untraced(&scratch, &rocr, "late_tool", 0);
        let (output, events) = heard(&scratch, command.env("LATE_TOOL", listener()));
        assert_eq!(complaints(&output), "");
        let symbols = only(&events, "CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER/enter");
        let mut scales = symbols
            .iter()
            .filter(|symbol| symbol["name"].contains("scale"));
        let scale = scales.next().unwrap();
        assert_eq!(scales.next(), None);
        assert_eq!(
            cells(&only(&events, "kernel"), "x kernel"),
            [1, 2].map(|x| format!("{x} {}", scale["kernel"]))
        );
    }
}

#[test]
fn a_late_tool_may_arrive_while_threads_launch() {
    for _ in 0..5 {
        let scratch = Scratch::new();
        let command = untraced(&scratch, &newest(), "late_tool_in_a_crowd", 0).arg("200");
        let (output, events) = heard(&scratch, command.env("LATE_TOOL", listener()));
        assert_eq!(complaints(&output), "");
        assert_eq!(count_by(&only(&events, "kernel"), "y")["2"], 800);
    }
}
