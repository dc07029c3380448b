//! Named types, and what any type comes to once its typedefs are followed.

use std::collections::BTreeMap;

use super::ctype::{Class, Primitive, Qualifiers, Signature, Type};
use crate::diagnostic::Place;

/// The types of all APIs, by name.
#[derive(Debug, Default)]
pub struct Types(pub BTreeMap<String, Definition>);

#[derive(Clone, Debug)]
pub struct Definition {
    /// A position in the model's APIs.
    pub api: usize,
    pub kind: Kind,
    /// Absent for an incomplete type.
    pub size: Option<Size>,
    pub origin: Origin,
    /// The level from which the vendor's headers have it.
    pub since: Option<usize>,
    pub spelling: Spelling,
    /// Fields and values that differ between the vendor's releases.
    pub varies: Vec<String>,
    /// Fields that older releases lack, each with the level from which the headers have it.
    pub later_fields: BTreeMap<String, usize>,
    /// A header that is not generated, and declares it.
    pub declared_in: Option<String>,
    pub header: Option<String>,
    pub doc: Option<String>,
    pub place: Place,
    /// Where each of its fields or values is defined.
    pub part_places: BTreeMap<String, Place>,
}

impl Definition {
    pub fn new(api: usize, kind: Kind, origin: Origin, place: &Place) -> Definition {
        Definition {
            api,
            kind,
            size: None,
            origin,
            since: None,
            spelling: Spelling::Typedef,
            varies: Vec::new(),
            later_fields: BTreeMap::new(),
            part_places: BTreeMap::new(),
            declared_in: None,
            header: None,
            doc: None,
            place: place.clone(),
        }
    }
}

/// How C names a type, given the vendor's public headers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Typedef,
    /// Only after this keyword.
    Tag(&'static str),
    /// Not at all.
    Private,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Written,
    Imported,
    /// Written inside another record. C has no name for it.
    Inline,
    /// An enum of IDs or an argument union, which follows from the tables.
    Derived,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub bytes: usize,
    pub align: usize,
}

impl Size {
    pub const EMPTY: Size = Size { bytes: 0, align: 1 };

    /// Adds a field to a struct as C does, and gives its offset.
    pub fn append(&mut self, field: Size) -> usize {
        let offset = self.bytes.next_multiple_of(field.align);
        self.cover(offset, field);
        offset
    }

    pub fn cover(&mut self, offset: usize, field: Size) {
        self.bytes = self.bytes.max(offset + field.bytes);
        self.align = self.align.max(field.align);
    }

    pub fn padded(self) -> Size {
        Size {
            bytes: self.bytes.next_multiple_of(self.align),
            ..self
        }
    }
}

#[derive(Clone, Debug)]
pub enum Kind {
    Typedef(Type),
    Enum(Enum),
    Record(Record),
    /// The union of the arguments of its API's operations.
    Arguments,
    Opaque,
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub underlying: &'static Primitive,
    /// The first with a given number is its name; later ones are aliases.
    pub values: Vec<EnumValue>,
}

#[derive(Clone, Debug)]
pub struct EnumValue {
    pub name: String,
    pub value: i128,
    pub doc: Option<String>,
}

impl Enum {
    pub fn value(&self, name: &str) -> Option<i128> {
        self.values
            .iter()
            .find(|value| value.name == name)
            .map(|value| value.value)
    }

    pub fn without_aliases(&self) -> impl Iterator<Item = &EnumValue> {
        let mut seen = std::collections::HashSet::new();
        self.values
            .iter()
            .filter(move |value| seen.insert(value.value))
    }

