//! `librocprofiler-sdk.so.1` with tools in C and C++, on the real ROCr and libomp.

use std::path::{Path, PathBuf};

use roctap_tests::{Build, Cmd, Experimental, Rocr, Scratch, llvm, prefix};

pub fn tool(source: &str, rocr: &Rocr) -> Build {
    let build = Build::fixture(&format!("sdk/{source}")).installed();
    build
        .flags(["-Wl,--no-as-needed", "-lrocprofiler-sdk"])
        .rocr(rocr)
}

/// ROCr 5.2.3 finds no tool by itself.
pub fn command(scratch: &Scratch, program: &Path, rocr: &Rocr) -> Cmd {
    let command = scratch.command(program).standin();
    match rocr.prefix {
        None => command.env(
            "HSA_TOOLS_LIB",
            prefix().join("lib/librocprofiler-sdk.so.1"),
        ),
        Some(_) => command,
    }
}

/// Runs each scenario of a program that uses `sdk/tool.h`. roctap must give exactly the
/// warnings that it announces.
pub fn run_scenarios(command: impl Fn() -> Cmd) {
    let names = command().succeed().stdout;
    assert!(!names.is_empty());
    for name in names.lines() {
        let output = command().arg(name).succeed();
        let announced = output
            .stdout
            .lines()
            .filter_map(|line| line.strip_prefix("warns: "));
        let warnings = output
            .stderr
            .lines()
            .filter(|line| line.starts_with("roctap: "));
        assert_eq!(
            announced.clone().count(),
            warnings.clone().count(),
            "{output}"
        );
        for (part, line) in announced.zip(warnings) {
            assert!(line.contains(part), "{output}");
        }
    }
}

fn scenarios_on(source: &str, rocr: &Rocr) {
    let (scratch, program) = (Scratch::new(), tool(source, rocr).program());
    run_scenarios(|| command(&scratch, &program, rocr));
}

fn scenarios(source: &str) {
    scenarios_on(source, &Rocr::system());
}

#[test]
fn callbacks_on_every_rocr() {
    Rocr::all()
        .iter()
        .for_each(|rocr| scenarios_on("callbacks.c", rocr));
}

#[test]
fn endings() {
    scenarios_on("endings.c", &Rocr::all().pop().unwrap());
}

#[test]
fn configuration_on_every_rocr() {
    Rocr::all()
        .iter()
        .for_each(|rocr| scenarios_on("configuration.c", rocr));
}

#[test]
fn buffers() {
    scenarios("buffers.c");
}

#[test]
fn external_ids() {
    scenarios("external.c");
}

#[test]
fn names_and_arguments() {
    scenarios("names.c");
}

#[test]
fn tables() {
    scenarios("tables.cpp");
}

#[test]
fn abuse() {
    scenarios("abuse.cpp");
}

#[test]
fn agents() {
    let (scratch, program) = (Scratch::new(), tool("agents.c", &Rocr::system()).program());
    run_scenarios(|| scratch.command(&program).standin_gpu());
}

fn openmp_scenarios(build: Build) {
    let (scratch, program) = (Scratch::new(), build.program());
    run_scenarios(|| {
        scratch
            .command(&program)
            .env("LD_LIBRARY_PATH", llvm().lib())
    });
}

#[test]
fn openmp() {
    openmp_scenarios(tool("openmp.c", &Rocr::system()).clang_openmp());
}

#[test]
fn openmp_offload() {
    let build = tool("offload.c", &Rocr::system()).clang_openmp();
    openmp_scenarios(build.flag("-fopenmp-targets=x86_64-pc-linux-gnu"));
}

#[test]
fn openmp_from_gcc() {
    let program = tool("gcc_single.c", &Rocr::system())
        .flag("-fopenmp")
        .program();
    let scratch = Scratch::new();
    run_scenarios(|| {
        scratch
            .command(&program)
            .preload(llvm().lib().join("libomp.so.5"))
    });
}

