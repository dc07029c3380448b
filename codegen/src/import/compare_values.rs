//! Compares an enum of the headers with the one in the definitions, value by value.

use crate::model::{Enum, EnumValue, is_counter};

#[derive(Default)]
pub struct ValueChanges {
    /// The name of each known value that differs, and what became of it.
    pub changed: Vec<(String, String)>,
    /// New values, and counters that rose with them.
    pub added: Vec<EnumValue>,
}

pub fn compare_values(known: &Enum, seen: &Enum) -> ValueChanges {
    let mut changes = ValueChanges::default();
    for value in &seen.values {
        let (name, new) = (&value.name, value.value);
        match known.value(name) {
            Some(old) if old == new => {}
            Some(old) if old > new && counts(name, (seen, new), (known, old)) => {}
            Some(old) if old > new || !counts(name, (known, old), (seen, new)) => {
                changes
                    .changed
                    .push((name.clone(), format!("changed from {old} to {new}")));
            }
            _ => changes.added.push(value.clone()),
        }
    }
    changes
}

/// Whether `name` rose from `low` to `high` because it counts values that only `larger` has.
/// The name alone does not tell: `HSA_AGENT_INFO_QUEUES_MAX` is an ordinary value.
fn counts(name: &str, (smaller, low): (&Enum, i128), (larger, high): (&Enum, i128)) -> bool {
    let passed = || {
        let others = larger.values.iter().filter(|other| other.name != name);
        others.filter(|other| (low..=high).contains(&other.value))
    };
    let is_new = |other: &EnumValue| smaller.value(&other.name).is_none();
    // The value that it used to equal, and other counters, may be among them.
    let is_expected = |other: &EnumValue| {
        is_new(other)
            || other.value == low
            || (is_counter(&other.name) && smaller.value(&other.name) != Some(other.value))
    };
    is_counter(name) && passed().any(is_new) && passed().all(is_expected)
}
