//! Waking one of the layer's threads.

use std::sync::OnceLock;
use std::thread::{self, Thread};

use roctap_os::errno;

/// A thread that others may wake, once it has started. Waking is safe in a signal handler.
#[derive(Default)]
pub struct Sleeper(OnceLock<Thread>);

impl Sleeper {
    pub fn register_this_thread(&self) {
        self.0.get_or_init(thread::current);
    }

    pub fn wake(&self) {
        if let Some(thread) = self.0.get() {
            errno::preserving(|| thread.unpark());
        }
    }
}
