//! The recorder as an OpenMP tool.
//!
//! A process has one tool slot, so the recorder hosts the tool that would have had it: this
//! *guest*'s callbacks become the originals behind our wrappers. The recorder never writes to an
//! `ompt_data_t`, which leaves them all to the guest.

use core::ffi::{CStr, c_char, c_int, c_uint, c_void};
use core::mem::transmute;
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicPtr, AtomicU64, Ordering};
use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;

use roctap_format::run::Observed;
use roctap_generated::{Tracer, ompt, operation_name};

use super::tracer::{ORIGINALS, Recorder};
use super::{openmp_libraries, run};
use roctap_os::{errno, loader};

type Function = Option<NonNull<c_void>>;
type Lookup = unsafe extern "C" fn(*const c_char) -> Function;
type SetCallback = unsafe extern "C" fn(c_uint, Function) -> c_int;
type GetCallback = unsafe extern "C" fn(c_uint, *mut Function) -> c_int;
type StartTool = unsafe extern "C" fn(c_uint, *const c_char) -> *mut Tool;

const START_TOOL: &CStr = c"ompt_start_tool";
/// ThreadSanitizer's tool, which libomp tries when no other answers.
const ARCHER: &[u8] = b"libarcher.so";
const CONTROL_TOOL: c_uint = 11;

/// `ompt_start_tool_result_t`.
#[repr(C)]
pub struct Tool {
    initialize: Option<unsafe extern "C" fn(Lookup, c_int, *mut u64) -> c_int>,
    finalize: Option<unsafe extern "C" fn(*mut u64)>,
    data: AtomicU64,
}

static TOOL: Tool = Tool {
    initialize: Some(initialize),
    finalize: Some(finalize),
    data: AtomicU64::new(0),
};
static GUEST: AtomicPtr<Tool> = AtomicPtr::new(ptr::null_mut());
/// The one that started last. Python packages bring their own copies, so there may be several.
static RUNTIME: AtomicPtr<Runtime> = AtomicPtr::new(ptr::null_mut());

struct Runtime {
    lookup: Lookup,
    set_callback: SetCallback,
}

#[derive(Clone, Copy)]
struct Callback {
    operation: usize,
    number: c_uint,
    wrapper: NonNull<c_void>,
}

fn callbacks() -> Vec<Callback> {
    let mut all = Vec::new();
    ompt::callbacks::<Recorder>(&mut |operation, number, wrapper| {
        all.push(Callback {
            operation,
            number,
            wrapper,
        });
    });
    all
}

pub(super) fn wants_target_events() -> bool {
    callbacks().iter().any(|callback| {
        let name = operation_name(callback.operation);
        name.starts_with("omp_target") && Recorder::wants(callback.operation)
    })
}

/// Whether the program's own `ompt_start_tool` comes before the recorder's.
pub(super) fn is_hidden() -> bool {
    // SAFETY: neither the program nor the recorder is ever unloaded.
    let file_of = |address| unsafe { loader::file_of(address) };
    loader::first_symbol(START_TOOL).and_then(file_of) != file_of(NonNull::from(&TOOL).cast())
}

/// # Safety
/// Only an OpenMP runtime calls this, as `ompt_start_tool`.
pub unsafe fn start_tool(version: c_uint, runtime: *const c_char) -> *mut Tool {
    let start = |entry: Function| {
        // SAFETY: the OpenMP specification gives the symbol this signature.
        NonNull::new(unsafe { transmute::<NonNull<c_void>, StartTool>(entry?)(version, runtime) })
    };
    errno::preserving(|| {
        let loaded = match loader::next_symbol(START_TOOL) {
            // libomp has one too, so it is not global. Its version text tells where it lies.
            None => openmp_libraries::definitions_up_to(runtime as usize, START_TOOL)
                .into_iter()
                .find_map(|entry| start(Some(entry))),
            global => start(global),
        };
        if let Some(run) = run::needed() {
            run.observe(Observed::OmptStart);
        }
        if !callbacks()
            .iter()
            .any(|callback| Recorder::wants(callback.operation))
        {
            return loaded.map_or(ptr::null_mut(), NonNull::as_ptr);
        }
        // The runtime reads this list only if no loaded tool answers, and the recorder does.
        let listed = || {
            let libraries = std::env::var_os("OMP_TOOL_LIBRARIES").unwrap_or_default();
            let names = libraries.as_bytes().split(|&byte| byte == b':');
            names
                .filter(|name| !name.is_empty())
                .chain([ARCHER])
                .find_map(|name| {
                    let name = CString::new(name).ok()?;
                    // SAFETY: untraced, the runtime would load this library too.
                    start(unsafe { loader::library_symbol(&name, libc::RTLD_LAZY, START_TOOL) })
                })
        };
        GUEST.store(
            loaded
                .or_else(listed)
                .map_or(ptr::null_mut(), NonNull::as_ptr),
            Ordering::Release,
        );
        ptr::from_ref(&TOOL).cast_mut()
    })
}

fn guest() -> Option<&'static Tool> {
    // SAFETY: a tool's description stays valid until it is finalized.
    unsafe { GUEST.load(Ordering::Acquire).as_ref() }
}

