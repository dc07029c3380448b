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
use crate::process::Process;
use crate::ring::open_ranges;
use crate::run;
use crate::thread::{Record, Thread};
use roctap_os::clock;

/// The ranges that started during a pause, so that their stops are not taken for errors. Each word
/// has a bit for 32 IDs in a row, and above those a tag that tells which IDs they are. That is
/// enough for as many open ranges as a report follows. Pages that stay untouched cost nothing.
static SKIPPED: [AtomicU64; 1 << 17] = [const { AtomicU64::new(0) }; _];

/// The word for a unique ID, that word's tag, and the ID's bit.
fn place_of(id: u64) -> (&'static AtomicU64, u64, u64) {
    let (group, library) = (id / 32, id >> (u64::BITS - u8::BITS));
    let word = &SKIPPED[(group + library * (SKIPPED.len() as u64 / 8)) as usize % SKIPPED.len()];
    (
        word,
        ((group / SKIPPED.len() as u64) << 8 | library) << 32,
        1 << (id % 32),
    )
}

const TAG: u64 = !0 << 32;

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
        if let Some(run) = run::with_ring()
            && !open_ranges::add(id, this_thread())
        {
            run.note(format_args!("more ranges were started and not stopped than a ring remembers, so old ones may be missing"));
        }
        let (call, flag) = (roctxRangeStartA { message }, Segment::HAS_PROCESS_RANGES);
        // SAFETY: the message is null or a C string.
        Thread::with(|thread| unsafe { record_flagged(thread, call, id, flag) });
    } else {
        let (word, tag, bit) = place_of(id);
        word.update(Relaxed, Relaxed, |old| {
            bit | if old & TAG == tag { old } else { tag }
        });
    }
}

pub fn stop(library: u8, id: u64) {
    let id = unique(library, id);
    let (word, tag, bit) = place_of(id);
    if word.load(Relaxed) & (TAG | bit) != tag | bit {
        // The reader pairs by time, and another thread may have started it an instant ago.
        clock::await_earlier_loads();
        // SAFETY: it has no pointers.
        Thread::with(|thread| unsafe {
            record_flagged(
                thread,
                roctxRangeStop { id },
                (),
                Segment::HAS_PROCESS_RANGES,
            )
        });
        // The ring may then keep its start for longer than this record.
        if let Some(run) = run::with_ring()
            && open_ranges::remove(id) != Some(this_thread())
        {
            Process::current(run)
                .ok()
                .and_then(Process::storage)
                .inspect(|it| it.note_foreign_stop());
        }
    }
}

/// No two threads that live at one time have the same, and it takes no system call.
fn this_thread() -> usize {
    Thread::with(|thread| core::ptr::from_ref(thread) as usize)
}

/// Every library counts from 1.
fn unique(library: u8, id: u64) -> u64 {
    id ^ u64::from(library).rotate_right(u8::BITS)
}
