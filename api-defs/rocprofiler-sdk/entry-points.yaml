# Exports that runtimes call. No header declares them.
format: 1

functions:
  rocprofiler_set_api_table:
    doc: "Receives a runtime's tables from rocprofiler-register."
    returns: int
    params:
      - const char *name
      - uint64_t lib_version
      - uint64_t lib_instance
      - void **tables
      - uint64_t num_tables
  ompt_start_tool:
    doc: "What a tool's own ompt_start_tool returns to leave OpenMP to the SDK."
    returns: ompt_start_tool_result_t *
    params: [unsigned int omp_version, const char *runtime_version]
  OnLoad:
    doc: Receives ROCr's root table when it starts.
    returns: bool
    params: [void *table, uint64_t version, uint64_t failed_count, const char *const *failed_names]
  OnUnload:
    doc: Says that ROCr is shutting down.
