//! The symbols of `libroctap_recorder.so`, which `roctap trace` preloads. Each one added here is
//! taken from every traced program, so the list stays short.

use core::ffi::{CStr, c_char, c_int, c_uint, c_void};

use libc::uid_t;
use roctap_os::marker::Marker;

use crate::{markers, ompt, tables, users};

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = {
    extern "C" fn announce() {
        crate::announce();
    }
    announce
};

/// Each library calls this as it starts.
#[unsafe(no_mangle)]
pub extern "C" fn __gmon_start__() {
    crate::library_is_starting();
}

/// # Safety
/// Only ROCr calls this, with its root table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn OnLoad(
    root: *mut c_void,
    _: u64,
    _: u64,
    _: *const *const c_char,
) -> bool {
    // SAFETY: ROCr passes its root table.
    unsafe { tables::on_load(root) };
    true
}

/// # Safety
/// Only rocprofiler-register calls this, with the tables of the library that it names.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn rocprofiler_set_api_table(
    name: *const c_char,
    version: u64,
    instance: u64,
    tables: *mut *mut c_void,
    count: u64,
) -> c_int {
    // SAFETY: rocprofiler-register passes a library's name and its tables.
    unsafe { tables::set_api_table(name, version, instance, tables, count) }
}

/// # Safety
/// Only an OpenMP runtime calls this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ompt_start_tool(
    version: c_uint,
    runtime: *const c_char,
) -> *mut ompt::Tool {
    // SAFETY: the runtime's arguments go on unchanged.
    unsafe { ompt::start_tool(version, runtime) }
}

/// # Safety
/// Only roctap's marker libraries call this, with a table and its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roctap_set_marker_table(name: *const c_char, table: *mut c_void) {
    // SAFETY: a marker library passes a C string and the table with that name.
    unsafe { markers::set_table(CStr::from_ptr(name), table) }
}

/// # Safety
/// Only roctap's Kokkos tool calls this, with a C string or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roctap_record_marker(marker: Marker, message: *const c_char, id: u64) {
    // SAFETY: the message is null or a C string.
    unsafe { markers::record_for_tool(marker, message, id) }
}

/// It jumps to the real one, whose search depends on who called it.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(naked)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlopen(name: *const c_char, flags: c_int) -> *mut c_void {
    roctap_os::tail_call!(crate::roctx_fallback::choose_file)
}

#[unsafe(no_mangle)]
pub extern "C" fn setuid(user: uid_t) -> c_int {
    users::SETUID.call([user, 0, 0])
}

#[unsafe(no_mangle)]
pub extern "C" fn seteuid(user: uid_t) -> c_int {
    users::SETEUID.call([user, 0, 0])
}

#[unsafe(no_mangle)]
pub extern "C" fn setreuid(real: uid_t, effective: uid_t) -> c_int {
    users::SETREUID.call([real, effective, 0])
}

#[unsafe(no_mangle)]
pub extern "C" fn setresuid(real: uid_t, effective: uid_t, saved: uid_t) -> c_int {
    users::SETRESUID.call([real, effective, saved])
}
