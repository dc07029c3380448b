//! Copies a trace that is being written, as it was at one moment.
//!
//! The live segments are taken first, and then the stored ones that lead up to them, from the newest.
//! So a ring that goes on meanwhile only shortens the copy. Threads are not taken at the same instant,
//! and a later one's records could refer to what an earlier one lacks. So readers leave out all that
//! came after the copy began.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::Path;
use std::time::{Duration, Instant};

use roctap_format::process::{FILE_EXTENSION, Header, SEGMENT_ALIGNMENT, Segment};
use roctap_format::run::HOST_FILE_EXTENSION;
use roctap_live::{now, read_at};

use crate::clock::{Clock, Line};
use crate::error::Error;
use crate::file::{ProcessFile, Source};
use crate::index::Index;
use crate::run;
use crate::scanner::{Piece, SEGMENT_HEADER_BYTES, Scanner, has_moved_on};

/// A small ring may be overwritten while the copy waits for a processor. It tries again for this long.
const PATIENCE: Duration = Duration::from_secs(2);

/// Copies the trace in `folder` into the empty folder `to`, as it was at `moment`. A ring that has
/// since been overwritten is taken at a later one.
pub fn snapshot(folder: &Path, to: &Path, moment: u64) -> Result<(), Error> {
    let entries = fs::read_dir(folder).and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
    let paths: Vec<std::path::PathBuf> = entries.map_err(Error::reading(folder))?;
    for path in paths {
        let copy = to.join(path.file_name().unwrap_or_default());
        let create = || {
            File::options()
                .read(true)
                .write(true)
                .create_new(true)
                .mode(0o600)
                .open(&copy)
        };
        let written = if path.extension() == Some(FILE_EXTENSION.as_ref()) {
            let source = Source::open(&path)?;
            create().and_then(|mut copy| {
                match source.is_running || source.file.twin.is_some() || source.may_be_overwritten()
                {
                    true => write_copy(&source, &copy, moment).map(drop),
                    false => io::copy(&mut &source.file.stored, &mut copy).map(drop),
                }
            })
        } else if path.ends_with(roctap_format::run::FILE_NAME)
            || path.extension() == Some(HOST_FILE_EXTENSION.as_ref())
        {
            let newest = run::newest_path(&path)?;
            create().and_then(|mut copy| io::copy(&mut File::open(newest)?, &mut copy).map(drop))
        } else {
            continue;
        };
        written.map_err(|reason| Error::NotCopied { from: path, reason })?;
    }
    Ok(())
}

/// Returns the copy's header.
pub(crate) fn write_copy(source: &Source, copy: &File, moment: u64) -> io::Result<Header> {
    let (began, mut moment) = (Instant::now(), moment.max(source.header.start.nanoseconds));
    loop {
        let (header, was_overtaken) = try_to_copy(source, copy, moment)?;
        if !was_overtaken || began.elapsed() > PATIENCE {
            return Ok(header);
        }
        moment = now();
    }
}

