//! Follows a process's memory in time order: its peak, what keeps growing, and which copies use
//! pageable memory.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use super::lines::LineId;
use super::profile::{Growth, Profile};
use super::ranges::GroupId;

const LEAST_STEPS: u64 = 4;
/// Growth must go on for this share of all repeated launches.
const LEAST_PART_OF_RUN: u64 = 4;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct Event {
    pub address: u64,
    /// A size, or the other address of a copy.
    pub operand: u64,
    /// How many kernels had been launched, without the first of each name.
    pub progress: u64,
    /// The ID of the innermost range, or 0.
    pub range_id: u64,
    pub range: GroupId,
    pub line: LineId,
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
    line: LineId,
}

/// The memory that one group of ranges has allocated, on GPUs or on the host.
#[derive(Default)]
struct Site {
    held: u64,
    most: u64,
    /// With a range as a step, and with the time between two kernels as one. That serves where there
    /// is no range, or one around the whole loop.
    by_range: Steps,
    by_progress: Steps,
}

/// The steps in which the most that a site has held rose.
#[derive(Default)]
struct Steps {
    count: u64,
    /// What it was after the first.
    baseline: u64,
    /// Of the first and the last, and the most between two.
    first_progress: u64,
    last_progress: u64,
    longest_pause: u64,
    last_range_id: u64,
}

#[derive(Default)]
pub struct Sweep {
    blocks: BTreeMap<u64, Block>,
    /// By place: what is held now, and the most.
    held: FxHashMap<u16, [u64; 2]>,
    sites: FxHashMap<(GroupId, bool), Site>,
    /// The part of each site that each line has.
    lines: BTreeMap<(GroupId, bool, LineId), Site>,
}

impl Sweep {
    pub fn add(&mut self, profile: &mut Profile, event: Event) {
        let Event {
            address,
            operand: bytes,
            place,
            range,
            line,
            ..
        } = event;
        match event.kind {
            ALLOCATION => {
                // An address that is allocated again was freed unseen, as in a pause of format 1.
                self.free(address);
                self.blocks.insert(
                    address,
                    Block {
                        bytes,
                        place,
                        range: Some(range),
                        line,
                    },
                );
                let [now, most] = self.held.entry(place).or_default();
                *now = now.saturating_add(bytes);
                *most = (*most).max(*now);
                self.sites
                    .entry((range, place != HOST))
                    .or_default()
                    .grow(event);
                if line != LineId::default() {
                    self.lines
                        .entry((range, place != HOST, line))
                        .or_default()
                        .grow(event);
                }
            }
            FREE => self.free(address),
            PINNING => {
                _ = self.blocks.entry(address).or_insert(Block {
                    bytes,
                    place: HOST,
                    range: None,
                    line,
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

    /// `kernels` has the progress at the first and the last launch of each.
    pub fn finish(self, profile: &mut Profile, kernels: &[[u64; 2]]) {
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
            let (steps, bytes) = site.growth();
            if steps.are_a_leak(kernels)
                && profile.growth.get(&range).is_none_or(|it| it.bytes < bytes)
            {
                let later = self.lines.range((range, is_on_gpu, LineId::default())..);
                let own = later.take_while(|(key, _)| (key.0, key.1) == (range, is_on_gpu));
                let largest = own.max_by_key(|(_, site)| {
                    (site.growth().0.count >= LEAST_STEPS, site.growth().1)
                });
                let growth = Growth {
                    line: largest.map(|(key, _)| key.2).unwrap_or_default(),
                    bytes,
                    steps: steps.count - 1,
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
            line,
        }) = self.blocks.remove(&address)
        {
            let held = self.held.entry(place).or_default();
            held[0] = held[0].saturating_sub(bytes);
            let site = self.sites.entry((range, place != HOST)).or_default();
            for site in self
                .lines
                .get_mut(&(range, place != HOST, line))
                .into_iter()
                .chain([site])
            {
                site.held = site.held.saturating_sub(bytes);
            }
        }
    }
}

impl Site {
    /// With the bytes that it has grown by after the first of them.
    fn growth(&self) -> (&Steps, u64) {
        let steps = if self.by_range.count >= LEAST_STEPS {
            &self.by_range
        } else {
            &self.by_progress
        };
        (steps, self.most - steps.baseline)
    }

    fn grow(&mut self, event: Event) {
        self.held = self.held.saturating_add(event.operand);
        if self.held > self.most {
            self.most = self.held;
            self.by_range.add(
                event,
                self.most,
                { event.range_id } != self.by_range.last_range_id,
            );
            self.by_progress.add(event, self.most, true);
        }
    }
}

impl Steps {
    fn add(&mut self, event: Event, most: u64, may_be_new: bool) {
        if event.is_shown != 0 && self.count == 0 {
            (self.first_progress, self.last_progress) = (event.progress, event.progress);
        }
        if event.is_shown != 0
            && (self.count == 0 || may_be_new && { event.progress } > self.last_progress)
        {
            self.longest_pause = self.longest_pause.max(event.progress - self.last_progress);
            (self.count, self.last_progress, self.last_range_id) =
                (self.count + 1, event.progress, event.range_id);
        }
        if self.count <= 1 {
            self.baseline = most;
        }
    }

    /// Growth is even, and lasts for a good part of the run. Loading a model layer by layer is like
    /// that too, but then comes a loop of other kernels.
    fn are_a_leak(&self, kernels: &[[u64; 2]]) -> bool {
        let whole = kernels.iter().map(|it| it[1]).max().unwrap_or(0);
        let (length, end) = (
            self.last_progress - self.first_progress,
            self.last_progress + self.longest_pause,
        );
        let is_set_up = whole >= end + LEAST_STEPS
            && !kernels
                .iter()
                .any(|&[first, last]| first < self.last_progress && last > end);
        self.count >= LEAST_STEPS
            && 2 * self.longest_pause <= length
            && length * LEAST_PART_OF_RUN >= whole
            && !is_set_up
    }
}
