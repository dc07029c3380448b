//! Takes the notes of one stream after another, and gives them back in time order.
//!
//! Each stream's notes are in order already, so this is the merge of an external sort.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io;
use std::ops::Range;

use bytemuck::{Pod, Zeroable, bytes_of, pod_read_unaligned};

use super::note::{Note, Subject};
use crate::spool::Spool;

/// What the windows of all runs may take together, unless each is at its smallest.
const WINDOW_BUDGET_BYTES: usize = 4 << 20;
const SMALLEST_WINDOW_BYTES: usize = 512;
const LARGEST_WINDOW_BYTES: usize = 64 << 10;

/// Comes before a note's context and content.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    time: u64,
    subject: Subject,
    context_bytes: u16,
    content_bytes: u32,
}

const HEADER_BYTES: usize = size_of::<Header>();

#[derive(Default)]
pub struct Sorter {
    notes: Spool,
    runs: Vec<Run>,
}

/// The notes of one stream.
struct Run {
    stream: usize,
    /// The part that has not been in the window yet.
    unread: Range<u64>,
    window: Vec<u8>,
    position: usize,
}

impl Sorter {
    pub fn is_empty(&self) -> bool {
        self.notes.length() == 0
    }

    #[inline(always)]
    pub fn push(&mut self, note: Note) -> io::Result<()> {
        self.notes.buffer.extend_from_slice(bytes_of(&Header {
            time: note.time,
            subject: note.subject,
            context_bytes: note.context.len() as u16,
            content_bytes: note.content.len() as u32,
        }));
        self.notes.buffer.extend_from_slice(note.context);
        self.notes.buffer.extend_from_slice(note.content);
        self.notes.spill()
    }

    /// The notes since the last call were this stream's.
    pub fn end_stream(&mut self, stream: usize) {
        let unread = self.runs.last().map_or(0, |run| run.unread.end)..self.notes.length();
        if !unread.is_empty() {
            self.runs.push(Run {
                stream,
                unread,
                window: Vec::new(),
                position: 0,
            });
        }
    }

    /// Takes over the notes of other streams.
    pub fn merge(&mut self, mut other: Self) -> io::Result<()> {
        if self.notes.length() < other.notes.length() {
            std::mem::swap(self, &mut other);
        }
        let offset = self.notes.length();
        io::copy(&mut other.notes.reader(), &mut self.notes)?;
        let moved = |run: Run| Run {
            unread: run.unread.start + offset..run.unread.end + offset,
            ..run
        };
        self.runs.extend(other.runs.into_iter().map(moved));
        Ok(())
    }

    /// Of notes with one time, those of the earlier stream come first.
    #[inline(always)]
    pub fn for_each_in_time_order(
        mut self,
        mut visit: impl FnMut(usize, Note) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut runs = std::mem::take(&mut self.runs);
        runs.sort_by_key(|run| run.stream);
        let share = WINDOW_BUDGET_BYTES / runs.len().max(1);
        let window_bytes = share.clamp(SMALLEST_WINDOW_BYTES, LARGEST_WINDOW_BYTES);
        // Each unfinished run by the time of its next note. It has no window before its turn.
        let mut queue = BinaryHeap::new();
        for (index, run) in runs.iter().enumerate() {
            let mut time = [0; 8];
            self.notes.read(run.unread.start, &mut time)?;
            queue.push(Reverse((u64::from_ne_bytes(time), index)));
        }
        let mut turn = queue.pop();
        while let Some(Reverse((_, index))) = turn {
            let run = &mut runs[index];
            let next_turn = queue.peek().map_or((u64::MAX, usize::MAX), |it| it.0);
            turn = loop {
                match first_note(&run.window[run.position..]) {
                    Ok((note, _)) if (note.time, index) > next_turn => {
                        let own = Reverse((note.time, index));
                        break queue
                            .peek_mut()
                            .map(|mut it| std::mem::replace(&mut *it, own));
                    }
                    Ok((note, bytes)) => {
                        run.position += bytes;
                        visit(run.stream, note)?;
                    }
                    Err(_) if run.unread.is_empty() => {
                        run.window = Vec::new();
                        break queue.pop();
                    }
                    Err(needed) => self.refill(run, needed.max(window_bytes))?,
                }
            };
        }
        Ok(())
    }

    /// Makes the window hold the run's next `bytes`, or all that is left of it.
    #[cold]
    fn refill(&self, run: &mut Run, bytes: usize) -> io::Result<()> {
        let kept = run.window.len() - run.position;
        run.window
            .copy_within(std::mem::take(&mut run.position).., 0);
        let added = (run.unread.end - run.unread.start).min((bytes - kept) as u64);
        run.window.resize(kept + added as usize, 0);
        run.unread.start += added;
        self.notes
            .read(run.unread.start - added, &mut run.window[kept..])
    }
}

/// The first note with its size, or else how many bytes it takes to know more.
#[inline(always)]
fn first_note(bytes: &[u8]) -> Result<(Note<'_>, usize), usize> {
    let (header, rest) = bytes.split_at_checked(HEADER_BYTES).ok_or(HEADER_BYTES)?;
    let header: Header = pod_read_unaligned(header);
    let body_bytes = usize::from(header.context_bytes) + header.content_bytes as usize;
    let body = rest.get(..body_bytes).ok_or(HEADER_BYTES + body_bytes)?;
    let (context, content) = body.split_at(header.context_bytes.into());
    let note = Note {
        time: header.time,
        subject: header.subject,
        context,
        content,
    };
    Ok((note, HEADER_BYTES + body_bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_of_any_size_come_back_in_order_from_the_file_and_the_buffer() {
        let size = |time: u64| {
            if time.is_multiple_of(997) {
                100_000
            } else {
                time as usize % 300
            }
        };
        let (mut sorter, mut expected) = (Sorter::default(), Vec::new());
        for (stream, step) in [(0, 3), (2, 1), (3, 7), (4, 50_000)] {
            for time in (5..40_000).step_by(step) {
                let note = Note {
                    time,
                    subject: Subject(stream as u16),
                    context: &time.to_ne_bytes()[..stream],
                    content: &vec![time as u8; size(time)],
                };
                sorter.push(note).unwrap();
                expected.push((time, stream));
            }
            sorter.end_stream(stream);
        }
        assert!((1..sorter.notes.length()).contains(&(sorter.notes.buffer.len() as u64)));

        let mut found = Vec::new();
        let check = |stream, note: Note| {
            assert!(note.subject == Subject(stream as u16));
            assert_eq!(note.context, &note.time.to_ne_bytes()[..stream]);
            assert_eq!(note.content, vec![note.time as u8; size(note.time)]);
            found.push((note.time, stream));
            Ok(())
        };
        sorter.for_each_in_time_order(check).unwrap();
        expected.sort_unstable();
        assert_eq!(found, expected);
    }
}
