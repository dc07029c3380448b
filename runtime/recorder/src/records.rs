//! Turns calls, scopes and events into records.

use roctap_format::process::SEGMENT_CAPACITY;
use roctap_format::record::{HEADER_BYTES, Kind};
use roctap_generated::{Endpoint, Operation};

use super::pause;
use super::thread::{Record, Thread};

/// Records an event, or one end of a scope, unless it falls in a pause.
///
/// # Safety
/// The texts among `arguments` are readable.
#[inline(always)]
pub unsafe fn record_notice<O: Operation>(arguments: O) {
    let kind = match arguments.endpoint() {
        Endpoint::Begin if pause::records_begin(O::INDEX) => Kind::Begin,
        Endpoint::End if pause::records_end(O::INDEX) => Kind::End,
        Endpoint::Both if pause::is_recording() => Kind::Instant,
        _ => return,
    };
    // SAFETY: the arguments' texts are readable.
    Thread::with(|thread| unsafe { record_inputs(thread, kind, 0, arguments) });
}

/// Records an event, even in a pause.
///
/// # Safety
/// The texts among `arguments` are readable.
#[inline(always)]
pub unsafe fn record_event<O: Operation>(arguments: O) {
    Thread::with(
        #[inline(always)]
        |thread| {
            // SAFETY: the arguments' texts are readable.
            unsafe { record_inputs(thread, Kind::Instant, 0, arguments) }
        },
    );
}

/// Records an event that later ones refer to.
///
/// # Safety
/// The texts among `arguments` are readable.
pub unsafe fn record_description<O: Operation>(arguments: O) {
    // SAFETY: the arguments' texts are readable.
    Thread::describing(|thread| unsafe { record_inputs(thread, Kind::Instant, 0, arguments) });
}

/// # Safety
/// The arguments are the program's own, and `forward` makes the call.
#[inline(always)]
pub unsafe fn record_call<O: Operation>(
    thread: &Thread,
    arguments: O,
    forward: impl FnOnce() -> O::Result,
) -> O::Result {
    // SAFETY: the call has not been made yet, so its texts are readable.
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
    // SAFETY: the texts are readable, and a segment holds the record, as asserted above.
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
