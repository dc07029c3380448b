//! The static tables behind the generated crate's `descriptors` module.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::source::Source;
use super::spelling::{c_string, ident, integer, number};
use crate::mangle::mangle;
use crate::model::{Function, Model, Resolved, Role, Type};

pub fn descriptors(model: &Model) -> Source {
    let mut list = TypeList {
        model,
        positions: HashMap::new(),
        types: Vec::new(),
    };
    let operations: Source = model
        .operations()
        .map(|(.., function)| list.operation(function))
        .collect();
    // A pointer adds what it points to, so the list grows while it is described.
    let described = (0..).map_while(|position| {
        let of = list.types.get(position)?.clone();
        Some(list.describe(&of))
    });
    let types: Source = described.collect();
    let count = number(list.types.len());
    let operations_head = quote! {
        /// By the index of the operation.
        pub static OPERATIONS: [Function; crate::OPERATION_COUNT]
    };
    Source::default()
        .then_array(quote!(static TYPES: [Type; #count]), types)
        .then_array(operations_head, operations)
}

struct TypeList<'a> {
    model: &'a Model,
    positions: HashMap<Type, usize>,
    types: Vec<Type>,
}

impl TypeList<'_> {
    fn id(&mut self, of: &Type) -> TokenStream {
        let position = number(*self.positions.entry(of.clone()).or_insert_with(|| {
            self.types.push(of.clone());
            self.types.len() - 1
        }));
        quote!(TypeId(#position))
    }

    fn operation(&mut self, function: &Function) -> TokenStream {
        let name = c_string(&function.name);
        let parameters = function.params.iter().map(|param| {
            let (name, offset, of) = (
                c_string(&param.sdk_name),
                number(param.offset),
                self.id(&param.sdk_type),
            );
            let role = match param.role {
                Role::Value => quote!(Value),
                Role::Text { length: None } => quote!(Text),
                Role::Text {
                    length: Some(length),
                } => quote!(CountedText { length: #length }),
                Role::Out(_) => quote!(Out),
            };
            quote!(Parameter { name: #name, offset: #offset, of: #of, role: Role::#role })
        });
        quote!(Function { name: #name, parameters: &[#(#parameters),*] },)
    }

    fn describe(&mut self, of: &Type) -> TokenStream {
        let types = &self.model.types;
        let shape = match types.resolve(of) {
            Resolved::Primitive(primitive) => {
                let class = ident(&format!("{:?}", primitive.class));
                quote!(#class)
            }
            Resolved::Pointer(to, _) => {
                let to = self.id(to);
                quote!(Pointer(#to))
            }
            Resolved::FunctionPointer(_) => quote!(FunctionPointer),
            Resolved::Array(element, count) => {
                let (element, count) = (self.id(element), number(count));
                quote!(Array { element: #element, count: #count })
            }
            Resolved::Enum(_, values) => {
                let signed = values.is_signed();
                let values = values.without_aliases().map(|value| {
                    let (name, value) =
                        (c_string(&value.name), integer((value.value as i64).into()));
                    quote!((#name, #value))
                });
                quote!(Enum { signed: #signed, values: &[#(#values),*] })
            }
            Resolved::Record(name, record) => {
                let fields = types
                    .visible_fields(record)
                    .into_iter()
                    .filter(|(field, _)| !types.varies(name, field))
                    .map(|(field, offset)| {
                        let (name, offset, of) =
                            (c_string(&field.name), number(offset), self.id(&field.of));
                        quote!(Field { name: #name, offset: #offset, of: #of })
                    });
                quote!(Record { fields: &[#(#fields),*] })
            }
            Resolved::Opaque(_) => quote!(Opaque),
        };
        let (spelling, mangled, size) = (
            c_string(&of.to_string()),
            c_string(&mangle(types, of)),
            number(types.bytes(of)),
        );
        quote!(Type { spelling: #spelling, mangled: #mangled, size: #size, shape: Shape::#shape },)
    }
}
