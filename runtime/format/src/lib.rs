//! The layout of a raw trace. `docs/trace-format.md` explains how the parts fit.
//!
//! A trace is a folder with a [`run`] file and one [`process`] file for each process that
//! recorded something. Process files hold [`record`]s. All numbers are little-endian.
#![forbid(unsafe_code)]

pub mod annotation;
pub mod control;
mod loss;
pub mod process;
pub mod rank;
pub mod record;
pub mod ring;
pub mod run;
pub mod stack;
pub mod version_1;
pub mod windows;

use bytemuck::{Pod, Zeroable};

pub use loss::{Loss, LossCause, LossKind};

/// The format version that this release writes.
pub const VERSION: u32 = 2;

/// The ending of a trace folder's name.
pub const FOLDER_EXTENSION: &str = "roctap";

/// How every file of a trace begins, in every version.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Preamble {
    pub magic: [u8; 12],
    pub version: u32,
}
