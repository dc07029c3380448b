//! Marks, ranges and names, from the program to the reports.

use std::collections::BTreeMap;

use roctap_tests::{Ending, MARK, Recorded, count_by, counts, perfetto, sqlite};
use serde_json::json;

use super::{marker, printed, trace_scenario};

const WORKER: &str = "a worker, with a name past the kernel's limit";

#[test]
fn ranges_nest_or_cross_threads() {
    let (scratch, _) = trace_scenario("nested", &["-f", "csv"]);
    let recorded = scratch.recorded();
    let [outer, inner, to, across, from] = [
        "outer",
        "inner",
        "to the worker",
        "across",
        "from the worker",
    ]
    .map(|it| marker(&recorded, it));
    assert_eq!((outer.parent, inner.parent), (0, outer.id));
    assert_eq!(recorded.only(MARK).parent, inner.id);
    assert_eq!(marker(&recorded, "say \"a,\nb\"").parent, outer.id);
    let times = [
        outer.start,
        inner.start,
        to.start,
        inner.end,
        outer.end,
        across.start,
        to.end,
        from.start,
        across.end,
        from.end,
    ];
    assert!(times.is_sorted(), "{times:?}");
    assert_eq!(
        (to.thread, from.thread),
        (outer.thread, recorded.only("roctxNameOsThread").thread)
    );
    assert_ne!(to.thread, from.thread);

    let rows = scratch.csv("marker_api_trace");
    let found: BTreeMap<_, _> = rows
        .iter()
        .map(|row| (&*row["Function"], &*row["Domain"]))
        .collect();
    let ranges = [
        "outer",
        "inner",
        "to the worker",
        "across",
        "from the worker",
        "say \"a,\nb\"",
        "roctxGetThreadId",
    ];
    let names = ["roctxNameOsThread", "roctxNameHipDevice"].map(|it| (it, "MARKER_NAME_API"));
    let expected = ranges
        .map(|it| (it, "MARKER_CORE_RANGE_API"))
        .into_iter()
        .chain(names);
    assert_eq!((rows.len(), found), (9, expected.collect()));
    let row = rows
        .iter()
        .find(|row| row["Function"] == "from the worker")
        .unwrap();
    let cells =
        ["Thread_Id", "Start_Timestamp", "End_Timestamp"].map(|it| row[it].parse::<u64>().unwrap());
    assert_eq!(cells, [from.thread.into(), from.start, from.end]);

    let summary = scratch
        .roctap()
        .args(["summary", "--json", "--by", "thread"])
        .arg(scratch.raw_trace())
        .succeed();
    let summary: serde_json::Value = serde_json::from_str(&summary.stdout).unwrap();
    let mut rows = summary["rows"].as_array().unwrap().iter();
    let worker = rows.find(|row| row["name"].as_str().unwrap().ends_with(WORKER));
    assert_eq!(worker.unwrap()["calls"], 2);
    assert!(printed(&scratch).contains("  roctxThreadRangeA(message=\"inner\") <"));
}

#[test]
fn perfetto_and_sqlite_find_the_same_ranges_and_names() {
    let (scratch, _) = trace_scenario("nested", &["--marker-trace", "-f", "pftrace", "rocpd"]);
    let recorded = scratch.recorded();
    let rows = |messages: &[&str]| -> Vec<_> {
        let calls = messages
            .iter()
            .map(|message| (message, marker(&recorded, message)));
        calls
            .map(|(message, it)| json!([message, it.start, it.end]))
            .collect()
    };
    let (pushed, started) = (
        rows(&["outer", "inner"]),
        rows(&["to the worker", "across", "from the worker"]),
    );
    let select = |track: &str| {
        format!(
            "SELECT json_array(s.name, ts, ts + dur) FROM slice s JOIN {track} AND t.id = track_id \
         WHERE dur != 0 AND s.name NOT GLOB 'roctx*' ORDER BY ts"
        )
    };
    let [on_thread, on_process, threads] = perfetto(
        &scratch.join("out/run_results.pftrace"),
        [
            &select("thread_track t ON 1"),
            &select("process_track t ON t.name = 'ranges'"),
            "SELECT json_array(name) FROM thread WHERE name GLOB 'a worker*'",
        ],
    );
    assert_eq!(
        (&on_thread, &on_process, threads),
        (&pushed, &started, vec![json!([WORKER])])
    );

    let database = scratch.join("out/run_results.db");
    let query = "SELECT json_array(extdata ->> 'message', start, end) FROM regions \
        WHERE end > start AND extdata ->> 'message' != '' ORDER BY start";
    assert_eq!(sqlite(&database, query), [pushed, started].concat());
    let query = "SELECT json_array(t.name) FROM regions r JOIN threads t USING (tid) WHERE r.extdata ->> 'message' = 'from the worker'";
    assert_eq!(sqlite(&database, query), [json!([WORKER])]);
}

