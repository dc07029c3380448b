format: 1
header: rocprofiler-sdk/fwd.h
headers:
  rocprofiler-sdk/fwd.h:
    doc: The types that the other headers share.
    includes:
      - rocprofiler-sdk/defines.h
    includes_after: [rocprofiler-sdk/details/record_hash.h]

types:
  rocprofiler_status_t:
    doc: What a function of the SDK answers.
    enum:
      - ROCPROFILER_STATUS_SUCCESS
      - ROCPROFILER_STATUS_ERROR
      - ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_FOUND
      - ROCPROFILER_STATUS_ERROR_BUFFER_NOT_FOUND
      - ROCPROFILER_STATUS_ERROR_KIND_NOT_FOUND
      - ROCPROFILER_STATUS_ERROR_OPERATION_NOT_FOUND
      - ROCPROFILER_STATUS_ERROR_THREAD_NOT_FOUND
      - ROCPROFILER_STATUS_ERROR_AGENT_NOT_FOUND
      - ROCPROFILER_STATUS_ERROR_COUNTER_NOT_FOUND
      - ROCPROFILER_STATUS_ERROR_CONTEXT_ERROR
      - ROCPROFILER_STATUS_ERROR_CONTEXT_INVALID
      - ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_STARTED
      - ROCPROFILER_STATUS_ERROR_CONTEXT_CONFLICT
      - ROCPROFILER_STATUS_ERROR_CONTEXT_ID_NOT_ZERO
      - ROCPROFILER_STATUS_ERROR_BUFFER_BUSY
      - ROCPROFILER_STATUS_ERROR_SERVICE_ALREADY_CONFIGURED
      - ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED
      - ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED
      - ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_ABI
      - ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT
      - ROCPROFILER_STATUS_ERROR_METRIC_NOT_VALID_FOR_AGENT
      - ROCPROFILER_STATUS_ERROR_FINALIZED
      - ROCPROFILER_STATUS_ERROR_HSA_NOT_LOADED
      - ROCPROFILER_STATUS_ERROR_DIM_NOT_FOUND
      - ROCPROFILER_STATUS_ERROR_PROFILE_COUNTER_NOT_FOUND
      - ROCPROFILER_STATUS_ERROR_AST_GENERATION_FAILED
      - ROCPROFILER_STATUS_ERROR_AST_NOT_FOUND
      - ROCPROFILER_STATUS_ERROR_AQL_NO_EVENT_COORD
      - ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_KERNEL
      - ROCPROFILER_STATUS_ERROR_OUT_OF_RESOURCES
      - ROCPROFILER_STATUS_ERROR_PROFILE_NOT_FOUND
      - ROCPROFILER_STATUS_ERROR_CONFIG_NOT_FOUND = ROCPROFILER_STATUS_ERROR_PROFILE_NOT_FOUND
      - ROCPROFILER_STATUS_ERROR_AGENT_DISPATCH_CONFLICT
      - ROCPROFILER_STATUS_INTERNAL_NO_AGENT_CONTEXT
      - ROCPROFILER_STATUS_ERROR_SAMPLE_RATE_EXCEEDED
      - ROCPROFILER_STATUS_ERROR_NO_PROFILE_QUEUE
      - ROCPROFILER_STATUS_ERROR_NO_HARDWARE_COUNTERS
      - ROCPROFILER_STATUS_ERROR_AGENT_MISMATCH
      - ROCPROFILER_STATUS_ERROR_NOT_AVAILABLE
      - ROCPROFILER_STATUS_ERROR_EXCEEDS_HW_LIMIT
      - ROCPROFILER_STATUS_ERROR_AGENT_ARCH_NOT_SUPPORTED
      - ROCPROFILER_STATUS_ERROR_PERMISSION_DENIED
      - ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_REGISTER_VERSION
      - ROCPROFILER_STATUS_LAST
  rocprofiler_buffer_category_t:
    doc: The family of a buffer record. roctap writes only TRACING.
    enum:
      - ROCPROFILER_BUFFER_CATEGORY_NONE
      - ROCPROFILER_BUFFER_CATEGORY_TRACING
      - ROCPROFILER_BUFFER_CATEGORY_PC_SAMPLING
      - ROCPROFILER_BUFFER_CATEGORY_COUNTERS
      - ROCPROFILER_BUFFER_CATEGORY_LAST
  rocprofiler_agent_type_t:
    enum:
      - ROCPROFILER_AGENT_TYPE_NONE
      - ROCPROFILER_AGENT_TYPE_CPU
      - ROCPROFILER_AGENT_TYPE_GPU
      - ROCPROFILER_AGENT_TYPE_LAST
  rocprofiler_callback_phase_t:
    doc: Whether a callback comes before a call, after it, or stands alone.
    enum:
      - ROCPROFILER_CALLBACK_PHASE_NONE
      - ROCPROFILER_CALLBACK_PHASE_ENTER
      - ROCPROFILER_CALLBACK_PHASE_LOAD = ROCPROFILER_CALLBACK_PHASE_ENTER
      - ROCPROFILER_CALLBACK_PHASE_EXIT
      - ROCPROFILER_CALLBACK_PHASE_UNLOAD = ROCPROFILER_CALLBACK_PHASE_EXIT
      - ROCPROFILER_CALLBACK_PHASE_LAST
  rocprofiler_callback_tracing_kind_t:
    doc: The kinds of event that a callback can receive.
    enum:
      - ROCPROFILER_CALLBACK_TRACING_NONE
      - ROCPROFILER_CALLBACK_TRACING_HSA_CORE_API
      - ROCPROFILER_CALLBACK_TRACING_HSA_AMD_EXT_API
      - ROCPROFILER_CALLBACK_TRACING_HSA_IMAGE_EXT_API
      - ROCPROFILER_CALLBACK_TRACING_HSA_FINALIZE_EXT_API
      - ROCPROFILER_CALLBACK_TRACING_HIP_RUNTIME_API
      - ROCPROFILER_CALLBACK_TRACING_HIP_COMPILER_API
      - ROCPROFILER_CALLBACK_TRACING_MARKER_CORE_API
      - ROCPROFILER_CALLBACK_TRACING_MARKER_CONTROL_API
      - ROCPROFILER_CALLBACK_TRACING_MARKER_NAME_API
      - ROCPROFILER_CALLBACK_TRACING_CODE_OBJECT
      - ROCPROFILER_CALLBACK_TRACING_SCRATCH_MEMORY
      - ROCPROFILER_CALLBACK_TRACING_KERNEL_DISPATCH
      - ROCPROFILER_CALLBACK_TRACING_MEMORY_COPY
      - ROCPROFILER_CALLBACK_TRACING_RCCL_API
      - ROCPROFILER_CALLBACK_TRACING_OMPT
      - ROCPROFILER_CALLBACK_TRACING_MEMORY_ALLOCATION
      - ROCPROFILER_CALLBACK_TRACING_RUNTIME_INITIALIZATION
      - ROCPROFILER_CALLBACK_TRACING_ROCDECODE_API
      - ROCPROFILER_CALLBACK_TRACING_ROCJPEG_API
      - ROCPROFILER_CALLBACK_TRACING_HIP_STREAM
      - ROCPROFILER_CALLBACK_TRACING_MARKER_CORE_RANGE_API
      - ROCPROFILER_CALLBACK_TRACING_HIP_GRAPH
      - ROCPROFILER_CALLBACK_TRACING_ROCSHMEM_API
      - ROCPROFILER_CALLBACK_TRACING_HIPFILE_API
      - ROCPROFILER_CALLBACK_TRACING_KERNEL_REPLAY
      - ROCPROFILER_CALLBACK_TRACING_HIP_EVENT
      - ROCPROFILER_CALLBACK_TRACING_LAST
  rocprofiler_buffer_tracing_kind_t:
    doc: The kinds of record that a buffer can receive.
    enum:
      - ROCPROFILER_BUFFER_TRACING_NONE
      - ROCPROFILER_BUFFER_TRACING_HSA_CORE_API
      - ROCPROFILER_BUFFER_TRACING_HSA_AMD_EXT_API
      - ROCPROFILER_BUFFER_TRACING_HSA_IMAGE_EXT_API
      - ROCPROFILER_BUFFER_TRACING_HSA_FINALIZE_EXT_API
      - ROCPROFILER_BUFFER_TRACING_HIP_RUNTIME_API
      - ROCPROFILER_BUFFER_TRACING_HIP_COMPILER_API
      - ROCPROFILER_BUFFER_TRACING_MARKER_CORE_API
      - ROCPROFILER_BUFFER_TRACING_MARKER_CONTROL_API
      - ROCPROFILER_BUFFER_TRACING_MARKER_NAME_API
      - ROCPROFILER_BUFFER_TRACING_MEMORY_COPY
      - ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH
      - ROCPROFILER_BUFFER_TRACING_SCRATCH_MEMORY
      - ROCPROFILER_BUFFER_TRACING_CORRELATION_ID_RETIREMENT
      - ROCPROFILER_BUFFER_TRACING_RCCL_API
      - ROCPROFILER_BUFFER_TRACING_OMPT
      - ROCPROFILER_BUFFER_TRACING_MEMORY_ALLOCATION
      - ROCPROFILER_BUFFER_TRACING_RUNTIME_INITIALIZATION
      - ROCPROFILER_BUFFER_TRACING_ROCDECODE_API
      - ROCPROFILER_BUFFER_TRACING_ROCJPEG_API
      - ROCPROFILER_BUFFER_TRACING_HIP_STREAM
      - ROCPROFILER_BUFFER_TRACING_HIP_RUNTIME_API_EXT
      - ROCPROFILER_BUFFER_TRACING_HIP_COMPILER_API_EXT
      - ROCPROFILER_BUFFER_TRACING_ROCDECODE_API_EXT
      - ROCPROFILER_BUFFER_TRACING_KFD_EVENT_PAGE_MIGRATE
      - ROCPROFILER_BUFFER_TRACING_KFD_EVENT_PAGE_FAULT
      - ROCPROFILER_BUFFER_TRACING_KFD_EVENT_QUEUE
      - ROCPROFILER_BUFFER_TRACING_KFD_EVENT_UNMAP_FROM_GPU
      - ROCPROFILER_BUFFER_TRACING_KFD_EVENT_DROPPED_EVENTS
      - ROCPROFILER_BUFFER_TRACING_KFD_PAGE_MIGRATE
      - ROCPROFILER_BUFFER_TRACING_KFD_PAGE_FAULT
      - ROCPROFILER_BUFFER_TRACING_KFD_QUEUE
      - ROCPROFILER_BUFFER_TRACING_MARKER_CORE_RANGE_API
      - ROCPROFILER_BUFFER_TRACING_HIP_GRAPH
      - ROCPROFILER_BUFFER_TRACING_ROCSHMEM_API
      - ROCPROFILER_BUFFER_TRACING_ROCSHMEM_API_EXT
      - ROCPROFILER_BUFFER_TRACING_HIPFILE_API
      - ROCPROFILER_BUFFER_TRACING_HIPFILE_API_EXT
      - ROCPROFILER_BUFFER_TRACING_HIP_EVENT
      - ROCPROFILER_BUFFER_TRACING_LAST
  rocprofiler_code_object_operation_t:
    enum:
      - ROCPROFILER_CODE_OBJECT_NONE
      - ROCPROFILER_CODE_OBJECT_LOAD
      - ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER
      - ROCPROFILER_CODE_OBJECT_HOST_KERNEL_SYMBOL_REGISTER
      - ROCPROFILER_CODE_OBJECT_LAST
  rocprofiler_hip_stream_operation_t:
    enum:
      - ROCPROFILER_HIP_STREAM_NONE
      - ROCPROFILER_HIP_STREAM_CREATE
      - ROCPROFILER_HIP_STREAM_DESTROY
      - ROCPROFILER_HIP_STREAM_SET
      - ROCPROFILER_HIP_STREAM_LAST
  rocprofiler_hip_graph_operation_t:
    enum:
      - ROCPROFILER_HIP_GRAPH_OPERATION_NONE
      - ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_CREATE
      - ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_DESTROY
      - ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_LAUNCH
      - ROCPROFILER_HIP_GRAPH_OPERATION_LAST
  rocprofiler_memory_copy_operation_t:
    enum:
      - ROCPROFILER_MEMORY_COPY_NONE
      - ROCPROFILER_MEMORY_COPY_HOST_TO_HOST
      - ROCPROFILER_MEMORY_COPY_HOST_TO_DEVICE
      - ROCPROFILER_MEMORY_COPY_DEVICE_TO_HOST
      - ROCPROFILER_MEMORY_COPY_DEVICE_TO_DEVICE
      - ROCPROFILER_MEMORY_COPY_LAST
  rocprofiler_memory_allocation_operation_t:
    enum:
      - ROCPROFILER_MEMORY_ALLOCATION_NONE
      - ROCPROFILER_MEMORY_ALLOCATION_ALLOCATE
      - ROCPROFILER_MEMORY_ALLOCATION_VMEM_ALLOCATE
      - ROCPROFILER_MEMORY_ALLOCATION_FREE
      - ROCPROFILER_MEMORY_ALLOCATION_VMEM_FREE
      - ROCPROFILER_MEMORY_ALLOCATION_LAST
  rocprofiler_kernel_dispatch_operation_t:
    enum:
      - ROCPROFILER_KERNEL_DISPATCH_NONE
      - ROCPROFILER_KERNEL_DISPATCH_ENQUEUE
      - ROCPROFILER_KERNEL_DISPATCH_COMPLETE
      - ROCPROFILER_KERNEL_DISPATCH_LAST
  rocprofiler_pc_sampling_method_t:
    enum:
      - ROCPROFILER_PC_SAMPLING_METHOD_NONE
      - ROCPROFILER_PC_SAMPLING_METHOD_STOCHASTIC
      - ROCPROFILER_PC_SAMPLING_METHOD_HOST_TRAP
      - ROCPROFILER_PC_SAMPLING_METHOD_LAST
  rocprofiler_pc_sampling_unit_t:
    enum:
      - ROCPROFILER_PC_SAMPLING_UNIT_NONE
      - ROCPROFILER_PC_SAMPLING_UNIT_INSTRUCTIONS
      - ROCPROFILER_PC_SAMPLING_UNIT_CYCLES
      - ROCPROFILER_PC_SAMPLING_UNIT_TIME
      - ROCPROFILER_PC_SAMPLING_UNIT_LAST
  rocprofiler_buffer_policy_t:
    doc: What a full buffer does. DISCARD drops and counts new records; LOSSLESS makes the writer wait.
    enum:
      - ROCPROFILER_BUFFER_POLICY_NONE
      - ROCPROFILER_BUFFER_POLICY_DISCARD
      - ROCPROFILER_BUFFER_POLICY_LOSSLESS
      - ROCPROFILER_BUFFER_POLICY_LAST
  rocprofiler_scratch_memory_operation_t:
    enum:
      - ROCPROFILER_SCRATCH_MEMORY_NONE
      - ROCPROFILER_SCRATCH_MEMORY_ALLOC
      - ROCPROFILER_SCRATCH_MEMORY_FREE
      - ROCPROFILER_SCRATCH_MEMORY_ASYNC_RECLAIM
      - ROCPROFILER_SCRATCH_MEMORY_LAST
  rocprofiler_runtime_library_t:
    doc: Libraries as bits, for notices about internal threads.
    enum:
      - ROCPROFILER_LIBRARY = 1
      - ROCPROFILER_HSA_LIBRARY
      - ROCPROFILER_HIP_LIBRARY = 4
      - ROCPROFILER_MARKER_LIBRARY = 8
      - ROCPROFILER_RCCL_LIBRARY = 16
      - ROCPROFILER_ROCDECODE_LIBRARY = 32
      - ROCPROFILER_ROCJPEG_LIBRARY = 64
      - ROCPROFILER_OMPT_LIBRARY = 128
      - ROCPROFILER_LIBRARY_LAST = ROCPROFILER_OMPT_LIBRARY
  rocprofiler_intercept_table_t:
    doc: Function tables as bits, for tools that patch them.
    enum:
      - ROCPROFILER_HSA_TABLE = 1
      - ROCPROFILER_HIP_RUNTIME_TABLE
      - ROCPROFILER_HIP_COMPILER_TABLE = 4
      - ROCPROFILER_MARKER_CORE_TABLE = 8
      - ROCPROFILER_MARKER_CONTROL_TABLE = 16
      - ROCPROFILER_MARKER_NAME_TABLE = 32
      - ROCPROFILER_RCCL_TABLE = 64
      - ROCPROFILER_ROCDECODE_TABLE = 128
      - ROCPROFILER_ROCJPEG_TABLE = 256
      - ROCPROFILER_TABLE_LAST = ROCPROFILER_ROCJPEG_TABLE
  rocprofiler_runtime_initialization_operation_t:
    enum:
      - ROCPROFILER_RUNTIME_INITIALIZATION_NONE
      - ROCPROFILER_RUNTIME_INITIALIZATION_HSA
      - ROCPROFILER_RUNTIME_INITIALIZATION_HIP
      - ROCPROFILER_RUNTIME_INITIALIZATION_MARKER
      - ROCPROFILER_RUNTIME_INITIALIZATION_RCCL
      - ROCPROFILER_RUNTIME_INITIALIZATION_ROCDECODE
      - ROCPROFILER_RUNTIME_INITIALIZATION_ROCJPEG
      - ROCPROFILER_RUNTIME_INITIALIZATION_LAST
  rocprofiler_counter_info_version_id_t:
    enum:
      - ROCPROFILER_COUNTER_INFO_VERSION_NONE
      - ROCPROFILER_COUNTER_INFO_VERSION_0
      - ROCPROFILER_COUNTER_INFO_VERSION_1
      - ROCPROFILER_COUNTER_INFO_VERSION_LAST
  rocprofiler_counter_record_kind_t:
    enum:
      - ROCPROFILER_COUNTER_RECORD_NONE
      - ROCPROFILER_COUNTER_RECORD_PROFILE_COUNTING_DISPATCH_HEADER
      - ROCPROFILER_COUNTER_RECORD_VALUE
      - ROCPROFILER_COUNTER_RECORD_LAST
  rocprofiler_counter_flag_t:
    enum:
      - ROCPROFILER_COUNTER_FLAG_NONE
      - ROCPROFILER_COUNTER_FLAG_ASYNC
      - ROCPROFILER_COUNTER_FLAG_APPEND_DEFINITION
      - ROCPROFILER_COUNTER_FLAG_LAST
  rocprofiler_pc_sampling_record_kind_t:
    enum:
      - ROCPROFILER_PC_SAMPLING_RECORD_NONE
      - ROCPROFILER_PC_SAMPLING_RECORD_INVALID_SAMPLE
      - ROCPROFILER_PC_SAMPLING_RECORD_HOST_TRAP_V0_SAMPLE
      - ROCPROFILER_PC_SAMPLING_RECORD_STOCHASTIC_V0_SAMPLE
      - ROCPROFILER_PC_SAMPLING_RECORD_LAST
  rocprofiler_timestamp_t:
    doc: Nanoseconds of CLOCK_BOOTTIME.
    typedef: uint64_t
  rocprofiler_thread_id_t:
    doc: "The kernel's ID of a thread, as from gettid."
    typedef: uint64_t
  rocprofiler_tracing_operation_t:
    doc: "An operation's ID within its kind."
    typedef: int32_t
  rocprofiler_kernel_id_t:
    typedef: uint64_t
  rocprofiler_dispatch_id_t:
    typedef: uint64_t
  rocprofiler_counter_instance_id_t:
    typedef: uint64_t
  rocprofiler_counter_dimension_id_t:
    typedef: uint64_t
  rocprofiler_record_dimension_info_t:
    typedef: rocprofiler_counter_record_dimension_info_t
  rocprofiler_record_counter_t:
    typedef: rocprofiler_counter_record_t
  rocprofiler_profile_config_id_t:
    typedef: rocprofiler_counter_config_id_t
  rocprofiler_user_data_t:
    doc: Eight bytes that belong to the tool.
    size: 8
    union:
      - uint64_t value
      - void *ptr
  rocprofiler_address_t:
    size: 8
    union:
      - uint64_t handle
      - uint64_t value
      - const void *ptr
  rocprofiler_uuid_t:
    size: 16
    struct:
      - uint8_t bytes[16]
  rocprofiler_version_triplet_t:
    size: 12
    struct:
      - uint32_t major
      - uint32_t minor
      - uint32_t patch
  rocprofiler_context_id_t:
    doc: Names a set of services that start and stop together.
    size: 8
    struct:
      - uint64_t handle
  rocprofiler_queue_id_t:
    size: 8
    struct:
      - uint64_t handle
  rocprofiler_graph_exec_id_t:
    doc: Numbers the executable graphs of a process, from 1.
    size: 8
    struct:
      - uint64_t handle
  rocprofiler_stream_id_t:
    size: 8
    struct:
      - uint64_t handle
  rocprofiler_correlation_id_t:
    doc: "An event's own ID, the tool's external ID for it, and the ID of the event that encloses it, or 0."
    size: 24
    struct:
      - uint64_t internal
      - rocprofiler_user_data_t external
      - uint64_t ancestor
  rocprofiler_async_correlation_id_t:
    doc: The IDs of the call that began some work on a device.
    size: 16
    struct:
      - uint64_t internal
      - rocprofiler_user_data_t external
  rocprofiler_buffer_id_t:
    doc: Names a buffer.
    size: 8
    struct:
      - uint64_t handle
  rocprofiler_agent_id_t:
    size: 8
    struct:
      - uint64_t handle
  rocprofiler_counter_id_t:
    size: 8
    struct:
      - uint64_t handle
  rocprofiler_counter_config_id_t:
    size: 8
    struct:
      - uint64_t handle
  rocprofiler_dim3_t:
    size: 12
    struct:
      - uint32_t x
      - uint32_t y
      - uint32_t z
  rocprofiler_callback_tracing_record_t:
    doc: "What a tracing callback receives. The kind gives the payload's type, and it lasts until the callback returns."
    size: 64
    struct:
      - rocprofiler_context_id_t context_id
      - rocprofiler_thread_id_t thread_id
      - rocprofiler_correlation_id_t correlation_id
      - rocprofiler_callback_tracing_kind_t kind
      - rocprofiler_tracing_operation_t operation
      - rocprofiler_callback_phase_t phase
      - void *payload
  rocprofiler_record_header_t:
    doc: Says what a buffer record is and where it lies. The hash is category and kind in one number.
    size: 16
    struct:
      - union:
          - struct:
              - uint32_t category
              - uint32_t kind
          - uint64_t hash
      - void *payload
  rocprofiler_kernel_dispatch_info_t:
    size: 128
    struct:
      - uint64_t size
      - rocprofiler_agent_id_t agent_id
      - rocprofiler_queue_id_t queue_id
      - rocprofiler_kernel_id_t kernel_id
      - rocprofiler_dispatch_id_t dispatch_id
      - uint32_t private_segment_size
      - uint32_t group_segment_size
      - rocprofiler_dim3_t workgroup_size
      - rocprofiler_dim3_t grid_size
      - uint8_t reserved_padding[56]
  rocprofiler_counter_record_dimension_info_t:
    size: 24
    struct:
      - const char *name
      - size_t instance_size
      - rocprofiler_counter_dimension_id_t id
  rocprofiler_counter_record_t:
    size: 40
    struct:
      - rocprofiler_counter_instance_id_t id
      - double counter_value
      - rocprofiler_dispatch_id_t dispatch_id
      - rocprofiler_user_data_t user_data
      - rocprofiler_agent_id_t agent_id

constants:
  ROCPROFILER_CORRELATION_ID_INTERNAL_NONE:
    value: 0
    type: uint64_t
  ROCPROFILER_CORRELATION_ID_ANCESTOR_NONE:
    value: 0
    type: uint64_t
