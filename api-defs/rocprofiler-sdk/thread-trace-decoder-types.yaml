format: 1
header: rocprofiler-sdk/experimental/thread-trace/trace_decoder_types.h

types:
  rocprofiler_thread_trace_decoder_info_t:
    enum:
      - ROCPROFILER_THREAD_TRACE_DECODER_INFO_NONE
      - ROCPROFILER_THREAD_TRACE_DECODER_INFO_DATA_LOST
      - ROCPROFILER_THREAD_TRACE_DECODER_INFO_STITCH_INCOMPLETE
      - ROCPROFILER_THREAD_TRACE_DECODER_INFO_LAST
  rocprofiler_thread_trace_decoder_wstate_type_t:
    enum:
      - ROCPROFILER_THREAD_TRACE_DECODER_WSTATE_EMPTY
      - ROCPROFILER_THREAD_TRACE_DECODER_WSTATE_IDLE
      - ROCPROFILER_THREAD_TRACE_DECODER_WSTATE_EXEC
      - ROCPROFILER_THREAD_TRACE_DECODER_WSTATE_WAIT
      - ROCPROFILER_THREAD_TRACE_DECODER_WSTATE_STALL
      - ROCPROFILER_THREAD_TRACE_DECODER_WSTATE_LAST
  rocprofiler_thread_trace_decoder_inst_category_t:
    enum:
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_NONE
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_SMEM
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_SALU
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_VMEM
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_FLAT
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_LDS
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_VALU
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_JUMP
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_NEXT
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_IMMED
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_CONTEXT
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_MESSAGE
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_BVH
      - ROCPROFILER_THREAD_TRACE_DECODER_INST_LAST
  rocprofiler_thread_trace_decoder_record_type_t:
    enum:
      - ROCPROFILER_THREAD_TRACE_DECODER_RECORD_GFXIP
      - ROCPROFILER_THREAD_TRACE_DECODER_RECORD_OCCUPANCY
      - ROCPROFILER_THREAD_TRACE_DECODER_RECORD_PERFEVENT
      - ROCPROFILER_THREAD_TRACE_DECODER_RECORD_WAVE
      - ROCPROFILER_THREAD_TRACE_DECODER_RECORD_INFO
      - ROCPROFILER_THREAD_TRACE_DECODER_RECORD_DEBUG
      - ROCPROFILER_THREAD_TRACE_DECODER_RECORD_LAST
  rocprofiler_thread_trace_decoder_pc_t:
    struct:
      - size_t addr
      - size_t marker_id
  rocprofiler_thread_trace_decoder_perfevent_t:
    struct:
      - int64_t time
      - uint16_t events0
      - uint16_t events1
      - uint16_t events2
      - uint16_t events3
      - uint8_t CU
      - uint8_t bank
  rocprofiler_thread_trace_decoder_occupancy_t:
    struct:
      - rocprofiler_thread_trace_decoder_pc_t pc
      - uint64_t time
      - uint8_t reserved
      - uint8_t cu
      - uint8_t simd
      - uint8_t slot
      - {field: uint32_t start, bits: 1}
      - {field: uint32_t _rsvd, bits: 31}
  rocprofiler_thread_trace_decoder_wave_state_t:
    struct:
      - int32_t type
      - int32_t duration
  rocprofiler_thread_trace_decoder_inst_t:
    struct:
      - {field: uint32_t category, bits: 8}
      - {field: uint32_t stall, bits: 24}
      - int32_t duration
      - int64_t time
      - rocprofiler_thread_trace_decoder_pc_t pc
  rocprofiler_thread_trace_decoder_wave_t:
    struct:
      - uint8_t cu
      - uint8_t simd
      - uint8_t wave_id
      - uint8_t contexts
      - uint32_t _rsvd1
      - uint32_t _rsvd2
      - uint32_t _rsvd3
      - int64_t begin_time
      - int64_t end_time
      - size_t timeline_size
      - size_t instructions_size
      - rocprofiler_thread_trace_decoder_wave_state_t *timeline_array
      - rocprofiler_thread_trace_decoder_inst_t *instructions_array
