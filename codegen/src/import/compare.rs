//! Compares what one set of headers says with the definitions.

use std::collections::{BTreeMap, HashMap};

use super::compare_types::{TypeComparison, compare_types};
use super::same_type::Sides;
use super::snapshot::{SeenTable, Snapshot};
use crate::model::{Api, Function, Layout, Model, Role, Signature, Table, TableVersion};

#[derive(Default)]
pub struct Comparison {
    /// The known releases with exactly these tables.
    pub releases: Vec<String>,
    pub additions: Vec<String>,
    /// Conflicts that a new layout would settle.
    pub moves: Vec<String>,
    pub conflicts: Vec<String>,
    pub types: TypeComparison,
    /// Each table's version, with the layout that it has or would get.
    pub versions: BTreeMap<String, TableVersion>,
}

pub fn compare(model: &Model, api: &Api, seen: &Snapshot) -> Comparison {
    let mut result = Comparison::default();
    result.compare_root(api, seen);
    for table in &seen.tables {
        let layout = match api.tables.iter().find(|known| known.name == table.name) {
            Some(known) if !known.layouts.is_empty() => result.compare_table(known, table),
            _ => {
                result.additions.push(format!("table {}", table.c_struct));
                result.add_slots(table, &table.slots);
                0
            }
        };
        result.versions.insert(
            table.name.clone(),
            TableVersion {
                layout,
                ..table.version
            },
        );
    }
    result.compare_callbacks(api, seen);
    result.compare_signatures(model, api, seen);

    let same = api
        .releases
        .iter()
        .filter(|release| release.root == seen.root && release.tables == result.versions);
    result.releases = same.map(|release| release.name.clone()).collect();
    let explained = result.releases.len()
        + result.additions.len()
        + result.moves.len()
        + result.conflicts.len()
        > 0;
    if !explained && !seen.tables.is_empty() {
        result
            .additions
            .push("a new combination of known table versions".into());
    }
    result.types = compare_types(model, api, seen);
    result.additions.extend(result.types.additions());
    result
}

fn describe(version: &TableVersion) -> String {
    format!(
        "major version {}, step {}, {} bytes",
        version.major, version.step, version.size
    )
}

fn is_not_newer(known: &TableVersion, seen: &TableVersion) -> bool {
    (known.major, known.step) <= (seen.major, seen.step)
}

impl Comparison {
    fn add_slots(&mut self, table: &SeenTable, slots: &[(String, usize)]) {
        self.additions.extend(
            slots
                .iter()
                .map(|(name, offset)| format!("{}.{name} at offset {offset}", table.c_struct)),
        );
    }

    fn compare_root(&mut self, api: &Api, seen: &Snapshot) {
        let (Some(name), Some(version)) = (api.root(), &seen.root) else {
            return;
        };
        let roots = || api.releases.iter().filter_map(|release| release.root);
        let is_known = roots().any(|root| root == *version);
        if !is_known {
            self.additions
                .push(format!("{name} has {}", describe(version)));
        }
        for table in &api.tables {
            let Some((member, offset)) = &table.root_member else {
                continue;
            };
            let expected = *offset < version.size
                || (!is_known
                    && roots().any(|root| is_not_newer(&root, version) && *offset < root.size));
            match seen
                .tables
                .iter()
                .find(|found| found.name == table.name)
                .and_then(|found| found.root_member.as_ref())
            {
                Some((_, found)) if found != offset => self.conflicts.push(format!(
                    "{name}.{member} moved from offset {offset} to {found}"
                )),
                None if expected => self
                    .conflicts
                    .push(format!("{name}.{member} was removed from offset {offset}")),
                _ => {}
            }
        }
    }

