//! A kernel, a copy, an allocation or a free, as reports see it.

use std::sync::Arc;
use std::{fmt, io};

use roctap_reader::Process;

use super::agent::Agent;
use super::catalog::{Catalog, CodeObject, Kernel};
use super::cause::Cause;
use super::events::Begin;
use super::field::{Field, Source};
use crate::kinds::{FieldType, Kind, Naming};
use crate::labels::Label;
use crate::stacks::{Stack, Stacks};
use crate::text::printable;

pub enum Activity<'a> {
    Agent(Agent<'a>),
    CodeObject(CodeObject<'a>),
    Kernel(&'a Kernel),
    /// Work that ends later has begun. It comes again as one of the next two.
    Launch(Work<'a>),
    Work(Work<'a>),
    /// ROCr did not start it, so it is in no file and no figure.
    Refused(Work<'a>),
    /// The user's choices leave it out. It has kept the GPU busy, or held memory, all the same.
    Hidden(Work<'a>),
}

impl Activity<'_> {
    /// What a visitor is told, given the user's choices.
    #[inline]
    pub(super) fn tell(&self, mut tell: impl FnMut(&Activity) -> io::Result<()>) -> io::Result<()> {
        match self {
            Self::Work(work) if !work.state.is_shown => tell(&Activity::Hidden(*work)),
            Self::Launch(work) | Self::Refused(work) if !work.state.is_shown => Ok(()),
            _ => tell(self),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Completed,
    /// It went to the GPU, but has no valid times.
    Untimed,
    /// Its queue, its signal or the runtime was destroyed first.
    Abandoned,
    /// It has not ended so far, or had not when the trace did.
    InFlight,
    /// The trace lacks its end, and has lost some.
    EndLost,
    Refused,
}

/// What the join holds of work while it is in flight.
pub(super) struct WorkState<'t> {
    pub id: u64,
    /// The position in the schema of the event that began it, and that event's inputs.
    pub event: usize,
    pub inputs: Vec<u8>,
    pub label: usize,
    pub is_shown: bool,
    pub own_label: usize,
    pub cause: Cause<'t>,
    pub outcome: Outcome,
    /// These hold only once it has completed.
    pub times: [u64; 2],
    /// Of a kernel: its queue, and a slot that is not after its own.
    pub place: Option<(u64, u64)>,
    pub counted_as: Option<Kind>,
    pub membership: Membership<'t>,
}

/// What a kernel or a copy is part of.
#[derive(Clone, Copy)]
pub enum Membership<'a> {
    None,
    /// `node` counts the kernels and copies of one launch of that graph, from 0.
    Graph {
        exec_id: u64,
        node: u64,
    },
    /// `id` is the correlation ID of the collective's call.
    Collective {
        name: &'a str,
        id: u64,
        bytes: u64,
    },
}

#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub label: &'a Label,
    pub(super) state: &'a WorkState<'a>,
    pub(super) event: &'a Begin,
    pub(super) catalog: &'a Catalog,
    pub(super) stacks: (&'a Stacks, &'a Process),
}

/// The value of a field, by its [`FieldType`].
#[derive(Clone, Copy)]
pub enum FieldValue<'a> {
    /// The field is not known, or does not apply to this piece of work.
    Absent,
    Number(u64),
    Address(u64),
    Text(&'a str),
    Agent(Agent<'a>),
    /// An agent that the recorder could not tell.
    NoAgent,
    Kernel(&'a Kernel),
    Queue(u64),
    Stream(u64),
    Dimensions([u64; 3]),
}

impl<'a> Work<'a> {
    /// The ID of the event that began it, which is unique in its process.
    pub fn id(&self) -> u64 {
        self.state.id
    }

    pub fn kind(&self) -> Kind {
        self.event.kind
    }

    /// Whether its label has the name of a range in place of its own.
    pub fn is_renamed(&self) -> bool {
        self.state.label != self.state.own_label
    }

    /// The index of the label that it has unless it is renamed.
    pub fn own_label(&self) -> usize {
        self.state.own_label
    }

    /// Of a kind that has streams.
    #[inline]
    pub fn stream_id(&self) -> Option<u64> {
        self.event.stream.map(|it| it.read(&self.state.inputs))
    }

    /// The first GPU among its agents.
    #[inline]
    pub fn gpu(&self) -> Option<Agent<'a>> {
        let mut agents = self
            .event
            .agents
            .iter()
            .map(|it| self.catalog.agent(it.read(&self.state.inputs)));
        agents.find(|it| it.kind() == "GPU")
    }

    pub fn cause(&self) -> &'a Cause<'a> {
        &self.state.cause
    }

    /// That of the call which launched it.
    #[inline]
    pub fn stack(&self) -> Option<Arc<Stack>> {
        self.stacks.0.get(self.stacks.1, self.cause().context.stack)
    }

    pub fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    /// The time of its launch, unless it has completed.
    #[inline]
    pub fn start(&self) -> u64 {
        match self.outcome() {
            Outcome::Completed => self.state.times[0],
            _ => self.cause().time,
        }
    }

    /// Untimed work has none. Unfinished work has the time of its launch, the last that is known.
    #[inline]
    pub fn end(&self) -> Option<u64> {
        (self.outcome() != Outcome::Untimed).then(|| self.start() + self.duration().unwrap_or(0))
    }

    /// Only completed work has one.
    #[inline]
    pub fn duration(&self) -> Option<u64> {
        let [start, end] = self.state.times;
        (self.outcome() == Outcome::Completed).then(|| end.saturating_sub(start))
    }

    /// What it adds to a total across kinds. Only completed kernels and copies do.
    #[inline]
    pub fn gpu_time(&self) -> Option<u64> {
        let counts =
            matches!(self.kind(), Kind::Kernel | Kind::Copy) && self.counted_as().is_none();
        self.duration().filter(|_| counts)
    }

    /// Of an allocation, its address and its size. Of a free, its address.
    pub fn memory_change(&self) -> Option<(u64, Option<u64>)> {
        (self.kind() == Kind::Allocation).then_some(())?;
        let address = self.get(const { Kind::Allocation.field("address") });
        match (address, self.get(const { Kind::Allocation.field("bytes") })) {
            (FieldValue::Address(address), FieldValue::Number(bytes)) => Some((
                address,
                (!self.label.name.ends_with("_FREE")).then_some(bytes),
            )),
            _ => None,
        }
    }

    /// How it ended, unless it simply completed.
    pub fn unusual_ending(&self) -> Option<&'static str> {
        match self.outcome() {
            Outcome::Completed => None,
            Outcome::Untimed => Some("untimed"),
            Outcome::Abandoned | Outcome::InFlight => Some("unfinished"),
            Outcome::EndLost => Some("end not recorded"),
            Outcome::Refused => Some("refused"),
        }
    }

    /// For a kernel that performs a copy: the kind of the work that has the same times. A total
    /// across kinds must leave this one out.
    pub fn counted_as(&self) -> Option<Kind> {
        self.state.counted_as
    }

    pub fn membership(&self) -> Membership<'a> {
        self.state.membership
    }

    /// What only some work has, and what no fixed layout has a column for.
    #[inline]
    pub fn remarks(&self) -> impl Iterator<Item = (&'static str, FieldValue<'a>)> {
        use FieldValue::{Number, Text};
        let counted_as = self
            .counted_as()
            .map(|it| ("counted_as", Text(it.description().domain)));
        let (membership, count) = match self.membership() {
            Membership::None => ([("", FieldValue::Absent); 3], 0),
            Membership::Graph { exec_id, node } => (
                [
                    ("graph_exec_id", Number(exec_id)),
                    ("graph_node_id", Number(node)),
                    ("", FieldValue::Absent),
                ],
                2,
            ),
            Membership::Collective { name, id, bytes } => (
                [
                    ("collective", Text(name)),
                    ("collective_id", Number(id)),
                    ("collective_bytes", Number(bytes)),
                ],
                3,
            ),
        };
        counted_as
            .into_iter()
            .chain(membership.into_iter().take(count))
    }

    /// A position in its kind's [`operations`](super::Description::operations).
    #[inline]
    pub fn operation(&self) -> u64 {
        match self.kind().description().naming {
            Naming::ByOperation { .. } => self.event.name.read(&self.state.inputs),
            Naming::ByKernel { operation, .. } => operation,
        }
    }

    /// All that is known of it, for a format that has no fixed columns.
    pub fn fields(self) -> impl Iterator<Item = (Field, FieldValue<'a>)> {
        self.kind()
            .fields()
            .map(move |field| (field, self.get(field)))
    }

    /// # Panics
    /// If the field is one that only another kind has.
    #[inline(always)]
    pub fn get(&self, field: Field) -> FieldValue<'a> {
        use FieldValue::{Absent, Number, Text};
        match field.source {
            Source::Domain => Text(&self.label.domain.name),
            Source::SdkKind => Number(self.label.domain.sdk_kind as u64),
            Source::Operation => Number(self.operation()),
            Source::Name => Text(&self.label.name),
            Source::ThreadId => Number(self.cause().thread.thread_id.into()),
            Source::CorrelationId => Number(self.cause().correlation_id()),
            Source::Start => Number(self.start()),
            Source::End => self.end().map_or(Absent, Number),
            Source::Ending => self.unusual_ending().map_or(Absent, Text),
            Source::Stored(kind, position) => {
                assert!(
                    kind == self.kind(),
                    "{} is another kind's field",
                    field.name
                );
                self.stored(position, field.field_type)
            }
        }
    }

    #[inline(always)]
    fn stored(&self, position: usize, field_type: FieldType) -> FieldValue<'a> {
        let (parts, inputs) = (&self.event.fields[position], &self.state.inputs);
        let number = parts[0].read(inputs);
        match field_type {
            FieldType::Number => FieldValue::Number(number),
            FieldType::Address => FieldValue::Address(number),
            FieldType::Agent if number == u64::MAX => FieldValue::NoAgent,
            FieldType::Agent => FieldValue::Agent(self.catalog.agent(number)),
            FieldType::Kernel => FieldValue::Kernel(self.catalog.kernel(number)),
            FieldType::Queue => FieldValue::Queue(number),
            FieldType::Stream => FieldValue::Stream(number),
            FieldType::Dimensions => {
                FieldValue::Dimensions([number, parts[1].read(inputs), parts[2].read(inputs)])
            }
            FieldType::Text => unreachable!("a kind's description stores no text"),
        }
    }
}

/// One line, which is safe for a terminal.
impl fmt::Display for Work<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let described = self.kind().description();
        if let Naming::ByKernel { .. } = described.naming {
            out.write_str("kernel ")?;
        }
        out.write_str(&printable(&self.label.name))?;
        for (position, field) in described.fields.iter().enumerate() {
            if let Some(name) = field.shown_as {
                write!(out, " {name}={}", self.stored(position, field.field_type))?;
            }
        }
        self.remarks()
            .try_for_each(|(name, value)| write!(out, " {name}={}", printable(&value.to_string())))
    }
}

/// What stands for something is shown as that thing's number, and an agent by its short name.
impl fmt::Display for FieldValue<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Absent | Self::NoAgent => Ok(()),
            Self::Number(number) | Self::Queue(number) | Self::Stream(number) => number.fmt(out),
            Self::Address(address) => write!(out, "{address:#x}"),
            Self::Text(text) => out.write_str(text),
            Self::Agent(agent) => out.write_str(&agent.short_name()),
            Self::Kernel(kernel) => kernel.id.fmt(out),
            Self::Dimensions(sizes) => write!(out, "{sizes:?}"),
        }
    }
}
