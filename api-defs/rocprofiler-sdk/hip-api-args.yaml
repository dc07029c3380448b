format: 1
header: rocprofiler-sdk/hip/api_args.h

types:
  rocprofiler_hip_api_args_t:
    doc: roctap does not trace this library, so only the size is kept.
    union:
      - uint64_t reserved[11]
  rocprofiler_hip_api_retval_t:
    doc: roctap does not trace this library, so only the size is kept.
    union:
      - uint64_t reserved[3]