unsafe extern "C" fn initialize(lookup: Lookup, initial_device: c_int, _: *mut u64) -> c_int {
    // SAFETY: the runtime's own look-up function, asked for a name that the specification types.
    let set_callback = unsafe {
        transmute::<Function, Option<SetCallback>>(lookup(c"ompt_set_callback".as_ptr()))
    };
    let Some(set_callback) = set_callback else {
        return 0;
    };
    if let (Ok(run), Some(inside)) = (run::opened(), NonNull::new(lookup as *mut c_void))
        && wants_target_events()
    {
        errno::preserving(|| openmp_libraries::note_unconnected_offloading(run, inside));
    }
    let runtime = &*Box::leak(Box::new(Runtime {
        lookup,
        set_callback,
    }));
    RUNTIME.store(ptr::from_ref(runtime).cast_mut(), Ordering::Release);
    runtime.clear_guest_callbacks();
    if let Some(Tool { initialize: Some(initialize), data, .. }) = guest()
        // SAFETY: as the runtime would call it.
        && unsafe { initialize(look_up_for_guest, initial_device, data.as_ptr()) } == 0
    {
        GUEST.store(ptr::null_mut(), Ordering::Release);
        runtime.clear_guest_callbacks();
    }
    1
}

unsafe extern "C" fn finalize(_: *mut u64) {
    if let Some(Tool {
        finalize: Some(finalize),
        data,
        ..
    }) = guest()
    {
        // SAFETY: as the runtime would call it.
        unsafe { finalize(data.as_ptr()) };
    }
}

impl Runtime {
    fn latest() -> Option<&'static Self> {
        // SAFETY: it is null, or leaked.
        unsafe { RUNTIME.load(Ordering::Acquire).as_ref() }
    }

    fn clear_guest_callbacks(&self) {
        let all = callbacks();
        for callback in &all {
            self.set_guest_callback(&all, *callback, None);
        }
    }

    fn set_guest_callback(
        &self,
        all: &[Callback],
        callback: Callback,
        function: Function,
    ) -> c_int {
        let unanswered = NonNull::new(answer_control_request as *mut c_void);
        let fallback = unanswered.filter(|_| callback.number == CONTROL_TOOL);
        ORIGINALS.set(callback.operation, function.or(fallback));
        let successor = format!("{}_emi", operation_name(callback.operation));
        if let Some(successor) = all
            .iter()
            .find(|other| operation_name(other.operation) == successor)
        {
            self.register(all, *successor);
        }
        self.register(all, callback)
    }

    fn register(&self, all: &[Callback], callback: Callback) -> c_int {
        let guests = ORIGINALS.get(callback.operation);
        // An `_emi` callback silences its older form. If the guest uses only that, so do we.
        let older = operation_name(callback.operation).strip_suffix("_emi");
        let silences_guest = guests.is_none()
            && all.iter().any(|other| {
                Some(operation_name(other.operation)) == older
                    && ORIGINALS.get(other.operation).is_some()
            });
        let wrap = Recorder::wants(callback.operation) && !silences_guest;
        // SAFETY: both candidates have this callback's signature.
        unsafe {
            (self.set_callback)(
                callback.number,
                if wrap { Some(callback.wrapper) } else { guests },
            )
        }
    }
}

/// What `omp_control_tool` returns untraced: "no callback" with a tool, and "no tool" without.
extern "C" fn answer_control_request(_: u64, _: u64, _: *mut c_void, _: *const c_void) -> c_int {
    if guest().is_some() { -1 } else { -2 }
}

unsafe extern "C" fn look_up_for_guest(name: *const c_char) -> Function {
    // SAFETY: tools pass a C string, and anything else is the runtime's to answer.
    unsafe {
        match CStr::from_ptr(name).to_bytes() {
            b"ompt_set_callback" => NonNull::new(set_for_guest as SetCallback as *mut c_void),
            b"ompt_get_callback" => NonNull::new(get_for_guest as GetCallback as *mut c_void),
            _ => (Runtime::latest()?.lookup)(name),
        }
    }
}

unsafe extern "C" fn set_for_guest(number: c_uint, function: Function) -> c_int {
    let Some(runtime) = Runtime::latest() else {
        return 0;
    };
    let all = callbacks();
    match all.iter().find(|callback| callback.number == number) {
        Some(&callback) => runtime.set_guest_callback(&all, callback, function),
        // SAFETY: a callback newer than our definitions is between the guest and the runtime.
        None => unsafe { (runtime.set_callback)(number, function) },
    }
}

unsafe extern "C" fn get_for_guest(number: c_uint, function: *mut Function) -> c_int {
    let known = callbacks()
        .into_iter()
        .find(|callback| callback.number == number);
    let ours = NonNull::new(answer_control_request as *mut c_void);
    // SAFETY: the guest passes a place for the answer, and the specification types the name.
    unsafe {
        let Some(callback) = known else {
            let get = Runtime::latest()
                .and_then(|runtime| (runtime.lookup)(c"ompt_get_callback".as_ptr()));
            return transmute::<Function, Option<GetCallback>>(get)
                .map_or(0, |get| get(number, function));
        };
        let guests = ORIGINALS
            .get(callback.operation)
            .filter(|&found| Some(found) != ours);
        guests.inspect(|_| function.write(guests)).is_some().into()
    }
}
