//! Finds the segments of a process file.

use std::io;
use std::os::unix::fs::FileExt;

use roctap_format::process::{Header, LIVE_SEGMENT_BYTES, Progress, SEGMENT_ALIGNMENT, Segment};
use roctap_format::ring;

use crate::file::ProcessFile;

pub const SEGMENT_HEADER_BYTES: u64 = size_of::<Segment>() as u64;

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub offset: u64,
    pub header: Segment,
    /// Less than the header says if the file is cut here.
    pub bytes: usize,
    /// A ring has overwritten the segment before it, and no carried one tells what was open.
    pub begins_abruptly: bool,
}

impl Piece {
    pub fn sequence(&self) -> u32 {
        Progress(self.header.progress).sequence()
    }

    pub fn is_live(&self) -> bool {
        self.header.flags & Segment::LIVE != 0
    }

    pub fn is_carried(&self) -> bool {
        self.header.flags & Segment::CARRIED != 0
    }

    pub fn is_cut(&self) -> bool {
        self.bytes < Progress(self.header.progress).bytes()
    }

    pub fn has_right_checksum(&self, file: &ProcessFile) -> io::Result<bool> {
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
    pub length: u64,
    /// In a ring: where the first block begins, and the size of each.
    blocks: Option<(u64, u64)>,
    /// It is in a block whose end is stale.
    is_in_history: bool,
    /// The first place that holds something other than a segment or the zeros of a gap.
    pub stray: Option<u64>,
}

impl<'f> Scanner<'f> {
    pub fn new(file: &'f ProcessFile, header: &Header, offset: u64) -> io::Result<Self> {
        let has_blocks = (ring::LEAST_BYTES..=ring::MOST_BYTES).contains(&header.ring_bytes)
            && header.is_snapshot == 0;
        let blocks = has_blocks.then(|| {
            (
                offset.next_multiple_of(ring::BLOCK_ALIGNMENT),
                ring::block_bytes(header.ring_bytes),
            )
        });
        Ok(Self {
            file,
            mark: header.mark,
            version: header.preamble.version,
            offset: blocks.map_or(offset, |(start, _)| start),
            blocks,
            is_in_history: false,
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
            let block_end = self
                .blocks
                .map(|(start, bytes)| start + (offset - start + 1).next_multiple_of(bytes));
            let begins_block = self
                .blocks
                .is_some_and(|(start, bytes)| (offset - start).is_multiple_of(bytes));
            self.is_in_history &= !begins_block;
            let is_inside = |piece: &Piece| block_end.is_none_or(|end| piece.end() <= end);
            if let Some(piece) = self.piece_at(offset)?.filter(is_inside) {
                self.is_in_history |= piece.is_carried();
                self.offset = piece.end();
                if self.is_torn(&piece)? {
                    continue;
                }
                return Ok(Some(piece));
            }
            if let Some(end) = block_end {
                // A kill may have left any part of an older block, so nothing here counts as stray.
                self.offset = if self.is_in_history {
                    end
                } else {
                    self.find_mark(offset + SEGMENT_ALIGNMENT)?.0.min(end)
                };
                continue;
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
                begins_abruptly: false,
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
