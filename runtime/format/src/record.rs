//! Records: a 16-bit [`Code`], a 32-bit number and a payload, with no padding.
//!
//! The number is the time in ticks since the segment's base. The payload's size follows from
//! the code and the schema.

pub const HEADER_BYTES: usize = 6;

const KIND_SHIFT: u16 = 13;
pub const MAX_OPERATIONS: usize = 1 << KIND_SHIFT;

/// Longer text is cut, and flagged with [`Code::TEXT_CUT`].
pub const MAX_TEXT_BYTES: usize = 1 << 20;
/// The most text in one record, and the longest definition.
pub const TEXT_PIECE_BYTES: usize = 16 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A call or scope begins. Payload: its inputs.
    Begin,
    /// Payload: a call's outputs, or the inputs of a scope's closing notice.
    End,
    /// Payload: the event's inputs.
    Instant,
    /// An exception or a thread's cancellation left the call. No payload.
    Unwound,
    /// A piece of a text parameter of the next record. The number is the piece's length.
    Text,
    /// An [`annotation`](crate::annotation) of the next record. The number is the payload's length.
    Annotation,
    /// The number is the ID of the next record's call stack, if that record is of this operation.
    Stack,
    /// A [`Definition`], which any thread's records may refer to. The number is the payload's length.
    Definition,
}

/// What a record of [`Kind::Definition`] defines. Its code holds the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// A [`File`](crate::stack::File) of native code.
    File = 0,
    /// A [`Function`](crate::stack::Function) of Python's.
    Function = 1,
    /// A 64-bit ID, and then the [`Frame`](crate::stack::Frame)s from the innermost.
    Stack = 2,
    /// In a carried segment: the `base_ticks` and the correlation ID that the next record had.
    Origin = 3,
}

impl Definition {
    pub fn decode(stored: usize) -> Option<Self> {
        [Self::File, Self::Function, Self::Stack, Self::Origin]
            .get(stored)
            .copied()
    }
}

impl Kind {
    /// Whether such a record takes a correlation ID.
    #[inline]
    pub const fn opens(self) -> bool {
        matches!(self, Self::Begin | Self::Instant)
    }
}

/// A [`Kind`], with an operation's position in the schema or, for text, with flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(pub u16);

impl Code {
    /// The parameter was a null pointer.
    pub const TEXT_NULL: usize = 1;
    /// The next text record holds more of the same parameter.
    pub const TEXT_CONTINUES: usize = 2;
    /// The parameter went on past [`MAX_TEXT_BYTES`].
    pub const TEXT_CUT: usize = 4;

    #[inline]
    pub const fn new(kind: Kind, detail: usize) -> Self {
        Self((kind as u16) << KIND_SHIFT | (detail % MAX_OPERATIONS) as u16)
    }

    #[inline]
    pub const fn kind(self) -> Kind {
        match self.0 >> KIND_SHIFT {
            0 => Kind::Begin,
            1 => Kind::End,
            2 => Kind::Instant,
            3 => Kind::Unwound,
            4 => Kind::Text,
            5 => Kind::Annotation,
            6 => Kind::Stack,
            _ => Kind::Definition,
        }
    }

    #[inline]
    pub const fn detail(self) -> usize {
        self.0 as usize % MAX_OPERATIONS
    }
}
