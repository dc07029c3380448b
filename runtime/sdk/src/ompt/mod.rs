//! Subscribes to OpenMP's callbacks, and lends its inquiry functions to tools.

mod cells;
mod notices;
mod records;

use core::ffi::{CStr, c_char, c_int, c_uint, c_void};
use core::mem::transmute;
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering::*};
use std::sync::OnceLock;

use roctap_generated::Tracer;
use roctap_generated::descriptors::OPERATIONS;
use roctap_generated::ompt::{self, types::*};

pub(super) use self::cells::after_fork;
pub(super) use self::notices::trace;
use super::domain::OMPT;
use super::interest::interested;
use super::payload::Payload;
use super::{context, stage};

pub type Function = Option<NonNull<c_void>>;
pub type Lookup = unsafe extern "C" fn(*const c_char) -> Function;

/// 0 before, -1 during and 1 after.
static INITIALIZATION: AtomicI32 = AtomicI32::new(0);
static FINALIZED: AtomicBool = AtomicBool::new(false);
/// The contexts whose wishes the runtime has been told.
static SUBSCRIBED: AtomicU64 = AtomicU64::new(0);
static LOOKUP: OnceLock<Lookup> = OnceLock::new();
/// The runtime's own inquiry functions.
static INQUIRY: OnceLock<rocprofiler_ompt_callback_functions_t> = OnceLock::new();

pub fn initialization() -> c_int {
    INITIALIZATION.load(Acquire)
}

pub fn finalization() -> c_int {
    FINALIZED.load(Acquire).into()
}

pub fn is_wanted() -> bool {
    OMPT.table_operations()
        .any(|(_, index)| interested(index) != 0)
}

fn look_up(name: &CStr) -> Function {
    // SAFETY: it is the runtime's own function, and the runtime has not ended.
    unsafe { LOOKUP.get().filter(|_| finalization() == 0)?(name.as_ptr()) }
}

pub fn initialize<T: Tracer>(lookup: Lookup, start_tools: impl FnOnce()) {
    INITIALIZATION.store(-1, Release);
    start_tools();
    LOOKUP.get_or_init(|| lookup);
    subscribe::<T>();
    INITIALIZATION.store(1, Release);
}

pub fn finalize() {
    FINALIZED.store(true, Release);
}

/// Registers our callbacks once both OpenMP and the tools have started, in either order.
pub(super) fn subscribe<T: Tracer>() {
    type Set = unsafe extern "C" fn(c_uint, NonNull<c_void>) -> c_int;
    // SAFETY: the specification gives the function this signature.
    let set = unsafe { transmute::<Function, Option<Set>>(look_up(c"ompt_set_callback")) };
    let Some(set) = set.filter(|_| stage::initialization() > 0 && is_wanted()) else {
        return;
    };
    let contexts = context::created();
    let new = contexts & !SUBSCRIBED.fetch_or(contexts, AcqRel);
    if new == 0 {
        return;
    }
    notices::prepare();
    announce_inquiry_functions(new);
    ompt::callbacks::<T>(&mut |index, number, wrapper| {
        let id = OMPT.table_operations().find(|&(_, each)| each == index);
        if id.is_some_and(|(id, _)| interested(index) != 0 || notices::tracks_cells(id)) {
            // SAFETY: the wrapper has this callback's signature.
            unsafe { set(number, wrapper) };
        }
    });
}

/// Makes the runtime send its last notices now, while the tools can still take them. That shuts it
/// down and frees the program's locks, so it is done only for a tool that asked for OpenMP, and
/// never from inside a parallel region, which libomp does not survive.
pub(super) fn drain() {
    let region = INQUIRY.get().and_then(|own| own.ompt_get_parallel_info);
    // SAFETY: the specification gives the functions these signatures.
    unsafe {
        // The initial task has a region too, so a real one has an ancestor.
        let is_serial = || region.is_some_and(|ask| ask(1, &mut ptr::null_mut(), &mut 0) == 0);
        let finalize =
            transmute::<Function, Option<extern "C" fn()>>(look_up(c"ompt_finalize_tool"));
        if let Some(finalize) = finalize.filter(|_| SUBSCRIBED.load(Acquire) != 0 && is_serial()) {
            finalize();
        }
    }
    FINALIZED.store(initialization() > 0, Release);
}

fn announce_inquiry_functions(among: context::ContextSet) {
    let id = ROCPROFILER_OMPT_ID_callback_functions;
    let Some((_, index)) = OMPT.table_operations().nth(id.0 as usize) else {
        return;
    };
    // SAFETY: the struct holds only optional functions, each named as the runtime names it.
    unsafe {
        let mut functions: rocprofiler_ompt_callback_functions_t = core::mem::zeroed();
        for field in OPERATIONS[index].parameters {
            *(&raw mut functions).byte_add(field.offset).cast() = look_up(field.name);
        }
        let own = INQUIRY.get_or_init(|| functions);
        functions.ompt_get_thread_data = own.ompt_get_thread_data.and(Some(thread_data));
        functions.ompt_get_parallel_info = own.ompt_get_parallel_info.and(Some(parallel_info));
        functions.ompt_get_task_info = own.ompt_get_task_info.and(Some(task_info));
        let mut payload = Payload::new();
        payload.fill(&OMPT, &functions);
        let contexts = among & context::active() & interested(index);
        notices::notice(id, None, &mut payload, contexts);
    }
}

/// The answer of an inquiry that has filled in its outputs.
const AVAILABLE: c_int = 2;

/// # Safety
/// `answer` is null, or holds a cell that the runtime has just given.
unsafe fn translate_answer(answer: *mut *mut ompt_data_t) {
    // SAFETY: the runtime has just written one of its cells there.
    unsafe { answer.as_mut().map(|data| *data = cells::translate(*data)) };
}

unsafe extern "C-unwind" fn thread_data() -> *mut ompt_data_t {
    let ask = INQUIRY.get().and_then(|own| own.ompt_get_thread_data);
    // SAFETY: the runtime gives null or one of its cells.
    unsafe { cells::translate(ask.map_or(ptr::null_mut(), |ask| ask())) }
}

unsafe extern "C-unwind" fn parallel_info(
    level: c_int,
    region: *mut *mut ompt_data_t,
    size: *mut c_int,
) -> c_int {
    let ask = INQUIRY.get().and_then(|own| own.ompt_get_parallel_info);
    // SAFETY: the tool's arguments go on unchanged.
    unsafe {
        let answer = ask.map_or(0, |ask| ask(level, region, size));
        if answer == AVAILABLE {
            translate_answer(region);
        }
        answer
    }
}

unsafe extern "C-unwind" fn task_info(
    level: c_int,
    flags: *mut c_int,
    task: *mut *mut ompt_data_t,
    frame: *mut *mut ompt_frame_t,
    region: *mut *mut ompt_data_t,
    thread: *mut c_int,
) -> c_int {
    let ask = INQUIRY.get().and_then(|own| own.ompt_get_task_info);
    // SAFETY: the tool's arguments go on unchanged.
    unsafe {
        let answer = ask.map_or(0, |ask| ask(level, flags, task, frame, region, thread));
        if answer == AVAILABLE {
            translate_answer(task);
            translate_answer(region);
        }
        answer
    }
}
