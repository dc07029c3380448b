//! Waiting and locking that a `fork` cannot leave stuck.

use core::ptr;
use core::sync::atomic::{AtomicPtr, AtomicU32, Ordering::*};
use core::time::Duration;
use std::sync::{Mutex, MutexGuard};

use rustix::thread::futex;

pub use roctap_os::sync::lock;

/// Wakes the threads that wait for some condition. It has no lock, so a signal handler may use it.
pub struct Wakeup {
    wakes: AtomicU32,
    sleepers: AtomicU32,
}

impl Wakeup {
    pub const fn new() -> Self {
        Self {
            wakes: AtomicU32::new(0),
            sleepers: AtomicU32::new(0),
        }
    }

    /// Take this before testing the condition, and pass it to [`Wakeup::wait`].
    pub fn ticket(&self) -> u32 {
        self.wakes.load(SeqCst)
    }

    pub fn wake_all(&self) {
        self.wakes.fetch_add(1, SeqCst);
        if self.sleepers.load(SeqCst) > 0 {
            let _ = futex::wake(&self.wakes, futex::Flags::PRIVATE, i32::MAX as u32);
        }
    }

    /// Sleeps unless `wake_all` has run since `ticket`. It may return early.
    pub fn wait(&self, ticket: u32, limit: Option<Duration>) {
        let limit = limit.and_then(|limit| futex::Timespec::try_from(limit).ok());
        self.sleepers.fetch_add(1, SeqCst);
        let _ = futex::wait(&self.wakes, futex::Flags::PRIVATE, ticket, limit.as_ref());
        self.sleepers.fetch_sub(1, SeqCst);
    }
}

/// A locked value that a forked child starts anew, since its holder may not exist there.
pub struct PerProcess<T>(AtomicPtr<Mutex<T>>);

impl<T: Default + Send + 'static> PerProcess<T> {
    pub const fn new() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    pub fn lock(&self) -> MutexGuard<'static, T> {
        loop {
            // SAFETY: it is null, or a box that is never freed.
            if let Some(mutex) = unsafe { self.0.load(Acquire).as_ref() } {
                return lock(mutex);
            }
            let fresh = Box::into_raw(Box::default());
            let _ = self
                .0
                .compare_exchange(ptr::null_mut(), fresh, Release, Relaxed);
        }
    }

    pub fn forget(&self) {
        self.0.store(ptr::null_mut(), Relaxed);
    }
}
