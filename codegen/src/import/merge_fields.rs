//! Lays a record's new fields around the nodes that the file has, which carry docs and the places of comments.

use crate::document::{Node, Value};
use crate::load::declaration;

/// Gives `known` the fields, size and alignment of `seen`, which has every field of it that is in use.
pub fn merge_record(known: &mut Node, seen: &Node) {
    let old = known.clone();
    merge_into(known, seen, &scope(&old));
}

fn merge_into(known: &mut Node, seen: &Node, scope: &[&Node]) {
    let of_shape =
        |key: &str| ["field", "struct", "union", "name", "align", "offset"].contains(&key);
    known.remove_keys(|key| of_shape(key) && seen.get(key).is_none());
    for entry in seen.entries() {
        let value = match &*entry.key {
            "struct" | "union" => Value::List(
                entry
                    .node
                    .items()
                    .iter()
                    .map(|field| merged(field, scope))
                    .collect(),
            ),
            _ => entry.node.value.clone(),
        };
        known.entry(&entry.key).value = value;
    }
}

fn merged(seen: &Node, around: &[&Node]) -> Node {
    let known = around.iter().copied().find(|known| is_same(known, seen));
    let mut node = known.unwrap_or(seen).clone();
    if node.text().is_some() && seen.get("field").is_some() {
        node.value = declared(seen).value.clone();
    } else if name(seen).is_some() {
        merge_into(&mut node, seen, &known.map(scope).unwrap_or_default());
    } else {
        merge_into(&mut node, seen, around);
    }
    node
}

fn declared(field: &Node) -> &Node {
    field.get("field").unwrap_or(field)
}

/// Nothing for an anonymous member.
fn name(field: &Node) -> Option<String> {
    match declared(field).text() {
        Some(text) => declaration::parse(text).ok()?.name,
        None => field.string("name"),
    }
}

/// The members of a record, and those of its anonymous members, which share its names.
fn scope(record: &Node) -> Vec<&Node> {
    let mut members = Vec::new();
    for member in record.list("struct").iter().chain(record.list("union")) {
        members.push(member);
        if name(member).is_none() {
            members.extend(scope(member));
        }
    }
    members
}

/// An anonymous member is known by the fields in it.
fn is_same(known: &Node, seen: &Node) -> bool {
    let names = |record| {
        scope(record)
            .into_iter()
            .filter_map(name)
            .collect::<Vec<_>>()
    };
    let same_kind = ["struct", "union"]
        .iter()
        .all(|key| known.get(key).is_some() == seen.get(key).is_some());
    match (name(known), name(seen)) {
        (None, None) => same_kind && names(known).iter().any(|name| names(seen).contains(name)),
        (known, seen) => known == seen,
    }
}
