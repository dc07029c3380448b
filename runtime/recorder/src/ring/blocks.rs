//! Hands out the blocks of a ring, without a lock.
//!
//! When none is free, the writer that has most gives up its oldest. So a busy thread overwrites its
//! own history, and takes from a quiet one only while that has more. With more writers than blocks,
//! one that tells what a hung thread has open goes last.

use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, AtomicU64, Ordering::*};

use roctap_format::LossCause;
use roctap_format::process::LIVE_ALIGNMENT;
use roctap_format::ring::{self, BLOCK_ALIGNMENT, MAX_BLOCKS};

use crate::file::zeros;

/// Writes the parts one after another, from an offset in the file.
pub type Write<'w> = &'w dyn Fn(&[&[u8]], u64) -> Result<(), LossCause>;

/// The low bit of a block's state. The others count up with each lease, and are 0 for a free block.
const IS_IN_USE: u64 = 1;

/// A block, as long as nobody else has taken it.
#[derive(Clone, Copy)]
pub struct Lease {
    block: usize,
    state: u64,
}

struct Block {
    state: AtomicU64,
    /// Its writer's, or null.
    holder: AtomicPtr<Holding>,
}

pub struct Holding {
    blocks: AtomicU32,
    pub has_open_records: AtomicBool,
}

pub struct Blocks {
    pub block_bytes: u64,
    pub largest_live_bytes: usize,
    start: u64,
    count: usize,
    blocks: &'static [Block; MAX_BLOCKS],
    leases: AtomicU64,
    /// How many blocks are in use for good, and where the free part of one of them begins.
    pinned: AtomicU32,
    next_pinned: AtomicU64,
}

impl Blocks {
    /// They follow `used_bytes` of the file.
    pub fn new(ring_bytes: u64, used_bytes: u64) -> rustix::io::Result<Self> {
        let (start, block_bytes) = (
            used_bytes.next_multiple_of(BLOCK_ALIGNMENT),
            ring::block_bytes(ring_bytes),
        );
        Ok(Self {
            block_bytes,
            largest_live_bytes: ring::live_bytes(ring_bytes),
            start,
            count: ((ring_bytes.saturating_sub(start) / block_bytes) as usize).min(MAX_BLOCKS),
            // SAFETY: all zeros is a free block, and the memory is never freed.
            blocks: unsafe { crate::memory::private()?.as_ref() },
            leases: AtomicU64::new(0),
            pinned: AtomicU32::new(0),
            next_pinned: AtomicU64::new(0),
        })
    }

    pub fn offset_of(&self, lease: Lease) -> u64 {
        self.start + lease.block as u64 * self.block_bytes
    }

    /// Whether fewer than so many eighths of the blocks are pinned.
    pub fn pins_under(&self, eighths: usize) -> bool {
        8 * (self.pinned.load(Relaxed) as usize) < eighths * self.count
    }

    /// The block is in use until [`Blocks::pause`]. `held` is its new writer's.
    pub fn lease(&self, held: &'static Holding) -> Result<Lease, LossCause> {
        let lease = self.take()?;
        held.blocks.fetch_add(1, Relaxed);
        if let Some(block) = self.blocks.get(lease.block) {
            block.holder.store(ptr::from_ref(held).cast_mut(), Release);
        }
        Ok(lease)
    }

    /// Puts it to use again, unless another has taken it.
    pub fn resume(&self, Lease { block, state }: Lease) -> bool {
        let block = self.blocks.get(block);
        block.is_some_and(|it| {
            it.state
                .compare_exchange(state, state | IS_IN_USE, Acquire, Relaxed)
                .is_ok()
        })
    }

    pub fn pause(&self, Lease { block, state }: Lease) {
        self.blocks
            .get(block)
            .inspect(|it| it.state.store(state, Release));
    }

    /// The offset of zeroed room that is never taken back, if under so many eighths are pinned.
    pub fn pin(&self, bytes: u64, eighths: usize, write: Write) -> Result<u64, LossCause> {
        let bytes = bytes.next_multiple_of(LIVE_ALIGNMENT);
        loop {
            let next = self.next_pinned.load(Acquire);
            let used = next
                .checked_sub(self.start)
                .map_or(0, |it| it % self.block_bytes);
            if used > 0 && used + bytes <= self.block_bytes {
                match self
                    .next_pinned
                    .compare_exchange(next, next + bytes, AcqRel, Relaxed)
                {
                    Ok(_) => return Ok(next),
                    Err(_) => continue,
                }
            }
            self.pins_under(eighths)
                .then_some(())
                .ok_or(LossCause::RingFull)?;
            let lease = self.take()?;
            let (start, end) = (
                self.offset_of(lease),
                self.offset_of(lease) + self.block_bytes,
            );
            for offset in (start..end).step_by(zeros().len()) {
                write(
                    &[zeros().get(..(end - offset) as usize).unwrap_or(zeros())],
                    offset,
                )?;
            }
            // Of the two blocks, the one with more room left serves the next.
            let has_more_room = used == 0 || bytes < used;
            if !has_more_room
                || self
                    .next_pinned
                    .compare_exchange(next, start + bytes, AcqRel, Relaxed)
                    .is_ok()
            {
                self.pinned.fetch_add(1, Relaxed);
                return Ok(start);
            }
            self.pause(Lease { state: 0, ..lease });
        }
    }

    fn take(&self) -> Result<Lease, LossCause> {
        /// Every block may be in the middle of another thread's write, but not for this long.
        const ATTEMPTS: usize = 1 << 24;
        const PATIENT_ATTEMPTS: usize = 1 << 12;
        // SAFETY: a holder is null or a writer's, which is never freed.
        let holding = |holder: *mut Holding| unsafe { holder.as_ref() };
        for attempt in 0..ATTEMPTS {
            let all = self.blocks.iter().take(self.count).enumerate();
            let idle = all
                .map(|(at, it)| (it.state.load(Acquire), at, it))
                .filter(|it| it.0 & IS_IN_USE == 0);
            let weight = |&(state, _, block): &(u64, usize, &Block)| {
                let holder = holding(block.holder.load(Acquire));
                let held = holder.map_or(u32::MAX, |it| it.blocks.load(Relaxed));
                // A busy writer soon stores what it has open again, so of those the newest goes.
                let is_vital =
                    held == 1 && holder.is_some_and(|it| it.has_open_records.load(Relaxed));
                (
                    u32::MAX - held,
                    is_vital,
                    if is_vital { !state } else { state },
                )
            };
            // While most are being written, those that are left are the hung threads'.
            let unpinned = self
                .count
                .saturating_sub(self.pinned.load(Relaxed) as usize);
            let may_go = |it: &_| {
                !weight(it).1 || attempt >= PATIENT_ATTEMPTS || 2 * idle.clone().count() > unpinned
            };
            let Some((found, position, block)) = idle.clone().min_by_key(weight).filter(may_go)
            else {
                rustix::thread::sched_yield();
                continue;
            };
            let state = (self.leases.fetch_add(1, Relaxed) + 1) << 1;
            if block
                .state
                .compare_exchange(found, state | IS_IN_USE, Acquire, Relaxed)
                .is_ok()
            {
                holding(block.holder.swap(ptr::null_mut(), AcqRel))
                    .inspect(|it| _ = it.blocks.fetch_sub(1, Relaxed));
                return Ok(Lease {
                    block: position,
                    state,
                });
            }
        }
        Err(LossCause::RingFull)
    }
}
