//! Numbers the names in a trace, so that a report looks a name up by position and not by text.

use std::borrow::Cow;
use std::collections::HashMap;

use roctap_catalog::{EFFECTS, Effect, TABLES};
use roctap_reader::{Call, Value};

use crate::domains::{self, Domain};
use crate::kinds::Kind;
use crate::openmp::OpenMpDecoder;
use crate::stacks::Stacks;

/// A program may put a counter in every message, so only this many get a [`Label`] of their own.
pub const MAX_MESSAGE_LABELS: usize = 2000;
pub const MAX_MESSAGE_LABEL_BYTES: usize = 4 << 20;

/// What the entries or the work of one name share.
#[derive(Clone)]
pub struct Label {
    /// Counts from 0 in each model, so that a report can keep a [`PerLabel`].
    pub index: usize,
    /// A function's name, a marker's message, a kernel's name, or an operation such as a copy's.
    pub name: String,
    pub domain: Domain,
    pub is_openmp: bool,
    /// Whether it is of the calls that `-r` leaves out, which higher runtimes also make for themselves.
    pub is_system: bool,
    pub effect: Option<Effect>,
    pub(crate) is_message: bool,
    pub(crate) openmp: Option<OpenMpDecoder>,
}

#[derive(Default)]
pub(crate) struct Labels {
    all: Vec<Label>,
    /// For an operation's label, those of its messages.
    by_message: HashMap<usize, HashMap<String, usize>>,
    messages: usize,
    message_bytes: usize,
    /// The ranks of a job mostly run the same kernels.
    by_work: HashMap<(Kind, String), usize>,
    pub stacks: Stacks,
}

impl Labels {
    #[inline]
    pub fn get(&self, index: usize) -> &Label {
        &self.all[index]
    }

    #[cold]
    pub fn add_operation(&mut self, call: &Call, openmp: Option<OpenMpDecoder>) -> usize {
        self.all.push(Label {
            index: self.all.len(),
            name: call.operation.name.clone(),
            domain: Domain::of_table(call.process.schema(), call.operation.table),
            is_openmp: domains::is_openmp(call.table()),
            is_system: TABLES
                .iter()
                .any(|it| it.domain == call.table().domain && !it.is_runtime),
            effect: EFFECTS
                .iter()
                .find(|it| it.0 == call.operation.name)
                .map(|it| it.1),
            is_message: false,
            openmp,
        });
        self.all.len() - 1
    }

    /// `operation` is the label of the marker's function.
    pub fn for_message(&mut self, operation: usize, message: &str) -> Option<usize> {
        let known = self.by_message.entry(operation).or_default();
        if let Some(&index) = known.get(message) {
            return Some(index);
        }
        if self.messages == MAX_MESSAGE_LABELS
            || self.message_bytes + message.len() > MAX_MESSAGE_LABEL_BYTES
        {
            return None;
        }
        self.messages += 1;
        self.message_bytes += message.len();
        let index = self.all.len();
        known.insert(message.to_owned(), index);
        self.all.push(Label {
            index,
            name: message.to_owned(),
            is_message: true,
            ..self.all[operation].clone()
        });
        Some(index)
    }

    #[cold]
    pub fn for_work(&mut self, kind: Kind, name: &str) -> usize {
        let known = self.by_work.entry((kind, name.to_owned()));
        *known.or_insert_with(|| {
            self.all.push(Label {
                index: self.all.len(),
                name: name.to_owned(),
                domain: Domain::of_kind(kind),
                is_openmp: false,
                is_system: false,
                effect: None,
                is_message: false,
                openmp: None,
            });
            self.all.len() - 1
        })
    }
}

/// A marker with a null or empty message goes by its function's name.
pub(crate) fn message_of<'a>(marker: &'a Call) -> Option<Cow<'a, str>> {
    let text = marker.arguments().find_map(|it| match it.value {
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
