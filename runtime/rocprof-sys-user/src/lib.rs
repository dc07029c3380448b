//! The symbols of `librocprof-sys-user.so.1`: rocprofiler-systems' user API.
//!
//! Each function calls one of the `callbacks`, which a program may replace. The `defaults` pass
//! regions and pauses on to the recorder.

mod callbacks;
mod defaults;

use core::ffi::{CStr, c_char, c_int};

use roctap_generated::rocprofsys::prototypes;
use roctap_generated::rocprofsys::types::*;
use roctap_marker_library::rocprofsys::Annotations;
use roctap_marker_library::{at_load, marker_exports};

at_load!(defaults::offer_to_recorder);

type Callbacks = rocprofsys_user_callbacks_t;

/// Calls the callback of this name.
macro_rules! invoke {
    ($callback:ident($($argument:expr),*)) => {
        status(match roctap_marker_library::slot!(callbacks::CURRENT, $callback).map(|callback| callback($($argument),*)) {
            Some(0) => ROCPROFSYS_USER_SUCCESS,
            Some(_) => ROCPROFSYS_USER_ERROR_INTERNAL,
            None => ROCPROFSYS_USER_ERROR_NO_BINDING,
        })
    };
}

marker_exports! { prototypes:
    rocprofsys_user_start_trace() -> c_int = invoke!(start_trace());
    rocprofsys_user_stop_trace() -> c_int = invoke!(stop_trace());
    rocprofsys_user_start_thread_trace() -> c_int = invoke!(start_thread_trace());
    rocprofsys_user_stop_thread_trace() -> c_int = invoke!(stop_thread_trace());
    rocprofsys_user_push_region(name: *const c_char) -> c_int = invoke!(push_region(name));
    rocprofsys_user_pop_region(name: *const c_char) -> c_int = invoke!(pop_region(name));
    rocprofsys_user_progress(name: *const c_char) -> c_int = invoke!(progress(name));
    rocprofsys_user_push_annotated_region(name: *const c_char, values: Annotations, count: usize) -> c_int =
        invoke!(push_annotated_region(name, values, count));
    rocprofsys_user_pop_annotated_region(name: *const c_char, values: Annotations, count: usize) -> c_int =
        invoke!(pop_annotated_region(name, values, count));
    rocprofsys_user_annotated_progress(name: *const c_char, values: Annotations, count: usize) -> c_int =
        invoke!(annotated_progress(name, values, count));
    rocprofsys_user_configure(mode: rocprofsys_user_configure_mode_t, new: Callbacks, former: *mut Callbacks) -> c_int =
        status(callbacks::configure(mode, new, former.as_mut()));
    rocprofsys_user_get_callbacks(current: *mut Callbacks) -> c_int = status(callbacks::get(current.as_mut()));
    rocprofsys_user_error_string(error: c_int) -> *const c_char = describe(error).as_ptr();
}

fn status(error: rocprofsys_user_error_t) -> c_int {
    error.0 as c_int
}

fn describe(error: c_int) -> &'static CStr {
    match rocprofsys_user_error_t(error as u32) {
        ROCPROFSYS_USER_SUCCESS => c"Success",
        ROCPROFSYS_USER_ERROR_NO_BINDING => c"No callback is set for this function",
        ROCPROFSYS_USER_ERROR_BAD_VALUE => c"An argument is not valid",
        ROCPROFSYS_USER_ERROR_INVALID_CATEGORY => c"There is no such mode of configuration",
        ROCPROFSYS_USER_ERROR_INTERNAL => c"The callback failed",
        _ => c"Unknown error",
    }
}
