//! Reads the definitions of types and constants. Sizes come later, when all types are known.

use std::collections::{BTreeMap, HashMap};

use super::loader::{Loader, Names, Stated, StatedField, Usage};
use crate::diagnostic::{Place, quoted};
use crate::document::{Entry, Node, parse_integer};
use crate::format::is_identifier;
use crate::model::{
    Bits, Constant, ConstantValue, Definition, Enum, EnumValue, Field, Kind, Origin, Primitive,
    Record, Spelling, Type,
};
use crate::sources::is_imported;

fn part_places(kind: &Kind, node: &Node) -> BTreeMap<String, Place> {
    let names: Vec<_> = match kind {
        Kind::Enum(values) => values.values.iter().map(|value| &value.name).collect(),
        Kind::Record(record) => record.fields.iter().map(|field| &field.name).collect(),
        _ => Vec::new(),
    };
    let items = ["enum", "struct", "union"]
        .into_iter()
        .flat_map(|key| node.list(key));
    let places = items.map(|item| item.place.clone());
    names.into_iter().cloned().zip(places).collect()
}

impl Loader {
    pub(super) fn read_types(&mut self, api: usize, tree: &Node) {
        for Entry {
            key: name,
            place,
            node,
        } in tree.map("types")
        {
            let given = self.one_of(
                node,
                &["typedef", "enum", "struct", "union", "opaque"],
                place,
            );
            let kind = given.and_then(|(key, body)| match key {
                "typedef" => self.bare_type(body, Usage::Alias).map(Kind::Typedef),
                "enum" => self.read_enum(node).map(Kind::Enum),
                "opaque" => Some(Kind::Opaque),
                _ => self.read_record(api, name, node),
            });
            if kind.is_none() {
                self.broken.insert(name.clone());
            }
            let imported = given.is_some_and(|(_, body)| is_imported(&*body.place.file));
            // An annotation in another file may have named the type first.
            let elsewhere = given.filter(|(_, body)| body.place.file != place.file);
            let place = elsewhere.map_or(place, |(_, body)| &body.place);
            let later_fields = node.map("later_fields").iter();
            let definition = Definition {
                later_fields: later_fields
                    .filter_map(|entry| Some((entry.key.clone(), entry.node.number()?)))
                    .collect(),
                part_places: kind
                    .as_ref()
                    .map(|kind| part_places(kind, node))
                    .unwrap_or_default(),
                since: node.count("since"),
                spelling: match node.get("in_c").and_then(Node::text) {
                    Some("struct") => Spelling::Tag("struct"),
                    Some("union") => Spelling::Tag("union"),
                    Some("enum") => Spelling::Tag("enum"),
                    Some(_) => Spelling::Private,
                    None => Spelling::Typedef,
                },
                varies: node.strings("varies"),
                declared_in: node.string("declared_in"),
                header: node.string("header"),
                doc: node.string("doc"),
                ..Definition::new(
                    api,
                    kind.unwrap_or(Kind::Opaque),
                    if imported {
                        Origin::Imported
                    } else {
                        Origin::Written
                    },
                    place,
                )
            };
            self.state_size(name, node);
            self.define(name, definition);
        }
    }

    pub(super) fn check_varies(&mut self, trees: &[(&str, Node)]) {
        let types = &self.model.types;
        let entries = trees.iter().flat_map(|(_, tree)| tree.map("types"));
        for Entry { key, node, .. } in entries.filter(|entry| !self.broken.contains(&entry.key)) {
            let has = |part: &str| match types.0.get(key).map(|definition| &definition.kind) {
                Some(Kind::Enum(values)) => values.value(part).is_some(),
                Some(Kind::Record(record)) => {
                    let mut fields = types.visible_fields(record).into_iter();
                    fields.any(|(field, _)| part.split('.').next() == Some(&field.name))
                }
                _ => false,
            };
            for item in node.list("varies") {
                let part = item.text().unwrap_or_default();
                if !has(part) {
                    self.errors.add(
                        &item.place,
                        format!("`{key}` has no field or value {}", quoted(part)),
                        "check the spelling, and list it under the struct or enum itself, not under a typedef",
                    );
                }
            }
        }
    }

    pub(super) fn define(&mut self, name: &str, definition: Definition) {
        if Primitive::named(name).is_some() {
            self.errors.add(
                &definition.place,
                format!("`{name}` is a built-in type"),
                "remove this definition",
            );
        } else if self.names.claim(name, &definition.place, &mut self.errors) {
            self.model.types.0.insert(name.into(), definition);
        } else {
            self.broken.insert(name.into());
        }
    }

    fn state_size(&mut self, name: &str, node: &Node) -> &mut Stated {
        let stated = self.stated.entry(name.into()).or_default();
        let number = |key| Some((node.count(key)?, node.place_of(key).clone()));
        (stated.size, stated.align) = (number("size"), number("align"));
        stated
    }

