//! Copies and allocations in HIP C++ on the newest ROCm.

use std::collections::BTreeMap;

use roctap_tests::gpu_numbers;

use super::*;

const MIB: u64 = 1 << 20;

/// Runs a scenario of `memory.hip`. `None` after a skip, and on a real GPU, where HIP may choose
/// other ways to copy.
fn traced(flag: &str, scenario: &str, gpus: usize) -> Option<Scratch> {
    let program = real_gpu().is_none().then(|| hip_program("memory.hip"))??;
    let scratch = Scratch::new();
    let command = scratch.trace(&[flag, "-f", "csv", "json"], program);
    let output = command.arg(scenario).standin_gpus(gpus).succeed();
    assert!(
        !output.stderr.contains("warning") && !output.stderr.contains("unfinished"),
        "{output}"
    );
    Some(scratch)
}

/// `cpu`, or a name such as `gpu2`.
fn place(scratch: &Scratch, agent: &str) -> String {
    let gpu = gpu_numbers(scratch).get(agent).copied();
    gpu.map_or("cpu".into(), |gpu| format!("gpu{gpu}"))
}

/// Each copy in the order of the calls, such as `HOST_TO_DEVICE cpu gpu0 100`. All are on stream 1.
fn copies(scratch: &Scratch) -> Vec<String> {
    // Only the JSON has the bytes.
    let records = scratch.json_records("memory_copy");
    let bytes = records
        .iter()
        .map(|it| (it["start_timestamp"].to_string(), &it["bytes"]));
    let bytes = BTreeMap::from_iter(bytes);

    let rows = sorted(
        sorted(scratch.csv("memory_copy_trace"), "Start_Timestamp"),
        "Correlation_Id",
    );
    assert_eq!(rows.len(), bytes.len());
    let line = |row: &Row| {
        assert_eq!(row["Stream_Id"], "1", "{row:?}");
        let direction = row["Direction"].trim_start_matches("MEMORY_COPY_");
        let [from, to] =
            ["Source_Agent_Id", "Destination_Agent_Id"].map(|it| place(scratch, &row[it]));
        format!("{direction} {from} {to} {}", bytes[&row["Start_Timestamp"]])
    };
    rows.iter().map(line).collect()
}

/// The function behind each row.
fn causes(scratch: &Scratch, rows: &[Row]) -> Vec<String> {
    let calls = scratch.csv("hip_api_trace");
    let cause = |row: &Row| {
        let call = calls
            .iter()
            .find(|it| it["Correlation_Id"] == row["Correlation_Id"]);
        call.map_or("none".into(), |call| call["Function"].clone())
    };
    rows.iter().map(cause).collect()
}

#[test]
fn a_copy_that_hip_does_with_a_kernel_is_a_copy() {
    let within = [103, 4 * MIB, 64 * 10, 7 * 11, 104, 105, 104, 105];
    let mut expected = vec![
        "HOST_TO_DEVICE cpu gpu0 101".to_owned(),
        "DEVICE_TO_HOST gpu0 cpu 102".to_owned(),
    ];
    expected.extend(within.map(|bytes| format!("DEVICE_TO_DEVICE gpu0 gpu0 {bytes}")));

    let Some(alone) = traced("--memory-copy-trace", "copies_by_kernels", 1) else {
        return;
    };
    assert_eq!(copies(&alone), expected);
    assert!(!alone.join("out/run_kernel_trace.csv").exists());

    let scratch = traced("-r", "copies_by_kernels", 1).unwrap();
    assert_eq!(copies(&scratch), expected);
    let rows = sorted(scratch.csv("memory_copy_trace"), "Correlation_Id");
    let calls = [
        ("hipMemcpyAsync", 4),
        ("hipMemcpy2DAsync", 2),
        ("hipGraphLaunch", 4),
    ];
    assert_eq!(
        causes(&scratch, &rows),
        calls.map(|(name, count)| vec![name; count]).concat()
    );
    // Kernels did them all.
    let mut kernels = sorted(scratch.csv("kernel_trace"), "Start_Timestamp");
    kernels.retain(|row| row["Kernel_Name"].starts_with("__amd_rocclr_copy"));
    let columns = "Correlation_Id Start_Timestamp End_Timestamp";
    assert_eq!(
        cells(&kernels, columns),
        cells(&sorted(rows, "Start_Timestamp"), columns)
    );
}

