//! The kind `HIP_GRAPH`: the life and the launches of executable graphs.

use core::cell::Cell;

use roctap_gpu::{Agent, Change, Graph, Kind};

use super::{address, agent_id, listeners, notify};
use crate::abi::*;
use crate::domain::HIP_GRAPH;
use crate::event::Event;
use crate::thread;

thread_local! {
    /// How many kernels this thread has launched, and the GPU of the latest.
    static LAUNCHED: Cell<(u64, Option<Agent>)> = const { Cell::new((0, None)) };
}

pub struct Launch {
    event: Event,
    graph: Graph,
    earlier_kernels: u64,
}

pub fn count_kernel(agent: Agent) {
    LAUNCHED.set((LAUNCHED.get().0 + 1, Some(agent)));
}

fn tell(event: &mut Event, phase: rocprofiler_callback_phase_t, graph: Graph) {
    type Data = rocprofiler_callback_tracing_hip_graph_data_t;
    let data = Data {
        size: size_of::<Data>() as u64,
        graph_exec_id: rocprofiler_graph_exec_id_t { handle: graph.id },
        graph_exec_value: address(graph.handle as u64),
    };
    // SAFETY: it is the kind's callback data.
    unsafe { notify(event, phase, data) }
}

/// It has the correlation ID of the HIP call around it, if that is traced.
fn begin(operation: rocprofiler_hip_graph_operation_t) -> Option<Event> {
    let mut event = Event::uncorrelated(
        &HIP_GRAPH,
        operation.0,
        listeners(Kind::Graphs, operation.0)?,
    );
    event.id = thread::current().innermost_open();
    Some(event)
}

pub fn announce(change: Change, graph: Graph) {
    let operation = match change {
        Change::Created => ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_CREATE,
        Change::Destroyed => ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_DESTROY,
    };
    if let Some(mut event) = begin(operation) {
        tell(&mut event, ROCPROFILER_CALLBACK_PHASE_NONE, graph);
    }
}

pub fn enter(graph: Graph) -> Option<Launch> {
    let mut event = begin(ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_LAUNCH)?;
    event.start = thread::now();
    tell(&mut event, ROCPROFILER_CALLBACK_PHASE_ENTER, graph);
    Some(Launch {
        event,
        graph,
        earlier_kernels: LAUNCHED.get().0,
    })
}

pub fn leave(mut launch: Launch, succeeded: bool) {
    type Record = rocprofiler_buffer_tracing_hip_graph_record_t;
    let ((kernels, agent), event) = (LAUNCHED.get(), &mut launch.event);
    tell(event, ROCPROFILER_CALLBACK_PHASE_EXIT, launch.graph);
    let (kernels, end_timestamp) = (kernels - launch.earlier_kernels, thread::now());
    let record = |correlation_id| Record {
        size: size_of::<Record>() as u64,
        kind: HIP_GRAPH.buffer,
        operation: ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_LAUNCH,
        correlation_id,
        thread_id: event.thread_id,
        start_timestamp: event.start,
        end_timestamp,
        agent_id: agent_id(agent.filter(|_| kernels > 0)),
        queue_id: rocprofiler_queue_id_t::default(),
        graph_exec_id: rocprofiler_graph_exec_id_t {
            handle: launch.graph.id,
        },
        kernel_dispatch_count: kernels,
    };
    if succeeded {
        // SAFETY: it is the kind's record.
        unsafe { event.record(HIP_GRAPH.buffer, record) };
    }
}
