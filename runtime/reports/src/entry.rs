//! What a record is and what it is called. Reports learn both here and nowhere else.

use std::borrow::Cow;
use std::collections::HashMap;

use roctap_reader::schema::{Schema, Style};
use roctap_reader::{Call, Process, Value};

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

    pub fn is_instant(&self) -> bool {
        self.call.operation.style == Style::Event
    }
}

/// What entries of one name share, in all processes.
pub struct Label {
    /// Counts from 0, so that a report can keep what it knows of each label in a [`PerLabel`].
    pub index: usize,
    /// A function's name, or a marker's message.
    pub name: String,
    /// Such as `HSA_CORE_API`.
    pub domain: String,
    /// Such as `hsa_api`: the domains that share a file. Safe in a file name.
    pub family: String,
    /// Whether the entry's first text names it.
    is_named_by_message: bool,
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
    by_name: HashMap<(&'t str, &'t str), usize>,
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
        let known = self.by_name.entry((&table.domain, &operation.name));
        let index = *known.or_insert_with(|| {
            let family = family_of(&table.api);
            self.all.push(Label {
                index: self.all.len(),
                name: operation.name.clone(),
                domain: table.domain.clone(),
                is_named_by_message: family == "marker_api",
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
        if index - self.by_name.len() == MAX_MESSAGE_LABELS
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
