//! What OpenMP's events say about regions and tasks, which OMPT does not report as scopes.
//!
//! A task is known by the address of its `ompt_data_t`, which a later task may have too.

use roctap_reader::Call;

/// Values of `ompt_task_status_t`.
const COMPLETE: u64 = 1;
const CANCEL: u64 = 3;
const DETACH: u64 = 4;
/// The `ompt_task_flag_t` of the task that stands for a `taskwait depend`. It never runs.
const TASKWAIT: u64 = 0x10;

pub enum Happening {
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

pub fn is_openmp(call: &Call) -> bool {
    call.table().api == "ompt"
}

pub fn happening(event: &Call) -> Option<Happening> {
    let number = |name| event.argument(name)?.value.as_u64();
    Some(match event.operation.name.as_str() {
        "omp_parallel_begin" => Happening::ParallelBegins,
        "omp_parallel_end" => Happening::ParallelEnds,
        "omp_task_create" if number("flags")? & TASKWAIT == 0 => {
            Happening::TaskCreated(number("new_task_data")?)
        }
        "omp_task_schedule" => Happening::Switch {
            from: number("prior_task_data")?,
            // There is none when a detached task's event is fulfilled.
            to: number("next_task_data").filter(|&address| address != 0)?,
            has_finished: matches!(number("prior_task_status")?, COMPLETE | CANCEL | DETACH),
        },
        _ => return None,
    })
}
