//! A trace's kernels against the stand-in's own account of what it ran.

use std::collections::BTreeMap;

use crate::{Row, Scratch, csv_rows, number};

/// The setting that makes the stand-in write its log into the current folder.
pub const KERNEL_LOG: (&str, &str) = ("KFD_STANDIN_KERNEL_LOG", "kernels_run.csv");

/// ROCr's translation of the GPU's clock is good to a fraction of this.
const CLOCK_ERROR_NS: u64 = 20_000;

#[derive(Debug)]
struct Kernel {
    gpu: u64,
    grid: [u64; 3],
    times: [u64; 2],
    /// Its kernel object in the log, and its kernel's ID in the trace.
    code: u64,
}

/// From an agent's name in the CSV files, such as `Agent 3`, to the stand-in's number for that GPU.
pub fn gpu_numbers(scratch: &Scratch) -> BTreeMap<String, u64> {
    const FIRST_BUS: u64 = 3;
    let agents = scratch.csv("agent_info");
    let gpus = agents.iter().filter(|row| row["Agent_Type"] == "GPU");
    let entry = |row: &Row| {
        let name = format!("Agent {}", row["Logical_Node_Id"]);
        (name, (number(row, "Location_Id") >> 8) - FIRST_BUS)
    };
    gpus.map(entry).collect()
}

/// `traced`, the rows of one process's `kernel_trace`, has each kernel in [`KERNEL_LOG`] that is the
/// program's, and no other: on the same GPU and queue, with its code, grid and times.
#[track_caller]
pub fn assert_kernels_are_those_that_ran(scratch: &Scratch, traced: &[Row]) {
    let gpus = gpu_numbers(scratch);
    let traced = by_queue(traced, "Queue_Id", "Dispatch_Id", |row| Kernel {
        gpu: gpus[&row["Agent_Id"]],
        grid: ["Grid_Size_X", "Grid_Size_Y", "Grid_Size_Z"].map(|it| number(row, it)),
        times: ["Start_Timestamp", "End_Timestamp"].map(|it| number(row, it)),
        code: number(row, "Kernel_Id"),
    });
    let mut log = csv_rows(&scratch.join(KERNEL_LOG.1));
    log.retain(|row| row["Owner"] == "program");
    let ran = by_queue(&log, "Queue", "Index", |row| Kernel {
        gpu: number(row, "Gpu"),
        grid: ["Grid_X", "Grid_Y", "Grid_Z"].map(|it| number(row, it)),
        times: ["Start", "End"].map(|it| number(row, it)),
        code: number(row, "Kernel_Object"),
    });

    let lengths = |queues: &[Vec<Kernel>]| Vec::from_iter(queues.iter().map(Vec::len));
    assert_eq!(
        lengths(&traced),
        lengths(&ran),
        "kernels on each queue, traced and run"
    );
    let mut objects = BTreeMap::new();
    for (traced, ran) in traced.iter().flatten().zip(ran.iter().flatten()) {
        let object = *objects.entry(traced.code).or_insert(ran.code);
        let is_on_time = |end: usize| traced.times[end].abs_diff(ran.times[end]) < CLOCK_ERROR_NS;
        assert!(
            (traced.gpu, traced.grid, object) == (ran.gpu, ran.grid, ran.code)
                && is_on_time(0)
                && is_on_time(1),
            "traced {traced:?}, but ran {ran:?}"
        );
    }
}

/// The trace and the log number their queues differently, so queues are sorted by what they hold.
fn by_queue(
    rows: &[Row],
    queue: &str,
    order: &str,
    kernel: impl Fn(&Row) -> Kernel,
) -> Vec<Vec<Kernel>> {
    let mut queues = BTreeMap::<_, BTreeMap<_, _>>::new();
    for row in rows {
        let kernels = queues.entry(&row[queue]).or_default();
        let earlier = kernels.insert(number(row, order), kernel(row));
        assert!(earlier.is_none(), "twice: {row:?}");
    }
    let mut queues = Vec::from_iter(
        queues
            .into_values()
            .map(|it| Vec::from_iter(it.into_values())),
    );
    // Threads that share a queue may get their dispatch IDs in another order than their slots.
    (queues.iter_mut()).for_each(|kernels| kernels.sort_by_key(|it| it.grid));
    queues.sort_by_cached_key(|kernels| {
        let grids = Vec::from_iter(kernels.iter().map(|it| it.grid));
        (kernels[0].gpu, grids, kernels[0].times)
    });
    queues
}
