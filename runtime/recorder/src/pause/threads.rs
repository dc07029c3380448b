//! Threads that were paused or resumed by their ID. Any thread may do that to any other.

use core::cell::Cell;
use core::ptr;
use core::sync::atomic::{AtomicPtr, AtomicU32, AtomicU64, Ordering::*};

use crate::{memory, run};

/// The most that Linux allows. Only the pages of IDs in use are ever touched.
const THREAD_IDS: usize = 1 << 22;

/// For each ID, the [`ERA`] of the latest choice, plus one if that was a pause.
type Choices = [AtomicU32; THREAD_IDS];

static CHOICES: AtomicPtr<Choices> = AtomicPtr::new(ptr::null_mut());
/// Even. A choice of an earlier era is void.
static ERA: AtomicU32 = AtomicU32::new(2);
static CHANGES: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// The answer for this thread after so many changes. It spares each call a `gettid`.
    static KNOWN: Cell<(u64, Option<bool>)> = const { Cell::new((0, None)) };
}

/// Nothing if the calling thread goes by the process.
#[inline]
pub fn is_paused() -> Option<bool> {
    let changes = CHANGES.load(Acquire);
    match KNOWN.get() {
        (seen, answer) if seen == changes => answer,
        _ => {
            let answer = look_up();
            KNOWN.set((changes, answer));
            answer
        }
    }
}

#[cold]
fn look_up() -> Option<bool> {
    let thread = rustix::thread::gettid().as_raw_pid() as usize;
    let choice = choices()?.get(thread)?.load(Relaxed);
    (choice & !1 == ERA.load(Relaxed)).then_some(choice & 1 != 0)
}

/// Tells whether it could.
pub fn set_paused(thread: u64, is_paused: bool) -> bool {
    let Some(choice) = choices().and_then(|choices| choices.get(thread as usize)) else {
        if let Ok(run) = run::opened() {
            run.note(format_args!("a pause or resume was ignored, since its thread was not found; get the ID from roctxGetThreadId"));
        }
        return false;
    };
    choice.store(ERA.load(Relaxed) | u32::from(is_paused), Relaxed);
    CHANGES.fetch_add(1, Release);
    true
}

pub fn forget_all() {
    ERA.fetch_add(2, Relaxed);
    CHANGES.fetch_add(1, Release);
}

fn choices() -> Option<&'static Choices> {
    if CHOICES.load(Acquire).is_null() {
        // Of threads that race here, the losers waste only addresses.
        let fresh = memory::private::<Choices>().ok()?;
        _ = CHOICES.compare_exchange(ptr::null_mut(), fresh.as_ptr(), Release, Relaxed);
    }
    // SAFETY: zeroed memory is valid, and it is never freed.
    unsafe { CHOICES.load(Acquire).as_ref() }
}
