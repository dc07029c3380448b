//! Runs the generator over `api-defs/`, or over the folder that `ROCTAP_API_DEFS` names.

use std::process::ExitCode;

use miniz_oxide::deflate::compress_to_vec;
use roctap_codegen::{build_script, rust};

fn main() -> ExitCode {
    let workspace = build_script::workspace(1);
    build_script::run(&workspace, |model| {
        #[cfg(feature = "check-headers")]
        if let Some(headers) = build_script::path_setting(&workspace, "ROCTAP_CHECK_HEADERS") {
            println!("cargo::rerun-if-changed={}", headers.display());
            let report = roctap_codegen::import::check(model, &headers)?;
            report.refuse_conflicts()?;
            for addition in report.apis.iter().flat_map(|api| &api.additions) {
                println!(
                    "cargo::warning=newer than api-defs, so not known to roctap until `roctap-gen import`: {addition}"
                );
            }
        }

        let files = rust::generate(model);
        for (name, text) in &files {
            build_script::write(name, text.as_bytes())?;
        }
        let schema = files[rust::SCHEMA_FILE].as_bytes();
        build_script::write("schema.deflate", &compress_to_vec(schema, 6))
    })
}
