//! Compares the vendors' headers with the definitions, and imports what they add.
//!
//! A runtime's headers give tables, functions and types. AMD's SDK headers, where they are present,
//! then give those functions their IDs, and the SDK its kinds.

mod advice;
mod bindings;
mod clang;
mod compare;
mod compare_fields;
mod compare_types;
mod compare_values;
mod edit;
mod folders;
mod measure;
mod merge_fields;
mod new_types;
mod read_types;
mod report;
mod same_type;
mod sdk_ids;
mod sdk_types;
mod snapshot;
mod spellings;
mod update;
mod update_types;

use std::path::{Path, PathBuf};

pub use report::{ApiReport, Report, Verdict};

use crate::diagnostic::{Errors, Place, Result};
use crate::lock;
use crate::model::{Api, Model, Release};
use crate::sources::Sources;
use compare::{Comparison, compare};
use folders::IncludeFolder;
use report::refusal;
use snapshot::Snapshot;

/// The headers of one runtime, and how they differ from its definitions.
struct Examined {
    api_index: usize,
    folder: IncludeFolder,
    header: PathBuf,
    seen: Snapshot,
    comparison: Comparison,
}

fn examine(model: &Model, root: &Path) -> Result<Vec<Examined>> {
    let (mut examined, mut missing) = (Vec::new(), Vec::new());
    for (api_index, api) in model.apis.iter().enumerate() {
        let Some(import) = &api.import else { continue };
        if let Some(folder) = IncludeFolder::find(model, root, &import.header)? {
            let seen = snapshot::take(api, import, &folder)?;
            examined.push(Examined {
                api_index,
                header: folder.join(&import.header),
                folder,
                comparison: compare(model, api, &seen),
                seen,
            });
        } else {
            let package = import
                .package
                .as_ref()
                .map(|package| format!(" (install {package})"));
            missing.push(format!("{}{}", import.header, package.unwrap_or_default()));
        }
    }
    if examined.is_empty() && IncludeFolder::find(model, root, sdk_types::HEADERS[0])?.is_none() {
        let remedy = format!(
            "name an include folder, or a system's root, that holds {}",
            missing.join(" or ")
        );
        return Err(Errors::one(
            &Place::file(root),
            "no header of any API is here",
            remedy,
        ));
    }
    Ok(examined)
}

pub fn check(model: &Model, root: &Path) -> Result<Report> {
    let mut apis: Vec<ApiReport> = Vec::new();
    let mut add = |api: &Api, header, releases, additions, conflicts: Vec<String>| {
        let releases = if conflicts.is_empty() {
            releases
        } else {
            Vec::new()
        };
        // One header may hold the IDs of several tables.
        match apis.last_mut().filter(|last| last.header == header) {
            Some(last) => {
                last.additions.extend(additions);
                last.conflicts.extend(conflicts);
            }
            None => apis.push(ApiReport {
                api: api.name.clone(),
                header,
                releases,
                additions,
                conflicts,
            }),
        }
    };
    for Examined {
        api_index,
        header,
        comparison: found,
        ..
    } in examine(model, root)?
    {
        let conflicts = [found.moves, found.conflicts, found.types.conflicts].concat();
        add(
            &model.apis[api_index],
            header,
            found.releases,
            found.additions,
            conflicts,
        );
    }
    for api in &model.apis {
        for amd in sdk_ids::read(model, api, root)? {
            let ids = amd.renumbering(amd.table.sdk_count);
            let additions = [ids.changes(amd.table), ids.left_out].concat();
            add(api, amd.header, Vec::new(), additions, ids.conflicts);
        }
    }
    for types in sdk_types::compare(model, root)? {
        let additions = [types.changes(), types.left_out].concat();
        add(
            &model.apis[types.api_index],
            types.header,
            Vec::new(),
            additions,
            types.conflicts,
        );
    }
    Ok(Report { apis })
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
    /// The API, and what the maintainer should look at.
    pub notes: Vec<(String, String)>,
    /// The new text of each file that changes. Nothing has been written.
    pub files: Vec<(PathBuf, String)>,
}

