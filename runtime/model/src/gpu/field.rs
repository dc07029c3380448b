//! The fields of work by name: those that all kinds have, and each kind's own.

use crate::kinds::{FieldType, Kind};

/// Tells [`Work::get`](super::Work::get) where a value is, so that no name is looked up for it.
#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub field_type: FieldType,
    pub(crate) source: Source,
}

#[derive(Clone, Copy)]
pub(crate) enum Source {
    Domain,
    SdkKind,
    Operation,
    Name,
    ThreadId,
    CorrelationId,
    Start,
    End,
    Ending,
    /// A position in the description of this kind.
    Stored(Kind, usize),
}

const COMMON: [(&str, FieldType, Source); 9] = [
    ("domain", FieldType::Text, Source::Domain),
    ("sdk_kind", FieldType::Number, Source::SdkKind),
    ("operation", FieldType::Number, Source::Operation),
    ("name", FieldType::Text, Source::Name),
    ("thread_id", FieldType::Number, Source::ThreadId),
    ("correlation_id", FieldType::Number, Source::CorrelationId),
    ("start", FieldType::Number, Source::Start),
    ("end", FieldType::Number, Source::End),
    ("ending", FieldType::Text, Source::Ending),
];

impl Kind {
    /// Those of all kinds, and then its own.
    pub fn fields(self) -> impl Iterator<Item = Field> {
        (0..).map_while(move |position| self.field_at(position))
    }

    pub fn own_fields(self) -> impl Iterator<Item = Field> {
        self.fields().skip(COMMON.len())
    }

    /// # Panics
    /// If the kind has no such field. Call it in a constant, where that fails the build.
    pub const fn field(self, name: &str) -> Field {
        let mut position = 0;
        while let Some(field) = self.field_at(position) {
            if field.name.eq_ignore_ascii_case(name) {
                return field;
            }
            position += 1;
        }
        panic!("this kind of GPU work has no field of that name")
    }

    const fn field_at(self, position: usize) -> Option<Field> {
        let stored = self.description().fields;
        let (name, field_type, source) = match position.checked_sub(COMMON.len()) {
            None => COMMON[position],
            Some(own) if own < stored.len() => (
                stored[own].name,
                stored[own].field_type,
                Source::Stored(self, own),
            ),
            Some(_) => return None,
        };
        Some(Field {
            name,
            field_type,
            source,
        })
    }
}
