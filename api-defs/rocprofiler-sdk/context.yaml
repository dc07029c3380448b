format: 1
header: rocprofiler-sdk/context.h
headers:
  rocprofiler-sdk/context.h:
    doc: "Contexts, which start and stop a set of services."

functions:
  rocprofiler_create_context:
    doc: Makes a stopped context. The handle must be 0 beforehand. Only while tools initialize.
    returns: rocprofiler_status_t
    params: [rocprofiler_context_id_t *context_id]
  rocprofiler_start_context:
    doc: "Lets a context's services receive events."
    returns: rocprofiler_status_t
    params: [rocprofiler_context_id_t context_id]
  rocprofiler_stop_context:
    doc: Stops new events. Calls in flight are still reported.
    returns: rocprofiler_status_t
    params: [rocprofiler_context_id_t context_id]
  rocprofiler_context_is_active:
    doc: "1 if the context is started, else 0."
    returns: rocprofiler_status_t
    params: [rocprofiler_context_id_t context_id, int *status]
  rocprofiler_context_is_valid:
    doc: "1 if the context exists, else 0."
    returns: rocprofiler_status_t
    params: [rocprofiler_context_id_t context_id, int *status]
