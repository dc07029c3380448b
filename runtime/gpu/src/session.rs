//! All that the layer keeps between an `hsa_init` that starts ROCr and the `hsa_shut_down` that
//! ends it.

use core::ffi::c_void;
use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicPtr, Ordering::*};
use std::collections::BTreeSet;
use std::io;
use std::sync::Mutex;

use roctap_generated::Operation;
use roctap_generated::hsa::types::hsa_status_t;
use roctap_intercept::originals::Originals;
use roctap_os::errno;

use crate::allocations::Allocations;
use crate::consumer::{Consumer, Kind};
use crate::poller::Poller;
use crate::queues::Queues;
use crate::reporter::{IS_SHUTTING_DOWN, Reporter, RocrTracker, warn_of_unknown_packet};
use crate::rocr::Rocr;
use crate::tool_above::ToolAbove;
use crate::tracking::Tracker;

/// A consumer with a [`Layer`] of its own, in a `static`.
pub trait HasLayer: Consumer {
    fn layer() -> &'static Layer<Self>;
}

/// What outlasts a session.
pub struct Layer<C: Consumer> {
    pub(crate) originals: Originals,
    /// What the hooks over another tool's stand in for.
    pub(crate) outer_originals: Originals,
    pub(crate) graph_originals: Originals,
    /// Sessions are never freed, since a thread may still be inside a hook. A forked child has
    /// none: the driver gives it neither the parent's queues nor its signals.
    session: AtomicPtr<Session<C>>,
}

pub struct Session<C: Consumer> {
    pub tracker: &'static RocrTracker<C>,
    pub queues: Queues<C>,
    pub allocations: Allocations,
    pub tool_above: ToolAbove,
    /// The operations whose slots have been given a hook.
    pub hooked: Mutex<BTreeSet<usize>>,
    poller: Poller,
    has_threads: AtomicBool,
    pub has_scratch_hooks: AtomicBool,
}

pub fn wants_queues<C: Consumer>() -> bool {
    C::wants(Kind::Kernels) || C::wants(Kind::CopyKernels) || C::wants(Kind::Scratch)
}

pub fn wants_work<C: Consumer>() -> bool {
    wants_queues::<C>() || C::wants(Kind::Copies)
}

pub fn wants_code_objects<C: Consumer>() -> bool {
    wants_queues::<C>() || C::wants(Kind::CodeObjects)
}

/// Calls what the table held before the hook.
///
/// # Safety
/// `arguments` are fit for the function.
#[inline(always)]
pub unsafe fn forward<C: HasLayer, O: Operation>(arguments: O) -> O::Result {
    // SAFETY: installation keeps each function under its own operation's index.
    unsafe { C::layer().originals.forward(arguments) }
}

impl<C: Consumer> Layer<C> {
    #[expect(
        clippy::new_without_default,
        reason = "it only ever initialises a static"
    )]
    pub const fn new() -> Self {
        Self {
            originals: Originals::new(),
            outer_originals: Originals::new(),
            graph_originals: Originals::new(),
            session: AtomicPtr::new(ptr::null_mut()),
        }
    }

    #[inline]
    pub(crate) fn session(&self) -> Option<&'static Session<C>> {
        // SAFETY: it is null, or a box that is never freed.
        unsafe { self.session.load(Acquire).as_ref() }
    }

    pub(crate) fn set_session(&self, session: Option<&'static Session<C>>) {
        let session = session.map_or(ptr::null(), ptr::from_ref);
        self.session.store(session.cast_mut(), Release);
    }

    /// Sees that the consumer has heard of all work that has completed, and answers of how much it
    /// has not. It never waits for the GPU, and for the consumer only while that makes progress.
    pub fn settle(&self) -> usize {
        self.session().map_or(0, Session::settle)
    }

    /// Reports every code object as unloaded.
    pub fn unload_all(&self) {
        if let Some(session) = self.session() {
            session.unload(|_| true);
        }
    }

    /// ROCr counts its users and tells nobody which is the last, so that is found out afterwards.
    pub(crate) fn shut_down(
        &self,
        session: &'static Session<C>,
        call: impl FnOnce() -> hsa_status_t,
    ) -> hsa_status_t {
        let tracker = session.tracker;
        session.settle();
        errno::preserving(|| session.poller.suspend(tracker));
        let was_shutting_down = IS_SHUTTING_DOWN.replace(true);
        let status = call();
        IS_SHUTTING_DOWN.set(was_shutting_down);
        // Another thread's `hsa_init` may have started ROCr anew, and a session with it.
        let own = ptr::from_ref(session).cast_mut();
        if tracker.context.runtime.is_running() && self.session.load(Acquire) == own {
            tracker.resume();
            return status;
        }
        let _ = (self.session).compare_exchange(own, ptr::null_mut(), AcqRel, Relaxed);
        errno::preserving(|| session.end());
        status
    }
}

impl<C: Consumer> Session<C> {
    /// # Safety
    /// `root` is the table of a running ROCr.
    pub unsafe fn start(root: *mut c_void) -> Result<&'static Self, String> {
        // SAFETY: both only need that table.
        let (rocr, tool_above) = unsafe {
            (
                Rocr::open(root, warn_of_unknown_packet::<C>),
                ToolAbove::new(root),
            )
        };
        let (rocr, tool_above) = rocr
            .zip(tool_above)
            .ok_or("ROCr's tables have an unknown layout")?;
        let rocr = &*Box::leak(Box::new(rocr));
        let tracker = &*Box::leak(Box::new(Tracker::new(rocr, Reporter::new(rocr))));
        Ok(Box::leak(Box::new(Self {
            tracker,
            queues: Queues::new(tracker),
            allocations: Allocations::default(),
            tool_above,
            hooked: Mutex::default(),
            poller: Poller::default(),
            has_threads: AtomicBool::new(false),
            has_scratch_hooks: AtomicBool::new(false),
        })))
    }

    /// Starts what the consumer's wishes need by now.
    pub fn serve_wishes(&'static self) -> Result<(), String> {
        self.reporter().read_wishes();
        if wants_work::<C>() && !self.has_threads.swap(true, Relaxed) {
            (self.start_threads()).map_err(|error| format!("cannot start a thread: {error}"))?;
        }
        if C::wants(Kind::Copies) {
            self.tracker.context.runtime.profile_copies();
        }
        Ok(())
    }

    fn start_threads(&'static self) -> io::Result<()> {
        let delivery = &self.reporter().delivery;
        if !C::FINISHES_ANYWHERE {
            C::spawn("roctap-deliver", || delivery.run())?;
        }
        C::spawn("roctap-gpu", || self.poller.run(self.tracker)).inspect_err(|_| delivery.stop())
    }

    pub fn reporter(&self) -> &'static Reporter<C> {
        &self.tracker.context.observer
    }

    fn settle(&self) -> usize {
        let delivery = &self.reporter().delivery;
        errno::preserving(|| {
            let in_flight = self.tracker.settle();
            delivery.flush();
            in_flight + delivery.undelivered() as usize
        })
    }

    /// Reports the code objects of the `chosen` executables as unloaded.
    pub fn unload(&self, chosen: impl Fn(u64) -> bool) {
        errno::preserving(|| (self.reporter().code_objects).unload(chosen, || _ = self.settle()));
    }

    fn end(&self) {
        self.poller.stop(self.tracker);
        self.tracker.abandon_all();
        self.reporter().delivery.flush();
        self.reporter().delivery.stop();
        self.unload(|_| true);
        self.allocations.clear();
    }
}
