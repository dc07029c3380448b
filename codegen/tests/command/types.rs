//! Structs and enums that change between releases.

use std::fs;
use std::path::{Path, PathBuf};

use roctap_tests::{Scratch, replace_in};
use serde_json::{Value, json};

use crate::{assert_has, contents, generator, with_headers};

/// A small API whose one function takes a `t *`, imported from headers with `types`. roctap reads `t`.
fn imported(types: &str) -> Scratch {
    imported_reading("t", types)
}

fn imported_reading(read: &str, types: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "api-defs/x/api.yaml",
        format!(
            "format: 1\nimport: {{header: x/x.h, types: [x_*, {read}]}}\n\
         tables:\n  X: {{id: 0, domain: X_API, struct: XTable, prefix: size}}\n"
        ),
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

/// `check` reports the conflict, and no import gets past it.
#[track_caller]
fn assert_conflict(scratch: &Scratch, headers: &Path, conflict: &str) {
    let before = contents(&scratch.join("api-defs"));
    let output = with_headers(scratch, "check", headers);
    assert_has(
        &output.expect_code(1).stdout,
        &format!("conflict: {conflict}\n"),
    );
    with_headers(scratch, "import --new-layout", headers)
        .expect_code(1)
        .expect_stderr(conflict)
        .expect_stderr("`varies`");
    assert!(before == contents(&scratch.join("api-defs")));
}

/// The headers match, and an import has nothing to add.
#[track_caller]
fn assert_known(scratch: &Scratch, types: &str) {
    let headers = headers(scratch, types);
    with_headers(scratch, "check", &headers).expect_code(0);
    assert_has(
        &with_headers(scratch, "import", &headers)
            .expect_code(0)
            .stdout,
        "nothing to import",
    );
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

#[test]
fn moved_fields_of_queues_and_packets_conflict() {
    let scratch = Scratch::new();
    scratch.definitions();
    let headers = scratch.hsa_headers("moved");
    let header = headers.join("hsa/hsa.h");
    replace_in(
        &header,
        "hsa_signal_t doorbell_signal;",
        "uint64_t more; hsa_signal_t doorbell_signal;",
    );
    replace_in(&header, "uint64_t reserved2;", "uint64_t  kernel_object;");
    replace_in(&header, "uint64_t kernel_object;", "uint64_t reserved2;");
    for conflict in [
        "hsa_queue_s.doorbell_signal moved from offset 16 to 24",
        "hsa_kernel_dispatch_packet_s.kernel_object moved from offset 32 to 48",
    ] {
        assert_conflict(&scratch, &headers, conflict);
    }
}

#[test]
fn every_change_to_a_field_in_use_conflicts() {
    let fields = "long a; union { struct { int b, c; }; long d; }; struct { int e, f; } in; int reserved; int g;";
    let types = |fields: &str| format!("typedef struct s {{ {fields} }} t;");
    let scratch = imported(&types(fields));
    for (old, new, conflict) in [
        ("long a", "int a", "s.a changed its size from 8 to 4 bytes"),
        (
            "long a",
            "double a",
            "s.a changed its type from `long` to `double`",
        ),
        (
            "long a",
            "void *a",
            "s.a changed its type from `long` to `void *`",
        ),
        ("int reserved; int g;", "", "s.g was removed from offset 28"),
        ("int g;", "int reserved2;", "s.g was removed from offset 28"),
        ("long a", "int x, y", "s.a was replaced by x at offset 0"),
        ("b, c", "c, b", "s.b moved from offset 8 to 12"),
        ("e, f", "f, e", "s.in.e moved from offset 16 to 20"),
        (
            "int reserved; int g;",
            "int h;",
            "s.g was removed from offset 28",
        ),
    ] {
        assert_conflict(
            &scratch,
            &headers(&scratch, &types(&fields.replace(old, new))),
            conflict,
        );
    }
    let retagged = types(&fields.replace("b, c", "c, b")).replace("struct s", "struct other");
    assert_conflict(
        &scratch,
        &headers(&scratch, &retagged),
        "s.b moved from offset 8 to 12",
    );

    // An inline struct may get a name, as LLVM's `ompt_any_record_ompt_t` did.
    let named = |inner: &str| {
        format!("struct named {{ int {inner}; }};")
            + &types(&fields.replace("struct { int e, f; }", "named"))
    };
    assert_known(&scratch, &named("e, f"));
    assert_conflict(
        &scratch,
        &headers(&scratch, &named("f, e")),
        "s.in.e moved from offset 16 to 20",
    );

    // A second name for the same bytes.
    assert_known(
        &scratch,
        &types(&fields.replace("long a;", "union { long a; int halves[2]; };")),
    );
}

#[test]
fn a_moved_field_that_nothing_reads_is_recorded_and_hidden() {
    let types = |inner: &str, outer: &str| {
        format!("struct x_read {{ int {inner}; }}; struct t {{ int {outer}; }};")
    };
    let (old, new) = (types("c, d", "a, b"), types("c, d", "a, more, b"));
    let scratch = imported_reading("x_read", &old);
    let moved = "that t.b moved from offset 4 to 8; roctap does not read that field";
    for (verb, code) in [("check", 1), ("import", 0)] {
        let output = with_headers(&scratch, verb, &headers(&scratch, &new));
        assert_has(&output.expect_code(code).stdout, moved);
    }
    assert_has(&imported_text(&scratch), "varies: [b]\n");
    assert_known(&scratch, &old);
    assert_known(&scratch, &new);

    generator(&scratch, "emit --out out").succeed();
    let rust = |name: &str| fs::read_to_string(scratch.join("out/rust").join(name)).unwrap();
    assert_has(&rust("api_x.rs"), "pub a: i32,\n        b: ");
    let described = rust("descriptors.rs");
    assert!(described.contains("c\"a\"") && !described.contains("c\"b\""));

    let changed = headers(&scratch, &types("d, c", "a, b"));
    assert_conflict(&scratch, &changed, "x_read.c moved from offset 0 to 4");
}

#[test]
fn fields_that_really_moved_are_listed_as_varying() {
    let (old, new) = ("struct t { int a, b; };", "struct t { int a, more, b; };");
    let scratch = imported(old);
    scratch.write(
        "api-defs/x/annotations.yaml",
        "format: 1\ntypes: {t: {varies: [b]}}\n",
    );
    assert_known(&scratch, new);
    assert_conflict(
        &scratch,
        &headers(&scratch, "struct t { int b, a; };"),
        "t.a moved from offset 0 to 4",
    );

    // The definitions follow the new layout once it is written there.
    let file = scratch.join("api-defs/x/imported.yaml");
    replace_in(
        &file,
        "{field: int b, offset: 4}",
        "int more\n      - int b",
    );
    replace_in(&file, "size: 8\n", "size: 12\n");
    assert_known(&scratch, new);
    let lacking = headers(&scratch, old);
    assert_conflict(&scratch, &lacking, "t.more was removed from offset 4");
    replace_in(
        &scratch.join("api-defs/x/annotations.yaml"),
        "[b]",
        "[b, more]",
    );
    assert_known(&scratch, old);
}

#[test]
fn renumbered_hsa_values_conflict() {
    let scratch = Scratch::new();
    scratch.definitions();
    let headers = scratch.hsa_headers("renumbered");
    let header = headers.join("hsa/hsa.h");
    replace_in(
        &header,
        "HSA_DEVICE_TYPE_GPU = 1",
        "HSA_DEVICE_TYPE_NPU = 1, HSA_DEVICE_TYPE_GPU = 5",
    );
    replace_in(
        &header,
        "HSA_STATUS_INFO_BREAK = 0x1",
        "HSA_STATUS_INFO_BREAK = 2",
    );
    for conflict in [
        "hsa_device_type_t.HSA_DEVICE_TYPE_GPU changed from 1 to 5",
        "hsa_status_t.HSA_STATUS_INFO_BREAK changed from 1 to 2",
    ] {
        assert_conflict(&scratch, &headers, conflict);
    }
}

#[test]
fn only_counters_and_varying_values_may_change() {
    let types = |values: &str| format!("enum t {{ {values} }};");
    let first = "A, QUEUES_MAX, B, T_LAST = B, tNumKinds";
    let scratch = imported(&types(first));
    for (values, conflict) in [
        ("A, NEW, B, QUEUES_MAX", "t.QUEUES_MAX changed from 1 to 3"),
        ("QUEUES_MAX, A", "t.QUEUES_MAX changed from 1 to 0"),
        (
            "A, QUEUES_MAX, B, T_LAST = 9",
            "t.T_LAST changed from 2 to 9",
        ),
        ("A, QUEUES_MAX, NEW, B", "t.B changed from 2 to 3"),
    ] {
        assert_conflict(&scratch, &headers(&scratch, &types(values)), conflict);
    }

    let second = types("A, QUEUES_MAX, B, C, T_LAST = C, tNumKinds");
    with_headers(&scratch, "import", &headers(&scratch, &second)).expect_code(0);
    assert_has(
        &imported_text(&scratch),
        "- B = 2\n      - T_LAST = 3\n      - tNumKinds = 4\n      - C = 3\n",
    );
    assert_known(&scratch, &second);
    assert_known(&scratch, &types(first));

    scratch.write(
        "api-defs/x/annotations.yaml",
        "format: 1\ntypes: {t: {varies: [A]}}\n",
    );
    assert_known(
        &scratch,
        &second.replace("A, QUEUES_MAX", "A = 7, QUEUES_MAX = 1"),
    );
}

#[test]
fn a_struct_that_grows_keeps_its_docs_and_comments() {
    let old = "struct t { int a; int reserved[3]; union { int b; }; struct { int c; } in; };";
    let new = "struct t { int a; int used; int reserved[2]; union { int b; float f; }; struct { int c, d; } in; int e; };";
    let scratch = imported(old);
    let text = imported_text(&scratch);
    let start = text.find("  t:\n").unwrap();
    let annotated = "  t:
    size: 24  # Bytes.
    struct:
      # Above a.
      - {field: int a, offset: 0, doc: First.}  # Beside a.
      # Above reserved.
      - {field: \"int reserved[3]\", offset: 4, doc: Zero.}
      - union:
          - int b  # Beside b.
        align: 4
        doc: Either.
      - name: in
        struct:
          - {field: int c, offset: 0, doc: Inner.}  # Beside c.
        align: 4
    # Above align.
    align: 4
";
    scratch.write(
        "api-defs/x/imported.yaml",
        format!("{}{annotated}", &text[..start]),
    );
    with_headers(&scratch, "import", &headers(&scratch, new)).expect_code(0);
    let expected = annotated
        .replace("size: 24", "size: 32")
        .replace(
            "      # Above res",
            "      - {field: int used, offset: 4}\n      # Above res",
        )
        .replace("[3]\", offset: 4", "[2]\", offset: 8")
        .replace("Beside b.\n", "Beside b.\n          - {field: float f}\n")
        .replace(
            "Beside c.\n",
            "Beside c.\n          - {field: int d, offset: 4}\n",
        )
        .replace(
            "    # Above align",
            "        offset: 20\n      - {field: int e, offset: 28}\n    # Above align",
        )
        + "    later_fields:\n      used: 0\n      f: 0\n      in.d: 0\n      e: 0\n";
    assert_eq!(imported_text(&scratch)[start..], expected);
    assert_known(&scratch, new);
    assert_known(&scratch, old);
}

#[test]
fn new_types_values_and_fields_are_newer() {
    let scratch = imported("enum kind { A }; struct t { kind a; int reserved; };");
    let new = "enum kind { A, B }; typedef int count; typedef long x_id; typedef long unused;
               struct t { kind a; count b; };";
    let output = with_headers(&scratch, "check --json", &headers(&scratch, new));
    let report: Value = serde_json::from_str(&output.expect_code(1).stdout).unwrap();
    assert_eq!(report["verdict"], "newer");
    assert_eq!(
        report["apis"][0]["additions"],
        json!(["value B = 1", "fields of t", "type count", "type x_id"])
    );
    with_headers(&scratch, "import", &headers(&scratch, new)).expect_code(0);
    assert_known(&scratch, new);
}

#[test]
fn a_field_may_be_missing_only_from_releases_that_are_known_to_lack_it() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    let headers = scratch.hsa_headers("shorter");
    replace_in(
        &headers.join("hsa/hsa_ext_amd.h"),
        "uint32_t global_flags;\n} hsa_amd_pointer_info_t",
        "} hsa_amd_pointer_info_t",
    );
    let removal = "hsa_amd_pointer_info_s.global_flags was removed from offset 48";
    assert_conflict(&scratch, &headers, removal);

    // Only a release before all the known ones may lack it.
    let major = "#define HSA_AMD_INTERFACE_VERSION_MAJOR ";
    replace_in(
        &headers.join("hsa/hsa_ext_amd.h"),
        &format!("{major}1"),
        &format!("{major}0"),
    );
    let missing = "that these older headers lack hsa_amd_pointer_info_s.global_flags";
    for (verb, code) in [("check", 1), ("import", 0)] {
        assert_has(
            &with_headers(&scratch, verb, &headers)
                .expect_code(code)
                .stdout,
            missing,
        );
    }
    with_headers(&scratch, "check", &headers).expect_code(0);

    let before = contents(&definitions);
    replace_in(
        &headers.join("hsa/hsa_ext_amd.h"),
        major,
        &format!("{major}9"),
    );
    assert_conflict(&scratch, &headers, removal);
    assert!(before == contents(&definitions));
}

#[test]
fn no_name_that_bindgen_made_up_reaches_a_header() {
    let scratch = imported("struct t { unsigned a : 1, b : 17; struct { int c; } pairs[2]; };");
    let fallback = "header: x/x.h, fallback_header: x_types.h, fallback_guard: X_H,";
    replace_in(
        &scratch.join("api-defs/x/api.yaml"),
        "header: x/x.h,",
        fallback,
    );
    generator(&scratch, "emit --c-only --out c").succeed();
    let header = fs::read_to_string(scratch.join("c/x_types.h")).unwrap();
    assert!(
        !header.contains("bindgen") && !header.contains("_bitfield"),
        "{header}"
    );
    let program = scratch.write(
        "size.c",
        "#include <x_types.h>\n_Static_assert(sizeof(t) == 12, \"\");\n",
    );
    scratch
        .command("gcc")
        .args(["-fsyntax-only", "-Ic"])
        .arg(program)
        .succeed();
}
