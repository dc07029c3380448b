//! The commonest call: one context hears it, through a callback alone or a buffer alone. It needs
//! no list of listeners, which saves up to half its cost. [`Event`] does the same for any other case.

use core::ffi::c_void;

use super::abi::*;
use super::buffer::Buffer;
use super::callback::Callback;
use super::context::{self, Context, ContextSet};
use super::domain::Domain;
use super::event::{CallRecord, Event};
use super::external;
use super::thread::Thread;

pub struct SingleListener {
    context: &'static Context,
    sink: Sink,
    user_data: u64,
    external: u64,
}

#[derive(Clone, Copy)]
enum Sink {
    Callback(&'static Callback),
    Buffer(&'static Buffer),
}

impl SingleListener {
    #[inline(always)]
    pub fn choose(domain: &Domain, operation: u32, contexts: ContextSet) -> Option<Self> {
        let context = context::members(contexts).next()?;
        if !contexts.is_power_of_two() || context.request(domain.request).is_some() {
            return None;
        }
        let buffer = |kind| context.buffer(kind, operation);
        let sink = match context.callback(domain.callback, operation) {
            Some(callback) if !context.has_buffers() => Sink::Callback(callback),
            None if buffer(domain.extended).is_none() => Sink::Buffer(buffer(domain.buffer)?),
            _ => return None,
        };
        Some(Self {
            context,
            sink,
            user_data: 0,
            external: 0,
        })
    }

    /// # Safety
    /// As for [`Event::notify`].
    #[inline(always)]
    pub unsafe fn enter(&mut self, thread: &Thread, event: &mut Event, payload: *mut c_void) {
        let _in_tools = thread.enter_tools();
        event.identify(thread);
        self.external = external::current(self.context, thread.id());
        match self.sink {
            Sink::Callback(callback) => {
                let phase = ROCPROFILER_CALLBACK_PHASE_ENTER;
                // SAFETY: the payload is the data of the event's kind.
                unsafe { self.call_back(callback, event, phase, payload) };
                self.external = external::current(self.context, thread.id());
            }
            Sink::Buffer(_) => event.start = thread.time.now(),
        }
    }

    /// # Safety
    /// As for [`SingleListener::enter`], and `domain` is the event's.
    #[inline(always)]
    pub unsafe fn exit(
        &mut self,
        thread: &Thread,
        domain: &Domain,
        event: &Event,
        payload: *mut c_void,
    ) {
        let _in_tools = thread.enter_tools();
        // SAFETY: the payload and the domain are the event's.
        unsafe {
            match self.sink {
                Sink::Callback(callback) => {
                    self.call_back(callback, event, ROCPROFILER_CALLBACK_PHASE_EXIT, payload);
                }
                Sink::Buffer(buffer) => self.record(buffer, thread, domain, event),
            }
        }
    }

    /// Kept apart, so that the callback's path saves fewer registers.
    #[inline(never)]
    unsafe fn record(&self, buffer: &Buffer, thread: &Thread, domain: &Domain, event: &Event) {
        let (ids, end) = (event.correlation(self.external), thread.time.now());
        let record = event.call_record::<CallRecord>(domain.buffer, ids, end);
        // SAFETY: the buffer kind of every table has this record.
        unsafe { buffer.write(thread, record, size_of::<CallRecord>()) };
    }

    #[inline(always)]
    unsafe fn call_back(
        &mut self,
        callback: &Callback,
        event: &Event,
        phase: rocprofiler_callback_phase_t,
        payload: *mut c_void,
    ) {
        if !self.context.is_finalized() {
            let record = event.callback_record(self.context, self.external, phase, payload);
            // SAFETY: the payload is that of the event's kind.
            unsafe { callback.invoke(record, &mut self.user_data) };
        }
    }
}
