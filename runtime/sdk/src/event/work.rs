//! Events for work that a call sets off, such as a kernel. They carry that call's IDs.

use smallvec::SmallVec;

use super::Event;
use crate::context::{self, ContextSet};
use crate::correlation::{self, Hold};
use crate::domain::Domain;
use crate::{external, thread};

/// What a thread was doing, for work that another thread or a later call passes on.
pub struct Origin {
    thread_id: u64,
    call: Option<Hold>,
    contexts: ContextSet,
    /// The external ID of each context.
    externals: SmallVec<[u64; 2]>,
}

impl Origin {
    pub fn has_no_listener(&self) -> bool {
        self.contexts == 0
    }

    pub fn here(contexts: ContextSet) -> Self {
        let thread_id = thread::current().id();
        let external = |context| external::current(context, thread_id);
        Self {
            thread_id,
            call: (correlation::innermost() != 0).then(Hold::innermost),
            contexts,
            externals: context::members(contexts).map(external).collect(),
        }
    }
}

impl Event {
    /// As [`Event::gather`] without an ID, for a caller that knows the contexts.
    pub fn uncorrelated(domain: &'static Domain, operation: u32, contexts: ContextSet) -> Self {
        let (mut event, thread) = (Self::new(domain, operation), thread::current());
        let _in_tools = thread.enter_tools();
        event.address(thread, contexts);
        event
    }

    /// Work of this thread's innermost call. Its ID retires once the hold is dropped.
    pub fn of_work(domain: &'static Domain, operation: u32, contexts: ContextSet) -> (Self, Hold) {
        let (mut event, thread) = (Self::new(domain, operation), thread::current());
        let (hold, _in_tools) = (Hold::innermost(), thread.enter_tools());
        event.id = hold.id();
        event.address(thread, contexts);
        (event, hold)
    }

    pub fn of_deferred_work(
        domain: &'static Domain,
        operation: u32,
        origin: &Origin,
    ) -> (Self, Hold) {
        let hold = origin.call.as_ref().map_or_else(Hold::fresh, Hold::clone);
        let (mut event, _in_tools) = (
            Self::new(domain, operation),
            thread::current().enter_tools(),
        );
        (event.id, event.thread_id) = (hold.id(), origin.thread_id);
        for (context, &pushed) in context::members(origin.contexts).zip(&origin.externals) {
            let external = event.requested_id(context).unwrap_or(pushed);
            let callback = context.callback(domain.callback, operation);
            event.buffered |= context.has_buffers();
            event.listeners.push(super::Listener {
                context,
                callback,
                user_data: 0,
                external,
            });
        }
        event.order_listeners();
        (event, hold)
    }

    /// Goes on as another operation of its kind, with the same listeners and their user data.
    pub fn turn_to(&mut self, operation: u32) {
        self.operation = operation;
        for listener in &mut self.listeners {
            listener.callback = listener.context.callback(self.domain.callback, operation);
        }
    }
}
