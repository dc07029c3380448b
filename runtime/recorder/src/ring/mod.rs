//! `--ring`: a process file of a fixed size, in which the newest records replace the oldest.
//!
//! `blocks` hands out the file's parts. Each writer appends its stored segments to a block of its
//! own, and begins each block with a copy of the records that are still open, which `carry` keeps.
//! So a reader can begin at any block. What must never be overwritten is in pinned blocks.

mod blocks;
mod carry;
pub mod open_ranges;

use core::cell::{Cell, UnsafeCell};
use core::sync::atomic::Ordering::Relaxed;

use roctap_format::LossCause;
use roctap_format::process::{Progress, SEGMENT_ALIGNMENT, Segment};

pub use self::blocks::{Blocks, Write};
use self::blocks::{Holding, Lease};
use self::carry::Carry;

/// One writer's part of the ring. All zeros is a new one.
pub struct History {
    held: Holding,
    /// Its newest block, and how much of that is used.
    newest: Cell<(Lease, u64)>,
    stream: Cell<u32>,
    carry: UnsafeCell<Carry>,
}

impl History {
    /// Tells whether open records had to be forgotten.
    ///
    /// # Safety
    /// Only the writer's owner calls this, and never while it is inside it.
    pub unsafe fn store(
        &'static self,
        blocks: &Blocks,
        segment: &Segment,
        records: &[u8],
        write: Write,
    ) -> Result<bool, LossCause> {
        // SAFETY: no other reference to it exists meanwhile.
        let carry = unsafe { &mut *self.carry.get() };
        if self.stream.replace(segment.stream) != segment.stream {
            carry.end_thread();
        }
        let length = |records: &[u8]| {
            ((size_of::<Segment>() + records.len()) as u64).next_multiple_of(SEGMENT_ALIGNMENT)
        };
        let padding =
            |records: &[u8]| length(records) as usize - size_of::<Segment>() - records.len();
        // Zeros in the place of the next mark tell a reader that the rest of the block is stale.
        let end = |used: u64| {
            &[0; 16][..padding(records) + if used < blocks.block_bytes { 8 } else { 0 }]
        };
        let (lease, used) = self.newest.get();
        let now_used = used + length(records);
        let (lease, now_used, written) =
            if used > 0 && now_used <= blocks.block_bytes && blocks.resume(lease) {
                let parts = [bytemuck::bytes_of(segment), records, end(now_used)];
                (
                    lease,
                    now_used,
                    write(&parts, blocks.offset_of(lease) + used),
                )
            } else {
                let (lease, (open, flags)) = (blocks.lease(&self.held)?, carry.records());
                let mut carried = Segment {
                    progress: Progress(segment.progress.wrapping_sub(1 << 32))
                        .emptied()
                        .advanced(open.len())
                        .0,
                    flags: Segment::CARRIED | flags,
                    ..*segment
                };
                carried.checksum = carried.checksum_with(open);
                let now_used = length(open) + length(records);
                let first = [bytemuck::bytes_of(&carried), open, &[0; 8][..padding(open)]];
                let parts = [first, [bytemuck::bytes_of(segment), records, end(now_used)]];
                (
                    lease,
                    now_used,
                    write(parts.as_flattened(), blocks.offset_of(lease)),
                )
            };
        let has_forgotten = written.map(|()| carry.follow(segment, records));
        self.held.has_open_records.store(!carry.is_empty(), Relaxed);
        blocks.pause(lease);
        self.newest.set((lease, now_used));
        has_forgotten
    }
}
