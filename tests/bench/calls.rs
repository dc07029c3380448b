//! The time that one call takes.

use tempfile::TempDir;

use crate::lttng::Lttng;
use crate::measure::{check_arrived, interleaved, printed};
use crate::table::{at_least, at_most, begin, row};
use crate::workloads::{CALLS, LOOPED_CALL, Loop, RAW};

pub fn run() {
    let work = Loop::new();
    let lttng = Lttng::start();
    let untraced = |mode| printed(&work.untraced(CALLS, mode).succeed(), 0);
    let flags = [RAW, &["--hsa-trace"]].concat();
    let in_ring = || {
        let output = work
            .traced(&[&flags, &["--ring", "64M"][..]].concat(), CALLS, "plain")
            .succeed();
        assert!(
            roctap_reader::Trace::open(&[work.scratch.raw_trace()])
                .unwrap()
                .lost()
                .is_empty()
        );
        std::fs::remove_dir_all(work.scratch.raw_trace()).unwrap();
        printed(&output, 0)
    };
    let recorded = |mode, threads: u64| {
        let traced = work.traced(&flags, CALLS, mode).arg(threads.to_string());
        printed(&work.checked(traced, CALLS * threads), 0)
    };
    let on_tmpfs = || {
        let folder = TempDir::new_in("/dev/shm").unwrap();
        let trace = work
            .scratch
            .roctap()
            .arg("trace")
            .args(&flags)
            .args(["-o", "run", "-d"])
            .arg(folder.path());
        let output = trace
            .arg(&work.program)
            .arg(CALLS.to_string())
            .arg("plain")
            .standin()
            .succeed();
        check_arrived(&folder.path().join("run.roctap"), LOOPED_CALL, CALLS);
        printed(&output, 0)
    };
    let with_tool = |mode| {
        let output = work
            .with_tool(work.untraced(CALLS, "plain"), mode)
            .succeed();
        assert_eq!(printed(&output, 2), CALLS as f64, "{output}");
        printed(&output, 0)
    };
    let [
        bare,
        floor,
        disk,
        tmpfs,
        ring,
        two,
        two_floors,
        tracepoints,
        callback,
        buffer,
        bare_tail,
        tail,
    ] = interleaved(
        7,
        [
            &|| untraced("plain"),
            &|| untraced("floor"),
            &|| recorded("plain", 1),
            &on_tmpfs,
            &in_ring,
            &|| recorded("plain", 2),
            &|| printed(&work.untraced(CALLS, "floor").arg("2").succeed(), 0),
            &|| lttng.nanoseconds_for_a_call(),
            &|| with_tool("callback"),
            &|| with_tool("buffer"),
            &|| untraced("tail"),
            &|| recorded("tail", 1),
        ],
    );

    begin("Time for a call");
    let in_floors = |case, time: f64, target: Option<f64>| {
        let target = target.map_or(String::new(), |target| at_most(time / floor, target));
        row(
            case,
            &format!("{time:.1} ns"),
            &format!("{:.2} floors", time / floor),
            &target,
        );
    };
    in_floors("Untraced", bare, None);
    in_floors("The floor", floor, None);
    in_floors("Recorder, on a disk", disk, Some(1.5));
    in_floors("Recorder, on tmpfs", tmpfs, None);
    in_floors("Recorder, `--ring 64M`", ring, Some(1.3));
    in_floors("Recorder, 99.9th percentile", tail, None);
    in_floors("Untraced, 99.9th percentile", bare_tail, None);
    in_floors("SDK, empty callback", callback, Some(2.0));
    in_floors("SDK, lossless 64 KiB buffer", buffer, Some(2.2));
    let lead = tracepoints / disk;
    row(
        "LTTng-UST",
        &format!("{tracepoints:.1} ns"),
        &format!("{lead:.2} × the recorder"),
        &at_least(lead, 4.0),
    );
    row(
        "Recorder, slower of two threads",
        &format!("{two:.1} ns"),
        &format!("{:.2} × one thread", two / disk),
        &at_most(two / disk, 1.25),
    );
    row(
        "The floor, slower of two threads",
        &format!("{two_floors:.1} ns"),
        &format!("{:.2} × one thread", two_floors / floor),
        "",
    );
}
