//! Perfetto's packets: tracks, events on them, and their arguments.

use std::collections::HashMap;
use std::io::{self, Write};

use roctap_model::{NamedValue, Stack};
use roctap_reader::Value;
use roctap_reader::schema::{Operation, Parameter};
use rustc_hash::FxHashMap;

use super::processes::Id;
use crate::export::output::Output;
use crate::export::plain::Plain;
use crate::export::protobuf::{Message, PADDED_BYTES, padded};

/// Field numbers, by message, from `perfetto_trace.proto`.
mod trace {
    pub const PACKET: u32 = 1;
}
mod packet {
    pub const TIMESTAMP: u32 = 8;
    pub const SEQUENCE_ID: u32 = 10;
    pub const TRACK_EVENT: u32 = 11;
    pub const INTERNED_DATA: u32 = 12;
    pub const SEQUENCE_FLAGS: u32 = 13;
    pub const TRACK_DESCRIPTOR: u32 = 60;
}
mod interned {
    pub const CATEGORIES: u32 = 1;
    pub const EVENT_NAMES: u32 = 2;
    pub const ANNOTATION_NAMES: u32 = 3;
    pub const ANNOTATION_STRINGS: u32 = 29;
    pub const ID: u32 = 1;
    pub const TEXT: u32 = 2;
}
mod track {
    pub const UUID: u32 = 1;
    pub const NAME: u32 = 2;
    pub const PROCESS: u32 = 3;
    pub const THREAD: u32 = 4;
    pub const PARENT_UUID: u32 = 5;
    pub const COUNTER: u32 = 8;
}
mod counter {
    pub const UNIT: u32 = 3;
}
mod process {
    pub const PID: u32 = 1;
    pub const COMMAND_LINE: u32 = 2;
    pub const NAME: u32 = 6;
}
mod thread {
    pub const PID: u32 = 1;
    pub const TID: u32 = 2;
    pub const NAME: u32 = 5;
}
mod event {
    pub const CATEGORY_IDS: u32 = 3;
    pub const ANNOTATIONS: u32 = 4;
    pub const TYPE: u32 = 9;
    pub const NAME_ID: u32 = 10;
    pub const TRACK_UUID: u32 = 11;
    pub const NAME: u32 = 23;
    pub const COUNTER_VALUE: u32 = 30;
    pub const FLOW_IDS: u32 = 47;
    pub const TERMINATING_FLOW_IDS: u32 = 48;
}
mod annotation {
    pub const NAME_ID: u32 = 1;
    pub const BOOL: u32 = 2;
    pub const UNSIGNED: u32 = 3;
    pub const SIGNED: u32 = 4;
    pub const DOUBLE: u32 = 5;
    pub const STRING: u32 = 6;
    pub const POINTER: u32 = 7;
    pub const NAME: u32 = 10;
    pub const STRING_ID: u32 = 17;
}

const STATE_CLEARED: u64 = 1;

pub enum Unit {
    Count = 2,
    Bytes = 3,
}

#[derive(Clone, Copy)]
pub enum Edge {
    Begin = 1,
    End = 2,
    Instant = 3,
    Count = 4,
}

/// The arguments that roctap gives a slice. All but the last four are rocprofv3's.
#[derive(Clone, Copy)]
pub enum Key {
    BeginNs = 1,
    EndNs,
    DeltaNs,
    Tid,
    Kind,
    Operation,
    CorrId,
    AncestorId,
    StreamId,
    Result,
    Ending,
    Line,
    Stack,
}

const KEYS: [&str; 13] = [
    "begin_ns",
    "end_ns",
    "delta_ns",
    "tid",
    "kind",
    "operation",
    "corr_id",
    "ancestor_id",
    "stream_ID",
    "result",
    "ending",
    "source_line",
    "call_stack",
];

