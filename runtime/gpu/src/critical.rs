//! Keeps a signal handler from waiting for a lock that the thread it interrupted holds.
//!
//! A lock that a program's call may need is only taken in a critical section, and is never held
//! across `malloc`. A handler that interrupts anything else can therefore safely wait for it.

use core::cell::Cell;
use core::sync::atomic::{Ordering::SeqCst, compiler_fence};

thread_local! {
    static IS_INSIDE: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, unless this thread is in a critical section already. That happens in a signal
/// handler, and when another tool makes HSA calls inside one of the layer's own.
#[inline(always)]
pub fn section<T>(work: impl FnOnce() -> T) -> Option<T> {
    struct Leave;
    impl Drop for Leave {
        #[inline]
        fn drop(&mut self) {
            compiler_fence(SeqCst);
            IS_INSIDE.set(false);
        }
    }
    if IS_INSIDE.replace(true) {
        return None;
    }
    let _leave = Leave;
    compiler_fence(SeqCst);
    Some(work())
}
