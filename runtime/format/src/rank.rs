//! The rank that a process file names, under MPI, Slurm or PyTorch's launchers.

use std::env::var;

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

/// The rank that this process's launcher gave it, if any.
pub fn from_environment() -> Option<u32> {
    torch_place().map(|(rank, _)| rank).or_else(mpi_rank)
}

/// How many ranks the launcher started.
pub fn count_from_environment() -> Option<u32> {
    let of_mpi = || SIZE_VARIABLES.into_iter().find_map(number);
    torch_place().map(|(_, size)| size).or_else(of_mpi)
}

fn number(variable: &str) -> Option<u32> {
    var(variable).ok()?.parse().ok()
}

fn mpi_rank() -> Option<u32> {
    RANK_VARIABLES
        .into_iter()
        .filter(|&name| name != "SLURM_PROCID" || !is_in_slurm_shell())
        .find_map(number)
}

/// The rank and the number of ranks from torchrun, accelerate or deepspeed. These also set
/// `LOCAL_RANK`, and `srun` or `mpirun` may start one of them on each node. Without `LOCAL_RANK`
/// the two may number a cluster's nodes, and `mpirun` may be the inner launcher.
fn torch_place() -> Option<(u32, u32)> {
    let place = number("RANK").zip(number("WORLD_SIZE"))?;
    (number("LOCAL_RANK").is_some() || mpi_rank().is_none()).then_some(place)
}

/// Slurm calls a batch script and `salloc`'s shell task 0, though neither is a rank.
fn is_in_slurm_shell() -> bool {
    const INTERACTIVE_STEP: &str = "4294967290";
    match var("SLURM_STEP_ID") {
        Ok(step) => step == INTERACTIVE_STEP,
        Err(_) => var("ENVIRONMENT").is_ok_and(|kind| kind == "BATCH"),
    }
}
