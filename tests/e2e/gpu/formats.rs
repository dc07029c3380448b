//! GPU activity in each format, against the CSV files of the same run.

use roctap_tests::{Scratch, perfetto, prefix, sqlite};
use serde_json::{Value, json};

use super::*;

fn exported(flags: &[&str], scenario: &str) -> Scratch {
    let scratch = Scratch::new();
    let flags = [flags, &["-f", "json,pftrace,rocpd"]].concat();
    trace(&scratch, &flags, &work(&system()), scenario, KERNEL_US).succeed();
    scratch
}

#[test]
fn json_rocpd_and_perfetto_hold_what_the_csv_files_do() {
    let scratch = exported(&["--sys-trace", "--group-by-queue"], "everything");
    let row = |row: &Row| {
        let numbers = [
            "Correlation_Id",
            "Start_Timestamp",
            "End_Timestamp",
            "Grid_Size_X",
        ];
        json!([
            row["Kernel_Name"],
            numbers.map(|column| number(row, column))
        ])
    };
    let kernels: Vec<_> = scratch.csv("kernel_trace").iter().map(row).collect();
    let bytes = json!([8192, 4096, 100, 512]);

    let process = json_of(&scratch);
    let records = |family: &str| process["buffer_records"][family].as_array().unwrap().iter();
    let from_json = records("kernel_dispatch").map(|record| {
        let info = &record["dispatch_info"];
        let symbol = &process["kernel_symbols"][info["kernel_id"].as_u64().unwrap() as usize];
        let agent = process["agents"]
            .as_array()
            .unwrap()
            .iter()
            .find(|agent| agent["id"] == info["agent_id"]);
        assert_eq!(agent.unwrap()["name"], processor());
        assert_eq!(
            symbol["code_object_id"],
            process["code_objects"][1]["code_object_id"]
        );
        let (start, end) = (&record["start_timestamp"], &record["end_timestamp"]);
        json!([
            symbol["formatted_kernel_name"],
            [
                record["correlation_id"]["internal"],
                start,
                end,
                info["grid_size"]["x"]
            ]
        ])
    });
    assert_eq!(Vec::from_iter(from_json), kernels);
    assert_eq!(
        Value::from_iter(records("memory_copy").map(|record| record["bytes"].clone())),
        bytes
    );
    let free = records("memory_allocation").next_back().unwrap();
    let names = &process["strings"]["buffer_records"][free["kind"].as_u64().unwrap() as usize];
    assert_eq!(
        names["operations"][free["operation"].as_u64().unwrap() as usize],
        "MEMORY_ALLOCATION_FREE"
    );

    let query = |text| sqlite(&scratch.join("out/run_results.db"), text);
    assert_eq!(
        query(
            "SELECT json_array(name, json_array(stack_id, start, end, grid_x)) FROM kernels ORDER BY id"
        ),
        kernels
    );
    assert_eq!(
        query("SELECT json_group_array(size) FROM (SELECT size FROM memory_copies ORDER BY id)"),
        [bytes]
    );
    assert_eq!(
        query(
            "SELECT json_array(type, size) FROM memory_allocations WHERE agent_type = 'GPU' ORDER BY id"
        ),
        [json!(["ALLOC", 16384]), json!(["FREE", 16384])]
    );
    assert_eq!(
        query("SELECT json_array(total_calls) FROM top_kernels WHERE name = 'plain'"),
        [json!([2])]
    );
    assert_eq!(
        query(
            "SELECT json_array(count(*)) FROM kernel_symbols s JOIN code_objects o ON o.id = s.code_object_id"
        ),
        [json!([2])]
    );

    let [slices, arrows, counter, threads] = perfetto(
        &scratch.join("out/run_results.pftrace"),
        [
            "SELECT json_array(s.name, substr(t.name, instr(t.name, ' queue ')), dur) FROM slice s JOIN track t ON t.id = track_id \
             WHERE category = 'kernel_dispatch' ORDER BY ts",
            "SELECT json_array(call.name, work.category) FROM flow JOIN slice launch ON launch.id = slice_out \
             JOIN slice call ON call.id = launch.parent_id JOIN slice work ON work.id = slice_in \
             WHERE extract_arg(call.arg_set_id, 'debug.corr_id') = extract_arg(work.arg_set_id, 'debug.corr_id') \
             ORDER BY launch.ts",
            "SELECT json_array(CAST(value AS INT)) FROM counter JOIN track t ON t.id = track_id \
             WHERE t.name = 'Allocated on CPU 0' ORDER BY ts",
            "SELECT json_array(name) FROM thread WHERE name GLOB 'roctap*'",
        ],
    );
    let slice = |row: &Row| {
        json!([
            row["Kernel_Name"],
            format!(" queue {}", row["Queue_Id"]),
            duration(row)
        ])
    };
    assert_eq!(
        slices,
        Vec::from_iter(scratch.csv("kernel_trace").iter().map(slice))
    );
    assert_eq!(arrows.len(), 7);
    assert_eq!(
        arrows[..2],
        [
            json!(["hsa_amd_memory_async_copy", "memory_copy"]),
            json!(["hsa_signal_store_screlease", "kernel_dispatch"])
        ]
    );
    assert_eq!(
        counter,
        [4096, 12288, 20480, 16384].map(|bytes| json!([bytes]))
    );
    assert_eq!(threads, [] as [Value; 0]);

    let show = |verb| {
        scratch
            .roctap()
            .arg(verb)
            .arg(scratch.raw_trace())
            .succeed()
            .stdout
    };
    assert!(show("summary").contains(SCALE));
    let listing = show("print");
    let before = listing
        .lines()
        .take_while(|line| !line.contains(SCALE))
        .last()
        .unwrap();
    assert!(before.contains("hsa_signal_store_screlease("), "{listing}");
}

#[test]
fn each_format_marks_an_unfinished_kernel() {
    let scratch = exported(&["--kernel-trace"], "stuck_exit");
    let records = &json_of(&scratch)["buffer_records"]["kernel_dispatch"];
    assert_eq!(
        [&records[0]["ending"], &records[1]["ending"]],
        [&Value::Null, &json!("unfinished")]
    );
    let expected = [json!([SCALE])];
    let query = "SELECT json_array(name) FROM kernels WHERE ending = 'unfinished'";
    assert_eq!(sqlite(&scratch.join("out/run_results.db"), query), expected);
    let query = "SELECT json_array(name) FROM slice JOIN flow ON slice.id = slice_in \
                 WHERE extract_arg(slice.arg_set_id, 'debug.ending') = 'unfinished'";
    assert_eq!(
        perfetto(&scratch.join("out/run_results.pftrace"), [query])[0],
        expected
    );
    assert!(
        std::fs::read_to_string(scratch.join("out/run_warnings.txt"))
            .unwrap()
            .contains(SCALE)
    );
}

#[test]
fn the_memory_counter_ignores_the_free_of_what_a_pause_hid() {
    let scratch = Scratch::new();
    let flags = ["--runtime-trace", "--selected-regions", "-f", "pftrace"];
    trace(&scratch, &flags, &work(&system()), "free_from_a_pause", 0)
        .env("ROCTX", prefix().join("lib/librocprofiler-sdk-roctx.so"))
        .succeed();
    let query = "SELECT json_array(CAST(value AS INT)) FROM counter JOIN track t ON t.id = track_id \
                 WHERE t.name != 'Allocated on CPU 0' ORDER BY ts";
    let [counter] = perfetto(&scratch.join("out/run_results.pftrace"), [query]);
    assert_eq!(counter, [8192, 8192, 0].map(|bytes| json!([bytes])));
}
