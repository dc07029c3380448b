//! What generated code calls, so that it can stay short.
#![allow(
    dead_code,
    reason = "which of these are used depends on the definitions"
)]

use core::ffi::{c_char, c_void};
use core::ptr::NonNull;

use crate::TextArgument;

pub type Function = NonNull<c_void>;

/// # Safety
/// `to` has room for a `T` at `offset`.
#[inline(always)]
pub unsafe fn put<T: Copy>(to: *mut u8, offset: usize, value: T) {
    // SAFETY: `to` has room for a `T` at `offset`, and the write needs no alignment.
    unsafe { to.add(offset).cast::<T>().write_unaligned(value) }
}

/// Writes a presence byte, and then `*from` or zeros.
///
/// # Safety
/// `to` has room for both at `offset`. If `succeeded`, `from` is null or readable.
#[inline(always)]
pub unsafe fn put_out<T>(to: *mut u8, offset: usize, succeeded: bool, from: *const T) {
    let present = succeeded && !from.is_null();
    // SAFETY: `to` has room for both, and `from` is only read if the call succeeded and it is not null.
    // Bytes are copied, because the callee may have left no valid `T`.
    unsafe {
        put(to, offset, present);
        let value = to.add(offset + 1);
        if present {
            value.copy_from_nonoverlapping(from.cast(), size_of::<T>());
        } else {
            value.write_bytes(0, size_of::<T>());
        }
    }
}

#[inline(always)]
pub fn text(start: *const c_char) -> TextArgument {
    TextArgument {
        start,
        length: None,
    }
}

/// A negative length counts as none of the text.
#[inline(always)]
pub fn counted_text(start: *const c_char, length: impl TryInto<usize>) -> TextArgument {
    TextArgument {
        start,
        length: Some(length.try_into().unwrap_or(0)),
    }
}

macro_rules! zero_by_default {
    ($record:ty) => {
        impl ::core::default::Default for $record {
            #[inline]
            fn default() -> Self {
                // SAFETY: a C record holds numbers, raw pointers and optional functions, and zero is valid for each.
                unsafe { ::core::mem::zeroed() }
            }
        }
    };
}
pub(crate) use zero_by_default;
