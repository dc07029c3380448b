//! roctap's own threads in a traced process.

use core::mem::MaybeUninit;
use core::ptr;
use std::io;
use std::thread::{Builder, Thread};

/// What a C thread usually has. Tools' callbacks run on it.
const STACK_BYTES: usize = 8 << 20;

/// Starts a thread that never takes a signal meant for the program.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<Thread> {
    let builder = Builder::new().name(name.into()).stack_size(STACK_BYTES);
    let (mut blocked, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: each set is filled before it is read.
    let spawned = unsafe {
        libc::sigfillset(blocked.as_mut_ptr());
        // A fault in a tool's callback must still reach the program's crash handler.
        for fault in [
            libc::SIGSEGV,
            libc::SIGBUS,
            libc::SIGFPE,
            libc::SIGILL,
            libc::SIGTRAP,
        ] {
            libc::sigdelset(blocked.as_mut_ptr(), fault);
        }
        libc::pthread_sigmask(libc::SIG_SETMASK, blocked.as_ptr(), before.as_mut_ptr());
        let spawned = builder.spawn(work);
        libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), ptr::null_mut());
        spawned
    };
    spawned.map(|handle| handle.thread().clone())
}
