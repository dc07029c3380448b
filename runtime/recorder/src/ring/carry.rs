//! The records of what is open on one thread: its calls, its scopes, the ranges that it started and
//! the streams that it created. The thread's name is among them.
//!
//! It follows each segment as that is stored, so a call costs nothing more when it is made. It pairs
//! records by the reader's rules.

use core::num::NonZeroU64;

use roctap_format::process::Segment;
use roctap_format::record::{Code, Definition, HEADER_BYTES, Kind};
use roctap_format::ring::CARRIED_BYTES;
use roctap_generated::gpu::args::gpu_stream;
use roctap_generated::marker::args::{roctxNameOsThread, roctxRangeStartA};
use roctap_generated::{Operation, PAYLOAD_BYTES, TABLES};

use super::open_ranges;

const ORIGIN_BYTES: usize = HEADER_BYTES + 16;
/// A longer text is cut in the copy, and so are all texts past the second limit.
const MAX_TEXT_BYTES: usize = 1024;
const MAX_ITEM_TEXT_BYTES: usize = 4096;

/// An origin, the texts and the other records that lead up to a begin record, and that record.
#[derive(Clone, Copy)]
struct Item {
    bytes: u16,
    operation: u16,
    /// For what outlasts its call: its ID among the open ranges, or [`THREAD_NAME`].
    range: Option<NonZeroU64>,
}

const THREAD_NAME: NonZeroU64 = NonZeroU64::MAX;

impl Item {
    fn is_needed(&self) -> bool {
        self.range
            .is_none_or(|id| id == THREAD_NAME || open_ranges::contains(id.get()))
    }
}

/// All zeros is empty.
pub struct Carry {
    count: usize,
    /// The bytes of the items, from the oldest, and then of those that wait for their record.
    whole: usize,
    end: usize,
    text_continues: bool,
    has_overflowed: bool,
    items: [Item; CARRIED_BYTES / (ORIGIN_BYTES + HEADER_BYTES)],
    bytes: [u8; CARRIED_BYTES],
}

