//! The kind `HIP_STREAM`, and the host functions that `CODE_OBJECT` reports beside kernels.

use core::ffi::CStr;
use std::collections::BTreeMap;

use roctap_generated::hip::args::__hipRegisterFunction;

use super::texts::keep;
use super::{address, listeners, notify};
use crate::abi::*;
use crate::domain::HIP_STREAM;
use crate::event::Event;
use crate::sync::PerProcess;
use roctap_gpu::{Counter, Kind, Stream};

pub type HostData = rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t;

struct HostFunction(HostData);

// SAFETY: its pointers are only passed on.
unsafe impl Send for HostFunction {}

/// By the kernel's mangled name.
static HOST_FUNCTIONS: PerProcess<BTreeMap<&'static [u8], HostFunction>> = PerProcess::new();
static HOST_FUNCTION_IDS: Counter = Counter::new();

pub fn begin(operation: rocprofiler_hip_stream_operation_t) -> Option<Event> {
    listeners(Kind::Streams, operation.0)
        .map(|contexts| Event::uncorrelated(&HIP_STREAM, operation.0, contexts))
}

pub fn tell(event: &mut Event, phase: rocprofiler_callback_phase_t, stream: Stream) {
    type Data = rocprofiler_callback_tracing_hip_stream_data_t;
    let data = Data {
        size: size_of::<Data>() as u64,
        stream_id: rocprofiler_stream_id_t { handle: stream.id },
        stream_value: address(stream.handle as u64),
    };
    // SAFETY: it is the kind's callback data.
    unsafe { notify(event, phase, data) }
}

/// # Safety
/// The arguments are the program's.
pub unsafe fn register(call: &__hipRegisterFunction) {
    if call.deviceFunction.is_null() {
        return;
    }
    // SAFETY: each pointer is null, or leads to a name, three numbers or one.
    let (name, data) = unsafe {
        let three = |from: *const rocprofiler_dim3_t| from.as_ref().copied().unwrap_or_default();
        let name = keep(CStr::from_ptr(call.deviceFunction));
        let data = HostData {
            size: size_of::<HostData>() as u64,
            host_function_id: HOST_FUNCTION_IDS.next(),
            host_function: address(call.hostFunction as u64),
            modules: address(call.modules as u64),
            device_function: name.as_ptr(),
            thread_limit: call.threadLimit,
            thread_ids: three(call.tid.cast()),
            block_ids: three(call.bid.cast()),
            block_dims: three(call.blockDim.cast()),
            grid_dims: three(call.gridDim.cast()),
            workgroup_size: call.wSize.as_ref().map_or(0, |&size| size as u64),
            ..Default::default()
        };
        (name, data)
    };
    HOST_FUNCTIONS
        .lock()
        .insert(name.to_bytes(), HostFunction(data));
}

/// Without the IDs of its kernel and code object.
pub fn host_function(kernel_name: &CStr) -> Option<HostData> {
    let name = kernel_name.to_bytes().strip_suffix(b".kd")?;
    HOST_FUNCTIONS.lock().get(name).map(|function| function.0)
}
