//! Reads C headers: bindgen has clang lay them out, and writes what it found as Rust.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use bindgen::callbacks::{ParseCallbacks, Token, TokenKind};

use super::bindings::{Declarations, declarations};
use super::folders::IncludeFolder;
use crate::diagnostic::{Errors, Place, Result};
use crate::model::Import;

/// The struct that `callback_list` is expanded into, with a field of each callback's type.
pub const CALLBACK_TYPES: &str = "roctap_callback_types";
pub const CPP: [&str; 2] = ["-xc++", "-std=c++17"];

#[derive(Clone, Debug, Default)]
struct Renames(Arc<Mutex<HashMap<String, String>>>);

impl ParseCallbacks for Renames {
    fn modify_macro(&self, name: &str, tokens: &mut Vec<Token>) {
        if let (
            [
                _,
                Token {
                    kind: TokenKind::Identifier,
                    raw,
                },
            ],
            Ok(mut renames),
        ) = (&tokens[..], self.0.lock())
        {
            renames.insert(name.into(), String::from_utf8_lossy(raw).into());
        }
    }
}

/// All that an API's own headers declare.
pub fn read_api(import: &Import, folder: &IncludeFolder) -> Result<Declarations> {
    let header = folder.join(&import.header);
    let expansion = import.callback_list.as_ref().map(|list| {
        format!("#ifdef {list}\n#define ROCTAP_FIELD(name, type, value) type name;\nstruct {CALLBACK_TYPES} {{ {list}(ROCTAP_FIELD) }};\n#endif\n")
    });
    let renames = Renames::default();
    let absolute = std::path::absolute(&header)
        .map_err(|error| Errors::io(&header, "find this header", error))?;
    let own_files = match import.header.split_once('/') {
        Some((subfolder, _)) => format!(".*/{subfolder}/.*"),
        None => format!(".*/{}", import.header),
    };
    let builder = with_public_headers(builder(), import, folder)
        .clang_args(["-include", &absolute.to_string_lossy()])
        .header_contents("roctap-import.hpp", &expansion.unwrap_or_default())
        .clang_args(CPP)
        .allowlist_type(CALLBACK_TYPES)
        .allowlist_file(own_files)
        .parse_callbacks(Box::new(renames.clone()));
    // Anonymous enums are only kept if one of their values is asked for.
    let prefixes = import.extend.iter().flat_map(|(_, prefixes)| prefixes);
    let builder = prefixes.fold(builder, |builder, prefix| {
        builder.allowlist_var(format!("{prefix}.*"))
    });
    let mut found = generate(builder, folder, &import.header)?;
    found.renames = renames
        .0
        .lock()
        .map(|renames| renames.clone())
        .unwrap_or_default();
    Ok(found)
}

/// The SDK's own types in some of its `headers`, which may rely on those of the API `import`.
pub fn read_sdk(
    headers: &[&str],
    import: Option<&Import>,
    folder: &IncludeFolder,
) -> Result<Declarations> {
    let builder = match import {
        Some(import) => with_public_headers(builder(), import, folder),
        None => builder(),
    };
    let builder = builder
        .header_contents("roctap-sdk.hpp", &includes(headers))
        .clang_args(CPP)
        .allowlist_type("rocprofiler_.*");
    generate(builder, folder, headers.first().unwrap_or(&""))
}

pub fn includes(headers: &[impl AsRef<str>]) -> String {
    let line = |header: &str| format!("#include <{header}>\n");
    headers.iter().map(|header| line(header.as_ref())).collect()
}

/// Those that are in `folder`. Old releases lack some.
pub fn public_headers<'a>(import: &'a Import, folder: &Path) -> Vec<&'a String> {
    let all = import.public_headers.iter();
    all.filter(|name| folder.join(name).is_file()).collect()
}

/// A header with tables may rely on the public ones without including them.
fn with_public_headers(
    builder: bindgen::Builder,
    import: &Import,
    folder: &Path,
) -> bindgen::Builder {
    let public = public_headers(import, folder)
        .into_iter()
        .filter(|name| **name != import.header);
    let defines = import.public_defines.iter().chain(&import.defines);
    builder
        .clang_args(public.flat_map(|header| ["-include", header]))
        .clang_args(defines.map(|name| format!("-D{name}")))
}

/// What every reading of headers has in common.
pub fn builder() -> bindgen::Builder {
    bindgen::builder()
        .clang_arg("-w")
        .default_enum_style(bindgen::EnumVariation::NewType {
            is_bitfield: false,
            is_global: false,
        })
        .default_non_copy_union_style(bindgen::NonCopyUnionStyle::ManuallyDrop)
        .with_codegen_config(
            bindgen::CodegenConfig::TYPES
                | bindgen::CodegenConfig::FUNCTIONS
                | bindgen::CodegenConfig::VARS,
        )
        .generate_comments(false)
        .formatter(bindgen::Formatter::None)
}

/// Errors name `header`.
pub fn generate(
    builder: bindgen::Builder,
    folder: &IncludeFolder,
    header: &str,
) -> Result<Declarations> {
    let place = Place::file(&folder.join(header));
    // bindgen would panic.
    if !clang_sys::is_loaded()
        && let Err(error) = clang_sys::load()
    {
        let remedy = "install libclang (Debian and Ubuntu: apt install libclang-dev), or set LIBCLANG_PATH to its folder";
        return Err(Errors::one(
            &place,
            format!("reading headers needs libclang: {error}"),
            remedy,
        ));
    }
    let remedy = "check that the folder holds all of one release's headers, and that libc's are installed (libc6-dev)";
    let unreadable = |error: &dyn std::fmt::Display| {
        Errors::one(
            &place,
            folder.with_real_paths(error.to_string().trim_end()),
            remedy,
        )
    };
    let builder = builder.clang_args(folder.search_arguments(header));
    let rust = builder
        .generate()
        .map_err(|error| unreadable(&error))?
        .to_string();
    let file = syn::parse_file(&rust).map_err(|error| unreadable(&error))?;
    Ok(declarations(&file))
}
