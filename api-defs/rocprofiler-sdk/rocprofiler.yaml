format: 1
header: rocprofiler-sdk/rocprofiler.h
headers:
  rocprofiler-sdk/rocprofiler.h:
    doc: "The whole interface, except for registration.h."
    includes:
      - rocprofiler-sdk/defines.h
      - rocprofiler-sdk/fwd.h
      - rocprofiler-sdk/version.h
      - rocprofiler-sdk/agent.h
      - rocprofiler-sdk/buffer.h
      - rocprofiler-sdk/buffer_tracing.h
      - rocprofiler-sdk/callback_tracing.h
      - rocprofiler-sdk/context.h
      - rocprofiler-sdk/counter_config.h
      - rocprofiler-sdk/counters.h
      - rocprofiler-sdk/device_counting_service.h
      - rocprofiler-sdk/dispatch_counting_service.h
      - rocprofiler-sdk/external_correlation.h
      - rocprofiler-sdk/hip.h
      - rocprofiler-sdk/hsa.h
      - rocprofiler-sdk/intercept_table.h
      - rocprofiler-sdk/internal_threading.h
      - rocprofiler-sdk/marker.h
      - rocprofiler-sdk/ompt.h
      - rocprofiler-sdk/pc_sampling.h
      - rocprofiler-sdk/rccl.h
      - rocprofiler-sdk/rocdecode.h
      - rocprofiler-sdk/rocjpeg.h
      - rocprofiler-sdk/deprecated/profile_config.h

functions:
  rocprofiler_get_version:
    doc: The release of the interface. Any pointer may be null.
    returns: rocprofiler_status_t
    params: [uint32_t *major, uint32_t *minor, uint32_t *patch]
  rocprofiler_get_version_triplet:
    doc: The release of the interface.
    returns: rocprofiler_status_t
    params: [rocprofiler_version_triplet_t *info]
  rocprofiler_get_timestamp:
    doc: "The time now, on the clock of the records."
    returns: rocprofiler_status_t
    params: [rocprofiler_timestamp_t *ts]
  rocprofiler_get_thread_id:
    doc: "The calling thread's ID, as records give it."
    returns: rocprofiler_status_t
    params: [rocprofiler_thread_id_t *tid]
  rocprofiler_get_status_name:
    doc: "The name of the constant, or null."
    returns: const char *
    params: [rocprofiler_status_t status]
  rocprofiler_get_status_string:
    doc: "A sentence about the status, or null."
    returns: const char *
    params: [rocprofiler_status_t status]
