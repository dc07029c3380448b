//! Collects the declarations of one header in an order that C accepts, and the headers that they need.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

use super::levels::level_condition;
use super::text;
use crate::diagnostic::Errors;
use crate::keywords::in_c;
use crate::model::{
    Api, Definition, Enum, Kind, Model, Origin, Primitive, Record, Resolved, Spelling, Type,
};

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

fn keyword(kind: &Kind) -> Option<&'static str> {
    match kind {
        Kind::Record(Record { is_union: true, .. }) | Kind::Arguments => Some("union"),
        Kind::Record(_) | Kind::Opaque => Some("struct"),
        Kind::Typedef(_) | Kind::Enum(_) => None,
    }
}

pub fn line(depth: usize, text: String, doc: &Option<String>) -> Value {
    json!({"depth": depth, "text": text, "doc": doc})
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

    pub fn define(&mut self, name: &'a str) {
        let Some(definition) = self
            .model
            .types
            .0
            .get(name)
            .filter(|_| self.defined.insert(name))
        else {
            return;
        };
        let (mut lines, mut raised) = (Vec::new(), None);
        match &definition.kind {
            Kind::Typedef(target) => {
                let text = format!("typedef {};", self.declare(target, name, false));
                return self.add_line(text, &definition.doc);
            }
            Kind::Enum(values) => return self.define_enum(name, values, &definition.doc),
            Kind::Opaque => return self.require_named(name, false),
            Kind::Record(record) => {
                raised = record.raised_align;
                self.fields(record, 1, &mut lines);
            }
            Kind::Arguments => self.argument_members(&self.model.apis[definition.api], &mut lines),
        }
        let opening = format!(
            "{}{} {}",
            keyword(&definition.kind).unwrap_or_default(),
            text::alignment(raised),
            in_c(name)
        );
        if self.declared.insert(name.into()) {
            self.add_block(
                format!("typedef {opening}"),
                lines,
                Some(&in_c(name)),
                &definition.doc,
            );
        } else {
            self.add_block(opening, lines, None, &definition.doc);
        }
    }

    fn define_enum(&mut self, name: &str, values: &Enum, doc: &Option<String>) {
        let lines = values.values.iter().map(|value| {
            let number = if i32::try_from(value.value).is_ok() {
                value.value.to_string()
            } else {
                text::integer(value.value, values.underlying)
            };
            line(1, format!("{} = {number},", in_c(&value.name)), &value.doc)
        });
        let fit = |integer| {
            values
                .values
                .iter()
                .all(|value| Primitive::known(integer).holds(value.value))
        };
        // ISO C wants every value to fit an int.
        let extension = if fit("int32_t") { "" } else { "__extension__ " };
        let natural_size = if fit("int32_t") || fit("uint32_t") {
            4
        } else {
            8
        };
        let name = in_c(name);
        if values.underlying.size == natural_size {
            self.add_block(
                format!("{extension}typedef enum {name}"),
                lines.collect(),
                Some(&name),
                doc,
            );
        } else {
            self.includes.insert("stdint.h".into());
            self.add_line(format!("typedef {} {name};", values.underlying.name), doc);
            self.add_block(format!("{extension}enum"), lines.collect(), None, &None);
        }
    }

    fn fields(&mut self, record: &'a Record, depth: usize, lines: &mut Vec<Value>) {
        for field in &record.fields {
            let definition = if let Type::Named { name, .. } = &field.of {
                self.model.types.0.get(name)
            } else {
                None
            };
            if let Some(Definition {
                kind: kind @ Kind::Record(inner),
                origin: Origin::Inline,
                ..
            }) = definition
            {
                // Anonymous members are an extension in C99, and anonymous structs in C++.
                let (extension, name) = if field.anonymous {
                    ("__extension__ ", String::new())
                } else {
                    ("", format!(" {}", in_c(&field.name)))
                };
                let keyword = keyword(kind).unwrap_or_default();
                lines.push(line(
                    depth,
                    format!(
                        "{extension}{keyword}{} {{",
                        text::alignment(inner.raised_align)
                    ),
                    &field.doc,
                ));
                self.fields(inner, depth + 1, lines);
                lines.push(line(depth, format!("}}{name};"), &None));
            } else {
                let declaration = self.declare(&field.of, &field.name, true);
                let text = match field.bits {
                    Some(bits) => format!("__extension__ {declaration} : {};", bits.width),
                    None => format!("{declaration};"),
                };
                lines.push(line(depth, text, &field.doc));
            }
        }
    }

    fn argument_members(&mut self, api: &'a Api, lines: &mut Vec<Value>) {
        let Some(sdk) = &api.sdk else { return };
        self.require_named(&sdk.no_args_type, true);
        let no_args = |depth| line(depth, format!("{} no_args;", sdk.no_args_type), &None);
        for function in api.union_members() {
            // Where the vendor's macro renames the function, it renames the member too.
            let name = in_c(function.symbol.as_ref().unwrap_or(&function.name));
            if let Some(source) = &function.params_from {
                self.require_named(source, true);
                lines.push(line(1, format!("{} {name};", in_c(source)), &function.doc));
                continue;
            }
            lines.push(line(1, "struct {".into(), &function.doc));
            for param in &function.params {
                lines.push(line(
                    2,
                    format!("{};", self.declare(&param.sdk_type, &param.sdk_name, true)),
                    &None,
                ));
            }
            lines.extend(function.params.is_empty().then(|| no_args(2)));
            lines.push(line(1, format!("}} {name};"), &None));
        }
        if let Some(words) = sdk.reserved_words() {
            self.includes.insert("stdint.h".into());
            lines.push(line(1, format!("uint64_t reserved[{words}];"), &None));
        }
        lines.extend(lines.is_empty().then(|| no_args(1)));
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
                let raised = text::alignment((size.align > word).then_some(size.align));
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
