//! How roctap's Kokkos tool reaches the recorder. The two are always of one build.

use core::ffi::{CStr, c_char};

pub const RECORD_SYMBOL: &CStr = c"roctap_record_marker";

/// Takes the marker's message, and the number of a range that is started or stopped.
pub type Record = unsafe extern "C" fn(Marker, *const c_char, u64);

#[derive(Clone, Copy)]
#[repr(C)]
pub enum Marker {
    Mark,
    Push,
    Pop,
    Start,
    Stop,
}
