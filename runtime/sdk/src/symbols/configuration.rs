//! Contexts, their services, buffers and external correlation IDs.

use core::ffi::{c_int, c_void};

use crate::buffer::{self, workers};
use crate::{context, external, stage};

use super::boundary::*;

#[export]
unsafe fn rocprofiler_create_context(id: *mut rocprofiler_context_id_t) -> Status {
    // SAFETY: it is read and written.
    let id = unsafe { id.as_mut() }.ok_or(INVALID)?;
    if id.handle != 0 {
        return Err(ROCPROFILER_STATUS_ERROR_CONTEXT_ID_NOT_ZERO);
    }
    *id = context::create()?;
    Ok(())
}

#[export]
fn rocprofiler_start_context(id: rocprofiler_context_id_t) -> Status {
    context::find(id)?.start()
}

#[export]
fn rocprofiler_stop_context(id: rocprofiler_context_id_t) -> Status {
    crate::gpu::settle();
    context::find(id)?.stop()
}

#[export]
unsafe fn rocprofiler_context_is_active(
    id: rocprofiler_context_id_t,
    status: *mut c_int,
) -> Status {
    let active = context::find(id).map(context::Context::is_active);
    // SAFETY: an out-parameter.
    unsafe { put(status, (active == Ok(true)).into()) }.and(active.map(drop))
}

#[export]
unsafe fn rocprofiler_context_is_valid(id: rocprofiler_context_id_t, status: *mut c_int) -> Status {
    let found = context::find(id).map(drop);
    // SAFETY: an out-parameter.
    unsafe { put(status, found.is_ok().into()) }.and(found)
}

#[export]
unsafe fn rocprofiler_configure_callback_tracing_service(
    id: rocprofiler_context_id_t,
    kind: rocprofiler_callback_tracing_kind_t,
    operations: *const rocprofiler_tracing_operation_t,
    count: usize,
    callback: rocprofiler_callback_tracing_cb_t,
    data: *mut c_void,
) -> Status {
    stage::configuring()?;
    // SAFETY: an array and its length.
    let operations = unsafe { list(operations, count) };
    context::find(id)?.add_callback(kind, operations?, callback, ToolData(data))
}

#[export]
unsafe fn rocprofiler_configure_buffer_tracing_service(
    id: rocprofiler_context_id_t,
    kind: rocprofiler_buffer_tracing_kind_t,
    operations: *const rocprofiler_tracing_operation_t,
    count: usize,
    buffer: rocprofiler_buffer_id_t,
) -> Status {
    stage::configuring()?;
    // SAFETY: an array and its length.
    let operations = unsafe { list(operations, count) };
    context::find(id)?.add_buffer(kind, operations?, buffer)
}

#[export]
unsafe fn rocprofiler_create_buffer(
    context: rocprofiler_context_id_t,
    size: usize,
    watermark: usize,
    policy: rocprofiler_buffer_policy_t,
    callback: rocprofiler_buffer_tracing_cb_t,
    data: *mut c_void,
    id: *mut rocprofiler_buffer_id_t,
) -> Status {
    stage::configuring()?;
    // SAFETY: it is read and written.
    let id = unsafe { id.as_mut() }.ok_or(INVALID)?;
    if buffer::find(*id).is_ok() {
        return Err(ROCPROFILER_STATUS_ERROR_SERVICE_ALREADY_CONFIGURED);
    }
    let data = ToolData(data);
    *id = buffer::create(buffer::Settings {
        context,
        size,
        watermark,
        policy,
        callback,
        data,
    })?;
    Ok(())
}

#[export(calls_back)]
fn rocprofiler_flush_buffer(id: rocprofiler_buffer_id_t) -> Status {
    if stage::finalization() > 0 {
        return Err(ROCPROFILER_STATUS_ERROR_FINALIZED);
    }
    crate::gpu::settle();
    buffer::find(id)?.flush()
}

#[export(calls_back)]
fn rocprofiler_destroy_buffer(id: rocprofiler_buffer_id_t) -> Status {
    crate::gpu::settle();
    buffer::find(id)?.destroy()
}

#[export(calls_back)]
unsafe fn rocprofiler_create_callback_thread(thread: *mut rocprofiler_callback_thread_t) -> Status {
    if thread.is_null() {
        return Err(INVALID);
    }
    // SAFETY: an out-parameter.
    unsafe { put(thread, workers::create()?) }
}

#[export]
fn rocprofiler_assign_callback_thread(
    buffer: rocprofiler_buffer_id_t,
    thread: rocprofiler_callback_thread_t,
) -> Status {
    workers::assign(buffer, thread)
}

#[export]
unsafe fn rocprofiler_configure_external_correlation_id_request_service(
    id: rocprofiler_context_id_t,
    kinds: *const rocprofiler_external_correlation_id_request_kind_t,
    count: usize,
    callback: rocprofiler_external_correlation_id_request_cb_t,
    data: *mut c_void,
) -> Status {
    let context = context::find(id)?;
    if !kinds.is_null() && count == 0 {
        return Err(INVALID);
    }
    // SAFETY: an array and its length.
    context.add_request(unsafe { list(kinds, count) }?, callback, ToolData(data))
}

#[export]
unsafe fn rocprofiler_push_external_correlation_id(
    id: rocprofiler_context_id_t,
    thread: rocprofiler_thread_id_t,
    value: rocprofiler_user_data_t,
) -> Status {
    // SAFETY: any bits are a valid `value`.
    external::push(id, thread, unsafe { value.value })
}

#[export]
unsafe fn rocprofiler_pop_external_correlation_id(
    id: rocprofiler_context_id_t,
    thread: rocprofiler_thread_id_t,
    popped: *mut rocprofiler_user_data_t,
) -> Status {
    let value = external::pop(id, thread)?;
    // SAFETY: an out-parameter.
    unsafe { offer(popped, rocprofiler_user_data_t { value }) };
    Ok(())
}
