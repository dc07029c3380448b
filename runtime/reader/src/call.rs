//! A call, a scope or an event, as a reader hands it out.

use std::fmt;

use crate::annotation::Annotation;
use crate::index::Stream;
use crate::layout::Layout;
use crate::process::Process;
use crate::roles::MarkerRole;
use crate::schema::{Collective, Operation, Role, Style, Table};
use crate::value::{Argument, Text, Value};

/// One moment of a stream. Every `Begin` is followed by its `End`, even in a damaged trace.
#[derive(Clone, Copy)]
pub struct Step<'r, 't> {
    pub phase: Phase,
    pub call: &'r Call<'t>,
    /// The calls and scopes that are open on its thread after it, from the outermost. Of ranges that
    /// nest very deeply some are left out, which [`Call::omitted_ranges`] gives.
    pub open: &'r [Call<'t>],
}

impl Step<'_, '_> {
    pub fn time(&self) -> u64 {
        if self.phase == Phase::Begin {
            self.call.start
        } else {
            self.call.end
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Begin,
    End,
    Instant,
}

/// How a call ended. For the last two, its end time is only the last moment at which it is known to have run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// As it should. Events end so too.
    Returned,
    /// By a C++ exception or the thread's cancellation.
    Unwound,
    /// It gave no end, but something around or after it shows that it is over: a `longjmp`, or
    /// the `single` of a GCC-built program.
    Implied,
    /// It was still running when the trace ended or was read.
    InFlight,
    /// The part of the trace that would hold its end was not stored, or is damaged.
    Unknown,
}

#[derive(Clone)]
pub struct Call<'t> {
    pub process: &'t Process,
    pub stream: &'t Stream,
    pub operation: &'t Operation,
    /// The position of `operation` in the process's schema.
    pub operation_index: usize,
    /// The correlation ID: unique in the process, and never 0.
    pub id: u64,
    /// The ID of the innermost call or scope around this one on its thread, or 0.
    pub parent: u64,
    /// How many calls and scopes were open when it began.
    pub depth: usize,
    pub start: u64,
    pub end: u64,
    /// How much of its duration passed in calls and scopes inside it.
    pub child_time: u64,
    pub ending: Ending,
    pub(crate) marker: MarkerRole,
    pub(crate) opening: Payload,
    pub(crate) closing: Payload,
    /// The ranges of its own operation directly around it, from the outermost, that [`Step::open`] leaves out.
    pub(crate) outer: Vec<CompactRange>,
}

#[derive(Clone, Default)]
pub(crate) struct Payload {
    /// Whether the record exists.
    pub is_present: bool,
    pub bytes: Vec<u8>,
    pub texts: Vec<Text>,
    pub annotations: Vec<Annotation>,
    /// The ID of its call stack, or 0.
    pub stack: u32,
    /// Of its first text, if it has any.
    pub position: Position,
}

/// A place in a stream's records.
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    pub sequence: u32,
    pub offset: u32,
}

/// An open range without its message, which is read again when it is needed. A program may have a
/// million open.
#[derive(Clone, Copy)]
pub(crate) struct CompactRange {
    pub id: u64,
    pub parent: u64,
    pub start: u64,
    pub child_time: u64,
    pub position: Position,
}

impl Payload {
    pub fn text_bytes(&self) -> usize {
        let texts = self.texts.iter().map(|text| text.bytes.len());
        texts
            .chain(self.annotations.iter().map(Annotation::text_bytes))
            .sum()
    }
}

static NO_TEXT: Text = Text {
    bytes: Vec::new(),
    is_null: true,
    is_cut: false,
};

