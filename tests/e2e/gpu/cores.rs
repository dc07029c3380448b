//! A large trace is read in shares, and gives the same files on any number of cores.

use std::fs;

use roctap_tests::{csv_rows, perfetto};
use serde_json::json;

use super::*;

/// For each of two threads in each of two processes. That is more than a share's least size.
const LAUNCHES: usize = 24_000;

#[test]
fn one_core_and_all_write_the_same_and_right_files() {
    let Some(program) = hip_program("launches.hip") else {
        return;
    };
    let scratch = Scratch::new();
    let script = format!("for process in 1 2; do \"$0\" flood 2 {LAUNCHES}; done");
    let run = scratch
        .trace(&["-r", "-f", "none"], "sh")
        .args(["-ec", &script])
        .arg(program);
    on_gpu(run, 1).succeed();
    let export = |shell: &str, name: &str| {
        let words = format!("export out/run.roctap -f pftrace,csv --stats -d {name}");
        scratch.roctap_from(shell).args(words.split(' ')).succeed();
        let by = ["function", "thread", "rank"];
        by.map(|by| {
            scratch
                .roctap_from(shell)
                .args(["summary", "--json", "--by", by, "out"])
                .succeed()
                .stdout
        })
    };
    let on_one_core = r#"exec taskset -c "$(taskset -cp $$ | sed 's/.*[ ,-]//')" "$@""#;
    assert_eq!(export(on_one_core, "one"), export(r#"exec "$@""#, "all"));
    for file in fs::read_dir(scratch.join("one"))
        .unwrap()
        .map(Result::unwrap)
    {
        let other = scratch.join("all").join(file.file_name());
        assert!(
            fs::read(file.path()).unwrap() == fs::read(&other).unwrap(),
            "{other:?}"
        );
    }

    // JSON is written in one piece, and CSV beside it in shares.
    scratch
        .roctap()
        .args(["export", "out/run.roctap", "-f", "json,csv"])
        .succeed();
    let kernels = scratch.csv("kernel_trace");
    assert!(
        kernels == csv_rows(&scratch.join("all/run_kernel_trace.csv"))
            && kernels.len() == 4 * LAUNCHES
    );
    let first = scratch.json_records("kernel_dispatch");
    let causes = first.iter().map(|it| {
        format!(
            "{} {}",
            it["correlation_id"]["internal"], it["start_timestamp"]
        )
    });
    assert!(causes.eq(cells(
        &kernels[..2 * LAUNCHES],
        "Correlation_Id Start_Timestamp"
    )));

    let queries = [
        "SELECT json_array(count(*), count(DISTINCT utid), count(DISTINCT upid)) FROM slice JOIN thread_track ON thread_track.id = track_id JOIN thread USING (utid) WHERE slice.name = 'hipLaunchKernel' AND extract_arg(slice.arg_set_id, 'debug.dimBlocks') = '{x=1, y=1, z=1}' AND extract_arg(slice.arg_set_id, 'debug.result') = 'hipSuccess'",
        "SELECT json_array(count(*)) FROM flow JOIN slice mark ON mark.id = slice_out JOIN slice call ON call.id = mark.parent_id JOIN slice kernel ON kernel.id = slice_in WHERE extract_arg(call.arg_set_id, 'debug.corr_id') = extract_arg(kernel.arg_set_id, 'debug.corr_id') AND kernel.name LIKE 'step%'",
    ];
    let [calls, flows] = perfetto(&scratch.join("all/run_results.pftrace"), queries);
    assert_eq!(calls, [json!([4 * LAUNCHES, 4, 2])]);
    assert_eq!(flows, [json!([4 * LAUNCHES])]);
}

#[test]
fn shares_together_have_no_more_rows_than_one() {
    let scratch = Scratch::new();
    let script = r#""$0" late_name 40000; for each in 1 2 3 4 5 6; do "$0" own_names 70000; done"#;
    let run = scratch
        .trace(&["-f", "none", "--summary=no"], "sh")
        .args(["-ec", script]);
    run.arg(crate::programs::many_markers()).succeed();
    let summary = json_from(&scratch, "summary --json out");
    let rows = array(&summary["rows"]);
    let calls = |row: &Value| row["calls"].as_u64().unwrap();
    assert!(rows.len() <= 6001, "{}", rows.len());
    assert_eq!(rows.iter().map(calls).sum::<u64>(), 80_005 + 6 * 70_001);
    assert_eq!(
        rows.iter().find(|it| it["name"] == "late").map(calls),
        Some(6)
    );
}
