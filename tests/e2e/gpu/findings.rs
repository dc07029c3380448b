//! Each kind of finding, on a program with that fault and on its twin without it.

use roctap_tests::sqlite;
use serde_json::json;

use super::*;

const MILLISECOND: u64 = 1_000_000;

/// Traces one rank for each of `faults`, and gives the findings. `None` after a skip.
fn findings(
    scratch: &Scratch,
    scenario: &str,
    faults: &[u8],
    microseconds: u64,
) -> Option<Vec<Value>> {
    let program = program_with_rccl("faults.hip")?;
    for (rank, fault) in faults.iter().enumerate() {
        let mut command = on_gpu(
            scratch
                .trace(&["-f", "rocpd"], &program)
                .args([scenario, &fault.to_string()]),
            microseconds,
        );
        if faults.len() > 1 {
            command = command.env("PMI_RANK", rank.to_string());
        }
        if scenario == "imbalance" && real_gpu().is_none() {
            command = command.env("KFD_STANDIN_GPU", "2");
        }
        command.succeed();
    }
    Some(array(&json_from(scratch, "analyze --json out")["findings"]).to_vec())
}

/// The faulty program's first finding, once its twin has had none.
#[track_caller]
fn first_finding(scenario: &str, microseconds: u64) -> Option<(Scratch, Value)> {
    let (twin, faulty) = (Scratch::new(), Scratch::new());
    assert_eq!(
        findings(&twin, scenario, &[0], microseconds)?,
        [] as [Value; 0]
    );
    let first = findings(&faulty, scenario, &[1], microseconds)?.remove(0);
    Some((faulty, first))
}

fn sql(scratch: &Scratch, query: &str) -> f64 {
    let rows = sqlite(
        &scratch.join("out/run_results.db"),
        &format!("SELECT json_array(({query}))"),
    );
    rows[0][0].as_f64().unwrap()
}

/// The time between the loop's kernels. A busy machine gives a little of it other causes.
const BETWEEN_KERNELS: &str =
    "SELECT max(end) - min(start) - sum(duration) FROM kernels WHERE name = 'compute()'";

#[track_caller]
fn assert_is(finding: &Value, expected: Value, nanoseconds: f64, least_share: f64) {
    assert_eq!(
        json!([finding["kind"], finding["range"], finding["call"]]),
        expected,
        "{finding:#}"
    );
    let share = finding["time_ns"].as_f64().unwrap() / nanoseconds;
    assert!(
        (least_share..1.02).contains(&share),
        "{share} of {nanoseconds} ns: {finding:#}"
    );
}

#[test]
fn a_stall_is_charged_to_its_range() {
    let Some((scratch, finding)) = first_finding("stall", 50_000) else {
        return;
    };
    let loading = "SELECT sum(duration) FROM regions WHERE name = 'load' AND start > (SELECT min(start) FROM kernels WHERE name = 'compute()')";
    assert_is(
        &finding,
        json!(["idle", "load", null]),
        sql(&scratch, loading),
        0.99,
    );
    assert_eq!(finding["count"], 9);
}

#[test]
fn what_blocks_the_host_in_a_loop_has_the_time_between_the_kernels() {
    for (kind, call) in [
        ("synchronization", "hipStreamSynchronize"),
        ("tiny_copies", "hipMemcpyWithStream"),
        ("pageable_copies", "hipMemcpyAsync"),
    ] {
        let Some((scratch, finding)) = first_finding(kind, 900) else {
            return;
        };
        assert_is(
            &finding,
            json!([kind, "step #", call]),
            sql(&scratch, BETWEEN_KERNELS),
            0.6,
        );
    }
}

#[test]
fn allocation_in_a_loop_has_the_time_between_the_kernels() {
    let Some((scratch, mut finding)) = first_finding("allocation", 900) else {
        return;
    };
    assert!(["hipMalloc", "hipFree"].contains(&finding["call"].take().as_str().unwrap()));
    assert_is(
        &finding,
        json!(["allocation", "step #", null]),
        sql(&scratch, BETWEEN_KERNELS),
        0.6,
    );
}

#[test]
fn short_kernels_are_found_unless_a_graph_launches_them() {
    let Some((scratch, finding)) = first_finding("short_kernels", 40) else {
        return;
    };
    assert_is(
        &finding,
        json!(["short_kernels", "step #", "hipLaunchKernel"]),
        sql(&scratch, BETWEEN_KERNELS),
        0.4,
    );
}

#[test]
fn a_leak_has_its_range_and_its_size_though_the_program_frees_it_at_the_end() {
    let Some((_scratch, finding)) = first_finding("leak", 20_000) else {
        return;
    };
    assert_eq!(
        json!([
            finding["kind"],
            finding["range"],
            finding["bytes"],
            finding["count"]
        ]),
        json!(["memory_growth", "remember", 19 * (8 << 20), 19])
    );
}

#[test]
fn patterns_that_resemble_others_are_told_apart() {
    let expected = [
        json!(["memory_growth", "train"]),
        Value::Null,
        Value::Null,
        json!(["idle", null]),
        json!(["idle", "fetch"]),
    ];
    for (pattern, expected) in (0..).zip(expected) {
        let scratch = Scratch::new();
        let Some(found) = findings(&scratch, "pattern", &[pattern], 20_000) else {
            return;
        };
        assert_eq!(
            found
                .first()
                .map_or(Value::Null, |it| json!([it["kind"], it["range"]])),
            expected,
            "{pattern}: {found:?}"
        );
    }
}

#[test]
fn a_range_has_the_gpu_time_of_its_work_though_that_runs_after_it() {
    let scratch = Scratch::new();
    if findings(&scratch, "pattern", &[0], 20_000).is_some() {
        let busy =
            json_from(&scratch, "analyze --json out --range train")["gpus"][0]["busy_ns"].take();
        assert!(busy.as_u64() >= Some(399 * MILLISECOND), "{busy}");
    }
}

#[test]
fn imbalance_is_what_the_busiest_gpu_has_above_the_mean() {
    let Some((_scratch, finding)) = first_finding("imbalance", 20_000) else {
        return;
    };
    // GPU 0 has ten kernels and the concluding one, and GPU 1 has thirty.
    assert_is(
        &finding,
        json!(["imbalance", null, null]),
        (190 * MILLISECOND) as f64,
        0.98,
    );
    assert!(finding["title"].as_str().unwrap().starts_with("GPU 1 "));
}

#[test]
fn collectives_are_found_unless_they_overlap_computation() {
    let Some((_scratch, finding)) = first_finding("collectives", 20_000) else {
        return;
    };
    assert_is(
        &finding,
        json!(["exposed_collectives", null, null]),
        (400 * MILLISECOND) as f64,
        0.98,
    );
}

#[test]
fn a_slow_rank_comes_before_what_slows_it() {
    let (twin, job) = (Scratch::new(), Scratch::new());
    let Some(none) = findings(&twin, "stall", &[0, 0, 0], 50_000) else {
        return;
    };
    assert_eq!(none, [] as [Value; 0]);
    let finding = &findings(&job, "stall", &[0, 1, 0], 50_000).unwrap()[0];
    let query = format!("SELECT json_array(({BETWEEN_KERNELS}))");
    let delay = sqlite(&job.join("out/run.rank1_results.db"), &query)[0][0]
        .as_f64()
        .unwrap();
    assert_is(finding, json!(["slow_rank", null, null]), delay, 0.8);
    assert_eq!(finding["rank"], 1);
}