#[test]
fn the_ompt_slot_goes_to_whoever_wants_it() {
    let (scratch, rocr) = (Scratch::new(), Rocr::system());
    let own = tool("own_ompt_tool.c", &rocr);
    let (library, deferring) = (own.clone().library(), own.flag("-DDEFERS").library());
    let program = tool("openmp.c", &rocr).clang_openmp().program();
    let run = |scenario| scratch.command(&program).arg(scenario);
    let sdk_first = |scenario| run(scenario).preload(prefix().join("lib/librocprofiler-sdk.so.1"));

    let loaded = sdk_first("a_tool_without_interest").preload(&library);
    assert_eq!(loaded.succeed().stdout, "own tool\n");
    let listed = run("a_tool_without_interest").env("OMP_TOOL_LIBRARIES", &library);
    assert_eq!(listed.succeed().stdout, "own tool\n");
    let displaced = run("events_scopes_and_ancestors").env("OMP_TOOL_LIBRARIES", &library);
    displaced
        .succeed()
        .expect_stderr("OMP_TOOL_LIBRARIES is ignored");
    run("events_scopes_and_ancestors")
        .preload(deferring)
        .succeed();
}

fn named_tool(name: &str) -> Build {
    let build = Build::fixture("sdk/named_tool.c").installed();
    build.flags([
        "-fvisibility=hidden",
        "-lrocprofiler-sdk",
        &format!("-DNAME=\"{name}\""),
    ])
}

fn loads(rocr: &Rocr) -> PathBuf {
    Build::fixture("sdk/loads.c").rocr(rocr).program()
}

#[test]
fn several_tools_keep_their_order() {
    let (scratch, rocr) = (Scratch::new(), Rocr::system());
    let [first, declines, leaves, last] =
        ["first", "declines", "leaves", "last"].map(|name| named_tool(name).library());
    let listed = [
        &first,
        Path::new("missing.so"),
        &declines,
        Path::new("libm.so.6"),
        &first,
    ];
    let output = command(&scratch, &loads(&rocr), &rocr)
        .env("ROCP_TOOL_LIBRARIES", std::env::join_paths(listed).unwrap())
        .preload(leaves)
        .preload(last)
        .succeed();
    let expected = "configure first 0\nconfigure declines 1\nconfigure leaves 2\nconfigure last 3\n\
        initialize first\ninitialize leaves\ninitialize last\n\
        finalize leaves 1\nfinalize first 5\nfinalize last 5\n";
    assert_eq!(output.stdout, expected);
    output.expect_stderr("missing.so, which is skipped: missing.so: cannot open");
    output.expect_stderr("libm.so.6, which is skipped: it has no rocprofiler_configure");
}

const ONE_TOOL: &str = "configure tool 0\ninitialize tool\nfinalize tool 5\n";

#[test]
fn a_tool_in_the_program_or_in_a_constructors_way() {
    for rocr in Rocr::all() {
        let scratch = Scratch::new();
        let linked = named_tool("tool").source(roctap_tests::fixture("sdk/loads.c"));
        let program = linked.flag("-lrocprofiler-sdk").rocr(&rocr).program();
        assert_eq!(
            command(&scratch, &program, &rocr).succeed().stdout,
            ONE_TOOL
        );

        let early = Build::fixture("sdk/loads.c")
            .flag("-DEARLY")
            .rocr(&rocr)
            .library();
        let empty = Build::text("empty.c", "int main(void) {}").able_to_load(&rocr);
        let run = command(&scratch, &empty.program(), &rocr).preload(early);
        assert_eq!(
            run.preload(named_tool("tool").library()).succeed().stdout,
            ONE_TOOL
        );
    }
}

#[test]
fn with_two_copies_of_the_library_a_tool_is_initialized_once() {
    let (scratch, rocr) = (Scratch::new(), Rocr::system());
    let library = prefix().join("lib/librocprofiler-sdk.so.1");
    let copy = scratch.join("libbundled.so");
    std::fs::copy(&library, &copy).unwrap();
    let output = (scratch.command(loads(&rocr)).standin())
        .env(
            "HSA_TOOLS_LIB",
            format!("{} {}", library.display(), copy.display()),
        )
        .env("ROCP_TOOL_LIBRARIES", named_tool("tool").library())
        .succeed();
    assert_eq!(output.stdout, ONE_TOOL);
}

