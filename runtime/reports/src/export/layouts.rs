//! How rocprofv3 lays out each kind of GPU work, in each of its formats.
//!
//! A format decides how a value of each type is written. Only the columns are listed here.

use roctap_model::gpu::FieldValue::{self, Absent, Number, Text};
use roctap_model::gpu::{Agent, Kernel, Kind, Membership, Work};

use super::column::{Column, columns};

pub const fn layout_of(kind: Kind) -> &'static Layout {
    match kind {
        Kind::Kernel => &KERNEL,
        Kind::Copy => &COPY,
        Kind::Allocation => &ALLOCATION,
        Kind::Scratch => &SCRATCH,
        Kind::GraphLaunch => &GRAPH_LAUNCH,
    }
}

pub struct Layout {
    pub csv: &'static [Column],
    /// The keys beside those that all records have. A dot leads into an object.
    /// Each `size` is that of the SDK's struct.
    pub json: &'static [Column],
    /// It has a column for each of the kind's fields.
    pub parquet_table: &'static str,
    pub rocpd_table: &'static str,
    /// The columns beside those that all tables of work have. A dot leads into a JSON object.
    pub rocpd: &'static [Column],
    /// The name of its track on a timeline: each heading, followed by its value.
    pub track: &'static [Column],
    /// Whether it goes on its stream's track instead, unless work is grouped by queue.
    pub has_stream_track: bool,
    /// The name of the mark on the launching thread, from which an arrow leads to the work.
    pub perfetto_launch: Option<&'static str>,
    pub perfetto_arguments: &'static [Column],
    /// What it does to the counter of an agent's memory.
    pub perfetto_memory: for<'a> fn(&Work<'a>) -> Option<MemoryChange<'a>>,
}

pub struct MemoryChange<'a> {
    pub agent: Agent<'a>,
    pub address: u64,
    /// What is allocated there now, which is nothing after a free.
    pub bytes: Option<u64>,
}

static KERNEL: Layout = Layout {
    csv: columns! { Kernel;
        "Kind" => domain,
        "Agent_Id" => agent,
        "Queue_Id" => queue_id,
        "Stream_Id" => stream_id,
        "Thread_Id" => thread_id,
        "Dispatch_Id" => dispatch_id,
        "Kernel_Id" => kernel_id,
        "Kernel_Name" => name,
        "Correlation_Id" => correlation_id,
        "Start_Timestamp" => start,
        "End_Timestamp" => end,
        "LDS_Block_Size" => { lds_block_size },
        "Scratch_Size" => private_segment_size,
        "VGPR_Count" => { |work| Number(kernel_of(work).vector_registers) },
        "Accum_VGPR_Count" => { |work| Number(kernel_of(work).accumulation_registers) },
        "SGPR_Count" => { |work| Number(kernel_of(work).scalar_registers) },
        "Workgroup_Size" => workgroup,
        "Grid_Size" => grid,
    },
    json: columns! { Kernel;
        "size" => 184,
        "stream_id" => stream_id,
        "dispatch_info.size" => 72,
        "dispatch_info.agent_id" => agent,
        "dispatch_info.queue_id" => queue_id,
        "dispatch_info.kernel_id" => kernel_id,
        "dispatch_info.dispatch_id" => dispatch_id,
        "dispatch_info.private_segment_size" => private_segment_size,
        "dispatch_info.group_segment_size" => group_segment_size,
        "dispatch_info.workgroup_size" => workgroup,
        "dispatch_info.grid_size" => grid,
    },
    parquet_table: "kernels",
    rocpd_table: "kernel_dispatch",
    rocpd: columns! { Kernel;
        "stream_id" => stream_id,
        "region_name_id" => { region },
        "graph_exec_id" => { |work| Number(place_in_graph(work).0) },
        "graph_node_id" => { |work| Number(place_in_graph(work).1) },
        "agent_id" => agent,
        "kernel_id" => kernel_id,
        "dispatch_id" => dispatch_id,
        "queue_id" => queue_id,
        "private_segment_size" => private_segment_size,
        "group_segment_size" => group_segment_size,
        "workgroup_size" => workgroup,
        "grid_size" => grid,
    },
    track: columns! { Kernel; "" => agent, " queue " => queue_id },
    has_stream_track: true,
    perfetto_launch: Some("launch kernel"),
    perfetto_arguments: columns! { Kernel;
        "stream_ID" => stream_id,
        "agent" => agent,
        "agent_type" => { |work| work.gpu().map_or(Absent, |it| Text(it.kind())) },
        "queue" => queue_id,
        "dispatch_id" => dispatch_id,
        "kernel_id" => kernel_id,
        "private_segment_size" => private_segment_size,
        "group_segment_size" => group_segment_size,
        "workgroup_size" => workgroup,
        "grid_size" => grid,
        "LDS_Block_Size" => { lds_block_size },
        "Scratch_Size" => private_segment_size,
        "VGPR_Count" => { |work| Number(kernel_of(work).vector_registers) },
        "Accum_VGPR_Count" => { |work| Number(kernel_of(work).accumulation_registers) },
        "SGPR_Count" => { |work| Number(kernel_of(work).scalar_registers) },
    },
    perfetto_memory: |_| None,
};

