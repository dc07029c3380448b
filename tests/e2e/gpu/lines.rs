//! Each piece of work has the line that caused it, in every report.

use roctap_tests::{duckdb, fixture, line_with, perfetto, pprof, sqlite};
use serde_json::json;

use super::*;

const SOURCE: &str = "stacks/lines.hip";

fn place(word: &str) -> String {
    format!("{}:{}", fixture(SOURCE).display(), line_with(SOURCE, word))
}

/// `None` after a skip.
fn traced(flags: &str) -> Option<(Scratch, Output)> {
    let build = Build::fixture(SOURCE)
        .hip_cpp(&newest_with_hip()?)
        .flag("-O2");
    let scratch = Scratch::new();
    let run = scratch.trace(
        &Vec::from_iter(flags.split(' ')),
        for_this_gpu(build).program(),
    );
    let output = on_gpu(run.arg("lines"), 500).succeed();
    Some((scratch, output))
}

#[test]
fn the_summary_has_time_launches_and_bytes_by_line() {
    let Some((scratch, output)) = traced("--stacks") else {
        return;
    };
    let own_line = format!("lines.hip:{} ", line_with(SOURCE, "@inlined"));
    assert!(output.stderr.contains(&own_line), "{output}");
    let summary = json_from(&scratch, "summary --by line --json out");
    let row = |word| {
        array(&summary["rows"])
            .iter()
            .find(|it| it["name"] == place(word))
            .unwrap()
    };
    let figures =
        |word| json!(["launches", "copies", "copied_bytes", "calls"].map(|it| &row(word)[it]));
    assert_eq!(figures("@inlined"), json!([3, 0, 0, 3]));
    assert_eq!(figures("@thread"), json!([1, 0, 0, 1]));
    assert_eq!(figures("@copy"), json!([0, 3, 3 << 20, 3]));
    assert_eq!(figures("@wait"), json!([0, 0, 0, 3]));
    assert_eq!(row("@allocation")["allocated_bytes"], 4 << 20);
    assert_lasts(row("@inlined")["gpu_ns"].as_u64().unwrap(), 3 * 500);
}

#[test]
fn every_format_carries_the_stacks() {
    let Some((scratch, _)) = traced(
        "--kernel-trace --memory-allocation-trace --stacks -f pftrace,rocpd,parquet,pprof,flamegraph",
    ) else {
        return;
    };
    let file = |ending: &str| scratch.join(format!("out/run_{ending}"));
    let expected = [
        json!([place("@inlined"), 3, 1]),
        json!([place("@thread"), 1, 0]),
    ];
    let query = |line: &str, stack: &str, from: &str| {
        let has_caller = format!("max(instr({stack}, '{}') > 0)::INT", place("@caller"));
        format!(
            "SELECT {line} AS place, count(*) AS count, {has_caller} AS caller FROM {from} WHERE name LIKE '%scale%' GROUP BY 1 ORDER BY 2 DESC"
        )
    };
    let in_sqlite = |query: String| {
        format!(
            "SELECT json_array(place, count, caller) FROM ({})",
            query.replace("::INT", "")
        )
    };
    let slices = query(
        "extract_arg(arg_set_id, 'debug.source_line')",
        "extract_arg(arg_set_id, 'debug.call_stack')",
        "slice",
    );
    assert_eq!(
        perfetto(&file("results.pftrace"), [&in_sqlite(slices)]),
        std::slice::from_ref(&expected)
    );
    let parts = format!("'{}/kernels/*/*.parquet'", file("parquet").display());
    assert_eq!(
        duckdb(&query("source_line", "call_stack", &parts)),
        expected
    );
    let of_frame = |it: &str| format!("({it} ->> 'file') || ':' || ({it} ->> 'line')");
    let frames = format!(
        "(SELECT group_concat({}) FROM json_each(call_stack, '$.frames'))",
        of_frame("value")
    );
    let events = "(SELECT 'scale' AS name, call_stack FROM rocpd_kernel_dispatch JOIN rocpd_event ON rocpd_event.id = event_id)";
    assert_eq!(
        sqlite(
            &file("results.db"),
            &in_sqlite(query(&of_frame("call_stack"), &frames, events))
        ),
        expected
    );

    let titles = "import sys, xml.etree.ElementTree as tree\nfor it in tree.parse(sys.argv[1]).findall('.//{*}title'): print(it.text)";
    let titles = scratch
        .command("python3")
        .args(["-c", titles])
        .arg(file("flamegraph.svg"))
        .succeed()
        .stdout;
    for text in [
        "void scale<float>(float*) (",
        &place("@inlined"),
        &place("@thread"),
    ] {
        assert!(titles.contains(text), "{text}: {titles}");
    }

    // The fourth column is the sum over all stacks that have the line.
    let total = |sample: &str, word| {
        let top = pprof(
            &file("profile.pb.gz"),
            &format!("-top -lines -nodefraction=0 -sample_index={sample}"),
        )?;
        let row = top
            .lines()
            .find(|it| it.split(' ').any(|it| it == place(word)));
        Some(
            row.map_or("0", |it| it.split_whitespace().nth(3).unwrap())
                .to_owned(),
        )
    };
    let Some(launches) = total("launches", "@caller") else {
        return;
    };
    assert_eq!(launches, "3");
    assert_eq!(
        total("live_memory -unit=kB", "@allocation").unwrap(),
        "4096kB"
    );
    assert_eq!(total("live_memory", "@freed").unwrap(), "0");
    let time = total("gpu_time -unit=ns", "@thread").unwrap();
    let recorded = sqlite(
        &file("results.db"),
        "SELECT json_array(duration) FROM kernels WHERE grid_x = 128",
    );
    assert_eq!(time, format!("{}ns", recorded[0][0]));
}

#[test]
fn findings_name_their_line() {
    for (scenario, microseconds, kind, text) in [
        ("leak", 2000, "memory_growth", "OK(hipMalloc("),
        ("allocation", 300, "allocation", "OK(hipFree(workspace"),
        ("stall", 25_000, "idle", "compute<<<"),
    ] {
        let (scratch, Some(program)) = (Scratch::new(), program_with_rccl("faults.hip")) else {
            return;
        };
        on_gpu(
            scratch.trace(&["--stacks"], program).args([scenario, "1"]),
            microseconds,
        )
        .succeed();
        let findings = json_from(&scratch, "analyze --json out")["findings"].take();
        let finding = array(&findings)
            .iter()
            .find(|it| it["kind"] == kind)
            .unwrap();
        let line = |text| {
            format!(
                "{}:{}",
                fixture("gpu/faults.hip").display(),
                line_with("gpu/faults.hip", text)
            )
        };
        // Which of the two costs more depends on the machine.
        let is_other_half = kind == "allocation" && finding["line"] == line("OK(hipMalloc(");
        assert!(
            finding["line"] == line(text) || is_other_half,
            "{finding:#}"
        );
        assert!(
            roctap(&scratch, "analyze out")
                .stdout
                .contains(finding["line"].as_str().unwrap())
        );
    }
}
