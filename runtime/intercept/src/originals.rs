//! The functions that wrappers stand in for.

use core::ffi::c_void;
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicPtr, Ordering};

use roctap_generated::{OPERATION_COUNT, Operation};

/// One function for each operation, by its index.
pub struct Originals([AtomicPtr<c_void>; OPERATION_COUNT]);

impl Originals {
    pub const fn new() -> Self {
        Self([const { AtomicPtr::new(ptr::null_mut()) }; OPERATION_COUNT])
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<NonNull<c_void>> {
        NonNull::new(self.0.get(index)?.load(Ordering::Acquire))
    }

    pub fn set(&self, index: usize, function: Option<NonNull<c_void>>) {
        if let Some(slot) = self.0.get(index) {
            slot.store(
                function.map_or(ptr::null_mut(), NonNull::as_ptr),
                Ordering::Release,
            );
        }
    }

    /// Calls the operation's original. Without one, as for a callback that no other tool
    /// wants, the result is zero.
    ///
    /// # Safety
    /// The function kept for `O` has its signature, and `arguments` are fit for it.
    #[inline(always)]
    pub unsafe fn forward<O: Operation>(&self, arguments: O) -> O::Result {
        match self.get(O::INDEX) {
            // SAFETY: only a function with this operation's signature is kept at its index.
            Some(function) => unsafe { arguments.forward(function) },
            // SAFETY: `Operation` promises that zero is a valid result.
            None => unsafe { core::mem::zeroed() },
        }
    }
}

impl Default for Originals {
    fn default() -> Self {
        Self::new()
    }
}
