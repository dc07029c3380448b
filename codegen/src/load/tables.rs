//! Reads tables, and checks their IDs and offsets.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::loader::Loader;
use super::releases::read_releases;
use crate::diagnostic::{Errors, Place};
use crate::document::{Entry, Node};
use crate::limits;
use crate::model::{Activity, Group, Layout, Operation, Prefix, SLOT_BYTES, Style, Table};

impl Loader {
    pub(super) fn read_tables(&mut self, api: usize, tree: &Node) {
        let tables = tree
            .map("tables")
            .iter()
            .filter_map(|entry| self.read_table(api, entry, tree.get("api").and_then(read_group)));
        let mut tables: Vec<_> = tables.collect();
        tables.sort_by(|a, b| (a.id, &a.name).cmp(&(b.id, &b.name)));
        if tables.len() == tree.map("tables").len() {
            check_dense(
                "table ID",
                tables
                    .iter()
                    .map(|table| (&table.name, table.id, &table.place)),
                &mut self.errors,
            );
        }
        let releases = read_releases(tree, &mut tables, &mut self.errors);

        let (mut index, mut listed) = (self.model.operations().count(), HashSet::new());
        for (table_index, table) in (self.model.tables().count()..).zip(&mut tables) {
            (table.index, table.first_index) = (table_index, index);
            for operation in &mut table.operations {
                (operation.index, operation.repeated) =
                    (index, !listed.insert(operation.name.clone()));
                index += 1;
            }
        }
        self.check_root(api, &tables);
        self.check_symbols(api, &tables);
        (self.model.apis[api].tables, self.model.apis[api].releases) = (tables, releases);
    }

    fn read_table(
        &mut self,
        api: usize,
        Entry {
            key: name,
            place,
            node,
        }: &Entry,
        api_group: Option<Group>,
    ) -> Option<Table> {
        if node.get("libraries").is_some() && node.get("registration").is_none() {
            self.errors.add(
                node.place_of("libraries"),
                format!("table `{name}` has `libraries`, but no `registration`"),
                "add the name under which it is handed over",
            );
        }
        let needs_struct = ["struct", "prefix", "layouts", "registration"]
            .iter()
            .any(|key| node.get(key).is_some());
        let required: &[_] = if needs_struct {
            &["id", "domain", "struct", "prefix"]
        } else {
            &["id", "domain"]
        };
        for key in required.iter().filter(|key| node.get(key).is_none()) {
            self.errors.add(
                place,
                format!("table `{name}` has no `{key}`"),
                format!("add `{key}`, or check the table's name"),
            );
        }
        for key in ["domain", "struct"] {
            if let Some(name) = node.string(key) {
                self.names
                    .claim(&name, node.place_of(key), &mut self.errors);
            }
        }
        let prefix = node.string("prefix").map(|prefix| {
            if prefix == "size" {
                Prefix::Size
            } else {
                Prefix::Version
            }
        });
        let layouts = node.list("layouts").iter();
        let layouts = layouts
            .filter_map(|layout| Some(read_layout(name, layout, prefix?, &mut self.errors)))
            .collect();
        let operations = self.read_operations(api, name, node);
        let sdk_count = self.count_published(node, &operations);
        let (id, domain) = (node.count("id")?, node.string("domain")?);

        let id_header = self.model.apis[api].sdk.as_ref().map(|sdk| {
            let stem = domain.to_lowercase();
            let stem = stem
                .strip_prefix(&sdk.name)
                .map_or(&*stem, |stem| stem.trim_start_matches('_'));
            node.string("id_header").unwrap_or(sdk.header(&format!(
                "{}_id.h",
                if stem.is_empty() { "api" } else { stem }
            )))
        });
        Some(Table {
            name: name.clone(),
            id,
            index: 0,
            operations,
            first_index: 0,
            sdk_count,
            traced: is_traced(node),
            selectable: node
                .get("selectable")
                .and_then(Node::flag)
                .unwrap_or(is_traced(node)),
            group: read_group(node).or(api_group),
            activity: node.string("activity").map(|word| match &*word {
                "on_request" => Activity::OnRequest,
                _ => Activity::WithOthers,
            }),
            name_prefix: node.string("name_prefix").unwrap_or_default(),
            id_name: node.string("id_name"),
            id_type: node
                .string("id_type")
                .unwrap_or(format!("rocprofiler_{}_id_t", domain.to_lowercase())),
            id_header,
            domain,
            c_struct: node.string("struct"),
            prefix,
            version_macro: node.string("version_macro"),
            registration: node.string("registration"),
            libraries: node.strings("libraries"),
            root_member: node.string("root_member").zip(node.count("root_offset")),
            layouts,
            slot_places: node.list("layouts").iter().map(slot_places).collect(),
            root_place: node.place_of("root_offset").clone(),
            versions: Vec::new(),
            header: node.string("header"),
            place: node.place_of("id").clone(),
        })
    }

