//! The first screen, the figures of `roctap analyze`, limits on what reports show, and `roctap diff`.

use roctap_tests::sqlite;
use serde_json::json;

use super::*;

fn traced_steps(flags: &str, steps: &str) -> Option<(Scratch, Output)> {
    let scratch = Scratch::new();
    let output = trace_steps(&scratch, flags, &format!("steps {steps}"))?.succeed();
    Some((scratch, output))
}

#[test]
fn without_flags_the_first_screen_has_gpus_kernels_copies_ranges_and_the_programs_own_calls() {
    let Some((scratch, output)) = traced_steps("-f none", "30") else {
        return;
    };
    let lines = Vec::from_iter(
        output
            .stderr
            .lines()
            .map(|it| Vec::from_iter(it.split_whitespace()).join(" ")),
    );
    let mut rest = lines.iter();
    for beginning in [
        "Over ",
        "GPU 0 ",
        "Kernels",
        "backward 31 1.55ms 50.0us",
        "forward 30 ",
        "Copies",
        "host to device ",
        "Peak memory",
        "Ranges",
        "step # 30 ",
        "Calls",
    ] {
        assert!(
            rest.any(|line| line.starts_with(beginning)),
            "{beginning}: {output}"
        );
    }
    assert!(
        lines.len() <= 36 && !output.stderr.contains("hsa_") && !output.stderr.contains("OpenMP"),
        "{output}"
    );
    assert!(
        output
            .stderr
            .contains(&roctap(&scratch, "summary --overview out").stdout)
    );
    assert!(
        roctap(&scratch, "summary out")
            .stdout
            .contains("hsa_signal_store_screlease")
    );
}

#[test]
fn busy_and_idle_time_equal_those_of_sql() {
    let Some((scratch, _)) = traced_steps("-f rocpd", "200") else {
        return;
    };
    let union = |work: &str| {
        format!(
            "(SELECT sum(max(0, end - max(start, coalesce(before, start)))) FROM (SELECT start, end, \
             max(end) OVER (ORDER BY start, end ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before FROM ({work})))"
        )
    };
    let kernels = "SELECT start, end FROM rocpd_kernel_dispatch k JOIN rocpd_event e ON e.id = event_id WHERE e.extdata ->> 'counted_as' IS NULL";
    let (busy, active) = (
        union(kernels),
        union(&format!(
            "{kernels} UNION ALL SELECT start, end FROM memory_copies"
        )),
    );
    let query = format!(
        "SELECT json_array({busy}, {active} - {busy}, end - start - {active}) FROM processes"
    );
    let analysis = json_from(&scratch, "analyze --json out");
    let gpu = &analysis["gpus"][0];
    assert_eq!(
        [json!([gpu["busy_ns"], gpu["copying_ns"], gpu["idle_ns"]])],
        *sqlite(&scratch.join("out/run_results.db"), &query)
    );
    let charged = array(&analysis["idle"])
        .iter()
        .map(|it| it["time_ns"].as_u64().unwrap());
    assert_eq!(gpu["idle_ns"], charged.sum::<u64>());

    let query = "SELECT json_array((SELECT sum(duration) FROM regions WHERE name GLOB 'step *'), sum(duration)) FROM kernels WHERE region GLOB 'step *'";
    let steps = &analysis["ranges"][0];
    assert_eq!(
        [json!([steps["host_ns"], steps["gpu_ns"]])],
        *sqlite(&scratch.join("out/run_results.db"), query)
    );
}

