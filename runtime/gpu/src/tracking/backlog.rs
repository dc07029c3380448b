//! The packets of one queue that the program has reserved and the GPU has not been given yet.
//!
//! ```text
//!  read index <= published <= first unclaimed <= the program's write index
//!      |- with the GPU -|- claimed or ready -|- reserved, and perhaps written -|
//! ```
//! A thread *claims* a written packet, shows it to the observer with no lock held, and marks it
//! *ready*. Ready packets are *published* in order. At its doorbell a thread claims its own
//! packets wherever they lie, so a kernel is normally reported from the call that launched it.
//! Mostly one thread's packets are all there is, and [`Backlog::launch`] does all that in one step.

use core::ops::Range;

use roctap_os::pages::PageDeque;

use super::environment::{Kernel, Packet, Ring, Runtime};

/// How long a written packet is left to its writer, which may only have lost its processor.
pub const PATIENCE_NS: u64 = 200_000_000;

pub struct Backlog<Cause, Work> {
    pub ring: Ring,
    published: u64,
    /// The queue's real write index. It is past `published` only if others write it themselves.
    visible: u64,
    /// A value that the read index has had.
    read: u64,
    first_unclaimed: u64,
    /// What is unclaimed of each, in the order of their slots.
    reservations: PageDeque<Reservation<Cause>>,
    /// In place of those, the one that is left for [`Backlog::launch`].
    only: Option<Reservation<Cause>>,
    /// The end of the furthest reservation.
    reserved: u64,
    /// From `published` on. Slots past its end are unclaimed.
    slots: PageDeque<Slot<Work>>,
    /// Slots below it are not left to their writers, since a tool above has had their doorbells.
    due: u64,
    /// The written packet that the poller found unclaimed, and when it first did.
    waiting: Option<(u64, u64)>,
    /// The latest packet had to be claimed by the poller: the program rings without the API.
    lacks_doorbells: bool,
    /// It halves each time that it runs out, for a program that rings in both ways.
    patience: u64,
}

struct Reservation<Cause> {
    slots: Range<u64>,
    thread: u64,
    cause: Cause,
}

enum Slot<Work> {
    Unclaimed,
    Claimed,
    Ready(Ready<Work>),
}

pub struct Ready<Work> {
    pub work: Option<Work>,
    pub has_signal_field: bool,
}

#[derive(Clone, Copy)]
pub enum Claimant {
    /// It takes this thread's packets, and no others.
    Writer {
        thread: u64,
    },
    /// It takes this thread's, and those that are not left to their writers.
    Doorbell {
        thread: u64,
        takes_all: bool,
    },
    Poller {
        now: u64,
        takes_all: bool,
    },
}

pub struct Claim<Cause> {
    pub slot: u64,
    /// Nothing if the GPU has consumed it already.
    pub packet: Option<Packet>,
    pub cause: Option<Cause>,
    /// What the observer calls it, if it is a kernel.
    pub number: u64,
    /// It is of the claiming thread's latest reservation, so that thread is still in the launch.
    pub is_current: bool,
}

impl<Cause: Clone, Work> Backlog<Cause, Work> {
    pub fn new(ring: Ring, write_index: u64, read_index: u64) -> Self {
        Self {
            ring,
            published: write_index,
            visible: write_index,
            read: read_index,
            first_unclaimed: write_index,
            reservations: PageDeque::default(),
            only: None,
            reserved: write_index,
            slots: PageDeque::default(),
            due: 0,
            waiting: None,
            lacks_doorbells: false,
            patience: PATIENCE_NS,
        }
    }

    pub fn published(&self) -> u64 {
        self.published
    }

    pub fn visible(&self) -> u64 {
        self.visible
    }

    pub fn lacks_doorbells(&self) -> bool {
        self.lacks_doorbells
    }

    pub fn has_reservation_of(&self, thread: u64) -> bool {
        self.reservations
            .iter()
            .chain(&self.only)
            .any(|it| it.thread == thread)
    }