fn region<'a>(work: &Work<'a>) -> FieldValue<'a> {
    Text(work.cause().region().unwrap_or_default())
}

/// The IDs of its graph and its node, which are 0 outside a graph.
fn place_in_graph(work: &Work) -> (u64, u64) {
    match work.membership() {
        Membership::Graph { exec_id, node } => (exec_id, node),
        _ => (0, 0),
    }
}

fn node_of(agent: FieldValue) -> FieldValue {
    match agent {
        FieldValue::Agent(agent) => Number(agent.node),
        _ => Absent,
    }
}

#[inline(always)]
fn kernel_of<'a>(work: &Work<'a>) -> &'a Kernel {
    match work.get(const { Kind::Kernel.field("kernel_id") }) {
        FieldValue::Kernel(kernel) => kernel,
        _ => Kernel::unknown(),
    }
}

fn lds_block_size<'a>(work: &Work<'a>) -> FieldValue<'a> {
    /// The hardware gives out the local data share in blocks of this size.
    const BLOCK_BYTES: u64 = 512;
    let Number(launched) = work.get(const { Kind::Kernel.field("group_segment_size") }) else {
        return Absent;
    };
    let bytes = launched.max(kernel_of(work).group_segment_size);
    Number(bytes.div_ceil(BLOCK_BYTES).saturating_mul(BLOCK_BYTES))
}

static COPY: Layout = Layout {
    csv: columns! { Copy;
        "Kind" => domain,
        "Direction" => name,
        "Stream_Id" => stream_id,
        "Source_Agent_Id" => source_agent,
        "Destination_Agent_Id" => destination_agent,
        "Correlation_Id" => correlation_id,
        "Start_Timestamp" => start,
        "End_Timestamp" => end,
    },
    json: columns! { Copy;
        "size" => 96,
        "stream_id" => stream_id,
        "dst_agent_id" => destination_agent,
        "src_agent_id" => source_agent,
        "bytes" => bytes,
    },
    parquet_table: "copies",
    rocpd_table: "memory_copy",
    rocpd: columns! { Copy;
        "stream_id" => stream_id,
        "region_name_id" => { region },
        "graph_exec_id" => { |work| Number(place_in_graph(work).0) },
        "graph_node_id" => { |work| Number(place_in_graph(work).1) },
        "name_id" => name,
        "dst_agent_id" => destination_agent,
        "dst_address" => destination,
        "src_agent_id" => source_agent,
        "src_address" => source,
        "size" => bytes,
    },
    track: columns! { Copy; "Copies from " => source_agent, " to " => destination_agent },
    has_stream_track: true,
    perfetto_launch: Some("start copy"),
    perfetto_arguments: columns! { Copy;
        "stream_ID" => stream_id,
        "src_agent" => { |work| node_of(work.get(const { Kind::Copy.field("source_agent") })) },
        "dst_agent" => { |work| node_of(work.get(const { Kind::Copy.field("destination_agent") })) },
        "copy_bytes" => bytes,
        "src_address" => source,
        "dst_address" => destination,
    },
    perfetto_memory: |_| None,
};

static ALLOCATION: Layout = Layout {
    csv: columns! { Allocation;
        "Kind" => domain,
        "Operation" => name,
        "Agent_Id" => { |work| agent_if(work, !is_free(work)) },
        "Allocation_Size" => { |work| bytes_if(work, !is_free(work)) },
        "Address" => address,
        "Correlation_Id" => correlation_id,
        "Start_Timestamp" => start,
        "End_Timestamp" => end,
    },
    json: columns! { Allocation;
        "size" => 88,
        "stream_id" => stream_id,
        "address" => address,
        "agent_id" => { |work| agent_if(work, !is_free(work)) },
        "allocation_size" => { |work| bytes_if(work, !is_free(work)) },
        "freed_agent_id" => { |work| agent_if(work, is_free(work)) },
        "freed_size" => { |work| bytes_if(work, is_free(work)) },
    },
    parquet_table: "allocations",
    rocpd_table: "memory_allocate",
    rocpd: columns! { Allocation;
        "stream_id" => stream_id,
        "agent_id" => agent,
        "type" => { |work| Text(if is_free(work) { "FREE" } else { "ALLOC" }) },
        "level" => { |work| Text(if is_virtual(work) { "VIRTUAL" } else { "REAL" }) },
        "address" => address,
        "size" => bytes,
    },
    track: columns! { Allocation; "Allocations" => { |_| Absent } },
    has_stream_track: false,
    perfetto_launch: None,
    perfetto_arguments: columns! { Allocation;
        "stream_ID" => stream_id,
        "allocation_size" => bytes,
        "address" => address,
    },
    perfetto_memory: memory_change,
};

