//! What OpenMP's events say about regions and tasks, which OMPT does not report as scopes.
//!
//! A task is known by the address of its `ompt_data_t`, which a later task may have too.

use roctap_reader::{Call, Integer};

use crate::parameters::{Missing, Parameters};

/// Values of `ompt_task_status_t`.
const COMPLETE: u64 = 1;
const CANCEL: u64 = 3;
const DETACH: u64 = 4;
/// The `ompt_task_flag_t` of the task that stands for a `taskwait depend`. It never runs.
const TASKWAIT: u64 = 0x10;

pub enum OpenMpEvent {
    ParallelBegins,
    ParallelEnds,
    TaskCreated(u64),
    /// The thread turns from one task, which may be implicit, to another.
    Switch {
        from: u64,
        to: u64,
        has_finished: bool,
    },
}

/// Reads the records of one operation as an [`OpenMpEvent`].
#[derive(Clone, Copy)]
pub(crate) enum OpenMpDecoder {
    ParallelBegin,
    ParallelEnd,
    TaskCreate {
        flags: Integer,
        task: Integer,
    },
    TaskSchedule {
        from: Integer,
        to: Integer,
        status: Integer,
    },
}

impl OpenMpDecoder {
    pub fn of(parameters: Parameters) -> Result<Option<Self>, Missing> {
        Ok(Some(match parameters.operation.name.as_str() {
            "omp_parallel_begin" => Self::ParallelBegin,
            "omp_parallel_end" => Self::ParallelEnd,
            "omp_task_create" => Self::TaskCreate {
                flags: parameters.integer("flags")?,
                task: parameters.integer("new_task_data")?,
            },
            "omp_task_schedule" => Self::TaskSchedule {
                from: parameters.integer("prior_task_data")?,
                to: parameters.integer("next_task_data")?,
                status: parameters.integer("prior_task_status")?,
            },
            _ => return Ok(None),
        }))
    }

    pub fn decode(self, event: &Call) -> Option<OpenMpEvent> {
        let inputs = event.input_bytes();
        match self {
            Self::ParallelBegin => Some(OpenMpEvent::ParallelBegins),
            Self::ParallelEnd => Some(OpenMpEvent::ParallelEnds),
            Self::TaskCreate { flags, task } => (flags.read(inputs) & TASKWAIT == 0)
                .then(|| OpenMpEvent::TaskCreated(task.read(inputs))),
            // There is no next task when a detached task's event is fulfilled.
            Self::TaskSchedule { to, .. } if to.read(inputs) == 0 => None,
            Self::TaskSchedule { from, to, status } => Some(OpenMpEvent::Switch {
                from: from.read(inputs),
                to: to.read(inputs),
                has_finished: matches!(status.read(inputs), COMPLETE | CANCEL | DETACH),
            }),
        }
    }
}
