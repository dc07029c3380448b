//! Finds what markers say of a whole process: the names of its threads, and where its
//! process-wide ranges are.

use roctap_format::process::Segment;
use roctap_format::record::Kind;

use crate::call::Payload;
use crate::index::Stream;
use crate::process::Process;
use crate::records::{Item, Record, Records};
use crate::roles::MarkerRole;
use crate::scanner::Piece;

/// A longer name of a thread is cut, since all are held in memory.
const MAX_NAME_BYTES: usize = 256;
/// See [`Segment::CONTENTS`].
const SEGMENTS_AFTER_FLAG: usize = 2;

/// Gives threads the names that the program chose, and adds the stream of process-wide ranges.
pub(crate) fn complete(process: &mut Process) {
    let names = process
        .streams
        .iter()
        .filter_map(|it| Some((it.thread_id, chosen_name(process, it)?)));
    let names: std::collections::HashMap<u32, String> = names.collect();
    for stream in &mut process.streams {
        if let Some(name) = names.get(&stream.thread_id) {
            stream.thread_name.clone_from(name);
        }
    }

    let first_pieces = process.streams.iter().filter_map(|stream| {
        Some((
            stream,
            *flagged(stream, Segment::HAS_PROCESS_RANGES).first()?,
        ))
    });
    if let Some((stream, piece)) = first_pieces.min_by_key(|(_, piece)| piece.header.base_ticks) {
        process.streams.push(Stream {
            thread_id: stream.thread_id,
            thread_name: stream.thread_name.clone(),
            is_detached: true,
            pieces: vec![Piece { bytes: 0, ..piece }],
            incomplete: false,
        });
    }
}

impl Process {
    /// The position in the schema, the time and the inputs of each event that numbers a stream, and
    /// of some records around those. It reads only a few segments.
    pub fn for_each_naming_event(&self, mut visit: impl FnMut(usize, u64, &[u8])) {
        for stream in &self.streams {
            for_each_naming_record(self, stream, |record, payload| {
                if record.kind == Kind::Instant {
                    visit(record.operation, record.time, &payload.bytes);
                }
            });
        }
    }
}

fn for_each_naming_record(
    process: &Process,
    stream: &Stream,
    mut visit: impl FnMut(Record, &Payload),
) {
    let mut rest = flagged(stream, Segment::HAS_NAMES);
    let has_flag = |piece: &Piece| piece.header.flags & Segment::HAS_NAMES != 0;
    while let Some(first) = rest.iter().position(has_flag) {
        let mut quiet = rest[first..].windows(SEGMENTS_AFTER_FLAG);
        let length = quiet.position(|pieces| !pieces.iter().any(has_flag));
        let run;
        (run, rest) = rest[first..]
            .split_at(length.map_or(rest.len() - first, |it| it + SEGMENTS_AFTER_FLAG));
        let mut records = Records::aside(process, run, usize::MAX);
        while let Some(item) = records.next() {
            if let Item::Record(record) = item {
                visit(record, &records.payload);
            }
        }
    }
}

fn chosen_name(process: &Process, stream: &Stream) -> Option<String> {
    let mut name = None;
    for_each_naming_record(process, stream, |record, payload| {
        if (record.kind, role(process, record.operation)) == (Kind::Begin, MarkerRole::ThreadName)
            && let Some(text) = payload.texts.first().filter(|text| !text.bytes.is_empty())
        {
            let kept = &text.bytes[..text.bytes.len().min(MAX_NAME_BYTES)];
            name = Some(String::from_utf8_lossy(kept).into_owned());
        }
    });
    name
}

pub(crate) fn role(process: &Process, operation: usize) -> MarkerRole {
    process.layouts.operations[operation].marker
}

/// The part of a stream that holds all the calls with this flag.
pub(crate) fn flagged(stream: &Stream, flag: u32) -> &[Piece] {
    let pieces = &stream.pieces[..];
    let has_flag = |piece: &Piece| piece.header.flags & flag != 0;
    match (
        pieces.iter().position(has_flag),
        pieces.iter().rposition(has_flag),
    ) {
        (Some(first), Some(last)) if !stream.is_detached => {
            &pieces[first..pieces.len().min(last + 1 + SEGMENTS_AFTER_FLAG)]
        }
        _ => &[],
    }
}
