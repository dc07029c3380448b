# yaml-language-server: $schema=../schema.json
# RCCL's dispatch table. What the headers say about it is in imported.yaml.
format: 1

api:
  report: rccl_api
  group: runtime
  sdk_name: rccl
  args_bytes: 152

flags:
  - {name: rccl-trace, help: RCCL's collectives and its other calls}

import:
  header: rccl/amd_detail/api_trace.h
  package: librccl-dev
  defines: [__HIP_PLATFORM_AMD__]
  public_headers: [rccl/rccl.h]
  public_defines: [__HIP_PLATFORM_AMD__]
  fallback_header: rocprofiler-sdk/rccl/rccl_types.h
  fallback_guard: NCCL_H_
  level: [NCCL_MAJOR, NCCL_MINOR]

tables:
  Rccl:
    id: 0
    id_name: ROCPROFILER_RCCL_TABLE_ID
    domain: RCCL_API
    struct: rcclApiFuncTable
    prefix: size
    registration: rccl
    libraries: [librccl]

sdk_runtimes:
  rccl:
    initialization: ROCPROFILER_RUNTIME_INITIALIZATION_RCCL
    tables: [{kind: ROCPROFILER_RCCL_TABLE, name: RCCL}]

types:
  rocprofiler_rccl_api_retval_t:
    header: rocprofiler-sdk/rccl/api_args.h
    doc: The result of one call, in the member that has its type's name.
    union:
      - int32_t ncclResult_t_retval
      - const char *const_charp_retval
