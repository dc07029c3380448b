//! Values for a format that quotes text itself.

use roctap_reader::Value;

/// Shows text and the names of enums with no quotes and no escapes.
pub struct Plain<'a>(pub Value<'a>);

impl std::fmt::Display for Plain<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.0 {
            Value::Text(text) if !text.is_null => {
                out.write_str(&text.to_string_lossy())?;
                out.write_str(if text.is_cut { "... (cut)" } else { "" })
            }
            Value::Enum {
                name: Some(name), ..
            } => out.write_str(name),
            value => value.fmt(out),
        }
    }
}

impl serde::Serialize for Plain<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
