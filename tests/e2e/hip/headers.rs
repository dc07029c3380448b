//! `rocprofiler-sdk/hip/` against the facts in `tests/abi`, with and without HIP's own headers.

use std::fs;
use std::os::unix::fs::symlink;

use roctap_tests::{Cmd, Scratch, abi, enum_relation, llvm, prefix};

use super::FACTS;

fn assertions() -> Vec<String> {
    let mut checks = Vec::new();
    for (name, item) in abi("rocprofiler-sdk-1.0.json")["enums"]
        .as_object()
        .unwrap()
    {
        if name.starts_with("rocprofiler_hip_") {
            checks.extend(
                item["values"]
                    .as_object()
                    .unwrap()
                    .iter()
                    .map(|(name, value)| format!("{name} {} {value}", enum_relation(name))),
            );
        }
    }
    for (record, item) in FACTS["records"].as_object().unwrap() {
        checks.push(format!(
            "sizeof({record}) == {} && __alignof__({record}) == {}",
            item["size"], item["align"]
        ));
        for member in item["fields"].as_array().unwrap() {
            let inner = member["fields"].as_array().into_iter().flatten();
            let outer = member["name"].as_str().unwrap();
            let inner = inner.map(|field| {
                (
                    format!("{outer}.{}", field["name"].as_str().unwrap()),
                    field,
                )
            });
            checks.extend(inner.chain([(outer.to_owned(), member)]).map(|(path, field)| {
                format!("offsetof({record}, {path}) == {} && sizeof((({record} *)0)->{path}) == {}", field["offset"], field["size"])
            }));
        }
    }
    checks
}

fn compile(scratch: &Scratch, checks: &[String], languages: &[&str], flags: &[String]) {
    let lines = checks
        .iter()
        .map(|check| format!("static_assert({check}, \"\");\n"));
    let source = format!(
        "#include <assert.h>\n#include <rocprofiler-sdk/rocprofiler.h>\n{}",
        lines.collect::<String>()
    );
    let file = scratch.write("checks.c", source);
    for language in languages {
        let compiler = scratch.command("gcc").args([
            "-fsyntax-only",
            "-Wall",
            "-Wextra",
            "-Werror",
            "-x",
            language,
        ]);
        compiler
            .args(flags)
            .arg("-I")
            .arg(prefix().join("include"))
            .arg(&file)
            .succeed();
    }
}

#[test]
fn ids_and_arguments_are_amds_with_the_systems_hip_headers() {
    let checks = assertions();
    assert!(checks.len() > 2400, "{}", checks.len());
    compile(&Scratch::new(), &checks, &["c", "c++"], &[]);
}

#[test]
fn so_are_types_and_tables_without_any() {
    let scratch = Scratch::new();
    let include = scratch.join("root/usr/include");
    fs::create_dir_all(&include).unwrap();
    for entry in fs::read_dir("/usr/include")
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.file_name() != "hip")
    {
        symlink(entry.path(), include.join(entry.file_name())).unwrap();
    }
    let mut checks = assertions();
    for (table, facts) in FACTS["tables"].as_object().unwrap() {
        let slots = facts["slots"].as_object().unwrap().iter();
        checks.extend(slots.map(|(slot, offset)| format!("offsetof({table}, {slot}) == {offset}")));
    }
    // HIP's vector types are templates, which only ever appear behind a pointer.
    let types = FACTS["foreign_types"]
        .as_object()
        .unwrap()
        .iter()
        .filter(|(name, _)| *name != "uint3");
    checks.extend(types.filter_map(|(name, facts)| {
        Some(format!("sizeof({name}) == {}", facts["size"].as_u64()?))
    }));
    compile(
        &scratch,
        &checks,
        &["c", "c++"],
        &[format!("--sysroot={}", scratch.join("root").display())],
    );
}

/// The system's HIP may be older than any table header, so that no import has compared it.
#[test]
fn the_systems_functions_take_what_the_wrappers_pass() {
    let header = "/usr/include/hip/hip_runtime_api.h";
    let ast = Cmd::new(llvm().tool("clang")).args([
        "-fsyntax-only",
        "-Xclang",
        "-ast-dump",
        "-D__HIP_PLATFORM_AMD__",
        "-xc",
        header,
    ]);
    let ast = ast.succeed().stdout;
    let members = FACTS["records"]["rocprofiler_hip_api_args_t"]["fields"]
        .as_array()
        .unwrap();
    let mut checks = Vec::new();
    // Such as: FunctionDecl ... hipFree 'hipError_t (void *)'
    for (start, signature) in ast
        .lines()
        .filter(|line| line.contains("-FunctionDecl "))
        .filter_map(|line| line.split_once(" '"))
    {
        let Some(member) = members
            .iter()
            .find(|member| member["name"] == start.rsplit(' ').next().unwrap())
        else {
            continue;
        };
        let theirs = signature
            .split_once('(')
            .unwrap()
            .1
            .split_once(")'")
            .unwrap()
            .0
            .split(", ");
        let ours = member["fields"].as_array().unwrap();
        assert_eq!(theirs.clone().count(), ours.len(), "{start}");
        checks.extend(
            theirs
                .zip(ours)
                .filter(|(of, _)| !["void", ""].contains(of))
                .map(|(of, field)| {
                    format!("sizeof({of}) == {} /* {} */", field["size"], member["name"])
                }),
        );
    }
    assert!(checks.len() > 900, "{}", checks.len());
    compile(&Scratch::new(), &checks, &["c"], &[]);
}
