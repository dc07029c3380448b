//! Types, constants, prototypes and tables as items of a header.

use serde_json::{Value, json};

use super::builder::{HeaderBuilder, keyword};
use super::text;
use crate::keywords::in_c;
use crate::model::{
    Api, Constant, ConstantValue, Definition, Enum, Function, Kind, Origin, Prefix, Primitive,
    Record, Table, Type,
};

fn line(depth: usize, text: String, doc: &Option<String>) -> Value {
    json!({"depth": depth, "text": text, "doc": doc})
}

impl<'a> HeaderBuilder<'a> {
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
        lines.extend(lines.is_empty().then(|| no_args(1)));
    }

    pub fn add_constant(&mut self, name: &str, constant: &'a Constant) {
        let value = match &constant.value {
            ConstantValue::Integer(value, of) => text::integer(
                *value,
                self.model
                    .types
                    .integer(of)
                    .unwrap_or(Primitive::known("int")),
            ),
            ConstantValue::Text(value) => text::string(value),
            ConstantValue::EnumValue { of, name, .. } => {
                self.require_named(of, true);
                in_c(name)
            }
        };
        self.add_line(format!("#define {} {value}", in_c(name)), &constant.doc);
    }

    fn function(&mut self, function: &'a Function, declarator: &str) -> String {
        self.require(&function.returns, false);
        let mut signature = function.signature();
        for (param, (_, spelt)) in function.params.iter().zip(&mut signature.params) {
            // A C++ header may leave out a keyword that C needs, and that the SDK's type has.
            let is_same = param.sdk_type.without_keyword() == param.of;
            let of = if is_same { &param.sdk_type } else { &param.of };
            self.require(of, false);
            spelt.clone_from(of);
        }
        signature
            .map_names(&|name| self.spell(name))
            .declare_with(declarator, &in_c)
    }

    pub fn add_prototype(&mut self, function: &'a Function) {
        // Explicit, so that it also holds for a definition in a tool built with -fvisibility=hidden.
        let text = format!(
            "__attribute__((visibility(\"default\")))\n{};",
            self.function(function, &in_c(&function.name))
        );
        self.add_line(text, &function.doc);
    }

    /// The struct of a table that was defined by hand, in its newest layout.
    pub fn add_table(&mut self, api: &'a Api, table: &Table) {
        let (Some(name), Some(layout)) = (&table.c_struct, table.newest_layout()) else {
            return;
        };
        self.includes.insert("stdint.h".into());
        let prefix = match table.prefix {
            Some(Prefix::Version) => {
                "struct { uint32_t major_id, minor_id, step_id, reserved; } version;"
            }
            _ => "uint64_t size;",
        };
        let mut lines = vec![line(1, prefix.into(), &None)];
        for (slot, _) in layout {
            let text = format!(
                "typedef {};",
                self.function(&api.functions[slot], &format!("(*{slot}_fn_t)"))
            );
            if self.declared.insert(format!("{slot}_fn_t")) {
                self.add_line(text, &None);
            }
            lines.push(line(1, format!("{slot}_fn_t {slot}_fn;"), &None));
        }
        self.add_block(
            format!("typedef struct {}", in_c(name)),
            lines,
            Some(&in_c(name)),
            &None,
        );
    }

    /// What goes with a table's enum of IDs: provisional IDs, an X-macro and the names.
    pub fn add_id_lists(&mut self, table: &Table) {
        let operations: Vec<_> = table
            .operations
            .iter()
            .map(|operation| json!({"name": operation.name, "id": operation.id}))
            .collect();
        let (published, provisional) = operations.split_at(table.sdk_count);
        self.items.push(json!({
            "template": "ids",
            "domain": table.domain,
            "prefix": table.id_prefix(),
            "name_prefix": table.name_prefix,
            "published": published,
            "provisional": provisional,
            "count": operations.len(),
        }));
    }
}
