use std::fs;

use roctap_tests::{Scratch, replace_in, repository};

use crate::{assert_has, contents, generator, load, sample};

#[test]
fn the_committed_files_are_current() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    generator(&scratch, "emit --c-only --check --out")
        .arg(repository().join("generated/include"))
        .succeed();
    assert_has(
        &generator(&scratch, "lock").succeed().stdout,
        "already complete",
    );
    let schema = fs::read_to_string(definitions.join("schema.json")).unwrap();
    assert!(
        generator(&scratch, "schema").succeed().stdout == schema,
        "run `make generate`"
    );
}

#[test]
fn check_finds_stale_missing_and_leftover_files() {
    let scratch = Scratch::new();
    scratch.copy(&sample(), "api-defs");
    generator(&scratch, "emit --out out").succeed();
    generator(&scratch, "emit --out out --check").succeed();
    assert_has(
        &fs::read_to_string(scratch.join("out/rust/api_zoo.rs")).unwrap(),
        "\n    pub struct delete {\n",
    );

    replace_in(
        &scratch.join("out/zoo/zoo.h"),
        "ZOO_FAILED = 7",
        "ZOO_FAILED = 8",
    );
    fs::rename(
        scratch.join("out/rust/root.rs"),
        scratch.join("out/rust/old.rs"),
    )
    .unwrap();
    let notes = scratch.write("out/notes.txt", "mine");
    let output = generator(&scratch, "emit --out out --check").run();
    for expected in [
        "zoo.h: error: stale",
        "root.rs: error: missing",
        "old.rs: error: left over",
        "notes.txt: error: left over",
    ] {
        output.expect_code(1).expect_stderr(expected);
    }
    output.expect_stderr("run `roctap-gen emit --defs api-defs --out out`");

    generator(&scratch, "emit --out out").succeed();
    fs::remove_file(notes).expect("a file that is not generated stays");
    generator(&scratch, "emit --out out --check").succeed();
}

#[test]
fn released_ids_and_slots_cannot_move() {
    for (old, new, error) in [
        (
            "delete: 0, loop: 1",
            "delete: 1, loop: 0",
            "`id zoo Zoo delete` is 1, but api-defs/ids.lock:4:1 locks it at 0",
        ),
        (
            "delete: 8, loop: 16",
            "zoo_notice: 8, delete: 16, loop: 24",
            "`slot zoo Zoo layout0 loop` is 24",
        ),
        (
            "operations: {loop: 0}",
            "operations: {delete: 0}",
            "`id zoo Again loop` is released, but no longer defined",
        ),
        (
            "prefix: size",
            "prefix: size\n    provisional: [zoo_notice]",
            "`id zoo Zoo zoo_notice` is provisional",
        ),
    ] {
        let scratch = Scratch::new();
        let definitions = scratch.copy(&sample(), "api-defs");
        generator(&scratch, "lock --create").succeed();
        replace_in(&definitions.join("zoo/zoo.yaml"), old, new);
        let before = contents(&definitions);
        generator(&scratch, "lock")
            .run()
            .expect_code(1)
            .expect_stderr(error);
        assert!(before == contents(&definitions));
    }
}

#[test]
fn how_a_file_was_saved_changes_nothing() {
    let clean = fs::read_to_string(sample().join("zoo/zoo.yaml")).unwrap();
    let expected = roctap_codegen::emit::everything(&load(&sample())).unwrap();
    let reversed: Vec<_> = clean.rsplit("\n\n").collect();
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!("---\n{}\n...\n", clean.replace('\n', "  \n\n")),
        reversed
            .join("\n")
            .replace("delete: 0, loop: 1", "loop: 1, delete: '0'")
            .trim_end()
            .to_owned(),
    ] {
        let scratch = Scratch::new();
        scratch.write("zoo/Zoo.YML", &text);
        scratch.write("zoo/.#zoo.yaml", "an editor's [");
        assert!(
            roctap_codegen::emit::everything(&load(scratch.path())).unwrap() == expected,
            "{text}"
        );
    }
}

#[test]
fn every_key_of_the_definitions_is_documented() {
    let schema: serde_json::Value =
        serde_json::from_str(&roctap_codegen::format::json_schema()).unwrap();
    let page = fs::read_to_string(repository().join("docs/definitions.md")).unwrap();
    let records = schema["$defs"].as_object().unwrap().values();
    let keys = records.flat_map(|record| record["properties"].as_object().unwrap().keys());
    let is_named = |key: &&String| {
        [
            format!("`{key}`"),
            format!("`{key}:"),
            format!(" {key}:"),
            format!("\n{key}:"),
            format!("{{{key}:"),
        ]
        .iter()
        .any(|form| page.contains(form))
    };
    assert_eq!(Vec::from_iter(keys.filter(|key| !is_named(key))), [""; 0]);
}
