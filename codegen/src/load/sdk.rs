//! Reads `sdk_kinds` and `sdk_runtimes`.

use super::loader::{Loader, Names};
use crate::document::{Entry, Node};
use crate::model::{SdkKind, SdkRuntime, is_counter};

impl Loader {
    pub(super) fn read_sdk_keys(&mut self, trees: &[(&str, Node)]) {
        let (mut kinds, mut runtimes) = (Names::default(), Names::default());
        for (_, tree) in trees {
            for entry in tree.map("sdk_kinds") {
                kinds.claim(&entry.key, &entry.place, &mut self.errors);
                self.read_sdk_kind(entry);
            }
            for entry in tree.map("sdk_runtimes") {
                runtimes.claim(&entry.key, &entry.place, &mut self.errors);
                self.read_sdk_runtime(entry);
            }
        }
    }

    fn read_sdk_kind(&mut self, Entry { key, place, node }: &Entry) {
        let name = node.string("operations").unwrap_or_default();
        let Some(values) = self.model.types.enumeration(&name) else {
            return self.errors.add(
                node.place_of("operations"),
                format!("no enum is called `{name}`"),
                "check the spelling",
            );
        };
        let strip = node.string("strip").unwrap_or_default();
        let mut numbered: Vec<_> = values
            .without_aliases()
            .filter(|value| value.value >= 0)
            .collect();
        numbered.pop_if(|last| is_counter(&last.name));
        let operations = numbered.iter().zip(0..).map(|(value, id)| {
            let name = value
                .name
                .strip_prefix(&strip)
                .filter(|_| value.value == id);
            name.map(String::from)
        });
        let Some(operations) = operations.collect() else {
            return self.errors.add(
                place,
                format!(
                    "the values of `{name}` do not count from 0, or do not all start with `{strip}`"
                ),
                "correct `operations` or `strip`",
            );
        };
        let place = place.clone();
        self.model
            .sdk_kinds
            .insert(key.clone(), SdkKind { operations, place });
    }

    fn read_sdk_runtime(&mut self, Entry { key, place, node }: &Entry) {
        let initialization = node.get("initialization").and_then(|value| {
            self.value_in("rocprofiler_runtime_initialization_operation_t", value)
        });
        let tables = node.list("tables").iter().filter_map(|table| {
            let kind = self.value_in("rocprofiler_intercept_table_t", table.get("kind")?)?;
            let name = table.string("name")?;
            if name.contains('\0') {
                self.errors.add(
                    table.place_of("name"),
                    "text with a NUL in it",
                    "remove the NUL",
                );
            }
            Some((kind, name))
        });
        let runtime = SdkRuntime {
            initialization,
            tables: tables.collect(),
            place: place.clone(),
        };
        self.model.sdk_runtimes.insert(key.clone(), runtime);
    }

    fn value_in(&mut self, of: &str, node: &Node) -> Option<i128> {
        let name = node.text()?;
        let value = self
            .model
            .types
            .enumeration(of)
            .and_then(|values| values.value(name));
        if value.is_none() {
            self.errors.add(
                &node.place,
                format!("`{name}` is no value of `{of}`"),
                "check the spelling, or add it to that enum",
            );
        }
        value
    }
}
