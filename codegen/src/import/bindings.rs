//! Turns the Rust that bindgen writes for C headers into model types.

use std::collections::HashMap;

use syn::{Expr, Item};

use crate::diagnostic::Place;
use crate::keywords;
use crate::model::{
    Definition, Enum, EnumValue, Field, Kind, Origin, Primitive, Qualifiers, Record, Signature,
    Size, Type, Types,
};

#[derive(Default)]
pub struct Declarations {
    pub types: Types,
    pub functions: HashMap<String, Signature>,
    pub constants: HashMap<String, i128>,
    /// Macros that stand for one other name.
    pub renames: HashMap<String, String>,
}

pub fn declarations(file: &syn::File) -> Declarations {
    let mut reader = Reader {
        facts: file.items.iter().flat_map(layout_facts).collect(),
        ..Reader::default()
    };
    // An enum's values may come before it.
    let (values, items): (Vec<_>, Vec<_>) = file
        .items
        .iter()
        .partition(|item| matches!(item, Item::Impl(_)));
    for item in items.into_iter().chain(values) {
        reader.item(item);
    }
    replace_nameless_enums(&mut reader.found.types);
    reader.found
}

/// Whether this is bindgen's name for a type that has none in C.
pub fn is_inline(name: &str) -> bool {
    name.contains("_bindgen_ty_")
}

/// Definitions cannot spell an enum without a name, so its users get its integer type.
fn replace_nameless_enums(types: &mut Types) {
    let mut integers = HashMap::new();
    for (name, definition) in types.0.iter().filter(|(name, _)| is_inline(name)) {
        if let Kind::Enum(values) = &definition.kind {
            integers.insert(name.clone(), Type::Primitive(values.underlying));
        }
    }
    let replace = |of: &mut Type| *of = of.map_names(&|name| integers.get(name).cloned());
    for definition in types.0.values_mut() {
        match &mut definition.kind {
            Kind::Typedef(target) => replace(target),
            Kind::Record(record) => record
                .fields
                .iter_mut()
                .for_each(|field| replace(&mut field.of)),
            _ => {}
        }
    }
}

/// bindgen states what clang measured as `["Size of x"][size_of::<x>() - 8usize];`.
fn layout_facts(item: &Item) -> Vec<(String, usize)> {
    let Item::Const(constant) = item else {
        return Vec::new();
    };
    let Expr::Block(block) = &*constant.expr else {
        return Vec::new();
    };
    let fact = |statement: &syn::Stmt| {
        let syn::Stmt::Expr(Expr::Index(check), _) = statement else {
            return None;
        };
        let (Expr::Array(label), Expr::Binary(difference)) = (&*check.expr, &*check.index) else {
            return None;
        };
        let Expr::Lit(syn::ExprLit {
            lit: syn::Lit::Str(label),
            ..
        }) = label.elems.first()?
        else {
            return None;
        };
        Some((label.value(), integer(&difference.right)?.try_into().ok()?))
    };
    block.block.stmts.iter().filter_map(fact).collect()
}

fn integer(expression: &Expr) -> Option<i128> {
    match expression {
        Expr::Lit(syn::ExprLit {
            lit: syn::Lit::Int(number),
            ..
        }) => number.base10_parse().ok(),
        Expr::Unary(negated) => Some(-integer(&negated.expr)?),
        Expr::Call(newtype) => integer(newtype.args.first()?),
        _ => None,
    }
}

/// Undoes the `_` that bindgen puts after Rust's keywords and built-in types.
fn c_name(ident: &syn::Ident) -> String {
    let name = ident.to_string();
    let reserved = |stem: &&str| {
        keywords::needs_raw_in_rust(stem)
            || keywords::in_rust(stem) != *stem
            || ["str", "proc", "pure"].contains(stem)
    };
    name.strip_suffix('_')
        .filter(reserved)
        .unwrap_or(&name)
        .to_owned()
}

#[derive(Default)]
struct Reader {
    facts: HashMap<String, usize>,
    found: Declarations,
}

