//! The SDK's headers, Rust types, names and symbols against the facts in `tests/abi`.

use std::collections::BTreeSet;
use std::fs;

use roctap_tests::{Build, Cmd, Rocr, Scratch, abi, enum_relation, prefix, repository};
use serde_json::Value;

use crate::sdk::tool;

const SDK: &str = "rocprofiler-sdk-1.0.json";

fn entries(group: &Value) -> impl Iterator<Item = (&String, &Value)> {
    group.as_object().into_iter().flatten()
}

/// The items that `rocprofiler-sdk/` declares for the SDK itself, HSA and OMPT.
/// HIP's and ROCTx's own headers are checked with those APIs.
fn is_ours(header: Option<&str>) -> bool {
    let header = header.and_then(|path| path.strip_prefix("rocprofiler-sdk/"));
    header.is_some_and(|path| !path.starts_with("hip/") && !path.starts_with("marker/"))
}

fn ours<'a>(facts: &'a Value, group: &str) -> impl Iterator<Item = (&'a String, &'a Value)> {
    entries(&facts[group]).filter(|(_, item)| is_ours(item["header"].as_str()))
}

/// Each field's path, offset and size. An anonymous member is `anon0`, `anon1` and so on.
fn fields(record: &Value, path: &str, found: &mut Vec<(String, u64, u64)>) {
    let mut anonymous = (0..).map(|number| format!("anon{number}"));
    for field in record["fields"].as_array().into_iter().flatten() {
        let name = field["name"].as_str().map(str::to_owned);
        let path = format!(
            "{path}{}",
            name.clone().or_else(|| anonymous.next()).unwrap()
        );
        if let (Some(_), Some(offset)) = (name, field["offset"].as_u64()) {
            found.push((path.clone(), offset, field["size"].as_u64().unwrap()));
        }
        fields(field, &format!("{path}."), found);
    }
}

fn all_fields(record: &Value) -> Vec<(String, u64, u64)> {
    let mut found = Vec::new();
    fields(record, "", &mut found);
    found
}

/// C expressions that hold for the items of the wanted headers, and the macros with this prefix.
pub fn c_assertions(
    facts: &Value,
    is_wanted: fn(Option<&str>) -> bool,
    macro_prefix: &str,
) -> Vec<String> {
    let wanted =
        |group: &str| entries(&facts[group]).filter(|(_, item)| is_wanted(item["header"].as_str()));
    let mut checks = Vec::new();
    for group in ["enums", "records", "typedefs", "foreign_types"] {
        checks.extend(
            wanted(group)
                .filter(|(_, item)| item["size"].is_u64())
                .map(|(name, item)| format!("sizeof({name}) == {}", item["size"])),
        );
    }
    for (_, item) in wanted("enums") {
        checks.extend(
            entries(&item["values"])
                .map(|(name, value)| format!("{name} {} {value}", enum_relation(name))),
        );
    }
    for (name, item) in wanted("records") {
        checks.push(format!("_Alignof({name}) == {}", item["align"]));
        for (path, offset, size) in all_fields(item) {
            let named: Vec<_> = path
                .split('.')
                .filter(|part| !part.starts_with("anon"))
                .collect();
            let path = named.join(".");
            checks.push(format!(
                "offsetof({name}, {path}) == {offset} && sizeof((({name} *)0)->{path}) == {size}"
            ));
        }
    }
    for (group, star) in [
        ("function_types", "*"),
        ("functions", ""),
        ("other_functions", ""),
    ] {
        for (name, item) in wanted(group) {
            let parameters = item["params"].as_array().unwrap().iter();
            let parameters: Vec<_> = parameters.map(|pair| pair[1].as_str().unwrap()).collect();
            let expected = format!(
                "{} ({star})({})",
                item["returns"].as_str().unwrap(),
                parameters.join(", ")
            );
            checks.push(format!(
                "__builtin_types_compatible_p(__typeof__({name}), {})",
                expected.replace(" ()(", " (")
            ));
        }
    }
    let macros = entries(&facts["macros"]).filter(|(name, _)| name.starts_with(macro_prefix));
    // The facts are those of SDK 1.0, and `sdk/names.c` checks the later version that we report.
    let relation = |name: &str| {
        if name.starts_with("ROCPROFILER_VERSION") {
            ">="
        } else {
            "=="
        }
    };
    checks.extend(macros.map(|(name, value)| format!("{name} {} {value}", relation(name))));
    checks
}

fn headers() -> Vec<String> {
    let folder = prefix().join("include");
    let list = Cmd::new("find")
        .args(["rocprofiler-sdk", "-name", "*.h"])
        .current_dir(folder);
    list.succeed()
        .stdout
        .lines()
        .map(|path| format!("#include <{path}>\n"))
        .collect()
}

#[test]
fn c_sees_amds_values_sizes_offsets_and_prototypes() {
    let checks = c_assertions(&abi(SDK), is_ours, "ROCPROFILER");
    assert!(checks.len() > 2000, "{}", checks.len());
    let mut source = String::from(
        "#include <stddef.h>\n#include <rocprofiler-sdk/rocprofiler.h>\n#include <rocprofiler-sdk/registration.h>\n\
         #include <rocprofiler-sdk/spm.h>\n#include <rocprofiler-sdk/experimental/counters.h>\n\
         #include <rocprofiler-sdk/experimental/thread_trace.h>\n",
    );
    source.extend(
        checks
            .iter()
            .map(|check| format!("_Static_assert({check}, \"\");\n")),
    );
    for rocr in Rocr::all() {
        Build::text("abi.c", &source)
            .include(prefix().join("include"))
            .rocr_headers(&rocr)
            .flag("-c")
            .output("abi.o");
    }
}

