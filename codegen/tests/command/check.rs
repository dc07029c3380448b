use std::fs;

use roctap_tests::{Rocr, Scratch, replace_in};
use serde_json::{Value, json};

use crate::{LAST_CORE_SLOT, assert_has, generator, openmp_headers, with_headers};

#[test]
fn real_releases_match() {
    let scratch = Scratch::new();
    scratch.definitions();
    for rocr in Rocr::all() {
        let output = with_headers(&scratch, "check", &rocr.include_folder());
        assert_has(&output.expect_code(0).stdout, "matches release");
        assert!(
            rocr.prefix.is_none() || rocr.is_recent() || output.stdout.contains(rocr.release),
            "{output}"
        );
    }
    assert_has(
        &with_headers(&scratch, "check", &openmp_headers())
            .expect_code(0)
            .stdout,
        "omp-tools.h matches",
    );
}

#[test]
fn an_appended_slot_is_newer() {
    let scratch = Scratch::new();
    scratch.definitions();
    let output = with_headers(
        &scratch,
        "check --json",
        &scratch.hsa_headers_with_slot("new", LAST_CORE_SLOT),
    );
    let report: Value = serde_json::from_str(&output.expect_code(1).stdout).unwrap();
    assert_eq!(report["verdict"], "newer");
    assert_eq!(report["apis"][0]["conflicts"], json!([]));
    assert_eq!(
        report["apis"][0]["additions"][1],
        "CoreApiTable.hsa_brand_new at offset 1016"
    );
}

#[test]
fn conflicts_name_their_slots() {
    let scratch = Scratch::new();
    scratch.definitions();
    let headers = scratch.hsa_headers_with_slot("changed", "hsa_init");
    let tables = headers.join("hsa/hsa_api_trace.h");
    replace_in(
        &tables,
        "decltype(hsa_ext_program_finalize)* hsa_ext_program_finalize_fn;",
        "",
    );
    replace_in(
        &tables,
        "decltype(hsa_shut_down)*",
        "decltype(hsa_signal_destroy)*",
    );
    // No prototype changes with this, but what is passed by value does.
    replace_in(
        &headers.join("hsa/hsa.h"),
        "} hsa_cache_t;",
        "uint64_t more; } hsa_cache_t;",
    );
    let output = with_headers(&scratch, "check", &headers);
    for conflict in [
        "CoreApiTable.hsa_shut_down moved from offset 24 to 32",
        "FinalizerExtTable.hsa_ext_program_finalize was removed from offset 56",
        "hsa_shut_down was retyped from `hsa_status_t (void)` to `hsa_status_t (hsa_signal_t arg1)`",
        "hsa_cache_get_info was retyped",
    ] {
        assert_has(
            &output.expect_code(1).stdout,
            &format!("conflict: {conflict}"),
        );
    }
}

#[test]
fn swapped_parameters_and_a_removed_field_that_roctap_reads_are_conflicts() {
    let scratch = Scratch::new();
    scratch.definitions();
    let headers = scratch.copy(&Rocr::system().include_folder().join("hsa"), "changed/hsa");
    let header = headers.join("hsa.h");
    let text = fs::read_to_string(&header).unwrap();
    let (before, after) = text
        .split_once("hsa_status_t HSA_API hsa_memory_copy(")
        .unwrap();
    let swapped = after
        .replacen("*dst", "*_", 1)
        .replacen("*src", "*dst", 1)
        .replacen("*_", "*src", 1);
    fs::write(
        &header,
        format!("{before}hsa_status_t HSA_API hsa_memory_copy({swapped}"),
    )
    .unwrap();
    replace_in(
        &header,
        "hsa_signal_t completion_signal;\n\n} hsa_kernel_dispatch_packet_t;",
        "} hsa_kernel_dispatch_packet_t;",
    );
    let output = with_headers(&scratch, "check", &scratch.join("changed"));
    assert_has(
        &output.expect_code(1).stdout,
        "conflict: hsa_memory_copy has its parameters `dst` and `src`",
    );
    assert_has(
        &output.stdout,
        "conflict: hsa_kernel_dispatch_packet_s.completion_signal",
    );
}

#[test]
fn what_is_missing_is_named_with_its_package() {
    let scratch = Scratch::new();
    generator(&scratch, "lock")
        .run()
        .expect_code(1)
        .expect_stderr("--defs DIR");
    scratch.definitions();
    with_headers(&scratch, "check", scratch.path())
        .expect_code(1)
        .expect_stderr("install libhsa-runtime-dev");
    let without_libclang =
        generator(&scratch, "check --headers /usr/include").env("LIBCLANG_PATH", scratch.path());
    without_libclang
        .run()
        .expect_code(1)
        .expect_stderr("apt install libclang-dev");
}

#[test]
fn a_callback_number_keeps_its_signature_under_another_name() {
    let scratch = Scratch::new();
    scratch.definitions();
    let real = fs::read_to_string(openmp_headers().join("omp-tools.h")).unwrap();
    let header = scratch.write(
        "new/omp-tools.h",
        real.replace("ompt_callback_thread_end", "ompt_callback_novel"),
    );
    with_headers(&scratch, "import --dry-run", &scratch.join("new")).expect_code(0);

    replace_in(
        &header,
        "(*ompt_callback_novel_t) (",
        "(*ompt_callback_novel_t) (double scale,",
    );
    let conflict = "callback thread_end, whose number novel now has, was retyped from \
                    `void (ompt_data_t *thread_data)` to `void (double scale, ompt_data_t *thread_data)`";
    let output = with_headers(&scratch, "check", &scratch.join("new"));
    assert_has(
        &output.expect_code(1).stdout,
        &format!("conflict: {conflict}"),
    );
    with_headers(&scratch, "import", &scratch.join("new"))
        .expect_code(1)
        .expect_stderr(conflict);
}

#[test]
fn headers_are_found_in_a_system_s_root_and_its_c_library_is_left_alone() {
    let scratch = Scratch::new();
    scratch.definitions();
    let include = scratch.hsa_headers("root/usr/include");
    for header in ["features.h", "stdint.h", "string.h"] {
        fs::write(include.join(header), "#error another system's C library\n").unwrap();
    }
    let openmp = fs::read(openmp_headers().join("omp-tools.h")).unwrap();
    scratch.write(
        "root/usr/lib/llvm-9/lib/clang/9/include/omp-tools.h",
        "#error older\n",
    );
    scratch.write(
        "root/usr/lib/llvm-19/lib/clang/19/include/omp-tools.h",
        openmp,
    );
    let output = with_headers(&scratch, "check", &scratch.join("root"));
    assert_has(
        &output.expect_code(0).stdout,
        "root/usr/include/hsa/hsa_api_trace.h matches",
    );
    assert_has(&output.stdout, "clang/19/include/omp-tools.h matches");

    // These headers are read, and not the host's own copy.
    replace_in(
        &include.join("hsa/hsa.h"),
        "} hsa_cache_t;",
        "no_such_type x; } hsa_cache_t;",
    );
    with_headers(&scratch, "check", &include)
        .expect_code(1)
        .expect_stderr("root/usr/include/hsa/hsa.h:");
}
