//! Definitions that have been checked. Every generator reads this, and it depends on none of them.

mod conventions;
mod ctype;
mod sdk;
mod table;
mod types;

use std::collections::BTreeMap;

pub use conventions::{is_counter, is_reserved, words};
pub use ctype::{Class, Primitive, Qualifiers, Signature, Type};
pub use sdk::{SdkKind, SdkRuntime};
pub use table::{
    Activity, Group, Layout, Operation, Prefix, Release, SLOT_BYTES, Style, Table, TableVersion,
};
pub use types::{
    Bits, Definition, Enum, EnumValue, Field, Kind, Origin, Record, Resolved, Size, Spelling, Types,
};

use crate::diagnostic::Place;

#[derive(Debug, Default)]
pub struct Model {
    /// In the order of their names.
    pub apis: Vec<Api>,
    pub types: Types,
    pub headers: BTreeMap<String, Header>,
    /// From the general to the particular.
    pub flags: Vec<Flag>,
    pub sdk_kinds: BTreeMap<String, SdkKind>,
    pub sdk_runtimes: BTreeMap<String, SdkRuntime>,
}

/// A flag of `roctap trace` that selects tables.
#[derive(Debug)]
pub struct Flag {
    /// Without its dashes.
    pub name: String,
    pub help: String,
    /// Positions among the tables of all APIs.
    pub tables: Vec<usize>,
    /// Each with the names of its operations, as reports have them.
    pub categories: Vec<(String, Vec<String>)>,
}

#[derive(Debug, Default)]
pub struct Api {
    /// The name of its folder.
    pub name: String,
    /// What its reports are called, such as `hsa_api`.
    pub report: Option<String>,
    pub sdk: Option<SdkNames>,
    pub import: Option<Import>,
    pub releases: Vec<Release>,
    /// In the order of their IDs.
    pub tables: Vec<Table>,
    pub functions: BTreeMap<String, Function>,
    pub constants: BTreeMap<String, Constant>,
}

/// How an API appears in the SDK's headers.
#[derive(Debug)]
pub struct SdkNames {
    pub name: String,
    pub args_type: String,
    /// The union is at least this large.
    pub args_bytes: Option<usize>,
    pub no_args_type: String,
    /// The struct that a tool's callback receives.
    pub data_type: String,
}

impl SdkNames {
    /// The length of the array of 64-bit words that keeps the union at its size.
    pub fn reserved_words(&self) -> Option<usize> {
        self.args_bytes.map(|bytes| bytes.div_ceil(8).max(1))
    }
}

impl SdkNames {
    pub fn header(&self, file: &str) -> String {
        format!("rocprofiler-sdk/{}/{file}", self.name)
    }
}

#[derive(Debug)]
pub struct Import {
    pub header: String,
    pub package: Option<String>,
    pub defines: Vec<String>,
    pub root: Option<String>,
    pub version_macro: Option<String>,
    pub version_header: Option<String>,
    pub callback_enum: Option<String>,
    pub callback_prefix: String,
    pub callback_list: Option<String>,
    pub types: Vec<String>,
    /// For an enum, the prefixes of values in other enums that belong to it too.
    pub extend: Vec<(String, Vec<String>)>,
    pub public_headers: Vec<String>,
    pub public_defines: Vec<String>,
    pub level: Vec<String>,
    pub fallback_header: Option<String>,
    pub fallback_guard: Option<String>,
}

#[derive(Debug, Default)]
pub struct Header {
    pub doc: Option<String>,
    pub includes: Vec<String>,
    pub includes_after: Vec<String>,
    pub declares: Vec<String>,
}

#[derive(Debug)]
pub struct Constant {
    pub value: ConstantValue,
    pub header: Option<String>,
    pub doc: Option<String>,
}

#[derive(Debug)]
pub enum ConstantValue {
    Integer(i128, Type),
    Text(String),
    EnumValue {
        of: String,
        name: String,
        value: i128,
    },
}

