//! Programs with very many threads, processes, names or open ranges.

use std::collections::HashMap;
use std::fs;

use roctap_format::process::Header;
use roctap_tests::{Ending, Output, Recorded, Scratch};

use crate::programs::many_markers;

fn trace(flags: &[&str], scenario: &str) -> (Scratch, Output) {
    let scratch = Scratch::new();
    let command = scratch.trace(flags, many_markers());
    let output = command.args(scenario.split(' ')).succeed();
    (scratch, output)
}

const RAW: &[&str] = &["-f", "none", "--summary=no"];

fn process_files(scratch: &Scratch) -> Vec<std::path::PathBuf> {
    let paths = fs::read_dir(scratch.raw_trace())
        .unwrap()
        .map(|it| it.unwrap().path());
    paths.filter(|path| path.extension().is_some()).collect()
}

fn bytes(scratch: &Scratch) -> u64 {
    process_files(scratch)
        .iter()
        .map(|path| path.metadata().unwrap().len())
        .sum()
}

#[test]
fn a_short_thread_takes_a_few_hundred_bytes_however_many_stay() {
    let (scratch, _) = trace(RAW, "threads 5000 256");
    assert_eq!(scratch.recorded().calls.len(), 5256);
    assert!(bytes(&scratch) < 5256 * 250, "{}", bytes(&scratch));
}

#[test]
fn a_short_process_takes_about_a_kilobyte() {
    let (scratch, _) = trace(RAW, "forks 500");
    assert_eq!(scratch.recorded().calls.len(), 500);
    assert!(bytes(&scratch) < 500 * 2500, "{}", bytes(&scratch));
}

#[test]
fn a_damaged_schema_is_taken_from_another_file() {
    let (scratch, _) = trace(RAW, "forks 7");
    let mut with_schema = process_files(&scratch);
    with_schema.retain(|path| path.metadata().unwrap().len() > 10_000);
    with_schema.sort();
    for path in &with_schema[..with_schema.len() - 1] {
        let mut bytes = fs::read(path).unwrap();
        bytes[size_of::<Header>() + 5000] ^= 1;
        fs::write(path, bytes).unwrap();
    }
    let recorded = Recorded::read(&scratch.raw_trace());
    assert_eq!(recorded.calls.len(), 7);
    let [warning] = &recorded.warnings[..] else {
        panic!("{:?}", recorded.warnings)
    };
    assert!(
        warning.contains("and 3 more: its schema is damaged"),
        "{warning}"
    );

    scratch
        .roctap()
        .arg("summary")
        .arg(&with_schema[0])
        .succeed();
    let moved = scratch.write("elsewhere/one.events", fs::read(&with_schema[0]).unwrap());
    let alone = scratch.roctap().arg("summary").arg(moved).run();
    alone
        .expect_code(1)
        .expect_stderr("name the whole NAME.roctap folder");
}

#[test]
fn many_processes_that_lose_calls_are_one_line() {
    let (scratch, output) = trace(&["--max-size", "400K", "-f", "none"], "forks 40 3000");
    let recorded = Recorded::read(&scratch.raw_trace());
    assert_eq!(recorded.calls.len() as u64 + recorded.lost, 40 * 3001);
    assert!(output.stderr.matches(" lost ").count() <= 5, "{output}");
}

#[test]
fn a_hot_name_has_its_row_however_many_names_came_first() {
    for names in [2500, 40_000] {
        let (scratch, output) = trace(&["-f", "none", "--stats"], &format!("late_name {names}"));
        assert!(
            output.stderr.lines().any(|line| line.starts_with("solve ")),
            "{output}"
        );
        let recorded = scratch.recorded();
        let solves = recorded
            .calls
            .iter()
            .filter(|it| it.arguments[0] == "\"solve\"");
        let total: u64 = solves.map(|it| it.end - it.start).sum();

        let summary = scratch.summary();
        let rows = summary["rows"].as_array().unwrap();
        let solve = rows.iter().find(|row| row["name"] == "solve").unwrap();
        assert_eq!(
            (&solve["calls"], &solve["total_ns"]),
            (&5.into(), &total.into())
        );
        let calls = rows.iter().map(|row| row["calls"].as_u64().unwrap());
        assert_eq!(calls.sum::<u64>(), 2 * names + 5);
        assert!(rows.len() <= 6001);
        let stats = scratch.csv("marker_api_stats");
        assert!(
            stats
                .iter()
                .any(|row| row["Name"] == "solve" && row["Calls"] == "5")
        );
    }
}

#[test]
fn started_ranges_keep_their_times_and_messages_at_any_number() {
    let (scratch, _) = trace(&["--summary=no"], "started_ranges 40000 35000");
    let recorded = scratch.recorded();
    let (whole, requests) = recorded.calls.split_last().unwrap();
    assert!(whole.arguments[0] == "\"whole\"" && whole.end - whole.start >= 300_000_000);
    assert_eq!(requests.len(), 40_000);
    for (number, request) in requests.iter().enumerate() {
        assert_eq!(
            (&request.arguments[0], request.ending),
            (&format!("\"request {number}\""), Ending::Returned)
        );
        // Each is stopped between two later starts.
        if let Some([before, after, ..]) = requests.get(number + 34_999..) {
            assert!(
                (before.start..=after.start).contains(&request.end),
                "{number}"
            );
        }
    }
}

#[test]
fn nested_ranges_keep_their_times_and_parents_at_any_depth() {
    const DEPTH: usize = 20_000;
    let (scratch, _) = trace(&["--summary=no"], &format!("nested {DEPTH}"));
    let recorded = scratch.recorded();
    let by_message: HashMap<_, _> = recorded
        .calls
        .iter()
        .map(|it| (it.arguments[0].clone(), it))
        .collect();
    let find = |word: &str, level: usize| by_message[&format!("\"{word} {level}\"")];
    assert_eq!(by_message.len(), 2 * DEPTH);
    for level in 1..DEPTH {
        let (range, outer, left) = (
            find("level", level),
            find("level", level - 1),
            find("left", level),
        );
        assert_eq!(
            (range.ending, range.parent, left.parent),
            (Ending::Returned, outer.id, outer.id)
        );
        assert!(outer.start <= range.start && (range.end..=outer.end).contains(&left.start));
    }
}

#[test]
fn equal_ranges_that_never_close_are_one_line() {
    let (_, output) = trace(&["-f", "none"], "unpopped 5000");
    let lines = Vec::from_iter(
        output
            .stderr
            .lines()
            .filter(|it| it.contains("never closed")),
    );
    assert!(
        lines.len() == 2 && !output.stderr.contains("warning"),
        "{output}"
    );
    assert!(
        lines[0].ends_with("(message=\"step\") (5000 times)"),
        "{output}"
    );
    assert!(lines[1].ends_with("(message=\"main\")"), "{output}");
}
