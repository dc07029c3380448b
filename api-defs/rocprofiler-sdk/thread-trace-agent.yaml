format: 1
header: rocprofiler-sdk/experimental/thread-trace/agent.h
headers:
  rocprofiler-sdk/experimental/thread-trace/agent.h:
    doc: Declared so that tools build and link. roctap does not provide this service.

functions:
  rocprofiler_configure_device_thread_trace_service:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context_id
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_thread_trace_parameter_t *parameters
      - size_t num_parameters
      - rocprofiler_thread_trace_shader_data_callback_t shader_callback
      - rocprofiler_user_data_t callback_userdata
