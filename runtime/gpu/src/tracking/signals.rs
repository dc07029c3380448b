//! The program's own completion signals, and the work in flight on each.
//!
//! The GPU writes a piece of work's times into its completion signal. Work that has a signal to
//! itself goes out unchanged: the signal is *borrowed*, and the times are read before the program
//! can reuse or destroy it. Work that shares its signal would overwrite those times, or have its
//! own overwritten. It gets a signal of ours, and the host *relays* its end to the program's.

use core::sync::atomic::{AtomicU32, Ordering::*};
use std::sync::Mutex;

use roctap_os::pages::PageMap;
use roctap_os::sync::lock;

use super::environment::{Engine, Runtime, Signal, Stamps};
use crate::activity::Times;
use crate::handle_map::bucket_of;

const FILTER_BUCKETS: usize = 4096;

pub struct Signals {
    table: Mutex<Table>,
    /// How many pending signals there are with each hash. It answers for most others without a lock.
    pending: [AtomicU32; FILTER_BUCKETS],
    relays: AtomicU32,
}

#[derive(Default)]
struct Table {
    uses: PageMap<Signal, Usage>,
    /// The ends of borrowers that have not been collected yet.
    ends: PageMap<u64, End>,
    latest_serial: u64,
}

#[derive(Default)]
struct Usage {
    /// Tells it from an earlier signal with the same handle.
    serial: u64,
    /// Work has been submitted on it, and the program has not seen that end.
    is_pending: bool,
    /// The latest work that went out unchanged, until it is over.
    direct: Option<Direct>,
    relays: u32,
    /// If its latest work was relayed, the signal's own times are not that work's.
    relayed: Option<(Engine, Option<Times>)>,
    /// What it held at the latest relay. Work that has passed unseen changes them.
    stamps_at_relay: Stamps,
}

struct Direct {
    before: Stamps,
    engine: Engine,
    borrower: Option<u64>,
    /// Other work lowers the value too, so only the stamps tell of this one's end.
    is_shared: bool,
    /// It may have ended before `before` was read.
    was_visible: bool,
    /// Other work writes its times here too.
    is_disturbed: bool,
}

#[derive(Clone, Copy)]
pub enum End {
    Completed(Option<Times>),
    SignalDestroyed,
}

/// What may be done to a piece of work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Editable,
    /// As `Editable`, but old releases of ROCr write no times for it.
    HostCopy,
    /// The GPU can see it already, so it must not change.
    Visible,
}

pub enum Route {
    /// It goes out as it is, and nothing waits for its end.
    Unwatched,
    Borrowed(Loan),
    Relayed(Relay),
}

#[derive(Clone, Copy)]
pub struct Loan {
    signal: Signal,
    serial: u64,
}

#[derive(Clone, Copy)]
pub struct Relay {
    signal: Signal,
    serial: u64,
}

impl Table {
    /// Reads the end of the work that went out on `signal` itself, if that is over.
    fn capture(&mut self, runtime: &impl Runtime, signal: Signal) -> Option<()> {
        let usage = self.uses.get_mut(&signal)?;
        let direct = usage.direct.as_ref()?;
        // The value comes first: once it has fallen, the stamps are written.
        let is_lowered = !direct.is_shared && runtime.value(signal) < 1;
        let is_stamped =
            (runtime.stamps(signal)).is_some_and(|it| it.are_newer_than(direct.before));
        let direct = usage.direct.take_if(|_| is_lowered || is_stamped)?;
        let borrower = direct.borrower?;
        let has_times = (is_stamped || direct.was_visible) && !direct.is_disturbed;
        let times = has_times.then(|| runtime.times(signal, direct.engine));
        self.ends.insert(borrower, End::Completed(times.flatten()));
        Some(())
    }
}

impl Signals {
    pub fn new() -> Self {
        Self {
            table: Mutex::default(),
            pending: [const { AtomicU32::new(0) }; _],
            relays: AtomicU32::new(0),
        }
    }

    #[inline]
    fn pending_like(&self, signal: Signal) -> &AtomicU32 {
        &self.pending[bucket_of(signal.0, FILTER_BUCKETS)]
    }

    #[inline]
    pub fn may_be_pending(&self, signal: Signal) -> bool {
        self.pending_like(signal).load(Acquire) != 0
    }

    /// Whether the program's own work waits for the host.
    #[inline]
    pub fn has_relays(&self) -> bool {
        self.relays.load(SeqCst) != 0
    }

