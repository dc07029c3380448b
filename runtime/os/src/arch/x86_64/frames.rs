//! The registers that it takes to go from one frame of a stack to its caller's.

use core::mem::offset_of;

/// Their numbers in DWARF.
pub const STACK_POINTER: u16 = 7;
pub const FRAME_POINTER: u16 = 6;
pub const RETURN_ADDRESS: u16 = 16;

/// From a frame's top to where its return address lies.
pub const RETURN_ADDRESS_OFFSET: isize = -8;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Registers {
    pub instruction: usize,
    pub stack: usize,
    pub frame: usize,
}

impl Registers {
    /// Where the kernel keeps those of an interrupted thread, from the stack pointer with which a
    /// signal handler returns.
    pub const IN_SIGNAL_FRAME: Self = {
        const fn saved(register: i32) -> usize {
            offset_of!(libc::ucontext_t, uc_mcontext.gregs) + 8 * register as usize
        }
        Self {
            instruction: saved(libc::REG_RIP),
            stack: saved(libc::REG_RSP),
            frame: saved(libc::REG_RBP),
        }
    };

    #[inline(always)]
    pub fn current() -> Self {
        let (instruction, stack, frame);
        // SAFETY: it only copies registers.
        unsafe {
            core::arch::asm!(
                "mov rax, rbp",
                "mov rcx, rsp",
                "lea rdx, [rip]",
                out("rax") frame,
                out("rcx") stack,
                out("rdx") instruction,
                options(nomem, nostack, preserves_flags),
            );
        }
        Self {
            instruction,
            stack,
            frame,
        }
    }
}
