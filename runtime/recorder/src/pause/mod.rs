//! Whether to record just now. A program may pause itself or single threads, and the user may
//! have chosen windows of time. Whatever has begun to be recorded still gets its end.

mod scopes;
mod threads;
mod windows;

use core::sync::atomic::{AtomicU32, Ordering::*};

use roctap_format::run::Observed;

use crate::{run, stacks};

pub use self::scopes::{records_begin, records_end};
pub use self::windows::is_open as is_in_window;

/// The bits below. It is zero in most runs, and then a call reads nothing else.
static STATE: AtomicU32 = AtomicU32::new(UNCONFIGURED);

const PAUSED: u32 = 1;
/// Some thread has been paused or resumed by itself.
const BY_THREAD: u32 = 2;
const HAS_WINDOWS: u32 = 4;
/// The run's own settings have not been taken in yet.
const UNCONFIGURED: u32 = 8;
/// It is here so that a run without stacks needs no test of its own for them.
const HAS_STACKS: u32 = 16;

#[cold]
fn configure() -> u32 {
    let mut state = 0;
    if let Ok(run) = run::opened() {
        state |= if run.windows().starts_paused != 0 {
            PAUSED
        } else {
            0
        };
        state |= if run.windows().period_count != 0 {
            HAS_WINDOWS
        } else {
            0
        };
        state |= u32::from(run.has_stacks) * HAS_STACKS;
    }
    let earlier = STATE.compare_exchange(UNCONFIGURED, state, Relaxed, Relaxed);
    earlier.err().unwrap_or(state)
}

/// Whether something that begins on this thread now is to be recorded.
#[inline(always)]
pub fn is_recording() -> bool {
    let state = STATE.load(Relaxed);
    state == 0 || {
        core::hint::cold_path();
        state != PAUSED && is_recording_in_detail(state)
    }
}

/// As [`is_recording`], for a call of the operation at this position. It records the call's stack.
#[inline(always)]
pub fn begins_call(operation: usize) -> bool {
    let state = STATE.load(Relaxed);
    state == 0 || {
        core::hint::cold_path();
        state != PAUSED && begins_call_in_detail(state, operation)
    }
}

#[inline(never)]
fn begins_call_in_detail(state: u32, operation: usize) -> bool {
    let is_recording = state == HAS_STACKS || is_recording_in_detail(state);
    if is_recording && state & (HAS_STACKS | UNCONFIGURED) != 0 {
        stacks::record(operation);
    }
    is_recording
}

#[inline(never)]
fn is_recording_in_detail(state: u32) -> bool {
    let state = if state == UNCONFIGURED {
        configure()
    } else {
        state
    };
    let own_choice = if state & BY_THREAD != 0 {
        threads::is_paused()
    } else {
        None
    };
    !own_choice.unwrap_or(state & PAUSED != 0) && (state & HAS_WINDOWS == 0 || is_in_window())
}

/// Pauses or resumes the thread with this ID. With 0, it is all threads, whatever was said of each.
pub fn set_paused(mut thread: u64, mut is_paused: bool) {
    static RESUMES: AtomicU32 = AtomicU32::new(0);
    if STATE.load(Relaxed) == UNCONFIGURED {
        configure();
    }
    if let (Ok(run), false) = (run::opened(), is_paused) {
        run.observe(Observed::Resume);
    }
    if run::opened().as_ref().is_ok_and(|run| run.counts_resumes()) {
        let count = |open: u32| {
            if is_paused {
                open.saturating_sub(1)
            } else {
                open + 1
            }
        };
        (thread, is_paused) = (0, count(RESUMES.update(Relaxed, Relaxed, count)) == 0);
    }
    if thread == 0 {
        threads::forget_all();
        STATE.update(Relaxed, Relaxed, |state| {
            state & (HAS_WINDOWS | HAS_STACKS) | if is_paused { PAUSED } else { 0 }
        });
    } else if threads::set_paused(thread, is_paused) {
        STATE.fetch_or(BY_THREAD, Relaxed);
    }
}
