//! C types as they appear in a declaration.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Void,
    Bool,
    Char,
    Signed,
    Unsigned,
    Float,
}

/// A type that needs no definition. Sizes are those of 64-bit Linux.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Primitive {
    pub name: &'static str,
    pub class: Class,
    pub size: usize,
    /// Its letter in the Itanium C++ ABI, which two names of one type share.
    pub code: char,
}

const fn primitive(name: &'static str, class: Class, size: usize, code: char) -> Primitive {
    Primitive {
        name,
        class,
        size,
        code,
    }
}

static PRIMITIVES: [Primitive; 28] = [
    primitive("void", Class::Void, 0, 'v'),
    primitive("bool", Class::Bool, 1, 'b'),
    primitive("char", Class::Char, 1, 'c'),
    primitive("signed char", Class::Signed, 1, 'a'),
    primitive("unsigned char", Class::Unsigned, 1, 'h'),
    primitive("short", Class::Signed, 2, 's'),
    primitive("unsigned short", Class::Unsigned, 2, 't'),
    primitive("int", Class::Signed, 4, 'i'),
    primitive("unsigned int", Class::Unsigned, 4, 'j'),
    primitive("long", Class::Signed, 8, 'l'),
    primitive("unsigned long", Class::Unsigned, 8, 'm'),
    primitive("long long", Class::Signed, 8, 'x'),
    primitive("unsigned long long", Class::Unsigned, 8, 'y'),
    primitive("float", Class::Float, 4, 'f'),
    primitive("double", Class::Float, 8, 'd'),
    primitive("int8_t", Class::Signed, 1, 'a'),
    primitive("uint8_t", Class::Unsigned, 1, 'h'),
    primitive("int16_t", Class::Signed, 2, 's'),
    primitive("uint16_t", Class::Unsigned, 2, 't'),
    primitive("int32_t", Class::Signed, 4, 'i'),
    primitive("uint32_t", Class::Unsigned, 4, 'j'),
    primitive("int64_t", Class::Signed, 8, 'l'),
    primitive("uint64_t", Class::Unsigned, 8, 'm'),
    primitive("size_t", Class::Unsigned, 8, 'm'),
    primitive("uintptr_t", Class::Unsigned, 8, 'm'),
    primitive("intptr_t", Class::Signed, 8, 'l'),
    primitive("ptrdiff_t", Class::Signed, 8, 'l'),
    primitive("wchar_t", Class::Signed, 4, 'w'),
];

