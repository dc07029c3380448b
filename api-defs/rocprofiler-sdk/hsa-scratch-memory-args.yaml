format: 1
header: rocprofiler-sdk/hsa/scratch_memory_args.h

types:
  rocprofiler_scratch_memory_no_args:
    size: 1
    struct:
      - char empty
  rocprofiler_scratch_memory_args_t:
    size: 24
    union:
      - name: alloc_start
        struct:
          - uint64_t dispatch_id
      - name: alloc_end
        struct:
          - uint64_t dispatch_id
          - size_t size
          - size_t num_slots
      - name: free_start
        struct:
          - rocprofiler_scratch_memory_no_args no_args
      - name: free_end
        struct:
          - rocprofiler_scratch_memory_no_args no_args
      - name: async_reclaim_start
        struct:
          - rocprofiler_scratch_memory_no_args no_args
      - name: async_reclaim_end
        struct:
          - rocprofiler_scratch_memory_no_args no_args