/// With AMD's real rocprofiler-register.
#[test]
fn a_frameworks_own_sdk_gets_its_tables_under_the_recorder_too() {
    let Some(packages) = Experimental::unpack("register", &["librocprofiler-register-0"]) else {
        return;
    };
    let system = Rocr {
        prefix: Some(packages.prefix()),
        ..Rocr::system()
    };
    let part = |flag: &str, name: &str, needs: &[&Path]| {
        let build = Build::fixture("sdk/bundled.c").able_to_load(&system);
        let build = build.flags([
            flag,
            "-shared",
            "-fPIC",
            "-Wl,--no-as-needed",
            &format!("-Wl,-soname,{name}"),
        ]);
        let link =
            |build: Build, path: &&Path| build.library_folder(path.parent().unwrap()).flag(path);
        needs.iter().fold(build, link).output(name)
    };
    let register = packages.prefix().join("lib/librocprofiler-register.so.0");
    let bundled = part("-DSDK=\"bundled\"", "librocprofiler-sdk.so.1", &[]);
    let other = part("-DSDK=\"system\"", "librocprofiler-sdk.so", &[]);
    let runtime = part("-DRUNTIME", "libamdhip64.so.7", &[&register]);
    let framework = part("-DFRAMEWORK", "framework.so", &[&runtime, &bundled]);
    let program = Build::fixture("sdk/bundled.c")
        .able_to_load(&system)
        .program();
    let scratch = Scratch::new();
    for command in [
        scratch.command(&program),
        scratch.trace(&["--hip-trace"], &program),
    ] {
        let command = command
            .arg(&framework)
            .env("LD_LIBRARY_PATH", other.parent().unwrap());
        assert_eq!(command.succeed().stdout, "bundled SDK got hip\n");
    }
}

#[test]
fn a_tool_opened_after_rocr_started() {
    for rocr in Rocr::all() {
        let program = Build::fixture("sdk/plugins.c")
            .able_to_load(&rocr)
            .program();
        let scratch = Scratch::new();
        let run = scratch
            .command(&program)
            .standin()
            .args([rocr.library(), named_tool("tool").library()]);
        // At its second start, ROCr 5.2.3 would need HSA_TOOLS_LIB.
        let calls = if rocr.prefix.is_some() {
            " 10\n"
        } else {
            " 5\n"
        };
        let output = run.succeed();
        assert_eq!(output.stdout, ONE_TOOL.replace(" 5\n", calls), "{output}");
    }
}

#[test]
fn a_tool_that_starts_from_its_constructor() {
    let (scratch, rocr) = (Scratch::new(), Rocr::system());
    let source = tool("constructor.cpp", &rocr);
    let library = source.clone().library();
    let user = source.flag("-DUSER").flag(&library).library();
    let opens = Build::fixture("sdk/opens.c").program();
    for run in [
        command(&scratch, Path::new("true"), &rocr).preload(user),
        command(&scratch, &opens, &rocr).arg(library),
    ] {
        assert_eq!(run.succeed().stdout, "finalized 1000\ndestroyed\n");
    }
}

#[test]
fn tables_that_rocprofiler_register_repeats_are_wrapped_once() {
    let (scratch, rocr) = (Scratch::new(), Rocr::system());
    let (register, sdk) = (
        tool("register.c", &rocr).library(),
        prefix().join("lib/librocprofiler-sdk.so.1"),
    );
    let both = format!("\"{}\" \"{}\"", register.display(), sdk.display());
    let program = tool("tables.cpp", &rocr).program();
    for scenario in [
        "a_tool_comes_during_the_second_start",
        "a_tool_comes_between_two_starts",
    ] {
        let run = scratch.command(&program).standin().preload(&register);
        run.env("HSA_TOOLS_LIB", &both).arg(scenario).succeed();
    }
}

