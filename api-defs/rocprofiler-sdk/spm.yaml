format: 1
header: rocprofiler-sdk/spm.h
headers:
  rocprofiler-sdk/spm.h:
    doc: Declared so that tools build and link. roctap does not provide this service.

functions:
  rocprofiler_configure_spm_service:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context_id
      - rocprofiler_buffer_id_t buffer_id
      - rocprofiler_counter_config_id_t counter_config
      - uint64_t interval
