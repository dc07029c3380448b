//! A call, a range or an event on the host, with its name.

use std::borrow::Cow;
use std::sync::Arc;

use roctap_reader::schema::Style;
use roctap_reader::{Call, Ending};

use crate::labels::Label;
use crate::openmp::OpenMpEvent;
use crate::stacks::{Stack, Stacks};
use crate::stream_ids::StreamIds;

pub struct Entry<'a, 't> {
    pub label: &'a Label,
    /// The name, if it is a message that has no label of its own.
    pub message: Option<Cow<'a, str>>,
    pub call: &'a Call<'t>,
    pub(crate) streams: &'a StreamIds,
    pub(crate) stacks: &'a Stacks,
}

impl Entry<'_, '_> {
    pub fn name(&self) -> &str {
        self.message.as_deref().unwrap_or(&self.label.name)
    }

    /// Whether its name is a text of the program's, and not a function's.
    pub fn is_message(&self) -> bool {
        self.message.is_some() || self.label.is_message
    }

    /// How it ended, unless it simply returned.
    #[inline]
    pub fn unusual_ending(&self) -> Option<&'static str> {
        match self.call.ending {
            Ending::Returned => None,
            Ending::Unwound => Some("unwound"),
            Ending::Implied => Some("end implied"),
            Ending::InFlight => Some("in flight"),
            Ending::Unknown => Some("end not recorded"),
        }
    }

    /// That of the stream which the call works on. Streams have numbers only if GPU activity is traced.
    #[inline]
    pub fn stream_id(&self) -> Option<u64> {
        let handle = self.call.number(self.call.operation.stream?)?;
        self.streams.at(handle, self.call.start)
    }

    #[inline]
    pub fn stack(&self) -> Option<Arc<Stack>> {
        self.stacks.get(self.call.process, self.call.stack_id())
    }

    pub fn is_instant(&self) -> bool {
        self.call.operation.style == Style::Event
    }

    pub fn openmp_event(&self) -> Option<OpenMpEvent> {
        self.label.openmp?.decode(self.call)
    }
}
