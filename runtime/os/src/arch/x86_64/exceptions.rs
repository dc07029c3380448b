//! C++'s `catch (...)`, without its library. Rust's own catching aborts on a foreign exception.

use core::ffi::{c_int, c_void};
use core::ptr::null_mut;

type Work<'a> = &'a mut dyn FnMut();
type Exception = *mut c_void;

unsafe extern "C" {
    fn _Unwind_SetGR(context: *mut c_void, register: c_int, value: usize);
    fn _Unwind_DeleteException(exception: Exception);
}

/// Runs a tool's code, and discards an exception that leaves it.
pub fn throws(mut work: Work) -> bool {
    extern "C-unwind" fn run(work: &mut Work) -> Exception {
        work();
        null_mut()
    }
    let exception = catching(&mut work, run);
    if !exception.is_null() {
        // SAFETY: it has been caught, and nothing else refers to it.
        unsafe { _Unwind_DeleteException(exception) };
    }
    !exception.is_null()
}

/// Calls `run(work)` from a frame that `personality` answers for.
#[unsafe(naked)]
extern "C" fn catching(
    work: &mut Work,
    run: extern "C-unwind" fn(&mut Work) -> Exception,
) -> Exception {
    core::arch::naked_asm!(
        ".cfi_startproc",
        // 0x1b: a signed 32-bit distance.
        ".cfi_personality 0x1b, {}",
        "push rax",
        ".cfi_adjust_cfa_offset 8",
        "call rsi",
        "pop rcx",
        ".cfi_adjust_cfa_offset -8",
        "ret",
        ".cfi_endproc",
        sym personality,
    )
}

/// Resumes the frame as if its call had returned the exception. The numbers are the Itanium ABI's.
unsafe extern "C" fn personality(
    _: c_int,
    actions: c_int,
    _: u64,
    exception: Exception,
    context: *mut c_void,
) -> c_int {
    const SEARCH_PHASE: c_int = 1;
    const FORCE_UNWIND: c_int = 8;
    const HANDLER_FOUND: c_int = 6;
    const INSTALL_CONTEXT: c_int = 7;
    const CONTINUE_UNWIND: c_int = 8;
    const RAX: c_int = 0;
    if actions & FORCE_UNWIND != 0 {
        CONTINUE_UNWIND
    } else if actions & SEARCH_PHASE != 0 {
        HANDLER_FOUND
    } else {
        // SAFETY: the unwinder has passed its context for this.
        unsafe { _Unwind_SetGR(context, RAX, exception as usize) };
        INSTALL_CONTEXT
    }
}
