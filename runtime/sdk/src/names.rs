//! The names that tools ask for.

use core::ffi::CStr;
use core::ops::Range;

use roctap_generated::sdk::RUNTIMES;
use roctap_generated::{TableInfo, operation_c_name};

use super::abi::*;

/// Names for the numbers from 0 up.
#[derive(Clone, Copy)]
pub struct Names {
    pub count: u32,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    Enum {
        name: fn(u32) -> Option<&'static CStr>,
        prefix: usize,
    },
    List(&'static [&'static CStr]),
    Table {
        first_index: usize,
    },
}

/// The names of an enum's values below `$last`, without `$prefix`.
macro_rules! enumerated {
    ($last:expr, $prefix:literal) => {
        Names::of_enum($last.0 as u32, $prefix, |number| {
            let mut value = $last;
            value.0 = number as _;
            value.name()
        })
    };
}

pub const STATUSES: Names = enumerated!(ROCPROFILER_STATUS_LAST, "");
pub const CALLBACK_KINDS: Names = enumerated!(
    ROCPROFILER_CALLBACK_TRACING_LAST,
    "ROCPROFILER_CALLBACK_TRACING_"
);
pub const BUFFER_KINDS: Names = enumerated!(
    ROCPROFILER_BUFFER_TRACING_LAST,
    "ROCPROFILER_BUFFER_TRACING_"
);
pub const REQUEST_KINDS: Names = enumerated!(
    ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_LAST,
    "ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_"
);
pub const INSTRUCTION_TYPES: Names = enumerated!(ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_LAST, "");
pub const STALL_REASONS: Names = enumerated!(
    ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_LAST,
    ""
);

impl Names {
    pub(super) const fn of_table(table: &TableInfo) -> Self {
        let first_index = table.operations.start;
        Self {
            count: table.sdk_count,
            source: Source::Table { first_index },
        }
    }

    pub(super) const fn of_list(names: &'static [&'static CStr]) -> Self {
        Self {
            count: names.len() as u32,
            source: Source::List(names),
        }
    }

    const fn of_enum(count: u32, prefix: &str, name: fn(u32) -> Option<&'static CStr>) -> Self {
        Self {
            count,
            source: Source::Enum {
                name,
                prefix: prefix.len(),
            },
        }
    }

    pub fn numbers(&self) -> Range<u32> {
        0..self.count
    }

    pub fn name(&self, number: u32) -> Option<&'static CStr> {
        match self.source {
            _ if number >= self.count => None,
            Source::Enum { name, prefix } => Some(&name(number)?[prefix..]),
            Source::List(names) => names.get(number as usize).copied(),
            Source::Table { first_index } => Some(operation_c_name(first_index + number as usize)),
        }
    }
}

pub fn intercept_table(table: u32) -> Option<&'static CStr> {
    let mut tables = RUNTIMES.iter().flat_map(|runtime| runtime.tables);
    tables
        .find(|known| known.kind == table)
        .map(|known| known.name)
}

#[rustfmt::skip]
pub fn explain(status: rocprofiler_status_t) -> Option<&'static CStr> {
    Some(match status {
        ROCPROFILER_STATUS_SUCCESS => c"The call succeeded",
        ROCPROFILER_STATUS_ERROR => c"The call failed",
        ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_FOUND => c"There is no such context, or it is not started",
        ROCPROFILER_STATUS_ERROR_BUFFER_NOT_FOUND => c"There is no such buffer",
        ROCPROFILER_STATUS_ERROR_KIND_NOT_FOUND => c"There is no such kind",
        ROCPROFILER_STATUS_ERROR_OPERATION_NOT_FOUND => c"The kind has no such operation",
        ROCPROFILER_STATUS_ERROR_THREAD_NOT_FOUND => c"There is no such callback thread",
        ROCPROFILER_STATUS_ERROR_AGENT_NOT_FOUND => c"There is no such agent",
        ROCPROFILER_STATUS_ERROR_COUNTER_NOT_FOUND => c"There is no such counter",
        ROCPROFILER_STATUS_ERROR_CONTEXT_ERROR => c"The context could not be used",
        ROCPROFILER_STATUS_ERROR_CONTEXT_INVALID => c"The context's services do not fit together",
        ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_STARTED => c"The context has not been started",
        ROCPROFILER_STATUS_ERROR_CONTEXT_CONFLICT => c"Another context is in the way",
        ROCPROFILER_STATUS_ERROR_CONTEXT_ID_NOT_ZERO => c"Set the context's handle to 0 before creating it",
        ROCPROFILER_STATUS_ERROR_BUFFER_BUSY => c"The buffer cannot be waited for from this thread",
        ROCPROFILER_STATUS_ERROR_SERVICE_ALREADY_CONFIGURED => c"This has been configured before",
        ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED => c"This is allowed only while tools initialize, or before they are finalized",
        ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED => c"roctap does not provide this",
        ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_ABI => c"The caller's struct is larger than the library's",
        ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT => c"An argument is null or out of range",
        ROCPROFILER_STATUS_ERROR_METRIC_NOT_VALID_FOR_AGENT => c"The agent lacks this metric",
        ROCPROFILER_STATUS_ERROR_FINALIZED => c"The tools have been finalized",
        ROCPROFILER_STATUS_ERROR_HSA_NOT_LOADED => c"This needs ROCr to have started",
        ROCPROFILER_STATUS_ERROR_DIM_NOT_FOUND => c"The counter has no such dimension",
        ROCPROFILER_STATUS_ERROR_PROFILE_COUNTER_NOT_FOUND => c"The profile has no such counter",
        ROCPROFILER_STATUS_ERROR_AST_GENERATION_FAILED => c"The counter's expression cannot be parsed",
        ROCPROFILER_STATUS_ERROR_AST_NOT_FOUND => c"The counter has no expression",
        ROCPROFILER_STATUS_ERROR_AQL_NO_EVENT_COORD => c"The event's coordinates are unknown",
        ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_KERNEL => c"The kernel driver is too old for this",
        ROCPROFILER_STATUS_ERROR_OUT_OF_RESOURCES => c"Memory, threads or handles have run out",
        ROCPROFILER_STATUS_ERROR_PROFILE_NOT_FOUND => c"There is no such profile",
        ROCPROFILER_STATUS_ERROR_AGENT_DISPATCH_CONFLICT => c"Counters cannot be collected by agent and by dispatch at once",
        ROCPROFILER_STATUS_INTERNAL_NO_AGENT_CONTEXT => c"No context collects the agent's counters",
        ROCPROFILER_STATUS_ERROR_SAMPLE_RATE_EXCEEDED => c"Samples are taken too often",
        ROCPROFILER_STATUS_ERROR_NO_PROFILE_QUEUE => c"There is no queue for profiling",
        ROCPROFILER_STATUS_ERROR_NO_HARDWARE_COUNTERS => c"No hardware counter was chosen",
        ROCPROFILER_STATUS_ERROR_AGENT_MISMATCH => c"The profile belongs to another agent",
        ROCPROFILER_STATUS_ERROR_NOT_AVAILABLE => c"The service cannot be had now",
        ROCPROFILER_STATUS_ERROR_EXCEEDS_HW_LIMIT => c"The hardware cannot do this much at once",
        ROCPROFILER_STATUS_ERROR_AGENT_ARCH_NOT_SUPPORTED => c"The agent's architecture lacks this",
        ROCPROFILER_STATUS_ERROR_PERMISSION_DENIED => c"The process is not allowed to do this",
        ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_REGISTER_VERSION => c"The version of rocprofiler-register does not fit",
        // An import may add statuses.
        _ => return STATUSES.name(status.0),
    })
}
