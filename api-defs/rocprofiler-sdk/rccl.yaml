format: 1
sdk_runtimes:
  rccl:
    initialization: ROCPROFILER_RUNTIME_INITIALIZATION_RCCL
    tables: [{kind: ROCPROFILER_RCCL_TABLE, name: RCCL}]
sdk_kinds:
  RCCL_API: {operations: rocprofiler_rccl_api_id_t, strip: ROCPROFILER_RCCL_API_ID_}
types:
  rocprofiler_rccl_api_args_t:
    header: rocprofiler-sdk/rccl/api_args.h
    doc: roctap does not trace this library, so only the size is kept.
    union:
      - uint64_t reserved[19]
  rocprofiler_rccl_api_retval_t:
    header: rocprofiler-sdk/rccl/api_args.h
    doc: roctap does not trace this library, so only the size is kept.
    union:
      - uint64_t reserved[1]
  rocprofiler_rccl_api_id_t:
    header: rocprofiler-sdk/rccl/api_id.h
    enum:
      - ROCPROFILER_RCCL_API_ID_NONE = -1
      - ROCPROFILER_RCCL_API_ID_ncclAllGather
      - ROCPROFILER_RCCL_API_ID_ncclAllReduce
      - ROCPROFILER_RCCL_API_ID_ncclAllToAll
      - ROCPROFILER_RCCL_API_ID_ncclAllToAllv
      - ROCPROFILER_RCCL_API_ID_ncclBroadcast
      - ROCPROFILER_RCCL_API_ID_ncclGather
      - ROCPROFILER_RCCL_API_ID_ncclReduce
      - ROCPROFILER_RCCL_API_ID_ncclReduceScatter
      - ROCPROFILER_RCCL_API_ID_ncclScatter
      - ROCPROFILER_RCCL_API_ID_ncclSend
      - ROCPROFILER_RCCL_API_ID_ncclRecv
      - ROCPROFILER_RCCL_API_ID_ncclRedOpCreatePreMulSum
      - ROCPROFILER_RCCL_API_ID_ncclRedOpDestroy
      - ROCPROFILER_RCCL_API_ID_ncclGroupStart
      - ROCPROFILER_RCCL_API_ID_ncclGroupEnd
      - ROCPROFILER_RCCL_API_ID_ncclGetVersion
      - ROCPROFILER_RCCL_API_ID_ncclGetUniqueId
      - ROCPROFILER_RCCL_API_ID_ncclCommInitRank
      - ROCPROFILER_RCCL_API_ID_ncclCommInitAll
      - ROCPROFILER_RCCL_API_ID_ncclCommInitRankConfig
      - ROCPROFILER_RCCL_API_ID_ncclCommFinalize
      - ROCPROFILER_RCCL_API_ID_ncclCommDestroy
      - ROCPROFILER_RCCL_API_ID_ncclCommAbort
      - ROCPROFILER_RCCL_API_ID_ncclCommSplit
      - ROCPROFILER_RCCL_API_ID_ncclGetErrorString
      - ROCPROFILER_RCCL_API_ID_ncclGetLastError
      - ROCPROFILER_RCCL_API_ID_ncclCommGetAsyncError
      - ROCPROFILER_RCCL_API_ID_ncclCommCount
      - ROCPROFILER_RCCL_API_ID_ncclCommCuDevice
      - ROCPROFILER_RCCL_API_ID_ncclCommUserRank
      - ROCPROFILER_RCCL_API_ID_ncclMemAlloc
      - ROCPROFILER_RCCL_API_ID_ncclMemFree
      - ROCPROFILER_RCCL_API_ID_mscclLoadAlgo
      - ROCPROFILER_RCCL_API_ID_mscclRunAlgo
      - ROCPROFILER_RCCL_API_ID_mscclUnloadAlgo
      - ROCPROFILER_RCCL_API_ID_ncclCommRegister
      - ROCPROFILER_RCCL_API_ID_ncclCommDeregister
      - ROCPROFILER_RCCL_API_ID_LAST
  rocprofiler_rccl_table_id_t:
    header: rocprofiler-sdk/rccl/table_id.h
    enum:
      - ROCPROFILER_RCCL_TABLE_ID_NONE = -1
      - ROCPROFILER_RCCL_TABLE_ID
      - ROCPROFILER_RCCL_TABLE_ID_LAST
