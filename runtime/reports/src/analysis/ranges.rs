//! Ranges, in groups whose names differ only in their numbers.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use roctap_model::Statistics;
use roctap_model::text::{folded, shorten};

/// Past this many, only a long range begins a group, and past twice as many none does.
const MAX_GROUPS: usize = 10_000;
const LONG_RANGE: u64 = 1_000_000;
const MAX_NAME_CHARACTERS: usize = 200;
const OTHERS: &str = "(other ranges)";

/// The default stands for being in no range.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct GroupId(u32);

#[derive(Default)]
pub struct Group {
    /// The same in any trace.
    pub folded: String,
    /// The name of all its ranges, as long as they have only one.
    only_name: Option<String>,
    pub host: Statistics,
    /// The sum over the kernels and copies that were launched inside.
    pub gpu_time: u64,
    /// How many are open on the thread being read. Only the outermost counts.
    pub(super) depth: u64,
}

impl Group {
    pub fn name(&self) -> &str {
        self.only_name.as_deref().unwrap_or(&self.folded)
    }
}

#[derive(Default)]
pub struct RangeGroups {
    groups: Vec<Group>,
    by_folded_name: HashMap<String, GroupId>,
}

impl RangeGroups {
    /// `duration` is 0 if it is not known.
    pub fn find(&mut self, name: &str, duration: u64) -> GroupId {
        let name = shorten(name.to_owned(), MAX_NAME_CHARACTERS);
        let folded = folded(&name);
        if let Some(&known) = self.by_folded_name.get(&folded) {
            self.groups[known.0 as usize - 1]
                .only_name
                .take_if(|only| *only != name);
            return known;
        }
        let limit = if duration < LONG_RANGE {
            MAX_GROUPS
        } else {
            2 * MAX_GROUPS
        };
        if self.groups.len() >= limit && name != OTHERS {
            return self.find(OTHERS, 0);
        }
        self.groups.push(Group {
            folded: folded.clone(),
            only_name: Some(name),
            ..Group::default()
        });
        *self
            .by_folded_name
            .entry(folded)
            .or_insert(GroupId(self.groups.len() as u32))
    }

    pub fn get_mut(&mut self, id: GroupId) -> Option<&mut Group> {
        self.groups.get_mut((id.0 as usize).checked_sub(1)?)
    }

    pub fn name(&self, id: GroupId) -> Option<&str> {
        Some(self.groups.get((id.0 as usize).checked_sub(1)?)?.name())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Group> {
        self.groups
            .iter()
            .filter(|it| it.host.calls > 0 || it.gpu_time > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_fold_and_a_lone_name_keeps_its_own() {
        let mut groups = RangeGroups::default();
        let names = [
            "step 0",
            "step 10",
            "conv2d",
            "request 3fa85f64-5717",
            "request 0a1b2c3d-ffe0",
            "face",
            "fp16",
            "fp32",
            "conv3d",
            "iter1",
            "iter2",
        ];
        let ids = names.map(|name| groups.find(name, 0));
        let shown = ids.map(|id| groups.name(id).unwrap());
        assert_eq!(
            shown,
            [
                "step #",
                "step #",
                "conv2d",
                "request #-#",
                "request #-#",
                "face",
                "fp16",
                "fp32",
                "conv3d",
                "iter#",
                "iter#"
            ]
        );
    }
}
