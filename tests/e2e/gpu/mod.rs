//! Kernels, copies and allocations. With `ROCTAP_TEST_GPU=gfx…`, as `make check-gpu` sets it,
//! these run on that GPU and the system's ROCm in place of the stand-in.

mod agents;
mod analysis;
mod collectives;
mod cores;
mod figures;
mod findings;
mod formats;
mod hip;
mod hip_launches;
mod hip_memory;
mod hip_tools;
mod lines;
mod other_tools;
mod pictures;
mod pressure;
mod queues;
mod recorder;
mod ring;
mod rocprofv3_files;
mod rocprofv3_flags;
mod tools;

use std::path::{Path, PathBuf};

use roctap_tests::{Build, Cmd, Output, Rocr, Row, Scratch, gpu_kernels, number};
use serde_json::Value;

const KERNEL_US: u64 = 2000;
const SCALE: &str = "void nn::scale<float>(float*)";
const ACTIVITY: [&str; 3] = [
    "--kernel-trace",
    "--memory-copy-trace",
    "--memory-allocation-trace",
];

fn real_gpu() -> Option<String> {
    std::env::var("ROCTAP_TEST_GPU").ok()
}

fn processor() -> String {
    real_gpu().unwrap_or("gfx90a".into())
}

/// The system's ROCm, which is in `ROCM_PATH` where that is set for a real GPU.
fn system() -> Rocr {
    let prefix = real_gpu()
        .and(std::env::var_os("ROCM_PATH"))
        .filter(|path| !path.is_empty())
        .map(PathBuf::from);
    Rocr {
        prefix,
        ..Rocr::system()
    }
}

fn releases() -> Vec<Rocr> {
    if real_gpu().is_some() {
        vec![system()]
    } else {
        // 6.1.0 locks a mutex that it has freed when it shuts a GPU down, and sometimes hangs there.
        let all = Rocr::all().into_iter();
        all.filter(|rocr| rocr.release != "6.1.0").collect()
    }
}

fn newest() -> Rocr {
    releases().pop().unwrap()
}

fn oldest_and_newest() -> [Rocr; 2] {
    [system(), newest()]
}

/// What a program printed on stderr, but for the one signal that ROCr 7.2 leaks by itself.
fn complaints(output: &Output) -> String {
    let own_leak = "Warning: Resource leak detected by SharedSignalPool, 1 Signals leaked.\n";
    output.stderr.replace(own_leak, "")
}

/// Kernels last `microseconds`: the stand-in sees to that, or else the fixtures' kernels do.
fn on_gpu(command: Cmd, microseconds: u64) -> Cmd {
    let command = command.env("KFD_STANDIN_DISPATCH_US", microseconds.to_string());
    if real_gpu().is_some() {
        command
    } else {
        command.standin_gpu()
    }
}

fn kernels() -> PathBuf {
    gpu_kernels(&processor())
}

/// A program of `tests/fixtures/gpu` that is made of scenarios.
fn scenarios(source: &str, rocr: &Rocr) -> PathBuf {
    Build::fixture(&format!("gpu/{source}"))
        .rocr(rocr)
        .program()
}

/// Compiles HIP for this GPU alone.
fn for_this_gpu(build: Build) -> Build {
    build.flags([
        "--no-offload-arch=all".into(),
        format!("--offload-arch={}", processor()),
    ])
}

/// A program of `tests/fixtures/gpu` in HIP C++, on the newest ROCm. `None` after a skip.
fn hip_program(source: &str) -> Option<PathBuf> {
    let build = Build::fixture(&format!("gpu/{source}")).hip_cpp(&newest_with_hip()?);
    Some(for_this_gpu(build).program())
}

/// `roctap trace FLAGS` of a scenario of `steps.hip`. `None` after a skip.
fn trace_steps(scratch: &Scratch, flags: &str, scenario: &str) -> Option<Cmd> {
    let build = Build::fixture("gpu/steps.hip")
        .installed()
        .flag("-lrocprofiler-sdk-roctx");
    let program = for_this_gpu(build.hip_cpp(&newest_with_hip()?)).program();
    let command = scratch.trace(&Vec::from_iter(flags.split(' ')), program);
    Some(on_gpu(command.args(scenario.split(' ')), 50))
}

/// A program that is linked to `rccl.hip`, which stands for RCCL, and to ROCTx. `None` after a skip.
fn program_with_rccl(source: &str) -> Option<PathBuf> {
    let rocr = newest_with_hip()?;
    let build = |source: &str| {
        for_this_gpu(
            Build::fixture(&format!("gpu/{source}"))
                .hip_cpp(&rocr)
                .installed(),
        )
    };
    let library = build("rccl.hip").flags(["-shared", "-fPIC", "-Wl,-soname,librccl.so.1"]);
    let library = library.output("librccl.so.1");
    let program = build(source).library_folder(library.parent().unwrap());
    Some(
        program
            .flags(["-l:librccl.so.1", "-lrocprofiler-sdk-roctx"])
            .program(),
    )
}

/// Runs roctap with these words, none of which has a space.
#[track_caller]
fn roctap(scratch: &Scratch, words: &str) -> Output {
    scratch.roctap().args(words.split(' ')).succeed()
}

#[track_caller]
fn json_from(scratch: &Scratch, words: &str) -> Value {
    serde_json::from_str(&roctap(scratch, words).stdout).unwrap()
}

#[track_caller]
fn array(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The first process of the JSON file.
fn json_of(scratch: &Scratch) -> Value {
    let text = std::fs::read(scratch.join("out/run_results.json")).unwrap();
    serde_json::from_slice::<Value>(&text).unwrap()["rocprofiler-sdk-tool"][0].take()
}

fn newest_with_hip() -> Option<Rocr> {
    real_gpu().map_or_else(Rocr::newest, |_| Some(system()))
}

fn work(rocr: &Rocr) -> PathBuf {
    scenarios("work.c", rocr)
}

/// `roctap trace -f csv FLAGS` of a scenario.
fn trace(
    scratch: &Scratch,
    flags: &[&str],
    program: &Path,
    scenario: &str,
    microseconds: u64,
) -> Cmd {
    let command = scratch.trace(&[&["-f", "csv"], flags].concat(), program);
    on_gpu(command.arg(kernels()).arg(scenario), microseconds)
}

fn duration(row: &Row) -> u64 {
    number(row, "End_Timestamp") - number(row, "Start_Timestamp")
}

/// Each row as its cells in these columns, with spaces between.
fn cells(rows: &[Row], columns: &str) -> Vec<String> {
    let line = |row: &Row| {
        columns
            .split(' ')
            .map(|column| &*row[column])
            .collect::<Vec<_>>()
            .join(" ")
    };
    rows.iter().map(line).collect()
}

fn sorted(mut rows: Vec<Row>, column: &str) -> Vec<Row> {
    rows.sort_by_key(|row| number(row, column));
    rows
}

/// The lines of a fixture's output that are two numbers.
fn pairs(output: &str) -> Vec<(u64, u64)> {
    let pair = |(first, second): (&str, &str)| (first.parse().unwrap(), second.parse().unwrap());
    output
        .lines()
        .filter_map(|line| line.split_once(' '))
        .map(pair)
        .collect()
}

/// ROCr's translation of the GPU's clock is good to a fraction of this.
#[track_caller]
fn assert_lasts(nanoseconds: u64, microseconds: u64) {
    assert!(
        nanoseconds >= microseconds * 990,
        "{nanoseconds} ns for {microseconds} us"
    );
}
