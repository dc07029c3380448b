//! Changes the text of definition files in memory, and keeps their comments.

use std::path::Path;

use crate::diagnostic::Result;
use crate::document::{Document, Node};
use crate::format;
use crate::sources::{IMPORTED, Sources, is_imported};

/// Offers `edit` the API's `imported` file, which it starts if there is none.
/// `edit` answers whether it changed the tree.
pub fn imported_file(
    sources: &mut Sources,
    api: &str,
    edit: impl FnOnce(&mut Node) -> bool,
) -> Result<()> {
    let new_path = sources
        .folder
        .join(api)
        .join(IMPORTED)
        .with_extension("yaml");
    let new_text = format!(
        "# yaml-language-server: $schema=../schema.json\n\
         # What the headers say. `roctap-gen import` adds to this file, and keeps comments.\n\
         format: {}\n",
        format::VERSION
    );
    let files = sources.apis.entry(api.into()).or_default();
    let existing = files.iter().find(|(path, _)| is_imported(path));
    let (path, text) = existing.unwrap_or((&new_path, &new_text));
    if let Some(text) = edited(path, text, edit)? {
        files.insert(path.clone(), text);
    }
    Ok(())
}

/// As [`imported_file`], for each file that the API has.
pub fn every_file(
    sources: &mut Sources,
    api: &str,
    mut edit: impl FnMut(&mut Node) -> bool,
) -> Result<()> {
    for (path, text) in sources.apis.get_mut(api).into_iter().flatten() {
        if let Some(new) = edited(path, text, &mut edit)? {
            *text = new;
        }
    }
    Ok(())
}

fn edited(path: &Path, text: &str, edit: impl FnOnce(&mut Node) -> bool) -> Result<Option<String>> {
    let mut document = Document::parse(path, text)?;
    let is_json = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    Ok(edit(&mut document.root).then(|| {
        if is_json {
            document.to_json()
        } else {
            document.to_yaml()
        }
    }))
}
