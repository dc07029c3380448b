format: 1
header: rocprofiler-sdk/experimental/counters.h
headers:
  rocprofiler-sdk/experimental/counters.h:
    doc: Declared so that tools build and link. roctap does not provide this service.

functions:
  rocprofiler_load_counter_definition:
    returns: rocprofiler_status_t
    params: [const char *yaml, size_t size, rocprofiler_counter_flag_t flags]
