//! The SDK's end of the generated wrappers.

use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ptr::NonNull;
use core::sync::atomic::{AtomicU64, Ordering::*};

use roctap_generated::{OPERATION_COUNT, Operation, Style, Tracer};

use super::abi::*;
use super::context::{self, ContextSet};
use super::domain::{self, Domain};
use super::event::{CallRecord, Event};
use super::solo::Solo;
use super::thread::{self, Thread};
use super::{extended, markers, ompt};
use roctap_intercept::originals::Originals;

pub static ORIGINALS: Originals = Originals::new();
/// For each operation, the contexts that ask for it.
static INTERESTED: [AtomicU64; OPERATION_COUNT] = [const { AtomicU64::new(0) }; OPERATION_COUNT];

pub(super) fn configured() {
    for domain in domain::ALL {
        for (id, index) in domain.table_operations() {
            INTERESTED[index].store(context::interested(domain, id), Relaxed);
        }
    }
}

#[inline(always)]
pub(super) fn interested(index: usize) -> ContextSet {
    INTERESTED
        .get(index)
        .map_or(0, |contexts| contexts.load(Relaxed))
}

pub struct Sdk;

impl Tracer for Sdk {
    fn wants(index: usize) -> bool {
        interested(index) | markers::range_operation(index).map_or(0, interested) != 0
    }

    fn keep_original(index: usize, function: NonNull<c_void>) {
        ORIGINALS.set(index, Some(function));
    }

    #[inline(always)]
    unsafe fn trace<O: Operation>(arguments: O) -> O::Result {
        // SAFETY: the caller's promise.
        unsafe {
            if const { markers::range_operation(O::INDEX).is_some() } {
                return markers::trace(arguments, || trace_in_own_domain(arguments));
            }
            trace_in_own_domain(arguments)
        }
    }
}

#[inline(always)]
unsafe fn trace_in_own_domain<O: Operation>(arguments: O) -> O::Result {
    let contexts = context::active() & interested(O::INDEX);
    // SAFETY: the arguments are the program's own, and the original is this operation's.
    unsafe {
        let forward = |arguments| ORIGINALS.forward(arguments);
        match const { domain::of_table(O::TABLE) } {
            Some(_) if O::STYLE != Style::Call => ompt::trace(&arguments, contexts),
            Some(_) if contexts != 0 => return call(arguments, contexts, forward),
            _ => {}
        }
        forward(arguments)
    }
}

/// Room for the callback data of any table: its size, the arguments, and a result further on.
#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct Payload([MaybeUninit<u64>; domain::LARGEST_PAYLOAD / 8]);

impl Payload {
    pub const ARGUMENTS: usize = 8;

    pub const fn new() -> Self {
        Self([MaybeUninit::uninit(); _])
    }

    pub fn as_pointer(&mut self) -> *mut c_void {
        self.0.as_mut_ptr().cast()
    }

    /// Every byte that the arguments leave is zero.
    #[inline(always)]
    pub fn fill<A: Copy>(&mut self, domain: &Domain, arguments: &A) -> *mut c_void {
        const { assert!(Self::ARGUMENTS + size_of::<A>() <= size_of::<Self>()) };
        let start = self.0.as_mut_ptr().cast::<u8>();
        // SAFETY: the arguments fit, as asserted, and no domain's payload is larger than this.
        unsafe {
            start.write_bytes(0, domain.payload.size);
            start.cast::<u64>().write(domain.payload.size as u64);
            start
                .add(Self::ARGUMENTS)
                .cast::<A>()
                .write_unaligned(*arguments);
        }
        start.cast()
    }
}

/// Kept apart, so that a wrapper whose contexts are stopped needs no stack frame.
#[inline(never)]
pub(super) unsafe fn call<O: Operation>(
    arguments: O,
    contexts: ContextSet,
    forward: impl FnOnce(O) -> O::Result,
) -> O::Result {
    let Some(domain) = (const { domain::of_table(O::TABLE) }) else {
        unreachable!()
    };
    let mut storage = Payload::new();
    let payload = storage.fill(domain, &arguments);
    let thread = thread::current();
    let mut call = Call {
        event: Event::new(domain, O::ID),
        domain,
        thread,
        payload,
        solo: None,
        entered: false,
        with_strings: (size_of::<O::Texts>() > 0).then_some(O::INDEX),
    };
    // SAFETY: the payload is this domain's, with room for the result. Tools get a copy of the
    // arguments, so the original receives the program's own.
    unsafe {
        call.enter(O::ID, contexts);
        let result = forward(arguments);
        payload
            .byte_add(domain.payload.result)
            .cast::<O::Result>()
            .write_unaligned(result);
        call.exit();
        result
    }
}

/// A traced call in flight. It is left properly even when an exception passes through.
struct Call {
    event: Event,
    domain: &'static Domain,
    thread: &'static Thread,
    payload: *mut c_void,
    solo: Option<Solo>,
    entered: bool,
    /// The index of its operation, if that has text parameters.
    with_strings: Option<usize>,
}

impl Call {
    #[inline(never)]
    unsafe fn enter(&mut self, operation: u32, contexts: ContextSet) {
        self.solo = Solo::choose(self.domain, operation, contexts);
        // SAFETY: the caller filled the payload for this domain.
        unsafe {
            let Some(solo) = &mut self.solo else {
                return self.enter_all(contexts);
            };
            solo.enter(self.thread, &mut self.event, self.payload);
        }
        self.entered = true;
    }

    #[inline(never)]
    unsafe fn enter_all(&mut self, contexts: ContextSet) {
        let phase = ROCPROFILER_CALLBACK_PHASE_ENTER;
        // SAFETY: the caller filled the payload for this domain.
        unsafe { self.event.open(self.thread, contexts, phase, self.payload) };
        self.entered = true;
    }

    #[inline(never)]
    fn exit(&mut self) {
        self.entered = false;
        let Some(solo) = &mut self.solo else {
            return self.exit_all();
        };
        // SAFETY: the payload is this domain's.
        unsafe { solo.exit(self.thread, self.domain, &self.event, self.payload) };
    }

    #[inline(never)]
    fn exit_all(&mut self) {
        let end = self.event.end_time(self.thread);
        let _visit = self.thread.visit_tools();
        // SAFETY: the payload is this domain's, and its buffer kind has the common record.
        unsafe {
            self.event
                .call_back(ROCPROFILER_CALLBACK_PHASE_EXIT, self.payload);
            let kind = self.domain.buffer;
            let record = |id| self.event.call_record::<CallRecord>(kind, id, end);
            self.event.write(self.thread, kind, record);
            if self.domain.extended != ROCPROFILER_BUFFER_TRACING_NONE {
                extended::write(
                    &self.event,
                    self.thread,
                    self.domain,
                    self.payload,
                    self.with_strings,
                    end,
                );
            }
        }
    }
}

impl Drop for Call {
    #[inline(always)]
    fn drop(&mut self) {
        if self.entered {
            self.exit();
        }
        self.event.close(self.thread);
    }
}
