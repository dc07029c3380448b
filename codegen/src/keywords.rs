//! Names that a target language keeps for itself.

const RUST: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// Keywords that have no raw form, and the types that generated code names without a path.
const RUST_UNAVAILABLE: &[&str] = &[
    "Self", "_", "bool", "crate", "f32", "f64", "i16", "i32", "i64", "i8", "isize", "self",
    "super", "u16", "u32", "u64", "u8", "usize",
];

const C_AND_CPP: &[&str] = &[
    "NULL",
    "_Alignas",
    "_Alignof",
    "_Atomic",
    "_Bool",
    "_Complex",
    "_Generic",
    "_Noreturn",
    "_Static_assert",
    "_Thread_local",
    "alignas",
    "alignof",
    "and",
    "and_eq",
    "asm",
    "auto",
    "bitand",
    "bitor",
    "bool",
    "break",
    "case",
    "catch",
    "char",
    "char16_t",
    "char32_t",
    "char8_t",
    "class",
    "co_await",
    "co_return",
    "co_yield",
    "compl",
    "concept",
    "const",
    "const_cast",
    "consteval",
    "constexpr",
    "constinit",
    "continue",
    "decltype",
    "default",
    "delete",
    "do",
    "double",
    "dynamic_cast",
    "else",
    "enum",
    "explicit",
    "export",
    "extern",
    "false",
    "float",
    "for",
    "friend",
    "goto",
    "if",
    "inline",
    "int",
    "long",
    "mutable",
    "namespace",
    "new",
    "noexcept",
    "not",
    "not_eq",
    "nullptr",
    "operator",
    "or",
    "or_eq",
    "private",
    "protected",
    "public",
    "register",
    "reinterpret_cast",
    "requires",
    "restrict",
    "return",
    "short",
    "signed",
    "sizeof",
    "static",
    "static_assert",
    "static_cast",
    "struct",
    "switch",
    "template",
    "this",
    "thread_local",
    "throw",
    "true",
    "try",
    "typedef",
    "typeid",
    "typename",
    "typeof",
    "union",
    "unsigned",
    "using",
    "virtual",
    "void",
    "volatile",
    "wchar_t",
    "while",
    "xor",
    "xor_eq",
];

fn has(sorted: &[&str], name: &str) -> bool {
    sorted.binary_search(&name).is_ok()
}

pub fn needs_raw_in_rust(name: &str) -> bool {
    has(RUST, name)
}

pub fn in_rust(name: &str) -> String {
    if has(RUST_UNAVAILABLE, name) {
        format!("{name}_")
    } else {
        name.into()
    }
}

pub fn in_c(name: &str) -> String {
    if has(C_AND_CPP, name) {
        format!("{name}_")
    } else if name.starts_with("_bitfield_") || name.contains("__bindgen_") {
        // What the importer's bindgen calls the parts of a type that have no name in C.
        name.replace("_bitfield_", "bits_")
            .replace("__bindgen_ty_", "_unnamed_")
            .replace("__bindgen_", "")
    } else {
        name.into()
    }
}

/// Equal for two names that are equal in either language.
pub fn in_any(name: &str) -> String {
    in_c(&in_rust(name))
}

#[test]
fn the_lists_are_sorted() {
    assert!(RUST.is_sorted() && RUST_UNAVAILABLE.is_sorted() && C_AND_CPP.is_sorted());
}
