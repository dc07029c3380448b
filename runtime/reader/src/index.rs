//! Decides which segments of a process file count, and makes streams of them.
//!
//! The file may have gaps where a writer died, may be cut or damaged, and may still be growing.

use std::collections::BTreeMap;
use std::io;

use roctap_format::process::{ClockPair, Header, Segment};

use crate::file::ProcessFile;
use crate::scanner::{Piece, Scanner, has_moved_on};

/// The records of one thread, in the order in which it wrote them.
#[derive(Debug)]
pub struct Stream {
    pub thread_id: u32,
    /// What the program called it with ROCTx, or else as it was when its last segment began.
    pub thread_name: String,
    /// This is no thread's, but has the process's ranges that any thread may stop. Their steps are in
    /// time order and do not nest, and each [`Call`](crate::Call) has the stream that started it.
    pub is_detached: bool,
    pub(crate) pieces: Vec<Piece>,
    /// Recording ended before the thread did, or the rest of the file is missing.
    pub(crate) incomplete: bool,
}

impl Stream {
    pub fn record_bytes(&self) -> u64 {
        self.pieces.iter().map(|piece| piece.bytes as u64).sum()
    }
}

pub fn padded_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes)
        .trim_end_matches('\0')
        .to_owned()
}

#[derive(Default)]
pub struct Index {
    pub streams: Vec<Stream>,
    pub clock_pairs: Vec<ClockPair>,
    pub problems: Vec<String>,
    /// The ticks from which on a ring has overwritten nothing, if it has overwritten anything.
    pub complete_since: Option<u64>,
}

#[derive(Default)]
struct Writer {
    live: Option<Piece>,
    stored: BTreeMap<u32, Piece>,
    carried: BTreeMap<u32, Piece>,
}

impl Writer {
    /// In a ring: those that lead up to the last without a gap, from the beginning of a block.
    fn newest_pieces(&self, last: Piece) -> Vec<Piece> {
        let before = |piece: &Piece| piece.sequence().wrapping_sub(1);
        let earlier = |piece: &Piece| self.stored.get(&before(piece)).copied();
        let mut pieces =
            Vec::from_iter(std::iter::successors(Some(last), earlier).take(self.stored.len() + 1));
        if pieces.last().is_some_and(|it| it.sequence() != 0) {
            // The one for a live segment is written with its copy, and so may be torn.
            let carried = |(at, piece): (usize, &Piece)| {
                Some((
                    at,
                    *self
                        .carried
                        .get(&before(piece))
                        .filter(|_| !piece.is_live())?,
                ))
            };
            match pieces.iter().enumerate().rev().find_map(carried) {
                Some((at, carried)) => _ = pieces.splice(at + 1.., [carried]),
                None => pieces
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.begins_abruptly = true),
            }
        }
        pieces.reverse();
        pieces
    }
}

impl Index {
    pub fn scan(file: &ProcessFile, header: &Header, first_segment: u64) -> io::Result<Self> {
        let mut index = Self::default();
        let mut scanner = Scanner::new(file, header, first_segment)?;
        let mut writers = BTreeMap::<u32, Writer>::new();
        while let Some(piece) = scanner.next_piece()? {
            let writer = writers.entry(piece.header.writer).or_default();
            if piece.is_live() {
                // Each is larger than the one that it replaces, but in a ring it may lie before it.
                writer.live = writer
                    .live
                    .filter(|it| it.header.live_bytes > piece.header.live_bytes)
                    .or(Some(piece));
            } else if piece.is_carried() {
                writer.carried.insert(piece.sequence(), piece);
            } else {
                writer.stored.insert(piece.sequence(), piece);
            }
        }
        if scanner.length < header.written_bytes {
            index.problems.push(format!(
                "the file is cut at byte {} of {}; the calls in the missing part are left out",
                scanner.length, header.written_bytes
            ));
        }
        if let Some(offset) = scanner.stray {
            index.problems.push(format!(
                "byte {offset} belongs to no segment; the calls in the damaged part are left out"
            ));
        }
        for writer in writers.into_values() {
            index.add_writer(file, writer, header.ring_bytes != 0)?;
        }
        let mut pieces = index.streams.iter().flat_map(|stream| &stream.pieces);
        if let Some(piece) =
            pieces.find(|piece| piece.is_cut() && scanner.length >= header.written_bytes)
        {
            index.problems.push(format!(
                "the length of the segment at byte {} is damaged",
                piece.offset
            ));
        }
        index
            .streams
            .sort_by_key(|stream| stream.pieces[0].header.base_ticks);
        Ok(index)
    }

    fn add_writer(
        &mut self,
        file: &ProcessFile,
        mut writer: Writer,
        is_ring: bool,
    ) -> io::Result<()> {
        let (live, stored) = (writer.live, &mut writer.stored);
        let last_stored = stored.last_key_value().map(|(&sequence, _)| sequence);
        let is_replaced = |live: &Piece| {
            file.segment_at(live.offset)
                .map(|it| it.flags & Segment::REPLACED != 0)
        };
        let live = match live {
            // A live page that never reached the disk, as after a power cut.
            Some(live)
                if last_stored > Some(live.sequence())
                    && !has_moved_on(file, &live)?
                    && !is_replaced(&live)? =>
            {
                None
            }
            live => live,
        };
        let (pieces, mut expected);
        if let Some(last) = live
            .or(stored.last_key_value().map(|it| *it.1))
            .filter(|_| is_ring)
        {
            pieces = writer.newest_pieces(last);
            expected = pieces[0].sequence();
            if pieces[0].is_carried() || pieces[0].begins_abruptly {
                self.complete_since = self.complete_since.max(Some(pieces[0].header.base_ticks));
            }
        } else {
            if let Some(live) = live {
                // From the live segment's number on, a copy may be half-written.
                stored.split_off(&live.sequence());
                stored.insert(live.sequence(), live);
            }
            (pieces, expected) = (writer.stored.into_values().collect(), 0);
        }

        let first_stream = self.streams.len();
        for piece in pieces {
            let follows_gap = piece.sequence() != expected;
            expected = piece.sequence().wrapping_add(1);
            if follows_gap {
                self.problems.push(format!(
                    "records before the segment at byte {} are missing or damaged; their calls are left out",
                    piece.offset
                ));
            }
            let mut previous = self.streams[first_stream..].last_mut();
            if let Some(stream) = &mut previous {
                stream.incomplete |= follows_gap;
            }
            if piece.bytes == 0 {
                continue;
            }
            self.clock_pairs.push(piece.header.clock);
            let thread_name = padded_text(&piece.header.thread_name);
            match previous.filter(|stream| stream.pieces[0].header.stream == piece.header.stream) {
                Some(stream) => {
                    // One of two headers that disagree is damaged.
                    if stream.thread_id != piece.header.thread_id
                        && !stream.pieces[0].has_right_checksum(file)?
                    {
                        stream.thread_id = piece.header.thread_id;
                    }
                    stream.pieces.push(piece);
                    stream.thread_name = thread_name;
                    stream.incomplete = piece.is_cut();
                }
                None => self.streams.push(Stream {
                    thread_id: piece.header.thread_id,
                    thread_name,
                    pieces: vec![piece],
                    is_detached: false,
                    incomplete: piece.is_cut(),
                }),
            }
        }

        if let Some(last) = self.streams[first_stream..].last_mut() {
            last.incomplete |= live.is_none_or(|live| live.header.flags & Segment::STOPPED != 0);
            if live.is_none() {
                self.problems.push(format!(
                    "the last records of thread {} are missing",
                    last.thread_id
                ));
            }
        }
        Ok(())
    }
}
