//! What the layer reports.

use std::ffi::CString;

use roctap_generated::gpu::types::*;
use roctap_generated::hsa::types::hsa_agent_t;

#[derive(Clone, Copy)]
pub struct Agent {
    pub handle: hsa_agent_t,
    /// Its position in [`agents::all`](crate::agents::all).
    pub node: u32,
    pub is_gpu: bool,
}

/// Nanoseconds of `CLOCK_BOOTTIME`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Times {
    pub start: u64,
    pub end: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Completed(Times),
    /// It went to the GPU, but has no valid times.
    Untimed,
    /// Its queue, its signal or the runtime was destroyed first.
    Abandoned,
    /// ROCr refused to start it.
    Refused,
}

/// All IDs count from 1 in a process.
#[derive(Clone, Copy)]
pub struct Dispatch {
    /// Those of one thread in one queue rise in the order of their launches.
    pub id: u64,
    pub agent: Agent,
    pub queue_id: u64,
    /// The packet's index in its queue.
    pub slot: u64,
    pub stream_id: u64,
    /// 0 for a kernel of no known code object.
    pub kernel_id: u64,
    pub private_segment_size: u32,
    pub group_segment_size: u32,
    pub workgroup: [u32; 3],
    /// In work-items.
    pub grid: [u32; 3],
    /// What it copies, if it is one of HIP's copy kernels and those are wanted.
    pub copy: Option<MemoryCopy>,
}

#[derive(Clone, Copy)]
pub struct MemoryCopy {
    pub stream_id: u64,
    pub source_agent: Agent,
    pub destination_agent: Agent,
    pub source: u64,
    pub destination: u64,
    pub bytes: u64,
}

impl MemoryCopy {
    pub fn direction(&self) -> roctap_copy_direction_t {
        match (self.source_agent.is_gpu, self.destination_agent.is_gpu) {
            (false, false) => ROCTAP_COPY_HOST_TO_HOST,
            (false, true) => ROCTAP_COPY_HOST_TO_DEVICE,
            (true, false) => ROCTAP_COPY_DEVICE_TO_HOST,
            (true, true) => ROCTAP_COPY_DEVICE_TO_DEVICE,
        }
    }

    /// The same, with these agents where they are given.
    pub(crate) fn between(self, source: Option<Agent>, destination: Option<Agent>) -> Self {
        Self {
            source_agent: source.unwrap_or(self.source_agent),
            destination_agent: destination.unwrap_or(self.destination_agent),
            ..self
        }
    }
}

/// A free has the agent and the size of its allocation, if that was seen.
#[derive(Clone, Copy)]
pub struct Allocation {
    pub operation: roctap_allocation_operation_t,
    pub stream_id: u64,
    pub agent: Option<Agent>,
    /// The handle, for virtual memory.
    pub address: u64,
    pub bytes: u64,
}

pub struct CodeObject {
    pub id: u64,
    pub agent: Agent,
    pub uri: CString,
    pub load_base: u64,
    pub load_size: u64,
    pub load_delta: i64,
    pub storage: Storage,
    pub kernels: Vec<KernelSymbol>,
}

#[derive(Clone, Copy)]
pub enum Storage {
    None,
    File(i32),
    Memory { base: u64, size: u64 },
}

pub struct KernelSymbol {
    pub id: u64,
    /// Mangled, and with its `.kd`.
    pub name: CString,
    pub kernel_object: u64,
    pub kernarg_segment_size: u32,
    pub kernarg_segment_alignment: u32,
    pub group_segment_size: u32,
    pub private_segment_size: u32,
    pub registers: Registers,
    /// From `kernel_object` to the first instruction.
    pub entry_offset: i64,
}

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Eq)]
pub struct Registers {
    pub scalar: u32,
    pub vector: u32,
    pub accumulation: u32,
}

#[derive(Clone, Copy)]
pub struct Stream {
    pub id: u64,
    /// Its `hipStream_t`.
    pub handle: usize,
}

#[derive(Clone, Copy)]
pub enum Change {
    Created,
    Destroyed,
}

/// One of HIP's executable graphs.
#[derive(Clone, Copy)]
pub struct Graph {
    /// Counts from 1 in a process.
    pub id: u64,
    pub handle: usize,
}

/// A change to a queue's scratch memory. The operation and the flags have the SDK's numbers.
#[derive(Clone, Copy)]
pub struct Scratch {
    pub operation: u32,
    pub agent: Agent,
    pub queue_id: u64,
    pub flags: u32,
    /// Only an allocation has any.
    pub bytes: u64,
}
