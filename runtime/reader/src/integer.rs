//! Reads one parameter straight from a record's bytes, for those who read it from many records.

use crate::schema::{Operation, Role, Schema, Shape};

/// Where an integer, a truth value, an enum or an address is among an operation's inputs.
#[derive(Clone, Copy)]
pub struct Integer {
    offset: u32,
    bytes: u8,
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
                    offset: offset as u32,
                    bytes: described.size as u8,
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
        let offset = self.offset as usize;
        let word = match inputs.get(offset..offset + 8) {
            Some(word) => u64::from_le_bytes(word.try_into().expect("it has eight bytes")),
            None => last_word(&inputs[offset..]),
        };
        if self.bytes == 8 {
            return word;
        }
        let unused_bits = 64 - 8 * self.bytes;
        match self.is_signed {
            true => ((word << unused_bits) as i64 >> unused_bits) as u64,
            false => word << unused_bits >> unused_bits,
        }
    }
}

#[inline(never)]
fn last_word(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .rfold(0, |high, &byte| high << 8 | u64::from(byte))
}
