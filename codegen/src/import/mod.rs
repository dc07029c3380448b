//! Vendor headers against the definitions: checking them, and importing what they add.

mod bindings;
mod compare;
mod compare_fields;
mod compare_types;
mod compare_values;
mod measure;
mod merge_fields;
mod new_types;
mod read_types;
mod same_type;
mod snapshot;
mod spellings;
mod update;
mod update_types;

use std::path::{Path, PathBuf};

use crate::diagnostic::{Errors, Place, Result};
use crate::document::Document;
use crate::load::{IMPORTED, is_imported};
use crate::model::Model;
use crate::{Sources, format, lock};
use compare::{Comparison, compare};
use snapshot::Snapshot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Match,
    Newer,
    Conflict,
}

/// One entry for each API whose header was found.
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

fn refusal(header: &Path, conflicts: &[String], remedy: &str) -> Errors {
    Errors::one(
        &Place::file(header),
        format!(
            "these headers conflict with the definitions:\n    {}",
            conflicts.join("\n    ")
        ),
        remedy,
    )
}

struct Examined {
    api_index: usize,
    header: PathBuf,
    seen: Snapshot,
    comparison: Comparison,
}

fn examine(model: &Model, folder: &Path) -> Result<Vec<Examined>> {
    let (mut examined, mut missing) = (Vec::new(), Vec::new());
    for (api_index, api) in model.apis.iter().enumerate() {
        let Some(import) = &api.import else { continue };
        let header = folder.join(&import.header);
        if header.is_file() {
            let seen = snapshot::take(api, import, folder)?;
            examined.push(Examined {
                api_index,
                header,
                comparison: compare(model, api, &seen),
                seen,
            });
        } else {
            missing.push(format!(
                "{}{}",
                import.header,
                import
                    .package
                    .as_ref()
                    .map(|package| format!(" (install {package})"))
                    .unwrap_or_default()
            ));
        }
    }
    if examined.is_empty() {
        let remedy = format!("name an include folder that holds {}", missing.join(" or "));
        return Err(Errors::one(
            &Place::file(folder),
            "no header of any API is here",
            remedy,
        ));
    }
    Ok(examined)
}

pub fn check(model: &Model, folder: &Path) -> Result<Report> {
    let apis = examine(model, folder)?.into_iter().map(
        |Examined {
             api_index,
             header,
             comparison,
             ..
         }| {
            let Comparison {
                releases,
                additions,
                moves,
                conflicts,
                types,
                ..
            } = comparison;
            let conflicts = [moves, conflicts, types.conflicts].concat();
            let releases = if conflicts.is_empty() {
                releases
            } else {
                Vec::new()
            };
            ApiReport {
                api: model.apis[api_index].name.clone(),
                header,
                releases,
                additions,
                conflicts,
            }
        },
    );
    Ok(Report {
        apis: apis.collect(),
    })
}

#[derive(Default)]
pub struct Options {
    /// Whether moved slots are recorded as another layout, and not refused.
    pub new_layout: bool,
    pub release: Option<String>,
}

#[derive(Default)]
pub struct Outcome {
    /// The API, and what is added to it.
    pub changes: Vec<(String, String)>,
    /// The new text of each file that changes. Nothing has been written.
    pub files: Vec<(PathBuf, String)>,
}

pub fn import(sources: &Sources, folder: &Path, options: &Options) -> Result<Outcome> {
    let model = sources.load()?;
    lock::require(&model, sources)?;
    let (mut updated, mut outcome) = (sources.clone(), Outcome::default());
    for examined in examine(&model, folder)? {
        refuse(&model, &examined, options)?;
        let api = &model.apis[examined.api_index].name;
        let existing = sources.apis[api].iter().find(|(path, _)| is_imported(path));
        let (path, text) = existing.map_or_else(
            || new_file(sources, api),
            |(path, text)| (path.clone(), text.clone()),
        );
        let mut document = Document::parse(&path, &text)?;
        let (api_index, seen) = (examined.api_index, &examined.seen);
        let mut update = update::Update {
            model: &model,
            api_index,
            seen,
            tree: &mut document.root,
            changes: Vec::new(),
        };
        update.apply(&examined.comparison, options.release.as_deref());
        update.add_spellings(spellings::find(&model, update.api(), seen, folder)?);
        if update.changes.is_empty() {
            continue;
        }
        outcome.changes.extend(
            update
                .changes
                .into_iter()
                .map(|change| (api.clone(), change)),
        );
        let is_json = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let text = if is_json {
            document.to_json()
        } else {
            document.to_yaml()
        };
        updated
            .apis
            .entry(api.clone())
            .or_default()
            .insert(path.clone(), text.clone());
        outcome.files.push((path, text));
    }
    if !outcome.files.is_empty() {
        let model = updated.load().map_err(|mut errors| {
            let remedy =
                "the lines above are those that the import would have written; no file was changed";
            errors.add(
                &Place::file(folder),
                "these headers would give invalid definitions",
                remedy,
            );
            errors
        })?;
        outcome
            .files
            .extend(lock::extended(&model, &sources.lock).map(|text| (sources.lock_path(), text)));
    }
    Ok(outcome)
}

fn refuse(
    model: &Model,
    Examined {
        api_index,
        header,
        comparison,
        seen,
    }: &Examined,
    options: &Options,
) -> Result<()> {
    if !comparison.conflicts.is_empty() {
        let remedy = "a wrapper has one signature in all releases, so this change of the ABI cannot be imported";
        return Err(refusal(header, &comparison.conflicts, remedy));
    }
    if !comparison.moves.is_empty() && !options.new_layout {
        let remedy = "if the release really moved its slots, import it with --new-layout, which changes no ID";
        return Err(refusal(header, &comparison.moves, remedy));
    }
    if !comparison.types.conflicts.is_empty() {
        let remedy = "a type has one definition for all releases; if the release really changed these, \
                      list them under the type's `varies`, as docs/upgrading.md describes";
        return Err(refusal(header, &comparison.types.conflicts, remedy));
    }
    let named = model.apis[*api_index]
        .releases
        .iter()
        .find(|release| Some(&release.name) == options.release.as_ref());
    match named
        .filter(|release| !seen.tables.is_empty() && !comparison.releases.contains(&release.name))
    {
        Some(release) => Err(Errors::one(
            &Place::file(header),
            format!("release {} has other tables", release.name),
            "give --release another name",
        )),
        None => Ok(()),
    }
}

fn new_file(sources: &Sources, api: &str) -> (PathBuf, String) {
    let text = format!(
        "# yaml-language-server: $schema=../schema.json\n\
         # What the headers say. `roctap-gen import` adds to this file, and keeps comments.\n\
         format: {}\n",
        format::VERSION
    );
    (
        sources
            .folder
            .join(api)
            .join(IMPORTED)
            .with_extension("yaml"),
        text,
    )
}
