//! Puts wrappers into a runtime's tables and tells the tools of it. Tables that come before any
//! tool are kept, so that a tool which arrives later still traces them.

use core::ffi::{CStr, c_void};
use core::ptr::NonNull;
use std::ffi::CString;
use std::sync::Mutex;

use roctap_generated::hsa::tables::{AmdExtTable, CoreApiTable};
use roctap_generated::sdk::Runtime;
use roctap_generated::{OPERATION_COUNT, Registration, Tracer, UnknownLayout, hsa};
use roctap_os::{loader, warn};

use super::abi::*;
use super::context::{self, ContextSet};
use super::event::Event;
use super::sync::{PerProcess, lock};
use super::tracer::{self, Sdk};
use super::{Status, ToolData, domain, stage, thread};

pub type Table = NonNull<c_void>;

/// The name of ROCr. It passes a root table, may do so through `OnLoad` too, and may start again.
pub const HSA: &CStr = c"hsa";

#[derive(Clone)]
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
static ATTACHED: Mutex<Vec<Arrival>> = Mutex::new(Vec::new());
static INTERCEPTORS: boxcar::Vec<Interceptor> = boxcar::Vec::new();

/// `tables` is a set of `rocprofiler_intercept_table_t`, where 0 stands for all.
pub fn intercept(
    tables: u32,
    function: rocprofiler_intercept_library_cb_t,
    data: ToolData,
) -> Status {
    if stage::initialization() > 0 {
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

pub fn file_of(table: Table) -> Option<CString> {
    // SAFETY: the name is copied at once.
    unsafe { loader::file_of(table) }.map(CStr::to_owned)
}

/// # Safety
/// `tables` are those of `runtime`.
pub unsafe fn add(runtime: &'static Runtime, version: u64, instance: u64, tables: Vec<Table>) {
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
    if stage::initialization() > 0 {
        attach_waiting();
    }
}

pub fn forget_hsa() {
    for arrivals in [&WAITING, &ATTACHED] {
        lock(arrivals).retain(|arrival| arrival.runtime.name != HSA);
    }
}

pub(super) fn attach_waiting() {
    let arrivals = core::mem::take(&mut *lock(&WAITING));
    for arrival in arrivals {
        if stage::finalization() <= 0 && arrival.is_loaded() {
            let mut attached = lock(&ATTACHED);
            attached.retain(|earlier| earlier.runtime.name != arrival.runtime.name);
            attached.push(arrival.clone());
            drop(attached);
            // SAFETY: `add` was given these tables, and their library is still loaded.
            unsafe {
                if arrival.runtime.name == HSA {
                    once_per_start(arrival.tables[0], || arrival.attach(None));
                } else {
                    arrival.attach(None);
                }
            }
        }
    }
}

/// What the tools had asked for before another joined them.
pub struct Served {
    wrappers: Vec<bool>,
    contexts: ContextSet,
    interceptors: usize,
}

impl Served {
    pub fn now() -> Self {
        Self {
            wrappers: (0..OPERATION_COUNT).map(Sdk::wants).collect(),
            contexts: context::created(),
            interceptors: INTERCEPTORS.count(),
        }
    }
}

/// Gives a tool that has just joined what it lacks of the runtimes that are attached.
pub fn extend(earlier: &Served) {
    let arrivals = lock(&ATTACHED).clone();
    for arrival in arrivals.iter().filter(|it| it.is_loaded()) {
        // SAFETY: `add` was given these tables, and their library is still loaded.
        tracer::without(&earlier.wrappers, || unsafe {
            arrival.attach(Some(earlier))
        });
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
    fn is_loaded(&self) -> bool {
        self.tables.first().copied().and_then(file_of) == self.file
    }

    unsafe fn attach(&self, earlier: Option<&Served>) {
        let tables: Vec<_> = self.tables.iter().map(|table| table.as_ptr()).collect();
        let unknown = &mut warn_once;
        // SAFETY: the runtime's library is loaded, so its tables are there to be written.
        unsafe {
            match Registration::named(self.runtime.name) {
                Some(registration) => {
                    let wrap = || registration.install::<Sdk>(&tables, unknown);
                    match earlier {
                        None => roctap_gpu::hip::install_over::<Sdk>(registration, &tables, wrap),
                        Some(_) => roctap_gpu::hip::extend::<Sdk>(registration, &tables, wrap),
                    }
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
            self.announce(operation, !earlier.map_or(0, |it| it.contexts));
        }
        for (defined, table) in self.runtime.tables.iter().zip(&self.tables) {
            let kind = rocprofiler_intercept_table_t(defined.kind);
            for (_, interceptor) in INTERCEPTORS
                .iter()
                .skip(earlier.map_or(0, |it| it.interceptors))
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

    fn announce(
        &self,
        operation: rocprofiler_runtime_initialization_operation_t,
        among: ContextSet,
    ) {
        type Data = rocprofiler_callback_tracing_runtime_initialization_data_t;
        type Record = rocprofiler_buffer_tracing_runtime_initialization_record_t;
        let Some(mut event) = Event::gather(&domain::RUNTIME_INITIALIZATION, operation.0, among)
        else {
            return;
        };
        let (version, instance, timestamp) = (self.version, self.instance, thread::now());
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

/// Runs `attach`, unless a slot still holds what the last `attach` put there. A table that we
/// found by ourselves may be offered later in the same `hsa_init`, and ROCr may also never tell us
/// that it has shut down. Wrapping wrappers again would close a loop.
///
/// # Safety
/// `root` is ROCr's live table.
unsafe fn once_per_start(root: NonNull<c_void>, attach: impl FnOnce()) {
    static CHANGED: PerProcess<Vec<(usize, usize)>> = PerProcess::new();
    fn words<Table, Unknown>(copy: Result<Option<Table>, Unknown>) -> Vec<usize> {
        // SAFETY: a table is its version and its slots, all of them whole words.
        let words = |table: Table| unsafe {
            core::slice::from_raw_parts((&raw const table).cast(), size_of::<Table>() / 8).to_vec()
        };
        copy.ok().flatten().map_or(Vec::new(), words)
    }
    // SAFETY: the root is live, and each table is copied only as far as its own size says.
    let slots = || unsafe {
        let core = words(CoreApiTable::copy_from_root(root.as_ptr()));
        [core, words(AmdExtTable::copy_from_root(root.as_ptr()))].concat()
    };
    let before = slots();
    let remains = |&(at, word): &(usize, usize)| before.get(at) == Some(&word);
    if !CHANGED.lock().iter().any(remains) {
        attach();
        let after = slots().into_iter().enumerate();
        *CHANGED.lock() = after.filter(|slot| !remains(slot)).collect();
    }
}
