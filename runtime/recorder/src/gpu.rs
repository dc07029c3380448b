//! Writes GPU activity as the events of `api-defs/gpu`.
//!
//! A launch and its end are separate events, which the reports join. So a kernel that was running
//! when the process died is in the trace, as unfinished. A pause only keeps new work out: ends,
//! the frees of recorded allocations, agents and code objects are always recorded.

use core::cell::Cell;
use core::ffi::{CStr, c_void};
use core::fmt;
use core::ops::Range;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Once;

use roctap_format::process::Segment;
use roctap_format::record;
use roctap_generated::gpu::args::*;
use roctap_generated::hip::args::__hipRegisterFunction;
use roctap_generated::rocprofiler_sdk::types::ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_LAUNCH;
use roctap_generated::{Operation, Tracer};

use super::records::{record_description, record_event, record_inputs};
use super::ring::open_ranges;
use super::thread::Thread;
use super::tracer::Recorder;
use super::{host_functions, kernels, markers, pause, run};
use roctap_gpu::agents::{self, Agent};
use roctap_gpu::events::*;
use roctap_gpu::{
    self as gpu, Allocation, CodeObject, Consumer, Counter, Dispatch, HasLayer, Kind, Layer,
};
use roctap_gpu::{Change, Graph, MemoryCopy, Outcome, Scratch, Storage, Stream, Times};
use roctap_os::clock;

static LAYER: Layer<Recorder> = Layer::new();
/// The run is asked once, since each launch needs to know.
static WANTS_KERNELS: AtomicBool = AtomicBool::new(false);
static COPY_IDS: Counter = Counter::new();

thread_local! {
    /// How many kernels this thread has launched, and the agent and the queue of the last.
    static LAUNCHED: Cell<(u64, i32, u32)> = const { Cell::new((0, 0, 0)) };
}

/// # Safety
/// `root` is the table of a running ROCr.
pub unsafe fn attach(root: *mut c_void) {
    // A wait through the API takes the times itself. This is for programs that learn otherwise
    // that their work is done, and exit before the layer's next look.
    extern "C" fn at_exit() {
        LAYER.settle();
    }
    static AT_EXIT: Once = Once::new();
    WANTS_KERNELS.store(
        <Recorder as Tracer>::wants(gpu_kernel_launch::INDEX),
        Relaxed,
    );
    // SAFETY: the layer only needs that table, and the recorder is never unloaded.
    unsafe {
        gpu::attach::<Recorder>(root);
        if <Recorder as Tracer>::wants(gpu_agent::INDEX) {
            record_agents();
            markers::HAS_GPU_ACTIVITY.store(true, Relaxed);
        }
        if [Kind::Kernels, Kind::Copies]
            .into_iter()
            .any(<Recorder as Consumer>::wants)
        {
            AT_EXIT.call_once(|| _ = libc::atexit(at_exit));
        }
    }
}

fn record_agents() {
    for &agent in agents::all() {
        let Agent {
            name,
            vendor_name,
            product_name,
            model_name,
            ..
        } = agent;
        // SAFETY: an agent's texts and lists last for good, and each list is as long as its count.
        unsafe {
            listed(agent.mem_banks, agent.mem_banks_count)
                .for_each(|mem_banks| record_description(gpu_memory_bank { mem_banks }));
            listed(agent.caches, agent.caches_count)
                .for_each(|caches| record_description(gpu_cache { caches }));
            listed(agent.io_links, agent.io_links_count)
                .for_each(|io_links| record_description(gpu_io_link { io_links }));
            record_description(gpu_agent {
                agent,
                name,
                vendor_name,
                product_name,
                model_name,
                visibility: agent.runtime_visibility.bits_at_0,
            })
        };
    }
}

/// # Safety
/// `first` is null or points to `count` values, which last for good.
unsafe fn listed<T>(first: *const T, count: u32) -> impl Iterator<Item = T> {
    let count = if first.is_null() { 0 } else { count as usize };
    // SAFETY: each position is within the count.
    (0..count).map(move |position| unsafe { first.add(position).read() })
}

pub struct GraphLaunch {
    graph: Graph,
    start: u64,
    earlier_kernels: u64,
}

pub enum Work {
    Kernel {
        dispatch_id: u64,
        kernel_id: u64,
    },
    /// Their IDs.
    Copies(Range<u64>),
}

#[inline(always)]
fn record<O: Operation<Texts = [roctap_generated::TextArgument; 0]>>(event: O) {
    // SAFETY: it has no texts.
    unsafe { record_event(event) }
}

impl HasLayer for Recorder {
    fn layer() -> &'static Layer<Self> {
        &LAYER
    }
}

