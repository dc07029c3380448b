//! What a build requires of definitions beyond their being valid: an API that can be traced must
//! also reach the command, the reports and the SDK. An import needs none of this, so that it can
//! come first.

use crate::diagnostic::{Errors, Result};
use crate::lock;
use crate::model::{Activity, Api, Model, Table};
use crate::sdk_domains::{BUFFER, CALLBACK, REQUEST, callback_data, domains, table_of};
use crate::sources::Sources;

pub fn for_build(model: &Model, sources: &Sources) -> Result<()> {
    let mut errors = Errors::default();
    errors.absorb(lock::require_complete(model, sources));
    for (api, table) in model.tables() {
        let is_traced = table.traced && is_handed_over(api, table);
        if (is_traced && table.selectable) || table.activity == Some(Activity::OnRequest) {
            require_selection(model, api, table, &mut errors);
        }
        if is_traced {
            require_sdk(model, api, table, &mut errors);
        }
    }
    for (name, kind) in &model.sdk_kinds {
        if table_of(model, name).is_some() {
            errors.add(
                &kind.place,
                format!("a table gives `{name}` its operations"),
                "remove this entry",
            );
        } else if !domains(model).contains(name.as_str()) {
            errors.add(
                &kind.place,
                format!("the SDK has no kind `{name}`"),
                "check the spelling",
            );
        }
    }
    errors.or(())
}

/// Whether a runtime gives roctap this table, or calls its callbacks.
fn is_handed_over(api: &Api, table: &Table) -> bool {
    table.registration.is_some()
        || (api.root().is_some() && table.root_member.is_some())
        || table
            .operations
            .iter()
            .any(|operation| operation.callback.is_some())
}

fn require_selection(model: &Model, api: &Api, table: &Table, errors: &mut Errors) {
    let mut lacks = |what: &str, remedy: String| {
        errors.add(
            &table.place,
            format!("table `{}` has no {what}", table.name),
            remedy,
        );
    };
    if !model
        .flags
        .iter()
        .any(|flag| flag.tables.contains(&table.index))
    {
        lacks(
            "flag",
            format!(
                "add `flags: [{{name: {}-trace, help: ...}}]` to the API",
                api.name
            ),
        );
    }
    if table.group.is_none() {
        lacks(
            "group",
            "add `group: runtime` under `api` for -r and -s, or `group: system` for -s alone"
                .into(),
        );
    }
    if api.report.is_none() && table.activity.is_none() {
        lacks(
            "name for its reports",
            format!("add `report: {}` under `api`", api.report_name()),
        );
    }
}

fn require_sdk(model: &Model, api: &Api, table: &Table, errors: &mut Errors) {
    let (domain, place) = (&table.domain, &table.place);
    let Some(sdk) = &api.sdk else {
        if CALLBACK.number(model, domain).is_some() {
            errors.add(place, format!("the SDK has the kind `{domain}`, but tools would get none of this table's calls"), "add `sdk_name` under `api`");
        }
        return;
    };
    // A table that an import found in a root reaches tools once the SDK has kinds for it.
    let has_kinds = [CALLBACK, BUFFER]
        .iter()
        .any(|kinds| kinds.number(model, domain).is_some());
    if !has_kinds && table.root_member.is_some() {
        return;
    }
    for kinds in [CALLBACK, BUFFER, REQUEST] {
        if kinds.number(model, domain).is_none() {
            errors.add(
                place,
                format!("table `{}` has no kind in `{}`", table.name, kinds.name),
                format!("add {}{domain} before that enum's LAST, or remove `sdk_name` to keep the API from tools", kinds.prefix),
            );
        }
    }
    let largest_result = table.operations.iter().map(|operation| {
        model.types.bytes(&api.functions[&operation.name].returns)
            * usize::from(operation.callback.is_none())
    });
    let largest_result = largest_result.max().unwrap_or(0);
    if callback_data(model, api).is_none_or(|data| data.result + largest_result > data.size) {
        errors.add(
            place,
            format!("`{}` is missing, or cannot hold the calls of table `{}`", sdk.data_type, table.name),
            format!("define it as a struct of `uint64_t size`, `{} args` and a `retval` with room for every result", sdk.args_type),
        );
    }
    if let Some(name) = &table.registration {
        let count = api
            .tables
            .iter()
            .filter(|other| other.registration == table.registration)
            .count();
        let runtime = model.sdk_runtimes.get(name);
        if runtime.is_none_or(|runtime| runtime.tables.len() != count) {
            errors.add(
                runtime.map_or(place, |runtime| &runtime.place),
                format!("`sdk_runtimes` does not list the tables that are registered as `{name}`"),
                format!("give `{name}` an entry there with {count} in its `tables`"),
            );
        }
    }
}
