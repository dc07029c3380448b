//! Merges the files of each API into one tree.

use std::collections::HashMap;

use crate::diagnostic::{Errors, Place, quoted};
use crate::document::{Document, Entry, Node, Value};
use crate::format;
use crate::sources::Sources;

/// Modules of the generated crate that are no API.
const TAKEN_NAMES: [&str; 7] = [
    "core",
    "descriptors",
    "operation",
    "raw_table",
    "registration",
    "sdk",
    "support",
];

/// One valid tree for each API, and whether every file could be read into them.
pub fn merge<'a>(sources: &'a Sources, errors: &mut Errors) -> (Vec<(&'a str, Node)>, bool) {
    let mut whole = true;
    let mut trees = Vec::new();
    let mut modules = Vec::from(TAKEN_NAMES.map(String::from));
    for (api, files) in &sources.apis {
        let module = api.replace('-', "_");
        if !format::is_identifier(&module) || modules.contains(&module) {
            let message = format!("{} cannot name an API", quoted(api));
            errors.add(
                &Place::file(&sources.folder.join(api)),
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
            match root.and_then(|mut root| format::validate(&mut root, errors).then_some(root)) {
                Some(root) => merge_into(&mut tree, without_file_keys(root), "", errors),
                None => whole = false,
            }
        }
        trees.push((api.as_str(), tree));
    }
    (trees, whole)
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
