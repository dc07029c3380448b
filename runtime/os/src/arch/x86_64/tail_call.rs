//! Passes a call on without becoming its caller, which stable Rust cannot promise.

use core::ffi::c_void;

/// Where a call goes on to, and its first argument there. It is returned in two registers.
#[repr(C)]
pub struct TailCall {
    pub function: *const c_void,
    pub first_argument: *const c_void,
}

/// The body of a naked function with two integer arguments. It calls `$choose` with both and with
/// its own return address, and then jumps as the resulting [`TailCall`] says.
#[macro_export]
macro_rules! tail_call {
    ($choose:path) => {
        ::core::arch::naked_asm!(
            ".cfi_startproc",
            "mov rdx, qword ptr [rsp]",
            // This also aligns the stack for the call.
            "push rsi",
            ".cfi_adjust_cfa_offset 8",
            "call {choose}",
            "pop rsi",
            ".cfi_adjust_cfa_offset -8",
            "mov rdi, rdx",
            "jmp rax",
            ".cfi_endproc",
            choose = sym $choose,
        )
    };
}
