//! What a trace says about itself: names and argument layouts, stored as JSON.

use serde::Deserialize;

/// A position in [`Schema::types`].
pub type TypeIndex = usize;

#[derive(Debug, Deserialize)]
pub struct Schema {
    /// A type refers only to types before it.
    pub types: Vec<Type>,
    pub tables: Vec<Table>,
    /// Records name an operation by its position here.
    pub operations: Vec<Operation>,
    /// The SDK's kinds of buffer record, by their numbers. The first release stored none.
    #[serde(default)]
    pub kinds: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct Type {
    /// As C spells it, such as `hsa_signal_t` or `const void *`.
    pub name: String,
    pub size: usize,
    pub shape: Shape,
}

/// In JSON: `"signed"`, or `{"enum": {"signed": false, "values": [["NAME", 0]]}}`.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Signed,
    Unsigned,
    Bool,
    Float,
    /// Any pointer.
    Address,
    Enum {
        signed: bool,
        values: Vec<(String, i64)>,
    },
    /// A struct or a union, without its bit-fields.
    Record {
        fields: Vec<Field>,
    },
    Array {
        element: TypeIndex,
        count: usize,
    },
    /// Bytes of no known structure.
    Opaque,
}

#[derive(Debug, Deserialize)]
pub struct Field {
    pub name: String,
    pub offset: usize,
    #[serde(rename = "type")]
    pub type_index: TypeIndex,
}

#[derive(Debug, Deserialize)]
pub struct Table {
    /// Such as `hsa` or `ompt`.
    pub api: String,
    /// Such as `Core`.
    pub name: String,
    /// The name that reports use, such as `HSA_CORE_API` or `OMPT`.
    pub domain: String,
    /// What its API's reports are called, such as `hsa_api`. The first release stored none.
    #[serde(default)]
    pub report: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Operation {
    /// The name that reports use, such as `hsa_init` or `omp_parallel_begin`.
    pub name: String,
    /// A position in [`Schema::tables`].
    pub table: usize,
    /// The stable ID within the table.
    pub id: u32,
    pub style: Style,
    #[serde(default)]
    pub parameters: Vec<Parameter>,
    #[serde(default)]
    pub result: Option<TypeIndex>,
    /// The results that mean success. Empty if the operation cannot fail.
    #[serde(default)]
    pub success: Vec<i64>,
    #[serde(default)]
    pub collective: Option<Collective>,
    /// The position of the parameter that names the stream which it works on.
    pub stream: Option<usize>,
}

/// An operation's part in communication between GPUs. Numbers are positions of its parameters.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Collective {
    Operation {
        stream: Option<usize>,
        amount: Option<Amount>,
    },
    BeginsGroup,
    EndsGroup,
}

#[derive(Debug, Deserialize)]
pub struct Amount {
    pub count: usize,
    pub element_type: usize,
    /// Each value of that parameter, with the size of such an element.
    pub element_bytes: Vec<(u64, u64)>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Call,
    Event,
    Scope,
}

#[derive(Debug, Deserialize)]
pub struct Parameter {
    pub name: String,
    #[serde(rename = "type")]
    pub type_index: TypeIndex,
    #[serde(default)]
    pub role: Role,
}

/// In JSON: absent, `"text"`, or `{"out": 7}`.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Value,
    /// Stored as text, and not as its address.
    Text,
    /// Stored as its address, and on return as the value of this type that it points to.
    Out(TypeIndex),
}
