//! Turns OpenMP's notices into the SDK's events.
//!
//! Open scopes are kept with their task, not their thread, because an untied task may end a scope
//! on another thread than it began it on.

use core::cell::Cell as Local;
use core::ffi::CStr;
use std::sync::LazyLock;

use roctap_generated::descriptors::OPERATIONS;
use roctap_generated::ompt::types::*;
use roctap_generated::{Endpoint, Operation, Style};

use super::cells::{self, Cell, Holder, Scope};
use super::records::{Detail, record};
use crate::abi::*;
use crate::context::ContextSet;
use crate::correlation;
use crate::domain::OMPT;
use crate::event::Event;
use crate::payload::Payload;
use crate::thread::{self, Thread};

type Id = rocprofiler_ompt_operation_t;

/// The parameter whose cell an operation begins, or begins and ends if it is a scope.
const BEGINS: &[(Id, &CStr)] = &[
    (ROCPROFILER_OMPT_ID_thread_begin, c"thread_data"),
    (ROCPROFILER_OMPT_ID_parallel_begin, c"parallel_data"),
    (ROCPROFILER_OMPT_ID_task_create, c"new_task_data"),
    (ROCPROFILER_OMPT_ID_implicit_task, c"task_data"),
    (ROCPROFILER_OMPT_ID_target_emi, c"target_data"),
    (ROCPROFILER_OMPT_ID_target_data_op_emi, c"host_op_id"),
    (ROCPROFILER_OMPT_ID_target_submit_emi, c"host_op_id"),
];
const ENDS: &[(Id, &CStr)] = &[
    (ROCPROFILER_OMPT_ID_thread_end, c"thread_data"),
    (ROCPROFILER_OMPT_ID_parallel_end, c"parallel_data"),
    (ROCPROFILER_OMPT_ID_task_schedule, c"prior_task_data"),
    (ROCPROFILER_OMPT_ID_implicit_task, c"task_data"),
    (ROCPROFILER_OMPT_ID_target_emi, c"target_data"),
    (ROCPROFILER_OMPT_ID_target_emi, c"target_task_data"),
    (ROCPROFILER_OMPT_ID_target_data_op_emi, c"host_op_id"),
    (ROCPROFILER_OMPT_ID_target_submit_emi, c"host_op_id"),
];

/// Whether cells come or go with this operation, so that it is needed even if no tool asks.
pub fn tracks_cells(id: u32) -> bool {
    BEGINS
        .iter()
        .chain(ENDS)
        .any(|(operation, _)| operation.0 as u32 == id)
}

/// Where an operation's arguments have cells, as offsets.
#[derive(Default)]
struct Places {
    all: Vec<usize>,
    begun: Vec<usize>,
    ended: Vec<usize>,
    endpoint: Option<usize>,
}

static PLACES: LazyLock<Vec<Places>> = LazyLock::new(|| {
    let places = OMPT.table_operations().map(|(id, index)| {
        let mut places = Places::default();
        for parameter in OPERATIONS[index].parameters {
            let listed = |list: &[(Id, &CStr)]| {
                list.contains(&(rocprofiler_ompt_operation_t(id as _), parameter.name))
            };
            let offset = parameter.offset;
            places
                .all
                .extend((parameter.of.get().spelling == c"ompt_data_t *").then_some(offset));
            places.begun.extend(listed(BEGINS).then_some(offset));
            places.ended.extend(listed(ENDS).then_some(offset));
            places.endpoint = places
                .endpoint
                .or((parameter.name == c"endpoint").then_some(offset));
        }
        places
    });
    places.collect()
});

pub fn prepare() {
    LazyLock::force(&PLACES);
}

thread_local! {
    static RUNNING: Local<Option<&'static Cell>> = const { Local::new(None) };
}

fn running() -> &'static Cell {
    RUNNING.get().unwrap_or_else(|| {
        let cell = Cell::new();
        RUNNING.set(Some(cell));
        cell
    })
}