impl<'t> Call<'t> {
    #[inline]
    pub fn table(&self) -> &'t Table {
        &self.process.schema().tables[self.operation.table]
    }

    /// Among its process's [`StackDefinitions`](crate::StackDefinitions), or 0 if it has no stack.
    #[inline]
    pub fn stack_id(&self) -> u32 {
        self.opening.stack
    }

    pub fn thread_id(&self) -> u32 {
        self.stream.thread_id
    }

    pub fn duration(&self) -> u64 {
        self.end - self.start
    }

    /// Whether its duration is the whole of it.
    #[inline]
    pub fn has_ended(&self) -> bool {
        !matches!(self.ending, Ending::InFlight | Ending::Unknown)
    }

    pub fn self_time(&self) -> u64 {
        self.duration().saturating_sub(self.child_time)
    }

    /// What a call returned. There is none before its end, nor for `void`.
    #[inline]
    pub fn result(&self) -> Option<Value<'_>> {
        Some(Value::decode(
            self.process.schema(),
            self.operation.result?,
            self.outputs()?,
        ))
    }

    /// Whether it returned a status that does not mean success.
    #[inline]
    pub fn failed(&self) -> bool {
        let success = &self.operation.success;
        let status = || self.result()?.as_u64();
        !success.is_empty() && status().is_some_and(|status| !success.contains(&(status as i64)))
    }

    /// Its parameters, and then its annotations.
    #[inline]
    pub fn arguments(&self) -> impl Iterator<Item = Argument<'_>> {
        self.decode(&self.opening, self.outputs())
    }

    /// The parameter at `position`, if that is a number or an address.
    #[inline]
    pub fn number(&self, position: usize) -> Option<u64> {
        let parameter = self
            .operation
            .parameters
            .get(position)
            .filter(|it| it.role != Role::Text)?;
        let bytes = &self.opening.bytes[self.layout().offsets[position]..];
        Value::decode(self.process.schema(), parameter.type_index, bytes).as_u64()
    }

    /// The quick way to the type's name and the value of each argument, where all are in the record itself.
    #[inline(always)]
    pub fn plain_arguments(&self) -> Option<impl Iterator<Item = (&str, Value<'_>)>> {
        let (operation, inputs, schema) = (self.operation, &self.opening, self.process.schema());
        let is_plain = inputs.annotations.is_empty()
            && operation.collective.is_none()
            && operation.parameters.iter().all(|it| it.role != Role::Text);
        let places = operation.parameters.iter().zip(&self.layout().offsets);
        is_plain.then(|| {
            places.map(move |(it, &offset)| {
                (
                    &*schema.types[it.type_index].name,
                    Value::decode(schema, it.type_index, &inputs.bytes[offset..]),
                )
            })
        })
    }

    /// How many bytes a collective's count stands for.
    #[inline]
    pub fn bytes(&self) -> Option<Argument<'static>> {
        let Some(Collective::Operation {
            amount: Some(amount),
            ..
        }) = &self.operation.collective
        else {
            return None;
        };
        let element_type = self.number(amount.element_type)?;
        let (_, bytes) = amount
            .element_bytes
            .iter()
            .find(|(it, _)| *it == element_type)?;
        Some(Argument {
            name: "bytes",
            type_name: "size_t",
            value: Value::Unsigned(self.number(amount.count)?.checked_mul(*bytes)?),
            out: None,
        })
    }

    /// The arguments of the notice that ended a scope.
    pub fn closing_arguments(&self) -> impl Iterator<Item = Argument<'_>> {
        // A pop has none.
        let is_empty = self.closing.bytes.is_empty() && self.closing.texts.is_empty();
        let ended = self.closing.is_present && !is_empty && self.operation.style != Style::Call;
        ended
            .then(|| self.decode(&self.closing, None))
            .into_iter()
            .flatten()
    }

    /// Its parameters as they are stored, for an [`Integer`](crate::Integer) to read.
    #[inline]
    pub fn input_bytes(&self) -> &[u8] {
        &self.opening.bytes
    }

    /// Whether it is a mark or a range, whose name is the program's own text.
    #[inline]
    pub fn is_marker(&self) -> bool {
        self.marker == MarkerRole::Mark || self.is_range()
    }

    #[inline]
    pub fn is_range(&self) -> bool {
        self.marker == MarkerRole::ThreadRange || self.is_detached()
    }

    /// Whether it comes from a [detached](Stream::is_detached) stream.
    #[inline]
    pub fn is_detached(&self) -> bool {
        self.marker == MarkerRole::ProcessRange
    }

    /// Those of its beginning, and those of its end.
    pub fn annotations(&self) -> (&[Annotation], &[Annotation]) {
        let closing = if self.closing.is_present {
            &self.closing.annotations[..]
        } else {
            &[]
        };
        (&self.opening.annotations, closing)
    }

    pub(crate) fn layout(&self) -> &'t Layout {
        &self.process.layouts.operations[self.operation_index]
    }

    fn outputs(&self) -> Option<&[u8]> {
        let returned = self.closing.is_present && self.operation.style == Style::Call;
        returned.then_some(&self.closing.bytes)
    }

    #[inline]
    fn decode<'a>(
        &'a self,
        inputs: &'a Payload,
        outputs: Option<&'a [u8]>,
    ) -> impl Iterator<Item = Argument<'a>> {
        let schema = self.process.schema();
        let take = move |bytes: &mut &'a [u8], type_index: usize| {
            let value = Value::decode(schema, type_index, bytes);
            *bytes = &bytes[schema.types[type_index].size..];
            value
        };
        let result_bytes = self
            .operation
            .result
            .map_or(0, |result| schema.types[result].size);
        let mut outputs = outputs.map(|bytes| &bytes[result_bytes..]);
        let annotations = inputs.annotations.iter().map(Annotation::as_argument);
        let (mut texts, mut inputs) = (inputs.texts.iter(), &inputs.bytes[..]);
        let parameters = self.operation.parameters.iter().map(move |parameter| {
            let value = match parameter.role {
                Role::Text => Value::Text(texts.next().unwrap_or(&NO_TEXT)),
                Role::Value | Role::Out(_) => take(&mut inputs, parameter.type_index),
            };
            let out = match (parameter.role, &mut outputs) {
                (Role::Out(pointee), Some(outputs)) => {
                    let is_present = outputs.split_off_first().is_some_and(|&flag| flag != 0);
                    Some(take(outputs, pointee)).filter(|_| is_present)
                }
                _ => None,
            };
            let type_name = &schema.types[parameter.type_index].name;
            Argument {
                name: &parameter.name,
                type_name,
                value,
                out,
            }
        });
        parameters.chain(annotations)
    }
}

/// `function(name=value, ...)`.
impl fmt::Display for Call<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}(", self.operation.name.escape_debug())?;
        for (position, argument) in self.arguments().chain(self.bytes()).enumerate() {
            write!(out, "{}{argument}", if position == 0 { "" } else { ", " })?;
        }
        out.write_str(")")
    }
}
