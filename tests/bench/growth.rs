//! What very many threads, processes, libraries, ranges and names cost, at one and ten times a size.

use std::fs;
use std::time::Duration;

use roctap_tests::{Build, Rocr, Scratch, gpu_kernels, prefix};

use crate::measure::{interleaved, printed, seconds};
use crate::table::{begin, row};
use crate::workloads::{RAW, build};

pub fn run() {
    begin("Growth");
    for (case, scenario, count) in [
        (
            "Short threads, beside 256 that stay",
            "threads N 256",
            10_000,
        ),
        ("Short processes", "forks N", 300),
    ] {
        compare(case, count, "MB of trace", |count| {
            let scratch = trace(scenario, count);
            let files = fs::read_dir(scratch.raw_trace()).unwrap();
            files
                .map(|it| it.unwrap().metadata().unwrap().len())
                .sum::<u64>() as f64
                / 1e6
        });
    }
    compare("Libraries opened", 300, "ms added", added_to_opening);
    for (case, scenario) in [
        ("Started ranges open at once", "started_ranges N N"),
        ("Nested ranges", "nested N"),
        ("Different messages", "late_name N"),
    ] {
        let measured = [100_000, 1_000_000].map(|count| read(&trace(scenario, count), "summary"));
        let measure = |count| measured[usize::from(count > 100_000)];
        compare(case, 100_000, "s in `summary`", |count| measure(count).0);
        compare(case, 100_000, "MiB in `summary`", |count| measure(count).1);
    }
    analyze("Events of HIP launches", 1_000_000, launches);
    analyze("Ranks", 100, ranks);
}

fn analyze(case: &str, small: u64, traced: fn(u64) -> Scratch) {
    let measured = [small, 10 * small].map(|count| read(&traced(count), "analyze"));
    let measure = |count| measured[usize::from(count > small)];
    compare(case, small, "s in `analyze`", |count| measure(count).0);
    compare(case, small, "MiB in `analyze`", |count| measure(count).1);
}

/// A launch is five events: its call, two calls that the compiler adds, and its kernel's two ends.
fn launches(events: u64) -> Scratch {
    let program = Build::fixture("gpu/launches.hip")
        .hip_cpp(&Rocr::newest().unwrap())
        .program();
    let scratch = Scratch::new();
    let command = scratch.trace(
        &[RAW, &["--hip-trace", "--kernel-trace", "--summary=no"]].concat(),
        program,
    );
    let command = command
        .args(["flood", "1", &(events / 5).to_string()])
        .standin_gpu();
    command.timeout(Duration::from_secs(600)).succeed();
    scratch
}

/// Each has a trace of its own, with 16 kernels, 32 copies and about 700 calls.
fn ranks(count: u64) -> Scratch {
    let program = Build::fixture("demo/pipeline.c")
        .clang_openmp()
        .rocr(&Rocr::system())
        .program();
    let scratch = Scratch::new();
    for rank in 0..count {
        let command = scratch
            .trace(&[RAW, &["--summary=no"]].concat(), &program)
            .arg(gpu_kernels("gfx90a"));
        command
            .env("PMI_RANK", rank.to_string())
            .standin_gpu()
            .succeed();
    }
    scratch
}

fn compare(case: &str, count: u64, unit: &str, measure: impl Fn(u64) -> f64) {
    let [small, large] = [count, 10 * count].map(measure);
    let case = format!("{case}: {count} and {}", 10 * count);
    row(
        &case,
        &format!("{small:.2} and {large:.2} {unit}"),
        &format!("{:.1} times", large / small),
        "linear",
    );
}

fn trace(scenario: &str, count: u64) -> Scratch {
    let program = Build::fixture("markers/many.c")
        .installed()
        .flag("-lrocprofiler-sdk-roctx")
        .program();
    let scratch = Scratch::new();
    let command = scratch.trace(&[RAW, &["--summary=no"]].concat(), program);
    command
        .args(scenario.replace('N', &count.to_string()).split(' '))
        .succeed();
    scratch
}

/// The seconds and the peak of memory.
fn read(scratch: &Scratch, verb: &str) -> (f64, f64) {
    let timed = scratch.command("time").args(["-f", "%M", "-o", "peak"]);
    let time = seconds(timed.arg(prefix().join("bin/roctap")).args([verb, "out"]));
    (
        time,
        printed(&scratch.command("cat").arg("peak").succeed(), 0) / 1024.0,
    )
}

fn added_to_opening(count: u64) -> f64 {
    let (scratch, program) = (Scratch::new(), build("libraries.c").program());
    let library = Build::text("empty.c", "int value;\n").library();
    for number in 0..count {
        fs::copy(&library, scratch.join(format!("{number}.so"))).unwrap();
    }
    let time =
        |command: roctap_tests::Cmd| printed(&command.arg(count.to_string()).succeed(), 0) / 1e6;
    let [untraced, traced] = interleaved(
        9,
        [&|| time(scratch.command(&program)), &|| {
            time(scratch.trace(RAW, &program))
        }],
    );
    traced - untraced
}
