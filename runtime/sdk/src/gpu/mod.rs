//! GPU activity as the SDK's kinds.

mod code_objects;
mod graphs;
mod hip;
mod memory;
mod texts;

use core::fmt;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::io;
use std::sync::Arc;

use super::abi::*;
use super::context::{self, ContextSet};
use super::correlation::Hold;
use super::domain::{
    CODE_OBJECT, Domain, HIP_GRAPH, HIP_STREAM, KERNEL_DISPATCH, MEMORY_ALLOCATION, MEMORY_COPY,
};
use super::event::{Event, Origin};
use super::tracer::Sdk;
use super::{agents, internal_threads, thread};
use roctap_gpu::{self as gpu, Allocation, CodeObject, Consumer, Dispatch, HasLayer, Kind, Layer};
use roctap_gpu::{Change, Graph, MemoryCopy, Outcome, Stream, Times};
use roctap_os::warn;

/// No kind here has more operations.
const OPERATIONS: usize = {
    let (mut most, mut rest) = (0, DOMAINS.as_slice());
    while let [(_, domain), later @ ..] = rest {
        if let Some(operations) = &domain.operations
            && operations.count > most
        {
            most = operations.count;
        }
        rest = later;
    }
    most as usize
};
const DOMAINS: [(Kind, &Domain); 7] = [
    (Kind::CodeObjects, &CODE_OBJECT),
    (Kind::Kernels, &KERNEL_DISPATCH),
    (Kind::Copies, &MEMORY_COPY),
    (Kind::Allocations, &MEMORY_ALLOCATION),
    (Kind::Streams, &HIP_STREAM),
    (Kind::Graphs, &HIP_GRAPH),
    (Kind::Scratch, &crate::domain::SCRATCH_MEMORY),
];

const _: () = {
    let mut kind = 0;
    // The kinds from this one on are parts of others.
    while kind < Kind::HostFunctions as usize {
        assert!(DOMAINS[kind].0 as usize == kind, "DOMAINS must follow Kind");
        kind += 1;
    }
};

static LAYER: Layer<Sdk> = Layer::new();
/// How many kernels and copies have had no record, for each of the two reasons.
static ABANDONED: AtomicU64 = AtomicU64::new(0);
static UNTIMED: AtomicU64 = AtomicU64::new(0);
/// By kind and operation, the contexts that ask for it. Operation 0 stands for any.
static INTERESTED: [[AtomicU64; OPERATIONS]; DOMAINS.len()] =
    [const { [const { AtomicU64::new(0) }; _] }; _];

pub(super) fn configured() {
    for (kind, domain) in DOMAINS {
        let row = &INTERESTED[kind as usize];
        for (operation, contexts) in row.iter().enumerate().skip(1) {
            contexts.store(context::interested(domain, operation as u32), Relaxed);
            row[0].fetch_or(contexts.load(Relaxed), Relaxed);
        }
    }
}

/// Sees that work which has completed is in the buffers. A tool that waits for the GPU and then
/// flushes or stops expects that.
pub fn settle() {
    LAYER.settle();
}

/// The last events, before the tools are finalized.
pub(super) fn finish() {
    let unfinished = LAYER.settle() as u64 + ABANDONED.swap(0, Relaxed);
    for (count, reason) in [
        (
            unfinished,
            "were unfinished when their queue, ROCr or the program ended",
        ),
        (UNTIMED.swap(0, Relaxed), "got no valid times from the GPU"),
    ] {
        if count > 0 {
            warn!("{count} kernels or copies {reason}, and have no records");
        }
    }
    LAYER.unload_all();
}

/// The started contexts that ask for this operation, if there are any.
fn listeners(kind: Kind, operation: u32) -> Option<ContextSet> {
    let interested = INTERESTED[kind as usize]
        .get(operation as usize)?
        .load(Relaxed);
    Some(context::active() & interested).filter(|&contexts| contexts != 0)
}

/// The record of a graph's launch has the number of its kernels.
fn counts_graph_kernels() -> bool {
    let launch = ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_LAUNCH.0;
    context::members(INTERESTED[Kind::Graphs as usize][0].load(Relaxed))
        .any(|context| context.buffer(HIP_GRAPH.buffer, launch).is_some())
}

/// Tells contexts that were made just now of the code objects that others have heard of.
pub(super) fn announce_code_objects() {
    code_objects::announce_to_new_listeners();
}

fn agent_id(agent: Option<gpu::Agent>) -> rocprofiler_agent_id_t {
    let known = agent.and_then(|agent| agents::all().get(agent.node as usize));
    known.map(|agent| agent.id).unwrap_or_default()
}

fn address(value: u64) -> rocprofiler_address_t {
    rocprofiler_address_t { value }
}

fn async_id(id: rocprofiler_correlation_id_t) -> rocprofiler_async_correlation_id_t {
    rocprofiler_async_correlation_id_t {
        internal: id.internal,
        external: id.external,
    }
}

