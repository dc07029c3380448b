//! The `roctap-gen` command, by which a maintainer checks and imports headers and writes the C ones.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use roctap_codegen::import::{self, Report, Verdict};
use roctap_codegen::{Result, Sources, c, emit, format, lock, output};
use serde_json::json;

/// Keeps roctap's API definitions in step with vendor headers, and generates code from them
#[derive(Parser)]
#[command(name = "roctap-gen", version)]
struct Arguments {
    /// The folder of definitions
    #[arg(long, global = true, value_name = "DIR", default_value = "api-defs")]
    defs: PathBuf,
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    /// Add what headers have and the definitions lack
    Import {
        /// An include folder, such as /opt/rocm/include, or a system's root
        #[arg(long, value_name = "DIR")]
        headers: PathBuf,
        /// The name to record the release under, such as 7.1.0; end it in -dev if it is not out yet
        #[arg(long, value_name = "NAME")]
        release: Option<String>,
        /// The release really moved slots: record that as another layout
        #[arg(long)]
        new_layout: bool,
        /// Only report what would change
        #[arg(long)]
        dry_run: bool,
    },
    /// Compare headers with the definitions; exit with 0 only if they match a known release
    Check {
        /// An include folder, such as /opt/rocm/include, or a system's root
        #[arg(long, value_name = "DIR")]
        headers: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Write the C headers, and the formatted Rust under rust/
    Emit {
        /// The folder to write to
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Leave the Rust out, as generated/include does
        #[arg(long)]
        c_only: bool,
        /// Write nothing, and fail if a file is stale, missing or left over
        #[arg(long)]
        check: bool,
    },
    /// Add the IDs, slots, values and fields that were defined by hand to ids.lock
    Lock {
        /// Start ids.lock, for definitions that have never had one
        #[arg(long)]
        create: bool,
    },
    /// Print the JSON Schema of definition files
    Schema,
}

fn main() -> ExitCode {
    let mut out = String::new();
    let result = run(Arguments::parse(), &mut out);
    // A closed pipe is no reason to fail: the work is done.
    let _ = std::io::stdout().write_all(out.as_bytes());
    result.unwrap_or_else(|errors| {
        let _ = write!(std::io::stderr(), "{errors}");
        ExitCode::FAILURE
    })
}

macro_rules! say {
    ($out:expr, $($text:tt)*) => {{ let _ = writeln!($out, $($text)*); }};
}

fn run(Arguments { defs, verb }: Arguments, out: &mut String) -> Result<ExitCode> {
    match verb {
        Verb::Import {
            headers,
            release,
            new_layout,
            dry_run,
        } => {
            import(
                &defs,
                &headers,
                &import::Options {
                    new_layout,
                    release,
                },
                dry_run,
                out,
            )?;
        }
        Verb::Check { headers, json } => {
            let report = import::check(&Sources::read(&defs)?.load()?, &headers)?;
            if json {
                print_json(&report, out)
            } else {
                print_report(&report, out)
            }
            return Ok(if report.verdict() == Verdict::Match {
                ExitCode::SUCCESS
            } else {
                ExitCode::FAILURE
            });
        }
        Verb::Emit {
            out: folder,
            c_only,
            check,
        } => emit(&defs, &folder, c_only, check, out)?,
        Verb::Lock { create } => {
            let sources = Sources::read(&defs)?;
            let model = sources.load()?;
            if !create {
                lock::require(&model, &sources)?;
            }
            let text = lock::extended(&model, &sources.lock);
            let state = if text.is_some() {
                "extended"
            } else {
                "already complete"
            };
            output::write_all(&Vec::from_iter(
                text.map(|text| (sources.lock_path(), text)),
            ))?;
            say!(out, "{}: {state}", sources.lock_path().display());
        }
        Verb::Schema => *out = format::json_schema(),
    }
    Ok(ExitCode::SUCCESS)
}

fn import(
    defs: &Path,
    headers: &Path,
    options: &import::Options,
    dry_run: bool,
    out: &mut String,
) -> Result<()> {
    let outcome = import::import(&Sources::read(defs)?, headers, options)?;
    if !dry_run {
        output::write_all(&outcome.files)?;
    }
    let (added, wrote) = if dry_run {
        ("would add", "would write")
    } else {
        ("added", "wrote")
    };
    for (api, change) in &outcome.changes {
        say!(out, "{api}: {added} {change}");
    }
    for (path, _) in &outcome.files {
        say!(out, "{wrote} {}", path.display());
    }
    for (api, note) in &outcome.notes {
        say!(out, "{api}: note: {note}");
    }
    if outcome.files.is_empty() && outcome.notes.is_empty() {
        say!(
            out,
            "nothing to import: the definitions have all that these headers do"
        );
    }
    Ok(())
}

fn emit(defs: &Path, folder: &Path, c_only: bool, check: bool, out: &mut String) -> Result<()> {
    let model = Sources::read(defs)?.load()?;
    let files = if c_only {
        c::generate(&model)?
    } else {
        emit::everything(&model)?
    };
    let difference = output::Difference::between(folder, files)?;
    if check {
        let flag = if c_only { " --c-only" } else { "" };
        return difference.refuse(&format!(
            "roctap-gen emit --defs {} --out {}{flag}",
            defs.display(),
            folder.display()
        ));
    }
    for path in difference.resolve()? {
        say!(out, "removed {}", path.display());
    }
    for (path, _) in &difference.outdated {
        say!(out, "wrote {}", path.display());
    }
    Ok(())
}

fn print_report(report: &Report, out: &mut String) {
    for api in &report.apis {
        let verdict = match api.verdict() {
            Verdict::Match if api.releases.is_empty() => "matches the definitions".into(),
            Verdict::Match => format!("matches release {}", api.releases.join(", ")),
            Verdict::Newer => {
                "is newer than the definitions; `roctap-gen import` adds the following".into()
            }
            Verdict::Conflict => "conflicts with the definitions".into(),
        };
        say!(out, "{}: {} {verdict}", api.api, api.header.display());
        api.conflicts
            .iter()
            .for_each(|conflict| say!(out, "  conflict: {conflict}"));
        api.additions
            .iter()
            .for_each(|addition| say!(out, "  new: {addition}"));
    }
}

fn print_json(report: &Report, out: &mut String) {
    let word = |verdict: Verdict| format!("{verdict:?}").to_lowercase();
    let apis = report.apis.iter().map(|api| {
        json!({
            "api": api.api,
            "header": api.header.to_string_lossy(),
            "verdict": word(api.verdict()),
            "releases": api.releases,
            "additions": api.additions,
            "conflicts": api.conflicts,
        })
    });
    say!(
        out,
        "{:#}",
        json!({"format": 1, "verdict": word(report.verdict()), "apis": apis.collect::<Vec<_>>()})
    );
}
