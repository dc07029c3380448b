//! Takes the IDs of operations from the `*_api_id.h` headers of AMD's SDK.

use std::path::{Path, PathBuf};

use super::folders::IncludeFolder;
use super::{clang, edit};
use crate::diagnostic::Result;
use crate::document::Node;
use crate::model::{Api, Model, Resolved, Table, Type};
use crate::sources::Sources;

/// The IDs that AMD gives the operations of one table.
pub struct AmdIds<'a> {
    pub table: &'a Table,
    pub header: PathBuf,
    ids: Vec<(usize, String)>,
}

/// One entry for each of the API's tables whose enum of IDs is under `root`.
pub fn read<'a>(model: &Model, api: &'a Api, root: &Path) -> Result<Vec<AmdIds<'a>>> {
    let headers = api
        .tables
        .iter()
        .filter_map(|table| table.id_header.as_deref());
    let mut found = headers
        .clone()
        .filter_map(|header| IncludeFolder::find(model, root, header).transpose());
    let Some(folder) = found.next().transpose()? else {
        return Ok(Vec::new());
    };
    let present: Vec<_> = headers
        .filter(|header| folder.join(header).is_file())
        .collect();
    let types = clang::read_sdk(&present, api.import.as_ref(), &folder)?.types;
    let of_table = |table: &'a Table| {
        let (id_type, prefix) = (Type::named(&table.id_type), table.id_prefix());
        let Resolved::Enum(_, values) = types.resolve(&id_type) else {
            return None;
        };
        let ids = values.values.iter().filter_map(|value| {
            let name = value
                .name
                .strip_prefix(&prefix)
                .filter(|name| *name != "LAST")?;
            Some((usize::try_from(value.value).ok()?, name.to_owned()))
        });
        let header = folder.join(table.id_header.as_ref()?);
        Some(AmdIds {
            table,
            header,
            ids: ids.collect(),
        })
    };
    Ok(api.tables.iter().filter_map(of_table).collect())
}

/// How a table's IDs change.
pub struct Renumbering {
    pub conflicts: Vec<String>,
    /// The operations that get AMD's IDs, which follow the fixed ones.
    published: Vec<String>,
    /// Those that AMD has no ID for. They come last.
    provisional: Vec<String>,
    /// AMD's IDs that cannot be taken yet, because a function of theirs or before them is not defined.
    pub left_out: Vec<String>,
    fixed: usize,
}

impl AmdIds<'_> {
    /// The first `fixed` operations of the table were published before, and keep their IDs.
    pub fn renumbering(&self, fixed: usize) -> Renumbering {
        let (table, operations) = (&self.table.name, &self.table.operations);
        let (mut conflicts, mut published, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for (id, name) in &self.ids {
            match operations.iter().find(|operation| operation.name == *name) {
                Some(ours) if ours.id < fixed => {
                    conflicts.extend((ours.id != *id).then(|| {
                        format!("{name} has {table} ID {}, and AMD gives it {id}", ours.id)
                    }))
                }
                _ if *id < fixed => conflicts.push(format!(
                    "{table} ID {id} is {}, and AMD gives it to {name}",
                    operations[*id].name
                )),
                Some(_) if *id == fixed + published.len() => published.push(name.clone()),
                _ => left_out.push(format!("AMD's {table} ID {id} for {name}")),
            }
        }
        let later = operations[fixed..]
            .iter()
            .map(|operation| operation.name.clone());
        let provisional = later.filter(|name| !published.contains(name)).collect();
        Renumbering {
            conflicts,
            published,
            provisional,
            left_out,
            fixed,
        }
    }
}

impl Renumbering {
    /// One line for each operation that changes.
    pub fn changes(&self, table: &Table) -> Vec<String> {
        let published = self.published.iter().zip(self.fixed..);
        let published =
            published.map(|(name, id)| format!("AMD's {} ID {id} for {name}", table.name));
        let was_published = |name: &&String| {
            table.operations[..table.sdk_count]
                .iter()
                .any(|operation| operation.name == **name)
        };
        let withheld = self.provisional.iter().filter(was_published);
        let withheld = withheld.map(|name| {
            format!("a note that {name} is provisional, since AMD's SDK gives it no ID")
        });
        published.chain(withheld).collect()
    }

    pub fn apply(&self, sources: &mut Sources, api: &str, table: &Table) -> Result<()> {
        let at = |key| ["tables", &table.name, key];
        let mut unlisted = self.provisional.clone();
        edit::every_file(sources, api, |tree| {
            let mut changed = false;
            for (name, id) in self
                .published
                .iter()
                .chain(&self.provisional)
                .zip(self.fixed..)
            {
                let stated = tree.find_mut(&["tables", &table.name, "operations", name]);
                if let Some(stated) = stated.filter(|stated| stated.number() != Some(id)) {
                    (stated.value, changed) = (Node::plain(id).value, true);
                }
            }
            if let Some(listed) = tree.find_mut(&at("provisional")).map(Node::items_mut) {
                let count = listed.len();
                listed.retain(|item| {
                    self.provisional
                        .iter()
                        .any(|name| item.text() == Some(name))
                });
                unlisted.retain(|name| listed.iter().all(|item| item.text() != Some(name)));
                changed |= listed.len() != count;
                tree.remove_if_empty(&at("provisional"));
            }
            changed
        })?;
        edit::imported_file(sources, api, |tree| {
            let listed = at("provisional").into_iter().fold(tree, Node::entry);
            listed.items_mut().extend(unlisted.iter().map(Node::words));
            !unlisted.is_empty()
        })
    }
}
