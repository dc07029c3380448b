# yaml-language-server: $schema=../schema.json
# OpenMP's tool callbacks. What omp-tools.h says about them is in imported.yaml.
format: 1

api:
  report: ompt
  group: runtime
  sdk_name: ompt
  args_type: rocprofiler_ompt_args_t
  no_args_type: rocprofiler_ompt_no_args
  data_type: rocprofiler_callback_tracing_ompt_data_t

flags:
  - name: ompt-trace
    help: OpenMP events
    categories:
      thread: [omp_thread_begin, omp_thread_end]
      parallel: [omp_parallel_begin, omp_parallel_end, omp_implicit_task, omp_work, omp_dispatch, omp_reduction, omp_masked]
      task: [omp_task_create, omp_task_schedule, omp_dependences, omp_task_dependence]
      sync: [omp_sync_region, omp_sync_region_wait, omp_flush, omp_cancel]
      mutex: [omp_mutex_acquire, omp_mutex_acquired, omp_mutex_released, omp_lock_init, omp_lock_destroy, omp_nest_lock]
      target: [omp_target_emi, omp_target_data_op_emi, omp_target_submit_emi]
      device: [omp_device_initialize, omp_device_finalize, omp_device_load, omp_device_unload]
      error: [omp_error]

import:
  header: omp-tools.h
  package: libomp-dev, which puts it in $(clang -print-resource-dir)/include
  callback_enum: ompt_callbacks_t
  callback_prefix: ompt_callback_
  callback_list: FOREACH_OMPT_EVENT
  # The recorder and the SDK read the first two.
  types: [ompt_data_t, ompt_start_tool_result_t, ompt_*]
  public_headers: [omp-tools.h]
  fallback_header: rocprofiler-sdk/ompt/omp-tools.h
  fallback_guard: __OMPT__

tables:
  Callbacks: {id: 0, domain: OMPT, id_type: rocprofiler_ompt_operation_t, name_prefix: omp_}
