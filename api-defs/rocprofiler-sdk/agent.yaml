format: 1
header: rocprofiler-sdk/agent.h
headers:
  rocprofiler-sdk/agent.h:
    doc: "The machine's processors and GPUs."
    includes:
      - rocprofiler-sdk/defines.h
      - rocprofiler-sdk/fwd.h
      - rocprofiler-sdk/details/driver_types.h

types:
  rocprofiler_agent_version_t:
    enum:
      - ROCPROFILER_AGENT_INFO_VERSION_NONE
      - ROCPROFILER_AGENT_INFO_VERSION_0
      - ROCPROFILER_AGENT_INFO_VERSION_LAST
  rocprofiler_agent_t:
    typedef: rocprofiler_agent_v0_t
  rocprofiler_agent_cache_t:
    size: 40
    struct:
      - uint64_t processor_id_low
      - uint64_t size
      - uint32_t level
      - uint32_t cache_line_size
      - uint32_t cache_lines_per_tag
      - uint32_t association
      - uint32_t latency
      - HsaCacheType type
  rocprofiler_agent_io_link_t:
    size: 48
    struct:
      - HSA_IOLINKTYPE type
      - uint32_t version_major
      - uint32_t version_minor
      - uint32_t node_from
      - uint32_t node_to
      - uint32_t weight
      - uint32_t min_latency
      - uint32_t max_latency
      - uint32_t min_bandwidth
      - uint32_t max_bandwidth
      - uint32_t recommended_transfer_size
      - HSA_LINKPROPERTY flags
  rocprofiler_agent_mem_bank_t:
    size: 24
    struct:
      - HSA_HEAPTYPE heap_type
      - HSA_MEMORYPROPERTY flags
      - uint32_t width
      - uint32_t mem_clk_max
      - uint64_t size_in_bytes
  rocprofiler_agent_runtime_visiblity_t:
    size: 4
    struct:
      - {field: uint32_t hsa, bits: 1}
      - {field: uint32_t hip, bits: 1}
      - {field: uint32_t rccl, bits: 1}
      - {field: uint32_t rocdecode, bits: 1}
      - {field: uint32_t reserved, bits: 28}
  rocprofiler_agent_v0_t:
    doc: "A processor or GPU, as the kernel driver describes it. It lasts as long as the process."
    size: 312
    struct:
      - uint64_t size
      - rocprofiler_agent_id_t id
      - rocprofiler_agent_type_t type
      - uint32_t cpu_cores_count
      - uint32_t simd_count
      - uint32_t mem_banks_count
      - uint32_t caches_count
      - uint32_t io_links_count
      - uint32_t cpu_core_id_base
      - uint32_t simd_id_base
      - uint32_t max_waves_per_simd
      - uint32_t lds_size_in_kb
      - uint32_t gds_size_in_kb
      - uint32_t num_gws
      - uint32_t wave_front_size
      - uint32_t num_xcc
      - uint32_t cu_count
      - uint32_t array_count
      - uint32_t num_shader_banks
      - uint32_t simd_arrays_per_engine
      - uint32_t cu_per_simd_array
      - uint32_t simd_per_cu
      - uint32_t max_slots_scratch_cu
      - uint32_t gfx_target_version
      - uint16_t vendor_id
      - uint16_t device_id
      - uint32_t location_id
      - uint32_t domain
      - uint32_t drm_render_minor
      - uint32_t num_sdma_engines
      - uint32_t num_sdma_xgmi_engines
      - uint32_t num_sdma_queues_per_engine
      - uint32_t num_cp_queues
      - uint32_t max_engine_clk_ccompute
      - uint32_t max_engine_clk_fcompute
      - HSA_ENGINE_VERSION sdma_fw_version
      - HSA_ENGINE_ID fw_version
      - HSA_CAPABILITY capability
      - uint32_t cu_per_engine
      - uint32_t max_waves_per_cu
      - uint32_t family_id
      - uint32_t workgroup_max_size
      - uint32_t grid_max_size
      - uint64_t local_mem_size
      - uint64_t hive_id
      - uint64_t gpu_id
      - rocprofiler_dim3_t workgroup_max_dim
      - rocprofiler_dim3_t grid_max_dim
      - const rocprofiler_agent_mem_bank_t *mem_banks
      - const rocprofiler_agent_cache_t *caches
      - const rocprofiler_agent_io_link_t *io_links
      - const char *name
      - const char *vendor_name
      - const char *product_name
      - const char *model_name
      - uint32_t node_id
      - int32_t logical_node_id
      - int32_t logical_node_type_id
      - rocprofiler_agent_runtime_visiblity_t runtime_visibility
      - rocprofiler_uuid_t uuid
  rocprofiler_query_available_agents_cb_t:
    typedef: "rocprofiler_status_t (*)(rocprofiler_agent_version_t version, const void **agents, size_t num_agents, void *user_data)"

functions:
  rocprofiler_query_available_agents:
    doc: "Calls back once, with all agents, and returns the callback's status. agent_size is the size of the caller's agent struct."
    returns: rocprofiler_status_t
    params:
      - rocprofiler_agent_version_t version
      - rocprofiler_query_available_agents_cb_t callback
      - size_t agent_size
      - void *user_data
