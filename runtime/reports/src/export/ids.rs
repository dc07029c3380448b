//! Process and thread IDs for formats in which each must be unique. Those of several hosts are not.

use std::collections::HashSet;

/// Linux gives out no ID this large.
const FIRST_SPARE: u32 = 1 << 22;

#[derive(Default)]
pub struct UniqueIds(HashSet<u32>);

impl UniqueIds {
    /// The real ID the first time that it is claimed, and a spare one after that.
    pub fn claim(&mut self, real: u32) -> u32 {
        let mut id = real;
        while !self.0.insert(id) {
            id = (FIRST_SPARE + self.0.len() as u32).max(id.wrapping_add(1));
        }
        id
    }
}
