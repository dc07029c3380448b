//! The data that a callback gets for a call.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use super::domain::{self, Domain};

/// Room for the callback data of any table: its size, the arguments, and a result further on.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Payload([MaybeUninit<u64>; domain::LARGEST_PAYLOAD / 8]);

impl Payload {
    pub const ARGUMENTS: usize = 8;

    pub const fn new() -> Self {
        Self([MaybeUninit::uninit(); _])
    }

    pub fn as_pointer(&mut self) -> *mut c_void {
        self.0.as_mut_ptr().cast()
    }

    /// Every byte that the arguments leave is zero.
    #[inline(always)]
    pub fn fill<A: Copy>(&mut self, domain: &Domain, arguments: &A) -> *mut c_void {
        const { assert!(Self::ARGUMENTS + size_of::<A>() <= size_of::<Self>()) };
        let start = self.0.as_mut_ptr().cast::<u8>();
        // SAFETY: the arguments fit, as asserted, and no domain's payload is larger than this.
        unsafe {
            start.write_bytes(0, domain.payload.size);
            start.cast::<u64>().write(domain.payload.size as u64);
            start
                .add(Self::ARGUMENTS)
                .cast::<A>()
                .write_unaligned(*arguments);
        }
        start.cast()
    }
}
