//! `roctap-gen` as a maintainer runs it, on real headers.

mod bad_definitions;
mod c_headers;
mod check;
mod emit;
mod import;
mod lock;
mod required;
mod sdk_headers;
mod sized_tables;
mod types;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use roctap_codegen::Sources;
use roctap_codegen::model::Model;
use roctap_tests::{Cmd, Output, Scratch, llvm, repository};

const LAST_CORE_SLOT: &str = "hsa_executable_iterate_program_symbols";

fn generator(scratch: &Scratch, verb: &str) -> Cmd {
    scratch
        .command(
            std::env::var_os("ROCTAP_TEST_GENERATOR")
                .unwrap_or(env!("CARGO_BIN_EXE_roctap-gen").into()),
        )
        .args(verb.split(' '))
}

fn with_headers(scratch: &Scratch, verb: &str, headers: &Path) -> Output {
    generator(scratch, verb).arg("--headers").arg(headers).run()
}

fn load(definitions: &Path) -> Model {
    Sources::read(definitions).unwrap().load().unwrap()
}

/// Everything that an import may write.
fn contents(definitions: &Path) -> (BTreeMap<String, BTreeMap<PathBuf, String>>, String) {
    let sources = Sources::read(definitions).unwrap();
    (sources.apis, sources.lock)
}

/// What a build reports of these definitions.
fn build_errors(definitions: &Path) -> String {
    let sources = Sources::read(definitions).unwrap();
    let errors = sources
        .load()
        .and_then(|model| roctap_codegen::required::for_build(&model, &sources));
    errors.err().unwrap_or_default().to_string()
}

/// The start of an error about the first line of `file` that holds `text`.
fn line_with(file: &Path, text: &str) -> String {
    let content = std::fs::read_to_string(file).unwrap();
    let line = content
        .lines()
        .position(|line| line.contains(text))
        .unwrap();
    format!("{}:{}:", file.file_name().unwrap().display(), line + 1)
}

fn sample() -> PathBuf {
    repository().join("tests/samples/definitions-1")
}

fn openmp_headers() -> PathBuf {
    let llvm = llvm();
    llvm.lib().join(format!("clang/{}/include", llvm.version))
}

/// A copy of LLVM's `omp-tools.h` to edit, in the folder `new`.
fn new_openmp_header(scratch: &Scratch) -> PathBuf {
    let text = std::fs::read(openmp_headers().join("omp-tools.h")).unwrap();
    scratch.write("new/omp-tools.h", text)
}

#[track_caller]
fn assert_has(text: &str, expected: &str) {
    assert!(text.contains(expected), "no {expected:?} in:\n{text}");
}
