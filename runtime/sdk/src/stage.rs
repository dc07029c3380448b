//! How far the tools have come in their life. `tools` moves it on, and everything else asks.

use core::ffi::c_int;
use core::sync::atomic::{AtomicI32, AtomicU64, AtomicUsize, Ordering::*};

use super::abi::*;
use super::{Status, thread};

/// 0 before, -1 during and 1 after.
static INITIALIZATION: AtomicI32 = AtomicI32::new(0);
static FINALIZATION: AtomicI32 = AtomicI32::new(0);
static INITIALIZING_THREAD: AtomicU64 = AtomicU64::new(0);
/// The priority of the tool whose `configure` or `initialize` is running.
static CONFIGURING: AtomicUsize = AtomicUsize::new(0);
static FINALIZERS_RUNNING: AtomicUsize = AtomicUsize::new(0);

pub fn initialization() -> c_int {
    INITIALIZATION.load(SeqCst)
}

pub fn finalization() -> c_int {
    match FINALIZATION.load(Acquire) {
        0 if FINALIZERS_RUNNING.load(Acquire) > 0 => -1,
        stage => stage,
    }
}

/// Whether all tools are ending, not just one of several.
pub fn are_ending() -> bool {
    FINALIZATION.load(Acquire) != 0
}

/// The tool that may add to the configuration now.
pub fn configuring() -> Status<usize> {
    match initialization() {
        -1 => Ok(CONFIGURING.load(Relaxed)),
        _ => Err(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED),
    }
}

/// Tells whether the caller is the one to initialize tools. `from` is 0 for the first of them, and 1
/// for one that joins others.
pub fn begin_initialization(from: c_int) -> bool {
    let is_first = INITIALIZATION
        .compare_exchange(from, -1, SeqCst, SeqCst)
        .is_ok();
    if is_first {
        INITIALIZING_THREAD.store(thread::kernel_id(), Relaxed);
    }
    is_first
}

pub fn is_initializing_on_another_thread() -> bool {
    initialization() < 0 && INITIALIZING_THREAD.load(Relaxed) != thread::kernel_id()
}

pub fn set_configuring(priority: usize) {
    CONFIGURING.store(priority, Relaxed);
}

pub fn end_initialization() {
    INITIALIZATION.store(1, SeqCst);
}

/// Runs `finalize`, unless the tools are already ending.
pub fn finalize_all_once(finalize: impl FnOnce()) {
    if FINALIZATION
        .compare_exchange(0, -1, AcqRel, Acquire)
        .is_ok()
    {
        finalize();
        FINALIZATION.store(1, Release);
    }
}

pub fn finalize_one(finalize: impl FnOnce()) {
    FINALIZERS_RUNNING.fetch_add(1, AcqRel);
    finalize();
    FINALIZERS_RUNNING.fetch_sub(1, AcqRel);
}
