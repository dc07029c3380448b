# Headers that only gather others.
format: 1
headers:
  rocprofiler-sdk/hsa.h:
    doc: HSA's IDs and arguments.
    includes:
      - rocprofiler-sdk/hsa/api_trace_version.h
      - rocprofiler-sdk/hsa/api_args.h
      - rocprofiler-sdk/hsa/api_id.h
      - rocprofiler-sdk/hsa/scratch_memory_args.h
      - rocprofiler-sdk/hsa/scratch_memory_id.h
      - rocprofiler-sdk/hsa/table_id.h
  rocprofiler-sdk/hip.h:
    doc: HIP's IDs and arguments.
    includes:
      - rocprofiler-sdk/hip/api_args.h
      - rocprofiler-sdk/hip/api_id.h
      - rocprofiler-sdk/hip/table_id.h
  rocprofiler-sdk/marker.h:
    doc: ROCTx's IDs and arguments.
    includes:
      - rocprofiler-sdk/marker/api_args.h
      - rocprofiler-sdk/marker/api_id.h
      - rocprofiler-sdk/marker/table_id.h
  rocprofiler-sdk/rccl.h:
    doc: RCCL's IDs and arguments.
    includes:
      - rocprofiler-sdk/rccl/api_args.h
      - rocprofiler-sdk/rccl/api_id.h
      - rocprofiler-sdk/rccl/table_id.h
  rocprofiler-sdk/rocdecode.h:
    doc: rocDecode's IDs and arguments.
    includes:
      - rocprofiler-sdk/rocdecode/api_args.h
      - rocprofiler-sdk/rocdecode/api_id.h
      - rocprofiler-sdk/rocdecode/table_id.h
  rocprofiler-sdk/rocjpeg.h:
    doc: rocJPEG's IDs and arguments.
    includes:
      - rocprofiler-sdk/rocjpeg/api_args.h
      - rocprofiler-sdk/rocjpeg/api_id.h
      - rocprofiler-sdk/rocjpeg/table_id.h
  rocprofiler-sdk/experimental/thread_trace.h:
    doc: Thread trace, which roctap does not provide.
    includes:
      - rocprofiler-sdk/experimental/thread-trace/agent.h
      - rocprofiler-sdk/experimental/thread-trace/core.h
      - rocprofiler-sdk/experimental/thread-trace/dispatch.h
      - rocprofiler-sdk/experimental/thread-trace/trace_decoder.h