/// # Safety
/// The runtime has just passed `arguments`.
#[inline(always)]
pub unsafe fn trace<O: Operation>(arguments: &O, contexts: ContextSet) {
    let mut payload = Payload::new();
    payload.fill(&OMPT, arguments);
    let id = rocprofiler_ompt_operation_t(O::ID as _);
    // AMD's SDK reports each end of a nested lock as an event of its own.
    let is_scope = O::STYLE == Style::Scope && id != ROCPROFILER_OMPT_ID_nest_lock;
    // SAFETY: the payload holds the arguments that the runtime has just passed.
    unsafe {
        notice(
            id,
            is_scope.then(|| arguments.endpoint()),
            &mut payload,
            contexts,
        )
    }
}

/// # Safety
/// `payload` holds the arguments of the operation `id`, with the runtime's cells.
pub unsafe fn notice(id: Id, scope: Option<Endpoint>, payload: &mut Payload, contexts: ContextSet) {
    let Some(places) = PLACES.get(id.0 as usize) else {
        return;
    };
    let thread = thread::current();
    let _in_tools = thread.enter_tools();

    // SAFETY: the offsets are those of this operation's pointers to cells, and only the union's
    // member for this operation is read.
    unsafe {
        let given = *arguments_in(payload);
        let holder = |offset| Holder::new(*(&raw const given).byte_add(offset).cast());
        if scope != Some(Endpoint::End) {
            places
                .begun
                .iter()
                .filter_map(|&at| holder(at))
                .for_each(Holder::renew);
        }
        for &offset in &places.all {
            let place = arguments_in(payload)
                .byte_add(offset)
                .cast::<*mut ompt_data_t>();
            *place = cells::translate(*place);
        }
        let mut ends = scope != Some(Endpoint::Begin);
        match scope {
            None => {
                let event = moment(thread, id, payload, contexts);
                if id == ROCPROFILER_OMPT_ID_task_create
                    && let Some(holder) = Holder::new(given.task_create.new_task_data)
                {
                    let mut task = holder.cell().task();
                    (task.creation, task.innermost) = (event.unwrap_or(0), event);
                } else if let Some(event) = event {
                    correlation::close(thread, event);
                }
                if id == ROCPROFILER_OMPT_ID_task_schedule {
                    let switch = given.task_schedule;
                    switch_task(thread, Holder::new(switch.next_task_data));
                    ends = FINISHED.contains(&switch.prior_task_status);
                }
            }
            Some(endpoint) => {
                if endpoint != Endpoint::End {
                    if id == ROCPROFILER_OMPT_ID_implicit_task
                        && let Some(holder) = Holder::new(given.implicit_task.task_data)
                    {
                        holder.cell().task().outer = RUNNING.replace(Some(holder.cell()));
                    }
                    begin(thread, id, payload, contexts);
                }
                if endpoint != Endpoint::Begin
                    && end(thread, id, payload)
                    && id == ROCPROFILER_OMPT_ID_implicit_task
                {
                    RUNNING.set(running().task().outer);
                }
            }
        }
        if ends {
            let ended = places.ended.iter().filter_map(|&at| holder(at)?.take());
            let last = (id == ROCPROFILER_OMPT_ID_thread_end).then(|| RUNNING.take());
            ended
                .chain(last.flatten())
                .for_each(|cell| release_task(thread, cell));
        }
    }
}

const FINISHED: [ompt_task_status_t; 4] = [
    ompt_task_complete,
    ompt_task_cancel,
    ompt_task_late_fulfill,
    ompt_taskwait_complete,
];

fn arguments_in(payload: &mut Payload) -> *mut rocprofiler_ompt_args_t {
    payload
        .as_pointer()
        .wrapping_byte_add(Payload::ARGUMENTS)
        .cast()
}

/// A notice that only fulfils a task has no next one.
fn switch_task(thread: &Thread, next: Option<Holder>) {
    let Some(next) = next.map(Holder::cell) else {
        return;
    };
    if let Some(prior) = RUNNING.replace(Some(next)) {
        prior.task().innermost = Some(thread.innermost.get());
    }
    if let Some(innermost) = next.task().innermost {
        thread.innermost.set(innermost);
    }
}

