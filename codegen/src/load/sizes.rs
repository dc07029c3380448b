//! Lays types out as C does, and holds the stated sizes and offsets to that.
//!
//! Recursive and oversized types are rejected here, so every later walk over a type is short.

use std::collections::HashMap;

use super::loader::{Loader, Stated, StatedField, Usage};
use crate::diagnostic::Place;
use crate::limits;
use crate::model::{Kind, Record, SdkNames, Size, Type};

/// How deep a type is nested, and how many parts it has with its typedefs expanded.
#[derive(Clone, Copy, Default)]
struct Complexity {
    depth: usize,
    parts: usize,
}

/// The two ways in which one type needs another.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    /// A typedef cannot be written without those that it names, even behind a pointer.
    Spelling,
    /// A type has no size without those that it holds by value.
    Size,
}

struct Walk {
    need: Need,
    /// `None` while the type is being visited.
    visited: HashMap<String, Option<Complexity>>,
    depth: usize,
}

fn held_by_value(of: &Type) -> Option<&str> {
    match of {
        Type::Named { name, .. } => Some(name),
        Type::Array(element, _) => held_by_value(element),
        _ => None,
    }
}

impl Loader {
    pub(super) fn compute_sizes(&mut self) {
        let names: Vec<_> = self.model.types.0.keys().cloned().collect();
        for need in [Need::Spelling, Need::Size] {
            let mut walk = Walk {
                need,
                visited: HashMap::new(),
                depth: 0,
            };
            for name in &names {
                self.visit(name, &mut walk);
            }
        }
    }

    fn needs(&self, name: &str, need: Need) -> Vec<String> {
        let definition = &self.model.types.0[name];
        let parts = match (&definition.kind, need) {
            (Kind::Typedef(target), Need::Spelling) => {
                return target.names().into_iter().map(String::from).collect();
            }
            (_, Need::Spelling) => Vec::new(),
            (Kind::Arguments, _) => {
                let members = self.model.apis[definition.api].union_members();
                members
                    .flat_map(|function| &function.params)
                    .map(|param| &param.of)
                    .collect()
            }
            (kind, _) => kind.parts(),
        };
        parts
            .into_iter()
            .filter_map(held_by_value)
            .map(String::from)
            .collect()
    }

    fn visit(&mut self, name: &str, walk: &mut Walk) -> Complexity {
        if !self.model.types.0.contains_key(name) {
            return Complexity::default();
        }
        let too_deep = || format!("types are nested more than {} deep", limits::NESTING);
        match walk.visited.get(name) {
            Some(Some(complexity)) => return *complexity,
            Some(None) => {
                return self.reject(
                    name,
                    "it is recursive".into(),
                    "refer to it through a pointer to a struct",
                );
            }
            None if walk.depth > limits::NESTING => {
                return self.reject(name, too_deep(), "flatten it");
            }
            None => walk.visited.insert(name.into(), None),
        };
        let mut complexity = Complexity::default();
        walk.depth += 1;
        for needed in self.needs(name, walk.need) {
            let inner = self.visit(&needed, walk);
            complexity = Complexity {
                depth: complexity.depth.max(inner.depth + 1),
                parts: complexity.parts + inner.parts,
            };
        }
        walk.depth -= 1;
        if let (Kind::Typedef(target), Need::Spelling) = (&self.model.types.0[name].kind, walk.need)
        {
            target.walk(&mut |_| complexity.parts += 1);
        }
        if complexity.depth > limits::NESTING {
            complexity = self.reject(name, too_deep(), "flatten it");
        } else if complexity.parts > limits::EXPANDED_TYPE_PARTS {
            complexity = self.reject(
                name,
                format!(
                    "it expands to more than {} parts",
                    limits::EXPANDED_TYPE_PARTS
                ),
                "simplify it",
            );
        } else if walk.need == Need::Size {
            self.lay_out(name);
        }
        walk.visited.insert(name.into(), Some(complexity));
        complexity
    }

    /// Reports a type, and makes it opaque so that later steps can go on.
    fn reject(&mut self, name: &str, problem: String, remedy: &str) -> Complexity {
        if let Some(definition) = self.model.types.0.get_mut(name) {
            self.errors.add(
                &definition.place,
                format!("type `{name}`: {problem}"),
                remedy,
            );
            definition.kind = Kind::Opaque;
        }
        self.broken.insert(name.into());
        Complexity::default()
    }

    fn lay_out(&mut self, name: &str) {
        let types = &self.model.types;
        let is_faulty = |name: &str| self.broken.contains(name) || !types.0.contains_key(name);
        if is_faulty(name)
            || self
                .needs(name, Need::Size)
                .iter()
                .any(|needed| is_faulty(needed) && !self.is_forward(name))
        {
            self.broken.insert(name.into());
            return;
        }
        let stated = self.stated.remove(name).unwrap_or_default();
        let mut definition = types.0[name].clone();
        definition.size = match &mut definition.kind {
            Kind::Typedef(target) => types.size(target),
            Kind::Enum(values) => types.size(&Type::Primitive(values.underlying)),
            Kind::Record(record) => Some(self.lay_out_record(name, record, &stated)),
            Kind::Arguments => Some(self.lay_out_arguments(definition.api)),
            Kind::Opaque => None,
        };
        let size = definition.size;
        self.model.types.0.insert(name.into(), definition);
        let Some(size) = size else { return };
        if size.bytes > limits::TYPE_BYTES {
            self.reject(
                name,
                format!("it is larger than {} bytes", limits::TYPE_BYTES),
                "use a pointer",
            );
        }
        for (key, stated, actual) in [
            ("size", stated.size, size.bytes),
            ("align", stated.align, size.align),
        ] {
            if let Some((stated, place)) = stated.filter(|(stated, _)| *stated != actual) {
                let message = format!("`{name}` has {key} {actual} in C, not {stated}");
                self.errors
                    .add(&place, message, format!("correct `{key}` or the fields"));
            }
        }
    }

