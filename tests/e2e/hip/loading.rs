//! However a program finds HIP's functions, each call is recorded once and nothing else changes.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::PathBuf;

use roctap_tests::{Build, Cmd, Recorded, Rocr, Scratch, counts};

use super::{as_hip_library, releases};

const FLAGS: &[&str] = &["--hip-trace", "-f", "csv"];

fn loading(scratch: &Scratch, rocr: &Rocr, way: &str) -> Cmd {
    let build = Build::fixture("hip/loading.c").able_to_load(rocr);
    scratch.trace(FLAGS, build.program()).arg(way)
}

fn calls_of(rocr: &Rocr, way: &str, library: impl AsRef<OsStr>) -> BTreeMap<String, usize> {
    let scratch = Scratch::new();
    loading(&scratch, rocr, way)
        .arg(library)
        .standin_gpu()
        .succeed();
    scratch.recorded().counts()
}

fn small(release: u32) -> PathBuf {
    let build =
        Build::fixture("hip/small.c").flags([format!("-DDEVICE={release}0"), "-Wl,-z,lazy".into()]);
    as_hip_library(build, &format!("libamdhip64.so.{release}"))
}

#[test]
fn every_way_of_linking() {
    let ways: [&[&str]; 5] = [
        &["-Wl,-z,lazy"],
        &["-Wl,-z,now"],
        &["-fno-plt"],
        &["-fno-pie", "-no-pie"],
        &["-pg"],
    ];
    for (rocr, flags) in releases().flat_map(|rocr| ways.map(|flags| (rocr.clone(), flags))) {
        let (scratch, program) = (
            Scratch::new(),
            Build::fixture("hip/linked.c")
                .flags(flags)
                .hip(&rocr)
                .program(),
        );
        let traced = scratch.trace(FLAGS, &program).standin_gpu().succeed();
        assert_eq!(
            scratch.recorded().counts(),
            counts([("hipGetDeviceCount", 3)]),
            "{flags:?}"
        );
        assert_eq!(
            traced.stdout,
            scratch.command(&program).standin_gpu().succeed().stdout
        );
    }
}

#[test]
fn behind_another_tracer() {
    let (scratch, program) = (
        Scratch::new(),
        Build::fixture("hip/linked.c")
            .hip(&Rocr::system())
            .program(),
    );
    let interposer = Build::fixture("hip/interposer.c").library();
    let output = scratch
        .trace(FLAGS, program)
        .preload(interposer)
        .standin_gpu()
        .succeed();
    assert_eq!(output.stdout.matches("interposed").count(), 3);
    assert_eq!(
        scratch.recorded().counts(),
        counts([("hipGetDeviceCount", 3)])
    );
}

#[test]
fn dlopen_and_dlsym() {
    for rocr in releases() {
        let expected = counts([("hipGetDeviceCount", 1), ("hipGetDevicePropertiesR0000", 1)]);
        assert_eq!(
            calls_of(
                &rocr,
                "real",
                rocr.library().with_file_name("libamdhip64.so")
            ),
            expected
        );
    }
}

#[test]
fn constructors_of_a_library_that_brings_hip_with_it() {
    for rocr in releases() {
        let plugin = Build::fixture("hip/plugin.cpp")
            .hip_language()
            .hip(&rocr)
            .library();
        let names = [
            "__hipRegisterFatBinary",
            "__hipRegisterFunction",
            "__hipPushCallConfiguration",
            "__hipPopCallConfiguration",
            "hipLaunchKernel",
            "hipDeviceSynchronize",
            "__hipUnregisterFatBinary",
        ];
        assert_eq!(
            calls_of(&rocr, "plugin", plugin),
            counts(names.map(|name| (name, 1)))
        );
    }
}

#[test]
fn a_program_without_hip_finds_none() {
    loading(&Scratch::new(), &Rocr::system(), "without").succeed();
}

#[test]
fn closed_and_loaded_again() {
    assert_eq!(
        calls_of(&Rocr::system(), "again", small(1)),
        counts([("hipGetDevice", 3), ("hipGetDeviceCount", 3)])
    );
}

#[test]
fn many_first_calls_at_once() {
    assert_eq!(
        calls_of(&Rocr::system(), "race", small(1)),
        counts([("hipTexRefSetMipmapLevelClamp", 8)])
    );
}

#[test]
fn a_second_hip_keeps_its_own_functions_and_is_reported() {
    let scratch = Scratch::new();
    let output = loading(&scratch, &Rocr::system(), "two")
        .args([small(1), small(2)])
        .succeed();
    output.expect_stderr("only the first is traced");
    assert_eq!(
        Recorded::read(&scratch.raw_trace())
            .only("hipGetDevice")
            .outs[0]
            .2,
        "a"
    );
}
