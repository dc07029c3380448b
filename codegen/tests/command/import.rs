use std::fs;

use roctap_codegen::model::{Model, Style};
use roctap_tests::{Rocr, Scratch, abi, replace_in, repository};
use serde_json::{Value, json};

use crate::{
    LAST_CORE_SLOT, assert_has, contents, generator, load, new_openmp_header, openmp_headers,
    with_headers,
};

/// Compares one release of the model with that of `rocr-tables.json`.
fn assert_layouts(model: &Model, name: &str) {
    let api = model.apis.iter().find(|api| api.name == "hsa").unwrap();
    let release = api
        .releases
        .iter()
        .find(|release| release.name == name)
        .unwrap();
    let expected = &abi("rocr-tables.json")["releases"][name]["tables"];
    assert_eq!(
        expected.as_object().unwrap().len(),
        release.tables.len() + 1,
        "{name}"
    );
    let root = release.root.unwrap();
    assert_eq!(
        json!([root.major, root.size, root.step]),
        expected["HsaApiTable"]["version"],
        "{name}"
    );
    for table in api
        .tables
        .iter()
        .filter(|table| release.tables.contains_key(&table.name))
    {
        let version = release.tables[&table.name];
        let (member, offset) = table.root_member.as_ref().unwrap();
        assert_eq!(
            expected["HsaApiTable"]["members"][member], *offset,
            "{name} {member}"
        );
        let expected = &expected[table.c_struct.as_ref().unwrap()];
        let slots = table.layouts[version.layout]
            .iter()
            .filter(|(_, offset)| *offset < version.size);
        let slots: Value = slots
            .map(|(slot, offset)| (format!("{slot}_fn"), *offset))
            .collect();
        assert_eq!(slots, expected["slots"], "{name} {}", table.name);
        let stated = expected
            .get("header_version")
            .unwrap_or(&expected["version"]);
        assert_eq!(
            &json!([version.major, version.size, version.step]),
            stated,
            "{name} {}",
            table.name
        );
    }
}

#[test]
fn the_definitions_have_the_layouts_of_every_release() {
    let model = load(&repository().join("api-defs"));
    for name in abi("rocr-tables.json")["releases"]
        .as_object()
        .unwrap()
        .keys()
    {
        assert_layouts(&model, name);
    }
}

#[test]
fn real_releases_in_order_give_their_layouts() {
    let scratch = Scratch::new();
    scratch.write(
        "api-defs/hsa/api.yaml",
        fs::read(repository().join("api-defs/hsa/api.yaml")).unwrap(),
    );
    let mut names = Vec::new();
    for rocr in Rocr::all() {
        let is_5_2 = !fs::read_to_string(rocr.include_folder().join("hsa/hsa_api_trace.h"))
            .unwrap()
            .contains("hsa_amd_spm_acquire");
        let name = if is_5_2 { "5.2.3" } else { rocr.release };
        let import = format!("import --release {name}");
        if names == ["5.2.3"] {
            with_headers(&scratch, &import, &rocr.include_folder())
                .expect_code(1)
                .expect_stderr("--new-layout");
            with_headers(
                &scratch,
                &format!("{import} --new-layout"),
                &rocr.include_folder(),
            )
            .expect_code(0);
        } else {
            with_headers(&scratch, &import, &rocr.include_folder()).expect_code(0);
        }
        names.push(name);
    }
    let model = load(&scratch.join("api-defs"));
    // The system's release and the newest may be any, so tests/abi need not have measured them.
    let measured = &abi("rocr-tables.json")["releases"];
    names
        .iter()
        .filter(|name| measured.get(name).is_some())
        .for_each(|name| assert_layouts(&model, name));
}

#[test]
fn known_and_older_headers_change_nothing() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    let before = contents(&definitions);
    for rocr in Rocr::all() {
        assert_has(
            &with_headers(&scratch, "import", &rocr.include_folder())
                .expect_code(0)
                .stdout,
            "nothing to import",
        );
    }
    assert!(before == contents(&definitions));
}

