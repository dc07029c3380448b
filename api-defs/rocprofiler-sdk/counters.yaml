format: 1
header: rocprofiler-sdk/counters.h
headers:
  rocprofiler-sdk/counters.h:
    doc: Declared so that tools build and link. roctap does not provide this service.
    includes:
      - rocprofiler-sdk/defines.h
      - rocprofiler-sdk/fwd.h
      - rocprofiler-sdk/agent.h
      - rocprofiler-sdk/deprecated/counters.h

types:
  rocprofiler_counter_info_v0_t:
    struct:
      - rocprofiler_counter_id_t id
      - const char *name
      - const char *description
      - const char *block
      - const char *expression
      - {field: uint8_t is_constant, bits: 1}
      - {field: uint8_t is_derived, bits: 1}
      - {field: uint8_t reserved, bits: 6}
  rocprofiler_counter_dimension_info_t:
    struct:
      - uint64_t size
      - const char *dimension_name
      - size_t index
  rocprofiler_counter_record_dimension_instance_info_t:
    struct:
      - uint64_t size
      - rocprofiler_counter_instance_id_t instance_id
      - uint64_t counter_id
      - uint64_t dimensions_count
      - const rocprofiler_counter_dimension_info_t **dimensions
  rocprofiler_counter_info_v1_t:
    struct:
      - uint64_t size
      - rocprofiler_counter_id_t id
      - const char *name
      - const char *description
      - const char *block
      - const char *expression
      - {field: uint8_t is_constant, bits: 1}
      - {field: uint8_t is_derived, bits: 1}
      - {field: uint8_t reserved, bits: 6}
      - uint64_t dimensions_count
      - const rocprofiler_counter_record_dimension_info_t **dimensions
      - uint64_t dimensions_instances_count
      - const rocprofiler_counter_record_dimension_instance_info_t **dimensions_instances
  rocprofiler_available_counters_cb_t:
    typedef: "rocprofiler_status_t (*)(rocprofiler_agent_id_t agent_id, rocprofiler_counter_id_t *counters, size_t num_counters, void *user_data)"

functions:
  rocprofiler_query_record_counter_id:
    returns: rocprofiler_status_t
    params: [rocprofiler_counter_instance_id_t id, rocprofiler_counter_id_t *counter_id]
  rocprofiler_query_record_dimension_position:
    returns: rocprofiler_status_t
    params: [rocprofiler_counter_instance_id_t id, rocprofiler_counter_dimension_id_t dim, size_t *pos]
  rocprofiler_query_counter_info:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_counter_id_t counter_id
      - rocprofiler_counter_info_version_id_t version
      - void *info
  rocprofiler_iterate_agent_supported_counters:
    returns: rocprofiler_status_t
    params: [rocprofiler_agent_id_t agent_id, rocprofiler_available_counters_cb_t cb, void *user_data]
  rocprofiler_create_counter:
    returns: rocprofiler_status_t
    params:
      - const char *name
      - size_t name_len
      - const char *expr
      - size_t expr_len
      - const char *description
      - size_t description_len
      - rocprofiler_agent_id_t agent
      - rocprofiler_counter_id_t *counter_id