impl Outcome {
    fn add(&mut self, api: &Api, changes: Vec<String>, notes: impl IntoIterator<Item = String>) {
        let with_api = |line| (api.name.clone(), line);
        self.changes.extend(changes.into_iter().map(with_api));
        self.notes.extend(notes.into_iter().map(with_api));
    }
}

pub fn import(sources: &Sources, root: &Path, options: &Options) -> Result<Outcome> {
    let before = sources.load()?;
    lock::require(&before, sources)?;
    let (mut updated, mut outcome) = (sources.clone(), Outcome::default());
    for examined in examine(&before, root)? {
        refuse(&before, &examined, options)?;
        import_runtime(&before, &examined, options, &mut updated, &mut outcome)?;
    }
    // What the SDK's headers give is locked at once, so they must be those of a release.
    if !options
        .release
        .as_deref()
        .is_some_and(Release::is_development)
    {
        let model = load_updated(&updated, root)?;
        import_sdk(&before, &model, root, &mut updated, &mut outcome)?;
    }
    for (api, files) in &updated.apis {
        let changed = files
            .iter()
            .filter(|(path, text)| sources.apis[api].get(*path) != Some(text));
        outcome
            .files
            .extend(changed.map(|(path, text)| (path.clone(), text.clone())));
    }
    if !outcome.files.is_empty() {
        let lock = lock::extended(&load_updated(&updated, root)?, &sources.lock);
        outcome
            .files
            .extend(lock.map(|text| (sources.lock_path(), text)));
    }
    Ok(outcome)
}

fn load_updated(updated: &Sources, root: &Path) -> Result<Model> {
    updated.load().map_err(|mut errors| {
        let remedy =
            "the lines above are those that the import would have written; no file was changed";
        errors.add(
            &Place::file(root),
            "these headers would give invalid definitions",
            remedy,
        );
        errors
    })
}

fn import_runtime(
    model: &Model,
    examined: &Examined,
    options: &Options,
    updated: &mut Sources,
    outcome: &mut Outcome,
) -> Result<()> {
    let (api_index, seen) = (examined.api_index, &examined.seen);
    let api = &model.apis[api_index];
    let spellings = spellings::find(model, api, seen, &examined.folder)?;
    edit::imported_file(updated, &api.name, |tree| {
        let mut update = update::Update {
            model,
            api_index,
            seen,
            tree,
            changes: Vec::new(),
        };
        update.apply(&examined.comparison, options.release.as_deref());
        update.add_spellings(spellings);
        let changed = !update.changes.is_empty();
        let notes = seen
            .new_signatures(api)
            .filter_map(|(name, _)| advice::about_function(name));
        outcome.add(api, update.changes, notes);
        changed
    })
}

/// `model` has what the runtimes' headers added to `before`.
fn import_sdk(
    before: &Model,
    model: &Model,
    root: &Path,
    updated: &mut Sources,
    outcome: &mut Outcome,
) -> Result<()> {
    let refuse = |header: &Path, conflicts: &[String]| {
        let remedy = "programs rely on the numbers that roctap has published; docs/upgrading.md says what following AMD takes";
        match conflicts {
            [] => Ok(()),
            _ => Err(refusal(header, conflicts, remedy)),
        }
    };
    for (old, api) in before.apis.iter().zip(&model.apis) {
        for amd in sdk_ids::read(model, api, root)? {
            let fixed = old
                .tables
                .get(amd.table.id)
                .map_or(0, |table| table.sdk_count);
            let ids = amd.renumbering(fixed);
            refuse(&amd.header, &ids.conflicts)?;
            ids.apply(updated, &api.name, amd.table)?;
            let notes = ids.left_out.iter().map(|id| {
                format!(
                    "{id} is left out until the runtime's headers define all functions up to it"
                )
            });
            outcome.add(api, ids.changes(amd.table), notes);
        }
    }
    for types in sdk_types::compare(model, root)? {
        refuse(&types.header, &types.conflicts)?;
        types.apply(model, updated)?;
        let notes = types.left_out.iter().map(|field| {
            format!("AMD has the new {field}; add it together with the code that fills it")
        });
        outcome.add(&model.apis[types.api_index], types.changes(), notes);
    }
    Ok(())
}

fn refuse(
    model: &Model,
    Examined {
        api_index,
        header,
        comparison,
        seen,
        ..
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
