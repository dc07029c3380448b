//! A named value that a program attached to a region.

use roctap_format::annotation::ValueType;

use crate::value::{Argument, Text, Value};

#[derive(Clone, Debug)]
pub struct Annotation {
    pub name: Text,
    pub value_type: ValueType,
    /// The name, with anything that is not UTF-8 replaced.
    key: String,
    bits: u64,
    text: Text,
}

/// Makes an annotation of a record's code and payload, and of the texts that came last before it.
pub fn take_annotation(
    texts: &mut Vec<Text>,
    stored_type: usize,
    payload: &[u8],
) -> Option<Annotation> {
    let value_type = ValueType::decode(stored_type)?;
    let bits = u64::from_le_bytes(payload.try_into().ok()?);
    // Reading may have begun between an annotation's texts and its record.
    let text = match value_type {
        ValueType::Text => texts.pop().unwrap_or_default(),
        ValueType::Unknown => Text {
            bytes: format!("<unknown type {bits}>").into(),
            ..Text::default()
        },
        _ => Text::default(),
    };
    let name = texts.pop().unwrap_or_default();
    let key = name.to_string_lossy().into_owned();
    Some(Annotation {
        name,
        value_type,
        key,
        bits,
        text,
    })
}

impl Annotation {
    pub fn as_argument(&self) -> Argument<'_> {
        let bits = self.bits;
        let (type_name, value) = match self.value_type {
            ValueType::Text => ("const char *", Value::Text(&self.text)),
            ValueType::Unknown => ("unknown", Value::Text(&self.text)),
            ValueType::Address => ("void *", Value::Address(bits)),
            ValueType::Size => ("size_t", Value::Unsigned(bits)),
            ValueType::U64 => ("uint64_t", Value::Unsigned(bits)),
            ValueType::U32 => ("uint32_t", Value::Unsigned(bits)),
            ValueType::U16 => ("uint16_t", Value::Unsigned(bits)),
            ValueType::I64 => ("int64_t", Value::Signed(bits as i64)),
            ValueType::I32 => ("int32_t", Value::Signed((bits as i32).into())),
            ValueType::I16 => ("int16_t", Value::Signed((bits as i16).into())),
            ValueType::F64 => ("double", Value::Float(f64::from_bits(bits))),
            ValueType::F32 => ("float", Value::Float(f32::from_bits(bits as u32).into())),
        };
        Argument {
            name: &self.key,
            type_name,
            value,
            out: None,
        }
    }

    pub(crate) fn text_bytes(&self) -> usize {
        self.name.bytes.len() + self.text.bytes.len()
    }
}
