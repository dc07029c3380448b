# yaml-language-server: $schema=../schema.json
# HIP's dispatch tables. What the headers say about them is in imported.yaml.
format: 1

api:
  report: hip_api
  group: runtime
  sdk_name: hip
  # HIP's headers choose these functions for code that is built with per-thread default streams.
  per_thread_suffix: _spt

flags:
  - {name: hip-trace, help: All of HIP}
  - {name: hip-runtime-trace, tables: [Runtime], help: HIP's runtime API}
  - {name: hip-compiler-trace, tables: [Compiler], help: The HIP calls that the compiler inserts}

import:
  header: hip/amd_detail/hip_api_trace.hpp
  package: libamdhip64-dev 6.1 or later
  public_headers: [hip/hip_runtime_api.h, hip/hip_version.h, hip/hip_deprecated.h, hip/amd_detail/amd_hip_gl_interop.h]
  public_defines: [__HIP_PLATFORM_AMD__]
  fallback_header: rocprofiler-sdk/hip/hip_types.h
  fallback_guard: HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
  level: [HIP_VERSION_MAJOR, HIP_VERSION_MINOR]

tables:
  Compiler:
    id: 0
    domain: HIP_COMPILER_API
    group: system
    struct: HipCompilerDispatchTable
    prefix: size
    version_macro: HIP_COMPILER_API_TABLE
    registration: hip_compiler
    libraries: [libamdhip64]
    header: rocprofiler-sdk/hip/dispatch_tables.h
  Runtime:
    id: 1
    domain: HIP_RUNTIME_API
    struct: HipDispatchTable
    prefix: size
    version_macro: HIP_RUNTIME_API_TABLE
    registration: hip
    libraries: [libamdhip64]
    header: rocprofiler-sdk/hip/dispatch_tables.h