#[test]
fn flags_choose_markers() {
    let (scratch, _) = trace_scenario("nested", &["--hsa-trace"]);
    assert!(
        scratch
            .recorded()
            .calls
            .iter()
            .all(|it| it.name.starts_with("hsa_"))
    );
    let (scratch, _) = trace_scenario("nested", &["--marker-trace", "--include", "roctx*RangeA"]);
    assert_eq!(
        scratch.recorded().counts(),
        counts([("roctxThreadRangeA", 2), ("roctxProcessRangeA", 3)])
    );
}

#[test]
fn odd_texts_and_unmatched_ends_are_reported() {
    let (scratch, output) = trace_scenario(
        "odd",
        &["--marker-trace", "-f", "csv", "json", "rocpd", "pftrace"],
    );
    for report in [
        "had no range open to close, in 1 of its pops",
        "roctxRangeStop found no such range open, in 1 of its calls",
        "null message, which go by their function's name: 1",
        "empty message, which go by their function's name: 1",
        "not UTF-8, whose bytes `roctap print` shows: 1",
        "cut at 1 MiB: 1",
    ] {
        output.expect_stderr(report);
    }
    assert_eq!(
        output.stderr.matches("never closed: ").count(),
        2,
        "{output}"
    );

    let (whole, cut) = ("w".repeat(1 << 20), "c".repeat(1 << 20));
    let once = [
        &whole,
        &cut,
        "caf\u{fffd}",
        "started for good",
        "pushed for good",
        "last",
    ]
    .map(|it| (it, 1));
    let expected = counts(once.into_iter().chain([("roctxMarkA", 2)]));
    assert!(count_by(&scratch.csv("marker_api_trace"), "Function") == expected);
    let printed = printed(&scratch);
    for line in [
        "(message=NULL)",
        "(message=\"\")",
        "(message=\"caf\\xe9\")",
        "www\") <",
        "ccc\"...)",
    ] {
        assert!(printed.contains(line), "{line}");
    }
    let recorded = Recorded::read(&scratch.raw_trace());
    for open in ["started for good", "pushed for good"].map(|it| marker(&recorded, it)) {
        assert_eq!(open.ending, Ending::InFlight);
        assert!(open.end >= marker(&recorded, "last").start);
    }
}

#[test]
fn every_range_that_threads_pass_around_is_joined() {
    let (scratch, _) = trace_scenario("relay", &["-f", "csv"]);
    let recorded = scratch.recorded();
    let ranges: BTreeMap<_, _> = recorded
        .named("roctxProcessRangeA")
        .map(|it| (&it.arguments[0], it))
        .collect();
    assert_eq!(ranges.len(), 4 * 20_000 + 1);
    assert!(
        ranges
            .values()
            .all(|it| it.ending == Ending::Returned && it.start <= it.end)
    );
    assert_eq!(recorded.marked_up_to(), [20_000; 4]);
}

#[test]
fn ranges_that_never_end_are_all_kept_with_their_messages() {
    for (scenario, count) in [("unstopped", 20_000), ("unpopped", 34)] {
        let (scratch, _) = trace_scenario(scenario, &["--marker-trace", "-f", "csv"]);
        let calls = scratch.recorded().calls;
        assert!(
            calls
                .iter()
                .all(|it| it.ending == Ending::InFlight && it.arguments == calls[0].arguments)
        );
        assert_eq!(
            [calls.len(), scratch.csv("marker_api_trace").len()],
            [count; 2]
        );
    }
}

#[test]
fn a_forked_child_has_its_own_ranges() {
    let (scratch, _) = trace_scenario("forked", &["--marker-trace"]);
    let recorded = scratch.recorded();
    assert_ne!(
        marker(&recorded, "parent").pid,
        marker(&recorded, "child").pid
    );
}
