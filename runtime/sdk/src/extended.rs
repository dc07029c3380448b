//! HIP's `_EXT` buffer records, which also hold a call's arguments and result.

use core::ffi::{CStr, c_char};
use std::collections::BTreeSet;

use roctap_generated::descriptors::{OPERATIONS, Shape};
use roctap_generated::hip::types::rocprofiler_hip_api_args_t;

use super::abi::*;
use super::domain::{Domain, HipData};
use super::event::{CallRecord, Event};
use super::sync::PerProcess;
use super::thread::Thread;

pub type Record = rocprofiler_buffer_tracing_hip_api_ext_record_t;

/// Each distinct string that a record has pointed to.
static STRINGS: PerProcess<BTreeSet<&'static CStr>> = PerProcess::new();

pub(super) fn after_fork() {
    STRINGS.forget();
}

/// `with_strings` is the operation's index, if it has any.
///
/// # Safety
/// `data` holds the arguments of a call of `domain` that has just returned.
pub(super) unsafe fn write(
    event: &Event,
    thread: &Thread,
    domain: &Domain,
    data: *const HipData,
    with_strings: Option<usize>,
    end: u64,
) {
    let record = |id| {
        let CallRecord {
            size,
            kind,
            operation,
            correlation_id,
            start_timestamp,
            end_timestamp,
            thread_id,
        } = event.call_record::<Record>(domain.extended, id, end);
        // SAFETY: the caller's promise.
        let HipData {
            mut args, retval, ..
        } = unsafe { *data };
        if let Some(index) = with_strings {
            // SAFETY: as above.
            unsafe { keep_strings(index, &mut args) };
        }
        Record {
            size,
            kind,
            operation,
            correlation_id,
            start_timestamp,
            end_timestamp,
            thread_id,
            args,
            retval,
        }
    };
    // SAFETY: it is this kind's record.
    unsafe { event.write(thread, domain.extended, record) };
}

/// A record is read long after the call, when the caller's strings may be gone.
unsafe fn keep_strings(index: usize, arguments: &mut rocprofiler_hip_api_args_t) {
    for parameter in OPERATIONS[index].parameters {
        if !matches!(parameter.of.get().shape, Shape::Pointer(to) if matches!(to.get().shape, Shape::Char))
        {
            continue;
        }
        // SAFETY: the parameter lies in the union, and is null or a C string.
        unsafe {
            let place = (&raw mut *arguments)
                .byte_add(parameter.offset)
                .cast::<*const c_char>();
            if !(*place).is_null() {
                *place = keep(CStr::from_ptr(*place)).as_ptr();
            }
        }
    }
}

fn keep(string: &CStr) -> &'static CStr {
    let mut strings = STRINGS.lock();
    strings.get(string).copied().unwrap_or_else(|| {
        let copy = &*Box::leak(Box::<CStr>::from(string));
        strings.insert(copy);
        copy
    })
}
