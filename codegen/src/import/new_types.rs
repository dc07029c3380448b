//! The types that an import must define.

use std::collections::{HashSet, VecDeque};

use super::bindings::is_inline;
use super::measure::is_plain;
use super::snapshot::Snapshot;
use crate::model::{Api, Kind, Record, Resolved, Types};

/// Those that `known` lacks, and that the `grown` records, new functions or `import.types` lead to.
pub fn new_types<'a>(
    known: &Types,
    api: &'a Api,
    seen: &'a Snapshot,
    grown: impl Iterator<Item = &'a str>,
) -> Vec<String> {
    let types = &seen.declarations.types;
    let mut needed: VecDeque<_> = grown.flat_map(|name| mentioned(types, name)).collect();
    needed.extend(
        seen.new_signatures(api)
            .flat_map(|(_, signature)| signature.names()),
    );
    let patterns = api.import.iter().flat_map(|import| &import.types);
    let is_wanted = |name: &&str| {
        let matches = |pattern: &String| {
            pattern
                .strip_suffix('*')
                .map_or(pattern == name, |start| name.starts_with(start))
        };
        patterns.clone().any(matches) && !is_inline(name)
    };
    needed.extend(types.0.keys().map(String::as_str).filter(is_wanted));

    let (mut new, mut visited) = (Vec::new(), HashSet::new());
    while let Some(name) = needed.pop_front() {
        if !known.0.contains_key(name) && visited.insert(name) {
            new.push(name.to_owned());
            needed.extend(mentioned(types, name));
        }
    }
    new
}

/// The names in the definition that would be written for `name`.
fn mentioned<'a>(types: &'a Types, name: &str) -> Vec<&'a str> {
    match types.0.get(name).map(|definition| &definition.kind) {
        Some(Kind::Typedef(target)) => target.names(),
        Some(Kind::Record(record)) if is_plain(types, name) => in_fields(types, record),
        _ => Vec::new(),
    }
}

fn in_fields<'a>(types: &'a Types, record: &'a Record) -> Vec<&'a str> {
    let names = record
        .fields
        .iter()
        .map(|field| match types.resolve(&field.of) {
            Resolved::Record(name, inner) if is_inline(name) => in_fields(types, inner),
            _ => field.of.names(),
        });
    names.flatten().collect()
}