/// The name of an argument that is no [`Key`].
#[derive(Clone, Copy)]
pub enum Name {
    Interned(u64),
    Text(&'static str),
}

#[derive(Clone, Copy, Default)]
pub struct Track(u64);

/// An interned category and name.
#[derive(Clone, Copy)]
pub struct Title {
    category: u64,
    name: u64,
}

/// The interned texts of a stack's line and of all its frames.
#[derive(Clone, Copy)]
pub struct StackTexts([u64; 2]);

/// Where in the file an event names its track.
#[derive(Clone, Copy)]
pub struct TrackPosition(u64);

#[derive(Clone, Copy)]
pub struct Sequence {
    /// From 1 to `count`.
    pub number: u64,
    pub count: u64,
}

/// The texts of small structs and of enums, such as a grid's sizes, which come again and again.
#[derive(Default)]
struct Values {
    ids: FxHashMap<ValueKey, u64>,
    /// They are interned after the event that has brought them.
    new: Vec<(ValueKey, String)>,
}

/// The address of a name that stands for the type, and the value's bytes.
type ValueKey = (usize, u128);

const MAX_VALUES: usize = 4096;

pub struct Packets {
    pub output: Output,
    /// Each part of a file is a sequence of packets, with its own interned texts and tracks.
    pub sequence: Sequence,
    tracks: u64,
    values: Values,
    interned: HashMap<(u32, String), u64>,
    interned_counts: FxHashMap<u32, u64>,
    stacks: FxHashMap<usize, StackTexts>,
}

impl Packets {
    pub fn new(output: Output, sequence: Sequence) -> Self {
        let mut packets = Self {
            output,
            sequence,
            tracks: 0,
            values: Values::default(),
            interned: HashMap::new(),
            interned_counts: FxHashMap::default(),
            stacks: FxHashMap::default(),
        };
        packets.packet(|packet| packet.number(packet::SEQUENCE_FLAGS, STATE_CLEARED));
        // They come first, so that each gets the number of its `Key`.
        for key in KEYS {
            packets.intern(interned::ANNOTATION_NAMES, key);
        }
        packets
    }

    pub fn title(&mut self, category: &str, name: &str) -> Title {
        Title {
            category: self.intern(interned::CATEGORIES, category),
            name: self.intern(interned::EVENT_NAMES, name),
        }
    }

    /// Those of an operation's parameters.
    pub fn parameter_names(&mut self, operation: &Operation) -> Box<[u64]> {
        let id = |it: &Parameter| {
            let guard = if KEYS.contains(&&*it.name) {
                "arg_"
            } else {
                ""
            };
            self.intern(interned::ANNOTATION_NAMES, &format!("{guard}{}", it.name))
        };
        operation.parameters.iter().map(id).collect()
    }

    pub fn argument_name(&mut self, name: &str) -> Name {
        Name::Interned(self.intern(interned::ANNOTATION_NAMES, name))
    }

    pub fn stack(&mut self, stack: &Stack) -> StackTexts {
        if let Some(&known) = self.stacks.get(&stack.index) {
            return known;
        }
        let texts = [&stack.line.place, stack.text()];
        let texts = StackTexts(texts.map(|it| self.intern(interned::ANNOTATION_STRINGS, it)));
        *self.stacks.entry(stack.index).or_insert(texts)
    }

    pub fn process_track(&mut self, id: Id, name: &str, command: &[String]) -> Track {
        self.describe(self.uuid(id.track, 0), |track| {
            track.nested(track::PROCESS, |process| {
                process.number(process::PID, id.shown.into());
                process.text(process::NAME, name);
                command
                    .iter()
                    .for_each(|word| process.text(process::COMMAND_LINE, word));
            });
        })
    }

    pub fn thread_track(&mut self, Track(process): Track, pid: u32, id: Id, name: &str) -> Track {
        self.describe(self.uuid(id.track, 0), |track| {
            track.number(track::PARENT_UUID, process);
            track.nested(track::THREAD, |thread| {
                thread.number(thread::PID, pid.into());
                thread.number(thread::TID, id.shown.into());
                thread.text(thread::NAME, name);
            });
        })
    }

    /// Perfetto shows the tracks of one parent and name as one.
    pub fn named_track(&mut self, parent: Option<Track>, name: &str) -> Track {
        self.track(|track| {
            track.text(track::NAME, name);
            if let Some(Track(parent)) = parent {
                track.number(track::PARENT_UUID, parent);
            }
        })
    }

    pub fn counter_track(&mut self, Track(parent): Track, name: &str, unit: Unit) -> Track {
        self.track(|track| {
            track.text(track::NAME, name);
            track.number(track::PARENT_UUID, parent);
            track.nested(track::COUNTER, |counter| {
                counter.number(counter::UNIT, unit as u64)
            });
        })
    }

    #[inline(always)]
    pub fn event(
        &mut self,
        edge: Edge,
        Track(track): Track,
        time: u64,
        fill: impl FnOnce(&mut Event),
    ) -> io::Result<()> {
        self.write_event(edge, time, |event| {
            event.0.number(event::TRACK_UUID, track);
            fill(event);
        });
        self.end_event()
    }

    /// Begins a slice that may have to move to another track.
    #[inline(always)]
    pub fn movable_beginning(
        &mut self,
        Track(track): Track,
        time: u64,
        fill: impl FnOnce(&mut Event),
    ) -> io::Result<TrackPosition> {
        self.write_event(Edge::Begin, time, |event| {
            fill(event);
            // Last in the packet, where it is found however long the rest is.
            event.0.replaceable(event::TRACK_UUID, track);
        });
        let position = TrackPosition(self.output.position() - PADDED_BYTES as u64);
        self.end_event().map(|()| position)
    }

