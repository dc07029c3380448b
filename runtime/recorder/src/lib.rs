//! The recorder: the library that `roctap trace` preloads into the traced program.
//!
//! It writes straight into mapped files. So it needs no signal handler, and a crash loses nothing.
//!
//! `symbols` has the few functions by which runtimes find it. `tables` and `ompt` then put
//! wrappers in place, and each wrapper reaches `tracer`, which turns a call into records. `thread`
//! finds the calling thread's `writer`, a buffer inside the `storage` of this `process`. That may be a `ring`.
//! All processes of one trace share a `run`. `markers` says what a marker library's calls stand for, `gpu` records
//! kernels and copies, `stacks` who called, and `pause` says whether to record just now.

mod file;
mod further_host;
mod gpu;
mod host_functions;
mod kernels;
mod libgomp;
mod losses;
mod markers;
mod memory;
mod ompt;
mod openmp_libraries;
mod pause;
mod process;
mod records;
mod ring;
mod roctx_fallback;
mod run;
mod stacks;
mod storage;
mod symbols;
mod table_log;
mod tables;
mod thread;
mod tracer;
mod users;
mod writer;

use core::ffi::{c_int, c_void};

use roctap_format::run::Observed;

use roctap_intercept::adoption;
use roctap_os::errno;

/// Reports what is known as soon as the library is loaded. Nothing else depends on having run it,
/// because other libraries' constructors may call traced functions first.
pub fn announce() {
    errno::preserving(|| {
        users::find_originals();
        let Ok(run) = run::opened() else { return };
        run.observe(Observed::RecorderLoaded);
        file::grow_descriptor_table();
        if run.live_folder.is_some() {
            copy_twins_at_exit();
        }
        stacks::note_new_library(run);
        // A program built with -pg has its own `__gmon_start__`.
        adoption::search(&tables::RECEIVER);
        libgomp::examine_new_libraries(run);
        if ompt::wants_target_events() {
            openmp_libraries::connect_offloading();
        }
        if ompt::is_hidden() {
            run.observe(Observed::OmptToolInProgram);
        }
    });
}

/// `srun` kills the monitor as soon as the tasks have ended, and it may not have copied by then.
fn copy_twins_at_exit() {
    unsafe extern "C" {
        fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
    }
    extern "C" fn copy(_: c_int, _: *mut c_void) {
        process::Process::copy_twin();
        if let Ok(run::Run {
            live_folder: Some(live),
            folder,
            ..
        }) = run::opened()
            && file::is_within_size_limit(size_of::<roctap_format::run::Run>() as u64)
        {
            _ = roctap_live::open(&live.run_file())
                .and_then(|twin| live.copy_run_file(&twin, folder));
        }
    }
    // Unlike a handler from `atexit`, it runs after the destructors of all libraries.
    // SAFETY: the recorder is never unloaded.
    unsafe { on_exit(copy, core::ptr::null_mut()) };
}

/// The body of `__gmon_start__`.
pub fn library_is_starting() {
    if adoption::library_is_starting(&tables::RECEIVER) {
        errno::preserving(|| {
            if let Ok(run) = run::opened() {
                libgomp::examine_new_libraries(run);
                stacks::note_new_library(run);
            }
        });
    }
}