    /// Provisional operations come last: a published ID after one would fix that one's too.
    fn count_published(&mut self, table: &Node, operations: &[Operation]) -> usize {
        let provisional = table.strings("provisional");
        let is_provisional = |operation: &Operation| provisional.contains(&operation.name);
        let count = operations
            .iter()
            .position(is_provisional)
            .unwrap_or(operations.len());
        for late in operations[count..]
            .iter()
            .filter(|late| !is_provisional(late))
        {
            self.errors.add(
                &late.place,
                format!("`{}` is published, but follows the provisional `{}`", late.name, operations[count].name),
                "list it under `provisional` too, or give it AMD's ID and move the provisional ones after it",
            );
        }
        count
    }

    fn read_operations(&mut self, api: usize, table: &str, node: &Node) -> Vec<Operation> {
        let slots = || {
            node.list("layouts")
                .iter()
                .flat_map(|layout| layout.map("slots"))
        };
        let slotted: HashSet<_> = slots().map(|slot| &slot.key).collect();
        let callbacks: HashMap<_, _> = node
            .map("callbacks")
            .iter()
            .map(|entry| (&entry.key, entry.node.number()))
            .collect();
        let operation = |Entry {
                             key: name,
                             place,
                             node: id,
                         }: &Entry| Operation {
            name: name.clone(),
            id: id.number().unwrap_or_default(),
            index: 0,
            style: Style::Call,
            callback: callbacks.get(name).copied().flatten(),
            wrapped: is_traced(node) && (slotted.contains(name) || callbacks.contains_key(name)),
            repeated: false,
            place: place.clone(),
        };
        let mut operations: Vec<_> = node.map("operations").iter().map(operation).collect();
        operations.sort_by(|a, b| (a.id, &a.name).cmp(&(b.id, &b.name)));
        let ids = operations
            .iter()
            .map(|operation| (&operation.name, operation.id, &operation.place));
        check_dense(&format!("{table} ID"), ids, &mut self.errors);

        let names: HashSet<_> = operations
            .iter()
            .map(|operation| operation.name.as_str())
            .collect();
        let keys = slots()
            .chain(node.map("callbacks"))
            .map(|entry| (entry.key.as_str(), &entry.place));
        let provisional = node
            .list("provisional")
            .iter()
            .filter_map(|item| Some((item.text()?, &item.place)));
        for (name, place) in keys
            .chain(provisional)
            .filter(|(name, _)| !names.contains(name))
        {
            self.errors.add(
                place,
                format!("`{name}` has no ID in table `{table}`"),
                "check the spelling, or add it to `operations`",
            );
        }
        let mut numbered = HashMap::new();
        for Entry {
            key: name,
            place,
            node,
        } in node.map("callbacks")
        {
            if let Some(other) = numbered.insert(node.number::<u32>(), name) {
                self.errors.add(
                    place,
                    format!("callbacks `{name}` and `{other}` have the same number"),
                    "correct one of them",
                );
            }
        }
        operations.retain(|Operation { name, place, .. }| {
            let defined = self.model.apis[api].functions.contains_key(name);
            if !defined {
                self.errors.add(
                    place,
                    format!("unknown function `{name}`"),
                    "check the spelling, or define it under `functions`",
                );
            }
            defined
        });
        operations
    }

