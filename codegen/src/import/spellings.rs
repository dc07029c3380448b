//! How a C program can name a type. The table header does not tell: it is C++, and it is not public.

use std::collections::BTreeSet;

use super::clang;
use super::folders::IncludeFolder;
use super::snapshot::Snapshot;
use crate::diagnostic::Result;
use crate::model::{Api, Model, Origin, Spelling};

/// The types in new signatures that C cannot name by their bare name.
pub fn find(
    model: &Model,
    api: &Api,
    seen: &Snapshot,
    folder: &IncludeFolder,
) -> Result<Vec<(String, Spelling)>> {
    let Some(import) = &api.import else {
        return Ok(Vec::new());
    };
    let is_open = |name: &&str| {
        model.types.0.get(*name).is_none_or(|known| {
            known.origin == Origin::Imported
                && model.apis[known.api].name == api.name
                && known.spelling == Spelling::Typedef
        })
    };
    let names = seen
        .new_signatures(api)
        .flat_map(|(_, signature)| signature.names());
    let names: BTreeSet<_> = names.filter(is_open).collect();
    let includes = clang::includes(&clang::public_headers(import, folder));
    if names.is_empty() || includes.is_empty() {
        return Ok(Vec::new());
    }

    // `c_naming` calls a tag `struct_x`, and so keeps it apart from a typedef `x`.
    let any_name = Vec::from_iter(names.iter().copied()).join("|");
    let read = |language: [&str; 2]| {
        let builder = clang::builder()
            .clang_args(import.public_defines.iter().map(|name| format!("-D{name}")))
            .header_contents("roctap-public.h", &includes)
            .clang_args(language)
            .c_naming(true)
            .allowlist_type(format!("(struct_|union_|enum_)?({any_name})"));
        clang::generate(builder, folder, &import.header)
    };
    let public = read(["-xc", "-std=gnu11"])
        .or_else(|_| read(clang::CPP))?
        .types
        .0;
    let spelling = |name: &str| {
        let mut keywords = ["struct", "union", "enum"].into_iter();
        keywords
            .find(|keyword| public.contains_key(&format!("{keyword}_{name}")))
            .map_or(Spelling::Private, Spelling::Tag)
    };
    let others = names.into_iter().filter(|name| !public.contains_key(*name));
    Ok(others
        .map(|name| (name.to_owned(), spelling(name)))
        .collect())
}
