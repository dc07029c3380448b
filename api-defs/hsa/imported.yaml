# yaml-language-server: $schema=../schema.json
# What the headers say. `roctap-gen import` adds to this file, and keeps comments.
format: 1
releases:
  - name: "5.2.3"
    level: 1000
    root: {major: 1, step: 0, size: 48}
    tables:
      AmdExt: {major: 1, step: 0, size: 400}
      Core: {major: 1, step: 0, size: 1016}
      FinalizeExt: {major: 1, step: 0, size: 64}
      ImageExt: {major: 1, step: 0, size: 120}
  - name: "5.3.3"
    level: 1000
    root: {major: 1, step: 0, size: 48}
    tables:
      AmdExt: {major: 1, step: 0, size: 400}
      Core: {major: 1, step: 0, size: 1016}
      FinalizeExt: {major: 1, step: 0, size: 64}
      ImageExt: {major: 1, step: 0, size: 120}
  - name: "5.4.4"
    level: 1000
    root: {major: 1, step: 0, size: 48}
    tables:
      AmdExt: {major: 1, step: 0, size: 400}
      Core: {major: 1, step: 0, size: 1016}
      FinalizeExt: {major: 1, step: 0, size: 64}
      ImageExt: {major: 1, step: 0, size: 120}
  - name: "5.5.0"
    level: 1000
    root: {major: 1, step: 0, size: 48}
    tables:
      AmdExt: {major: 1, step: 0, size: 424, layout: 1}
      Core: {major: 1, step: 0, size: 1016}
      FinalizeExt: {major: 1, step: 0, size: 64}
      ImageExt: {major: 1, step: 0, size: 120}
  - name: "5.6.0"
    level: 1001
    root: {major: 1, step: 0, size: 48}
    tables:
      AmdExt: {major: 1, step: 0, size: 456, layout: 2}
      Core: {major: 1, step: 0, size: 1016}
      FinalizeExt: {major: 1, step: 0, size: 64}
      ImageExt: {major: 1, step: 0, size: 120}
  - name: "5.7.1"
    level: 1003
    root: {major: 1, step: 0, size: 48}
    tables:
      AmdExt: {major: 1, step: 0, size: 456, layout: 2}
      Core: {major: 1, step: 0, size: 1016}
      FinalizeExt: {major: 1, step: 0, size: 64}
      ImageExt: {major: 1, step: 0, size: 120}
  - name: "6.0.2"
    level: 1004
    root: {major: 2, step: 0, size: 48}
    tables:
      AmdExt: {major: 2, step: 0, size: 552, layout: 2}
      Core: {major: 2, step: 0, size: 1016}
      FinalizeExt: {major: 2, step: 0, size: 64}
      ImageExt: {major: 2, step: 0, size: 120}
  - name: "6.1.0"
    level: 1004
    root: {major: 3, step: 0, size: 56}
    tables:
      AmdExt: {major: 2, step: 1, size: 560, layout: 2}
      AmdTool: {major: 1, step: 0, size: 64}
      Core: {major: 2, step: 0, size: 1016}
      FinalizeExt: {major: 2, step: 0, size: 64}
      ImageExt: {major: 2, step: 0, size: 120}
  - name: "6.2.4"
    level: 1006
    root: {major: 3, step: 1, size: 64}
    tables:
      AmdExt: {major: 2, step: 3, size: 576, layout: 2}
      AmdTool: {major: 1, step: 0, size: 64}
      Core: {major: 2, step: 0, size: 1016}
      FinalizeExt: {major: 2, step: 0, size: 64}
      ImageExt: {major: 2, step: 0, size: 120}
      PcSamplingExt: {major: 1, step: 0, size: 72}
  - name: "6.3.3"
    level: 1006
    root: {major: 3, step: 1, size: 64}
    tables:
      AmdExt: {major: 2, step: 4, size: 584, layout: 2}
      AmdTool: {major: 1, step: 0, size: 64}
      Core: {major: 2, step: 0, size: 1016}
      FinalizeExt: {major: 2, step: 0, size: 64}
      ImageExt: {major: 2, step: 0, size: 120}
      PcSamplingExt: {major: 1, step: 0, size: 72}
  - name: "6.4.3"
    level: 1007
    root: {major: 3, step: 1, size: 64}
    tables:
      AmdExt: {major: 2, step: 5, size: 592, layout: 2}
      AmdTool: {major: 1, step: 0, size: 64}
      Core: {major: 2, step: 0, size: 1016}
      FinalizeExt: {major: 2, step: 0, size: 64}
      ImageExt: {major: 2, step: 1, size: 128}
      PcSamplingExt: {major: 1, step: 0, size: 72}
  - name: "7.0-dev"
    level: 1011
    root: {major: 3, step: 1, size: 64}
    tables:
      AmdExt: {major: 2, step: 7, size: 608, layout: 2}
      AmdTool: {major: 1, step: 0, size: 64}
      Core: {major: 2, step: 0, size: 1016}
      FinalizeExt: {major: 2, step: 0, size: 64}
      ImageExt: {major: 2, step: 1, size: 128}
      PcSamplingExt: {major: 1, step: 0, size: 72}
  - name: "7.2.4"
    level: 1015
    root: {major: 3, step: 1, size: 64}
    tables:
      AmdExt: {major: 2, step: 8, size: 624, layout: 2}
      AmdTool: {major: 1, step: 0, size: 64}
      Core: {major: 2, step: 0, size: 1016}
      FinalizeExt: {major: 2, step: 0, size: 64}
      ImageExt: {major: 2, step: 1, size: 128}
      PcSamplingExt: {major: 1, step: 0, size: 72}
  - name: "10-dev"
    level: 1031
    root: {major: 3, step: 1, size: 64}
    tables:
      AmdExt: {major: 2, step: 18, size: 744, layout: 2}
      AmdTool: {major: 1, step: 0, size: 64}
      Core: {major: 2, step: 0, size: 1016}
      FinalizeExt: {major: 2, step: 0, size: 64}
      ImageExt: {major: 2, step: 1, size: 128}
      PcSamplingExt: {major: 1, step: 0, size: 72}