    /// A symbol of a library leads to one wrapper.
    fn check_symbols(&mut self, api: usize, tables: &[Table]) {
        let mut owners = HashMap::new();
        for table in tables.iter().filter(|table| table.registration.is_some()) {
            for function in table
                .operations
                .iter()
                .map(|operation| &self.model.apis[api].functions[&operation.name])
            {
                for symbol in function.symbols() {
                    if let Some(other) =
                        owners.insert((&table.registration, symbol), &function.name)
                    {
                        let message = format!(
                            "`{other}` and `{}` are both exported as `{symbol}`",
                            function.name
                        );
                        self.errors.add(
                            &function.place,
                            message,
                            "correct the `symbol` or the `aliases` of one",
                        );
                    }
                }
            }
        }
    }

    fn check_root(&mut self, api: usize, tables: &[Table]) {
        if self.model.apis[api].root().is_some() {
            let members = tables.iter().filter_map(|table| {
                let (name, offset) = table.root_member.as_ref()?;
                Some((name, *offset, &table.root_place))
            });
            check_offsets(
                "the root table",
                members.collect(),
                Prefix::Version,
                &mut self.errors,
            );
        }
    }
}

fn read_group(node: &Node) -> Option<Group> {
    Some(match node.get("group")?.text()? {
        "runtime" => Group::Runtime,
        _ => Group::System,
    })
}

fn slot_places(layout: &Node) -> BTreeMap<String, Place> {
    let slots = layout.map("slots").iter();
    slots
        .map(|slot| (slot.key.clone(), slot.place.clone()))
        .collect()
}

fn is_traced(table: &Node) -> bool {
    table.get("traced").and_then(Node::flag).unwrap_or(true)
}

/// `items` are sorted by ID.
fn check_dense<'a>(
    what: &str,
    items: impl Iterator<Item = (&'a String, usize, &'a Place)>,
    errors: &mut Errors,
) {
    let mut previous: Option<(&String, usize)> = None;
    for (name, id, place) in items {
        let next = previous.map_or(0, |(_, id)| id + 1);
        match previous {
            Some((other, taken)) if taken == id => {
                errors.add(
                    place,
                    format!("duplicate {what} {id}, of `{name}` and `{other}`"),
                    "give the newer one the next free ID",
                );
            }
            _ if id != next => errors.add(
                place,
                format!("{what} {id} of `{name}` skips {next}"),
                "count IDs from 0 without gaps",
            ),
            _ => {}
        }
        previous = Some((name, id));
    }
}

fn read_layout(table: &str, layout: &Node, prefix: Prefix, errors: &mut Errors) -> Layout {
    let slots = layout.map("slots").iter().map(|slot| {
        (
            &slot.key,
            slot.node.number().unwrap_or_default(),
            &slot.place,
        )
    });
    check_offsets(&format!("table `{table}`"), slots.collect(), prefix, errors)
}

/// Slots are pointers that follow the prefix and each other.
fn check_offsets(
    table: &str,
    mut slots: Vec<(&String, usize, &Place)>,
    prefix: Prefix,
    errors: &mut Errors,
) -> Layout {
    slots.sort_by_key(|&(name, offset, _)| (offset, name));
    let mut gaps = Errors::default();
    let count_before = errors.0.len();
    let mut previous = ("the table's prefix".to_owned(), prefix.bytes());
    for &(name, offset, place) in &slots {
        let (before, next) = &previous;
        let slot = format!("{table}: slot `{name}` at offset {offset}");
        let remedy = "take the offset from the headers: each slot is 8 bytes after the one before";
        if offset % SLOT_BYTES != 0 {
            errors.add(place, format!("{slot} is misaligned"), remedy);
            continue;
        } else if offset + SLOT_BYTES > limits::TABLE_BYTES {
            errors.add(
                place,
                format!("{slot} is past the limit of {} bytes", limits::TABLE_BYTES),
                remedy,
            );
        } else if offset < *next {
            errors.add(place, format!("{slot} overlaps {before}"), remedy);
        } else if offset > *next {
            gaps.add(place, format!("{slot} leaves a gap after {before}"), remedy);
        }
        previous = (format!("`{name}`"), (offset + SLOT_BYTES).max(*next));
    }
    // A misplaced slot also leaves a gap where it belongs, which is no second fault.
    if errors.0.len() == count_before {
        errors.0.extend(gaps.0);
    }
    slots
        .into_iter()
        .map(|(name, offset, _)| (name.clone(), offset))
        .collect()
}
