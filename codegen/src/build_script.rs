//! What the build scripts of the generated crates have in common.

use std::env::var_os;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::diagnostic::{Errors, Result};
use crate::model::Model;
use crate::required;
use crate::sources::Sources;

/// Loads `api-defs/` in `workspace`, or the folder that `ROCTAP_API_DEFS` names, and hands the
/// model to `generate` if a build may use it. Errors are printed.
pub fn run(workspace: &Path, generate: impl FnOnce(&Model) -> Result<()>) -> ExitCode {
    let definitions =
        path_setting(workspace, "ROCTAP_API_DEFS").unwrap_or(workspace.join("api-defs"));
    println!("cargo::rerun-if-changed={}", definitions.display());
    let outcome = Sources::read(&definitions).and_then(|sources| {
        let model = sources.load()?;
        required::for_build(&model, &sources)?;
        generate(&model)
    });
    let Err(errors) = outcome else {
        return ExitCode::SUCCESS;
    };
    eprint!("{errors}");
    ExitCode::FAILURE
}

/// The folder that is `levels` above the crate which is being built.
pub fn workspace(levels: usize) -> PathBuf {
    let folder = PathBuf::from(var_os("CARGO_MANIFEST_DIR").expect("set by cargo"));
    folder.ancestors().nth(levels).unwrap_or(&folder).into()
}

/// A build script runs in its own crate, but people mean paths from the top of the workspace.
pub fn path_setting(workspace: &Path, name: &str) -> Option<PathBuf> {
    println!("cargo::rerun-if-env-changed={name}");
    let path = var_os(name).filter(|path| !path.is_empty())?;
    Some(workspace.join(path))
}

/// Writes a file for the crate to include.
pub fn write(name: &str, content: &[u8]) -> Result<()> {
    let path = PathBuf::from(var_os("OUT_DIR").expect("set by cargo")).join(name);
    std::fs::write(&path, content).map_err(|error| Errors::io(&path, "write this file", error))
}
