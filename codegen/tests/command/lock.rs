//! What enters `ids.lock`, and what the build asks of it.

use std::fs;
use std::path::Path;

use roctap_codegen::{Sources, lock};
use roctap_tests::{Scratch, replace_in};

use crate::{LAST_CORE_SLOT, assert_has, contents, generator, load, sample, with_headers};

/// What `generated/build.rs` reports.
fn build_errors(definitions: &Path) -> String {
    let sources = Sources::read(definitions).unwrap();
    let errors = lock::require_complete(&load(definitions), &sources).err();
    errors.unwrap_or_default().to_string()
}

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
