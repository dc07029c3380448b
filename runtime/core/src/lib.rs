//! What roctap runs inside a traced process. Each shared library is a thin shell over one
//! feature of this crate.

pub mod agents;
pub mod clock;
pub mod errno;
pub mod exports;
pub mod gpu;
pub mod handover;
pub mod loader;
pub mod marker_library;
pub mod originals;
#[cfg(feature = "recorder")]
pub mod recorder;
#[cfg(feature = "sdk")]
pub mod sdk;
pub mod threads;
pub mod warning;
