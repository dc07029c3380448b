format: 1
header: rocprofiler-sdk/external_correlation.h
headers:
  rocprofiler-sdk/external_correlation.h:
    doc: IDs by which a tool ties events to work of its own.

types:
  rocprofiler_external_correlation_id_request_kind_t:
    enum:
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_NONE
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_HSA_CORE_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_HSA_AMD_EXT_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_HSA_IMAGE_EXT_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_HSA_FINALIZE_EXT_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_HIP_RUNTIME_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_HIP_COMPILER_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_MARKER_CORE_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_MARKER_CONTROL_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_MARKER_NAME_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_MEMORY_COPY
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_KERNEL_DISPATCH
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_SCRATCH_MEMORY
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_RCCL_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_OMPT
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_MEMORY_ALLOCATION
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_ROCDECODE_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_ROCJPEG_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_MARKER_CORE_RANGE_API
      - ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_LAST
  rocprofiler_external_correlation_id_request_cb_t:
    doc: "Supplies an event's external ID. With a result other than 0, the pushed ID is used."
    typedef: "int (*)(rocprofiler_thread_id_t thread_id, rocprofiler_context_id_t context_id, rocprofiler_external_correlation_id_request_kind_t kind, rocprofiler_tracing_operation_t operation, uint64_t internal_corr_id_value, rocprofiler_user_data_t *external_corr_id_value, void *data)"

functions:
  rocprofiler_configure_external_correlation_id_request_service:
    doc: "Asks the tool for each event's external ID, just before the event. No kinds stand for all."
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context_id
      - const rocprofiler_external_correlation_id_request_kind_t *kinds
      - size_t kinds_count
      - rocprofiler_external_correlation_id_request_cb_t callback
      - void *callback_args
  rocprofiler_query_external_correlation_id_request_kind_name:
    doc: "A kind's name and its length. Either pointer may be null."
    returns: rocprofiler_status_t
    params:
      - rocprofiler_external_correlation_id_request_kind_t kind
      - const char **name
      - uint64_t *name_len
  rocprofiler_push_external_correlation_id:
    doc: "Sets the external ID of a thread's events in one context. A thread with none uses the main thread's."
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context
      - rocprofiler_thread_id_t tid
      - rocprofiler_user_data_t external_correlation_id
  rocprofiler_pop_external_correlation_id:
    doc: "Undoes the last push, and gives its value, or 0. The pointer may be null."
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context
      - rocprofiler_thread_id_t tid
      - rocprofiler_user_data_t *external_correlation_id
