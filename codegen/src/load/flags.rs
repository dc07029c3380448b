//! Reads the flags of `roctap trace` that each API gives itself.

use super::loader::Loader;
use crate::diagnostic::quoted;
use crate::document::Node;
use crate::model::Flag;

/// The command's own flags for the groups.
const TAKEN: [&str; 2] = ["sys-trace", "runtime-trace"];

impl Loader {
    pub(super) fn read_flags(&mut self, trees: &[(&str, Node)]) {
        let listed = trees
            .iter()
            .enumerate()
            .flat_map(|(api, (_, tree))| tree.list("flags").iter().map(move |node| (api, node)));
        let mut listed: Vec<_> = listed.collect();
        // The last flag that covers a table decides, so those for whole APIs come first.
        listed.sort_by_key(|(_, node)| node.get("tables").is_some());
        for (api, node) in &listed {
            self.read_flag(*api, node);
        }
        for (_, node) in listed {
            let is_unexplained = |flag: &Flag| {
                node.string("name").as_ref() == Some(&flag.name) && flag.help.is_empty()
            };
            if self.model.flags.iter().any(is_unexplained) {
                self.errors.add(
                    node.place_of("name"),
                    "this flag has no `help`",
                    "add `help`, or check the spelling if it is meant to be another API's flag",
                );
            }
        }
    }

    fn read_flag(&mut self, api: usize, node: &Node) {
        let name = node.string("name").unwrap_or_default();
        let is_word = |word: &str| {
            !word.is_empty()
                && word
                    .bytes()
                    .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        };
        if !name.ends_with("-trace") || !name.split('-').all(is_word) || TAKEN.contains(&&*name) {
            return self.errors.add(
                node.place_of("name"),
                format!("{} cannot name a flag", quoted(&name)),
                "join lower-case words with dashes, and end with -trace, as in hsa-core-trace",
            );
        }
        let own = &self.model.apis[api].tables;
        let mut tables: Vec<_> = own.iter().map(|table| table.index).collect();
        if let Some(listed) = node.get("tables") {
            tables.clear();
            for item in listed.items() {
                let name = item.text().unwrap_or_default();
                match own.iter().find(|table| table.name == name) {
                    Some(table) => tables.push(table.index),
                    None => self.errors.add(
                        &item.place,
                        format!("unknown table `{name}`"),
                        "check the spelling",
                    ),
                }
            }
        }
        let mut categories = Vec::new();
        for category in node.map("categories") {
            let mut names = Vec::new();
            for item in category.node.items() {
                let name = item.text().unwrap_or_default();
                let mut all = own
                    .iter()
                    .flat_map(|table| table.operations.iter().map(|it| table.reported_name(it)));
                // Before its first import, an API has no operations.
                if all.clone().next().is_some() && !all.any(|known| known == name) {
                    self.errors.add(
                        &item.place,
                        format!("unknown operation `{name}`"),
                        "spell it as `roctap list` does",
                    );
                }
                names.push(name.to_owned());
            }
            categories.push((category.key.to_string(), names));
        }
        categories.sort();
        let help = node.string("help").unwrap_or_default();
        match self.model.flags.iter_mut().find(|flag| flag.name == name) {
            Some(shared) if !shared.help.is_empty() && !help.is_empty() => self.errors.add(
                node.place_of("help"),
                format!("--{name} already has its `help`"),
                "remove this `help` to share the flag, or give the flag another name",
            ),
            Some(shared) => {
                shared.help += &help;
                shared.tables.extend(tables);
                shared.categories.extend(categories);
            }
            None => self.model.flags.push(Flag {
                name,
                help,
                tables,
                categories,
            }),
        }
    }
}
