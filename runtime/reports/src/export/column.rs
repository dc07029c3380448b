//! A column of a fixed layout: a heading, and where GPU work gets its value.

use roctap_model::gpu::{Field, FieldType, FieldValue, Work};

#[derive(Clone, Copy)]
pub struct Column {
    pub heading: &'static str,
    pub source: Source,
}

#[derive(Clone, Copy)]
pub enum Source {
    Field(Field),
    Constant(u64),
    Computed(for<'a> fn(&Work<'a>) -> FieldValue<'a>),
}

impl Column {
    #[inline]
    pub fn of<'a>(&self, work: &Work<'a>) -> FieldValue<'a> {
        match self.source {
            Source::Field(field) => work.get(field),
            Source::Constant(number) => FieldValue::Number(number),
            Source::Computed(compute) => compute(work),
        }
    }

    pub fn has_type(&self, wanted: FieldType) -> bool {
        matches!(self.source, Source::Field(field) if field.field_type == wanted)
    }

    /// In a table, dimensions take a column for each of the `axes`.
    pub fn headings(&self, axes: [char; 3]) -> Vec<String> {
        match self.has_type(FieldType::Dimensions) {
            true => axes.map(|axis| format!("{}_{axis}", self.heading)).into(),
            false => vec![self.heading.to_owned()],
        }
    }
}

/// `columns! { KIND; "Heading" => SOURCE, ... }`, where a source is the name of one of the kind's
/// fields, a number, or a function in braces. A field that the kind lacks fails the build.
macro_rules! columns {
    (@ $kind:ident $field:ident) => {
        $crate::export::column::Source::Field(Kind::$kind.field(stringify!($field)))
    };
    (@ $kind:ident $number:literal) => { $crate::export::column::Source::Constant($number) };
    (@ $kind:ident { $compute:expr }) => { $crate::export::column::Source::Computed($compute) };
    ($kind:ident; $($heading:literal => $source:tt),* $(,)?) => {
        &[$(Column { heading: $heading, source: columns!(@ $kind $source) }),*]
    };
}
pub(super) use columns;
