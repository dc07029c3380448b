//! The numbers in a model that the lock holds in place.
//!
//! IDs and offsets are unique and have no gaps, so holding each locked one in place also rules out
//! reusing it and inserting before it.

use std::collections::HashSet;

use crate::diagnostic::Place;
use crate::model::{
    Api, Definition, Kind, Model, Origin, Release, Resolved, Table, Types, is_counter, is_reserved,
};

/// A line of the lock is its subject, and then its value.
pub struct Fact<'a> {
    pub subject: String,
    pub value: i128,
    pub place: &'a Place,
    pub standing: Standing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// It must have a line.
    Released,
    /// It is given no line, but is held to one that it has.
    Optional,
    /// It may still move, so it must have no line.
    Provisional,
}

pub fn facts(model: &Model) -> Vec<Fact<'_>> {
    let mut facts = Facts(Vec::new());
    for (api, table) in model.tables() {
        facts.add_table(api, table);
    }
    for (name, definition) in &model.types.0 {
        match definition.origin {
            Origin::Written if definition.header.is_some() => {
                facts.add_values(name, definition, Standing::Released);
                facts.add_fields(&model.types, &format!("field {name} "), definition, 0);
            }
            // An enum of IDs that was written by hand, and locked, before its API had tables.
            Origin::Derived => facts.add_values(name, definition, Standing::Optional),
            _ => {}
        }
    }
    facts.0
}

struct Facts<'a>(Vec<Fact<'a>>);

impl<'a> Facts<'a> {
    fn add(&mut self, subject: String, value: usize, place: &'a Place, standing: Standing) {
        let value = value as i128;
        self.0.push(Fact {
            subject,
            value,
            place,
            standing,
        });
    }

    fn add_table(&mut self, api: &'a Api, table: &'a Table) {
        use Standing::{Optional, Provisional, Released};
        let path = format!("{} {}", api.name, table.name);
        self.add(format!("table {path}"), table.id, &table.place, Released);
        if let Some((_, offset)) = table.root_member {
            self.add(format!("root {path}"), offset, &table.root_place, Released);
        }
        let unreleased = unreleased_slots(api, table);
        let standing = |name: &String| {
            if unreleased.contains(&name) {
                Optional
            } else {
                Released
            }
        };
        for operation in &table.operations {
            let (name, place) = (&operation.name, &operation.place);
            let of_id = if operation.id < table.sdk_count {
                standing(name)
            } else {
                Provisional
            };
            self.add(format!("id {path} {name}"), operation.id, place, of_id);
            if let Some(number) = operation.callback {
                self.add(
                    format!("callback {path} {name}"),
                    number as usize,
                    place,
                    Released,
                );
            }
        }
        for (number, (layout, places)) in table.layouts.iter().zip(&table.slot_places).enumerate() {
            for (name, offset) in layout {
                self.add(
                    format!("slot {path} layout{number} {name}"),
                    *offset,
                    &places[name],
                    standing(name),
                );
            }
        }
        for release in &api.releases {
            let Some(version) = release.tables.get(&table.name) else {
                continue;
            };
            let may_change = Release::is_development(&release.name)
                || release.name.starts_with(Release::UNNAMED);
            let word = release
                .name
                .replace(|letter: char| letter.is_whitespace() || letter == '#', "_");
            let (subject, place) = (format!("size {path} {word}"), &release.places[&table.name]);
            self.add(
                subject,
                version.size,
                place,
                if may_change { Optional } else { Released },
            );
        }
    }

    fn add_values(&mut self, name: &str, definition: &'a Definition, standing: Standing) {
        let Kind::Enum(values) = &definition.kind else {
            return;
        };
        let values = values
            .values
            .iter()
            .filter(|value| !is_counter(&value.name));
        self.0.extend(values.map(|value| {
            Fact {
                subject: format!("value {name} {}", value.name),
                value: value.value,
                place: definition
                    .part_places
                    .get(&value.name)
                    .unwrap_or(&definition.place),
                standing,
            }
        }));
    }

    /// `prefix` and a field's name make its subject. `start` is the record's offset in the outermost one.
    fn add_fields(
        &mut self,
        types: &'a Types,
        prefix: &str,
        definition: &'a Definition,
        start: usize,
    ) {
        let Kind::Record(record) = &definition.kind else {
            return;
        };
        for field in record
            .fields
            .iter()
            .filter(|field| !is_reserved(&field.name))
        {
            let (path, offset) = (format!("{prefix}{}", field.name), start + field.offset);
            let place = definition
                .part_places
                .get(&field.name)
                .unwrap_or(&definition.place);
            match (types.resolve(&field.of), field.bits) {
                (Resolved::Record(name, _), _) if types.0[name].origin == Origin::Inline => {
                    let prefix = if field.anonymous {
                        prefix
                    } else {
                        &format!("{path}.")
                    };
                    self.add_fields(types, prefix, &types.0[name], offset);
                }
                (_, Some(bits)) => self.add(
                    format!("{path} bit"),
                    8 * offset + bits.shift,
                    place,
                    Standing::Released,
                ),
                _ => self.add(path, offset, place, Standing::Released),
            }
        }
    }
}

/// The functions that have a slot only in headers which the vendor has not released.
fn unreleased_slots<'a>(api: &Api, table: &'a Table) -> Vec<&'a String> {
    let slots = |development: bool| {
        let releases = api
            .releases
            .iter()
            .filter(move |release| Release::is_development(&release.name) == development);
        let versions = releases.filter_map(|release| release.tables.get(&table.name));
        versions.flat_map(|version| {
            let layout = table.layouts.get(version.layout).into_iter().flatten();
            layout
                .filter(|(_, offset)| *offset < version.size)
                .map(|(name, _)| name)
        })
    };
    let released: HashSet<_> = slots(false).collect();
    slots(true)
        .filter(|name| !released.contains(name))
        .collect()
}