    /// Whether it holds nothing back.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.only.is_none() && self.reservations.is_empty() && self.slots.is_empty()
    }

    #[inline(always)]
    pub fn reserve(&mut self, slots: Range<u64>, thread: u64, cause: Cause) {
        self.reserved = self.reserved.max(slots.end);
        let reservation = Reservation {
            slots,
            thread,
            cause,
        };
        match self.is_empty() && reservation.slots.start == self.published {
            true => self.only = Some(reservation),
            false => self.reserve_among_others(reservation),
        }
    }

    #[inline(never)]
    fn reserve_among_others(&mut self, reservation: Reservation<Cause>) {
        self.list_only_reservation();
        let later = self.reservations.iter().rev();
        let later = later
            .take_while(|it| it.slots.start > reservation.slots.start)
            .count();
        self.reservations.insert_before_last(later, reservation);
    }

    fn list_only_reservation(&mut self) {
        if let Some(only) = self.only.take() {
            self.reservations.push_back(only);
        }
    }

    /// The short way for the usual doorbell: `thread` rings for all its own packets, and no others
    /// wait. It passes those that `submit` takes, and tells whether that was all of them.
    #[inline(always)]
    pub fn launch(
        &mut self,
        runtime: &impl Runtime,
        (thread, rung): (u64, u64),
        mut submit: impl FnMut((&Ring, u64), &Kernel, &Cause) -> bool,
    ) -> bool {
        let (ring, first) = (&self.ring, self.published);
        let is_whole = |it: &&mut Reservation<_>| {
            it.thread == thread && it.slots == (first..rung.wrapping_add(1))
        };
        let Some(own) = self.only.as_mut().filter(is_whole) else {
            return false;
        };
        // A valid header past this would be that of the packet one lap earlier.
        if own.slots.end > self.read + ring.size {
            self.read = runtime.read_index(ring);
        }
        if own.slots.end > self.read + ring.size || runtime.write_index(ring) != first {
            return false;
        }
        while own.slots.start < own.slots.end
            && let Some(Packet::Kernel(kernel)) = runtime.packet(ring, own.slots.start)
            && submit((ring, own.slots.start), &kernel, &own.cause)
        {
            own.slots.start += 1;
        }
        (self.visible, self.published, self.first_unclaimed) =
            (first, own.slots.start, own.slots.start);
        let is_done = own.slots.is_empty();
        if is_done {
            (self.only, self.lacks_doorbells) = (None, false);
        }
        self.make_visible(runtime);
        is_done
    }

    /// The slots before `end` have gone to the GPU unseen, while it was empty.
    pub fn skip_to(&mut self, end: u64) {
        (self.published, self.visible, self.first_unclaimed) = (end, end, end);
    }

    pub fn make_due(&mut self, end: u64) {
        self.due = self.due.max(end);
    }

    /// Learns of packets that others have given to the GPU. Tells whether any have been missed.
    pub fn catch_up(&mut self, runtime: &impl Runtime) -> bool {
        self.visible = runtime.write_index(&self.ring);
        if self.visible <= self.published {
            return false;
        }
        self.make_due(self.visible);
        self.read = runtime.read_index(&self.ring);
        let skips = self.read > self.published && self.reserved <= self.published;
        if skips && self.slots.is_empty() {
            (self.published, self.first_unclaimed) = (self.read, self.read);
            return true;
        }
        false
    }

    /// `write_index` is the program's.
    pub fn claim(
        &mut self,
        runtime: &impl Runtime,
        claimant: Claimant,
        write_index: u64,
    ) -> Option<Claim<Cause>> {
        self.list_only_reservation();
        if let Claimant::Writer { thread } | Claimant::Doorbell { thread, .. } = claimant
            && let Some(claim) = self.claim_own(runtime, thread)
        {
            self.lacks_doorbells = false;
            return Some(claim);
        }
        let slot = self.first_unclaimed;
        if slot >= write_index {
            return None;
        }
        let owner = (self.reservations.iter())
            .take_while(|it| it.slots.start <= slot)
            .position(|it| it.slots.contains(&slot));
        let mut packet = self.look(runtime, slot)?;
        match claimant {
            Claimant::Writer { .. } => return None,
            Claimant::Doorbell { takes_all, .. } => {
                let is_left = owner.is_some() && slot >= self.due && !self.lacks_doorbells;
                if is_left && !takes_all {
                    return None;
                }
            }
            Claimant::Poller { now, takes_all } => {
                if !takes_all && !self.is_overdue(slot, now) {
                    return None;
                }
                // Nothing is known of its launch, and it is too late to time it.
                packet = packet.filter(|_| owner.is_some() || slot >= self.visible);
            }
        }
        Some(self.take(slot, packet, owner, false))
    }

    fn claim_own(&mut self, runtime: &impl Runtime, thread: u64) -> Option<Claim<Cause>> {
        let all = self.reservations.iter().enumerate();
        let mut own = all.filter(|(_, it)| it.thread == thread);
        let (position, slot) = own.next().map(|(at, it)| (at, it.slots.start))?;
        let is_current = own.next().is_none();
        drop(own);
        // A program that moves its write index back reserves slots a second time.
        let packet = match self.is_unclaimed(slot) {
            true => self.look(runtime, slot)?,
            false => None,
        };
        Some(self.take(slot, packet, Some(position), is_current))
    }

    fn is_overdue(&mut self, slot: u64, now: u64) -> bool {
        let (_, since) = (self.waiting.filter(|&(earlier, _)| earlier == slot)).unwrap_or((0, now));
        self.waiting = Some((slot, since));
        if !self.lacks_doorbells && now - since >= self.patience {
            (self.lacks_doorbells, self.patience) = (true, self.patience / 2);
        }
        self.lacks_doorbells
    }

    /// Nothing until the packet is written, and an empty answer once it is consumed.
    fn look(&mut self, runtime: &impl Runtime, slot: u64) -> Option<Option<Packet>> {
        if slot >= self.read + self.ring.size {
            self.read = runtime.read_index(&self.ring);
            // A valid header would be that of the packet one lap earlier.
            if slot >= self.read + self.ring.size {
                return None;
            }
        }
        if slot >= self.read {
            if let Some(packet) = runtime.packet(&self.ring, slot) {
                return Some(Some(packet));
            }
            self.read = runtime.read_index(&self.ring);
        }
        (slot < self.read).then_some(None)
    }

    fn is_unclaimed(&self, slot: u64) -> bool {
        let state = |position| self.slots.get(position as usize);
        (slot.checked_sub(self.published).map(state))
            .is_some_and(|state| matches!(state, None | Some(Slot::Unclaimed)))
    }

    fn take(
        &mut self,
        slot: u64,
        packet: Option<Packet>,
        reservation: Option<usize>,
        is_current: bool,
    ) -> Claim<Cause> {
        if self.is_unclaimed(slot) {
            let position = (slot - self.published) as usize;
            while self.slots.len() <= position {
                self.slots.push_back(Slot::Unclaimed);
            }
            if let Some(state) = self.slots.get_mut(position) {
                *state = Slot::Claimed;
            }
            while !self.is_unclaimed(self.first_unclaimed) {
                self.first_unclaimed += 1;
            }
        }
        // The cause leaves with the claim, since dropping it may free memory.
        let cause = reservation.and_then(|position| {
            let reservation = self.reservations.get_mut(position)?;
            reservation.slots.start = slot + 1;
            match reservation.slots.is_empty() {
                true => self.reservations.remove(position).map(|it| it.cause),
                false => Some(reservation.cause.clone()),
            }
        });
        Claim {
            slot,
            packet,
            cause,
            number: 0,
            is_current,
        }
    }

    pub fn mark_ready(&mut self, slot: u64, ready: Ready<Work>) {
        let position = slot.checked_sub(self.published);
        let state = position.and_then(|position| self.slots.get_mut(position as usize));
        if let Some(state @ Slot::Claimed) = state {
            *state = Slot::Ready(ready);
        }
    }

    /// The next packet to publish, if it is ready.
    pub fn next_ready(&mut self) -> Option<&mut Ready<Work>> {
        match self.slots.get_mut(0)? {
            Slot::Ready(ready) => Some(ready),
            _ => None,
        }
    }

    /// Whether the GPU can see a packet that a thread is still showing to the observer.
    pub fn is_visible_packet_claimed(&self) -> bool {
        let mut visible = self
            .slots
            .iter()
            .take(self.visible.saturating_sub(self.published) as usize);
        visible.any(|slot| matches!(slot, Slot::Claimed))
    }

    /// Whether the next packet's place in the ring may hold a later packet by now.
    pub fn is_next_overwritten(&self) -> bool {
        self.published < self.read && self.reserved > self.published + self.ring.size
    }

    pub fn pass_next(&mut self) {
        self.slots.pop_front();
        self.published += 1;
    }

    /// Moves the real write index past all that has been passed.
    #[inline(always)]
    pub fn make_visible(&mut self, runtime: &impl Runtime) {
        if self.published > self.visible {
            // Adding, not storing, is what a tool below that holds back the index is sure to see.
            runtime.add_to_write_index(&self.ring, self.published - self.visible);
            self.visible = self.published;
        }
    }

    /// Moves the real write index past the ready packets too, as they are. Answers the last.
    pub fn make_ready_visible(&mut self, runtime: &impl Runtime) -> Option<u64> {
        let ready = self
            .slots
            .iter()
            .take_while(|it| matches!(it, Slot::Ready(_)));
        let end = self.published + ready.count() as u64;
        (end > self.visible).then(|| {
            runtime.add_to_write_index(&self.ring, end - self.visible);
            self.visible = end;
            end - 1
        })
    }

    /// The work of the packets that the GPU will never get.
    pub fn drain(&mut self) -> impl Iterator<Item = Work> {
        core::iter::from_fn(|| self.slots.pop_front()).filter_map(|slot| match slot {
            Slot::Ready(ready) => ready.work,
            _ => None,
        })
    }
}
