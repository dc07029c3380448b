//! Reads the releases of an API, which say when each table had which layout and size.

use std::collections::BTreeMap;

use crate::diagnostic::{Errors, Place, quoted};
use crate::document::{Entry, Node};
use crate::model::{Prefix, Release, SLOT_BYTES, Table, TableVersion};

fn read_version(node: &Node) -> TableVersion {
    TableVersion {
        major: node.count("major").unwrap_or(0),
        size: node.count("size").unwrap_or(0),
        step: node.count("step").unwrap_or(0),
        layout: node.count("layout").unwrap_or(0),
    }
}

/// Also gives each table its versions.
pub fn read_releases(tree: &Node, tables: &mut [Table], errors: &mut Errors) -> Vec<Release> {
    let mut releases: Vec<Release> = Vec::new();
    for node in tree.list("releases") {
        let name = node.string("name").unwrap_or_default();
        if releases.iter().any(|release| release.name == name) {
            errors.add(
                &node.place,
                format!("duplicate release {}", quoted(&name)),
                "rename or remove one of them",
            );
        }
        let (mut versions, mut places) = (BTreeMap::new(), BTreeMap::new());
        for Entry { key, place, node } in node.map("tables") {
            let version = read_version(node);
            match tables.iter_mut().find(|table| table.name == *key) {
                Some(table) => add_version(table, version, place, errors),
                None => errors.add(
                    place,
                    format!("unknown table `{key}`"),
                    "check the spelling",
                ),
            }
            versions.insert(key.clone(), version);
            places.insert(key.clone(), node.place_of("size").clone());
        }
        releases.push(Release {
            name,
            level: node.count("level"),
            root: node.get("root").map(read_version),
            tables: versions,
            places,
        });
    }
    for table in tables {
        if let ([], [.., newest], Some(prefix)) =
            (&table.versions[..], &table.layouts[..], table.prefix)
        {
            if prefix == Prefix::Version || table.layouts.len() > 1 {
                let message = format!(
                    "no release says when table `{}` has which layout",
                    table.name
                );
                errors.add(
                    &table.place,
                    message,
                    "list its major version and size under `releases`",
                );
            }
            table.versions.push(TableVersion {
                size: prefix.bytes() + SLOT_BYTES * newest.len(),
                ..TableVersion::default()
            });
        }
        table.versions.sort();
        table.versions.dedup();
    }
    releases
}

fn add_version(table: &mut Table, version: TableVersion, place: &Place, errors: &mut Errors) {
    let (name, TableVersion { size, layout, .. }) = (&table.name, version);
    let (Some(slots), Some(prefix)) = (table.layouts.get(layout), table.prefix) else {
        return errors.add(
            place,
            format!("table `{name}` has no layout {layout}"),
            "count its layouts from 0",
        );
    };
    if size % SLOT_BYTES != 0
        || !(prefix.bytes()..=prefix.bytes() + SLOT_BYTES * slots.len()).contains(&size)
    {
        errors.add(
            place,
            format!("no slot of table `{name}` ends at its size of {size}"),
            "take the size from the headers",
        );
    }
    let looks_the_same = |other: &TableVersion| {
        other.size == size && (prefix == Prefix::Size || other.major == version.major)
    };
    if table
        .versions
        .iter()
        .any(|other| looks_the_same(other) && other.layout != layout)
    {
        let message = format!("two layouts of table `{name}` have the same major version and size");
        errors.add(
            place,
            message,
            "keep one: at run time nothing could tell them apart",
        );
    }
    table.versions.push(version);
}
