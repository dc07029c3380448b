//! Finding tools, and their life: configure, initialize, finalize.

use core::ffi::{c_int, c_void};
use core::ptr::null_mut;
use core::sync::atomic::{AtomicBool, Ordering::*};
use core::time::Duration;
use std::time::Instant;

use super::abi::*;
use super::tracer::Sdk;
use super::{ToolData, attachment, buffer, context, correlation, discovery, external, fork};
use super::{interest, ompt, stage, thread, time};
use roctap_os::elf;

/// The release of rocprofiler-sdk whose interface this is.
pub const VERSION: rocprofiler_version_triplet_t = rocprofiler_version_triplet_t {
    major: ROCPROFILER_VERSION_MAJOR as u32,
    minor: ROCPROFILER_VERSION_MINOR as u32,
    patch: ROCPROFILER_VERSION_PATCH as u32,
};
const FIRST_HANDLE: u32 = 0x3000;

/// The address of every `rocprofiler_configure` that has run, by priority.
static CONFIGURED: boxcar::Vec<usize> = boxcar::Vec::new();
static TOOLS: boxcar::Vec<Tool> = boxcar::Vec::new();

struct Tool {
    priority: usize,
    initialize: rocprofiler_tool_initialize_t,
    finalize: rocprofiler_tool_finalize_t,
    data: ToolData,
    finalized: AtomicBool,
}

/// Starts the tools when a runtime does. If there are none, a tool can still arrive later.
pub(super) fn start_if_any() {
    if stage::initialization() == 0 {
        let found = discovery::find_tools(None);
        if !found.is_empty() && stage::begin_initialization(0) {
            start(&found);
            begin_tracing();
        }
    }
    // Another thread may be starting them. The limit is for a tool that waits for our runtime.
    let since = Instant::now();
    while stage::is_initializing_on_another_thread() && since.elapsed().as_secs() < 5 {
        std::thread::sleep(Duration::from_millis(1));
    }
}

pub(super) fn has_run(function: rocprofiler_configure_func_t) -> bool {
    let address = function.map_or(0, |it| it as usize);
    CONFIGURED.iter().any(|(_, &known)| known == address)
}

pub(super) fn start(found: &[rocprofiler_configure_func_t]) {
    if CONFIGURED.is_empty() {
        time::choose_clock();
        external::note_main_thread();
        fork::watch();
    }
    let earlier = TOOLS.count();
    for &function in found {
        let priority = CONFIGURED.push(function.map_or(0, |it| it as usize));
        stage::set_configuring(priority);
        match configure(priority, function) {
            Some(tool) => drop(TOOLS.push(tool)),
            None => _ = context::finalize_those_of(priority),
        }
    }
    for (_, tool) in TOOLS.iter().skip(earlier) {
        stage::set_configuring(tool.priority);
        if let Some(initialize) = tool.initialize {
            // SAFETY: the tool gave the function for this. AMD's SDK ignores its result too.
            unsafe { initialize(Some(finalize_early), tool.data.0) };
        }
    }
    interest::configured();
    correlation::configured();
    super::gpu::configured();
    buffer::workers::configured();
    finalize_at_exit(found);
}

pub(super) fn begin_tracing() {
    stage::end_initialization();
    attachment::attach_waiting();
    ompt::subscribe::<Sdk>();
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
    stage::finalize_all_once(|| {
        last_events();
        super::gpu::finish();
        TOOLS.iter().for_each(|(_, tool)| tool.finalize());
    });
}

impl Tool {
    fn finalize(&self) {
        if self.finalized.swap(true, AcqRel) {
            return;
        }
        stage::finalize_one(|| {
            super::gpu::settle();
            let stop = || context::finalize_those_of(self.priority);
            correlation::retire_outstanding(stop, thread::wait_for_running_callbacks);
            buffer::finalize_those_of(self.priority);
            if let Some(finalize) = self.finalize {
                // SAFETY: the tool gave the function for this.
                unsafe { finalize(self.data.0) };
            }
        });
    }
}
