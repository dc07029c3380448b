//! A forked child goes on tracing, but has none of its parent's other threads or pending records.

use super::{buffer, correlation, extended, external, markers, ompt, thread};

pub fn watch() {
    // SAFETY: the handler stays loaded, because the library is never unloaded.
    unsafe { libc::pthread_atfork(Some(before), None, Some(in_child)) };
}

/// The child needs the ID that the forking thread had.
extern "C" fn before() {
    thread::current();
}

extern "C" fn in_child() {
    let parent_thread = thread::current().id();
    thread::after_fork();
    external::after_fork(parent_thread, thread::current().id());
    buffer::workers::after_fork();
    buffer::after_fork();
    correlation::after_fork();
    extended::after_fork();
    markers::after_fork();
    ompt::after_fork();
}
