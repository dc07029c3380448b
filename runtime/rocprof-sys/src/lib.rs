//! The symbols of `librocprof-sys.so.1`: rocprofiler-systems' regions, with typed annotations.
//!
//! They do nothing until the recorder wraps their table, which `roctap-marker-library` holds.

use core::ffi::{c_char, c_int};
use core::ptr::null_mut;

use roctap_generated::rocprofsys::prototypes;
use roctap_generated::rocprofsys::types::{
    ROCPROFSYS_CATEGORY_USER as USER, rocprofsys_category_t as Category,
};
use roctap_marker_library::rocprofsys::{Annotations, offer_to_recorder, pop, progress, push};
use roctap_marker_library::{at_load, marker_exports};

at_load!(offer_to_recorder);

marker_exports! { prototypes:
    rocprofsys_push_category_region(category: Category, name: *const c_char, values: Annotations, count: usize) -> c_int =
        push(category, name, values, count);
    rocprofsys_pop_category_region(category: Category, name: *const c_char, values: Annotations, count: usize) -> c_int =
        pop(category, name, values, count);
    rocprofsys_annotated_progress(name: *const c_char, values: Annotations, count: usize) = progress(name, values, count);
    rocprofsys_push_region(name: *const c_char) -> c_int = push(USER, name, null_mut(), 0);
    rocprofsys_pop_region(name: *const c_char) -> c_int = pop(USER, name, null_mut(), 0);
    rocprofsys_progress(name: *const c_char) = progress(name, null_mut(), 0);
}
