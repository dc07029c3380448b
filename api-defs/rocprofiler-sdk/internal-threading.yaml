format: 1
header: rocprofiler-sdk/internal_threading.h
headers:
  rocprofiler-sdk/internal_threading.h:
    doc: The threads that the SDK starts.

types:
  rocprofiler_callback_thread_t:
    size: 8
    struct:
      - uint64_t handle
  rocprofiler_internal_thread_library_cb_t:
    typedef: "void (*)(rocprofiler_runtime_library_t, void *)"

functions:
  rocprofiler_at_internal_thread_create:
    doc: Calls back before and after each thread that the SDK starts.
    returns: rocprofiler_status_t
    params:
      - rocprofiler_internal_thread_library_cb_t precreate
      - rocprofiler_internal_thread_library_cb_t postcreate
      - int libs
      - void *data
  rocprofiler_create_callback_thread:
    doc: Starts another thread for buffer callbacks. Only until tools have initialized.
    returns: rocprofiler_status_t
    params: [rocprofiler_callback_thread_t *cb_thread_id]
  rocprofiler_assign_callback_thread:
    doc: "Chooses the thread that runs a buffer's callback. Only until tools have initialized."
    returns: rocprofiler_status_t
    params: [rocprofiler_buffer_id_t buffer_id, rocprofiler_callback_thread_t cb_thread_id]
