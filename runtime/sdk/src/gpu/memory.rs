//! The kinds `MEMORY_COPY`, `MEMORY_ALLOCATION` and `SCRATCH_MEMORY`. The layer numbers their operations
//! as the SDK does.

use super::{address, agent_id, async_id, listeners, notify};
use crate::abi::*;
use crate::correlation::Hold;
use crate::domain::{MEMORY_ALLOCATION, MEMORY_COPY, SCRATCH_MEMORY};
use crate::event::Event;
use roctap_gpu::{Allocation, Kind, MemoryCopy, Scratch, Times};

type CopyData = rocprofiler_callback_tracing_memory_copy_data_t;
type AllocationData = rocprofiler_callback_tracing_memory_allocation_data_t;

fn copy_data(copy: &MemoryCopy, times: Times) -> CopyData {
    CopyData {
        size: size_of::<CopyData>() as u64,
        start_timestamp: times.start,
        end_timestamp: times.end,
        dst_agent_id: agent_id(Some(copy.destination_agent)),
        src_agent_id: agent_id(Some(copy.source_agent)),
        bytes: copy.bytes,
        dst_address: address(copy.destination),
        src_address: address(copy.source),
    }
}

pub fn begin_copy(copy: &MemoryCopy) -> Option<(Event, Hold)> {
    let operation = copy.direction().0;
    let (mut event, hold) =
        Event::of_work(&MEMORY_COPY, operation, listeners(Kind::Copies, operation)?);
    // SAFETY: it is the kind's callback data.
    unsafe {
        notify(
            &mut event,
            ROCPROFILER_CALLBACK_PHASE_ENTER,
            copy_data(copy, Times::default()),
        )
    };
    Some((event, hold))
}

/// A copy that did not complete has no record, but a tool still gets to free its user data.
pub fn end_copy(event: &mut Event, copy: &MemoryCopy, times: Option<Times>) {
    type Record = rocprofiler_buffer_tracing_memory_copy_record_t;
    let (kind, data) = (
        ROCPROFILER_BUFFER_TRACING_MEMORY_COPY,
        copy_data(copy, times.unwrap_or_default()),
    );
    // SAFETY: these are the kind's callback data and record.
    unsafe {
        notify(event, ROCPROFILER_CALLBACK_PHASE_EXIT, data);
        if times.is_some() {
            event.record(kind, |id| Record {
                size: size_of::<Record>() as u64,
                kind,
                operation: rocprofiler_memory_copy_operation_t(copy.direction().0),
                correlation_id: async_id(id),
                thread_id: event.thread_id,
                start_timestamp: data.start_timestamp,
                end_timestamp: data.end_timestamp,
                dst_agent_id: data.dst_agent_id,
                src_agent_id: data.src_agent_id,
                bytes: data.bytes,
                dst_address: data.dst_address,
                src_address: data.src_address,
            });
        }
    }
}

fn allocation_data(allocation: &Allocation, times: Times) -> AllocationData {
    AllocationData {
        size: size_of::<AllocationData>() as u64,
        start_timestamp: times.start,
        end_timestamp: times.end,
        agent_id: agent_id(allocation.agent),
        address: address(allocation.address),
        allocation_size: allocation.bytes,
    }
}

pub fn begin_allocation(allocation: &Allocation) -> Option<(Event, Hold)> {
    let operation = allocation.operation.0;
    let (mut event, hold) = Event::of_work(
        &MEMORY_ALLOCATION,
        operation,
        listeners(Kind::Allocations, operation)?,
    );
    // SAFETY: it is the kind's callback data.
    unsafe {
        notify(
            &mut event,
            ROCPROFILER_CALLBACK_PHASE_ENTER,
            allocation_data(allocation, Times::default()),
        )
    };
    event.reread_external_ids();
    Some((event, hold))
}

pub fn end_allocation(event: &mut Event, allocation: &Allocation, times: Times, succeeded: bool) {
    type Record = rocprofiler_buffer_tracing_memory_allocation_record_t;
    let (kind, data) = (
        ROCPROFILER_BUFFER_TRACING_MEMORY_ALLOCATION,
        allocation_data(allocation, times),
    );
    // SAFETY: these are the kind's callback data and record.
    unsafe {
        notify(event, ROCPROFILER_CALLBACK_PHASE_EXIT, data);
        if succeeded {
            event.record(kind, |correlation_id| Record {
                size: size_of::<Record>() as u64,
                kind,
                operation: rocprofiler_memory_allocation_operation_t(allocation.operation.0),
                correlation_id,
                thread_id: event.thread_id,
                start_timestamp: times.start,
                end_timestamp: times.end,
                agent_id: data.agent_id,
                address: data.address,
                allocation_size: data.allocation_size,
            });
        }
    }
}

pub fn scratch(scratch: &Scratch, times: Times) {
    type Data = rocprofiler_callback_tracing_scratch_memory_data_t;
    type Record = rocprofiler_buffer_tracing_scratch_memory_record_t;
    let Some(contexts) = listeners(Kind::Scratch, scratch.operation) else {
        return;
    };
    let (mut event, _hold) = Event::of_work(&SCRATCH_MEMORY, scratch.operation, contexts);
    // SAFETY: zeros are valid in each field. These are the kind's callback data and record.
    unsafe {
        let mut data = Data {
            size: size_of::<Data>() as u64,
            agent_id: agent_id(Some(scratch.agent)),
            queue_id: rocprofiler_queue_id_t {
                handle: scratch.queue_id,
            },
            flags: rocprofiler_scratch_alloc_flag_t(scratch.flags),
            ..core::mem::zeroed()
        };
        // ROCr numbers the start and the end of each operation in turn.
        data.args_kind.0 = 2 * scratch.operation - 1;
        notify(&mut event, ROCPROFILER_CALLBACK_PHASE_ENTER, data);
        data.args_kind.0 += 1;
        data.args.alloc_end.size = scratch.bytes as usize;
        notify(&mut event, ROCPROFILER_CALLBACK_PHASE_EXIT, data);
        event.record(SCRATCH_MEMORY.buffer, |correlation_id| Record {
            size: size_of::<Record>() as u64,
            kind: SCRATCH_MEMORY.buffer,
            operation: rocprofiler_scratch_memory_operation_t(scratch.operation),
            correlation_id,
            agent_id: data.agent_id,
            queue_id: data.queue_id,
            thread_id: event.thread_id,
            start_timestamp: times.start,
            end_timestamp: times.end,
            flags: data.flags,
            allocation_size: scratch.bytes,
        });
    }
}
