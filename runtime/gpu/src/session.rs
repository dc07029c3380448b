//! All that the layer keeps between an `hsa_init` that starts ROCr and the `hsa_shut_down` that ends it.

use core::cell::Cell;
use core::ffi::c_void;
use core::ptr;
use core::sync::atomic::{AtomicPtr, AtomicU64, Ordering::*};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, Once};

use roctap_generated::Operation;
use roctap_generated::hsa::{self, args, types::*};

use super::allocations::LiveAllocations;
use super::code_objects::Resident;
use super::flights::Flights;
use super::hooks::Hooks;
use super::loader::Loader;
use super::queues::Queue;
use super::rocr::{Rocr, succeeds};
use super::watcher::Watcher;
use super::{Consumer, Kind, hip};
use roctap_intercept::originals::Originals;
use roctap_os::errno;

/// What outlasts a session. Each [`Consumer`] has one, in a `static`.
pub struct Layer<C: Consumer> {
    originals: Originals,
    /// Sessions are never freed, since a thread may still be inside a hook. A forked child has
    /// none: the driver gives it neither the parent's queues nor its signals.
    session: AtomicPtr<Session<C>>,
    watches_forks: Once,
    pub(super) queue_ids: Counter,
    pub(super) code_object_ids: Counter,
    pub(super) kernel_ids: Counter,
}

/// Counts from 1.
#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    pub const fn new() -> Self {
        Self(AtomicU64::new(0))
    }

    pub fn next(&self) -> u64 {
        self.0.fetch_add(1, Relaxed) + 1
    }
}

impl<C: Consumer> Layer<C> {
    #[expect(
        clippy::new_without_default,
        reason = "it only ever initialises a static"
    )]
    pub const fn new() -> Self {
        Self {
            originals: Originals::new(),
            session: AtomicPtr::new(ptr::null_mut()),
            watches_forks: Once::new(),
            queue_ids: Counter::new(),
            code_object_ids: Counter::new(),
            kernel_ids: Counter::new(),
        }
    }

    #[inline]
    pub(super) fn session(&self) -> Option<&'static Session<C>> {
        // SAFETY: it is null, or a box that is never freed.
        unsafe { self.session.load(Acquire).as_ref() }
    }

    pub(super) fn originals(&self) -> &Originals {
        &self.originals
    }

    /// Sees that the consumer has heard of all work that has completed, and answers how much has
    /// not. It never waits for the GPU, and for other threads no longer than a second.
    pub fn settle(&self) -> usize {
        self.session().map_or(0, |session| session.settle())
    }

    /// Reports every code object as unloaded.
    pub fn unload_all(&self) {
        if let Some(session) = self.session() {
            session.unload(|_| true);
        }
    }
}

/// Calls what the table held before the hook.
///
/// # Safety
/// `arguments` are fit for the function.
#[inline(always)]
pub(super) unsafe fn forward<C: Consumer, O: Operation>(arguments: O) -> O::Result {
    // SAFETY: the caller's promise.
    unsafe { C::layer().originals.forward(arguments) }
}

pub(super) struct Session<C: Consumer> {
    pub rocr: Rocr,
    pub loader: Option<Loader>,
    pub watcher: Watcher,
    state: Mutex<State<C>>,
    pub code_objects: Mutex<Vec<Resident<C::Loaded>>>,
    pub allocations: Mutex<LiveAllocations>,
}

pub(super) struct State<C: Consumer> {
    pub queues: Vec<Queue<C::Cause>>,
    pub flights: Flights<C::Work>,
    /// By kernel object.
    pub kernel_ids: BTreeMap<u64, u64>,
    /// How many threads are in `hsa_shut_down`, where signals may vanish at any moment.
    pub shutting_down: u32,
}

thread_local! {
    static HOLDS_STATE: Cell<bool> = const { Cell::new(false) };
}

pub(super) use roctap_os::sync::lock;

