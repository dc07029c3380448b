//! Starts the monitor on a host where no `roctap trace` runs, as under `roctap trace -- srun`.

use core::ffi::{CStr, c_char, c_int};
use core::ptr;
use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use roctap_live::MONITOR_VERB;
use roctap_os::threads::with_signals_blocked;

/// Returns when the monitor has made the live folder, or has failed to.
pub fn start_monitor(command: &CStr, trace_folder: &Path) {
    // The monitor would become this process's child, and each might wait for the other.
    if std::process::id() == 1 || rustix::process::child_subreaper().is_ok_and(|it| it.is_some()) {
        return;
    }
    let words = [MONITOR_VERB.as_bytes(), trace_folder.as_os_str().as_bytes()];
    let [Ok(verb), Ok(folder)] = words.map(CString::new) else {
        return;
    };
    let arguments = [
        command.as_ptr(),
        verb.as_ptr(),
        folder.as_ptr(),
        ptr::null(),
    ];
    // Without the program's variables, the monitor is not traced itself.
    let environment = [ptr::null::<c_char>()];
    // A child that has called `exec` sends its parent `SIGCHLD`. So another process stands between.
    // SAFETY: the children make only system calls, with C strings and lists that end in null.
    with_signals_blocked(|| unsafe {
        run_unnoticed(|| {
            run_unnoticed(|| {
                // Its messages are not for the program's streams.
                (0..3).for_each(|stream| _ = libc::close(stream));
                libc::execve(command.as_ptr(), arguments.as_ptr(), environment.as_ptr());
            })
        })
    });
}

/// Runs `work` in a copy of this process, and waits for that. It runs no `pthread_atfork` handler,
/// sends no signal when it ends, and is not seen by the program's own `wait`.
///
/// # Safety
/// `work` makes only system calls, since other threads may have held any lock.
unsafe fn run_unnoticed(work: impl FnOnce()) {
    // SAFETY: without flags or a stack, `clone` copies the process as `fork` does.
    unsafe {
        match libc::syscall(libc::SYS_clone, 0_usize, 0_usize, 0_usize, 0_usize, 0_usize) {
            0 => {
                work();
                libc::_exit(0)
            }
            child @ 1.. => _ = libc::waitpid(child as c_int, ptr::null_mut(), libc::__WALL),
            _ => {}
        }
    }
}
