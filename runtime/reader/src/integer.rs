//! Reads one parameter straight from a record's bytes, for those who read it from many records.

use crate::schema::{Operation, Role, Schema, Shape};

/// Where an integer, a truth value, an enum or an address is among an operation's inputs.
#[derive(Clone, Copy)]
pub struct Integer {
    end: u32,
    /// Of a word.
    unused_bits: u8,
    is_signed: bool,
}

impl Integer {
    /// Nothing if the operation has no such parameter, or if that is of another type.
    pub fn find(schema: &Schema, operation: &Operation, name: &str) -> Option<Self> {
        let mut offset = 0;
        for parameter in operation
            .parameters
            .iter()
            .filter(|it| it.role != Role::Text)
        {
            let described = &schema.types[parameter.type_index];
            if parameter.name == name {
                let is_signed = match described.shape {
                    Shape::Signed => true,
                    Shape::Enum { signed, .. } => signed,
                    Shape::Unsigned | Shape::Bool | Shape::Address => false,
                    _ => return None,
                };
                return Some(Self {
                    end: (offset + described.size) as u32,
                    unused_bits: 64 - 8 * described.size as u8,
                    is_signed,
                });
            }
            offset += described.size;
        }
        None
    }

    /// Negative numbers wrap.
    ///
    /// # Panics
    /// Unless `inputs` are the [`input_bytes`](crate::Call::input_bytes) of its operation.
    #[inline(always)]
    pub fn read(self, inputs: &[u8]) -> u64 {
        // The word that ends with it, since the last parameters are too near the end for one that begins with it.
        let (until_end, unused_bits) = (&inputs[..self.end as usize], self.unused_bits);
        let word = match until_end.last_chunk() {
            Some(&word) => u64::from_le_bytes(word),
            None => match inputs.first_chunk() {
                Some(&word) => u64::from_le_bytes(word) << (64 - 8 * self.end),
                None => short_word(until_end),
            },
        };
        match self.is_signed {
            true => (word as i64 >> unused_bits) as u64,
            false => word >> unused_bits,
        }
    }
}

#[inline(never)]
fn short_word(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(0, |low, &byte| low >> 8 | u64::from(byte) << 56)
}
