//! All that `roctap-gen emit` writes.

use crate::diagnostic::Result;
use crate::model::Model;
use crate::output::MARKER;
use crate::{Files, c, rust};

/// The C headers, and under `rust/` the Rust that a build generates, formatted for reading.
pub fn everything(model: &Model) -> Result<Files> {
    let mut files = c::generate(model)?;
    for (name, text) in rust::generate(model) {
        let text = if name.ends_with(".rs") {
            let file = syn::parse_file(&text).expect("generated Rust parses");
            format!("// {MARKER}\n{}", prettyplease::unparse(&file))
        } else {
            text
        };
        files.insert(format!("rust/{name}"), text);
    }
    Ok(files)
}