impl Reader {
    fn define(&mut self, name: &syn::Ident, kind: Option<Kind>, size: Option<Size>) {
        let definition = Definition::new(
            0,
            kind.unwrap_or(Kind::Opaque),
            Origin::Imported,
            &Place::default(),
        );
        let size = size.filter(|_| !matches!(definition.kind, Kind::Opaque));
        self.found
            .types
            .0
            .insert(c_name(name), Definition { size, ..definition });
    }

    fn item(&mut self, item: &Item) -> Option<()> {
        match item {
            Item::Type(alias) => {
                self.define(&alias.ident, convert(&alias.ty).map(Kind::Typedef), None)
            }
            Item::Use(alias) => {
                let syn::UseTree::Path(path) = &alias.tree else {
                    return None;
                };
                let syn::UseTree::Rename(names) = &*path.tree else {
                    return None;
                };
                self.define(
                    &names.rename,
                    Some(Kind::Typedef(Type::named(c_name(&names.ident)))),
                    None,
                );
            }
            Item::Struct(syn::ItemStruct {
                ident,
                fields: syn::Fields::Named(fields),
                ..
            }) => self.record(ident, fields, false),
            Item::Union(union) => self.record(&union.ident, &union.fields, true),
            Item::Struct(newtype) => {
                let Type::Primitive(underlying) = convert(&newtype.fields.iter().next()?.ty)?
                else {
                    return None;
                };
                let size = Size {
                    bytes: underlying.size,
                    align: underlying.size,
                };
                self.define(
                    &newtype.ident,
                    Some(Kind::Enum(Enum {
                        underlying,
                        values: Vec::new(),
                    })),
                    Some(size),
                );
            }
            Item::Impl(block) => {
                let Type::Named { name, .. } = convert(&block.self_ty)? else {
                    return None;
                };
                let Kind::Enum(values) = &mut self.found.types.0.get_mut(&name)?.kind else {
                    return None;
                };
                values.values.extend(block.items.iter().filter_map(|item| {
                    let syn::ImplItem::Const(value) = item else {
                        return None;
                    };
                    Some(EnumValue {
                        name: c_name(&value.ident),
                        value: integer(&value.expr)?,
                        doc: None,
                    })
                }));
            }
            Item::Const(constant) => drop(
                self.found
                    .constants
                    .insert(c_name(&constant.ident), integer(&constant.expr)?),
            ),
            Item::ForeignMod(block) => self
                .found
                .functions
                .extend(block.items.iter().filter_map(function)),
            _ => {}
        }
        None
    }

    fn record(&mut self, name: &syn::Ident, fields: &syn::FieldsNamed, is_union: bool) {
        let fact = |label: String| self.facts.get(&label).copied();
        let size = fact(format!("Size of {name}")).zip(fact(format!("Alignment of {name}")));
        let size = size.map(|(bytes, align)| Size { bytes, align });
        let mut converted: Option<Vec<Field>> = Some(Vec::new());
        for (ident, field) in fields
            .named
            .iter()
            .filter_map(|field| Some((field.ident.as_ref()?, field)))
        {
            let of = convert(&field.ty);
            // Alignment markers and flexible arrays take no room.
            if matches!(of, Some(Type::Array(_, 0))) {
                continue;
            }
            let anonymous = ident.to_string().starts_with("__bindgen_anon_");
            let offset = fact(format!("Offset of field: {name}::{ident}")).unwrap_or(UNMEASURED);
            let field = of.map(|of| Field {
                name: c_name(ident),
                anonymous,
                of,
                offset,
                bits: None,
                doc: None,
            });
            converted = converted.zip(field).map(|(mut fields, field)| {
                fields.push(field);
                fields
            });
        }
        let fields = converted.filter(|fields| !fields.is_empty() && size.is_some());
        self.define(
            name,
            fields.map(|fields| {
                Kind::Record(Record {
                    is_union,
                    fields,
                    raised_align: None,
                })
            }),
            size,
        );
    }
}

/// The offset of an anonymous member or of the bytes of bit-fields, which bindgen does not state.
pub const UNMEASURED: usize = usize::MAX;

