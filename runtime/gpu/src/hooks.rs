//! The HSA functions that the layer stands in for.

use core::cell::Cell;
use core::ffi::c_void;
use core::marker::PhantomData;
use core::ops::Range;
use core::ptr::NonNull;
use core::sync::atomic::Ordering::Relaxed;
use std::sync::Once;

use roctap_generated::gpu::types::*;
use roctap_generated::hsa::{self, args, types::*};
use roctap_generated::{Operation, Tracer};
use roctap_os::sync::lock;
use roctap_os::{cast, errno, quiescence};

use crate::consumer::{Consumer, Kind};
use crate::copies::{describe_bytes, describe_rectangle, start_batch, start_copy};
use crate::queues::Traced;
use crate::rocr::Imports;
use crate::session::{HasLayer, Session, forward, wants_code_objects, wants_queues, wants_work};
use crate::tracking::{Engine, Signal};
use crate::{critical, scratch};

/// Puts the hooks that `C` needs, and that are not there yet, into ROCr's tables.
/// API wrappers go in afterwards, so that
/// activity lies inside the call that caused it.
///
/// # Safety
/// `root` is the table of a running ROCr.
pub unsafe fn attach<C: HasLayer>(root: *mut c_void) {
    let layer = C::layer();
    if !(wants_work::<C>() || wants_code_objects::<C>() || C::wants(Kind::Allocations)) {
        return;
    }
    let running = (layer.session()).filter(|it| !it.tracker.context.is_suspended());
    // SAFETY: it only needs that table.
    let session = running.map_or_else(|| unsafe { Session::start(root) }, Ok);
    let session = match session.and_then(|it| it.serve_wishes().map(|()| it)) {
        Ok(session) => session,
        Err(reason) => return C::warn(format_args!("GPU activity is not traced: {reason}")),
    };
    if wants_work::<C>() && std::env::var_os("AMD_DIRECT_DISPATCH").is_some_and(|it| it == "0") {
        C::warn(format_args!(
            "with AMD_DIRECT_DISPATCH=0, HIP's own threads submit its kernels and copies, which \
             then lack their call, thread and stream; unset it to get them"
        ));
    }
    extern "C" fn in_child<C: HasLayer>() {
        C::layer().set_session(None);
    }
    static WATCHES_FORKS: Once = Once::new();
    WATCHES_FORKS.call_once(|| {
        // SAFETY: roctap's libraries are never unloaded, so the handler stays.
        unsafe { libc::pthread_atfork(None, None, Some(in_child::<C>)) };
    });

    // Both before and after the hooks go in, so that no kernel is nameless and none is missed.
    let load_earlier_executables = || {
        if wants_code_objects::<C>() {
            session.reporter().code_objects.load_earlier_executables();
        }
    };
    load_earlier_executables();
    // A late tool finds queues in use. A thread that is just adding to a real write index must be
    // done before that index is held back, or two threads would get the same slot.
    let no_queue_is_met = session.queues.hold_off();
    layer.set_session(Some(session));
    // SAFETY: a running ROCr's tables are writable. Whoever installs the API wrappers reports
    // unknown ones.
    unsafe { hsa::install::<Hooks<C>>(root, &mut drop) };
    if C::wants(Kind::Scratch) && !session.has_scratch_hooks.swap(true, Relaxed) {
        // SAFETY: ROCr is running.
        unsafe { scratch::install::<C>(root) };
    }
    if wants_queues::<C>() {
        quiescence::wait_for_other_threads();
    }
    drop(no_queue_is_met);
    load_earlier_executables();
}

/// Each group is installed if its condition holds. In a hook, `$call` holds the arguments and
/// `$next` calls what the table held before.
macro_rules! hooks {
    (
        $tracer:ident in $originals:ident if $is_new:expr, |$session:ident, $call:ident, $next:ident|
        $(if $wanted:expr => { $($($name:ident)|+ => $hook:expr,)* })*
    ) => {
        struct $tracer<C>(PhantomData<C>);

        impl<C: HasLayer> Tracer for $tracer<C> {
            fn wants(index: usize) -> bool {
                let is_wanted = $([$($(args::$name::INDEX),+),*].contains(&index) && $wanted)||*;
                is_wanted && ($is_new)(index)
            }

            fn keep_original(index: usize, function: NonNull<c_void>) {
                C::layer().$originals.set(index, Some(function));
            }

            #[inline(always)]
            #[allow(unused_variables, reason = "not every hook needs all three")]
            unsafe fn trace<O: Operation>(arguments: O) -> O::Result {
                // SAFETY: the arguments are the program's, so its queues and signals exist, and
                // what ROCr would read or write through a pointer is there to be read.
                unsafe {
                    $($($(if const { O::INDEX == args::$name::INDEX } && let Some($session) = C::layer().session() {
                        let $call: args::$name = cast(arguments);
                        let $next = || C::layer().$originals.forward($call);
                        let result: <args::$name as Operation>::Result = $hook;
                        return cast(result);
                    })+)*)*
                    C::layer().$originals.forward(arguments)
                }
            }
        }
    };
}

