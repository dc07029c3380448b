format: 1
header: rocprofiler-sdk/callback_tracing.h
headers:
  rocprofiler-sdk/callback_tracing.h:
    doc: Tracing with a callback on each event.
    includes:
      - rocprofiler-sdk/defines.h
      - rocprofiler-sdk/fwd.h
      - rocprofiler-sdk/hip.h
      - rocprofiler-sdk/hsa.h
      - rocprofiler-sdk/marker.h
      - rocprofiler-sdk/ompt.h
      - rocprofiler-sdk/rccl.h
      - rocprofiler-sdk/rocdecode.h
      - rocprofiler-sdk/rocjpeg.h

types:
  rocprofiler_code_object_storage_type_t:
    enum:
      - ROCPROFILER_CODE_OBJECT_STORAGE_TYPE_NONE
      - ROCPROFILER_CODE_OBJECT_STORAGE_TYPE_FILE
      - ROCPROFILER_CODE_OBJECT_STORAGE_TYPE_MEMORY
      - ROCPROFILER_CODE_OBJECT_STORAGE_TYPE_LAST
  rocprofiler_callback_tracing_hsa_api_data_t:
    doc: "The payload of the HSA kinds. It is a copy, and retval is 0 on entry."
    size: 208
    struct:
      - uint64_t size
      - rocprofiler_hsa_api_args_t args
      - rocprofiler_hsa_api_retval_t retval
  rocprofiler_callback_tracing_hip_api_data_t:
    size: 120
    struct:
      - uint64_t size
      - rocprofiler_hip_api_args_t args
      - rocprofiler_hip_api_retval_t retval
  rocprofiler_callback_tracing_ompt_data_t:
    doc: The payload of the OMPT kind.
    size: 136
    struct:
      - uint64_t size
      - rocprofiler_ompt_args_t args
  rocprofiler_callback_tracing_marker_api_data_t:
    size: 32
    struct:
      - uint64_t size
      - rocprofiler_marker_api_args_t args
      - rocprofiler_marker_api_retval_t retval
  rocprofiler_callback_tracing_rccl_api_data_t:
    size: 168
    struct:
      - uint64_t size
      - rocprofiler_rccl_api_args_t args
      - rocprofiler_rccl_api_retval_t retval
  rocprofiler_callback_tracing_rocdecode_api_data_t:
    size: 56
    struct:
      - uint64_t size
      - rocprofiler_rocdecode_api_args_t args
      - rocprofiler_rocdecode_api_retval_t retval
  rocprofiler_callback_tracing_rocjpeg_api_data_t:
    size: 64
    struct:
      - uint64_t size
      - rocprofiler_rocjpeg_api_args_t args
      - rocprofiler_rocjpeg_api_retval_t retval
  rocprofiler_callback_tracing_code_object_load_data_t:
    size: 88
    struct:
      - uint64_t size
      - uint64_t code_object_id
      - union:
          - rocprofiler_agent_id_t rocp_agent
          - rocprofiler_agent_id_t agent_id
      - hsa_agent_t hsa_agent
      - const char *uri
      - uint64_t load_base
      - uint64_t load_size
      - int64_t load_delta
      - rocprofiler_code_object_storage_type_t storage_type
      - union:
          - struct:
              - int storage_file
          - struct:
              - uint64_t memory_base
              - uint64_t memory_size
  rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t:
    size: 88
    struct:
      - uint64_t size
      - uint64_t kernel_id
      - uint64_t code_object_id
      - const char *kernel_name
      - uint64_t kernel_object
      - uint32_t kernarg_segment_size
      - uint32_t kernarg_segment_alignment
      - uint32_t group_segment_size
      - uint32_t private_segment_size
      - uint32_t sgpr_count
      - uint32_t arch_vgpr_count
      - uint32_t accum_vgpr_count
      - int64_t kernel_code_entry_byte_offset
      - rocprofiler_address_t kernel_address
  rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t:
    size: 120
    struct:
      - uint64_t size
      - uint64_t host_function_id
      - uint64_t kernel_id
      - uint64_t code_object_id
      - rocprofiler_address_t host_function
      - rocprofiler_address_t modules
      - const char *device_function
      - uint32_t thread_limit
      - rocprofiler_dim3_t thread_ids
      - rocprofiler_dim3_t block_ids
      - rocprofiler_dim3_t block_dims
      - rocprofiler_dim3_t grid_dims
      - uint64_t workgroup_size
  rocprofiler_callback_tracing_kernel_dispatch_data_t:
    size: 152
    struct:
      - uint64_t size
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_kernel_dispatch_info_t dispatch_info
  rocprofiler_callback_tracing_memory_copy_data_t:
    size: 64
    struct:
      - uint64_t size
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_agent_id_t dst_agent_id
      - rocprofiler_agent_id_t src_agent_id
      - uint64_t bytes
      - rocprofiler_address_t dst_address
      - rocprofiler_address_t src_address
  rocprofiler_callback_tracing_memory_allocation_data_t:
    size: 48
    struct:
      - uint64_t size
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_address_t address
      - uint64_t allocation_size
  rocprofiler_callback_tracing_scratch_memory_data_t:
    size: 56
    struct:
      - uint64_t size
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_queue_id_t queue_id
      - rocprofiler_scratch_alloc_flag_t flags
      - hsa_amd_tool_event_kind_t args_kind
      - rocprofiler_scratch_memory_args_t args
  rocprofiler_callback_tracing_runtime_initialization_data_t:
    size: 24
    struct:
      - uint64_t size
      - uint64_t version
      - uint64_t instance
  rocprofiler_callback_tracing_hip_stream_data_t:
    size: 24
    struct:
      - uint64_t size
      - rocprofiler_stream_id_t stream_id
      - rocprofiler_address_t stream_value
  rocprofiler_callback_tracing_hip_graph_data_t:
    size: 24
    struct:
      - uint64_t size
      - rocprofiler_graph_exec_id_t graph_exec_id
      - rocprofiler_address_t graph_exec_value
  rocprofiler_callback_tracing_cb_t:
    doc: Runs on the calling thread. user_data is 0 on entry and keeps its value until the exit.
    typedef: "void (*)(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *user_data, void *callback_data)"
  rocprofiler_callback_tracing_kind_cb_t:
    typedef: "int (*)(rocprofiler_callback_tracing_kind_t kind, void *data)"
  rocprofiler_callback_tracing_kind_operation_cb_t:
    typedef: "int (*)(rocprofiler_callback_tracing_kind_t kind, rocprofiler_tracing_operation_t operation, void *data)"
  rocprofiler_callback_tracing_operation_args_cb_t:
    doc: "Receives one argument. arg_type is its type's mangled C++ name. A result other than 0 ends the walk."
    typedef: "int (*)(rocprofiler_callback_tracing_kind_t kind, rocprofiler_tracing_operation_t operation, uint32_t arg_number, const void * const arg_value_addr, int32_t arg_indirection_count, const char *arg_type, const char *arg_name, const char *arg_value_str, int32_t arg_dereference_count, void *data)"

