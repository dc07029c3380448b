//! GPU activity: the events of `api-defs/gpu`, joined into kernels, copies and allocations.

mod join;
mod names;

use std::fmt;
use std::rc::Rc;

use roctap_reader::{Call, Stream};
use serde_json::Value;

pub use join::Join;
pub use names::KernelName;

use crate::text::printable;

/// Whether this is one of the events that [`Join`] takes. They are no calls of the program's.
#[inline]
pub fn is_event(call: &Call) -> bool {
    call.table().api == "gpu"
}

pub enum Activity<'t> {
    Agent(Rc<Agent>),
    CodeObject(CodeObject),
    Kernel(Rc<Kernel>),
    /// Work begins. It comes again as `Work`, unless ROCr refuses it.
    Launch(Work<'t>),
    Work(Work<'t>),
    Refused(Work<'t>),
}

#[derive(Default)]
pub struct Agent {
    /// The logical node number, by which rocprofv3 names it.
    pub node: u64,
    /// The fields of its `rocprofiler_agent_v0_t`.
    pub properties: Value,
}

impl fmt::Display for Agent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Agent {}", self.node)
    }
}

impl Agent {
    pub fn kind(&self) -> &'static str {
        match self.properties["type"].as_u64() {
            Some(1) => "CPU",
            Some(2) => "GPU",
            _ => "UNK",
        }
    }

    pub fn text(&self, property: &str) -> &str {
        self.properties[property].as_str().unwrap_or_default()
    }
}

pub struct CodeObject {
    pub id: u64,
    pub agent: Rc<Agent>,
    /// The fields of its load event.
    pub properties: Value,
}

#[derive(Default)]
pub struct Kernel {
    /// 0 if its code object is not known.
    pub id: u64,
    pub name: KernelName,
    pub group_segment_size: u64,
    /// Vector, accumulation and scalar.
    pub registers: [u64; 3],
    /// The fields of its symbol event.
    pub properties: Value,
}

/// A kernel, a copy, an allocation or a free.
#[derive(Clone)]
pub struct Work<'t> {
    /// The ID of the event that began it: unique in its process.
    pub id: u64,
    pub cause: Cause<'t>,
    pub stream_id: u64,
    /// Both are the cause's time until the work is finished.
    pub start: u64,
    pub end: u64,
    pub is_finished: bool,
    pub detail: Detail,
}

#[derive(Clone, Copy)]
pub struct Cause<'t> {
    pub thread: &'t Stream,
    /// Of the innermost traced call or range. Without one, the work has an ID to itself.
    pub correlation_id: u64,
    pub time: u64,
    /// How many calls and scopes were open.
    pub depth: usize,
}

#[derive(Clone)]
pub enum Detail {
    Dispatch(Dispatch),
    Copy(MemoryCopy),
    Allocation(Allocation),
}

#[derive(Clone)]
pub struct Dispatch {
    pub id: u64,
    pub kernel: Rc<Kernel>,
    pub agent: Rc<Agent>,
    pub queue_id: u64,
    pub private_segment_size: u64,
    pub group_segment_size: u64,
    pub workgroup: [u64; 3],
    pub grid: [u64; 3],
}

#[derive(Clone)]
pub struct MemoryCopy {
    /// A position in [`COPY_OPERATIONS`].
    pub direction: usize,
    pub source_agent: Rc<Agent>,
    pub destination_agent: Rc<Agent>,
    pub source: u64,
    pub destination: u64,
    pub bytes: u64,
}

#[derive(Clone)]
pub struct Allocation {
    /// A position in [`ALLOCATION_OPERATIONS`].
    pub operation: usize,
    pub agent: Option<Rc<Agent>>,
    pub address: u64,
    pub bytes: u64,
}

impl Allocation {
    pub fn is_free(&self) -> bool {
        self.operation >= 3
    }

    pub fn is_virtual(&self) -> bool {
        self.operation.is_multiple_of(2)
    }
}

