-- The views of GPU activity. `ending` is 'unfinished' for work that never completed, and
-- 'untimed' for work without valid times, whose `end` and `duration` are NULL.

CREATE VIEW code_objects AS
SELECT object.id, object.guid, object.nid, process.pid, absolute_index AS agent_abs_index, uri,
       load_base, load_size, load_delta, storage_type AS storage_type_str,
       json_extract(object.extdata, '$.size') AS code_object_size,
       json_extract(object.extdata, '$.storage_type') AS storage_type,
       json_extract(object.extdata, '$.memory_base') AS memory_base,
       json_extract(object.extdata, '$.memory_size') AS memory_size
FROM rocpd_info_code_object object
JOIN rocpd_info_agent agent ON agent.id = agent_id
JOIN rocpd_info_process process ON process.id = object.pid;

CREATE VIEW kernel_symbols AS
SELECT symbol.id, symbol.guid, symbol.nid, process.pid, code_object_id, kernel_name, display_name,
       kernel_object, kernarg_segment_size, kernarg_segment_alignment, group_segment_size,
       private_segment_size, sgpr_count, arch_vgpr_count, accum_vgpr_count,
       json_extract(symbol.extdata, '$.size') AS kernel_symbol_size,
       json_extract(symbol.extdata, '$.kernel_id') AS kernel_id,
       json_extract(symbol.extdata, '$.kernel_code_entry_byte_offset') AS kernel_code_entry_byte_offset,
       json_extract(symbol.extdata, '$.formatted_kernel_name') AS formatted_kernel_name,
       json_extract(symbol.extdata, '$.demangled_kernel_name') AS demangled_kernel_name,
       json_extract(symbol.extdata, '$.truncated_kernel_name') AS truncated_kernel_name,
       json_extract(symbol.extdata, '$.kernel_address.handle') AS kernel_address
FROM rocpd_info_kernel_symbol symbol
JOIN rocpd_info_process process ON process.id = symbol.pid;

CREATE VIEW kernels AS
SELECT work.id, work.guid, thread.tid, 'KERNEL_DISPATCH' AS category, region.string AS region,
       display_name AS name, work.nid, process.pid, absolute_index AS agent_abs_index,
       logical_index AS agent_log_index, type_index AS agent_type_index, agent.type AS agent_type,
       code_object_id, kernel_id, dispatch_id, stream_id, queue_id, queue.name AS queue,
       stream.name AS stream, work.start, work.end, work.end - work.start AS duration,
       grid_size_x AS grid_x, grid_size_y AS grid_y, grid_size_z AS grid_z,
       workgroup_size_x AS workgroup_x, workgroup_size_y AS workgroup_y,
       workgroup_size_z AS workgroup_z, work.group_segment_size AS lds_size,
       work.private_segment_size AS scratch_size, arch_vgpr_count AS vgpr_count, accum_vgpr_count,
       sgpr_count, symbol.group_segment_size AS static_lds_size,
       symbol.private_segment_size AS static_scratch_size, stack_id, parent_stack_id,
       correlation_id AS corr_id, json_extract(event.extdata, '$.ending') AS ending,
       graph_exec_id, graph_node_id
FROM roctap_kernel_dispatch work
JOIN rocpd_string region ON region.id = region_name_id
JOIN rocpd_event event ON event.id = event_id
JOIN rocpd_info_kernel_symbol symbol ON symbol.id = kernel_id
JOIN rocpd_info_agent agent ON agent.id = agent_id
JOIN rocpd_info_queue queue ON queue.id = queue_id
JOIN rocpd_info_stream stream ON stream.id = stream_id
JOIN rocpd_info_process process ON process.id = work.pid
JOIN rocpd_info_thread thread ON thread.id = work.tid;

CREATE VIEW memory_copies AS
SELECT work.id, work.guid, 'MEMORY_COPY' AS category, work.nid, process.pid, thread.tid, work.start,
       work.end, work.end - work.start AS duration, title.string AS name,
       region.string AS region_name, stream_id, queue_id, stream.name AS stream_name, NULL AS queue_name, size,
       dst.name AS dst_device, dst.absolute_index AS dst_agent_abs_index,
       dst.logical_index AS dst_agent_log_index, dst.type_index AS dst_agent_type_index,
       dst.type AS dst_agent_type, dst_address,
       src.name AS src_device, src.absolute_index AS src_agent_abs_index,
       src.logical_index AS src_agent_log_index, src.type_index AS src_agent_type_index,
       src.type AS src_agent_type, src_address, stack_id, parent_stack_id,
       correlation_id AS corr_id, json_extract(event.extdata, '$.ending') AS ending,
       graph_exec_id, graph_node_id
