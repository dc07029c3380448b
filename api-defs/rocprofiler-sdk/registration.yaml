format: 1
header: rocprofiler-sdk/registration.h
headers:
  rocprofiler-sdk/registration.h:
    doc: "How a tool is found, initialized and finalized."
    includes:
      - rocprofiler-sdk/defines.h
      - rocprofiler-sdk/fwd.h
    includes_after: [rocprofiler-sdk/details/tool_entry.h]

types:
  rocprofiler_client_id_t:
    doc: Names a tool. The tool may set the name.
    size: 24
    struct:
      - size_t size
      - const char *name
      - const uint32_t handle
  rocprofiler_tool_configure_result_t:
    doc: What a tool returns from rocprofiler_configure. It is copied at once.
    size: 32
    struct:
      - size_t size
      - rocprofiler_tool_initialize_t initialize
      - rocprofiler_tool_finalize_t finalize
      - void *tool_data
  rocprofiler_client_finalize_t:
    doc: Finalizes a tool before the process exits.
    typedef: void (*)(rocprofiler_client_id_t)
  rocprofiler_tool_initialize_t:
    doc: Where a tool creates its contexts and buffers. The result is ignored.
    typedef: "int (*)(rocprofiler_client_finalize_t finalize_func, void *tool_data)"
  rocprofiler_tool_finalize_t:
    doc: "Runs once, after the tool's contexts have stopped and its buffers have been delivered."
    typedef: void (*)(void *tool_data)
  rocprofiler_configure_func_t:
    typedef: "rocprofiler_tool_configure_result_t *(*)(uint32_t version, const char *runtime_version, uint32_t priority, rocprofiler_client_id_t *client_id)"

functions:
  rocprofiler_is_initialized:
    doc: "0 before tools are configured, -1 meanwhile, then 1."
    returns: rocprofiler_status_t
    params: [int *status]
  rocprofiler_is_finalized:
    doc: "0 before tools are finalized, -1 meanwhile, then 1."
    returns: rocprofiler_status_t
    params: [int *status]
  rocprofiler_configure:
    doc: "Defined by a tool, and called when the first runtime starts. It returns null to stay inactive."
    returns: rocprofiler_tool_configure_result_t *
    params:
      - uint32_t version
      - const char *runtime_version
      - uint32_t priority
      - rocprofiler_client_id_t *client_id
  rocprofiler_force_configure:
    doc: "Configures and initializes all tools now, this one first. It works once."
    returns: rocprofiler_status_t
    params: [rocprofiler_configure_func_t configure_func]
