//! Static descriptions of every operation's parameters, for code that interprets arguments in the process.
//! Names and types are those of AMD's SDK. A library that does not use these does not contain them.

use core::ffi::CStr;

#[derive(Debug)]
pub struct Function {
    /// Without the table's prefix for reports.
    pub name: &'static CStr,
    pub parameters: &'static [Parameter],
}

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static CStr,
    /// In the struct of arguments.
    pub offset: usize,
    pub of: TypeId,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// Ends at a NUL.
    Text,
    /// `length` is the position of the parameter that counts its bytes.
    CountedText {
        length: usize,
    },
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeId(u32);

impl TypeId {
    #[inline]
    pub fn get(self) -> &'static Type {
        &TYPES[self.0 as usize]
    }
}

#[derive(Debug)]
pub struct Type {
    /// As C spells it, such as `const hsa_agent_t *`.
    pub spelling: &'static CStr,
    /// As C++'s `typeid` names it, such as `PK11hsa_agent_s`.
    pub mangled: &'static CStr,
    pub size: usize,
    pub shape: Shape,
}

/// What a type is once its typedefs are followed.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Void,
    Bool,
    Char,
    Signed,
    Unsigned,
    Float,
    Pointer(TypeId),
    FunctionPointer,
    Array {
        element: TypeId,
        count: usize,
    },
    Enum {
        signed: bool,
        values: &'static [(&'static CStr, i64)],
    },
    /// Without bit-fields, and without fields that differ between releases.
    /// The fields of anonymous members count as its own.
    Record {
        fields: &'static [Field],
    },
    Opaque,
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static CStr,
    pub offset: usize,
    pub of: TypeId,
}

include!(concat!(env!("OUT_DIR"), "/descriptors.rs"));
