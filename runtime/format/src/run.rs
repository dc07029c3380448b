//! The run file: what the command asks of the recorder, and what recorders tell it back.
//! Every traced process maps it. Hosts cannot share a mapped page, so each further host of a run
//! has a run file of its own.

use bytemuck::{Pod, Zeroable};

use crate::control::Control;
use crate::record::MAX_OPERATIONS;
use crate::windows::Windows;
use crate::{Loss, Preamble, VERSION};

pub const FILE_NAME: &str = "run";
/// The ending of a further host's run file.
pub const HOST_FILE_EXTENSION: &str = "run";
pub const MAGIC: [u8; 12] = *b"roctap run\n\0";

/// Holds the absolute path of the trace folder. Without it the recorder does nothing.
pub const FOLDER_VARIABLE: &str = "ROCTAP_TRACE_FOLDER";
/// Holds the path of the ROCTx library for programs that have none. The Python module reads it too.
pub const ROCTX_VARIABLE: &core::ffi::CStr = c"ROCTAP_ROCTX_LIBRARY";
/// Names a file in which the recorder lists the function tables that it gets, for `roctap doctor`.
pub const TABLE_LOG_VARIABLE: &str = "ROCTAP_TABLE_LOG";

pub const NOTES_BYTES: usize = 8192;
pub const PATH_BYTES: usize = 4096;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Run {
    pub preamble: Preamble,
    /// Random, and the same on every host.
    pub id: u64,
    /// The most that all process files of this host together may hold.
    pub max_bytes: u64,
    pub used_bytes: u64,
    /// Of processes that could not create their own file.
    pub loss: Loss,
    /// A set of [`Observed`] bits.
    pub observed: u32,
    /// How much of `notes` is claimed. More than its size means that notes were left out.
    pub notes_bytes: u32,
    /// How many process files this host has made.
    pub process_count: u32,
    /// Not zero if LLVM's OpenMP runtime is preloaded in the place of GCC's.
    pub replaces_libgomp: u32,
    /// Not zero if each resume needs a pause of its own before recording stops.
    pub counts_resumes: u64,
    /// The size of each process file under `--ring`, or 0.
    pub ring_bytes: u64,
    pub reserved: [u64; 22],
    /// One bit for each operation to record, by its position in the schema.
    pub selected: [u8; MAX_OPERATIONS / 8],
    /// Warnings from recorders, one line each.
    pub notes: [u8; NOTES_BYTES],
    pub windows: Windows,
    /// The path of the `roctap` command, which a further host needs for its monitor. Padded with NULs.
    pub command_path: [u8; PATH_BYTES],
    /// As `selected`: the calls that get a stack, unless a call around them has one.
    pub with_stack: [u8; MAX_OPERATIONS / 8],
    /// Those of them that get one in any case, because the user has named them.
    pub always_with_stack: [u8; MAX_OPERATIONS / 8],
    pub control: Control,
}

impl Run {
    /// A run that records nothing and has no size limit.
    pub fn new() -> Self {
        let preamble = Preamble {
            magic: MAGIC,
            version: VERSION,
        };
        Self {
            preamble,
            max_bytes: u64::MAX,
            ..Zeroable::zeroed()
        }
    }

    /// The same settings, with nothing counted or observed yet.
    pub fn for_another_host(&self) -> Self {
        Self {
            used_bytes: 0,
            loss: Loss::default(),
            observed: 0,
            notes_bytes: 0,
            process_count: 0,
            notes: [0; NOTES_BYTES],
            ..*self
        }
    }
}

impl Default for Run {
    fn default() -> Self {
        Self::new()
    }
}

pub fn select(selected: &mut [u8], operation: usize) {
    selected[operation / 8] |= 1 << (operation % 8);
}

#[inline]
pub fn is_selected(selected: &[u8], operation: usize) -> bool {
    selected
        .get(operation / 8)
        .is_some_and(|bits| bits & (1 << (operation % 8)) != 0)
}

/// Facts about the traced processes that explain a missing part of a trace.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum Observed {
    RecorderLoaded = 1,
    HsaTable = 1 << 1,
    /// An OpenMP runtime asked the recorder for its tool.
    OmptStart = 1 << 2,
    /// A process was linked to GCC's OpenMP runtime.
    Libgomp = 1 << 3,
    /// A program defines `ompt_start_tool` itself, ahead of the recorder's.
    OmptToolInProgram = 1 << 4,
    /// A process asked for recording to resume.
    Resume = 1 << 5,
    /// A process has target regions that GCC compiled.
    GccOffloading = 1 << 6,
}
