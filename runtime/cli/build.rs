//! Builds the recorder, its Kokkos tool and its ROCTx for the command to embed, since `cargo install` installs only executables.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const LIBRARIES: [&str; 3] = ["recorder", "kokkos", "private-roctx"];

fn main() {
    let variable = |name| PathBuf::from(env::var_os(name).expect("cargo sets it"));
    let (out, workspace) = (
        variable("OUT_DIR"),
        variable("CARGO_MANIFEST_DIR").join("../.."),
    );
    // The outer build holds the lock on its own folder. This one serves all of its profiles.
    let target = out.ancestors().nth(4).unwrap_or(&out).join("embedded");
    let is_quick = out
        .ancestors()
        .nth(3)
        .is_some_and(|it| it.ends_with("quick"));
    let profile = if is_quick { "quick" } else { "library" };
    let status = Command::new(variable("CARGO"))
        .args(["build", "--locked", "--profile", profile])
        .args(LIBRARIES.map(|name| format!("--package=roctap-{name}")))
        .arg("--target-dir")
        .arg(&target)
        .current_dir(&workspace)
        .env("CARGO_BUILD_BUILD_DIR", &target)
        .env_remove("CARGO_BUILD_TARGET")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("ROCTAP_CHECK_HEADERS")
        .status()
        .expect("cannot run cargo");
    assert!(status.success(), "the recorder did not build");

    for name in LIBRARIES {
        let library = target.join(format!("{profile}/libroctap_{}.so", name.replace('-', "_")));
        fs::copy(&library, out.join(format!("{name}.so"))).expect("the build left no library");
        watch_sources(&library.with_extension("d"), &target);
    }
    for manifest in ["Cargo.toml", "Cargo.lock"] {
        println!(
            "cargo::rerun-if-changed={}",
            workspace.join(manifest).display()
        );
    }
    println!("cargo::rerun-if-env-changed=ROCTAP_API_DEFS");
}

/// Cargo lists what a library was built from as a make rule.
fn watch_sources(rule: &Path, target: &Path) {
    let rule = fs::read_to_string(rule).expect("the recorder's build left no list of sources");
    for source in rule.replace("\\ ", "\0").split_whitespace().skip(1) {
        let source = source.replace('\0', " ");
        // A generated file is newer than this run's start, so it would always cause a second run.
        if !Path::new(&source).starts_with(target) {
            println!("cargo::rerun-if-changed={source}");
        }
    }
}
