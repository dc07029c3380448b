//! The driver stand-in, without roctap: when this fails, other failures say little.

use roctap_tests::{Build, Rocr, Scratch};

#[test]
fn every_rocr_release_runs_on_it() {
    let scratch = Scratch::new();
    for rocr in Rocr::all() {
        let program = Build::fixture("standin/gpu.c").rocr(&rocr).program();
        let cpu = scratch.command(&program).standin().succeed();
        assert_eq!(cpu.stdout, "cpu\n", "{cpu}");
        let gpu = scratch.command(&program).standin_gpu().succeed();
        assert_eq!(gpu.stdout, "cpu\ngfx90a\n", "{gpu}");
    }
}
