//! GPU activity under the names of the SDK's records.

use std::io;

use serde_json::{Value, json};

use super::Json;
use crate::gpu::{Activity, Agent, Detail, Work};

impl Json {
    pub(super) fn add_activity(&mut self, activity: &Activity) -> io::Result<()> {
        let gathered = &mut self.process;
        let (array, element) = match activity {
            Activity::Agent(agent) => {
                let mut element = agent.properties.clone();
                let is_gpu = agent.kind() == "GPU";
                element["gpu_index"] = if is_gpu {
                    element["logical_node_type_id"].clone()
                } else {
                    json!(-1)
                };
                (gathered.lists.entry("agents").or_default(), element)
            }
            Activity::CodeObject(code_object) => {
                let mut element = code_object.properties.clone();
                element["agent_id"] = agent_id(Some(&code_object.agent));
                (gathered.lists.entry("code_objects").or_default(), element)
            }
            Activity::Kernel(kernel) => {
                let symbols = gathered.lists.entry("kernel_symbols").or_default();
                // Scripts index these with a kernel's ID, so the first stands for an unknown kernel.
                if symbols.0.is_none() {
                    symbols.push(&self.stem, &symbol(&Default::default()))?;
                }
                (symbols, symbol(kernel))
            }
            Activity::Work(work) => {
                gathered.tally.add_work(work);
                gathered.end = gathered.end.max(work.end);
                (
                    gathered
                        .records
                        .entry(work.domain().family.to_owned())
                        .or_default(),
                    record(work),
                )
            }
            Activity::Launch(_) | Activity::Refused(_) => return Ok(()),
        };
        array.push(&self.stem, &element)
    }
}

fn handle(handle: u64) -> Value {
    json!({"handle": handle})
}

fn agent_id(agent: Option<&Agent>) -> Value {
    handle(
        agent
            .and_then(|agent| agent.properties["id"]["handle"].as_u64())
            .unwrap_or(0),
    )
}

fn symbol(kernel: &crate::gpu::Kernel) -> Value {
    let mut element = kernel.properties.clone();
    let entry_offset = element["kernel_code_entry_byte_offset"]
        .as_i64()
        .unwrap_or(0);
    let address = element["kernel_object"]
        .as_u64()
        .unwrap_or(0)
        .wrapping_add_signed(entry_offset);
    element["kernel_id"] = kernel.id.into();
    element["kernel_address"] = handle(address);
    element["formatted_kernel_name"] = kernel.name.demangled.as_str().into();
    element["demangled_kernel_name"] = kernel.name.demangled.as_str().into();
    element["truncated_kernel_name"] = kernel.name.truncated.as_str().into();
    element
}

/// Each `size` is that of the SDK's struct.
fn record(work: &Work) -> Value {
    let dimensions = |[x, y, z]: [u64; 3]| json!({"x": x, "y": y, "z": z});
    let mut record = match &work.detail {
        Detail::Dispatch(dispatch) => json!({
            "size": 184,
            "dispatch_info": {
                "size": 72,
                "agent_id": agent_id(Some(&dispatch.agent)),
                "queue_id": handle(dispatch.queue_id),
                "kernel_id": dispatch.kernel.id,
                "dispatch_id": dispatch.id,
                "private_segment_size": dispatch.private_segment_size,
                "group_segment_size": dispatch.group_segment_size,
                "workgroup_size": dimensions(dispatch.workgroup),
                "grid_size": dimensions(dispatch.grid),
            },
        }),
        Detail::Copy(copy) => json!({
            "size": 96,
            "dst_agent_id": agent_id(Some(&copy.destination_agent)),
            "src_agent_id": agent_id(Some(&copy.source_agent)),
            "bytes": copy.bytes,
        }),
        Detail::Allocation(allocation) => json!({
            "size": 88,
            "agent_id": agent_id(allocation.agent.as_deref()),
            "address": format!("{:#018x}", allocation.address),
            "allocation_size": allocation.bytes,
        }),
    };
    record["kind"] = work.domain().kind().into();
    record["operation"] = work.operation().into();
    record["thread_id"] = work.cause.thread.thread_id.into();
    record["correlation_id"] = json!({"internal": work.cause.correlation_id, "external": 0});
    record["start_timestamp"] = work.start.into();
    record["end_timestamp"] = work.end.into();
    record["stream_id"] = handle(work.stream_id);
    if let Some(ending) = work.unusual_ending() {
        record["ending"] = ending.into();
    }
    record
}
