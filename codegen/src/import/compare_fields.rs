//! Compares a struct or union of the headers with the one in the definitions, field by field.

use super::bindings::{UNMEASURED, is_inline};
use super::measure;
use super::same_type::Sides;
use crate::model::{Origin, Record, Resolved, Size, Type, Types, is_reserved};

/// A field that is not itself an inline struct or union.
struct Leaf<'a> {
    /// As C reaches it, such as `res.linear.size`.
    path: String,
    /// From the start of the outermost record.
    offset: usize,
    bytes: usize,
    of: &'a Type,
    /// The record that it holds, which is compared by itself and may grow.
    record: Option<&'a str>,
    in_union: bool,
}

impl Leaf<'_> {
    fn overlaps(&self, other: &Leaf) -> bool {
        self.offset < other.offset + other.bytes && other.offset < self.offset + self.bytes
    }

    fn may_grow_to(&self, other: &Leaf) -> bool {
        self.path.contains(BIT_FIELDS) || (self.record.is_some() && self.record == other.record)
    }
}

/// bindgen's name for the bytes of bit-fields.
const BIT_FIELDS: &str = "_bitfield_";

/// Looks into a record with a name of its own only where `other` has that member inline.
fn leaves<'a>(types: &'a Types, record: &'a Record, prefix: &str, other: &[Leaf]) -> Vec<Leaf<'a>> {
    let (mut found, mut whole) = (Vec::new(), Size::EMPTY);
    for field in &record.fields {
        let size = measure::size(types, &field.of).unwrap_or(Size::EMPTY);
        let offset = match field.offset {
            _ if record.is_union => 0,
            UNMEASURED => whole.append(size),
            offset => offset,
        };
        whole.cover(offset, size);
        let path = format!("{prefix}{}", field.name);
        let within = if field.anonymous {
            prefix.to_owned()
        } else {
            format!("{path}.")
        };
        let is_open = |name: &str| {
            is_inline(name)
                || types.0[name].origin == Origin::Inline
                || other.iter().any(|leaf| leaf.path.starts_with(&within))
        };
        let held = match types.resolve(&field.of) {
            _ if is_reserved(&field.name) => continue,
            Resolved::Record(name, inner) if is_open(name) => {
                found.extend(
                    leaves(types, inner, &within, other)
                        .into_iter()
                        .map(|leaf| Leaf {
                            offset: offset + leaf.offset,
                            in_union: leaf.in_union || record.is_union,
                            ..leaf
                        }),
                );
                continue;
            }
            Resolved::Record(name, _) => Some(name),
            _ => None,
        };
        found.push(Leaf {
            path,
            offset,
            bytes: size.bytes,
            of: &field.of,
            record: held,
            in_union: record.is_union,
        });
    }
    found
}

#[derive(Default)]
pub struct FieldChanges {
    /// The path of each known field that differs, and what became of it.
    pub changed: Vec<(String, String)>,
    /// The same for each known field that the headers lack, with nothing in its place.
    pub missing: Vec<(String, String)>,
    /// The paths of the fields that only the headers have.
    pub added: Vec<String>,
    /// Whether the headers have more than the definitions.
    pub grows: bool,
}

/// Each side is its types, and the name of the record among them.
pub fn compare_fields(known: (&Types, &str), seen: (&Types, &str)) -> FieldChanges {
    let [known_type, seen_type] = [known.1, seen.1].map(Type::named);
    let (Resolved::Record(_, old), Resolved::Record(_, new)) =
        (known.0.resolve(&known_type), seen.0.resolve(&seen_type))
    else {
        return FieldChanges::default();
    };
    let (old, new) = (
        leaves(known.0, old, "", &leaves(seen.0, new, "", &[])),
        leaves(seen.0, new, "", &leaves(known.0, old, "", &[])),
    );
    let namesake = |leaf: &Leaf| new.iter().find(|new| new.path == leaf.path);
    // A second name for bytes that are in use adds nothing, unless they are a union's.
    let (views, added): (Vec<_>, Vec<_>) = new
        .iter()
        .filter(|new| old.iter().all(|old| old.path != new.path))
        .partition(|new| old.iter().any(|old| !old.in_union && old.overlaps(new)));
    let grows = !added.is_empty()
        || seen.0.bytes(&seen_type) > known.0.bytes(&known_type)
        || old
            .iter()
            .any(|old| namesake(old).is_some_and(|new| new.bytes > old.bytes));

    let sides = Sides {
        known: known.0,
        seen: seen.0,
    };
    let mut changes = FieldChanges {
        added: added.iter().map(|new| new.path.clone()).collect(),
        grows,
        ..FieldChanges::default()
    };
    for old in &old {
        let Leaf {
            offset, bytes, of, ..
        } = *old;
        let change = match (namesake(old), views.iter().find(|view| view.overlaps(old))) {
            (Some(new), _) if new.offset != offset => {
                format!("moved from offset {offset} to {}", new.offset)
            }
            (Some(new), _) if old.may_grow_to(new) => continue,
            (Some(new), _) if new.bytes != bytes => {
                format!("changed its size from {bytes} to {} bytes", new.bytes)
            }
            (Some(new), _) if sides.same_field(of, new.of) => continue,
            (Some(new), _) if of == new.of => format!("is a `{of}`, which is now another type"),
            (Some(new), _) => format!("changed its type from `{of}` to `{}`", new.of),
            (None, Some(view)) => {
                format!("was replaced by {} at offset {}", view.path, view.offset)
            }
            (None, None) => {
                let removal = format!("was removed from offset {offset}");
                changes.missing.push((old.path.clone(), removal));
                continue;
            }
        };
        changes.changed.push((old.path.clone(), change));
    }
    changes
}
