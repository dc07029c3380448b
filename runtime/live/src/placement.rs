//! Whether a trace's own files may be mapped.

use std::path::Path;

use rustix::fs::{Access, FsWord, access, statfs};

pub const SHARED_MEMORY: &str = "/dev/shm";
/// `file` or `memory` overrules the choice by file system.
pub const PLACEMENT_VARIABLE: &str = "ROCTAP_BUFFERS";

const EXT4: FsWord = 0xef53;
const TMPFS: FsWord = 0x0102_1994;

/// Whether this host is to map twins in place of the files in `trace_folder`.
pub fn wants_twins(trace_folder: &Path) -> bool {
    match std::env::var(PLACEMENT_VARIABLE) {
        Ok(choice) if choice.eq_ignore_ascii_case("file") => false,
        Ok(choice) if choice.eq_ignore_ascii_case("memory") => true,
        // With smaller blocks, a mapped page could hold one that nothing has written yet.
        _ => !statfs(trace_folder).is_ok_and(|system| {
            [EXT4, TMPFS].contains(&system.f_type)
                && system.f_bsize as usize >= rustix::param::page_size()
        }),
    }
}

pub fn has_shared_memory() -> bool {
    access(SHARED_MEMORY, Access::WRITE_OK).is_ok()
}
