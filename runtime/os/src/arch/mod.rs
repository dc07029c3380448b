//! Everything that depends on the processor: assembly, its clock, its relocation kinds, its
//! calling convention and the size of a page.
//!
//! A port to another processor adds a folder beside `x86_64` that defines the same names.

#[cfg(target_arch = "x86_64")]
mod x86_64;
#[cfg(target_arch = "x86_64")]
pub use x86_64::*;

#[cfg(not(target_arch = "x86_64"))]
compile_error!("roctap supports only x86-64. A port starts in runtime/os/src/arch.");

/// The size of a page of memory. This makes no system call, and a signal handler may ask.
pub fn page_bytes() -> usize {
    // SAFETY: libc returns a number that the kernel gave it when the process started.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}
