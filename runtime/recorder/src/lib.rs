//! The recorder that `roctap trace` preloads. It writes straight into the trace's files, so it
//! needs no signal handler, and no thread or work at exit except to watch the `gpu`.
//!
//! From the outside in: [`tables`] and [`ompt`] put wrappers in place; `tracer` turns an
//! operation into records; `thread` finds the calling thread's `lane`; a lane is a buffer in the
//! `process`'s `file`; and `run` is what all processes of one trace share.
//! [`markers`] says what a marker library's calls stand for, and `gate` whether recording is paused.

mod file;
mod gate;
mod gpu;
mod lane;
pub mod markers;
mod memory;
pub mod ompt;
mod openmp_libraries;
mod process;
mod run;
mod symbols;
pub mod tables;
mod thread;
mod tracer;

use roctap_format::run::Observed;

use roctap_intercept::exports;
use roctap_os::errno;

/// Reports what is known as soon as the library is loaded. Nothing else depends on having run it,
/// because other libraries' constructors may call traced functions first.
pub fn announce() {
    errno::preserving(|| {
        let Ok(run) = run::opened() else { return };
        run.observe(Observed::RecorderLoaded);
        // A program built with -pg has its own `__gmon_start__`.
        exports::search(&tables::CONSUMER);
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
    if exports::library_is_starting(&tables::CONSUMER) {
        errno::preserving(|| {
            if let Ok(run) = run::opened() {
                openmp_libraries::observe_libgomp(run);
            }
        });
    }
}
