format: 1
header: rocprofiler-sdk/experimental/thread-trace/trace_decoder.h
headers:
  rocprofiler-sdk/experimental/thread-trace/trace_decoder.h:
    doc: Declared so that tools build and link. roctap does not provide this service.

types:
  rocprofiler_thread_trace_decoder_id_t:
    struct:
      - uint64_t handle
  rocprofiler_thread_trace_decoder_callback_t:
    typedef: "void (*)(rocprofiler_thread_trace_decoder_record_type_t record_type_id, void *trace_events, uint64_t trace_size, void *userdata)"

functions:
  rocprofiler_thread_trace_decoder_create:
    returns: rocprofiler_status_t
    params: [rocprofiler_thread_trace_decoder_id_t *handle, const char *path]
  rocprofiler_thread_trace_decoder_destroy:
    params: [rocprofiler_thread_trace_decoder_id_t handle]
  rocprofiler_thread_trace_decoder_codeobj_load:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_thread_trace_decoder_id_t handle
      - uint64_t load_id
      - uint64_t load_addr
      - uint64_t load_size
      - const void *data
      - uint64_t size
  rocprofiler_thread_trace_decoder_codeobj_unload:
    returns: rocprofiler_status_t
    params: [rocprofiler_thread_trace_decoder_id_t handle, uint64_t load_id]
  rocprofiler_trace_decode:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_thread_trace_decoder_id_t handle
      - rocprofiler_thread_trace_decoder_callback_t callback
      - void *data
      - uint64_t size
      - void *userdata
  rocprofiler_thread_trace_decoder_info_string:
    returns: const char *
    params:
      - rocprofiler_thread_trace_decoder_id_t handle
      - rocprofiler_thread_trace_decoder_info_t info
