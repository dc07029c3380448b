//! How a process file of a fixed size is divided, under `--ring`.

use crate::process::{LIVE_SEGMENT_BYTES, Segment};

pub const LEAST_BYTES: u64 = 1 << 20;
/// With this, a block's size fits 32 bits.
pub const MOST_BYTES: u64 = 1 << 40;
pub const MAX_BLOCKS: usize = 1024;
/// Blocks begin at a multiple of this, so that no kill comes in the middle of their first header.
pub const BLOCK_ALIGNMENT: u64 = 4096;

/// What a block has besides one segment of the largest size.
const SPARE_BYTES: usize = 16 << 10;
/// The most records in a [carried](Segment::CARRIED) segment.
pub const CARRIED_BYTES: usize = SPARE_BYTES - 2 * size_of::<Segment>();

/// The size of the largest live segment, header included, in a ring of this size.
pub fn live_bytes(ring_bytes: u64) -> usize {
    1 << (ring_bytes / 512)
        .clamp(32 << 10, LIVE_SEGMENT_BYTES as u64)
        .ilog2()
}

pub fn block_bytes(ring_bytes: u64) -> u64 {
    let least = (live_bytes(ring_bytes) + SPARE_BYTES) as u64;
    least.max((ring_bytes / MAX_BLOCKS as u64).next_multiple_of(BLOCK_ALIGNMENT))
}
