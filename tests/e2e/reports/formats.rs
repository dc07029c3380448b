//! Each exported format, as a reader that is not ours sees it.

use std::fs;

use roctap_tests::{MARK, Scratch, Signal, perfetto, sqlite, wait_until};
use serde_json::{Value, json};

use super::*;

const AWKWARD_TEXT: &str = "=a,\"b\"\n\u{fffd}";

fn sorted(mut rows: Vec<Value>) -> Vec<Value> {
    rows.sort_by_key(Value::to_string);
    rows
}

#[test]
fn every_format_has_the_same_events() {
    let scratch = Scratch::new();
    trace_mixed(&scratch, &ALL_FORMATS);

    let rows = [scratch.csv("hsa_api_trace"), scratch.csv("ompt_trace")].concat();
    let numbers = [
        "Process_Id",
        "Thread_Id",
        "Correlation_Id",
        "Start_Timestamp",
        "End_Timestamp",
    ];
    let csv = sorted(Vec::from_iter(rows.iter().map(|row| {
        let [pid, tid, id, start, end] = numbers.map(|column| row[column].parse::<u64>().unwrap());
        json!([row["Function"], pid, tid, id, start, end])
    })));
    assert_eq!(csv.iter().filter(|row| row[0] == MARK).count(), 81);
    assert_eq!(
        csv.iter().filter(|row| row[0] == "omp_task_create").count(),
        41
    );

    let [slices] = perfetto(
        &scratch.join("out/run_results.pftrace"),
        ["SELECT json_array(slice.name, pid, tid, extract_arg(slice.arg_set_id, 'debug.corr_id'), ts, ts + dur)
          FROM slice JOIN thread_track track ON track.id = track_id JOIN thread USING (utid) JOIN process USING (upid)
          WHERE category != 'openmp_region'"],
    );
    assert_eq!(sorted(slices), csv);

    let query = "SELECT json_array(name, pid, tid, stack_id, start, end) FROM regions_and_samples";
    assert_eq!(
        sorted(sqlite(&scratch.join("out/run_results.db"), query)),
        csv
    );

    let process = &read_json(&scratch.join("out/run_results.json"))["rocprofiler-sdk-tool"][0];
    let records = process["buffer_records"]
        .as_object()
        .unwrap()
        .values()
        .flat_map(array);
    let records = records.map(|it| {
        let [kind, operation] = ["kind", "operation"].map(|key| it[key].as_u64().unwrap() as usize);
        let name = &process["strings"]["buffer_records"][kind]["operations"][operation];
        let (pid, id) = (
            &process["metadata"]["pid"],
            &it["correlation_id"]["internal"],
        );
        json!([
            name,
            pid,
            it["thread_id"],
            id,
            it["start_timestamp"],
            it["end_timestamp"]
        ])
    });
    assert_eq!(sorted(records.collect()), csv);
}

#[test]
fn perfetto_shows_tracks_nesting_arguments_regions_and_flows() {
    let scratch = Scratch::new();
    let signal = trace_mixed(&scratch, &[]).stdout;
    let signal = u64::from_str_radix(signal.trim().trim_start_matches("0x"), 16).unwrap();
    let [main, parents, created, text, regions, flows] = perfetto(
        &scratch.join("out/run_results.pftrace"),
        [
            "SELECT json_array(thread.name, process.name GLOB '*mixed*') FROM thread JOIN process USING (upid) WHERE tid = pid AND pid > 0",
            "SELECT DISTINCT json_array(parent.name, child.name) FROM slice child JOIN slice parent ON parent.id = child.parent_id
             WHERE child.name = 'omp_implicit_task' AND parent.category = 'openmp_region'",
            "SELECT json_array(extract_arg(arg_set_id, 'debug.*signal'), extract_arg(arg_set_id, 'debug.result'),
                               extract_arg(arg_set_id, 'debug.kind'), extract_arg(arg_set_id, 'debug.delta_ns') = dur)
             FROM slice WHERE name = 'hsa_signal_create'",
            "SELECT json_array(extract_arg(arg_set_id, 'debug.name')) FROM slice WHERE name = 'hsa_isa_from_name'",
            "SELECT json_array(count(*) FILTER (WHERE name = 'parallel region'), count(*) FILTER (WHERE dur < 0)) FROM slice",
            // The value marked just before a task's creation, and the one marked by the task.
            "WITH marks AS (SELECT *, extract_arg(arg_set_id, 'debug.value') AS value FROM slice WHERE name GLOB '*silent_store*')
             SELECT json_array(creation.name, run.name,
                 (SELECT max(value) FROM marks WHERE track_id = creation.track_id AND ts <= creation.ts),
                 (SELECT value FROM marks WHERE parent_id = run.id))
             FROM flow JOIN slice creation ON creation.id = slice_out JOIN slice run ON run.id = slice_in ORDER BY creation.ts",
        ],
    );
    assert_eq!(main, [json!(["it's, \"main\"", 1])]);
    assert_eq!(parents, [json!(["parallel region", "omp_implicit_task"])]);
    assert_eq!(created, [json!([signal, "HSA_STATUS_SUCCESS", 1, 1])]);
    assert_eq!(text, [json!([AWKWARD_TEXT])]);
    assert_eq!(regions, [json!([2, 0])]);
    let flow = |task| {
        json!([
            "omp_task_create",
            "task",
            1000 + task,
            (task <= 40).then_some(task)
        ])
    };
    assert_eq!(flows, Vec::from_iter((1..=41).map(flow)));
}

