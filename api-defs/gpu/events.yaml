# yaml-language-server: $schema=../schema.json
# What the recorder writes about GPU activity. No runtime has these functions: runtime/recorder/src/gpu.rs
# records them, and runtime/model joins them. An agent is a logical node number, and times are nanoseconds of
# CLOCK_BOOTTIME.
format: 1

api:
  group: runtime

flags:
  - {name: kernel-trace, tables: [KernelDispatch, CodeObject], help: "Kernels, with the GPU's own times"}
  - {name: memory-copy-trace, tables: [MemoryCopy], help: Asynchronous copies}
  - {name: memory-allocation-trace, tables: [MemoryAllocation], help: Allocations and frees}
  - {name: scratch-memory-trace, tables: [ScratchMemory], help: The scratch memory that ROCr gives to queues}
  - {name: hip-graph-trace, tables: [HipGraph], help: "Each launch of a graph, with its number of kernels"}

types:
  roctap_copy_direction_t:
    enum:
      - ROCTAP_COPY_HOST_TO_HOST = 1
      - ROCTAP_COPY_HOST_TO_DEVICE
      - ROCTAP_COPY_DEVICE_TO_HOST
      - ROCTAP_COPY_DEVICE_TO_DEVICE
  roctap_allocation_operation_t:
    enum:
      - ROCTAP_ALLOCATE = 1
      - ROCTAP_VMEM_ALLOCATE
      - ROCTAP_FREE
      - ROCTAP_VMEM_FREE
  roctap_outcome_t:
    enum:
      - ROCTAP_COMPLETED
      - {value: ROCTAP_ABANDONED, doc: "Its queue, its signal or the runtime was destroyed first."}
      - {value: ROCTAP_REFUSED, doc: ROCr did not start it.}
      - {value: ROCTAP_UNTIMED, doc: "It went to the GPU, but has no valid times."}