/// Records `$copy` as `$event`, which begins with `$id`.
macro_rules! record_copy {
    ($event:ident, $id:ident, $copy:expr) => {
        record($event {
            $id,
            direction: $copy.direction(),
            stream_id: $copy.stream_id,
            source_agent: $copy.source_agent.node,
            destination_agent: $copy.destination_agent.node,
            source: $copy.source,
            destination: $copy.destination,
            bytes: $copy.bytes,
        })
    };
}

#[inline(always)]
fn wants_kernels() -> bool {
    WANTS_KERNELS.load(Relaxed)
}

fn wants_graph_launches() -> bool {
    <Recorder as Tracer>::wants(gpu_graph_launch::INDEX)
}

impl Consumer for Recorder {
    const FINISHES_ANYWHERE: bool = true;

    /// The reports find it from the slot.
    type Cause = ();
    type Work = Work;
    type Allocating = ();
    type Loaded = u64;
    type InStream = ();
    type InGraph = GraphLaunch;

    fn wants(kind: Kind) -> bool {
        <Self as Tracer>::wants(match kind {
            Kind::CodeObjects | Kind::HostFunctions => gpu_code_object_load::INDEX,
            // A graph's kernels are counted even if they are not recorded.
            Kind::Kernels if wants_graph_launches() => return true,
            Kind::Kernels => gpu_kernel_launch::INDEX,
            Kind::Copies | Kind::CopyKernels => gpu_copy_start::INDEX,
            Kind::Allocations => gpu_allocation::INDEX,
            // Agents are recorded with any kind of work, and so are its stream and its graph.
            Kind::Streams | Kind::Graphs => gpu_agent::INDEX,
            Kind::Scratch => gpu_scratch_memory::INDEX,
        })
    }

    fn warn(message: fmt::Arguments) {
        if let Ok(run) = run::opened() {
            run.note(message);
        }
    }

    /// A launch can name its reservation, but a copy on its own cannot.
    fn needs_launching_thread() -> bool {
        !wants_kernels()
    }

    #[inline(always)]
    fn is_paused() -> bool {
        pause::is_off()
    }

    fn has_ring() -> bool {
        run::with_ring().is_some()
    }

    fn stall(work: Option<&Work>) {
        let (dispatch_id, kernel_id) = match work {
            Some(&Work::Kernel {
                dispatch_id,
                kernel_id,
            }) => (dispatch_id, kernel_id),
            None if wants_kernels() => (0, 0),
            _ => return,
        };
        record(gpu_kernel_stall {
            dispatch_id,
            kernel_id,
        });
    }

    fn traces_this_thread() -> bool {
        pause::is_recording()
    }

    #[inline(always)]
    fn cause(queue: u64, first_slot: u64) -> Option<()> {
        pause::is_recording().then_some(())?;
        if wants_kernels() {
            kernels::reserve(queue as u32, first_slot);
        }
        Some(())
    }

    #[inline(always)]
    fn dispatch(dispatch: &Dispatch, cause: Option<()>) -> Option<Work> {
        LAUNCHED.set((
            LAUNCHED.get().0 + 1,
            dispatch.agent.node as i32,
            dispatch.queue_id as u32,
        ));
        if !wants_kernels() {
            return Self::copy(&[dispatch.copy?]);
        }
        let dispatch_id = dispatch.id;
        if let Some(copy) = &dispatch.copy {
            record_copy!(gpu_kernel_copy, dispatch_id, copy);
        }
        kernels::launch(dispatch, cause.is_some());
        Some(Work::Kernel {
            dispatch_id,
            kernel_id: dispatch.kernel_id,
        })
    }

    fn copy(copies: &[MemoryCopy]) -> Option<Work> {
        let count = copies.len() as u64;
        let first = pause::is_recording().then(|| COPY_IDS.take(count))?;
        for (copy_id, copy) in (first..).zip(copies) {
            record_copy!(gpu_copy_start, copy_id, copy);
        }
        Some(Work::Copies(first..first + count))
    }

    fn finish(work: Work, outcome: Outcome) {
        let (outcome, Times { start, end }) = match outcome {
            Outcome::Completed(times) => (ROCTAP_COMPLETED, times),
            Outcome::Untimed => (ROCTAP_UNTIMED, Times::default()),
            Outcome::Abandoned => (ROCTAP_ABANDONED, Times::default()),
            Outcome::Refused => (ROCTAP_REFUSED, Times::default()),
        };
        match work {
            Work::Kernel { dispatch_id, .. } => kernels::end(gpu_kernel_end {
                dispatch_id,
                outcome,
                start,
                end,
            }),
            Work::Copies(ids) => ids.for_each(|copy_id| {
                record(gpu_copy_end {
                    copy_id,
                    outcome,
                    start,
                    end,
                })
            }),
        }
    }

