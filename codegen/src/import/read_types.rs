//! The types whose bytes roctap reads, and which must therefore be the same in every release.

use std::collections::HashSet;

use crate::model::{Api, Resolved, Role, Type, Types};

/// The structs and unions that a wrapper copies or follows, those that `import.types` names one
/// by one, and all that these hold by value.
pub fn read_records(types: &Types, api: &Api) -> HashSet<String> {
    let named = api.import.iter().flat_map(|import| &import.types);
    let mut pending: Vec<_> = named.map(Type::named).collect();
    for function in api.functions.values() {
        pending.push(function.returns.clone());
        for param in &function.params {
            pending.push(match &param.role {
                Role::Out(to) => to.clone(),
                _ => param.of.clone(),
            });
        }
        if let Some(source) = function
            .stream
            .as_ref()
            .and_then(|stream| stream.source.as_ref())
            && source.field.is_some()
            && let Resolved::Pointer(to, _) = types.resolve(&function.params[source.param].of)
        {
            pending.push(to.clone());
        }
    }

    let mut read = HashSet::new();
    while let Some(of) = pending.pop() {
        match types.resolve(&of) {
            Resolved::Array(element, _) => pending.push(element.clone()),
            Resolved::Record(name, record) if read.insert(name.to_owned()) => {
                pending.extend(record.fields.iter().map(|field| field.of.clone()));
            }
            _ => {}
        }
    }
    read
}
