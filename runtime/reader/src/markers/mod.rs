//! What the reader knows of markers: the names of threads, ranges that any thread may stop, and
//! annotations.

mod annotation;
mod process_ranges;

use roctap_format::process::Segment;
use roctap_format::record::Kind;

pub use self::annotation::Annotation;
pub(crate) use self::annotation::take_annotation;
pub(crate) use self::process_ranges::ProcessRanges;
use crate::index::Piece;
use crate::records::{Item, Records};
use crate::schema::{Operation, Style, Table};
use crate::{Process, Stream};

/// A longer name of a thread is cut, since all are held in memory.
const MAX_NAME_BYTES: usize = 256;
/// See [`Segment::CONTENTS`].
const SEGMENTS_AFTER_FLAG: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MarkerRole {
    Mark,
    /// From a push to its pop.
    ThreadRange,
    /// Never stored: it is made of the next two.
    ProcessRange,
    Start,
    Stop,
    ThreadName,
    Other,
}

impl MarkerRole {
    pub fn of(operation: &Operation, table: &Table) -> Self {
        if !matches!(table.api.as_str(), "marker" | "rocprofsys") {
            return Self::Other;
        }
        match (operation.name.as_str(), operation.style) {
            ("roctxProcessRangeA", _) => Self::ProcessRange,
            ("roctxRangeStartA", _) => Self::Start,
            ("roctxRangeStop", _) => Self::Stop,
            ("roctxNameOsThread", _) => Self::ThreadName,
            (_, Style::Scope) => Self::ThreadRange,
            (_, Style::Event) => Self::Mark,
            (_, Style::Call) => Self::Other,
        }
    }
}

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

fn chosen_name(process: &Process, stream: &Stream) -> Option<String> {
    let mut records = Records::aside(process, flagged(stream, Segment::HAS_NAMES), usize::MAX);
    let mut name = None;
    while let Some(item) = records.next() {
        if let Item::Record(record) = item
            && (record.kind, role(process, record.operation))
                == (Kind::Begin, MarkerRole::ThreadName)
            && let Some(text) = records
                .payload
                .texts
                .first()
                .filter(|text| !text.bytes.is_empty())
        {
            let kept = &text.bytes[..text.bytes.len().min(MAX_NAME_BYTES)];
            name = Some(String::from_utf8_lossy(kept).into_owned());
        }
    }
    name
}

fn role(process: &Process, operation: usize) -> MarkerRole {
    process.layouts.operations[operation].marker
}

/// The part of a stream that holds all the calls with this flag.
fn flagged(stream: &Stream, flag: u32) -> &[Piece] {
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
