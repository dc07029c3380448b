//! The one description of each kind of GPU work. The rest of the model has no code for any kind,
//! but for finding the cause of a kernel from its slot in a queue.

/// Declares the kinds and their descriptions together, so that none can be left out of a list.
macro_rules! kinds {
    ($($kind:ident => $description:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Kind { $($kind),* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            #[inline]
            pub const fn description(self) -> &'static Description {
                match self { $(Self::$kind => &$description),* }
            }
        }
    };
}

kinds! {
    Kernel => KERNEL,
    Copy => COPY,
    Allocation => ALLOCATION,
    Scratch => SCRATCH,
    GraphLaunch => GRAPH_LAUNCH,
}

const KERNEL: Description = Description {
    domain: "KERNEL_DISPATCH",
    family: "kernel_dispatch",
    file_stem: "kernel",
    operations: &[
        "KERNEL_DISPATCH_NONE",
        "KERNEL_DISPATCH_ENQUEUE",
        "KERNEL_DISPATCH_COMPLETE",
    ],
    naming: Naming::ByKernel {
        field: "kernel_id",
        operation: 2,
    },
    events: Events::Pair {
        begin: &["gpu_kernel_launch", "gpu_short_kernel_launch"],
        end: &["gpu_kernel_end", "gpu_short_kernel_end"],
        id: "dispatch_id",
    },
    by_kernel: None,
    fields: &[
        shown("dispatch_id", FieldType::Number, "dispatch"),
        shown("agent", FieldType::Agent, "agent"),
        shown("queue_id", FieldType::Queue, "queue"),
        shown("grid", FieldType::Dimensions, "grid"),
        shown("workgroup", FieldType::Dimensions, "workgroup"),
        shown("stream_id", FieldType::Stream, "stream"),
        stored("kernel_id", FieldType::Kernel),
        stored("private_segment_size", FieldType::Number),
        stored("group_segment_size", FieldType::Number),
    ],
};

const COPY: Description = Description {
    domain: "MEMORY_COPY",
    family: "memory_copy",
    file_stem: "memory_copy",
    operations: &[
        "MEMORY_COPY_NONE",
        "MEMORY_COPY_HOST_TO_HOST",
        "MEMORY_COPY_HOST_TO_DEVICE",
        "MEMORY_COPY_DEVICE_TO_HOST",
        "MEMORY_COPY_DEVICE_TO_DEVICE",
    ],
    naming: Naming::ByOperation { field: "direction" },
    events: Events::Pair {
        begin: &["gpu_copy_start"],
        end: &["gpu_copy_end"],
        id: "copy_id",
    },
    by_kernel: Some("gpu_kernel_copy"),
    fields: &[
        shown("bytes", FieldType::Number, "bytes"),
        shown("source", FieldType::Address, "from"),
        shown("destination", FieldType::Address, "to"),
        shown("stream_id", FieldType::Stream, "stream"),
        stored("source_agent", FieldType::Agent),
        stored("destination_agent", FieldType::Agent),
    ],
};

const ALLOCATION: Description = Description {
    domain: "MEMORY_ALLOCATION",
    family: "memory_allocation",
    file_stem: "memory_allocation",
    operations: &[
        "MEMORY_ALLOCATION_NONE",
        "MEMORY_ALLOCATION_ALLOCATE",
        "MEMORY_ALLOCATION_VMEM_ALLOCATE",
        "MEMORY_ALLOCATION_FREE",
        "MEMORY_ALLOCATION_VMEM_FREE",
    ],
    naming: Naming::ByOperation { field: "operation" },
    events: Events::Single("gpu_allocation"),
    by_kernel: None,
    fields: &[
        shown("bytes", FieldType::Number, "bytes"),
        shown("address", FieldType::Address, "address"),
        shown("stream_id", FieldType::Stream, "stream"),
        stored("agent", FieldType::Agent),
    ],
};

