//! Protobuf's wire format, written straight into the output.
//!
//! A protobuf library would first build each packet as a tree of allocations, and then walk it
//! once for every level of nesting to learn its length.

const VARINT: u32 = 0;
const FIXED_64: u32 = 1;
const DELIMITED: u32 = 2;

pub struct Message<'b>(pub &'b mut Vec<u8>);

impl Message<'_> {
    #[inline(always)]
    pub fn number(&mut self, field: u32, value: u64) {
        match short_varint(value).filter(|_| field < 16) {
            Some(short) => self.append(&[short_key(field, VARINT)], short),
            None => {
                self.key(field, VARINT);
                self.varint(value);
            }
        }
    }

    /// A message of two numbers with their fields, the first below 128 and all fields below 16.
    /// Most of a file is these.
    #[inline(always)]
    pub fn pair(&mut self, field: u32, first: (u32, u8), second: (u32, u64)) {
        match short_varint(second.1) {
            Some(short) => {
                let [key, length] = [short_key(field, DELIMITED), 3 + short.1 as u8];
                self.append(
                    &[
                        key,
                        length,
                        short_key(first.0, VARINT),
                        first.1,
                        short_key(second.0, VARINT),
                    ],
                    short,
                );
            }
            None => self.nested(field, |pair| {
                pair.number(first.0, first.1.into());
                pair.number(second.0, second.1);
            }),
        }
    }

    #[inline(always)]
    pub fn fixed(&mut self, field: u32, bits: u64) {
        self.key(field, FIXED_64);
        self.0.extend_from_slice(&bits.to_le_bytes());
    }

    /// A number that always takes the bytes of [`padded`], so that it can be replaced.
    #[inline(always)]
    pub fn replaceable(&mut self, field: u32, value: u64) {
        self.key(field, VARINT);
        self.0.extend_from_slice(&padded(value));
    }

    #[inline(always)]
    pub fn text(&mut self, field: u32, text: &str) {
        self.key(field, DELIMITED);
        self.varint(text.len() as u64);
        self.0.extend_from_slice(text.as_bytes());
    }

    /// A message, or a text in pieces.
    #[inline(always)]
    pub fn nested(&mut self, field: u32, fill: impl FnOnce(&mut Self)) {
        self.key(field, DELIMITED);
        let start = self.0.len();
        self.0.push(0);
        fill(self);
        match self.0.len() - start - 1 {
            short @ ..0x80 => self.0[start] = short as u8,
            long => self.make_room_for_length(start, long),
        }
    }

    fn make_room_for_length(&mut self, start: usize, length: usize) {
        if length < 0x4000 {
            self.0[start] = (length >> 7) as u8;
            return self.0.insert(start, length as u8 | 0x80);
        }
        let end = self.0.len();
        self.varint(length as u64);
        let encoded = self.0.len() - end;
        self.0[start..].rotate_right(encoded);
        self.0.remove(start + encoded);
    }

    #[inline(always)]
    fn key(&mut self, field: u32, wire_type: u32) {
        self.varint((field << 3 | wire_type).into());
    }

    #[inline(always)]
    fn varint(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    /// Copying a fixed length and cutting it back is quicker than copying a varying one.
    #[inline(always)]
    fn append(&mut self, head: &[u8], (tail, tail_bytes): (u64, usize)) {
        let mut bytes = [0; 16];
        bytes[..head.len()].copy_from_slice(head);
        bytes[head.len()..][..8].copy_from_slice(&tail.to_le_bytes());
        let end = self.0.len() + head.len() + tail_bytes;
        self.0.extend_from_slice(&bytes);
        self.0.truncate(end);
    }
}

/// A varint as a little-endian word and its length, if it has at most eight bytes.
#[inline(always)]
fn short_varint(value: u64) -> Option<(u64, usize)> {
    if value < 0x80 {
        return Some((value, 1));
    }
    let length = value.ilog2() / 7 + 1;
    (length <= 8).then(|| {
        let halves = value & 0x0fff_ffff | (value & 0x00ff_ffff_f000_0000) << 4;
        let quarters = halves & 0x0000_3fff_0000_3fff | (halves & 0x0fff_c000_0fff_c000) << 2;
        let eighths = quarters & 0x007f_007f_007f_007f | (quarters & 0x3f80_3f80_3f80_3f80) << 1;
        let continued = 0x0080_8080_8080_8080 >> (8 * (8 - length));
        (eighths | continued, length as usize)
    })
}

/// The key of a field below 16 is one byte.
#[inline(always)]
fn short_key(field: u32, wire_type: u32) -> u8 {
    debug_assert!(field < 16);
    (field << 3 | wire_type) as u8
}

/// They hold 35 bits.
pub const PADDED_BYTES: usize = 5;

#[inline(always)]
pub fn padded(value: u64) -> [u8; PADDED_BYTES] {
    std::array::from_fn(|at| {
        (value >> (7 * at)) as u8 & 0x7f | u8::from(at < PADDED_BYTES - 1) << 7
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcuts_write_what_the_plain_way_does() {
        for value in
            (0..64).flat_map(|bit| [(1 << bit) - 1, 1 << bit, 0x9e37_79b9_7f4a_7c15 >> bit])
        {
            let (mut quick, mut plain) = (Vec::new(), vec![0x22, 0, 0x08, 5, 0x18]);
            Message(&mut quick).pair(4, (1, 5), (3, value));
            Message(&mut plain).varint(value);
            plain[1] = plain.len() as u8 - 2;
            assert_eq!(quick, plain, "{value}");
        }
    }
}
