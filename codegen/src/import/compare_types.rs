//! Holds the types of the headers against the imported ones.

use std::collections::BTreeMap;

use super::compare_fields::compare_fields;
use super::compare_values::compare_values;
use super::measure::is_plain;
use super::new_types::new_types;
use super::snapshot::Snapshot;
use crate::model::{Api, Definition, EnumValue, Kind, Model, Origin, Resolved, Type, Types};

#[derive(Default)]
pub struct TypeComparison {
    /// Those that `varies` would settle.
    pub conflicts: Vec<String>,
    /// Records that have more in the headers: their name in the definitions, and that in the headers.
    pub grown: Vec<(String, String)>,
    /// Values to add or raise, each with the name of its enum.
    pub values: Vec<(String, EnumValue)>,
    pub new: Vec<String>,
}

pub fn compare_types(model: &Model, api: &Api, seen: &Snapshot) -> TypeComparison {
    let (mut result, types) = (TypeComparison::default(), &seen.declarations.types);
    for (name, seen_name) in counterparts(model, api, types) {
        let known = &model.types.0[&name];
        if let (Kind::Enum(old), Kind::Enum(new)) = (&known.kind, &types.0[&seen_name].kind) {
            let values = compare_values(old, new);
            result.add_conflicts(&name, known, &values.changed);
            result
                .values
                .extend(values.added.into_iter().map(|value| (name.clone(), value)));
        } else {
            let fields = compare_fields((&model.types, &name), (types, &seen_name));
            result.add_conflicts(&name, known, &fields.changed);
            // New fields fit only around known ones that are in place.
            if fields.grows && fields.changed.is_empty() && is_plain(types, &seen_name) {
                result.grown.push((name, seen_name));
            }
        }
    }
    let grown = result.grown.iter().map(|(_, seen_name)| seen_name.as_str());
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
            .map(|(name, _)| format!("fields of {name}"));
        values
            .chain(fields)
            .chain(self.new.iter().map(|name| format!("type {name}")))
    }

    fn add_conflicts(&mut self, name: &str, known: &Definition, changed: &[(String, String)]) {
        let unexpected = changed
            .iter()
            .filter(|(part, _)| !known.varies.contains(part));
        self.conflicts
            .extend(unexpected.map(|(part, change)| format!("{name}.{part} {change}")));
    }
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