#[test]
fn an_import_only_adds_lines_and_a_second_adds_none() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    let imported = definitions.join("hsa/imported.yaml");
    replace_in(
        &imported,
        "      hsa_init: 0\n",
        "      # Above.\n      hsa_init: 0  # Beside.\n\n",
    );
    replace_in(
        &imported,
        "  hsa_init:\n",
        "  hsa_init:  # After a key.\n    doc: \"Mine: #1\"\n",
    );
    let before = fs::read_to_string(&imported).unwrap() + "# Last.\n";
    fs::write(&imported, &before).unwrap();
    let headers = scratch.hsa_headers_with_slot("new", LAST_CORE_SLOT);

    let untouched = contents(&definitions);
    assert_has(
        &with_headers(&scratch, "import --dry-run", &headers)
            .expect_code(0)
            .stdout,
        "would add Core ID 125 for hsa_brand_new",
    );
    assert!(untouched == contents(&definitions));

    assert_has(
        &with_headers(&scratch, "import", &headers)
            .expect_code(0)
            .stdout,
        "added type hsa_extent_t",
    );
    let after = fs::read_to_string(&imported).unwrap();
    let mut lines = after.lines();
    for line in before.lines() {
        assert!(lines.any(|kept| kept == line), "lost {line:?}");
    }
    let first = contents(&definitions);
    assert!(
        first
            .1
            .ends_with("id hsa Core hsa_brand_new 125\nslot hsa Core layout0 hsa_brand_new 1016\n")
    );
    with_headers(&scratch, "import", &headers).expect_code(0);
    assert!(first == contents(&definitions));
    with_headers(&scratch, "check", &headers).expect_code(0);
}

#[test]
fn moved_slots_need_new_layout_which_changes_no_id() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    let (before, headers) = (
        contents(&definitions),
        scratch.hsa_headers_with_slot("moved", "hsa_init"),
    );
    with_headers(&scratch, "import", &headers)
        .expect_code(1)
        .expect_stderr("hsa_shut_down moved from offset 24 to 32");
    assert!(before == contents(&definitions));

    with_headers(&scratch, "import --new-layout", &headers).expect_code(0);
    let lock = contents(&definitions).1;
    let added = lock.strip_prefix(&before.1).unwrap();
    assert_has(
        added,
        "id hsa Core hsa_brand_new 125\nslot hsa Core layout1 hsa_init 16\nslot hsa Core layout1 hsa_brand_new 24\n",
    );
    with_headers(&scratch, "check", &Rocr::system().include_folder()).expect_code(0);
}

#[test]
fn a_failed_import_leaves_the_files_alone() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    let before = contents(&definitions);
    for (name, old, new, error) in [
        (
            "variadic",
            "int type);",
            "int type, ...);",
            "hsa_brand_new_fn is a variadic function",
        ),
        (
            "broken",
            "double scale",
            "no_such_type scale",
            "no_such_type",
        ),
        (
            "retyped",
            "decltype(hsa_shut_down)*",
            "decltype(hsa_signal_destroy)*",
            "hsa_shut_down was retyped",
        ),
        (
            "packed",
            "struct { uint32_t width,",
            "struct __attribute__((packed)) { char c; uint32_t width,",
            "`hsa_extent_t` has no size",
        ),
    ] {
        let headers = scratch.hsa_headers_with_slot(name, LAST_CORE_SLOT);
        replace_in(&headers.join("hsa/hsa_api_trace.h"), old, new);
        with_headers(&scratch, "import --new-layout", &headers)
            .expect_code(1)
            .expect_stderr(error);
        assert!(before == contents(&definitions), "{name}");
    }
}