    /// Decides how work that completes on `signal` goes out. It is never relayed unless `can_relay`.
    pub fn route(
        &self,
        runtime: &impl Runtime,
        signal: Signal,
        (engine, access): (Engine, Access),
        (is_traced, can_relay): (bool, bool),
    ) -> Route {
        let table = &mut *lock(&self.table);
        table.capture(runtime, signal);
        table.latest_serial += 1;
        let serial = table.latest_serial;
        let usage = table.uses.entry(signal).or_insert(Usage {
            serial,
            ..Usage::default()
        });
        if !core::mem::replace(&mut usage.is_pending, true) {
            self.pending_like(signal).fetch_add(1, AcqRel);
        }
        let is_alone = usage.direct.is_none() && usage.relays == 0 && runtime.value(signal) == 1;
        let before = runtime.stamps(signal);
        let can_borrow = match access {
            Access::Editable => is_alone,
            Access::HostCopy => false,
            // A tool above raises the value by one, to hold the program back itself.
            Access::Visible => true,
        };
        let borrows = is_traced && can_borrow && before.is_some();
        let earlier = usage.direct.as_mut().filter(|it| it.borrower.is_some());
        let needs_relay = earlier.is_some() || (is_traced && !borrows);
        let relays = needs_relay && can_relay && access != Access::Visible;
        usage.relayed = relays.then_some((engine, None));
        if let Some(earlier) = earlier {
            earlier.is_shared = true;
            earlier.is_disturbed |= !relays;
        } else if !relays {
            usage.direct = Some(Direct {
                before: before.unwrap_or_default(),
                engine,
                borrower: borrows.then_some(serial),
                is_shared: false,
                was_visible: access == Access::Visible,
                is_disturbed: false,
            });
            if borrows {
                return Route::Borrowed(Loan { signal, serial });
            }
        }
        if !relays {
            return Route::Unwatched;
        }
        usage.relays += 1;
        self.relays.fetch_add(1, SeqCst);
        let serial = usage.serial;
        Route::Relayed(Relay { signal, serial })
    }

    pub fn is_over(&self, runtime: &impl Runtime, loan: Loan) -> bool {
        let table = &mut *lock(&self.table);
        table.capture(runtime, loan.signal);
        table.ends.contains_key(&loan.serial)
    }

    /// Ends a loan. There is no answer if its work is not known to be over.
    pub fn give_back(&self, loan: Loan) -> Option<End> {
        let table = &mut *lock(&self.table);
        if let Some(usage) = table.uses.get_mut(&loan.signal) {
            usage.direct.take_if(|it| it.borrower == Some(loan.serial));
        }
        table.ends.remove(&loan.serial)
    }

    /// Lowers the program's signal for work that has `completed` with those times.
    pub fn relay(&self, runtime: &impl Runtime, relay: Relay, completed: Option<Option<Times>>) {
        let table = &mut *lock(&self.table);
        let usage = table.uses.get_mut(&relay.signal);
        if let Some(usage) = usage.filter(|usage| usage.serial == relay.serial) {
            usage.relays -= 1;
            if let Some(times) = completed {
                if let Some((_, latest)) = &mut usage.relayed {
                    *latest = times;
                }
                usage.stamps_at_relay = runtime.stamps(relay.signal).unwrap_or_default();
                runtime.lower(relay.signal);
            }
        }
        self.relays.fetch_sub(1, SeqCst);
    }

    /// The program has looked at `signal`, or is about to change it. Nothing unless it is pending,
    /// and then whether a borrower's end waits to be collected.
    pub fn inspect(&self, runtime: &impl Runtime, signal: Signal) -> Option<bool> {
        let table = &mut *lock(&self.table);
        table.uses.get(&signal).filter(|usage| usage.is_pending)?;
        table.capture(runtime, signal);
        Some(!table.ends.is_empty())
    }

    /// Everything that has completed has been collected.
    pub fn mark_seen(&self, runtime: &impl Runtime, signal: Signal) {
        if let Some(usage) = lock(&self.table).uses.get_mut(&signal)
            && usage.direct.is_none()
            && usage.relays == 0
            && runtime.value(signal) < 1
            && core::mem::take(&mut usage.is_pending)
        {
            self.pending_like(signal).fetch_sub(1, AcqRel);
        }
    }

    /// `signal` is about to be destroyed.
    pub fn forget(&self, runtime: &impl Runtime, signal: Signal) {
        let table = &mut *lock(&self.table);
        table.capture(runtime, signal);
        let Some(usage) = table.uses.remove(&signal) else {
            return;
        };
        if usage.is_pending {
            self.pending_like(signal).fetch_sub(1, AcqRel);
        }
        if let Some(borrower) = usage.direct.and_then(|direct| direct.borrower) {
            table.ends.insert(borrower, End::SignalDestroyed);
        }
    }

    /// The times that `signal` would hold if its latest work had not been relayed.
    pub fn relayed_times(&self, runtime: &impl Runtime, signal: Signal) -> Option<(Engine, Times)> {
        let table = lock(&self.table);
        let usage = table.uses.get(&signal)?;
        let (engine, times) = usage.relayed?;
        let is_stale = runtime
            .stamps(signal)
            .is_some_and(|it| it.are_newer_than(usage.stamps_at_relay));
        Some((engine, times?)).filter(|_| !is_stale)
    }
}