/// Puts the hooks that `C` needs into ROCr's tables. API wrappers go in afterwards, so that
/// activity lies inside the call that caused it.
///
/// # Safety
/// `root` is the table of a running ROCr.
pub unsafe fn attach<C: Consumer>(root: *mut c_void) {
    let layer = C::layer();
    let kinds = [
        Kind::CodeObjects,
        Kind::Kernels,
        Kind::Copies,
        Kind::Allocations,
    ];
    let is_shutting_down =
        |session: &Session<C>| session.with_state(|state| state.shutting_down > 0);
    let is_attached = layer
        .session()
        .is_some_and(|session| is_shutting_down(session) != Some(true));
    if is_attached || !kinds.into_iter().any(C::wants) {
        return;
    }
    // SAFETY: the caller's promise.
    let Some(rocr) = (unsafe { Rocr::open(root) }) else {
        return C::warn(format_args!(
            "GPU activity is not traced: ROCr's tables have an unknown layout"
        ));
    };
    let session: &'static Session<C> = Box::leak(Box::new(Session {
        loader: Loader::open(&rocr),
        rocr,
        watcher: Watcher::default(),
        state: Mutex::new(State {
            queues: Vec::new(),
            flights: Flights::new(),
            kernel_ids: BTreeMap::new(),
            shutting_down: 0,
        }),
        code_objects: Mutex::default(),
        allocations: Mutex::default(),
    }));
    if C::wants(Kind::Kernels) || C::wants(Kind::Copies) {
        if let Err(error) = session.start_watcher() {
            return C::warn(format_args!(
                "GPU activity is not traced: cannot start a thread: {error}"
            ));
        }
        hip::warn_of_indirect_dispatch::<C>();
    }
    extern "C" fn in_child<C: Consumer>() {
        C::layer().session.store(ptr::null_mut(), Relaxed);
    }
    // SAFETY: roctap's libraries are never unloaded, and `root` is as the caller promises.
    unsafe {
        layer
            .watches_forks
            .call_once(|| _ = libc::pthread_atfork(None, None, Some(in_child::<C>)));
        if C::wants(Kind::Copies) {
            _ = succeeds!(
                session.rocr.amd.hsa_amd_profiling_async_copy_enable_fn,
                true
            );
        }
        layer
            .session
            .store(ptr::from_ref(session).cast_mut(), Release);
        // Whoever installs the API wrappers reports unknown tables.
        hsa::install::<Hooks<C>>(root, &mut drop);
    }
    session.load_earlier_executables();
}

impl<C: Consumer> Session<C> {
    /// Runs `work` under the lock. There is no result if this thread holds it already: in a signal
    /// handler, or in another tool that traces one of the layer's own calls.
    #[inline]
    pub fn with_state<T>(&self, work: impl FnOnce(&mut State<C>) -> T) -> Option<T> {
        if HOLDS_STATE.replace(true) {
            return None;
        }
        let result = errno::preserving(|| work(&mut lock(&self.state)));
        HOLDS_STATE.set(false);
        Some(result)
    }

    /// ROCr counts its users and tells nobody which is the last, so that is found out afterwards.
    pub fn shut_down(&'static self, call: args::hsa_shut_down) -> hsa_status_t {
        self.settle();
        self.with_state(|state| {
            state.shutting_down += 1;
            // ROCr takes signals that outlive it for leaks.
            state.flights.pool.destroy_all(&self.rocr);
        });
        // Waits for a doorbell that the watcher has begun to ring.
        drop(self.watcher.exclude_doorbells());
        // SAFETY: it has no arguments.
        let status = unsafe { forward::<C, _>(call) };
        // Another thread's `hsa_init` may have started ROCr anew, and a session with it.
        let (session, own) = (&C::layer().session, ptr::from_ref(self).cast_mut());
        if self.rocr.is_running() && session.load(Acquire) == own {
            self.with_state(|state| state.shutting_down -= 1);
            return status;
        }
        let _ = session.compare_exchange(own, ptr::null_mut(), AcqRel, Relaxed);
        let queues = self.with_state(|state| {
            state.flights.abandon_all();
            state.kernel_ids.clear();
            core::mem::take(&mut state.queues)
        });
        drop(queues);
        self.settle();
        self.watcher.stop();
        self.unload(|_| true);
        lock(&self.allocations).clear();
        status
    }
}
