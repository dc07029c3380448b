//! What is known of a trace once it has been read. Times are nanoseconds.

use std::collections::BTreeMap;

use roctap_model::Statistics;
use rustc_hash::FxHashMap;

use super::lines::{LeadingLine, LineId, Lines};
use super::ranges::{GroupId, RangeGroups};

pub const STRIP_CELLS: usize = 40;
/// A copy of fewer bytes takes about as long as an empty one.
pub const TINY_COPY: u64 = 16 << 10;

#[derive(Default)]
pub struct Profile {
    /// From the start of the first process to the end of the last.
    pub span: u64,
    /// A GPU that two processes use is here twice, each time with one's work.
    pub gpus: Vec<Gpu>,
    /// By the index of their label, as are the next two.
    pub kernels: BTreeMap<usize, Kernel>,
    pub copies: BTreeMap<usize, Copies>,
    pub calls: BTreeMap<usize, Calls>,
    pub ranges: RangeGroups,
    pub lines: Lines,
    /// Of all GPUs together.
    pub idle: FxHashMap<(Phase, Cause), Idle>,
    /// By the innermost range around them.
    pub launches: FxHashMap<GroupId, Launches>,
    pub growth: BTreeMap<GroupId, Growth>,
    /// The most that any one process held on one GPU, and in host memory that a GPU can reach.
    pub peak_gpu_bytes: u64,
    pub peak_host_bytes: u64,
}

impl Profile {
    pub fn call_name(&self, call: CallId) -> Option<&str> {
        Some(&self.calls.get(&call.label()?)?.name)
    }

    /// The sum over all kernels and copies.
    pub fn gpu_time(&self) -> u64 {
        let kernels = self.kernels.values().map(|it| it.times.total);
        kernels
            .chain(self.copies.values().map(|it| it.times.total))
            .fold(0, u64::saturating_add)
    }
}

#[derive(Default)]
pub struct Gpu {
    pub name: String,
    /// Tells its process from the others of the trace, if there are any.
    pub owner: String,
    pub rank: Option<u32>,
    pub pid: u32,
    /// Its process's, which is the sum of the next three.
    pub span: u64,
    /// With a kernel running.
    pub busy: u64,
    /// With a copy running, and no kernel.
    pub copying: u64,
    pub idle: u64,
    /// The part of `busy` in which only collectives ran.
    pub only_collectives: u64,
    /// The span without the idle time of start-up and shutdown.
    pub steady: u64,
    /// Whether any kernel ran on it more than once.
    pub has_loop: bool,
    /// For each equal part of the run, the share in which it was not idle.
    pub strip: Vec<f32>,
}

pub struct Kernel {
    pub name: String,
    /// Without namespaces, template arguments and parameters.
    pub truncated: String,
    pub times: Statistics,
}

pub struct Copies {
    pub direction: String,
    pub bytes: u64,
    pub times: Statistics,
}

pub struct Calls {
    pub name: String,
    pub is_openmp: bool,
    /// Of those that the program itself made. OpenMP's scopes have the time without what is inside.
    pub times: Statistics,
}

/// The label of the outermost call that a thread is in, or none.
#[derive(
    Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(transparent)]
pub struct CallId(u32);

impl CallId {
    pub fn of(label: usize) -> Self {
        Self(label as u32 + 1)
    }

    pub fn label(self) -> Option<usize> {
        (self.0 as usize).checked_sub(1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Phase {
    /// Before a kernel's first launch, which may have had to compile or load it.
    StartUp,
    Steady,
    /// After the GPU's last kernel.
    Shutdown,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cause {
    pub reason: Reason,
    pub range: GroupId,
    pub call: CallId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Reason {
    /// The program's own code, or a call that has nothing to do with the others here.
    Host,
    /// The host waited for the GPU, and so had nothing queued.
    Synchronization,
    Copy,
    Allocation,
    /// The host launched work more slowly than the GPU finished it.
    Launching,
    /// The work was launched and could not start, or the host was waiting for another GPU.
    Dependency,
}

#[derive(Clone, Copy, Default)]
pub struct Idle {
    pub time: u64,
    pub gaps: u64,
    pub longest: u64,
    /// That of the call. For the program's own code, it is that of the next call which has a stack.
    pub line: LeadingLine,
}

impl Idle {
    pub fn merge(&mut self, other: Self) {
        self.time = self.time.saturating_add(other.time);
        self.gaps += other.gaps;
        self.longest = self.longest.max(other.longest);
        self.line.merge(other.line);
    }
}

#[derive(Clone, Copy, Default)]
pub struct Launches {
    /// Those that are in no graph.
    pub kernels: u64,
    pub kernel_time: u64,
    pub copies: u64,
    pub tiny_copies: u64,
    pub copy_time: u64,
    pub copy_bytes: u64,
    /// Calls that copy between a GPU and host memory which is not pinned.
    pub pageable_calls: u64,
}

impl Launches {
    pub fn merge(&mut self, other: Self) {
        self.kernels += other.kernels;
        self.kernel_time = self.kernel_time.saturating_add(other.kernel_time);
        self.copies += other.copies;
        self.tiny_copies += other.tiny_copies;
        self.copy_time = self.copy_time.saturating_add(other.copy_time);
        self.copy_bytes = self.copy_bytes.saturating_add(other.copy_bytes);
        self.pageable_calls += other.pageable_calls;
    }
}

/// Of the memory that one group of ranges allocated, in the process where it grew most.
#[derive(Clone)]
pub struct Growth {
    pub bytes: u64,
    pub steps: u64,
    /// Of all that this process held in that kind of memory.
    pub peak_bytes: u64,
    pub is_on_gpu: bool,
    /// The one whose allocations grew most.
    pub line: LineId,
}
