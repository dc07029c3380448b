//! Writes a kernel's reservation, launch and end, each in its short form if the numbers fit that.

use roctap_format::record::Kind;
use roctap_generated::Operation;
use roctap_generated::gpu::args::*;
use roctap_gpu::Dispatch;
use roctap_gpu::events::ROCTAP_COMPLETED;

use super::records::record_event;
use super::thread::{Record, Thread};
use super::writer::Writer;

#[inline(always)]
pub fn reserve(queue_id: u32, first_slot: u64) {
    let whole = gpu_queue_reserve {
        queue_id,
        first_slot,
    };
    let write = |writer: &Writer| {
        let is_written = match writer.next_slot.get() == (queue_id, first_slot) {
            true => writer.try_append(gpu_next_slot_reserve {}),
            false => writer.try_append(whole),
        };
        if is_written {
            writer.next_slot.set((queue_id, first_slot.wrapping_add(1)));
        }
        is_written
    };
    if !Thread::with(|thread| thread.try_with_writer(write)) {
        reserve_in_general(whole);
    }
}

#[cold]
fn reserve_in_general(whole: gpu_queue_reserve) {
    let record = Record {
        kind: Kind::Instant,
        operation: gpu_queue_reserve::INDEX,
        payload_bytes: gpu_queue_reserve::INPUT_BYTES,
        spare_bytes: 0,
    };
    let forget = |writer: &Writer, _: &_| {
        writer.next_slot.take();
        Ok(())
    };
    // SAFETY: the record is small, and those are its inputs.
    Thread::with(|thread| unsafe {
        thread.append_after(forget, &record, |to| whole.write_inputs(to))
    });
}

#[inline(always)]
pub fn launch(dispatch: &Dispatch, is_deferred: bool) {
    let ([workgroup_x, workgroup_y, workgroup_z], [grid_x, grid_y, grid_z]) =
        (dispatch.workgroup, dispatch.grid);
    let small =
        dispatch.private_segment_size | dispatch.group_segment_size | workgroup_x | grid_y | grid_z;
    let excess = (dispatch.id | dispatch.kernel_id) >> 32
        | (dispatch.queue_id | dispatch.stream_id | u64::from(small)) >> 16
        | u64::from(dispatch.agent.node | workgroup_y | workgroup_z) >> 8;
    let short = gpu_short_kernel_launch {
        dispatch_id: dispatch.id as u32,
        agent: dispatch.agent.node as u8,
        queue_id: dispatch.queue_id as u16,
        stream_id: dispatch.stream_id as u16,
        kernel_id: dispatch.kernel_id as u32,
        private_segment_size: dispatch.private_segment_size as u16,
        group_segment_size: dispatch.group_segment_size as u16,
        workgroup_x: workgroup_x as u16,
        workgroup_y: workgroup_y as u8,
        workgroup_z: workgroup_z as u8,
        grid_x,
        grid_y: grid_y as u16,
        grid_z: grid_z as u16,
    };
    if excess == 0 && !is_deferred {
        // SAFETY: it has no texts.
        return unsafe { record_event(short) };
    }
    core::hint::cold_path();
    // SAFETY: it has no texts.
    unsafe {
        record_event(gpu_kernel_launch {
            dispatch_id: dispatch.id,
            agent: dispatch.agent.node,
            queue_id: dispatch.queue_id as u32,
            slot: dispatch.slot,
            is_deferred,
            stream_id: dispatch.stream_id,
            kernel_id: dispatch.kernel_id,
            private_segment_size: dispatch.private_segment_size,
            group_segment_size: dispatch.group_segment_size,
            workgroup_x: workgroup_x as u16,
            workgroup_y: workgroup_y as u16,
            workgroup_z: workgroup_z as u16,
            grid_x,
            grid_y,
            grid_z,
        })
    }
}

#[inline]
pub fn end(whole: gpu_kernel_end) {
    let short = || {
        Some(gpu_short_kernel_end {
            dispatch_id: whole
                .dispatch_id
                .try_into()
                .ok()
                .filter(|_| whole.outcome == ROCTAP_COMPLETED)?,
            start: whole.start,
            duration: whole.end.checked_sub(whole.start)?.try_into().ok()?,
        })
    };
    // SAFETY: neither has texts.
    unsafe {
        match short() {
            Some(short) => record_event(short),
            None => record_event(whole),
        }
    }
}
