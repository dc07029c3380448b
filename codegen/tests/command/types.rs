//! Structs and enums that change between releases.

use std::fs;
use std::path::PathBuf;

use roctap_tests::Scratch;

use crate::{assert_has, with_headers};

/// A small API whose one function takes a `t *`, imported from headers with `types`.
fn imported(types: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "api-defs/x/api.yaml",
        "format: 1\nimport: {header: x/x.h, types: [x_*]}\n\
         tables:\n  X: {id: 0, domain: X_API, struct: XTable, prefix: size}\n",
    );
    with_headers(&scratch, "import", &headers(&scratch, types)).expect_code(0);
    scratch
}

fn headers(scratch: &Scratch, types: &str) -> PathBuf {
    let table = "struct XTable { unsigned long size; void (*use_fn)(t *it); };";
    scratch.write("include/x/x.h", format!("{types}\n{table}\n"));
    scratch.join("include")
}

fn imported_text(scratch: &Scratch) -> String {
    fs::read_to_string(scratch.join("api-defs/x/imported.yaml")).unwrap()
}

#[test]
fn a_field_of_a_nameless_enum_is_an_integer() {
    let types = "typedef struct { enum {A, B} kind; enum {C = -1} more[2], *next; int v; } t;";
    let scratch = imported(types);
    assert_has(
        &imported_text(&scratch),
        "    struct:
      - {field: unsigned int kind, offset: 0}
      - {field: \"int more[2]\", offset: 4}
      - {field: int *next, offset: 16}
      - {field: int v, offset: 24}
",
    );
    with_headers(&scratch, "check", &headers(&scratch, types)).expect_code(0);
}
