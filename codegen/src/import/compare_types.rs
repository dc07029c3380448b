//! Compares the types of the headers with the imported ones.

use std::collections::BTreeMap;
use std::fmt;

use super::compare_fields::compare_fields;
use super::compare_values::compare_values;
use super::measure::is_plain;
use super::new_types::new_types;
use super::read_types::read_records;
use super::snapshot::Snapshot;
use crate::model::{Api, Definition, EnumValue, Kind, Model, Origin, Resolved, Type, Types};

#[derive(Default)]
pub struct TypeComparison {
    /// Those that `varies` would settle.
    pub conflicts: Vec<String>,
    /// Fields that differ in records which nothing reads. An import lists them under `varies`.
    pub varying: Vec<Difference>,
    /// Fields that these headers lack, while a later release is known: a record's name, and a path.
    pub later_fields: Vec<(String, String)>,
    pub grown: Vec<Growth>,
    /// Values to add or raise, each with the name of its enum.
    pub values: Vec<(String, EnumValue)>,
    pub new: Vec<String>,
}

/// A record that has more in the headers.
pub struct Growth {
    pub name: String,
    /// Its name in the headers.
    pub seen_name: String,
    /// The paths of its new fields.
    pub fields: Vec<String>,
}

/// A field or an enum value that the headers have otherwise than the definitions.
pub struct Difference {
    pub of: String,
    pub part: String,
    change: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{} {}", self.of, self.part, self.change)
    }
}

pub fn compare_types(model: &Model, api: &Api, seen: &Snapshot) -> TypeComparison {
    let (mut result, types) = (TypeComparison::default(), &seen.declarations.types);
    let read = read_records(&model.types, api);
    let levels = || api.releases.iter().filter_map(|release| release.level);
    let is_older = seen.level.is_some() && seen.level < levels().max();
    // Such a release had every field that is not listed as a later one.
    let follows_known_release = levels().any(|level| Some(level) <= seen.level);
    for (name, seen_name) in counterparts(model, api, types) {
        let known = &model.types.0[&name];
        if let (Kind::Enum(old), Kind::Enum(new)) = (&known.kind, &types.0[&seen_name].kind) {
            let values = compare_values(old, new);
            result.add_conflicts(unlisted(&name, known, &values.changed));
            result
                .values
                .extend(values.added.into_iter().map(|value| (name.clone(), value)));
        } else {
            let mut fields = compare_fields((&model.types, &name), (types, &seen_name));
            for (path, removal) in fields.missing {
                let since = known.later_fields.get(&path);
                if since.is_some_and(|&since| seen.level.is_none_or(|level| level < since)) {
                    continue;
                }
                let was_removed = follows_known_release && read.contains(&name);
                if is_older && !was_removed && !fields.grows && !known.varies.contains(&path) {
                    result.later_fields.push((name.clone(), path));
                } else {
                    fields.changed.push((path, removal));
                }
            }
            let differences = unlisted(&name, known, &fields.changed);
            if read.contains(&name) {
                result.add_conflicts(differences);
            } else {
                result.varying.extend(differences);
            }
            // New fields fit only around known ones that are in place.
            if fields.grows && fields.changed.is_empty() && is_plain(types, &seen_name) {
                result.grown.push(Growth {
                    name,
                    seen_name,
                    fields: fields.added,
                });
            }
        }
    }
    let grown = result.grown.iter().map(|growth| growth.seen_name.as_str());
    result.new = new_types(&model.types, api, seen, grown);
    result
}

impl TypeComparison {
    pub fn additions(&self) -> impl Iterator<Item = String> {
        let values = self
            .values
            .iter()
            .map(|(_, value)| format!("value {} = {}", value.name, value.value));
        let fields = self
            .grown
            .iter()
            .map(|growth| format!("fields of {}", growth.name));
        let later = self
            .later_fields
            .iter()
            .map(|(name, path)| format!("a note that these older headers lack {name}.{path}"));
        let varying = self
            .varying
            .iter()
            .map(|difference| format!("a note that {difference}; roctap does not read that field"));
        values
            .chain(fields)
            .chain(varying)
            .chain(later)
            .chain(self.new.iter().map(|name| format!("type {name}")))
    }

    fn add_conflicts(&mut self, differences: Vec<Difference>) {
        self.conflicts
            .extend(differences.iter().map(Difference::to_string));
    }
}

/// The changes that the type's `varies` does not list.
fn unlisted(name: &str, known: &Definition, changed: &[(String, String)]) -> Vec<Difference> {
    let unlisted = changed
        .iter()
        .filter(|(part, _)| !known.varies.contains(part));
    let difference = |(part, change): &(String, String)| Difference {
        of: name.into(),
        part: part.clone(),
        change: change.clone(),
    };
    unlisted.map(difference).collect()
}

/// For each imported record and enum, the name of the one in the headers. A typedef leads to one whose tag changed.
fn counterparts(model: &Model, api: &Api, seen: &Types) -> BTreeMap<String, String> {
    let tag = |types: &Types, name: &str| match types.resolve(&Type::named(name)) {
        Resolved::Record(tag, _) | Resolved::Enum(tag, _) => Some(tag.to_owned()),
        _ => None,
    };
    let pair = |name: &String| {
        let known = tag(&model.types, name)?;
        let definition = &model.types.0[&known];
        let is_ours =
            definition.origin == Origin::Imported && model.apis[definition.api].name == api.name;
        let seen = tag(seen, &known).or_else(|| tag(seen, name))?;
        is_ours.then_some((known, seen))
    };
    model.types.0.keys().filter_map(pair).collect()
}
