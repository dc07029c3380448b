//! Follows a process's memory in time order: its peak, what keeps growing, and which copies use
//! pageable memory.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use super::profile::{Growth, Profile};
use super::ranges::GroupId;

/// Memory must grow in this many steps, and in three quarters of the program's loop.
const LEAST_STEPS: u64 = 4;
const QUARTERS: u64 = 4;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Event {
    pub address: u64,
    /// A size, or the other address of a copy.
    pub operand: u64,
    /// How many kernels had been launched, without the first of each name.
    pub progress: u64,
    /// The ID of the innermost range, or 0.
    pub range_id: u64,
    pub range: GroupId,
    /// [`HOST`], or a position among the process's GPUs.
    pub place: u16,
    pub kind: u8,
    /// Whether the user's choices let it count.
    pub is_shown: u8,
}

pub const HOST: u16 = u16::MAX;

pub const ALLOCATION: u8 = 0;
pub const FREE: u8 = 1;
pub const PINNING: u8 = 2;
pub const COPYING_CALL: u8 = 3;

struct Block {
    bytes: u64,
    place: u16,
    /// Nothing for memory that was only pinned.
    range: Option<GroupId>,
}

/// The memory that one group of ranges has allocated, on GPUs or on the host.
#[derive(Default)]
struct Site {
    held: u64,
    most: u64,
    /// What `most` was after the first step.
    baseline: u64,
    /// The progress and the range of the step in which `most` last rose.
    step: (u64, u64),
    steps: u64,
    /// A bit for each in which it rose.
    quarters: u8,
}

#[derive(Default)]
pub struct Sweep {
    /// The `progress` of an event after the last kernel.
    whole_progress: u64,
    blocks: BTreeMap<u64, Block>,
    /// By place: what is held now, and the most.
    held: FxHashMap<u16, [u64; 2]>,
    sites: FxHashMap<(GroupId, bool), Site>,
}

impl Sweep {
    pub fn new(whole_progress: u64) -> Self {
        Self {
            whole_progress,
            ..Self::default()
        }
    }

    pub fn add(&mut self, profile: &mut Profile, event: Event) {
        let Event {
            address,
            operand: bytes,
            place,
            range,
            ..
        } = event;
        match event.kind {
            ALLOCATION => {
                // An address that is allocated again was freed in a pause.
                self.free(address);
                self.blocks.insert(
                    address,
                    Block {
                        bytes,
                        place,
                        range: Some(range),
                    },
                );
                let [now, most] = self.held.entry(place).or_default();
                *now = now.saturating_add(bytes);
                *most = (*most).max(*now);
                self.sites
                    .entry((range, place != HOST))
                    .or_default()
                    .grow(event, self.whole_progress);
            }
            FREE => self.free(address),
            PINNING => {
                _ = self.blocks.entry(address).or_insert(Block {
                    bytes,
                    place: HOST,
                    range: None,
                })
            }
            _ => {
                if let [Some(known), None] | [None, Some(known)] =
                    [address, event.operand].map(|it| self.place_of(it))
                {
                    profile.launches.entry(range).or_default().pageable_calls +=
                        u64::from(known != HOST);
                }
            }
        }
    }

    pub fn finish(self, profile: &mut Profile) {
        let peak = |is_on_gpu| {
            let places = self
                .held
                .iter()
                .filter(|&(&place, _)| (place != HOST) == is_on_gpu);
            places.map(|(_, &[_, most])| most).max().unwrap_or(0)
        };
        profile.peak_gpu_bytes = profile.peak_gpu_bytes.max(peak(true));
        profile.peak_host_bytes = profile.peak_host_bytes.max(peak(false));
        for (&(range, is_on_gpu), site) in &self.sites {
            let bytes = site.most - site.baseline;
            let keeps_growing =
                site.steps >= LEAST_STEPS && u64::from(site.quarters.count_ones()) >= QUARTERS - 1;
            if keeps_growing && profile.growth.get(&range).is_none_or(|it| it.bytes < bytes) {
                let growth = Growth {
                    bytes,
                    steps: site.steps - 1,
                    peak_bytes: peak(is_on_gpu),
                    is_on_gpu,
                };
                profile.growth.insert(range, growth);
            }
        }
    }

    fn place_of(&self, address: u64) -> Option<u16> {
        let (start, block) = self.blocks.range(..=address).next_back()?;
        (address - start < block.bytes).then_some(block.place)
    }

    fn free(&mut self, address: u64) {
        if let Some(Block {
            bytes,
            place,
            range: Some(range),
        }) = self.blocks.remove(&address)
        {
            let held = self.held.entry(place).or_default();
            held[0] = held[0].saturating_sub(bytes);
            let site = self.sites.entry((range, place != HOST)).or_default();
            site.held = site.held.saturating_sub(bytes);
        }
    }
}

impl Site {
    fn grow(&mut self, event: Event, whole_progress: u64) {
        self.held = self.held.saturating_add(event.operand);
        if self.held <= self.most {
            return;
        }
        // A step is a range, or outside ranges the time between two kernels.
        let (progress, range_id) = self.step;
        let is_new_step =
            event.progress != progress && (range_id == 0 || range_id != event.range_id);
        if event.is_shown != 0 && (self.steps == 0 || is_new_step) {
            (self.step, self.steps) = ((event.progress, event.range_id), self.steps + 1);
            self.quarters |= 1 << (event.progress * QUARTERS / (whole_progress + 1));
        }
        self.most = self.held;
        if self.steps <= 1 {
            self.baseline = self.most;
        }
    }
}
