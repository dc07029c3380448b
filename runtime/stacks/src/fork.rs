//! Keeps `fork` apart from looking at the loaded files. A child would inherit the loader's lock as
//! taken, and hang in its next `dlopen`.

use core::sync::atomic::{AtomicU32, Ordering::SeqCst};
use core::time::Duration;
use std::sync::Once;

static FORKS: AtomicU32 = AtomicU32::new(0);
static LOOKUPS: AtomicU32 = AtomicU32::new(0);

const PAUSE: Duration = Duration::from_micros(50);
/// A signal handler may be waiting for its own thread.
const MOST_PAUSES: usize = 20_000;

pub fn watch() {
    extern "C" fn before() {
        FORKS.fetch_add(1, SeqCst);
        wait_until(|| LOOKUPS.load(SeqCst) == 0);
    }
    extern "C" fn in_parent() {
        FORKS.fetch_sub(1, SeqCst);
    }
    extern "C" fn in_child() {
        FORKS.store(0, SeqCst);
        LOOKUPS.store(0, SeqCst);
    }
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| {
        // SAFETY: the handlers only touch atomics and sleep, and the recorder is never unloaded.
        unsafe { libc::pthread_atfork(Some(before), Some(in_parent), Some(in_child)) };
    });
}

pub fn apart<T>(lookup: impl FnOnce() -> T) -> T {
    let leave = || _ = LOOKUPS.update(SeqCst, SeqCst, |count| count.saturating_sub(1));
    let enter = || {
        LOOKUPS.fetch_add(1, SeqCst);
        FORKS.load(SeqCst) == 0 || {
            leave();
            false
        }
    };
    let has_entered = wait_until(enter);
    let outcome = lookup();
    if has_entered {
        leave();
    }
    outcome
}

fn wait_until(mut is_done: impl FnMut() -> bool) -> bool {
    (0..MOST_PAUSES).any(|_| {
        is_done() || {
            std::thread::sleep(PAUSE);
            false
        }
    })
}