#[test]
fn rust_sees_amds_values_sizes_and_offsets() {
    let (facts, scratch) = (abi(SDK), Scratch::new());
    let mut checks = Vec::new();
    for group in ["enums", "records", "typedefs"] {
        checks.extend(
            ours(&facts, group)
                .map(|(name, item)| format!("size_of::<{name}>() == {}", item["size"])),
        );
    }
    for (_, item) in ours(&facts, "enums") {
        checks.extend(
            entries(&item["values"])
                .map(|(name, value)| format!("{name}.0 {} {value}", enum_relation(name))),
        );
    }
    for (name, item) in ours(&facts, "records") {
        checks.push(format!("align_of::<{name}>() == {}", item["align"]));
        if !name.ends_with("_args_t") {
            for (path, offset, _) in all_fields(item) {
                let path = path.replace('.', ".r#");
                checks.push(format!(
                    "core::mem::offset_of!({name}, r#{path}) == {offset}"
                ));
            }
        }
    }
    let mut source = String::from(
        "use roctap_generated::{hsa::types::*, ompt::types::*, rocprofiler_sdk::types::*};\n",
    );
    source.extend(
        checks
            .iter()
            .map(|check| format!("const _: () = assert!({check});\n")),
    );

    let emit = scratch
        .command(prefix().join("bin/roctap-gen"))
        .args(["emit", "--out", "emitted", "--defs"]);
    emit.arg(repository().join("api-defs")).succeed();
    // The build script adds this file, which has no part in any layout.
    scratch.write("emitted/rust/schema.deflate", "");
    let rustc = || {
        let command = Cmd::new("rustc").current_dir(scratch.path());
        command.args(["--edition=2024", "--crate-type=lib", "--emit=metadata"])
    };
    let generated = rustc()
        .args(["--crate-name=roctap_generated"])
        .arg(repository().join("generated/src/lib.rs"));
    generated
        .env("OUT_DIR", scratch.join("emitted/rust"))
        .succeed();
    let checked = rustc().arg(scratch.write("checks.rs", source));
    checked
        .arg("--extern=roctap_generated=libroctap_generated.rmeta")
        .succeed();
}

#[test]
fn each_header_compiles_alone_and_all_do_as_cpp() {
    let (headers, scratch) = (headers(), Scratch::new());
    let sources = headers
        .iter()
        .enumerate()
        .map(|(at, line)| scratch.write(&format!("{at}.c"), line));
    let compiler =
        scratch
            .command("gcc")
            .args(["-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-I"]);
    compiler
        .arg(prefix().join("include"))
        .args(sources)
        .succeed();
    // That one stands in for a header of HIP's, and api_trace.h chooses between the two.
    let all = headers
        .iter()
        .filter(|it| !it.contains("hip/dispatch_tables.h"));
    let all = String::from_iter(all.cloned());
    for rocr in Rocr::all() {
        let build = Build::text("all.cpp", &all)
            .include(prefix().join("include"))
            .rocr_headers(&rocr);
        build.clone().flag("-c").output("all.o");
        build.clang().flag("-c").output("all.o");
    }
}

#[test]
fn operation_names_are_amds() {
    let program = tool("name_list.cpp", &Rocr::system()).program();
    let output = Scratch::new().command(program).succeed();
    let known = fs::read_to_string(repository().join("tests/abi/operation-names.tsv")).unwrap();
    // Later releases have added to these.
    let relevant = |line: &&str| {
        let id = line
            .split('\t')
            .nth(3)
            .and_then(|id| id.parse::<u32>().ok());
        let is_later = |(domain, count)| line.contains(domain) && id >= Some(count);
        ![
            ("HIP_RUNTIME_API", 463),
            ("HSA_AMD_EXT_API", 74),
            ("RCCL_API", 37),
            ("HIP_GRAPH", 0),
        ]
        .into_iter()
        .any(is_later)
    };
    let [ours, amds] =
        [&output.stdout, &known].map(|text| text.lines().filter(relevant).collect::<BTreeSet<_>>());
    assert!(amds.len() > 700);
    assert_eq!(
        ours.symmetric_difference(&amds).collect::<Vec<_>>(),
        [&""; 0]
    );
}

#[test]
fn the_library_exports_its_interface_and_needs_only_libc() {
    let (facts, library) = (abi(SDK), prefix().join("lib/librocprofiler-sdk.so"));
    let symbols = Cmd::new("nm")
        .args(["-D", "--defined-only", "-j"])
        .arg(&library)
        .succeed()
        .stdout;
    let amds = facts["libraries"]["librocprofiler-sdk.so.1"]["exports"]
        .as_array()
        .unwrap();
    let for_runtimes = [
        "HSA_AMD_TOOL_PRIORITY",
        "OnLoad",
        "OnUnload",
        "__gmon_start__",
    ];
    let expected = amds
        .iter()
        .map(|name| name.as_str().unwrap())
        .chain(for_runtimes);
    assert_eq!(symbols.lines().collect::<BTreeSet<_>>(), expected.collect());

    let dynamic = Cmd::new("readelf").arg("-d").arg(&library).succeed().stdout;
    let named = dynamic
        .lines()
        .filter_map(|line| line.split_once('[')?.1.strip_suffix(']'));
    let expected = [
        "ld-linux-x86-64.so.2",
        "libc.so.6",
        "libgcc_s.so.1",
        "librocprofiler-sdk.so.1",
    ];
    assert_eq!(named.collect::<BTreeSet<_>>(), expected.into());
}
