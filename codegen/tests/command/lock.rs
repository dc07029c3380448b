//! What enters `ids.lock`, and what the build asks of it.

use std::fs;
use std::path::Path;

use roctap_tests::{Scratch, replace_in};

use crate::{
    LAST_CORE_SLOT, assert_has, build_errors, contents, generator, line_with, load,
    new_openmp_header, sample, with_headers,
};

#[test]
fn a_lost_lock_fails_the_build_and_is_not_made_again_unasked() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    let headers = scratch.hsa_headers_with_slot("new", LAST_CORE_SLOT);
    let (file, error) = (
        definitions.join("ids.lock"),
        "ids.lock: error: the lock is missing or empty",
    );
    for text in [None, Some(""), Some("# Only a comment.\n")] {
        text.map_or_else(|| fs::remove_file(&file), |text| fs::write(&file, text))
            .unwrap();
        let before = contents(&definitions);
        assert_has(&build_errors(&definitions), error);
        assert_has(&build_errors(&definitions), "`roctap-gen lock --create`");
        generator(&scratch, "lock")
            .run()
            .expect_code(1)
            .expect_stderr(error);
        with_headers(&scratch, "import", &headers)
            .expect_code(1)
            .expect_stderr(error);
        assert!(before == contents(&definitions));
    }
    generator(&scratch, "lock --create").succeed();
    assert_eq!(build_errors(&definitions), "");
}

#[test]
fn the_build_needs_every_settled_line_which_an_import_adds() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    assert_eq!(build_errors(&definitions), "");
    replace_in(
        &definitions.join("ids.lock"),
        "id hsa Core hsa_init 0\n",
        "",
    );
    scratch.copy(&sample(), "api-defs");
    for expected in [
        "`id hsa Core hsa_init` is not in",
        "`table zoo Zoo` is not in",
        "run `roctap-gen lock`",
    ] {
        assert_has(&build_errors(&definitions), expected);
    }
    let headers = scratch.hsa_headers_with_slot("new", LAST_CORE_SLOT);
    with_headers(&scratch, "import", &headers).expect_code(0);
    assert_eq!(build_errors(&definitions), "");
}

/// The number of published IDs of a table, and its last operation.
fn published(definitions: &Path, name: &str) -> (usize, String) {
    let model = load(definitions);
    let (_, table) = model
        .tables()
        .find(|(_, table)| table.name == name)
        .unwrap();
    (
        table.sdk_count,
        table.operations.last().unwrap().name.clone(),
    )
}

#[test]
fn what_is_imported_after_provisional_operations_is_provisional() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    let before = contents(&definitions).1;
    let header = new_openmp_header(&scratch);
    replace_in(
        &header,
        "} ompt_callbacks_t;",
        ", ompt_callback_novel = 99 } ompt_callbacks_t; typedef void (*ompt_callback_novel_t)(int count);",
    );
    let output = with_headers(&scratch, "import", &scratch.join("new"));
    assert_has(
        &output.expect_code(0).stdout,
        "added Callbacks provisional ID 38 for novel",
    );
    generator(&scratch, "lock").succeed();
    assert_eq!(published(&definitions, "Callbacks"), (31, "novel".into()));
    assert_eq!(
        contents(&definitions).1,
        before + "callback ompt Callbacks novel 99\n"
    );
    assert_eq!(build_errors(&definitions), "");

    // AMD assigns it the next ID, by the steps in docs/upgrading.md.
    let imported = definitions.join("ompt/imported.yaml");
    replace_in(&imported, "    provisional:\n      - novel\n", "");
    generator(&scratch, "lock")
        .run()
        .expect_code(1)
        .expect_stderr("`novel` is published, but follows the provisional `target`");
    replace_in(&imported, " novel: 38\n", " novel: 31\n");
    replace_in(&imported, " target: 31\n", " target: 38\n");
    generator(&scratch, "lock").succeed();
    assert_eq!(published(&definitions, "Callbacks"), (32, "target".into()));
    assert!(
        contents(&definitions)
            .1
            .ends_with("novel 99\nid ompt Callbacks novel 31\n")
    );
}

#[test]
fn an_imported_id_can_be_made_provisional_before_it_is_committed() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    let headers = scratch.hsa_headers_with_slot("new", LAST_CORE_SLOT);
    with_headers(&scratch, "import", &headers).expect_code(0);
    replace_in(
        &definitions.join("hsa/annotations.yaml"),
        "tables:\n",
        "tables:\n  Core: {provisional: [hsa_brand_new]}\n",
    );
    generator(&scratch, "lock")
        .run()
        .expect_code(1)
        .expect_stderr("remove that line if it was never committed");
    replace_in(
        &definitions.join("ids.lock"),
        "id hsa Core hsa_brand_new 125\n",
        "",
    );
    assert_has(
        &generator(&scratch, "lock").succeed().stdout,
        "already complete",
    );
    assert_eq!(
        published(&definitions, "Core"),
        (125, "hsa_brand_new".into())
    );
    assert_eq!(build_errors(&definitions), "");
}

#[test]
fn a_slip_in_what_is_locked_is_refused_at_its_line() {
    let fwd = "rocprofiler-sdk/fwd.yaml";
    let (context, thread) = (
        "rocprofiler_context_id_t context_id",
        "rocprofiler_thread_id_t thread_id",
    );
    let swapped = |first: &str, second: &str| format!("{first}\n      - {second}\n");
    let kind = "ROCPROFILER_CALLBACK_TRACING_MARKER_CORE_RANGE_API";
    for (file, old, new, line, error) in [
        (
            fwd,
            format!("{kind}\n"),
            swapped("ROCPROFILER_CALLBACK_TRACING_NEW", kind),
            kind,
            "_RANGE_API` is 22, but",
        ),
        (
            fwd,
            swapped(context, thread),
            swapped(thread, context),
            context,
            "record_t context_id` is 8, but",
        ),
        (
            "hsa/imported.yaml",
            "step: 8, size: 624".into(),
            "step: 8, size: 632".into(),
            "step: 8, size: 632",
            "`size hsa AmdExt 7.2.4` is 632, but",
        ),
        (
            "hsa/imported.yaml",
            "hsa_init: 16\n          hsa_shut_down: 24".into(),
            "hsa_init: 24\n          hsa_shut_down: 16".into(),
            "hsa_init: 24",
            "`slot hsa Core layout0 hsa_init` is 24, but",
        ),
    ] {
        let scratch = Scratch::new();
        let definitions = scratch.definitions();
        let file = definitions.join(file);
        replace_in(&file, &old, &new);
        let (errors, place) = (build_errors(&definitions), line_with(&file, line));
        let is_expected = |line: &str| line.contains(&place) && line.contains(error);
        assert!(
            errors.lines().any(is_expected),
            "no {place} {error} in:\n{errors}"
        );
    }
}

#[test]
fn what_only_unreleased_headers_have_is_locked_by_the_release() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    let before = contents(&definitions).1;
    let headers = scratch.hsa_headers_with_slot("new", LAST_CORE_SLOT);
    with_headers(&scratch, "import --release 99-dev", &headers).expect_code(0);
    assert_eq!(
        published(&definitions, "Core"),
        (126, "hsa_brand_new".into())
    );
    assert_eq!(build_errors(&definitions), "");
    assert!(contents(&definitions).1 == before);

    with_headers(&scratch, "import --release 99", &headers).expect_code(0);
    assert_has(
        &contents(&definitions).1[before.len()..],
        "id hsa Core hsa_brand_new 125\nslot hsa Core layout0 hsa_brand_new 1016\nsize hsa Core 99 1024\n",
    );
}
