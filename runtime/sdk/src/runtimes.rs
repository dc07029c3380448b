//! Runtimes hand over their function tables here. Tables that come before any tool are kept, so
//! that a tool which arrives later still traces them.

use core::ffi::{CStr, c_void};
use core::ptr::NonNull;
use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::*};
use std::ffi::{CString, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::sync::Mutex;

use roctap_generated::sdk::{RUNTIMES, Runtime};
use roctap_generated::{Registration, UnknownLayout, hsa};

use super::abi::*;
use super::event::Event;
use super::sync::lock;
use super::tracer::Sdk;
use super::{Status, ToolData, domain, late, time, tools};
use roctap_intercept::exports::{self, Consumer};
use roctap_intercept::handover;
use roctap_os::{errno, loader, warn};

type Table = NonNull<c_void>;

/// The name of ROCr. It passes a root table, may do so through `OnLoad` too, and may start again.
const HSA: &CStr = c"hsa";

/// For libraries that hand over no tables. Which of their functions a tool wants is only known
/// once they are called.
pub static CONSUMER: Consumer = Consumer {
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
    overhears: false,
    warn: |message| warn!("{message}"),
};

struct Arrival {
    runtime: &'static Runtime,
    version: u64,
    instance: u64,
    tables: Vec<Table>,
    /// The library that holds the tables, by which to tell that it has been closed since.
    file: Option<CString>,
}

// SAFETY: a runtime's tables belong to no thread.
unsafe impl Send for Arrival {}

struct Interceptor {
    tables: u32,
    function: rocprofiler_intercept_library_cb_t,
    data: ToolData,
}

static WAITING: Mutex<Vec<Arrival>> = Mutex::new(Vec::new());
static INTERCEPTORS: boxcar::Vec<Interceptor> = boxcar::Vec::new();
/// ROCr has offered its table since it last started. It may do so several times: through
/// rocprofiler-register, and through `OnLoad` of each library that depends on this one.
static HSA_OFFERED: AtomicBool = AtomicBool::new(false);
static HSA_STARTS: AtomicU64 = AtomicU64::new(0);

fn runtime_named(name: &CStr) -> Option<&'static Runtime> {
    RUNTIMES.iter().find(|runtime| runtime.name == name)
}

/// `tables` is a set of `rocprofiler_intercept_table_t`, where 0 stands for all.
pub fn intercept(
    tables: u32,
    function: rocprofiler_intercept_library_cb_t,
    data: ToolData,
) -> Status {
    if tools::initialization() > 0 {
        return Err(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED);
    }
    function.ok_or(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT)?;
    let tables = if tables == 0 { u32::MAX } else { tables };
    INTERCEPTORS.push(Interceptor {
        tables,
        function,
        data,
    });
    Ok(())
}

/// # Safety
/// `tables` are those of the runtime `name`.
pub unsafe fn register(name: &CStr, version: u64, instance: u64, tables: &[*mut c_void]) -> Status {
    let invalid = ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT;
    let runtime = runtime_named(name).ok_or(invalid)?;
    let tables = tables.get(..runtime.tables.len()).ok_or(invalid)?;
    // SAFETY: the caller's promise.
    let admit = |known| unsafe { handover::admit(known, tables) };
    if let Some(Err(second)) = Registration::named(name).map(admit) {
        warn!("{second}");
        return Ok(());
    }
    let tables = tables
        .iter()
        .map(|&table| NonNull::new(table).ok_or(invalid));
    let tables = tables.collect::<Status<_>>()?;
    HSA_OFFERED.fetch_or(name == HSA, AcqRel);
    // SAFETY: the caller's promise.
    unsafe { arrive(runtime, version, instance, tables) };
    Ok(())
}

/// # Safety
/// `root` is the table that ROCr passes to `OnLoad`.
pub unsafe fn hsa_loaded(root: Table) {
    // Where this library is not global, the one that is starting ROCr has not been seen yet.
    exports::search(&CONSUMER);
    if !HSA_OFFERED.swap(true, AcqRel) {
        // SAFETY: the caller's promise.
        unsafe { adopt_hsa(root) };
    }
}

