//! The doctor's findings as plain text, which can be pasted into a bug report.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use roctap_model::text::printable;

/// What was found, whether the check passed or failed. It may have several lines.
pub type Verdict = Result<String, String>;

pub struct Fact {
    subject: String,
    text: String,
}

impl Fact {
    pub fn new(subject: impl Into<String>, text: impl fmt::Display) -> Self {
        let (subject, text) = (subject.into(), text.to_string());
        Self { subject, text }
    }
}

#[derive(Default)]
pub struct Report {
    pub facts: Vec<Fact>,
    pub has_trace: bool,
    pub kept_folder: Option<PathBuf>,
    checks: Vec<(&'static str, Option<Verdict>)>,
}

impl Report {
    /// A check has no verdict if an earlier failure left nothing to check.
    pub fn check(&mut self, name: &'static str, verdict: Option<Verdict>) {
        self.checks.push((name, verdict));
    }

    pub fn has_passed(&self) -> bool {
        self.checks.iter().all(|it| matches!(it.1, Some(Ok(_))))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for Fact { subject, text } in &self.facts {
            writeln!(out, "{subject:8}  {}", printable(text))?;
        }
        writeln!(out)?;
        let mut failed = 0;
        for (name, verdict) in &self.checks {
            let (word, text) = match verdict {
                Some(Ok(text)) => ("PASS", text.as_str()),
                Some(Err(text)) => ("FAIL", text.as_str()),
                None => ("SKIP", "an earlier failure leaves nothing to check"),
            };
            failed += usize::from(word == "FAIL");
            let mut heading = format!("{word}  {name}");
            for line in text.lines() {
                writeln!(
                    out,
                    "{:20}  {}",
                    std::mem::take(&mut heading),
                    printable(line)
                )?;
            }
        }
        match (failed, self.checks.len()) {
            (0, all) => writeln!(out, "\nAll {all} checks passed.")?,
            (_, all) => writeln!(out, "\n{failed} of {all} checks failed.")?,
        }
        self.kept_folder.iter().try_for_each(|folder| {
            writeln!(
                out,
                "The trace and the runs' output are in {}",
                folder.display()
            )
        })
    }
}

/// With one decimal, in the unit that suits.
pub fn short(time: Duration) -> String {
    format!("{time:.1?}").replace('µ', "u")
}
