//! The tables of rocpd's schema version 3. Each has a suffix of its file's own, so that files can
//! be merged, and a view gives it its plain name.

/// Every table also begins with `id` and `guid`. All but the first two end with `extdata`.
/// `nid`, `pid` and `tid` refer to rows of the `info` tables.
const TABLES: [(&str, &str); 19] = [
    ("string", "string TEXT NOT NULL UNIQUE"),
    (
        "info_node",
        "hash INT, machine_id TEXT, system_name TEXT, hostname TEXT, release TEXT, version TEXT, \
        hardware_name TEXT, domain_name TEXT",
    ),
    (
        "info_process",
        "nid INT, ppid INT, pid INT, init INT, fini INT, start INT, end INT, command TEXT, \
        environment TEXT DEFAULT '{}'",
    ),
    (
        "info_thread",
        "nid INT, ppid INT, pid INT, tid INT, name TEXT, start INT, end INT",
    ),
    (
        "info_agent",
        "nid INT, pid INT, type TEXT, absolute_index INT, logical_index INT, type_index INT, uuid INT, \
        name TEXT, model_name TEXT, vendor_name TEXT, product_name TEXT, user_name TEXT",
    ),
    ("info_queue", "nid INT, pid INT, name TEXT"),
    ("info_stream", "nid INT, pid INT, name TEXT"),
    (
        "info_pmc",
        "nid INT, pid INT, agent_id INT, target_arch TEXT, event_code INT, instance_id INT, name TEXT, \
        symbol TEXT, description TEXT, long_description TEXT, component TEXT, units TEXT, \
        value_type TEXT, block TEXT, expression TEXT, is_constant INT, is_derived INT",
    ),
    (
        "info_code_object",
        "nid INT, pid INT, agent_id INT, uri TEXT, load_base INT, load_size INT, load_delta INT, \
        storage_type TEXT",
    ),
    (
        "info_kernel_symbol",
        "nid INT, pid INT, code_object_id INT, kernel_name TEXT, display_name TEXT, \
        kernel_object INT, kernarg_segment_size INT, kernarg_segment_alignment INT, \
        group_segment_size INT, private_segment_size INT, sgpr_count INT, arch_vgpr_count INT, \
        accum_vgpr_count INT",
    ),
    ("track", "nid INT, pid INT, tid INT, name_id INT"),
    (
        "event",
        "category_id INT, stack_id INT, parent_stack_id INT, correlation_id INT DEFAULT 0, \
        call_stack TEXT DEFAULT '{}', line_info TEXT DEFAULT '{}'",
    ),
    (
        "arg",
        "event_id INT, position INT, type TEXT, name TEXT, value TEXT",
    ),
    ("pmc_event", "event_id INT, pmc_id INT, value REAL"),
    (
        "region",
        "nid INT, pid INT, tid INT, start INT, end INT, name_id INT, event_id INT",
    ),
    ("sample", "track_id INT, timestamp INT, event_id INT"),
    (
        "kernel_dispatch",
        "nid INT, pid INT, tid INT, agent_id INT, kernel_id INT, dispatch_id INT, queue_id INT, \
        stream_id INT, start INT, end INT, private_segment_size INT, group_segment_size INT, \
        workgroup_size_x INT, workgroup_size_y INT, workgroup_size_z INT, grid_size_x INT, \
        grid_size_y INT, grid_size_z INT, region_name_id INT, event_id INT",
    ),
    (
        "memory_copy",
        "nid INT, pid INT, tid INT, start INT, end INT, name_id INT, dst_agent_id INT, \
        dst_address INT, src_agent_id INT, src_address INT, size INT, queue_id INT, \
        stream_id INT, region_name_id INT, event_id INT",
    ),
    (
        "memory_allocate",
        "nid INT, pid INT, tid INT, agent_id INT, type TEXT, level TEXT, start INT, end INT, \
        address INT, size INT, queue_id INT, stream_id INT, event_id INT",
    ),
];

pub fn statements(suffix: &str, guid: &str) -> String {
    let table = |name: &str, columns: &str| {
        format!(
            "CREATE TABLE rocpd_{name}{suffix} (id INTEGER PRIMARY KEY, {columns});
             CREATE VIEW rocpd_{name} AS SELECT * FROM rocpd_{name}{suffix};"
        )
    };
    let mut statements = table("metadata", "tag TEXT, value TEXT");
    for (position, (name, columns)) in TABLES.iter().enumerate() {
        let last = if position < 2 {
            ""
        } else {
            ", extdata TEXT DEFAULT '{}'"
        };
        statements += &table(
            name,
            &format!("guid TEXT DEFAULT '{guid}', {columns}{last}"),
        );
    }
    statements + include_str!("views.sql") + include_str!("gpu_views.sql")
}
