//! The definition loader, and the generator on whatever the loader accepts. A NUL separates files.
#![no_main]

use roctap_codegen::{Sources, rust};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let names = ["api.yaml", "imported.yaml", "more.json"];
    let mut texts = text.split('\0').map(String::from);
    let files = names.into_iter().map(Into::into).zip(&mut texts).collect();
    let sources = Sources {
        folder: "api-defs".into(),
        apis: [("example".to_owned(), files)].into(),
        lock: texts.collect(),
    };
    match sources.load() {
        Ok(model) => drop(rust::generate(&model)),
        Err(errors) => assert!(!errors.to_string().is_empty()),
    }
});
