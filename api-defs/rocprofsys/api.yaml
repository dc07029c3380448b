# yaml-language-server: $schema=../schema.json
# How roctap's two rocprofiler-systems libraries reach the recorder, and what it records of them.
format: 1

api:
  report: marker_api
  group: runtime

flags:
  - {name: marker-trace}

tables:
  RocprofsysCalls:
    id: 0
    domain: ROCPROFSYS_CALL_API
    # A trace shows these as the regions and marks of RocprofsysRegions.
    selectable: false
    struct: rocprofsys_call_table_t
    prefix: size
    operations: {rocprofsys_push_category_region: 0, rocprofsys_pop_category_region: 1, rocprofsys_annotated_progress: 2}
    layouts:
      - slots: {rocprofsys_push_category_region: 8, rocprofsys_pop_category_region: 16, rocprofsys_annotated_progress: 24}
  RocprofsysControl:
    id: 1
    domain: ROCPROFSYS_CONTROL_API
    struct: rocprofsys_control_table_t
    prefix: size
    operations:
      rocprofsys_user_start_trace: 0
      rocprofsys_user_stop_trace: 1
      rocprofsys_user_start_thread_trace: 2
      rocprofsys_user_stop_thread_trace: 3
    layouts:
      - slots:
          rocprofsys_user_start_trace: 8
          rocprofsys_user_stop_trace: 16
          rocprofsys_user_start_thread_trace: 24
          rocprofsys_user_stop_thread_trace: 32
  RocprofsysRegions:
    id: 2
    domain: ROCPROFSYS_REGION_API
    operations: {rocprofsys_region: 0, rocprofsys_mark: 1}

functions:
  rocprofsys_region:
    doc: From a push to its pop.
    params: [const char *message, rocprofsys_category_t category]
    text: [message]
    style: scope
  rocprofsys_mark:
    doc: A progress point.
    params: [const char *message]
    text: [message]
