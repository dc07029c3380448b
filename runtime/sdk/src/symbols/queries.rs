//! Versions, time, agents, names and arguments.

use core::ffi::{CStr, c_char, c_int, c_void};
use core::mem::offset_of;
use core::ops::ControlFlow;

use crate::domain::{self, Domain};
use crate::event::CallRecord;
use crate::names::{self, Names};
use crate::{agents, arguments, extended, thread, tools};

use super::boundary::*;

#[export]
unsafe fn rocprofiler_get_version(major: *mut u32, minor: *mut u32, patch: *mut u32) -> Status {
    // SAFETY: out-parameters.
    unsafe {
        offer(major, tools::VERSION.major);
        offer(minor, tools::VERSION.minor);
        offer(patch, tools::VERSION.patch);
    }
    Ok(())
}

#[export]
unsafe fn rocprofiler_get_version_triplet(version: *mut rocprofiler_version_triplet_t) -> Status {
    // SAFETY: an out-parameter.
    unsafe { put(version, tools::VERSION) }
}

#[export]
unsafe fn rocprofiler_get_timestamp(now: *mut rocprofiler_timestamp_t) -> Status {
    // SAFETY: an out-parameter.
    unsafe { put(now, thread::now()) }
}

#[export]
unsafe fn rocprofiler_get_thread_id(id: *mut rocprofiler_thread_id_t) -> Status {
    // SAFETY: an out-parameter.
    unsafe { put(id, thread::kernel_id()) }
}

#[export]
fn rocprofiler_get_status_name(status: rocprofiler_status_t) -> Option<&'static CStr> {
    names::STATUSES.name(status.0)
}

#[export]
fn rocprofiler_get_status_string(status: rocprofiler_status_t) -> Option<&'static CStr> {
    names::explain(status)
}

#[export(calls_back)]
unsafe fn rocprofiler_query_available_agents(
    version: rocprofiler_agent_version_t,
    callback: rocprofiler_query_available_agents_cb_t,
    agent_size: usize,
    data: *mut c_void,
) -> Status {
    let callback = callback
        .filter(|_| version == ROCPROFILER_AGENT_INFO_VERSION_0)
        .ok_or(INVALID)?;
    if agent_size > size_of::<agents::Agent>() {
        return Err(ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_ABI);
    }
    let mut all: Vec<_> = agents::all()
        .iter()
        .map(|agent| (&raw const *agent).cast())
        .collect();
    // SAFETY: the tool gave the function for this.
    match unsafe { callback(version, all.as_mut_ptr(), all.len(), data) } {
        ROCPROFILER_STATUS_SUCCESS => Ok(()),
        error => Err(error),
    }
}

/// Gives a name and its length, or null and 0 with the status `missing`.
///
/// # Safety
/// The pointers are null or writable.
unsafe fn answer(
    found: Option<&CStr>,
    missing: rocprofiler_status_t,
    name: *mut *const c_char,
    length: *mut u64,
) -> Status {
    // SAFETY: each is null or an out-parameter of the tool's.
    unsafe {
        offer(name, found.map_or(core::ptr::null(), CStr::as_ptr));
        offer(length, found.map_or(0, CStr::count_bytes) as u64);
    }
    found.map(drop).ok_or(missing)
}

macro_rules! kind_names {
    ($($function:ident($kind:ty) => $name:expr,)*) => {$(
        #[export]
        unsafe fn $function(kind: $kind, name: *mut *const c_char, length: *mut u64) -> Status {
            // SAFETY: out-parameters.
            unsafe { answer(($name)(kind.0), ROCPROFILER_STATUS_ERROR_KIND_NOT_FOUND, name, length) }
        }
    )*};
}

kind_names! {
    rocprofiler_query_callback_tracing_kind_name(rocprofiler_callback_tracing_kind_t)
        => |kind| names::CALLBACK_KINDS.name(kind),
    rocprofiler_query_buffer_tracing_kind_name(rocprofiler_buffer_tracing_kind_t)
        => |kind| names::BUFFER_KINDS.name(kind),
    rocprofiler_query_external_correlation_id_request_kind_name(
        rocprofiler_external_correlation_id_request_kind_t
    ) => |kind| names::REQUEST_KINDS.name(kind),
    rocprofiler_query_intercept_table_name(rocprofiler_intercept_table_t) => names::intercept_table,
}

/// Calls `visit` with each number until it answers other than 0.
fn walk(mut numbers: impl Iterator<Item = u32>, mut visit: impl FnMut(u32) -> c_int) -> Status {
    numbers.find(|&number| visit(number) != 0);
    Ok(())
}