hooks! {
    Hooks in originals if is_first_hook::<C>, |session, call, next|
    if true => {
        hsa_shut_down => C::layer().shut_down(session, next),
    }
    if wants_code_objects::<C>() => {
        hsa_executable_freeze => after_success(next(), || session.reporter().code_objects.load(call.executable)),
        hsa_executable_destroy => {
            session.unload(|executable| executable == call.executable.handle);
            next()
        },
    }
    if wants_queues::<C>() => {
        hsa_queue_create | hsa_amd_counted_queue_acquire => {
            after_success(next(), || created(session, *call.queue, call.agent))
        },
        hsa_amd_queue_intercept_create => after_success(next(), || created(session, *call.queue, call.agent_handle)),
        // If some fail, the others are created all the same. Those are met when they are first used.
        hsa_amd_queue_create => after_success(next(), || {
            for position in 0..call.num_descs as usize {
                created(session, (*call.descs.add(position)).queue, call.agent);
            }
        }),
        hsa_queue_destroy => session.queues.destroy(call.queue, next),
        hsa_amd_profiling_set_profiler_enabled => {
            let enable = if session.queues.by_handle(call.queue).is_some() { 1 } else { call.enable };
            forward::<C, _>(args::hsa_amd_profiling_set_profiler_enabled { enable, ..call })
        },
        hsa_queue_load_write_index_scacquire | hsa_queue_load_write_index_relaxed => {
            session.queues.by_handle(call.queue).map_or_else(next, |queue| queue.write_index())
        },
        hsa_queue_add_write_index_scacq_screl | hsa_queue_add_write_index_scacquire
        | hsa_queue_add_write_index_relaxed | hsa_queue_add_write_index_screlease => {
            match wants_to_pass(session).then(|| session.queues.try_to_pass(call.queue, call.value)).flatten() {
                Some(first) => first,
                None => add_to_write_index(session, call.queue, call.value, move || forward::<C, _>(call)),
            }
        },
        hsa_queue_cas_write_index_scacq_screl | hsa_queue_cas_write_index_scacquire
        | hsa_queue_cas_write_index_relaxed | hsa_queue_cas_write_index_screlease => {
            session.queues.by_handle(call.queue).map_or_else(next, |queue| {
                let found = queue.exchange_write_index(Some(call.expected), call.value);
                reserve(session, queue, found..if found == call.expected { call.value } else { found });
                found
            })
        },
        hsa_queue_store_write_index_relaxed | hsa_queue_store_write_index_screlease => {
            session.queues.by_handle(call.queue).map_or_else(next, |queue| {
                queue.end_passing();
                // First, since the packets may be written already.
                reserve(session, queue, queue.write_index()..call.value);
                queue.exchange_write_index(None, call.value);
            })
        },
    }
    if C::wants(Kind::Copies) => {
        // HIP turns it off whenever it does not need it itself.
        hsa_amd_profiling_async_copy_enable => forward::<C, _>(args::hsa_amd_profiling_async_copy_enable { enable: true }),
    }
    // A signal that a kernel has borrowed may go to a copy next, so these serve both kinds.
    if wants_work::<C>() => {
        hsa_amd_memory_async_copy | hsa_amd_memory_async_copy_on_engine => {
            let ends = [(call.src as u64, call.src_agent), (call.dst as u64, call.dst_agent)];
            let describe = |rocr: &_| describe_bytes(rocr, ends, call.size as u64);
            start_copy(session.tracker, call.completion_signal, describe, |signal| {
                let mut call = call;
                call.completion_signal = signal;
                forward::<C, _>(call)
            })
        },
        hsa_amd_memory_async_copy_rect => {
            start_copy(session.tracker, call.completion_signal, |rocr| describe_rectangle(rocr, &call), |completion_signal| {
                forward::<C, _>(args::hsa_amd_memory_async_copy_rect { completion_signal, ..call })
            })
        },
        hsa_amd_vmem_import_shareable_handle => after_success(next(), || imports(session).add((*call.handle).handle)),
        hsa_amd_vmem_map => after_success(next(), || imports(session).map(call.memory_handle.handle, call.va as u64, call.size as u64)),
        hsa_amd_vmem_unmap => {
            imports(session).unmap(call.va as u64);
            next()
        },
        hsa_amd_memory_async_batch_copy => start_batch(session.tracker, call, |call| forward::<C, _>(call)),
        hsa_signal_store_relaxed | hsa_signal_store_screlease
        | hsa_signal_silent_store_relaxed | hsa_signal_silent_store_screlease => {
            match session.queues.by_doorbell(call.signal) {
                Some(queue) if !queue.is_passing() => ring(session, queue, call.value),
                Some(_) => next(),
                None => store(session, call.signal, move || forward::<C, _>(call)),
            }
        },
        hsa_signal_exchange_scacq_screl | hsa_signal_exchange_scacquire
        | hsa_signal_exchange_relaxed | hsa_signal_exchange_screlease
        | hsa_signal_cas_scacq_screl | hsa_signal_cas_scacquire
        | hsa_signal_cas_relaxed | hsa_signal_cas_screlease => {
            observe(session, call.signal);
            next()
        },
        hsa_signal_load_relaxed | hsa_signal_load_scacquire => {
            let value = next();
            if value < 1 || (session.tracker.has_relays() && is_news(call.signal, value)) {
                observe(session, call.signal);
            }
            value
        },
        hsa_signal_wait_relaxed | hsa_signal_wait_scacquire => {
            let value = next();
            observe(session, call.signal);
            value
        },
        hsa_amd_signal_wait_any | hsa_amd_signal_wait_all
        | hsa_signal_group_wait_any_relaxed | hsa_signal_group_wait_any_scacquire => {
            let result = next();
            errno::preserving(|| session.tracker.observe_any());
            result
        },
        hsa_signal_destroy => {
            observe(session, call.signal);
            errno::preserving(|| session.tracker.forget(Signal(call.signal.handle)));
            next()
        },
        hsa_amd_profiling_get_dispatch_time => answer_times(session, call.signal, false, call.time.cast(), next),
        hsa_amd_profiling_get_async_copy_time => answer_times(session, call.signal, true, call.time.cast(), next),
        hsa_amd_profiling_convert_tick_to_system_domain => translating_ticks(next),
    }
    if C::wants(Kind::Allocations) => {
        hsa_memory_allocate => {
            allocate(session, ROCTAP_ALLOCATE, (call.region.handle, call.size), call.ptr.cast(), next)
        },
        hsa_amd_memory_pool_allocate => {
            allocate(session, ROCTAP_ALLOCATE, (call.memory_pool.handle, call.size), call.ptr.cast(), next)
        },
        hsa_memory_free | hsa_amd_memory_pool_free => session.allocations.free::<C>(ROCTAP_FREE, call.ptr as u64, next),
        hsa_amd_vmem_handle_create => {
            allocate(session, ROCTAP_VMEM_ALLOCATE, (call.pool.handle, call.size), call.memory_handle.cast(), next)
        },
    }
    if C::wants(Kind::Allocations) || wants_work::<C>() => {
        hsa_amd_vmem_handle_release => {
            imports(session).release(call.memory_handle.handle);
            session.allocations.free::<C>(ROCTAP_VMEM_FREE, call.memory_handle.handle, next)
        },
    }
}

