//! Correlation IDs: one dense sequence, and the notice that an ID will not appear again.

use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::*};
use std::collections::BTreeMap;

use super::abi::*;
use super::sync::PerProcess;
use super::thread::{self, Thread};
use super::{context, domain};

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

pub(super) fn configured() {
    WANT_RETIREMENT.store(context::interested(&domain::RETIREMENT, 0), Relaxed);
}

#[inline(always)]
pub fn issue() -> u64 {
    ISSUED.0.fetch_add(1, Relaxed) + 1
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
    for context in context::members(context::active() & WANT_RETIREMENT.load(Relaxed)) {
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
        Self::new(issue(), false)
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
}
