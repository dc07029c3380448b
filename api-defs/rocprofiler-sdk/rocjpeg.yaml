format: 1
sdk_runtimes:
  rocjpeg:
    initialization: ROCPROFILER_RUNTIME_INITIALIZATION_ROCJPEG
    tables: [{kind: ROCPROFILER_ROCJPEG_TABLE, name: rocJPEG}]
sdk_kinds:
  ROCJPEG_API: {operations: rocprofiler_rocjpeg_api_id_t, strip: ROCPROFILER_ROCJPEG_API_ID_}
types:
  rocprofiler_rocjpeg_api_args_t:
    header: rocprofiler-sdk/rocjpeg/api_args.h
    doc: roctap does not trace this library, so only the size is kept.
    union:
      - uint64_t reserved[6]
  rocprofiler_rocjpeg_api_retval_t:
    header: rocprofiler-sdk/rocjpeg/api_args.h
    doc: roctap does not trace this library, so only the size is kept.
    union:
      - uint64_t reserved[1]
  rocprofiler_rocjpeg_api_id_t:
    header: rocprofiler-sdk/rocjpeg/api_id.h
    enum:
      - ROCPROFILER_ROCJPEG_API_ID_NONE = -1
      - ROCPROFILER_ROCJPEG_API_ID_rocJpegStreamCreate
      - ROCPROFILER_ROCJPEG_API_ID_rocJpegStreamParse
      - ROCPROFILER_ROCJPEG_API_ID_rocJpegStreamDestroy
      - ROCPROFILER_ROCJPEG_API_ID_rocJpegCreate
      - ROCPROFILER_ROCJPEG_API_ID_rocJpegDestroy
      - ROCPROFILER_ROCJPEG_API_ID_rocJpegGetImageInfo
      - ROCPROFILER_ROCJPEG_API_ID_rocJpegDecode
      - ROCPROFILER_ROCJPEG_API_ID_rocJpegDecodeBatched
      - ROCPROFILER_ROCJPEG_API_ID_rocJpegGetErrorName
      - ROCPROFILER_ROCJPEG_API_ID_LAST
  rocprofiler_rocjpeg_table_id_t:
    header: rocprofiler-sdk/rocjpeg/table_id.h
    enum:
      - ROCPROFILER_ROCJPEG_TABLE_ID_NONE = -1
      - ROCPROFILER_ROCJPEG_TABLE_ID_CORE
      - ROCPROFILER_ROCJPEG_TABLE_ID_LAST
