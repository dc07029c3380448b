//! ROCTx's tables, and what its functions do when no profiler listens.

use core::cell::Cell;
use core::ffi::{c_char, c_int};
use core::sync::atomic::{AtomicU64, Ordering};

use roctap_generated::marker::tables::{
    roctxControlApiTable_t, roctxCoreApiTable_t, roctxNameApiTable_t,
};
use roctap_marker_library::Table;

pub static CORE: Table<roctxCoreApiTable_t> = Table::new(roctxCoreApiTable_t {
    roctxMarkA_fn: Some(ignore),
    roctxRangePushA_fn: Some(push),
    roctxRangePop_fn: Some(pop),
    roctxRangeStartA_fn: Some(start),
    roctxRangeStop_fn: Some(ignore),
    roctxGetThreadId_fn: Some(thread_id),
    ..roctxCoreApiTable_t::EMPTY
});

pub static CONTROL: Table<roctxControlApiTable_t> = Table::new(roctxControlApiTable_t {
    roctxProfilerPause_fn: Some(accept),
    roctxProfilerResume_fn: Some(accept),
    ..roctxControlApiTable_t::EMPTY
});

pub static NAMES: Table<roctxNameApiTable_t> = Table::new(roctxNameApiTable_t {
    roctxNameOsThread_fn: Some(accept),
    roctxNameHsaAgent_fn: Some(accept_name),
    roctxNameHipDevice_fn: Some(accept_name),
    roctxNameHipStream_fn: Some(accept_name),
    ..roctxNameApiTable_t::EMPTY
});

pub extern "C" fn offer_to_recorder() {
    // SAFETY: they are those tables' structs.
    unsafe {
        CORE.offer_to_recorder(c"RoctxCore");
        CONTROL.offer_to_recorder(c"RoctxControl");
        NAMES.offer_to_recorder(c"RoctxName");
    }
}

thread_local! {
    static DEPTH: Cell<c_int> = const { Cell::new(0) };
}

extern "C-unwind" fn push(_: *const c_char) -> c_int {
    DEPTH.with(|depth| depth.replace(depth.get().saturating_add(1)))
}

extern "C-unwind" fn pop() -> c_int {
    DEPTH.with(|depth| depth.replace((depth.get() - 1).max(0)) - 1)
}

extern "C-unwind" fn start(_: *const c_char) -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

unsafe extern "C-unwind" fn thread_id(out: *mut u64) -> c_int {
    // SAFETY: the program passes null or a place for the ID.
    let Some(out) = (unsafe { out.as_mut() }) else {
        return -1;
    };
    *out = rustix::thread::gettid().as_raw_pid() as u64;
    0
}

extern "C-unwind" fn ignore<T>(_: T) {}

extern "C-unwind" fn accept<T>(_: T) -> c_int {
    0
}

extern "C-unwind" fn accept_name<T>(_: *const c_char, _: T) -> c_int {
    0
}
