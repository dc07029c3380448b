//! Agents as the kernel driver describes them.

use roctap_generated::rocprofiler_sdk::types::*;

use super::topology::{self, NODES, Properties};
use super::{Agent, drm, keep};

/// ROCr fixes these limits; the driver does not state them.
const WORKGROUP_LIMIT: u32 = 1024;
const GRID_LIMIT: rocprofiler_dim3_t = rocprofiler_dim3_t {
    x: i32::MAX as u32,
    y: u16::MAX as u32,
    z: u16::MAX as u32,
};

/// Copies each named property into the field of that name.
macro_rules! copy {
    ($properties:expr => $record:ident: $($field:ident)*) => {
        $($record.$field = $properties.get(stringify!($field));)*
    };
}

/// The nodes that the process can use, in the order in which libhsakmt numbers them for ROCr.
pub fn read_all() -> Vec<Agent> {
    let mut agents = Vec::new();
    for node in 0.. {
        let folder = format!("{NODES}/{node}");
        let Some(gpu_id) = topology::read(&format!("{folder}/gpu_id")) else {
            break;
        };
        let gpu_id = gpu_id.trim().parse().unwrap_or(0);
        let properties = Properties::of(&folder);
        // A container hides a GPU's properties, or only its render node.
        if properties.is_empty()
            || gpu_id != 0 && drm::is_hidden(properties.get("drm_render_minor"))
        {
            continue;
        }
        agents.push(Agent {
            gpu_id,
            node_id: node,
            ..read_node(&folder, &properties)
        });
    }
    agents
}

fn read_node(folder: &str, properties: &Properties) -> Agent {
    let mut agent = Agent::default();
    copy!(properties => agent:
        cpu_cores_count simd_count mem_banks_count caches_count io_links_count cpu_core_id_base
        simd_id_base max_waves_per_simd lds_size_in_kb gds_size_in_kb num_gws wave_front_size
        array_count simd_arrays_per_engine cu_per_simd_array simd_per_cu max_slots_scratch_cu
        gfx_target_version vendor_id device_id location_id domain drm_render_minor hive_id
        num_sdma_engines num_sdma_xgmi_engines num_sdma_queues_per_engine num_cp_queues
        max_engine_clk_ccompute);
    let compute_units = agent.simd_count.checked_div(agent.simd_per_cu).unwrap_or(0);
    agent.num_xcc = properties.get::<u32>("num_xcc").max(1);
    agent.max_waves_per_cu = agent.simd_per_cu.saturating_mul(agent.max_waves_per_simd);
    agent.num_shader_banks = agent
        .array_count
        .checked_div(agent.simd_arrays_per_engine)
        .unwrap_or(0);
    agent.cu_per_engine = compute_units
        .checked_div(agent.num_shader_banks)
        .unwrap_or(0);
    agent.model_name = keep(
        topology::read(&format!("{folder}/name"))
            .unwrap_or_default()
            .trim(),
    );
    (agent.name, agent.vendor_name, agent.product_name) = (keep(""), keep(""), keep(""));
    if agent.cpu_cores_count > 0 {
        let (name, family) = topology::processor(agent.cpu_core_id_base).unwrap_or_default();
        agent.r#type = ROCPROFILER_AGENT_TYPE_CPU;
        agent.cu_count = agent.cpu_cores_count;
        agent.family_id = family;
        (agent.name, agent.vendor_name, agent.product_name) =
            (keep(&name), keep("CPU"), keep(&name));
    } else if agent.simd_count > 0 {
        agent.cu_count = compute_units;
        describe_gpu(&mut agent, properties);
    }
    agent.mem_banks = list(folder, "mem_banks", agent.mem_banks_count, memory_bank);
    agent.caches = list(folder, "caches", agent.caches_count, cache);
    agent.io_links = list(folder, "io_links", agent.io_links_count, link);
    agent
}

fn describe_gpu(agent: &mut Agent, properties: &Properties) {
    const MICROCODE_VERSION: u32 = 0x3ff;
    agent.r#type = ROCPROFILER_AGENT_TYPE_GPU;
    copy!(properties => agent: max_engine_clk_fcompute local_mem_size);
    agent.capability.Value = properties.get("capability");
    agent.fw_version.Value = properties.get::<u32>("fw_version") & MICROCODE_VERSION;
    agent.sdma_fw_version.Value = properties.get::<u32>("sdma_fw_version") & MICROCODE_VERSION;
    agent.uuid.bytes = u128::from(properties.get::<u64>("unique_id")).to_le_bytes();
    set_launch_limits(agent);

    let target = agent.gfx_target_version;
    let (product, family) = drm::describe(agent.drm_render_minor).unwrap_or_default();
    agent.name = keep(&format!(
        "gfx{}{}{:x}",
        target / 10_000 % 100,
        target / 100 % 100,
        target % 100
    ));
    agent.vendor_name = keep("AMD");
    agent.product_name = keep(product.as_deref().unwrap_or("unknown"));
    agent.family_id = family;
}

pub fn set_launch_limits(agent: &mut Agent) {
    agent.workgroup_max_size = WORKGROUP_LIMIT;
    agent.workgroup_max_dim = rocprofiler_dim3_t {
        x: WORKGROUP_LIMIT,
        y: WORKGROUP_LIMIT,
        z: WORKGROUP_LIMIT,
    };
    agent.grid_max_size = u32::MAX;
    agent.grid_max_dim = GRID_LIMIT;
}

fn memory_bank(properties: Properties) -> rocprofiler_agent_mem_bank_t {
    let mut bank = rocprofiler_agent_mem_bank_t::default();
    copy!(properties => bank: size_in_bytes width mem_clk_max);
    bank.heap_type = properties.get("heap_type");
    bank.flags.MemoryProperty = properties.get("flags");
    bank
}

fn cache(properties: Properties) -> rocprofiler_agent_cache_t {
    let mut cache = rocprofiler_agent_cache_t::default();
    copy!(properties => cache:
        processor_id_low level size cache_line_size cache_lines_per_tag association latency);
    cache.r#type.Value = properties.get("type");
    cache
}

fn link(properties: Properties) -> rocprofiler_agent_io_link_t {
    let mut link = rocprofiler_agent_io_link_t::default();
    copy!(properties => link:
        version_major version_minor node_from node_to weight min_latency max_latency
        min_bandwidth max_bandwidth recommended_transfer_size);
    link.r#type = properties.get("type");
    link.flags.LinkProperty = properties.get("flags");
    link
}

fn list<T>(folder: &str, name: &str, count: u32, read: fn(Properties) -> T) -> *const T {
    if count == 0 {
        return core::ptr::null();
    }
    let items = (0..count).map(|at| read(Properties::of(&format!("{folder}/{name}/{at}"))));
    items.collect::<Vec<_>>().leak().as_ptr()
}