#[test]
fn rocpd_and_json_answer_the_queries_of_rocprofv3s_users() {
    let scratch = Scratch::new();
    trace_mixed(&scratch, &ALL_FORMATS);
    let ask = |query: &str| sqlite(&scratch.join("out/run_results.db"), query);
    assert_eq!(
        ask("SELECT json_array(value) FROM rocpd_metadata WHERE tag = 'schema_version'"),
        [json!(["3.0.2"])]
    );
    assert_eq!(
        ask("SELECT json_array(category, type, a.name, value, extdata ->> 'result')
             FROM regions JOIN region_args a USING (id) WHERE regions.name = 'hsa_isa_from_name' AND a.name = 'name'"),
        [json!(["HSA_CORE_API", "const char *", "name", AWKWARD_TEXT, "HSA_STATUS_ERROR_INVALID_ISA_NAME"])]
    );
    assert_eq!(
        ask("SELECT json_array(total_calls) FROM top WHERE name GLOB '*silent_store*'"),
        [json!([81])]
    );
    assert_eq!(
        ask("SELECT json_array(round(sum(percentage))) FROM top"),
        [json!([100.0])]
    );
    assert_eq!(
        ask("SELECT json_array(name) FROM threads JOIN processes USING (pid) WHERE tid = pid"),
        [json!(["it's, \"main\""])]
    );
    assert_eq!(
        ask("SELECT json_array(count(*)) FROM events_args WHERE arg_name = 'new_task_data'"),
        [json!([41])]
    );

    let process = &read_json(&scratch.join("out/run_results.json"))["rocprofiler-sdk-tool"][0];
    let calls = array(&process["buffer_records"]["hsa_api"]);
    assert_eq!(calls[1]["args"][0]["value"], AWKWARD_TEXT);
    assert_eq!(process["buffer_records"]["kernel_dispatch"], json!([]));
    let hsa = array(&process["summary"])
        .iter()
        .find(|it| it["domain"] == "HSA_API");
    assert_eq!(hsa.unwrap()["stats"]["count"], calls.len());
}

#[test]
fn statistics_agree_with_the_rows_that_they_sum_up() {
    let scratch = Scratch::new();
    trace_marks(&scratch, &["-f", "csv", "--stats"], 1000);
    let marks = scratch
        .csv("hsa_api_trace")
        .into_iter()
        .filter(|row| row["Function"] == MARK);
    let number = |text: &String| text.parse::<f64>().unwrap();
    let mut times = Vec::from_iter(
        marks.map(|row| number(&row["End_Timestamp"]) - number(&row["Start_Timestamp"])),
    );
    times.sort_by(f64::total_cmp);
    let total: f64 = times.iter().sum();
    let squares: f64 = times
        .iter()
        .map(|time| (time - total / 1000.0).powi(2))
        .sum();

    let text = fs::read_to_string(scratch.join("out/run_hsa_api_stats.csv")).unwrap();
    assert!(text.starts_with(
        r#""Name","Calls","TotalDurationNs","AverageNs","Percentage","MinNs","MaxNs","StdDev""#
    ));
    let stats = scratch.csv("hsa_api_stats");
    assert!(stats.is_sorted_by_key(|row| -number(&row["TotalDurationNs"])));
    let row = stats.iter().find(|row| row["Name"] == MARK).unwrap();
    for (column, expected) in [
        ("Calls", 1000.0),
        ("TotalDurationNs", total),
        ("AverageNs", total / 1000.0),
        ("MinNs", times[0]),
        ("MaxNs", times[999]),
        ("StdDev", (squares / 999.0).sqrt()),
    ] {
        assert!(
            (number(&row[column]) - expected).abs() < 1e-4,
            "{column}: {row:?}"
        );
    }
    let domain = &scratch.csv("domain_stats")[0];
    assert_eq!(
        ["Name", "Calls", "Percentage"].map(|it| &domain[it]),
        ["HSA_API", "1002", "100.00"]
    );

    let summary = summary_rows(&scratch, "out/run.roctap");
    let row = summary.iter().find(|row| row["name"] == MARK).unwrap();
    for (key, exact) in [
        ("p50_ns", times[499]),
        ("p90_ns", times[899]),
        ("p99_ns", times[989]),
    ] {
        assert!(
            (row[key].as_f64().unwrap() - exact).abs() <= exact / 64.0,
            "{key}: {row}"
        );
    }
}

#[test]
fn a_loss_is_told_inside_every_format() {
    let scratch = Scratch::new();
    let flags = [
        &ALL_FORMATS[..],
        &["--max-size", "256K", "--summary-output-file", "summary"],
    ]
    .concat();
    let run = trace_marks(&scratch, &flags, 100_000);
    let lost = 100_002 - scratch.csv("hsa_api_trace").len();
    let told = format!("lost {lost} calls");
    run.expect_stderr(&told);

    let text = |name| fs::read_to_string(scratch.join(name)).unwrap();
    let json = read_json(&scratch.join("out/run_results.json"));
    assert_eq!(
        json["rocprofiler-sdk-tool"][0]["roctap"]["lost_calls"],
        lost
    );
    let [slices] = perfetto(
        &scratch.join("out/run_results.pftrace"),
        ["SELECT json_array(name) FROM slice WHERE category = 'roctap'"],
    );
    let rows = sqlite(
        &scratch.join("out/run_results.db"),
        "SELECT json_array(value) FROM rocpd_metadata WHERE tag = 'roctap_warning'",
    );
    for place in [
        text("out/run_warnings.txt"),
        text("out/run_summary.txt"),
        json["rocprofiler-sdk-tool"][0]["roctap"]["warnings"].to_string(),
        json!(slices).to_string(),
        json!(rows).to_string(),
        roctap(&scratch, "summary out").stdout,
        roctap(&scratch, "summary --json out").stdout,
        roctap(&scratch, "print --failed out").stderr,
    ] {
        assert!(place.contains(&told), "{place}");
    }

    trace_marks(&scratch, &["-f", "csv"], 1);
    assert!(!scratch.join("out/run_warnings.txt").exists());
}

#[test]
fn a_running_programs_hang_shows_in_every_format() {
    let scratch = Scratch::new();
    let _running = scratch
        .trace(&[], program("survival/hang.c"))
        .standin()
        .spawn();
    let in_flight = || {
        scratch
            .roctap()
            .args(["print", "--in-flight", "out"])
            .run()
            .stdout
    };
    wait_until("it hangs", || in_flight().contains("compare_value=424242"));
    assert!(in_flight().ends_with(") <in flight>\n"));
    assert_eq!(in_flight().lines().count(), 1);

    let export = roctap(&scratch, "export out/run.roctap -f pftrace json rocpd");
    export
        .expect_stderr("in flight: process")
        .expect_stderr("compare_value=424242");
    let expected = [json!(["hsa_signal_wait_scacquire"])];
    let [open] = perfetto(
        &scratch.join("out/run_results.pftrace"),
        ["SELECT json_array(name) FROM slice WHERE dur < 0"],
    );
    assert_eq!(open, expected);
    let query = "SELECT json_array(name) FROM regions WHERE extdata ->> 'ending' = 'in flight'";
    assert_eq!(sqlite(&scratch.join("out/run_results.db"), query), expected);
    assert_eq!(
        read_json(&scratch.join("out/run_results.json"))["rocprofiler-sdk-tool"][0]["roctap"]["calls_in_flight"],
        1
    );
}

#[test]
fn an_export_that_fails_or_is_interrupted_leaves_nothing() {
    let scratch = Scratch::new();
    trace_marks(&scratch, &["-f", "none"], 2_000_000);
    for (format, file) in [
        ("pftrace", "results.pftrace"),
        ("json", "results.json"),
        ("rocpd", "results.db"),
    ] {
        let limited = scratch.roctap_from(r#"ulimit -f 4000; exec "$@""#);
        let export = limited
            .args(["export", "out/run.roctap", "-f", format])
            .run();
        export
            .expect_code(1)
            .expect_stderr(&format!("cannot write out/run_{file}"));
        assert_eq!(files_in(&scratch.join("out")), ["run.roctap"]);
    }

    let export = scratch
        .roctap()
        .args(["export", "out/run.roctap"])
        .args(ALL_FORMATS)
        .spawn();
    wait_until("it writes", || files_in(&scratch.join("out")).len() > 1);
    export.signal(Signal::INT);
    assert_eq!(export.wait().status.code(), None);
    assert_eq!(files_in(&scratch.join("out")), ["run.roctap"]);
}

#[test]
fn overlapping_ranges_and_any_message_survive_in_every_format() {
    let scratch = Scratch::new();
    let build = Build::fixture("reports/messages.c").installed();
    let program = build
        .flag("-lrocprofiler-sdk-roctx")
        .rocr(&Rocr::system())
        .program();
    let run = scratch
        .trace(&[&ALL_FORMATS[..], &["-S"]].concat(), program)
        .standin()
        .succeed();
    run.expect_stderr("\nstep 2099 ");

    let message = "=SUM(A1), \"quoted\"\n'; DROP TABLE regions; --";
    let rows = [
        scratch.csv("hsa_api_trace"),
        scratch.csv("marker_api_trace"),
    ]
    .concat();
    assert_eq!(rows[2103]["Function"], format!("'{message}"));
    let csv = sorted(Vec::from_iter(rows.iter().map(|row| {
        let [start, end] =
            ["Start_Timestamp", "End_Timestamp"].map(|it| row[it].parse::<u64>().unwrap());
        json!([row["Function"].trim_start_matches('\''), start, end])
    })));
    assert_eq!(csv.iter().filter(|row| row[0] == "step 2099").count(), 1);

    let [slices, moved] = perfetto(
        &scratch.join("out/run_results.pftrace"),
        [
            "SELECT json_array(name, ts, ts + dur) FROM slice",
            "SELECT json_array(slice.name) FROM slice JOIN track ON track.id = track_id WHERE track.name = 'overlapping'",
        ],
    );
    assert_eq!(sorted(slices), csv);
    assert_eq!(moved, [json!(["hsa_iterate_agents"])]);
    let query = "SELECT json_array(name, start, end) FROM regions_and_samples";
    assert_eq!(
        sorted(sqlite(&scratch.join("out/run_results.db"), query)),
        csv
    );
    let process = &read_json(&scratch.join("out/run_results.json"))["rocprofiler-sdk-tool"][0];
    assert_eq!(process["strings"]["marker_api"][2100]["value"], message);
}
