format: 1
header: rocprofiler-sdk/marker/api_args.h

types:
  rocprofiler_marker_api_args_t:
    doc: roctap does not trace this library, so only the size is kept.
    union:
      - uint64_t reserved[2]
  rocprofiler_marker_api_retval_t:
    doc: roctap does not trace this library, so only the size is kept.
    union:
      - uint64_t reserved[1]
