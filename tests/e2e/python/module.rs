//! The `roctap` module, from its source.

use roctap_tests::{Ending, Recorded, Scratch, counts, fixture, repository};

use super::{markers, message, pythons};

/// Runs a scenario of `markers.py` untraced and traced, on each Python. `check` gets the scratch
/// folder with the trace, and what each run printed.
fn for_each_python(scenario: &str, check: impl Fn(&Scratch, [String; 2])) {
    for python in pythons() {
        let scratch = Scratch::new();
        let commands = [scratch.command(&python), scratch.trace(&[], &python)];
        let [untraced, traced] = commands.map(|command| {
            let command = command.env("PYTHONPATH", repository().join("python"));
            let command = command.args(["-B", "-X", "dev", "-W", "error"]);
            command
                .arg(fixture("python/markers.py"))
                .arg(scenario)
                .succeed()
        });
        // An event loop only logs what goes wrong as it closes.
        assert!(!traced.stderr.contains("Traceback"), "{traced}");
        check(&scratch, [untraced.stdout, traced.stdout]);
    }
}

fn assert_markers(scenario: &str, expected: &[&str], also: impl Fn(&Recorded)) {
    for_each_python(scenario, |scratch, _| {
        let recorded = scratch.recorded();
        assert_eq!(markers(&recorded), expected);
        assert!(
            recorded
                .calls
                .iter()
                .all(|it| it.ending == Ending::Returned)
        );
        also(&recorded);
    });
}

fn times(recorded: &Recorded, name: &str) -> (u64, u64) {
    let call = recorded
        .calls
        .iter()
        .find(|it| message(it) == name)
        .unwrap();
    (call.start, call.end)
}

#[test]
fn blocks_and_functions_nest_and_end_at_an_exception() {
    let expected = [
        "outer",
        "outer/double",
        "outer/double/in double",
        "outer/nesting",
        "outer/nesting/Item.method",
        "outer/Item.static",
        "after",
    ];
    assert_markers("nesting", &expected, |_| ());
}

#[test]
fn a_generator_has_a_range_for_each_step() {
    let expected = [
        "step",
        "step/in step",
        "between steps",
        "step",
        "step",
        "step",
        "consumer",
        "~across yield",
        "after consumer",
    ];
    assert_markers("generators", &expected, |recorded| {
        assert!(times(recorded, "across yield").1 > times(recorded, "after consumer").0);
    });
}

#[test]
fn the_ranges_of_tasks_overlap() {
    let expected = [&["~first", "~second", "~cancelled"][..], &["~step"; 6]].concat();
    assert_markers("tasks", &expected, |recorded| {
        let [first, second] = ["first", "second"].map(|it| times(recorded, it));
        assert!([first.0, second.0, first.1, second.1].is_sorted());
    });
}

#[test]
fn a_range_may_be_entered_through_an_exit_stack() {
    let expected = [
        "outer",
        "~first",
        "~second",
        "~ends elsewhere",
        "outer/still inside",
    ];
    assert_markers("exit_stacks", &expected, |recorded| {
        let [first, second] = ["first", "second"].map(|it| times(recorded, it));
        assert!([first.0, second.0, first.1, second.1].is_sorted());
    });
}

#[test]
fn threads_may_share_a_range() {
    for_each_python("threads", |scratch, _| {
        let found = markers(&scratch.recorded());
        let expected = ["shared", "shared/shared", "shared/shared/inside"];
        assert_eq!(
            counts(found.iter().map(|it| (it.as_str(), 1))),
            counts(expected.map(|it| (it, 4)))
        );
    });
}

#[test]
fn any_text_is_recorded_whole() {
    for_each_python("texts", |scratch, _| {
        let recorded = Recorded::read(&scratch.raw_trace());
        let expected = [
            "größe", r"a\0b", r"c\0d", "\u{fffd}", "\u{fffd}", r"\ud800", "7",
        ];
        assert_eq!(markers(&recorded), expected);
        let printed = scratch
            .roctap()
            .arg("print")
            .arg(scratch.raw_trace())
            .succeed();
        assert!(printed.stdout.contains(r#""\xfe""#), "{printed}");
    });
}

#[test]
fn a_pause_holds_for_the_process_or_for_one_thread() {
    assert_markers("pausing", &["other thread", "resumed"], |_| ());
}

#[test]
fn untraced_it_loads_and_wraps_nothing() {
    for_each_python("cost", |_, printed| {
        assert_eq!(
            printed,
            ["False False False False\n", "True True True True\n"]
        );
    });
}
