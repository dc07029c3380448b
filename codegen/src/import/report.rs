//! What a check of headers found.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Errors, Place, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Match,
    Newer,
    Conflict,
}

/// One entry for each header that was found.
pub struct Report {
    pub apis: Vec<ApiReport>,
}

pub struct ApiReport {
    pub api: String,
    pub header: PathBuf,
    /// The known releases with exactly these tables.
    pub releases: Vec<String>,
    pub additions: Vec<String>,
    pub conflicts: Vec<String>,
}

impl ApiReport {
    pub fn verdict(&self) -> Verdict {
        match (self.conflicts.is_empty(), self.additions.is_empty()) {
            (false, _) => Verdict::Conflict,
            (true, false) => Verdict::Newer,
            (true, true) => Verdict::Match,
        }
    }
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        self.apis
            .iter()
            .map(ApiReport::verdict)
            .max()
            .unwrap_or(Verdict::Match)
    }

    pub fn refuse_conflicts(&self) -> Result<()> {
        let mut errors = Errors::default();
        for api in self.apis.iter().filter(|api| !api.conflicts.is_empty()) {
            let remedy = "see `roctap-gen check` and docs/upgrading.md";
            errors
                .0
                .extend(refusal(&api.header, &api.conflicts, remedy).0);
        }
        errors.or(())
    }
}

pub fn refusal(header: &Path, conflicts: &[String], remedy: &str) -> Errors {
    Errors::one(
        &Place::file(header),
        format!(
            "these headers conflict with the definitions:\n    {}",
            conflicts.join("\n    ")
        ),
        remedy,
    )
}
