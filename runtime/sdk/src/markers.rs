//! ROCTx's second view for tools, `MARKER_CORE_RANGE_API`, where a range is one event. It lies
//! around the first, in which each call is an event like any other table's.

use core::cell::RefCell;
use core::ffi::{CStr, c_char, c_int};
use std::collections::BTreeMap;
use std::ffi::CString;
use std::sync::Arc;

use roctap_generated::Operation;
use roctap_generated::marker::args::*;
use roctap_os::cast;

use super::abi::*;
use super::context;
use super::domain::MARKER_RANGE;
use super::event::{CallRecord, Event};
use super::sync::PerProcess;
use super::thread::{self, ancestry};
use super::{call::call, correlation, interest::interested};

type Data = rocprofiler_callback_tracing_marker_api_data_t;

static STARTED: PerProcess<BTreeMap<u64, Range>> = PerProcess::new();

thread_local! {
    /// Each with the depth that its push returned, since tools may have missed other pushes.
    static PUSHED: RefCell<Vec<(c_int, Range)>> = const { RefCell::new(Vec::new()) };
}

/// The operation of the second view that the function at `index` belongs to.
pub const fn range_operation(index: usize) -> Option<usize> {
    Some(match index {
        roctxMarkA::INDEX => RoctxCoreRange_roctxMarkA::INDEX,
        roctxRangePushA::INDEX | roctxRangePop::INDEX => roctxThreadRangeA::INDEX,
        roctxRangeStartA::INDEX | roctxRangeStop::INDEX => roctxProcessRangeA::INDEX,
        roctxGetThreadId::INDEX => RoctxCoreRange_roctxGetThreadId::INDEX,
        _ => return None,
    })
}

/// # Safety
/// `arguments` are the program's own, and `inner` makes the call.
#[inline(always)]
pub unsafe fn trace<O: Operation>(arguments: O, inner: impl FnOnce() -> O::Result) -> O::Result {
    let wanted = const { range_operation(O::INDEX) }.map_or(0, interested);
    let contexts = context::active() & wanted;
    // SAFETY: `INDEX` tells which struct `O` is, and so what each `cast` reads.
    unsafe {
        let open = |id| Range::open(id, cast(arguments), contexts);
        match O::INDEX {
            // A context that has stopped meanwhile still hears the end.
            roctxRangePop::INDEX if wanted != 0 => {
                let result = inner();
                pop(cast(result));
                result
            }
            roctxRangeStop::INDEX if wanted != 0 => {
                let result = inner();
                stop(cast(arguments));
                result
            }
            _ if contexts == 0 => inner(),
            roctxRangePushA::INDEX => {
                let (range, result) = (open(roctxThreadRangeA::ID), inner());
                range.keep_pushed(cast(result));
                result
            }
            roctxRangeStartA::INDEX => {
                let (range, result) = (open(roctxProcessRangeA::ID), inner());
                range.keep_started(cast(result));
                result
            }
            roctxMarkA::INDEX => {
                call_as::<O, RoctxCoreRange_roctxMarkA>(arguments, contexts, inner)
            }
            _ => call_as::<O, RoctxCoreRange_roctxGetThreadId>(arguments, contexts, inner),
        }
    }
}

/// # Safety
/// `O` and `As` are one function.
unsafe fn call_as<O: Operation, As: Operation>(
    arguments: O,
    contexts: context::ContextSet,
    inner: impl FnOnce() -> O::Result,
) -> O::Result {
    // SAFETY: both operations have that function's arguments and its result.
    unsafe { cast(call::<As>(cast(arguments), contexts, |_| cast(inner()))) }
}

fn pop(depth: c_int) {
    let is_left = |(own, _): &mut (c_int, Range)| (0..=*own).contains(&depth);
    let popped = PUSHED.try_with(|pushed| pushed.try_borrow_mut().ok()?.pop_if(is_left));
    if let Ok(Some((_, range))) = popped {
        range.close();
    }
}

fn stop(id: u64) {
    let stopped = roctap_os::errno::preserving(|| STARTED.lock().remove(&id));
    stopped.into_iter().for_each(Range::close);
}

pub fn after_fork() {
    STARTED.forget();
}

struct Range {
    event: Event,
    /// A copy, since the program's text may be gone when the range ends.
    message: Option<CString>,
    result: u64,
    /// Shows the thread that started it that it is still open.
    life: Option<Arc<()>>,
}

impl Range {
    /// # Safety
    /// `message` is null or a C string.
    unsafe fn open(operation: u32, message: *const c_char, contexts: context::ContextSet) -> Self {
        let mut event = Event::new(&MARKER_RANGE, operation);
        let (phase, mut data) = (ROCPROFILER_CALLBACK_PHASE_ENTER, data(message, 0));
        // SAFETY: it is this kind's data, and the message is null or a C string.
        let message = unsafe {
            event.open(thread::current(), contexts, phase, (&raw mut data).cast());
            (!message.is_null()).then(|| CStr::from_ptr(message).to_owned())
        };
        Self {
            event,
            message,
            result: 0,
            life: None,
        }
    }

    fn keep_pushed(mut self, depth: c_int) {
        self.result = u64::from(depth as u32);
        let mut range = Some(self);
        _ = PUSHED.try_with(|pushed| {
            pushed
                .try_borrow_mut()
                .map(|mut pushed| pushed.extend(range.take().map(|it| (depth, it))))
        });
        // The thread is ending, or this is a signal handler that came in between.
        range.into_iter().for_each(Self::close);
    }

    fn keep_started(mut self, id: u64) {
        self.result = id;
        let life = Arc::downgrade(self.life.insert(Arc::new(())));
        ancestry::pass_over_when_closed(self.event.id, self.event.ancestor, life);
        let earlier = roctap_os::errno::preserving(|| STARTED.lock().insert(id, self));
        earlier.into_iter().for_each(Self::close);
    }

    fn close(mut self) {
        let (thread, event) = (thread::current(), &mut self.event);
        let end = event.end_time(thread);
        let mut data = data(
            self.message
                .as_deref()
                .map_or(core::ptr::null(), CStr::as_ptr),
            self.result,
        );
        let _in_tools = thread.enter_tools();
        // A callback names the thread that it runs on, and a record the one that began the range.
        let starter = core::mem::replace(&mut event.thread_id, thread.id());
        // SAFETY: they are this kind's data and record.
        unsafe {
            event.call_back(ROCPROFILER_CALLBACK_PHASE_EXIT, (&raw mut data).cast());
            event.thread_id = starter;
            event.write(thread, MARKER_RANGE.buffer, |id| {
                event.call_record::<CallRecord>(MARKER_RANGE.buffer, id, end)
            });
        }
        if self.life.is_none() {
            ancestry::leave(thread, event.id, event.ancestor);
        }
        correlation::close(thread, event.id);
    }
}

fn data(message: *const c_char, result: u64) -> Data {
    let mut data = Data {
        size: size_of::<Data>() as u64,
        ..Data::default()
    };
    data.args.roctxThreadRangeA.message = message;
    data.retval.roctx_range_id_t_retval = result;
    data
}
