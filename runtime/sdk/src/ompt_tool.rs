//! Takes the OpenMP runtime's one place for a tool. OpenMP may be what starts the SDK's tools.

use core::ffi::{c_char, c_int, c_uint};
use core::mem::transmute;
use core::ptr;
use core::sync::atomic::AtomicU64;

use roctap_generated::ompt::types::*;
use roctap_os::{errno, loader, warn};

use super::ompt::{self, Function, Lookup, initialization, is_wanted};
use super::tools;
use super::tracer::Sdk;

/// `ompt_start_tool_result_t`, whose last field the runtime may write.
#[repr(C)]
struct Tool {
    initialize: unsafe extern "C-unwind" fn(Lookup, c_int, *mut ompt_data_t) -> c_int,
    finalize: extern "C" fn(*mut ompt_data_t),
    data: AtomicU64,
}

static TOOL: Tool = Tool {
    initialize,
    finalize,
    data: AtomicU64::new(0),
};

/// What an `ompt_start_tool` returns to make the SDK the tool.
pub fn as_tool() -> *mut ompt_start_tool_result_t {
    if initialization() != 0 {
        warn!("rocprofiler_ompt_start_tool was called after OpenMP had started its tool");
        return ptr::null_mut();
    }
    ptr::from_ref(&TOOL).cast_mut().cast()
}

/// Takes the process's one tool slot if an SDK tool asks for OpenMP, and otherwise only if nobody
/// else would, for the sake of an SDK tool that arrives later.
///
/// # Safety
/// The arguments are those of `ompt_start_tool`.
pub unsafe fn start_tool(version: c_uint, runtime: *const c_char) -> *mut ompt_start_tool_result_t {
    type Start =
        unsafe extern "C-unwind" fn(c_uint, *const c_char) -> *mut ompt_start_tool_result_t;
    errno::preserving(|| {
        tools::start_if_any();
        let listed = std::env::var_os("OMP_TOOL_LIBRARIES").is_some_and(|list| !list.is_empty());
        if is_wanted() {
            if listed {
                warn!(
                    "OMP_TOOL_LIBRARIES is ignored, because a rocprofiler-sdk tool traces OpenMP"
                );
            }
            return as_tool();
        }
        // SAFETY: the OpenMP specification gives the symbol this signature.
        let other = unsafe {
            let next =
                transmute::<Function, Option<Start>>(loader::next_symbol(c"ompt_start_tool"));
            next.map_or(ptr::null_mut(), |start| start(version, runtime))
        };
        // Under ThreadSanitizer, libomp loads its race detector if the slot stays free.
        let sanitized = loader::first_symbol(c"__tsan_init").is_some();
        if other.is_null() && !listed && !sanitized {
            as_tool()
        } else {
            other
        }
    })
}

unsafe extern "C-unwind" fn initialize(lookup: Lookup, _: c_int, _: *mut ompt_data_t) -> c_int {
    ompt::initialize::<Sdk>(lookup, || errno::preserving(tools::start_if_any));
    1
}

extern "C" fn finalize(_: *mut ompt_data_t) {
    ompt::finalize();
}
