//! Between C's conventions and Rust's. `#[export]` uses [`Outcome`] and [`prototypes`].

use core::ffi::{CStr, c_char, c_int};
use core::ptr;

pub use crate::abi::*;
pub use crate::{Status, ToolData};
pub use roctap_generated::rocprofiler_sdk::prototypes;
pub use roctap_macros::export;

pub const INVALID: rocprofiler_status_t = ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT;

/// What an export returns, and what C receives for it.
pub trait Outcome {
    type C;
    fn to_c(self) -> Self::C;
    fn after_panic() -> Self::C;
}

impl Outcome for Status {
    type C = rocprofiler_status_t;
    fn to_c(self) -> Self::C {
        self.err().unwrap_or(ROCPROFILER_STATUS_SUCCESS)
    }
    fn after_panic() -> Self::C {
        ROCPROFILER_STATUS_ERROR
    }
}

impl Outcome for Option<&'static CStr> {
    type C = *const c_char;
    fn to_c(self) -> Self::C {
        self.map_or(ptr::null(), CStr::as_ptr)
    }
    fn after_panic() -> Self::C {
        ptr::null()
    }
}

impl<T> Outcome for *mut T {
    type C = Self;
    fn to_c(self) -> Self {
        self
    }
    fn after_panic() -> Self {
        ptr::null_mut()
    }
}

macro_rules! passed_as_is {
    ($($result:ty => $failure:expr),*) => {$(
        impl Outcome for $result {
            type C = Self;
            fn to_c(self) -> Self {
                self
            }
            fn after_panic() -> Self {
                $failure
            }
        }
    )*};
}

passed_as_is!(c_int => ROCPROFILER_STATUS_ERROR.0 as c_int, bool => false);

impl Outcome for () {
    type C = ();
    fn to_c(self) {}
    fn after_panic() {}
}

/// Fills an out-parameter. Null is an invalid argument.
///
/// # Safety
/// `place` is null or writable.
pub unsafe fn put<T>(place: *mut T, value: T) -> Status {
    // SAFETY: the tool passed room for one value.
    (!place.is_null())
        .then(|| unsafe { place.write(value) })
        .ok_or(INVALID)
}

/// Fills an out-parameter that the caller may leave out.
///
/// # Safety
/// `place` is null or writable.
pub unsafe fn offer<T>(place: *mut T, value: T) {
    // SAFETY: the tool passed null, or room for one value.
    let _ = unsafe { put(place, value) };
}

/// # Safety
/// `items` is null, or points to `count` items that last for `'a`.
pub unsafe fn list<'a, T>(items: *const T, count: usize) -> Status<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if items.is_null() || count > isize::MAX as usize / size_of::<T>() => Err(INVALID),
        // SAFETY: the tool passed this many items.
        _ => Ok(unsafe { core::slice::from_raw_parts(items, count) }),
    }
}
