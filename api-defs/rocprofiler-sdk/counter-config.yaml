format: 1
header: rocprofiler-sdk/counter_config.h
headers:
  rocprofiler-sdk/counter_config.h:
    doc: Declared so that tools build and link. roctap does not provide this service.

functions:
  rocprofiler_create_counter_config:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_counter_id_t *counters_list
      - size_t counters_count
      - rocprofiler_counter_config_id_t *config_id
  rocprofiler_destroy_counter_config:
    returns: rocprofiler_status_t
    params: [rocprofiler_counter_config_id_t config_id]
