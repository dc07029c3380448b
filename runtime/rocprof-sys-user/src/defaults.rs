//! The callbacks that a program starts with. They are the same whether it is traced or not.

use core::ffi::{c_char, c_int};
use core::ptr::null_mut;

use roctap_generated::rocprofsys::tables::rocprofsys_control_table_t as Control;
use roctap_generated::rocprofsys::types::ROCPROFSYS_CATEGORY_USER as USER;
use roctap_marker_library::Table;
use roctap_marker_library::rocprofsys::{self, Annotations, pop, progress, push};
use roctap_marker_library::slot;

use crate::Callbacks;

static CONTROL: Table<Control> = Table::new(Control {
    rocprofsys_user_start_trace_fn: Some(ignore),
    rocprofsys_user_stop_trace_fn: Some(ignore),
    rocprofsys_user_start_thread_trace_fn: Some(ignore),
    rocprofsys_user_stop_thread_trace_fn: Some(ignore),
    ..Control::EMPTY
});

extern "C-unwind" fn ignore() -> c_int {
    0
}

pub extern "C" fn offer_to_recorder() {
    rocprofsys::offer_to_recorder();
    // SAFETY: it is that table's struct.
    unsafe { CONTROL.offer_to_recorder(c"RocprofsysControl") };
}

/// A closure's syntax for a C function.
macro_rules! callback {
    (($($parameter:ident: $type:ty),*) => $body:expr) => {{
        #[allow(unused_unsafe)]
        unsafe extern "C-unwind" fn callback($($parameter: $type),*) -> c_int {
            // SAFETY: the arguments are as the C header describes them.
            unsafe { $body }
        }
        Some(callback)
    }};
    ($slot:ident) => {
        callback!(() => slot!(CONTROL, $slot).map_or(0, |function| function()))
    };
}

pub const CALLBACKS: Callbacks = Callbacks {
    start_trace: callback!(rocprofsys_user_start_trace_fn),
    stop_trace: callback!(rocprofsys_user_stop_trace_fn),
    start_thread_trace: callback!(rocprofsys_user_start_thread_trace_fn),
    stop_thread_trace: callback!(rocprofsys_user_stop_thread_trace_fn),
    push_region: callback!((name: *const c_char) => push(USER, name, null_mut(), 0)),
    pop_region: callback!((name: *const c_char) => pop(USER, name, null_mut(), 0)),
    progress: callback!((name: *const c_char) => { progress(name, null_mut(), 0); 0 }),
    push_annotated_region: callback!((name: *const c_char, values: Annotations, count: usize) => push(USER, name, values, count)),
    pop_annotated_region: callback!((name: *const c_char, values: Annotations, count: usize) => pop(USER, name, values, count)),
    annotated_progress: callback!((name: *const c_char, values: Annotations, count: usize) => { progress(name, values, count); 0 }),
};