fn release_task(thread: &Thread, cell: &'static Cell) {
    while let Some(scope) = { cell.task().scopes.pop() } {
        scope.abandon(thread);
    }
    let mut task = cell.task();
    let creation = core::mem::take(&mut task.creation);
    (task.innermost, task.outer) = (None, None);
    drop(task);
    if creation != 0 {
        correlation::close(thread, creation);
    }
    if RUNNING
        .get()
        .is_some_and(|running| core::ptr::eq(running, cell))
    {
        RUNNING.set(None);
    }
    cell.free();
}

/// Reports an event without a duration. Its ID is left for the caller to close.
unsafe fn moment(
    thread: &Thread,
    id: Id,
    payload: &mut Payload,
    contexts: ContextSet,
) -> Option<u64> {
    (contexts != 0).then(|| {
        let mut event = Event::new(&OMPT, id.0 as u32);
        // SAFETY: the caller passes this operation's payload.
        unsafe {
            event.open(
                thread,
                contexts,
                ROCPROFILER_CALLBACK_PHASE_NONE,
                payload.as_pointer(),
            );
            record(thread, &event, event.start, Detail::NONE);
        }
        event.leave(thread);
        event.id
    })
}

unsafe fn begin(thread: &Thread, id: Id, payload: &mut Payload, contexts: ContextSet) {
    // SAFETY: the caller passes this operation's payload, and a scope keeps its own.
    unsafe {
        // Code from GCC never ends a `single`. Only a task loop can begin inside one.
        let work = |payload: &mut Payload| (*arguments_in(payload)).work.work_type;
        if id == ROCPROFILER_OMPT_ID_work && work(payload) != ompt_work_taskloop {
            let is_single = |scope: &mut Scope| {
                scope.id == id && work(&mut scope.payload) == ompt_work_single_executor
            };
            let single = running().task().scopes.pop_if(is_single);
            single.into_iter().for_each(|scope| scope.abandon(thread));
        }
        let mut scope = Scope {
            id,
            event: None,
            payload: *payload,
        };
        if contexts != 0 {
            let event = scope.event.insert(Event::new(&OMPT, id.0 as u32));
            event.open(
                thread,
                contexts,
                ROCPROFILER_CALLBACK_PHASE_ENTER,
                payload.as_pointer(),
            );
        }
        running().task().scopes.push(scope);
    }
}

/// Ends the innermost scope of this operation and any left open inside it. There is none if it
/// began before the tools did.
unsafe fn end(thread: &Thread, id: Id, payload: &mut Payload) -> bool {
    let Some(task) = RUNNING.get() else {
        return false;
    };
    if !task.task().scopes.iter().any(|scope| scope.id == id) {
        return false;
    }
    while let Some(mut scope) = { task.task().scopes.pop() } {
        if scope.id == id {
            scope.payload = *payload;
            scope.finish(thread);
            break;
        }
        scope.abandon(thread);
    }
    true
}

impl Scope {
    fn abandon(mut self, thread: &Thread) {
        if let Some(offset) = PLACES
            .get(self.id.0 as usize)
            .and_then(|places| places.endpoint)
        {
            // SAFETY: the offset is that of this operation's endpoint.
            unsafe { *arguments_in(&mut self.payload).byte_add(offset).cast() = ompt_scope_end };
        }
        self.finish(thread);
    }

    fn finish(mut self, thread: &Thread) {
        let Some(event) = &mut self.event else { return };
        let end = event.end_time(thread);
        // SAFETY: the payload is this operation's, with tools' cells.
        unsafe {
            let given = *arguments_in(&mut self.payload);
            event.call_back(ROCPROFILER_CALLBACK_PHASE_EXIT, self.payload.as_pointer());
            record(thread, event, end, Detail::of(self.id, &given));
        }
        event.close(thread);
    }
}
