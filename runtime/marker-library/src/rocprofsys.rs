//! The regions of both rocprofiler-systems libraries.

use core::ffi::{c_char, c_int};

use roctap_generated::rocprofsys::tables::rocprofsys_call_table_t as Calls;
use roctap_generated::rocprofsys::types::{rocprofsys_annotation_t, rocprofsys_category_t};

use super::Table;
use crate::slot;

pub type Annotations = *mut rocprofsys_annotation_t;

static CALLS: Table<Calls> = Table::new(Calls {
    rocprofsys_push_category_region_fn: Some(ignore_region),
    rocprofsys_pop_category_region_fn: Some(ignore_region),
    rocprofsys_annotated_progress_fn: Some(ignore_progress),
    ..Calls::EMPTY
});

extern "C-unwind" fn ignore_region(
    _: rocprofsys_category_t,
    _: *const c_char,
    _: Annotations,
    _: usize,
) -> c_int {
    0
}

extern "C-unwind" fn ignore_progress(_: *const c_char, _: Annotations, _: usize) {}

pub extern "C" fn offer_to_recorder() {
    // SAFETY: it is that table's struct.
    unsafe { CALLS.offer_to_recorder(c"RocprofsysCalls") };
}

/// # Safety
/// `name` is null or a C string, and `annotations` is null or holds `count` valid annotations.
#[inline]
pub unsafe fn push(
    category: rocprofsys_category_t,
    name: *const c_char,
    annotations: Annotations,
    count: usize,
) -> c_int {
    let push = slot!(CALLS, rocprofsys_push_category_region_fn);
    // SAFETY: the slot holds a function of this type, and gets the program's arguments.
    push.map_or(0, |push| unsafe {
        push(category, name, annotations, count)
    })
}

/// # Safety
/// As for [`push`].
#[inline]
pub unsafe fn pop(
    category: rocprofsys_category_t,
    name: *const c_char,
    annotations: Annotations,
    count: usize,
) -> c_int {
    let pop = slot!(CALLS, rocprofsys_pop_category_region_fn);
    // SAFETY: the slot holds a function of this type, and gets the program's arguments.
    pop.map_or(0, |pop| unsafe { pop(category, name, annotations, count) })
}

/// # Safety
/// As for [`push`].
#[inline]
pub unsafe fn progress(name: *const c_char, annotations: Annotations, count: usize) {
    if let Some(progress) = slot!(CALLS, rocprofsys_annotated_progress_fn) {
        // SAFETY: the slot holds a function of this type, and gets the program's arguments.
        unsafe { progress(name, annotations, count) };
    }
}
