//! The generated C, judged by compilers and by the facts in `tests/abi`.

use std::fs;
use std::path::Path;

use roctap_codegen::mangle::mangle;
use roctap_tests::{
    Build, Cmd, Output, Rocr, Scratch, abi, enum_relation, llvm, replace_in, repository,
};

use crate::{LAST_CORE_SLOT, generator, load, sample, with_headers};

const C: [&str; 2] = ["-xc", "-std=c99"];
const CPP: [&str; 2] = ["-xc++", "-std=c++17"];

fn compile(compiler: &Path, language: [&str; 2], source: &Path, flags: &[&str]) -> Output {
    let command = Cmd::new(compiler).args(language).args([
        "-Wall",
        "-Wextra",
        "-pedantic",
        "-Werror",
        "-fsyntax-only",
    ]);
    command
        .args(flags)
        .arg("-I")
        .arg(repository().join("generated/include"))
        .arg(source)
        .run()
}

/// With gcc and clang, as C99 and as C++17.
fn compile_everywhere(text: &str, flags: &[&str]) {
    let scratch = Scratch::new();
    let source = scratch.write("source", format!("{text}\n"));
    for compiler in ["gcc".into(), llvm().tool("clang")] {
        for language in [C, CPP] {
            compile(&compiler, language, &source, flags).expect_code(0);
        }
    }
}

/// Fails to compile unless `condition` holds, in C99 as in C++.
fn assertions(conditions: &[String]) -> String {
    let lines = conditions.iter().enumerate();
    lines
        .map(|(number, condition)| {
            format!("typedef char holds_{number}[({condition}) ? 1 : -1];\n")
        })
        .collect()
}

#[test]
fn id_headers_stand_alone_and_have_the_sdks_values() {
    let (sdk, mut text, mut conditions) =
        (abi("rocprofiler-sdk-1.0.json"), String::new(), Vec::new());
    for (name, facts) in sdk["enums"].as_object().unwrap() {
        let header = facts["header"].as_str().unwrap();
        if header.contains("/hsa/") && name.ends_with("_id_t")
            || name == "rocprofiler_ompt_operation_t"
        {
            text += &format!("#include <{header}>\n");
            conditions.push(format!("sizeof({name}) == {}", facts["size"]));
            conditions.extend(
                facts["values"]
                    .as_object()
                    .unwrap()
                    .iter()
                    .map(|(name, value)| format!("{name} {} {value}", enum_relation(name))),
            );
        }
    }
    assert_eq!(text.lines().count(), 6);
    conditions.push("ROCPROFILER_HSA_IMAGE_EXT_API_ID_hsa_ext_sampler_create_v2 == 13".into());
    compile_everywhere(
        &format!(
            "{text}#include <rocprofiler-sdk/hsa/api_id.h>\n{}",
            assertions(&conditions)
        ),
        &["-nostdinc"],
    );
}

#[test]
fn arguments_have_the_sdks_layout_with_every_rocr() {
    let (sdk, mut conditions) = (abi("rocprofiler-sdk-1.0.json"), Vec::new());
    for union in [
        "rocprofiler_hsa_api_args_t",
        "rocprofiler_hsa_api_retval_t",
        "rocprofiler_ompt_args_t",
    ] {
        let facts = &sdk["records"][union];
        conditions.push(format!("sizeof({union}) == {}", facts["size"]));
        for member in facts["fields"].as_array().unwrap() {
            let name = member["name"].as_str().unwrap();
            let fields = member["fields"].as_array().into_iter().flatten();
            let fields =
                fields.map(|field| (format!("{name}.{}", field["name"].as_str().unwrap()), field));
            for (path, field) in fields.chain([(name.into(), member)]) {
                conditions.push(format!(
                    "offsetof({union}, {path}) == {} && sizeof((({union} *)0)->{path}) == {}",
                    field["offset"], field["size"]
                ));
            }
        }
    }
    let includes = [
        "rocprofiler-sdk/hsa/api_args.h",
        "rocprofiler-sdk/ompt/api_args.h",
        "roctap/hsa_abi_check.h",
    ];
    let text =
        includes.map(|path| format!("#include <{path}>\n")).concat() + &assertions(&conditions);
    for rocr in Rocr::all() {
        let folder = rocr.include_folder();
        let flags = if rocr.prefix.is_some() {
            vec!["-isystem", folder.to_str().unwrap()]
        } else {
            Vec::new()
        };
        compile_everywhere(&text, &flags);
    }
}

