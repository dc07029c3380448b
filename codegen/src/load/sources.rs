//! The files of a definitions folder, and their merging into one tree for each API.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Errors, Place, Result, quoted};
use crate::document::{Document, Entry, Node, Value};
use crate::format;

/// The name, before its extension, of the file that the importer writes.
pub const IMPORTED: &str = "imported";

/// Modules of the generated crate that are no API.
const TAKEN_NAMES: [&str; 5] = ["core", "descriptors", "operation", "raw_table", "support"];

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

    /// One valid tree for each API, and whether every file could be read into them.
    pub(super) fn merge(&self, errors: &mut Errors) -> (Vec<(&str, Node)>, bool) {
        let mut whole = true;
        let mut trees = Vec::new();
        let mut modules = Vec::from(TAKEN_NAMES.map(String::from));
        for (api, files) in &self.apis {
            let module = api.replace('-', "_");
            if !format::is_identifier(&module) || modules.contains(&module) {
                let message = format!("{} cannot name an API", quoted(api));
                errors.add(
                    &Place::file(&self.folder.join(api)),
                    message,
                    "rename the folder, with letters, digits, _ and -",
                );
            }
            modules.push(module);
            let mut tree = Node {
                value: Value::Map(Vec::new()),
                ..Node::default()
            };
            for (path, text) in files {
                let root = errors
                    .absorb(Document::parse(path, text))
                    .map(|document| document.root);
                match root.and_then(|mut root| format::validate(&mut root, errors).then_some(root))
                {
                    Some(root) => merge_into(&mut tree, without_file_keys(root), "", errors),
                    None => whole = false,
                }
            }
            trees.push((api.as_str(), tree));
        }
        (trees, whole)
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

/// Hands the file's `header` to its items, and drops the keys that speak only of the file.
fn without_file_keys(mut root: Node) -> Node {
    let header = root
        .entries()
        .iter()
        .find(|entry| entry.key == "header")
        .cloned();
    let mut sections = take_entries(&mut root);
    sections.retain(|section| !["format", "header", "$schema"].contains(&section.key.as_str()));
    for section in &mut sections {
        if let ("types" | "constants" | "functions", Value::Map(items), Some(header)) =
            (&*section.key, &mut section.node.value, &header)
        {
            for item in items
                .iter_mut()
                .filter(|item| item.node.get("header").is_none())
            {
                let mut keys = take_entries(&mut item.node);
                keys.push(header.clone());
                item.node.value = Value::Map(keys);
            }
        }
    }
    Node {
        value: Value::Map(sections),
        ..root
    }
}

fn take_entries(node: &mut Node) -> Vec<Entry> {
    match std::mem::take(&mut node.value) {
        Value::Map(entries) => entries,
        _ => Vec::new(),
    }
}

fn merge_into(into: &mut Node, from: Node, path: &str, errors: &mut Errors) {
    match (&mut into.value, from.value) {
        (_, Value::Null) => {}
        (Value::Null, value) => *into = Node { value, ..from },
        // The importer lists some in its file, and people others in theirs.
        (Value::List(items), Value::List(more))
            if path.ends_with(".provisional") || path.ends_with(".varies") =>
        {
            items.extend(more)
        }
        (Value::Map(entries), Value::Map(more)) => {
            let positions: HashMap<_, _> = entries
                .iter()
                .map(|entry| entry.key.clone())
                .zip(0..)
                .collect();
            for entry in more {
                match positions.get(&entry.key) {
                    Some(&position) => {
                        let known: &mut Entry = &mut entries[position];
                        merge_into(
                            &mut known.node,
                            entry.node,
                            &format!("{path}.{}", entry.key),
                            errors,
                        );
                    }
                    None => entries.push(entry),
                }
            }
        }
        _ => {
            let message = format!(
                "duplicate `{}`, also given at {}",
                path.trim_start_matches('.'),
                into.place
            );
            errors.add(&from.place, message, "rename or remove one of them");
        }
    }
}