tables:
  Core:
    root_member: core_
    root_offset: 16
    operations:
      hsa_init: 0
      hsa_shut_down: 1
      hsa_system_get_info: 2
      hsa_system_extension_supported: 3
      hsa_system_get_extension_table: 4
      hsa_iterate_agents: 5
      hsa_agent_get_info: 6
      hsa_queue_create: 7
      hsa_soft_queue_create: 8
      hsa_queue_destroy: 9
      hsa_queue_inactivate: 10
      hsa_queue_load_read_index_scacquire: 11
      hsa_queue_load_read_index_relaxed: 12
      hsa_queue_load_write_index_scacquire: 13
      hsa_queue_load_write_index_relaxed: 14
      hsa_queue_store_write_index_relaxed: 15
      hsa_queue_store_write_index_screlease: 16
      hsa_queue_cas_write_index_scacq_screl: 17
      hsa_queue_cas_write_index_scacquire: 18
      hsa_queue_cas_write_index_relaxed: 19
      hsa_queue_cas_write_index_screlease: 20
      hsa_queue_add_write_index_scacq_screl: 21
      hsa_queue_add_write_index_scacquire: 22
      hsa_queue_add_write_index_relaxed: 23
      hsa_queue_add_write_index_screlease: 24
      hsa_queue_store_read_index_relaxed: 25
      hsa_queue_store_read_index_screlease: 26
      hsa_agent_iterate_regions: 27
      hsa_region_get_info: 28
      hsa_agent_get_exception_policies: 29
      hsa_agent_extension_supported: 30
      hsa_memory_register: 31
      hsa_memory_deregister: 32
      hsa_memory_allocate: 33
      hsa_memory_free: 34
      hsa_memory_copy: 35
      hsa_memory_assign_agent: 36
      hsa_signal_create: 37
      hsa_signal_destroy: 38
      hsa_signal_load_relaxed: 39
      hsa_signal_load_scacquire: 40
      hsa_signal_store_relaxed: 41
      hsa_signal_store_screlease: 42
      hsa_signal_wait_relaxed: 43
      hsa_signal_wait_scacquire: 44
      hsa_signal_and_relaxed: 45
      hsa_signal_and_scacquire: 46
      hsa_signal_and_screlease: 47
      hsa_signal_and_scacq_screl: 48
      hsa_signal_or_relaxed: 49
      hsa_signal_or_scacquire: 50
      hsa_signal_or_screlease: 51
      hsa_signal_or_scacq_screl: 52
      hsa_signal_xor_relaxed: 53
      hsa_signal_xor_scacquire: 54
      hsa_signal_xor_screlease: 55
      hsa_signal_xor_scacq_screl: 56
      hsa_signal_exchange_relaxed: 57
      hsa_signal_exchange_scacquire: 58
      hsa_signal_exchange_screlease: 59
      hsa_signal_exchange_scacq_screl: 60
      hsa_signal_add_relaxed: 61
      hsa_signal_add_scacquire: 62
      hsa_signal_add_screlease: 63
      hsa_signal_add_scacq_screl: 64
      hsa_signal_subtract_relaxed: 65
      hsa_signal_subtract_scacquire: 66
      hsa_signal_subtract_screlease: 67
      hsa_signal_subtract_scacq_screl: 68
      hsa_signal_cas_relaxed: 69
      hsa_signal_cas_scacquire: 70
      hsa_signal_cas_screlease: 71
      hsa_signal_cas_scacq_screl: 72
      hsa_isa_from_name: 73
      hsa_isa_get_info: 74
      hsa_isa_compatible: 75
      hsa_code_object_serialize: 76
      hsa_code_object_deserialize: 77
      hsa_code_object_destroy: 78
      hsa_code_object_get_info: 79
      hsa_code_object_get_symbol: 80
      hsa_code_symbol_get_info: 81
      hsa_code_object_iterate_symbols: 82
      hsa_executable_create: 83
      hsa_executable_destroy: 84
      hsa_executable_load_code_object: 85
      hsa_executable_freeze: 86
      hsa_executable_get_info: 87
      hsa_executable_global_variable_define: 88
      hsa_executable_agent_global_variable_define: 89
      hsa_executable_readonly_variable_define: 90
      hsa_executable_validate: 91
      hsa_executable_get_symbol: 92
      hsa_executable_symbol_get_info: 93
      hsa_executable_iterate_symbols: 94
      hsa_status_string: 95
      hsa_extension_get_name: 96
      hsa_system_major_extension_supported: 97
      hsa_system_get_major_extension_table: 98
      hsa_agent_major_extension_supported: 99
      hsa_cache_get_info: 100
      hsa_agent_iterate_caches: 101
      hsa_signal_silent_store_relaxed: 102
      hsa_signal_silent_store_screlease: 103
      hsa_signal_group_create: 104
      hsa_signal_group_destroy: 105
      hsa_signal_group_wait_any_scacquire: 106
      hsa_signal_group_wait_any_relaxed: 107
      hsa_agent_iterate_isas: 108
      hsa_isa_get_info_alt: 109
      hsa_isa_get_exception_policies: 110
      hsa_isa_get_round_method: 111
      hsa_wavefront_get_info: 112
      hsa_isa_iterate_wavefronts: 113
      hsa_code_object_get_symbol_from_name: 114
      hsa_code_object_reader_create_from_file: 115
      hsa_code_object_reader_create_from_memory: 116
      hsa_code_object_reader_destroy: 117
      hsa_executable_create_alt: 118
      hsa_executable_load_program_code_object: 119
      hsa_executable_load_agent_code_object: 120
      hsa_executable_validate_alt: 121
      hsa_executable_get_symbol_by_name: 122
      hsa_executable_iterate_agent_symbols: 123
      hsa_executable_iterate_program_symbols: 124
    layouts:
      - slots:
          hsa_init: 16
          hsa_shut_down: 24
          hsa_system_get_info: 32
          hsa_system_extension_supported: 40
          hsa_system_get_extension_table: 48
          hsa_iterate_agents: 56
          hsa_agent_get_info: 64
          hsa_queue_create: 72
          hsa_soft_queue_create: 80
          hsa_queue_destroy: 88
          hsa_queue_inactivate: 96
          hsa_queue_load_read_index_scacquire: 104
          hsa_queue_load_read_index_relaxed: 112
          hsa_queue_load_write_index_scacquire: 120
          hsa_queue_load_write_index_relaxed: 128
          hsa_queue_store_write_index_relaxed: 136
          hsa_queue_store_write_index_screlease: 144
          hsa_queue_cas_write_index_scacq_screl: 152
          hsa_queue_cas_write_index_scacquire: 160
          hsa_queue_cas_write_index_relaxed: 168
          hsa_queue_cas_write_index_screlease: 176
          hsa_queue_add_write_index_scacq_screl: 184
          hsa_queue_add_write_index_scacquire: 192
          hsa_queue_add_write_index_relaxed: 200
          hsa_queue_add_write_index_screlease: 208
          hsa_queue_store_read_index_relaxed: 216
          hsa_queue_store_read_index_screlease: 224
          hsa_agent_iterate_regions: 232
          hsa_region_get_info: 240
          hsa_agent_get_exception_policies: 248
          hsa_agent_extension_supported: 256
          hsa_memory_register: 264
          hsa_memory_deregister: 272
          hsa_memory_allocate: 280
          hsa_memory_free: 288
          hsa_memory_copy: 296
          hsa_memory_assign_agent: 304
          hsa_signal_create: 312
          hsa_signal_destroy: 320
          hsa_signal_load_relaxed: 328
          hsa_signal_load_scacquire: 336
          hsa_signal_store_relaxed: 344
          hsa_signal_store_screlease: 352
          hsa_signal_wait_relaxed: 360
          hsa_signal_wait_scacquire: 368
          hsa_signal_and_relaxed: 376
          hsa_signal_and_scacquire: 384
          hsa_signal_and_screlease: 392
          hsa_signal_and_scacq_screl: 400
          hsa_signal_or_relaxed: 408
          hsa_signal_or_scacquire: 416
          hsa_signal_or_screlease: 424
          hsa_signal_or_scacq_screl: 432
          hsa_signal_xor_relaxed: 440
          hsa_signal_xor_scacquire: 448
          hsa_signal_xor_screlease: 456
          hsa_signal_xor_scacq_screl: 464
          hsa_signal_exchange_relaxed: 472
          hsa_signal_exchange_scacquire: 480
          hsa_signal_exchange_screlease: 488
          hsa_signal_exchange_scacq_screl: 496
          hsa_signal_add_relaxed: 504
          hsa_signal_add_scacquire: 512
          hsa_signal_add_screlease: 520
          hsa_signal_add_scacq_screl: 528
          hsa_signal_subtract_relaxed: 536
          hsa_signal_subtract_scacquire: 544
          hsa_signal_subtract_screlease: 552
          hsa_signal_subtract_scacq_screl: 560
          hsa_signal_cas_relaxed: 568
          hsa_signal_cas_scacquire: 576
          hsa_signal_cas_screlease: 584
          hsa_signal_cas_scacq_screl: 592
          hsa_isa_from_name: 600
          hsa_isa_get_info: 608
          hsa_isa_compatible: 616
          hsa_code_object_serialize: 624
          hsa_code_object_deserialize: 632
          hsa_code_object_destroy: 640
          hsa_code_object_get_info: 648
          hsa_code_object_get_symbol: 656
          hsa_code_symbol_get_info: 664
          hsa_code_object_iterate_symbols: 672
          hsa_executable_create: 680
          hsa_executable_destroy: 688
          hsa_executable_load_code_object: 696
          hsa_executable_freeze: 704
          hsa_executable_get_info: 712
          hsa_executable_global_variable_define: 720
          hsa_executable_agent_global_variable_define: 728
          hsa_executable_readonly_variable_define: 736
          hsa_executable_validate: 744
          hsa_executable_get_symbol: 752
          hsa_executable_symbol_get_info: 760
          hsa_executable_iterate_symbols: 768
          hsa_status_string: 776
          hsa_extension_get_name: 784
          hsa_system_major_extension_supported: 792
          hsa_system_get_major_extension_table: 800
          hsa_agent_major_extension_supported: 808
          hsa_cache_get_info: 816
          hsa_agent_iterate_caches: 824
          hsa_signal_silent_store_relaxed: 832
          hsa_signal_silent_store_screlease: 840
          hsa_signal_group_create: 848
          hsa_signal_group_destroy: 856
          hsa_signal_group_wait_any_scacquire: 864
          hsa_signal_group_wait_any_relaxed: 872
          hsa_agent_iterate_isas: 880
          hsa_isa_get_info_alt: 888
          hsa_isa_get_exception_policies: 896
          hsa_isa_get_round_method: 904
          hsa_wavefront_get_info: 912
          hsa_isa_iterate_wavefronts: 920
          hsa_code_object_get_symbol_from_name: 928
          hsa_code_object_reader_create_from_file: 936
          hsa_code_object_reader_create_from_memory: 944
          hsa_code_object_reader_destroy: 952
          hsa_executable_create_alt: 960
          hsa_executable_load_program_code_object: 968
          hsa_executable_load_agent_code_object: 976
          hsa_executable_validate_alt: 984
          hsa_executable_get_symbol_by_name: 992
          hsa_executable_iterate_agent_symbols: 1000
          hsa_executable_iterate_program_symbols: 1008
  AmdExt:
    root_member: amd_ext_
    root_offset: 24
    operations:
      hsa_amd_coherency_get_type: 0
      hsa_amd_coherency_set_type: 1
      hsa_amd_profiling_set_profiler_enabled: 2
      hsa_amd_profiling_async_copy_enable: 3
      hsa_amd_profiling_get_dispatch_time: 4
      hsa_amd_profiling_get_async_copy_time: 5
      hsa_amd_profiling_convert_tick_to_system_domain: 6
      hsa_amd_signal_async_handler: 7
      hsa_amd_async_function: 8
      hsa_amd_signal_wait_any: 9
      hsa_amd_queue_cu_set_mask: 10
      hsa_amd_memory_pool_get_info: 11
      hsa_amd_agent_iterate_memory_pools: 12
      hsa_amd_memory_pool_allocate: 13
      hsa_amd_memory_pool_free: 14
      hsa_amd_memory_async_copy: 15
      hsa_amd_memory_async_copy_on_engine: 16
      hsa_amd_memory_copy_engine_status: 17
      hsa_amd_agent_memory_pool_get_info: 18
      hsa_amd_agents_allow_access: 19
      hsa_amd_memory_pool_can_migrate: 20
      hsa_amd_memory_migrate: 21
      hsa_amd_memory_lock: 22
      hsa_amd_memory_unlock: 23
      hsa_amd_memory_fill: 24
      hsa_amd_interop_map_buffer: 25
      hsa_amd_interop_unmap_buffer: 26
      hsa_amd_image_create: 27
      hsa_amd_pointer_info: 28
      hsa_amd_pointer_info_set_userdata: 29
      hsa_amd_ipc_memory_create: 30
      hsa_amd_ipc_memory_attach: 31
      hsa_amd_ipc_memory_detach: 32
      hsa_amd_signal_create: 33
      hsa_amd_ipc_signal_create: 34
      hsa_amd_ipc_signal_attach: 35
      hsa_amd_register_system_event_handler: 36
      hsa_amd_queue_intercept_create: 37
      hsa_amd_queue_intercept_register: 38
      hsa_amd_queue_set_priority: 39
      hsa_amd_memory_async_copy_rect: 40
      hsa_amd_runtime_queue_create_register: 41
      hsa_amd_memory_lock_to_pool: 42
      hsa_amd_register_deallocation_callback: 43
      hsa_amd_deregister_deallocation_callback: 44
      hsa_amd_signal_value_pointer: 45
      hsa_amd_svm_attributes_set: 46
      hsa_amd_svm_attributes_get: 47
      hsa_amd_svm_prefetch_async: 48
      hsa_amd_spm_acquire: 49
      hsa_amd_spm_release: 50
      hsa_amd_spm_set_dest_buffer: 51
      hsa_amd_queue_cu_get_mask: 52
      hsa_amd_portable_export_dmabuf: 53
      hsa_amd_portable_close_dmabuf: 54
      hsa_amd_vmem_address_reserve: 55
      hsa_amd_vmem_address_free: 56
      hsa_amd_vmem_handle_create: 57
      hsa_amd_vmem_handle_release: 58
      hsa_amd_vmem_map: 59
      hsa_amd_vmem_unmap: 60
      hsa_amd_vmem_set_access: 61
      hsa_amd_vmem_get_access: 62
      hsa_amd_vmem_export_shareable_handle: 63
      hsa_amd_vmem_import_shareable_handle: 64
      hsa_amd_vmem_retain_alloc_handle: 65
      hsa_amd_vmem_get_alloc_properties_from_handle: 66
      hsa_amd_agent_set_async_scratch_limit: 67
      hsa_amd_queue_get_info: 68
      hsa_amd_vmem_address_reserve_align: 69
      hsa_amd_enable_logging: 70
      hsa_amd_signal_wait_all: 71
      hsa_amd_memory_get_preferred_copy_engine: 72
      hsa_amd_portable_export_dmabuf_v2: 73
      hsa_amd_ais_file_write: 74
      hsa_amd_ais_file_read: 75
      hsa_amd_counted_queue_acquire: 76
      hsa_amd_counted_queue_release: 77
      hsa_amd_memory_async_batch_copy: 78
      hsa_amd_agent_preload: 79
      hsa_amd_svm_discard_batch_async: 80
      hsa_amd_signal_get_event_id: 81
      hsa_amd_external_semaphore_handle_open: 82
      hsa_amd_external_semaphore_handle_close: 83
      hsa_amd_vmem_export_fabric_handle: 84
      hsa_amd_vmem_import_fabric_handle: 85
      hsa_amd_queue_create: 86
      hsa_amd_queue_signal_external_semaphore: 87
      hsa_amd_queue_wait_external_semaphore: 88
      hsa_amd_image_create_v2: 89
      hsa_amd_interop_map_buffer_with_size: 90
    layouts:
      - slots:
          hsa_amd_coherency_get_type: 16
          hsa_amd_coherency_set_type: 24
          hsa_amd_profiling_set_profiler_enabled: 32
          hsa_amd_profiling_async_copy_enable: 40
          hsa_amd_profiling_get_dispatch_time: 48
          hsa_amd_profiling_get_async_copy_time: 56
          hsa_amd_profiling_convert_tick_to_system_domain: 64
          hsa_amd_signal_async_handler: 72
          hsa_amd_async_function: 80
          hsa_amd_signal_wait_any: 88
          hsa_amd_queue_cu_set_mask: 96
          hsa_amd_memory_pool_get_info: 104
          hsa_amd_agent_iterate_memory_pools: 112
          hsa_amd_memory_pool_allocate: 120
          hsa_amd_memory_pool_free: 128
          hsa_amd_memory_async_copy: 136
          hsa_amd_agent_memory_pool_get_info: 144
          hsa_amd_agents_allow_access: 152
          hsa_amd_memory_pool_can_migrate: 160
          hsa_amd_memory_migrate: 168
          hsa_amd_memory_lock: 176
          hsa_amd_memory_unlock: 184
          hsa_amd_memory_fill: 192
          hsa_amd_interop_map_buffer: 200
          hsa_amd_interop_unmap_buffer: 208
          hsa_amd_image_create: 216
          hsa_amd_pointer_info: 224
          hsa_amd_pointer_info_set_userdata: 232
          hsa_amd_ipc_memory_create: 240
          hsa_amd_ipc_memory_attach: 248
          hsa_amd_ipc_memory_detach: 256
          hsa_amd_signal_create: 264
          hsa_amd_ipc_signal_create: 272
          hsa_amd_ipc_signal_attach: 280
          hsa_amd_register_system_event_handler: 288
          hsa_amd_queue_intercept_create: 296
          hsa_amd_queue_intercept_register: 304
          hsa_amd_queue_set_priority: 312
          hsa_amd_memory_async_copy_rect: 320
          hsa_amd_runtime_queue_create_register: 328
          hsa_amd_memory_lock_to_pool: 336
          hsa_amd_register_deallocation_callback: 344
          hsa_amd_deregister_deallocation_callback: 352
          hsa_amd_signal_value_pointer: 360
          hsa_amd_svm_attributes_set: 368
          hsa_amd_svm_attributes_get: 376
          hsa_amd_svm_prefetch_async: 384
          hsa_amd_queue_cu_get_mask: 392
      - slots:
          hsa_amd_coherency_get_type: 16
          hsa_amd_coherency_set_type: 24
          hsa_amd_profiling_set_profiler_enabled: 32
          hsa_amd_profiling_async_copy_enable: 40
          hsa_amd_profiling_get_dispatch_time: 48
          hsa_amd_profiling_get_async_copy_time: 56
          hsa_amd_profiling_convert_tick_to_system_domain: 64
          hsa_amd_signal_async_handler: 72
          hsa_amd_async_function: 80
          hsa_amd_signal_wait_any: 88
          hsa_amd_queue_cu_set_mask: 96
          hsa_amd_memory_pool_get_info: 104
          hsa_amd_agent_iterate_memory_pools: 112
          hsa_amd_memory_pool_allocate: 120
          hsa_amd_memory_pool_free: 128
          hsa_amd_memory_async_copy: 136
          hsa_amd_agent_memory_pool_get_info: 144
          hsa_amd_agents_allow_access: 152
          hsa_amd_memory_pool_can_migrate: 160
          hsa_amd_memory_migrate: 168
          hsa_amd_memory_lock: 176
          hsa_amd_memory_unlock: 184
          hsa_amd_memory_fill: 192
          hsa_amd_interop_map_buffer: 200
          hsa_amd_interop_unmap_buffer: 208
          hsa_amd_image_create: 216
          hsa_amd_pointer_info: 224
          hsa_amd_pointer_info_set_userdata: 232
          hsa_amd_ipc_memory_create: 240
          hsa_amd_ipc_memory_attach: 248
          hsa_amd_ipc_memory_detach: 256
          hsa_amd_signal_create: 264
          hsa_amd_ipc_signal_create: 272
          hsa_amd_ipc_signal_attach: 280
          hsa_amd_register_system_event_handler: 288
          hsa_amd_queue_intercept_create: 296
          hsa_amd_queue_intercept_register: 304
          hsa_amd_queue_set_priority: 312
          hsa_amd_memory_async_copy_rect: 320
          hsa_amd_runtime_queue_create_register: 328
          hsa_amd_memory_lock_to_pool: 336
          hsa_amd_register_deallocation_callback: 344
          hsa_amd_deregister_deallocation_callback: 352
          hsa_amd_signal_value_pointer: 360
          hsa_amd_svm_attributes_set: 368
          hsa_amd_svm_attributes_get: 376
          hsa_amd_svm_prefetch_async: 384
          hsa_amd_spm_acquire: 392
          hsa_amd_spm_release: 400
          hsa_amd_spm_set_dest_buffer: 408
          hsa_amd_queue_cu_get_mask: 416
      - slots:
          hsa_amd_coherency_get_type: 16
          hsa_amd_coherency_set_type: 24
          hsa_amd_profiling_set_profiler_enabled: 32
          hsa_amd_profiling_async_copy_enable: 40
          hsa_amd_profiling_get_dispatch_time: 48
          hsa_amd_profiling_get_async_copy_time: 56
          hsa_amd_profiling_convert_tick_to_system_domain: 64
          hsa_amd_signal_async_handler: 72
          hsa_amd_async_function: 80
          hsa_amd_signal_wait_any: 88
          hsa_amd_queue_cu_set_mask: 96
          hsa_amd_memory_pool_get_info: 104
          hsa_amd_agent_iterate_memory_pools: 112
          hsa_amd_memory_pool_allocate: 120
          hsa_amd_memory_pool_free: 128
          hsa_amd_memory_async_copy: 136
          hsa_amd_memory_async_copy_on_engine: 144
          hsa_amd_memory_copy_engine_status: 152
          hsa_amd_agent_memory_pool_get_info: 160
          hsa_amd_agents_allow_access: 168
          hsa_amd_memory_pool_can_migrate: 176
          hsa_amd_memory_migrate: 184
          hsa_amd_memory_lock: 192
          hsa_amd_memory_unlock: 200
          hsa_amd_memory_fill: 208
          hsa_amd_interop_map_buffer: 216
          hsa_amd_interop_unmap_buffer: 224
          hsa_amd_image_create: 232
          hsa_amd_pointer_info: 240
          hsa_amd_pointer_info_set_userdata: 248
          hsa_amd_ipc_memory_create: 256
          hsa_amd_ipc_memory_attach: 264
          hsa_amd_ipc_memory_detach: 272
          hsa_amd_signal_create: 280
          hsa_amd_ipc_signal_create: 288
          hsa_amd_ipc_signal_attach: 296
          hsa_amd_register_system_event_handler: 304
          hsa_amd_queue_intercept_create: 312
          hsa_amd_queue_intercept_register: 320
          hsa_amd_queue_set_priority: 328
          hsa_amd_memory_async_copy_rect: 336
          hsa_amd_runtime_queue_create_register: 344
          hsa_amd_memory_lock_to_pool: 352
          hsa_amd_register_deallocation_callback: 360
          hsa_amd_deregister_deallocation_callback: 368
          hsa_amd_signal_value_pointer: 376
          hsa_amd_svm_attributes_set: 384
          hsa_amd_svm_attributes_get: 392
          hsa_amd_svm_prefetch_async: 400
          hsa_amd_spm_acquire: 408
          hsa_amd_spm_release: 416
          hsa_amd_spm_set_dest_buffer: 424
          hsa_amd_queue_cu_get_mask: 432
          hsa_amd_portable_export_dmabuf: 440
          hsa_amd_portable_close_dmabuf: 448
          hsa_amd_vmem_address_reserve: 456
          hsa_amd_vmem_address_free: 464
          hsa_amd_vmem_handle_create: 472
          hsa_amd_vmem_handle_release: 480
          hsa_amd_vmem_map: 488
          hsa_amd_vmem_unmap: 496
          hsa_amd_vmem_set_access: 504
          hsa_amd_vmem_get_access: 512
          hsa_amd_vmem_export_shareable_handle: 520
          hsa_amd_vmem_import_shareable_handle: 528
          hsa_amd_vmem_retain_alloc_handle: 536
          hsa_amd_vmem_get_alloc_properties_from_handle: 544
          hsa_amd_agent_set_async_scratch_limit: 552
          hsa_amd_queue_get_info: 560
          hsa_amd_vmem_address_reserve_align: 568
          hsa_amd_enable_logging: 576
          hsa_amd_signal_wait_all: 584
          hsa_amd_memory_get_preferred_copy_engine: 592
          hsa_amd_portable_export_dmabuf_v2: 600
          hsa_amd_ais_file_write: 608
          hsa_amd_ais_file_read: 616
          hsa_amd_counted_queue_acquire: 624
          hsa_amd_counted_queue_release: 632
          hsa_amd_memory_async_batch_copy: 640
          hsa_amd_agent_preload: 648
          hsa_amd_svm_discard_batch_async: 656
          hsa_amd_signal_get_event_id: 664
          hsa_amd_external_semaphore_handle_open: 672
          hsa_amd_external_semaphore_handle_close: 680
          hsa_amd_vmem_export_fabric_handle: 688
          hsa_amd_vmem_import_fabric_handle: 696
          hsa_amd_queue_create: 704
          hsa_amd_queue_signal_external_semaphore: 712
          hsa_amd_queue_wait_external_semaphore: 720
          hsa_amd_image_create_v2: 728
          hsa_amd_interop_map_buffer_with_size: 736
  FinalizeExt:
    root_member: finalizer_ext_
    root_offset: 32
    operations:
      hsa_ext_program_create: 0
      hsa_ext_program_destroy: 1
      hsa_ext_program_add_module: 2
      hsa_ext_program_iterate_modules: 3
      hsa_ext_program_get_info: 4
      hsa_ext_program_finalize: 5
    layouts:
      - slots:
          hsa_ext_program_create: 16
          hsa_ext_program_destroy: 24
          hsa_ext_program_add_module: 32
          hsa_ext_program_iterate_modules: 40
          hsa_ext_program_get_info: 48
          hsa_ext_program_finalize: 56
  ImageExt:
    root_member: image_ext_
    root_offset: 40
    operations:
      hsa_ext_image_get_capability: 0
      hsa_ext_image_data_get_info: 1
      hsa_ext_image_create: 2
      hsa_ext_image_import: 3
      hsa_ext_image_export: 4
      hsa_ext_image_copy: 5
      hsa_ext_image_clear: 6
      hsa_ext_image_destroy: 7
      hsa_ext_sampler_create: 8
      hsa_ext_sampler_destroy: 9
      hsa_ext_image_get_capability_with_layout: 10
      hsa_ext_image_data_get_info_with_layout: 11
      hsa_ext_image_create_with_layout: 12
      hsa_ext_sampler_create_v2: 13
    layouts:
      - slots:
          hsa_ext_image_get_capability: 16
          hsa_ext_image_data_get_info: 24
          hsa_ext_image_create: 32
          hsa_ext_image_import: 40
          hsa_ext_image_export: 48
          hsa_ext_image_copy: 56
          hsa_ext_image_clear: 64
          hsa_ext_image_destroy: 72
          hsa_ext_sampler_create: 80
          hsa_ext_sampler_destroy: 88
          hsa_ext_image_get_capability_with_layout: 96
          hsa_ext_image_data_get_info_with_layout: 104
          hsa_ext_image_create_with_layout: 112
          hsa_ext_sampler_create_v2: 120
  AmdTool:
    root_member: tools_
    root_offset: 48
    operations:
      hsa_amd_tool_scratch_event_alloc_start: 0
      hsa_amd_tool_scratch_event_alloc_end: 1
      hsa_amd_tool_scratch_event_free_start: 2
      hsa_amd_tool_scratch_event_free_end: 3
      hsa_amd_tool_scratch_event_async_reclaim_start: 4
      hsa_amd_tool_scratch_event_async_reclaim_end: 5
    layouts:
      - slots:
          hsa_amd_tool_scratch_event_alloc_start: 16
          hsa_amd_tool_scratch_event_alloc_end: 24
          hsa_amd_tool_scratch_event_free_start: 32
          hsa_amd_tool_scratch_event_free_end: 40
          hsa_amd_tool_scratch_event_async_reclaim_start: 48
          hsa_amd_tool_scratch_event_async_reclaim_end: 56
  PcSamplingExt:
    root_member: pc_sampling_ext_
    root_offset: 56
    operations:
      hsa_ven_amd_pcs_iterate_configuration: 0
      hsa_ven_amd_pcs_create: 1
      hsa_ven_amd_pcs_create_from_id: 2
      hsa_ven_amd_pcs_destroy: 3
      hsa_ven_amd_pcs_start: 4
      hsa_ven_amd_pcs_stop: 5
      hsa_ven_amd_pcs_flush: 6
    layouts:
      - slots:
          hsa_ven_amd_pcs_iterate_configuration: 16
          hsa_ven_amd_pcs_create: 24
          hsa_ven_amd_pcs_create_from_id: 32
          hsa_ven_amd_pcs_destroy: 40
          hsa_ven_amd_pcs_start: 48
          hsa_ven_amd_pcs_stop: 56
          hsa_ven_amd_pcs_flush: 64
