//! What a record is and what it is called. Reports learn both here and nowhere else.

use std::borrow::Cow;
use std::collections::HashMap;

use roctap_reader::schema::{Operation, Schema, Style};
use roctap_reader::{Call, Ending, Process, Value};

/// A program may put a counter in every message, so only this many get a [`Label`] of their own.
pub const MAX_MESSAGE_LABELS: usize = 2000;
const MAX_MESSAGE_LABEL_BYTES: usize = 4 << 20;

/// One call, scope or event.
pub struct Entry<'a, 't> {
    pub label: &'a Label,
    /// The name, if it is a message that has no label of its own.
    pub message: Option<Cow<'a, str>>,
    pub call: &'a Call<'t>,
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
    pub fn unusual_ending(&self) -> Option<&'static str> {
        match self.call.ending {
            Ending::Returned => None,
            Ending::Unwound => Some("unwound"),
            Ending::Implied => Some("end implied"),
            Ending::InFlight => Some("in flight"),
            Ending::Unknown => Some("end not recorded"),
        }
    }

    pub fn is_instant(&self) -> bool {
        self.call.operation.style == Style::Event
    }
}

/// What entries of one name share, in all processes with one schema.
pub struct Label {
    /// Counts from 0, so that a report can keep what it knows of each label in a [`PerLabel`].
    pub index: usize,
    /// A function's name, or a marker's message.
    pub name: String,
    /// Such as `HSA_CORE_API`.
    pub domain: String,
    /// The domain's [number](kind_of).
    pub kind: usize,
    /// Such as `hsa_api`: the domains that share a file. Safe in a file name.
    pub family: String,
    is_message: bool,
    /// Whether the entry's first text names it.
    is_named_by_message: bool,
}

/// The domains in the order of `rocprofiler_buffer_tracing_kind_t`.
pub const KINDS: [&str; 33] = [
    "NONE",
    "HSA_CORE_API",
    "HSA_AMD_EXT_API",
    "HSA_IMAGE_EXT_API",
    "HSA_FINALIZE_EXT_API",
    "HIP_RUNTIME_API",
    "HIP_COMPILER_API",
    "MARKER_CORE_API",
    "MARKER_CONTROL_API",
    "MARKER_NAME_API",
    "MEMORY_COPY",
    "KERNEL_DISPATCH",
    "SCRATCH_MEMORY",
    "CORRELATION_ID_RETIREMENT",
    "RCCL_API",
    "OMPT",
    "MEMORY_ALLOCATION",
    "RUNTIME_INITIALIZATION",
    "ROCDECODE_API",
    "ROCJPEG_API",
    "HIP_STREAM",
    "HIP_RUNTIME_API_EXT",
    "HIP_COMPILER_API_EXT",
    "ROCDECODE_API_EXT",
    "KFD_EVENT_PAGE_MIGRATE",
    "KFD_EVENT_PAGE_FAULT",
    "KFD_EVENT_QUEUE",
    "KFD_EVENT_UNMAP_FROM_GPU",
    "KFD_EVENT_DROPPED_EVENTS",
    "KFD_PAGE_MIGRATE",
    "KFD_PAGE_FAULT",
    "KFD_QUEUE",
    "MARKER_CORE_RANGE_API",
];

/// rocprofv3's number for the domain of a table. Domains that it lacks come after its own.
pub fn kind_of(schema: &Schema, table: usize) -> usize {
    let known = KINDS
        .iter()
        .position(|kind| *kind == schema.tables[table].domain);
    known.unwrap_or(KINDS.len() + table)
}

fn family_of(api: &str) -> String {
    match api {
        "ompt" => api.to_owned(),
        "rocprofsys" => "marker_api".to_owned(),
        _ => api.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_") + "_api",
    }
}

/// Gives out labels. It borrows from the trace that it is used on.
#[derive(Default)]
pub struct Labels<'t> {
    all: Vec<Label>,
    operations: HashMap<*const Operation, usize>,
    /// The schema of the latest process, and the label of each of its operations met so far.
    schema: Option<&'t Schema>,
    by_operation: Vec<Option<usize>>,
    /// For an operation's label, those of its messages.
    by_message: HashMap<usize, HashMap<String, usize>>,
    message_bytes: usize,
    /// Whether some message got no label.
    pub(crate) has_overflowed: bool,
}

impl<'t> Labels<'t> {
    #[inline]
    pub fn entry<'a>(&'a mut self, call: &'a Call<'t>) -> Entry<'a, 't> {
        self.turn_to(call.process);
        let mut index = match self.by_operation[call.operation_index] {
            Some(index) => index,
            None => self.add_operation(call),
        };
        let mut message = None;
        if self.all[index].is_named_by_message
            && let Some(text) = message_of(call)
        {
            match self.for_message(index, &text) {
                Some(own) => index = own,
                None => message = Some(text),
            }
        }
        Entry {
            label: &self.all[index],
            message,
            call,
        }
    }

    #[inline]
    fn turn_to(&mut self, process: &'t Process) {
        let schema = process.schema();
        if !self.schema.is_some_and(|it| std::ptr::eq(it, schema)) {
            self.schema = Some(schema);
            self.by_operation = vec![None; schema.operations.len()];
        }
    }

    #[cold]
    fn add_operation(&mut self, call: &Call<'t>) -> usize {
        let (table, operation) = (call.table(), call.operation);
        let known = self.operations.entry(operation);
        let index = *known.or_insert_with(|| {
            let family = family_of(&table.api);
            self.all.push(Label {
                index: self.all.len(),
                name: operation.name.clone(),
                domain: table.domain.clone(),
                kind: kind_of(call.process.schema(), operation.table),
                is_message: false,
                is_named_by_message: call.is_marker(),
                family,
            });
            self.all.len() - 1
        });
        self.by_operation[call.operation_index] = Some(index);
        index
    }

    fn for_message(&mut self, operation: usize, message: &str) -> Option<usize> {
        let known = self.by_message.entry(operation).or_default();
        if let Some(&index) = known.get(message) {
            return Some(index);
        }
        let index = self.all.len();
        if index - self.operations.len() == MAX_MESSAGE_LABELS
            || self.message_bytes + message.len() > MAX_MESSAGE_LABEL_BYTES
        {
            self.has_overflowed = true;
            return None;
        }
        self.message_bytes += message.len();
        known.insert(message.to_owned(), index);
        self.all.push(Label {
            index,
            name: message.to_owned(),
            domain: self.all[operation].domain.clone(),
            family: self.all[operation].family.clone(),
            kind: self.all[operation].kind,
            is_message: true,
            is_named_by_message: false,
        });
        Some(index)
    }
}

/// A marker with a null or empty message goes by its function's name.
fn message_of<'a>(call: &'a Call) -> Option<Cow<'a, str>> {
    let text = call.arguments().find_map(|argument| match argument.value {
        Value::Text(text) => Some(text),
        _ => None,
    })?;
    (!text.bytes.is_empty()).then(|| text.to_string_lossy())
}

/// What a report keeps for each label that it has met.
pub struct PerLabel<T>(Vec<Option<T>>);

impl<T> Default for PerLabel<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> PerLabel<T> {
    #[inline]
    pub fn slot(&mut self, label: &Label) -> &mut Option<T> {
        if self.0.len() <= label.index {
            self.0.resize_with(label.index + 1, || None);
        }
        &mut self.0[label.index]
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }
}
