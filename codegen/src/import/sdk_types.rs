//! Takes kinds, statuses and other enum values from the headers of AMD's SDK.

use std::path::{Path, PathBuf};

use super::compare_fields::compare_fields;
use super::compare_values::compare_values;
use super::folders::IncludeFolder;
use super::{clang, edit};
use crate::diagnostic::Result;
use crate::document::Node;
use crate::model::{Enum, EnumValue, Kind, Model, Origin, Resolved, Type, is_counter};
use crate::sources::Sources;

/// They hold the enums of kinds, and need no runtime's headers.
pub const HEADERS: [&str; 2] = [
    "rocprofiler-sdk/fwd.h",
    "rocprofiler-sdk/external_correlation.h",
];

/// How one of those headers differs from the types that the definitions give it.
#[derive(Default)]
pub struct SdkTypes {
    pub api_index: usize,
    pub header: PathBuf,
    pub conflicts: Vec<String>,
    /// Each enum that has more in the header, with its new values and the counters that rose.
    enums: Vec<(String, Vec<EnumValue>)>,
    /// New fields. roctap fills these records, so it takes a person to add one.
    pub left_out: Vec<String>,
}

pub fn compare(model: &Model, root: &Path) -> Result<Vec<SdkTypes>> {
    let mut all = Vec::new();
    for header in HEADERS {
        let own = model.types.0.iter().filter(|(_, definition)| {
            definition.origin == Origin::Written && definition.header.as_deref() == Some(header)
        });
        let (Some((_, first)), Some(folder)) = (
            own.clone().next(),
            IncludeFolder::find(model, root, header)?,
        ) else {
            continue;
        };
        let seen = clang::read_sdk(&[header], None, &folder)?.types;
        let mut result = SdkTypes {
            api_index: first.api,
            header: folder.join(header),
            ..SdkTypes::default()
        };
        for (name, definition) in own {
            let changed = match (&definition.kind, seen.resolve(&Type::named(name))) {
                (Kind::Enum(known), Resolved::Enum(_, seen)) => {
                    let values = compare_values(known, seen);
                    result
                        .enums
                        .extend((!values.added.is_empty()).then(|| (name.clone(), values.added)));
                    values.changed
                }
                (Kind::Record(_), _) => {
                    let fields = compare_fields((&model.types, name), (&seen, name));
                    result.left_out.extend(
                        fields
                            .added
                            .iter()
                            .map(|path| format!("field {name}.{path}")),
                    );
                    [fields.changed, fields.missing].concat()
                }
                _ => continue,
            };
            let unlisted = changed
                .iter()
                .filter(|(part, _)| !definition.varies.contains(part));
            result
                .conflicts
                .extend(unlisted.map(|(part, change)| format!("{name}.{part} {change}")));
        }
        all.push(result);
    }
    Ok(all)
}

impl SdkTypes {
    pub fn changes(&self) -> Vec<String> {
        let values = self.enums.iter().flat_map(|(_, values)| values);
        values
            .map(|value| format!("value {} = {}", value.name, value.value))
            .collect()
    }

    pub fn apply(&self, model: &Model, sources: &mut Sources) -> Result<()> {
        for (name, added) in &self.enums {
            let (api, known) = (model.types.0[name].api, model.types.enumeration(name));
            edit::every_file(sources, &model.apis[api].name, |tree| {
                let found = tree.find_mut(&["types", name, "enum"]).zip(known);
                found
                    .map(|(items, known)| add_values(items.items_mut(), known, added))
                    .is_some()
            })?;
        }
        Ok(())
    }
}

/// New values go before the counters at the end. A number is written only where C would count otherwise.
fn add_values(items: &mut Vec<Node>, known: &Enum, added: &[EnumValue]) {
    let counters = known
        .values
        .iter()
        .rev()
        .take_while(|value| is_counter(&value.name));
    let kept = known.values.len() - counters.count();
    let counters = known.values[kept..]
        .iter()
        .zip(items.split_off(kept))
        .map(|(old, item)| {
            let raised = added.iter().find(|new| new.name == old.name);
            (raised.unwrap_or(old), item)
        });
    let new = added
        .iter()
        .filter(|value| known.value(&value.name).is_none());
    let mut next = known.values[..kept].last().map_or(0, |last| last.value + 1);
    for (EnumValue { name, value, .. }, mut item) in
        new.map(|value| (value, Node::default())).chain(counters)
    {
        let text = if *value == next {
            name.clone()
        } else {
            format!("{name} = {value}")
        };
        let stated = if item.get("value").is_some() {
            item.entry("value")
        } else {
            &mut item
        };
        stated.value = Node::words(text).value;
        items.push(item);
        next = value + 1;
    }
}