fn is_free(allocation: &Work) -> bool {
    allocation.label.name.ends_with("_FREE")
}

/// A free has no agent and no size in rocprofv3's files, so that a sum of sizes counts each once.
fn agent_if<'a>(allocation: &Work<'a>, applies: bool) -> FieldValue<'a> {
    match applies {
        true => allocation.get(const { Kind::Allocation.field("agent") }),
        false => FieldValue::NoAgent,
    }
}

fn bytes_if<'a>(allocation: &Work<'a>, applies: bool) -> FieldValue<'a> {
    match applies {
        true => allocation.get(const { Kind::Allocation.field("bytes") }),
        false => Number(0),
    }
}

fn is_virtual(allocation: &Work) -> bool {
    allocation.label.name.contains("_VMEM_")
}

fn memory_change<'a>(work: &Work<'a>) -> Option<MemoryChange<'a>> {
    let (FieldValue::Agent(agent), FieldValue::Address(address), Number(bytes)) = (
        work.get(const { Kind::Allocation.field("agent") }),
        work.get(const { Kind::Allocation.field("address") }),
        work.get(const { Kind::Allocation.field("bytes") }),
    ) else {
        return None;
    };
    Some(MemoryChange {
        agent,
        address,
        bytes: (!is_free(work)).then_some(bytes),
    })
}

static SCRATCH: Layout = Layout {
    csv: columns! { Scratch;
        "Kind" => domain,
        "Operation" => name,
        "Agent_Id" => agent,
        "Queue_Id" => queue_id,
        "Thread_Id" => thread_id,
        "Alloc_Flags" => flags,
        "Start_Timestamp" => start,
        "End_Timestamp" => end,
        "Allocation_Size" => bytes,
    },
    json: columns! { Scratch;
        "size" => 96,
        "agent_id" => agent,
        "queue_id" => queue_id,
        "flags" => flags,
        "allocation_size" => bytes,
    },
    parquet_table: "scratch_memory",
    rocpd_table: "memory_allocate",
    rocpd: columns! { Scratch;
        "stream_id" => { |_| FieldValue::Stream(0) },
        "queue_id" => queue_id,
        "agent_id" => agent,
        "type" => { |work| Text(work.label.name.rsplit('_').next().unwrap_or_default()) },
        "level" => { |_| Text("SCRATCH") },
        "address" => 0,
        "size" => bytes,
        "extdata.flags" => flags,
    },
    track: columns! { Scratch; "Scratch memory of " => agent },
    has_stream_track: false,
    perfetto_launch: None,
    perfetto_arguments: columns! { Scratch;
        "agent" => agent,
        "queue" => queue_id,
        "allocation_size" => bytes,
        "flags" => flags,
    },
    perfetto_memory: |_| None,
};

static GRAPH_LAUNCH: Layout = Layout {
    csv: columns! { GraphLaunch;
        "Kind" => domain,
        "Agent_Id" => agent,
        "Queue_Id" => queue_id,
        "Thread_Id" => thread_id,
        "Graph_Exec_Id" => graph_exec_id,
        "Kernel_Dispatch_Count" => kernel_dispatch_count,
        "Correlation_Id" => correlation_id,
        "Start_Timestamp" => start,
        "End_Timestamp" => end,
    },
    json: columns! { GraphLaunch;
        "size" => 96,
        "agent_id" => agent,
        "queue_id" => queue_id,
        "graph_exec_id.handle" => graph_exec_id,
        "kernel_dispatch_count" => kernel_dispatch_count,
    },
    parquet_table: "graph_launches",
    rocpd_table: "graph_launch",
    rocpd: columns! { GraphLaunch;
        "agent_id" => agent,
        "queue_id" => queue_id,
        "graph_exec_id" => graph_exec_id,
        "kernel_dispatch_count" => kernel_dispatch_count,
    },
    track: columns! { GraphLaunch; "Graph launches" => { |_| Absent } },
    has_stream_track: false,
    perfetto_launch: None,
    perfetto_arguments: columns! { GraphLaunch;
        "agent" => agent,
        "graph_exec_id" => graph_exec_id,
        "kernel_dispatch_count" => kernel_dispatch_count,
    },
    perfetto_memory: |_| None,
};
