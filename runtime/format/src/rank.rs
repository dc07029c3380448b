//! The rank that a process file names, under MPI, Slurm or PyTorch's launchers.

use std::borrow::Cow;
use std::ops::RangeInclusive;

/// These name the variables of a launcher that is not known here.
pub const OWN_RANK_VARIABLE: &str = "ROCPROF_MPI_RANK_VAR";
pub const OWN_SIZE_VARIABLE: &str = "ROCPROF_MPI_SIZE_VAR";
/// Lists the ranks to trace.
pub const CHOSEN_VARIABLE: &str = "ROCTAP_RANKS";

/// In order of precedence. A launcher's own variable comes before Slurm's, because `mpirun`
/// inside an allocation hands the same `SLURM_PROCID` to all the ranks on a node.
const RANK_VARIABLES: [&str; 9] = [
    "OMPI_COMM_WORLD_RANK",
    "MV2_COMM_WORLD_RANK",
    "PALS_RANKID",
    "PMI_RANK",
    "PMIX_RANK",
    "SLURM_PROCID",
    "MPI_RANKID",
    "MPI_LOCALRANKID",
    "MPI_RANK",
];

const SIZE_VARIABLES: [&str; 8] = [
    "OMPI_COMM_WORLD_SIZE",
    "MV2_COMM_WORLD_SIZE",
    "PMI_SIZE",
    "SLURM_STEP_NUM_TASKS",
    "SLURM_NTASKS",
    "MPI_NRANKS",
    "MPI_LOCALNRANKS",
    "MPI_SIZE",
];

/// Gives the value of an environment variable.
pub type Variables<'v> = &'v dyn Fn(&str) -> Option<Cow<'static, str>>;

fn own_variable(name: &str) -> Option<Cow<'static, str>> {
    std::env::var(name).ok().map(Cow::Owned)
}

/// The rank that this process's launcher gave it, if any.
pub fn from_environment() -> Option<u32> {
    from_variables(&own_variable)
}

pub fn from_variables(read: Variables) -> Option<u32> {
    match read(OWN_RANK_VARIABLE) {
        Some(variable) => number(read, &variable),
        None => torch_place(read)
            .map(|(rank, _)| rank)
            .or_else(|| mpi_rank(read)),
    }
}

/// Whether this process is to be traced. One without a rank always is.
pub fn is_chosen() -> bool {
    let chosen = own_variable(CHOSEN_VARIABLE).and_then(|list| parse_list(&list));
    let both = chosen.zip(from_environment());
    both.is_none_or(|(chosen, rank)| chosen.iter().any(|range| range.contains(&rank)))
}

/// Reads a list such as `0-3,8`.
pub fn parse_list(list: &str) -> Option<Vec<RangeInclusive<u32>>> {
    let range = |item: &str| {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|it| !it.is_empty())
    };
    list.split(',').map(range).collect()
}

/// How many ranks the launcher started.
pub fn count_from_environment() -> Option<u32> {
    let read = &own_variable;
    let of_mpi = || {
        SIZE_VARIABLES
            .into_iter()
            .find_map(|name| number(read, name))
    };
    match read(OWN_SIZE_VARIABLE) {
        Some(variable) => number(read, &variable),
        None => torch_place(read).map(|(_, size)| size).or_else(of_mpi),
    }
}

fn number(read: Variables, variable: &str) -> Option<u32> {
    read(variable)?.parse().ok()
}

fn mpi_rank(read: Variables) -> Option<u32> {
    RANK_VARIABLES
        .into_iter()
        .filter(|&name| name != "SLURM_PROCID" || !is_in_slurm_shell(read))
        .find_map(|name| number(read, name))
}

/// The rank and the number of ranks from torchrun, accelerate or deepspeed. These also set
/// `LOCAL_RANK`, and `srun` or `mpirun` may start one of them on each node. Without `LOCAL_RANK`
/// the two may number a cluster's nodes, and `mpirun` may be the inner launcher.
fn torch_place(read: Variables) -> Option<(u32, u32)> {
    let place = number(read, "RANK").zip(number(read, "WORLD_SIZE"))?;
    (number(read, "LOCAL_RANK").is_some() || mpi_rank(read).is_none()).then_some(place)
}

/// Slurm calls a batch script and `salloc`'s shell task 0, though neither is a rank.
fn is_in_slurm_shell(read: Variables) -> bool {
    const INTERACTIVE_STEP: &str = "4294967290";
    match read("SLURM_STEP_ID") {
        Some(step) => step == INTERACTIVE_STEP,
        None => read("ENVIRONMENT").is_some_and(|kind| kind == "BATCH"),
    }
}
