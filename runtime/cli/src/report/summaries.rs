//! The summaries that come with `trace` and `export`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use console::Term;
use regex_lite::Regex;
use roctap_model::Caveats;
use roctap_reports::Unit;
use roctap_reports::export::Stem;
use roctap_reports::summary::{Style, Summary};

use crate::arguments::Switch;
use crate::to_stdout;

#[derive(Clone, Copy, ValueEnum)]
enum UnitName {
    Sec,
    Msec,
    Usec,
    Nsec,
}

#[derive(Args)]
pub struct Units {
    /// Give all times in this unit [default: the one that suits each]
    #[arg(short = 'u', long, value_name = "UNIT", ignore_case = true)]
    summary_units: Option<UnitName>,
}

impl Units {
    pub fn style(&self, terminal: Option<Term>) -> Style {
        Style {
            width: terminal
                .and_then(|it| it.size_checked())
                .map(|(_, columns)| columns.into()),
            unit: self.summary_units.map(|unit| match unit {
                UnitName::Sec => Unit::Seconds,
                UnitName::Msec => Unit::Milliseconds,
                UnitName::Usec => Unit::Microseconds,
                UnitName::Nsec => Unit::Nanoseconds,
            }),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Summaries")]
pub struct SummaryOptions {
    /// One table of all functions. It takes the place of the overview that `trace` prints
    #[arg(short = 'S', long, switch())]
    summary: Option<bool>,

    /// A table for each domain
    #[arg(short = 'D', long, switch())]
    summary_per_domain: Option<bool>,

    /// A table for the domains that match each expression, such as 'HIP_API|HSA_API'
    #[arg(long, value_name = "REGEX", num_args = 1..)]
    summary_groups: Vec<Regex>,

    /// stderr, stdout, or FILE for DIR/NAME_FILE.txt [default: stderr]
    #[arg(long, value_name = "FILE")]
    summary_output_file: Option<String>,

    #[command(flatten)]
    units: Units,
}

impl SummaryOptions {
    fn wants_parts(&self) -> bool {
        self.summary_per_domain == Some(true) || !self.summary_groups.is_empty()
    }

    fn wants_whole(&self) -> bool {
        let is_implied = self.summary_output_file.is_some() || self.units.summary_units.is_some();
        self.summary.unwrap_or(is_implied && !self.wants_parts())
    }

    pub fn wants_table(&self) -> bool {
        self.wants_whole() || self.wants_parts()
    }

    /// The first screen comes unless a flag asks for a table, or for no summary.
    pub fn wants_overview(&self) -> bool {
        self.summary.is_none() && !self.wants_table()
    }

    /// Under rocprofv3's names. Its readers take the unit for that of the JSON file's figures.
    pub fn config(&self) -> serde_json::Value {
        serde_json::json!({
            "summary": self.wants_whole(),
            "summary_per_domain": self.summary_per_domain == Some(true),
            "summary_groups": Vec::from_iter(self.summary_groups.iter().map(Regex::as_str)),
            "summary_unit": "nsec",
            "summary_file": self.summary_output_file.as_deref().unwrap_or("stderr"),
        })
    }

    /// Returns the file, if it wrote one.
    pub fn show(
        &self,
        summary: &Summary,
        caveats: &Caveats,
        stem: &Stem,
    ) -> Result<Option<PathBuf>> {
        let text = |terminal| self.text(summary, self.units.style(terminal));
        // The caveats go to standard error in any case.
        let with_caveats = |text: String| {
            caveats
                .lines()
                .iter()
                .fold(text, |text, line| text + line + "\n")
        };
        let name = self.summary_output_file.as_deref().unwrap_or("stderr");
        match &*name.to_lowercase() {
            "stderr" => crate::to_stderr(&text(Some(Term::stderr()))),
            "stdout" => {
                _ = to_stdout(|out| {
                    out.write_all(with_caveats(text(Some(Term::stdout()))).as_bytes())
                })?
            }
            _ => {
                let mut file = stem.create(&format!(
                    "{}.txt",
                    name.strip_suffix(".txt").unwrap_or(name)
                ))?;
                file.write_all(with_caveats(text(None)).as_bytes())?;
                return Ok(Some(file.publish()?));
            }
        }
        Ok(None)
    }

    fn text(&self, summary: &Summary, style: Style) -> String {
        let domains = summary.domains();
        let mut tables = Vec::new();
        if self.summary_per_domain == Some(true) {
            tables.extend(domains.chunks(1).map(|one| summary.table_of(one, style)));
        }
        for group in &self.summary_groups {
            let members: Vec<String> = domains
                .iter()
                .filter(|it| group.is_match(it))
                .cloned()
                .collect();
            tables.push(match members.is_empty() {
                true => format!(
                    "'{group}' matches none of this trace's domains ({})\n",
                    domains.join(", ")
                ),
                false => summary.table_of(&members, style),
            });
        }
        if self.wants_whole() {
            tables.push(summary.table(style));
        }
        tables.join("\n")
            + &summary
                .footnote()
                .map(|note| note + "\n")
                .unwrap_or_default()
    }
}
