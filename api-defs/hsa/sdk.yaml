# yaml-language-server: $schema=../schema.json
# How HSA reaches the SDK, and what its argument header declares beside the generated union.
format: 1
header: rocprofiler-sdk/hsa/api_args.h

sdk_runtimes:
  hsa:
    initialization: ROCPROFILER_RUNTIME_INITIALIZATION_HSA
    tables: [{kind: ROCPROFILER_HSA_TABLE, name: HSA}]

headers:
  rocprofiler-sdk/hsa/api_args.h:
    doc: The arguments and results of HSA's functions.
    # ROCr declares these only in hsa_api_trace.h, which C cannot include.
    declares: [hsa_amd_queue_intercept_packet_writer, hsa_amd_queue_intercept_handler, hsa_amd_runtime_queue_notifier]

types:
  hsa_ext_program_iterate_modules_cb_t:
    typedef: hsa_status_t (*)(hsa_ext_program_t program, hsa_ext_module_t module, void *data)
  rocprofiler_hsa_api_retval_t:
    doc: The result of one call, in the member that has its type's name.
    union:
      - uint64_t uint64_t_retval
      - uint32_t uint32_t_retval
      - hsa_signal_value_t hsa_signal_value_t_retval
      - hsa_status_t hsa_status_t_retval
