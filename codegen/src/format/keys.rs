//! The keys of a definition file, stated once. Validation and the JSON Schema both follow from them.

use Shape::{Choice, Count, Flag, HeaderPath, Integer, List, Map, Name, Record, Text, TextOr};

/// The newest value of `format` that this generator reads.
pub const VERSION: usize = 1;

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Text,
    /// A C identifier.
    Name,
    /// A relative path such as `hsa/hsa.h`.
    HeaderPath,
    /// A whole number from 0 that fits 31 bits.
    Count,
    Integer,
    Flag,
    Choice(&'static [&'static str]),
    List(&'static Shape),
    /// Keys of the first shape, to values of the second.
    Map(&'static Shape, &'static Shape),
    Record(&'static Keys),
    TextOr(&'static Keys),
}

pub(crate) struct Keys {
    pub name: &'static str,
    pub required: &'static [&'static str],
    /// Name, shape and description.
    pub keys: &'static [(&'static str, Shape, &'static str)],
}

const DOC: (&str, Shape, &str) = ("doc", Text, "A short description, which becomes a comment.");
const HEADER: (&str, Shape, &str) = (
    "header",
    HeaderPath,
    "The generated C header that declares this.",
);
const SUCCESS: (&str, Shape, &str) = (
    "success",
    List(&Text),
    "The results that mean success: enum values or numbers.",
);
const GROUP: Shape = Choice(&["runtime", "system"]);
const STYLE: Shape = Choice(&["call", "event", "scope"]);

#[rustfmt::skip]
pub(crate) static FILE: Keys = Keys { name: "file", required: &["format"], keys: &[
    ("$schema", Text, "Where editors find this schema."),
    ("format", Count, "The version of the definition format."),
    ("header", HeaderPath, "The C header of every type, constant and function in this file that names none."),
    ("api", Record(&API), "What the API is called in reports and in the SDK."),
    ("flags", List(&Record(&FLAG)), "The flags of `roctap trace` that select its tables."),
    ("sdk_runtimes", Map(&Name, &Record(&SDK_RUNTIME)), "The libraries that hand tables to the SDK, by the name that they register under."),
    ("sdk_kinds", Map(&Name, &Record(&SDK_KIND)), "The SDK's kinds whose operations are not the functions of a table."),
    ("import", Record(&IMPORT), "Where roctap-gen finds the API in vendor headers."),
    ("releases", List(&Record(&RELEASE)), "The known releases."),
    ("tables", Map(&Name, &Record(&TABLE)), "Groups of operations with IDs."),
    ("functions", Map(&Name, &Record(&FUNCTION)), "Functions, callbacks and events."),
    ("types", Map(&Name, &Record(&TYPE)), "Types. All APIs share their names."),
    ("constants", Map(&Name, &Record(&CONSTANT)), "Constants, which are macros in C."),
    ("headers", Map(&HeaderPath, &Record(&HEADER_FILE)), "Generated C headers."),
]};

#[rustfmt::skip]
static API: Keys = Keys { name: "api", required: &[], keys: &[
    ("report", Name, "What its reports are called, as hsa_api is in NAME_hsa_api_trace.csv. APIs may share one."),
    ("group", GROUP, "The group of its tables: `runtime` for -r and -s, or `system` for -s alone."),
    ("sdk_name", Name, "Publishes ID enums and the argument union under rocprofiler-sdk/NAME/."),
    ("args_type", Name, "The argument union, if not rocprofiler_NAME_api_args_t."),
    ("args_bytes", Count, "The size that the SDK has fixed for the argument union, whatever functions it has."),
    ("no_args_type", Name, "The filler for functions without parameters, if not rocprofiler_NAME_api_no_args."),
    ("data_type", Name, "The struct that a tool's callback receives, if not rocprofiler_callback_tracing_NAME_api_data_t."),
    ("stacks", List(&Text), "Globs of the functions whose stacks `--stacks` records, beside those that have an `effect`, a `collective` or a `grouping`."),
    ("per_thread_suffix", Name, "What the names of functions end in that use the calling thread's own default stream."),
]};

#[rustfmt::skip]
static FLAG: Keys = Keys { name: "flag", required: &["name"], keys: &[
    ("name", Text, "Without the first dashes, such as hsa-trace. APIs may share a flag."),
    ("help", Text, "Its line in --help. One of the APIs that share a flag gives it."),
    ("tables", List(&Name), "The tables that it selects. All of the API's by default."),
    ("categories", Map(&Name, &List(&Name)), "Words that may follow the flag, each with the operations that it selects."),
]};

#[rustfmt::skip]
static SDK_RUNTIME: Keys = Keys { name: "sdk_runtime", required: &["tables"], keys: &[
    ("initialization", Name, "The value of rocprofiler_runtime_initialization_operation_t that announces it."),
    ("tables", List(&Record(&SDK_TABLE)), "The tables that it passes, in order."),
]};

#[rustfmt::skip]
static SDK_TABLE: Keys = Keys { name: "sdk_table", required: &["kind", "name"], keys: &[
    ("kind", Name, "Its value of rocprofiler_intercept_table_t."),
    ("name", Text, "What rocprofiler_query_intercept_table_name calls it."),
]};

#[rustfmt::skip]
static SDK_KIND: Keys = Keys { name: "sdk_kind", required: &["operations"], keys: &[
    ("operations", Name, "The enum of its operations."),
    ("strip", Name, "What those values start with, and the names that tools get do not."),
]};

#[rustfmt::skip]
static IMPORT: Keys = Keys { name: "import", required: &["header"], keys: &[
    ("header", HeaderPath, "The header to read, under --headers DIR. It is read as C++."),
    ("package", Text, "What to install when the header is missing."),
    ("defines", List(&Name), "Macros to define while reading it."),
    ("root", Name, "A struct that points to all tables."),
    ("version_macro", Name, "What the root's _MAJOR_VERSION and _STEP_VERSION macros start with."),
    ("version_header", HeaderPath, "Where C finds the version macros, in releases that have this header."),
    ("callback_enum", Name, "The enum that numbers the callbacks."),
    ("callback_prefix", Name, "What the values of that enum start with."),
    ("callback_list", Name, "An X-macro that gives each callback's name, type and value."),
    ("types", List(&Text), "Types to import although no function uses them. A name may end in *. One that does not is read by roctap itself, so its fields must not move."),
    ("extend", Map(&Name, &List(&Name)), "For an enum, prefixes of values in other enums that belong to it too."),
    ("public_headers", List(&HeaderPath), "What a C program includes to get the imported types. They are read first."),
    ("public_defines", List(&Name), "Macros that the public headers need."),
    ("level", List(&Name), "A major and a minor version macro in the public headers."),
    ("fallback_header", HeaderPath, "A generated header that declares the imported types where the public headers are missing."),
    ("fallback_guard", Name, "The include guard of the public header, which the fallback shares."),
]};

#[rustfmt::skip]
static RELEASE: Keys = Keys { name: "release", required: &["name"], keys: &[
    ("name", Text, "Such as 6.3.3. One that ends in -dev has not been released, so nothing is locked for it."),
    ("level", Count, "1000 times the first level macro, plus the second."),
    ("root", Record(&TABLE_VERSION), "The root table."),
    ("tables", Map(&Name, &Record(&TABLE_VERSION)), "The tables that this release has."),
]};

#[rustfmt::skip]
static TABLE_VERSION: Keys = Keys { name: "table_version", required: &["size"], keys: &[
    ("major", Count, "The major version."),
    ("step", Count, "The step version."),
    ("size", Count, "The size in bytes."),
    ("layout", Count, "A position in the table's layouts, from 0."),
]};

#[rustfmt::skip]
static TABLE: Keys = Keys { name: "table", required: &[], keys: &[
    ("id", Count, "The table's ID within the API."),
    ("domain", Name, "The name in reports, such as HSA_CORE_API."),
    ("operations", Map(&Name, &Count), "The ID of each function."),
    ("provisional", List(&Name), "Operations that AMD's SDK gives no ID yet."),
    ("traced", Flag, "Whether wrappers are generated. True by default."),
    ("selectable", Flag, "Whether users may choose its operations for a trace. As `traced` by default."),
    ("group", GROUP, "In place of the API's `group`."),
    ("activity", Choice(&["on_request", "with_others"]), "For GPU activity: recorded when a flag asks for it, or whenever another such table is."),
    ("style", STYLE, "The style of operations that state none."),
    ("name_prefix", Name, "What reports put before each operation's name."),
    ("id_name", Name, "Its value in the enum of tables, if not ROCPROFILER_API_TABLE_ID_TABLE."),
    ("id_type", Name, "The ID enum, if not rocprofiler_DOMAIN_id_t."),
    ("id_header", HeaderPath, "The header of the ID enum."),
    ("struct", Name, "The C struct that holds the slots."),
    ("prefix", Choice(&["version", "size"]), "What the struct starts with: HSA's ApiTableVersion, or a 64-bit size."),
    ("version_macro", Name, "What the table's _MAJOR_VERSION and _STEP_VERSION macros start with."),
    ("registration", Name, "The name under which a library hands this table over. Tables of one name come in the order of their IDs."),
    ("libraries", List(&Text), "What the SONAMEs of the libraries that export its functions start with."),
    ("root_member", Name, "The root table's pointer to this table."),
    ("root_offset", Count, "The offset of that pointer."),
    ("layouts", List(&Record(&LAYOUT)), "Each arrangement that the slots have had."),
    ("callbacks", Map(&Name, &Count), "The number by which each callback is registered."),
    HEADER,
]};

#[rustfmt::skip]
static LAYOUT: Keys = Keys { name: "layout", required: &["slots"], keys: &[
    ("slots", Map(&Name, &Count), "The offset of each function's slot."),
]};

#[rustfmt::skip]
static FUNCTION: Keys = Keys { name: "function", required: &[], keys: &[
    ("returns", Text, "A C type. void by default."),
    ("params", List(&Text), "C declarations, such as `const char *name`."),
    ("params_from", Name, "A struct whose fields are the parameters."),
    ("symbol", Name, "The exported name, where a macro renames the function."),
    ("member", Name, "Its slot in the vendor's struct, if not FUNCTION_fn."),
    ("aliases", List(&Name), "Other names under which a library may export it."),
    ("text", List(&Name), "Parameters that are recorded as text."),
    ("lengths", Map(&Name, &Name), "For a text parameter, the parameter that holds its length."),
    ("out", List(&Name), "Parameters that point to one small object, read after a successful call."),
    ("retyped", List(&Name), "Parameters that are pointers or integers of another type in some releases."),
    ("stream", Text, "Where the function has its stream: PARAMETER or PARAMETER.FIELD. By default the first parameter of a stream type."),
    ("stream_use", Choice(&["none", "creates", "destroys", "works_on", "works_on_per_thread"]), "What the function does with its stream. It works on it by default."),
    ("collective", Record(&COLLECTIVE), "For a collective: the parameters that say how much it moves."),
    ("effect", Choice(&["waits", "copies", "allocates", "pins"]), "What it does to the GPU, for `roctap analyze`. It allocates if it frees, too."),
    ("grouping", Choice(&["begins", "ends"]), "It begins or ends a group. The collectives in a group are launched at its end."),
    ("style", STYLE, "How the operation appears in time."),
    ("sdk_params", Map(&Name, &Text), "For a parameter, its declaration in AMD's SDK."),
    SUCCESS, HEADER, DOC,
]};

#[rustfmt::skip]
static COLLECTIVE: Keys = Keys { name: "collective", required: &[], keys: &[
    ("count", Name, "The parameter that counts the elements."),
    ("type", Name, "The parameter that gives their type. Its enum has `element_bytes`."),
]};

#[rustfmt::skip]
static TYPE: Keys = Keys { name: "type", required: &[], keys: &[
    ("typedef", Text, "Another name for this C type."),
    ("enum", List(&TextOr(&ENUM_VALUE)), "Values: NAME, NAME = 3 or NAME = OTHER."),
    ("struct", List(&TextOr(&FIELD)), "Fields."),
    ("union", List(&TextOr(&FIELD)), "Members."),
    ("opaque", Flag, "A type that is only used behind a pointer."),
    ("underlying", Text, "The integer type of an enum."),
    ("size", Count, "The size in bytes."),
    ("align", Count, "The alignment in bytes."),
    ("begin", Name, "The value of this enum that begins a scope."),
    ("end", Name, "The value of this enum that ends a scope."),
    ("element_bytes", Map(&Name, &Count), "For an enum of data types: the size of each."),
    ("declared_in", HeaderPath, "A hand-written header that declares this type for C, in place of a generated one."),
    ("stream", Flag, "A parameter of this pointer type names the stream that its call works on."),
    ("since", Count, "The level from which the public headers have this type."),
    ("later_fields", Map(&Text, &Count), "Fields that older releases lack, each with the level from which the headers have it."),
    ("in_c", Choice(&["struct", "union", "enum", "private"]), "The keyword that C needs before an imported type without a typedef, or `private` if the public headers lack it."),
    ("varies", List(&Text), "Fields and enum values that differ between releases, and so are no conflict."),
    SUCCESS, HEADER, DOC,
]};

#[rustfmt::skip]
static ENUM_VALUE: Keys = Keys { name: "enum_value", required: &["value"], keys: &[
    ("value", Text, "NAME, NAME = 3 or NAME = OTHER."),
    DOC,
]};

#[rustfmt::skip]
static FIELD: Keys = Keys { name: "field", required: &[], keys: &[
    ("field", Text, "A C declaration, such as `uint8_t bytes[16]`."),
    ("struct", List(&TextOr(&FIELD)), "The fields of an inline struct."),
    ("union", List(&TextOr(&FIELD)), "The members of an inline union."),
    ("name", Name, "The name of an inline struct or union, which is otherwise anonymous."),
    ("offset", Count, "Bytes from the start of the innermost struct."),
    ("bits", Count, "The width of a bit-field."),
    ("align", Count, "The alignment of an inline struct or union."),
    DOC,
]};

#[rustfmt::skip]
static CONSTANT: Keys = Keys { name: "constant", required: &[], keys: &[
    ("value", Integer, "A whole number."),
    ("type", Text, "Its integer type. int by default."),
    ("text", Text, "A string."),
    ("same_as", Name, "An enum value."),
    HEADER, DOC,
]};

#[rustfmt::skip]
static HEADER_FILE: Keys = Keys { name: "header", required: &[], keys: &[
    ("includes", List(&HeaderPath), "Headers to include, beside those that its types need."),
    ("includes_after", List(&HeaderPath), "Headers to include after the declarations."),
    ("declares", List(&Name), "Imported types to spell out here."),
    DOC,
]};
