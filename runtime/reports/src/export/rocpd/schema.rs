//! The tables of rocpd's schema. Each has a suffix of its file's own, so that files can be merged,
//! and a view gives it its plain name.

use roctap_model::gpu::Kind;

use crate::export::layouts::layout_of;

pub const VERSION: [&str; 3] = ["3", "0", "2"];

/// Every table also begins with `id` and `guid`. All but the first two end with `extdata`.
/// `nid`, `pid` and `tid` refer to rows of the `info` tables. `!` is short for `NOT NULL`.
const TABLES: [(&str, &str); 20] = [
    ("string", "string TEXT!, UNIQUE (string, guid)"),
    (
        "info_node",
        "hash BIGINT!, machine_id TEXT!, system_name TEXT, hostname TEXT, release TEXT, version TEXT, \
        hardware_name TEXT, domain_name TEXT, UNIQUE (hash, guid), UNIQUE (machine_id, guid)",
    ),
    (
        "info_process",
        "nid INTEGER!, ppid INTEGER, pid INTEGER!, init BIGINT, fini BIGINT, start BIGINT, end BIGINT, \
        command TEXT, environment JSONB DEFAULT '{}'!",
    ),
    (
        "info_thread",
        "nid INTEGER!, ppid INTEGER, pid INTEGER!, tid INTEGER!, name TEXT, start BIGINT, end BIGINT",
    ),
    (
        "info_agent",
        "nid INTEGER!, pid INTEGER!, type TEXT CHECK (type IN ('CPU', 'GPU')), absolute_index INTEGER, \
        logical_index INTEGER, type_index INTEGER, uuid INTEGER, name TEXT, model_name TEXT, \
        vendor_name TEXT, product_name TEXT, user_name TEXT",
    ),
    ("info_queue", "nid INTEGER!, pid INTEGER!, name TEXT"),
    ("info_stream", "nid INTEGER!, pid INTEGER!, name TEXT"),
    (
        "info_pmc",
        "nid INTEGER!, pid INTEGER!, agent_id INTEGER, \
        target_arch TEXT CHECK (target_arch IN ('CPU', 'GPU')), event_code INT, instance_id INTEGER, \
        name TEXT!, symbol TEXT!, description TEXT, long_description TEXT DEFAULT '', component TEXT, \
        units TEXT DEFAULT '', value_type TEXT CHECK (value_type IN ('ABS', 'ACCUM', 'RELATIVE')), \
        block TEXT, expression TEXT, is_constant INTEGER, is_derived INTEGER",
    ),
    (
        "info_code_object",
        "nid INTEGER!, pid INTEGER!, agent_id INTEGER, uri TEXT, load_base BIGINT, load_size BIGINT, \
        load_delta BIGINT, storage_type TEXT CHECK (storage_type IN ('FILE', 'MEMORY'))",
    ),
    (
        "info_kernel_symbol",
        "nid INTEGER!, pid INTEGER!, code_object_id INTEGER!, kernel_name TEXT, display_name TEXT, \
        kernel_object INTEGER, kernarg_segment_size INTEGER, kernarg_segment_alignment INTEGER, \
        group_segment_size INTEGER, private_segment_size INTEGER, sgpr_count INTEGER, \
        arch_vgpr_count INTEGER, accum_vgpr_count INTEGER",
    ),
    (
        "track",
        "nid INTEGER!, pid INTEGER, tid INTEGER, name_id INTEGER",
    ),
    (
        "event",
        "category_id INTEGER, stack_id INTEGER, parent_stack_id INTEGER, \
        correlation_id INTEGER DEFAULT 0, call_stack JSONB DEFAULT '{}'!, line_info JSONB DEFAULT '{}'!",
    ),
    (
        "arg",
        "event_id INTEGER!, position INTEGER!, type TEXT!, name TEXT!, value TEXT",
    ),
    (
        "pmc_event",
        "event_id INTEGER, pmc_id INTEGER!, value REAL DEFAULT 0.0",
    ),
    (
        "region",
        "nid INTEGER!, pid INTEGER!, tid INTEGER!, start BIGINT!, end BIGINT!, name_id INTEGER!, \
        event_id INTEGER",
    ),
    (
        "sample",
        "track_id INTEGER!, timestamp BIGINT!, event_id INTEGER",
    ),
    (
        "kernel_dispatch",
        "nid INTEGER!, pid INTEGER!, tid INTEGER, agent_id INTEGER!, kernel_id INTEGER!, \
        dispatch_id INTEGER!, queue_id INTEGER!, stream_id INTEGER!, start BIGINT!, end BIGINT!, \
        private_segment_size INTEGER, group_segment_size INTEGER, workgroup_size_x INTEGER!, \
        workgroup_size_y INTEGER!, workgroup_size_z INTEGER!, grid_size_x INTEGER!, \
        grid_size_y INTEGER!, grid_size_z INTEGER!, graph_exec_id INTEGER DEFAULT 0!, \
        graph_node_id INTEGER DEFAULT 0!, region_name_id INTEGER, event_id INTEGER",
    ),
    (
        "memory_copy",
        "nid INTEGER!, pid INTEGER!, tid INTEGER, start BIGINT!, end BIGINT!, name_id INTEGER!, \
        dst_agent_id INTEGER, dst_address INTEGER, src_agent_id INTEGER, src_address INTEGER, \
        size INTEGER!, queue_id INTEGER, stream_id INTEGER, graph_exec_id INTEGER DEFAULT 0!, \
        graph_node_id INTEGER DEFAULT 0!, region_name_id INTEGER, event_id INTEGER",
    ),
    (
        "memory_allocate",
        "nid INTEGER!, pid INTEGER!, tid INTEGER, agent_id INTEGER, \
        type TEXT CHECK (type IN ('ALLOC', 'FREE', 'REALLOC', 'RECLAIM')), \
        level TEXT CHECK (level IN ('REAL', 'VIRTUAL', 'SCRATCH')), start BIGINT!, end BIGINT!, \
        address INTEGER, size INTEGER!, queue_id INTEGER, stream_id INTEGER, event_id INTEGER",
    ),
    (
        "graph_launch",
        "nid INTEGER!, pid INTEGER!, tid INTEGER, agent_id INTEGER, queue_id INTEGER, start BIGINT!, \
        end BIGINT!, graph_exec_id INTEGER!, kernel_dispatch_count INTEGER!, event_id INTEGER",
    ),
];

