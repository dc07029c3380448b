//! Pause and resume, `--selected-regions` and `--collection-period`.

use std::collections::BTreeSet;
use std::mem::offset_of;

use roctap_format::run::Run;
use roctap_tests::{Ending, MARK, Scratch, counts};

use super::{ROCTX, build, marker, trace_scenario};

#[test]
fn a_range_has_its_end_exactly_if_it_has_its_beginning() {
    let (scratch, _) = trace_scenario("paused", &["--include", &format!("roctx*,{MARK}")]);
    let recorded = scratch.recorded();
    let expected = [
        ("roctxThreadRangeA", 3),
        ("roctxProcessRangeA", 1),
        ("roctxProfilerPause", 2),
        ("roctxProfilerResume", 1),
        (MARK, 2),
    ];
    assert_eq!(recorded.counts(), counts(expected));
    assert!(
        recorded
            .calls
            .iter()
            .all(|it| it.ending == Ending::Returned)
    );
    let [outer, early, inside] =
        ["outer", "ends in the pause", "inside the skipped"].map(|it| marker(&recorded, it));
    assert_eq!(
        recorded
            .named(MARK)
            .map(|it| (it.number(1), it.parent))
            .collect::<Vec<_>>(),
        [(1, early.id), (2, outer.id)]
    );
    assert_eq!(inside.parent, outer.id);
    assert!(
        marker(&recorded, "stopped in the pause").end <= recorded.only("roctxProfilerResume").start
    );
}

#[test]
fn so_has_an_openmp_scope() {
    let (scratch, program) = (
        Scratch::new(),
        build("openmp.c").clang_openmp().flag(ROCTX).program(),
    );
    scratch.trace(&[], program).succeed();
    let recorded = scratch.recorded();
    assert_eq!(
        marker(&recorded, "still in the outer one").parent,
        recorded.only("omp_masked").id
    );
    assert!(
        recorded
            .calls
            .iter()
            .all(|it| it.ending == Ending::Returned)
    );
    assert_eq!(recorded.named("omp_parallel_end").count(), 0);
}

#[test]
fn one_thread_pauses_alone_even_if_markers_are_not_recorded() {
    let (scratch, _) = trace_scenario("paused_thread", &["--hsa-trace"]);
    let marks: BTreeSet<_> = scratch.recorded().marks().into_iter().collect();
    assert_eq!(marks, [vec![1, 2, 5], vec![-1, -4, -5]].into());
}

#[test]
fn selected_regions_start_paused() {
    let (scratch, _) = trace_scenario("selected", &["--selected-regions", "--hsa-trace"]);
    assert_eq!(scratch.recorded().counts(), counts([(MARK, 2)]));
    assert_eq!(scratch.recorded().marks(), [[1, 2]]);
    let (scratch, _) = trace_scenario("selected", &["--selected-regions=no", "--hsa-trace"]);
    assert_eq!(scratch.recorded().marks(), [[-1, 1, 2]]);
    let (_, output) = trace_scenario("forked", &["--selected-regions", "--hsa-trace"]);
    output.expect_stderr("nothing was recorded: --selected-regions waits for roctxProfilerResume");
}

#[test]
fn a_call_is_recorded_exactly_if_it_begins_in_a_window() {
    let flags = [
        "-P",
        "0.5:2:1",
        "3:4.5:0",
        "--collection-period-unit",
        "msec",
        "--hsa-trace",
    ];
    let (scratch, output) = trace_scenario("timed", &flags);
    let run = std::fs::read(scratch.raw_trace().join("run")).unwrap();
    let origin = u64::from_le_bytes(
        *run[offset_of!(Run, windows.origin)..]
            .first_chunk()
            .unwrap(),
    );
    // Even stretches are waits, and odd ones windows.
    let stretch = |time: &str| match time.parse::<u64>().unwrap() - origin {
        ..500_000 => 0,
        500_000..2_500_000 => 1,
        later => {
            2 + (later - 2_500_000) / 7_500_000 * 2
                + u64::from((later - 2_500_000) % 7_500_000 >= 3_000_000)
        }
    };
    let recorded = scratch.recorded().marks().concat();
    let mut seen = BTreeSet::new();
    for (value, line) in (0..).zip(output.stdout.lines()) {
        let (before, after) = line.split_once(' ').unwrap();
        if stretch(before) == stretch(after) {
            let is_open = stretch(before) % 2 == 1;
            assert_eq!(recorded.contains(&value), is_open, "mark {value}");
            seen.insert(is_open);
        }
    }
    assert_eq!(seen.len(), 2);

    let (_, output) = trace_scenario(
        "selected",
        &["-P", "1:1:1", "--collection-period-unit", "hour"],
    );
    output.expect_stderr("nothing was recorded: no selected call came within --collection-period");
}

#[test]
fn bad_periods_are_refused_before_the_program_runs() {
    let scratch = Scratch::new();
    for (periods, reason) in [
        (&["1:2"][..], "write DELAY:TIME:REPEAT"),
        (&["1s:2:1"], "DELAY must be a number"),
        (&["1:nan:1"], "TIME must be a number"),
        (&["1:2:0.5"], "REPEAT must be a whole number"),
        (&["1:0:1"], "would record nothing"),
        (&["1:1:0", "1:1:1"], "the next would never come"),
        (&["1:1:1"; 65], "at most 64 periods"),
    ] {
        let output = scratch.trace(&[&["-P"], periods].concat(), "true").run();
        assert!(!output.expect_stderr(reason).status.success());
    }
    assert!(!scratch.join("out").exists());
}
