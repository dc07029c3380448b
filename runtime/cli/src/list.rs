//! `roctap list`.

use anyhow::Result;
use clap::Args;
use glob::Pattern;

use crate::selection::{Selection, selected_names};
use crate::to_stdout;

#[derive(Args)]
pub struct ListVerb {
    /// As --include
    #[arg(value_name = "GLOB")]
    globs: Vec<Pattern>,

    #[command(flatten)]
    selection: Selection,
}

impl ListVerb {
    pub fn run(mut self) -> Result<()> {
        self.selection.include.append(&mut self.globs);
        let settings = self.selection.settings()?;
        let width = selected_names(&settings)
            .map(|(domain, _)| domain.len())
            .max()
            .unwrap_or(0);
        to_stdout(|out| {
            selected_names(&settings)
                .try_for_each(|(domain, name)| writeln!(out, "{domain:width$}  {name}"))?;
            let activity = self.selection.activity();
            activity
                .iter()
                .try_for_each(|table| writeln!(out, "{:width$}  (GPU activity)", table.domain))
        })
        .map(drop)
    }
}
