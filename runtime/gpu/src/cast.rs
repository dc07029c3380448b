//! Temporary.
pub unsafe fn same_type<A: Copy, B>(value: A) -> B {
    // SAFETY: both are the same type.
    unsafe { core::mem::transmute_copy(&value) }
}
