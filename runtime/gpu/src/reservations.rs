//! Who wrote the packet in each slot of a queue.
//!
//! ROCr hands an interceptor every valid packet at any thread's doorbell. So when threads share a
//! queue, one may pass on another's packet, and when the hardware's ring is full, ROCr's own
//! thread does so later. Only the reservation of a slot is sure to happen on the writing thread.

use core::cell::Cell;
use core::ops::Range;
use std::collections::VecDeque;

thread_local! {
    /// The queue and first slot of this thread's latest reservation.
    static LATEST: Cell<(u64, u64)> = const { Cell::new((0, 0)) };
}

pub struct Reservation<Cause> {
    pub slots: Range<u64>,
    pub stream_id: u64,
    pub cause: Option<Cause>,
}

/// In the order of their slots.
pub struct Reservations<Cause>(VecDeque<Reservation<Cause>>);

impl<Cause: Clone> Reservations<Cause> {
    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    pub fn add(&mut self, queue: u64, reservation: Reservation<Cause>) {
        LATEST.set((queue, reservation.slots.start));
        let later = self
            .0
            .iter()
            .rev()
            .take_while(|other| other.slots.start > reservation.slots.start);
        self.0.insert(self.0.len() - later.count(), reservation);
    }

    /// The reservation of `slot`, if the program made one through the API. Slots come in order,
    /// and those before it go to `spent`, to be dropped outside the lock.
    pub fn take(
        &mut self,
        slot: u64,
        spent: &mut Vec<Reservation<Cause>>,
    ) -> Option<Reservation<Cause>> {
        while let Some(passed) = self.0.pop_front_if(|first| first.slots.end <= slot) {
            spent.push(passed);
        }
        let first = self.0.front().filter(|first| first.slots.contains(&slot))?;
        if first.slots.end == slot + 1 {
            return self.0.pop_front();
        }
        Some(Reservation {
            slots: first.slots.clone(),
            stream_id: first.stream_id,
            cause: first.cause.clone(),
        })
    }
}

impl<Cause> Reservation<Cause> {
    /// Whether this thread made it, and has gone on to no other since.
    pub fn is_current(&self, queue: u64) -> bool {
        LATEST.get() == (queue, self.slots.start)
    }
}
