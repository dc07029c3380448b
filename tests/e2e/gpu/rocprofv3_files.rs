//! What AMD's validators, its rocpd tools and TraceLens need of the files.

use roctap_tests::{otf2, perfetto, sqlite};
use serde_json::json;

use super::*;

const FORWARD: &str = "void nn::forward<float>(float*)";

fn keys(object: &Value) -> Vec<&String> {
    object.as_object().unwrap().keys().collect()
}

#[test]
fn json_has_one_key_at_the_top_and_lists_that_ids_index() {
    let scratch = Scratch::new();
    let Some(command) = trace_steps(&scratch, "-r -f json csv -D", "steps 2") else {
        return;
    };
    command.succeed();
    let whole = std::fs::read(scratch.join("out/run_results.json")).unwrap();
    assert_eq!(
        keys(&serde_json::from_slice(&whole).unwrap()),
        ["rocprofiler-sdk-tool"]
    );
    let process = json_of(&scratch);
    assert_eq!(process["roctap"]["lost_calls"], 0);
    let config = &process["metadata"]["config"];
    assert_eq!(
        json!([
            config["summary_per_domain"],
            config["summary_unit"],
            config["otf2_output"]
        ]),
        json!([true, "nsec", false])
    );

    for (list, id) in [
        ("code_objects", "code_object_id"),
        ("kernel_symbols", "kernel_id"),
        ("host_functions", "host_function_id"),
    ] {
        let elements = array(&process[list]);
        assert!(elements.len() > 1, "{list}");
        for (position, element) in elements.iter().enumerate() {
            assert_eq!(element[id], position, "{list}");
        }
        let is_whole = |key: &&String| {
            !elements[0][*key].is_null() || ["agent", "host_function"].contains(&key.as_str())
        };
        assert!(keys(&elements[1]).iter().all(is_whole), "{}", elements[0]);
    }
    let function = array(&process["host_functions"])
        .iter()
        .find(|it| it["formatted_host_function_name"] == FORWARD)
        .unwrap();
    let symbol = &process["kernel_symbols"][function["kernel_id"].as_u64().unwrap() as usize];
    assert_eq!(symbol["truncated_kernel_name"], "forward");

    let gpu = array(&process["agents"])
        .iter()
        .find(|it| it["type"] == 2)
        .unwrap();
    assert_eq!(
        json!([gpu["gpu_index"], gpu["runtime_visibility"]["hip"]]),
        json!([0, 1])
    );
    let firmware = gpu["fw_version"]["Value"].as_u64().unwrap();
    assert_eq!(gpu["fw_version"]["uCode"], firmware & 1023);
    assert!(
        gpu["capability"]["DoorbellType"].is_u64() && gpu["sdma_fw_version"]["uCodeSDMA"].is_u64()
    );
    assert!(
        gpu["mem_banks"][0]["size_in_bytes"].as_u64() > Some(0)
            && gpu["caches"].is_array()
            && gpu["io_links"].is_array()
    );

    let is_ours = |it: &&Value| it["freed_size"] == 1 << 20;
    let free = array(&process["buffer_records"]["memory_allocation"])
        .iter()
        .find(is_ours)
        .unwrap();
    assert_eq!(
        json!([
            free["allocation_size"],
            free["agent_id"]["handle"],
            free["freed_agent_id"]
        ]),
        json!([0, 0, gpu["id"]])
    );
    let mut frees = scratch.csv("memory_allocation_trace");
    frees.retain(|row| row["Operation"].ends_with("_FREE"));
    assert_eq!(
        cells(&frees, "Agent_Id Allocation_Size").pop().unwrap(),
        " 0"
    );
}

