//! Joins the SDK's enums of kinds to the tables. A kind and a table belong together if the kind's
//! name, after its prefix, is the table's `domain`.

use std::collections::BTreeSet;

use crate::model::{Api, Kind, Model, Table};

/// One of the SDK's enums of kinds.
#[derive(Clone, Copy)]
pub struct KindEnum {
    pub name: &'static str,
    pub prefix: &'static str,
}

pub const CALLBACK: KindEnum = KindEnum {
    name: "rocprofiler_callback_tracing_kind_t",
    prefix: "ROCPROFILER_CALLBACK_TRACING_",
};
pub const BUFFER: KindEnum = KindEnum {
    name: "rocprofiler_buffer_tracing_kind_t",
    prefix: "ROCPROFILER_BUFFER_TRACING_",
};
pub const REQUEST: KindEnum = KindEnum {
    name: "rocprofiler_external_correlation_id_request_kind_t",
    prefix: "ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_",
};

/// What follows a domain in the name of the buffer kind whose records also hold the arguments.
pub const EXTENDED: &str = "_EXT";

impl KindEnum {
    /// Without their prefix and in the order of their numbers, from `NONE` and without `LAST`.
    pub fn names(self, model: &Model) -> Vec<&str> {
        let values = model
            .types
            .enumeration(self.name)
            .into_iter()
            .flat_map(|kinds| kinds.without_aliases());
        let names = values.filter_map(|value| value.name.strip_prefix(self.prefix));
        names.filter(|name| *name != "LAST").collect()
    }

    pub fn number(self, model: &Model, domain: &str) -> Option<i128> {
        let kinds = model.types.enumeration(self.name)?;
        kinds.value(&format!("{}{domain}", self.prefix))
    }
}

/// Each domain that has a callback kind or a buffer kind.
pub fn domains(model: &Model) -> BTreeSet<&str> {
    let names = [CALLBACK, BUFFER]
        .into_iter()
        .flat_map(|kinds| kinds.names(model));
    let all: BTreeSet<_> = names.filter(|name| *name != "NONE").collect();
    let is_own = |name: &&str| {
        name.strip_suffix(EXTENDED)
            .is_none_or(|plain| !all.contains(plain))
    };
    all.iter().copied().filter(is_own).collect()
}

/// The table whose operations reach tools under `domain`.
pub fn table_of<'a>(model: &'a Model, domain: &str) -> Option<(&'a Api, &'a Table)> {
    model
        .tables()
        .find(|(api, table)| api.sdk.is_some() && table.traced && table.domain == domain)
}

/// The layout of the struct that a tool's callback receives.
pub struct CallbackData {
    pub size: usize,
    /// The offset of the result, which is `size` if there is none.
    pub result: usize,
}

/// Nothing unless the struct exists, and has the API's arguments after its 64-bit size.
pub fn callback_data(model: &Model, api: &Api) -> Option<CallbackData> {
    let sdk = api.sdk.as_ref()?;
    let definition = model.types.0.get(&sdk.data_type)?;
    let Kind::Record(record) = &definition.kind else {
        return None;
    };
    let field = |name| record.fields.iter().find(|field| field.name == name);
    field("args").filter(|args| args.offset == 8 && args.of.names() == [&sdk.args_type])?;
    let size = definition.size?.bytes;
    let result = field("retval").map_or(size, |retval| retval.offset);
    Some(CallbackData { size, result })
}
