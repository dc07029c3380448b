//! The format as a JSON Schema, for editors.

use serde_json::{Map, Value, json};

use super::keys::{FILE, Keys, Shape};

pub fn json_schema() -> String {
    let mut definitions = Map::new();
    let mut schema = record(&FILE, &mut definitions);
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["title"] = "roctap API definitions".into();
    schema["$defs"] = definitions.into();
    schema.sort_all_objects();
    format!("{schema:#}\n")
}

fn record(keys: &Keys, definitions: &mut Map<String, Value>) -> Value {
    if !definitions.contains_key(keys.name) {
        // Claims the name first, because fields contain fields.
        definitions.insert(keys.name.into(), Value::Null);
        let mut properties = Map::new();
        for (key, shape, description) in keys.keys {
            let mut property = schema_of(shape, definitions);
            property["description"] = (*description).into();
            properties.insert((*key).into(), property);
        }
        definitions[keys.name] = json!({
            "type": ["object", "null"],
            "properties": properties,
            "required": keys.required,
            "additionalProperties": false,
        });
    }
    json!({"$ref": format!("#/$defs/{}", keys.name)})
}

fn schema_of(shape: &Shape, definitions: &mut Map<String, Value>) -> Value {
    match shape {
        Shape::Text => json!({"type": ["string", "number"]}),
        Shape::Name => json!({"type": "string", "pattern": "^[A-Za-z_][A-Za-z0-9_]*$"}),
        Shape::HeaderPath => {
            json!({"type": "string", "pattern": r"^([\w-][\w.-]*/)*[\w-][\w.-]*\.h(pp)?$"})
        }
        Shape::Count => json!({"type": "integer", "minimum": 0, "maximum": i32::MAX}),
        Shape::Integer => json!({"type": "integer"}),
        Shape::Flag => json!({"type": "boolean"}),
        Shape::Choice(choices) => json!({"enum": choices}),
        Shape::List(item) => {
            json!({"type": ["array", "null"], "items": schema_of(item, definitions)})
        }
        Shape::Map(key, value) => json!({
            "type": ["object", "null"],
            "propertyNames": schema_of(key, definitions),
            "additionalProperties": schema_of(value, definitions),
        }),
        Shape::Record(keys) => record(keys, definitions),
        Shape::TextOr(keys) => json!({"anyOf": [{"type": "string"}, record(keys, definitions)]}),
    }
}