#[test]
fn the_check_header_names_what_a_project_s_headers_changed() {
    let scratch = Scratch::new();
    let source = scratch.write("source", "#include <roctap/hsa_abi_check.h>\n");
    let check = |language, headers: &Path| {
        compile(
            "gcc".as_ref(),
            language,
            &source,
            &["-isystem", headers.to_str().unwrap()],
        )
    };
    check(
        CPP,
        &scratch.hsa_headers_with_slot("appended", LAST_CORE_SLOT),
    )
    .expect_code(0);

    let headers = scratch.hsa_headers_with_slot("changed", "hsa_init");
    replace_in(
        &headers.join("hsa/hsa_api_trace.h"),
        "decltype(hsa_init)*",
        "decltype(hsa_signal_destroy)*",
    );
    replace_in(
        &headers.join("hsa/hsa.h"),
        "} hsa_cache_t;",
        "uint64_t more; } hsa_cache_t;",
    );
    let output = check(CPP, &headers);
    output
        .expect_code(1)
        .expect_stderr("failed: CoreApiTable.hsa_shut_down_fn has moved");
    output.expect_stderr("failed: CoreApiTable.hsa_init_fn has another signature");
    check(C, &headers)
        .expect_code(1)
        .expect_stderr("failed: \"hsa_cache_t has changed its size");
}

#[test]
fn keywords_work_and_text_stays_text() {
    let scratch = Scratch::new();
    generator(&scratch, "emit --out out --defs")
        .arg(sample())
        .succeed();
    let text = r#"
        #include <rocprofiler-sdk/zoo/api_args.h>
        #include <rocprofiler-sdk/zoo/api_id.h>
        #include <stdio.h>
        int main(void) {
            rocprofiler_zoo_api_args_t args;
            args.delete_.self.template_ = 1;
            return printf("%s|%ld|%zu|%g", ZOO_QUOTE, ZOO_LOWEST, sizeof args.delete_.self, args.delete_.self.template_) < 0;
        }
    "#;
    compile_everywhere(text, &["-I", scratch.join("out").to_str().unwrap()]);
    let program = Build::text("zoo.c", text)
        .include(scratch.join("out"))
        .flag("-std=c99")
        .program();
    let expected =
        "\"; compile_error!(\"injected\"); ??/ \\ é\n#error injected|-9223372036854775808|48|1";
    assert_eq!(Cmd::new(program).succeed().stdout, expected);
}

#[test]
fn mangled_names_are_those_of_a_cpp_compiler() {
    // The newest headers at hand, which have the most types.
    let Some(rocr) = Rocr::release("6.3.3") else {
        return;
    };
    let model = load(&repository().join("api-defs"));
    let (mut body, mut expected) = (String::new(), String::new());
    for api in model
        .apis
        .iter()
        .filter(|api| ["hsa", "ompt"].contains(&&*api.name))
    {
        let union = &api.sdk.as_ref().unwrap().args_type;
        for function in api.union_members() {
            // A stand-in has a name of its own.
            let is_recent =
                |name: &&str| model.types.0[*name].since.is_some_and(|since| since > 1006);
            for param in function
                .params
                .iter()
                .filter(|param| !param.sdk_type.names().iter().any(is_recent))
            {
                let path = format!("{}.{}", function.name, param.sdk_name);
                body += &format!("printf(\"{path} %s\\n\", typeid({union}().{path}).name());\n");
                expected += &format!("{path} {}\n", mangle(&model.types, &param.sdk_type));
            }
        }
    }
    let includes = "#include <cstdio>\n#include <typeinfo>\n#include <rocprofiler-sdk/hsa/api_args.h>\n#include <rocprofiler-sdk/ompt/api_args.h>";
    let build = Build::text(
        "mangled.cpp",
        &format!("{includes}\nint main() {{\n{body}}}\n"),
    );
    let program = build
        .include(repository().join("generated/include"))
        .rocr_headers(&rocr)
        .clang()
        .program();
    let found = Cmd::new(program).succeed().stdout;
    assert!(expected.lines().count() > 700 && found.lines().count() == expected.lines().count());
    found
        .lines()
        .zip(expected.lines())
        .for_each(|(found, expected)| assert_eq!(found, expected));
}

