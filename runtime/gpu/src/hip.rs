//! The HIP functions that the layer stands in for. Only HIP knows the stream of each call, and the
//! host's function for each kernel.

use core::ffi::c_void;
use core::marker::PhantomData;
use core::ptr::NonNull;
use core::sync::atomic::Ordering::Relaxed;

use roctap_generated::hip::tables::{HipCompilerDispatchTable, HipDispatchTable};
use roctap_generated::hip::{self, args};
use roctap_generated::{Operation, Registration, StreamUse, TABLES, Tracer, has_stream};
use roctap_os::{cast, errno};

use crate::activity::{Stream, StreamChange};
use crate::consumer::{Consumer, Kind};
use crate::session::{HasLayer, forward};
use crate::streams;

/// Whether the operation at `index` is one of HIP's that the layer has to see.
pub fn needs<C: Consumer>(index: usize) -> bool {
    let is_runtime = TABLES[HipDispatchTable::INDEX].operations.contains(&index);
    (is_runtime && has_stream(index) && C::wants(Kind::Streams))
        || (index == args::__hipRegisterFunction::INDEX && C::wants(Kind::HostFunctions))
}

/// Runs `wrap`, which puts the API's wrappers into `tables`, and then puts the layer's hooks over
/// them if the tables are HIP's. As in AMD's SDK, a call's stream is set before it is entered.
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
    // SAFETY: the tables are the registration's, and each of HIP's has that one table.
    unsafe {
        // Wrapping the hooks of an earlier installation would close a loop.
        let mut slots = registration.slots(tables);
        if slots.any(|(index, slot)| is_hook(index, slot.load(Relaxed))) {
            return;
        }
        wrap();
        match (registration.name.to_bytes(), tables) {
            (b"hip", &[table, ..]) => HipDispatchTable::install::<Hooks<C>>(table, &mut drop),
            (b"hip_compiler", &[table, ..]) => {
                HipCompilerDispatchTable::install::<Hooks<C>>(table, &mut drop)
            }
            _ => {}
        }
    }
}

struct Hooks<C>(PhantomData<C>);

impl<C: HasLayer> Tracer for Hooks<C> {
    fn wants(index: usize) -> bool {
        needs::<C>(index)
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
                    errno::preserving(|| C::stream(StreamChange::Destroyed, Stream { id, handle }));
                }
                return result;
            } else if let Some(handle) = arguments.stream() {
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
        let id = streams::id_of(handle, false);
        C::stream(StreamChange::Created, Stream { id, handle });
    });
}

/// A call on a stream. It is left even when an exception passes through.
struct OnStream<C: Consumer> {
    outer: u64,
    reported: Option<C::InStream>,
}

impl<C: Consumer> OnStream<C> {
    #[inline(never)]
    fn enter(handle: usize, is_per_thread: bool) -> Self {
        errno::preserving(|| {
            let id = streams::id_of(handle, is_per_thread);
            Self {
                reported: C::enter_stream(Stream { id, handle }),
                outer: streams::make_current(id),
            }
        })
    }
}

impl<C: Consumer> Drop for OnStream<C> {
    #[inline(never)]
    fn drop(&mut self) {
        streams::make_current(self.outer);
        if let Some(reported) = self.reported.take() {
            C::leave_stream(reported);
        }
    }
}
