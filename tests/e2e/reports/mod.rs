//! Reading traces: the exported formats, the terminal's reports, the flags, and whole jobs.

mod flags;
mod formats;
mod jobs;
mod names;
mod rocprofv3;
mod terminal;

use std::path::{Path, PathBuf};

use roctap_tests::{Build, Output, Rocr, Scratch};
use serde_json::Value;

const ALL_FORMATS: [&str; 5] = ["-f", "pftrace", "csv", "json", "rocpd"];

fn program(fixture: &str) -> PathBuf {
    Build::fixture(fixture).rocr(&Rocr::system()).program()
}

fn trace_marks(scratch: &Scratch, flags: &[&str], count: usize) -> Output {
    let run = scratch.trace(flags, program("hsa/marks.c"));
    run.arg(count.to_string()).standin().succeed()
}

fn trace_mixed(scratch: &Scratch, flags: &[&str]) -> Output {
    let build = Build::fixture("reports/mixed.c").clang_openmp();
    scratch
        .trace(flags, build.rocr(&Rocr::system()).program())
        .standin()
        .succeed()
}

/// Runs roctap with these words, none of which has a space.
#[track_caller]
fn roctap(scratch: &Scratch, words: &str) -> Output {
    scratch.roctap().args(words.split(' ')).succeed()
}

#[track_caller]
fn summary_rows(scratch: &Scratch, words: &str) -> Vec<Value> {
    let text = roctap(scratch, &format!("summary --json {words}")).stdout;
    array(&serde_json::from_str::<Value>(&text).unwrap()["rows"]).to_vec()
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[track_caller]
fn array(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn files_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<String> = entries
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}
