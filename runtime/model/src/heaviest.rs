//! Finds the heaviest of any number of names in bounded memory, by Misra and Gries's method.

use std::collections::HashMap;

const MAX_NAMES: usize = 4000;
const MAX_BYTES: usize = 8 << 20;

/// It keeps every name that has more than a 2,000th of all the weight, wherever that name first
/// comes, as long as names are not kilobytes long.
#[derive(Default)]
pub struct Heaviest {
    weights: HashMap<Box<str>, u64>,
    bytes: usize,
}

impl Heaviest {
    pub fn add(&mut self, name: &str, weight: u64) {
        if let Some(known) = self.weights.get_mut(name) {
            *known = known.saturating_add(weight);
            return;
        }
        if self.weights.len() >= MAX_NAMES || self.bytes > MAX_BYTES {
            self.drop_lighter_half();
        }
        self.weights.insert(name.into(), weight);
        self.bytes += name.len();
    }

    pub fn contains(&self, name: &str) -> bool {
        self.weights.contains_key(name)
    }

    /// Those that stay lose as much as the others, so that a name which comes late can catch up.
    fn drop_lighter_half(&mut self) {
        let mut weights = Vec::from_iter(self.weights.values().copied());
        let median = *weights.select_nth_unstable(self.weights.len() / 2).1;
        self.weights.retain(|_, weight| {
            *weight = weight.saturating_sub(median);
            *weight > 0
        });
        self.bytes = self.weights.keys().map(|name| name.len()).sum();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_whose_weight_comes_late_and_in_small_parts_is_kept() {
        let mut heaviest = Heaviest::default();
        for number in 0..200_000 {
            heaviest.add(&number.to_string(), 100);
            if number > 50_000 && number % 100 == 0 {
                heaviest.add("hot", 10);
            }
            assert!(heaviest.weights.len() <= MAX_NAMES);
        }
        assert!(heaviest.contains("hot") && !heaviest.contains("1"));
    }
}
