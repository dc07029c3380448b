# yaml-language-server: $schema=../schema.json
# rocJPEG's dispatch table. What the headers say about it is in imported.yaml.
format: 1

api:
  report: rocjpeg_api
  group: runtime
  sdk_name: rocjpeg
  args_bytes: 48

flags:
  - {name: rocjpeg-trace, help: rocJPEG's calls}

import:
  header: rocjpeg/amd_detail/rocjpeg_api_trace.h
  package: rocjpeg-dev
  defines: [__HIP_PLATFORM_AMD__]
  public_headers: [rocjpeg/rocjpeg.h]
  public_defines: [__HIP_PLATFORM_AMD__]
  fallback_header: rocprofiler-sdk/rocjpeg/rocjpeg_types.h
  fallback_guard: ROC_JPEG_H

tables:
  CORE:
    id: 0
    domain: ROCJPEG_API
    struct: RocJpegDispatchTable
    prefix: size
    version_macro: ROCJPEG_RUNTIME_API_TABLE
    registration: rocjpeg
    libraries: [librocjpeg]

sdk_runtimes:
  rocjpeg:
    initialization: ROCPROFILER_RUNTIME_INITIALIZATION_ROCJPEG
    tables: [{kind: ROCPROFILER_ROCJPEG_TABLE, name: rocJPEG}]

types:
  rocprofiler_rocjpeg_api_retval_t:
    header: rocprofiler-sdk/rocjpeg/api_args.h
    doc: The result of one call, in the member that has its type's name.
    union:
      - int32_t rocJpegStatus_retval
      - const char *const_charp_retval
