//! Collects the declarations of one header in an order that C accepts, and the headers that they need.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

use super::level_condition;
use crate::diagnostic::Errors;
use crate::keywords::in_c;
use crate::model::{Definition, Enum, Kind, Model, Origin, Record, Resolved, Spelling, Type};

pub struct HeaderBuilder<'a> {
    pub model: &'a Model,
    /// The types that this header defines.
    pub own: BTreeSet<&'a str>,
    /// Those that are defined by now, or being so.
    pub defined: HashSet<&'a str>,
    /// Names that C has heard of, even if it does not know their layout.
    pub declared: HashSet<String>,
    pub includes: BTreeSet<String>,
    pub items: Vec<Value>,
    pub errors: Errors,
}

pub fn keyword(kind: &Kind) -> Option<&'static str> {
    match kind {
        Kind::Record(Record { is_union: true, .. }) | Kind::Arguments => Some("union"),
        Kind::Record(_) | Kind::Opaque => Some("struct"),
        Kind::Typedef(_) | Kind::Enum(_) => None,
    }
}

fn stand_in_name(name: &str) -> String {
    format!("roctap_{name}")
}

impl<'a> HeaderBuilder<'a> {
    pub fn new(model: &'a Model, own: BTreeSet<&'a str>) -> Self {
        let (defined, declared, includes, items, errors) = Default::default();
        HeaderBuilder {
            model,
            own,
            defined,
            declared,
            includes,
            items,
            errors,
        }
    }

    pub fn add_line(&mut self, text: String, doc: &Option<String>) {
        self.items
            .push(json!({"template": "line", "text": text, "doc": doc}));
    }

    pub fn add_block(
        &mut self,
        opening: String,
        lines: Vec<Value>,
        name: Option<&str>,
        doc: &Option<String>,
    ) {
        let closing = name.map(|name| format!(" {name}")).unwrap_or_default();
        self.items.push(json!({"template": "block", "opening": opening, "lines": lines, "closing": closing, "doc": doc}));
    }

    /// What this header writes in place of a named type, if that is not its bare name.
    pub fn spell(&self, name: &str) -> Option<Type> {
        let stand_in = stand_in_name(name);
        if self.declared.contains(&stand_in) {
            return Some(Type::named(stand_in));
        }
        Some(self.model.types.in_c(name))
            .filter(|tagged| *tagged != Type::named(name) && !self.own.contains(name))
    }

    /// The declaration of `name`, after all that its type needs.
    pub fn declare(&mut self, of: &'a Type, name: &str, by_value: bool) -> String {
        self.require(of, by_value);
        of.map_names(&|name| self.spell(name))
            .declare_with(&in_c(name), &in_c)
    }

    pub fn require(&mut self, of: &'a Type, by_value: bool) {
        match of {
            Type::Primitive(_) => self
                .includes
                .extend(["stdbool.h", "stddef.h", "stdint.h"].map(String::from)),
            Type::Pointer(to, _) => self.require(to, false),
            Type::Array(element, _) => self.require(element, true),
            Type::FunctionPointer(signature) => {
                self.require(&signature.returns, false);
                signature
                    .params
                    .iter()
                    .for_each(|(_, param)| self.require(param, false));
            }
            Type::Named {
                name,
                keyword: Some(keyword @ ("struct" | "union")),
            } if !by_value => {
                if self.declared.insert(format!("{keyword} {name}")) {
                    self.add_line(format!("{keyword} {};", in_c(name)), &None);
                }
            }
            Type::Named { name, .. } => self.require_named(name, by_value),
        }
    }

    pub fn require_named(&mut self, name: &'a str, by_value: bool) {
        let Some(definition) = self.model.types.0.get(name) else {
            return;
        };
        if !self.own.contains(name) {
            return self.include(name, definition);
        }
        if let Some(keyword) = keyword(&definition.kind).filter(|_| !by_value) {
            if self.declared.insert(name.into()) {
                self.add_line(format!("typedef {keyword} {0} {0};", in_c(name)), &None);
            }
        } else {
            self.define(name);
        }
        if let (Kind::Typedef(target), true) = (&definition.kind, by_value) {
            self.require(target, true);
        }
    }

    fn include(&mut self, name: &'a str, definition: &'a Definition) {
        let api = &self.model.apis[definition.api];
        let declaring = self
            .model
            .headers
            .iter()
            .find(|(_, header)| header.declares.iter().any(|declared| declared == name));
        if let Some(header) = definition
            .header
            .as_ref()
            .or(definition.declared_in.as_ref())
            .or(declaring.map(|(path, _)| path))
        {
            self.includes.insert(header.clone());
        } else if let Some(import) = api
            .import
            .as_ref()
            .filter(|_| definition.origin == Origin::Imported)
        {
            match &import.fallback_header {
                Some(header) => self.includes.extend([header.clone()]),
                None => self.includes.extend(import.public_headers.iter().cloned()),
            }
            if definition.spelling == Spelling::Private {
                self.add_stand_in(name, None);
            } else if let Some(condition) = level_condition(api, definition) {
                self.add_stand_in(name, Some(condition));
            }
        } else {
            self.errors.add(
                &definition.place,
                format!("a header needs `{name}`, which is in none"),
                "give it a `header`, or name a hand-written one as `declared_in`",
            );
        }
    }

    /// The real type is used where `condition` holds, and without one nowhere.
    fn add_stand_in(&mut self, name: &str, condition: Option<String>) {
        let alias = stand_in_name(name);
        if !self.declared.insert(alias.clone()) {
            return;
        }
        let (types, of) = (&self.model.types, Type::named(name));
        let stand_in = match (types.resolve(&of), types.size(&of)) {
            (Resolved::Primitive(primitive), _)
            | (
                Resolved::Enum(
                    _,
                    &Enum {
                        underlying: primitive,
                        ..
                    },
                ),
                _,
            ) => primitive.name.into(),
            (Resolved::Pointer(..) | Resolved::FunctionPointer(_), _) => "void *".into(),
            (_, None) => "void".into(),
            (_, Some(size)) => {
                let word = size.align.min(8);
                let raised = super::text::alignment((size.align > word).then_some(size.align));
                format!(
                    "struct{raised} {{ uint{}_t words[{}]; }}",
                    8 * word,
                    size.bytes / word
                )
            }
        };
        self.items.push(json!({"template": "stand_in", "name": name, "real": types.in_c(name).to_string(), "alias": alias, "condition": condition, "stand_in": stand_in}));
    }
}
