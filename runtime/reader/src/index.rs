//! Finds the segments of a process file, and decides which of them count.
//!
//! The file may have gaps where a writer died, may be cut or damaged, and may still be growing.

use std::collections::BTreeMap;
use std::io;
use std::os::unix::fs::FileExt;

use roctap_format::process::{
    ClockPair, Header, LIVE_SEGMENT_BYTES, Progress, SEGMENT_ALIGNMENT, Segment,
};

use crate::file::ProcessFile;

pub const SEGMENT_HEADER_BYTES: u64 = size_of::<Segment>() as u64;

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

/// A segment that counts.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub offset: u64,
    pub header: Segment,
    /// Less than the header says if the file is cut here.
    pub bytes: usize,
}

impl Piece {
    pub fn sequence(&self) -> u32 {
        Progress(self.header.progress).sequence()
    }

    pub fn is_live(&self) -> bool {
        self.header.flags & Segment::LIVE != 0
    }

    pub fn is_cut(&self) -> bool {
        self.bytes < Progress(self.header.progress).bytes()
    }

    fn has_right_checksum(&self, file: &ProcessFile) -> io::Result<bool> {
        let mut records = vec![0; self.bytes];
        file.stored
            .read_exact_at(&mut records, self.offset + SEGMENT_HEADER_BYTES)?;
        Ok(self.header.checksum_with(&records) == self.header.checksum)
    }

    fn end(&self) -> u64 {
        let stored = SEGMENT_HEADER_BYTES + self.bytes as u64;
        self.offset
            + if self.is_live() {
                self.header.live_bytes.into()
            } else {
                stored
            }
    }
}

pub fn padded_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes)
        .trim_end_matches('\0')
        .to_owned()
}

/// Whether the live segment `piece` has been stored and begun again since it was read.
pub fn has_moved_on(file: &ProcessFile, piece: &Piece) -> io::Result<bool> {
    Ok(Progress(file.segment_at(piece.offset)?.progress).sequence() != piece.sequence())
}

/// Walks from segment to segment, and searches for the file's mark where there is none.
pub struct Scanner<'f> {
    file: &'f ProcessFile,
    mark: u64,
    version: u32,
    offset: u64,
    length: u64,
    /// The first place that holds something other than a segment or the zeros of a gap.
    stray: Option<u64>,
}

impl<'f> Scanner<'f> {
    pub fn new(file: &'f ProcessFile, header: &Header, offset: u64) -> io::Result<Self> {
        Ok(Self {
            file,
            mark: header.mark,
            version: header.preamble.version,
            offset,
            length: file.stored.metadata()?.len(),
            stray: None,
        })
    }

    pub fn next_piece(&mut self) -> io::Result<Option<Piece>> {
        let (gap_start, mut suspect) = (self.offset, None);
        loop {
            let offset = self.offset.next_multiple_of(SEGMENT_ALIGNMENT);
            if offset + SEGMENT_HEADER_BYTES > self.length {
                return Ok(None);
            }
            if let Some(piece) = self.piece_at(offset)? {
                self.offset = piece.end();
                if self.is_torn(&piece)? {
                    continue;
                }
                return Ok(Some(piece));
            }
            let stray;
            (self.offset, stray) = self.find_mark(offset + SEGMENT_ALIGNMENT)?;
            if self.stray.is_none() && stray.is_some() {
                // A running writer may have filled the gap since we passed its start. It writes
                // front to back, so a second look would find its header.
                if std::mem::replace(&mut suspect, stray) == stray {
                    self.stray = stray;
                } else {
                    self.offset = gap_start;
                }
            }
        }
    }

    /// A kill can end a write between two pages, within a header. The rest of it is then zeros,
    /// which would pose as a segment of writer 0. The checksum comes last.
    fn is_torn(&self, piece: &Piece) -> io::Result<bool> {
        Ok(!piece.is_live()
            && piece.header.checksum == 0
            && !piece.has_right_checksum(self.file)?)
    }

    fn piece_at(&mut self, offset: u64) -> io::Result<Option<Piece>> {
        loop {
            let mut header = self.file.segment_at(offset)?;
            let claimed = Progress(header.progress).bytes();
            let is_live = header.flags & Segment::LIVE != 0;
            if is_live && self.version == 1 {
                header.live_bytes = LIVE_SEGMENT_BYTES as u32;
            }
            let room = if is_live {
                header.live_bytes as usize
            } else {
                LIVE_SEGMENT_BYTES
            };
            // An empty segment is never stored.
            if header.mark != self.mark
                || (claimed == 0 && header.checksum != 0)
                || !(size_of::<Segment>() + claimed..=LIVE_SEGMENT_BYTES).contains(&room)
            {
                return Ok(None);
            }
            let present = self.length - offset - SEGMENT_HEADER_BYTES;
            let piece = Piece {
                offset,
                header,
                bytes: present.min(claimed as u64) as usize,
            };
            if !piece.is_live() {
                return Ok(Some(piece));
            }
            // A running writer may have changed the header while we read it.
            if !has_moved_on(self.file, &piece)? {
                // All that this writer stored before is in the file by now.
                let length = self.file.stored.metadata()?.len();
                let grown = length > self.length;
                self.length = self.length.max(length);
                if !(grown && piece.is_cut()) {
                    return Ok(Some(piece));
                }
            }
        }
    }

    /// The next mark within a page, or the end of that page; and the first word before it that
    /// is not zero.
    fn find_mark(&self, offset: u64) -> io::Result<(u64, Option<u64>)> {
        let mut words = [0_u64; 512];
        let words = &mut words[..((self.length - offset) / 8).min(512) as usize];
        self.file
            .stored
            .read_exact_at(bytemuck::cast_slice_mut(words), offset)?;
        let skipped = words
            .iter()
            .position(|&word| word == self.mark)
            .unwrap_or(words.len());
        let place = |word: usize| offset + 8 * word as u64;
        let stray = words[..skipped].iter().position(|&word| word != 0);
        Ok((place(skipped), stray.map(place)))
    }
}

#[derive(Default)]
pub struct Index {
    pub streams: Vec<Stream>,
    pub clock_pairs: Vec<ClockPair>,
    pub problems: Vec<String>,
}

#[derive(Default)]
struct Writer {
    live: Option<Piece>,
    stored: BTreeMap<u32, Piece>,
}

impl Index {
    pub fn scan(file: &ProcessFile, header: &Header, first_segment: u64) -> io::Result<Self> {
        let mut index = Self::default();
        let mut scanner = Scanner::new(file, header, first_segment)?;
        let mut writers = BTreeMap::<u32, Writer>::new();
        while let Some(piece) = scanner.next_piece()? {
            let writer = writers.entry(piece.header.writer).or_default();
            if piece.is_live() {
                writer.live = Some(piece);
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
            index.add_writer(file, writer)?;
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
        Writer { live, mut stored }: Writer,
    ) -> io::Result<()> {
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
        if let Some(live) = live {
            // From the live segment's number on, a copy may be half-written.
            stored.split_off(&live.sequence());
            stored.insert(live.sequence(), live);
        }

        let first_stream = self.streams.len();
        let mut expected = 0;
        for piece in stored.into_values() {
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
