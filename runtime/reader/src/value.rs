//! Stored bytes as typed values: the one interpreter of the schema's types.

use std::fmt;

use crate::schema::{Schema, Shape, Type, TypeIndex};

#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    Signed(i64),
    Unsigned(u64),
    Bool(bool),
    Float(f64),
    Address(u64),
    Enum { value: i64, name: Option<&'a str> },
    Text(&'a Text),
    Composite(Composite<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    pub name: &'a str,
    /// As C spells it.
    pub type_name: &'a str,
    pub value: Value<'a>,
    /// What an out-parameter pointed to when the call had succeeded.
    pub out: Option<Value<'a>>,
}

/// Text as it was when the call was made. It need not be UTF-8.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub bytes: Vec<u8>,
    pub is_null: bool,
    /// It went on past the 1 MiB that is kept.
    pub is_cut: bool,
}

/// A struct, a union, an array, or bytes of no known structure.
#[derive(Clone, Copy)]
pub struct Composite<'a> {
    schema: &'a Schema,
    described: &'a Type,
    pub bytes: &'a [u8],
}

impl<'a> Value<'a> {
    /// `bytes` holds at least a value of the type, as a checked schema ensures.
    #[inline(always)]
    pub(crate) fn decode(schema: &'a Schema, type_index: TypeIndex, bytes: &'a [u8]) -> Self {
        let described = &schema.types[type_index];
        let bytes = &bytes[..described.size];
        let unsigned = || match *bytes {
            [a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
            _ => bytes
                .iter()
                .rfold(0, |high, &byte| high << 8 | u64::from(byte)),
        };
        let signed = || {
            let unused_bits = 64 - 8 * bytes.len();
            (unsigned() << unused_bits) as i64 >> unused_bits
        };
        match &described.shape {
            Shape::Signed => Self::Signed(signed()),
            Shape::Unsigned => Self::Unsigned(unsigned()),
            Shape::Bool => Self::Bool(unsigned() != 0),
            Shape::Address => Self::Address(unsigned()),
            Shape::Float if bytes.len() == 4 => {
                Self::Float(f32::from_bits(unsigned() as u32).into())
            }
            Shape::Float => Self::Float(f64::from_bits(unsigned())),
            Shape::Enum {
                signed: is_signed,
                values,
            } => {
                let value = if *is_signed {
                    signed()
                } else {
                    unsigned() as i64
                };
                let name = values.iter().find(|(_, known)| *known == value);
                Self::Enum {
                    value,
                    name: name.map(|(name, _)| name.as_str()),
                }
            }
            Shape::Record { .. } | Shape::Array { .. } | Shape::Opaque => {
                Self::Composite(Composite {
                    schema,
                    described,
                    bytes,
                })
            }
        }
    }

    /// The bits of an integer, an address, an enum, or a handle. Negative numbers wrap.
    #[inline]
    pub fn as_u64(&self) -> Option<u64> {
        match *self {
            Self::Signed(value) | Self::Enum { value, .. } => Some(value as u64),
            Self::Unsigned(value) | Self::Address(value) => Some(value),
            Self::Bool(value) => Some(value.into()),
            Self::Composite(composite) => composite.handle(),
            Self::Float(_) | Self::Text(_) => None,
        }
    }
}

impl<'a> Composite<'a> {
    /// A record's fields with their names, or an array's elements without.
    pub fn members(&self) -> impl Iterator<Item = (Option<&'a str>, Value<'a>)> + use<'a> {
        let Self {
            schema,
            described,
            bytes,
        } = *self;
        (0..).map_while(move |position| {
            let (name, type_index, offset) = match &described.shape {
                Shape::Record { fields } => {
                    let field = fields.get(position)?;
                    (Some(field.name.as_str()), field.type_index, field.offset)
                }
                &Shape::Array { element, count } if position < count => {
                    (None, element, position * schema.types[element].size)
                }
                _ => return None,
            };
            Some((name, Value::decode(schema, type_index, &bytes[offset..])))
        })
    }

    pub fn field(&self, name: &str) -> Option<Value<'a>> {
        self.members()
            .find_map(|(own, value)| (own == Some(name)).then_some(value))
    }

    /// The number in a struct that only wraps one, such as `hsa_signal_t`.
    #[inline]
    pub fn handle(&self) -> Option<u64> {
        match &self.described.shape {
            Shape::Record { fields } if fields.len() == 1 && fields[0].name == "handle" => {
                Value::decode(
                    self.schema,
                    fields[0].type_index,
                    &self.bytes[fields[0].offset..],
                )
                .as_u64()
            }
            _ => None,
        }
    }
}

impl Text {
    pub fn to_string_lossy(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}

/// `name=value`, or `name=>value` for what an out-parameter received.
impl fmt::Display for Argument<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.out {
            Some(received) => write!(out, "{}=>{received}", self.name.escape_debug()),
            None => write!(out, "{}={}", self.name.escape_debug(), self.value),
        }
    }
}

/// As strace would show it. Text is quoted and escaped, so the result is safe for a terminal.
impl fmt::Display for Value<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Signed(value) | Self::Enum { value, name: None } => value.fmt(out),
            Self::Unsigned(value) => value.fmt(out),
            Self::Bool(value) => value.fmt(out),
            Self::Float(value) => write!(out, "{value:?}"),
            Self::Address(0) | Self::Text(Text { is_null: true, .. }) => out.write_str("NULL"),
            Self::Address(address) => write!(out, "{address:#x}"),
            Self::Enum {
                name: Some(name), ..
            } => name.escape_debug().fmt(out),
            Self::Text(text) => {
                out.write_str("\"")?;
                for chunk in text.bytes.utf8_chunks() {
                    write!(
                        out,
                        "{}{}",
                        chunk.valid().escape_debug(),
                        chunk.invalid().escape_ascii()
                    )?;
                }
                out.write_str(if text.is_cut { "\"..." } else { "\"" })
            }
            Self::Composite(composite) => composite.fmt(out),
        }
    }
}

impl fmt::Display for Composite<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(handle) = self.handle() {
            return write!(out, "{handle:#x}");
        }
        let (open, close) = match self.described.shape {
            Shape::Record { .. } => ("{", "}"),
            Shape::Array { .. } => ("[", "]"),
            _ => return write!(out, "<{} bytes>", self.bytes.len()),
        };
        out.write_str(open)?;
        for (position, (name, value)) in self.members().enumerate() {
            out.write_str(if position == 0 { "" } else { ", " })?;
            if let Some(name) = name.filter(|name| !name.is_empty()) {
                write!(out, "{}=", name.escape_debug())?;
            }
            value.fmt(out)?;
        }
        out.write_str(close)
    }
}

impl fmt::Debug for Composite<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
