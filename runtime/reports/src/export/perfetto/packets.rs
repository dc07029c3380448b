//! Perfetto's packets: tracks, events on them, and their arguments.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Write};

use roctap_model::{NamedValue, Stack};
use roctap_reader::Value;
use rustc_hash::FxHashMap;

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
pub struct Track(u32);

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

pub struct Packets {
    pub output: Output,
    tracks: u32,
    interned: HashMap<(u32, String), u64>,
    stacks: FxHashMap<usize, StackTexts>,
}

impl Packets {
    pub fn new(output: Output) -> Self {
        let mut packets = Self {
            output,
            tracks: 0,
            interned: HashMap::new(),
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

    pub fn process_track(&mut self, pid: u32, name: &str, command: &[String]) -> Track {
        self.track(|track| {
            track.nested(track::PROCESS, |process| {
                process.number(process::PID, pid.into());
                process.text(process::NAME, name);
                command
                    .iter()
                    .for_each(|word| process.text(process::COMMAND_LINE, word));
            });
        })
    }

    pub fn thread_track(&mut self, Track(process): Track, pid: u32, tid: u32, name: &str) -> Track {
        self.track(|track| {
            track.number(track::PARENT_UUID, process.into());
            track.nested(track::THREAD, |thread| {
                thread.number(thread::PID, pid.into());
                thread.number(thread::TID, tid.into());
                thread.text(thread::NAME, name);
            });
        })
    }

    /// Perfetto shows the tracks of one parent and name as one.
    pub fn named_track(&mut self, parent: Option<Track>, name: &str) -> Track {
        self.track(|track| {
            track.text(track::NAME, name);
            if let Some(Track(parent)) = parent {
                track.number(track::PARENT_UUID, parent.into());
            }
        })
    }

    pub fn counter_track(&mut self, Track(parent): Track, name: &str, unit: Unit) -> Track {
        self.track(|track| {
            track.text(track::NAME, name);
            track.number(track::PARENT_UUID, parent.into());
            track.nested(track::COUNTER, |counter| {
                counter.number(counter::UNIT, unit as u64)
            });
        })
    }

    #[inline(always)]
    pub fn event(
        &mut self,
        edge: Edge,
        track: Track,
        time: u64,
        fill: impl FnOnce(&mut Event),
    ) -> io::Result<TrackPosition> {
        self.packet(|packet| {
            packet.number(packet::TIMESTAMP, time);
            packet.nested(packet::TRACK_EVENT, |event| {
                event.number(event::TYPE, edge as u64);
                fill(&mut Event(Message(event.0)));
                // Last in the packet, where it is found however long the rest is.
                event.replaceable(event::TRACK_UUID, track.0);
            });
        });
        let position = TrackPosition(self.output.position() - PADDED_BYTES as u64);
        self.output.spill().map(|()| position)
    }

    /// Moves an event that has been written.
    pub fn move_event(&mut self, position: TrackPosition, to: Track) -> io::Result<()> {
        self.output.patch(position.0, &padded(to.0))
    }

    fn track(&mut self, fill: impl FnOnce(&mut Message)) -> Track {
        self.tracks += 1;
        let uuid = self.tracks;
        self.packet(|packet| {
            packet.nested(packet::TRACK_DESCRIPTOR, |track| {
                track.number(track::UUID, uuid.into());
                fill(track);
            });
        });
        Track(uuid)
    }

    fn intern(&mut self, table: u32, text: &str) -> u64 {
        let next = self.interned.len() as u64 + 1;
        let id = *self
            .interned
            .entry((table, text.to_owned()))
            .or_insert(next);
        if id == next {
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
            packet.number(packet::SEQUENCE_ID, 1);
            fill(packet);
        });
    }
}

pub struct Event<'b>(Message<'b>);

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

    #[inline]
    pub fn value(&mut self, key: Key, value: Value) {
        self.annotate(Name::Interned(key as u64), |annotation| {
            write_value(annotation, value)
        });
    }

    #[inline]
    pub fn named(&mut self, name: Name, value: Value) {
        self.annotate(name, |annotation| write_value(annotation, value));
    }

    pub fn named_text(&mut self, name: Name, text: impl Display) {
        self.annotate(name, |annotation| {
            annotation.nested(annotation::STRING, |out| _ = write!(out.0, "{text}"));
        });
    }

    /// One with the name of a [`Key`], such as OpenMP's `kind`, gets `arg_` before it.
    #[inline]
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