#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub returns: Type,
    pub params: Vec<Param>,
    /// The struct whose fields the parameters are.
    pub params_from: Option<String>,
    /// Of the struct of all parameters.
    pub size: Size,
    pub symbol: Option<String>,
    /// The name of its slot in the vendor's struct.
    pub member: String,
    pub aliases: Vec<String>,
    /// The results that mean success. Empty if the function cannot fail.
    pub success: Vec<i128>,
    pub style: Option<Style>,
    pub endpoint: Option<Endpoint>,
    pub stream: Option<Stream>,
    pub collective: Option<Collective>,
    /// In lower case, a value of the catalog's `Effect`.
    pub effect: Option<String>,
    /// Whether `--stacks` records its call stack.
    pub has_stack: bool,
    pub header: Option<String>,
    pub doc: Option<String>,
    pub place: Place,
}

/// A function's part in communication between GPUs.
#[derive(Debug)]
pub enum Collective {
    /// It moves data, of which the amount may be known.
    Operation(Option<Amount>),
    BeginsGroup,
    EndsGroup,
}

#[derive(Debug)]
pub struct Amount {
    /// The positions of two parameters.
    pub count: usize,
    pub element_type: usize,
    /// Each value of the second, with the size of such an element.
    pub element_bytes: Vec<(i128, usize)>,
}

/// What a function does with a stream, and where it has the handle.
#[derive(Debug)]
pub struct Stream {
    pub usage: StreamUse,
    /// Absent for a function that always works on a default stream.
    pub source: Option<StreamSource>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamUse {
    Creates,
    Destroys,
    WorksOn,
    WorksOnPerThread,
}

#[derive(Debug)]
pub struct StreamSource {
    /// A position among the parameters.
    pub param: usize,
    /// The field that holds the handle, if the parameter points to a struct.
    pub field: Option<String>,
}

/// The parameter that tells the beginning of a scope from its end.
#[derive(Clone, Copy, Debug)]
pub struct Endpoint {
    pub param: usize,
    pub begin: i128,
    pub end: i128,
}

#[derive(Debug)]
pub struct Param {
    pub name: String,
    pub of: Type,
    pub sdk_name: String,
    pub sdk_type: Type,
    /// In the struct of all parameters.
    pub offset: usize,
    pub role: Role,
    /// Whether some releases give it another type of the same size.
    pub retyped: bool,
}

#[derive(Debug, PartialEq)]
pub enum Role {
    Value,
    /// `length` is a position among the parameters.
    Text {
        length: Option<usize>,
    },
    /// Points to one object of this type.
    Out(Type),
}

impl Function {
    /// The names under which it may be exported, the main one first.
    pub fn symbols(&self) -> impl Iterator<Item = &String> {
        [self.symbol.as_ref().unwrap_or(&self.name)]
            .into_iter()
            .chain(&self.aliases)
    }

    pub fn signature(&self) -> Signature {
        let params = self
            .params
            .iter()
            .map(|param| (Some(param.name.clone()), param.of.clone()));
        Signature {
            returns: self.returns.clone(),
            params: params.collect(),
        }
    }
}

impl Api {
    pub fn report_name(&self) -> String {
        let stated = self.report.clone();
        stated.unwrap_or(format!("{}_api", self.name.replace('-', "_")))
    }

    pub fn root(&self) -> Option<&str> {
        self.import.as_ref()?.root.as_deref()
    }

    /// Each operation in the order of its index, with its table and its function.
    pub fn operations(&self) -> impl Iterator<Item = (&Table, &Operation, &Function)> {
        self.tables.iter().flat_map(move |table| {
            table
                .operations
                .iter()
                .map(move |operation| (table, operation, &self.functions[&operation.name]))
        })
    }

    /// The members of the SDK's argument union: each function that has an ID, once.
    pub fn union_members(&self) -> impl Iterator<Item = &Function> {
        let members = self
            .operations()
            .filter(|(table, operation, _)| table.traced && !operation.repeated);
        members.map(|(.., function)| function)
    }
}

impl Model {
    /// Each table in the order of its index.
    pub fn tables(&self) -> impl Iterator<Item = (&Api, &Table)> {
        self.apis
            .iter()
            .flat_map(|api| api.tables.iter().map(move |table| (api, table)))
    }

    pub fn operations(&self) -> impl Iterator<Item = (&Table, &Operation, &Function)> {
        self.apis.iter().flat_map(Api::operations)
    }
}
