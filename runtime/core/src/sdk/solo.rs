//! The commonest call: one context hears it, through a callback alone. It needs no list of
//! listeners and no clock, which halves its cost. [`Event`] does the same for any other case.

use core::ffi::c_void;

use super::abi::*;
use super::context::{self, Callback, Context, ContextSet};
use super::domain::Domain;
use super::event::Event;
use super::external;
use super::thread::Thread;

pub struct Solo {
    context: &'static Context,
    callback: &'static Callback,
    user_data: u64,
    external: u64,
}

impl Solo {
    #[inline(always)]
    pub fn choose(domain: &Domain, operation: u32, contexts: ContextSet) -> Option<Self> {
        let context = context::members(contexts).next()?;
        if !contexts.is_power_of_two()
            || context.has_buffers()
            || context.request(domain.request).is_some()
        {
            return None;
        }
        let callback = context.callback(domain.callback, operation)?;
        Some(Self {
            context,
            callback,
            user_data: 0,
            external: 0,
        })
    }

    /// # Safety
    /// As for [`Event::notify`], and the caller holds the thread's visit.
    #[inline(always)]
    pub unsafe fn enter(&mut self, thread: &Thread, event: &mut Event, payload: *mut c_void) {
        event.identify(thread);
        self.external = external::current(self.context, thread.id());
        // SAFETY: the caller's promise.
        unsafe { self.call_back(event, ROCPROFILER_CALLBACK_PHASE_ENTER, payload) };
        self.external = external::current(self.context, thread.id());
    }

    /// # Safety
    /// As for [`Solo::enter`].
    #[inline(always)]
    pub unsafe fn call_back(
        &mut self,
        event: &Event,
        phase: rocprofiler_callback_phase_t,
        payload: *mut c_void,
    ) {
        if !self.context.is_finalized() {
            let record = event.callback_record(self.context, self.external, phase, payload);
            // SAFETY: the caller's promise.
            unsafe { self.callback.invoke(record, &mut self.user_data) };
        }
    }
}