#[test]
fn each_process_of_a_merged_database_has_a_guid_that_all_its_rows_share() {
    let scratch = Scratch::new();
    for (rank, scenario) in [("0", "steps 1"), ("1", "steps 3")] {
        let Some(command) = trace_steps(&scratch, "-r -f none", scenario) else {
            return;
        };
        command.env("PMI_RANK", rank).succeed();
    }
    scratch
        .roctap()
        .args("export out -f rocpd otf2".split(' '))
        .succeed();
    let query = |text: &str| sqlite(&scratch.join("out/merged_results.db"), text);
    // As AMD's views do, each join compares the guid too.
    let kernels = query(
        "SELECT json_array(json_extract(p.extdata, '$.rank'), count(*), count(DISTINCT region.string)) \
         FROM rocpd_kernel_dispatch k JOIN rocpd_info_process p ON (p.id, p.guid) = (k.pid, k.guid) \
         JOIN rocpd_info_node n ON (n.id, n.guid) = (k.nid, k.guid) \
         JOIN rocpd_event e ON (e.id, e.guid) = (k.event_id, k.guid) \
         JOIN rocpd_string category ON (category.id, category.guid) = (e.category_id, k.guid) \
         JOIN rocpd_string region ON (region.id, region.guid) = (k.region_name_id, k.guid) \
         JOIN rocpd_info_kernel_symbol s ON (s.id, s.guid) = (k.kernel_id, k.guid) \
         WHERE display_name GLOB '*nn::*' GROUP BY k.guid ORDER BY 1",
    );
    assert_eq!(kernels, [json!([0, 3, 2]), json!([1, 7, 4])]);
    let one = |text: &str| query(&format!("SELECT json_array({text})")).pop().unwrap()[0].take();
    assert_eq!(
        one(
            "(SELECT count(*) FROM regions WHERE extdata != '{}' AND extdata ->> 'message' IS NULL)"
        ),
        0
    );
    assert_eq!(
        one("(SELECT count(*) FROM kernels WHERE region = 'step 2')"),
        2
    );
    assert_eq!(
        one(
            "(SELECT count(DISTINCT stream_id) FROM stream_args WHERE stream_name != 'Default Stream')"
        ),
        4
    );
    assert_eq!(
        one("(SELECT count(*) FROM busy WHERE type = 'GPU' AND Busy BETWEEN 0 AND 1)"),
        2
    );
    assert_eq!(
        one(
            "(SELECT group_concat(value, ' ') FROM rocpd_metadata WHERE tag GLOB 'schema_version*')"
        ),
        "3.0.2 3 0 2"
    );
    for empty in ["counters_collection", "pmc_info", "pmc_events"] {
        assert_eq!(one(&format!("(SELECT count(guid) FROM {empty})")), 0);
    }

    let events = otf2(&scratch.join("out/merged_results.otf2"));
    let kernels_of = |rank: &str| {
        let is_its = |it: &&Value| {
            it[0].as_str().unwrap().contains(rank) && it[2] == "Enter" && it[3] == FORWARD
        };
        events.iter().filter(is_its).count()
    };
    assert_eq!(["rank 0", "rank 1"].map(kernels_of), [1, 3]);
}

#[test]
fn work_without_true_times_is_kept_out_of_rocpds_own_tables() {
    let scratch = Scratch::new();
    trace(
        &scratch,
        &["--kernel-trace", "-f", "rocpd"],
        &work(&system()),
        "stuck_exit",
        KERNEL_US,
    )
    .succeed();
    let query = "SELECT json_array((SELECT count(*) FROM rocpd_kernel_dispatch), count(DISTINCT id)) FROM kernels";
    assert_eq!(
        sqlite(&scratch.join("out/run_results.db"), query),
        [json!([1, 2])]
    );
}