functions:
  gpu_agent:
    doc: Comes at each start of ROCr. `visibility` is the word of the agent's `runtime_visibility`, since a trace has no bit-fields.
    style: event
    params:
      - rocprofiler_agent_v0_t agent
      - const char *name
      - const char *vendor_name
      - const char *product_name
      - const char *model_name
      - uint32_t visibility
    text: [name, vendor_name, product_name, model_name]

  gpu_memory_bank:
    doc: Like the next two, it comes just before its agent.
    style: event
    params: [rocprofiler_agent_mem_bank_t mem_banks]
  gpu_cache:
    style: event
    params: [rocprofiler_agent_cache_t caches]
  gpu_io_link:
    style: event
    params: [rocprofiler_agent_io_link_t io_links]

  gpu_code_object_load:
    style: event
    params:
      - uint64_t code_object_id
      - uint32_t agent
      - const char *uri
      - uint64_t load_base
      - uint64_t load_size
      - int64_t load_delta
      - uint32_t storage_type
      - uint64_t memory_base
      - uint64_t memory_size
    text: [uri]
  gpu_kernel_symbol:
    style: event
    params:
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
      - uint64_t host_function
    text: [kernel_name]
  gpu_code_object_unload:
    style: event
    params: [uint64_t code_object_id]

  gpu_queue_reserve:
    doc: The thread has reserved the slots from this one on. It is the cause of a launch that names it.
    style: event
    params: [uint32_t queue_id, uint64_t first_slot]
  gpu_kernel_launch:
    doc: If `is_deferred`, the cause is the queue's last reservation at or before `slot`, and not this thread's open call.
    style: event
    params:
      - uint64_t dispatch_id
      - uint32_t agent
      - uint32_t queue_id
      - uint64_t slot
      - bool is_deferred
      - uint64_t stream_id
      - uint64_t kernel_id
      - uint32_t private_segment_size
      - uint32_t group_segment_size
      - uint16_t workgroup_x
      - uint16_t workgroup_y
      - uint16_t workgroup_z
      - uint32_t grid_x
      - uint32_t grid_y
      - uint32_t grid_z
  gpu_kernel_end:
    style: event
    params: [uint64_t dispatch_id, roctap_outcome_t outcome, uint64_t start, uint64_t end]

  # Most kernels need only these three, which take half the room.
  gpu_next_slot_reserve:
    doc: As `gpu_queue_reserve`, of the slot after the first of this thread's last one, which is in the same segment.
    style: event
    params: []
  gpu_short_kernel_launch:
    doc: A launch that is not deferred.
    style: event
    params:
      - uint32_t dispatch_id
      - uint8_t agent
      - uint16_t queue_id
      - uint16_t stream_id
      - uint32_t kernel_id
      - uint16_t private_segment_size
      - uint16_t group_segment_size
      - uint16_t workgroup_x
      - uint8_t workgroup_y
      - uint8_t workgroup_z
      - uint32_t grid_x
      - uint16_t grid_y
      - uint16_t grid_z
  gpu_short_kernel_end:
    doc: The kernel has completed.
    style: event
    params: [uint32_t dispatch_id, uint64_t start, uint32_t duration]
  gpu_kernel_stall:
    doc: >-
      Only in a ring, which may overwrite a launch or an end. The kernel is the oldest unfinished one of its queue, and has
      been so for a while. The ID 0 takes back all earlier ones.
    style: event
    params: [uint64_t dispatch_id, uint64_t kernel_id]

  gpu_copy_start:
    style: event
    params:
      - uint64_t copy_id
      - roctap_copy_direction_t direction
      - uint64_t stream_id
      - uint32_t source_agent
      - uint32_t destination_agent
      - uint64_t source
      - uint64_t destination
      - uint64_t bytes
  gpu_copy_end:
    style: event
    params: [uint64_t copy_id, roctap_outcome_t outcome, uint64_t start, uint64_t end]
  gpu_kernel_copy:
    doc: >-
      A copy that a `__amd_rocclr_*` kernel performs. It comes on the same thread just before that kernel's
      `gpu_kernel_launch`, and has the launch's cause. The kernel's `gpu_kernel_end` ends both.
    style: event
    params:
      - uint64_t dispatch_id
      - roctap_copy_direction_t direction
      - uint64_t stream_id
      - uint32_t source_agent
      - uint32_t destination_agent
      - uint64_t source
      - uint64_t destination
      - uint64_t bytes

  gpu_allocation:
    doc: An allocation or a free that succeeded. The agent is -1 if it is not known.
    style: event
    params:
      - roctap_allocation_operation_t operation
      - uint64_t stream_id
      - int32_t agent
      - uint64_t address
      - uint64_t bytes
      - uint64_t start
      - uint64_t end

  gpu_scratch_memory:
    doc: The operation and the flags have the SDK's numbers. Only an allocation has bytes.
    style: event
    params: [uint32_t operation, uint32_t agent, uint32_t queue_id, uint32_t flags, uint64_t bytes, uint64_t start, uint64_t end]

  gpu_graph_launch:
    doc: The times are those of the call. The agent is -1 if the graph has no kernel.
    style: event
    params:
      - uint32_t operation
      - int32_t agent
      - uint32_t queue_id
      - uint64_t graph_exec_id
      - uint64_t kernel_dispatch_count
      - uint64_t start
      - uint64_t end

  gpu_stream:
    doc: HIP has created this stream.
    style: event
    params: [uint64_t stream_id, uint64_t handle]
  gpu_graph:
    doc: The thread's work is that of one launch of this graph from now on. With 0, that launch is over.
    style: event
    params: [uint64_t graph_exec_id]
  gpu_pause:
    doc: The program has paused or resumed the recording of one thread, or with 0 of all. What the GPU does in a pause is not known.
    style: event
    params: [uint32_t thread_id, bool is_paused]

tables:
  CodeObject:
    id: 0
    domain: CODE_OBJECT
    traced: false
    activity: on_request
    operations: {gpu_code_object_load: 0, gpu_kernel_symbol: 1, gpu_code_object_unload: 2}
  KernelDispatch:
    id: 1
    domain: KERNEL_DISPATCH
    traced: false
    activity: on_request
    operations: {gpu_queue_reserve: 0, gpu_kernel_launch: 1, gpu_kernel_end: 2, gpu_next_slot_reserve: 3, gpu_short_kernel_launch: 4,
      gpu_short_kernel_end: 5, gpu_kernel_stall: 6}
  MemoryCopy:
    id: 2
    domain: MEMORY_COPY
    traced: false
    activity: on_request
    operations: {gpu_copy_start: 0, gpu_copy_end: 1, gpu_kernel_copy: 2}
  MemoryAllocation:
    id: 3
    domain: MEMORY_ALLOCATION
    traced: false
    activity: on_request
    operations: {gpu_allocation: 0}
  Agent:
    id: 4
    domain: AGENT
    traced: false
    activity: with_others
    operations: {gpu_agent: 0, gpu_memory_bank: 1, gpu_cache: 2, gpu_io_link: 3}
  LaunchContext:
    id: 5
    domain: LAUNCH_CONTEXT
    traced: false
    activity: with_others
    operations: {gpu_stream: 0, gpu_graph: 1, gpu_pause: 2}
  ScratchMemory:
    id: 6
    domain: SCRATCH_MEMORY
    traced: false
    activity: on_request
    operations: {gpu_scratch_memory: 0}
  HipGraph:
    id: 7
    domain: HIP_GRAPH
    traced: false
    activity: on_request
    operations: {gpu_graph_launch: 0}
