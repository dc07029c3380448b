//! The contents of `roctap/API_abi_check.h`, by which a project checks its own copy of the vendor's headers.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::{Value, json};

use super::levels::level_condition;
use crate::model::{
    Api, Class, Function, Import, Model, Origin, Resolved, Role, Spelling, Table, Type, Types,
};

/// The template hashes signatures with the same numbers.
const MULTIPLIER: u64 = 1_000_003;
const MODULUS: u64 = 2_147_483_647;

pub fn context(model: &Model, api: &Api, import: &Import) -> Value {
    let mut tables: Vec<_> = api
        .tables
        .iter()
        .filter_map(|table| table_checks(&model.types, api, table))
        .collect();
    tables.extend(import.root.as_ref().map(|root| {
        let members = api.tables.iter().filter_map(|table| table.root_member.as_ref());
        let members: Value = members.map(|(name, offset)| json!({"name": name, "offset": offset, "signature": 0, "elsewhere": []})).collect();
        json!({"name": root, "members": members, "older": []})
    }));
    let root_majors = api
        .releases
        .iter()
        .filter_map(|release| Some(release.root?.major))
        .collect();
    let majors = api.tables.iter().map(|table| {
        (
            &table.version_macro,
            table.versions.iter().map(|version| version.major).collect(),
        )
    });
    let versions = [(&import.version_macro, root_majors)]
        .into_iter()
        .chain(majors)
        .filter_map(|(stem, majors): (_, BTreeSet<u32>)| {
            let name = format!("{}_MAJOR_VERSION", stem.as_ref()?);
            (!majors.is_empty()).then(|| json!({"name": name, "majors": majors}))
        });
    json!({
        "api": api.name,
        "header": import.header,
        "defines": import.defines,
        "public_headers": import.public_headers,
    "public_defines": import.public_defines,
        "version_header": import.version_header,
        "versions": versions.collect::<Value>(),
        "types": type_checks(model, api),
        "tables": tables,
        "multiplier": MULTIPLIER,
        "modulus": MODULUS,
    })
}

/// For the types whose bytes the recorder copies.
fn type_checks(model: &Model, api: &Api) -> Value {
    let mut copied = BTreeMap::new();
    for function in api.union_members() {
        let params = function.params.iter().map(|param| {
            if let Role::Out(to) = &param.role {
                to
            } else {
                &param.of
            }
        });
        for of in params.chain([&function.returns]) {
            if let Type::Named { name, .. } = of {
                copied.insert(name, of);
            }
        }
    }
    // Where the SDK writes `enum x`, C has no typedef of that name.
    for param in api.union_members().flat_map(|function| &function.params) {
        if let Type::Named {
            name,
            keyword: Some(_),
        } = &param.sdk_type
        {
            copied.entry(name).and_modify(|of| *of = &param.sdk_type);
        }
    }
    let check = |(name, of): (&String, &Type)| {
        let definition = model.types.0.get(name).filter(|definition| {
            definition.origin == Origin::Imported && definition.spelling != Spelling::Private
        })?;
        let spelt = match definition.spelling {
            Spelling::Tag(_) => &model.types.in_c(name),
            _ => of,
        };
        let fields = match model.types.resolve(of) {
            Resolved::Pointer(..) | Resolved::FunctionPointer(_) => return None,
            Resolved::Record(_, record) => model.types.visible_fields(record),
            _ => Vec::new(),
        };
        // bindgen's names for padding and for the bytes of bit-fields.
        let fields = fields.iter().filter(|(field, _)| {
            !field.name.starts_with("_bitfield") && !field.name.starts_with("__bindgen")
        });
        let fields: Value = fields
            .map(|(field, offset)| json!({"name": field.name, "offset": offset}))
            .collect();
        let condition = level_condition(&model.apis[definition.api], definition);
        Some(
            json!({"name": spelt.to_string(), "size": model.types.bytes(of), "fields": fields, "condition": condition}),
        )
    };
    copied.into_iter().filter_map(check).collect()
}

fn table_checks(types: &Types, api: &Api, table: &Table) -> Option<Value> {
    let newest = table.versions.last()?.layout;
    let older = table
        .versions
        .iter()
        .filter(|version| version.layout != newest);
    let older: BTreeMap<_, _> = older
        .map(|version| (version.size, version.layout))
        .collect();
    let layouts: Vec<HashMap<_, _>> = table
        .layouts
        .iter()
        .map(|layout| layout.iter().cloned().collect())
        .collect();
    let slotted = table.operations.iter().filter(|operation| {
        layouts
            .iter()
            .any(|layout| layout.contains_key(&operation.name))
    });
    let members = slotted.map(|operation| {
        let offset_in = |layout: usize| layouts[layout].get(&operation.name).copied().unwrap_or(0);
        let elsewhere = (0..layouts.len()).filter(|&layout| offset_in(layout) != offset_in(newest));
        json!({
            "name": api.functions[&operation.name].member,
            "offset": offset_in(newest),
            "elsewhere": elsewhere.map(|layout| json!({"layout": layout, "offset": offset_in(layout)})).collect::<Value>(),
            "signature": signature_hash(types, &api.functions[&operation.name]),
        })
    });
    let members: Value = members.collect();
    let older: Value = older
        .iter()
        .map(|(size, layout)| json!({"size": size, "layout": layout}))
        .collect();
    Some(json!({"name": table.c_struct, "members": members, "older": older, "newest": newest}))
}

fn signature_hash(types: &Types, function: &Function) -> u64 {
    let kind = |of: &Type| {
        let class = match types.resolve(of) {
            Resolved::Pointer(..) | Resolved::FunctionPointer(_) => 1,
            Resolved::Primitive(primitive) if primitive.class == Class::Float => 2,
            Resolved::Primitive(primitive) if primitive.class == Class::Void => 3,
            _ => 0,
        };
        types.bytes(of) as u64 * 4 + class
    };
    let parts = [&function.returns]
        .into_iter()
        .chain(function.params.iter().map(|param| &param.of));
    parts
        .rev()
        .fold(0, |hash, of| (hash * MULTIPLIER + kind(of)) % MODULUS)
}
