//! The JSON by which a trace describes itself. `runtime/reader/src/schema.rs` reads it.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::model::{
    Class, Collective, Function, Model, Operation, Resolved, Role, StreamUse, Style, Table, Type,
    Types,
};
use crate::sdk_domains::BUFFER;

pub fn trace_schema(model: &Model) -> String {
    let mut list = TypeList {
        types: &model.types,
        positions: HashMap::new(),
        entries: Vec::new(),
    };
    let tables = model
        .tables()
        .map(|(api, table)| json!({"api": api.name, "name": table.name, "domain": table.domain, "report": api.report_name()}));
    let operations = model
        .operations()
        .map(|(table, operation, function)| list.operation(table, operation, function));
    let mut schema = json!({});
    schema["operations"] = operations.collect();
    schema["tables"] = tables.collect();
    schema["kinds"] = BUFFER.names(model).into();
    schema["types"] = list.entries.into();
    schema.sort_all_objects();
    schema.to_string()
}

fn collective_part(collective: &Collective, function: &Function) -> Value {
    let amount = match collective {
        Collective::BeginsGroup => return json!("begins_group"),
        Collective::EndsGroup => return json!("ends_group"),
        Collective::Operation(amount) => amount.as_ref().map(|amount| {
            let sizes = amount.element_bytes.iter().map(|&(value, bytes)| json!([value as u64, bytes]));
            json!({"count": amount.count, "element_type": amount.element_type, "element_bytes": sizes.collect::<Value>()})
        }),
    };
    let source = function
        .stream
        .as_ref()
        .and_then(|stream| stream.source.as_ref());
    json!({"operation": {"stream": source.map(|source| source.param), "amount": amount}})
}

struct TypeList<'a> {
    types: &'a Types,
    positions: HashMap<String, usize>,
    entries: Vec<Value>,
}

impl TypeList<'_> {
    fn operation(&mut self, table: &Table, operation: &Operation, function: &Function) -> Value {
        let style = match operation.style {
            Style::Call => "call",
            Style::Event => "event",
            Style::Scope => "scope",
        };
        let mut entry = json!({"name": table.reported_name(operation), "table": table.index, "id": operation.id, "style": style});
        let parameters = function.params.iter().map(|param| {
            let mut entry = json!({"name": param.name, "type": self.position(&param.of)});
            match &param.role {
                Role::Value => {}
                Role::Text { .. } => entry["role"] = "text".into(),
                Role::Out(to) => entry["role"] = json!({"out": self.position(to)}),
            }
            entry
        });
        entry["parameters"] = parameters.collect();
        if !function.returns.is_void() {
            entry["result"] = self.position(&function.returns).into();
        }
        if !function.success.is_empty() {
            entry["success"] = function.success.iter().map(|&value| value as i64).collect();
        }
        let stream = function
            .stream
            .as_ref()
            .filter(|it| it.usage != StreamUse::Creates);
        if let Some(source) = stream
            .and_then(|it| it.source.as_ref())
            .filter(|it| it.field.is_none())
        {
            entry["stream"] = source.param.into();
        }
        if let Some(collective) = &function.collective {
            entry["collective"] = collective_part(collective, function);
        }
        entry
    }

    fn position(&mut self, of: &Type) -> usize {
        let name = of.to_string();
        if let Some(&position) = self.positions.get(&name) {
            return position;
        }
        let shape = self.shape(of);
        let mut entry = json!({"name": name, "size": self.types.bytes(of)});
        entry["shape"] = shape;
        self.positions.insert(name, self.entries.len());
        self.entries.push(entry);
        self.entries.len() - 1
    }

    fn shape(&mut self, of: &Type) -> Value {
        let types = self.types;
        match types.resolve(of) {
            Resolved::Primitive(primitive) => json!(match primitive.class {
                Class::Void => "opaque",
                Class::Bool => "bool",
                Class::Char | Class::Signed => "signed",
                Class::Unsigned => "unsigned",
                Class::Float => "float",
            }),
            Resolved::Pointer(..) | Resolved::FunctionPointer(_) => json!("address"),
            Resolved::Array(element, count) => {
                json!({"array": {"element": self.position(element), "count": count}})
            }
            Resolved::Enum(_, values) => {
                let names: Vec<_> = values
                    .without_aliases()
                    .map(|value| (&value.name, value.value as i64))
                    .collect();
                json!({"enum": {"signed": values.is_signed(), "values": names}})
            }
            Resolved::Record(_, record) => {
                let fields = types.visible_fields(record).into_iter();
                let fields = fields.map(|(field, offset)| json!({"name": field.name, "offset": offset, "type": self.position(&field.of)}));
                json!({"record": {"fields": fields.collect::<Value>()}})
            }
            Resolved::Opaque(_) => json!("opaque"),
        }
    }
}