FROM roctap_memory_copy work
JOIN rocpd_string region ON region.id = region_name_id
JOIN rocpd_event event ON event.id = event_id
JOIN rocpd_string title ON title.id = name_id
JOIN rocpd_info_agent dst ON dst.id = dst_agent_id
JOIN rocpd_info_agent src ON src.id = src_agent_id
JOIN rocpd_info_stream stream ON stream.id = stream_id
JOIN rocpd_info_process process ON process.id = work.pid
JOIN rocpd_info_thread thread ON thread.id = work.tid;

CREATE VIEW memory_allocations AS
SELECT work.id, work.guid, 'MEMORY_ALLOCATION' AS category, work.nid, process.pid, thread.tid,
       work.start, work.end, work.end - work.start AS duration, work.type, level,
       agent.name AS agent_name, absolute_index AS agent_abs_index,
       logical_index AS agent_log_index, type_index AS agent_type_index, agent.type AS agent_type,
       address, size, queue_id, NULL AS queue_name, stream_id, stream.name AS stream_name, stack_id,
       parent_stack_id, correlation_id AS corr_id
FROM rocpd_memory_allocate work
JOIN rocpd_event event ON event.id = event_id
LEFT JOIN rocpd_info_agent agent ON agent.id = agent_id
JOIN rocpd_info_stream stream ON stream.id = stream_id
JOIN rocpd_info_process process ON process.id = work.pid
JOIN rocpd_info_thread thread ON thread.id = work.tid
WHERE level != 'SCRATCH';

CREATE VIEW scratch_memory AS
SELECT work.id, work.guid, work.nid, process.pid, work.type AS operation, agent.name AS agent_name,
       absolute_index AS agent_abs_index, logical_index AS agent_log_index,
       type_index AS agent_type_index, agent.type AS agent_type, queue_id, thread.tid,
       json_extract(work.extdata, '$.flags') AS alloc_flags, work.start, work.end,
       work.end - work.start AS duration, size, address, correlation_id, stack_id, parent_stack_id,
       correlation_id AS corr_id, 'SCRATCH_MEMORY' AS category, event.extdata AS event_extdata
FROM rocpd_memory_allocate work
JOIN rocpd_event event ON event.id = event_id
LEFT JOIN rocpd_info_agent agent ON agent.id = agent_id
JOIN rocpd_info_process process ON process.id = work.pid
JOIN rocpd_info_thread thread ON thread.id = work.tid
WHERE level = 'SCRATCH'
ORDER BY work.start;

CREATE VIEW graph_launches AS
SELECT work.id, work.guid, 'HIP_GRAPH' AS category, work.nid, process.pid, thread.tid,
       absolute_index AS agent_abs_index, logical_index AS agent_log_index,
       type_index AS agent_type_index, agent.type AS agent_type, queue_id, work.start, work.end,
       work.end - work.start AS duration, graph_exec_id, kernel_dispatch_count, stack_id,
       parent_stack_id, correlation_id AS corr_id
FROM rocpd_graph_launch work
JOIN rocpd_event event ON event.id = event_id
LEFT JOIN rocpd_info_agent agent ON agent.id = agent_id
JOIN rocpd_info_process process ON process.id = work.pid
JOIN rocpd_info_thread thread ON thread.id = work.tid;

CREATE VIEW stream_args AS
SELECT arg.id AS argument_id, event_id, position AS arg_position, type AS arg_type,
       value AS arg_value, stream.id AS stream_id, stream.nid, process.pid,
       stream.name AS stream_name, stream.extdata
FROM rocpd_arg arg
JOIN rocpd_info_stream stream ON stream.id = json_extract(arg.extdata, '$.stream_id')
JOIN rocpd_info_process process ON process.id = stream.pid;

-- For each agent, the sum of the times of its kernels and of the copies to it, beside the time
-- from the first such work of any agent to the last. A kernel that performs a copy counts as the copy.
CREATE VIEW busy AS
WITH work (agent_id, start, end) AS (
    SELECT agent_id, start, end FROM rocpd_kernel_dispatch
    JOIN rocpd_event event ON event.id = event_id
    WHERE json_extract(event.extdata, '$.counted_as') IS NULL
    UNION ALL
    SELECT dst_agent_id, start, end FROM rocpd_memory_copy
), whole (WallTime) AS (SELECT max(end) - min(start) FROM work)
SELECT agent_id, type, sum(end - start) AS GpuTime, WallTime, 1e0 * sum(end - start) / WallTime AS Busy
FROM whole, work
JOIN rocpd_info_agent agent ON agent.id = agent_id
GROUP BY agent_id;

-- Durations here are in microseconds.
CREATE VIEW top_kernels AS
SELECT name, count(*) AS total_calls, sum(duration) / 1e3 AS total_duration,
       avg(duration) / 1e3 AS average, 1e2 * sum(duration) / sum(sum(duration)) OVER () AS percentage
FROM kernels
WHERE ending IS NULL
GROUP BY name
ORDER BY total_duration DESC;
