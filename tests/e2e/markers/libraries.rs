//! roctap's marker libraries and headers, AMD's libraries in their place, and SDK tools.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use roctap_tests::{Build, Rocr, Scratch, abi, counts, debian_library, prefix};

use super::{ROCTX, build, marker};
use crate::sdk::{command, run_scenarios};
use crate::sdk_abi::c_assertions;

fn own_library() -> PathBuf {
    prefix().join("lib/librocprofiler-sdk-roctx.so.1")
}

fn old_library() -> Option<PathBuf> {
    debian_library("libroctx64-4", "trixie", "libroctx64.so.4")
}

fn registering_library() -> PathBuf {
    let library = |name: &str, build: Build| {
        let build = build.include(prefix().join("include"));
        build
            .flags(["-shared", "-fPIC", &format!("-Wl,-soname,{name}")])
            .output(name)
    };
    let source = Build::fixture("markers/registering.c");
    let register = library(
        "librocprofiler-register.so.0",
        source.clone().flag("-DREGISTER"),
    );
    let source = source
        .library_folder(register.parent().unwrap())
        .flag("-l:librocprofiler-register.so.0");
    library("librocprofiler-sdk-roctx.so.1", source)
}

fn linked_to(library: &Path) -> PathBuf {
    let build = Build::fixture("markers/linked.c").include(prefix().join("include"));
    let name = format!("-l:{}", library.file_name().unwrap().display());
    build
        .library_folder(library.parent().unwrap())
        .flag(name)
        .program()
}

#[track_caller]
fn assert_each_once(scratch: &Scratch) {
    let expected = ["roctxMarkA", "roctxThreadRangeA", "roctxProcessRangeA"].map(|it| (it, 1));
    assert_eq!(scratch.recorded().counts(), counts(expected));
}

#[test]
fn a_program_is_traced_whichever_roctx_it_was_linked_to() {
    let libraries = [
        (Some(own_library()), 0),
        (Some(registering_library()), 0),
        (old_library(), 5),
    ];
    for (library, heard) in libraries
        .into_iter()
        .filter_map(|(library, heard)| Some((library?, heard)))
    {
        let scratch = Scratch::new();
        let output = scratch
            .trace(&["--marker-trace"], linked_to(&library))
            .succeed();
        assert_eq!(output.stdout, format!("id 1, heard {heard}\n"));
        assert_each_once(&scratch);
    }
}

#[test]
fn libraries_loaded_late_and_side_by_side_keep_their_ranges_apart() {
    let program = Build::fixture("markers/loaded.c").program();
    for new in [own_library(), registering_library()] {
        let libraries: Vec<_> = old_library().into_iter().chain([new]).collect();
        let scratch = Scratch::new();
        scratch
            .trace(&["--marker-trace"], &program)
            .args(&libraries)
            .succeed();
        let recorded = scratch.recorded();
        let ranges: Vec<_> = libraries
            .iter()
            .map(|it| marker(&recorded, it.to_str().unwrap()))
            .collect();
        assert!(
            ranges.is_sorted_by(|outer, inner| outer.start < inner.start && inner.end < outer.end)
        );
    }
}

#[test]
fn tools_hear_calls_and_ranges() {
    let (scratch, rocr) = (Scratch::new(), Rocr::system());
    let program = build("tool.c")
        .flags(["-lrocprofiler-sdk", ROCTX])
        .rocr(&rocr)
        .program();
    run_scenarios(|| command(&scratch, &program, &rocr));
}

#[test]
fn a_listed_tool_is_loaded_and_works_beside_the_recorder() {
    let tool = build("listed_tool.c")
        .flags(["-lrocprofiler-sdk", ROCTX])
        .library();
    let (scratch, program) = (Scratch::new(), linked_to(&own_library()));
    for command in [
        scratch.command(&program),
        scratch.trace(&["--exclude", "roctxGetThreadId"], &program),
    ] {
        let output = command.env("ROCP_TOOL_LIBRARIES", &tool).succeed();
        assert_eq!(output.stdout, "1 3 0 2 4 id 1, heard 0\n");
    }
    assert_each_once(&scratch);
}

#[test]
fn headers_and_symbols_are_amds() {
    let roctx = [
        "rocprofiler-sdk-roctx/roctx.h",
        "rocprofiler-sdk-roctx/api_trace.h",
        "rocprofiler-sdk/marker.h",
    ];
    let systems = [
        "rocprofiler-systems/annotation.h",
        "rocprofiler-systems/user.h",
    ];
    let is_roctx = |header: Option<&str>| {
        header.is_some_and(|it| it.contains("roctx/") || it.contains("marker/"))
    };
    let (sdk, rocprofsys) = (
        abi("rocprofiler-sdk-1.0.json"),
        abi("rocprofsys-annotation.json"),
    );
    for (headers, checks) in [
        (&roctx[..], c_assertions(&sdk, is_roctx, "ROCTX")),
        (
            &systems[..],
            c_assertions(&rocprofsys, |_| true, "ROCPROFSYS"),
        ),
    ] {
        assert!(checks.len() > 90, "{}", checks.len());
        let includes: String = headers
            .iter()
            .map(|it| format!("#include <{it}>\n"))
            .collect();
        let checks: String = checks
            .iter()
            .map(|it| format!("_Static_assert({it}, \"\");\n"))
            .collect();
        Build::text("abi.c", &format!("{includes}{checks}"))
            .installed()
            .flag("-c")
            .output("abi.o");
        Build::text("abi.cpp", &includes)
            .installed()
            .flags(["-c", "-pedantic"])
            .output("abi.o");
    }

    for (facts, name) in [
        (&sdk, "librocprofiler-sdk-roctx.so.1"),
        (&rocprofsys, "librocprof-sys.so.1"),
        (&rocprofsys, "librocprof-sys-user.so.1"),
    ] {
        let list = Scratch::new()
            .command("nm")
            .current_dir(prefix().join("lib"))
            .args(["-D", "--defined-only", "-j", name]);
        let list = list.succeed().stdout;
        let found: BTreeSet<_> = list
            .lines()
            .filter(|it| *it != "roctap_offer_tables")
            .collect();
        let expected = facts["libraries"][name]["exports"].as_array().unwrap();
        assert_eq!(
            found,
            expected.iter().map(|it| it.as_str().unwrap()).collect()
        );
    }
}
