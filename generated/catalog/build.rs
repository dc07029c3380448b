//! Writes the catalog of the definitions that the recorder is built from.

use std::process::ExitCode;

use roctap_codegen::{build_script, rust};

fn main() -> ExitCode {
    build_script::run(&build_script::workspace(2), |model| {
        build_script::write("catalog.rs", rust::catalog(model).as_bytes())
    })
}
