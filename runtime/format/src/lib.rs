//! The layout of a raw trace. `docs/trace-format.md` explains how the parts fit.
//!
//! A trace is a folder with one [`run`] file and one [`process`] file for each process that
//! recorded something. Process files hold [`record`]s. All numbers are little-endian.
#![forbid(unsafe_code)]

pub mod annotation;
pub mod process;
pub mod rank;
pub mod record;
pub mod run;
pub mod windows;

use bytemuck::{Pod, Zeroable};

/// The format version that this release writes.
pub const VERSION: u32 = 1;

/// The ending of a trace folder's name.
pub const FOLDER_EXTENSION: &str = "roctap";

/// How every file of a trace begins, in every version.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Preamble {
    pub magic: [u8; 12],
    pub version: u32,
}

/// Why the recorder stopped storing calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LossCause {
    /// `--max-size` was reached.
    MaxSize,
    /// The process's file size limit was reached.
    FileSizeLimit,
    /// Signal handlers interrupted the recorder more deeply than it has buffers for.
    SignalDepth,
    /// A system call failed with this `errno`.
    System(u16),
}

impl LossCause {
    /// The stored form, which is never zero.
    pub fn encode(self) -> u32 {
        match self {
            Self::System(errno) => errno.into(),
            Self::MaxSize => 0x1_0000,
            Self::FileSizeLimit => 0x1_0001,
            Self::SignalDepth => 0x1_0002,
        }
    }

    pub fn decode(stored: u32) -> Option<Self> {
        match stored {
            0 => None,
            0x1_0000 => Some(Self::MaxSize),
            0x1_0001 => Some(Self::FileSizeLimit),
            0x1_0002 => Some(Self::SignalDepth),
            errno => errno.try_into().ok().map(Self::System),
        }
    }
}

/// Calls and events that were made but not stored.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Loss {
    pub calls: u64,
    /// The latest [`LossCause`].
    pub cause: u32,
    pub reserved: u32,
}
