//! `--kokkos-trace`, with Debian's Kokkos.

use roctap_tests::Experimental;

use super::*;

#[test]
fn kernels_regions_sections_and_events_become_markers() {
    let Some(packages) = Experimental::unpack("kokkos", &["libkokkos-dev"]) else {
        return;
    };
    let libraries = Rocr {
        prefix: Some(packages.prefix()),
        ..Rocr::system()
    };
    let build = Build::fixture("markers/kokkos.cpp")
        .able_to_load(&libraries)
        .flag("-isystem")
        .flag(packages.root.join("usr/include/kokkos"));
    let program = build
        .flags([
            "-std=c++20",
            "-fopenmp",
            "-O0",
            "-lkokkoscore",
            "-Wl,--allow-shlib-undefined",
        ])
        .program();
    let scratch = Scratch::new();
    let output = scratch
        .trace(&["--kokkos-trace", "--hip-trace"], &program)
        .succeed();
    assert!(output.stdout.ends_with("4950\n"), "{output}");
    let recorded = scratch.recorded();
    let [solve, fill, sum, event, section] =
        ["solve", "fill", "add up", "solved", "a section"].map(|it| marker(&recorded, it));
    assert_eq!([fill.parent, sum.parent, event.parent], [solve.id; 3]);
    assert!(section.start < solve.start && section.end < solve.end && section.end > event.start);

    let other_tool = scratch
        .trace(&["--kokkos-trace"], &program)
        .env("KOKKOS_TOOLS_LIBS", "libkp_timer.so");
    other_tool
        .run()
        .expect_code(125)
        .expect_stderr("KOKKOS_TOOLS_LIBS names another");
}