/// Also tells whether a writer has overwritten most of what it had stored.
fn try_to_copy(source: &Source, mut copy: &File, moment: u64) -> io::Result<(Header, bool)> {
    let file = &source.file;
    let mut header: Header = read_at(file.newest(), 0)?;
    let pieces = || {
        let mut scanner = Scanner::new(file, &source.header, source.first_segment())?;
        std::iter::from_fn(|| scanner.next_piece().transpose()).collect::<io::Result<Vec<_>>>()
    };
    let mut description = vec![0; source.first_segment() as usize];
    file.stored.read_exact_at(&mut description, 0)?;
    copy.set_len(0).and_then(|()| copy.rewind())?;
    let mut out = BufWriter::with_capacity(1 << 16, copy);
    let mut length = 0;
    let mut add = |parts: [&[u8]; 2]| {
        let bytes = (parts[0].len() + parts[1].len()) as u64;
        let padding = &[0; SEGMENT_ALIGNMENT as usize]
            [..(bytes.next_multiple_of(SEGMENT_ALIGNMENT) - bytes) as usize];
        length += bytes + padding.len() as u64;
        parts
            .iter()
            .chain([&padding])
            .try_for_each(|it| out.write_all(it))
    };
    add([&description, &[]])?;

    let mut live = HashMap::<u32, Piece>::new();
    for piece in pieces()?.into_iter().filter(Piece::is_live) {
        let newest = live.entry(piece.header.writer).or_insert(piece);
        if piece.header.live_bytes >= newest.header.live_bytes {
            *newest = piece;
        }
    }
    let mut records = Vec::new();
    for piece in live.values_mut() {
        take_live(file, piece, &mut records)?;
        let live_bytes = (SEGMENT_HEADER_BYTES + records.len() as u64) as u32;
        add([
            bytemuck::bytes_of(&Segment {
                live_bytes,
                ..piece.header
            }),
            &records,
        ])?;
    }

    // On another host, the live segments are older than the stored ones.
    let is_live_stale = source.header.has_twin != 0 && file.twin.is_none();
    let is_earlier = |piece: &Piece| {
        let live = live.get(&piece.header.writer);
        is_live_stale
            || live.is_some_and(|it| (it.sequence().wrapping_sub(piece.sequence()) as i32) > 0)
    };
    let mut stored = pieces()?;
    stored.retain(|it| !it.is_live() && !it.is_cut() && is_earlier(it));
    stored.sort_by_key(|it| Reverse(it.header.base_ticks));
    for piece in stored {
        records.resize(piece.bytes, 0);
        file.read_records(false, &mut records, piece.offset + SEGMENT_HEADER_BYTES)?;
        if header.ring_bytes == 0 || piece.header.checksum_with(&records) == piece.header.checksum {
            add([bytemuck::bytes_of(&piece.header), &records])?;
        }
    }
    let duration = now().saturating_sub(moment);
    out.flush()?;
    if source.is_running {
        (header.last_seen, header.has_ended) = (moment, 0);
    }
    (header.has_twin, header.is_snapshot, header.written_bytes) = (0, 1, length);
    copy.write_all_at(bytemuck::bytes_of(&header), 0)?;

    let copied = ProcessFile {
        stored: copy.try_clone()?,
        twin: None,
    };
    let index = Index::scan(&copied, &header, source.first_segment())?;
    let clock = Clock::new(header.start, index.clock_pairs);
    let since = index
        .complete_since
        .filter(|_| source.is_running)
        .map(|ticks| clock.nanoseconds(ticks, &mut Line::default()));
    let mut was_overtaken = since.is_some_and(|it| moment.saturating_sub(it) < duration);
    // A writer whose live segment was empty may have no stream at all.
    let firsts = index.streams.iter().map(|it| it.pieces[0]);
    let whole = HashSet::<u32>::from_iter(
        firsts
            .filter(|it| it.is_carried() || it.sequence() == 0)
            .map(|it| it.header.writer),
    );
    for (writer, piece) in live.iter().filter(|it| it.1.sequence() != 0) {
        was_overtaken |=
            header.ring_bytes != 0 && !whole.contains(writer) && has_moved_on(file, piece)?;
    }
    Ok((header, was_overtaken))
}

fn take_live(file: &ProcessFile, piece: &mut Piece, records: &mut Vec<u8>) -> io::Result<()> {
    let room = (piece.header.live_bytes as usize).saturating_sub(size_of::<Segment>());
    loop {
        // The other fields hold only once there are records, so they are read after the progress.
        let progress = file.segment_at(piece.offset)?.progress;
        piece.header = Segment {
            progress,
            ..file.segment_at(piece.offset)?
        };
        records.resize((progress as u32 as usize).min(room), 0);
        file.read_records(true, records, piece.offset + SEGMENT_HEADER_BYTES)?;
        if !has_moved_on(file, piece)? {
            return Ok(());
        }
    }
}