hooks! {
    OuterHooks in outer_originals if |_| true, |session, call, next|
    if true => {
        hsa_queue_add_write_index_scacq_screl | hsa_queue_add_write_index_scacquire
        | hsa_queue_add_write_index_relaxed | hsa_queue_add_write_index_screlease => {
            reserve_above(session, call.queue, next, |first| first.wrapping_add(call.value))
        },
        hsa_queue_cas_write_index_scacq_screl | hsa_queue_cas_write_index_scacquire
        | hsa_queue_cas_write_index_relaxed | hsa_queue_cas_write_index_screlease => {
            reserve_above(session, call.queue, next, |found| if found == call.expected { call.value } else { found })
        },
        hsa_signal_store_relaxed | hsa_signal_store_screlease => {
            if session.tool_above.holds_back() && let Some(queue) = session.queues.by_doorbell(call.signal) {
                queue.claim_own();
            }
            next()
        },
    }
}

/// A second hook, over whatever has wrapped the first, would close a loop.
fn is_first_hook<C: HasLayer>(index: usize) -> bool {
    (C::layer().session()).is_some_and(|session| lock(&session.hooked).insert(index))
}

fn imports<C: Consumer>(session: &Session<C>) -> &Imports {
    &session.tracker.context.runtime.imports
}

fn after_success(status: hsa_status_t, then: impl FnOnce()) -> hsa_status_t {
    if status == HSA_STATUS_SUCCESS {
        errno::preserving(then);
    }
    status
}

/// # Safety
/// ROCr has just created `queue`.
unsafe fn created<C: HasLayer>(
    session: &Session<C>,
    queue: *const hsa_queue_t,
    agent: hsa_agent_t,
) {
    // SAFETY: a queue that was just created exists.
    unsafe { session.queues.meet(queue, Some(agent)) };
    cover_tool_above(session);
}

#[inline]
fn cover_tool_above<C: HasLayer>(session: &Session<C>) {
    if session.tool_above.has_appeared() {
        let root = session.tool_above.root as *mut c_void;
        // SAFETY: ROCr is running, since it has just been called, and this is its table.
        unsafe { hsa::install::<OuterHooks<C>>(root, &mut drop) };
    }
}

