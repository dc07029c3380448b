//! Constants, prototypes and tables as items of a header.

use serde_json::json;

use super::builder::{HeaderBuilder, line};
use super::text;
use crate::keywords::in_c;
use crate::model::{Api, Constant, ConstantValue, Function, Prefix, Primitive, Table};

impl<'a> HeaderBuilder<'a> {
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
