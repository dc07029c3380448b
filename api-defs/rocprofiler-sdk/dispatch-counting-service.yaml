format: 1
header: rocprofiler-sdk/dispatch_counting_service.h
headers:
  rocprofiler-sdk/dispatch_counting_service.h:
    doc: Declared so that tools build and link. roctap does not provide this service.

types:
  rocprofiler_dispatch_counting_service_data_t:
    struct:
      - uint64_t size
      - rocprofiler_async_correlation_id_t correlation_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_kernel_dispatch_info_t dispatch_info
  rocprofiler_dispatch_counting_service_record_t:
    struct:
      - uint64_t size
      - uint64_t num_records
      - rocprofiler_async_correlation_id_t correlation_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_kernel_dispatch_info_t dispatch_info
  rocprofiler_dispatch_counting_service_cb_t:
    typedef: "void (*)(rocprofiler_dispatch_counting_service_data_t dispatch_data, rocprofiler_counter_config_id_t *config, rocprofiler_user_data_t *user_data, void *callback_data_args)"
  rocprofiler_dispatch_counting_record_cb_t:
    typedef: "void (*)(rocprofiler_dispatch_counting_service_data_t dispatch_data, rocprofiler_counter_record_t *record_data, size_t record_count, rocprofiler_user_data_t user_data, void *callback_data_args)"

functions:
  rocprofiler_configure_buffer_dispatch_counting_service:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context_id
      - rocprofiler_buffer_id_t buffer_id
      - rocprofiler_dispatch_counting_service_cb_t callback
      - void *callback_data_args
  rocprofiler_configure_callback_dispatch_counting_service:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context_id
      - rocprofiler_dispatch_counting_service_cb_t dispatch_callback
      - void *dispatch_callback_args
      - rocprofiler_dispatch_counting_record_cb_t record_callback
      - void *record_callback_args