    /// The layout that `seen` has, which is one past the last if it has none of the known ones.
    fn compare_table(&mut self, known: &Table, seen: &SeenTable) -> usize {
        let version = |layout| TableVersion {
            layout,
            ..seen.version
        };
        let in_common = |layout: &Layout| {
            layout
                .iter()
                .zip(&seen.slots)
                .filter(|(known, seen)| known == seen)
                .count()
        };
        let fits = |layout: &Layout| in_common(layout) == layout.len().min(seen.slots.len());
        let nearness = |&(number, layout): &(usize, &Layout)| {
            (
                fits(layout),
                known.versions.contains(&version(number)),
                in_common(layout),
            )
        };
        let Some((number, layout)) = known.layouts.iter().enumerate().max_by_key(nearness) else {
            return 0;
        };
        if fits(layout) && known.versions.contains(&version(number)) {
            return number;
        }

        // Slots past the end are only missed if an earlier version had them: older headers remove nothing.
        let earlier = known
            .versions
            .iter()
            .filter(|other| other.layout == number && is_not_newer(other, &seen.version));
        let expected_size = earlier
            .map(|other| other.size)
            .fold(seen.version.size, usize::max);
        let offsets: HashMap<_, _> = seen
            .slots
            .iter()
            .map(|(name, offset)| (name, offset))
            .collect();
        let (table, moves_before) = (&seen.c_struct, self.moves.len());
        for (name, offset) in layout {
            match offsets.get(name) {
                Some(&found) if found != offset => self.moves.push(format!(
                    "{table}.{name} moved from offset {offset} to {found}"
                )),
                None if *offset < expected_size => self
                    .moves
                    .push(format!("{table}.{name} was removed from offset {offset}")),
                _ => {}
            }
        }
        let new = seen
            .slots
            .iter()
            .filter(|(name, _)| !layout.iter().any(|(known, _)| known == name));
        self.additions
            .push(format!("{table} has {}", describe(&seen.version)));
        self.add_slots(seen, &new.cloned().collect::<Vec<_>>());
        if self.moves.len() == moves_before {
            number
        } else {
            known.layouts.len()
        }
    }

    fn compare_callbacks(&mut self, api: &Api, seen: &Snapshot) {
        let known = || {
            api.operations()
                .filter_map(|(_, operation, _)| Some((&operation.name, operation.callback?)))
        };
        for callback in &seen.callbacks {
            let (name, number) = (&callback.name, callback.number);
            match known().find(|&(known, _)| known == name) {
                Some((_, known)) if known != number => self.conflicts.push(format!(
                    "callback {name} moved from number {known} to {number}"
                )),
                Some(_) => {}
                // Another name for a known callback, whose signature it must have.
                None if known().any(|(_, known)| known == number) => {}
                None => self
                    .additions
                    .push(format!("callback {name} with number {number}")),
            }
        }
        let highest = seen
            .callbacks
            .iter()
            .map(|callback| callback.number)
            .max()
            .unwrap_or(0);
        for (name, number) in known().filter(|&(_, number)| number < highest) {
            if !seen
                .callbacks
                .iter()
                .any(|callback| callback.number == number || callback.name == *name)
            {
                self.conflicts
                    .push(format!("callback {name} was removed from number {number}"));
            }
        }
    }

    fn compare_signatures(&mut self, model: &Model, api: &Api, seen: &Snapshot) {
        let sides = Sides {
            known: &model.types,
            seen: &seen.declarations.types,
        };
        for (name, signature) in &seen.signatures {
            let Some(function) = seen.known_function(api, name) else {
                continue;
            };
            let name = if function.name == *name {
                name.clone()
            } else {
                format!("callback {}, whose number {name} now has,", function.name)
            };
            let [was, is] = [&function.signature(), signature]
                .map(|signature| signature.declare_with("", &str::to_owned));
            let mut outs = function
                .params
                .iter()
                .zip(&signature.params)
                .filter(|(param, _)| matches!(param.role, Role::Out(_)));
            if !sides.same_function(function, signature) {
                self.conflicts.push(if was == is {
                    format!("{name} was retyped: a type in `{is}` has another layout")
                } else {
                    format!("{name} was retyped from `{was}` to `{is}`")
                });
            } else if let Some((param, _)) =
                outs.find(|(param, (_, of))| !sides.same_pointee(&param.of, of))
            {
                self.conflicts.push(format!(
                    "{name} was retyped: what `{}` points to has another layout",
                    param.name
                ));
            } else if let Some((one, other)) = swapped_parameters(function, signature) {
                self.conflicts.push(format!(
                    "{name} has its parameters `{one}` and `{other}` in each other's place"
                ));
            }
        }
    }
}

/// Two parameters of one type can change places without a change of the function's type.
fn swapped_parameters<'a>(known: &'a Function, seen: &Signature) -> Option<(&'a str, &'a str)> {
    let pairs = Vec::from_iter(
        known
            .params
            .iter()
            .zip(&seen.params)
            .map(|(was, (is, _))| (was.name.as_str(), is.as_deref().unwrap_or_default())),
    );
    let mut renamed = pairs.iter().filter(|(was, is)| was != is);
    renamed.find_map(|&(was, is)| Some((was, pairs.iter().find(|&&it| it == (is, was))?.0)))
}