impl Carry {
    /// With the flags that a segment of them needs. They are never none.
    pub fn records(&mut self) -> (&[u8], u32) {
        self.retain(Item::is_needed);
        let flag = |it: &Item| match usize::from(it.operation) {
            roctxRangeStartA::INDEX => Segment::HAS_PROCESS_RANGES,
            roctxNameOsThread::INDEX | gpu_stream::INDEX => Segment::HAS_NAMES,
            _ => 0,
        };
        // Texts that wait for their record may be those of either.
        let unknown =
            u32::from(self.end > self.whole) * (Segment::HAS_PROCESS_RANGES | Segment::HAS_NAMES);
        let flags = self.open().iter().fold(unknown, |all, it| all | flag(it));
        let records = self.bytes.get(..self.end).filter(|it| !it.is_empty());
        (records.unwrap_or(&NOTHING), flags)
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Another thread has taken over the writer.
    pub fn end_thread(&mut self) {
        self.retain(|it| it.range.is_some_and(|id| id != THREAD_NAME));
        (self.end, self.text_continues) = (self.whole, false);
    }

    /// Tells whether any had to be forgotten for lack of room.
    pub fn follow(&mut self, segment: &Segment, mut rest: &[u8]) -> bool {
        let mut id = segment.first_id;
        while let Some((code, record, later)) = split_record(rest) {
            rest = later;
            let (operation, origin) = (code.detail(), [segment.base_ticks, id]);
            match code.kind() {
                Kind::Begin
                    if !matches!(
                        operation,
                        roctxRangeStartA::INDEX | roctxNameOsThread::INDEX
                    ) && self.skip_leaves(record, &mut rest, &mut id) =>
                {
                    self.end = self.whole
                }
                Kind::Begin => {
                    self.open_item(operation, origin, record);
                    id += 1;
                }
                Kind::Instant if operation == gpu_stream::INDEX => {
                    self.open_item(operation, origin, record);
                    self.prolong(open_ranges::of_stream(first_word(record)));
                    id += 1;
                }
                Kind::Instant => (self.end, id) = (self.whole, id + 1),
                Kind::End | Kind::Unwound => self.close_item(operation, origin, record),
                Kind::Text => self.add_text(code, record),
                Kind::Annotation | Kind::Stack => self.add_leading(record),
                Kind::Definition => {}
            }
        }
        core::mem::take(&mut self.has_overflowed)
    }

    /// Most calls end at once. If this one does, it moves past it and past the like calls that follow.
    #[inline(always)]
    fn skip_leaves(&self, begin: &[u8], rest: &mut &[u8], id: &mut u64) -> bool {
        let code_at =
            |bytes: &[u8], at: usize| Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        let Some((begin_code, (end_code, end, later))) = code_at(begin, 0).zip(split_record(rest))
        else {
            return false;
        };
        if end_code != Code::new(Kind::End, Code(begin_code).detail()) {
            return false;
        }
        let is_alike = |pair: &&[u8]| {
            (code_at(pair, 0), code_at(pair, begin.len())) == (Some(begin_code), Some(end_code.0))
        };
        let pair_bytes = begin.len() + end.len();
        let mut pairs = later;
        *id += 1;
        while let Some((_, after)) = pairs
            .split_at_checked(pair_bytes)
            .filter(|it| is_alike(&it.0))
        {
            (pairs, *id) = (after, *id + 1);
        }
        *rest = pairs;
        true
    }

    fn open(&self) -> &[Item] {
        self.items.get(..self.count).unwrap_or_default()
    }

    fn open_item(&mut self, operation: usize, origin: [u64; 2], record: &[u8]) {
        self.add_leading(record);
        let bytes = self.end - self.whole;
        let place = self
            .bytes
            .get_mut(self.whole..self.end)
            .and_then(<[u8]>::first_chunk_mut);
        if let (Some(place), Some(item)) = (place, self.items.get_mut(self.count)) {
            *place = origin_record(origin);
            *item = Item {
                bytes: bytes as u16,
                operation: operation as u16,
                range: None,
            };
            (self.count, self.whole) = (self.count + 1, self.end);
        }
        self.end = self.whole;
    }

    fn close_item(&mut self, operation: usize, origin: [u64; 2], record: &[u8]) {
        self.end = self.whole;
        let is_its = |it: &Item| usize::from(it.operation) == operation && it.range.is_none();
        let Some(position) = self.open().iter().rposition(is_its) else {
            return;
        };
        let range = first_word(record);
        match operation {
            _ if position + 1 != self.count => {}
            roctxRangeStartA::INDEX if open_ranges::contains(range) => {
                return self.keep_call(range, origin, record);
            }
            roctxNameOsThread::INDEX => {
                self.retain(|it| it.range != Some(THREAD_NAME));
                return self.keep_call(THREAD_NAME.get(), origin, record);
            }
            _ => {}
        }
        // What the same API has opened inside it is over too.
        let api = |operation: usize| {
            TABLES
                .iter()
                .find(|it| it.operations.contains(&operation))
                .map(|it| it.api)
        };
        for inner in (position..self.count).rev() {
            let is_inside =
                |it: &Item| it.range.is_none() && api(it.operation.into()) == api(operation);
            if inner == position || self.open().get(inner).is_some_and(is_inside) {
                self.remove(inner);
            }
        }
    }

    /// The innermost item is that call, and `record` is its end.
    fn keep_call(&mut self, id: u64, origin: [u64; 2], record: &[u8]) {
        self.append(&origin_record(origin));
        self.append(record);
        self.prolong(id);
    }

    /// The innermost item takes what waits, and stays for as long as `id` is needed.
    fn prolong(&mut self, id: u64) {
        if let Some(item) = self
            .count
            .checked_sub(1)
            .and_then(|last| self.items.get_mut(last))
        {
            (item.bytes, item.range) = (
                item.bytes + (self.end - self.whole) as u16,
                id.try_into().ok(),
            );
            self.whole = self.end;
        }
        self.end = self.whole;
    }

    fn add_text(&mut self, code: Code, record: &[u8]) {
        let text = record.get(HEADER_BYTES..).unwrap_or_default();
        let is_later_piece = core::mem::replace(
            &mut self.text_continues,
            code.detail() & Code::TEXT_CONTINUES != 0,
        );
        let is_kept = !is_later_piece && self.end - self.whole < MAX_ITEM_TEXT_BYTES;
        let kept = text
            .get(..usize::from(is_kept) * MAX_TEXT_BYTES)
            .unwrap_or(text);
        let flags = code.detail() | (usize::from(kept.len() < text.len()) * Code::TEXT_CUT);
        self.add_leading(&header(Code::new(Kind::Text, flags), kept.len()));
        self.append(kept);
    }

    /// Adds to the item that is not complete yet.
    fn add_leading(&mut self, record: &[u8]) {
        if self.end == self.whole {
            // A record that comes in the next segment has that one's origin.
            self.append(&NOTHING);
        }
        self.append(record);
    }

    /// The oldest items make room, since a program that forgets to close ranges has only those.
    fn append(&mut self, bytes: &[u8]) {
        if self.end + bytes.len() > CARRIED_BYTES {
            self.retain(Item::is_needed);
        }
        while self.end + bytes.len() > CARRIED_BYTES && self.count > 0 {
            self.remove(0);
            self.has_overflowed = true;
        }
        if let Some(room) = self.bytes.get_mut(self.end..self.end + bytes.len()) {
            room.copy_from_slice(bytes);
            self.end += bytes.len();
        }
    }

    fn retain(&mut self, keeps: impl Fn(&Item) -> bool) {
        for position in (0..self.count).rev() {
            if !self.open().get(position).is_none_or(&keeps) {
                self.remove(position);
            }
        }
    }

    fn remove(&mut self, position: usize) {
        let Some((item, later)) = self.open().get(position..).and_then(<[Item]>::split_first)
        else {
            return;
        };
        let (bytes, later_bytes) = (
            usize::from(item.bytes),
            later.iter().map(|it| usize::from(it.bytes)).sum::<usize>(),
        );
        let item_end = self.whole - later_bytes;
        if item_end < self.end {
            self.bytes.copy_within(item_end..self.end, item_end - bytes);
            self.items.copy_within(position + 1..self.count, position);
        }
        (self.count, self.whole, self.end) = (self.count - 1, self.whole - bytes, self.end - bytes);
    }
}

fn first_word(record: &[u8]) -> u64 {
    let payload = record.get(HEADER_BYTES..).and_then(<[u8]>::first_chunk);
    payload.map_or(0, |it| u64::from_le_bytes(*it))
}

static NOTHING: [u8; ORIGIN_BYTES] = origin_record([0, 0]);

const fn header(code: Code, length: usize) -> [u8; HEADER_BYTES] {
    let ([a, b], [c, d, e, f]) = (code.0.to_le_bytes(), (length as u32).to_le_bytes());
    [a, b, c, d, e, f]
}

const fn origin_record([base_ticks, id]: [u64; 2]) -> [u8; ORIGIN_BYTES] {
    let mut record = [0; ORIGIN_BYTES];
    let (start, payload) = record.split_at_mut(HEADER_BYTES);
    start.copy_from_slice(&header(
        Code::new(Kind::Definition, Definition::Origin as usize),
        16,
    ));
    payload.copy_from_slice(&(base_ticks as u128 | (id as u128) << 64).to_le_bytes());
    record
}

/// The first record's code, that record, and the later ones.
#[inline(always)]
fn split_record(records: &[u8]) -> Option<(Code, &[u8], &[u8])> {
    let &[a, b, c, d, e, f] = records.first_chunk()?;
    let code = Code(u16::from_le_bytes([a, b]));
    let payload_bytes = match code.kind() {
        Kind::Begin | Kind::Instant => PAYLOAD_BYTES.get(code.detail())?[0].into(),
        Kind::End => PAYLOAD_BYTES.get(code.detail())?[1].into(),
        Kind::Unwound | Kind::Stack => 0,
        Kind::Text | Kind::Annotation | Kind::Definition => {
            u32::from_le_bytes([c, d, e, f]) as usize
        }
    };
    let (record, later) = records.split_at_checked(HEADER_BYTES + payload_bytes)?;
    Some((code, record, later))
}
