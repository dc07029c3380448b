//! Sizes of types as the headers have them, where only records and enums were measured.

use super::bindings::UNMEASURED;
use crate::model::{Definition, Kind, Resolved, Size, Type, Types};

pub fn size(types: &Types, of: &Type) -> Option<Size> {
    match types.resolve(of) {
        Resolved::Array(element, count) => size(types, element).map(|size| Size {
            bytes: size.bytes * count,
            ..size
        }),
        Resolved::Record(name, _) | Resolved::Enum(name, _) | Resolved::Opaque(name) => {
            types.0.get(name)?.size
        }
        Resolved::Primitive(primitive) => types.size(&Type::Primitive(primitive)),
        Resolved::Pointer(..) | Resolved::FunctionPointer(_) => Some(Size { bytes: 8, align: 8 }),
    }
}

/// Whether clang lays this record out as the model would, which it does not for a packed one.
pub fn is_plain(types: &Types, name: &str) -> bool {
    let Some(Definition {
        kind: Kind::Record(record),
        size: Some(measured),
        ..
    }) = types.0.get(name)
    else {
        return false;
    };
    let mut whole = Size::EMPTY;
    let fields_agree = record.fields.iter().all(|field| {
        let Some(size) = size(types, &field.of) else {
            return false;
        };
        let offset = if record.is_union {
            0
        } else {
            whole.append(size)
        };
        whole.cover(offset, size);
        [offset, UNMEASURED].contains(&field.offset) && holds_plain(types, &field.of)
    });
    fields_agree
        && whole.align <= measured.align
        && whole.bytes.next_multiple_of(measured.align) == measured.bytes
}

fn holds_plain(types: &Types, of: &Type) -> bool {
    match types.resolve(of) {
        Resolved::Array(element, _) => holds_plain(types, element),
        Resolved::Record(name, _) => is_plain(types, name),
        _ => true,
    }
}