impl Primitive {
    pub fn named(name: &str) -> Option<&'static Primitive> {
        PRIMITIVES.iter().find(|primitive| primitive.name == name)
    }

    /// For a name that is written in this crate's source.
    pub fn known(name: &'static str) -> &'static Primitive {
        Primitive::named(name).expect("a name in PRIMITIVES")
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.class, Class::Signed | Class::Unsigned)
    }

    pub fn holds(&self, value: i128) -> bool {
        let count = 1_i128 << (8 * self.size);
        let lowest = if self.class == Class::Signed {
            -count / 2
        } else {
            0
        };
        self.is_integer() && (lowest..lowest + count).contains(&value)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Qualifiers {
    pub constant: bool,
    pub volatile: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Primitive(&'static Primitive),
    /// `keyword` is `struct`, `union` or `enum` where the declaration has one.
    Named {
        name: String,
        keyword: Option<&'static str>,
    },
    /// The qualifiers are those of what is pointed to. Others change no interface, and are not kept.
    Pointer(Box<Type>, Qualifiers),
    Array(Box<Type>, usize),
    FunctionPointer(Box<Signature>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub returns: Type,
    pub params: Vec<(Option<String>, Type)>,
}

impl Type {
    pub fn primitive(name: &'static str) -> Type {
        Type::Primitive(Primitive::known(name))
    }

    pub fn named(name: impl Into<String>) -> Type {
        Type::Named {
            name: name.into(),
            keyword: None,
        }
    }

    pub fn is_void(&self) -> bool {
        matches!(self, Type::Primitive(primitive) if primitive.class == Class::Void)
    }

    /// `const hipArray *` for `const struct hipArray *`.
    pub fn without_keyword(&self) -> Type {
        match self {
            Type::Named { name, .. } => Type::named(name),
            Type::Pointer(to, qualifiers) => {
                Type::Pointer(to.without_keyword().into(), *qualifiers)
            }
            other => other.clone(),
        }
    }

    /// Visits this type and all that are written within it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Type)) {
        visit(self);
        match self {
            Type::Primitive(_) | Type::Named { .. } => {}
            Type::Pointer(inner, _) | Type::Array(inner, _) => inner.walk(visit),
            Type::FunctionPointer(signature) => {
                signature.returns.walk(visit);
                signature
                    .params
                    .iter()
                    .for_each(|(_, param)| param.walk(visit));
            }
        }
    }

    /// This type with each named one within it replaced, where `replace` gives a replacement.
    pub fn map_names(&self, replace: &dyn Fn(&str) -> Option<Type>) -> Type {
        match self {
            Type::Primitive(_) => self.clone(),
            Type::Named { name, .. } => replace(name).unwrap_or_else(|| self.clone()),
            Type::Pointer(to, qualifiers) => {
                Type::Pointer(to.map_names(replace).into(), *qualifiers)
            }
            Type::Array(element, count) => Type::Array(element.map_names(replace).into(), *count),
            Type::FunctionPointer(signature) => {
                Type::FunctionPointer(signature.map_names(replace).into())
            }
        }
    }

    pub fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.walk(&mut |part| {
            if let Type::Named { name, .. } = part {
                names.push(name.as_str());
            }
        });
        names
    }

    /// The C declaration of `declarator` with this type.
    pub fn declare(&self, declarator: &str) -> String {
        self.declare_with(declarator, &str::to_owned)
    }

    /// As `declare`, with each name within the type passed through `rename`.
    pub fn declare_with(&self, declarator: &str, rename: &dyn Fn(&str) -> String) -> String {
        self.spell(declarator, Qualifiers::default(), rename)
    }

    fn spell(&self, declarator: &str, own: Qualifiers, rename: &dyn Fn(&str) -> String) -> String {
        let qualifiers = [(own.constant, "const "), (own.volatile, "volatile ")];
        let qualifiers: String = qualifiers
            .iter()
            .filter(|(set, _)| *set)
            .map(|(_, word)| *word)
            .collect();
        let base = |name: &str| {
            format!("{qualifiers}{name} {declarator}")
                .trim_end()
                .to_owned()
        };
        let pointer = format!("*{qualifiers}{declarator}");
        match self {
            Type::Primitive(primitive) => base(primitive.name),
            Type::Named {
                name,
                keyword: None,
            } => base(&rename(name)),
            Type::Named {
                name,
                keyword: Some(keyword),
            } => base(&format!("{keyword} {}", rename(name))),
            Type::Pointer(to, inner) if matches!(**to, Type::Array(..)) => {
                to.spell(&format!("({pointer})"), *inner, rename)
            }
            Type::Pointer(to, inner) => to.spell(&pointer, *inner, rename),
            Type::Array(element, count) => {
                element.spell(&format!("{declarator}[{count}]"), own, rename)
            }
            Type::FunctionPointer(signature) => {
                signature.declare_with(&format!("({pointer})"), rename)
            }
        }
    }
}

impl Signature {
    pub fn names(&self) -> Vec<&str> {
        let parts = self.params.iter().map(|(_, of)| of).chain([&self.returns]);
        parts.flat_map(Type::names).collect()
    }

    pub fn map_names(&self, replace: &dyn Fn(&str) -> Option<Type>) -> Signature {
        let params = self
            .params
            .iter()
            .map(|(name, of)| (name.clone(), of.map_names(replace)));
        Signature {
            returns: self.returns.map_names(replace),
            params: params.collect(),
        }
    }

    pub fn declare_with(&self, declarator: &str, rename: &dyn Fn(&str) -> String) -> String {
        let param = |(name, of): &(Option<String>, Type)| {
            of.declare_with(&name.as_deref().map(rename).unwrap_or_default(), rename)
        };
        let params: Vec<_> = self.params.iter().map(param).collect();
        let params = if params.is_empty() {
            "void".into()
        } else {
            params.join(", ")
        };
        self.returns
            .declare_with(&format!("{declarator}({params})"), rename)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.declare(""))
    }
}
