# yaml-language-server: $schema=../schema.json
# The operations of the kinds that no function table stands behind.
format: 1

sdk_kinds:
  CODE_OBJECT: {operations: rocprofiler_code_object_operation_t, strip: ROCPROFILER_}
  HIP_GRAPH: {operations: rocprofiler_hip_graph_operation_t, strip: ROCPROFILER_}
  HIP_STREAM: {operations: rocprofiler_hip_stream_operation_t, strip: ROCPROFILER_}
  KERNEL_DISPATCH: {operations: rocprofiler_kernel_dispatch_operation_t, strip: ROCPROFILER_}
  MEMORY_ALLOCATION: {operations: rocprofiler_memory_allocation_operation_t, strip: ROCPROFILER_}
  MEMORY_COPY: {operations: rocprofiler_memory_copy_operation_t, strip: ROCPROFILER_}
  RUNTIME_INITIALIZATION: {operations: rocprofiler_runtime_initialization_operation_t, strip: ROCPROFILER_}
  SCRATCH_MEMORY: {operations: rocprofiler_scratch_memory_operation_t, strip: ROCPROFILER_}
  KFD_EVENT_DROPPED_EVENTS: {operations: rocprofiler_kfd_event_dropped_events_operation_t}
  KFD_EVENT_PAGE_FAULT: {operations: rocprofiler_kfd_event_page_fault_operation_t}
  KFD_EVENT_PAGE_MIGRATE: {operations: rocprofiler_kfd_event_page_migrate_operation_t}
  KFD_EVENT_QUEUE: {operations: rocprofiler_kfd_event_queue_operation_t}
  KFD_EVENT_UNMAP_FROM_GPU: {operations: rocprofiler_kfd_event_unmap_from_gpu_operation_t}
  KFD_PAGE_FAULT: {operations: rocprofiler_kfd_page_fault_operation_t}
  KFD_PAGE_MIGRATE: {operations: rocprofiler_kfd_page_migrate_operation_t}
  KFD_QUEUE: {operations: rocprofiler_kfd_queue_operation_t}
