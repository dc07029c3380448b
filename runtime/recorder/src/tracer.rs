//! Turns each operation that reaches a wrapper into records.

use core::ffi::c_void;
use core::ptr::NonNull;

use roctap_format::process::SEGMENT_CAPACITY;
use roctap_format::record::{HEADER_BYTES, Kind, MAX_OPERATIONS};
use roctap_generated::{Endpoint, OPERATION_COUNT, Operation, Style, Tracer};

use super::markers::{self, Meaning};
use super::thread::{Record, Thread};
use super::{gate, run};
use roctap_intercept::originals::Originals;

const _: () = assert!(
    OPERATION_COUNT <= MAX_OPERATIONS,
    "too many operations for the trace format"
);

pub static ORIGINALS: Originals = Originals::new();

pub struct Recorder;

impl Tracer for Recorder {
    fn wants(index: usize) -> bool {
        run::opened()
            .as_ref()
            .is_ok_and(|run| Meaning::is_wanted(index, |index| run.selects(index)))
    }

    fn keep_original(index: usize, function: NonNull<c_void>) {
        ORIGINALS.set(index, Some(function));
    }

    #[inline(always)]
    unsafe fn trace<O: Operation>(arguments: O) -> O::Result {
        // SAFETY: the arguments are as the program passed them, so its texts are readable, and
        // only a function of this operation's signature is kept as its original.
        unsafe {
            let forward = move || ORIGINALS.forward(arguments);
            if const { Meaning::of(O::INDEX).is_some() } {
                return markers::trace(arguments, 1 + O::TABLE as u8, forward);
            }
            if O::STYLE != Style::Call {
                record_notice(arguments);
            } else if gate::is_open() {
                return Thread::with(|thread| record_call(thread, arguments, forward));
            }
            forward()
        }
    }
}

/// Records an event, or one end of a scope, unless it falls in a pause.
///
/// # Safety
/// The texts among `arguments` are readable.
#[inline(always)]
pub unsafe fn record_notice<O: Operation>(arguments: O) {
    let kind = match arguments.endpoint() {
        Endpoint::Begin if gate::admits_begin(O::INDEX) => Kind::Begin,
        Endpoint::End if gate::admits_end(O::INDEX) => Kind::End,
        Endpoint::Both if gate::is_open() => Kind::Instant,
        _ => return,
    };
    // SAFETY: the caller's promise.
    Thread::with(|thread| unsafe { record_inputs(thread, kind, 0, arguments) });
}

/// Records an event, even in a pause.
///
/// # Safety
/// The texts among `arguments` are readable.
#[inline(always)]
pub unsafe fn record_event<O: Operation>(arguments: O) {
    // SAFETY: the caller's promise.
    Thread::with(|thread| unsafe { record_inputs(thread, Kind::Instant, 0, arguments) });
}

/// # Safety
/// As for [`Tracer::trace`].
#[inline(always)]
pub unsafe fn record_call<O: Operation>(
    thread: &Thread,
    arguments: O,
    forward: impl FnOnce() -> O::Result,
) -> O::Result {
    // SAFETY: the caller's promise.
    unsafe {
        record_inputs(
            thread,
            Kind::Begin,
            HEADER_BYTES + O::OUTPUT_BYTES,
            arguments,
        )
    };
    let unwinding = Unwinding {
        thread,
        operation: O::INDEX,
    };
    let result = forward();
    core::mem::forget(unwinding);
    let record = Record {
        kind: Kind::End,
        operation: O::INDEX,
        payload_bytes: O::OUTPUT_BYTES,
        spare_bytes: 0,
    };
    // SAFETY: the call has just returned `result`, and `record_inputs` checked the size.
    unsafe { thread.append(record, &[], move |to| arguments.write_outputs(&result, to)) };
    result
}

/// # Safety
/// The texts among `arguments` are readable.
#[inline(always)]
pub unsafe fn record_inputs<O: Operation>(
    thread: &Thread,
    kind: Kind,
    spare_bytes: usize,
    arguments: O,
) {
    const { assert!(2 * HEADER_BYTES + O::INPUT_BYTES + O::OUTPUT_BYTES <= SEGMENT_CAPACITY) };
    let record = Record {
        kind,
        operation: O::INDEX,
        payload_bytes: O::INPUT_BYTES,
        spare_bytes,
    };
    // SAFETY: the caller's promise, and the assertion above.
    unsafe {
        thread.append(record, arguments.texts().as_ref(), move |to| {
            arguments.write_inputs(to)
        })
    };
}

/// Dropped only if a C++ exception or a thread's cancellation leaves the call.
struct Unwinding<'a> {
    thread: &'a Thread,
    operation: usize,
}

impl Drop for Unwinding<'_> {
    #[inline(never)]
    fn drop(&mut self) {
        let record = Record {
            kind: Kind::Unwound,
            operation: self.operation,
            payload_bytes: 0,
            spare_bytes: 0,
        };
        // SAFETY: the record is empty.
        unsafe { self.thread.append(record, &[], |_| ()) };
    }
}
