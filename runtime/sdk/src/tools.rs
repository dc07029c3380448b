//! Finding tools, and their life: configure, initialize, finalize.

use core::ffi::{c_int, c_void};
use core::ptr::{NonNull, null_mut};
use core::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, AtomicUsize, Ordering::*};
use core::time::Duration;
use std::time::Instant;

use super::abi::*;
use super::{Status, ToolData};
use super::{buffer, context, correlation, discovery, external, fork, late};
use super::{ompt, runtimes, thread, time, tracer, workers};
use roctap_os::elf;

/// The release of rocprofiler-sdk whose interface this is.
pub const VERSION: rocprofiler_version_triplet_t = rocprofiler_version_triplet_t {
    major: ROCPROFILER_VERSION_MAJOR as u32,
    minor: ROCPROFILER_VERSION_MINOR as u32,
    patch: ROCPROFILER_VERSION_PATCH as u32,
};
const FIRST_HANDLE: u32 = 0x3000;

/// 0 before, -1 during and 1 after.
static INITIALIZATION: AtomicI32 = AtomicI32::new(0);
static FINALIZATION: AtomicI32 = AtomicI32::new(0);
static INITIALIZING_THREAD: AtomicU64 = AtomicU64::new(0);
/// The priority of the tool whose `configure` or `initialize` is running.
static CONFIGURING: AtomicUsize = AtomicUsize::new(0);
static FINALIZERS_RUNNING: AtomicUsize = AtomicUsize::new(0);
static TOOLS: boxcar::Vec<Tool> = boxcar::Vec::new();

struct Tool {
    priority: usize,
    initialize: rocprofiler_tool_initialize_t,
    finalize: rocprofiler_tool_finalize_t,
    data: ToolData,
    finalized: AtomicBool,
}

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
pub(super) fn are_ending() -> bool {
    FINALIZATION.load(Acquire) != 0
}

/// The tool that may add to the configuration now.
pub fn configuring() -> Status<usize> {
    match initialization() {
        -1 => Ok(CONFIGURING.load(Relaxed)),
        _ => Err(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED),
    }
}

/// Starts the tools when a runtime does. If there are none, a tool can still arrive later.
pub(super) fn start_if_any() {
    if initialization() == 0 {
        let found = discovery::find_tools(None);
        if !found.is_empty() && claim() {
            start(&found);
            begin_tracing();
        }
    }
    // Another thread may be starting them. The limit is for a tool that waits for our runtime.
    let since = Instant::now();
    while initialization() < 0
        && INITIALIZING_THREAD.load(Relaxed) != thread::kernel_id()
        && since.elapsed().as_secs() < 5
    {
        std::thread::sleep(Duration::from_millis(1));
    }
}

pub fn force(configure: rocprofiler_configure_func_t) -> Status {
    if !claim() {
        return Err(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED);
    }
    // SAFETY: two C strings. Only this makes rocprofiler-register hand over runtimes' tables.
    unsafe {
        libc::setenv(
            c"ROCPROFILER_REGISTER_FORCE_LOAD".as_ptr(),
            c"1".as_ptr(),
            1,
        )
    };
    if let Some(function) = configure.and_then(|function| NonNull::new(function as *mut c_void)) {
        discovery::pin(function);
    }
    start(&discovery::find_tools(configure));
    late::collect_registered_tables();
    begin_tracing();
    late::adopt_running_runtimes();
    Ok(())
}

fn claim() -> bool {
    let claimed = INITIALIZATION
        .compare_exchange(0, -1, SeqCst, SeqCst)
        .is_ok();
    if claimed {
        INITIALIZING_THREAD.store(thread::kernel_id(), Relaxed);
    }
    claimed
}