#[test]
fn a_new_table_gets_the_next_id_and_a_header() {
    let Some(rocr) = Rocr::release("6.3.3") else {
        return;
    };
    let scratch = Scratch::new();
    scratch.definitions();
    let header = scratch
        .copy(&rocr.include_folder().join("hsa"), "new/hsa")
        .join("hsa_api_trace.h");
    let table = "#define HSA_RAY_TRACING_API_TABLE_MAJOR_VERSION 1\n\
                 struct RayTracingExtTable { ApiTableVersion version; int (*hsa_ray_cast_fn)(float length); };\n";
    replace_in(
        &header,
        "struct HsaApiTable {",
        &format!("{table}struct HsaApiTable {{"),
    );
    replace_in(
        &header,
        "* pc_sampling_ext_;",
        "* pc_sampling_ext_; RayTracingExtTable* ray_tracing_ext_;",
    );
    with_headers(&scratch, "import", &scratch.join("new")).expect_code(0);
    generator(&scratch, "emit --c-only --out c").succeed();
    let read = |name| fs::read_to_string(scratch.join("c/rocprofiler-sdk/hsa").join(name)).unwrap();
    assert_has(
        &read("table_id.h"),
        "ROCPROFILER_HSA_TABLE_ID_RayTracingExt = 6,",
    );
    assert_has(
        &read("ray_tracing_ext_api_id.h"),
        "ROCPROFILER_HSA_RAY_TRACING_EXT_API_ID_hsa_ray_cast = 0,",
    );
}

#[test]
fn a_new_callback_needs_no_annotation() {
    let scratch = Scratch::new();
    let definitions = scratch.definitions();
    let header = new_openmp_header(&scratch);
    replace_in(
        &header,
        "} ompt_callbacks_t;",
        ", ompt_callback_novel = 99 } ompt_callbacks_t;",
    );
    let typedef = "} ompt_scope_endpoint_t; typedef void (*ompt_callback_novel_t)(ompt_scope_endpoint_t endpoint, int count);";
    replace_in(&header, "} ompt_scope_endpoint_t;", typedef);
    with_headers(&scratch, "import", &scratch.join("new")).expect_code(0);
    let model = load(&definitions);
    let (_, novel, _) = model
        .operations()
        .find(|(_, operation, _)| operation.name == "novel")
        .unwrap();
    assert_eq!(
        (novel.id, novel.callback, novel.style, novel.wrapped),
        (38, Some(99), Style::Scope, true)
    );
}

#[test]
fn json_is_imported_into_as_yaml_is() {
    let emitted = ["yaml", "json"].map(|extension| {
        let scratch = Scratch::new();
        scratch.write(
            "api-defs/ompt/api.yaml",
            fs::read(repository().join("api-defs/ompt/api.yaml")).unwrap(),
        );
        let file = scratch.write(
            &format!("api-defs/ompt/imported.{extension}"),
            "{\n\t\"format\": 1\n}",
        );
        with_headers(&scratch, "import", &openmp_headers()).expect_code(0);
        assert_eq!(
            serde_json::from_slice::<Value>(&fs::read(file).unwrap()).is_ok(),
            extension == "json"
        );
        roctap_codegen::emit::everything(&load(&scratch.join("api-defs"))).unwrap()
    });
    assert_has(
        &emitted[0]["rocprofiler-sdk/ompt/api_args.h"],
        "} parallel_begin;",
    );
    assert!(emitted[0] == emitted[1]);
}

#[test]
fn new_functions_that_may_need_a_gpu_hook_are_named() {
    let scratch = Scratch::new();
    scratch.definitions();
    let headers = scratch.hsa_headers("new");
    let names = [
        "queue_create_v9",
        "memory_batch_copy",
        "pool_allocate",
        "copy_get_info",
        "ray_cast",
    ];
    let slots = names
        .map(|name| format!(" void (*hsa_{name}_fn)();"))
        .concat();
    let last = format!("{LAST_CORE_SLOT}_fn;");
    replace_in(
        &headers.join("hsa/hsa_api_trace.h"),
        &last,
        &(last.clone() + &slots),
    );
    let output = with_headers(&scratch, "import", &headers);
    let notes = output
        .expect_code(0)
        .stdout
        .lines()
        .filter_map(|line| line.strip_prefix("hsa: note: "));
    let expected = [
        "hsa_queue_create_v9 seems to create a queue",
        "hsa_memory_batch_copy seems to copy memory",
        "hsa_pool_allocate seems to allocate memory",
    ];
    assert_eq!(
        Vec::from_iter(notes),
        expected.map(|note| format!("{note}, so it may need a hook in runtime/gpu"))
    );
}
