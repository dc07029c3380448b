//! Counters, PC sampling and thread trace. The symbols exist so that tools link.

use core::ffi::{CStr, c_char, c_int, c_void};

use crate::{context, names, stage, unproduced};

use super::boundary::*;

macro_rules! not_implemented {
    ($($name:ident($($parameter:ty),*);)*) => {$(
        #[export]
        fn $name($(_: $parameter),*) -> Status {
            Err(ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED)
        }
    )*};
}

not_implemented! {
    rocprofiler_create_counter_config(
        rocprofiler_agent_id_t, *mut rocprofiler_counter_id_t, usize,
        *mut rocprofiler_counter_config_id_t
    );
    rocprofiler_destroy_counter_config(rocprofiler_counter_config_id_t);
    rocprofiler_iterate_counter_dimensions(
        rocprofiler_counter_id_t, rocprofiler_available_dimensions_cb_t, *mut c_void
    );
    rocprofiler_query_counter_instance_count(
        rocprofiler_agent_id_t, rocprofiler_counter_id_t, *mut usize
    );
    rocprofiler_query_record_counter_id(
        rocprofiler_counter_instance_id_t, *mut rocprofiler_counter_id_t
    );
    rocprofiler_query_record_dimension_position(
        rocprofiler_counter_instance_id_t, rocprofiler_counter_dimension_id_t, *mut usize
    );
    rocprofiler_query_counter_info(
        rocprofiler_counter_id_t, rocprofiler_counter_info_version_id_t, *mut c_void
    );
    rocprofiler_iterate_agent_supported_counters(
        rocprofiler_agent_id_t, rocprofiler_available_counters_cb_t, *mut c_void
    );
    rocprofiler_sample_device_counting_service(
        rocprofiler_context_id_t, rocprofiler_user_data_t, rocprofiler_counter_flag_t,
        *mut rocprofiler_counter_record_t, *mut usize
    );
    rocprofiler_query_pc_sampling_agent_configurations(
        rocprofiler_agent_id_t, rocprofiler_available_pc_sampling_configurations_cb_t, *mut c_void
    );
    rocprofiler_load_counter_definition(*const c_char, usize, rocprofiler_counter_flag_t);
    rocprofiler_thread_trace_decoder_create(
        *mut rocprofiler_thread_trace_decoder_id_t, *const c_char
    );
    rocprofiler_thread_trace_decoder_codeobj_load(
        rocprofiler_thread_trace_decoder_id_t, u64, u64, u64, *const c_void, u64
    );
    rocprofiler_thread_trace_decoder_codeobj_unload(rocprofiler_thread_trace_decoder_id_t, u64);
    rocprofiler_trace_decode(
        rocprofiler_thread_trace_decoder_id_t, rocprofiler_thread_trace_decoder_callback_t,
        *mut c_void, u64, *mut c_void
    );
}

/// Each takes a context first, and the kind names it in the warning.
macro_rules! never_delivered {
    ($($name:ident($context:ty, $($parameter:ty),*) => $kind:literal;)*) => {$(
        #[export]
        fn $name(context: $context, $(_: $parameter),*) -> Status {
            stage::configuring()?;
            context::find(context)?;
            unproduced::accept($kind)
        }
    )*};
}

never_delivered! {
    rocprofiler_configure_device_counting_service(
        rocprofiler_context_id_t, rocprofiler_buffer_id_t, rocprofiler_agent_id_t,
        rocprofiler_device_counting_service_cb_t, *mut c_void
    ) => c"COUNTER";
    rocprofiler_configure_buffer_dispatch_counting_service(
        rocprofiler_context_id_t, rocprofiler_buffer_id_t,
        rocprofiler_dispatch_counting_service_cb_t, *mut c_void
    ) => c"COUNTER";
    rocprofiler_configure_callback_dispatch_counting_service(
        rocprofiler_context_id_t, rocprofiler_dispatch_counting_service_cb_t, *mut c_void,
        rocprofiler_dispatch_counting_record_cb_t, *mut c_void
    ) => c"COUNTER";
    rocprofiler_configure_pc_sampling_service(
        rocprofiler_context_id_t, rocprofiler_agent_id_t, rocprofiler_pc_sampling_method_t,
        rocprofiler_pc_sampling_unit_t, u64, rocprofiler_buffer_id_t, c_int
    ) => c"PC_SAMPLING";
    rocprofiler_configure_device_thread_trace_service(
        rocprofiler_context_id_t, rocprofiler_agent_id_t, *mut rocprofiler_thread_trace_parameter_t,
        usize, rocprofiler_thread_trace_shader_data_callback_t, rocprofiler_user_data_t
    ) => c"THREAD_TRACE";
    rocprofiler_configure_dispatch_thread_trace_service(
        rocprofiler_context_id_t, rocprofiler_agent_id_t, *mut rocprofiler_thread_trace_parameter_t,
        usize, rocprofiler_thread_trace_dispatch_callback_t,
        rocprofiler_thread_trace_shader_data_callback_t, *mut c_void
    ) => c"THREAD_TRACE";
}

#[export]
fn rocprofiler_thread_trace_decoder_destroy(_: rocprofiler_thread_trace_decoder_id_t) {}

#[export]
fn rocprofiler_thread_trace_decoder_info_string(
    _: rocprofiler_thread_trace_decoder_id_t,
    _: rocprofiler_thread_trace_decoder_info_t,
) -> Option<&'static CStr> {
    None
}

#[export]
fn rocprofiler_get_pc_sampling_instruction_type_name(
    kind: rocprofiler_pc_sampling_instruction_type_t,
) -> Option<&'static CStr> {
    names::INSTRUCTION_TYPES.name(kind.0)
}

#[export]
fn rocprofiler_get_pc_sampling_instruction_not_issued_reason_name(
    reason: rocprofiler_pc_sampling_instruction_not_issued_reason_t,
) -> Option<&'static CStr> {
    names::STALL_REASONS.name(reason.0)
}