    /// Whether this is `typedef struct x name`, which needs no definition of `x`.
    fn is_forward(&self, name: &str) -> bool {
        matches!(
            self.model.types.0[name].kind,
            Kind::Typedef(Type::Named {
                keyword: Some(_),
                ..
            })
        )
    }

    fn lay_out_arguments(&self, api: usize) -> Size {
        let mut whole = Size { bytes: 1, align: 1 };
        if let Some(words) = self.model.apis[api]
            .sdk
            .as_ref()
            .and_then(SdkNames::reserved_words)
        {
            whole = Size {
                bytes: 8 * words,
                align: 8,
            };
        }
        for function in self.model.apis[api].union_members() {
            let mut member = Size::EMPTY;
            for param in &function.params {
                member.append(self.model.types.size(&param.of).unwrap_or(Size::EMPTY));
            }
            whole.cover(0, member);
        }
        whole.padded()
    }

    fn lay_out_record(&mut self, name: &str, record: &mut Record, stated: &Stated) -> Size {
        const FILL: &str =
            "give bit-fields one integer type, and fill it exactly with a reserved field";
        let mut whole = Size::EMPTY;
        // The offset, size and used bits of a storage unit that has room left.
        let mut unit: Option<(usize, Size, usize)> = None;
        for (
            field,
            StatedField {
                offset: stated_offset,
                place,
            },
        ) in record.fields.iter_mut().zip(&stated.fields)
        {
            let size = self.model.types.size(&field.of).unwrap_or(Size::EMPTY);
            let what = format!("`{name}.{}`", field.name);
            let open_unit = unit.take();
            if open_unit.is_some_and(|(_, unit_size, _)| field.bits.is_none() || unit_size != size)
            {
                self.errors.add(
                    place,
                    format!("the bit-fields before {what} do not fill their unit"),
                    FILL,
                );
            }
            let (start, used) = match open_unit {
                Some((offset, _, used)) => (offset, used),
                None if record.is_union => (0, 0),
                None => (whole.bytes, 0),
            };
            field.offset = start.next_multiple_of(size.align);
            if let Some(bits) = &mut field.bits {
                bits.shift = used;
                let used = used + bits.width;
                if self.model.types.integer(&field.of).is_none()
                    || bits.width == 0
                    || used > 8 * size.bytes
                    || record.is_union
                {
                    self.errors.add(
                        place,
                        format!("{what} cannot be a bit-field of {} bits", bits.width),
                        FILL,
                    );
                } else if used < 8 * size.bytes {
                    unit = Some((field.offset, size, used));
                }
            }
            if let Some(offset) = stated_offset.filter(|&offset| offset != field.offset) {
                let problem = match offset {
                    _ if offset < start => "overlaps the field before it",
                    _ if offset % size.align != 0 => "is misaligned",
                    _ => "leaves a gap",
                };
                self.errors.add(
                    place,
                    format!("{what} at offset {offset} {problem}"),
                    format!("C puts it at {}", field.offset),
                );
            }
            whole.cover(field.offset, size);
        }
        if let (Some(_), Some(last)) = (unit, stated.fields.last()) {
            self.errors.add(
                &last.place,
                format!("the last bit-fields of `{name}` do not fill their unit"),
                FILL,
            );
        }
        let align = stated.align.as_ref().map(|(align, _)| *align);
        record.raised_align = align.filter(|&align| align > whole.align && align.is_power_of_two());
        whole.align = record.raised_align.unwrap_or(whole.align);
        whole.padded()
    }

    pub(super) fn check_uses(&mut self) {
        for (of, usage, place) in std::mem::take(&mut self.uses) {
            self.check_use(&of, usage, &place);
        }
    }

    fn check_use(&mut self, of: &Type, usage: Usage, place: &Place) {
        let types = &self.model.types;
        match of {
            Type::Named {
                name,
                keyword: None,
            } if !types.0.contains_key(name) && !self.broken.contains(name) => {
                let remedy = "check the spelling, define it under `types`, or point to it as `struct name *`";
                return self
                    .errors
                    .add(place, format!("unknown type `{name}`"), remedy);
            }
            Type::Named { name, .. } if self.broken.contains(name) => return,
            Type::Pointer(to, _) => return self.check_use(to, Usage::Alias, place),
            Type::FunctionPointer(signature) => {
                self.check_use(&signature.returns, Usage::Result, place);
                return signature
                    .params
                    .iter()
                    .for_each(|(_, param)| self.check_use(param, Usage::Param, place));
            }
            _ => {}
        }
        let is_array = matches!(types.resolve(of), crate::model::Resolved::Array(..));
        if is_array && matches!(usage, Usage::Param | Usage::Result) {
            self.errors.add(
                place,
                format!("the array `{of}` cannot be passed by value"),
                "use a pointer",
            );
        } else if types.bytes(of) > limits::TYPE_BYTES {
            self.errors.add(
                place,
                format!("`{of}` is larger than {} bytes", limits::TYPE_BYTES),
                "use a pointer",
            );
        } else if let Type::Array(element, _) = of {
            self.check_use(element, Usage::Field, place);
        } else if types.size(of).is_none()
            && usage != Usage::Alias
            && !(usage == Usage::Result && of.is_void())
        {
            self.errors
                .add(place, format!("`{of}` has no size"), "use a pointer to it");
        }
    }
}