functions:
  hsa_init:
    returns: hsa_status_t
    params: []
  hsa_shut_down:
    returns: hsa_status_t
    params: []
  hsa_system_get_info:
    returns: hsa_status_t
    params:
      - hsa_system_info_t attribute
      - void *value
  hsa_system_extension_supported:
    returns: hsa_status_t
    params:
      - uint16_t extension
      - uint16_t version_major
      - uint16_t version_minor
      - bool *result
  hsa_system_get_extension_table:
    returns: hsa_status_t
    params:
      - uint16_t extension
      - uint16_t version_major
      - uint16_t version_minor
      - void *table
  hsa_iterate_agents:
    returns: hsa_status_t
    params:
      - hsa_status_t (*callback)(hsa_agent_t agent, void *data)
      - void *data
  hsa_agent_get_info:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_agent_info_t attribute
      - void *value
  hsa_queue_create:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - uint32_t size
      - hsa_queue_type32_t type
      - void (*callback)(hsa_status_t status, hsa_queue_t *source, void *data)
      - void *data
      - uint32_t private_segment_size
      - uint32_t group_segment_size
      - hsa_queue_t **queue
  hsa_soft_queue_create:
    returns: hsa_status_t
    params:
      - hsa_region_t region
      - uint32_t size
      - hsa_queue_type32_t type
      - uint32_t features
      - hsa_signal_t doorbell_signal
      - hsa_queue_t **queue
  hsa_queue_destroy:
    returns: hsa_status_t
    params:
      - hsa_queue_t *queue
  hsa_queue_inactivate:
    returns: hsa_status_t
    params:
      - hsa_queue_t *queue
  hsa_queue_load_read_index_scacquire:
    returns: uint64_t
    params:
      - const hsa_queue_t *queue
  hsa_queue_load_read_index_relaxed:
    returns: uint64_t
    params:
      - const hsa_queue_t *queue
  hsa_queue_load_write_index_scacquire:
    returns: uint64_t
    params:
      - const hsa_queue_t *queue
  hsa_queue_load_write_index_relaxed:
    returns: uint64_t
    params:
      - const hsa_queue_t *queue
  hsa_queue_store_write_index_relaxed:
    returns: void
    params:
      - const hsa_queue_t *queue
      - uint64_t value
  hsa_queue_store_write_index_screlease:
    returns: void
    params:
      - const hsa_queue_t *queue
      - uint64_t value
  hsa_queue_cas_write_index_scacq_screl:
    returns: uint64_t
    params:
      - const hsa_queue_t *queue
      - uint64_t expected
      - uint64_t value
  hsa_queue_cas_write_index_scacquire:
    returns: uint64_t
    params:
      - const hsa_queue_t *queue
      - uint64_t expected
      - uint64_t value
  hsa_queue_cas_write_index_relaxed:
    returns: uint64_t
    params:
      - const hsa_queue_t *queue
      - uint64_t expected
      - uint64_t value
  hsa_queue_cas_write_index_screlease:
    returns: uint64_t
    params:
      - const hsa_queue_t *queue
      - uint64_t expected
      - uint64_t value
  hsa_queue_add_write_index_scacq_screl:
    returns: uint64_t
    params:
      - const hsa_queue_t *queue
      - uint64_t value
  hsa_queue_add_write_index_scacquire:
    returns: uint64_t
    params:
      - const hsa_queue_t *queue
      - uint64_t value
  hsa_queue_add_write_index_relaxed:
    returns: uint64_t
    params:
      - const hsa_queue_t *queue
      - uint64_t value
  hsa_queue_add_write_index_screlease:
    returns: uint64_t
    params:
      - const hsa_queue_t *queue
      - uint64_t value
  hsa_queue_store_read_index_relaxed:
    returns: void
    params:
      - const hsa_queue_t *queue
      - uint64_t value
  hsa_queue_store_read_index_screlease:
    returns: void
    params:
      - const hsa_queue_t *queue
      - uint64_t value
  hsa_agent_iterate_regions:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_status_t (*callback)(hsa_region_t region, void *data)
      - void *data
  hsa_region_get_info:
    returns: hsa_status_t
    params:
      - hsa_region_t region
      - hsa_region_info_t attribute
      - void *value
  hsa_agent_get_exception_policies:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_profile_t profile
      - uint16_t *mask
  hsa_agent_extension_supported:
    returns: hsa_status_t
    params:
      - uint16_t extension
      - hsa_agent_t agent
      - uint16_t version_major
      - uint16_t version_minor
      - bool *result
  hsa_memory_register:
    returns: hsa_status_t
    params:
      - void *ptr
      - size_t size
  hsa_memory_deregister:
    returns: hsa_status_t
    params:
      - void *ptr
      - size_t size
  hsa_memory_allocate:
    returns: hsa_status_t
    params:
      - hsa_region_t region
      - size_t size
      - void **ptr
  hsa_memory_free:
    returns: hsa_status_t
    params:
      - void *ptr
  hsa_memory_copy:
    returns: hsa_status_t
    params:
      - void *dst
      - const void *src
      - size_t size
  hsa_memory_assign_agent:
    returns: hsa_status_t
    params:
      - void *ptr
      - hsa_agent_t agent
      - hsa_access_permission_t access
  hsa_signal_create:
    returns: hsa_status_t
    params:
      - hsa_signal_value_t initial_value
      - uint32_t num_consumers
      - const hsa_agent_t *consumers
      - hsa_signal_t *signal
  hsa_signal_destroy:
    returns: hsa_status_t
    params:
      - hsa_signal_t signal
  hsa_signal_load_relaxed:
    returns: hsa_signal_value_t
    params:
      - hsa_signal_t signal
  hsa_signal_load_scacquire:
    returns: hsa_signal_value_t
    params:
      - hsa_signal_t signal
  hsa_signal_store_relaxed:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_store_screlease:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_wait_relaxed:
    returns: hsa_signal_value_t
    params:
      - hsa_signal_t signal
      - hsa_signal_condition_t condition
      - hsa_signal_value_t compare_value
      - uint64_t timeout_hint
      - hsa_wait_state_t wait_state_hint
  hsa_signal_wait_scacquire:
    returns: hsa_signal_value_t
    params:
      - hsa_signal_t signal
      - hsa_signal_condition_t condition
      - hsa_signal_value_t compare_value
      - uint64_t timeout_hint
      - hsa_wait_state_t wait_state_hint
  hsa_signal_and_relaxed:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_and_scacquire:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_and_screlease:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_and_scacq_screl:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_or_relaxed:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_or_scacquire:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_or_screlease:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_or_scacq_screl:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_xor_relaxed:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_xor_scacquire:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_xor_screlease:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_xor_scacq_screl:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_exchange_relaxed:
    returns: hsa_signal_value_t
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_exchange_scacquire:
    returns: hsa_signal_value_t
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_exchange_screlease:
    returns: hsa_signal_value_t
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_exchange_scacq_screl:
    returns: hsa_signal_value_t
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_add_relaxed:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_add_scacquire:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_add_screlease:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_add_scacq_screl:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_subtract_relaxed:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_subtract_scacquire:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_subtract_screlease:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_subtract_scacq_screl:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_cas_relaxed:
    returns: hsa_signal_value_t
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t expected
      - hsa_signal_value_t value
  hsa_signal_cas_scacquire:
    returns: hsa_signal_value_t
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t expected
      - hsa_signal_value_t value
  hsa_signal_cas_screlease:
    returns: hsa_signal_value_t
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t expected
      - hsa_signal_value_t value
  hsa_signal_cas_scacq_screl:
    returns: hsa_signal_value_t
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t expected
      - hsa_signal_value_t value
  hsa_isa_from_name:
    returns: hsa_status_t
    params:
      - const char *name
      - hsa_isa_t *isa
  hsa_isa_get_info:
    returns: hsa_status_t
    params:
      - hsa_isa_t isa
      - hsa_isa_info_t attribute
      - uint32_t index
      - void *value
  hsa_isa_compatible:
    returns: hsa_status_t
    params:
      - hsa_isa_t code_object_isa
      - hsa_isa_t agent_isa
      - bool *result
  hsa_code_object_serialize:
    returns: hsa_status_t
    params:
      - hsa_code_object_t code_object
      - hsa_status_t (*alloc_callback)(size_t size, hsa_callback_data_t data, void **address)
      - hsa_callback_data_t callback_data
      - const char *options
      - void **serialized_code_object
      - size_t *serialized_code_object_size
  hsa_code_object_deserialize:
    returns: hsa_status_t
    params:
      - void *serialized_code_object
      - size_t serialized_code_object_size
      - const char *options
      - hsa_code_object_t *code_object
  hsa_code_object_destroy:
    returns: hsa_status_t
    params:
      - hsa_code_object_t code_object
  hsa_code_object_get_info:
    returns: hsa_status_t
    params:
      - hsa_code_object_t code_object
      - hsa_code_object_info_t attribute
      - void *value
  hsa_code_object_get_symbol:
    returns: hsa_status_t
    params:
      - hsa_code_object_t code_object
      - const char *symbol_name
      - hsa_code_symbol_t *symbol
  hsa_code_symbol_get_info:
    returns: hsa_status_t
    params:
      - hsa_code_symbol_t code_symbol
      - hsa_code_symbol_info_t attribute
      - void *value
  hsa_code_object_iterate_symbols:
    returns: hsa_status_t
    params:
      - hsa_code_object_t code_object
      - hsa_status_t (*callback)(hsa_code_object_t code_object, hsa_code_symbol_t symbol, void *data)
      - void *data
  hsa_executable_create:
    returns: hsa_status_t
    params:
      - hsa_profile_t profile
      - hsa_executable_state_t executable_state
      - const char *options
      - hsa_executable_t *executable
  hsa_executable_destroy:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
  hsa_executable_load_code_object:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - hsa_agent_t agent
      - hsa_code_object_t code_object
      - const char *options
  hsa_executable_freeze:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - const char *options
  hsa_executable_get_info:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - hsa_executable_info_t attribute
      - void *value
  hsa_executable_global_variable_define:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - const char *variable_name
      - void *address
  hsa_executable_agent_global_variable_define:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - hsa_agent_t agent
      - const char *variable_name
      - void *address
  hsa_executable_readonly_variable_define:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - hsa_agent_t agent
      - const char *variable_name
      - void *address
  hsa_executable_validate:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - uint32_t *result
  hsa_executable_get_symbol:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - const char *module_name
      - const char *symbol_name
      - hsa_agent_t agent
      - int32_t call_convention
      - hsa_executable_symbol_t *symbol
  hsa_executable_symbol_get_info:
    returns: hsa_status_t
    params:
      - hsa_executable_symbol_t executable_symbol
      - hsa_executable_symbol_info_t attribute
      - void *value
  hsa_executable_iterate_symbols:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - hsa_status_t (*callback)(hsa_executable_t exec, hsa_executable_symbol_t symbol, void *data)
      - void *data
  hsa_status_string:
    returns: hsa_status_t
    params:
      - hsa_status_t status
      - const char **status_string
  hsa_extension_get_name:
    returns: hsa_status_t
    params:
      - uint16_t extension
      - const char **name
  hsa_system_major_extension_supported:
    returns: hsa_status_t
    params:
      - uint16_t extension
      - uint16_t version_major
      - uint16_t *version_minor
      - bool *result
  hsa_system_get_major_extension_table:
    returns: hsa_status_t
    params:
      - uint16_t extension
      - uint16_t version_major
      - size_t table_length
      - void *table
  hsa_agent_major_extension_supported:
    returns: hsa_status_t
    params:
      - uint16_t extension
      - hsa_agent_t agent
      - uint16_t version_major
      - uint16_t *version_minor
      - bool *result
  hsa_cache_get_info:
    returns: hsa_status_t
    params:
      - hsa_cache_t cache
      - hsa_cache_info_t attribute
      - void *value
  hsa_agent_iterate_caches:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_status_t (*callback)(hsa_cache_t cache, void *data)
      - void *data
  hsa_signal_silent_store_relaxed:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_silent_store_screlease:
    returns: void
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t value
  hsa_signal_group_create:
    returns: hsa_status_t
    params:
      - uint32_t num_signals
      - const hsa_signal_t *signals
      - uint32_t num_consumers
      - const hsa_agent_t *consumers
      - hsa_signal_group_t *signal_group
  hsa_signal_group_destroy:
    returns: hsa_status_t
    params:
      - hsa_signal_group_t signal_group
  hsa_signal_group_wait_any_scacquire:
    returns: hsa_status_t
    params:
      - hsa_signal_group_t signal_group
      - const hsa_signal_condition_t *conditions
      - const hsa_signal_value_t *compare_values
      - hsa_wait_state_t wait_state_hint
      - hsa_signal_t *signal
      - hsa_signal_value_t *value
  hsa_signal_group_wait_any_relaxed:
    returns: hsa_status_t
    params:
      - hsa_signal_group_t signal_group
      - const hsa_signal_condition_t *conditions
      - const hsa_signal_value_t *compare_values
      - hsa_wait_state_t wait_state_hint
      - hsa_signal_t *signal
      - hsa_signal_value_t *value
  hsa_agent_iterate_isas:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_status_t (*callback)(hsa_isa_t isa, void *data)
      - void *data
  hsa_isa_get_info_alt:
    returns: hsa_status_t
    params:
      - hsa_isa_t isa
      - hsa_isa_info_t attribute
      - void *value
  hsa_isa_get_exception_policies:
    returns: hsa_status_t
    params:
      - hsa_isa_t isa
      - hsa_profile_t profile
      - uint16_t *mask
  hsa_isa_get_round_method:
    returns: hsa_status_t
    params:
      - hsa_isa_t isa
      - hsa_fp_type_t fp_type
      - hsa_flush_mode_t flush_mode
      - hsa_round_method_t *round_method
  hsa_wavefront_get_info:
    returns: hsa_status_t
    params:
      - hsa_wavefront_t wavefront
      - hsa_wavefront_info_t attribute
      - void *value
  hsa_isa_iterate_wavefronts:
    returns: hsa_status_t
    params:
      - hsa_isa_t isa
      - hsa_status_t (*callback)(hsa_wavefront_t wavefront, void *data)
      - void *data
  hsa_code_object_get_symbol_from_name:
    returns: hsa_status_t
    params:
      - hsa_code_object_t code_object
      - const char *module_name
      - const char *symbol_name
      - hsa_code_symbol_t *symbol
  hsa_code_object_reader_create_from_file:
    returns: hsa_status_t
    params:
      - hsa_file_t file
      - hsa_code_object_reader_t *code_object_reader
  hsa_code_object_reader_create_from_memory:
    returns: hsa_status_t
    params:
      - const void *code_object
      - size_t size
      - hsa_code_object_reader_t *code_object_reader
  hsa_code_object_reader_destroy:
    returns: hsa_status_t
    params:
      - hsa_code_object_reader_t code_object_reader
  hsa_executable_create_alt:
    returns: hsa_status_t
    params:
      - hsa_profile_t profile
      - hsa_default_float_rounding_mode_t default_float_rounding_mode
      - const char *options
      - hsa_executable_t *executable
  hsa_executable_load_program_code_object:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - hsa_code_object_reader_t code_object_reader
      - const char *options
      - hsa_loaded_code_object_t *loaded_code_object
  hsa_executable_load_agent_code_object:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - hsa_agent_t agent
      - hsa_code_object_reader_t code_object_reader
      - const char *options
      - hsa_loaded_code_object_t *loaded_code_object
  hsa_executable_validate_alt:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - const char *options
      - uint32_t *result
  hsa_executable_get_symbol_by_name:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - const char *symbol_name
      - const hsa_agent_t *agent
      - hsa_executable_symbol_t *symbol
  hsa_executable_iterate_agent_symbols:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - hsa_agent_t agent
      - hsa_status_t (*callback)(hsa_executable_t exec, hsa_agent_t agent, hsa_executable_symbol_t symbol, void *data)
      - void *data
  hsa_executable_iterate_program_symbols:
    returns: hsa_status_t
    params:
      - hsa_executable_t executable
      - hsa_status_t (*callback)(hsa_executable_t exec, hsa_executable_symbol_t symbol, void *data)
      - void *data
  hsa_amd_coherency_get_type:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_amd_coherency_type_t *type
  hsa_amd_coherency_set_type:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_amd_coherency_type_t type
  hsa_amd_profiling_set_profiler_enabled:
    returns: hsa_status_t
    params:
      - hsa_queue_t *queue
      - int enable
  hsa_amd_profiling_async_copy_enable:
    returns: hsa_status_t
    params:
      - bool enable
  hsa_amd_profiling_get_dispatch_time:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_signal_t signal
      - hsa_amd_profiling_dispatch_time_t *time
  hsa_amd_profiling_get_async_copy_time:
    returns: hsa_status_t
    params:
      - hsa_signal_t signal
      - hsa_amd_profiling_async_copy_time_t *time
  hsa_amd_profiling_convert_tick_to_system_domain:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - uint64_t agent_tick
      - uint64_t *system_tick
  hsa_amd_signal_async_handler:
    returns: hsa_status_t
    params:
      - hsa_signal_t signal
      - hsa_signal_condition_t cond
      - hsa_signal_value_t value
      - hsa_amd_signal_handler handler
      - void *arg
  hsa_amd_async_function:
    returns: hsa_status_t
    params:
      - void (*callback)(void *arg)
      - void *arg
  hsa_amd_signal_wait_any:
    returns: uint32_t
    params:
      - uint32_t signal_count
      - hsa_signal_t *signals
      - hsa_signal_condition_t *conds
      - hsa_signal_value_t *values
      - uint64_t timeout_hint
      - hsa_wait_state_t wait_hint
      - hsa_signal_value_t *satisfying_value
  hsa_amd_queue_cu_set_mask:
    returns: hsa_status_t
    params:
      - const hsa_queue_t *queue
      - uint32_t num_cu_mask_count
      - const uint32_t *cu_mask
  hsa_amd_memory_pool_get_info:
    returns: hsa_status_t
    params:
      - hsa_amd_memory_pool_t memory_pool
      - hsa_amd_memory_pool_info_t attribute
      - void *value
  hsa_amd_agent_iterate_memory_pools:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_status_t (*callback)(hsa_amd_memory_pool_t memory_pool, void *data)
      - void *data
  hsa_amd_memory_pool_allocate:
    returns: hsa_status_t
    params:
      - hsa_amd_memory_pool_t memory_pool
      - size_t size
      - uint32_t flags
      - void **ptr
  hsa_amd_memory_pool_free:
    returns: hsa_status_t
    params:
      - void *ptr
  hsa_amd_memory_async_copy:
    returns: hsa_status_t
    params:
      - void *dst
      - hsa_agent_t dst_agent
      - const void *src
      - hsa_agent_t src_agent
      - size_t size
      - uint32_t num_dep_signals
      - const hsa_signal_t *dep_signals
      - hsa_signal_t completion_signal
  hsa_amd_memory_async_copy_on_engine:
    returns: hsa_status_t
    params:
      - void *dst
      - hsa_agent_t dst_agent
      - const void *src
      - hsa_agent_t src_agent
      - size_t size
      - uint32_t num_dep_signals
      - const hsa_signal_t *dep_signals
      - hsa_signal_t completion_signal
      - hsa_amd_sdma_engine_id_t engine_id
      - bool force_copy_on_sdma
  hsa_amd_memory_copy_engine_status:
    returns: hsa_status_t
    params:
      - hsa_agent_t dst_agent
      - hsa_agent_t src_agent
      - uint32_t *engine_ids_mask
  hsa_amd_agent_memory_pool_get_info:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_amd_memory_pool_t memory_pool
      - hsa_amd_agent_memory_pool_info_t attribute
      - void *value
  hsa_amd_agents_allow_access:
    returns: hsa_status_t
    params:
      - uint32_t num_agents
      - const hsa_agent_t *agents
      - const uint32_t *flags
      - const void *ptr
  hsa_amd_memory_pool_can_migrate:
    returns: hsa_status_t
    params:
      - hsa_amd_memory_pool_t src_memory_pool
      - hsa_amd_memory_pool_t dst_memory_pool
      - bool *result
  hsa_amd_memory_migrate:
    returns: hsa_status_t
    params:
      - const void *ptr
      - hsa_amd_memory_pool_t memory_pool
      - uint32_t flags
  hsa_amd_memory_lock:
    returns: hsa_status_t
    params:
      - void *host_ptr
      - size_t size
      - hsa_agent_t *agents
      - int num_agent
      - void **agent_ptr
  hsa_amd_memory_unlock:
    returns: hsa_status_t
    params:
      - void *host_ptr
  hsa_amd_memory_fill:
    returns: hsa_status_t
    params:
      - void *ptr
      - uint32_t value
      - size_t count
  hsa_amd_interop_map_buffer:
    returns: hsa_status_t
    params:
      - uint32_t num_agents
      - hsa_agent_t *agents
      - int interop_handle
      - uint32_t flags
      - size_t *size
      - void **ptr
      - size_t *metadata_size
      - const void **metadata
  hsa_amd_interop_unmap_buffer:
    returns: hsa_status_t
    params:
      - void *ptr
  hsa_amd_image_create:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - const hsa_ext_image_descriptor_t *image_descriptor
      - const hsa_amd_image_descriptor_t *image_layout
      - const void *image_data
      - hsa_access_permission_t access_permission
      - hsa_ext_image_t *image
  hsa_amd_pointer_info:
    returns: hsa_status_t
    params:
      - const void *ptr
      - hsa_amd_pointer_info_t *info
      - void *(*alloc)(size_t)
      - uint32_t *num_agents_accessible
      - hsa_agent_t **accessible
  hsa_amd_pointer_info_set_userdata:
    returns: hsa_status_t
    params:
      - const void *ptr
      - void *userdata
  hsa_amd_ipc_memory_create:
    returns: hsa_status_t
    params:
      - void *ptr
      - size_t len
      - hsa_amd_ipc_memory_t *handle
  hsa_amd_ipc_memory_attach:
    returns: hsa_status_t
    params:
      - const hsa_amd_ipc_memory_t *handle
      - size_t len
      - uint32_t num_agents
      - const hsa_agent_t *mapping_agents
      - void **mapped_ptr
  hsa_amd_ipc_memory_detach:
    returns: hsa_status_t
    params:
      - void *mapped_ptr
  hsa_amd_signal_create:
    returns: hsa_status_t
    params:
      - hsa_signal_value_t initial_value
      - uint32_t num_consumers
      - const hsa_agent_t *consumers
      - uint64_t attributes
      - hsa_signal_t *signal
  hsa_amd_ipc_signal_create:
    returns: hsa_status_t
    params:
      - hsa_signal_t signal
      - hsa_amd_ipc_signal_t *handle
  hsa_amd_ipc_signal_attach:
    returns: hsa_status_t
    params:
      - const hsa_amd_ipc_signal_t *handle
      - hsa_signal_t *signal
  hsa_amd_register_system_event_handler:
    returns: hsa_status_t
    params:
      - hsa_amd_system_event_callback_t callback
      - void *data
  hsa_amd_queue_intercept_create:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent_handle
      - uint32_t size
      - hsa_queue_type32_t type
      - void (*callback)(hsa_status_t status, hsa_queue_t *source, void *data)
      - void *data
      - uint32_t private_segment_size
      - uint32_t group_segment_size
      - hsa_queue_t **queue
  hsa_amd_queue_intercept_register:
    returns: hsa_status_t
    params:
      - hsa_queue_t *queue
      - hsa_amd_queue_intercept_handler callback
      - void *user_data
  hsa_amd_queue_set_priority:
    returns: hsa_status_t
    params:
      - hsa_queue_t *queue
      - hsa_amd_queue_priority_t priority
  hsa_amd_memory_async_copy_rect:
    returns: hsa_status_t
    params:
      - const hsa_pitched_ptr_t *dst
      - const hsa_dim3_t *dst_offset
      - const hsa_pitched_ptr_t *src
      - const hsa_dim3_t *src_offset
      - const hsa_dim3_t *range
      - hsa_agent_t copy_agent
      - hsa_amd_copy_direction_t dir
      - uint32_t num_dep_signals
      - const hsa_signal_t *dep_signals
      - hsa_signal_t completion_signal
  hsa_amd_runtime_queue_create_register:
    returns: hsa_status_t
    params:
      - hsa_amd_runtime_queue_notifier callback
      - void *user_data
  hsa_amd_memory_lock_to_pool:
    returns: hsa_status_t
    params:
      - void *host_ptr
      - size_t size
      - hsa_agent_t *agents
      - int num_agent
      - hsa_amd_memory_pool_t pool
      - uint32_t flags
      - void **agent_ptr
  hsa_amd_register_deallocation_callback:
    returns: hsa_status_t
    params:
      - void *ptr
      - hsa_amd_deallocation_callback_t callback
      - void *user_data
  hsa_amd_deregister_deallocation_callback:
    returns: hsa_status_t
    params:
      - void *ptr
      - hsa_amd_deallocation_callback_t callback
  hsa_amd_signal_value_pointer:
    returns: hsa_status_t
    params:
      - hsa_signal_t signal
      - hsa_signal_value_t **value_ptr
  hsa_amd_svm_attributes_set:
    returns: hsa_status_t
    params:
      - void *ptr
      - size_t size
      - hsa_amd_svm_attribute_pair_t *attribute_list
      - size_t attribute_count
  hsa_amd_svm_attributes_get:
    returns: hsa_status_t
    params:
      - void *ptr
      - size_t size
      - hsa_amd_svm_attribute_pair_t *attribute_list
      - size_t attribute_count
  hsa_amd_svm_prefetch_async:
    returns: hsa_status_t
    params:
      - void *ptr
      - size_t size
      - hsa_agent_t agent
      - uint32_t num_dep_signals
      - const hsa_signal_t *dep_signals
      - hsa_signal_t completion_signal
  hsa_amd_spm_acquire:
    returns: hsa_status_t
    params:
      - hsa_agent_t preferred_agent
  hsa_amd_spm_release:
    returns: hsa_status_t
    params:
      - hsa_agent_t preferred_agent
  hsa_amd_spm_set_dest_buffer:
    returns: hsa_status_t
    params:
      - hsa_agent_t preferred_agent
      - size_t size_in_bytes
      - uint32_t *timeout
      - uint32_t *size_copied
      - void *dest
      - bool *is_data_loss
  hsa_amd_queue_cu_get_mask:
    returns: hsa_status_t
    params:
      - const hsa_queue_t *queue
      - uint32_t num_cu_mask_count
      - uint32_t *cu_mask
  hsa_amd_portable_export_dmabuf:
    returns: hsa_status_t
    params:
      - const void *ptr
      - size_t size
      - int *dmabuf
      - uint64_t *offset
  hsa_amd_portable_close_dmabuf:
    returns: hsa_status_t
    params:
      - int dmabuf
  hsa_amd_vmem_address_reserve:
    returns: hsa_status_t
    params:
      - void **va
      - size_t size
      - uint64_t address
      - uint64_t flags
  hsa_amd_vmem_address_free:
    returns: hsa_status_t
    params:
      - void *va
      - size_t size
  hsa_amd_vmem_handle_create:
    returns: hsa_status_t
    params:
      - hsa_amd_memory_pool_t pool
      - size_t size
      - hsa_amd_memory_type_t type
      - uint64_t flags
      - hsa_amd_vmem_alloc_handle_t *memory_handle
  hsa_amd_vmem_handle_release:
    returns: hsa_status_t
    params:
      - hsa_amd_vmem_alloc_handle_t memory_handle
  hsa_amd_vmem_map:
    returns: hsa_status_t
    params:
      - void *va
      - size_t size
      - size_t in_offset
      - hsa_amd_vmem_alloc_handle_t memory_handle
      - uint64_t flags
  hsa_amd_vmem_unmap:
    returns: hsa_status_t
    params:
      - void *va
      - size_t size
  hsa_amd_vmem_set_access:
    returns: hsa_status_t
    params:
      - void *va
      - size_t size
      - const hsa_amd_memory_access_desc_t *desc
      - size_t desc_cnt
  hsa_amd_vmem_get_access:
    returns: hsa_status_t
    params:
      - void *va
      - hsa_access_permission_t *perms
      - hsa_agent_t agent_handle
  hsa_amd_vmem_export_shareable_handle:
    returns: hsa_status_t
    params:
      - int *dmabuf_fd
      - hsa_amd_vmem_alloc_handle_t handle
      - uint64_t flags
  hsa_amd_vmem_import_shareable_handle:
    returns: hsa_status_t
    params:
      - int dmabuf_fd
      - hsa_amd_vmem_alloc_handle_t *handle
  hsa_amd_vmem_retain_alloc_handle:
    returns: hsa_status_t
    params:
      - hsa_amd_vmem_alloc_handle_t *memory_handle
      - void *addr
  hsa_amd_vmem_get_alloc_properties_from_handle:
    returns: hsa_status_t
    params:
      - hsa_amd_vmem_alloc_handle_t memory_handle
      - hsa_amd_memory_pool_t *pool
      - hsa_amd_memory_type_t *type
  hsa_amd_agent_set_async_scratch_limit:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - size_t threshold
  hsa_amd_queue_get_info:
    returns: hsa_status_t
    params:
      - hsa_queue_t *queue
      - hsa_queue_info_attribute_t attribute
      - void *value
  hsa_amd_vmem_address_reserve_align:
    returns: hsa_status_t
    params:
      - void **va
      - size_t size
      - uint64_t address
      - uint64_t alignment
      - uint64_t flags
  hsa_amd_enable_logging:
    returns: hsa_status_t
    params:
      - uint8_t *flags
      - void *file
  hsa_amd_signal_wait_all:
    returns: uint32_t
    params:
      - uint32_t signal_count
      - hsa_signal_t *signals
      - hsa_signal_condition_t *conds
      - hsa_signal_value_t *values
      - uint64_t timeout_hint
      - hsa_wait_state_t wait_hint
      - hsa_signal_value_t *satisfying_values
  hsa_amd_memory_get_preferred_copy_engine:
    returns: hsa_status_t
    params:
      - hsa_agent_t dst_agent
      - hsa_agent_t src_agent
      - uint32_t *recommended_ids_mask
  hsa_amd_portable_export_dmabuf_v2:
    returns: hsa_status_t
    params:
      - const void *ptr
      - size_t size
      - int *dmabuf
      - uint64_t *offset
      - uint64_t flags
  hsa_ext_program_create:
    returns: hsa_status_t
    params:
      - hsa_machine_model_t machine_model
      - hsa_profile_t profile
      - hsa_default_float_rounding_mode_t default_float_rounding_mode
      - const char *options
      - hsa_ext_program_t *program
  hsa_ext_program_destroy:
    returns: hsa_status_t
    params:
      - hsa_ext_program_t program
  hsa_ext_program_add_module:
    returns: hsa_status_t
    params:
      - hsa_ext_program_t program
      - hsa_ext_module_t module
  hsa_ext_program_iterate_modules:
    returns: hsa_status_t
    params:
      - hsa_ext_program_t program
      - hsa_status_t (*callback)(hsa_ext_program_t program, hsa_ext_module_t module, void *data)
      - void *data
  hsa_ext_program_get_info:
    returns: hsa_status_t
    params:
      - hsa_ext_program_t program
      - hsa_ext_program_info_t attribute
      - void *value
  hsa_ext_program_finalize:
    returns: hsa_status_t
    params:
      - hsa_ext_program_t program
      - hsa_isa_t isa
      - int32_t call_convention
      - hsa_ext_control_directives_t control_directives
      - const char *options
      - hsa_code_object_type_t code_object_type
      - hsa_code_object_t *code_object
  hsa_ext_image_get_capability:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_ext_image_geometry_t geometry
      - const hsa_ext_image_format_t *image_format
      - uint32_t *capability_mask
  hsa_ext_image_data_get_info:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - const hsa_ext_image_descriptor_t *image_descriptor
      - hsa_access_permission_t access_permission
      - hsa_ext_image_data_info_t *image_data_info
  hsa_ext_image_create:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - const hsa_ext_image_descriptor_t *image_descriptor
      - const void *image_data
      - hsa_access_permission_t access_permission
      - hsa_ext_image_t *image
  hsa_ext_image_import:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - const void *src_memory
      - size_t src_row_pitch
      - size_t src_slice_pitch
      - hsa_ext_image_t dst_image
      - const hsa_ext_image_region_t *image_region
  hsa_ext_image_export:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_ext_image_t src_image
      - void *dst_memory
      - size_t dst_row_pitch
      - size_t dst_slice_pitch
      - const hsa_ext_image_region_t *image_region
  hsa_ext_image_copy:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_ext_image_t src_image
      - const hsa_dim3_t *src_offset
      - hsa_ext_image_t dst_image
      - const hsa_dim3_t *dst_offset
      - const hsa_dim3_t *range
  hsa_ext_image_clear:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_ext_image_t image
      - const void *data
      - const hsa_ext_image_region_t *image_region
  hsa_ext_image_destroy:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_ext_image_t image
  hsa_ext_sampler_create:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - const hsa_ext_sampler_descriptor_t *sampler_descriptor
      - hsa_ext_sampler_t *sampler
  hsa_ext_sampler_destroy:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_ext_sampler_t sampler
  hsa_ext_image_get_capability_with_layout:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_ext_image_geometry_t geometry
      - const hsa_ext_image_format_t *image_format
      - hsa_ext_image_data_layout_t image_data_layout
      - uint32_t *capability_mask
  hsa_ext_image_data_get_info_with_layout:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - const hsa_ext_image_descriptor_t *image_descriptor
      - hsa_access_permission_t access_permission
      - hsa_ext_image_data_layout_t image_data_layout
      - size_t image_data_row_pitch
      - size_t image_data_slice_pitch
      - hsa_ext_image_data_info_t *image_data_info
  hsa_ext_image_create_with_layout:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - const hsa_ext_image_descriptor_t *image_descriptor
      - const void *image_data
      - hsa_access_permission_t access_permission
      - hsa_ext_image_data_layout_t image_data_layout
      - size_t image_data_row_pitch
      - size_t image_data_slice_pitch
      - hsa_ext_image_t *image
  hsa_ext_sampler_create_v2:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - const hsa_ext_sampler_descriptor_v2_t *sampler_descriptor
      - hsa_ext_sampler_t *sampler
  hsa_amd_tool_scratch_event_alloc_start:
    returns: hsa_status_t
    params:
      - hsa_amd_tool_event_t arg1
  hsa_amd_tool_scratch_event_alloc_end:
    returns: hsa_status_t
    params:
      - hsa_amd_tool_event_t arg1
  hsa_amd_tool_scratch_event_free_start:
    returns: hsa_status_t
    params:
      - hsa_amd_tool_event_t arg1
  hsa_amd_tool_scratch_event_free_end:
    returns: hsa_status_t
    params:
      - hsa_amd_tool_event_t arg1
  hsa_amd_tool_scratch_event_async_reclaim_start:
    returns: hsa_status_t
    params:
      - hsa_amd_tool_event_t arg1
  hsa_amd_tool_scratch_event_async_reclaim_end:
    returns: hsa_status_t
    params:
      - hsa_amd_tool_event_t arg1
  hsa_ven_amd_pcs_iterate_configuration:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_ven_amd_pcs_iterate_configuration_callback_t configuration_callback
      - void *callback_data
  hsa_ven_amd_pcs_create:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_ven_amd_pcs_method_kind_t method
      - hsa_ven_amd_pcs_units_t units
      - size_t interval
      - size_t latency
      - size_t buffer_size
      - hsa_ven_amd_pcs_data_ready_callback_t data_ready_callback
      - void *client_callback_data
      - hsa_ven_amd_pcs_t *pc_sampling
  hsa_ven_amd_pcs_create_from_id:
    returns: hsa_status_t
    params:
      - uint32_t pcs_id
      - hsa_agent_t agent
      - hsa_ven_amd_pcs_method_kind_t method
      - hsa_ven_amd_pcs_units_t units
      - size_t interval
      - size_t latency
      - size_t buffer_size
      - hsa_ven_amd_pcs_data_ready_callback_t data_ready_callback
      - void *client_callback_data
      - hsa_ven_amd_pcs_t *pc_sampling
  hsa_ven_amd_pcs_destroy:
    returns: hsa_status_t
    params:
      - hsa_ven_amd_pcs_t pc_sampling
  hsa_ven_amd_pcs_start:
    returns: hsa_status_t
    params:
      - hsa_ven_amd_pcs_t pc_sampling
  hsa_ven_amd_pcs_stop:
    returns: hsa_status_t
    params:
      - hsa_ven_amd_pcs_t pc_sampling
  hsa_ven_amd_pcs_flush:
    returns: hsa_status_t
    params:
      - hsa_ven_amd_pcs_t pc_sampling
  hsa_amd_ais_file_write:
    returns: hsa_status_t
    params:
      - hsa_amd_ais_file_handle_t handle
      - void *devicePtr
      - uint64_t size
      - int64_t file_offset
      - uint64_t *size_copied
      - int32_t *status
  hsa_amd_ais_file_read:
    returns: hsa_status_t
    params:
      - hsa_amd_ais_file_handle_t handle
      - void *devicePtr
      - uint64_t size
      - int64_t file_offset
      - uint64_t *size_copied
      - int32_t *status
  hsa_amd_counted_queue_acquire:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_queue_type_t type
      - hsa_amd_queue_priority_t priority
      - void (*callback)(hsa_status_t status, hsa_queue_t *source, void *data)
      - void *data
      - uint64_t flags
      - hsa_queue_t **queue
  hsa_amd_counted_queue_release:
    returns: hsa_status_t
    params:
      - hsa_queue_t *queue
  hsa_amd_memory_async_batch_copy:
    returns: hsa_status_t
    params:
      - const hsa_amd_memory_copy_op_t *copy_ops
      - uint32_t num_copy_ops
      - uint32_t num_dep_signals
      - const hsa_signal_t *dep_signals
  hsa_amd_agent_preload:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - uint64_t flags
  hsa_amd_svm_discard_batch_async:
    returns: hsa_status_t
    params:
      - void **ptrs
      - size_t *sizes
      - uint32_t count
      - uint32_t num_dep_signals
      - const hsa_signal_t *dep_signals
      - hsa_signal_t completion_signal
  hsa_amd_signal_get_event_id:
    returns: hsa_status_t
    params:
      - hsa_signal_t signal
      - uint32_t *event_id
  hsa_amd_external_semaphore_handle_open:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - const hsa_amd_external_semaphore_handle_descriptor_t *desc
      - hsa_amd_external_semaphore_t *out_sem
  hsa_amd_external_semaphore_handle_close:
    returns: hsa_status_t
    params:
      - hsa_amd_external_semaphore_t sem
  hsa_amd_vmem_export_fabric_handle:
    returns: hsa_status_t
    params:
      - hsa_fabric_handle_t *fabric_handle
      - hsa_amd_vmem_alloc_handle_t handle
      - uint64_t flags
  hsa_amd_vmem_import_fabric_handle:
    returns: hsa_status_t
    params:
      - hsa_fabric_handle_t fabric_handle
      - hsa_amd_vmem_alloc_handle_t *handle
  hsa_amd_queue_create:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - hsa_amd_queue_create_desc_t *descs
      - uint32_t num_descs
  hsa_amd_queue_signal_external_semaphore:
    returns: hsa_status_t
    params:
      - hsa_queue_t *queue
      - hsa_amd_external_semaphore_t sem
      - uint64_t value
  hsa_amd_queue_wait_external_semaphore:
    returns: hsa_status_t
    params:
      - hsa_queue_t *queue
      - hsa_amd_external_semaphore_t sem
      - uint64_t value
  hsa_amd_image_create_v2:
    returns: hsa_status_t
    params:
      - hsa_agent_t agent
      - const hsa_ext_image_descriptor_v2_t *image_descriptor
      - const hsa_amd_image_descriptor_t *image_layout
      - const void *image_data
      - hsa_access_permission_t access_permission
      - hsa_ext_image_t *image
  hsa_amd_interop_map_buffer_with_size:
    returns: hsa_status_t
    params:
      - uint32_t num_agents
      - hsa_agent_t *agents
      - hsa_handle_t interop_handle
      - uint32_t flags
      - size_t size_hint
      - size_t *size
      - void **ptr
      - size_t *metadata_size
      - const void **metadata
