# yaml-language-server: $schema=../schema.json
# ROCTx, as profilers see it.
format: 1

api:
  report: marker_api
  group: runtime
  sdk_name: marker

flags:
  - {name: marker-trace, help: ROCTx markers and rocprofiler-systems regions}

sdk_runtimes:
  roctx:
    initialization: ROCPROFILER_RUNTIME_INITIALIZATION_MARKER
    tables:
      - {kind: ROCPROFILER_MARKER_CORE_TABLE, name: MARKER (ROCTx)}
      - {kind: ROCPROFILER_MARKER_CONTROL_TABLE, name: MARKER (ROCTx Control)}
      - {kind: ROCPROFILER_MARKER_NAME_TABLE, name: MARKER (ROCTx Name)}

headers:
  rocprofiler-sdk-roctx/api_trace.h:
    doc: The function tables that ROCTx hands to a profiler.
    includes: [rocprofiler-sdk-roctx/version.h]

tables:
  RoctxCore:
    id: 0
    domain: MARKER_CORE_API
    # A trace shows these as the marks and ranges of RoctxCoreRange.
    selectable: false
    struct: roctxCoreApiTable_t
    header: rocprofiler-sdk-roctx/api_trace.h
    prefix: size
    registration: roctx
    libraries: [librocprofiler-sdk-roctx.so]
    id_header: rocprofiler-sdk/marker/api_id.h
    operations: {roctxMarkA: 0, roctxRangePushA: 1, roctxRangePop: 2, roctxRangeStartA: 3, roctxRangeStop: 4, roctxGetThreadId: 5}
    layouts:
      - slots: {roctxMarkA: 8, roctxRangePushA: 16, roctxRangePop: 24, roctxRangeStartA: 32, roctxRangeStop: 40, roctxGetThreadId: 48}
  RoctxControl:
    id: 1
    domain: MARKER_CONTROL_API
    struct: roctxControlApiTable_t
    header: rocprofiler-sdk-roctx/api_trace.h
    prefix: size
    registration: roctx
    libraries: [librocprofiler-sdk-roctx.so]
    id_header: rocprofiler-sdk/marker/api_id.h
    operations: {roctxProfilerPause: 0, roctxProfilerResume: 1}
    layouts:
      - slots: {roctxProfilerPause: 8, roctxProfilerResume: 16}
  RoctxName:
    id: 2
    domain: MARKER_NAME_API
    struct: roctxNameApiTable_t
    header: rocprofiler-sdk-roctx/api_trace.h
    prefix: size
    registration: roctx
    libraries: [librocprofiler-sdk-roctx.so]
    id_header: rocprofiler-sdk/marker/api_id.h
    operations: {roctxNameOsThread: 0, roctxNameHsaAgent: 1, roctxNameHipDevice: 2, roctxNameHipStream: 3}
    layouts:
      - slots: {roctxNameOsThread: 8, roctxNameHsaAgent: 16, roctxNameHipDevice: 24, roctxNameHipStream: 32}
  RoctxCoreRange:
    id: 3
    domain: MARKER_CORE_RANGE_API
    id_header: rocprofiler-sdk/marker/api_id.h
    operations: {roctxMarkA: 0, roctxThreadRangeA: 1, roctxProcessRangeA: 2, roctxGetThreadId: 3}

functions:
  roctxThreadRangeA:
    doc: From roctxRangePushA to roctxRangePop.
    params: [const char *message]
    text: [message]
    style: scope
  roctxProcessRangeA:
    doc: From roctxRangeStartA to roctxRangeStop.
    params: [const char *message]
    text: [message]
    style: scope

types:
  rocprofiler_marker_api_retval_t:
    header: rocprofiler-sdk/marker/api_args.h
    doc: The result of one call.
    union: [int32_t int32_t_retval, int64_t int64_t_retval, roctx_range_id_t roctx_range_id_t_retval]

constants:
  ROCTX_API_TABLE_VERSION_MAJOR: {value: 0, header: rocprofiler-sdk-roctx/api_trace.h}
  ROCTX_API_TABLE_VERSION_STEP: {value: 0, header: rocprofiler-sdk-roctx/api_trace.h}
  ROCTX_CORE_API_TABLE_VERSION_MAJOR: {value: 0, header: rocprofiler-sdk-roctx/api_trace.h}
  ROCTX_CORE_API_TABLE_VERSION_STEP: {value: 0, header: rocprofiler-sdk-roctx/api_trace.h}
  ROCTX_CONTROL_API_TABLE_VERSION_MAJOR: {value: 0, header: rocprofiler-sdk-roctx/api_trace.h}
  ROCTX_CONTROL_API_TABLE_VERSION_STEP: {value: 0, header: rocprofiler-sdk-roctx/api_trace.h}
  ROCTX_RESOURCE_API_TABLE_VERSION_MAJOR: {value: 0, header: rocprofiler-sdk-roctx/api_trace.h}
  ROCTX_RESOURCE_API_TABLE_VERSION_STEP: {value: 0, header: rocprofiler-sdk-roctx/api_trace.h}
