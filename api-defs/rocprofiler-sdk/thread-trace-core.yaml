format: 1
header: rocprofiler-sdk/experimental/thread-trace/core.h

types:
  rocprofiler_thread_trace_parameter_type_t:
    enum:
      - ROCPROFILER_THREAD_TRACE_PARAMETER_TARGET_CU
      - ROCPROFILER_THREAD_TRACE_PARAMETER_SHADER_ENGINE_MASK
      - ROCPROFILER_THREAD_TRACE_PARAMETER_BUFFER_SIZE
      - ROCPROFILER_THREAD_TRACE_PARAMETER_SIMD_SELECT
      - ROCPROFILER_THREAD_TRACE_PARAMETER_PERFCOUNTERS_CTRL
      - ROCPROFILER_THREAD_TRACE_PARAMETER_PERFCOUNTER
      - ROCPROFILER_THREAD_TRACE_PARAMETER_SERIALIZE_ALL
      - ROCPROFILER_THREAD_TRACE_PARAMETER_LAST
  rocprofiler_thread_trace_parameter_t:
    struct:
      - rocprofiler_thread_trace_parameter_type_t type
      - union:
          - uint64_t value
          - struct:
              - rocprofiler_counter_id_t counter_id
              - {field: uint64_t simd_mask, bits: 4}
              - {field: uint64_t reserved, bits: 60}
  rocprofiler_thread_trace_shader_data_callback_t:
    typedef: "void (*)(rocprofiler_agent_id_t agent, int64_t shader_engine_id, void *data, size_t data_size, rocprofiler_user_data_t userdata)"
