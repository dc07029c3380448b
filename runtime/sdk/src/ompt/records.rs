//! OpenMP's buffer records.

use roctap_generated::ompt::types::*;

use crate::abi::*;
use crate::event::{CallRecord, Event};
use crate::thread::Thread;

/// `rocprofiler_buffer_tracing_ompt_record_t`, as the common record and what follows it.
#[repr(C)]
#[derive(Clone, Copy)]
struct Record(CallRecord, Detail);

const _: () = assert!(size_of::<Record>() == size_of::<rocprofiler_buffer_tracing_ompt_record_t>());

#[repr(C)]
#[derive(Clone, Copy)]
pub union Detail {
    target: rocprofiler_buffer_tracing_ompt_target_t,
    data_op: rocprofiler_buffer_tracing_ompt_target_data_op_t,
    kernel: rocprofiler_buffer_tracing_ompt_target_kernel_t,
    reserved: [u64; 5],
}

impl Detail {
    pub const NONE: Self = Self { reserved: [0; 5] };

    /// The IDs in it are whatever a tool's callback has put in the cells.
    ///
    /// # Safety
    /// `arguments` are those of the operation `id`, with tools' cells.
    pub unsafe fn of(
        id: rocprofiler_ompt_operation_t,
        arguments: &rocprofiler_ompt_args_t,
    ) -> Self {
        let mut detail = Self::NONE;
        // SAFETY: the caller passes this operation's arguments, whose cells are null or ours.
        unsafe {
            let value = |cell: *mut ompt_data_t| cell.as_ref().map_or(0, |cell| cell.value);
            if id == ROCPROFILER_OMPT_ID_target_emi {
                let given = arguments.target_emi;
                detail.target = rocprofiler_buffer_tracing_ompt_target_t {
                    kind: given.kind.0 as i32,
                    device_num: given.device_num,
                    task_id: value(given.task_data),
                    target_id: value(given.target_data),
                    codeptr_ra: given.codeptr_ra,
                };
            } else if id == ROCPROFILER_OMPT_ID_target_data_op_emi {
                let given = arguments.target_data_op_emi;
                detail.data_op = rocprofiler_buffer_tracing_ompt_target_data_op_t {
                    host_op_id: value(given.host_op_id.cast()),
                    optype: given.optype.0 as i32,
                    src_device_num: given.src_device_num,
                    dst_device_num: given.dest_device_num,
                    reserved: 0,
                    bytes: given.bytes as u64,
                    codeptr_ra: given.codeptr_ra,
                };
            } else if id == ROCPROFILER_OMPT_ID_target_submit_emi {
                let given = arguments.target_submit_emi;
                detail.kernel = rocprofiler_buffer_tracing_ompt_target_kernel_t {
                    host_op_id: value(given.host_op_id.cast()),
                    device_num: 0,
                    requested_num_teams: given.requested_num_teams,
                };
            }
        }
        detail
    }
}

pub fn record(thread: &Thread, event: &Event, end: u64, detail: Detail) {
    let kind = ROCPROFILER_BUFFER_TRACING_OMPT;
    // SAFETY: it is this kind's record.
    unsafe {
        event.write(thread, kind, |id| {
            Record(event.call_record::<Record>(kind, id, end), detail)
        })
    };
}
