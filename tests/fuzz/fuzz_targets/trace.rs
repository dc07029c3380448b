//! The trace reader. Random bytes would hardly get past a checksum, so the input describes a file
//! that is well formed in its framing only, and then damage to do to that.
#![no_main]

use std::fmt::Write;
use std::sync::LazyLock;

use arbitrary::Arbitrary;
use bytemuck::{Zeroable, bytes_of};
use roctap_format::process::{ClockPair, Header, LIVE_SEGMENT_BYTES, MAGIC, Segment};
use roctap_format::{Preamble, VERSION, run};
use roctap_reader::Trace;
use serde_json::{Value, json};
use tempfile::TempDir;

const MARK: u64 = 0x6b72_616d_6b72_616d;

#[derive(Arbitrary, Debug)]
struct File {
    types: Vec<(u8, Shape)>,
    operations: Vec<Operation>,
    start: (u64, u64),
    wall_start: u64,
    segments: Vec<Piece>,
    overwritten: Vec<(u32, u8)>,
    cut: Option<u32>,
}

#[derive(Arbitrary, Debug)]
enum Shape {
    Plain(u8),
    Enum(bool, i64),
    Record(Vec<(u8, u8)>),
    Array(u8, u32),
}

#[derive(Arbitrary, Debug)]
struct Operation {
    name: u8,
    style: u8,
    table: bool,
    /// Each with its type and its role.
    parameters: Vec<(u8, Option<Option<u8>>)>,
    result: Option<u8>,
}

#[derive(Arbitrary, Debug)]
struct Piece {
    writer: u8,
    sequence: u8,
    flags: u8,
    stream: bool,
    first_id: u64,
    base_ticks: u64,
    clock: (u64, u64),
    /// Kind, detail, number and payload.
    records: Vec<(u8, u8, u32, Vec<u8>)>,
}

fn pick(choices: &[&'static str], choice: u8) -> &'static str {
    choices[usize::from(choice) % choices.len()]
}

fn pair((ticks, nanoseconds): (u64, u64)) -> ClockPair {
    ClockPair { ticks, nanoseconds }
}

impl Shape {
    fn json(&self) -> Value {
        let plain = ["signed", "unsigned", "bool", "float", "address", "opaque"];
        let field = |&(index, offset): &(u8, u8)| json!({"name": "handle", "type": index, "offset": offset});
        match self {
            Self::Plain(which) => pick(&plain, *which).into(),
            Self::Enum(signed, value) => {
                json!({"enum": {"signed": signed, "values": [["single_executor", 0], ["barrier", value]]}})
            }
            Self::Record(fields) => {
                json!({"record": {"fields": Value::from_iter(fields.iter().map(field))}})
            }
            Self::Array(element, count) => json!({"array": {"element": element, "count": count}}),
        }
    }
}

impl Operation {
    fn json(&self) -> Value {
        let parameter = |(index, role): &(u8, Option<Option<u8>>)| {
            let role = role.map_or(json!("value"), |out| {
                out.map_or(json!("text"), |to| json!({"out": to}))
            });
            json!({"name": "p", "type": index, "role": role})
        };
        json!({
            "name": pick(&["call", "omp_work", "omp_sync_region"], self.name),
            "style": pick(&["call", "event", "scope"], self.style),
            "table": u8::from(self.table),
            "id": 0,
            "parameters": Value::from_iter(self.parameters.iter().map(parameter)),
            "result": self.result,
            "success": [0],
        })
    }
}

impl Piece {
    fn append_to(&self, file: &mut Vec<u8>) {
        let mut records = Vec::new();
        for (kind, detail, number, payload) in &self.records {
            records.extend([*detail, kind << 5]);
            records.extend(number.to_le_bytes());
            records.extend(payload);
        }
        let mut segment = Segment {
            mark: MARK,
            progress: u64::from(self.sequence) << 32 | records.len() as u64,
            writer: self.writer.into(),
            flags: self.flags.into(),
            stream: self.stream.into(),
            first_id: self.first_id,
            base_ticks: self.base_ticks,
            clock: pair(self.clock),
            live_bytes: LIVE_SEGMENT_BYTES as u32,
            ..Zeroable::zeroed()
        };
        segment.checksum = segment.checksum_with(&records);
        let start = file.len().next_multiple_of(8);
        file.resize(start, 0);
        file.extend([bytes_of(&segment), &records].concat());
        if segment.flags & Segment::LIVE != 0 {
            file.resize(start + LIVE_SEGMENT_BYTES, 0);
        }
    }
}

impl File {
    fn bytes(&self) -> Vec<u8> {
        let describe =
            |(size, shape): &(u8, Shape)| json!({"name": "t", "size": size, "shape": shape.json()});
        let schema = json!({
            "types": Value::from_iter(self.types.iter().map(describe)),
            "tables": (["hsa", "ompt"].map(|api| json!({"api": api, "name": api, "domain": api}))),
            "operations": Value::from_iter(self.operations.iter().map(Operation::json)),
        });
        let schema = miniz_oxide::deflate::compress_to_vec(schema.to_string().as_bytes(), 0);
        let header = Header {
            preamble: Preamble {
                magic: MAGIC,
                version: VERSION,
            },
            mark: MARK,
            start: pair(self.start),
            wall_start: self.wall_start,
            schema_bytes: schema.len() as u32,
            checksum: crc32fast::hash(&schema),
            ..Zeroable::zeroed()
        };
        let mut file = [bytes_of(&header), &schema].concat();
        self.segments
            .iter()
            .take(16)
            .for_each(|piece| piece.append_to(&mut file));
        self.damage(file)
    }

    fn damage(&self, mut file: Vec<u8>) -> Vec<u8> {
        for &(at, byte) in &self.overwritten {
            if let Some(place) = file.get_mut(at as usize) {
                *place = byte;
            }
        }
        file.truncate(self.cut.map_or(usize::MAX, |cut| cut as usize));
        file
    }
}

libfuzzer_sys::fuzz_target!(|files: [File; 2]| {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
    let write = |name, bytes| std::fs::write(FOLDER.path().join(name), bytes).unwrap();
    write("1.events", files[0].bytes());
    write("2.events", files[1].bytes());
    write(
        run::FILE_NAME,
        files[1].damage(bytes_of(&run::Run::new()).to_vec()),
    );

    let Ok(trace) = Trace::open(&[FOLDER.path()]) else {
        return;
    };
    let (mut merged, mut text) = (trace.merged(), String::new());
    let mut steps = 0;
    while let Some(step) = merged.next_step() {
        let call = step.call;
        text.clear();
        write!(
            text,
            "{call} {:?} {} {}",
            call.result(),
            call.failed(),
            call.self_time()
        )
        .unwrap();
        call.closing_arguments()
            .for_each(|argument| write!(text, "{argument}").unwrap());
        steps += 1;
    }
    let mut unmerged = 0;
    let Ok(()) = trace.for_each_step(|_| {
        unmerged += 1;
        Ok::<(), std::convert::Infallible>(())
    });
    assert_eq!(steps, unmerged);
    trace.warnings();
});
