//! The buffer records of the `_EXT` kinds, which also hold a call's arguments and result.

use core::ffi::{CStr, c_char, c_void};
use std::collections::BTreeSet;

use roctap_generated::descriptors::{OPERATIONS, Shape};

use super::domain::{Domain, LARGEST_PAYLOAD};
use super::event::{CallRecord, Event};
use super::sync::PerProcess;
use super::thread::Thread;

/// Room for the record of any such kind. A buffer gets only as much of it as the kind has.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Record {
    pub call: CallRecord,
    /// What the kind's callback data has after its size: the arguments, and then the result.
    pub data: [u64; LARGEST_PAYLOAD / 8 - 1],
}

/// Each distinct string that a record has pointed to.
static STRINGS: PerProcess<BTreeSet<&'static CStr>> = PerProcess::new();

pub(super) fn after_fork() {
    STRINGS.forget();
}

/// `with_strings` is the operation's index, if it has any.
///
/// # Safety
/// `payload` is the callback data of a call of `domain` that has just returned.
pub(super) unsafe fn write(
    event: &Event,
    thread: &Thread,
    domain: &Domain,
    payload: *const c_void,
    with_strings: Option<usize>,
    end: u64,
) {
    let data_bytes = domain.payload.size - size_of::<u64>();
    let bytes = size_of::<CallRecord>() + data_bytes;
    let record = |id| {
        let call = CallRecord {
            size: bytes as u64,
            ..event.call_record::<Record>(domain.extended, id, end)
        };
        let mut record = Record { call, data: [0; _] };
        let data = record.data.as_mut_ptr().cast::<u8>();
        // SAFETY: the payload has `data_bytes` after its size, and no payload is larger than
        // `data`. They start with the arguments of the operation at `index`.
        unsafe {
            data.copy_from_nonoverlapping(payload.byte_add(size_of::<u64>()).cast(), data_bytes);
            if let Some(index) = with_strings {
                keep_strings(index, data);
            }
        }
        record
    };
    // SAFETY: the first `bytes` of it are this kind's record.
    unsafe { event.write_first(thread, domain.extended, bytes, record) };
}

/// A record is read long after the call, when the caller's strings may be gone.
unsafe fn keep_strings(index: usize, arguments: *mut u8) {
    for parameter in OPERATIONS[index].parameters {
        if !matches!(parameter.of.get().shape, Shape::Pointer(to) if matches!(to.get().shape, Shape::Char))
        {
            continue;
        }
        // SAFETY: the parameter lies in the union, and is null or a C string.
        unsafe {
            let place = arguments.byte_add(parameter.offset).cast::<*const c_char>();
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
