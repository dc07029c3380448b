//! One occurrence of any kind, and the contexts that hear of it.

mod work;

use core::ffi::c_void;

use smallvec::SmallVec;

pub use self::work::Origin;
use super::abi::*;
use super::callback::Callback;
use super::context::{self, Context, ContextSet};
use super::domain::Domain;
use super::thread::{self, Thread};
use super::{correlation, external};

/// The buffer record of a function call. HSA, HIP and ROCTx share it, and others begin with it.
pub type CallRecord = rocprofiler_buffer_tracing_hsa_api_record_t;

struct Listener {
    context: &'static Context,
    callback: Option<&'static Callback>,
    user_data: u64,
    external: u64,
}

/// The listeners are chosen once, so a context that stops meanwhile still hears the end.
/// An event may be kept, and finished on another thread.
pub struct Event {
    domain: &'static Domain,
    operation: u32,
    /// The thread on which it began.
    pub thread_id: u64,
    pub id: u64,
    pub ancestor: u64,
    pub start: u64,
    buffered: bool,
    /// Only more listeners than fit here make a call allocate.
    listeners: SmallVec<[Listener; 8]>,
}

impl Event {
    /// An event with no listeners and no ID yet.
    #[inline(always)]
    pub fn new(domain: &'static Domain, operation: u32) -> Self {
        Self {
            domain,
            operation,
            thread_id: 0,
            id: 0,
            ancestor: 0,
            start: 0,
            buffered: false,
            listeners: SmallVec::new(),
        }
    }

    /// An event of this thread without a correlation ID, for the started contexts `among` these
    /// that ask for it, if there is one.
    pub fn gather(domain: &'static Domain, operation: u32, among: ContextSet) -> Option<Self> {
        let contexts = among & context::active() & context::interested(domain, operation);
        (contexts != 0).then(|| {
            let (mut event, thread) = (Self::new(domain, operation), thread::current());
            let _in_tools = thread.enter_tools();
            event.address(thread, contexts);
            event
        })
    }

    /// Calls each listener's callback.
    ///
    /// # Safety
    /// `payload` points to this kind's callback data.
    pub unsafe fn notify(&mut self, phase: rocprofiler_callback_phase_t, payload: *mut c_void) {
        let _in_tools = thread::current().enter_tools();
        // SAFETY: the payload is this kind's data, and the guard is held.
        unsafe { self.call_back(phase, payload) }
    }

    /// Writes a record to each listener's buffer for `kind`.
    ///
    /// # Safety
    /// `R` is the SDK's record for `kind`, with its `size` and `kind` set.
    pub unsafe fn record<R: Copy>(
        &self,
        kind: rocprofiler_buffer_tracing_kind_t,
        make: impl Fn(rocprofiler_correlation_id_t) -> R,
    ) {
        let thread = thread::current();
        let _in_tools = thread.enter_tools();
        // SAFETY: `R` is this kind's record, and the guard is held.
        unsafe { self.write(thread, kind, make) }
    }

    /// Begins a call or scope: takes an ID, makes it the thread's innermost, and calls back.
    /// [`Event::close`] must follow.
    ///
    /// # Safety
    /// As for [`Event::notify`].
    #[inline(always)]
    pub(super) unsafe fn open(
        &mut self,
        thread: &Thread,
        contexts: ContextSet,
        phase: rocprofiler_callback_phase_t,
        payload: *mut c_void,
    ) {
        let in_tools = thread.enter_tools();
        self.identify(thread);
        if self.address(thread, contexts) {
            // SAFETY: the payload is this kind's data, and the guard is held.
            unsafe { self.call_back(phase, payload) };
            self.reread_external_ids();
        }
        drop(in_tools);
        self.start = self.end_time(thread);
    }

    /// A callback may have pushed an ID, which then holds for the rest of the event.
    #[inline(always)]
    pub fn reread_external_ids(&mut self) {
        for listener in &mut self.listeners {
            if listener.context.request(self.domain.request).is_none() {
                listener.external = external::current(listener.context, self.thread_id);
            }
        }
    }

    /// Gives it the next ID, and makes that the thread's innermost.
    #[inline(always)]
    pub(super) fn identify(&mut self, thread: &Thread) {
        self.id = correlation::issue();
        self.ancestor = thread.innermost_open();
        thread.innermost.set(self.id);
        self.thread_id = thread.id();
    }

    /// The time now, if any listener will see it.
    #[inline(always)]
    pub(super) fn end_time(&self, thread: &Thread) -> u64 {
        if self.buffered { thread.time.now() } else { 0 }
    }

    /// Makes the ancestor the thread's innermost again, and lets the ID retire.
    #[inline(always)]
    pub(super) fn close(&self, thread: &Thread) {
        self.leave(thread);
        correlation::close(thread, self.id);
    }

    #[inline(always)]
    pub(super) fn leave(&self, thread: &Thread) {
        // Ranges need not nest, nor end on the thread where they began.
        if thread.innermost.get() == self.id {
            thread.innermost.set(self.ancestor);
        }
    }