constants:
  ROCPROFILER_CODE_OBJECT_ID_NONE:
    value: 0
    type: uint64_t

functions:
  rocprofiler_configure_callback_tracing_service:
    doc: Sends events of one kind to a callback. No operations stand for all. Only while tools initialize.
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context_id
      - rocprofiler_callback_tracing_kind_t kind
      - const rocprofiler_tracing_operation_t *operations
      - size_t operations_count
      - rocprofiler_callback_tracing_cb_t callback
      - void *callback_args
  rocprofiler_query_callback_tracing_kind_name:
    doc: "A kind's name and its length. Either pointer may be null."
    returns: rocprofiler_status_t
    params: [rocprofiler_callback_tracing_kind_t kind, const char **name, uint64_t *name_len]
  rocprofiler_query_callback_tracing_kind_operation_name:
    doc: "An operation's name and its length. Either pointer may be null."
    returns: rocprofiler_status_t
    params:
      - rocprofiler_callback_tracing_kind_t kind
      - rocprofiler_tracing_operation_t operation
      - const char **name
      - uint64_t *name_len
  rocprofiler_iterate_callback_tracing_kinds:
    doc: "Calls back with each kind, until a result other than 0."
    returns: rocprofiler_status_t
    params: [rocprofiler_callback_tracing_kind_cb_t callback, void *data]
  rocprofiler_iterate_callback_tracing_kind_operations:
    doc: "Calls back with each operation of a kind, until a result other than 0."
    returns: rocprofiler_status_t
    params:
      - rocprofiler_callback_tracing_kind_t kind
      - rocprofiler_callback_tracing_kind_operation_cb_t callback
      - void *data
  rocprofiler_iterate_callback_tracing_kind_operation_args:
    doc: "Calls back with each argument, as text. Up to max_dereference_count pointers are followed."
    returns: rocprofiler_status_t
    params:
      - rocprofiler_callback_tracing_record_t record
      - rocprofiler_callback_tracing_operation_args_cb_t callback
      - int32_t max_dereference_count
      - void *user_data
