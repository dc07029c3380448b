//! ROCTx's ranges. Those of one thread are scopes. Those that any thread may stop are stored as
//! their two calls, which the reader joins.

use core::ffi::c_char;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use roctap_format::process::Segment;
use roctap_format::record::Kind;
use roctap_generated::Operation;
use roctap_generated::marker::args::{roctxRangeStartA, roctxRangeStop, roctxThreadRangeA};

use super::{record_begin, record_flagged};
use crate::pause;
use crate::thread::{Record, Thread};
use roctap_os::clock;

const REMEMBERED: usize = 4096;

/// The latest ranges that started during a pause, so that their stops are not taken for errors.
static SKIPPED: [AtomicU64; REMEMBERED] = [const { AtomicU64::new(0) }; REMEMBERED];

/// # Safety
/// `message` is null or a C string.
#[inline(always)]
pub unsafe fn push(message: *const c_char) {
    if pause::records_begin(roctxThreadRangeA::INDEX) {
        // SAFETY: the message is null or a C string.
        unsafe { record_begin(roctxThreadRangeA { message }) };
    }
}

#[inline(always)]
pub fn pop() {
    let operation = roctxThreadRangeA::INDEX;
    if pause::records_end(operation) {
        const { assert!(roctxThreadRangeA::INPUT_BYTES == 0) };
        let record = Record {
            kind: Kind::End,
            operation,
            payload_bytes: 0,
            spare_bytes: 0,
        };
        // SAFETY: the record is empty.
        Thread::with(|thread| unsafe { thread.append(record, &[], |_| ()) });
    }
}

/// # Safety
/// `message` is null or a C string.
pub unsafe fn start(message: *const c_char, library: u8, id: u64) {
    let id = unique(library, id);
    if pause::is_recording() {
        // SAFETY: the message is null or a C string.
        unsafe {
            record_flagged(
                roctxRangeStartA { message },
                id,
                Segment::HAS_PROCESS_RANGES,
            )
        };
    } else {
        SKIPPED[id as usize % REMEMBERED].store(id, Relaxed);
    }
}

pub fn stop(library: u8, id: u64) {
    let id = unique(library, id);
    if id == 0 || SKIPPED[id as usize % REMEMBERED].load(Relaxed) != id {
        // The reader pairs by time, and another thread may have started it an instant ago.
        clock::await_earlier_loads();
        // SAFETY: it has no pointers.
        unsafe { record_flagged(roctxRangeStop { id }, (), Segment::HAS_PROCESS_RANGES) };
    }
}

/// Every library counts from 1.
fn unique(library: u8, id: u64) -> u64 {
    id ^ u64::from(library).rotate_right(u8::BITS)
}
