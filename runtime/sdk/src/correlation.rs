//! Correlation IDs: one dense sequence, and the notice that an ID will not appear again.

use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::*};
use std::collections::{BTreeMap, BTreeSet};

use super::abi::*;
use super::context::{self, ContextSet};
use super::domain;
use super::sync::PerProcess;
use super::thread::{self, Thread};

const KIND: rocprofiler_buffer_tracing_kind_t =
    ROCPROFILER_BUFFER_TRACING_CORRELATION_ID_RETIREMENT;

/// Every traced call writes it, so it shares its cache line with nothing.
#[repr(align(128))]
struct Sequence(AtomicU64);

static ISSUED: Sequence = Sequence(AtomicU64::new(0));
static WANT_RETIREMENT: AtomicU64 = AtomicU64::new(0);
/// Whether `USERS` has entries. It spares other calls the lock.
static ANY_HELD: AtomicBool = AtomicBool::new(false);
/// For each held ID, its holds, and one more while its call is open.
static USERS: PerProcess<BTreeMap<u64, u64>> = PerProcess::new();
/// The IDs that have not retired, as far as there is room. It takes no lock, unlike `USERS`.
static OPEN: [AtomicU64; 8192] = [const { AtomicU64::new(0) }; _];
const PROBES: usize = 64;
/// The contexts that a finalization has stopped, but that still hear of retirements.
static FINALIZING: AtomicU64 = AtomicU64::new(0);

pub(super) fn configured() {
    WANT_RETIREMENT.store(context::interested(&domain::RETIREMENT, 0), Relaxed);
}

#[inline(always)]
pub fn issue() -> u64 {
    let id = ISSUED.0.fetch_add(1, Relaxed) + 1;
    if WANT_RETIREMENT.load(Relaxed) != 0 {
        exchange_open(id, 0, id);
    }
    id
}

/// Replaces `old` by `new` in one of the places of [`OPEN`] that `id` may have.
#[cold]
fn exchange_open(id: u64, old: u64, new: u64) {
    let mut places = (id as usize..)
        .take(PROBES)
        .map(|at| &OPEN[at % OPEN.len()]);
    places.any(|place| place.compare_exchange(old, new, AcqRel, Relaxed).is_ok());
}

/// Retires every ID that is still open or held, for the contexts that `stop` stops.
pub(super) fn retire_outstanding(stop: impl FnOnce() -> ContextSet, wait_for_callbacks: fn()) {
    // The calls that are just ending retire their IDs themselves.
    let before = context::active();
    FINALIZING.fetch_or(before, SeqCst);
    let stopped = stop();
    wait_for_callbacks();
    let mut outstanding = BTreeSet::from_iter(OPEN.iter().map(|place| place.load(Acquire)));
    FINALIZING.fetch_and(!before, SeqCst);
    if stopped & WANT_RETIREMENT.load(Relaxed) != 0 {
        outstanding.extend(USERS.lock().keys());
        for &id in outstanding.range(1..) {
            retire(thread::current(), id, stopped);
        }
    }
}

/// The ID of this thread's innermost open call or scope, or 0.
pub fn innermost() -> u64 {
    thread::current().innermost_open()
}

/// Says that the call or scope with this ID has ended. It retires once nothing holds it.
#[inline(always)]
pub(super) fn close(thread: &Thread, id: u64) {
    if WANT_RETIREMENT.load(Relaxed) != 0 {
        roctap_os::errno::preserving(|| release(thread, id));
    }
}

fn release(thread: &Thread, id: u64) {
    if ANY_HELD.load(Acquire) {
        let mut users = USERS.lock();
        if let Some(others @ 1..) = users.remove(&id).map(|count| count - 1) {
            users.insert(id, others);
            return;
        }
        ANY_HELD.store(!users.is_empty(), Release);
    }
    let _in_tools = thread.enter_tools();
    exchange_open(id, id, 0);
    retire(thread, id, context::active() | FINALIZING.load(SeqCst));
}

fn retire(thread: &Thread, id: u64, contexts: ContextSet) {
    for context in context::members(contexts & WANT_RETIREMENT.load(Relaxed)) {
        if let Some(buffer) = context.buffer(KIND, 0) {
            type Record = rocprofiler_buffer_tracing_correlation_id_retirement_record_t;
            let record = Record {
                size: size_of::<Record>() as u64,
                kind: KIND,
                timestamp: thread.time.now(),
                internal_correlation_id: id,
            };
            // SAFETY: it is one of the SDK's records.
            unsafe { buffer.write(thread, record, size_of_val(&record)) };
        }
    }
}

/// Keeps an ID from retiring while work that its call began, such as a kernel, goes on.
/// Any thread may drop it.
pub struct Hold(u64);

impl Hold {
    /// Holds the ID of this thread's innermost open call or scope, or else a new one.
    pub fn innermost() -> Self {
        match innermost() {
            0 => Self::fresh(),
            open => Self::new(open, true),
        }
    }

    /// Holds a new ID, which belongs to no call.
    pub fn fresh() -> Self {
        Self::new(ISSUED.0.fetch_add(1, Relaxed) + 1, false)
    }

    fn new(id: u64, is_open: bool) -> Self {
        if WANT_RETIREMENT.load(Relaxed) != 0 {
            let mut users = USERS.lock();
            *users.entry(id).or_insert(is_open.into()) += 1;
            ANY_HELD.store(true, Release);
        }
        Self(id)
    }

    pub fn id(&self) -> u64 {
        self.0
    }
}

impl Clone for Hold {
    fn clone(&self) -> Self {
        Self::new(self.0, false)
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        close(thread::current(), self.0);
    }
}

pub(super) fn after_fork() {
    USERS.forget();
    if WANT_RETIREMENT.load(Relaxed) != 0 {
        OPEN.iter().for_each(|place| place.store(0, Relaxed));
    }
}
