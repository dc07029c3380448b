//! Who reserved which slots of a queue. A kernel's cause may be that of its slot's reservation.

use std::collections::VecDeque;

use super::cause::Cause;

/// No queue has more slots. Older reservations can only be those of packets that were no kernels.
const MAX_RESERVATIONS: usize = 1 << 17;

/// With their first slots, in the order of those. Each lasts until the next begins.
#[derive(Default)]
pub struct Reservations<'t>(VecDeque<(u64, Cause<'t>)>);

impl<'t> Reservations<'t> {
    #[inline]
    pub fn add(&mut self, first_slot: u64, cause: Cause<'t>) {
        match self.position_of(first_slot) {
            Some(at) if self.0[at].0 == first_slot => self.0[at].1 = cause,
            Some(at) if at + 1 == self.0.len() => self.0.push_back((first_slot, cause)),
            Some(at) => self.0.insert(at + 1, (first_slot, cause)),
            None => self.0.push_front((first_slot, cause)),
        }
        if self.0.len() > MAX_RESERVATIONS {
            self.0.pop_front();
        }
    }

    #[inline]
    pub fn cause_of(&self, slot: u64) -> Option<&Cause<'t>> {
        Some(&self.0[self.position_of(slot)?].1)
    }

    /// Threads record their launches in any order, so only the end of a kernel shows that all
    /// slots before its own have been launched.
    #[inline]
    pub fn kernel_ended(&mut self, slot: u64) {
        while self.0.get(1).is_some_and(|&(next, _)| next <= slot) {
            self.0.pop_front();
        }
    }

    #[inline]
    fn position_of(&self, slot: u64) -> Option<usize> {
        if self.0.back()?.0 <= slot {
            return Some(self.0.len() - 1);
        }
        let later = self.0.partition_point(|&(first, _)| first <= slot);
        later.checked_sub(1)
    }
}
