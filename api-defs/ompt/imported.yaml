# yaml-language-server: $schema=../schema.json
# What the headers say. `roctap-gen import` adds to this file, and keeps comments.
format: 1
tables:
  Callbacks:
    operations:
      thread_begin: 0
      thread_end: 1
      parallel_begin: 2
      parallel_end: 3
      task_create: 4
      task_schedule: 5
      implicit_task: 6
      device_initialize: 7
      device_finalize: 8
      device_load: 9
      sync_region_wait: 10
      mutex_released: 11
      dependences: 12
      task_dependence: 13
      work: 14
      masked: 15
      sync_region: 16
      lock_init: 17
      lock_destroy: 18
      mutex_acquire: 19
      mutex_acquired: 20
      nest_lock: 21
      flush: 22
      cancel: 23
      reduction: 24
      dispatch: 25
      target_emi: 26
      target_data_op_emi: 27
      target_submit_emi: 28
      error: 29
      callback_functions: 30
      target: 31
      target_data_op: 32
      target_submit: 33
      control_tool: 34
      device_unload: 35
      target_map: 36
      target_map_emi: 37
    callbacks:
      thread_begin: 1
      thread_end: 2
      parallel_begin: 3
      parallel_end: 4
      task_create: 5
      task_schedule: 6
      implicit_task: 7
      target: 8
      target_data_op: 9
      target_submit: 10
      control_tool: 11
      device_initialize: 12
      device_finalize: 13
      device_load: 14
      device_unload: 15
      sync_region_wait: 16
      mutex_released: 17
      dependences: 18
      task_dependence: 19
      work: 20
      masked: 21
      target_map: 22
      sync_region: 23
      lock_init: 24
      lock_destroy: 25
      mutex_acquire: 26
      mutex_acquired: 27
      nest_lock: 28
      flush: 29
      cancel: 30
      reduction: 31
      dispatch: 32
      target_emi: 33
      target_data_op_emi: 34
      target_submit_emi: 35
      target_map_emi: 36
      error: 37
