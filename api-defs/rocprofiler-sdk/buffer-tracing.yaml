format: 1
header: rocprofiler-sdk/buffer_tracing.h
headers:
  rocprofiler-sdk/buffer_tracing.h:
    doc: Tracing into buffers.
    includes:
      - rocprofiler-sdk/defines.h
      - rocprofiler-sdk/fwd.h
      - rocprofiler-sdk/agent.h
      - rocprofiler-sdk/hip.h
      - rocprofiler-sdk/kfd/kfd_id.h
      - rocprofiler-sdk/rocdecode.h

types:
  rocprofiler_buffer_tracing_hsa_api_record_t:
    doc: One finished HSA call.
    size: 64
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_tracing_operation_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_thread_id_t thread_id
  rocprofiler_buffer_tracing_hip_api_record_t:
    size: 64
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_tracing_operation_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_thread_id_t thread_id
  rocprofiler_buffer_tracing_hip_api_ext_record_t:
    size: 176
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_tracing_operation_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_thread_id_t thread_id
      - rocprofiler_hip_api_args_t args
      - rocprofiler_hip_api_retval_t retval
  rocprofiler_buffer_tracing_ompt_target_t:
    size: 32
    struct:
      - int32_t kind
      - int32_t device_num
      - uint64_t task_id
      - uint64_t target_id
      - const void *codeptr_ra
  rocprofiler_buffer_tracing_ompt_target_data_op_t:
    size: 40
    struct:
      - uint64_t host_op_id
      - int32_t optype
      - int32_t src_device_num
      - int32_t dst_device_num
      - int32_t reserved
      - uint64_t bytes
      - const void *codeptr_ra
  rocprofiler_buffer_tracing_ompt_target_kernel_t:
    size: 16
    struct:
      - uint64_t host_op_id
      - int32_t device_num
      - uint32_t requested_num_teams
  rocprofiler_buffer_tracing_ompt_record_t:
    doc: One OpenMP event or finished scope. Only target operations fill the union.
    size: 104
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_tracing_operation_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_thread_id_t thread_id
      - union:
          - rocprofiler_buffer_tracing_ompt_target_t target
          - rocprofiler_buffer_tracing_ompt_target_data_op_t target_data_op
          - rocprofiler_buffer_tracing_ompt_target_kernel_t target_kernel
          - uint64_t reserved[5]
  rocprofiler_buffer_tracing_marker_api_record_t:
    size: 64
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_tracing_operation_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_thread_id_t thread_id
  rocprofiler_buffer_tracing_hip_graph_record_t:
    doc: One launch of a graph. Its times are the host's, and queue_id is 0, since a graph may use several queues.
    size: 96
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_hip_graph_operation_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_thread_id_t thread_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_queue_id_t queue_id
      - rocprofiler_graph_exec_id_t graph_exec_id
      - uint64_t kernel_dispatch_count
  rocprofiler_buffer_tracing_rccl_api_record_t:
    size: 64
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_tracing_operation_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_thread_id_t thread_id
  rocprofiler_buffer_tracing_rocdecode_api_record_t:
    size: 64
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_rocdecode_api_id_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_thread_id_t thread_id
  rocprofiler_buffer_tracing_rocdecode_api_ext_record_t:
    size: 112
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_rocdecode_api_id_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_thread_id_t thread_id
      - rocprofiler_rocdecode_api_args_t args
      - rocprofiler_rocdecode_api_retval_t retval
  rocprofiler_buffer_tracing_rocjpeg_api_record_t:
    size: 64
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_tracing_operation_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_thread_id_t thread_id
  rocprofiler_buffer_tracing_memory_copy_record_t:
    size: 96
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_memory_copy_operation_t operation
      - rocprofiler_async_correlation_id_t correlation_id
      - rocprofiler_thread_id_t thread_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_agent_id_t dst_agent_id
      - rocprofiler_agent_id_t src_agent_id
      - uint64_t bytes
      - rocprofiler_address_t dst_address
      - rocprofiler_address_t src_address
  rocprofiler_buffer_tracing_memory_allocation_record_t:
    size: 88
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_memory_allocation_operation_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_thread_id_t thread_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_address_t address
      - uint64_t allocation_size
  rocprofiler_buffer_tracing_kernel_dispatch_record_t:
    size: 184
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_kernel_dispatch_operation_t operation
      - rocprofiler_async_correlation_id_t correlation_id
      - rocprofiler_thread_id_t thread_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_kernel_dispatch_info_t dispatch_info
  rocprofiler_buffer_tracing_kfd_event_page_migrate_record_t:
    size: 88
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_kfd_event_page_migrate_operation_t operation
      - rocprofiler_timestamp_t timestamp
      - uint32_t pid
      - rocprofiler_address_t start_address
      - rocprofiler_address_t end_address
      - rocprofiler_agent_id_t src_agent
      - rocprofiler_agent_id_t dst_agent
      - rocprofiler_agent_id_t prefetch_agent
      - rocprofiler_agent_id_t preferred_agent
      - int32_t error_code
  rocprofiler_buffer_tracing_kfd_event_page_fault_record_t:
    size: 48
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_kfd_event_page_fault_operation_t operation
      - rocprofiler_timestamp_t timestamp
      - uint32_t pid
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_address_t address
  rocprofiler_buffer_tracing_kfd_event_queue_record_t:
    size: 40
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_kfd_event_queue_operation_t operation
      - rocprofiler_timestamp_t timestamp
      - uint32_t pid
      - rocprofiler_agent_id_t agent_id
  rocprofiler_buffer_tracing_kfd_event_unmap_from_gpu_record_t:
    size: 56
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_kfd_event_unmap_from_gpu_operation_t operation
      - rocprofiler_timestamp_t timestamp
      - uint32_t pid
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_address_t start_address
      - rocprofiler_address_t end_address
  rocprofiler_buffer_tracing_kfd_event_dropped_events_record_t:
    size: 32
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_kfd_event_dropped_events_operation_t operation
      - rocprofiler_timestamp_t timestamp
      - uint32_t pid
      - uint32_t count
  rocprofiler_buffer_tracing_kfd_page_migrate_record_t:
    size: 96
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_kfd_page_migrate_operation_t operation
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - uint32_t pid
      - rocprofiler_address_t start_address
      - rocprofiler_address_t end_address
      - rocprofiler_agent_id_t src_agent
      - rocprofiler_agent_id_t dst_agent
      - rocprofiler_agent_id_t prefetch_agent
      - rocprofiler_agent_id_t preferred_agent
      - int32_t error_code
  rocprofiler_buffer_tracing_kfd_page_fault_record_t:
    size: 56
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_kfd_page_fault_operation_t operation
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - uint32_t pid
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_address_t address
  rocprofiler_buffer_tracing_kfd_queue_record_t:
    size: 48
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_kfd_queue_operation_t operation
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - uint32_t pid
      - rocprofiler_agent_id_t agent_id
  rocprofiler_buffer_tracing_scratch_memory_record_t:
    size: 96
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_scratch_memory_operation_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_queue_id_t queue_id
      - rocprofiler_thread_id_t thread_id
      - rocprofiler_timestamp_t start_timestamp
      - rocprofiler_timestamp_t end_timestamp
      - rocprofiler_scratch_alloc_flag_t flags
      - uint64_t allocation_size
  rocprofiler_buffer_tracing_correlation_id_retirement_record_t:
    doc: Says that no later record will carry this ID.
    size: 32
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_timestamp_t timestamp
      - uint64_t internal_correlation_id
  rocprofiler_buffer_tracing_runtime_initialization_record_t:
    doc: Says that a runtime has handed over its tables.
    size: 72
    struct:
      - uint64_t size
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_runtime_initialization_operation_t operation
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_thread_id_t thread_id
      - rocprofiler_timestamp_t timestamp
      - uint64_t version
      - uint64_t instance
  rocprofiler_buffer_tracing_kind_cb_t:
    typedef: "int (*)(rocprofiler_buffer_tracing_kind_t kind, void *data)"
  rocprofiler_buffer_tracing_kind_operation_cb_t:
    typedef: "int (*)(rocprofiler_buffer_tracing_kind_t kind, rocprofiler_tracing_operation_t operation, void *data)"
  rocprofiler_buffer_tracing_operation_args_cb_t:
    typedef: "int (*)(rocprofiler_buffer_tracing_kind_t kind, rocprofiler_tracing_operation_t operation, uint32_t arg_number, const void * const arg_value_addr, int32_t arg_indirection_count, const char *arg_type, const char *arg_name, const char *arg_value_str, void *data)"

