//! The MPI rank that a process file names.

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
        .find_map(|name| std::env::var(name).ok()?.parse().ok())
}
