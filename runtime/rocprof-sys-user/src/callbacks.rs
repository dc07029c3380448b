//! The callbacks that a program may replace.

use core::ffi::c_void;
use core::sync::atomic::{AtomicPtr, Ordering};

use roctap_generated::rocprofsys::types::*;
use roctap_marker_library::Table;

use crate::{Callbacks, defaults};

const COUNT: usize = size_of::<Callbacks>() / size_of::<usize>();
type Addresses = [*mut c_void; COUNT];

pub static CURRENT: Table<Callbacks> = Table::new(defaults::CALLBACKS);

fn slots() -> &'static [AtomicPtr<c_void>; COUNT] {
    // SAFETY: the struct is a static, and holds nothing but optional function pointers.
    unsafe { &*CURRENT.as_pointer().cast() }
}

pub fn get(out: Option<&mut Callbacks>) -> rocprofsys_user_error_t {
    let Some(out) = out else {
        return ROCPROFSYS_USER_ERROR_BAD_VALUE;
    };
    let addresses = slots().each_ref().map(|slot| slot.load(Ordering::Acquire));
    // SAFETY: each address came from the same member.
    *out = unsafe { core::mem::transmute::<Addresses, Callbacks>(addresses) };
    ROCPROFSYS_USER_SUCCESS
}

pub fn configure(
    mode: rocprofsys_user_configure_mode_t,
    new: Callbacks,
    former: Option<&mut Callbacks>,
) -> rocprofsys_user_error_t {
    get(former);
    // SAFETY: an optional function pointer is an address or null.
    let new = unsafe { core::mem::transmute::<Callbacks, Addresses>(new) };
    for (slot, new) in slots().iter().zip(new) {
        let old = slot.load(Ordering::Acquire);
        let chosen = match mode {
            ROCPROFSYS_USER_UNION_CONFIG if new.is_null() => old,
            ROCPROFSYS_USER_INTERSECT_CONFIG if new != old => core::ptr::null_mut(),
            ROCPROFSYS_USER_UNION_CONFIG
            | ROCPROFSYS_USER_INTERSECT_CONFIG
            | ROCPROFSYS_USER_REPLACE_CONFIG => new,
            _ => return ROCPROFSYS_USER_ERROR_INVALID_CATEGORY,
        };
        slot.store(chosen, Ordering::Release);
    }
    ROCPROFSYS_USER_SUCCESS
}
