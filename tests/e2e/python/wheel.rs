//! A wheel that is packed from the installed prefix. `make wheel` differs only in the C library
//! that it links to.

use std::fs;
use std::path::PathBuf;

use roctap_tests::{Build, Cmd, Scratch, prefix};

use super::{markers, pythons};

const PROGRAM: &str = "import roctap\nwith roctap.range('step'): roctap.mark('halfway')";

fn pack(scratch: &Scratch) -> Cmd {
    let prefix = format!("WHEEL_PREFIX={}", prefix().display());
    let folder = format!("WHEEL_FOLDER={}", scratch.join("dist").display());
    Cmd::make().args(["pack-wheel", &prefix, &folder])
}

/// The second number of the latest glibc whose symbols any file in `folder` needs.
fn glibc_needed(scratch: &Scratch, folder: &str) -> u32 {
    let find = scratch.command("find").args([folder, "-type", "f"]);
    let find = find.args("( -name roctap -o -name lib*ro*.so* ) -exec objdump -p {} +".split(' '));
    let headers = find.succeed().stdout;
    let number = |rest: &str| rest.split(['.', '\n']).next()?.parse().ok();
    headers.split(" GLIBC_2.").filter_map(number).max().unwrap()
}

// One test, since packing takes seconds.
#[test]
fn it_installs_in_a_fresh_environment_and_traces_a_program() {
    let scratch = Scratch::new();
    pack(&scratch).succeed();
    let mut wheels = fs::read_dir(scratch.join("dist")).unwrap();
    let wheel = wheels.next().unwrap().unwrap().path();

    let create = scratch.command(pythons().pop().unwrap());
    create.args(["-m", "venv", "venv"]).succeed();
    let [pip, python, roctap] =
        ["pip", "python", "roctap"].map(|it| scratch.join("venv/bin").join(it));
    let install = scratch.command(pip).args(["install", "--no-index"]);
    install.arg(&wheel).succeed();

    let trace = scratch.command(roctap).trace(&[], &python);
    trace.args(["-c", PROGRAM]).succeed();
    assert_eq!(markers(&scratch.recorded()), ["step", "step/halfway"]);
    assert!(
        !scratch.join(".cache/roctap").exists(),
        "it did not use its own recorder"
    );

    // A tool that is built against the package hears the module, with no `roctap trace`.
    let where_is = ["-c", "import roctap; print(roctap.__path__[0], end='')"];
    let package = PathBuf::from(scratch.command(&python).args(where_is).succeed().stdout);
    assert!(package.join("py.typed").exists());
    let tool = Build::fixture("markers/listed_tool.c")
        .include(package.join("include"))
        .library_folder(package.join("lib"))
        .flags([
            "-l:librocprofiler-sdk.so.1",
            "-l:librocprofiler-sdk-roctx.so.1",
        ]);
    let with_tool = scratch
        .command(&python)
        .env("ROCP_TOOL_LIBRARIES", tool.library());
    assert_eq!(with_tool.args(["-c", PROGRAM]).succeed().stdout, "1 0 2 ");

    let name = wheel.file_name().unwrap().to_str().unwrap();
    let (_, tag) = name.split_once("-py3-none-").unwrap();
    let (_, promised) = tag.split_once("manylinux_2_").unwrap();
    let promised: u32 = promised.split('_').next().unwrap().parse().unwrap();
    assert!(glibc_needed(&scratch, "venv") <= promised, "{name}");

    // Rust's standard library needs a later one than this.
    let refused = pack(&scratch).arg("PLATFORM=manylinux_2_5_x86_64").run();
    refused
        .expect_code(2)
        .expect_stderr("too-recent versioned symbols");
}