#[test]
fn perfetto_draws_streams_and_has_the_arguments_that_tracelens_reads() {
    let scratch = Scratch::new();
    let Some(command) = trace_steps(&scratch, "-r -f pftrace csv", "steps 1") else {
        return;
    };
    command.succeed();
    let arguments = |names: &str| {
        let each = names
            .split(' ')
            .map(|name| format!("extract_arg(s.arg_set_id, 'debug.{name}')"));
        Vec::from_iter(each).join(", ")
    };
    let select = |columns: &str, condition: &str| {
        format!(
            "SELECT json_array({columns}) FROM slice s JOIN track t ON t.id = track_id WHERE {condition} ORDER BY ts"
        )
    };
    let resources = "VGPR_Count Accum_VGPR_Count SGPR_Count LDS_Block_Size Scratch_Size";
    let [mut tracks, forward, copies, calls] = perfetto(
        &scratch.join("out/run_results.pftrace"),
        [
            &select("t.name", "s.name GLOB 'nn::back*'"),
            &select(
                &arguments(&format!("agent agent_type stream_ID {resources}")),
                "s.name GLOB '*forward*'",
            ),
            &select(
                &arguments("src_agent dst_agent stream_ID"),
                "s.name GLOB '*HOST_TO_DEVICE'",
            ),
            &select(&arguments("stream_ID"), "s.name = 'hipLaunchKernel'"),
        ],
    );
    tracks.sort_by_key(Value::to_string);
    assert_eq!(tracks.len(), 2);
    for (track, stream) in tracks.iter().zip([") stream 1", ") stream 2"]) {
        let name = track[0].as_str().unwrap();
        assert!(
            name.starts_with("GPU 0 (") && name.ends_with(stream),
            "{name}"
        );
    }
    let row = scratch
        .csv("kernel_trace")
        .into_iter()
        .find(|it| it["Kernel_Name"] == FORWARD)
        .unwrap();
    assert!(number(&row, "SGPR_Count") > 0 && number(&row, "LDS_Block_Size") == 512);
    let mut expected = vec![
        json!(row["Agent_Id"].replace(' ', "-")),
        json!("GPU"),
        json!(1),
    ];
    expected.extend(
        resources
            .split(' ')
            .map(|column| json!(number(&row, column))),
    );
    assert_eq!(forward, [json!(expected)]);
    let gpu: u64 = row["Agent_Id"]["Agent ".len()..].parse().unwrap();
    assert_eq!(copies.last(), Some(&json!([0, gpu, 1])));
    assert_eq!(calls, [1, 1, 2].map(|stream| json!([stream])));
}

#[test]
fn otf2_holds_what_the_csv_files_do_and_replaces_an_older_archive() {
    let scratch = Scratch::new();
    for scenario in ["steps 1", "steps 1500"] {
        let Some(command) = trace_steps(&scratch, "-r -f otf2 csv", scenario) else {
            return;
        };
        command.succeed();
    }
    let events = otf2(&scratch.join("out/run_results.otf2"));
    for (file, category, column) in [
        ("kernel_trace", "kernel_dispatch", "Kernel_Name"),
        ("hip_api_trace", "hip_api", "Function"),
        ("marker_api_trace", "marker_api", "Function"),
    ] {
        let of_csv = scratch
            .csv(file)
            .into_iter()
            .map(|row| (number(&row, "Start_Timestamp"), row[column].clone()));
        let of_otf2 = events
            .iter()
            .filter(|it| it[4].as_str().is_some_and(|own| own.starts_with(category)))
            .map(|it| (it[5].as_u64().unwrap(), it[3].as_str().unwrap().to_owned()));
        let [mut expected, mut found] = [Vec::from_iter(of_csv), Vec::from_iter(of_otf2)];
        expected.sort();
        found.sort();
        assert!(found.len() >= 3000 && found == expected, "{file}");
    }
    let count = |column: usize, text: &str| events.iter().filter(|it| it[column] == text).count();
    assert_eq!(
        (count(2, "Enter"), count(4, "marker_api_instant")),
        (count(2, "Leave"), 1500)
    );

    let foreign = scratch.write("out/run_results/notes.txt", "mine");
    let run = scratch
        .roctap()
        .args("export out/run.roctap -f otf2".split(' '))
        .run();
    run.expect_code(1)
        .expect_stderr("cannot write out/run_results:");
    assert!(foreign.exists());
    assert_eq!(
        otf2(&scratch.join("out/run_results.otf2")).len(),
        events.len()
    );
}
