//! Start-up time, memory, bytes on disk, and the slowdown of a real application.

use std::cell::Cell;
use std::fs;
use std::time::Duration;

use roctap_reader::Trace;
use roctap_tests::{Cmd, Scratch, llvm};
use rustix::time::{ClockId, clock_gettime};

use crate::measure::{interleaved, printed, seconds};
use crate::table::{at_most, begin, row};
use crate::workloads::{CALLS, Loop, RAW};

pub fn run() {
    let work = Loop::new();
    begin("Footprint");

    let traced = |measure: fn(Cmd) -> f64| {
        let time = measure(work.traced(RAW, 1, "clock"));
        fs::remove_dir_all(work.scratch.raw_trace()).unwrap();
        time
    };
    let through_env = || {
        let env = work.scratch.command("env").arg(&work.program);
        seconds_to_first_call(env.args(["1", "clock"]).standin())
    };
    let [direct, through_env, first_call, whole, traced_whole] = interleaved(
        101,
        [
            &|| seconds_to_first_call(work.untraced(1, "clock")),
            &through_env,
            &|| traced(seconds_to_first_call),
            &|| seconds(work.untraced(1, "clock")),
            &|| traced(seconds),
        ],
    );
    let added = |time: f64| format!("{:.2} ms added", time * 1e3);
    let ratio = (first_call - direct) / (through_env - direct);
    row(
        "From launch to the first call, through `env`",
        &added(through_env - direct),
        "",
        "",
    );
    row(
        "The same through `roctap trace`",
        &added(first_call - direct),
        &format!("{ratio:.1} × what `env` adds"),
        &at_most(ratio, 2.0),
    );
    row(
        "From launch to the end of the summary",
        &added(traced_whole - whole),
        "",
        "",
    );

    let memory = |case, count: u64, threads: u64, target: f64| {
        let untraced = work
            .untraced(count, "plain")
            .arg(threads.to_string())
            .succeed();
        let traced = work.checked(
            work.traced(RAW, count, "plain").arg(threads.to_string()),
            count * threads,
        );
        let (untraced, traced) = (printed(&untraced, 1) / 1024.0, printed(&traced, 1) / 1024.0);
        let (added, ratio) = (
            traced - untraced,
            format!("{:.2} × untraced", traced / untraced),
        );
        row(
            case,
            &format!("{added:.2} MiB added"),
            &ratio,
            &at_most(added, target),
        );
    };
    memory("Peak memory, one call", 1, 1, 4.0);
    memory("Peak memory, a million calls", CALLS / 10, 1, 16.0);
    memory("Peak memory, ten million calls", CALLS, 1, 16.0);
    memory(
        "Peak memory, ten million calls on each of two threads",
        CALLS,
        2,
        20.0,
    );

    work.traced(RAW, CALLS, "plain").succeed();
    let files = fs::read_dir(work.scratch.raw_trace()).unwrap();
    let bytes = files
        .map(|file| file.unwrap().metadata().unwrap().len())
        .sum::<u64>() as f64
        / CALLS as f64;
    row(
        "Raw trace, a call",
        &format!("{bytes:.2} bytes"),
        "",
        &at_most(bytes, 32.0),
    );

    real_application();
}

fn seconds_to_first_call(command: Cmd) -> f64 {
    let launch = Duration::try_from(clock_gettime(ClockId::Monotonic)).unwrap();
    printed(&command.succeed(), 0) / 1e9 - launch.as_secs_f64()
}

/// GraphicsMagick runs on LLVM's runtime both times, so that only tracing differs.
fn real_application() {
    const CONVERT: &str = "convert -size 2000x2000 gradient:red-blue -blur 0x12 -rotate 17 -swirl 90 -resize 50% null:";
    let scratch = Scratch::new();
    let libomp = llvm().lib().join("libomp.so.5");
    let recorded = Cell::new(0);
    let [untraced, traced] = interleaved(
        21,
        [
            &|| {
                seconds(
                    scratch
                        .command("gm")
                        .args(CONVERT.split(' '))
                        .preload(&libomp),
                )
            },
            &|| {
                let time = seconds(
                    scratch
                        .trace(RAW, "gm")
                        .args(CONVERT.split(' '))
                        .preload(&libomp),
                );
                recorded.set(Trace::open(&[scratch.raw_trace()]).unwrap().record_bytes());
                assert!(recorded.get() > 0, "gm made no OpenMP events");
                fs::remove_dir_all(scratch.raw_trace()).unwrap();
                time
            },
        ],
    );
    let percent = (traced / untraced - 1.0) * 100.0;
    let measured = format!("{traced:.2} s, {} KiB of records", recorded.get() / 1024);
    row(
        "GraphicsMagick on libomp",
        &measured,
        &format!("{percent:+.1}%"),
        &at_most(percent, 2.0),
    );
}
