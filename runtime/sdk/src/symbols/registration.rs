//! How runtimes and tools make themselves known.

use core::ffi::{CStr, c_char, c_int, c_uint, c_void};
use core::ptr::NonNull;

use crate::{attachment, internal_threads, late, ompt, ompt_tool, runtimes, stage};
use roctap_generated::ompt::types::ompt_start_tool_result_t;
use roctap_intercept::adoption;

use super::boundary::*;

/// ROCr 5.3 and later call `OnLoad` of each loaded library that has this symbol.
#[unsafe(no_mangle)]
static HSA_AMD_TOOL_PRIORITY: u32 = 25;

/// Each library calls this as it starts.
#[unsafe(no_mangle)]
extern "C" fn __gmon_start__() {
    adoption::library_is_starting(&runtimes::RECEIVER);
}

#[export(calls_back)]
#[allow(non_snake_case)]
unsafe fn OnLoad(root: *mut c_void, _: u64, _: u64, _: *const *const c_char) -> bool {
    // SAFETY: ROCr passes its root table.
    NonNull::new(root)
        .map(|root| unsafe { runtimes::hsa_loaded(root) })
        .is_some()
}

#[export]
#[allow(non_snake_case)]
fn OnUnload() {
    runtimes::hsa_unloaded();
}

#[export(calls_back)]
unsafe fn rocprofiler_set_api_table(
    name: *const c_char,
    version: u64,
    instance: u64,
    tables: *mut *mut c_void,
    count: u64,
) -> c_int {
    // SAFETY: a runtime passes its name and its tables.
    let register = || unsafe {
        let name = CStr::from_ptr(name.as_ref().ok_or(INVALID)?);
        runtimes::register(name, version, instance, list(tables, count as usize)?)
    };
    register().to_c().0 as c_int
}

#[export(calls_back)]
unsafe fn ompt_start_tool(
    version: c_uint,
    runtime: *const c_char,
) -> *mut ompt_start_tool_result_t {
    // SAFETY: the arguments go on unchanged.
    unsafe { ompt_tool::start_tool(version, runtime) }
}

#[export]
fn rocprofiler_ompt_start_tool(_: c_uint, _: *const c_char) -> *mut ompt_start_tool_result_t {
    ompt_tool::as_tool()
}

#[export(calls_back)]
fn rocprofiler_force_configure(configure: rocprofiler_configure_func_t) -> Status {
    late::force_configure(configure)
}

macro_rules! stages {
    ($($name:ident => $stage:path,)*) => {$(
        #[export]
        unsafe fn $name(status: *mut c_int) -> Status {
            // SAFETY: an out-parameter.
            unsafe { put(status, $stage()) }
        }
    )*};
}

stages! {
    rocprofiler_is_initialized => stage::initialization,
    rocprofiler_is_finalized => stage::finalization,
    rocprofiler_ompt_is_initialized => ompt::initialization,
    rocprofiler_ompt_is_finalized => ompt::finalization,
}

#[export]
fn rocprofiler_at_intercept_table_registration(
    callback: rocprofiler_intercept_library_cb_t,
    tables: c_int,
    data: *mut c_void,
) -> Status {
    attachment::intercept(tables as u32, callback, ToolData(data))
}

#[export]
fn rocprofiler_at_internal_thread_create(
    before: rocprofiler_internal_thread_library_cb_t,
    after: rocprofiler_internal_thread_library_cb_t,
    libraries: c_int,
    data: *mut c_void,
) -> Status {
    internal_threads::add_notice(
        libraries as u32,
        internal_threads::Notice {
            before,
            after,
            data: ToolData(data),
        },
    );
    Ok(())
}