const SCRATCH: Description = Description {
    domain: "SCRATCH_MEMORY",
    family: "scratch_memory",
    file_stem: "scratch_memory",
    operations: &[
        "SCRATCH_MEMORY_NONE",
        "SCRATCH_MEMORY_ALLOC",
        "SCRATCH_MEMORY_FREE",
        "SCRATCH_MEMORY_ASYNC_RECLAIM",
    ],
    naming: Naming::ByOperation { field: "operation" },
    events: Events::Single("gpu_scratch_memory"),
    by_kernel: None,
    fields: &[
        shown("bytes", FieldType::Number, "bytes"),
        shown("agent", FieldType::Agent, "agent"),
        shown("queue_id", FieldType::Queue, "queue"),
        stored("flags", FieldType::Number),
    ],
};

const GRAPH_LAUNCH: Description = Description {
    domain: "HIP_GRAPH",
    family: "hip_graph",
    file_stem: "hip_graph",
    operations: &[
        "HIP_GRAPH_OPERATION_NONE",
        "HIP_GRAPH_OPERATION_EXEC_CREATE",
        "HIP_GRAPH_OPERATION_EXEC_DESTROY",
        "HIP_GRAPH_OPERATION_EXEC_LAUNCH",
    ],
    naming: Naming::ByOperation { field: "operation" },
    events: Events::Single("gpu_graph_launch"),
    by_kernel: None,
    fields: &[
        shown("graph_exec_id", FieldType::Number, "graph"),
        shown("kernel_dispatch_count", FieldType::Number, "kernels"),
        stored("agent", FieldType::Agent),
        stored("queue_id", FieldType::Queue),
    ],
};

pub struct Description {
    /// Its name in `rocprofiler_buffer_tracing_kind_t`.
    pub domain: &'static str,
    /// As in [`Family`](crate::domains::Family).
    pub family: &'static str,
    pub file_stem: &'static str,
    /// The SDK's names for its operations, by their numbers.
    pub operations: &'static [&'static str],
    pub(crate) naming: Naming,
    pub(crate) events: Events,
    /// The event that begins such work when a kernel performs it. It has the same fields, and the
    /// kernel's ID. The work takes that kernel's cause and times.
    pub(crate) by_kernel: Option<&'static str>,
    pub(crate) fields: &'static [StoredField],
}

impl Description {
    pub(crate) const fn has_event(&self, name: &str) -> bool {
        let is_own = match self.events {
            Events::Single(event) => event.eq_ignore_ascii_case(name),
            Events::Pair { begin, end, .. } => is_among(name, begin) || is_among(name, end),
        };
        is_own || matches!(self.by_kernel, Some(event) if event.eq_ignore_ascii_case(name))
    }
}

pub(crate) const fn is_among(name: &str, names: &[&str]) -> bool {
    match names {
        [first, later @ ..] => first.eq_ignore_ascii_case(name) || is_among(name, later),
        [] => false,
    }
}

/// Where work gets its name and its operation.
pub(crate) enum Naming {
    ByOperation { field: &'static str },
    ByKernel { field: &'static str, operation: u64 },
}

pub(crate) enum Events {
    /// One event tells of finished work, with its `start` and `end`.
    Single(&'static str),
    /// Each of `begin` has the fields. Each of `end` has the same `id` and `start`, and then `outcome`
    /// and `end`, or the `duration` of work that has completed.
    Pair {
        begin: &'static [&'static str],
        end: &'static [&'static str],
        id: &'static str,
    },
}

/// A parameter of the event that begins the work.
pub(crate) struct StoredField {
    pub name: &'static str,
    pub field_type: FieldType,
    /// Its name where the work is shown in one line, if it is shown there.
    pub shown_as: Option<&'static str>,
}

const fn stored(name: &'static str, field_type: FieldType) -> StoredField {
    assert!(
        !matches!(field_type, FieldType::Text),
        "the join keeps no text of an event"
    );
    StoredField {
        name,
        field_type,
        shown_as: None,
    }
}

const fn shown(name: &'static str, field_type: FieldType, shown_as: &'static str) -> StoredField {
    StoredField {
        shown_as: Some(shown_as),
        ..stored(name, field_type)
    }
}

/// What a field stands for. A format decides how to show each type, and not each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    Number,
    Address,
    Text,
    /// Stored as a logical node number, or as -1 if it is not known.
    Agent,
    Kernel,
    Queue,
    Stream,
    /// Stored as the three parameters `NAME_x`, `NAME_y` and `NAME_z`.
    Dimensions,
}
