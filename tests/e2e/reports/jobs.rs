//! MPI jobs, process trees, and traces of great size.

use std::fs;

use roctap_format::process::Header;
use roctap_tests::{Build, Cmd, MARK, Rocr, Scratch, perfetto, prefix, sqlite, standin};
use serde_json::json;

use super::*;

const MARKS_BY_PROCESS: &str = "SELECT json_array(substr(process.name, 1, 7), count(*))
    FROM slice JOIN thread_track track ON track.id = track_id JOIN thread USING (utid) JOIN process USING (upid)
    WHERE slice.name GLOB '*silent_store*' GROUP BY upid ORDER BY process.name";

fn mpirun(scratch: &Scratch) -> Cmd {
    let program = Build::fixture("reports/ranks.c")
        .compiler("mpicc")
        .rocr(&Rocr::system())
        .program();
    let mpirun =
        scratch
            .command("mpirun")
            .args(["--allow-run-as-root", "--oversubscribe", "-n", "4"]);
    // The ranks share one host, and need no network.
    let mpirun = mpirun.args([
        "--mca",
        "btl",
        "self,vader",
        "--mca",
        "pml",
        "ob1",
        "--mca",
        "plm",
        "isolated",
    ]);
    let mpirun = mpirun
        .arg("-x")
        .arg(format!("LD_PRELOAD={}", standin().display()));
    mpirun
        .arg(prefix().join("bin/roctap"))
        .trace(&["-f", "csv"], program)
}

fn assert_four_ranks_merge(scratch: &Scratch) {
    roctap(scratch, "export out");
    let [marks] = perfetto(
        &scratch.join("out/merged_results.pftrace"),
        [MARKS_BY_PROCESS],
    );
    assert_eq!(
        marks,
        [0, 1, 2, 3].map(|rank| json!([format!("rank {rank}:"), 100 * (rank + 1)]))
    );
}

#[test]
fn open_mpis_ranks_share_a_name_and_merge_into_one_timeline() {
    let scratch = Scratch::new();
    mpirun(&scratch).succeed();
    for rank in 0..4 {
        let rows =
            roctap_tests::csv_rows(&scratch.join(format!("out/run.rank{rank}_hsa_api_trace.csv")));
        assert_eq!(rows.len(), 100 * (rank + 1) + 1);
    }
    assert_four_ranks_merge(&scratch);
    let rows = summary_rows(
        &scratch,
        "out/run.rank1.roctap out/run.rank3.roctap --by rank",
    );
    let mut calls = Vec::from_iter(
        rows.iter()
            .map(|row| format!("{} {}", row["name"], row["calls"])),
    );
    calls.sort();
    assert_eq!(calls, ["\"rank 1\" 201", "\"rank 3\" 401"]);
}

#[test]
fn a_killed_rank_spoils_no_trace() {
    let scratch = Scratch::new();
    assert!(!mpirun(&scratch).arg("kill").run().status.success());
    assert_four_ranks_merge(&scratch);
}

#[test]
fn other_launchers_ranks_are_recognised() {
    let scratch = Scratch::new();
    for (rank, variable) in ["SLURM_PROCID", "PMI_RANK", "PALS_RANKID", "PMIX_RANK"]
        .iter()
        .enumerate()
    {
        let run = scratch
            .trace(&[], program("hsa/marks.c"))
            .arg((100 * (rank + 1)).to_string());
        run.env(variable, rank.to_string()).standin().succeed();
        assert!(
            scratch
                .join(format!("out/run.rank{rank}_results.pftrace"))
                .exists()
        );
    }
    assert_four_ranks_merge(&scratch);
}

#[test]
fn children_are_traced_and_silent_ones_leave_no_file() {
    let scratch = Scratch::new();
    let shell = scratch
        .trace(&[], "sh")
        .args(["-c", r#""$0" 3; /bin/true; "$0" 3; /bin/true"#]);
    shell.arg(program("hsa/marks.c")).standin().succeed();
    assert_eq!(
        files_in(&scratch.raw_trace())
            .iter()
            .filter(|it| it.ends_with(".events"))
            .count(),
        2
    );
    let [marks] = perfetto(&scratch.join("out/run_results.pftrace"), [MARKS_BY_PROCESS]);
    assert_eq!(Vec::from_iter(marks.iter().map(|row| &row[1])), [3, 3]);
}

/// Of the largest resident set of each verb, the largest, in MiB.
fn peak_memory(scratch: &Scratch, verbs: &[&str]) -> u64 {
    let peak = |verb: &&str| {
        // A merge must not hold a file open for each rank.
        let timed = scratch.roctap_from(r#"ulimit -n 64; exec time -o peak -f %M "$@" >/dev/null"#);
        timed.args(verb.split(' ')).succeed();
        fs::read_to_string(scratch.join("peak"))
            .unwrap()
            .trim()
            .parse::<u64>()
            .unwrap()
            / 1024
    };
    verbs.iter().map(peak).max().unwrap()
}

#[test]
fn memory_does_not_grow_with_the_calls() {
    let [few, many] = [50_000, 500_000].map(|calls| {
        let scratch = Scratch::new();
        trace_marks(&scratch, &["-f", "none"], calls);
        peak_memory(
            &scratch,
            &[
                "summary out",
                "print out",
                "export out --stats -f csv pftrace json rocpd",
            ],
        )
    });
    assert!(many <= few + 2 && many < 100, "{few} MiB, then {many} MiB");
}

/// Each rank is a copy of one real process on a host of its own, so all have the same process ID.
/// By the wall clock each starts a second after the one before, though their own clocks agree.
#[test]
fn a_thousand_ranks_merge_by_wall_time_in_bounded_memory() {
    let scratch = Scratch::new();
    trace_marks(&scratch, &["-f", "none"], 20);
    let mut events =
        fs::read(scratch.raw_trace().join(&files_in(&scratch.raw_trace())[0])).unwrap();
    let mut header: Header = bytemuck::pod_read_unaligned(&events[..size_of::<Header>()]);
    for rank in 0..1000 {
        header.rank = rank;
        header.wall_start += 1_000_000_000;
        header.host[..8].copy_from_slice(format!("node{rank:03}\0").as_bytes());
        events[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
        scratch.write(&format!("job/run.rank{rank}.roctap/1.events"), &events);
    }
    let peak = peak_memory(
        &scratch,
        &[
            "summary job --by thread",
            "print job",
            "export job -f csv pftrace json rocpd",
        ],
    );
    assert!(peak < 100, "{peak} MiB");

    let expected =
        Vec::from_iter((0..1000_u64).map(|rank| json!([rank, 22, rank * 1_000_000_000])));
    let [ranks] = perfetto(
        &scratch.join("job/merged_results.pftrace"),
        ["SELECT json_array(CAST(substr(process.name, 6) AS INT), count(*), min(ts) - (SELECT min(ts) FROM slice))
          FROM slice JOIN thread_track track ON track.id = track_id JOIN thread USING (utid) JOIN process USING (upid)
          GROUP BY upid ORDER BY min(ts)"],
    );
    assert_eq!(ranks, expected);
    let query = "SELECT json_array(p.extdata ->> 'rank', count(*), min(r.start) - (SELECT min(start) FROM regions))
        FROM rocpd_region r JOIN rocpd_info_process p ON p.id = r.pid GROUP BY p.id ORDER BY min(r.start)";
    assert_eq!(
        sqlite(&scratch.join("job/merged_results.db"), query),
        expected
    );
    let marks = summary_rows(&scratch, "job")
        .into_iter()
        .find(|row| row["name"] == MARK);
    assert_eq!(marks.unwrap()["calls"], 20_000);
}
