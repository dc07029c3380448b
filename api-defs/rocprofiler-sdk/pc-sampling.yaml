format: 1
header: rocprofiler-sdk/pc_sampling.h
headers:
  rocprofiler-sdk/pc_sampling.h:
    doc: Declared so that tools build and link. roctap does not provide this service.

types:
  rocprofiler_pc_sampling_configuration_flags_t:
    enum:
      - ROCPROFILER_PC_SAMPLING_CONFIGURATION_FLAGS_NONE
      - ROCPROFILER_PC_SAMPLING_CONFIGURATION_FLAGS_INTERVAL_POW2
      - ROCPROFILER_PC_SAMPLING_CONFIGURATION_FLAGS_LAST
  rocprofiler_pc_sampling_instruction_type_t:
    enum:
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_NONE
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_VALU
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_MATRIX
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_SCALAR
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_TEX
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_LDS
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_LDS_DIRECT
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_FLAT
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_EXPORT
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_MESSAGE
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_BARRIER
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_BRANCH_NOT_TAKEN
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_BRANCH_TAKEN
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_JUMP
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_OTHER
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_NO_INST
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_DUAL_VALU
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_LAST
  rocprofiler_pc_sampling_instruction_not_issued_reason_t:
    enum:
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_NONE
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_NO_INSTRUCTION_AVAILABLE
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_ALU_DEPENDENCY
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_WAITCNT
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_INTERNAL_INSTRUCTION
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_BARRIER_WAIT
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_ARBITER_NOT_WIN
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_ARBITER_WIN_EX_STALL
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_OTHER_WAIT
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_SLEEP_WAIT
      - ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_LAST
  rocprofiler_pc_sampling_configuration_t:
    struct:
      - uint64_t size
      - rocprofiler_pc_sampling_method_t method
      - rocprofiler_pc_sampling_unit_t unit
      - size_t min_interval
      - size_t max_interval
      - uint64_t flags
  rocprofiler_pc_sampling_hw_id_v0_t:
    struct:
      - {field: uint64_t chiplet, bits: 6}
      - {field: uint64_t wave_id, bits: 7}
      - {field: uint64_t simd_id, bits: 2}
      - {field: uint64_t pipe_id, bits: 4}
      - {field: uint64_t cu_or_wgp_id, bits: 4}
      - {field: uint64_t shader_array_id, bits: 1}
      - {field: uint64_t shader_engine_id, bits: 5}
      - {field: uint64_t workgroup_id, bits: 7}
      - {field: uint64_t vm_id, bits: 6}
      - {field: uint64_t queue_id, bits: 4}
      - {field: uint64_t microengine_id, bits: 2}
      - {field: uint64_t reserved0, bits: 16}
  rocprofiler_pc_t:
    struct:
      - uint64_t code_object_id
      - uint64_t code_object_offset
  rocprofiler_pc_sampling_record_host_trap_v0_t:
    struct:
      - uint64_t size
      - rocprofiler_pc_sampling_hw_id_v0_t hw_id
      - rocprofiler_pc_t pc
      - uint64_t exec_mask
      - uint64_t timestamp
      - uint64_t dispatch_id
      - rocprofiler_async_correlation_id_t correlation_id
      - rocprofiler_dim3_t workgroup_id
      - {field: uint32_t wave_in_group, bits: 8}
      - {field: uint32_t reserved0, bits: 24}
  rocprofiler_pc_sampling_record_stochastic_header_t:
    struct:
      - {field: uint8_t has_memory_counter, bits: 1}
      - {field: uint8_t reserved_type, bits: 7}
  rocprofiler_pc_sampling_snapshot_v0_t:
    struct:
      - {field: uint32_t reason_not_issued, bits: 4}
      - {field: uint32_t reserved0, bits: 1}
      - {field: uint32_t arb_state_issue_valu, bits: 1}
      - {field: uint32_t arb_state_issue_matrix, bits: 1}
      - {field: uint32_t arb_state_issue_lds, bits: 1}
      - {field: uint32_t arb_state_issue_lds_direct, bits: 1}
      - {field: uint32_t arb_state_issue_scalar, bits: 1}
      - {field: uint32_t arb_state_issue_vmem_tex, bits: 1}
      - {field: uint32_t arb_state_issue_flat, bits: 1}
      - {field: uint32_t arb_state_issue_exp, bits: 1}
      - {field: uint32_t arb_state_issue_misc, bits: 1}
      - {field: uint32_t arb_state_issue_brmsg, bits: 1}
      - {field: uint32_t arb_state_issue_reserved, bits: 1}
      - {field: uint32_t arb_state_stall_valu, bits: 1}
      - {field: uint32_t arb_state_stall_matrix, bits: 1}
      - {field: uint32_t arb_state_stall_lds, bits: 1}
      - {field: uint32_t arb_state_stall_lds_direct, bits: 1}
      - {field: uint32_t arb_state_stall_scalar, bits: 1}
      - {field: uint32_t arb_state_stall_vmem_tex, bits: 1}
      - {field: uint32_t arb_state_stall_flat, bits: 1}
      - {field: uint32_t arb_state_stall_exp, bits: 1}
      - {field: uint32_t arb_state_stall_misc, bits: 1}
      - {field: uint32_t arb_state_stall_brmsg, bits: 1}
      - {field: uint32_t arb_state_state_reserved, bits: 1}
      - {field: uint32_t dual_issue_valu, bits: 1}
      - {field: uint32_t reserved1, bits: 1}
      - {field: uint32_t reserved2, bits: 3}
  rocprofiler_pc_sampling_memory_counters_t:
    struct:
      - {field: uint32_t load_cnt, bits: 6}
      - {field: uint32_t store_cnt, bits: 6}
      - {field: uint32_t bvh_cnt, bits: 3}
      - {field: uint32_t sample_cnt, bits: 6}
      - {field: uint32_t ds_cnt, bits: 6}
      - {field: uint32_t km_cnt, bits: 5}
  rocprofiler_pc_sampling_record_stochastic_v0_t:
    struct:
      - uint64_t size
      - rocprofiler_pc_sampling_record_stochastic_header_t flags
      - uint8_t wave_in_group
      - {field: uint8_t wave_issued, bits: 1}
      - {field: uint8_t inst_type, bits: 5}
      - {field: uint8_t reserved, bits: 2}
      - rocprofiler_pc_sampling_hw_id_v0_t hw_id
      - rocprofiler_pc_t pc
      - uint64_t exec_mask
      - rocprofiler_dim3_t workgroup_id
      - uint32_t wave_count
      - uint64_t timestamp
      - uint64_t dispatch_id
      - rocprofiler_async_correlation_id_t correlation_id
      - rocprofiler_pc_sampling_snapshot_v0_t snapshot
      - rocprofiler_pc_sampling_memory_counters_t memory_counters
  rocprofiler_pc_sampling_record_invalid_t:
    struct:
      - uint64_t size
  rocprofiler_available_pc_sampling_configurations_cb_t:
    typedef: "rocprofiler_status_t (*)(const rocprofiler_pc_sampling_configuration_t *configs, size_t num_config, void *user_data)"

functions:
  rocprofiler_configure_pc_sampling_service:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context_id
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_pc_sampling_method_t method
      - rocprofiler_pc_sampling_unit_t unit
      - uint64_t interval
      - rocprofiler_buffer_id_t buffer_id
      - int flags
  rocprofiler_query_pc_sampling_agent_configurations:
    returns: rocprofiler_status_t
    params:
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_available_pc_sampling_configurations_cb_t cb
      - void *user_data
  rocprofiler_get_pc_sampling_instruction_type_name:
    returns: const char *
    params: [rocprofiler_pc_sampling_instruction_type_t instruction_type]
  rocprofiler_get_pc_sampling_instruction_not_issued_reason_name:
    returns: const char *
    params: [rocprofiler_pc_sampling_instruction_not_issued_reason_t not_issued_reason]
