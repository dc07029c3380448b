//! Hands the tables to rocprofiler-sdk, as rocprofiler-register does for AMD's library.
//!
//! That starts the SDK's tools, so it waits for the first call: while this library loads, a tool
//! in the program has not run its constructors.

use core::cell::Cell;
use core::ffi::{CStr, c_char, c_int, c_void};
use core::ptr::NonNull;
use core::sync::atomic::{AtomicBool, Ordering};
use std::sync::Once;

use roctap_generated::marker::types::ROCTX_VERSION;
use roctap_os::{errno, loader, warn};

use crate::tables::{CONTROL, CORE, NAMES};

type SetApiTable =
    unsafe extern "C-unwind" fn(*const c_char, u64, u64, *mut *mut c_void, u64) -> c_int;

/// The linker's `$ORIGIN` path makes the one beside this library a candidate.
const SDK: &CStr = c"librocprofiler-sdk.so.1";

/// The private build may be loaded beside AMD's library, and an SDK takes the tables of only one.
const IS_PRIVATE: bool = option_env!("ROCTAP_PRIVATE_ROCTX").is_some();

static IS_USED: AtomicBool = AtomicBool::new(false);

#[inline(always)]
pub fn offer_tables_once() {
    if !IS_PRIVATE && !IS_USED.load(Ordering::Acquire) {
        offer_tables();
    }
}

pub fn offer_tables_if_used() {
    if IS_USED.load(Ordering::Acquire) {
        offer_tables();
    }
}

#[cold]
fn offer_tables() {
    static OFFER: Once = Once::new();
    thread_local! {
        static IS_OFFERING: Cell<bool> = const { Cell::new(false) };
    }
    // A tool may call ROCTx while it starts.
    if IS_OFFERING.replace(true) {
        return;
    }
    errno::preserving(|| {
        // Threads wait for each other only if there is an SDK, and not while they ask the loader.
        let Some(entry) = find_sdk() else { return };
        OFFER.call_once_force(|_| {
            let mut tables = [
                CORE.as_pointer().cast(),
                CONTROL.as_pointer().cast(),
                NAMES.as_pointer().cast(),
            ];
            // SAFETY: every SDK gives the symbol this signature, and expects these tables.
            unsafe {
                let entry = core::mem::transmute::<NonNull<c_void>, SetApiTable>(entry);
                entry(
                    c"roctx".as_ptr(),
                    ROCTX_VERSION as u64,
                    0,
                    tables.as_mut_ptr(),
                    tables.len() as u64,
                );
            }
        });
    });
    IS_OFFERING.set(false);
    IS_USED.store(true, Ordering::Release);
}

/// The SDK if it is loaded, or if the process has a tool that needs it.
fn find_sdk() -> Option<NonNull<c_void>> {
    let has_tool = std::env::var_os("ROCP_TOOL_LIBRARIES").is_some_and(|list| !list.is_empty())
        || loader::first_symbol(c"rocprofiler_configure").is_some();
    let flags = libc::RTLD_LAZY
        | if has_tool {
            libc::RTLD_GLOBAL
        } else {
            libc::RTLD_NOLOAD
        };
    // SAFETY: the user asked for a tool, and so for the library that runs it.
    let entry = unsafe { loader::library_symbol(SDK, flags, c"rocprofiler_set_api_table") };
    if has_tool && entry.is_none() {
        warn!(
            "tools get no ROCTx calls: cannot load {}; add its folder to LD_LIBRARY_PATH",
            SDK.to_string_lossy()
        );
    }
    entry
}
