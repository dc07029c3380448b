-- The views that rocpd's users query. IDs are unique in the file, so no join compares guids.

CREATE VIEW processes AS
SELECT process.nid, machine_id, system_name, hostname, release AS system_release,
       version AS system_version, process.guid, ppid, pid, init, start, end, fini, command
FROM rocpd_info_process process
JOIN rocpd_info_node node ON node.id = process.nid;

CREATE VIEW threads AS
SELECT thread.nid, machine_id, system_name, hostname, release AS system_release,
       version AS system_version, thread.guid, process.ppid, process.pid, tid, thread.start,
       thread.end, name
FROM rocpd_info_thread thread
JOIN rocpd_info_process process ON process.id = thread.pid
JOIN rocpd_info_node node ON node.id = thread.nid;

CREATE VIEW regions AS
SELECT region.id, region.guid, category.string AS category, title.string AS name, region.nid,
       process.pid, thread.tid, region.start, region.end, region.end - region.start AS duration,
       event_id, stack_id, parent_stack_id, correlation_id AS corr_id, event.extdata, call_stack,
       line_info
FROM rocpd_region region
JOIN rocpd_event event ON event.id = event_id
JOIN rocpd_string category ON category.id = category_id
JOIN rocpd_string title ON title.id = name_id
JOIN rocpd_info_process process ON process.id = region.pid
JOIN rocpd_info_thread thread ON thread.id = region.tid;

CREATE VIEW samples AS
SELECT sample.id, sample.guid, category.string AS category, title.string AS name, track.nid,
       process.pid, thread.tid, timestamp, event_id, stack_id, parent_stack_id,
       correlation_id AS corr_id, event.extdata, call_stack, line_info
FROM rocpd_sample sample
JOIN rocpd_track track ON track.id = track_id
JOIN rocpd_event event ON event.id = event_id
JOIN rocpd_string category ON category.id = category_id
JOIN rocpd_string title ON title.id = name_id
JOIN rocpd_info_process process ON process.id = track.pid
JOIN rocpd_info_thread thread ON thread.id = track.tid;

CREATE VIEW sample_regions AS
SELECT id, guid, category, name, nid, pid, tid, timestamp AS start, timestamp AS end,
       0 AS duration, event_id, stack_id, parent_stack_id, corr_id, extdata, call_stack, line_info
FROM samples;

CREATE VIEW regions_and_samples AS
SELECT * FROM regions UNION ALL SELECT * FROM sample_regions;

CREATE VIEW region_args AS
SELECT region.id, region.guid, region.nid, process.pid, type, name, value
FROM rocpd_arg
JOIN rocpd_region region USING (event_id)
JOIN rocpd_info_process process ON process.id = region.pid;

CREATE VIEW events_args AS
SELECT event_id, category.string AS category, stack_id, parent_stack_id, correlation_id,
       position AS arg_position, type AS arg_type, name AS arg_name, value AS arg_value,
       call_stack, line_info, arg.extdata
FROM rocpd_arg arg
JOIN rocpd_event event ON event.id = event_id
JOIN rocpd_string category ON category.id = category_id;

-- Durations here are in microseconds. A kernel that performs a copy counts as the copy.
CREATE VIEW top AS
WITH spans (name, duration) AS (
    SELECT string, end - start FROM rocpd_region JOIN rocpd_string s ON s.id = name_id
    UNION ALL
    SELECT string, end - start FROM rocpd_memory_copy JOIN rocpd_string s ON s.id = name_id
    UNION ALL
    SELECT display_name, end - start
    FROM rocpd_kernel_dispatch JOIN rocpd_info_kernel_symbol s ON s.id = kernel_id
    JOIN rocpd_event event ON event.id = event_id
    WHERE json_extract(event.extdata, '$.counted_as') IS NULL
)
SELECT name, count(*) AS total_calls, sum(duration) / 1e3 AS total_duration,
       avg(duration) / 1e3 AS average, 1e2 * sum(duration) / sum(sum(duration)) OVER () AS percentage
FROM spans
GROUP BY name
ORDER BY total_duration DESC;
