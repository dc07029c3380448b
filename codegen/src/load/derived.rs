//! The types that follow from an API's tables: enums of IDs, and the union of arguments.

use super::loader::{Loader, Stated, StatedField};
use crate::diagnostic::Place;
use crate::document::Node;
use crate::model::{
    Definition, Enum, EnumValue, Field, Kind, Origin, Primitive, Record, Table, Type,
};

fn id_enum(prefix: &str, names: impl Iterator<Item = String>) -> Kind {
    let [none, last] = ["NONE", "LAST"].map(|name| format!("{prefix}{name}"));
    let names = [none].into_iter().chain(names).chain([last]);
    let values = names.zip(-1..).map(|(name, value)| EnumValue {
        name,
        value,
        doc: None,
    });
    Kind::Enum(Enum {
        underlying: Primitive::known("int32_t"),
        values: values.collect(),
    })
}

impl Loader {
    pub(super) fn derive_types(&mut self, api_index: usize, tree: &Node) {
        let api = &self.model.apis[api_index];
        let Some(sdk) = &api.sdk else { return };
        let place = tree.place_of("api");

        let filler = Field {
            name: "empty".into(),
            anonymous: false,
            of: Type::primitive("char"),
            offset: 0,
            bits: None,
            doc: None,
        };
        let fields = vec![StatedField {
            offset: None,
            place: place.clone(),
        }];
        self.stated.insert(
            sdk.no_args_type.clone(),
            Stated {
                fields,
                ..Stated::default()
            },
        );
        let prefix = format!("ROCPROFILER_{}_TABLE_ID_", sdk.name.to_uppercase());
        let table_id = |table: &Table| {
            table
                .id_name
                .clone()
                .unwrap_or(prefix.clone() + &table.name)
        };
        let mut derived = vec![
            (
                format!("rocprofiler_{}_table_id_t", sdk.name),
                id_enum(&prefix, api.tables.iter().map(table_id)),
                Some(sdk.header("table_id.h")),
                "The tables of this API.".to_owned(),
            ),
            (
                sdk.no_args_type.clone(),
                Kind::Record(Record {
                    fields: vec![filler],
                    ..Record::default()
                }),
                Some(sdk.header("api_args.h")),
                "Stands in where there are no parameters, since C has no empty struct.".into(),
            ),
            (
                sdk.args_type.clone(),
                Kind::Arguments,
                Some(sdk.header("api_args.h")),
                "The arguments of one call, in the member that has the function's name.".into(),
            ),
        ];
        for table in &api.tables {
            let names = table.operations[..table.sdk_count]
                .iter()
                .map(|operation| table.id_prefix() + &operation.name);
            let doc = format!("The operations of the {} table.", table.name);
            derived.push((
                table.id_type.clone(),
                id_enum(&table.id_prefix(), names),
                table.id_header.clone(),
                doc,
            ));
        }
        for (name, kind, header, doc) in derived {
            self.claim_values(&kind, place);
            self.define(
                &name,
                Definition {
                    header,
                    doc: Some(doc),
                    ..Definition::new(api_index, kind, Origin::Derived, place)
                },
            );
        }
    }

    fn claim_values(&mut self, kind: &Kind, place: &Place) {
        if let Kind::Enum(ids) = kind {
            for id in &ids.values {
                self.names.claim(&id.name, place, &mut self.errors);
            }
        }
    }
}
