//! Code objects, kernels and their host functions as rocprofv3 describes them in JSON.
//! Each `size` is that of the SDK's struct. Where a value is not known, a zero or an empty text
//! stands in, because readers expect every key.

use roctap_model::gpu::{Agent, CodeObject, Kernel};
use serde_json::{Value, json};

pub fn handle_of(agent: Agent) -> u64 {
    agent.properties["id"]["handle"].as_u64().unwrap_or(0)
}

/// Without one, the placeholder for an ID that has none.
pub fn code_object(code_object: Option<&CodeObject>) -> Value {
    let numbers =
        "code_object_id load_base load_size load_delta storage_type memory_base memory_size";
    let mut element = with_defaults(
        code_object.map_or(&Value::Null, |it| &it.properties),
        numbers,
        "uri",
    );
    element["size"] = code_object.map_or(0, |_| 88).into();
    element["agent_id"] = json!({"handle": code_object.map_or(0, |it| handle_of(it.agent))});
    element
}

pub fn symbol(kernel: &Kernel) -> Value {
    let numbers = "kernel_id code_object_id kernel_object kernarg_segment_size kernarg_segment_alignment \
        group_segment_size private_segment_size sgpr_count arch_vgpr_count accum_vgpr_count \
        kernel_code_entry_byte_offset";
    let mut element = with_defaults(&kernel.properties, numbers, "kernel_name");
    let entry_offset = element["kernel_code_entry_byte_offset"]
        .as_i64()
        .unwrap_or(0);
    let descriptor = element["kernel_object"].as_u64().unwrap_or(0);
    element["size"] = if kernel.id == 0 { 0 } else { 88 }.into();
    element["kernel_address"] = json!({"handle": descriptor.wrapping_add_signed(entry_offset)});
    element["formatted_kernel_name"] = kernel.formatted_name().into();
    element["demangled_kernel_name"] = kernel.name().demangled().into();
    element["truncated_kernel_name"] = kernel.name().truncated().into();
    element
}

/// The address of the function through which the host launches it, if HIP was told of one.
pub fn host_address(kernel: &Kernel) -> Option<u64> {
    kernel.properties["host_function"]
        .as_u64()
        .filter(|&address| address != 0)
}

pub fn host_function(id: u64, kernel: &Kernel) -> Value {
    let (name, zero) = (kernel.name(), json!({"x": 0, "y": 0, "z": 0}));
    json!({
        "size": if id == 0 { 0 } else { 112 },
        "host_function_id": id,
        "kernel_id": kernel.id,
        "code_object_id": kernel.properties["code_object_id"].as_u64().unwrap_or(0),
        "host_function": {"handle": host_address(kernel).unwrap_or(0)},
        "modules": {"handle": 0},
        "device_function": name.symbol(),
        "thread_limit": 0,
        "thread_ids": zero,
        "block_ids": zero,
        "block_dims": zero,
        "grid_dims": zero,
        "workgroup_size": 0,
        "formatted_host_function_name": kernel.formatted_name(),
        "demangled_host_function_name": name.demangled(),
        "truncated_host_function_name": name.truncated(),
    })
}

fn with_defaults(properties: &Value, numbers: &str, text: &str) -> Value {
    let mut members = properties.as_object().cloned().unwrap_or_default();
    for key in numbers.split(' ') {
        members.entry(key).or_insert(0.into());
    }
    members.entry(text).or_insert("".into());
    members.into()
}
