//! IDs and kinds from the headers of an SDK, for which edited copies of roctap's own stand.

use std::fs;
use std::path::{Path, PathBuf};

use roctap_tests::{Scratch, replace_in, repository};

use crate::{LAST_CORE_SLOT, assert_has, build_errors, contents, load, with_headers};

/// Adds the SDK's headers to the include folder `name`, and gives their folder.
fn sdk_headers(scratch: &Scratch, name: &str) -> PathBuf {
    for header in [
        "fwd.h",
        "external_correlation.h",
        "hsa/core_api_id.h",
        "hsa/image_ext_api_id.h",
        "ompt/api_id.h",
    ] {
        let text = fs::read(
            repository()
                .join("generated/include/rocprofiler-sdk")
                .join(header),
        );
        scratch.write(&format!("{name}/rocprofiler-sdk/{header}"), text.unwrap());
    }
    for header in ["defines.h", "details/record_hash.h"] {
        scratch.write(&format!("{name}/rocprofiler-sdk/{header}"), "");
    }
    scratch.join(name).join("rocprofiler-sdk")
}

/// Gives `name` the number that the enum's `LAST` had.
fn append_value(header: &Path, last: &str, name: &str) {
    let text = fs::read_to_string(header).unwrap();
    let line = text
        .lines()
        .find(|line| line.trim().starts_with(&format!("{last} = ")))
        .unwrap();
    replace_in(
        header,
        line,
        &format!("{} {last},", line.replace(last, name)),
    );
}

/// The names of a table's operations from `first` on, and how many of all are published.
fn ids(definitions: &Path, table: &str, first: usize) -> (Vec<String>, usize) {
    let model = load(definitions);
    let (_, table) = model.tables().find(|(_, it)| it.name == table).unwrap();
    let names = table.operations[first..].iter().map(|it| it.name.clone());
    (names.collect(), table.sdk_count)
}

#[test]
fn provisional_operations_get_amds_ids() {
    let scratch = Scratch::new();
    let (definitions, sdk) = (scratch.definitions(), sdk_headers(&scratch, "sdk"));
    let run = |verb| with_headers(&scratch, verb, &scratch.join("sdk"));
    assert_has(&run("check").expect_code(0).stdout, "ompt/api_id.h matches");

    let header = sdk.join("ompt/api_id.h");
    append_value(
        &header,
        "ROCPROFILER_OMPT_ID_LAST",
        "ROCPROFILER_OMPT_ID_control_tool",
    );
    let change = "AMD's Callbacks ID 31 for control_tool";
    assert_has(&run("check").expect_code(1).stdout, change);
    assert_has(
        &run("import --release 9-dev").expect_code(0).stdout,
        "nothing to import",
    );
    assert_has(&run("import").expect_code(0).stdout, change);

    let (names, published) = ids(&definitions, "Callbacks", 31);
    assert_eq!(published, 32);
    assert_eq!(names[..3], ["control_tool", "target", "target_data_op"]);
    assert!(
        contents(&definitions)
            .1
            .ends_with("id ompt Callbacks control_tool 31\n")
    );
    assert_eq!(build_errors(&definitions), "");
    run("check").expect_code(0);
}

#[test]
fn a_new_function_has_amds_id_or_else_is_provisional() {
    for (is_numbered, published) in [(true, 126), (false, 125)] {
        let scratch = Scratch::new();
        let definitions = scratch.definitions();
        let headers = scratch.hsa_headers_with_slot("new", LAST_CORE_SLOT);
        let header = sdk_headers(&scratch, "new").join("hsa/core_api_id.h");
        if is_numbered {
            let prefix = "ROCPROFILER_HSA_CORE_API_ID";
            append_value(
                &header,
                &format!("{prefix}_LAST"),
                &format!("{prefix}_hsa_brand_new"),
            );
        }
        with_headers(&scratch, "import", &headers).expect_code(0);
        assert_eq!(
            ids(&definitions, "Core", 125),
            (vec!["hsa_brand_new".into()], published)
        );
        assert_eq!(
            contents(&definitions)
                .1
                .contains("id hsa Core hsa_brand_new"),
            is_numbered
        );
        with_headers(&scratch, "check", &headers).expect_code(0);
    }
}

#[test]
fn new_kinds_go_before_last_and_are_locked() {
    let scratch = Scratch::new();
    let (definitions, sdk) = (scratch.definitions(), sdk_headers(&scratch, "sdk"));
    let (header, file) = (
        sdk.join("fwd.h"),
        definitions.join("rocprofiler-sdk/fwd.yaml"),
    );
    let (last, new) = (
        "ROCPROFILER_CALLBACK_TRACING_LAST",
        "ROCPROFILER_CALLBACK_TRACING_NOVEL",
    );
    append_value(&header, last, new);
    let before = fs::read_to_string(&file).unwrap();
    with_headers(&scratch, "import", &scratch.join("sdk")).expect_code(0);
    assert_eq!(
        fs::read_to_string(&file).unwrap(),
        before.replace(last, &format!("{new}\n      - {last}"))
    );
    assert_has(
        &contents(&definitions).1,
        &format!("value rocprofiler_callback_tracing_kind_t {new} "),
    );

    // The last of a set of bits is another name for the highest.
    let text = fs::read_to_string(&header).unwrap();
    let line = text
        .lines()
        .find(|line| line.contains("ROCPROFILER_TABLE_LAST = "))
        .unwrap();
    replace_in(
        &header,
        line,
        "ROCPROFILER_NOVEL_TABLE = 65536, ROCPROFILER_TABLE_LAST = 65536,",
    );
    with_headers(&scratch, "import", &scratch.join("sdk")).expect_code(0);
    with_headers(&scratch, "check", &scratch.join("sdk")).expect_code(0);
    assert_eq!(build_errors(&definitions), "");
}

#[test]
fn other_numbers_for_what_is_published_conflict() {
    for (header, old, new, conflict) in [
        (
            "hsa/core_api_id.h",
            "ID_hsa_init = 0",
            "ID_hsa_first = 0",
            "Core ID 0 is hsa_init, and AMD gives it to hsa_first",
        ),
        (
            "hsa/core_api_id.h",
            "ID_hsa_init = 0",
            "ID_hsa_init = 200",
            "hsa_init has Core ID 0, and AMD gives it 200",
        ),
        (
            "fwd.h",
            "TRACING_OMPT = 15",
            "TRACING_OMPT = 77",
            "TRACING_OMPT changed from 15 to 77",
        ),
        (
            "fwd.h",
            "uint64_t ancestor;",
            "double ancestor;",
            "ancestor changed its type from `uint64_t` to `double`",
        ),
    ] {
        let scratch = Scratch::new();
        let definitions = scratch.definitions();
        replace_in(&sdk_headers(&scratch, "sdk").join(header), old, new);
        let before = contents(&definitions);
        let run = |verb| with_headers(&scratch, verb, &scratch.join("sdk"));
        assert_has(&run("check").expect_code(1).stdout, conflict);
        run("import").expect_code(1).expect_stderr(conflict);
        assert!(before == contents(&definitions));
    }
}
