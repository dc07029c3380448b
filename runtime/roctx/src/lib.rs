//! The symbols of `librocprofiler-sdk-roctx.so.1`, which programs link to set ROCTx markers.
//!
//! Each function calls through one of the `tables`, whose own functions only keep count of ranges.
//! The recorder wraps those tables when the library is loaded, and `sdk` offers them to tools.
#![allow(non_snake_case, reason = "C's names")]

mod sdk;
mod tables;

use core::ffi::{c_char, c_int};

use roctap_generated::hip::types::ihipStream_t;
use roctap_generated::hsa::types::hsa_agent_s;
use roctap_generated::marker::prototypes;
use roctap_generated::marker::types::*;
use roctap_marker_library::{at_load, marker_exports};

at_load!(tables::offer_to_recorder);

/// Calls through a slot. A tool may have emptied it.
macro_rules! through {
    ($table:ident.$slot:ident($($argument:expr),*)) => {{
        sdk::offer_tables_once();
        roctap_marker_library::slot!(tables::$table, $slot).map(|function| function($($argument),*)).unwrap_or_default()
    }};
}

marker_exports! { prototypes:
    roctxMarkA(message: *const c_char) = through!(CORE.roctxMarkA_fn(message));
    roctxRangePushA(message: *const c_char) -> c_int = through!(CORE.roctxRangePushA_fn(message));
    roctxRangePop() -> c_int = through!(CORE.roctxRangePop_fn());
    roctxRangeStartA(message: *const c_char) -> roctx_range_id_t = through!(CORE.roctxRangeStartA_fn(message));
    roctxRangeStop(id: roctx_range_id_t) = through!(CORE.roctxRangeStop_fn(id));
    roctxGetThreadId(tid: *mut roctx_thread_id_t) -> c_int = through!(CORE.roctxGetThreadId_fn(tid));
    roctxProfilerPause(tid: roctx_thread_id_t) -> c_int = through!(CONTROL.roctxProfilerPause_fn(tid));
    roctxProfilerResume(tid: roctx_thread_id_t) -> c_int = through!(CONTROL.roctxProfilerResume_fn(tid));
    roctxNameOsThread(name: *const c_char) -> c_int = through!(NAMES.roctxNameOsThread_fn(name));
    roctxNameHsaAgent(name: *const c_char, agent: *const hsa_agent_s) -> c_int = through!(NAMES.roctxNameHsaAgent_fn(name, agent));
    roctxNameHipDevice(name: *const c_char, device: c_int) -> c_int = through!(NAMES.roctxNameHipDevice_fn(name, device));
    roctxNameHipStream(name: *const c_char, stream: *const ihipStream_t) -> c_int = through!(NAMES.roctxNameHipStream_fn(name, stream));
}

/// For an SDK that is loaded after the first ROCTx call. The symbol also tells roctap's other
/// libraries that this one hands over its tables by itself.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn roctap_offer_tables() {
    sdk::offer_tables_if_used();
}
