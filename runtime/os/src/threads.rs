//! roctap's own threads in a traced process.

use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ptr;
use std::ffi::CString;
use std::io;

/// What a C thread usually has. Tools' callbacks run on it.
const STACK_BYTES: usize = 8 << 20;

/// Starts a thread that never takes a signal meant for the program.
///
/// A thread from `std` begins by taking the loader's lock. Started from a library's constructor,
/// it would not run until `dlopen` returned, and the constructor may wait for it.
pub fn spawn<Work: FnOnce() + Send + 'static>(name: &str, work: Work) -> io::Result<()> {
    extern "C" fn run<Work: FnOnce()>(start: *mut c_void) -> *mut c_void {
        // SAFETY: it is the box made below, and now this thread's.
        let (name, work) = *unsafe { Box::from_raw(start.cast::<(CString, Work)>()) };
        let _ = rustix::thread::set_name(&name);
        // A panic has been reported, and must not end the program.
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
        ptr::null_mut()
    }
    let start = Box::into_raw(Box::new((CString::new(name)?, work)));
    let (mut thread, mut settings) = (0, MaybeUninit::uninit());
    let settings = settings.as_mut_ptr();
    // SAFETY: the settings are initialized first, and the box goes to the thread only if it starts.
    unsafe {
        libc::pthread_attr_init(settings);
        libc::pthread_attr_setstacksize(settings, STACK_BYTES);
        libc::pthread_attr_setdetachstate(settings, libc::PTHREAD_CREATE_DETACHED);
        let create = || libc::pthread_create(&mut thread, settings, run::<Work>, start.cast());
        let error = with_signals_blocked(create);
        libc::pthread_attr_destroy(settings);
        if error != 0 {
            drop(Box::from_raw(start));
            return Err(io::Error::from_raw_os_error(error));
        }
    }
    Ok(())
}

pub fn with_signals_blocked<T>(work: impl FnOnce() -> T) -> T {
    let (mut blocked, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: each set is filled before it is read.
    unsafe {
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
        let result = work();
        libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), ptr::null_mut());
        result
    }
}
