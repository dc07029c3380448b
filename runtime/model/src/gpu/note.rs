//! What the join needs to know of one moment of a thread, as plain bytes that can wait in a file.

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy)]
pub struct Note<'a> {
    pub time: u64,
    pub subject: Subject,
    /// Empty, or the bytes of a [`Context`] or of a [`RangeIdentity`].
    pub context: &'a [u8],
    /// An event's inputs, a definition's parameters as JSON, or a range's name.
    pub content: &'a [u8],
}

/// The position of a GPU event in the schema, or one of the constants below.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Subject(pub u16);

impl Subject {
    pub const RANGE_BEGINS: Self = Self(u16::MAX);
    pub const RANGE_ENDS: Self = Self(u16::MAX - 1);
    /// Its content is the collectives that the thread is launching now.
    pub const COLLECTIVES: Self = Self(u16::MAX - 2);
    /// Its content is the message of a mark.
    pub const MARK: Self = Self(u16::MAX - 3);
}

/// What was open on the thread when it recorded an event.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct Context {
    pub event_id: u64,
    /// Of the innermost call or range, or 0.
    pub parent_id: u64,
    /// Of the innermost call, or 0.
    pub call_id: u64,
    pub call_start: u64,
    pub call_operation: u32,
    pub depth: u32,
    /// The ID of the stack of the innermost call that has one, or 0.
    pub stack: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct RangeIdentity {
    pub id: u64,
    pub start: u64,
    pub thread_id: u64,
}