#[test]
fn reports_can_be_limited_to_a_range_or_a_time_and_print_to_names() {
    let Some((scratch, _)) = traced_steps("-r -f csv", "12") else {
        return;
    };
    let kernels = |flags: &str| {
        let rows = json_from(&scratch, &format!("summary --json out {flags}"));
        let of_kernels = array(&rows["rows"])
            .iter()
            .filter(|it| it["domain"] == "KERNEL_DISPATCH");
        of_kernels
            .map(|it| it["calls"].as_u64().unwrap())
            .sum::<u64>()
    };
    assert_eq!(
        ["--range step?3", "--range step?1*", "--range step?#"].map(kernels),
        [2, 6, 24]
    );

    let printed = roctap(&scratch, "print out --name step*").stdout;
    let times = Vec::from_iter(printed.lines().map(|line| line.split(' ').next().unwrap()));
    assert_eq!(times.len(), 12);
    let window = format!("--from {} --to {}s", times[2], times[7]);
    assert_eq!(kernels(&window), 10);
    assert_eq!(
        roctap(&scratch, &format!("print out --name *forward* {window}"))
            .stdout
            .lines()
            .count(),
        5
    );
    roctap(
        &scratch,
        &format!("export out/run.roctap -f csv pftrace {window}"),
    );
    assert_eq!(scratch.csv("kernel_trace").len(), 10);

    let analysis = json_from(
        &scratch,
        "analyze --json out --range step?3 --kernel-exclude-regex nn",
    );
    let gpu = &analysis["gpus"][0];
    assert_eq!(gpu["span_ns"], analysis["ranges"][0]["host_ns"]);
    assert!(
        gpu["busy_ns"].as_u64() >= Some(49_000),
        "hidden kernels keep the GPU busy: {gpu}"
    );
    let unknown = scratch
        .roctap()
        .args("analyze out --range epoch".split(' '))
        .run();
    unknown
        .expect_code(1)
        .expect_stderr("--range 'epoch': no range has that name");
}

#[test]
fn ranks_label_their_lines_and_have_their_gpu_time() {
    let scratch = Scratch::new();
    let Some(command) = trace_steps(&scratch, "--kernel-trace -f csv", "steps 4") else {
        return;
    };
    let output = command.env("PMI_RANK", "3").succeed();
    assert!(
        output.stderr.contains("[rank 3] Kernels")
            && output.stderr.contains("[rank 3] roctap: wrote"),
        "{output}"
    );
    let kernels = roctap_tests::csv_rows(&scratch.join("out/run.rank3_kernel_trace.csv"));
    let row = &json_from(&scratch, "summary --json --by rank out")["rows"][0];
    assert_eq!(
        json!([row["name"], row["gpu_ns"]]),
        json!(["rank 3", kernels.iter().map(duration).sum::<u64>()])
    );
    assert!(
        roctap(&scratch, "summary --by rank out")
            .stdout
            .lines()
            .next()
            .unwrap()
            .ends_with(" GPU")
    );
}

#[test]
fn a_diff_ranks_changes_names_what_came_and_went_and_fails_above_a_limit() {
    let scratch = Scratch::new();
    for (name, scenario, microseconds) in [
        ("a", "steps 20", 5000),
        ("b", "steps 20", 5000),
        ("slow", "steps 20", 7000),
        ("other", "scratch", 5000),
    ] {
        let Some(command) = trace_steps(
            &scratch,
            &format!("--kernel-trace -f none -o {name}"),
            scenario,
        ) else {
            return;
        };
        on_gpu(command, microseconds).succeed();
    }
    let changes = |other: &str| {
        let diff = json_from(
            &scratch,
            &format!("diff --json out/a.roctap out/{other}.roctap --kernel-include-regex nn"),
        );
        Vec::from_iter(
            array(&diff["changes"])
                .iter()
                .map(|it| format!("{} {}", it["name"], it["status"]).replace('"', "")),
        )
    };
    assert!(changes("b").iter().all(|it| it.ends_with(" noise")));
    assert_eq!(
        changes("slow"),
        [
            "nn::backward() changed",
            "void nn::forward<float>(float*) changed"
        ]
    );
    assert_eq!(
        changes("other")[1..],
        [
            "void nn::forward<float>(float*) vanished",
            "nn::spill(int) new"
        ]
    );

    let diff = |words: &str| {
        scratch
            .roctap()
            .args(["diff", "out/a.roctap"])
            .args(words.split(' '))
            .run()
    };
    diff("out/b.roctap --fail-above 10%").expect_code(0);
    diff("out/slow.roctap --fail-above 50%").expect_code(0);
    let failed = diff("out/slow.roctap --fail-above 10%");
    assert!(
        failed
            .expect_code(3)
            .expect_stderr("total GPU time grew")
            .stdout
            .contains("+40.0%"),
        "{failed}"
    );
}

#[test]
fn a_range_that_grew_fails_a_diff_without_any_gpu() {
    let scratch = Scratch::new();
    for (name, milliseconds) in [("before", "20"), ("after", "1000")] {
        let command = scratch.trace(&["-f", "none", "-o", name], crate::programs::many_markers());
        command.args(["left_open", milliseconds, "1"]).succeed();
    }
    let diff = scratch
        .roctap()
        .args("diff out/before.roctap out/after.roctap --fail-above 10".split(' '));
    diff.run()
        .expect_code(3)
        .expect_stderr("the host time of range 'open' grew");
}