functions:
  rocprofiler_configure_buffer_tracing_service:
    doc: Sends records of one kind to a buffer. No operations stand for all. Only while tools initialize.
    returns: rocprofiler_status_t
    params:
      - rocprofiler_context_id_t context_id
      - rocprofiler_buffer_tracing_kind_t kind
      - const rocprofiler_tracing_operation_t *operations
      - size_t operations_count
      - rocprofiler_buffer_id_t buffer_id
  rocprofiler_query_buffer_tracing_kind_name:
    doc: "A kind's name and its length. Either pointer may be null."
    returns: rocprofiler_status_t
    params: [rocprofiler_buffer_tracing_kind_t kind, const char **name, uint64_t *name_len]
  rocprofiler_query_buffer_tracing_kind_operation_name:
    doc: "An operation's name and its length. Either pointer may be null."
    returns: rocprofiler_status_t
    params:
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_tracing_operation_t operation
      - const char **name
      - uint64_t *name_len
  rocprofiler_iterate_buffer_tracing_kinds:
    doc: "Calls back with each kind, until a result other than 0."
    returns: rocprofiler_status_t
    params: [rocprofiler_buffer_tracing_kind_cb_t callback, void *data]
  rocprofiler_iterate_buffer_tracing_kind_operations:
    doc: "Calls back with each operation of a kind, until a result other than 0."
    returns: rocprofiler_status_t
    params:
      - rocprofiler_buffer_tracing_kind_t kind
      - rocprofiler_buffer_tracing_kind_operation_cb_t callback
      - void *data
  rocprofiler_iterate_buffer_tracing_record_args:
    doc: "Calls back with each argument, as text, of a record whose kind ends in _EXT."
    returns: rocprofiler_status_t
    params:
      - rocprofiler_record_header_t record
      - rocprofiler_buffer_tracing_operation_args_cb_t callback
      - void *user_data