/// ROCr is shutting down, and will reset its table.
pub fn hsa_unloaded() {
    lock(&WAITING).retain(|arrival| arrival.runtime.name != HSA);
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
    // SAFETY: the caller's promise.
    unsafe { arrive(rocr, version, HSA_STARTS.fetch_add(1, Relaxed), vec![root]) };
}

fn file_of(table: Table) -> Option<CString> {
    // SAFETY: the name is copied at once.
    unsafe { loader::file_of(table) }.map(CStr::to_owned)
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
        let file = tables.first().copied().and_then(file_of);
        let mut waiting = lock(&WAITING);
        waiting.retain(|earlier| earlier.tables != tables);
        waiting.push(Arrival {
            runtime,
            version,
            instance,
            tables,
            file,
        });
        drop(waiting);
        if tools::initialization() > 0 {
            attach_waiting();
        }
    });
}

pub(super) fn attach_waiting() {
    let arrivals = core::mem::take(&mut *lock(&WAITING));
    for arrival in arrivals {
        if tools::finalization() <= 0
            && arrival.tables.first().copied().and_then(file_of) == arrival.file
        {
            // SAFETY: `arrive` was promised these tables, and their library is still loaded.
            unsafe {
                if arrival.runtime.name == HSA {
                    late::once_per_start(arrival.tables[0], || arrival.attach());
                } else {
                    arrival.attach();
                }
            }
        }
    }
}

/// A runtime hands its tables over again each time that it starts.
fn warn_once(problem: UnknownLayout) {
    static WARNED: Mutex<Vec<UnknownLayout>> = Mutex::new(Vec::new());
    let mut warned = lock(&WARNED);
    if !warned.contains(&problem) {
        warned.push(problem);
        warn!("{problem}");
    }
}

impl Arrival {
    unsafe fn attach(&self) {
        let tables: Vec<_> = self.tables.iter().map(|table| table.as_ptr()).collect();
        let unknown = &mut warn_once;
        // SAFETY: the caller's promise.
        unsafe {
            match Registration::named(self.runtime.name) {
                Some(registration) => {
                    roctap_gpu::hip::install_over::<Sdk>(registration, &tables, || {
                        registration.install::<Sdk>(&tables, unknown)
                    })
                }
                None if self.runtime.name == HSA => {
                    roctap_gpu::attach::<Sdk>(tables[0]);
                    hsa::install::<Sdk>(tables[0], unknown);
                }
                None => {}
            }
        }
        let operation = rocprofiler_runtime_initialization_operation_t(self.runtime.initialization);
        if operation != ROCPROFILER_RUNTIME_INITIALIZATION_NONE {
            self.announce(operation);
        }
        for (defined, table) in self.runtime.tables.iter().zip(&self.tables) {
            let kind = rocprofiler_intercept_table_t(defined.kind);
            for (_, interceptor) in INTERCEPTORS
                .iter()
                .filter(|(_, each)| each.tables & kind.0 != 0)
            {
                if let Some(function) = interceptor.function {
                    let (mut table, data) = (table.as_ptr(), interceptor.data.0);
                    // SAFETY: the tool gave the function for this.
                    unsafe { function(kind, self.version, self.instance, &mut table, 1, data) };
                }
            }
        }
    }

    fn announce(&self, operation: rocprofiler_runtime_initialization_operation_t) {
        type Data = rocprofiler_callback_tracing_runtime_initialization_data_t;
        type Record = rocprofiler_buffer_tracing_runtime_initialization_record_t;
        let Some(mut event) = Event::gather(&domain::RUNTIME_INITIALIZATION, operation.0, 0) else {
            return;
        };
        let (version, instance, timestamp) = (self.version, self.instance, time::now());
        let mut data = Data {
            size: size_of::<Data>() as u64,
            version,
            instance,
        };
        let (kind, thread_id) = (
            ROCPROFILER_BUFFER_TRACING_RUNTIME_INITIALIZATION,
            event.thread_id,
        );
        // SAFETY: these are the kind's callback data and record.
        unsafe {
            event.notify(ROCPROFILER_CALLBACK_PHASE_NONE, (&raw mut data).cast());
            event.record(kind, |correlation_id| Record {
                size: size_of::<Record>() as u64,
                kind,
                operation,
                correlation_id,
                thread_id,
                timestamp,
                version,
                instance,
            });
        }
    }
}
