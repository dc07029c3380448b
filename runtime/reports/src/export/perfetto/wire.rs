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
        self.key(field, VARINT);
        self.varint(value);
    }

    #[inline(always)]
    pub fn fixed(&mut self, field: u32, bits: u64) {
        self.key(field, FIXED_64);
        self.0.extend_from_slice(&bits.to_le_bytes());
    }

    /// A number that always takes the bytes of [`padded`], so that it can be replaced.
    #[inline(always)]
    pub fn replaceable(&mut self, field: u32, value: u32) {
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
}

pub const PADDED_BYTES: usize = 5;

#[inline(always)]
pub fn padded(value: u32) -> [u8; PADDED_BYTES] {
    std::array::from_fn(|at| {
        (value >> (7 * at)) as u8 & 0x7f | u8::from(at < PADDED_BYTES - 1) << 7
    })
}
