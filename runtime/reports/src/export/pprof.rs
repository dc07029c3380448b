//! `NAME_profile.pb.gz`: GPU time and live memory by stack, in the format of Google's `pprof`.

use std::collections::HashMap;
use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use roctap_model::Frame;

use super::by_stack::{Sample, SampleFormat};
use super::output::Output;
use super::protobuf::Message;

/// Field numbers, by message, from `profile.proto`.
mod profile {
    pub const SAMPLE_TYPE: u32 = 1;
    pub const SAMPLE: u32 = 2;
    pub const LOCATION: u32 = 4;
    pub const FUNCTION: u32 = 5;
    pub const STRING: u32 = 6;
    pub const COMMENT: u32 = 13;
    pub const DEFAULT_SAMPLE_TYPE: u32 = 14;
}
mod value_type {
    pub const TYPE: u32 = 1;
    pub const UNIT: u32 = 2;
}
mod sample {
    pub const LOCATION_ID: u32 = 1;
    pub const VALUE: u32 = 2;
}
mod location {
    pub const ID: u32 = 1;
    pub const LINE: u32 = 4;
}
mod line {
    pub const FUNCTION_ID: u32 = 1;
    pub const NUMBER: u32 = 2;
}
mod function {
    pub const ID: u32 = 1;
    pub const NAME: u32 = 2;
    pub const FILE: u32 = 4;
}

const TYPES: [[&str; 2]; 3] = [
    ["gpu_time", "nanoseconds"],
    ["launches", "count"],
    ["live_memory", "bytes"],
];

#[derive(Default)]
pub struct Pprof {
    bytes: Vec<u8>,
    strings: HashMap<String, u64>,
    /// By the strings of a name and a file, and for a location its line.
    functions: HashMap<[u64; 2], u64>,
    locations: HashMap<[u64; 3], u64>,
}

impl Pprof {
    fn add<const N: usize>(&mut self, field: u32, numbers: [(u32, u64); N]) {
        Message(&mut self.bytes).nested(field, |it| {
            numbers
                .into_iter()
                .for_each(|(field, number)| it.number(field, number))
        });
    }

    fn string(&mut self, text: &str) -> u64 {
        let next = self.strings.len() as u64;
        *self.strings.entry(text.to_owned()).or_insert_with(|| {
            Message(&mut self.bytes).text(profile::STRING, text);
            next
        })
    }

    fn location(&mut self, name: &str, file: &str, line: u32) -> u64 {
        let [name, file] = [name, file].map(|it| self.string(it));
        let next = self.functions.len() as u64 + 1;
        let function = *self.functions.entry([name, file]).or_insert(next);
        if function == next {
            self.add(
                profile::FUNCTION,
                [
                    (function::ID, next),
                    (function::NAME, name),
                    (function::FILE, file),
                ],
            );
        }
        let next = self.locations.len() as u64 + 1;
        *self
            .locations
            .entry([name, file, line.into()])
            .or_insert_with(|| {
                Message(&mut self.bytes).nested(profile::LOCATION, |it| {
                    it.number(location::ID, next);
                    it.nested(location::LINE, |it| {
                        it.number(line::FUNCTION_ID, function);
                        it.number(line::NUMBER, line.into());
                    });
                });
                next
            })
    }

    fn location_of(&mut self, frame: &Frame) -> u64 {
        let name = if frame.function.is_empty() {
            &frame.place()
        } else {
            &frame.function
        };
        match (&frame.source, &frame.module) {
            (Some((file, line)), _) => self.location(name, file, *line),
            (None, module) => self.location(name, module.as_ref().map_or("", |it| &it.0), 0),
        }
    }
}

impl SampleFormat for Pprof {
    const ENDING: &str = "profile.pb.gz";

    fn write(samples: &[&Sample], warnings: &[String], output: &mut Output) -> io::Result<()> {
        let (mut this, mut compressed) =
            (Self::default(), GzEncoder::new(output, Compression::fast()));
        this.string("");
        for names in TYPES {
            let [name, unit] = names.map(|it| this.string(it));
            this.add(
                profile::SAMPLE_TYPE,
                [(value_type::TYPE, name), (value_type::UNIT, unit)],
            );
        }
        let comments = warnings.iter().map(|it| (profile::COMMENT, &**it));
        for (field, text) in comments.chain([(profile::DEFAULT_SAMPLE_TYPE, TYPES[0][0])]) {
            let id = this.string(text);
            Message(&mut this.bytes).number(field, id);
        }
        for each in samples {
            let mut ids = vec![this.location(&each.name, "", 0)];
            ids.extend(
                each.stack
                    .iter()
                    .flat_map(|it| &it.frames)
                    .map(|it| this.location_of(it)),
            );
            Message(&mut this.bytes).nested(profile::SAMPLE, |it| {
                ids.into_iter()
                    .for_each(|id| it.number(sample::LOCATION_ID, id));
                for value in [each.gpu_time, each.launches, each.live_bytes] {
                    it.number(sample::VALUE, value.min(i64::MAX as u64));
                }
            });
            compressed.write_all(&std::mem::take(&mut this.bytes))?;
        }
        compressed.write_all(&this.bytes)?;
        compressed.try_finish()
    }
}
