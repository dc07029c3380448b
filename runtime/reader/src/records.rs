//! Reads one stream's records out of its segments, through a window of bounded size.

use std::io;
use std::sync::atomic::Ordering;

use roctap_format::annotation::{MAX_ANNOTATION_TEXT_BYTES, MAX_ANNOTATIONS};
use roctap_format::record::{
    Code, Definition, HEADER_BYTES, Kind, MAX_TEXT_BYTES, TEXT_PIECE_BYTES,
};

use crate::annotation::take_annotation;
use crate::call::{Payload, Position};
use crate::clock::Line;
use crate::file::ProcessFile;
use crate::index::Stream;
use crate::process::Process;
use crate::scanner::{Piece, SEGMENT_HEADER_BYTES, Scanner, has_moved_on};
use crate::schema::Role;
use crate::value::Text;

/// No operation has more text parameters.
const MAX_TEXTS: usize = 32;

pub enum Item {
    /// Its payload is in [`Records::payload`].
    Record(Record),
    /// Records are missing here.
    Gap,
}

#[derive(Clone, Copy)]
pub struct Record {
    pub kind: Kind,
    pub operation: usize,
    pub time: u64,
    /// For a record that opens something.
    pub id: u64,
}

pub struct Records<'t> {
    process: &'t Process,
    remaining: &'t [Piece],
    piece: Option<Piece>,
    window_bytes: usize,
    window: Vec<u8>,
    /// Where in the piece the window starts, and where in the window the next record does.
    window_start: usize,
    position: usize,
    next_id: u64,
    line: Line,
    text_continues: bool,
    /// A ring has overwritten what came just before the next record.
    may_lack_texts: bool,
    /// The latest stack's operation and ID, until the next record.
    stack: (usize, u32),
    /// Where definitions go. Without it they are skipped.
    pub definitions: Option<Vec<(Definition, Vec<u8>)>>,
    /// Whether what it reads counts as progress.
    is_counted: bool,
    pub payload: Payload,
    /// The time of the latest record. Times in a stream never go back.
    pub time: u64,
}

impl<'t> Records<'t> {
    pub fn new(process: &'t Process, stream: &'t Stream, window_bytes: usize) -> Self {
        Self {
            is_counted: true,
            ..Self::aside(process, &stream.pieces, window_bytes)
        }
    }

    /// For a look at some of a stream, apart from the pass that reads all of it.
    pub fn aside(process: &'t Process, pieces: &'t [Piece], window_bytes: usize) -> Self {
        Self {
            process,
            remaining: pieces,
            is_counted: false,
            piece: None,
            window_bytes,
            window: Vec::new(),
            window_start: 0,
            position: 0,
            next_id: 0,
            line: Line::default(),
            text_continues: false,
            may_lack_texts: pieces.first().is_some_and(|it| it.begins_abruptly),
            stack: (0, 0),
            definitions: None,
            payload: Payload::default(),
            time: 0,
        }
    }

