# yaml-language-server: $schema=../schema.json
# ROCr's function tables. What the headers say about them is in imported.yaml.
format: 1

api:
  report: hsa_api
  group: system
  sdk_name: hsa

flags:
  - {name: hsa-trace, help: All of HSA}
  - {name: hsa-core-trace, tables: [Core], help: HSA's core API}
  - {name: hsa-amd-trace, tables: [AmdExt], help: AMD's extensions of HSA}
  - {name: hsa-image-trace, tables: [ImageExt], help: HSA's image extension}
  - {name: hsa-finalizer-trace, tables: [FinalizeExt], help: HSA's finalizer extension}

import:
  header: hsa/hsa_api_trace.h
  package: libhsa-runtime-dev
  # Without it, the header looks for its neighbours in ROCr's source tree.
  defines: [AMD_INTERNAL_BUILD]
  root: HsaApiTable
  version_macro: HSA_API_TABLE
  version_header: hsa/hsa_api_trace_version.h
  # What the GPU layer reads and writes.
  types:
    - hsa_queue_t
    - hsa_amd_event_scratch_alloc_end_t
    - hsa_amd_event_scratch_free_end_t
    - hsa_amd_queue_create_desc_t
    - hsa_amd_queue_engine_t
    - hsa_queue_info_attribute_t
    - hsa_kernel_dispatch_packet_t
    - hsa_amd_ext_kernel_dispatch_packet_t
    - hsa_barrier_and_packet_t
    - hsa_packet_type_t
    - hsa_amd_packet_type_t
    - hsa_packet_header_t
    - hsa_packet_header_width_t
    - hsa_fence_scope_t
    - hsa_amd_memory_copy_op_t
    - hsa_amd_memory_copy_op_type_t
    - hsa_amd_pointer_info_t
    - hsa_amd_pointer_type_t
    - hsa_device_type_t
    - hsa_symbol_kind_t
  # Extensions add statuses and attributes in enums of their own.
  extend:
    hsa_status_t: [HSA_STATUS_, HSA_EXT_STATUS_]
    hsa_agent_info_t: [HSA_AMD_AGENT_INFO_, HSA_EXT_AGENT_INFO_]
    hsa_region_info_t: [HSA_AMD_REGION_INFO_]
  public_headers: [hsa/hsa.h, hsa/hsa_ext_amd.h, hsa/hsa_ext_finalize.h, hsa/hsa_ext_image.h]
  level: [HSA_AMD_INTERFACE_VERSION_MAJOR, HSA_AMD_INTERFACE_VERSION_MINOR]

tables:
  Core:
    id: 0
    domain: HSA_CORE_API
    struct: CoreApiTable
    prefix: version
    version_macro: HSA_CORE_API_TABLE
  AmdExt:
    id: 1
    domain: HSA_AMD_EXT_API
    struct: AmdExtTable
    prefix: version
    version_macro: HSA_AMD_EXT_API_TABLE
  ImageExt:
    id: 2
    domain: HSA_IMAGE_EXT_API
    struct: ImageExtTable
    prefix: version
    version_macro: HSA_IMAGE_API_TABLE
  FinalizeExt:
    id: 3
    domain: HSA_FINALIZE_EXT_API
    struct: FinalizerExtTable
    prefix: version
    version_macro: HSA_FINALIZER_API_TABLE
  # Its slots are hooks that ROCr calls, and they start out null.
  AmdTool:
    id: 4
    domain: HSA_AMD_TOOL_API
    struct: ToolsApiTable
    prefix: version
    traced: false
    version_macro: HSA_TOOLS_API_TABLE
  # Tools are handed a copy, so patching it would trace nothing.
  PcSamplingExt:
    id: 5
    domain: HSA_PC_SAMPLING_EXT_API
    struct: PcSamplingExtTable
    prefix: version
    traced: false
    version_macro: HSA_PC_SAMPLING_API_TABLE