#[inline(never)]
fn ring<C: HasLayer>(session: &Session<C>, queue: Traced<C>, value: hsa_signal_value_t) {
    queue.ring(value);
    cover_tool_above(session);
}

#[inline(always)]
fn wants_to_pass<C: Consumer>(session: &Session<C>) -> bool {
    C::is_paused() && !session.tool_above.is_there()
}

/// It is apart from its hook, like the next, so that a doorbell in a pause needs no stack frame.
#[inline(never)]
fn store<C: Consumer>(session: &Session<C>, signal: hsa_signal_t, next: impl FnOnce()) {
    observe(session, signal);
    next()
}

/// # Safety
/// `queue` is null or exists.
#[inline(never)]
unsafe fn add_to_write_index<C: Consumer>(
    session: &Session<C>,
    queue: *const hsa_queue_t,
    count: u64,
    next: impl FnOnce() -> u64,
) -> u64 {
    // SAFETY: it is null or exists.
    let Some(queue) = (unsafe { session.queues.by_handle(queue) }) else {
        return next();
    };
    let (first, is_held) = queue.add_to_write_index(count, wants_to_pass(session));
    if is_held {
        reserve(session, queue, first..first.wrapping_add(count));
    }
    first
}

/// This thread has moved the write index over `slots`.
#[inline(never)]
fn reserve<C: Consumer>(session: &Session<C>, queue: Traced<C>, slots: Range<u64>) {
    match session.tool_above.is_reservation() {
        true => queue.reserve(slots),
        false => queue.make_due(slots.end),
    }
}

/// `call` answers the write index that it found, and `moved_to` tells where it has left it.
///
/// # Safety
/// `queue` exists.
unsafe fn reserve_above<C: Consumer>(
    session: &Session<C>,
    queue: *const hsa_queue_t,
    call: impl FnOnce() -> u64,
    moved_to: impl FnOnce(u64) -> u64,
) -> u64 {
    let (found, is_kept) = session.tool_above.pass_down(call);
    // SAFETY: the program has just used the queue.
    if is_kept && let Some(queue) = unsafe { session.queues.by_handle(queue) } {
        queue.reserve(found..moved_to(found));
    }
    found
}

#[inline]
fn observe<C: Consumer>(session: &Session<C>, signal: hsa_signal_t) {
    if session.tracker.may_be_pending(Signal(signal.handle)) {
        errno::preserving(|| session.tracker.observe(Signal(signal.handle)));
    }
}

/// Whether a load may tell this thread of an end that it did not know of. A loop that polls one
/// signal then costs nothing until the value changes.
fn is_news(signal: hsa_signal_t, value: hsa_signal_value_t) -> bool {
    thread_local! {
        static LATEST: Cell<(u64, hsa_signal_value_t)> = const { Cell::new((0, 0)) };
    }
    LATEST.replace((signal.handle, value)) != (signal.handle, value)
}

/// ROCr holds a lock meanwhile, which a signal handler would need to read the times of work.
fn translating_ticks(call: impl Fn() -> hsa_status_t) -> hsa_status_t {
    critical::section(&call).unwrap_or_else(call)
}

/// Gives the program's own profiling the times of its work, even if that was relayed.
///
/// # Safety
/// `to` is null or has room for a start and an end.
unsafe fn answer_times<C: Consumer>(
    session: &Session<C>,
    signal: hsa_signal_t,
    is_of_copy: bool,
    to: *mut [u64; 2],
    ask_rocr: impl Fn() -> hsa_status_t,
) -> hsa_status_t {
    match errno::preserving(|| session.tracker.relayed_times(Signal(signal.handle))) {
        Some((engine, times)) if matches!(engine, Engine::Copy) == is_of_copy && !to.is_null() => {
            let rocr = session.tracker.context.runtime;
            // SAFETY: it is not null, so it has room.
            unsafe { to.write([times.start, times.end].map(|time| rocr.ticks(time))) };
            HSA_STATUS_SUCCESS
        }
        _ => translating_ticks(ask_rocr),
    }
}

/// # Safety
/// `call` writes an address or a handle to `result` if it succeeds.
unsafe fn allocate<C: Consumer>(
    session: &Session<C>,
    operation: roctap_allocation_operation_t,
    (pool, bytes): (u64, usize),
    result: *const u64,
    call: impl FnOnce() -> hsa_status_t,
) -> hsa_status_t {
    let owner = session.tracker.context.runtime.owner_of_pool(pool);
    // SAFETY: it is only read once the call has succeeded.
    let address = || unsafe { result.read_unaligned() };
    (session.allocations).allocate::<C>(operation, (owner, bytes as u64), call, address)
}
