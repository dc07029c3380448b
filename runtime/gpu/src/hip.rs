//! The HIP functions that the layer stands in for. Only HIP knows the stream of each call, and the
//! host's function for each kernel.

use core::cell::Cell;
use core::ffi::c_void;
use core::marker::PhantomData;
use core::ptr::NonNull;
use core::sync::atomic::Ordering::Relaxed;

use roctap_generated::hip::tables::{HipCompilerDispatchTable, HipDispatchTable};
use roctap_generated::hip::{self, args};
use roctap_generated::{Operation, Registration, StreamUse, TABLES, Tracer, has_stream};
use roctap_os::{cast, errno};

use crate::activity::{Change, Stream};
use crate::consumer::{Consumer, Kind};
use crate::session::{HasLayer, forward};
use crate::streams::Named;
use crate::{graphs, streams};

/// Whether the operation at `index` is one of HIP's that the layer has to see.
pub fn needs<C: Consumer>(index: usize) -> bool {
    let is_runtime = TABLES[HipDispatchTable::INDEX].operations.contains(&index);
    let is_on_stream = has_stream(index) || index == args::hipLaunchByPtr::INDEX;
    // A table with these hooks is known to have been here before, and one with the graphs' is not.
    let wants_streams = C::wants(Kind::Streams) || C::wants(Kind::Graphs);
    (is_runtime && is_on_stream && wants_streams)
        || (index == args::__hipRegisterFunction::INDEX && C::wants(Kind::HostFunctions))
        || graphs::needs::<C>(index)
}

/// Runs `wrap`, which puts the API's wrappers into `tables`, and adds the layer's hooks if the
/// tables are HIP's. It does nothing to tables that have those hooks already.
///
/// # Safety
/// `tables` are those of `registration`.
pub unsafe fn install_over<C: HasLayer>(
    registration: &Registration,
    tables: &[*mut c_void],
    wrap: impl FnOnce(),
) {
    let is_hook = |index, function| {
        hip::wrapper::<Hooks<C>>(index).is_some_and(|hook| hook.as_ptr() == function)
    };
    // SAFETY: the tables are the registration's.
    unsafe {
        // Wrapping the hooks of an earlier installation would close a loop.
        let mut slots = registration.slots(tables);
        if slots.any(|(index, slot)| is_hook(index, slot.load(Relaxed))) {
            return;
        }
        for index in registration.operations() {
            C::layer().originals.set(index, None);
            C::layer().graph_originals.set(index, None);
        }
        extend::<C>(registration, tables, wrap);
    }
}

/// As [`install_over`], for tables that it has had. It adds the hooks that were not wanted then.
///
/// # Safety
/// `tables` are those of `registration`.
pub unsafe fn extend<C: HasLayer>(
    registration: &Registration,
    tables: &[*mut c_void],
    wrap: impl FnOnce(),
) {
    // SAFETY: each of HIP's registrations has that one table.
    unsafe {
        match (registration.name.to_bytes(), tables) {
            (b"hip", &[table, ..]) => {
                HipDispatchTable::install::<graphs::Hooks<C>>(table, &mut drop);
                wrap();
                // As in AMD's SDK, a call's stream is set before it is entered.
                HipDispatchTable::install::<Hooks<C>>(table, &mut drop);
            }
            (b"hip_compiler", &[table, ..]) => {
                wrap();
                HipCompilerDispatchTable::install::<Hooks<C>>(table, &mut drop);
            }
            _ => wrap(),
        }
    }
}

thread_local! {
    /// The stream of `hipConfigureCall`, for the `hipLaunchByPtr` that follows it.
    static CONFIGURED: Cell<usize> = const { Cell::new(0) };
}

struct Hooks<C>(PhantomData<C>);

impl<C: HasLayer> Tracer for Hooks<C> {
    fn wants(index: usize) -> bool {
        needs::<C>(index) && C::layer().originals.get(index).is_none()
    }

    fn keep_original(index: usize, function: NonNull<c_void>) {
        C::layer().originals.set(index, Some(function));
    }

    #[inline(always)]
    unsafe fn trace<O: Operation>(arguments: O) -> O::Result {
        // SAFETY: the arguments are the program's. A new stream's handle is only read once the
        // call has written it.
        unsafe {
            if const { O::INDEX == args::__hipRegisterFunction::INDEX } {
                errno::preserving(|| C::host_function(&cast(arguments)));
            } else if const { matches!(O::STREAM_USE, StreamUse::Creates) } {
                let result = forward::<C, O>(arguments);
                if O::succeeded(&result)
                    && let Some(handle) = arguments.stream()
                {
                    created::<C>(handle);
                }
                return result;
            } else if const { matches!(O::STREAM_USE, StreamUse::Destroys) } {
                let handle = arguments.stream().unwrap_or(0);
                // Beforehand, since another thread may be given the handle at once.
                let id = streams::forget(handle);
                let result = forward::<C, O>(arguments);
                if let Some(id) = id {
                    errno::preserving(|| C::stream(Change::Destroyed, Stream { id, handle }));
                }
                return result;
            } else if const { O::INDEX == args::hipLaunchByPtr::INDEX } {
                let _on_stream = OnStream::<C>::enter(CONFIGURED.take(), false);
                return forward::<C, O>(arguments);
            } else if let Some(handle) = arguments.stream() {
                if const { O::INDEX == args::hipConfigureCall::INDEX } {
                    CONFIGURED.set(handle);
                }
                let is_per_thread = matches!(O::STREAM_USE, StreamUse::WorksOnPerThread);
                let _on_stream = OnStream::<C>::enter(handle, is_per_thread);
                return forward::<C, O>(arguments);
            }
            forward::<C, O>(arguments)
        }
    }
}

fn created<C: Consumer>(handle: usize) {
    errno::preserving(|| {
        // HIP may have destroyed an earlier stream at this address by itself.
        streams::forget(handle);
        let id = streams::id_of(Named::of(handle, false));
        C::stream(Change::Created, Stream { id, handle });
    });
}

/// A call on a stream. It is left even when an exception passes through.
struct OnStream<C: Consumer> {
    outer: Named,
    reported: Option<C::InStream>,
}

impl<C: Consumer> OnStream<C> {
    #[inline(always)]
    fn enter(handle: usize, is_per_thread: bool) -> Self {
        let named = Named::of(handle, is_per_thread);
        Self {
            reported: C::enter_stream(|| Stream {
                id: streams::id_of(named),
                handle,
            }),
            outer: streams::make_current(named),
        }
    }
}

impl<C: Consumer> Drop for OnStream<C> {
    #[inline(always)]
    fn drop(&mut self) {
        streams::make_current(self.outer);
        if let Some(reported) = self.reported.take() {
            C::leave_stream(reported);
        }
    }
}
