//! Runs the generator over `api-defs/`, or over the folder that `ROCTAP_API_DEFS` names.

use std::env::var_os;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use miniz_oxide::deflate::compress_to_vec;
use roctap_codegen::{Errors, Result, Sources, lock, rust};

fn main() -> ExitCode {
    let Err(errors) = generate() else {
        return ExitCode::SUCCESS;
    };
    eprint!("{errors}");
    ExitCode::FAILURE
}

/// A build script runs in its own crate, but people mean paths from the top of the workspace.
fn path_setting(name: &str) -> Option<PathBuf> {
    println!("cargo::rerun-if-env-changed={name}");
    var_os(name)
        .filter(|path| !path.is_empty())
        .map(|path| workspace().join(path))
}

fn workspace() -> PathBuf {
    let mut folder = PathBuf::from(var_os("CARGO_MANIFEST_DIR").expect("set by cargo"));
    folder.pop();
    folder
}

fn rerun_if_changed(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

fn generate() -> Result<()> {
    let definitions = path_setting("ROCTAP_API_DEFS").unwrap_or(workspace().join("api-defs"));
    rerun_if_changed(&definitions);
    let sources = Sources::read(&definitions)?;
    let model = sources.load()?;

    #[cfg(feature = "check-headers")]
    if let Some(headers) = path_setting("ROCTAP_CHECK_HEADERS") {
        rerun_if_changed(&headers);
        let report = roctap_codegen::import::check(&model, &headers)?;
        report.refuse_conflicts()?;
        for addition in report.apis.iter().flat_map(|api| &api.additions) {
            println!(
                "cargo::warning=newer than api-defs, so not known to roctap until `roctap-gen import`: {addition}"
            );
        }
    }

    lock::require_complete(&model, &sources)?;

    let out = PathBuf::from(var_os("OUT_DIR").expect("set by cargo"));
    let write = |name: &str, content: &[u8]| {
        let path = out.join(name);
        std::fs::write(&path, content).map_err(|error| Errors::io(&path, "write this file", error))
    };
    let files = rust::generate(&model);
    for (name, text) in &files {
        write(name, text.as_bytes())?;
    }
    let schema = files[rust::SCHEMA_FILE].as_bytes();
    write("schema.deflate", &compress_to_vec(schema, 6))
}
