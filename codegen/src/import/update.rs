//! Adds what the headers have and the definitions lack to the tree of an `imported` file.

use super::compare::Comparison;
use super::snapshot::{SeenTable, Snapshot};
use super::update_types::TypeUpdate;
use crate::document::Node;
use crate::model::{Api, Model, Prefix, Release, Spelling, Table, TableVersion, words};

pub struct Update<'a> {
    pub model: &'a Model,
    pub api_index: usize,
    pub seen: &'a Snapshot,
    pub tree: &'a mut Node,
    /// One line for each thing that was changed.
    pub changes: Vec<String>,
}

impl<'a> Update<'a> {
    pub fn api(&self) -> &'a Api {
        &self.model.apis[self.api_index]
    }

    pub fn apply(&mut self, comparison: &Comparison, release: Option<&str>) {
        self.add_release(comparison, release);
        let mut next_table_id = self.api().tables.len();
        for seen in &self.seen.tables {
            let known = self
                .api()
                .tables
                .iter()
                .find(|known| known.name == seen.name);
            if known.is_none() {
                self.add_table(seen, next_table_id);
                next_table_id += 1;
            }
            self.add_slots(known, seen, comparison.versions[&seen.name].layout);
        }
        self.add_callbacks();
        for (name, signature) in self.seen.new_signatures(self.api()) {
            let params = signature
                .params
                .iter()
                .map(|(name, of)| Node::words(of.declare(name.as_deref().unwrap_or_default())));
            let mut function = Node::map_of([
                ("returns", Node::words(&signature.returns)),
                ("params", Node::list_of(params)),
            ]);
            if let Some(symbol) = self.seen.declarations.renames.get(name) {
                *function.entry("symbol") = Node::words(symbol);
            }
            if let Some((_, member)) = self.seen.members.iter().find(|(of, _)| of == name) {
                *function.entry("member") = Node::words(member);
            }
            *self.tree.entry("functions").entry(name) = function;
        }
        let types = TypeUpdate::new(self.model, self.api_index, self.seen, self.tree);
        self.changes.extend(types.apply(&comparison.types));
    }

    pub fn add_spellings(&mut self, spellings: Vec<(String, Spelling)>) {
        for (name, spelling) in spellings {
            let (word, change) = match spelling {
                Spelling::Typedef => continue,
                Spelling::Tag(keyword) => {
                    (keyword, format!("that C needs `{keyword}` before {name}"))
                }
                Spelling::Private => (
                    "private",
                    format!("a note that the public headers lack {name}"),
                ),
            };
            *self.tree.entry("types").entry(&name).entry("in_c") = Node::words(word);
            self.changes.push(change);
        }
    }

    fn table(&mut self, name: &str) -> &mut Node {
        self.tree.entry("tables").entry(name)
    }

    fn add_release(&mut self, comparison: &Comparison, name: Option<&str>) {
        let releases = &self.api().releases;
        let is_known = name.map_or(!comparison.releases.is_empty(), |name| {
            comparison.releases.iter().any(|known| known == name)
        });
        if is_known || self.seen.tables.is_empty() {
            return;
        }
        let unnamed = (1..)
            .map(|number| format!("{}{number}", Release::UNNAMED))
            .find(|name| releases.iter().all(|known| known.name != *name));
        let name = name.map(String::from).or(unnamed).unwrap_or_default();
        let version = |version: &TableVersion| {
            let numbers = [
                ("major", version.major as usize),
                ("step", version.step as usize),
                ("size", version.size),
                ("layout", version.layout),
            ];
            let stated = numbers
                .into_iter()
                .filter(|&(key, number)| key != "layout" || number != 0);
            Node::map_of(stated.map(|(key, number)| (key, Node::plain(number)))).on_one_line()
        };
        let tables = Node::map_of(
            comparison
                .versions
                .iter()
                .map(|(table, found)| (table.as_str(), version(found))),
        );
        let keys = [
            ("name", Some(Node::words(&name))),
            ("level", self.seen.level.map(Node::plain)),
            ("root", self.seen.root.as_ref().map(version)),
            ("tables", Some(tables)),
        ];
        self.tree.entry("releases").items_mut().push(Node::map_of(
            keys.into_iter()
                .filter_map(|(key, node)| Some((key, node?))),
        ));
        self.changes.push(format!("release {name}"));
    }

    fn add_table(&mut self, seen: &SeenTable, id: usize) {
        let domain = format!(
            "{}_{}",
            self.api().name.replace('-', "_"),
            words(&seen.name).join("_")
        );
        *self.table(&seen.name) = Node::map_of([
            ("id", Node::plain(id)),
            ("domain", Node::words(domain.to_uppercase() + "_API")),
            ("struct", Node::words(&seen.c_struct)),
            (
                "prefix",
                Node::words(if seen.prefix == Prefix::Size {
                    "size"
                } else {
                    "version"
                }),
            ),
        ]);
        self.changes
            .push(format!("table {} with ID {id}", seen.name));
    }

    fn add_ids<'n>(
        &mut self,
        table: &str,
        known: Option<&Table>,
        names: impl Iterator<Item = &'n String>,
    ) {
        let operations = known.map_or(&[][..], |known| &known.operations);
        // An ID that follows a provisional one moves with it.
        let provisional = known.is_some_and(|known| known.sdk_count < operations.len());
        let new = names.filter(|name| operations.iter().all(|known| known.name != **name));
        for (id, name) in (operations.len()..).zip(new) {
            *self.table(table).entry("operations").entry(name) = Node::plain(id);
            let kind = if provisional {
                let listed = self.table(table).entry("provisional").items_mut();
                listed.push(Node::words(name));
                "provisional ID"
            } else {
                "ID"
            };
            self.changes.push(format!("{table} {kind} {id} for {name}"));
        }
    }

    fn add_slots(&mut self, known: Option<&Table>, seen: &SeenTable, layout: usize) {
        let table = &seen.name;
        if let Some((member, offset)) = &seen.root_member
            && known.is_none_or(|known| known.root_member.is_none())
        {
            *self.table(table).entry("root_member") = Node::words(member);
            *self.table(table).entry("root_offset") = Node::plain(offset);
            self.changes
                .push(format!("root member {member} at offset {offset}"));
        }
        self.add_ids(table, known, seen.slots.iter().map(|(name, _)| name));

        let known_slots = known
            .and_then(|known| known.layouts.get(layout))
            .map(Vec::len);
        let new_slots = seen
            .slots
            .get(known_slots.unwrap_or(0)..)
            .unwrap_or_default();
        if known_slots.is_none() {
            self.changes.push(format!(
                "{table} layout {layout} with {} slots",
                new_slots.len()
            ));
        } else if new_slots.is_empty() {
            return;
        } else {
            self.changes.extend(
                new_slots
                    .iter()
                    .map(|(name, offset)| format!("{table} slot at offset {offset} for {name}")),
            );
        }
        let layouts = self.table(table).entry("layouts").items_mut();
        layouts.resize(
            layouts.len().max(layout + 1),
            Node::map_of([("slots", Node::map_of([]))]),
        );
        for (name, offset) in new_slots {
            *layouts[layout].entry("slots").entry(name) = Node::plain(offset);
        }
    }

    fn add_callbacks(&mut self) {
        let Some(table) = self
            .api()
            .tables
            .iter()
            .find(|table| table.c_struct.is_none())
        else {
            return;
        };
        let is_known = |number| {
            table
                .operations
                .iter()
                .any(|operation| operation.callback == Some(number))
        };
        let new: Vec<_> = self
            .seen
            .callbacks
            .iter()
            .filter(|callback| !is_known(callback.number))
            .collect();
        self.add_ids(
            &table.name,
            Some(table),
            new.iter().map(|callback| &callback.name),
        );
        for callback in new {
            *self
                .table(&table.name)
                .entry("callbacks")
                .entry(&callback.name) = Node::plain(callback.number);
            self.changes.push(format!(
                "callback number {} for {}",
                callback.number, callback.name
            ));
        }
    }
}
