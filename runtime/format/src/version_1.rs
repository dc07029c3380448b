//! The headers of format 1, as today's. Records are the same in both formats, and so are
//! segments, except that a live one was always of the largest size and did not say so.

use bytemuck::{Pod, Zeroable};

use crate::process::{self, ClockPair};
use crate::{LossKind, Preamble, run};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Loss {
    calls: u64,
    cause: u32,
    reserved: u32,
}

impl From<Loss> for crate::Loss {
    fn from(old: Loss) -> Self {
        let mut loss = Self {
            cause: old.cause,
            ..Self::default()
        };
        loss.counts[LossKind::Call as usize] = old.calls;
        loss
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    preamble: Preamble,
    mark: u64,
    loss: Loss,
    written_bytes: u64,
    start: ClockPair,
    wall_start: u64,
    pid: u32,
    parent_pid: u32,
    rank: i32,
    command_bytes: u32,
    schema_bytes: u32,
    checksum: u32,
    host: [u8; 64],
}

impl From<Header> for process::Header {
    fn from(old: Header) -> Self {
        Self {
            preamble: old.preamble,
            mark: old.mark,
            loss: old.loss.into(),
            written_bytes: old.written_bytes,
            start: old.start,
            wall_start: old.wall_start,
            pid: old.pid,
            parent_pid: old.parent_pid,
            rank: old.rank,
            command_bytes: old.command_bytes,
            schema_bytes: old.schema_bytes,
            checksum: old.checksum,
            host: old.host,
            ..Zeroable::zeroed()
        }
    }
}

/// The run file, up to the settings that no reader needs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Run {
    preamble: Preamble,
    max_bytes: u64,
    used_bytes: u64,
    loss: Loss,
    observed: u32,
    notes_bytes: u32,
    reserved: [u64; 24],
    selected: [u8; 1024],
    notes: [u8; 8192],
}

impl From<Run> for run::Run {
    fn from(old: Run) -> Self {
        Self {
            preamble: old.preamble,
            loss: old.loss.into(),
            observed: old.observed,
            notes_bytes: old.notes_bytes,
            notes: old.notes,
            ..Self::new()
        }
    }
}