functions:
  thread_begin:
    returns: void
    params:
      - ompt_thread_t thread_type
      - ompt_data_t *thread_data
  thread_end:
    returns: void
    params:
      - ompt_data_t *thread_data
  parallel_begin:
    returns: void
    params:
      - ompt_data_t *encountering_task_data
      - const ompt_frame_t *encountering_task_frame
      - ompt_data_t *parallel_data
      - unsigned int requested_parallelism
      - int flags
      - const void *codeptr_ra
  parallel_end:
    returns: void
    params:
      - ompt_data_t *parallel_data
      - ompt_data_t *encountering_task_data
      - int flags
      - const void *codeptr_ra
  task_create:
    returns: void
    params:
      - ompt_data_t *encountering_task_data
      - const ompt_frame_t *encountering_task_frame
      - ompt_data_t *new_task_data
      - int flags
      - int has_dependences
      - const void *codeptr_ra
  task_schedule:
    returns: void
    params:
      - ompt_data_t *prior_task_data
      - ompt_task_status_t prior_task_status
      - ompt_data_t *next_task_data
  implicit_task:
    returns: void
    params:
      - ompt_scope_endpoint_t endpoint
      - ompt_data_t *parallel_data
      - ompt_data_t *task_data
      - unsigned int actual_parallelism
      - unsigned int index
      - int flags
  target:
    returns: void
    params:
      - ompt_target_t kind
      - ompt_scope_endpoint_t endpoint
      - int device_num
      - ompt_data_t *task_data
      - ompt_id_t target_id
      - const void *codeptr_ra
  target_data_op:
    returns: void
    params:
      - ompt_id_t target_id
      - ompt_id_t host_op_id
      - ompt_target_data_op_t optype
      - void *src_addr
      - int src_device_num
      - void *dest_addr
      - int dest_device_num
      - size_t bytes
      - const void *codeptr_ra
  target_submit:
    returns: void
    params:
      - ompt_id_t target_id
      - ompt_id_t host_op_id
      - unsigned int requested_num_teams
  control_tool:
    returns: int
    params:
      - uint64_t command
      - uint64_t modifier
      - void *arg
      - const void *codeptr_ra
  device_initialize:
    returns: void
    params:
      - int device_num
      - const char *type
      - ompt_device_t *device
      - ompt_function_lookup_t lookup
      - const char *documentation
  device_finalize:
    returns: void
    params:
      - int device_num
  device_load:
    returns: void
    params:
      - int device_num
      - const char *filename
      - int64_t offset_in_file
      - void *vma_in_file
      - size_t bytes
      - void *host_addr
      - void *device_addr
      - uint64_t module_id
  device_unload:
    returns: void
    params:
      - int device_num
      - uint64_t module_id
  sync_region_wait:
    returns: void
    params:
      - ompt_sync_region_t kind
      - ompt_scope_endpoint_t endpoint
      - ompt_data_t *parallel_data
      - ompt_data_t *task_data
      - const void *codeptr_ra
  mutex_released:
    returns: void
    params:
      - ompt_mutex_t kind
      - ompt_wait_id_t wait_id
      - const void *codeptr_ra
  dependences:
    returns: void
    params:
      - ompt_data_t *task_data
      - const ompt_dependence_t *deps
      - int ndeps
  task_dependence:
    returns: void
    params:
      - ompt_data_t *src_task_data
      - ompt_data_t *sink_task_data
  work:
    returns: void
    params:
      - ompt_work_t work_type
      - ompt_scope_endpoint_t endpoint
      - ompt_data_t *parallel_data
      - ompt_data_t *task_data
      - uint64_t count
      - const void *codeptr_ra
  masked:
    returns: void
    params:
      - ompt_scope_endpoint_t endpoint
      - ompt_data_t *parallel_data
      - ompt_data_t *task_data
      - const void *codeptr_ra
  target_map:
    returns: void
    params:
      - ompt_id_t target_id
      - unsigned int nitems
      - void **host_addr
      - void **device_addr
      - size_t *bytes
      - unsigned int *mapping_flags
      - const void *codeptr_ra
  sync_region:
    returns: void
    params:
      - ompt_sync_region_t kind
      - ompt_scope_endpoint_t endpoint
      - ompt_data_t *parallel_data
      - ompt_data_t *task_data
      - const void *codeptr_ra
  lock_init:
    returns: void
    params:
      - ompt_mutex_t kind
      - unsigned int hint
      - unsigned int impl
      - ompt_wait_id_t wait_id
      - const void *codeptr_ra
  lock_destroy:
    returns: void
    params:
      - ompt_mutex_t kind
      - ompt_wait_id_t wait_id
      - const void *codeptr_ra
  mutex_acquire:
    returns: void
    params:
      - ompt_mutex_t kind
      - unsigned int hint
      - unsigned int impl
      - ompt_wait_id_t wait_id
      - const void *codeptr_ra
  mutex_acquired:
    returns: void
    params:
      - ompt_mutex_t kind
      - ompt_wait_id_t wait_id
      - const void *codeptr_ra
  nest_lock:
    returns: void
    params:
      - ompt_scope_endpoint_t endpoint
      - ompt_wait_id_t wait_id
      - const void *codeptr_ra
  flush:
    returns: void
    params:
      - ompt_data_t *thread_data
      - const void *codeptr_ra
  cancel:
    returns: void
    params:
      - ompt_data_t *task_data
      - int flags
      - const void *codeptr_ra
  reduction:
    returns: void
    params:
      - ompt_sync_region_t kind
      - ompt_scope_endpoint_t endpoint
      - ompt_data_t *parallel_data
      - ompt_data_t *task_data
      - const void *codeptr_ra
  dispatch:
    returns: void
    params:
      - ompt_data_t *parallel_data
      - ompt_data_t *task_data
      - ompt_dispatch_t kind
      - ompt_data_t instance
  target_emi:
    returns: void
    params:
      - ompt_target_t kind
      - ompt_scope_endpoint_t endpoint
      - int device_num
      - ompt_data_t *task_data
      - ompt_data_t *target_task_data
      - ompt_data_t *target_data
      - const void *codeptr_ra
  target_data_op_emi:
    returns: void
    params:
      - ompt_scope_endpoint_t endpoint
      - ompt_data_t *target_task_data
      - ompt_data_t *target_data
      - ompt_id_t *host_op_id
      - ompt_target_data_op_t optype
      - void *src_addr
      - int src_device_num
      - void *dest_addr
      - int dest_device_num
      - size_t bytes
      - const void *codeptr_ra
  target_submit_emi:
    returns: void
    params:
      - ompt_scope_endpoint_t endpoint
      - ompt_data_t *target_data
      - ompt_id_t *host_op_id
      - unsigned int requested_num_teams
  target_map_emi:
    returns: void
    params:
      - ompt_data_t *target_data
      - unsigned int nitems
      - void **host_addr
      - void **device_addr
      - size_t *bytes
      - unsigned int *mapping_flags
      - const void *codeptr_ra
  error:
    returns: void
    params:
      - ompt_severity_t severity
      - const char *message
      - size_t length
      - const void *codeptr_ra
