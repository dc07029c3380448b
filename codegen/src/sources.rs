//! The files of a definitions folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Errors, Place, Result};
use crate::document::Document;

/// The name, before its extension, of the file that the importer writes.
pub const IMPORTED: &str = "imported";

#[derive(Clone, Debug)]
pub struct Sources {
    pub folder: PathBuf,
    /// The text of each file, by API and path.
    pub apis: BTreeMap<String, BTreeMap<PathBuf, String>>,
    pub lock: String,
}

impl Sources {
    pub fn read(folder: &Path) -> Result<Sources> {
        let mut errors = Errors::default();
        let mut sources = Sources {
            folder: folder.into(),
            apis: BTreeMap::new(),
            lock: String::new(),
        };
        let no_definitions = || {
            Errors::one(
                &Place::file(folder),
                "no definitions here",
                "name the api-defs folder with --defs DIR",
            )
        };
        if !folder.is_dir() {
            return Err(no_definitions());
        }
        for api in visible_entries(folder)?.iter().filter(|path| path.is_dir()) {
            for path in visible_entries(api)?
                .into_iter()
                .filter(|path| is_definition_file(path))
            {
                let name = api
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned();
                let text = errors.absorb(Document::read_text(&path));
                sources
                    .apis
                    .entry(name)
                    .or_default()
                    .insert(path, text.unwrap_or_default());
            }
        }
        if sources.apis.is_empty() {
            return Err(no_definitions());
        }
        if sources.lock_path().exists() {
            sources.lock = errors
                .absorb(Document::read_text(&sources.lock_path()))
                .unwrap_or_default();
        }
        errors.or(sources)
    }

    pub fn lock_path(&self) -> PathBuf {
        self.folder.join("ids.lock")
    }
}

pub fn is_imported(path: impl AsRef<Path>) -> bool {
    path.as_ref()
        .file_stem()
        .is_some_and(|stem| stem == IMPORTED)
}

fn is_definition_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file()
        && ["yaml", "yml", "json"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Hidden files are those of editors and archivers.
fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder
        .read_dir()
        .and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
    let entries = entries.map_err(|error| Errors::io(folder, "list this folder", error))?;
    let visible = entries
        .iter()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    Ok(visible.map(|entry| entry.path()).collect())
}
