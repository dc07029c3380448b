format: 1
header: rocprofiler-sdk/ompt.h
headers:
  rocprofiler-sdk/ompt.h:
    doc: "OpenMP's tool interface."
    includes:
      - rocprofiler-sdk/defines.h
      - rocprofiler-sdk/fwd.h
      - rocprofiler-sdk/ompt/api_args.h
      - rocprofiler-sdk/ompt/api_id.h
      - rocprofiler-sdk/ompt/omp-tools.h

functions:
  rocprofiler_ompt_is_initialized:
    doc: "0 until OpenMP has initialized the SDK as its tool, -1 meanwhile, then 1."
    returns: rocprofiler_status_t
    params: [int *status]
  rocprofiler_ompt_is_finalized:
    doc: "0 until OpenMP has finalized the SDK as its tool, then 1."
    returns: rocprofiler_status_t
    params: [int *status]
  rocprofiler_ompt_start_tool:
    doc: "What a tool's own ompt_start_tool returns to leave OpenMP to the SDK."
    returns: ompt_start_tool_result_t *
    params: [unsigned int omp_version, const char *runtime_version]
