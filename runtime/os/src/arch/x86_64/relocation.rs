//! The kinds of ELF relocation that make the dynamic loader store a symbol's address.

const R_X86_64_64: u32 = 1;
const R_X86_64_GLOB_DAT: u32 = 6;
const R_X86_64_JUMP_SLOT: u32 = 7;

/// The loader may put off this kind until the function is first called.
pub const LAZY_RELOCATION: u32 = R_X86_64_JUMP_SLOT;
pub const ADDRESS_RELOCATIONS: [u32; 3] = [R_X86_64_64, R_X86_64_GLOB_DAT, LAZY_RELOCATION];
