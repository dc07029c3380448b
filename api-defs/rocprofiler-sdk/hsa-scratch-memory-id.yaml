format: 1
header: rocprofiler-sdk/hsa/scratch_memory_id.h

types:
  rocprofiler_scratch_alloc_flag_t:
    enum:
      - ROCPROFILER_SCRATCH_ALLOC_FLAG_NONE
      - ROCPROFILER_SCRATCH_ALLOC_FLAG_USE_ONCE
      - ROCPROFILER_SCRATCH_ALLOC_FLAG_ALT
