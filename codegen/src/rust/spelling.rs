//! Names, numbers and types as Rust tokens.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use crate::keywords;
use crate::model::{Api, Class, Model, Primitive, Resolved, Signature, Type};

pub fn ident(name: &str) -> Ident {
    if keywords::needs_raw_in_rust(name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(&keywords::in_rust(name), Span::call_site())
    }
}

pub fn module(api: &Api) -> Ident {
    ident(&api.name.replace('-', "_"))
}

pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

pub fn integer(value: i128) -> Literal {
    Literal::i128_unsuffixed(value)
}

/// The loader lets no NUL into a name or a constant.
pub fn c_string(text: &str) -> Literal {
    Literal::c_string(&std::ffi::CString::new(text).unwrap_or_default())
}

/// On one line and without Markdown's code fences, since rustdoc would run what stands in those.
pub fn doc(text: &Option<String>) -> TokenStream {
    let text = text.iter().map(|text| {
        let words: Vec<_> = text
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|word| !word.is_empty())
            .collect();
        format!(
            " {}",
            words.join(" ").replace("```", "`").replace("~~~", "~")
        )
    });
    quote!(#(#[doc = #text])*)
}

pub fn primitive(primitive: &Primitive) -> TokenStream {
    let bits = 8 * primitive.size;
    let name = match (primitive.name, primitive.class) {
        ("size_t" | "uintptr_t", _) => "usize".into(),
        ("intptr_t" | "ptrdiff_t", _) => "isize".into(),
        (_, Class::Void) => return quote!(::core::ffi::c_void),
        (_, Class::Char) => return quote!(::core::ffi::c_char),
        (_, Class::Bool) => "bool".into(),
        (_, Class::Signed) => format!("i{bits}"),
        (_, Class::Unsigned) => format!("u{bits}"),
        (_, Class::Float) => format!("f{bits}"),
    };
    let name = Ident::new(&name, Span::call_site());
    quote!(#name)
}

pub fn type_of(model: &Model, of: &Type) -> TokenStream {
    match of {
        Type::Primitive(of) => primitive(of),
        Type::Named { name, .. } => match model.types.0.get(name) {
            Some(definition) => {
                let (module, name) = (module(&model.apis[definition.api]), ident(name));
                quote!(crate::#module::types::#name)
            }
            None => quote!(::core::ffi::c_void),
        },
        Type::Pointer(to, qualifiers) => {
            let to = type_of(model, to);
            if qualifiers.constant {
                quote!(*const #to)
            } else {
                quote!(*mut #to)
            }
        }
        Type::Array(element, count) => {
            let (element, count) = (type_of(model, element), number(*count));
            quote!([#element; #count])
        }
        Type::FunctionPointer(signature) => {
            let function = function_type(model, signature);
            quote!(::core::option::Option<#function>)
        }
    }
}

pub fn result_type(model: &Model, of: &Type) -> TokenStream {
    if of.is_void() {
        quote!(())
    } else {
        type_of(model, of)
    }
}

/// `-> T`, or nothing for `void`.
pub fn arrow(model: &Model, returns: &Type) -> Option<TokenStream> {
    let result = type_of(model, returns);
    (!returns.is_void()).then(|| quote!(-> #result))
}

pub fn function_type(model: &Model, signature: &Signature) -> TokenStream {
    let params = signature
        .params
        .iter()
        .map(|(_, param)| type_of(model, param));
    let arrow = arrow(model, &signature.returns);
    quote!(unsafe extern "C-unwind" fn(#(#params),*) #arrow)
}

/// The integer in `value`, which is an integer or an enum of type `of`.
pub fn as_integer(model: &Model, of: &Type, value: TokenStream) -> TokenStream {
    match model.types.resolve(of) {
        Resolved::Enum(..) => quote!(#value.0),
        _ => value,
    }
}

/// Fails the build with `message` unless `actual` equals `expected`.
pub fn assertion(actual: TokenStream, expected: usize, message: String) -> TokenStream {
    let expected = number(expected);
    quote!(
        const _: () = assert!(#actual == #expected, #message);
    )
}
