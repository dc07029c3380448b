//! Named values that a program attaches to a record.
//!
//! Each is its name as a text, its value as a text if it is one, and then an annotation record.
//! That has the [`ValueType`] in its code, and a payload of 8 bytes that begin with the value.

/// The most that belong to one record.
pub const MAX_ANNOTATIONS: usize = 256;
/// The most text that they hold together.
pub const MAX_ANNOTATION_TEXT_BYTES: usize = 8 << 20;

/// Numbered as rocprofiler-systems does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// The payload is the number that the program gave as the type.
    Unknown,
    Text,
    Size,
    I64,
    U64,
    F64,
    Address,
    I32,
    U32,
    F32,
    I16,
    U16,
}

impl ValueType {
    pub fn decode(stored: usize) -> Option<Self> {
        use ValueType::*;
        let all = [
            Unknown, Text, Size, I64, U64, F64, Address, I32, U32, F32, I16, U16,
        ];
        all.into_iter().find(|&known| known as usize == stored)
    }
}