const _: () = {
    let mut kinds = Kind::ALL;
    while let [kind, later @ ..] = kinds {
        let mut table = 0;
        while !TABLES[table]
            .0
            .eq_ignore_ascii_case(layout_of(*kind).rocpd_table)
        {
            table += 1;
            assert!(
                table < TABLES.len(),
                "a layout names a table that rocpd lacks"
            );
        }
        kinds = later;
    }
};

/// Work in these may lack true times. AMD's readers would count it as work that took no time, so
/// it goes into `roctap_incomplete_NAME`. The view `roctap_NAME` has the rows of both tables.
const WITH_INCOMPLETE_WORK: [&str; 2] = ["kernel_dispatch", "memory_copy"];

pub fn statements(suffix: &str) -> String {
    let create = |name: &str, columns: &str| {
        format!(
            "CREATE TABLE {name} (id INTEGER PRIMARY KEY, {});",
            columns.replace('!', " NOT NULL")
        )
    };
    let table = |name: &str, columns: &str| {
        let real = format!("rocpd_{name}{suffix}");
        format!(
            "{} CREATE VIEW rocpd_{name} AS SELECT * FROM {real};",
            create(&real, columns)
        )
    };
    let mut statements = table("metadata", "tag TEXT!, value TEXT!");
    for (position, (name, columns)) in TABLES.iter().enumerate() {
        let last = if position < 2 {
            ""
        } else {
            ", extdata JSONB DEFAULT '{}'!"
        };
        let columns = format!("guid TEXT!, {columns}{last}");
        statements += &table(name, &columns);
        if WITH_INCOMPLETE_WORK.contains(name) {
            let incomplete = format!("roctap_incomplete_{name}");
            statements += &create(&incomplete, &columns.replace("end BIGINT!", "end BIGINT"));
            statements += &format!(
                "CREATE VIEW roctap_{name} AS SELECT * FROM rocpd_{name} UNION ALL SELECT * FROM {incomplete};"
            );
        }
    }
    statements
        + include_str!("views.sql")
        + include_str!("gpu_views.sql")
        + include_str!("counter_views.sql")
}
