# yaml-language-server: $schema=../schema.json
# What omp-tools.h's types do not say, and what AMD's SDK adds to OMPT.
format: 1

tables:
  Callbacks:
    provisional: [target, target_data_op, target_submit, control_tool, device_unload, target_map, target_map_emi]

types:
  ompt_scope_endpoint_t: {begin: ompt_scope_begin, end: ompt_scope_end}
  rocprofiler_ompt_callback_functions_t:
    header: rocprofiler-sdk/ompt/api_args.h
    doc: The OpenMP runtime's inquiry functions.
    struct:
      - ompt_enumerate_states_t ompt_enumerate_states
      - ompt_enumerate_mutex_impls_t ompt_enumerate_mutex_impls
      - ompt_get_thread_data_t ompt_get_thread_data
      - ompt_get_num_places_t ompt_get_num_places
      - ompt_get_place_proc_ids_t ompt_get_place_proc_ids
      - ompt_get_place_num_t ompt_get_place_num
      - ompt_get_partition_place_nums_t ompt_get_partition_place_nums
      - ompt_get_proc_id_t ompt_get_proc_id
      - ompt_get_state_t ompt_get_state
      - ompt_get_parallel_info_t ompt_get_parallel_info
      - ompt_get_task_info_t ompt_get_task_info
      - ompt_get_task_memory_t ompt_get_task_memory
      - ompt_get_num_devices_t ompt_get_num_devices
      - ompt_get_num_procs_t ompt_get_num_procs
      - ompt_get_target_info_t ompt_get_target_info
      - ompt_get_unique_id_t ompt_get_unique_id

functions:
  callback_functions:
    doc: No callback of OpenMP's. With it the SDK hands a tool the inquiry functions.
    params_from: rocprofiler_ompt_callback_functions_t
  device_initialize: {text: [type, documentation]}
  device_load: {text: [filename]}
  error: {text: [message], lengths: {message: length}}
  # Its endpoint tells taking a lock again from releasing it, and those need not nest with other scopes.
  nest_lock: {style: event}
  target_data_op_emi:
    sdk_params: {host_op_id: ompt_data_t *host_op_id, src_addr: void *src_address, dest_addr: void *dst_address, dest_device_num: int dst_device_num}
  target_submit_emi:
    sdk_params: {host_op_id: ompt_data_t *host_op_id}
