//! Holds lines back until the calls and the work before them have ended.

use std::collections::{HashMap, VecDeque};
use std::io::{self, Write};

use roctap_reader::Stream;

/// Lines wait for the end of a call before them, up to these limits. Then the call takes two lines.
const MAX_WAITING_LINES: usize = 10_000;
const MAX_WAITING_BYTES: usize = 8 << 20;
/// The memory of a longer line is not used again.
const MAX_SPARE_LINE_BYTES: usize = 1024;

/// A thread, and a correlation ID.
pub type Key = (*const Stream, u64);

/// Lines in order, of which those with a key still lack their call's end.
#[derive(Default)]
pub struct Queue {
    lines: VecDeque<(Option<Key>, Vec<u8>)>,
    /// The number of each such line, counting those already written.
    waiting: HashMap<Key, usize>,
    written: usize,
    bytes: usize,
    spare: Vec<Vec<u8>>,
}

impl Queue {
    pub fn empty_line(&mut self) -> Vec<u8> {
        self.spare.pop().unwrap_or_default()
    }

    /// Where the line of this key is, unless it had to be written without its end.
    pub fn take_place(&mut self, key: Key) -> Option<usize> {
        self.waiting.remove(&key)
    }

    fn recycle(&mut self, mut line: Vec<u8>) {
        if line.capacity() <= MAX_SPARE_LINE_BYTES {
            line.clear();
            self.spare.push(line);
        }
    }

    pub fn push(&mut self, key: Option<Key>, line: Vec<u8>) {
        self.waiting
            .extend(key.map(|key| (key, self.written + self.lines.len())));
        self.bytes += line.len();
        self.lines.push_back((key, line));
    }

    /// Without a place, the line comes last.
    pub fn complete(&mut self, place: Option<usize>, line: Vec<u8>) {
        let Some(place) = place else {
            return self.push(None, line);
        };
        self.bytes += line.len();
        let (_, unfinished) =
            std::mem::replace(&mut self.lines[place - self.written], (None, line));
        self.bytes -= unfinished.len();
        self.recycle(unfinished);
    }

    pub fn write_ready(&mut self, out: &mut dyn Write) -> io::Result<()> {
        loop {
            let is_full = self.lines.len() > MAX_WAITING_LINES || self.bytes > MAX_WAITING_BYTES;
            let Some((key, line)) = self.lines.pop_front_if(|(key, _)| key.is_none() || is_full)
            else {
                return Ok(());
            };
            if let Some(key) = key {
                self.waiting.remove(&key);
            }
            self.written += 1;
            self.bytes -= line.len();
            out.write_all(&line)?;
            self.recycle(line);
        }
    }
}
