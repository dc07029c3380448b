//! Whether to record just now. A program may pause itself or single threads, the user may have
//! chosen windows of time, and `roctap stop` may have been run. Whatever has begun to be recorded still gets its end.

mod scopes;
mod threads;
mod windows;

use core::sync::atomic::{AtomicPtr, AtomicU32, AtomicU64, Ordering::*};

use roctap_format::run::Observed;

use crate::{run, stacks};

pub use self::scopes::{records_begin, records_end};

/// The bits below. It is zero in most runs, and then a call reads nothing else.
static STATE: AtomicU32 = AtomicU32::new(UNCONFIGURED);

/// Leads to a word that is not zero while no thread records. That is the run's own, which `roctap stop`
/// sets from outside, unless the program has paused all its threads.
static SWITCH: AtomicPtr<AtomicU64> = AtomicPtr::new((&raw const ON).cast_mut());
static ON: AtomicU64 = AtomicU64::new(0);
static OFF: AtomicU64 = AtomicU64::new(1);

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
    aim_switch(state);
    _ = STATE.compare_exchange(UNCONFIGURED, state, SeqCst, SeqCst);
    follow_state()
}

fn aim_switch(state: u32) {
    let word = match run::opened() {
        _ if state & (PAUSED | BY_THREAD) == PAUSED => &OFF,
        Ok(run) => run.is_stopped(),
        Err(_) => &ON,
    };
    SWITCH.store(core::ptr::from_ref(word).cast_mut(), SeqCst);
}

/// Other threads may be changing the state too, and the last to look decides.
fn follow_state() -> u32 {
    loop {
        let state = STATE.load(SeqCst);
        aim_switch(state);
        if STATE.load(SeqCst) == state {
            return state;
        }
    }
}

/// Whether no thread records just now.
#[inline(always)]
pub fn is_off() -> bool {
    // SAFETY: it leads to a static, or into the run file, which is mapped for good.
    unsafe { &*SWITCH.load(Relaxed) }.load(Relaxed) != 0
}

/// Whether the user lets this moment be recorded, whatever the program says.
pub fn is_in_window() -> bool {
    run::opened()
        .as_ref()
        .is_ok_and(|run| run.is_stopped().load(Relaxed) == 0)
        && windows::is_open()
}

/// Whether something that begins on this thread now is to be recorded.
#[inline(always)]
pub fn is_recording() -> bool {
    let state = STATE.load(Relaxed);
    let is_on = !is_off();
    (is_on && state == 0) || {
        core::hint::cold_path();
        is_on && is_recording_in_detail(state)
    }
}

/// As [`is_recording`] once it is known not to be [off](is_off), for a call of the operation at this
/// position. It records the call's stack.
#[inline(always)]
pub fn begins_call(operation: usize) -> bool {
    let state = STATE.load(Relaxed);
    state == 0 || {
        core::hint::cold_path();
        begins_call_in_detail(state, operation)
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
    !own_choice.unwrap_or(state & PAUSED != 0)
        && !is_off()
        && (state & HAS_WINDOWS == 0 || windows::is_open())
}

/// Pauses or resumes the thread with this ID. With 0, it is all threads, whatever was said of each.
/// The answer is what that comes to, where resumes are counted.
pub fn set_paused(mut thread: u64, mut is_paused: bool) -> (u64, bool) {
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
        STATE.update(SeqCst, SeqCst, |state| {
            state & (HAS_WINDOWS | HAS_STACKS) | if is_paused { PAUSED } else { 0 }
        });
    } else if threads::set_paused(thread, is_paused) {
        STATE.fetch_or(BY_THREAD, SeqCst);
    }
    follow_state();
    (thread, is_paused)
}
