//! Which ranks of a job are traced, and how a rank is known.

use roctap_format::rank::{self, CHOSEN_VARIABLE, OWN_RANK_VARIABLE, OWN_SIZE_VARIABLE};

#[derive(clap::Args)]
#[command(next_help_heading = "Ranks")]
pub struct RankOptions {
    /// Trace only these ranks, such as 0-3,8. The others run untraced
    #[arg(long, value_name = "RANKS", value_parser = check_list)]
    profile_mpi_ranks: Option<String>,

    /// The variable that holds a process's rank, under a launcher that roctap does not know
    #[arg(long, value_name = "NAME", aliases = ["mpi-world-rank-var"])]
    mpi_world_rank_variable: Option<String>,

    /// The variable that holds the number of ranks, under such a launcher
    #[arg(long, value_name = "NAME", aliases = ["mpi-world-size-var"])]
    mpi_world_size_variable: Option<String>,
}

fn check_list(list: &str) -> Result<String, &'static str> {
    let problem = "write numbers and rising ranges, such as 0-3,8";
    rank::parse_list(list)
        .map(|_| list.to_owned())
        .ok_or(problem)
}

impl RankOptions {
    /// Comes after [`Self::apply`].
    pub fn check(&self) -> anyhow::Result<()> {
        let chosen = self.profile_mpi_ranks.as_deref().and_then(rank::parse_list);
        let size = rank::from_environment().and(rank::count_from_environment());
        if let Some((chosen, size)) = chosen.zip(size) {
            anyhow::ensure!(
                chosen.iter().any(|range| *range.start() < size),
                "--profile-mpi-ranks chooses none of this job's {size} ranks, which count from 0"
            );
        }
        Ok(())
    }

    /// Makes the choices hold for this process and for those that it starts.
    ///
    /// # Safety
    /// The process must have only one thread.
    pub unsafe fn apply(&self) {
        for (variable, value) in [
            (CHOSEN_VARIABLE, &self.profile_mpi_ranks),
            (OWN_RANK_VARIABLE, &self.mpi_world_rank_variable),
            (OWN_SIZE_VARIABLE, &self.mpi_world_size_variable),
        ] {
            if let Some(value) = value {
                // SAFETY: no other thread can be reading the environment.
                unsafe { std::env::set_var(variable, value) };
            }
        }
    }
}