    #[inline(always)]
    fn write_event(&mut self, edge: Edge, time: u64, fill: impl FnOnce(&mut Event)) {
        Message(&mut self.output.buffer).nested(trace::PACKET, |packet| {
            packet.number(packet::SEQUENCE_ID, self.sequence.number);
            packet.number(packet::TIMESTAMP, time);
            packet.nested(packet::TRACK_EVENT, |event| {
                event.number(event::TYPE, edge as u64);
                fill(&mut Event(Message(event.0), &mut self.values));
            });
        });
    }

    #[inline(always)]
    fn end_event(&mut self) -> io::Result<()> {
        while let Some((key, text)) = self.values.new.pop() {
            let id = self.intern(interned::ANNOTATION_STRINGS, &text);
            self.values.ids.insert(key, id);
        }
        self.output.spill()
    }

    /// Moves an event that has been written.
    pub fn move_event(&mut self, position: TrackPosition, to: Track) -> io::Result<()> {
        self.output.patch(position.0, &padded(to.0))
    }

    /// Sequence 0 stands for the tracks that all share.
    fn uuid(&self, track: u64, sequence: u64) -> u64 {
        track * (self.sequence.count + 1) + sequence
    }

    fn track(&mut self, fill: impl FnOnce(&mut Message)) -> Track {
        self.tracks += 1;
        self.describe(self.uuid(self.tracks, self.sequence.number), fill)
    }

    fn describe(&mut self, uuid: u64, fill: impl FnOnce(&mut Message)) -> Track {
        self.packet(|packet| {
            packet.nested(packet::TRACK_DESCRIPTOR, |track| {
                track.number(track::UUID, uuid);
                fill(track);
            });
        });
        Track(uuid)
    }

    fn intern(&mut self, table: u32, text: &str) -> u64 {
        // Each table counts for itself, so that most numbers take one byte.
        let count = self.interned_counts.entry(table).or_default();
        let next = *count + 1;
        let id = *self
            .interned
            .entry((table, text.to_owned()))
            .or_insert(next);
        if id == next {
            *count = next;
            self.packet(|packet| {
                packet.nested(packet::INTERNED_DATA, |data| {
                    data.nested(table, |entry| {
                        entry.number(interned::ID, id);
                        entry.text(interned::TEXT, text);
                    });
                });
            });
        }
        id
    }

    #[inline(always)]
    fn packet(&mut self, fill: impl FnOnce(&mut Message)) {
        Message(&mut self.output.buffer).nested(trace::PACKET, |packet| {
            packet.number(packet::SEQUENCE_ID, self.sequence.number);
            fill(packet);
        });
    }
}

pub struct Event<'b>(Message<'b>, &'b mut Values);

impl Event<'_> {
    /// `own_name` replaces the title's.
    #[inline(always)]
    pub fn title(&mut self, title: Title, own_name: Option<&str>) {
        self.0.number(event::CATEGORY_IDS, title.category);
        match own_name {
            Some(name) => self.0.text(event::NAME, name),
            None => self.0.number(event::NAME_ID, title.name),
        }
    }

    pub fn count(&mut self, value: u64) {
        self.0.number(event::COUNTER_VALUE, value);
    }

    pub fn start_flow(&mut self, id: u64) {
        self.0.fixed(event::FLOW_IDS, id);
    }

    /// Perfetto ignores this unless a flow with that ID is under way at the time.
    pub fn end_flow(&mut self, id: u64) {
        self.0.fixed(event::TERMINATING_FLOW_IDS, id);
    }

    #[inline(always)]
    pub fn number(&mut self, key: Key, number: u64) {
        self.0.pair(
            event::ANNOTATIONS,
            (annotation::NAME_ID, key as u8),
            (annotation::UNSIGNED, number),
        );
    }

    pub fn text(&mut self, key: Key, text: &str) {
        self.annotate(Name::Interned(key as u64), |annotation| {
            annotation.text(annotation::STRING, text)
        });
    }

    #[inline]
    pub fn stack(&mut self, texts: Option<StackTexts>) {
        let Some(StackTexts(ids)) = texts else { return };
        for (key, id) in [Key::Line, Key::Stack].into_iter().zip(ids) {
            self.annotate(Name::Interned(key as u64), |it| {
                it.number(annotation::STRING_ID, id)
            });
        }
    }

    #[inline(always)]
    pub fn value(&mut self, key: Key, value: Value) {
        self.named(Name::Interned(key as u64), value, "");
    }