#[test]
fn a_tool_and_roctap_trace_both_see_every_call() {
    for rocr in Rocr::all() {
        let scratch = Scratch::new();
        let traced = scratch.trace(&[], loads(&rocr)).standin();
        let traced = traced.env(
            "HSA_TOOLS_LIB",
            prefix().join("lib/librocprofiler-sdk.so.1"),
        );
        let output = traced
            .env("ROCP_TOOL_LIBRARIES", named_tool("tool").library())
            .succeed();
        assert_eq!(output.stdout, ONE_TOOL);
        assert_eq!(scratch.recorded().counts()["hsa_signal_load_relaxed"], 5);
    }
    let (scratch, program) = (
        Scratch::new(),
        tool("openmp.c", &Rocr::system()).clang_openmp().program(),
    );
    scratch
        .trace(&[], program)
        .arg("events_scopes_and_ancestors")
        .succeed();
    assert_eq!(scratch.recorded().counts()["omp_task_create"], 10);
}

/// Instructions, unlike times, are the same on a busy machine.
#[test]
fn idle_costs_stay_within_their_budgets() {
    let (scratch, rocr) = (Scratch::new(), Rocr::system());
    let program = tool("costs.c", &rocr).program();
    let total = |scenario, rounds| -> u64 {
        let valgrind = command(&scratch, Path::new("valgrind"), &rocr).env("ROUNDS", rounds);
        let output = valgrind
            .arg("--tool=callgrind")
            .arg(&program)
            .arg(scenario)
            .succeed();
        let (_, count) = output.stderr.split_once("Collected : ").unwrap();
        count.lines().next().unwrap().parse().unwrap()
    };
    let each = |scenario| (total(scenario, "200000") - total(scenario, "100000")) / 100_000;
    assert!(each("stopped") - each("untraced") <= 25);
    assert!(each("push_and_pop") <= 120);
}

#[test]
fn the_guides_tool_works() {
    let guide = include_str!("../../docs/sdk-guide.md");
    let block = |language| {
        let (_, rest) = guide.split_once(&format!("```{language}\n")).unwrap();
        rest.split_once("```").unwrap().0
    };
    let library = Build::text("tool.c", block("c"))
        .installed()
        .flag("-lrocprofiler-sdk")
        .library();
    let (scratch, rocr) = (Scratch::new(), Rocr::system());
    let output = command(&scratch, &loads(&rocr), &rocr)
        .preload(library)
        .succeed();
    assert_eq!(output.stderr, block("text"));
}

#[test]
fn cmake_and_pkg_config_find_the_library() {
    let (scratch, source) = (Scratch::new(), roctap_tests::fixture("sdk/external.c"));
    let fixtures = roctap_tests::fixture("").display().to_string();
    scratch.write(
        "CMakeLists.txt",
        format!(
            "cmake_minimum_required(VERSION 3.16)\nproject(tool C)\n\
             find_package(rocprofiler-sdk 1.0 REQUIRED)\nfind_package(PkgConfig REQUIRED)\n\
             pkg_check_modules(sdk REQUIRED IMPORTED_TARGET rocprofiler-sdk)\n\
             include_directories(\"{fixtures}\")\nlink_libraries(hsa-runtime64)\n\
             add_executable(first {source:?})\nadd_executable(second {source:?})\n\
             target_link_libraries(first rocprofiler-sdk::rocprofiler-sdk)\n\
             target_link_libraries(second PkgConfig::sdk)\n"
        ),
    );
    let cmake = || scratch.command("cmake").env("CMAKE_PREFIX_PATH", prefix());
    cmake().args(["-B", "build"]).succeed();
    cmake().args(["--build", "build"]).succeed();
    for program in ["build/first", "build/second"] {
        let run = scratch.command(scratch.join(program));
        run.arg("a_stack_for_each_thread").succeed();
    }
}