#[test]
fn a_copy_is_one_record_even_if_hip_tries_an_engine_first() {
    let Some(scratch) = traced("-r", "round_trips", 1) else {
        return;
    };
    let [there, back] = ["HOST_TO_DEVICE cpu gpu0", "DEVICE_TO_HOST gpu0 cpu"];
    let expected = [
        (there, MIB),
        (back, 2 * MIB),
        (there, 3 * MIB),
        (back, 4 * MIB),
        (there, 512 * 300),
    ];
    assert_eq!(
        copies(&scratch),
        expected.map(|(route, bytes)| format!("{route} {bytes}"))
    );
}

#[test]
fn a_copy_between_gpus_names_the_owners_of_its_two_ends() {
    let Some(scratch) = traced("-r", "peers", 3) else {
        return;
    };
    let expected = [
        ("DEVICE_TO_DEVICE gpu0 gpu1", MIB),
        ("DEVICE_TO_DEVICE gpu2 gpu0", 2 * MIB),
        ("DEVICE_TO_DEVICE gpu1 gpu2", 3 * MIB),
        ("HOST_TO_DEVICE cpu gpu2", 4 * MIB),
        ("DEVICE_TO_DEVICE gpu2 gpu1", 100),
    ];
    assert_eq!(
        copies(&scratch),
        expected.map(|(route, bytes)| format!("{route} {bytes}"))
    );
}

#[test]
fn each_way_of_allocating_has_its_size_and_a_free_of_null_has_no_record() {
    let Some(scratch) = traced("-r", "allocations", 1) else {
        return;
    };
    let rows = sorted(scratch.csv("memory_allocation_trace"), "Start_Timestamp");
    let mut found = Vec::new();
    for (row, cause) in rows.iter().zip(causes(&scratch, &rows)) {
        assert_ne!(
            u64::from_str_radix(&row["Address"][2..], 16),
            Ok(0),
            "{row:?}"
        );
        // HIP's own allocations are smaller.
        // A free has its size and its agent from the allocation at its address.
        let sized = rows
            .iter()
            .rfind(|it| {
                cause == "hipFree" && it["Address"] == row["Address"] && !it["Agent_Id"].is_empty()
            })
            .unwrap_or(row);
        let mebibytes = number(sized, "Allocation_Size") / MIB;
        if mebibytes >= 32 || cause == "hipFree" {
            let operation = row["Operation"].trim_start_matches("MEMORY_ALLOCATION_");
            found.push(format!(
                "{cause} {operation} {} {mebibytes}",
                place(&scratch, &sized["Agent_Id"])
            ));
        }
    }
    assert_eq!(
        found,
        [
            "hipMalloc ALLOCATE gpu0 100",
            // HIP's pool grows in pieces.
            "hipMallocAsync VMEM_ALLOCATE gpu0 32",
            "hipMallocAsync VMEM_ALLOCATE gpu0 32",
            "hipMallocAsync VMEM_ALLOCATE gpu0 32",
            "hipMallocAsync VMEM_ALLOCATE gpu0 32",
            "hipHostMalloc ALLOCATE cpu 120",
            "hipMallocManaged ALLOCATE cpu 130",
            "hipMemCreate VMEM_ALLOCATE gpu0 140",
            "hipFree FREE gpu0 100",
        ]
    );
}

#[test]
fn mapped_virtual_memory_belongs_to_its_gpu() {
    if let Some(scratch) = traced("-r", "virtual_memory", 1) {
        assert_eq!(
            copies(&scratch),
            [
                "HOST_TO_DEVICE cpu gpu0 101",
                "DEVICE_TO_DEVICE gpu0 gpu0 102"
            ]
        );
    }
}

#[test]
fn the_kernels_and_copies_of_a_graph_are_numbered_within_each_launch() {
    let Some(scratch) = traced("-r", "copies_by_kernels", 1) else {
        return;
    };
    for kind in ["memory_copy", "kernel_dispatch"] {
        let mut records = scratch.json_records(kind);
        records.sort_by_key(|it| it["start_timestamp"].as_u64());
        let place =
            |it: &Value| Some((it["graph_exec_id"].as_u64()?, it["graph_node_id"].as_u64()?));
        assert_eq!(
            Vec::from_iter(records.iter().filter_map(place)),
            [(1, 0), (1, 1), (1, 0), (1, 1)]
        );
    }
}