    /// `type_name` is that of a struct, and stays at its address.
    #[inline(always)]
    pub fn named(&mut self, name: Name, value: Value, type_name: &str) {
        let key = match value {
            Value::Unsigned(number) => return self.scalar(name, annotation::UNSIGNED, number),
            Value::Address(address) => return self.scalar(name, annotation::POINTER, address),
            Value::Signed(number) => return self.scalar(name, annotation::SIGNED, number as u64),
            Value::Composite(it) if let Some(handle) = it.handle() => {
                return self.scalar(name, annotation::POINTER, handle);
            }
            Value::Enum {
                name: Some(text), ..
            } => Some((text.as_ptr().addr(), 0)),
            Value::Composite(it) if it.bytes.len() <= 16 && !type_name.is_empty() => {
                let mut bytes = [0; 16];
                bytes[..it.bytes.len()].copy_from_slice(it.bytes);
                Some((type_name.as_ptr().addr(), u128::from_le_bytes(bytes)))
            }
            _ => None,
        };
        match key {
            Some(key) => self.repeated_text(name, key, || Plain(value).to_string()),
            None => self.annotate(name, |annotation| write_value(annotation, value)),
        }
    }

    /// Such as `Agent-2`.
    #[inline]
    pub fn numbered_word(&mut self, name: Name, word: &'static str, number: u64) {
        self.repeated_text(name, (word.as_ptr().addr(), number.into()), || {
            format!("{word}-{number}")
        });
    }

    #[inline]
    pub fn named_text(&mut self, name: Name, text: &str) {
        self.annotate(name, |annotation| annotation.text(annotation::STRING, text));
    }

    #[inline(always)]
    fn repeated_text(&mut self, name: Name, key: ValueKey, text: impl FnOnce() -> String) {
        match self.1.ids.get(&key) {
            Some(&id) => self.annotate(name, |it| it.number(annotation::STRING_ID, id)),
            None => self.new_text(name, key, text()),
        }
    }

    #[cold]
    fn new_text(&mut self, name: Name, key: ValueKey, text: String) {
        self.named_text(name, &text);
        if self.1.ids.len() < MAX_VALUES {
            self.1.new.push((key, text));
        }
    }

    #[inline(always)]
    fn scalar(&mut self, name: Name, field: u32, number: u64) {
        match name {
            Name::Interned(id @ ..0x80) => self.0.pair(
                event::ANNOTATIONS,
                (annotation::NAME_ID, id as u8),
                (field, number),
            ),
            _ => self.annotate(name, |annotation| annotation.number(field, number)),
        }
    }

    /// `names` are those of the parameters.
    #[inline(always)]
    pub fn input(&mut self, argument: NamedValue, names: &[u64]) {
        match names.get(argument.position) {
            Some(&id) => self.named(Name::Interned(id), argument.value, argument.type_name),
            None => self.argument(argument),
        }
    }

    /// One with the name of a [`Key`], such as OpenMP's `kind`, gets `arg_` before it.
    pub fn argument(&mut self, argument: NamedValue) {
        let is_taken = match argument.prefix {
            "" => KEYS.contains(&argument.name),
            prefix => KEYS
                .iter()
                .any(|key| key.strip_prefix(prefix) == Some(argument.name)),
        };
        self.0.nested(event::ANNOTATIONS, |annotation| {
            annotation.nested(annotation::NAME, |name| {
                for part in [
                    if is_taken { "arg_" } else { "" },
                    argument.prefix,
                    argument.name,
                ] {
                    name.0.extend_from_slice(part.as_bytes());
                }
            });
            write_value(annotation, argument.value);
        });
    }

    #[inline(always)]
    fn annotate(&mut self, name: Name, fill: impl FnOnce(&mut Message)) {
        self.0.nested(event::ANNOTATIONS, |annotation| {
            match name {
                Name::Interned(id) => annotation.number(annotation::NAME_ID, id),
                Name::Text(text) => annotation.text(annotation::NAME, text),
            }
            fill(annotation);
        });
    }
}

fn write_value(annotation: &mut Message, value: Value) {
    match value {
        Value::Signed(number)
        | Value::Enum {
            value: number,
            name: None,
        } => annotation.number(annotation::SIGNED, number as u64),
        Value::Unsigned(number) => annotation.number(annotation::UNSIGNED, number),
        Value::Bool(truth) => annotation.number(annotation::BOOL, truth.into()),
        Value::Float(number) => annotation.fixed(annotation::DOUBLE, number.to_bits()),
        Value::Enum {
            name: Some(name), ..
        } => annotation.text(annotation::STRING, name),
        _ => match value.as_u64() {
            Some(address) => annotation.number(annotation::POINTER, address),
            None => annotation.nested(annotation::STRING, |text| {
                _ = write!(text.0, "{}", Plain(value))
            }),
        },
    }
}
