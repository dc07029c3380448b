//! What only HIP knows: the stream of each call, and the host's function for each kernel.

use core::cell::Cell;
use core::ffi::c_void;
use core::marker::PhantomData;
use core::mem::transmute_copy;
use core::ptr::NonNull;
use core::sync::atomic::Ordering::Relaxed;
use std::collections::BTreeMap;
use std::sync::Mutex;

use roctap_generated::hip::tables::{HipCompilerDispatchTable, HipDispatchTable};
use roctap_generated::hip::{self, args, types::hipSuccess};
use roctap_generated::{Operation, Registration, TABLES, Tracer, operation_name};

use super::session::{Counter, forward, lock};
use super::{Consumer, Kind, Stream, StreamChange};
use roctap_os::errno;

/// Handles that name no stream object, beside the null stream's.
const LEGACY_STREAM: usize = 1;
const PER_THREAD_STREAM: usize = 2;

/// The ID of each stream, by its handle.
static STREAMS: Mutex<BTreeMap<usize, u64>> = Mutex::new(BTreeMap::new());
static STREAM_IDS: Counter = Counter::new();

thread_local! {
    static CURRENT: Cell<u64> = const { Cell::new(0) };
    static PER_THREAD: Cell<u64> = const { Cell::new(0) };
}

/// The ID of the stream of the HIP call that this thread is in. The null stream's is 0.
pub fn current_stream() -> u64 {
    CURRENT.get()
}

pub(super) fn warn_of_indirect_dispatch<C: Consumer>() {
    if std::env::var_os("AMD_DIRECT_DISPATCH").is_some_and(|value| value == "0") {
        C::warn(format_args!(
            "with AMD_DIRECT_DISPATCH=0, HIP's own threads submit its kernels and copies, which \
             then lack their call, thread and stream; unset it to get them"
        ));
    }
}

/// Whether the operation at `index` is one of HIP's that the layer has to see.
pub fn needs<C: Consumer>(index: usize) -> bool {
    (C::wants(Kind::Streams) && TABLES[HipDispatchTable::INDEX].operations.contains(&index))
        || (C::wants(Kind::HostFunctions) && index == args::__hipRegisterFunction::INDEX)
}

/// Runs `wrap`, which puts the API's wrappers into `tables`, and then puts the layer's hooks over
/// them if the tables are HIP's. As in AMD's SDK, a call's stream is set before it is entered.
///
/// # Safety
/// `tables` are those of `registration`.
pub unsafe fn install_over<C: Consumer>(
    registration: &Registration,
    tables: &[*mut c_void],
    wrap: impl FnOnce(),
) {
    let is_hook = |index, function| {
        hip::wrapper::<Hooks<C>>(index).is_some_and(|hook| hook.as_ptr() == function)
    };
    // SAFETY: the caller's promise, and each of these registrations has that one table.
    unsafe {
        // Wrapping the hooks of an earlier installation would close a loop.
        if registration
            .slots(tables)
            .any(|(index, slot)| is_hook(index, slot.load(Relaxed)))
        {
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

impl<C: Consumer> Tracer for Hooks<C> {
    fn wants(index: usize) -> bool {
        needs::<C>(index)
    }

    fn keep_original(index: usize, function: NonNull<c_void>) {
        C::layer().originals().set(index, Some(function));
    }

    #[inline(always)]
    unsafe fn trace<O: Operation>(arguments: O) -> O::Result {
        let creates = const {
            O::INDEX == args::hipStreamCreate::INDEX
                || O::INDEX == args::hipStreamCreateWithFlags::INDEX
                || O::INDEX == args::hipStreamCreateWithPriority::INDEX
                || O::INDEX == args::hipExtStreamCreateWithCUMask::INDEX
        };
        // SAFETY: the arguments are the program's, and an index belongs to one type. The functions
        // that create a stream write it through their first argument, and return a `hipError_t`.
        unsafe {
            if const { O::INDEX == args::__hipRegisterFunction::INDEX } {
                errno::preserving(|| C::host_function(&transmute_copy(&arguments)));
            } else if creates {
                let result = forward::<C, O>(arguments);
                if hipSuccess == transmute_copy(&result) {
                    created::<C>(transmute_copy::<O, *const usize>(&arguments).read());
                }
                return result;
            } else if const { O::INDEX == args::hipStreamDestroy::INDEX } {
                let handle = arguments.stream().unwrap_or(0);
                // Beforehand, since another thread may be given the handle at once.
                let id = errno::preserving(|| lock(&STREAMS).remove(&handle));
                let result = forward::<C, O>(arguments);
                if let Some(id) = id {
                    errno::preserving(|| C::stream(StreamChange::Destroyed, Stream { id, handle }));
                }
                return result;
            } else if let Some(handle) = arguments.stream() {
                let _inside = Inside::<C>::enter(O::INDEX, handle);
                return forward::<C, O>(arguments);
            }
            forward::<C, O>(arguments)
        }
    }
}

fn created<C: Consumer>(handle: usize) {
    errno::preserving(|| {
        let id = STREAM_IDS.next();
        lock(&STREAMS).insert(handle, id);
        C::stream(StreamChange::Created, Stream { id, handle });
    });
}

/// A call on a stream. It is left even when an exception passes through.
struct Inside<C: Consumer> {
    outer: u64,
    heard: Option<C::InStream>,
}

impl<C: Consumer> Inside<C> {
    #[inline(never)]
    fn enter(operation: usize, handle: usize) -> Self {
        errno::preserving(|| {
            // For code built with per-thread default streams, HIP's headers choose these functions.
            let is_per_thread =
                || handle == PER_THREAD_STREAM || operation_name(operation).ends_with("_spt");
            let id = match handle {
                0 | PER_THREAD_STREAM if is_per_thread() => {
                    if PER_THREAD.get() == 0 {
                        PER_THREAD.set(STREAM_IDS.next());
                    }
                    PER_THREAD.get()
                }
                0 | LEGACY_STREAM => 0,
                // It may have been created before tracing began.
                _ => *lock(&STREAMS)
                    .entry(handle)
                    .or_insert_with(|| STREAM_IDS.next()),
            };
            Self {
                heard: C::enter_stream(Stream { id, handle }),
                outer: CURRENT.replace(id),
            }
        })
    }
}

impl<C: Consumer> Drop for Inside<C> {
    #[inline(never)]
    fn drop(&mut self) {
        CURRENT.set(self.outer);
        if let Some(heard) = self.heard.take() {
            C::leave_stream(heard);
        }
    }
}
