//! Tells the tools of one call, as it begins and as it ends.

use core::ffi::c_void;

use roctap_generated::Operation;

use super::abi::*;
use super::context::ContextSet;
use super::domain::{self, Domain};
use super::event::{CallRecord, Event};
use super::extended;
use super::payload::Payload;
use super::single_listener::SingleListener;
use super::thread::{self, Thread};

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
        single: None,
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
    single: Option<SingleListener>,
    entered: bool,
    /// The index of its operation, if that has text parameters.
    with_strings: Option<usize>,
}

impl Call {
    #[inline(never)]
    unsafe fn enter(&mut self, operation: u32, contexts: ContextSet) {
        self.single = SingleListener::choose(self.domain, operation, contexts);
        // SAFETY: the caller filled the payload for this domain.
        unsafe {
            let Some(single) = &mut self.single else {
                return self.enter_all(contexts);
            };
            single.enter(self.thread, &mut self.event, self.payload);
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
        let Some(single) = &mut self.single else {
            return self.exit_all();
        };
        // SAFETY: the payload is this domain's.
        unsafe { single.exit(self.thread, self.domain, &self.event, self.payload) };
    }

    #[inline(never)]
    fn exit_all(&mut self) {
        let end = self.event.end_time(self.thread);
        let _in_tools = self.thread.enter_tools();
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
