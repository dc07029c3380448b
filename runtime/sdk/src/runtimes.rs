//! Runtimes hand over their function tables here. The first to do so starts the tools.

use core::ffi::{CStr, c_void};
use core::ptr::NonNull;
use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::*};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use roctap_generated::Registration;
use roctap_generated::sdk::{RUNTIMES, Runtime};

use super::abi::*;
use super::attachment::{self, HSA, Table, file_of};
use super::{Status, tools};
use roctap_intercept::adoption::{self, TableReceiver};
use roctap_intercept::handover;
use roctap_os::{errno, warn};

/// For libraries that hand over no tables. Which of their functions a tool wants is only known
/// once they are called.
pub static RECEIVER: TableReceiver = TableReceiver {
    wants: |registration, _| runtime_named(registration.name).is_some(),
    offer: |registration, tables| {
        // SAFETY: these are the registration's tables, which its name tells `register` too.
        unsafe {
            let function = registration
                .slots(tables)
                .find_map(|(_, slot)| NonNull::new(slot.load(Relaxed)));
            let _ = register(
                registration.name,
                function.and_then(version_of).unwrap_or(0),
                0,
                tables,
            );
        }
    },
    hooks_registration: false,
    warn: |message| warn!("{message}"),
};

/// ROCr has offered its table since it last started. It may do so several times: through
/// rocprofiler-register, and through `OnLoad` of each library that depends on this one.
static HSA_OFFERED: AtomicBool = AtomicBool::new(false);
static HSA_STARTS: AtomicU64 = AtomicU64::new(0);

fn runtime_named(name: &CStr) -> Option<&'static Runtime> {
    RUNTIMES.iter().find(|runtime| runtime.name == name)
}

/// # Safety
/// `tables` are those of the runtime `name`.
pub unsafe fn register(name: &CStr, version: u64, instance: u64, tables: &[*mut c_void]) -> Status {
    let invalid = ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT;
    let runtime = runtime_named(name).ok_or(invalid)?;
    let tables = tables.get(..runtime.tables.len()).ok_or(invalid)?;
    // SAFETY: a runtime's tables are writable, and as large as they say.
    let accept = |known| unsafe { handover::accept(known, tables) };
    if let Some(Err(second)) = Registration::named(name).map(accept) {
        warn!("{second}");
        return Ok(());
    }
    let tables = tables
        .iter()
        .map(|&table| NonNull::new(table).ok_or(invalid));
    let tables = tables.collect::<Status<_>>()?;
    HSA_OFFERED.fetch_or(name == HSA, AcqRel);
    // SAFETY: `name` told us whose tables these are.
    unsafe { arrive(runtime, version, instance, tables) };
    Ok(())
}

/// # Safety
/// `root` is the table that ROCr passes to `OnLoad`.
pub unsafe fn hsa_loaded(root: Table) {
    // Where this library is not global, the one that is starting ROCr has not been seen yet.
    adoption::search(&RECEIVER);
    if !HSA_OFFERED.swap(true, AcqRel) {
        // SAFETY: ROCr is inside `hsa_init`, so its table is live.
        unsafe { adopt_hsa(root) };
    }
}

/// ROCr is shutting down, and will reset its table.
pub fn hsa_unloaded() {
    attachment::forget_hsa();
    HSA_OFFERED.store(false, Release);
}

pub(super) fn has_hsa() -> bool {
    HSA_OFFERED.load(Acquire)
}

/// # Safety
/// `root` is ROCr's live table.
pub(super) unsafe fn adopt_hsa(root: Table) {
    let Some(rocr) = runtime_named(HSA) else {
        return;
    };
    let version = errno::preserving(|| version_of(root)).unwrap_or(0);
    // SAFETY: ROCr passes one table, its root.
    unsafe { arrive(rocr, version, HSA_STARTS.fetch_add(1, Relaxed), vec![root]) };
}

/// The number that rocprofiler-register would pass: 11400 for `libhsa-runtime64.so.1.14.0`.
fn version_of(table: Table) -> Option<u64> {
    let path = std::fs::canonicalize(OsStr::from_bytes(file_of(table)?.as_bytes())).ok()?;
    let (_, version) = path.file_name()?.to_str()?.split_once(".so.")?;
    let mut parts = version
        .split(['.', '-'])
        .map(|part| part.parse::<u32>().ok().map(u64::from));
    Some(parts.next()?? * 10_000 + parts.next()?? * 100 + parts.next()?? % 100)
}

unsafe fn arrive(runtime: &'static Runtime, version: u64, instance: u64, tables: Vec<Table>) {
    errno::preserving(|| {
        tools::start_if_any();
        // SAFETY: the caller has just been given these tables by their runtime.
        unsafe { attachment::add(runtime, version, instance, tables) };
    });
}