fn start(found: &[rocprofiler_configure_func_t]) {
    time::choose_clock();
    external::note_main_thread();
    fork::watch();
    for (priority, &function) in found.iter().enumerate() {
        CONFIGURING.store(priority, Relaxed);
        match configure(priority, function) {
            Some(tool) => drop(TOOLS.push(tool)),
            None => context::finalize_those_of(priority),
        }
    }
    for (_, tool) in TOOLS.iter() {
        CONFIGURING.store(tool.priority, Relaxed);
        if let Some(initialize) = tool.initialize {
            // SAFETY: the tool gave the function for this. AMD's SDK ignores its result too.
            unsafe { initialize(Some(finalize_early), tool.data.0) };
        }
    }
    tracer::configured();
    correlation::configured();
    super::gpu::configured();
    workers::configured();
    finalize_at_exit(found);
}

fn begin_tracing() {
    INITIALIZATION.store(1, SeqCst);
    runtimes::attach_waiting();
    ompt::subscribe();
}

fn configure(priority: usize, function: rocprofiler_configure_func_t) -> Option<Tool> {
    // The tool keeps this address.
    let id = Box::into_raw(Box::new(rocprofiler_client_id_t {
        size: size_of::<rocprofiler_client_id_t>(),
        name: core::ptr::null(),
        handle: FIRST_HANDLE + priority as u32,
    }));
    let (version, text) = (
        ROCPROFILER_VERSION as u32,
        ROCPROFILER_VERSION_STRING.as_ptr(),
    );
    // SAFETY: it is a tool's `rocprofiler_configure`, which returns null or its result.
    let result = unsafe { function?(version, text, priority as u32, id).as_ref() }?;
    Some(Tool {
        priority,
        initialize: result.initialize,
        finalize: result.finalize,
        data: ToolData(result.tool_data),
        finalized: AtomicBool::new(false),
    })
}

extern "C-unwind" fn finalize_early(id: rocprofiler_client_id_t) {
    let priority = id.handle.wrapping_sub(FIRST_HANDLE) as usize;
    if TOOLS.count() == 1 {
        finalize_all(|| {});
    } else if let Some((_, tool)) = TOOLS.iter().find(|(_, tool)| tool.priority == priority) {
        tool.finalize();
    }
}

/// Registered this late, the handler runs before the destructors of whatever the tools have made.
/// But what is registered before `main` runs file by file, and tools' files come before ours. So
/// it is registered in their names too.
fn finalize_at_exit(tools: &[rocprofiler_configure_func_t]) {
    unsafe extern "C" {
        fn __cxa_atexit(
            handler: extern "C-unwind" fn(*mut c_void),
            data: *mut c_void,
            file: *mut c_void,
        ) -> c_int;
        static __dso_handle: c_void;
    }
    let files = elf::locked(|loaded| {
        let mut objects = loaded.objects();
        objects.retain(|object| {
            let mut functions = tools.iter().flatten();
            functions.any(|&function| object.holds(function as usize))
        });
        Vec::from_iter(objects.iter().flat_map(elf::Object::self_pointers))
    });
    let own = (&raw const __dso_handle).cast_mut();
    for file in files.into_iter().flatten().chain([own]) {
        // SAFETY: neither this library nor a tool's is ever unloaded, and `file` is only compared.
        unsafe { __cxa_atexit(at_exit, null_mut(), file) };
    }
}

/// It may unwind, so that an exception from a tool's `finalize` ends in C++'s own report.
extern "C-unwind" fn at_exit(_: *mut c_void) {
    finalize_all(ompt::drain);
}

fn finalize_all(last_events: fn()) {
    if FINALIZATION
        .compare_exchange(0, -1, AcqRel, Acquire)
        .is_ok()
    {
        last_events();
        super::gpu::finish();
        TOOLS.iter().for_each(|(_, tool)| tool.finalize());
        FINALIZATION.store(1, Release);
    }
}

impl Tool {
    fn finalize(&self) {
        if self.finalized.swap(true, AcqRel) {
            return;
        }
        FINALIZERS_RUNNING.fetch_add(1, AcqRel);
        super::gpu::settle();
        context::finalize_those_of(self.priority);
        thread::wait_for_visits();
        buffer::finalize_those_of(self.priority);
        if let Some(finalize) = self.finalize {
            // SAFETY: the tool gave the function for this.
            unsafe { finalize(self.data.0) };
        }
        FINALIZERS_RUNNING.fetch_sub(1, AcqRel);
    }
}
