//! The tool that Kokkos loads under `--kokkos-trace`. It turns Kokkos's kernels, regions, sections,
//! fences and events into the recorder's markers.
//!
//! It is a library of its own because Kokkos looks its functions up by name. In the preloaded
//! recorder, they would hide those of a program's own Kokkos tool.
#![expect(
    clippy::missing_safety_doc,
    reason = "only Kokkos calls these, with its own pointers"
)]

use core::ffi::{CStr, c_char, c_void};
use core::ptr::NonNull;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::ffi::CString;
use std::sync::{LazyLock, Mutex};

use roctap_os::loader;
use roctap_os::marker::{Marker, RECORD_SYMBOL, Record};
use roctap_os::sync::lock;

/// Each section's name, and the range that is open for it.
static SECTIONS: Mutex<Vec<(CString, u64)>> = Mutex::new(Vec::new());

/// # Safety
/// `name` is null or a C string.
unsafe fn record(marker: Marker, name: *const c_char, id: u64) {
    static RECORD: LazyLock<Option<Record>> = LazyLock::new(|| {
        // SAFETY: only the recorder defines this symbol, and with this signature.
        let typed = |it| unsafe { core::mem::transmute::<NonNull<c_void>, Record>(it) };
        loader::first_symbol(RECORD_SYMBOL).map(typed)
    });
    if let Some(record) = *RECORD {
        // SAFETY: the name is null or a C string.
        unsafe { record(marker, name, id) };
    }
}

/// # Safety
/// `name` is null or a C string.
unsafe fn start(name: *const c_char) -> u64 {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);
    let id = NEXT_ID.fetch_add(1, Relaxed);
    // SAFETY: the name is null or a C string.
    unsafe { record(Marker::Start, name, id) };
    id
}

fn end(marker: Marker, id: u64) {
    // SAFETY: an end has no name.
    unsafe { record(marker, core::ptr::null(), id) }
}

/// Its settings begin with whether Kokkos is to wait for each kernel, which would change the run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kokkosp_request_tool_settings(_: u32, requires_global_fencing: *mut bool) {
    // SAFETY: Kokkos passes its settings.
    unsafe { *requires_global_fencing = false };
}

macro_rules! kernels {
    ($($begin:ident, $end:ident;)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $begin(name: *const c_char, _: u32, _: *mut u64) {
            // SAFETY: Kokkos passes a C string.
            unsafe { record(Marker::Push, name, 0) }
        }

        #[unsafe(no_mangle)]
        pub extern "C" fn $end(_: u64) {
            end(Marker::Pop, 0);
        }
    )*};
}

kernels! {
    kokkosp_begin_parallel_for, kokkosp_end_parallel_for;
    kokkosp_begin_parallel_reduce, kokkosp_end_parallel_reduce;
    kokkosp_begin_parallel_scan, kokkosp_end_parallel_scan;
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kokkosp_push_profile_region(name: *const c_char) {
    // SAFETY: Kokkos passes a C string.
    unsafe { record(Marker::Push, name, 0) }
}

#[unsafe(no_mangle)]
pub extern "C" fn kokkosp_pop_profile_region() {
    end(Marker::Pop, 0);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kokkosp_profile_event(name: *const c_char) {
    // SAFETY: Kokkos passes a C string.
    unsafe { record(Marker::Mark, name, 0) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kokkosp_begin_fence(name: *const c_char, _: u32, handle: *mut u64) {
    // SAFETY: Kokkos passes a C string, and a place for what it will give to the fence's end.
    unsafe { *handle = start(name) };
}

#[unsafe(no_mangle)]
pub extern "C" fn kokkosp_end_fence(handle: u64) {
    end(Marker::Stop, handle);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kokkosp_create_profile_section(name: *const c_char, section: *mut u32) {
    let mut sections = lock(&SECTIONS);
    // SAFETY: Kokkos passes a C string, and a place for the section's number.
    unsafe {
        *section = sections.len() as u32;
        sections.push((CStr::from_ptr(name).to_owned(), 0));
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn kokkosp_start_profile_section(section: u32) {
    if let Some((name, range)) = lock(&SECTIONS).get_mut(section as usize) {
        // SAFETY: the name is a C string.
        *range = unsafe { start(name.as_ptr()) };
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn kokkosp_stop_profile_section(section: u32) {
    if let Some(&(_, range)) = lock(&SECTIONS).get(section as usize) {
        end(Marker::Stop, range);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn kokkosp_destroy_profile_section(section: u32) {
    if let Some((name, _)) = lock(&SECTIONS).get_mut(section as usize) {
        *name = CString::default();
    }
}