types:
  hsa_status_t:
    underlying: unsigned int
    enum:
      - HSA_STATUS_SUCCESS = 0
      - HSA_STATUS_INFO_BREAK = 1
      - HSA_STATUS_ERROR = 4096
      - HSA_STATUS_ERROR_INVALID_ARGUMENT = 4097
      - HSA_STATUS_ERROR_INVALID_QUEUE_CREATION = 4098
      - HSA_STATUS_ERROR_INVALID_ALLOCATION = 4099
      - HSA_STATUS_ERROR_INVALID_AGENT = 4100
      - HSA_STATUS_ERROR_INVALID_REGION = 4101
      - HSA_STATUS_ERROR_INVALID_SIGNAL = 4102
      - HSA_STATUS_ERROR_INVALID_QUEUE = 4103
      - HSA_STATUS_ERROR_OUT_OF_RESOURCES = 4104
      - HSA_STATUS_ERROR_INVALID_PACKET_FORMAT = 4105
      - HSA_STATUS_ERROR_RESOURCE_FREE = 4106
      - HSA_STATUS_ERROR_NOT_INITIALIZED = 4107
      - HSA_STATUS_ERROR_REFCOUNT_OVERFLOW = 4108
      - HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS = 4109
      - HSA_STATUS_ERROR_INVALID_INDEX = 4110
      - HSA_STATUS_ERROR_INVALID_ISA = 4111
      - HSA_STATUS_ERROR_INVALID_ISA_NAME = 4119
      - HSA_STATUS_ERROR_INVALID_CODE_OBJECT = 4112
      - HSA_STATUS_ERROR_INVALID_EXECUTABLE = 4113
      - HSA_STATUS_ERROR_FROZEN_EXECUTABLE = 4114
      - HSA_STATUS_ERROR_INVALID_SYMBOL_NAME = 4115
      - HSA_STATUS_ERROR_VARIABLE_ALREADY_DEFINED = 4116
      - HSA_STATUS_ERROR_VARIABLE_UNDEFINED = 4117
      - HSA_STATUS_ERROR_EXCEPTION = 4118
      - HSA_STATUS_ERROR_INVALID_CODE_SYMBOL = 4120
      - HSA_STATUS_ERROR_INVALID_EXECUTABLE_SYMBOL = 4121
      - HSA_STATUS_ERROR_INVALID_FILE = 4128
      - HSA_STATUS_ERROR_INVALID_CODE_OBJECT_READER = 4129
      - HSA_STATUS_ERROR_INVALID_CACHE = 4130
      - HSA_STATUS_ERROR_INVALID_WAVEFRONT = 4131
      - HSA_STATUS_ERROR_INVALID_SIGNAL_GROUP = 4132
      - HSA_STATUS_ERROR_INVALID_RUNTIME_STATE = 4133
      - HSA_STATUS_ERROR_FATAL = 4134
      - HSA_STATUS_ERROR_INVALID_MEMORY_POOL = 40
      - HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION = 41
      - HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION = 42
      - HSA_STATUS_ERROR_MEMORY_FAULT = 43
      - HSA_STATUS_CU_MASK_REDUCED = 44
      - HSA_STATUS_ERROR_OUT_OF_REGISTERS = 45
      - HSA_STATUS_ERROR_RESOURCE_BUSY = 46
      - HSA_STATUS_ERROR_NOT_SUPPORTED = 47
      - HSA_EXT_STATUS_ERROR_INVALID_PROGRAM = 8192
      - HSA_EXT_STATUS_ERROR_INVALID_MODULE = 8193
      - HSA_EXT_STATUS_ERROR_INCOMPATIBLE_MODULE = 8194
      - HSA_EXT_STATUS_ERROR_MODULE_ALREADY_INCLUDED = 8195
      - HSA_EXT_STATUS_ERROR_SYMBOL_MISMATCH = 8196
      - HSA_EXT_STATUS_ERROR_FINALIZATION_FAILED = 8197
      - HSA_EXT_STATUS_ERROR_DIRECTIVE_MISMATCH = 8198
      - HSA_EXT_STATUS_ERROR_IMAGE_FORMAT_UNSUPPORTED = 12288
      - HSA_EXT_STATUS_ERROR_IMAGE_SIZE_UNSUPPORTED = 12289
      - HSA_EXT_STATUS_ERROR_IMAGE_PITCH_UNSUPPORTED = 12290
      - HSA_EXT_STATUS_ERROR_SAMPLER_DESCRIPTOR_UNSUPPORTED = 12291
      - HSA_STATUS_ERROR_XNACK_DISABLED = 48
      - HSA_STATUS_ERROR_INVALID_DISPATCH_PARAMETERS = 49
      - HSA_STATUS_ERROR_RESOURCE_NOT_READY = 50
  hsa_system_info_t:
    underlying: unsigned int
    enum:
      - HSA_SYSTEM_INFO_VERSION_MAJOR = 0
      - HSA_SYSTEM_INFO_VERSION_MINOR = 1
      - HSA_SYSTEM_INFO_TIMESTAMP = 2
      - HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY = 3
      - HSA_SYSTEM_INFO_SIGNAL_MAX_WAIT = 4
      - HSA_SYSTEM_INFO_ENDIANNESS = 5
      - HSA_SYSTEM_INFO_MACHINE_MODEL = 6
      - HSA_SYSTEM_INFO_EXTENSIONS = 7
      - HSA_AMD_SYSTEM_INFO_BUILD_VERSION = 512
      - HSA_AMD_SYSTEM_INFO_SVM_SUPPORTED = 513
      - HSA_AMD_SYSTEM_INFO_SVM_ACCESSIBLE_BY_DEFAULT = 514
      - HSA_AMD_SYSTEM_INFO_MWAITX_ENABLED = 515
      - HSA_AMD_SYSTEM_INFO_DMABUF_SUPPORTED = 516
      - HSA_AMD_SYSTEM_INFO_VIRTUAL_MEM_API_SUPPORTED = 517
      - HSA_AMD_SYSTEM_INFO_XNACK_ENABLED = 518
      - HSA_AMD_SYSTEM_INFO_EXT_VERSION_MAJOR = 519
      - HSA_AMD_SYSTEM_INFO_EXT_VERSION_MINOR = 520
      - HSA_AMD_SYSTEM_INFO_FABRIC_HANDLES_SUPPORTED = 521
      - HSA_AMD_SYSTEM_INFO_HOST_ALLOC_DMA_BUF_SUPPORTED = 522
  hsa_agent_t: {typedef: hsa_agent_s}
  hsa_agent_info_t:
    underlying: unsigned int
    enum:
      - HSA_AGENT_INFO_NAME = 0
      - HSA_AGENT_INFO_VENDOR_NAME = 1
      - HSA_AGENT_INFO_FEATURE = 2
      - HSA_AGENT_INFO_MACHINE_MODEL = 3
      - HSA_AGENT_INFO_PROFILE = 4
      - HSA_AGENT_INFO_DEFAULT_FLOAT_ROUNDING_MODE = 5
      - HSA_AGENT_INFO_BASE_PROFILE_DEFAULT_FLOAT_ROUNDING_MODES = 23
      - HSA_AGENT_INFO_FAST_F16_OPERATION = 24
      - HSA_AGENT_INFO_WAVEFRONT_SIZE = 6
      - HSA_AGENT_INFO_WORKGROUP_MAX_DIM = 7
      - HSA_AGENT_INFO_WORKGROUP_MAX_SIZE = 8
      - HSA_AGENT_INFO_GRID_MAX_DIM = 9
      - HSA_AGENT_INFO_GRID_MAX_SIZE = 10
      - HSA_AGENT_INFO_FBARRIER_MAX_SIZE = 11
      - HSA_AGENT_INFO_QUEUES_MAX = 12
      - HSA_AGENT_INFO_QUEUE_MIN_SIZE = 13
      - HSA_AGENT_INFO_QUEUE_MAX_SIZE = 14
      - HSA_AGENT_INFO_QUEUE_TYPE = 15
      - HSA_AGENT_INFO_NODE = 16
      - HSA_AGENT_INFO_DEVICE = 17
      - HSA_AGENT_INFO_CACHE_SIZE = 18
      - HSA_AGENT_INFO_ISA = 19
      - HSA_AGENT_INFO_EXTENSIONS = 20
      - HSA_AGENT_INFO_VERSION_MAJOR = 21
      - HSA_AGENT_INFO_VERSION_MINOR = 22
      - HSA_AGENT_INFO_LAST = 2147483647
      - HSA_EXT_AGENT_INFO_IMAGE_1D_MAX_ELEMENTS = 12288
      - HSA_EXT_AGENT_INFO_IMAGE_1DA_MAX_ELEMENTS = 12289
      - HSA_EXT_AGENT_INFO_IMAGE_1DB_MAX_ELEMENTS = 12290
      - HSA_EXT_AGENT_INFO_IMAGE_2D_MAX_ELEMENTS = 12291
      - HSA_EXT_AGENT_INFO_IMAGE_2DA_MAX_ELEMENTS = 12292
      - HSA_EXT_AGENT_INFO_IMAGE_2DDEPTH_MAX_ELEMENTS = 12293
      - HSA_EXT_AGENT_INFO_IMAGE_2DADEPTH_MAX_ELEMENTS = 12294
      - HSA_EXT_AGENT_INFO_IMAGE_3D_MAX_ELEMENTS = 12295
      - HSA_EXT_AGENT_INFO_IMAGE_ARRAY_MAX_LAYERS = 12296
      - HSA_EXT_AGENT_INFO_MAX_IMAGE_RD_HANDLES = 12297
      - HSA_EXT_AGENT_INFO_MAX_IMAGE_RORW_HANDLES = 12298
      - HSA_EXT_AGENT_INFO_MAX_SAMPLER_HANDLERS = 12299
      - HSA_EXT_AGENT_INFO_IMAGE_LINEAR_ROW_PITCH_ALIGNMENT = 12300
      - HSA_AMD_AGENT_INFO_CHIP_ID = 40960
      - HSA_AMD_AGENT_INFO_CACHELINE_SIZE = 40961
      - HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT = 40962
      - HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY = 40963
      - HSA_AMD_AGENT_INFO_DRIVER_NODE_ID = 40964
      - HSA_AMD_AGENT_INFO_MAX_ADDRESS_WATCH_POINTS = 40965
      - HSA_AMD_AGENT_INFO_BDFID = 40966
      - HSA_AMD_AGENT_INFO_MEMORY_WIDTH = 40967
      - HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY = 40968
      - HSA_AMD_AGENT_INFO_PRODUCT_NAME = 40969
      - HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU = 40970
      - HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU = 40971
      - HSA_AMD_AGENT_INFO_NUM_SHADER_ENGINES = 40972
      - HSA_AMD_AGENT_INFO_NUM_SHADER_ARRAYS_PER_SE = 40973
      - HSA_AMD_AGENT_INFO_HDP_FLUSH = 40974
      - HSA_AMD_AGENT_INFO_DOMAIN = 40975
      - HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES = 40976
      - HSA_AMD_AGENT_INFO_UUID = 40977
      - HSA_AMD_AGENT_INFO_ASIC_REVISION = 40978
      - HSA_AMD_AGENT_INFO_SVM_DIRECT_HOST_ACCESS = 40979
      - HSA_AMD_AGENT_INFO_COOPERATIVE_COMPUTE_UNIT_COUNT = 40980
      - HSA_AMD_AGENT_INFO_MEMORY_AVAIL = 40981
      - HSA_AMD_AGENT_INFO_TIMESTAMP_FREQUENCY = 40982
      - HSA_AMD_AGENT_INFO_ASIC_FAMILY_ID = 41223
      - HSA_AMD_AGENT_INFO_UCODE_VERSION = 41224
      - HSA_AMD_AGENT_INFO_SDMA_UCODE_VERSION = 41225
      - HSA_AMD_AGENT_INFO_NUM_SDMA_ENG = 41226
      - HSA_AMD_AGENT_INFO_NUM_SDMA_XGMI_ENG = 41227
      - HSA_AMD_AGENT_INFO_IOMMU_SUPPORT = 41232
      - HSA_AMD_AGENT_INFO_NUM_XCC = 41233
      - HSA_AMD_AGENT_INFO_DRIVER_UID = 41234
      - HSA_AMD_AGENT_INFO_NEAREST_CPU = 41235
      - HSA_AMD_AGENT_INFO_MEMORY_PROPERTIES = 41236
      - HSA_AMD_AGENT_INFO_AQL_EXTENSIONS = 41237
      - HSA_AMD_AGENT_INFO_SCRATCH_LIMIT_MAX = 41238
      - HSA_AMD_AGENT_INFO_SCRATCH_LIMIT_CURRENT = 41239
      - HSA_AMD_AGENT_INFO_CLOCK_COUNTERS = 41240
      - HSA_EXT_AGENT_INFO_IMAGE_SUPPORT = 12301
      - HSA_AMD_AGENT_INFO_PM4_EMULATION = 41241
      - HSA_AMD_AGENT_INFO_LUID = 41242
      - HSA_AMD_AGENT_INFO_HAS_EXPERT_SCHED_MODE = 41243
      - HSA_AMD_AGENT_INFO_CUID = 41244
      - HSA_AMD_AGENT_INFO_KERNEL_WG_MAX_SIZE = 41245
      - HSA_AMD_AGENT_INFO_KERNEL_CLUSTER_MAX_DIM = 41246
      - HSA_AMD_AGENT_INFO_KERNEL_CLUSTER_MAX_SIZE = 41247
      - HSA_AMD_AGENT_INFO_CLUSTER_MAX_DIM = 41248
      - HSA_AMD_AGENT_INFO_CLUSTER_MAX_SIZE = 41249
      - HSA_AMD_AGENT_INFO_KERNEL_WG_MAX_DIM = 41250
      - HSA_AMD_AGENT_INFO_MAX_DATA_PREFETCH_REGIONS = 41251
      - HSA_AMD_AGENT_INFO_HOST_ALLOC_DMABUF_SUPPORTED = 41252
  hsa_queue_type32_t: {typedef: uint32_t}
  hsa_queue_t: {typedef: hsa_queue_s}
  hsa_region_t: {typedef: hsa_region_s}
  hsa_signal_t: {typedef: hsa_signal_s}
  hsa_region_info_t:
    underlying: int
    enum:
      - HSA_REGION_INFO_SEGMENT = 0
      - HSA_REGION_INFO_GLOBAL_FLAGS = 1
      - HSA_REGION_INFO_SIZE = 2
      - HSA_REGION_INFO_ALLOC_MAX_SIZE = 4
      - HSA_REGION_INFO_ALLOC_MAX_PRIVATE_WORKGROUP_SIZE = 8
      - HSA_REGION_INFO_RUNTIME_ALLOC_ALLOWED = 5
      - HSA_REGION_INFO_RUNTIME_ALLOC_GRANULE = 6
      - HSA_REGION_INFO_RUNTIME_ALLOC_ALIGNMENT = 7
      - HSA_AMD_REGION_INFO_HOST_ACCESSIBLE = 40960
      - HSA_AMD_REGION_INFO_BASE = 40961
      - HSA_AMD_REGION_INFO_BUS_WIDTH = 40962
      - HSA_AMD_REGION_INFO_MAX_CLOCK_FREQUENCY = 40963
  hsa_profile_t:
    underlying: unsigned int
    enum:
      - HSA_PROFILE_BASE = 0
      - HSA_PROFILE_FULL = 1
  hsa_access_permission_t:
    underlying: unsigned int
    enum:
      - HSA_ACCESS_PERMISSION_NONE = 0
      - HSA_ACCESS_PERMISSION_RO = 1
      - HSA_ACCESS_PERMISSION_WO = 2
      - HSA_ACCESS_PERMISSION_RW = 3
  hsa_signal_value_t: {typedef: int64_t}
  hsa_signal_condition_t:
    underlying: unsigned int
    enum:
      - HSA_SIGNAL_CONDITION_EQ = 0
      - HSA_SIGNAL_CONDITION_NE = 1
      - HSA_SIGNAL_CONDITION_LT = 2
      - HSA_SIGNAL_CONDITION_GTE = 3
  hsa_wait_state_t:
    underlying: unsigned int
    enum:
      - HSA_WAIT_STATE_BLOCKED = 0
      - HSA_WAIT_STATE_ACTIVE = 1
  hsa_isa_t: {typedef: hsa_isa_s}
  hsa_isa_info_t:
    underlying: unsigned int
    enum:
      - HSA_ISA_INFO_NAME_LENGTH = 0
      - HSA_ISA_INFO_NAME = 1
      - HSA_ISA_INFO_CALL_CONVENTION_COUNT = 2
      - HSA_ISA_INFO_CALL_CONVENTION_INFO_WAVEFRONT_SIZE = 3
      - HSA_ISA_INFO_CALL_CONVENTION_INFO_WAVEFRONTS_PER_COMPUTE_UNIT = 4
      - HSA_ISA_INFO_MACHINE_MODELS = 5
      - HSA_ISA_INFO_PROFILES = 6
      - HSA_ISA_INFO_DEFAULT_FLOAT_ROUNDING_MODES = 7
      - HSA_ISA_INFO_BASE_PROFILE_DEFAULT_FLOAT_ROUNDING_MODES = 8
      - HSA_ISA_INFO_FAST_F16_OPERATION = 9
      - HSA_ISA_INFO_WORKGROUP_MAX_DIM = 12
      - HSA_ISA_INFO_WORKGROUP_MAX_SIZE = 13
      - HSA_ISA_INFO_GRID_MAX_DIM = 14
      - HSA_ISA_INFO_GRID_MAX_SIZE = 16
      - HSA_ISA_INFO_FBARRIER_MAX_SIZE = 17
  hsa_code_object_t: {typedef: hsa_code_object_s}
  hsa_callback_data_t: {typedef: hsa_callback_data_s}
  hsa_code_object_info_t:
    underlying: unsigned int
    enum:
      - HSA_CODE_OBJECT_INFO_VERSION = 0
      - HSA_CODE_OBJECT_INFO_TYPE = 1
      - HSA_CODE_OBJECT_INFO_ISA = 2
      - HSA_CODE_OBJECT_INFO_MACHINE_MODEL = 3
      - HSA_CODE_OBJECT_INFO_PROFILE = 4
      - HSA_CODE_OBJECT_INFO_DEFAULT_FLOAT_ROUNDING_MODE = 5
  hsa_code_symbol_t: {typedef: hsa_code_symbol_s}
  hsa_code_symbol_info_t:
    underlying: unsigned int
    enum:
      - HSA_CODE_SYMBOL_INFO_TYPE = 0
      - HSA_CODE_SYMBOL_INFO_NAME_LENGTH = 1
      - HSA_CODE_SYMBOL_INFO_NAME = 2
      - HSA_CODE_SYMBOL_INFO_MODULE_NAME_LENGTH = 3
      - HSA_CODE_SYMBOL_INFO_MODULE_NAME = 4
      - HSA_CODE_SYMBOL_INFO_LINKAGE = 5
      - HSA_CODE_SYMBOL_INFO_IS_DEFINITION = 17
      - HSA_CODE_SYMBOL_INFO_VARIABLE_ALLOCATION = 6
      - HSA_CODE_SYMBOL_INFO_VARIABLE_SEGMENT = 7
      - HSA_CODE_SYMBOL_INFO_VARIABLE_ALIGNMENT = 8
      - HSA_CODE_SYMBOL_INFO_VARIABLE_SIZE = 9
      - HSA_CODE_SYMBOL_INFO_VARIABLE_IS_CONST = 10
      - HSA_CODE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE = 11
      - HSA_CODE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_ALIGNMENT = 12
      - HSA_CODE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE = 13
      - HSA_CODE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE = 14
      - HSA_CODE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK = 15
      - HSA_CODE_SYMBOL_INFO_KERNEL_CALL_CONVENTION = 18
      - HSA_CODE_SYMBOL_INFO_INDIRECT_FUNCTION_CALL_CONVENTION = 16
      - HSA_CODE_SYMBOL_INFO_KERNEL_WAVEFRONT_SIZE = 19
  hsa_executable_state_t:
    underlying: unsigned int
    enum:
      - HSA_EXECUTABLE_STATE_UNFROZEN = 0
      - HSA_EXECUTABLE_STATE_FROZEN = 1
  hsa_executable_t: {typedef: hsa_executable_s}
  hsa_executable_info_t:
    underlying: unsigned int
    enum:
      - HSA_EXECUTABLE_INFO_PROFILE = 1
      - HSA_EXECUTABLE_INFO_STATE = 2
      - HSA_EXECUTABLE_INFO_DEFAULT_FLOAT_ROUNDING_MODE = 3
  hsa_executable_symbol_t: {typedef: hsa_executable_symbol_s}
  hsa_executable_symbol_info_t:
    underlying: unsigned int
    enum:
      - HSA_EXECUTABLE_SYMBOL_INFO_TYPE = 0
      - HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH = 1
      - HSA_EXECUTABLE_SYMBOL_INFO_NAME = 2
      - HSA_EXECUTABLE_SYMBOL_INFO_MODULE_NAME_LENGTH = 3
      - HSA_EXECUTABLE_SYMBOL_INFO_MODULE_NAME = 4
      - HSA_EXECUTABLE_SYMBOL_INFO_AGENT = 20
      - HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS = 21
      - HSA_EXECUTABLE_SYMBOL_INFO_LINKAGE = 5
      - HSA_EXECUTABLE_SYMBOL_INFO_IS_DEFINITION = 17
      - HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ALLOCATION = 6
      - HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SEGMENT = 7
      - HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ALIGNMENT = 8
      - HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE = 9
      - HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_IS_CONST = 10
      - HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT = 22
      - HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE = 11
      - HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_ALIGNMENT = 12
      - HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE = 13
      - HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE = 14
      - HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK = 15
      - HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_CALL_CONVENTION = 18
      - HSA_EXECUTABLE_SYMBOL_INFO_INDIRECT_FUNCTION_OBJECT = 23
      - HSA_EXECUTABLE_SYMBOL_INFO_INDIRECT_FUNCTION_CALL_CONVENTION = 16
  hsa_cache_t: {typedef: hsa_cache_s}
  hsa_cache_info_t:
    underlying: unsigned int
    enum:
      - HSA_CACHE_INFO_NAME_LENGTH = 0
      - HSA_CACHE_INFO_NAME = 1
      - HSA_CACHE_INFO_LEVEL = 2
      - HSA_CACHE_INFO_SIZE = 3
  hsa_signal_group_t: {typedef: hsa_signal_group_s}
  hsa_fp_type_t:
    underlying: unsigned int
    enum:
      - HSA_FP_TYPE_16 = 1
      - HSA_FP_TYPE_32 = 2
      - HSA_FP_TYPE_64 = 4
  hsa_flush_mode_t:
    underlying: unsigned int
    enum:
      - HSA_FLUSH_MODE_FTZ = 1
      - HSA_FLUSH_MODE_NON_FTZ = 2
  hsa_round_method_t:
    underlying: unsigned int
    enum:
      - HSA_ROUND_METHOD_SINGLE = 1
      - HSA_ROUND_METHOD_DOUBLE = 2
  hsa_wavefront_t: {typedef: hsa_wavefront_s}
  hsa_wavefront_info_t:
    underlying: unsigned int
    enum:
      - HSA_WAVEFRONT_INFO_SIZE = 0
  hsa_file_t: {typedef: int}
  hsa_code_object_reader_t: {typedef: hsa_code_object_reader_s}
  hsa_default_float_rounding_mode_t:
    underlying: unsigned int
    enum:
      - HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT = 0
      - HSA_DEFAULT_FLOAT_ROUNDING_MODE_ZERO = 1
      - HSA_DEFAULT_FLOAT_ROUNDING_MODE_NEAR = 2
  hsa_loaded_code_object_t: {typedef: hsa_loaded_code_object_s}
  hsa_amd_coherency_type_t: {typedef: hsa_amd_coherency_type_s}
  hsa_amd_profiling_dispatch_time_t: {typedef: hsa_amd_profiling_dispatch_time_s}
  hsa_amd_profiling_async_copy_time_t: {typedef: hsa_amd_profiling_async_copy_time_s}
  hsa_amd_signal_handler: {typedef: "bool (*)(hsa_signal_value_t value, void *arg)"}
  hsa_amd_memory_pool_t: {typedef: hsa_amd_memory_pool_s}
  hsa_amd_memory_pool_info_t:
    underlying: unsigned int
    enum:
      - HSA_AMD_MEMORY_POOL_INFO_SEGMENT = 0
      - HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS = 1
      - HSA_AMD_MEMORY_POOL_INFO_SIZE = 2
      - HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED = 5
      - HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_GRANULE = 6
      - HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALIGNMENT = 7
      - HSA_AMD_MEMORY_POOL_INFO_ACCESSIBLE_BY_ALL = 15
      - HSA_AMD_MEMORY_POOL_INFO_ALLOC_MAX_SIZE = 16
      - HSA_AMD_MEMORY_POOL_INFO_LOCATION = 17
      - HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_REC_GRANULE = 18
  hsa_amd_sdma_engine_id_t: {typedef: hsa_amd_sdma_engine_id, since: 1001}
  hsa_amd_agent_memory_pool_info_t:
    underlying: unsigned int
    enum:
      - HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS = 0
      - HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS = 1
      - HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO = 2
  hsa_ext_image_descriptor_t: {typedef: hsa_ext_image_descriptor_s}
  hsa_amd_image_descriptor_t: {typedef: hsa_amd_image_descriptor_s}
  hsa_ext_image_t: {typedef: hsa_ext_image_s}
  hsa_amd_pointer_info_t: {typedef: hsa_amd_pointer_info_s}
  hsa_amd_ipc_memory_t: {typedef: hsa_amd_ipc_memory_s}
  hsa_amd_ipc_signal_t: {typedef: hsa_amd_ipc_memory_t}
  hsa_amd_system_event_callback_t: {typedef: "hsa_status_t (*)(const hsa_amd_event_t *event, void *data)"}
  hsa_amd_queue_intercept_handler: {typedef: "void (*)(const void *pkts, uint64_t pkt_count, uint64_t user_pkt_index, void *data, hsa_amd_queue_intercept_packet_writer writer)"}
  hsa_amd_queue_priority_t: {typedef: hsa_amd_queue_priority_s}
  hsa_pitched_ptr_t: {typedef: hsa_pitched_ptr_s}
  hsa_dim3_t: {typedef: hsa_dim3_s}
  hsa_amd_copy_direction_t:
    underlying: unsigned int
    enum:
      - hsaHostToHost = 0
      - hsaHostToDevice = 1
      - hsaDeviceToHost = 2
      - hsaDeviceToDevice = 3
  hsa_amd_runtime_queue_notifier: {typedef: "void (*)(const hsa_queue_t *queue, hsa_agent_t agent, void *data)"}
  hsa_amd_deallocation_callback_t: {typedef: "void (*)(void *ptr, void *user_data)"}
  hsa_amd_svm_attribute_pair_t: {typedef: hsa_amd_svm_attribute_pair_s}
  hsa_amd_memory_type_t:
    underlying: unsigned int
    enum:
      - MEMORY_TYPE_NONE = 0
      - MEMORY_TYPE_PINNED = 1
    since: 1004
  hsa_amd_vmem_alloc_handle_t: {typedef: hsa_amd_vmem_alloc_handle_s, since: 1004}
  hsa_amd_memory_access_desc_t: {typedef: hsa_amd_memory_access_desc_s, since: 1004}
  hsa_queue_info_attribute_t:
    underlying: unsigned int
    enum:
      - HSA_AMD_QUEUE_INFO_AGENT = 0
      - HSA_AMD_QUEUE_INFO_DOORBELL_ID = 1
      - HSA_QUEUE_INFO_USE_COUNT = 2
      - HSA_QUEUE_INFO_HW_ID = 3
      - HSA_AMD_QUEUE_INFO_PREFETCH_METADATA_DISPATCH_PKT_VERSION_MAJOR = 4
      - HSA_AMD_QUEUE_INFO_PREFETCH_METADATA_DISPATCH_PKT_VERSION_MINOR = 5
      - HSA_AMD_QUEUE_INFO_PREFETCH_METADATA_BARRIER_PKT_VERSION_MAJOR = 6
      - HSA_AMD_QUEUE_INFO_PREFETCH_METADATA_BARRIER_PKT_VERSION_MINOR = 7
      - HSA_AMD_QUEUE_INFO_PREFETCH_METADATA_RING_BUFFER = 8
      - HSA_AMD_QUEUE_INFO_PROPERTIES = 9
      - HSA_AMD_QUEUE_INFO_VM_FAULT_STATUS = 10
      - HSA_AMD_QUEUE_INFO_VM_FAULT_ADDRESS = 11
      - HSA_AMD_QUEUE_INFO_VM_FAULT_REASON = 12
      - HSA_AMD_QUEUE_INFO_ENGINE_TYPE = 13
      - HSA_AMD_QUEUE_INFO_SDMA_ENGINE_ID = 14
      - HSA_AMD_QUEUE_INFO_READ_POINTER = 15
      - HSA_AMD_QUEUE_INFO_WRITE_POINTER = 16
    since: 1005
  hsa_machine_model_t:
    underlying: unsigned int
    enum:
      - HSA_MACHINE_MODEL_SMALL = 0
      - HSA_MACHINE_MODEL_LARGE = 1
  hsa_ext_program_t: {typedef: hsa_ext_program_s}
  hsa_ext_module_t: {typedef: BrigModule_t}
  hsa_ext_program_info_t:
    underlying: unsigned int
    enum:
      - HSA_EXT_PROGRAM_INFO_MACHINE_MODEL = 0
      - HSA_EXT_PROGRAM_INFO_PROFILE = 1
      - HSA_EXT_PROGRAM_INFO_DEFAULT_FLOAT_ROUNDING_MODE = 2
  hsa_ext_control_directives_t: {typedef: hsa_ext_control_directives_s}
  hsa_code_object_type_t:
    underlying: unsigned int
    enum:
      - HSA_CODE_OBJECT_TYPE_PROGRAM = 0
  hsa_ext_image_geometry_t:
    underlying: unsigned int
    enum:
      - HSA_EXT_IMAGE_GEOMETRY_1D = 0
      - HSA_EXT_IMAGE_GEOMETRY_2D = 1
      - HSA_EXT_IMAGE_GEOMETRY_3D = 2
      - HSA_EXT_IMAGE_GEOMETRY_1DA = 3
      - HSA_EXT_IMAGE_GEOMETRY_2DA = 4
      - HSA_EXT_IMAGE_GEOMETRY_1DB = 5
      - HSA_EXT_IMAGE_GEOMETRY_2DDEPTH = 6
      - HSA_EXT_IMAGE_GEOMETRY_2DADEPTH = 7
  hsa_ext_image_format_t: {typedef: hsa_ext_image_format_s}
  hsa_ext_image_data_info_t: {typedef: hsa_ext_image_data_info_s}
  hsa_ext_image_region_t: {typedef: hsa_ext_image_region_s}
  hsa_ext_sampler_descriptor_t: {typedef: hsa_ext_sampler_descriptor_s}
  hsa_ext_sampler_t: {typedef: hsa_ext_sampler_s}
  hsa_ext_image_data_layout_t:
    underlying: unsigned int
    enum:
      - HSA_EXT_IMAGE_DATA_LAYOUT_OPAQUE = 0
      - HSA_EXT_IMAGE_DATA_LAYOUT_LINEAR = 1
  hsa_ext_sampler_descriptor_v2_t: {typedef: hsa_ext_sampler_descriptor_v2_s, since: 1007}
  hsa_amd_tool_event_t:
    size: 8
    align: 8
    union:
      - {field: const hsa_amd_tool_event_none_t *none}
      - {field: const hsa_amd_event_scratch_alloc_start_t *scratch_alloc_start}
      - {field: const hsa_amd_event_scratch_alloc_end_t *scratch_alloc_end}
      - {field: const hsa_amd_event_scratch_free_start_t *scratch_free_start}
      - {field: const hsa_amd_event_scratch_free_end_t *scratch_free_end}
      - {field: const hsa_amd_event_scratch_async_reclaim_start_t *scratch_async_reclaim_start}
      - {field: const hsa_amd_event_scratch_async_reclaim_end_t *scratch_async_reclaim_end}
    since: 1005
  hsa_ven_amd_pcs_iterate_configuration_callback_t: {typedef: "hsa_status_t (*)(const hsa_ven_amd_pcs_configuration_t *configuration, void *callback_data)", since: 1005}
  hsa_ven_amd_pcs_method_kind_t:
    underlying: unsigned int
    enum:
      - HSA_VEN_AMD_PCS_METHOD_HOSTTRAP_V1 = 0
      - HSA_VEN_AMD_PCS_METHOD_STOCHASTIC_V1 = 1
    since: 1005
  hsa_ven_amd_pcs_units_t:
    underlying: unsigned int
    enum:
      - HSA_VEN_AMD_PCS_INTERVAL_UNITS_MICRO_SECONDS = 0
      - HSA_VEN_AMD_PCS_INTERVAL_UNITS_CLOCK_CYCLES = 1
      - HSA_VEN_AMD_PCS_INTERVAL_UNITS_INSTRUCTIONS = 2
    since: 1005
  hsa_ven_amd_pcs_data_ready_callback_t: {typedef: "void (*)(void *client_callback_data, size_t data_size, size_t lost_sample_count, hsa_ven_amd_pcs_data_copy_callback_t data_copy_callback, void *hsa_callback_data)", since: 1005}
  hsa_ven_amd_pcs_t:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
    since: 1005
  hsa_barrier_and_packet_t: {typedef: hsa_barrier_and_packet_s}
  hsa_device_type_t:
    underlying: unsigned int
    enum:
      - HSA_DEVICE_TYPE_CPU = 0
      - HSA_DEVICE_TYPE_GPU = 1
      - HSA_DEVICE_TYPE_DSP = 2
      - HSA_DEVICE_TYPE_AIE = 3
  hsa_fence_scope_t:
    underlying: unsigned int
    enum:
      - HSA_FENCE_SCOPE_NONE = 0
      - HSA_FENCE_SCOPE_AGENT = 1
      - HSA_FENCE_SCOPE_SYSTEM = 2
  hsa_kernel_dispatch_packet_t: {typedef: hsa_kernel_dispatch_packet_s}
  hsa_packet_header_t:
    underlying: unsigned int
    enum:
      - HSA_PACKET_HEADER_TYPE = 0
      - HSA_PACKET_HEADER_BARRIER = 8
      - HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE = 9
      - HSA_PACKET_HEADER_ACQUIRE_FENCE_SCOPE = 9
      - HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE = 11
      - HSA_PACKET_HEADER_RELEASE_FENCE_SCOPE = 11
  hsa_packet_header_width_t:
    underlying: unsigned int
    enum:
      - HSA_PACKET_HEADER_WIDTH_TYPE = 8
      - HSA_PACKET_HEADER_WIDTH_BARRIER = 1
      - HSA_PACKET_HEADER_WIDTH_SCACQUIRE_FENCE_SCOPE = 2
      - HSA_PACKET_HEADER_WIDTH_ACQUIRE_FENCE_SCOPE = 2
      - HSA_PACKET_HEADER_WIDTH_SCRELEASE_FENCE_SCOPE = 2
      - HSA_PACKET_HEADER_WIDTH_RELEASE_FENCE_SCOPE = 2
  hsa_packet_type_t:
    underlying: unsigned int
    enum:
      - HSA_PACKET_TYPE_VENDOR_SPECIFIC = 0
      - HSA_PACKET_TYPE_INVALID = 1
      - HSA_PACKET_TYPE_KERNEL_DISPATCH = 2
      - HSA_PACKET_TYPE_BARRIER_AND = 3
      - HSA_PACKET_TYPE_AGENT_DISPATCH = 4
      - HSA_PACKET_TYPE_BARRIER_OR = 5
  hsa_symbol_kind_t:
    underlying: unsigned int
    enum:
      - HSA_SYMBOL_KIND_VARIABLE = 0
      - HSA_SYMBOL_KIND_KERNEL = 1
      - HSA_SYMBOL_KIND_INDIRECT_FUNCTION = 2
  hsa_agent_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_queue_s:
    size: 40
    align: 8
    struct:
      - {field: hsa_queue_type32_t type, offset: 0}
      - {field: uint32_t features, offset: 4}
      - {field: void *base_address, offset: 8}
      - {field: hsa_signal_t doorbell_signal, offset: 16}
      - {field: uint32_t size, offset: 24}
      - {field: uint32_t reserved1, offset: 28}
      - {field: uint64_t id, offset: 32}
  hsa_region_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_signal_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_isa_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_code_object_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_callback_data_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_code_symbol_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_executable_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_executable_symbol_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_cache_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_signal_group_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_wavefront_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_code_object_reader_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_loaded_code_object_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_amd_coherency_type_s:
    underlying: unsigned int
    enum:
      - HSA_AMD_COHERENCY_TYPE_COHERENT = 0
      - HSA_AMD_COHERENCY_TYPE_NONCOHERENT = 1
  hsa_amd_profiling_dispatch_time_s:
    size: 16
    align: 8
    struct:
      - {field: uint64_t start, offset: 0}
      - {field: uint64_t end, offset: 8}
  hsa_amd_profiling_async_copy_time_s:
    size: 16
    align: 8
    struct:
      - {field: uint64_t start, offset: 0}
      - {field: uint64_t end, offset: 8}
  hsa_amd_memory_pool_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_amd_sdma_engine_id:
    underlying: unsigned int
    enum:
      - HSA_AMD_SDMA_ENGINE_0 = 1
      - HSA_AMD_SDMA_ENGINE_1 = 2
      - HSA_AMD_SDMA_ENGINE_2 = 4
      - HSA_AMD_SDMA_ENGINE_3 = 8
      - HSA_AMD_SDMA_ENGINE_4 = 16
      - HSA_AMD_SDMA_ENGINE_5 = 32
      - HSA_AMD_SDMA_ENGINE_6 = 64
      - HSA_AMD_SDMA_ENGINE_7 = 128
      - HSA_AMD_SDMA_ENGINE_8 = 256
      - HSA_AMD_SDMA_ENGINE_9 = 512
      - HSA_AMD_SDMA_ENGINE_10 = 1024
      - HSA_AMD_SDMA_ENGINE_11 = 2048
      - HSA_AMD_SDMA_ENGINE_12 = 4096
      - HSA_AMD_SDMA_ENGINE_13 = 8192
      - HSA_AMD_SDMA_ENGINE_14 = 16384
      - HSA_AMD_SDMA_ENGINE_15 = 32768
    since: 1001
  hsa_ext_image_descriptor_s:
    size: 48
    align: 8
    struct:
      - {field: hsa_ext_image_geometry_t geometry, offset: 0}
      - {field: size_t width, offset: 8}
      - {field: size_t height, offset: 16}
      - {field: size_t depth, offset: 24}
      - {field: size_t array_size, offset: 32}
      - {field: hsa_ext_image_format_t format, offset: 40}
  hsa_amd_image_descriptor_s:
    size: 12
    align: 4
    struct:
      - {field: uint32_t version, offset: 0}
      - {field: uint32_t deviceID, offset: 4}
      - {field: "uint32_t data[1]", offset: 8}
  hsa_ext_image_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_amd_pointer_info_s:
    size: 64
    align: 8
    struct:
      - {field: uint32_t size, offset: 0}
      - {field: hsa_amd_pointer_type_t type, offset: 4}
      - {field: void *agentBaseAddress, offset: 8}
      - {field: void *hostBaseAddress, offset: 16}
      - {field: size_t sizeInBytes, offset: 24}
      - {field: void *userData, offset: 32}
      - {field: hsa_agent_t agentOwner, offset: 40}
      - {field: uint32_t global_flags, offset: 48}
      - {field: bool registered, offset: 52}
      - {field: uint32_t alloc_flags, offset: 56}
    later_fields:
      registered: 1015
      alloc_flags: 1031
  hsa_amd_ipc_memory_s:
    size: 32
    align: 4
    struct:
      - {field: "uint32_t handle[8]", offset: 0}
  hsa_amd_event_t: {typedef: hsa_amd_event_s}
  hsa_amd_queue_intercept_packet_writer: {typedef: "void (*)(const void *pkts, uint64_t pkt_count)"}
  hsa_amd_queue_priority_s:
    underlying: unsigned int
    enum:
      - HSA_AMD_QUEUE_PRIORITY_LOW = 0
      - HSA_AMD_QUEUE_PRIORITY_NORMAL = 1
      - HSA_AMD_QUEUE_PRIORITY_HIGH = 2
  hsa_pitched_ptr_s:
    size: 24
    align: 8
    struct:
      - {field: void *base, offset: 0}
      - {field: size_t pitch, offset: 8}
      - {field: size_t slice, offset: 16}
  hsa_dim3_s:
    size: 12
    align: 4
    struct:
      - {field: uint32_t x, offset: 0}
      - {field: uint32_t y, offset: 4}
      - {field: uint32_t z, offset: 8}
  hsa_amd_svm_attribute_pair_s:
    size: 16
    align: 8
    struct:
      - {field: uint64_t attribute, offset: 0}
      - {field: uint64_t value, offset: 8}
  hsa_amd_vmem_alloc_handle_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
    since: 1004
  hsa_amd_memory_access_desc_s:
    size: 16
    align: 8
    struct:
      - {field: hsa_access_permission_t permissions, offset: 0}
      - {field: hsa_agent_t agent_handle, offset: 8}
    since: 1004
  hsa_ext_program_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  BrigModule_t: {typedef: BrigModuleHeader *}
  hsa_ext_control_directives_s:
    size: 144
    align: 8
    struct:
      - {field: uint64_t control_directives_mask, offset: 0}
      - {field: uint16_t break_exceptions_mask, offset: 8}
      - {field: uint16_t detect_exceptions_mask, offset: 10}
      - {field: uint32_t max_dynamic_group_size, offset: 12}
      - {field: uint64_t max_flat_grid_size, offset: 16}
      - {field: uint32_t max_flat_workgroup_size, offset: 24}
      - {field: uint32_t reserved1, offset: 28}
      - {field: "uint64_t required_grid_size[3]", offset: 32}
      - {field: hsa_dim3_t required_workgroup_size, offset: 56}
      - {field: uint8_t required_dim, offset: 68}
      - {field: "uint8_t reserved2[75]", offset: 69}
  hsa_ext_image_format_s:
    size: 8
    align: 4
    struct:
      - {field: hsa_ext_image_channel_type32_t channel_type, offset: 0}
      - {field: hsa_ext_image_channel_order32_t channel_order, offset: 4}
  hsa_ext_image_data_info_s:
    size: 16
    align: 8
    struct:
      - {field: size_t size, offset: 0}
      - {field: size_t alignment, offset: 8}
  hsa_ext_image_region_s:
    size: 24
    align: 4
    struct:
      - {field: hsa_dim3_t offset, offset: 0}
      - {field: hsa_dim3_t range, offset: 12}
  hsa_ext_sampler_descriptor_s:
    size: 12
    align: 4
    struct:
      - {field: hsa_ext_sampler_coordinate_mode32_t coordinate_mode, offset: 0}
      - {field: hsa_ext_sampler_filter_mode32_t filter_mode, offset: 4}
      - {field: hsa_ext_sampler_addressing_mode32_t address_mode, offset: 8}
  hsa_ext_sampler_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
  hsa_ext_sampler_descriptor_v2_s:
    size: 20
    align: 4
    struct:
      - {field: hsa_ext_sampler_coordinate_mode32_t coordinate_mode, offset: 0}
      - {field: hsa_ext_sampler_filter_mode32_t filter_mode, offset: 4}
      - {field: "hsa_ext_sampler_addressing_mode32_t address_modes[3]", offset: 8}
    since: 1007
    varies: [address_modes]
  hsa_amd_tool_event_none_t:
    size: 4
    align: 4
    struct:
      - {field: hsa_amd_tool_event_kind_t kind, offset: 0}
    since: 1005
  hsa_amd_event_scratch_alloc_start_t:
    size: 32
    align: 8
    struct:
      - {field: hsa_amd_tool_event_kind_t kind, offset: 0}
      - {field: const hsa_queue_t *queue, offset: 8}
      - {field: hsa_amd_event_scratch_alloc_flag_t flags, offset: 16}
      - {field: uint64_t dispatch_id, offset: 24}
    since: 1005
  hsa_amd_event_scratch_alloc_end_t:
    size: 48
    align: 8
    struct:
      - {field: hsa_amd_tool_event_kind_t kind, offset: 0}
      - {field: const hsa_queue_t *queue, offset: 8}
      - {field: hsa_amd_event_scratch_alloc_flag_t flags, offset: 16}
      - {field: uint64_t dispatch_id, offset: 24}
      - {field: size_t size, offset: 32}
      - {field: size_t num_slots, offset: 40}
    since: 1005
  hsa_amd_event_scratch_free_start_t:
    size: 24
    align: 8
    struct:
      - {field: hsa_amd_tool_event_kind_t kind, offset: 0}
      - {field: const hsa_queue_t *queue, offset: 8}
      - {field: hsa_amd_event_scratch_alloc_flag_t flags, offset: 16}
    since: 1005
  hsa_amd_event_scratch_free_end_t:
    size: 24
    align: 8
    struct:
      - {field: hsa_amd_tool_event_kind_t kind, offset: 0}
      - {field: const hsa_queue_t *queue, offset: 8}
      - {field: hsa_amd_event_scratch_alloc_flag_t flags, offset: 16}
    since: 1005
  hsa_amd_event_scratch_async_reclaim_start_t:
    size: 24
    align: 8
    struct:
      - {field: hsa_amd_tool_event_kind_t kind, offset: 0}
      - {field: const hsa_queue_t *queue, offset: 8}
      - {field: hsa_amd_event_scratch_alloc_flag_t flags, offset: 16}
    since: 1005
  hsa_amd_event_scratch_async_reclaim_end_t:
    size: 24
    align: 8
    struct:
      - {field: hsa_amd_tool_event_kind_t kind, offset: 0}
      - {field: const hsa_queue_t *queue, offset: 8}
      - {field: hsa_amd_event_scratch_alloc_flag_t flags, offset: 16}
    since: 1005
  hsa_ven_amd_pcs_configuration_t:
    size: 32
    align: 8
    struct:
      - {field: hsa_ven_amd_pcs_method_kind_t method, offset: 0}
      - {field: hsa_ven_amd_pcs_units_t units, offset: 4}
      - {field: size_t min_interval, offset: 8}
      - {field: size_t max_interval, offset: 16}
      - {field: uint64_t flags, offset: 24}
    since: 1005
  hsa_ven_amd_pcs_data_copy_callback_t: {typedef: "hsa_status_t (*)(void *hsa_callback_data, size_t data_size, void *destination)", since: 1005}
  hsa_barrier_and_packet_s:
    size: 64
    align: 8
    struct:
      - {field: uint16_t header, offset: 0}
      - {field: uint16_t reserved0, offset: 2}
      - {field: uint32_t reserved1, offset: 4}
      - {field: "hsa_signal_t dep_signal[5]", offset: 8}
      - {field: uint64_t reserved2, offset: 48}
      - {field: hsa_signal_t completion_signal, offset: 56}
  hsa_kernel_dispatch_packet_s:
    size: 64
    align: 8
    struct:
      - union:
          - struct:
              - {field: uint16_t header, offset: 0}
              - {field: uint16_t setup, offset: 2}
            align: 2
          - {field: uint32_t full_header}
        align: 4
      - {field: uint16_t workgroup_size_x, offset: 4}
      - {field: uint16_t workgroup_size_y, offset: 6}
      - {field: uint16_t workgroup_size_z, offset: 8}
      - {field: uint16_t reserved0, offset: 10}
      - {field: uint32_t grid_size_x, offset: 12}
      - {field: uint32_t grid_size_y, offset: 16}
      - {field: uint32_t grid_size_z, offset: 20}
      - {field: uint32_t private_segment_size, offset: 24}
      - {field: uint32_t group_segment_size, offset: 28}
      - {field: uint64_t kernel_object, offset: 32}
      - {field: void *kernarg_address, offset: 40}
      - {field: uint64_t reserved2, offset: 48}
      - {field: hsa_signal_t completion_signal, offset: 56}
    later_fields:
      full_header: 1011
  hsa_amd_pointer_type_t:
    underlying: unsigned int
    enum:
      - HSA_EXT_POINTER_TYPE_UNKNOWN = 0
      - HSA_EXT_POINTER_TYPE_HSA = 1
      - HSA_EXT_POINTER_TYPE_LOCKED = 2
      - HSA_EXT_POINTER_TYPE_GRAPHICS = 3
      - HSA_EXT_POINTER_TYPE_IPC = 4
      - HSA_EXT_POINTER_TYPE_RESERVED_ADDR = 5
      - HSA_EXT_POINTER_TYPE_HSA_VMEM = 6
  hsa_amd_event_s:
    size: 32
    align: 8
    struct:
      - {field: hsa_amd_event_type_t event_type, offset: 0}
      - union:
          - {field: hsa_amd_gpu_memory_fault_info_t memory_fault}
          - {field: hsa_amd_gpu_hw_exception_info_t hw_exception}
          - {field: hsa_amd_gpu_memory_error_info_t memory_error}
        align: 8
    later_fields:
      hw_exception: 1001
      memory_error: 1006
  BrigModuleHeader: {opaque: true}
  hsa_ext_image_channel_type32_t: {typedef: uint32_t}
  hsa_ext_image_channel_order32_t: {typedef: uint32_t}
  hsa_ext_sampler_coordinate_mode32_t: {typedef: uint32_t}
  hsa_ext_sampler_filter_mode32_t: {typedef: uint32_t}
  hsa_ext_sampler_addressing_mode32_t: {typedef: uint32_t}
  hsa_amd_tool_event_kind_t:
    underlying: unsigned int
    enum:
      - HSA_AMD_TOOL_EVENT_MIN = 0
      - HSA_AMD_TOOL_EVENT_SCRATCH_ALLOC_START = 1
      - HSA_AMD_TOOL_EVENT_SCRATCH_ALLOC_END = 2
      - HSA_AMD_TOOL_EVENT_SCRATCH_FREE_START = 3
      - HSA_AMD_TOOL_EVENT_SCRATCH_FREE_END = 4
      - HSA_AMD_TOOL_EVENT_SCRATCH_ASYNC_RECLAIM_START = 5
      - HSA_AMD_TOOL_EVENT_SCRATCH_ASYNC_RECLAIM_END = 6
      - HSA_AMD_TOOL_EVENT_MAX = 7
    since: 1005
  hsa_amd_event_scratch_alloc_flag_t:
    underlying: unsigned int
    enum:
      - HSA_AMD_EVENT_SCRATCH_ALLOC_FLAG_NONE = 0
      - HSA_AMD_EVENT_SCRATCH_ALLOC_FLAG_USE_ONCE = 1
      - HSA_AMD_EVENT_SCRATCH_ALLOC_FLAG_ALT = 2
    since: 1005
  hsa_amd_event_type_t: {typedef: hsa_amd_event_type_s}
  hsa_amd_gpu_memory_fault_info_t: {typedef: hsa_amd_gpu_memory_fault_info_s}
  hsa_amd_gpu_hw_exception_info_t: {typedef: hsa_amd_gpu_hw_exception_info_s, since: 1004}
  hsa_amd_gpu_memory_error_info_t: {typedef: hsa_amd_gpu_memory_error_info_s, since: 1007}
  hsa_amd_event_type_s:
    underlying: unsigned int
    enum:
      - HSA_AMD_GPU_MEMORY_FAULT_EVENT = 0
      - HSA_AMD_GPU_HW_EXCEPTION_EVENT = 1
      - HSA_AMD_GPU_MEMORY_ERROR_EVENT = 2
      - HSA_AMD_SYSTEM_SHUTDOWN_EVENT = 3
  hsa_amd_gpu_memory_fault_info_s:
    size: 24
    align: 8
    struct:
      - {field: hsa_agent_t agent, offset: 0}
      - {field: uint64_t virtual_address, offset: 8}
      - {field: uint32_t fault_reason_mask, offset: 16}
  hsa_amd_gpu_hw_exception_info_s:
    size: 16
    align: 8
    struct:
      - {field: hsa_agent_t agent, offset: 0}
      - {field: hsa_amd_hw_exception_reset_type_t reset_type, offset: 8}
      - {field: hsa_amd_hw_exception_reset_cause_t reset_cause, offset: 12}
    since: 1004
  hsa_amd_gpu_memory_error_info_s:
    size: 24
    align: 8
    struct:
      - {field: hsa_agent_t agent, offset: 0}
      - {field: uint64_t virtual_address, offset: 8}
      - {field: uint32_t error_reason_mask, offset: 16}
    since: 1007
  hsa_amd_hw_exception_reset_type_t:
    underlying: unsigned int
    enum:
      - HSA_AMD_HW_EXCEPTION_RESET_TYPE_OTHER = 1
    since: 1004
  hsa_amd_hw_exception_reset_cause_t:
    underlying: unsigned int
    enum:
      - HSA_AMD_HW_EXCEPTION_CAUSE_GPU_HANG = 1
      - HSA_AMD_HW_EXCEPTION_CAUSE_ECC = 2
    since: 1004
  hsa_amd_ais_file_handle_t: {typedef: hsa_amd_ais_file_handle_s, since: 1015}
  hsa_amd_packet_type_t:
    underlying: unsigned int
    enum:
      - HSA_AMD_PACKET_TYPE_BARRIER_VALUE = 2
      - HSA_AMD_PACKET_TYPE_AIE_ERT = 3
      - HSA_AMD_PACKET_TYPE_EXT_KERNEL_DISPATCH = 3
      - HSA_AMD_PACKET_TYPE_RESERVED200 = 200
    since: 1015
  hsa_amd_ais_file_handle_s:
    size: 8
    align: 8
    struct:
      - union:
          - {field: void *handle}
          - {field: int fd}
          - {field: "uint8_t pad[8]"}
        align: 8
    since: 1015
  hsa_queue_type_t:
    underlying: unsigned int
    enum:
      - HSA_QUEUE_TYPE_MULTI = 0
      - HSA_QUEUE_TYPE_SINGLE = 1
      - HSA_QUEUE_TYPE_COOPERATIVE = 2
    since: 1031
  hsa_amd_memory_copy_op_t: {typedef: hsa_amd_memory_copy_op_s, since: 1031}
  hsa_amd_external_semaphore_handle_descriptor_t:
    size: 16
    align: 8
    struct:
      - {field: hsa_amd_external_semaphore_handle_type_t type, offset: 0}
      - union:
          - {field: void *win32_handle}
          - {field: int fd}
        name: handle
        align: 8
        offset: 8
    since: 1031
  hsa_amd_external_semaphore_t: {typedef: hsa_amd_external_semaphore_s, since: 1031}
  hsa_fabric_handle_t: {typedef: hsa_fabric_handle_s, since: 1031}
  hsa_amd_queue_create_desc_t: {typedef: hsa_amd_queue_create_desc_s, since: 1031}
  hsa_ext_image_descriptor_v2_t: {typedef: hsa_ext_image_descriptor_v2_s, since: 1031}
  hsa_handle_t: {typedef: int, since: 1031}
  hsa_amd_ext_kernel_dispatch_packet_t: {typedef: hsa_amd_ext_kernel_dispatch_packet_s, since: 1031}
  hsa_amd_memory_copy_op_type_t:
    underlying: unsigned int
    enum:
      - HSA_AMD_MEMORY_COPY_OP_LINEAR = 0
      - HSA_AMD_MEMORY_COPY_OP_LINEAR_BROADCAST = 1
      - HSA_AMD_MEMORY_COPY_OP_LINEAR_SWAP = 2
      - HSA_AMD_MEMORY_COPY_OP_LINEAR_INDIRECT_SRC = 3
      - HSA_AMD_MEMORY_COPY_OP_LINEAR_INDIRECT_DST = 4
      - HSA_AMD_MEMORY_COPY_OP_LINEAR_INDIRECT_SRCDST = 5
    since: 1031
  hsa_amd_queue_engine_t:
    underlying: unsigned int
    enum:
      - HSA_AMD_QUEUE_ENGINE_COMPUTE = 0
      - HSA_AMD_QUEUE_ENGINE_SDMA = 1
      - HSA_AMD_QUEUE_ENGINE_AIE = 2
    since: 1031
  hsa_amd_memory_copy_op_s:
    size: 128
    align: 8
    struct:
      - {field: uint16_t version, offset: 0}
      - {field: uint16_t type, offset: 2}
      - {field: uint16_t num_entries, offset: 4}
      - {field: uint16_t traffic_class, offset: 6}
      - {field: hsa_signal_t completion_signal, offset: 8}
      - union:
          - {field: void *src}
          - {field: void **src_list}
        align: 8
      - union:
          - {field: hsa_agent_t src_agent}
          - {field: hsa_agent_t *src_agent_list}
        align: 8
      - union:
          - {field: hsa_agent_t dst_agent}
          - {field: hsa_agent_t *dst_agent_list}
        align: 8
      - union:
          - {field: void *dst}
          - {field: void **dst_list}
        align: 8
      - union:
          - struct:
              - {field: size_t size, offset: 0}
              - {field: size_t unused_size, offset: 8}
            align: 8
          - struct:
              - {field: size_t src_size, offset: 0}
              - {field: size_t dst_size, offset: 8}
            align: 8
          - struct:
              - {field: size_t *size_list, offset: 0}
              - {field: size_t reserved0, offset: 8}
            align: 8
        align: 8
      - struct:
          - {field: uint16_t function, offset: 0}
          - {field: uint16_t scope, offset: 2}
          - {field: uint32_t reserved, offset: 4}
          - {field: void *addr, offset: 8}
          - {field: uint64_t value, offset: 16}
          - {field: uint64_t mask, offset: 24}
        name: wait
        align: 8
        offset: 64
      - struct:
          - {field: uint16_t operation, offset: 0}
          - {field: uint16_t scope, offset: 2}
          - {field: uint32_t reserved, offset: 4}
          - {field: void *addr, offset: 8}
          - {field: uint64_t data, offset: 16}
        name: signal
        align: 8
        offset: 96
      - {field: "uint64_t reserved1[1]", offset: 120}
    since: 1031
  hsa_amd_external_semaphore_handle_type_t:
    underlying: unsigned int
    enum:
      - HSA_AMD_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_WIN32 = 0
      - HSA_AMD_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_WIN32_KMT = 1
      - HSA_AMD_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD = 2
    since: 1031
  hsa_amd_external_semaphore_s:
    size: 8
    align: 8
    struct:
      - {field: uint64_t handle, offset: 0}
    since: 1031
  hsa_fabric_handle_s:
    size: 16
    align: 1
    struct:
      - {field: "uint8_t handle[16]", offset: 0}
    since: 1031
  hsa_amd_queue_create_desc_s:
    size: 96
    align: 8
    struct:
      - {field: uint16_t version, offset: 0}
      - {field: uint16_t flags, offset: 2}
      - {field: uint8_t engine_type, offset: 4}
      - {field: "uint8_t reserved_header[3]", offset: 5}
      - {field: uint32_t queue_size_bytes, offset: 8}
      - {field: hsa_amd_queue_priority_t priority, offset: 12}
      - {field: "void (*callback)(hsa_status_t status, hsa_queue_t *source, void *data)", offset: 16}
      - {field: void *callback_data, offset: 24}
      - {field: hsa_queue_t *queue, offset: 32}
      - union:
          - {field: hsa_amd_compute_queue_params_t compute}
          - {field: hsa_amd_sdma_queue_params_t sdma}
          - {field: hsa_amd_aie_queue_params_t aie}
          - {field: "uint8_t reserved[32]"}
        name: engine
        align: 8
        offset: 40
      - {field: uint32_t traffic_class, offset: 72}
      - {field: "uint8_t reserved[20]", offset: 76}
    since: 1031
  hsa_ext_image_descriptor_v2_s:
    size: 56
    align: 8
    struct:
      - {field: hsa_ext_image_geometry_t geometry, offset: 0}
      - {field: size_t width, offset: 8}
      - {field: size_t height, offset: 16}
      - {field: size_t depth, offset: 24}
      - {field: size_t array_size, offset: 32}
      - {field: hsa_ext_image_format_t format, offset: 40}
      - {field: size_t mipmap_levels, offset: 48}
    since: 1031
  hsa_amd_ext_kernel_dispatch_packet_s:
    size: 64
    align: 8
    struct:
      - {field: uint16_t header, offset: 0}
      - {field: hsa_amd_packet_type8_t amd_format, offset: 2}
      - {field: uint8_t setup, offset: 3}
      - {field: uint16_t workgroup_size_x, offset: 4}
      - {field: uint16_t workgroup_size_y, offset: 6}
      - {field: uint16_t workgroup_size_z, offset: 8}
      - {field: uint16_t reserved0, offset: 10}
      - {field: uint32_t cluster_count_x, offset: 12}
      - {field: uint16_t cluster_count_y, offset: 16}
      - {field: uint16_t cluster_count_z, offset: 18}
      - {field: uint8_t cluster_size_x, offset: 20}
      - {field: uint8_t cluster_size_y, offset: 21}
      - {field: uint8_t cluster_size_z, offset: 22}
      - {field: hsa_amd_ext_perf_hint_t perf_hint, offset: 23}
      - {field: uint32_t private_segment_size, offset: 24}
      - {field: uint32_t group_segment_size, offset: 28}
      - {field: uint64_t kernel_object, offset: 32}
      - {field: void *kernarg_address, offset: 40}
      - {field: hsa_signal_t dep_signal, offset: 48}
      - {field: hsa_signal_t completion_signal, offset: 56}
    since: 1031
  hsa_amd_compute_queue_params_t: {typedef: hsa_amd_compute_queue_params_s, since: 1031}
  hsa_amd_sdma_queue_params_t: {typedef: hsa_amd_sdma_queue_params_s, since: 1031}
  hsa_amd_aie_queue_params_t: {typedef: hsa_amd_aie_queue_params_s, since: 1031}
  hsa_amd_packet_type8_t: {typedef: uint8_t, since: 1031}
  hsa_amd_ext_perf_hint_t:
    size: 1
    align: 1
    union:
      - struct:
          - {field: "uint8_t _bitfield_1[1]"}
        align: 1
      - {field: uint8_t hint_val}
    since: 1031
  hsa_amd_compute_queue_params_s:
    size: 32
    align: 8
    struct:
      - {field: const uint32_t *cu_mask, offset: 0}
      - {field: hsa_queue_type32_t type, offset: 8}
      - {field: uint32_t private_segment_size, offset: 12}
      - {field: uint32_t cu_mask_count, offset: 16}
      - {field: "uint32_t reserved[3]", offset: 20}
    since: 1031
  hsa_amd_sdma_queue_params_s:
    size: 32
    align: 4
    struct:
      - {field: uint32_t sdma_engine_id, offset: 0}
      - {field: "uint32_t reserved[7]", offset: 4}
    since: 1031
  hsa_amd_aie_queue_params_s:
    size: 32
    align: 4
    struct:
      - {field: "uint32_t reserved[8]", offset: 0}
    since: 1031
