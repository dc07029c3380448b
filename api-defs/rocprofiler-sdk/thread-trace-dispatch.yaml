format: 1
header: rocprofiler-sdk/experimental/thread-trace/dispatch.h
headers:
  rocprofiler-sdk/experimental/thread-trace/dispatch.h:
    doc: Declared so that tools build and link. roctap does not provide this service.

types:
  rocprofiler_thread_trace_control_flags_t:
    enum:
      - ROCPROFILER_THREAD_TRACE_CONTROL_NONE
      - ROCPROFILER_THREAD_TRACE_CONTROL_START_AND_STOP = 3
  rocprofiler_thread_trace_dispatch_callback_t:
    typedef: "rocprofiler_thread_trace_control_flags_t (*)(rocprofiler_agent_id_t agent_id, rocprofiler_queue_id_t queue_id, rocprofiler_async_correlation_id_t correlation_id, rocprofiler_kernel_id_t kernel_id, rocprofiler_dispatch_id_t dispatch_id, void *userdata_config, rocprofiler_user_data_t *userdata_shader)"

functions:
  rocprofiler_configure_dispatch_thread_trace_service:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context_id
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_thread_trace_parameter_t *parameters
      - size_t num_parameters
      - rocprofiler_thread_trace_dispatch_callback_t dispatch_callback
      - rocprofiler_thread_trace_shader_data_callback_t shader_callback
      - void *callback_userdata