    pub fn is_signed(&self) -> bool {
        self.underlying.class == Class::Signed
    }
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub is_union: bool,
    pub fields: Vec<Field>,
    /// An alignment above that of its fields.
    pub raised_align: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// `anon0`, `anon1` and so on if `anonymous`.
    pub name: String,
    pub anonymous: bool,
    pub of: Type,
    /// Of the storage unit, for a bit-field.
    pub offset: usize,
    pub bits: Option<Bits>,
    pub doc: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Bits {
    pub shift: usize,
    pub width: usize,
}

/// A type with no typedef at its top.
#[derive(Clone, Copy)]
pub enum Resolved<'a> {
    Primitive(&'static Primitive),
    Pointer(&'a Type, Qualifiers),
    Array(&'a Type, usize),
    FunctionPointer(&'a Signature),
    Enum(&'a str, &'a Enum),
    Record(&'a str, &'a Record),
    Opaque(&'a str),
}

impl Types {
    pub fn resolve<'a>(&'a self, of: &'a Type) -> Resolved<'a> {
        match of {
            Type::Primitive(primitive) => Resolved::Primitive(primitive),
            Type::Pointer(to, qualifiers) => Resolved::Pointer(to, *qualifiers),
            Type::Array(element, count) => Resolved::Array(element, *count),
            Type::FunctionPointer(signature) => Resolved::FunctionPointer(signature),
            Type::Named { name, .. } => match self.0.get(name).map(|definition| &definition.kind) {
                Some(Kind::Typedef(target)) => self.resolve(target),
                Some(Kind::Enum(values)) => Resolved::Enum(name, values),
                Some(Kind::Record(record)) => Resolved::Record(name, record),
                Some(Kind::Arguments | Kind::Opaque) | None => Resolved::Opaque(name),
            },
        }
    }

    pub fn enumeration(&self, name: &str) -> Option<&Enum> {
        match &self.0.get(name)?.kind {
            Kind::Enum(values) => Some(values),
            _ => None,
        }
    }

    /// The named type, with the keyword that C needs before it.
    pub fn in_c(&self, name: &str) -> Type {
        let keyword = match self.0.get(name).map(|definition| definition.spelling) {
            Some(Spelling::Tag(keyword)) => Some(keyword),
            _ => None,
        };
        Type::Named {
            name: name.into(),
            keyword,
        }
    }

    /// Absent for `void` and incomplete types.
    pub fn size(&self, of: &Type) -> Option<Size> {
        match of {
            Type::Primitive(primitive) => (primitive.size > 0).then_some(Size {
                bytes: primitive.size,
                align: primitive.size,
            }),
            Type::Pointer(..) | Type::FunctionPointer(_) => Some(Size { bytes: 8, align: 8 }),
            Type::Array(element, count) => {
                let element = self.size(element)?;
                // Far above any size that is accepted, and far from overflowing in a sum.
                Some(Size {
                    bytes: element.bytes.saturating_mul(*count).min(u32::MAX as usize),
                    ..element
                })
            }
            Type::Named { name, .. } => self.0.get(name)?.size,
        }
    }

    pub fn bytes(&self, of: &Type) -> usize {
        self.size(of).map_or(0, |size| size.bytes)
    }

    pub fn integer(&self, of: &Type) -> Option<&'static Primitive> {
        match self.resolve(of) {
            Resolved::Primitive(primitive) if primitive.is_integer() => Some(primitive),
            _ => None,
        }
    }

    /// Whether some release has this field of `record`, or a part of it, in another place or form.
    pub fn varies(&self, record: &str, field: &Field) -> bool {
        let paths = self.0.get(record).map_or(&[][..], |record| &record.varies);
        let is_listed = |field: &Field| {
            paths
                .iter()
                .any(|path| path.split('.').next() == Some(&field.name))
        };
        match self.resolve(&field.of) {
            Resolved::Record(_, inner) if field.anonymous => {
                let mut members = self.visible_fields(inner).into_iter();
                members.any(|(member, _)| is_listed(member))
            }
            _ => is_listed(field),
        }
    }

    /// The fields that C code can name, with offsets from the start of `record`. Bit-fields are left out.
    pub fn visible_fields<'a>(&'a self, record: &'a Record) -> Vec<(&'a Field, usize)> {
        let mut fields = Vec::new();
        for field in record.fields.iter().filter(|field| field.bits.is_none()) {
            match self.resolve(&field.of) {
                Resolved::Record(_, inner) if field.anonymous => {
                    let inner = self.visible_fields(inner).into_iter();
                    fields.extend(inner.map(|(inner, offset)| (inner, field.offset + offset)));
                }
                _ => fields.push((field, field.offset)),
            }
        }
        fields
    }
}

impl Kind {
    /// The types that are written in this definition.
    pub fn parts(&self) -> Vec<&Type> {
        match self {
            Kind::Typedef(target) => vec![target],
            Kind::Record(record) => record.fields.iter().map(|field| &field.of).collect(),
            Kind::Enum(_) | Kind::Arguments | Kind::Opaque => Vec::new(),
        }
    }
}
