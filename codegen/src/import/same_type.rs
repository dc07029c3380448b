//! Whether a type in the definitions and one in the headers are the same to a wrapper.

use super::bindings::UNMEASURED;
use crate::model::{Function, Origin, Record, Resolved, Signature, Type, Types};

pub struct Sides<'a> {
    pub known: &'a Types,
    pub seen: &'a Types,
}

impl Sides<'_> {
    pub fn same_function(&self, known: &Function, seen: &Signature) -> bool {
        known.params.len() == seen.params.len()
            && self.same(&known.returns, &seen.returns, true)
            && known
                .params
                .iter()
                .zip(&seen.params)
                .all(|(param, (_, seen))| {
                    self.same(&param.of, seen, true)
                        || (param.retyped && self.passed_alike(&param.of, seen))
                })
    }

    fn passed_alike(&self, known: &Type, seen: &Type) -> bool {
        match (self.known.resolve(known), self.seen.resolve(seen)) {
            (Resolved::Pointer(..), Resolved::Pointer(..)) => true,
            (Resolved::Enum(_, known), Resolved::Enum(_, seen)) => {
                known.underlying.size == seen.underlying.size
            }
            _ => self
                .known
                .integer(known)
                .zip(self.seen.integer(seen))
                .is_some_and(|(known, seen)| known.size == seen.size),
        }
    }

    fn same_signature(&self, known: &Signature, seen: &Signature) -> bool {
        known.params.len() == seen.params.len()
            && self.same(&known.returns, &seen.returns, true)
            && known
                .params
                .iter()
                .zip(&seen.params)
                .all(|((_, known), (_, seen))| self.same(known, seen, true))
    }

    /// For a pointer that the recorder follows.
    pub fn same_pointee(&self, known: &Type, seen: &Type) -> bool {
        match (self.known.resolve(known), self.seen.resolve(seen)) {
            (Resolved::Pointer(known, _), Resolved::Pointer(seen, _)) => {
                self.same(known, seen, true)
            }
            _ => false,
        }
    }

    /// For a field. A record that it holds or points to is compared by itself.
    pub fn same_field(&self, known: &Type, seen: &Type) -> bool {
        self.same(known, seen, false)
    }

    /// Behind a pointer a struct may grow, as several of HSA's have.
    fn same(&self, known: &Type, seen: &Type, by_value: bool) -> bool {
        use Resolved::{Array, Enum, FunctionPointer, Opaque, Pointer, Primitive, Record};
        let same_name = |a: &str, b: &str| {
            a == b
                || known == seen
                || self
                    .known
                    .0
                    .get(a)
                    .is_some_and(|a| a.origin == Origin::Inline)
        };
        match (self.known.resolve(known), self.seen.resolve(seen)) {
            (Primitive(a), Primitive(b)) => (a.class, a.size) == (b.class, b.size),
            (Pointer(a, _), Pointer(b, _)) => self.same(a, b, false),
            (Array(a, a_count), Array(b, b_count)) => {
                a_count == b_count && self.same(a, b, by_value)
            }
            (FunctionPointer(a), FunctionPointer(b)) => !by_value || self.same_signature(a, b),
            (Enum(a_name, a), Enum(b_name, b)) => {
                same_name(a_name, b_name) && a.underlying.size == b.underlying.size
            }
            (Record(a_name, a), Record(b_name, b)) if by_value => {
                same_name(a_name, b_name)
                    && self.known.0[a_name].size == self.seen.0[b_name].size
                    && self.same_fields(a, b)
            }
            (Record(a, _) | Opaque(a), Record(b, _) | Opaque(b)) => !by_value && same_name(a, b),
            _ => false,
        }
    }

    fn same_fields(&self, known: &Record, seen: &Record) -> bool {
        // A union of the same size may gain members.
        let same_count = known.is_union || known.fields.len() == seen.fields.len();
        let mut pairs = known.fields.iter().zip(&seen.fields);
        known.is_union == seen.is_union
            && same_count
            && pairs.all(|(known, seen)| {
                // Not into function pointers, whose parameters could lead back to this record.
                let by_value =
                    !matches!(self.known.resolve(&known.of), Resolved::FunctionPointer(_));
                [known.offset, UNMEASURED].contains(&seen.offset)
                    && self.same(&known.of, &seen.of, by_value)
            })
    }
}
