//! A run that records nothing says why, in one line.

use std::ffi::OsStr;

use roctap_tests::{Build, Scratch};

use crate::programs;

#[track_caller]
fn assert_hint(program: impl AsRef<OsStr>, words: &str) {
    let output = Scratch::new().trace(&["-f", "csv"], program).succeed();
    let lines = output.stderr.lines();
    let hints: Vec<_> = lines
        .filter(|it| it.contains("nothing was recorded"))
        .collect();
    assert!(
        matches!(hints[..], [one] if one.contains(words)),
        "{output}"
    );
}

#[test]
fn libgomp() {
    assert_hint(
        Build::fixture("openmp/constructs.c")
            .flag("-fopenmp")
            .program(),
        "--libomp",
    );
}

#[test]
fn no_rocr() {
    assert_hint("true", "no ROCr");
}

#[test]
fn a_static_program() {
    assert_hint(
        Build::text("empty.c", "int main(void) {}\n")
            .flag("-static")
            .program(),
        "static",
    );
}

#[test]
fn a_run_that_records_has_no_hint() {
    let scratch = Scratch::new();
    let run = scratch.trace(&[], programs::hsa("hsa/marks.c")).arg("1");
    let output = run.standin().succeed();
    assert!(!output.stderr.contains("nothing was recorded"), "{output}");
}

#[test]
fn a_program_that_cannot_run_gets_the_shells_status_and_no_trace() {
    let scratch = Scratch::new();
    scratch.write("plain-file", "");
    for (program, code) in [("./missing", 127), ("./plain-file", 126)] {
        scratch
            .trace(&[], program)
            .run()
            .expect_code(code)
            .expect_stderr(program);
        assert!(!scratch.raw_trace().exists());
    }
}
