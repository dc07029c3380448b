//! The limits that docs/definitions.md states.

pub const FILE_BYTES: u64 = 8 << 20;
pub const NESTING: usize = 32;
pub const ALIASED_VALUES: usize = 100_000;
pub const NAME_BYTES: usize = 200;
pub const DECLARATION_BYTES: usize = 2000;
pub const EXPANDED_TYPE_PARTS: usize = 1000;
pub const TYPE_BYTES: usize = 1 << 20;
pub const TABLE_BYTES: usize = u16::MAX as usize;
pub const OUT_BYTES: usize = 256;
