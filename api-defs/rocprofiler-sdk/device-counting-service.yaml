format: 1
header: rocprofiler-sdk/device_counting_service.h
headers:
  rocprofiler-sdk/device_counting_service.h:
    doc: Declared so that tools build and link. roctap does not provide this service.

types:
  rocprofiler_device_counting_agent_cb_t:
    typedef: "rocprofiler_status_t (*)(rocprofiler_context_id_t context_id, rocprofiler_counter_config_id_t config_id)"
  rocprofiler_device_counting_service_cb_t:
    typedef: "void (*)(rocprofiler_context_id_t context_id, rocprofiler_agent_id_t agent_id, rocprofiler_device_counting_agent_cb_t set_config, void *user_data)"
  rocprofiler_agent_set_profile_callback_t:
    typedef: rocprofiler_device_counting_agent_cb_t

functions:
  rocprofiler_configure_device_counting_service:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context_id
      - rocprofiler_buffer_id_t buffer_id
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_device_counting_service_cb_t cb
      - void *user_data
  rocprofiler_sample_device_counting_service:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context_id
      - rocprofiler_user_data_t user_data
      - rocprofiler_counter_flag_t flags
      - rocprofiler_counter_record_t *output_records
      - size_t *rec_count