    /// Reads again the payload of a record that has texts. It is empty if the file has changed.
    pub fn payload_at(process: &'t Process, stream: &'t Stream, position: Position) -> Payload {
        const WINDOW_BYTES: usize = 256;
        let since_first =
            |sequence: u32| sequence.wrapping_sub(stream.pieces.first().map_or(0, Piece::sequence));
        let earlier = stream
            .pieces
            .partition_point(|it| since_first(it.sequence()) < since_first(position.sequence));
        let mut records = Self::aside(process, &stream.pieces[earlier..], WINDOW_BYTES);
        records.piece = records.remaining.split_off_first().copied();
        (records.window_start, records.may_lack_texts) = (position.offset as usize, false);
        // Its time may count from an origin that is skipped here, and must not end the reading.
        records
            .piece
            .iter_mut()
            .for_each(|it| it.header.base_ticks = 0);
        match records.next() {
            Some(Item::Record(_)) => records.payload,
            _ => Payload::default(),
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<Item> {
        if !self.payload.texts.is_empty() || !self.payload.annotations.is_empty() {
            self.payload.texts.clear();
            self.payload.annotations.clear();
        }
        (self.text_continues, self.stack) = (false, (0, 0));
        loop {
            let outcome = match &self.piece {
                Some(piece) if self.window_start + self.position < piece.bytes => {
                    self.read_record()
                }
                _ => {
                    let next = *self.remaining.split_off_first()?;
                    self.enter(next)
                }
            };
            match outcome {
                Ok(None) => {}
                Ok(item) => return item,
                Err(error) => {
                    self.abandon_piece(&error);
                    return Some(Item::Gap);
                }
            }
        }
    }

    #[cold]
    fn enter(&mut self, piece: Piece) -> io::Result<Option<Item>> {
        let previous = self.piece.replace(piece);
        self.next_id = piece.header.first_id;
        (self.window_start, self.position) = (0, 0);
        if self.is_counted {
            self.process
                .bytes_read
                .fetch_add(piece.bytes as u64, Ordering::Relaxed);
        }
        self.load(piece.bytes)?;
        // A live or cut segment has no checksum to go by.
        let is_checked = !piece.is_live() && !piece.is_cut();
        if is_checked && piece.header.checksum_with(&self.window) != piece.header.checksum {
            return Err(io::Error::other("its checksum is wrong"));
        }
        self.window.truncate(self.window_bytes);
        self.window.shrink_to(self.window_bytes);
        let follows_gap =
            previous.is_some_and(|it| it.sequence().wrapping_add(1) != piece.sequence());
        Ok(follows_gap.then_some(Item::Gap))
    }

    #[cold]
    fn abandon_piece(&mut self, error: &io::Error) {
        self.process.is_damaged.store(true, Ordering::Relaxed);
        // That the file is cut has been reported.
        if let Some(piece) = self.piece.take().filter(|piece| !piece.is_cut()) {
            self.process.report(format!(
                "the segment at byte {} is damaged ({error}); up to {} bytes of thread {}'s calls are left out",
                piece.offset,
                piece.bytes.saturating_sub(self.window_start + self.position),
                piece.header.thread_id,
            ));
        }
    }

    /// Nothing is returned for text, which waits in the payload for its record.
    #[inline(always)]
    fn read_record(&mut self) -> io::Result<Option<Item>> {
        let header = self.take(HEADER_BYTES)?;
        let [a, b, c, d, e, f] = self.window[header] else {
            unreachable!("a header has six bytes")
        };
        let (code, number) = (
            Code(u16::from_le_bytes([a, b])),
            u32::from_le_bytes([c, d, e, f]),
        );
        let unknown = || io::Error::other("a record has an unknown code");
        let (kind, detail, length) = (code.kind(), code.detail(), number as usize);
        match kind {
            Kind::Begin | Kind::End | Kind::Instant | Kind::Unwound => {}
            Kind::Text => return self.read_text(detail, length).map(|()| None),
            Kind::Annotation => return self.read_annotation(detail, length).map(|()| None),
            Kind::Definition => return self.read_definition(detail, length).map(|()| None),
            Kind::Stack => {
                self.stack = (detail, number);
                return Ok(None);
            }
        }
        let layout = self
            .process
            .layouts
            .operations
            .get(code.detail())
            .ok_or_else(unknown)?;
        let payload = self.take(match kind {
            Kind::Begin | Kind::Instant => layout.begin_bytes,
            Kind::End => layout.end_bytes,
            _ => 0,
        })?;
        self.payload.stack = if self.stack.0 == detail {
            self.stack.1
        } else {
            0
        };
        self.payload.is_present = kind != Kind::Unwound;
        self.payload.bytes.clear();
        self.payload.bytes.extend_from_slice(&self.window[payload]);

        let base = self
            .piece
            .as_ref()
            .map_or(0, |piece| piece.header.base_ticks);
        let time = self
            .process
            .clock
            .nanoseconds(base.saturating_add(number.into()), &mut self.line);
        if time > self.process.cut {
            (self.remaining, self.piece) = (&[], None);
            return Ok(None);
        }
        let id = self.next_id;
        self.next_id = id.wrapping_add(kind.opens().into());
        self.time = self.time.max(time);
        if self.may_lack_texts && self.lacks_texts(detail) {
            return Ok(Some(Item::Gap));
        }
        Ok(Some(Item::Record(Record {
            kind,
            operation: code.detail(),
            time: self.time,
            id,
        })))
    }

    #[cold]
    fn lacks_texts(&mut self, operation: usize) -> bool {
        self.may_lack_texts = false;
        let parameters = &self.process.schema().operations[operation].parameters;
        parameters.iter().filter(|it| it.role == Role::Text).count() > self.payload.texts.len()
    }

    #[inline(never)]
    fn read_text(&mut self, flags: usize, length: usize) -> io::Result<()> {
        let too_long = || io::Error::other("a text is too long");
        if length > TEXT_PIECE_BYTES || self.payload.texts.len() > MAX_TEXTS {
            return Err(too_long());
        }
        if let (Some(piece), [], []) = (
            &self.piece,
            &self.payload.texts[..],
            &self.payload.annotations[..],
        ) {
            self.payload.position = Position {
                sequence: piece.sequence(),
                offset: (self.window_start + self.position - HEADER_BYTES) as u32,
            };
        }
        let piece = self.take(length)?;
        if !std::mem::replace(&mut self.text_continues, flags & Code::TEXT_CONTINUES != 0) {
            self.payload.texts.push(Text::default());
        }
        let text = self
            .payload
            .texts
            .last_mut()
            .filter(|text| text.bytes.len() + length <= MAX_TEXT_BYTES);
        let text = text.ok_or_else(too_long)?;
        text.bytes.extend_from_slice(&self.window[piece]);
        text.is_null = flags & Code::TEXT_NULL != 0;
        text.is_cut |= flags & Code::TEXT_CUT != 0;
        Ok(())
    }

    #[cold]
    fn read_definition(&mut self, stored_type: usize, length: usize) -> io::Result<()> {
        let what = Definition::decode(stored_type).filter(|_| length <= TEXT_PIECE_BYTES);
        let what = what.ok_or_else(|| io::Error::other("a definition is invalid"))?;
        let payload = self.take(length)?;
        if let (Definition::Origin, Some(piece)) = (what, &mut self.piece) {
            let origin = bytemuck::try_pod_read_unaligned(&self.window[payload]);
            [piece.header.base_ticks, self.next_id] =
                origin.map_err(|_| io::Error::other("an origin is invalid"))?;
        } else if let Some(definitions) = &mut self.definitions {
            definitions.push((what, self.window[payload].to_vec()));
        }
        Ok(())
    }

    #[inline(never)]
    fn read_annotation(&mut self, stored_type: usize, length: usize) -> io::Result<()> {
        let bytes = self.take(length)?;
        let payload = &mut self.payload;
        let annotation = take_annotation(&mut payload.texts, stored_type, &self.window[bytes]);
        payload
            .annotations
            .push(annotation.ok_or_else(|| io::Error::other("an annotation is invalid"))?);
        if payload.annotations.len() > MAX_ANNOTATIONS
            || payload.text_bytes() > MAX_ANNOTATION_TEXT_BYTES + MAX_TEXT_BYTES
        {
            return Err(io::Error::other("a record has too many annotations"));
        }
        Ok(())
    }

    /// Moves past the piece's next `bytes`, and says where in the window they are.
    #[inline(always)]
    fn take(&mut self, bytes: usize) -> io::Result<std::ops::Range<usize>> {
        if self.window.len() - self.position < bytes {
            self.move_window(bytes)?;
        }
        self.position += bytes;
        Ok(self.position - bytes..self.position)
    }

    #[cold]
    fn move_window(&mut self, least: usize) -> io::Result<()> {
        self.window_start += std::mem::take(&mut self.position);
        self.load(least.max(self.window_bytes))?;
        match self.window.len() < least {
            true => Err(io::Error::other("a record runs past its end")),
            false => Ok(()),
        }
    }

    /// The file is opened each time, since a merge reads more files than may be open at once.
    #[cold]
    fn load(&mut self, most: usize) -> io::Result<()> {
        let Some(piece) = &mut self.piece else {
            return Ok(());
        };
        let file = self.process.open_file()?;
        self.window
            .resize(most.min(piece.bytes - self.window_start), 0);
        loop {
            let start = piece.offset + SEGMENT_HEADER_BYTES + self.window_start as u64;
            file.read_records(piece.is_live(), &mut self.window, start)?;
            if !piece.is_live() || !has_moved_on(&file, piece)? {
                return Ok(());
            }
            // The program is still running, and has reused the segment. Its copy starts the same.
            let copy = stored_copy(&file, self.process, piece)?;
            (piece.offset, piece.header.flags) = (copy.offset, copy.header.flags);
        }
    }
}

impl Process {
    /// When it ended, or when the trace was opened if it is still running. If nothing saw it end,
    /// this is the last moment at which it is known to have run.
    pub fn end(&self) -> u64 {
        *self.end.get_or_init(|| {
            let threads = self.streams.iter().filter(|stream| !stream.is_detached);
            let last_record = |last| {
                let mut records = Records::aside(self, std::slice::from_ref(last), usize::MAX);
                while records.next().is_some() {}
                records.time
            };
            threads
                .filter_map(|stream| stream.pieces.last())
                .map(last_record)
                .fold(self.last_seen, u64::max)
        })
    }
}

fn stored_copy(file: &ProcessFile, process: &Process, live: &Piece) -> io::Result<Piece> {
    let mut scanner = Scanner::new(file, &process.header, live.offset)?;
    while let Some(piece) = scanner.next_piece()? {
        if !piece.is_live()
            && (piece.header.writer, piece.sequence()) == (live.header.writer, live.sequence())
        {
            return Ok(piece);
        }
    }
    Err(io::Error::other("it changed while it was being read"))
}
