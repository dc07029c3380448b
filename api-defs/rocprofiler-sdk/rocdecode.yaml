format: 1
sdk_runtimes:
  rocdecode:
    initialization: ROCPROFILER_RUNTIME_INITIALIZATION_ROCDECODE
    tables: [{kind: ROCPROFILER_ROCDECODE_TABLE, name: rocDecode}]
sdk_kinds:
  ROCDECODE_API: {operations: rocprofiler_rocdecode_api_id_t, strip: ROCPROFILER_ROCDECODE_API_ID_}
types:
  rocprofiler_rocdecode_api_args_t:
    header: rocprofiler-sdk/rocdecode/api_args.h
    doc: roctap does not trace this library, so only the size is kept.
    union:
      - uint64_t reserved[5]
  rocprofiler_rocdecode_api_retval_t:
    header: rocprofiler-sdk/rocdecode/api_args.h
    doc: roctap does not trace this library, so only the size is kept.
    union:
      - uint64_t reserved[1]
  rocprofiler_rocdecode_api_id_t:
    header: rocprofiler-sdk/rocdecode/api_id.h
    enum:
      - ROCPROFILER_ROCDECODE_API_ID_NONE = -1
      - ROCPROFILER_ROCDECODE_API_ID_rocDecCreateVideoParser
      - ROCPROFILER_ROCDECODE_API_ID_rocDecParseVideoData
      - ROCPROFILER_ROCDECODE_API_ID_rocDecDestroyVideoParser
      - ROCPROFILER_ROCDECODE_API_ID_rocDecCreateDecoder
      - ROCPROFILER_ROCDECODE_API_ID_rocDecDestroyDecoder
      - ROCPROFILER_ROCDECODE_API_ID_rocDecGetDecoderCaps
      - ROCPROFILER_ROCDECODE_API_ID_rocDecDecodeFrame
      - ROCPROFILER_ROCDECODE_API_ID_rocDecGetDecodeStatus
      - ROCPROFILER_ROCDECODE_API_ID_rocDecReconfigureDecoder
      - ROCPROFILER_ROCDECODE_API_ID_rocDecGetVideoFrame
      - ROCPROFILER_ROCDECODE_API_ID_rocDecGetErrorName
      - ROCPROFILER_ROCDECODE_API_ID_rocDecCreateBitstreamReader
      - ROCPROFILER_ROCDECODE_API_ID_rocDecGetBitstreamCodecType
      - ROCPROFILER_ROCDECODE_API_ID_rocDecGetBitstreamBitDepth
      - ROCPROFILER_ROCDECODE_API_ID_rocDecGetBitstreamPicData
      - ROCPROFILER_ROCDECODE_API_ID_rocDecDestroyBitstreamReader
      - ROCPROFILER_ROCDECODE_API_ID_LAST
  rocprofiler_rocdecode_table_id_t:
    header: rocprofiler-sdk/rocdecode/table_id.h
    enum:
      - ROCPROFILER_ROCDECODE_TABLE_ID_NONE = -1
      - ROCPROFILER_ROCDECODE_TABLE_ID_CORE
      - ROCPROFILER_ROCDECODE_TABLE_ID_LAST
