//! The C headers. A pure function of the model.

mod abi_check;
mod builder;
mod declarations;
mod levels;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment};
use serde_json::{Value, json};

use crate::Files;
use crate::diagnostic::{Errors, Result};
use crate::model::{Header, Model, Origin};
use crate::output::MARKER;
use builder::HeaderBuilder;
use levels::fallback_macro;

const TEMPLATES: [(&str, &str); 6] = [
    ("header", include_str!("../../templates/header.h.j2")),
    ("abi_check", include_str!("../../templates/abi_check.h.j2")),
    ("block", include_str!("../../templates/block.j2")),
    ("ids", include_str!("../../templates/ids.j2")),
    ("line", include_str!("../../templates/line.j2")),
    ("stand_in", include_str!("../../templates/stand_in.j2")),
];

/// What goes into one header beside the constants, functions and tables that name it.
#[derive(Default)]
struct Plan<'a> {
    types: BTreeSet<&'a str>,
    includes: Vec<String>,
    /// The real header and its guard, for a header that stands in where that is missing.
    fallback: Option<Value>,
}

pub fn generate(model: &Model) -> Result<Files> {
    let environment = environment().expect("the templates are valid");
    let (mut files, mut errors) = (Files::new(), Errors::default());
    let mut render = |template: &str, path: String, mut context: Value| {
        context["marker"] = MARKER.into();
        context["guard"] = text::guard(&path).into();
        let text = environment
            .get_template(template)
            .and_then(|template| template.render(Serde(&context)));
        files.insert(path, text.expect("the templates fit their context"));
    };
    for (path, plan) in plans(model) {
        let context = header_context(model, &path, plan, &mut errors);
        render("header", path, context);
    }
    for api in model.apis.iter().filter(|api| !api.releases.is_empty()) {
        if let Some(import) = &api.import {
            render(
                "abi_check",
                format!("roctap/{}_abi_check.h", api.name),
                abi_check::context(model, api, import),
            );
        }
    }
    errors.or(files)
}

fn environment() -> std::result::Result<Environment<'static>, minijinja::Error> {
    let mut environment = Environment::new();
    let syntax = minijinja::syntax::SyntaxConfig::builder()
        .trim_blocks(true)
        .keep_trailing_newline(true)
        .build()?;
    environment.set_syntax(syntax);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.add_filter("comment", text::comment);
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    Ok(environment)
}

fn plans(model: &Model) -> BTreeMap<String, Plan<'_>> {
    let mut plans: BTreeMap<String, Plan> = BTreeMap::new();
    for (path, header) in &model.headers {
        plans
            .entry(path.clone())
            .or_default()
            .types
            .extend(header.declares.iter().map(String::as_str));
    }
    for (name, definition) in &model.types.0 {
        let import = model.apis[definition.api]
            .import
            .as_ref()
            .filter(|_| definition.origin == Origin::Imported);
        if let Some(path) = definition
            .header
            .as_ref()
            .or(import.and_then(|import| import.fallback_header.as_ref()))
        {
            plans.entry(path.clone()).or_default().types.insert(name);
        }
    }
    for api in &model.apis {
        let constants = api.constants.values().map(|constant| &constant.header);
        let others = api
            .functions
            .values()
            .map(|function| &function.header)
            .chain(api.tables.iter().map(|table| &table.header));
        for path in constants.chain(others).flatten() {
            plans.entry(path.clone()).or_default();
        }
        if let Some(sdk) = &api.sdk {
            plans
                .entry(sdk.header("api_id.h"))
                .or_default()
                .includes
                .extend(
                    api.tables
                        .iter()
                        .filter_map(|table| table.id_header.clone()),
                );
        }
        if let Some(import) = &api.import
            && let (Some(path), Some(guard)) = (&import.fallback_header, &import.fallback_guard)
        {
            plans.entry(path.clone()).or_default().fallback = Some(
                json!({"headers": import.public_headers, "defines": import.public_defines, "guard": guard, "in_use": fallback_macro(api)}),
            );
        }
    }
    plans
}

fn header_context(model: &Model, path: &str, plan: Plan, errors: &mut Errors) -> Value {
    let here = |header: &Option<String>| header.as_deref() == Some(path);
    let mut builder = HeaderBuilder::new(model, plan.types.clone());
    for (name, constant) in model
        .apis
        .iter()
        .flat_map(|api| &api.constants)
        .filter(|(_, constant)| here(&constant.header))
    {
        builder.add_constant(name, constant);
    }
    for name in plan.types {
        builder.define(name);
    }
    for (api, table) in model.tables() {
        if here(&table.id_header) {
            builder.add_id_lists(table);
        }
        if here(&table.header) {
            builder.add_table(api, table);
        }
    }
    for function in model
        .apis
        .iter()
        .flat_map(|api| api.functions.values())
        .filter(|function| here(&function.header))
    {
        builder.add_prototype(function);
    }
    errors.0.append(&mut builder.errors.0);

    let unlisted = Header::default();
    let header = model.headers.get(path).unwrap_or(&unlisted);
    builder.includes.extend(plan.includes);
    let found = builder
        .includes
        .iter()
        .filter(|found| *found != path && !header.includes.contains(found));
    json!({
        "doc": header.doc,
        "fallback": plan.fallback,
        "includes": header.includes.iter().chain(found).collect::<Vec<_>>(),
        "includes_after": header.includes_after,
        "items": builder.items,
    })
}
