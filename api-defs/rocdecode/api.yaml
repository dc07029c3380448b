# yaml-language-server: $schema=../schema.json
# rocDecode's dispatch table. What the headers say about it is in imported.yaml.
format: 1

api:
  report: rocdecode_api
  group: runtime
  sdk_name: rocdecode
  args_bytes: 40

flags:
  - {name: rocdecode-trace, help: rocDecode's calls}

import:
  header: rocdecode/amd_detail/rocdecode_api_trace.h
  package: rocdecode-dev
  defines: [__HIP_PLATFORM_AMD__]
  public_headers: [rocdecode/rocdecode.h, rocdecode/rocparser.h, rocdecode/roc_bitstream_reader.h]
  public_defines: [__HIP_PLATFORM_AMD__]
  fallback_header: rocprofiler-sdk/rocdecode/rocdecode_types.h
  fallback_guard: ROCDECAPI

tables:
  CORE:
    id: 0
    domain: ROCDECODE_API
    struct: RocDecodeDispatchTable
    prefix: size
    version_macro: ROCDECODE_RUNTIME_API_TABLE
    registration: rocdecode
    libraries: [librocdecode]

sdk_runtimes:
  rocdecode:
    initialization: ROCPROFILER_RUNTIME_INITIALIZATION_ROCDECODE
    tables: [{kind: ROCPROFILER_ROCDECODE_TABLE, name: rocDecode}]

types:
  rocprofiler_rocdecode_api_retval_t:
    header: rocprofiler-sdk/rocdecode/api_args.h
    doc: The result of one call, in the member that has its type's name.
    union:
      - uint64_t uint64_t_retval
      - int32_t rocDecStatus_retval
      - const char *const_charp_retval
