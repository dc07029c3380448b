-- roctap reads no counters, so these have no rows. AMD's readers query them all the same.

CREATE VIEW counters_collection AS
SELECT NULL AS id, NULL AS guid, NULL AS dispatch_id, NULL AS kernel_id, NULL AS event_id,
       NULL AS correlation_id, NULL AS stack_id, NULL AS parent_stack_id, NULL AS pid, NULL AS tid,
       NULL AS agent_id, NULL AS agent_abs_index, NULL AS agent_log_index, NULL AS agent_type_index,
       NULL AS agent_type, NULL AS queue_id, NULL AS grid_size_x, NULL AS grid_size_y,
       NULL AS grid_size_z, NULL AS grid_size, NULL AS kernel_name, NULL AS kernel_region,
       NULL AS workgroup_size_x, NULL AS workgroup_size_y, NULL AS workgroup_size_z,
       NULL AS workgroup_size, NULL AS lds_block_size, NULL AS scratch_size, NULL AS vgpr_count,
       NULL AS accum_vgpr_count, NULL AS sgpr_count, NULL AS counter_name, NULL AS counter_symbol,
       NULL AS component, NULL AS description, NULL AS block, NULL AS expression,
       NULL AS value_type, NULL AS counter_id, NULL AS value, NULL AS start, NULL AS end,
       NULL AS is_constant, NULL AS is_derived, NULL AS duration, NULL AS category, NULL AS nid,
       NULL AS extdata, NULL AS code_object_id
FROM rocpd_pmc_event;

CREATE VIEW pmc_info AS
SELECT NULL AS id, NULL AS guid, NULL AS nid, NULL AS pid, NULL AS agent_abs_index,
       NULL AS is_constant, NULL AS is_derived, NULL AS name, NULL AS description, NULL AS block,
       NULL AS expression
FROM rocpd_pmc_event;

CREATE VIEW pmc_events AS
SELECT NULL AS id, NULL AS guid, NULL AS pmc_id, NULL AS event_id, NULL AS category, NULL AS name,
       NULL AS nid, NULL AS pid, NULL AS dispatch_id, NULL AS start, NULL AS end, NULL AS duration,
       NULL AS counter_name, NULL AS counter_value
FROM rocpd_pmc_event;
