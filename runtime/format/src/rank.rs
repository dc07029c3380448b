//! The MPI rank that a process file names.

use std::env::var;

/// In order of precedence. A launcher's own variable comes before Slurm's, because `mpirun`
/// inside an allocation hands the same `SLURM_PROCID` to all the ranks on a node.
const VARIABLES: [&str; 9] = [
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

/// The rank that this process's launcher gave it, if any.
pub fn from_environment() -> Option<u32> {
    VARIABLES
        .iter()
        .filter(|&&name| name != "SLURM_PROCID" || !is_in_slurm_shell())
        .find_map(|name| var(name).ok()?.parse().ok())
}

/// Slurm calls a batch script and `salloc`'s shell task 0, though neither is a rank.
fn is_in_slurm_shell() -> bool {
    const INTERACTIVE_STEP: &str = "4294967290";
    match var("SLURM_STEP_ID") {
        Ok(step) => step == INTERACTIVE_STEP,
        Err(_) => var("ENVIRONMENT").is_ok_and(|kind| kind == "BATCH"),
    }
}
