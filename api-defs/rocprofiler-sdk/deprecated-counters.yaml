format: 1
header: rocprofiler-sdk/deprecated/counters.h
headers:
  rocprofiler-sdk/deprecated/counters.h:
    doc: Declared so that tools build and link. roctap does not provide this service.

types:
  rocprofiler_available_dimensions_cb_t:
    typedef: "rocprofiler_status_t (*)(rocprofiler_counter_id_t id, const rocprofiler_counter_record_dimension_info_t *dim_info, size_t num_dims, void *user_data)"

functions:
  rocprofiler_iterate_counter_dimensions:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_counter_id_t id
      - rocprofiler_available_dimensions_cb_t info_cb
      - void *user_data
  rocprofiler_query_counter_instance_count:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_counter_id_t counter_id
      - size_t *instance_count
