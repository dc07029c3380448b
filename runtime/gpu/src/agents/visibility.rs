//! Which GPUs the environment lets ROCr and HIP see, by the rules of each.

use std::env;

use roctap_generated::rocprofiler_sdk::types::*;

use super::Agent;

const ROCR: u32 = 0b0001;
/// ROCr, HIP, RCCL and rocDecode. The last two see what HIP sees.
const EVERYONE: u32 = 0b1111;

/// Sets the visibility of all the driver's agents.
pub fn apply_rocrs_filter(agents: &mut [Agent]) {
    let gpus = gpus(agents);
    let shown = match env::var("ROCR_VISIBLE_DEVICES") {
        Ok(list) => select_for_rocr(&list, &gpus),
        Err(_) => gpus,
    };
    show(agents, &shown);
}

/// Sets the visibility of the last agent, which ROCr itself has shown.
pub fn show_last(agents: &mut [Agent]) {
    let (shown, last) = (gpus(agents), agents.len().saturating_sub(1));
    let mut updated = agents.to_vec();
    show(&mut updated, &shown);
    agents[last..].copy_from_slice(&updated[last..]);
}

#[derive(Clone, Debug, PartialEq)]
struct Gpu {
    position: usize,
    /// Such as `GPU-0ab0c0ffee000001`.
    uuid: Option<String>,
}

fn gpus(agents: &[Agent]) -> Vec<Gpu> {
    let gpu = |(position, agent): (usize, &Agent)| {
        let id = u128::from_le_bytes(agent.uuid.bytes);
        let uuid = (id != 0).then(|| format!("GPU-{id:016x}"));
        (agent.r#type == ROCPROFILER_AGENT_TYPE_GPU).then_some(Gpu { position, uuid })
    };
    agents.iter().enumerate().filter_map(gpu).collect()
}

/// `shown` are the GPUs that ROCr shows, in its order, by which HIP numbers them.
fn show(agents: &mut [Agent], shown: &[Gpu]) {
    let for_hip = ["HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"];
    let for_hip = match for_hip.into_iter().find_map(|name| env::var(name).ok()) {
        Some(list) => select_for_hip(&list, shown),
        None => shown.to_vec(),
    };
    for (position, agent) in agents.iter_mut().enumerate() {
        let is_in = |gpus: &[Gpu]| gpus.iter().any(|gpu| gpu.position == position);
        let is_cpu = agent.r#type == ROCPROFILER_AGENT_TYPE_CPU;
        agent.runtime_visibility.bits_at_0 = if is_cpu || is_in(&for_hip) {
            EVERYONE
        } else if is_in(shown) {
            ROCR
        } else {
            0
        };
    }
}

/// An entry is a number, or the start of one UUID. Any other entry, or a repeat, ends the list.
fn select_for_rocr(list: &str, gpus: &[Gpu]) -> Vec<Gpu> {
    let named = |entry: &str| {
        let entry = entry.trim().to_ascii_lowercase();
        let Some(digits) = entry.strip_prefix("gpu-").filter(|it| !it.is_empty()) else {
            return gpus.get(entry.parse::<usize>().ok()?);
        };
        let start = format!("GPU-{digits}");
        let mut matches = gpus
            .iter()
            .filter(|gpu| gpu.uuid.as_ref().is_some_and(|it| it.starts_with(&start)));
        matches.next().filter(|_| matches.next().is_none())
    };
    let mut selected = Vec::new();
    for gpu in list.split(',').map_while(named) {
        if selected.contains(gpu) {
            break;
        }
        selected.push(gpu.clone());
    }
    selected
}

/// An entry is a number, or the start of a UUID, of which the first counts. Any other entry ends
/// the list.
fn select_for_hip(list: &str, gpus: &[Gpu]) -> Vec<Gpu> {
    let named = |entry: &str| {
        let is_named = |(number, gpu): &(usize, &Gpu)| {
            let by_uuid = |uuid: &String| entry.starts_with("GPU-") && uuid.starts_with(entry);
            entry == number.to_string() || gpu.uuid.as_ref().is_some_and(by_uuid)
        };
        Some(gpus.iter().enumerate().find(is_named)?.1.clone())
    };
    list.split(',').map_while(named).collect()
}
