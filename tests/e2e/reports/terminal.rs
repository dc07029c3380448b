//! `roctap print` and `roctap summary`.

use roctap_tests::{MARK, Scratch};

use super::*;

/// A line without its time, thread, indentation and duration.
fn call_of(line: &str) -> &str {
    let call = line.split_once("] ").unwrap().1.trim_start();
    call.rsplit_once(" <").map_or(call, |(call, _)| call)
}

#[test]
fn print_shows_calls_as_strace_does() {
    let scratch = Scratch::new();
    let signal = trace_mixed(&scratch, &["-f", "csv"]).stdout;
    let text = roctap(&scratch, "print out/run.roctap").stdout;
    assert_eq!(
        text.lines().count(),
        scratch.csv("hsa_api_trace").len() + scratch.csv("ompt_trace").len()
    );
    assert!(
        text.lines().is_sorted_by_key(|line| line
            .split(' ')
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap())
    );
    let created = format!(
        "hsa_signal_create(initial_value=0, num_consumers=0, consumers=NULL, signal=>{}) = HSA_STATUS_SUCCESS",
        signal.trim()
    );
    assert!(text.lines().any(|line| call_of(line) == created), "{text}");

    let failed = roctap(&scratch, "print --failed out/run.roctap").stdout;
    let [line] = failed.lines().map(call_of).collect::<Vec<_>>()[..] else {
        panic!("{failed}")
    };
    assert!(
        line.starts_with(r#"hsa_isa_from_name(name="=a,\"b\"\n\xff", isa=0x"#),
        "{line}"
    );
    assert!(
        line.ends_with(") = HSA_STATUS_ERROR_INVALID_ISA_NAME"),
        "{line}"
    );
    let errors = summary_rows(&scratch, "out")
        .into_iter()
        .filter(|row| row["errors"] != 0);
    assert_eq!(
        Vec::from_iter(errors.map(|row| row["name"].clone())),
        ["hsa_isa_from_name"]
    );
}

#[test]
fn a_call_around_very_many_others_is_resumed_and_has_its_self_time() {
    let scratch = Scratch::new();
    let run = scratch.trace(&["-f", "none"], program("reports/nested.c"));
    run.arg("50000").standin().succeed();
    let text = roctap(&scratch, "print out").stdout;
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(lines.len(), 50_003);
    assert!(lines[1].contains("] hsa_iterate_agents(") && lines[1].ends_with(" <unfinished ...>"));
    assert!(lines[2].contains(&format!("]   {MARK}(")));
    assert!(call_of(lines[50_002]).starts_with("<... resumed> hsa_iterate_agents("));

    let rows = summary_rows(&scratch, "out");
    let figure = |name: &str, key: &str| {
        rows.iter().find(|row| row["name"] == name).unwrap()[key]
            .as_u64()
            .unwrap()
    };
    let outer = "hsa_iterate_agents";
    assert_eq!(
        figure(outer, "self_ns"),
        figure(outer, "total_ns") - figure(MARK, "total_ns")
    );

    let piped = scratch.roctap_from(r#"{ "$@"; echo "status $?" >&2; } | head -n 1"#);
    let piped = piped.args(["print", "out"]).succeed();
    assert_eq!(
        (piped.stdout.trim_end(), piped.stderr.as_str()),
        (lines[0], "status 0\n")
    );
}

#[test]
fn summaries_by_thread_domain_and_function_count_the_same_calls() {
    let scratch = Scratch::new();
    trace_mixed(&scratch, &["-f", "csv"]);
    let calls = (scratch.csv("hsa_api_trace").len() + scratch.csv("ompt_trace").len()) as u64;
    for (by, groups) in [("thread", 2), ("domain", 2), ("rank", 1)] {
        let rows = summary_rows(&scratch, &format!("out --by {by}"));
        let counted: u64 = rows.iter().map(|row| row["calls"].as_u64().unwrap()).sum();
        assert_eq!((rows.len(), counted), (groups, calls), "{by}");
    }
}

#[test]
fn a_summary_fits_its_terminal() {
    let scratch = Scratch::new();
    trace_mixed(&scratch, &["-f", "none"]);
    let in_terminal = r#"script -qec "stty rows 24 cols 80; '$1' summary out" /dev/null"#;
    let narrow = scratch.roctap_from(in_terminal).succeed().stdout;
    assert!(
        narrow.lines().all(|line| line.chars().count() <= 80) && narrow.contains(MARK),
        "{narrow}"
    );
    let wide = roctap(&scratch, "summary out");
    assert!(wide.stdout.contains("p90") && !narrow.contains("p90"));
    assert_eq!(wide.stderr, "");
}