fn function(item: &syn::ForeignItem) -> Option<(String, Signature)> {
    let syn::ForeignItem::Fn(syn::ForeignItemFn { sig, .. }) = item else {
        return None;
    };
    let params = sig.inputs.iter().map(|input| {
        let syn::FnArg::Typed(param) = input else {
            return None;
        };
        let syn::Pat::Ident(name) = &*param.pat else {
            return None;
        };
        Some((param_name(&name.ident), convert(&param.ty)?))
    });
    Some((
        c_name(&sig.ident),
        Signature {
            returns: returned(&sig.output)?,
            params: params.collect::<Option<_>>()?,
        },
    ))
}

/// bindgen calls unnamed parameters `arg1`, `arg2` and so on.
fn param_name(ident: &syn::Ident) -> Option<String> {
    Some(c_name(ident)).filter(|name| {
        name.strip_prefix("arg")
            .is_none_or(|number| number.parse::<u32>().is_err())
    })
}

fn returned(output: &syn::ReturnType) -> Option<Type> {
    match output {
        syn::ReturnType::Type(_, of) if !matches!(**of, syn::Type::Never(_)) => convert(of),
        _ => Some(Type::primitive("void")),
    }
}

/// Nothing for a type that the model cannot express. A pointer to one becomes `void *`.
fn convert(of: &syn::Type) -> Option<Type> {
    let pointer = |to: Option<Type>, constant| {
        Type::Pointer(
            to.unwrap_or(Type::primitive("void")).into(),
            Qualifiers {
                constant,
                volatile: false,
            },
        )
    };
    match of {
        syn::Type::Ptr(to) => Some(pointer(
            convert(&to.elem),
            matches!(to.mutability, syn::PointerMutability::Const(_)),
        )),
        syn::Type::Array(array) => Some(Type::Array(
            convert(&array.elem)?.into(),
            integer(&array.len)?.try_into().ok()?,
        )),
        syn::Type::FnPtr(function) => {
            let params = function.inputs.iter().map(|param| {
                Some((
                    param.name.as_ref().and_then(|(name, _)| param_name(name)),
                    convert(&param.ty)?,
                ))
            });
            Some(
                match (
                    params.collect(),
                    returned(&function.output),
                    &function.variadic,
                ) {
                    (Some(params), Some(returns), None) => {
                        Type::FunctionPointer(Signature { returns, params }.into())
                    }
                    _ => pointer(None, false),
                },
            )
        }
        syn::Type::Path(path) => {
            let last = path.path.segments.last()?;
            let syn::PathArguments::AngleBracketed(arguments) = &last.arguments else {
                return by_name(&last.ident);
            };
            let syn::GenericArgument::Type(inner) = arguments.args.first()? else {
                return None;
            };
            match last.ident.to_string().as_str() {
                "Option" | "ManuallyDrop" | "__BindgenBitfieldUnit" => convert(inner),
                "__IncompleteArrayField" => Some(Type::Array(convert(inner)?.into(), 0)),
                _ => None,
            }
        }
        _ => None,
    }
}

fn by_name(ident: &syn::Ident) -> Option<Type> {
    let rust = ident.to_string();
    let name = match rust.as_str() {
        "u128" | "i128" => return None,
        "usize" => "size_t".into(),
        "isize" => "intptr_t".into(),
        "f32" => "float".into(),
        "f64" => "double".into(),
        "u8" | "u16" | "u32" | "u64" => format!("uint{}_t", &rust[1..]),
        "i8" | "i16" | "i32" | "i64" => format!("int{}_t", &rust[1..]),
        "c_schar" => "signed char".into(),
        "c_longlong" => "long long".into(),
        "c_ulonglong" => "unsigned long long".into(),
        "c_uchar" | "c_ushort" | "c_uint" | "c_ulong" => format!("unsigned {}", &rust[3..]),
        "c_void" | "c_char" | "c_short" | "c_int" | "c_long" => rust[2..].into(),
        _ => c_name(ident),
    };
    Some(Primitive::named(&name).map_or(Type::named(name), Type::Primitive))
}