#[test]
fn imported_types_that_are_private_or_have_no_typedef_compile() {
    let scratch = Scratch::new();
    scratch.definitions();
    let headers = scratch.hsa_headers_with_slot("new", LAST_CORE_SLOT);
    let (public, tables) = (
        headers.join("hsa/hsa_ext_amd.h"),
        headers.join("hsa/hsa_api_trace.h"),
    );
    let minor = "#define HSA_AMD_INTERFACE_VERSION_MINOR ";
    replace_in(
        &public,
        minor,
        &format!(
            "struct hsa_cfg {{ int a, b; }}; enum hsa_mode {{ HSA_MODE_A }}; union hsa_any {{ int a; }}; struct hsa_secret;\n\
         typedef struct hsa_same {{ int a; }} hsa_same; typedef struct {{ int a; }} hsa_plain_t;\n\
         typedef enum {{ HSA_KIND_A }} hsa_kind_t;\n{minor}"
        ),
    );
    // The definitions know `hsa_ven_amd_pcs_t` from a table that has no arguments in C.
    replace_in(
        &tables,
        "hsa_status_t hsa_brand_new(",
        "typedef struct { uint64_t handle; } hsa_ven_amd_pcs_t;\n\
         hsa_status_t hsa_brand_new(hsa_cfg cfg, const hsa_cfg *hsa_cfg, hsa_mode mode, hsa_any any, hsa_secret *secret,\n\
         hsa_same same, hsa_plain_t plain, hsa_kind_t kind, void (*done)(hsa_extent_t *, hsa_mode hsa_mode), hsa_ven_amd_pcs_t pcs,",
    );
    let text = fs::read_to_string(&tables).unwrap();
    if text.contains("hsa_ven_amd_pc_sampling.h") {
        replace_in(
            &tables,
            "typedef struct { uint64_t handle; } hsa_ven_amd_pcs_t;",
            "",
        );
    }
    with_headers(&scratch, "import", &headers).expect_code(0);
    with_headers(&scratch, "check", &headers).expect_code(0);
    generator(&scratch, "emit --c-only --out c").succeed();

    let includes = "#include <rocprofiler-sdk/hsa/api_args.h>\n#include <roctap/hsa_abi_check.h>\n";
    let sizes = [("cfg", 8), ("mode", 4), ("extent", 8), ("pcs", 8)].map(|(param, bytes)| {
        format!("sizeof(((rocprofiler_hsa_api_args_t *)0)->hsa_brand_new.{param}) == {bytes}")
    });
    let text = includes.to_owned() + &assertions(&sizes);
    let real_types = "void use(rocprofiler_hsa_api_args_t *args, struct hsa_cfg cfg, hsa_same same, hsa_plain_t plain, hsa_kind_t **kind) {
        args->hsa_brand_new.cfg = cfg; args->hsa_brand_new.same = same; args->hsa_brand_new.plain = plain;
        *kind = &args->hsa_brand_new.kind;
    }";
    let generated = scratch.join("c");
    let flags = [
        "-I",
        generated.to_str().unwrap(),
        "-isystem",
        headers.to_str().unwrap(),
    ];
    compile_everywhere(&text, &flags[..2]);

    // New types count as missing from all known releases, and these headers have the level of one.
    let imported = scratch.join("api-defs/hsa/imported.yaml");
    let yaml = fs::read_to_string(&imported).unwrap();
    let (known, new) = yaml.split_at(
        yaml.find("  hsa_extent_t:")
            .min(yaml.find("  hsa_cfg:"))
            .unwrap(),
    );
    let lines = new
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("    since: "));
    fs::write(
        &imported,
        String::from_iter([known].into_iter().chain(lines)),
    )
    .unwrap();
    generator(&scratch, "emit --c-only --out c").succeed();
    compile_everywhere(&format!("{text}{real_types}"), &flags);
}