    fn read_enum(&mut self, node: &Node) -> Option<Enum> {
        let mut values: Vec<EnumValue> = Vec::new();
        let mut numbers = HashMap::new();
        for item in node.list("enum") {
            let text = item.get("value").unwrap_or(item).text().unwrap_or_default();
            let (name, value) = match text
                .split_once('=')
                .map(|(name, value)| (name.trim(), value.trim()))
            {
                Some((name, value)) => (name, parse_integer(value).or(numbers.get(value).copied())),
                None => (
                    text.trim(),
                    Some(values.last().map_or(0, |last| last.value + 1)),
                ),
            };
            match value {
                _ if !is_identifier(name) => {
                    self.errors.add(
                        &item.place,
                        format!("{} is no identifier", quoted(name)),
                        "write NAME or NAME = 3",
                    );
                }
                None => self.errors.add(
                    &item.place,
                    format!("`{name}` has no valid value"),
                    "give a whole number or an earlier name",
                ),
                Some(value) => {
                    self.names.claim(name, &item.place, &mut self.errors);
                    numbers.insert(name, value);
                    values.push(EnumValue {
                        name: name.into(),
                        value,
                        doc: item.string("doc"),
                    });
                }
            }
        }
        if node.list("enum").is_empty() {
            self.errors.add(
                node.place_of("enum"),
                "an enum without values",
                "add a value, or use a typedef",
            );
        }
        let candidates = match node.get("underlying") {
            Some(given) => Vec::from_iter(Primitive::named(given.text()?)),
            None => ["uint32_t", "int32_t", "uint64_t", "int64_t"]
                .map(Primitive::known)
                .into(),
        };
        let underlying = candidates
            .into_iter()
            .find(|integer| values.iter().all(|value| integer.holds(value.value)));
        if underlying.is_none() {
            let remedy = "name an integer type that is wide enough, such as int32_t or uint64_t";
            self.errors.add(
                node.place_of("underlying"),
                "the underlying type cannot hold these values",
                remedy,
            );
        }
        Some(Enum {
            underlying: underlying?,
            values,
        })
    }

    fn read_record(&mut self, api: usize, name: &str, node: &Node) -> Option<Kind> {
        let is_union = node.get("union").is_some();
        let key = if is_union { "union" } else { "struct" };
        if node.list(key).is_empty() {
            self.errors.add(
                node.place_of(key),
                format!("a {key} without fields"),
                "add a field, or write `opaque: true`",
            );
            return None;
        }
        let mut record = Record {
            is_union,
            ..Record::default()
        };
        let (mut names, mut anonymous_count, mut stated) = (Names::default(), 0, Vec::new());
        for item in node.list(key) {
            let Some(field) = self.read_field(api, name, item, &mut anonymous_count) else {
                continue;
            };
            names.claim(&field.name, &item.place, &mut self.errors);
            record.fields.push(field);
            stated.push(StatedField {
                offset: item.count("offset"),
                place: item.place.clone(),
            });
        }
        self.state_size(name, node).fields = stated;
        (record.fields.len() == node.list(key).len()).then_some(Kind::Record(record))
    }

    fn read_field(
        &mut self,
        api: usize,
        record: &str,
        item: &Node,
        anonymous_count: &mut usize,
    ) -> Option<Field> {
        let (key, body) = match item.text() {
            Some(_) => ("field", item),
            None => self.one_of(item, &["field", "struct", "union"], &item.place)?,
        };
        let anonymous = key != "field" && item.get("name").is_none();
        let (name, of) = if key == "field" {
            self.named_declaration(body, Usage::Field)?
        } else {
            let name = item
                .string("name")
                .unwrap_or(format!("anon{anonymous_count}"));
            *anonymous_count += usize::from(anonymous);
            let inline = format!("{record}_{name}");
            let kind = self.read_record(api, &inline, item)?;
            self.define(
                &inline,
                Definition {
                    part_places: part_places(&kind, item),
                    ..Definition::new(api, kind, Origin::Inline, &item.place)
                },
            );
            (name, Type::named(inline))
        };
        let bits = item.count("bits").map(|width| Bits { shift: 0, width });
        Some(Field {
            name,
            anonymous,
            of,
            offset: 0,
            bits,
            doc: item.string("doc"),
        })
    }

    pub(super) fn read_constants(&mut self, api: usize, tree: &Node) {
        for Entry {
            key: name,
            place,
            node,
        } in tree.map("constants")
        {
            self.names.claim(name, place, &mut self.errors);
            if let Some(value) = self.constant_value(node, place) {
                let constant = Constant {
                    value,
                    header: node.string("header"),
                    doc: node.string("doc"),
                };
                self.model.apis[api]
                    .constants
                    .insert(name.clone(), constant);
            }
        }
    }

    fn constant_value(&mut self, node: &Node, place: &Place) -> Option<ConstantValue> {
        let (key, body) = self.one_of(node, &["value", "text", "same_as"], place)?;
        let text = body.text()?;
        let (value, problem, remedy) = match key {
            "text" => (
                (!text.contains('\0')).then(|| ConstantValue::Text(text.into())),
                "text with a NUL in it",
                "remove the NUL",
            ),
            "same_as" => {
                let value = self.model.types.0.iter().find_map(|(of, definition)| {
                    let Kind::Enum(values) = &definition.kind else {
                        return None;
                    };
                    Some(ConstantValue::EnumValue {
                        of: of.clone(),
                        name: text.into(),
                        value: values.value(text)?,
                    })
                });
                (value, "no enum has this value", "check the spelling")
            }
            _ => {
                let of = node
                    .get("type")
                    .map_or(Some(Type::primitive("int")), |of| {
                        self.bare_type(of, Usage::Field)
                    })?;
                let number = body.number()?;
                let fits = self
                    .model
                    .types
                    .integer(&of)
                    .is_some_and(|integer| integer.holds(number));
                (
                    fits.then_some(ConstantValue::Integer(number, of)),
                    "the type cannot hold this value",
                    "give a wider integer `type`",
                )
            }
        };
        if value.is_none() {
            self.errors.add(&body.place, problem, remedy);
        }
        value
    }
}
