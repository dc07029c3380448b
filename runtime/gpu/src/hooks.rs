//! The HSA functions that the layer stands in for.

use core::ffi::c_void;
use core::marker::PhantomData;
use core::mem::transmute_copy;
use core::ptr::NonNull;

use roctap_generated::hsa::{args, types::*};
use roctap_generated::{Operation, Tracer};

use super::events::*;
use super::session::{Session, forward};
use super::signal::Signal;
use super::usage::Engine;
use super::{Consumer, Kind, code_objects};

pub struct Hooks<C>(PhantomData<C>);

/// Each group is installed if its condition holds. In a hook, `$call` holds the arguments.
macro_rules! hooks {
    (|$session:ident, $call:ident| $(if $wanted:expr => { $($($name:ident)|+ => $hook:expr,)* })*) => {
        impl<C: Consumer> Tracer for Hooks<C> {
            fn wants(index: usize) -> bool {
                $([$($(args::$name::INDEX),+),*].contains(&index) && $wanted)||*
            }

            fn keep_original(index: usize, function: NonNull<c_void>) {
                C::layer().originals().set(index, Some(function));
            }

            #[inline(always)]
            #[allow(unused_variables, reason = "not every hook needs the session")]
            unsafe fn trace<O: Operation>(arguments: O) -> O::Result {
                // SAFETY: the arguments are the program's, and an index belongs to one type.
                unsafe {
                    $($($(if const { O::INDEX == args::$name::INDEX } && let Some($session) = C::layer().session() {
                        let $call: args::$name = transmute_copy(&arguments);
                        let result: <args::$name as Operation>::Result = $hook;
                        return transmute_copy(&result);
                    })+)*)*
                    forward::<C, O>(arguments)
                }
            }
        }
    };
}

hooks! {
    |session, call|
    if true => {
        hsa_shut_down => session.shut_down(call),
    }
    if code_objects::are_wanted::<C>() => {
        hsa_executable_freeze => session.freeze(call),
        hsa_executable_destroy => {
            session.unload(|executable| executable == call.executable.handle);
            forward::<C, _>(call)
        },
    }
    if C::wants(Kind::Kernels) => {
        hsa_queue_create => session.create_queue(call),
        hsa_amd_queue_intercept_create => session.create_intercept_queue(call),
        hsa_queue_destroy => session.destroy_queue(call),
        hsa_amd_profiling_set_profiler_enabled => session.set_profiling(call),
        hsa_queue_add_write_index_scacq_screl | hsa_queue_add_write_index_scacquire
        | hsa_queue_add_write_index_relaxed | hsa_queue_add_write_index_screlease => {
            let first = forward::<C, _>(call);
            session.reserve(call.queue, first..first.wrapping_add(call.value));
            first
        },
        hsa_queue_cas_write_index_scacq_screl | hsa_queue_cas_write_index_scacquire
        | hsa_queue_cas_write_index_relaxed | hsa_queue_cas_write_index_screlease => {
            let found = forward::<C, _>(call);
            if found == call.expected {
                session.reserve(call.queue, found..call.value);
            }
            found
        },
        hsa_queue_store_write_index_relaxed | hsa_queue_store_write_index_screlease => {
            session.store_write_index(call.queue, call.value);
            forward::<C, _>(call)
        },
    }
    if C::wants(Kind::Copies) => {
        // HIP turns it off whenever it does not need it itself.
        hsa_amd_profiling_async_copy_enable => {
            let mut call = call;
            call.enable = true;
            forward::<C, _>(call)
        },
    }
    // A signal that a kernel has borrowed may go to a copy next, so these serve both kinds.
    if C::wants(Kind::Kernels) || C::wants(Kind::Copies) => {
        hsa_amd_memory_async_copy | hsa_amd_memory_async_copy_on_engine => {
            let ends = [(call.src_agent, call.src as u64), (call.dst_agent, call.dst as u64)];
            session.copy_bytes(ends, call.size, call.completion_signal, |signal| {
                let mut call = call;
                call.completion_signal = signal;
                forward::<C, _>(call)
            })
        },
        hsa_amd_memory_async_copy_rect => session.copy_box(call),
        hsa_signal_destroy => {
            if let Some(signal) = Signal::new(call.signal) {
                session.with_state(|state| state.flights.forget(&session.rocr, signal));
            }
            forward::<C, _>(call)
        },
        hsa_amd_profiling_get_dispatch_time => {
            session.answer_times(Engine::Queue, call.signal, call.time.cast(), || forward::<C, _>(call))
        },
        hsa_amd_profiling_get_async_copy_time => {
            session.answer_times(Engine::Copy, call.signal, call.time.cast(), || forward::<C, _>(call))
        },
        hsa_signal_wait_relaxed | hsa_signal_wait_scacquire => {
            let value = forward::<C, _>(call);
            session.after_wait(Signal::new(call.signal));
            value
        },
        hsa_signal_load_relaxed | hsa_signal_load_scacquire => {
            let value = forward::<C, _>(call);
            if value < 1 {
                session.after_wait(Signal::new(call.signal));
            }
            value
        },
        hsa_amd_signal_wait_any | hsa_amd_signal_wait_all
        | hsa_signal_group_wait_any_relaxed | hsa_signal_group_wait_any_scacquire => {
            let result = forward::<C, _>(call);
            session.after_wait(None);
            result
        },
    }
    if C::wants(Kind::Allocations) => {
        hsa_memory_allocate => {
            session.allocate(call, ROCTAP_ALLOCATE, (call.region.handle, call.size), call.ptr.cast())
        },
        hsa_amd_memory_pool_allocate => {
            session.allocate(call, ROCTAP_ALLOCATE, (call.memory_pool.handle, call.size), call.ptr.cast())
        },
        hsa_amd_vmem_handle_create => {
            session.allocate(call, ROCTAP_VMEM_ALLOCATE, (call.pool.handle, call.size), call.memory_handle.cast())
        },
        hsa_memory_free | hsa_amd_memory_pool_free => session.free(call, ROCTAP_FREE, call.ptr as u64),
        hsa_amd_vmem_handle_release => session.free(call, ROCTAP_VMEM_FREE, call.memory_handle.handle),
    }
}

impl<C: Consumer> Session<C> {
    /// Gives the program's own profiling the times of its work, and not those of a relay.
    ///
    /// # Safety
    /// `to` is null or has room for a start and an end.
    unsafe fn answer_times(
        &self,
        engine: Engine,
        signal: hsa_signal_t,
        to: *mut [u64; 2],
        ask_rocr: impl FnOnce() -> hsa_status_t,
    ) -> hsa_status_t {
        // SAFETY: the signal is only looked up.
        let signal = unsafe { Signal::new(signal) }.filter(|_| !to.is_null());
        let relayed = |signal| {
            self.with_state(|state| state.flights.relayed_times(&self.rocr, signal, engine))?
        };
        let Some(times) = signal.and_then(relayed) else {
            return ask_rocr();
        };
        // SAFETY: the caller's promise.
        unsafe { to.write([times.start, times.end]) };
        HSA_STATUS_SUCCESS
    }
}