    fn begin_allocation(_: &Allocation, frees_reported: bool) -> Option<()> {
        (frees_reported || pause::is_recording()).then_some(())
    }

    fn end_allocation(
        (): (),
        allocation: &Allocation,
        Times { start, end }: Times,
        succeeded: bool,
    ) {
        let &Allocation {
            operation,
            stream_id,
            agent,
            address,
            bytes,
        } = allocation;
        let agent = agent.map_or(-1, |agent| agent.node as i32);
        if succeeded {
            record(gpu_allocation {
                operation,
                stream_id,
                agent,
                address,
                bytes,
                start,
                end,
            });
        }
    }

    fn scratch(scratch: &Scratch, Times { start, end }: Times) {
        if pause::is_recording() {
            let &Scratch {
                operation,
                flags,
                bytes,
                ..
            } = scratch;
            let (agent, queue_id) = (scratch.agent.node, scratch.queue_id as u32);
            record(gpu_scratch_memory {
                operation,
                agent,
                queue_id,
                flags,
                bytes,
                start,
                end,
            });
        }
    }

    unsafe fn host_function(call: &__hipRegisterFunction) {
        if !call.deviceName.is_null() {
            // SAFETY: HIP's own argument is a C string.
            host_functions::add(
                unsafe { CStr::from_ptr(call.deviceName) },
                call.hostFunction as u64,
            );
        }
    }

    fn load(code_object: CodeObject) -> u64 {
        let CodeObject {
            id: code_object_id,
            load_base,
            load_size,
            load_delta,
            ..
        } = code_object;
        let (storage_type, memory_base, memory_size) = match code_object.storage {
            Storage::None => (0, 0, 0),
            Storage::File(_) => (1, 0, 0),
            Storage::Memory { base, size } => (2, base, size),
        };
        // SAFETY: the texts are `code_object`'s.
        unsafe {
            record_description(gpu_code_object_load {
                code_object_id,
                agent: code_object.agent.node,
                uri: code_object.uri.as_ptr(),
                load_base,
                load_size,
                load_delta,
                storage_type,
                memory_base,
                memory_size,
            });
            for kernel in &code_object.kernels {
                record_description(gpu_kernel_symbol {
                    kernel_id: kernel.id,
                    code_object_id,
                    kernel_name: kernel.name.as_ptr(),
                    kernel_object: kernel.kernel_object,
                    kernarg_segment_size: kernel.kernarg_segment_size,
                    kernarg_segment_alignment: kernel.kernarg_segment_alignment,
                    group_segment_size: kernel.group_segment_size,
                    private_segment_size: kernel.private_segment_size,
                    sgpr_count: kernel.registers.scalar,
                    arch_vgpr_count: kernel.registers.vector,
                    accum_vgpr_count: kernel.registers.accumulation,
                    kernel_code_entry_byte_offset: kernel.entry_offset,
                    host_function: host_functions::address_of(&kernel.name),
                });
            }
        }
        code_object_id
    }

    fn stream(change: Change, Stream { id, handle }: Stream) {
        let Change::Created = change else {
            open_ranges::remove(open_ranges::of_stream(id));
            return;
        };
        let stream = gpu_stream {
            stream_id: id,
            handle: handle as u64,
        };
        let record = |thread: &Thread| {
            thread.flag_segment(Segment::HAS_NAMES);
            // SAFETY: it has no texts.
            unsafe { record_inputs(thread, record::Kind::Instant, 0, stream) };
        };
        if Thread::has_room_for_names() {
            Thread::describing(record)
        } else {
            open_ranges::add(open_ranges::of_stream(id), 0);
            Thread::with(record)
        }
    }

    fn enter_graph(graph: Graph) -> Option<GraphLaunch> {
        pause::is_recording().then_some(())?;
        record(gpu_graph {
            graph_exec_id: graph.id,
        });
        Some(GraphLaunch {
            graph,
            start: clock::boottime(),
            earlier_kernels: LAUNCHED.get().0,
        })
    }

    fn leave_graph(launch: GraphLaunch, succeeded: bool) {
        record(gpu_graph { graph_exec_id: 0 });
        let (kernels, agent, queue_id) = LAUNCHED.get();
        let kernel_dispatch_count = kernels - launch.earlier_kernels;
        let (agent, queue_id) = if kernel_dispatch_count > 0 {
            (agent, queue_id)
        } else {
            (-1, 0)
        };
        if succeeded && wants_graph_launches() {
            record(gpu_graph_launch {
                operation: ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_LAUNCH.0,
                agent,
                queue_id,
                graph_exec_id: launch.graph.id,
                kernel_dispatch_count,
                start: launch.start,
                end: clock::boottime(),
            });
        }
    }

    fn unload(code_object_id: u64) {
        record(gpu_code_object_unload { code_object_id });
    }
}
