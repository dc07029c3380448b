//! Brings imported types up to date. They only ever grow, so the order of imports does not matter.

use super::bindings::{UNMEASURED, is_inline};
use super::compare_types::TypeComparison;
use super::measure::is_plain;
use super::merge_fields::merge_record;
use super::snapshot::Snapshot;
use crate::document::Node;
use crate::model::{
    Api, Definition, EnumValue, Field, Kind, Model, Origin, Record, Resolved, Types,
};

pub struct TypeUpdate<'a> {
    known: &'a Types,
    api: &'a Api,
    api_index: usize,
    seen: &'a Types,
    level: Option<usize>,
    tree: &'a mut Node,
    changes: Vec<String>,
}

fn value_node(value: &EnumValue) -> Node {
    Node::words(format!("{} = {}", value.name, value.value))
}

impl<'a> TypeUpdate<'a> {
    pub fn new(model: &'a Model, api_index: usize, seen: &'a Snapshot, tree: &'a mut Node) -> Self {
        TypeUpdate {
            known: &model.types,
            api: &model.apis[api_index],
            api_index,
            seen: &seen.declarations.types,
            level: seen.level,
            tree,
            changes: Vec::new(),
        }
    }

    /// Gives one line for each thing that was changed.
    pub fn apply(mut self, comparison: &TypeComparison) -> Vec<String> {
        let (known, api) = (self.known, self.api);
        for (name, definition) in &known.0 {
            if definition.origin == Origin::Imported
                && definition.api == self.api_index
                && !self.seen.0.contains_key(name)
            {
                self.note_missing(name, definition);
            }
        }
        for (name, value) in &comparison.values {
            self.set_value(name, value);
        }
        for difference in &comparison.varying {
            let listed = self.node(&difference.of).entry("varies");
            listed.items_mut().push(Node::words(&difference.part));
            listed.one_line = true;
        }
        for (name, path) in &comparison.later_fields {
            self.set_later(name, path, self.next_level());
        }

        // Known releases may lack the type, even those at the level of these headers.
        let past_known = api
            .releases
            .iter()
            .filter_map(|release| Some(release.level? + 1))
            .max();
        let since = past_known
            .zip(self.level)
            .map(|(past_known, level)| past_known.max(level));
        for growth in &comparison.grown {
            self.grow_record(&growth.name, &growth.seen_name);
            for path in &growth.fields {
                self.set_later(&growth.name, path, since.unwrap_or(0));
            }
        }
        for name in &comparison.new {
            let mut node = self.definition(name);
            if let Some(since) = since {
                *node.entry("since") = Node::plain(since);
            }
            *self.node(name) = node;
        }
        self.changes.extend(comparison.additions());
        self.changes
    }

    fn node(&mut self, name: &str) -> &mut Node {
        self.tree.entry("types").entry(name)
    }

    fn note_missing(&mut self, name: &str, known: &Definition) {
        let level = self.level;
        let Some(level) = level.filter(|&level| known.since.is_none_or(|since| since <= level))
        else {
            return;
        };
        *self.node(name).entry("since") = Node::plain(self.next_level());
        self.changes
            .push(format!("that {name} is missing at level {level}"));
    }

    /// The first level that may have what these headers lack. Nothing is known of the levels
    /// between two known releases.
    fn next_level(&self) -> usize {
        let level = self.level.unwrap_or(0);
        let levels = self.api.releases.iter().filter_map(|release| release.level);
        levels
            .filter(|&later| later > level)
            .min()
            .unwrap_or(level + 1)
    }

    fn set_later(&mut self, name: &str, path: &str, since: usize) {
        *self.node(name).entry("later_fields").entry(path) = Node::plain(since);
    }

    fn grow_record(&mut self, name: &str, seen_name: &str) {
        let seen = self.definition(seen_name);
        merge_record(self.node(name), &seen);
    }

    fn set_value(&mut self, name: &str, value: &EnumValue) {
        let position = match &self.known.0[name].kind {
            Kind::Enum(known) => known
                .values
                .iter()
                .position(|known| known.name == value.name),
            _ => None,
        };
        let items = self.node(name).entry("enum").items_mut();
        match position.map(|position| &mut items[position]) {
            Some(item) if item.text().is_some() => item.value = value_node(value).value,
            Some(item) => item.entry("value").value = value_node(value).value,
            None => items.push(value_node(value)),
        }
    }

    fn definition(&self, name: &str) -> Node {
        match self
            .seen
            .0
            .get(name)
            .map(|definition| (&definition.kind, definition.size))
        {
            Some((Kind::Typedef(target), _)) => {
                Node::map_of([("typedef", Node::words(target))]).on_one_line()
            }
            Some((Kind::Enum(values), _)) if !values.values.is_empty() => {
                let list = Node::list_of(values.values.iter().map(value_node));
                Node::map_of([
                    ("underlying", Node::words(values.underlying.name)),
                    ("enum", list),
                ])
            }
            Some((Kind::Record(record), Some(size))) if is_plain(self.seen, name) => {
                Node::map_of([
                    ("size", Node::plain(size.bytes)),
                    ("align", Node::plain(size.align)),
                    self.fields(record),
                ])
            }
            _ => Node::map_of([("opaque", Node::plain(true))]).on_one_line(),
        }
    }

    fn fields(&self, record: &'a Record) -> (&'static str, Node) {
        let fields = record.fields.iter().map(|field| {
            let mut node = self.field(field);
            if field.offset != UNMEASURED && !record.is_union {
                *node.entry("offset") = Node::plain(field.offset);
            }
            node
        });
        (
            if record.is_union { "union" } else { "struct" },
            Node::list_of(fields),
        )
    }

    fn field(&self, field: &'a Field) -> Node {
        match self.seen.resolve(&field.of) {
            Resolved::Record(name, inner) if is_inline(name) => {
                let mut node = Node::map_of([self.fields(inner)]);
                if !field.anonymous {
                    *node.entry("name") = Node::words(&field.name);
                }
                if let Some(size) = self.seen.0[name].size {
                    *node.entry("align") = Node::plain(size.align);
                }
                node
            }
            _ => {
                Node::map_of([("field", Node::words(field.of.declare(&field.name)))]).on_one_line()
            }
        }
    }
}
