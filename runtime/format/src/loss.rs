//! What was to be recorded but not stored, and why.

use bytemuck::{Pod, Zeroable};

/// Why the recorder stopped storing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LossCause {
    /// `--max-size` was reached.
    MaxSize,
    /// The process's file size limit was reached.
    FileSizeLimit,
    /// Signal handlers interrupted the recorder more deeply than it has buffers for.
    SignalDepth,
    /// There was no room for a live segment in shared memory.
    SharedMemoryFull,
    /// What a ring must keep has filled its share of it.
    RingFull,
    /// A system call failed with this `errno`.
    System(u16),
}

impl LossCause {
    /// The stored form, which is never zero.
    pub fn encode(self) -> u32 {
        match self {
            Self::System(errno) => errno.into(),
            Self::MaxSize => 0x1_0000,
            Self::FileSizeLimit => 0x1_0001,
            Self::SignalDepth => 0x1_0002,
            Self::SharedMemoryFull => 0x1_0003,
            Self::RingFull => 0x1_0004,
        }
    }

    pub fn decode(stored: u32) -> Option<Self> {
        match stored {
            0 => None,
            0x1_0000 => Some(Self::MaxSize),
            0x1_0001 => Some(Self::FileSizeLimit),
            0x1_0002 => Some(Self::SignalDepth),
            0x1_0003 => Some(Self::SharedMemoryFull),
            0x1_0004 => Some(Self::RingFull),
            errno => errno.try_into().ok().map(Self::System),
        }
    }
}

/// What a lost record stood for. The numbers are positions in [`Loss::counts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LossKind {
    /// A call, a scope, a mark or an OpenMP event. In format 1, any record.
    Call = 0,
    Kernel = 1,
    Copy = 2,
    Allocation = 3,
    /// The end of a kernel or a copy, whether or not its launch was stored.
    WorkEnd = 4,
    /// Any other event of the GPU, such as an agent's or a kernel's symbol, or a stack's definition.
    Description = 5,
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Loss {
    /// By [`LossKind`]. The last two are reserved.
    pub counts: [u64; 8],
    /// The latest [`LossCause`].
    pub cause: u32,
    pub reserved: u32,
}
