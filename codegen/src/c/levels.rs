//! How C tells which release of the vendor's headers it is compiled with.

use crate::model::{Api, Definition};

/// The preprocessor's test for headers that surely have this imported type. None if all of them do.
pub fn level_condition(api: &Api, definition: &Definition) -> Option<String> {
    let level = api
        .import
        .as_ref()?
        .level
        .iter()
        .cloned()
        .reduce(|high, low| format!("({high} * 1000 + {low})"))?;
    let recent = format!("{level} >= {}", definition.since?);
    Some(match api.import.as_ref()?.fallback_header {
        Some(_) => format!("defined({}) || {recent}", fallback_macro(api)),
        None => recent,
    })
}

/// Defined where the fallback header has declared the API's types.
pub fn fallback_macro(api: &Api) -> String {
    format!(
        "ROCTAP_{}_FALLBACK",
        api.name.to_uppercase().replace('-', "_")
    )
}