// The SDK's names for the operations, by their numbers.
const DISPATCH_OPERATIONS: &[&str] = &[
    "KERNEL_DISPATCH_NONE",
    "KERNEL_DISPATCH_ENQUEUE",
    "KERNEL_DISPATCH_COMPLETE",
];
const COPY_OPERATIONS: &[&str] = &[
    "MEMORY_COPY_NONE",
    "MEMORY_COPY_HOST_TO_HOST",
    "MEMORY_COPY_HOST_TO_DEVICE",
    "MEMORY_COPY_DEVICE_TO_HOST",
    "MEMORY_COPY_DEVICE_TO_DEVICE",
];
const ALLOCATION_OPERATIONS: &[&str] = &[
    "MEMORY_ALLOCATION_NONE",
    "MEMORY_ALLOCATION_ALLOCATE",
    "MEMORY_ALLOCATION_VMEM_ALLOCATE",
    "MEMORY_ALLOCATION_FREE",
    "MEMORY_ALLOCATION_VMEM_FREE",
];

/// One of the three kinds of [`Work`].
pub struct Domain {
    pub name: &'static str,
    /// As [`Label::family`](crate::entry::Label::family).
    pub family: &'static str,
    pub operations: &'static [&'static str],
}

pub const DOMAINS: [Domain; 3] = [
    Domain {
        name: "KERNEL_DISPATCH",
        family: "kernel_dispatch",
        operations: DISPATCH_OPERATIONS,
    },
    Domain {
        name: "MEMORY_COPY",
        family: "memory_copy",
        operations: COPY_OPERATIONS,
    },
    Domain {
        name: "MEMORY_ALLOCATION",
        family: "memory_allocation",
        operations: ALLOCATION_OPERATIONS,
    },
];

impl Domain {
    /// Its number in `rocprofiler_buffer_tracing_kind_t`.
    pub fn kind(&self) -> usize {
        crate::entry::KINDS
            .iter()
            .position(|kind| *kind == self.name)
            .unwrap_or(0)
    }
}

/// What the names of a family's CSV files begin with.
pub fn file_stem(family: &str) -> &str {
    family.strip_suffix("_dispatch").unwrap_or(family)
}

impl Work<'_> {
    pub fn domain(&self) -> &'static Domain {
        match self.detail {
            Detail::Dispatch(_) => &DOMAINS[0],
            Detail::Copy(_) => &DOMAINS[1],
            Detail::Allocation(_) => &DOMAINS[2],
        }
    }

    pub fn operation(&self) -> usize {
        match &self.detail {
            Detail::Dispatch(_) => DISPATCH_OPERATIONS.len() - 1,
            Detail::Copy(copy) => copy.direction,
            Detail::Allocation(allocation) => allocation.operation,
        }
    }

    pub fn name(&self) -> &str {
        match &self.detail {
            Detail::Dispatch(dispatch) => &dispatch.kernel.name.demangled,
            _ => self
                .domain()
                .operations
                .get(self.operation())
                .unwrap_or(&"UNKNOWN"),
        }
    }

    pub fn duration(&self) -> u64 {
        self.end - self.start
    }

    pub fn unusual_ending(&self) -> Option<&'static str> {
        (!self.is_finished).then_some("unfinished")
    }
}

/// Safe for a terminal.
impl fmt::Display for Work<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.detail {
            Detail::Dispatch(Dispatch {
                id,
                agent,
                queue_id,
                grid,
                workgroup,
                ..
            }) => write!(
                out,
                "kernel {} dispatch={id} agent={} queue={queue_id} grid={grid:?} workgroup={workgroup:?}",
                printable(self.name()),
                agent.node
            )?,
            Detail::Copy(copy) => write!(
                out,
                "{} bytes={} from={:#x} to={:#x}",
                self.name(),
                copy.bytes,
                copy.source,
                copy.destination
            )?,
            Detail::Allocation(Allocation { address, bytes, .. }) => {
                write!(out, "{} bytes={bytes} address={address:#x}", self.name())?;
            }
        }
        write!(out, " stream={}", self.stream_id)
    }
}
