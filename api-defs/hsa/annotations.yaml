# yaml-language-server: $schema=../schema.json
# What the headers' types do not say. The recorder follows a pointer only where this file says so.
format: 1

api:
  # A kernel's launch is where its thread reserves a packet.
  stacks: [hsa_queue_add_write_index_*, hsa_queue_cas_write_index_*, hsa_queue_store_write_index_*, hsa_amd_memory_async_*copy*,
    hsa_memory_copy, hsa_amd_memory_fill, hsa_amd_vmem_handle_create, hsa_amd_vmem_handle_release]

tables:
  ImageExt:
    provisional: [hsa_ext_sampler_create_v2]

types:
  hsa_status_t:
    # A callback ended an iteration, or a mask was applied in part: neither is a failure.
    success: [HSA_STATUS_SUCCESS, HSA_STATUS_INFO_BREAK, HSA_STATUS_CU_MASK_REDUCED]

# These are left out on purpose:
# - `void *value` of the *_get_info functions, whose size depends on the attribute;
# - arrays, such as `cu_mask`, `satisfying_values` and `descs` of hsa_amd_queue_create;
# - `info` of hsa_amd_pointer_info, which is only as large as its caller says.
functions:
  hsa_signal_wait_relaxed: {effect: waits}
  hsa_signal_wait_scacquire: {effect: waits}
  hsa_amd_signal_wait_all: {effect: waits}
  hsa_memory_free: {effect: allocates}
  hsa_amd_memory_pool_free: {effect: allocates}

  hsa_system_extension_supported: {out: [result]}
  hsa_queue_create: {out: [queue]}
  hsa_soft_queue_create: {out: [queue]}
  hsa_agent_get_exception_policies: {out: [mask]}
  hsa_agent_extension_supported: {out: [result]}
  hsa_memory_allocate: {out: [ptr], effect: allocates}
  hsa_signal_create: {out: [signal]}
  hsa_isa_from_name: {text: [name], out: [isa]}
  hsa_isa_compatible: {out: [result]}
  hsa_code_object_serialize: {text: [options], out: [serialized_code_object, serialized_code_object_size]}
  hsa_code_object_deserialize: {text: [options], out: [code_object]}
  hsa_code_object_get_symbol: {text: [symbol_name], out: [symbol]}
  hsa_executable_create: {text: [options], out: [executable]}
  hsa_executable_load_code_object: {text: [options]}
  hsa_executable_freeze: {text: [options]}
  hsa_executable_global_variable_define: {text: [variable_name]}
  hsa_executable_agent_global_variable_define: {text: [variable_name]}
  hsa_executable_readonly_variable_define: {text: [variable_name]}
  hsa_executable_validate: {out: [result]}
  hsa_executable_get_symbol: {text: [module_name, symbol_name], out: [symbol]}
  hsa_status_string: {out: [status_string]}
  hsa_extension_get_name: {out: [name]}
  hsa_system_major_extension_supported: {out: [version_minor, result]}
  hsa_agent_major_extension_supported: {out: [version_minor, result]}
  hsa_signal_group_create: {out: [signal_group]}
  hsa_signal_group_wait_any_scacquire: {out: [signal, value]}
  hsa_signal_group_wait_any_relaxed: {out: [signal, value]}
  hsa_isa_get_exception_policies: {out: [mask]}
  hsa_isa_get_round_method: {out: [round_method]}
  hsa_code_object_get_symbol_from_name: {text: [module_name, symbol_name], out: [symbol]}
  hsa_code_object_reader_create_from_file: {out: [code_object_reader]}
  hsa_code_object_reader_create_from_memory: {out: [code_object_reader]}
  hsa_executable_create_alt: {text: [options], out: [executable]}
  hsa_executable_load_program_code_object: {text: [options], out: [loaded_code_object]}
  hsa_executable_load_agent_code_object: {text: [options], out: [loaded_code_object]}
  hsa_executable_validate_alt: {text: [options], out: [result]}
  hsa_executable_get_symbol_by_name: {text: [symbol_name], out: [symbol]}
  hsa_amd_coherency_get_type: {out: [type]}
  hsa_amd_profiling_get_dispatch_time: {out: [time]}
  hsa_amd_profiling_get_async_copy_time: {out: [time]}
  hsa_amd_profiling_convert_tick_to_system_domain: {out: [system_tick]}
  hsa_amd_signal_wait_any: {out: [satisfying_value], effect: waits}
  hsa_amd_memory_pool_allocate: {out: [ptr], effect: allocates}
  hsa_amd_memory_copy_engine_status: {out: [engine_ids_mask]}
  hsa_amd_memory_pool_can_migrate: {out: [result]}
  hsa_amd_memory_lock: {out: [agent_ptr]}
  hsa_amd_interop_map_buffer: {out: [size, ptr, metadata_size, metadata]}
  hsa_amd_image_create: {out: [image]}
  hsa_amd_pointer_info: {out: [num_agents_accessible, accessible]}
  hsa_amd_ipc_memory_create: {out: [handle]}
  hsa_amd_ipc_memory_attach: {out: [mapped_ptr]}
  hsa_amd_signal_create: {out: [signal]}
  hsa_amd_ipc_signal_create: {out: [handle]}
  hsa_amd_ipc_signal_attach: {out: [signal]}
  hsa_amd_queue_intercept_create: {out: [queue]}
  hsa_amd_memory_lock_to_pool: {out: [agent_ptr]}
  hsa_amd_signal_value_pointer: {out: [value_ptr], sdk_params: {value_ptr: volatile hsa_signal_value_t **value_ptr}}
  hsa_amd_spm_set_dest_buffer: {out: [timeout, size_copied, is_data_loss]}
  hsa_amd_portable_export_dmabuf: {out: [dmabuf, offset]}
  hsa_amd_vmem_address_reserve: {out: [va], sdk_params: {va: void **ptr}}
  hsa_amd_vmem_address_free: {sdk_params: {va: void *ptr}}
  hsa_amd_vmem_handle_create: {out: [memory_handle]}
  hsa_amd_vmem_get_access: {out: [perms]}
  hsa_amd_vmem_export_shareable_handle: {out: [dmabuf_fd]}
  hsa_amd_vmem_import_shareable_handle: {out: [handle]}
  hsa_amd_vmem_retain_alloc_handle: {out: [memory_handle], sdk_params: {memory_handle: hsa_amd_vmem_alloc_handle_t *handle}}
  hsa_amd_vmem_get_alloc_properties_from_handle: {out: [pool, type], sdk_params: {memory_handle: hsa_amd_vmem_alloc_handle_t alloc_handle}}
  hsa_amd_vmem_address_reserve_align: {out: [va], sdk_params: {va: void **ptr}}
  hsa_amd_memory_get_preferred_copy_engine: {out: [recommended_ids_mask]}
  hsa_amd_portable_export_dmabuf_v2: {out: [dmabuf, offset]}
  hsa_amd_ais_file_write: {out: [size_copied, status]}
  hsa_amd_ais_file_read: {out: [size_copied, status]}
  hsa_amd_counted_queue_acquire: {out: [queue]}
  hsa_amd_signal_get_event_id: {out: [event_id]}
  hsa_amd_external_semaphore_handle_open: {out: [out_sem]}
  hsa_amd_vmem_export_fabric_handle: {out: [fabric_handle]}
  hsa_amd_vmem_import_fabric_handle: {out: [handle]}
  hsa_amd_image_create_v2: {out: [image]}
  hsa_amd_interop_map_buffer_with_size: {out: [size, ptr, metadata_size, metadata]}
  hsa_ext_program_create: {text: [options], out: [program]}
  hsa_ext_program_iterate_modules: {sdk_params: {callback: hsa_ext_program_iterate_modules_cb_t callback}}
  hsa_ext_program_finalize: {text: [options], out: [code_object]}
  hsa_ext_image_get_capability: {out: [capability_mask]}
  hsa_ext_image_data_get_info: {out: [image_data_info]}
  hsa_ext_image_create: {out: [image]}
  hsa_ext_sampler_create: {out: [sampler]}
  hsa_ext_image_get_capability_with_layout: {out: [capability_mask]}
  hsa_ext_image_data_get_info_with_layout: {out: [image_data_info]}
  hsa_ext_image_create_with_layout: {out: [image]}
  hsa_ext_sampler_create_v2: {out: [sampler]}
