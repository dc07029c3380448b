//! Whether to record just now. A program may pause itself or single threads, and the user may
//! have chosen windows of time. Whatever has begun to be recorded still gets its end.

mod scopes;
mod threads;
mod windows;

use core::sync::atomic::{AtomicU32, Ordering::*};

use roctap_format::windows::Windows;

pub use self::scopes::{admits_begin, admits_end};
pub use self::windows::is_open as is_in_window;

/// The bits below. It is zero in most runs, and then a call reads nothing else.
static STATE: AtomicU32 = AtomicU32::new(0);

const PAUSED: u32 = 1;
/// Some thread has been paused or resumed by itself.
const BY_THREAD: u32 = 2;
const HAS_WINDOWS: u32 = 4;

pub(super) fn configure(windows: &Windows) {
    let paused = if windows.starts_paused != 0 {
        PAUSED
    } else {
        0
    };
    let timed = if windows.period_count != 0 {
        HAS_WINDOWS
    } else {
        0
    };
    STATE.store(paused | timed, Relaxed);
}

/// Whether something that begins on this thread now is to be recorded.
#[inline(always)]
pub fn is_open() -> bool {
    let state = STATE.load(Relaxed);
    state == 0 || {
        core::hint::cold_path();
        state != PAUSED && is_open_in_detail(state)
    }
}

#[inline(never)]
fn is_open_in_detail(state: u32) -> bool {
    let own_choice = if state & BY_THREAD != 0 {
        threads::is_paused()
    } else {
        None
    };
    !own_choice.unwrap_or(state & PAUSED != 0) && (state & HAS_WINDOWS == 0 || is_in_window())
}

/// Pauses or resumes the thread with this ID. With 0, it is all threads, whatever was said of each.
pub fn set_paused(thread: u64, is_paused: bool) {
    if thread == 0 {
        threads::forget_all();
        STATE.update(Relaxed, Relaxed, |state| {
            state & HAS_WINDOWS | if is_paused { PAUSED } else { 0 }
        });
    } else if threads::set_paused(thread, is_paused) {
        STATE.fetch_or(BY_THREAD, Relaxed);
    }
}
