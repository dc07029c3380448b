//! Which operations a run records.

use roctap_format::run::Run;
use roctap_generated::TABLES;

#[derive(clap::Args)]
#[command(next_help_heading = "What to trace (default: every API)")]
pub struct Selection {
    /// Calls to the HSA runtime
    #[arg(long)]
    hsa_trace: bool,

    /// OpenMP events
    #[arg(long)]
    ompt_trace: bool,
}

impl Selection {
    pub fn includes_api(&self, api: &str) -> bool {
        let flags = [("hsa", self.hsa_trace), ("ompt", self.ompt_trace)];
        flags.contains(&(api, true)) || flags.iter().all(|(_, is_set)| !is_set)
    }

    pub fn settings(&self) -> Run {
        let mut run = Run::new();
        for table in TABLES
            .iter()
            .filter(|table| table.traced && self.includes_api(table.api))
        {
            table
                .operations
                .clone()
                .for_each(|operation| run.select(operation));
        }
        run
    }
}