types:
  ompt_thread_t:
    underlying: unsigned int
    enum:
      - ompt_thread_initial = 1
      - ompt_thread_worker = 2
      - ompt_thread_other = 3
      - ompt_thread_unknown = 4
  ompt_data_t:
    size: 8
    align: 8
    union:
      - {field: uint64_t value}
      - {field: void *ptr}
  ompt_frame_t:
    size: 24
    align: 8
    struct:
      - {field: ompt_data_t exit_frame, offset: 0}
      - {field: ompt_data_t enter_frame, offset: 8}
      - {field: int exit_frame_flags, offset: 16}
      - {field: int enter_frame_flags, offset: 20}
  ompt_task_status_t:
    underlying: unsigned int
    enum:
      - ompt_task_complete = 1
      - ompt_task_yield = 2
      - ompt_task_cancel = 3
      - ompt_task_detach = 4
      - ompt_task_early_fulfill = 5
      - ompt_task_late_fulfill = 6
      - ompt_task_switch = 7
      - ompt_taskwait_complete = 8
  ompt_scope_endpoint_t:
    underlying: unsigned int
    enum:
      - ompt_scope_begin = 1
      - ompt_scope_end = 2
      - ompt_scope_beginend = 3
  ompt_target_t:
    underlying: unsigned int
    enum:
      - ompt_target = 1
      - ompt_target_enter_data = 2
      - ompt_target_exit_data = 3
      - ompt_target_update = 4
      - ompt_target_nowait = 9
      - ompt_target_enter_data_nowait = 10
      - ompt_target_exit_data_nowait = 11
      - ompt_target_update_nowait = 12
  ompt_id_t: {typedef: uint64_t}
  ompt_target_data_op_t:
    underlying: unsigned int
    enum:
      - ompt_target_data_alloc = 1
      - ompt_target_data_transfer_to_device = 2
      - ompt_target_data_transfer_from_device = 3
      - ompt_target_data_delete = 4
      - ompt_target_data_associate = 5
      - ompt_target_data_disassociate = 6
      - ompt_target_data_alloc_async = 17
      - ompt_target_data_transfer_to_device_async = 18
      - ompt_target_data_transfer_from_device_async = 19
      - ompt_target_data_delete_async = 20
      - ompt_target_data_transfer = 7
      - ompt_target_data_memset = 8
      - ompt_target_data_transfer_rect = 9
      - ompt_target_data_transfer_async = 23
      - ompt_target_data_memset_async = 24
      - ompt_target_data_transfer_rect_async = 25
  ompt_device_t: {typedef: void}
  ompt_function_lookup_t: {typedef: ompt_interface_fn_t (*)(const char *interface_function_name)}
  ompt_sync_region_t:
    underlying: unsigned int
    enum:
      - ompt_sync_region_barrier = 1
      - ompt_sync_region_barrier_implicit = 2
      - ompt_sync_region_barrier_explicit = 3
      - ompt_sync_region_barrier_implementation = 4
      - ompt_sync_region_taskwait = 5
      - ompt_sync_region_taskgroup = 6
      - ompt_sync_region_reduction = 7
      - ompt_sync_region_barrier_implicit_workshare = 8
      - ompt_sync_region_barrier_implicit_parallel = 9
      - ompt_sync_region_barrier_teams = 10
  ompt_mutex_t:
    underlying: unsigned int
    enum:
      - ompt_mutex_lock = 1
      - ompt_mutex_test_lock = 2
      - ompt_mutex_nest_lock = 3
      - ompt_mutex_test_nest_lock = 4
      - ompt_mutex_critical = 5
      - ompt_mutex_atomic = 6
      - ompt_mutex_ordered = 7
  ompt_wait_id_t: {typedef: uint64_t}
  ompt_dependence_t:
    size: 16
    align: 8
    struct:
      - {field: ompt_data_t variable, offset: 0}
      - {field: ompt_dependence_type_t dependence_type, offset: 8}
  ompt_work_t:
    underlying: unsigned int
    enum:
      - ompt_work_loop = 1
      - ompt_work_sections = 2
      - ompt_work_single_executor = 3
      - ompt_work_single_other = 4
      - ompt_work_workshare = 5
      - ompt_work_distribute = 6
      - ompt_work_taskloop = 7
      - ompt_work_scope = 8
      - ompt_work_loop_static = 10
      - ompt_work_loop_dynamic = 11
      - ompt_work_loop_guided = 12
      - ompt_work_loop_other = 13
      - ompt_work_workdistribute = 9
  ompt_dispatch_t:
    underlying: unsigned int
    enum:
      - ompt_dispatch_iteration = 1
      - ompt_dispatch_section = 2
      - ompt_dispatch_ws_loop_chunk = 3
      - ompt_dispatch_taskloop_chunk = 4
      - ompt_dispatch_distribute_chunk = 5
  ompt_severity_t:
    underlying: unsigned int
    enum:
      - ompt_warning = 1
      - ompt_fatal = 2
  ompt_advance_buffer_cursor_t: {typedef: "int (*)(ompt_device_t *device, ompt_buffer_t *buffer, size_t size, ompt_buffer_cursor_t current, ompt_buffer_cursor_t *next)"}
  ompt_buffer_cursor_t: {typedef: uint64_t}
  ompt_buffer_t: {typedef: void}
  ompt_callback_buffer_complete_t: {typedef: "void (*)(int device_num, ompt_buffer_t *buffer, size_t bytes, ompt_buffer_cursor_t begin, int buffer_owned)"}
  ompt_callback_buffer_request_t: {typedef: "void (*)(int device_num, ompt_buffer_t **buffer, size_t *bytes)"}
  ompt_callback_cancel_t: {typedef: "void (*)(ompt_data_t *task_data, int flags, const void *codeptr_ra)"}
  ompt_callback_control_tool_t: {typedef: "int (*)(uint64_t command, uint64_t modifier, void *arg, const void *codeptr_ra)"}
  ompt_callback_dependences_t: {typedef: "void (*)(ompt_data_t *task_data, const ompt_dependence_t *deps, int ndeps)"}
  ompt_callback_device_finalize_t: {typedef: void (*)(int device_num)}
  ompt_callback_device_initialize_t: {typedef: "void (*)(int device_num, const char *type, ompt_device_t *device, ompt_function_lookup_t lookup, const char *documentation)"}
  ompt_callback_device_load_t: {typedef: "void (*)(int device_num, const char *filename, int64_t offset_in_file, void *vma_in_file, size_t bytes, void *host_addr, void *device_addr, uint64_t module_id)"}
  ompt_callback_device_unload_t: {typedef: "void (*)(int device_num, uint64_t module_id)"}
  ompt_callback_dispatch_t: {typedef: "void (*)(ompt_data_t *parallel_data, ompt_data_t *task_data, ompt_dispatch_t kind, ompt_data_t instance)"}
  ompt_callback_error_t: {typedef: "void (*)(ompt_severity_t severity, const char *message, size_t length, const void *codeptr_ra)"}
  ompt_callback_flush_t: {typedef: "void (*)(ompt_data_t *thread_data, const void *codeptr_ra)"}
  ompt_callback_implicit_task_t: {typedef: "void (*)(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel_data, ompt_data_t *task_data, unsigned int actual_parallelism, unsigned int index, int flags)"}
  ompt_callback_masked_t: {typedef: "void (*)(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel_data, ompt_data_t *task_data, const void *codeptr_ra)"}
  ompt_callback_master_t: {typedef: ompt_callback_masked_t}
  ompt_callback_mutex_acquire_t: {typedef: "void (*)(ompt_mutex_t kind, unsigned int hint, unsigned int impl, ompt_wait_id_t wait_id, const void *codeptr_ra)"}
  ompt_callback_mutex_t: {typedef: "void (*)(ompt_mutex_t kind, ompt_wait_id_t wait_id, const void *codeptr_ra)"}
  ompt_callback_nest_lock_t: {typedef: "void (*)(ompt_scope_endpoint_t endpoint, ompt_wait_id_t wait_id, const void *codeptr_ra)"}
  ompt_callback_parallel_begin_t: {typedef: "void (*)(ompt_data_t *encountering_task_data, const ompt_frame_t *encountering_task_frame, ompt_data_t *parallel_data, unsigned int requested_parallelism, int flags, const void *codeptr_ra)"}
  ompt_callback_parallel_end_t: {typedef: "void (*)(ompt_data_t *parallel_data, ompt_data_t *encountering_task_data, int flags, const void *codeptr_ra)"}
  ompt_callback_sync_region_t: {typedef: "void (*)(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel_data, ompt_data_t *task_data, const void *codeptr_ra)"}
  ompt_callback_t: {typedef: void (*)(void)}
  ompt_callback_target_data_op_emi_t: {typedef: "void (*)(ompt_scope_endpoint_t endpoint, ompt_data_t *target_task_data, ompt_data_t *target_data, ompt_id_t *host_op_id, ompt_target_data_op_t optype, void *src_addr, int src_device_num, void *dest_addr, int dest_device_num, size_t bytes, const void *codeptr_ra)"}
  ompt_callback_target_data_op_t: {typedef: "void (*)(ompt_id_t target_id, ompt_id_t host_op_id, ompt_target_data_op_t optype, void *src_addr, int src_device_num, void *dest_addr, int dest_device_num, size_t bytes, const void *codeptr_ra)"}
  ompt_callback_target_emi_t: {typedef: "void (*)(ompt_target_t kind, ompt_scope_endpoint_t endpoint, int device_num, ompt_data_t *task_data, ompt_data_t *target_task_data, ompt_data_t *target_data, const void *codeptr_ra)"}
  ompt_callback_target_map_emi_t: {typedef: "void (*)(ompt_data_t *target_data, unsigned int nitems, void **host_addr, void **device_addr, size_t *bytes, unsigned int *mapping_flags, const void *codeptr_ra)"}
  ompt_callback_target_map_t: {typedef: "void (*)(ompt_id_t target_id, unsigned int nitems, void **host_addr, void **device_addr, size_t *bytes, unsigned int *mapping_flags, const void *codeptr_ra)"}
  ompt_callback_target_submit_emi_t: {typedef: "void (*)(ompt_scope_endpoint_t endpoint, ompt_data_t *target_data, ompt_id_t *host_op_id, unsigned int requested_num_teams)"}
  ompt_callback_target_submit_t: {typedef: "void (*)(ompt_id_t target_id, ompt_id_t host_op_id, unsigned int requested_num_teams)"}
  ompt_callback_target_t: {typedef: "void (*)(ompt_target_t kind, ompt_scope_endpoint_t endpoint, int device_num, ompt_data_t *task_data, ompt_id_t target_id, const void *codeptr_ra)"}
  ompt_callback_task_create_t: {typedef: "void (*)(ompt_data_t *encountering_task_data, const ompt_frame_t *encountering_task_frame, ompt_data_t *new_task_data, int flags, int has_dependences, const void *codeptr_ra)"}
  ompt_callback_task_dependence_t: {typedef: "void (*)(ompt_data_t *src_task_data, ompt_data_t *sink_task_data)"}
  ompt_callback_task_schedule_t: {typedef: "void (*)(ompt_data_t *prior_task_data, ompt_task_status_t prior_task_status, ompt_data_t *next_task_data)"}
  ompt_callback_thread_begin_t: {typedef: "void (*)(ompt_thread_t thread_type, ompt_data_t *thread_data)"}
  ompt_callback_thread_end_t: {typedef: void (*)(ompt_data_t *thread_data)}
  ompt_callback_work_t: {typedef: "void (*)(ompt_work_t work_type, ompt_scope_endpoint_t endpoint, ompt_data_t *parallel_data, ompt_data_t *task_data, uint64_t count, const void *codeptr_ra)"}
  ompt_callbacks_t:
    underlying: unsigned int
    enum:
      - ompt_callback_thread_begin = 1
      - ompt_callback_thread_end = 2
      - ompt_callback_parallel_begin = 3
      - ompt_callback_parallel_end = 4
      - ompt_callback_task_create = 5
      - ompt_callback_task_schedule = 6
      - ompt_callback_implicit_task = 7
      - ompt_callback_target = 8
      - ompt_callback_target_data_op = 9
      - ompt_callback_target_submit = 10
      - ompt_callback_control_tool = 11
      - ompt_callback_device_initialize = 12
      - ompt_callback_device_finalize = 13
      - ompt_callback_device_load = 14
      - ompt_callback_device_unload = 15
      - ompt_callback_sync_region_wait = 16
      - ompt_callback_mutex_released = 17
      - ompt_callback_dependences = 18
      - ompt_callback_task_dependence = 19
      - ompt_callback_work = 20
      - ompt_callback_master = 21
      - ompt_callback_masked = 21
      - ompt_callback_target_map = 22
      - ompt_callback_sync_region = 23
      - ompt_callback_lock_init = 24
      - ompt_callback_lock_destroy = 25
      - ompt_callback_mutex_acquire = 26
      - ompt_callback_mutex_acquired = 27
      - ompt_callback_nest_lock = 28
      - ompt_callback_flush = 29
      - ompt_callback_cancel = 30
      - ompt_callback_reduction = 31
      - ompt_callback_dispatch = 32
      - ompt_callback_target_emi = 33
      - ompt_callback_target_data_op_emi = 34
      - ompt_callback_target_submit_emi = 35
      - ompt_callback_target_map_emi = 36
      - ompt_callback_error = 37
  ompt_cancel_flag_t:
    underlying: unsigned int
    enum:
      - ompt_cancel_parallel = 1
      - ompt_cancel_sections = 2
      - ompt_cancel_loop = 4
      - ompt_cancel_taskgroup = 8
      - ompt_cancel_activated = 16
      - ompt_cancel_detected = 32
      - ompt_cancel_discarded_task = 64
  ompt_dependence_type_t:
    underlying: unsigned int
    enum:
      - ompt_dependence_type_in = 1
      - ompt_dependence_type_out = 2
      - ompt_dependence_type_inout = 3
      - ompt_dependence_type_mutexinoutset = 4
      - ompt_dependence_type_source = 5
      - ompt_dependence_type_sink = 6
      - ompt_dependence_type_inoutset = 7
      - ompt_dependence_type_out_all_memory = 34
      - ompt_dependence_type_inout_all_memory = 35
  ompt_device_time_t: {typedef: uint64_t}
  ompt_dispatch_chunk_t:
    size: 16
    align: 8
    struct:
      - {field: uint64_t start, offset: 0}
      - {field: uint64_t iterations, offset: 8}
  ompt_enumerate_mutex_impls_t: {typedef: "int (*)(int current_impl, int *next_impl, const char **next_impl_name)"}
  ompt_enumerate_states_t: {typedef: "int (*)(int current_state, int *next_state, const char **next_state_name)"}
  ompt_finalize_t: {typedef: void (*)(ompt_data_t *tool_data)}
  ompt_finalize_tool_t: {typedef: void (*)(void)}
  ompt_flush_trace_t: {typedef: int (*)(ompt_device_t *device)}
  ompt_frame_flag_t:
    underlying: unsigned int
    enum:
      - ompt_frame_runtime = 0
      - ompt_frame_application = 1
      - ompt_frame_cfa = 16
      - ompt_frame_framepointer = 32
      - ompt_frame_stackaddress = 48
  ompt_get_callback_t: {typedef: "int (*)(ompt_callbacks_t event, ompt_callback_t *callback)"}
  ompt_get_device_num_procs_t: {typedef: int (*)(ompt_device_t *device)}
  ompt_get_device_time_t: {typedef: ompt_device_time_t (*)(ompt_device_t *device)}
  ompt_get_num_devices_t: {typedef: int (*)(void)}
  ompt_get_num_places_t: {typedef: int (*)(void)}
  ompt_get_num_procs_t: {typedef: int (*)(void)}
  ompt_get_parallel_info_t: {typedef: "int (*)(int ancestor_level, ompt_data_t **parallel_data, int *team_size)"}
  ompt_get_partition_place_nums_t: {typedef: "int (*)(int place_nums_size, int *place_nums)"}
  ompt_get_place_num_t: {typedef: int (*)(void)}
  ompt_get_place_proc_ids_t: {typedef: "int (*)(int place_num, int ids_size, int *ids)"}
  ompt_get_proc_id_t: {typedef: int (*)(void)}
  ompt_get_record_abstract_t: {typedef: ompt_record_abstract_t *(*)(void *native_record)}
  ompt_get_record_native_t: {typedef: "void *(*)(ompt_buffer_t *buffer, ompt_buffer_cursor_t current, ompt_id_t *host_op_id)"}
  ompt_get_record_ompt_t: {typedef: "ompt_record_ompt_t *(*)(ompt_buffer_t *buffer, ompt_buffer_cursor_t current)"}
  ompt_get_record_type_t: {typedef: "ompt_record_t (*)(ompt_buffer_t *buffer, ompt_buffer_cursor_t current)"}
  ompt_get_state_t: {typedef: int (*)(ompt_wait_id_t *wait_id)}
  ompt_get_target_info_t: {typedef: "int (*)(uint64_t *device_num, ompt_id_t *target_id, ompt_id_t *host_op_id)"}
  ompt_get_task_info_t: {typedef: "int (*)(int ancestor_level, int *flags, ompt_data_t **task_data, ompt_frame_t **task_frame, ompt_data_t **parallel_data, int *thread_num)"}
  ompt_get_task_memory_t: {typedef: "int (*)(void **addr, size_t *size, int block)"}
  ompt_get_thread_data_t: {typedef: ompt_data_t *(*)(void)}
  ompt_get_unique_id_t: {typedef: uint64_t (*)(void)}
  ompt_hwid_t: {typedef: uint64_t}
  ompt_initialize_t: {typedef: "int (*)(ompt_function_lookup_t lookup, int initial_device_num, ompt_data_t *tool_data)"}
  ompt_interface_fn_t: {typedef: void (*)(void)}
  ompt_native_mon_flag_t:
    underlying: unsigned int
    enum:
      - ompt_native_data_motion_explicit = 1
      - ompt_native_data_motion_implicit = 2
      - ompt_native_kernel_invocation = 4
      - ompt_native_kernel_execution = 8
      - ompt_native_driver = 16
      - ompt_native_runtime = 32
      - ompt_native_overhead = 64
      - ompt_native_idleness = 128
  ompt_parallel_flag_t:
    underlying: unsigned int
    enum:
      - ompt_parallel_invoker_program = 1
      - ompt_parallel_invoker_runtime = 2
      - ompt_parallel_league = 1073741824
      - ompt_parallel_team = 2147483648
  ompt_pause_trace_t: {typedef: "int (*)(ompt_device_t *device, int begin_pause)"}
  ompt_record_abstract_t:
    size: 40
    align: 8
    struct:
      - {field: ompt_record_native_t rclass, offset: 0}
      - {field: const char *type, offset: 8}
      - {field: ompt_device_time_t start_time, offset: 16}
      - {field: ompt_device_time_t end_time, offset: 24}
      - {field: ompt_hwid_t hwid, offset: 32}
  ompt_record_cancel_t:
    size: 24
    align: 8
    struct:
      - {field: ompt_id_t task_id, offset: 0}
      - {field: int flags, offset: 8}
      - {field: const void *codeptr_ra, offset: 16}
  ompt_record_control_tool_t:
    size: 24
    align: 8
    struct:
      - {field: uint64_t command, offset: 0}
      - {field: uint64_t modifier, offset: 8}
      - {field: const void *codeptr_ra, offset: 16}
  ompt_record_dependences_t:
    size: 32
    align: 8
    struct:
      - {field: ompt_id_t task_id, offset: 0}
      - {field: ompt_dependence_t dep, offset: 8}
      - {field: int ndeps, offset: 24}
  ompt_record_dispatch_t:
    size: 32
    align: 8
    struct:
      - {field: ompt_id_t parallel_id, offset: 0}
      - {field: ompt_id_t task_id, offset: 8}
      - {field: ompt_dispatch_t kind, offset: 16}
      - {field: ompt_data_t instance, offset: 24}
  ompt_record_error_t:
    size: 32
    align: 8
    struct:
      - {field: ompt_severity_t severity, offset: 0}
      - {field: const char *message, offset: 8}
      - {field: size_t length, offset: 16}
      - {field: const void *codeptr_ra, offset: 24}
  ompt_record_flush_t:
    size: 8
    align: 8
    struct:
      - {field: const void *codeptr_ra, offset: 0}
  ompt_record_implicit_task_t:
    size: 40
    align: 8
    struct:
      - {field: ompt_scope_endpoint_t endpoint, offset: 0}
      - {field: ompt_id_t parallel_id, offset: 8}
      - {field: ompt_id_t task_id, offset: 16}
      - {field: unsigned int actual_parallelism, offset: 24}
      - {field: unsigned int index, offset: 28}
      - {field: int flags, offset: 32}
  ompt_record_masked_t:
    size: 32
    align: 8
    struct:
      - {field: ompt_scope_endpoint_t endpoint, offset: 0}
      - {field: ompt_id_t parallel_id, offset: 8}
      - {field: ompt_id_t task_id, offset: 16}
      - {field: const void *codeptr_ra, offset: 24}
  ompt_record_mutex_acquire_t:
    size: 32
    align: 8
    struct:
      - {field: ompt_mutex_t kind, offset: 0}
      - {field: unsigned int hint, offset: 4}
      - {field: unsigned int impl, offset: 8}
      - {field: ompt_wait_id_t wait_id, offset: 16}
      - {field: const void *codeptr_ra, offset: 24}
  ompt_record_mutex_t:
    size: 24
    align: 8
    struct:
      - {field: ompt_mutex_t kind, offset: 0}
      - {field: ompt_wait_id_t wait_id, offset: 8}
      - {field: const void *codeptr_ra, offset: 16}
  ompt_record_native_t:
    underlying: unsigned int
    enum:
      - ompt_record_native_info = 1
      - ompt_record_native_event = 2
  ompt_record_nest_lock_t:
    size: 24
    align: 8
    struct:
      - {field: ompt_scope_endpoint_t endpoint, offset: 0}
      - {field: ompt_wait_id_t wait_id, offset: 8}
      - {field: const void *codeptr_ra, offset: 16}
  ompt_record_ompt_t:
    size: 104
    align: 8
    struct:
      - {field: ompt_callbacks_t type, offset: 0}
      - {field: ompt_device_time_t time, offset: 8}
      - {field: ompt_id_t thread_id, offset: 16}
      - {field: ompt_id_t target_id, offset: 24}
      - offset: 32
        field: ompt_any_record_ompt_t record
    later_fields:
      record.target_emi: 0
      record.target_data_op_emi: 0
      record.target_map_emi: 0
      record.target_submit_emi: 0
      record.error: 0
  ompt_record_parallel_begin_t:
    size: 32
    align: 8
    struct:
      - {field: ompt_id_t encountering_task_id, offset: 0}
      - {field: ompt_id_t parallel_id, offset: 8}
      - {field: unsigned int requested_parallelism, offset: 16}
      - {field: int flags, offset: 20}
      - {field: const void *codeptr_ra, offset: 24}
  ompt_record_parallel_end_t:
    size: 32
    align: 8
    struct:
      - {field: ompt_id_t parallel_id, offset: 0}
      - {field: ompt_id_t encountering_task_id, offset: 8}
      - {field: int flags, offset: 16}
      - {field: const void *codeptr_ra, offset: 24}
  ompt_record_sync_region_t:
    size: 32
    align: 8
    struct:
      - {field: ompt_sync_region_t kind, offset: 0}
      - {field: ompt_scope_endpoint_t endpoint, offset: 4}
      - {field: ompt_id_t parallel_id, offset: 8}
      - {field: ompt_id_t task_id, offset: 16}
      - {field: const void *codeptr_ra, offset: 24}
  ompt_record_t:
    underlying: unsigned int
    enum:
      - ompt_record_ompt = 1
      - ompt_record_native = 2
      - ompt_record_invalid = 3
  ompt_record_target_data_op_t:
    size: 72
    align: 8
    struct:
      - {field: ompt_id_t host_op_id, offset: 0}
      - {field: ompt_target_data_op_t optype, offset: 8}
      - {field: void *src_addr, offset: 16}
      - {field: int src_device_num, offset: 24}
      - {field: void *dest_addr, offset: 32}
      - {field: int dest_device_num, offset: 40}
      - {field: size_t bytes, offset: 48}
      - {field: ompt_device_time_t end_time, offset: 56}
      - {field: const void *codeptr_ra, offset: 64}
  ompt_record_target_kernel_t:
    size: 24
    align: 8
    struct:
      - {field: ompt_id_t host_op_id, offset: 0}
      - {field: unsigned int requested_num_teams, offset: 8}
      - {field: unsigned int granted_num_teams, offset: 12}
      - {field: ompt_device_time_t end_time, offset: 16}
  ompt_record_target_map_t:
    size: 56
    align: 8
    struct:
      - {field: ompt_id_t target_id, offset: 0}
      - {field: unsigned int nitems, offset: 8}
      - {field: void **host_addr, offset: 16}
      - {field: void **device_addr, offset: 24}
      - {field: size_t *bytes, offset: 32}
      - {field: unsigned int *mapping_flags, offset: 40}
      - {field: const void *codeptr_ra, offset: 48}
  ompt_record_target_t:
    size: 40
    align: 8
    struct:
      - {field: ompt_target_t kind, offset: 0}
      - {field: ompt_scope_endpoint_t endpoint, offset: 4}
      - {field: int device_num, offset: 8}
      - {field: ompt_id_t task_id, offset: 16}
      - {field: ompt_id_t target_id, offset: 24}
      - {field: const void *codeptr_ra, offset: 32}
  ompt_record_task_create_t:
    size: 32
    align: 8
    struct:
      - {field: ompt_id_t encountering_task_id, offset: 0}
      - {field: ompt_id_t new_task_id, offset: 8}
      - {field: int flags, offset: 16}
      - {field: int has_dependences, offset: 20}
      - {field: const void *codeptr_ra, offset: 24}
  ompt_record_task_dependence_t:
    size: 16
    align: 8
    struct:
      - {field: ompt_id_t src_task_id, offset: 0}
      - {field: ompt_id_t sink_task_id, offset: 8}
  ompt_record_task_schedule_t:
    size: 24
    align: 8
    struct:
      - {field: ompt_id_t prior_task_id, offset: 0}
      - {field: ompt_task_status_t prior_task_status, offset: 8}
      - {field: ompt_id_t next_task_id, offset: 16}
  ompt_record_thread_begin_t:
    size: 4
    align: 4
    struct:
      - {field: ompt_thread_t thread_type, offset: 0}
  ompt_record_work_t:
    size: 40
    align: 8
    struct:
      - {field: ompt_work_t work_type, offset: 0}
      - {field: ompt_scope_endpoint_t endpoint, offset: 4}
      - {field: ompt_id_t parallel_id, offset: 8}
      - {field: ompt_id_t task_id, offset: 16}
      - {field: uint64_t count, offset: 24}
      - {field: const void *codeptr_ra, offset: 32}
    varies: [work_type]
  ompt_set_callback_t: {typedef: "ompt_set_result_t (*)(ompt_callbacks_t event, ompt_callback_t callback)"}
  ompt_set_result_t:
    underlying: unsigned int
    enum:
      - ompt_set_error = 0
      - ompt_set_never = 1
      - ompt_set_impossible = 2
      - ompt_set_sometimes = 3
      - ompt_set_sometimes_paired = 4
      - ompt_set_always = 5
  ompt_set_trace_native_t: {typedef: "ompt_set_result_t (*)(ompt_device_t *device, int enable, int flags)"}
  ompt_set_trace_ompt_t: {typedef: "ompt_set_result_t (*)(ompt_device_t *device, unsigned int enable, unsigned int etype)"}
  ompt_start_tool_result_t:
    size: 24
    align: 8
    struct:
      - {field: ompt_initialize_t initialize, offset: 0}
      - {field: ompt_finalize_t finalize, offset: 8}
      - {field: ompt_data_t tool_data, offset: 16}
  ompt_start_trace_t: {typedef: "int (*)(ompt_device_t *device, ompt_callback_buffer_request_t request, ompt_callback_buffer_complete_t complete)"}
  ompt_state_t:
    underlying: unsigned int
    enum:
      - ompt_state_work_serial = 0
      - ompt_state_work_parallel = 1
      - ompt_state_work_reduction = 2
      - ompt_state_wait_barrier = 16
      - ompt_state_wait_barrier_implicit_parallel = 17
      - ompt_state_wait_barrier_implicit_workshare = 18
      - ompt_state_wait_barrier_implicit = 19
      - ompt_state_wait_barrier_explicit = 20
      - ompt_state_wait_barrier_implementation = 21
      - ompt_state_wait_barrier_teams = 22
      - ompt_state_wait_taskwait = 32
      - ompt_state_wait_taskgroup = 33
      - ompt_state_wait_mutex = 64
      - ompt_state_wait_lock = 65
      - ompt_state_wait_critical = 66
      - ompt_state_wait_atomic = 67
      - ompt_state_wait_ordered = 68
      - ompt_state_wait_target = 128
      - ompt_state_wait_target_map = 129
      - ompt_state_wait_target_update = 130
      - ompt_state_idle = 256
      - ompt_state_overhead = 257
      - ompt_state_undefined = 258
      - ompt_state_work_free_agent = 3
      - ompt_state_work_induction = 4
  ompt_stop_trace_t: {typedef: int (*)(ompt_device_t *device)}
  ompt_target_map_flag_t:
    underlying: unsigned int
    enum:
      - ompt_target_map_flag_to = 1
      - ompt_target_map_flag_from = 2
      - ompt_target_map_flag_alloc = 4
      - ompt_target_map_flag_release = 8
      - ompt_target_map_flag_delete = 16
      - ompt_target_map_flag_implicit = 32
      - ompt_target_map_flag_always = 64
      - ompt_target_map_flag_present = 128
      - ompt_target_map_flag_close = 256
      - ompt_target_map_flag_shared = 512
  ompt_task_flag_t:
    underlying: unsigned int
    enum:
      - ompt_task_initial = 1
      - ompt_task_implicit = 2
      - ompt_task_explicit = 4
      - ompt_task_target = 8
      - ompt_task_taskwait = 16
      - ompt_task_undeferred = 134217728
      - ompt_task_untied = 268435456
      - ompt_task_final = 536870912
      - ompt_task_mergeable = 1073741824
      - ompt_task_merged = 2147483648
      - ompt_task_importing = 33554432
      - ompt_task_exporting = 67108864
  ompt_translate_time_t: {typedef: "double (*)(ompt_device_t *device, ompt_device_time_t time)"}
  ompt_any_record_ompt_t:
    size: 72
    align: 8
    union:
      - {field: ompt_record_thread_begin_t thread_begin}
      - {field: ompt_record_parallel_begin_t parallel_begin}
      - {field: ompt_record_parallel_end_t parallel_end}
      - {field: ompt_record_work_t work}
      - {field: ompt_record_dispatch_t dispatch}
      - {field: ompt_record_task_create_t task_create}
      - {field: ompt_record_dependences_t dependences}
      - {field: ompt_record_task_dependence_t task_dependence}
      - {field: ompt_record_task_schedule_t task_schedule}
      - {field: ompt_record_implicit_task_t implicit_task}
      - {field: ompt_record_masked_t masked}
      - {field: ompt_record_sync_region_t sync_region}
      - {field: ompt_record_mutex_acquire_t mutex_acquire}
      - {field: ompt_record_mutex_t mutex}
      - {field: ompt_record_nest_lock_t nest_lock}
      - {field: ompt_record_flush_t flush}
      - {field: ompt_record_cancel_t cancel}
      - {field: ompt_record_target_t target}
      - {field: ompt_record_target_data_op_t target_data_op}
      - {field: ompt_record_target_map_t target_map}
      - {field: ompt_record_target_kernel_t target_kernel}
      - {field: ompt_record_target_emi_t target_emi}
      - {field: ompt_record_target_data_op_emi_t target_data_op_emi}
      - {field: ompt_record_target_map_emi_t target_map_emi}
      - {field: ompt_record_target_submit_emi_t target_submit_emi}
      - {field: ompt_record_control_tool_t control_tool}
      - {field: ompt_record_error_t error}
  ompt_get_buffer_limits_t: {typedef: "void (*)(ompt_device_t *device, int *max_concurrent_allocs, size_t *recommended_bytes)"}
  ompt_record_target_data_op_emi_t:
    size: 72
    align: 8
    struct:
      - {field: ompt_id_t host_op_id, offset: 0}
      - {field: ompt_target_data_op_t optype, offset: 8}
      - {field: void *src_addr, offset: 16}
      - {field: int src_device_num, offset: 24}
      - {field: void *dest_addr, offset: 32}
      - {field: int dest_device_num, offset: 40}
      - {field: size_t bytes, offset: 48}
      - {field: ompt_device_time_t end_time, offset: 56}
      - {field: const void *codeptr_ra, offset: 64}
  ompt_record_target_emi_t:
    size: 40
    align: 8
    struct:
      - {field: ompt_target_t kind, offset: 0}
      - {field: ompt_scope_endpoint_t endpoint, offset: 4}
      - {field: int device_num, offset: 8}
      - {field: ompt_id_t task_id, offset: 16}
      - {field: ompt_id_t target_id, offset: 24}
      - {field: const void *codeptr_ra, offset: 32}
  ompt_record_target_map_emi_t:
    size: 56
    align: 8
    struct:
      - {field: ompt_id_t target_id, offset: 0}
      - {field: unsigned int nitems, offset: 8}
      - {field: void **host_addr, offset: 16}
      - {field: void **device_addr, offset: 24}
      - {field: size_t *bytes, offset: 32}
      - {field: unsigned int *mapping_flags, offset: 40}
      - {field: const void *codeptr_ra, offset: 48}
  ompt_record_target_submit_emi_t:
    size: 24
    align: 8
    struct:
      - {field: ompt_id_t host_op_id, offset: 0}
      - {field: unsigned int requested_num_teams, offset: 8}
      - {field: unsigned int granted_num_teams, offset: 12}
      - {field: ompt_device_time_t end_time, offset: 16}
  ompt_subvolume_t:
    size: 48
    align: 8
    struct:
      - {field: const void *base, offset: 0}
      - {field: uint64_t size, offset: 8}
      - {field: uint64_t num_dims, offset: 16}
      - {field: const uint64_t *volume, offset: 24}
      - {field: const uint64_t *offsets, offset: 32}
      - {field: const uint64_t *dimensions, offset: 40}
