# yaml-language-server: $schema=../schema.json
# ROCTx, as programs see it.
format: 1
header: rocprofiler-sdk-roctx/roctx.h

headers:
  rocprofiler-sdk-roctx/roctx.h:
    doc: Marks and ranges for a profiler. Link with -lrocprofiler-sdk-roctx.
    includes: [rocprofiler-sdk-roctx/defines.h, rocprofiler-sdk-roctx/types.h, rocprofiler-sdk-roctx/version.h]
    includes_after: [rocprofiler-sdk-roctx/short_names.h]
  rocprofiler-sdk-roctx/types.h:
    doc: ROCTx's types.
    includes: [rocprofiler-sdk-roctx/defines.h]
  rocprofiler-sdk-roctx/version.h:
    doc: The release of ROCTx whose interface this is.

types:
  roctx_range_id_t:
    typedef: uint64_t
    header: rocprofiler-sdk-roctx/types.h
    doc: Names a range that any thread may stop.
  roctx_thread_id_t:
    typedef: uint64_t
    header: rocprofiler-sdk-roctx/types.h
    doc: The kernel's ID of a thread.

constants:
  ROCTX_IS_ROCPROFILER_SDK: {value: 1, header: rocprofiler-sdk-roctx/version.h}
  ROCTX_VERSION_MAJOR: {value: 1, header: rocprofiler-sdk-roctx/version.h}
  ROCTX_VERSION_MINOR: {value: 0, header: rocprofiler-sdk-roctx/version.h}
  ROCTX_VERSION_PATCH: {value: 0, header: rocprofiler-sdk-roctx/version.h}
  ROCTX_VERSION: {value: 10000, header: rocprofiler-sdk-roctx/version.h}
  ROCTX_SOVERSION: {value: 10000, header: rocprofiler-sdk-roctx/version.h}
  ROCTX_VERSION_STRING: {text: 1.0.0, header: rocprofiler-sdk-roctx/version.h}

functions:
  roctxMarkA:
    doc: Marks this moment.
    params: [const char *message]
    text: [message]
  roctxRangePushA:
    doc: Opens a range on this thread. Returns how many were open before.
    returns: int
    params: [const char *message]
    text: [message]
  roctxRangePop:
    doc: Closes this thread's innermost range. Returns how many stay open, or -1 if there was none.
    returns: int
  roctxRangeStartA:
    doc: Opens a range that need not nest, and that any thread may stop.
    returns: roctx_range_id_t
    params: [const char *message]
    text: [message]
  roctxRangeStop:
    doc: Closes a range that roctxRangeStartA opened.
    params: [roctx_range_id_t id]
  roctxGetThreadId:
    doc: Gives this thread's ID, for roctxProfilerPause and roctxProfilerResume.
    returns: int
    params: [roctx_thread_id_t *tid]
    out: [tid]
    success: ["0"]
    style: call
  roctxProfilerPause:
    doc: Asks the profiler to stop recording one thread, or with 0 the whole process.
    returns: int
    params: [roctx_thread_id_t tid]
  roctxProfilerResume:
    doc: Asks the profiler to record one thread again, or with 0 the whole process.
    returns: int
    params: [roctx_thread_id_t tid]
  roctxNameOsThread:
    doc: Names this thread in the profiler's output. The kernel's name for it stays.
    returns: int
    params: [const char *name]
    text: [name]
  roctxNameHsaAgent:
    doc: Tells the profiler a name for an agent.
    returns: int
    params: [const char *name, const struct hsa_agent_s *agent]
    text: [name]
  roctxNameHipDevice:
    doc: Tells the profiler a name for a device.
    returns: int
    params: [const char *name, int device_id]
    text: [name]
  roctxNameHipStream:
    doc: Tells the profiler a name for a stream.
    returns: int
    params: [const char *name, const struct ihipStream_t *stream]
    text: [name]
