//! The recorder's end of the generated wrappers.

use core::ffi::c_void;
use core::ptr::NonNull;

use roctap_format::record::MAX_OPERATIONS;
use roctap_generated::{OPERATION_COUNT, Operation, Style, Tracer};

use super::markers::{self, Meaning};
use super::pause;
use super::records::{record_call, record_notice};
use super::thread::Thread;
use roctap_intercept::originals::Originals;

const _: () = assert!(
    OPERATION_COUNT <= MAX_OPERATIONS,
    "too many operations for the trace format"
);

pub static ORIGINALS: Originals = Originals::new();

pub struct Recorder;

impl Tracer for Recorder {
    const HAS_BYPASS: bool = true;

    #[inline(always)]
    fn bypass<O: Operation>() -> Option<NonNull<c_void>> {
        let is_plain_call =
            const { matches!(O::STYLE, Style::Call) && Meaning::of(O::INDEX).is_none() };
        (is_plain_call && pause::is_off()).then(|| ORIGINALS.get(O::INDEX))?
    }

    fn wants(index: usize) -> bool {
        markers::needs_wrapper(index)
    }

    fn keep_original(index: usize, function: NonNull<c_void>) {
        ORIGINALS.set(index, Some(function));
    }

    fn notice(table: *mut c_void, found: roctap_generated::raw_table::Found) {
        super::table_log::write(table, found);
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
            } else if pause::begins_call(O::INDEX) {
                return Thread::with(|thread| record_call(thread, arguments, forward));
            }
            forward()
        }
    }
}
