//! Passes a record of eight words by value, without building it in memory first.

use core::ffi::c_void;
use core::mem::MaybeUninit;

type Unused = MaybeUninit<u64>;

/// `void (*)(Record record, uint64_t *first, void *second)` as the calling convention sees it: two
/// pointers in registers, four registers unused, and the record's words on the stack. Passing the
/// struct would build it and then copy it with wider loads, each of which stalls on earlier stores.
#[rustfmt::skip]
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct RecordCallback(
    unsafe extern "C-unwind" fn(
        *mut u64, *mut c_void, Unused, Unused, Unused, Unused,
        u64, u64, u64, u64, u64, u64, u64, u64,
    ),
);

impl RecordCallback {
    /// # Safety
    /// The function takes a record with these words, and the two pointers.
    #[inline(always)]
    pub unsafe fn call(self, record: [u64; 8], first: *mut u64, second: *mut c_void) {
        let ([a, b, c, d, e, f, g, h], x) = (record, Unused::uninit());
        // SAFETY: a record of this size goes on the stack, where these arguments end up too.
        unsafe { self.0(first, second, x, x, x, x, a, b, c, d, e, f, g, h) }
    }
}
