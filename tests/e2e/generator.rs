//! The maintainer's round from new headers to a trace, and the installed IDs from C.
//! The verbs of `roctap-gen` have their own tests in `codegen/tests`.

use std::path::Path;
use std::time::Duration;

use roctap_format::run::{FOLDER_VARIABLE, Run};
use roctap_tests::{Build, Cmd, Output, Scratch, fixture, prefix, replace_in, repository, target};

const INVENTED_API: &str = "format: 1
api: {report: brewing, group: runtime}
flags: [{name: zymurgy-trace, help: The brewery's calls}]
functions:
  zy_brew: {returns: int, params: [int litres]}
tables:
  Brewery:
    id: 0
    domain: ZYMURGY_API
    operations: {zy_brew: 0}
    struct: zy_table_t
    prefix: size
    layouts: [{slots: {zy_brew: 8}}]
    registration: zymurgy
    libraries: [libzymurgy]
";

/// Builds the recorder from other definitions, in a target folder that is kept between runs.
fn build(definitions: &Path, headers: &Path) -> Output {
    Cmd::new(env!("CARGO"))
        .args([
            "build",
            "--locked",
            "-p",
            "roctap-recorder",
            "-p",
            "roctap-generated",
            "--target-dir",
        ])
        .arg(target().join("maintainer"))
        .env("ROCTAP_API_DEFS", definitions)
        .env("ROCTAP_CHECK_HEADERS", headers)
        .env("CARGO_INCREMENTAL", "0")
        .current_dir(repository())
        .timeout(Duration::from_secs(1800))
        .run()
}

#[test]
fn a_maintainer_adds_a_function_with_one_command_and_an_api_with_one_file() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    // So that the Rust of the awkward sample is compiled too.
    scratch.copy(
        &repository().join("tests/samples/definitions-1"),
        "api-defs",
    );
    let generator = |verb: &str| {
        scratch
            .command(prefix().join("bin/roctap-gen"))
            .args(verb.split(' '))
    };
    scratch.write("api-defs/zymurgy/api.yaml", INVENTED_API);
    generator("lock").succeed();
    let appended =
        scratch.hsa_headers_with_slot("appended", "hsa_executable_iterate_program_symbols");
    let inserted = scratch.hsa_headers_with_slot("inserted", "hsa_init");

    let moved = "hsa_shut_down moved from offset 24 to 32";
    generator("import --headers inserted")
        .run()
        .expect_code(1)
        .expect_stderr(moved);
    build(&definitions, &inserted)
        .expect_code(101)
        .expect_stderr(moved);

    generator("import --headers appended").succeed();
    // Headers that are newer still only cause a warning.
    let newer = scratch.copy(&appended, "newer");
    replace_in(
        &newer.join("hsa/hsa_api_trace.h"),
        "hsa_brand_new_fn;",
        "hsa_brand_new_fn; void (*hsa_newer_fn)();",
    );
    build(&definitions, &newer)
        .expect_code(0)
        .expect_stderr("CoreApiTable.hsa_newer at offset 1024");

    // A trace describes itself, so the installed command can run and read the new recorder.
    let program = Build::fixture("generator/newer_rocr.cpp")
        .flag("-isystem")
        .flag(&appended)
        .program();
    let recorder = target().join("maintainer/debug/libroctap_recorder.so");
    scratch
        .trace(&["--hsa-trace"], "env")
        .arg(format!("LD_PRELOAD={}", recorder.display()))
        .arg(program)
        .succeed();
    let printed = scratch
        .roctap()
        .arg("print")
        .arg(scratch.raw_trace())
        .succeed()
        .stdout;
    let call = "hsa_brand_new(agent=0x7, extent={width=640, height=480}, scale=1.5, type=-3) = HSA_STATUS_INFO_BREAK";
    assert!(printed.contains(call), "{printed}");

    generator("emit --c-only --out include").succeed();
    let ids = Build::fixture("generator/consumer/ids.c")
        .include(scratch.join("include"))
        .program();
    assert_eq!(
        Cmd::new(ids).succeed().stdout.lines().last(),
        Some("125 hsa_brand_new")
    );

    // The command selects only the operations that it knows, so this selects the rest.
    let run = scratch.raw_trace().join(roctap_format::run::FILE_NAME);
    let mut settings: Run = bytemuck::pod_read_unaligned(&std::fs::read(&run).unwrap());
    settings.selected.fill(u8::MAX);
    std::fs::write(run, bytemuck::bytes_of(&settings)).unwrap();
    let library = Build::text(
        "zymurgy.c",
        "int zy_brew(int litres) { return 2 * litres; }",
    );
    let library = library.flag("-Wl,-soname,libzymurgy.so").library();
    let program = Build::text(
        "brew.c",
        "int zy_brew(int); int main(void) { return zy_brew(21) != 42; }",
    );
    let program = program
        .library_folder(library.parent().unwrap())
        .flag(library)
        .program();
    let traced = scratch
        .command(program)
        .env(FOLDER_VARIABLE, scratch.raw_trace());
    traced.preload(&recorder).succeed();
    let export = scratch
        .roctap()
        .args(["export", "-f", "csv", "-d", "out", "-o", "run"]);
    export.arg(scratch.raw_trace()).succeed();
    assert_eq!(scratch.csv("brewing_trace")[0]["Function"], "zy_brew");

    let imported = definitions.join("hsa/imported.yaml");
    replace_in(&imported, "hsa_brand_new: 1016", "hsa_brand_new: 1024");
    build(&definitions, &appended)
        .expect_code(101)
        .expect_stderr("table `Core`: slot `hsa_brand_new` at offset 1024");
    replace_in(&imported, "hsa_brand_new: 1024", "hsa_brand_new: 1016");
    replace_in(
        &imported,
        "hsa_init: 0\n      hsa_shut_down: 1\n",
        "hsa_init: 1\n      hsa_shut_down: 0\n",
    );
    build(&definitions, &appended)
        .expect_code(101)
        .expect_stderr("`id hsa Core hsa_init` is 1, but");
}

#[test]
fn a_moved_installation_gives_the_ids_through_pkg_config_and_cmake() {
    let scratch = Scratch::new();
    for part in ["include", "lib/pkgconfig", "lib/cmake"] {
        scratch.copy(&prefix().join(part), &format!("moved/{part}"));
    }
    let example = fixture("generator/consumer");
    let pkg_config = scratch
        .command("pkg-config")
        .env("PKG_CONFIG_PATH", scratch.join("moved/lib/pkgconfig"));
    let flags = pkg_config
        .args(["--cflags", "roctap >= 0.1"])
        .succeed()
        .stdout;
    assert!(flags.contains("moved"), "{flags}");
    let through_pkg_config = Build::file(example.join("ids.c"))
        .flags(flags.split_whitespace())
        .program();

    let cmake = scratch
        .command("cmake")
        .env("CMAKE_PREFIX_PATH", scratch.join("moved"));
    cmake.args(["-B", "build", "-S"]).arg(&example).succeed();
    scratch
        .command("cmake")
        .args(["--build", "build"])
        .succeed();

    let names =
        std::fs::read_to_string(repository().join("tests/abi/operation-names.tsv")).unwrap();
    let expected = names
        .lines()
        .filter_map(|line| line.strip_prefix("callback\t1\tHSA_CORE_API\t"));
    let expected: String = expected.map(|row| row.replace('\t', " ") + "\n").collect();
    for program in [through_pkg_config, scratch.join("build/ids")] {
        assert_eq!(Cmd::new(program).succeed().stdout, expected);
    }
}