    /// Chooses the listeners and their external IDs. Tells whether any has a callback.
    #[inline(always)]
    fn address(&mut self, thread: &Thread, contexts: ContextSet) -> bool {
        let (domain, operation) = (self.domain, self.operation);
        let mut calls_back = false;
        self.thread_id = thread.id();
        for context in context::members(contexts) {
            let callback = context.callback(domain.callback, operation);
            calls_back |= callback.is_some();
            self.buffered |= context.has_buffers();
            let external = self.external_id(context);
            self.listeners.push(Listener {
                context,
                callback,
                user_data: 0,
                external,
            });
        }
        if !contexts.is_power_of_two() {
            self.order_listeners();
        }
        calls_back
    }

    #[inline(never)]
    fn order_listeners(&mut self) {
        // A context may restart meanwhile, and the library's sort may panic on a key that changes.
        for placed in 1..self.listeners.len() {
            for at in (0..placed).rev() {
                let order = |at: usize| self.listeners[at].context.start_order();
                if order(at) > order(at + 1) {
                    self.listeners.swap(at, at + 1);
                }
            }
        }
    }

    #[inline(always)]
    fn external_id(&self, context: &Context) -> u64 {
        let requested = self.requested_id(context);
        requested.unwrap_or_else(|| external::current(context, self.thread_id))
    }

    #[inline(always)]
    fn requested_id(&self, context: &Context) -> Option<u64> {
        if let Some(request) = context.request(self.domain.request)
            && let Some(function) = request.function
            && !context.is_finalized()
        {
            let mut answer = rocprofiler_user_data_t { value: 0 };
            let (kind, operation) = (self.domain.request, self.operation as i32);
            let (thread, id, data) = (self.thread_id, self.id, request.data.0);
            // SAFETY: the tool gave the function for this, and any bits are a valid `value`.
            unsafe {
                if function(thread, context.id, kind, operation, id, &mut answer, data) == 0 {
                    return Some(answer.value);
                }
            }
        }
        None
    }

    /// [`Event::notify`] for a caller that holds the thread's `InTools` guard.
    #[inline(always)]
    pub(super) unsafe fn call_back(
        &mut self,
        phase: rocprofiler_callback_phase_t,
        payload: *mut c_void,
    ) {
        for at in 0..self.listeners.len() {
            let Listener {
                context,
                callback,
                external,
                ..
            } = self.listeners[at];
            if let Some(callback) = callback.filter(|_| !context.is_finalized()) {
                let record = self.callback_record(context, external, phase, payload);
                // SAFETY: the tool gave the function for this kind, and the caller its payload.
                unsafe { callback.invoke(record, &mut self.listeners[at].user_data) };
            }
        }
    }

    #[inline(always)]
    pub(super) fn callback_record(
        &self,
        context: &Context,
        external: u64,
        phase: rocprofiler_callback_phase_t,
        payload: *mut c_void,
    ) -> rocprofiler_callback_tracing_record_t {
        rocprofiler_callback_tracing_record_t {
            context_id: context.id,
            thread_id: self.thread_id,
            correlation_id: self.correlation(external),
            kind: self.domain.callback,
            operation: self.operation as i32,
            phase,
            payload,
        }
    }

    /// [`Event::record`] for a caller that holds the thread's `InTools` guard.
    #[inline(always)]
    pub(super) unsafe fn write<R: Copy>(
        &self,
        thread: &Thread,
        kind: rocprofiler_buffer_tracing_kind_t,
        make: impl Fn(rocprofiler_correlation_id_t) -> R,
    ) {
        // SAFETY: the whole of `R` is the kind's record.
        unsafe { self.write_first(thread, kind, size_of::<R>(), make) }
    }

    /// [`Event::write`] for a kind whose record is the first `bytes` of `R`.
    #[inline(always)]
    pub(super) unsafe fn write_first<R: Copy>(
        &self,
        thread: &Thread,
        kind: rocprofiler_buffer_tracing_kind_t,
        bytes: usize,
        make: impl Fn(rocprofiler_correlation_id_t) -> R,
    ) {
        if !self.buffered {
            return;
        }
        for listener in &self.listeners {
            if let Some(buffer) = listener.context.buffer(kind, self.operation) {
                // SAFETY: the first `bytes` of `R` are this kind's record.
                unsafe { buffer.write(thread, make(self.correlation(listener.external)), bytes) };
            }
        }
    }

    /// The record of this event as a call, or the first part of a longer record `R`.
    #[inline(always)]
    pub fn call_record<R>(
        &self,
        kind: rocprofiler_buffer_tracing_kind_t,
        correlation_id: rocprofiler_correlation_id_t,
        end: u64,
    ) -> CallRecord {
        CallRecord {
            size: size_of::<R>() as u64,
            kind,
            operation: self.operation as i32,
            correlation_id,
            start_timestamp: self.start,
            end_timestamp: end,
            thread_id: self.thread_id,
        }
    }

    #[inline(always)]
    pub(super) fn correlation(&self, external: u64) -> rocprofiler_correlation_id_t {
        rocprofiler_correlation_id_t {
            internal: self.id,
            external: rocprofiler_user_data_t { value: external },
            ancestor: self.ancestor,
        }
    }
}