/// Calls back with a copy of `data`, so that what a tool writes there reaches no record.
///
/// # Safety
/// `Data` is the callback data of the event's kind and operation.
unsafe fn notify<Data>(event: &mut Event, phase: rocprofiler_callback_phase_t, mut data: Data) {
    // SAFETY: `data` is of the event's kind, and outlives the callbacks.
    unsafe { event.notify(phase, (&raw mut data).cast()) }
}

/// It is small, since the layer keeps one for each packet.
pub enum Work {
    Kernel(Box<Begun<(Dispatch, u64)>>),
    Copies(Vec<Begun<MemoryCopy>>),
}

pub struct Begun<Subject> {
    event: Event,
    subject: Subject,
    /// Dropped last, so that the ID retires after the work's record.
    _hold: Hold,
}

type DispatchData = rocprofiler_callback_tracing_kernel_dispatch_data_t;

fn dispatch_data(dispatch: &Dispatch, dispatch_id: u64, times: Times) -> DispatchData {
    type Info = rocprofiler_kernel_dispatch_info_t;
    let dimensions = |[x, y, z]: [u32; 3]| rocprofiler_dim3_t { x, y, z };
    DispatchData {
        size: size_of::<DispatchData>() as u64,
        start_timestamp: times.start,
        end_timestamp: times.end,
        dispatch_info: Info {
            size: core::mem::offset_of!(Info, reserved_padding) as u64,
            agent_id: agent_id(Some(dispatch.agent)),
            queue_id: rocprofiler_queue_id_t {
                handle: dispatch.queue_id,
            },
            kernel_id: dispatch.kernel_id,
            dispatch_id,
            private_segment_size: dispatch.private_segment_size,
            group_segment_size: dispatch.group_segment_size,
            workgroup_size: dimensions(dispatch.workgroup),
            grid_size: dimensions(dispatch.grid),
            reserved_padding: [0; _],
        },
    }
}

fn complete_kernel(event: &mut Event, data: DispatchData) {
    type Record = rocprofiler_buffer_tracing_kernel_dispatch_record_t;
    let (kind, operation) = (
        ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH,
        ROCPROFILER_KERNEL_DISPATCH_COMPLETE,
    );
    event.turn_to(operation.0);
    // SAFETY: these are the kind's callback data and record.
    unsafe {
        notify(event, ROCPROFILER_CALLBACK_PHASE_NONE, data);
        event.record(kind, |id| Record {
            size: size_of::<Record>() as u64,
            kind,
            operation,
            correlation_id: async_id(id),
            thread_id: event.thread_id,
            start_timestamp: data.start_timestamp,
            end_timestamp: data.end_timestamp,
            dispatch_info: data.dispatch_info,
        });
    }
}

impl HasLayer for Sdk {
    fn layer() -> &'static Layer<Self> {
        &LAYER
    }
}

impl Consumer for Sdk {
    /// A tool may wait for the GPU while it holds a lock that its own callbacks take.
    const FINISHES_ANYWHERE: bool = false;

    type Cause = Arc<Origin>;
    type Work = Work;
    type Allocating = (Event, Hold);
    type Loaded = code_objects::Loaded;
    type InStream = (Event, Stream);
    type InGraph = graphs::Launch;

    fn wants(kind: Kind) -> bool {
        let (kind, operation) = match kind {
            Kind::HostFunctions => (
                Kind::CodeObjects,
                ROCPROFILER_CODE_OBJECT_HOST_KERNEL_SYMBOL_REGISTER.0,
            ),
            // As in AMD's SDK, tools see those as kernels.
            Kind::CopyKernels => return false,
            Kind::Kernels if counts_graph_kernels() => return true,
            Kind::CodeObjects
            | Kind::Kernels
            | Kind::Copies
            | Kind::Allocations
            | Kind::Streams
            | Kind::Graphs
            | Kind::Scratch => (kind, 0),
        };
        INTERESTED[kind as usize][operation as usize].load(Relaxed) != 0
    }

    fn warn(message: fmt::Arguments) {
        warn!("{message}");
    }

    fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
        internal_threads::spawn(name, work)
    }

    /// The layer's thread may be waiting for this one to make room in a buffer.
    fn may_wait_here() -> bool {
        !thread::current().delivers.get()
    }

    /// Tools keep the state of a launch, such as its stream, in thread-local variables.
    fn needs_launching_thread() -> bool {
        let enqueue = ROCPROFILER_KERNEL_DISPATCH_ENQUEUE.0;
        counts_graph_kernels()
            || context::members(INTERESTED[Kind::Kernels as usize][0].load(Relaxed)).any(
                |context| {
                    context.request(KERNEL_DISPATCH.request).is_some()
                        || context
                            .callback(KERNEL_DISPATCH.callback, enqueue)
                            .is_some()
                },
            )
    }

    fn cause(_: u64, _: u64) -> Option<Arc<Origin>> {
        let contexts = listeners(Kind::Kernels, 0).or(listeners(Kind::Graphs, 0).and(Some(0)))?;
        Some(Arc::new(Origin::here(contexts)))
    }

    fn dispatch(dispatch: &Dispatch, cause: Option<Arc<Origin>>) -> Option<Work> {
        graphs::count_kernel(dispatch.agent);
        let enqueue = ROCPROFILER_KERNEL_DISPATCH_ENQUEUE.0;
        let (mut event, hold) = match &cause {
            Some(origin) if origin.has_no_listener() => return None,
            Some(origin) => Event::of_deferred_work(&KERNEL_DISPATCH, enqueue, origin),
            None => Event::of_work(&KERNEL_DISPATCH, enqueue, listeners(Kind::Kernels, 0)?),
        };
        let dispatch_id = dispatch.id;
        let data = dispatch_data(dispatch, dispatch_id, Times::default());
        // SAFETY: it is the kind's callback data.
        unsafe {
            notify(&mut event, ROCPROFILER_CALLBACK_PHASE_ENTER, data);
            if cause.is_none() {
                event.reread_external_ids();
            }
            notify(&mut event, ROCPROFILER_CALLBACK_PHASE_EXIT, data);
        }
        Some(Work::Kernel(Box::new(Begun {
            event,
            subject: (*dispatch, dispatch_id),
            _hold: hold,
        })))
    }

    fn copy(copies: &[MemoryCopy]) -> Option<Work> {
        let begin = |copy: &MemoryCopy| {
            let (event, hold) = memory::begin_copy(copy)?;
            Some(Begun {
                event,
                subject: *copy,
                _hold: hold,
            })
        };
        let begun: Vec<_> = copies.iter().filter_map(begin).collect();
        (!begun.is_empty()).then_some(Work::Copies(begun))
    }

    fn finish(work: Work, outcome: Outcome) {
        let times = || {
            match outcome {
                Outcome::Completed(times) => return Some(times),
                Outcome::Untimed => _ = UNTIMED.fetch_add(1, Relaxed),
                Outcome::Abandoned => _ = ABANDONED.fetch_add(1, Relaxed),
                Outcome::Refused => {}
            }
            None
        };
        match work {
            Work::Kernel(mut kernel) => {
                if let Some(times) = times() {
                    let data = dispatch_data(&kernel.subject.0, kernel.subject.1, times);
                    complete_kernel(&mut kernel.event, data);
                }
            }
            Work::Copies(copies) => {
                for mut copy in copies {
                    memory::end_copy(&mut copy.event, &copy.subject, times());
                }
            }
        }
    }

    fn begin_allocation(allocation: &Allocation, _: bool) -> Option<(Event, Hold)> {
        memory::begin_allocation(allocation)
    }

    fn end_allocation(
        (mut event, _hold): (Event, Hold),
        allocation: &Allocation,
        times: Times,
        succeeded: bool,
    ) {
        memory::end_allocation(&mut event, allocation, times, succeeded);
    }

    fn scratch(scratch: &roctap_gpu::Scratch, times: Times) {
        memory::scratch(scratch, times);
    }

    fn load(code_object: CodeObject) -> Self::Loaded {
        code_objects::load(code_object)
    }

    fn unload(loaded: Self::Loaded) {
        code_objects::unload(&loaded);
    }

    fn graph(change: Change, graph: Graph) {
        graphs::announce(change, graph);
    }

    fn enter_graph(graph: Graph) -> Option<graphs::Launch> {
        graphs::enter(graph)
    }

    fn leave_graph(launch: graphs::Launch, succeeded: bool) {
        graphs::leave(launch, succeeded);
    }

    fn stream(change: Change, stream: Stream) {
        let operation = match change {
            Change::Created => ROCPROFILER_HIP_STREAM_CREATE,
            Change::Destroyed => ROCPROFILER_HIP_STREAM_DESTROY,
        };
        if let Some(mut event) = hip::begin(operation) {
            hip::tell(&mut event, ROCPROFILER_CALLBACK_PHASE_NONE, stream);
        }
    }

    fn enter_stream(stream: impl FnOnce() -> Stream) -> Option<(Event, Stream)> {
        roctap_os::errno::preserving(|| {
            let (mut event, stream) = (hip::begin(ROCPROFILER_HIP_STREAM_SET)?, stream());
            hip::tell(&mut event, ROCPROFILER_CALLBACK_PHASE_ENTER, stream);
            Some((event, stream))
        })
    }

    fn leave_stream((mut event, stream): (Event, Stream)) {
        hip::tell(&mut event, ROCPROFILER_CALLBACK_PHASE_EXIT, stream);
    }

    unsafe fn host_function(call: &roctap_generated::hip::args::__hipRegisterFunction) {
        // SAFETY: HIP's own arguments are valid until its call returns.
        unsafe { hip::register(call) }
    }
}
