//! The recorder: the library that `roctap trace` preloads into the traced program.
//!
//! It writes straight into the trace's files. So it needs no signal handler and does no work at
//! exit, and a crash loses nothing.
//!
//! `symbols` has the few functions by which runtimes find it. `tables` and `ompt` then put
//! wrappers in place, and each wrapper reaches `tracer`, which turns a call into records. `thread`
//! finds the calling thread's `writer`, a buffer inside the `file` of this `process`. All processes
//! of one trace share a `run`. `markers` says what a marker library's calls stand for, `gpu` records
//! kernels and copies, and `pause` says whether to record just now.

mod file;
mod gpu;
mod markers;
mod memory;
mod ompt;
mod openmp_libraries;
mod pause;
mod process;
mod records;
mod run;
mod symbols;
mod tables;
mod thread;
mod tracer;
mod writer;

use roctap_format::run::Observed;

use roctap_intercept::adoption;
use roctap_os::errno;

/// Reports what is known as soon as the library is loaded. Nothing else depends on having run it,
/// because other libraries' constructors may call traced functions first.
pub fn announce() {
    errno::preserving(|| {
        let Ok(run) = run::opened() else { return };
        run.observe(Observed::RecorderLoaded);
        // A program built with -pg has its own `__gmon_start__`.
        adoption::search(&tables::RECEIVER);
        openmp_libraries::observe_libgomp(run);
        if ompt::wants_target_events() {
            openmp_libraries::connect_offloading();
        }
        if ompt::is_hidden() {
            run.observe(Observed::OmptToolInProgram);
        }
    });
}

/// The body of `__gmon_start__`.
pub fn library_is_starting() {
    if adoption::library_is_starting(&tables::RECEIVER) {
        errno::preserving(|| {
            if let Ok(run) = run::opened() {
                openmp_libraries::observe_libgomp(run);
            }
        });
    }
}