/// The queries that callback kinds and buffer kinds have alike.
macro_rules! kind_queries {
    ($kind:ident, $kinds:expr, $domain:path, $operation_name:ident,
     $each_kind:ident($kind_callback:ty), $each_operation:ident($operation_callback:ty)) => {
        #[export]
        unsafe fn $operation_name(
            kind: $kind,
            operation: rocprofiler_tracing_operation_t,
            name: *mut *const c_char,
            length: *mut u64,
        ) -> Status {
            let unknown = if kind.0 == 0 {
                INVALID
            } else {
                ROCPROFILER_STATUS_ERROR_KIND_NOT_FOUND
            };
            let found = operations($domain(kind).ok_or(unknown)?)?.name(operation as u32);
            // SAFETY: out-parameters.
            unsafe {
                answer(
                    found,
                    ROCPROFILER_STATUS_ERROR_OPERATION_NOT_FOUND,
                    name,
                    length,
                )
            }
        }

        #[export(calls_back)]
        unsafe fn $each_kind(callback: $kind_callback, data: *mut c_void) -> Status {
            let callback = callback.ok_or(INVALID)?;
            // SAFETY: the tool gave the function for this.
            walk($kinds.numbers(), |kind| unsafe {
                callback($kind(kind), data)
            })
        }

        #[export(calls_back)]
        unsafe fn $each_operation(
            kind: $kind,
            callback: $operation_callback,
            data: *mut c_void,
        ) -> Status {
            let is_bound = kind.0 == 0 || kind.0 == $kinds.count;
            let callback = callback.filter(|_| !is_bound).ok_or(INVALID)?;
            let Some(domain) = $domain(kind) else {
                return Ok(());
            };
            // SAFETY: the tool gave the function for this.
            walk(operations(domain)?.numbers(), |id| unsafe {
                callback(kind, id as i32, data)
            })
        }
    };
}

fn operations(domain: &Domain) -> Status<Names> {
    domain
        .operations
        .ok_or(ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED)
}

kind_queries!(
    rocprofiler_callback_tracing_kind_t,
    names::CALLBACK_KINDS,
    domain::of_callback,
    rocprofiler_query_callback_tracing_kind_operation_name,
    rocprofiler_iterate_callback_tracing_kinds(rocprofiler_callback_tracing_kind_cb_t),
    rocprofiler_iterate_callback_tracing_kind_operations(
        rocprofiler_callback_tracing_kind_operation_cb_t
    )
);

kind_queries!(
    rocprofiler_buffer_tracing_kind_t,
    names::BUFFER_KINDS,
    domain::of_buffer,
    rocprofiler_query_buffer_tracing_kind_operation_name,
    rocprofiler_iterate_buffer_tracing_kinds(rocprofiler_buffer_tracing_kind_cb_t),
    rocprofiler_iterate_buffer_tracing_kind_operations(
        rocprofiler_buffer_tracing_kind_operation_cb_t
    )
);

#[export(calls_back)]
unsafe fn rocprofiler_iterate_callback_tracing_kind_operation_args(
    record: rocprofiler_callback_tracing_record_t,
    callback: rocprofiler_callback_tracing_operation_args_cb_t,
    max_dereferences: i32,
    data: *mut c_void,
) -> Status {
    let callback = callback
        .filter(|_| !record.payload.is_null())
        .ok_or(INVALID)?;
    let domain = domain::of_callback(record.kind).ok_or(INVALID)?;
    // SAFETY: the record is one that the SDK passed to the tool, which gave the function for this.
    unsafe {
        let start = record.payload.byte_add(size_of::<u64>());
        arguments::each(
            domain,
            record.operation as u32,
            start,
            (
                max_dereferences,
                record.phase == ROCPROFILER_CALLBACK_PHASE_EXIT,
            ),
            |argument| {
                let answer = callback(
                    record.kind,
                    record.operation,
                    argument.number,
                    argument.address,
                    argument.indirection,
                    argument.type_name.as_ptr(),
                    argument.name.as_ptr(),
                    argument.text.as_ptr(),
                    argument.dereferences,
                    data,
                );
                if answer == 0 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        )
    }
}

/// Only the `_EXT` kinds' records hold arguments. What those point to may be gone, so no
/// pointer is followed.
#[export(calls_back)]
unsafe fn rocprofiler_iterate_buffer_tracing_record_args(
    record: rocprofiler_record_header_t,
    callback: rocprofiler_buffer_tracing_operation_args_cb_t,
    data: *mut c_void,
) -> Status {
    // SAFETY: any bits are a valid kind.
    let kind = rocprofiler_buffer_tracing_kind_t(unsafe { record.anon0.anon0.kind });
    let (callback, domain) = callback.zip(domain::of_buffer(kind)).ok_or(INVALID)?;
    if kind != domain.extended || !domain.produced {
        return Err(ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED);
    }
    // SAFETY: the record is one that the SDK passed to the tool, which gave the function for this.
    unsafe {
        let start = record
            .payload
            .wrapping_byte_add(offset_of!(extended::Record, data));
        let record = record
            .payload
            .cast::<CallRecord>()
            .as_ref()
            .ok_or(INVALID)?;
        arguments::each(
            domain,
            record.operation as u32,
            start,
            (0, true),
            |argument| {
                let answer = callback(
                    kind,
                    record.operation,
                    argument.number,
                    argument.address,
                    argument.indirection,
                    argument.type_name.as_ptr(),
                    argument.name.as_ptr(),
                    argument.text.as_ptr(),
                    data,
                );
                if answer == 0 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        )
    }
}
