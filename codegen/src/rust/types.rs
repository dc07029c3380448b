//! The `types` module of an API.

use proc_macro2::TokenStream;
use quote::quote;

use super::source::Source;
use super::spelling::{assertion, c_string, doc, ident, integer, number, primitive, type_of};
use crate::model::{Api, Bits, ConstantValue, Definition, Enum, Field, Kind, Model, Record, Type};

pub fn types(model: &Model, api_index: usize) -> Source {
    let api = &model.apis[api_index];
    let own = model
        .types
        .0
        .iter()
        .filter(|(_, definition)| definition.api == api_index);
    let items: Source = own
        .map(|(name, definition)| definition_of(model, name, definition))
        .collect();
    items.then(constants(model, api))
}

fn definition_of(model: &Model, name: &str, definition: &Definition) -> TokenStream {
    let (id, doc) = (ident(name), doc(&definition.doc));
    let item = match &definition.kind {
        Kind::Typedef(target) => {
            let target = type_of(model, target);
            return quote!(#doc pub type #id = #target;);
        }
        Kind::Opaque => return quote!(#doc #[repr(C)] pub struct #id { _private: [u8; 0] }),
        Kind::Enum(values) => {
            let item = enumeration(name, values);
            return quote!(#doc #item);
        }
        Kind::Record(record) => record_of(model, name, record),
        Kind::Arguments => {
            let members = model.apis[definition.api]
                .union_members()
                .map(|function| ident(&function.name));
            let members = members.map(|name| quote!(pub #name: super::args::#name));
            let sdk = model.apis[definition.api].sdk.as_ref();
            let words = sdk.and_then(|sdk| sdk.reserved_words());
            let reserved = words.map_or(quote!(u8), |words| quote!([u64; #words]));
            quote!(#[repr(C)] #[derive(Clone, Copy)] pub union #id { #(#members,)* _reserved: #reserved })
        }
    };
    let checks = definition.size.iter().flat_map(|size| {
        [
            assertion(
                quote!(::core::mem::size_of::<#id>()),
                size.bytes,
                format!("{name} is not of size {}", size.bytes),
            ),
            assertion(
                quote!(::core::mem::align_of::<#id>()),
                size.align,
                format!("{name} is not aligned to {}", size.align),
            ),
        ]
    });
    quote! {
        #doc #item #(#checks)*
        crate::support::zero_by_default!(#id);
    }
}

/// A newtype and no Rust enum, because C may pass any value.
fn enumeration(name: &str, values: &Enum) -> TokenStream {
    let (id, underlying) = (ident(name), primitive(values.underlying));
    let constants = values.values.iter().map(|value| {
        let (doc, name, number) = (doc(&value.doc), ident(&value.name), integer(value.value));
        quote!(#doc pub const #name: #id = #id(#number);)
    });
    let arms = values.without_aliases().map(|value| {
        let (number, name) = (integer(value.value), c_string(&value.name));
        quote!(#number => #name)
    });
    quote! {
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct #id(pub #underlying);
        #(#constants)*
        impl #id {
            #[inline]
            pub const fn name(self) -> ::core::option::Option<&'static ::core::ffi::CStr> {
                ::core::option::Option::Some(match self.0 { #(#arms,)* _ => return ::core::option::Option::None })
            }
        }
    }
}

/// Bit-fields share one field for their storage unit.
fn storage_name(field: &Field) -> proc_macro2::Ident {
    ident(&field.bits.map_or_else(
        || field.name.clone(),
        |_| format!("bits_at_{}", field.offset),
    ))
}

fn record_of(model: &Model, name: &str, record: &Record) -> TokenStream {
    let id = ident(name);
    let stored = record
        .fields
        .iter()
        .filter(|field| field.bits.is_none_or(|bits| bits.shift == 0));
    let fields = stored.clone().map(|field| {
        // Code that reads a field which is not the same in every release must not compile.
        let visibility = (!model.types.varies(name, field)).then(|| quote!(pub));
        let (doc, name, of) = (
            doc(&field.doc),
            storage_name(field),
            type_of(model, &field.of),
        );
        quote!(#doc #visibility #name: #of)
    });
    let checks = stored.filter(|field| field.offset > 0).map(|field| {
        let member = storage_name(field);
        let message = format!("{name}.{} is not at offset {}", field.name, field.offset);
        assertion(
            quote!(::core::mem::offset_of!(#id, #member)),
            field.offset,
            message,
        )
    });
    let accessors: Vec<_> = record
        .fields
        .iter()
        .filter_map(|field| Some(bit_accessors(model, field, field.bits?)))
        .collect();
    let accessors = (!accessors.is_empty()).then(|| quote!(impl #id { #(#accessors)* }));
    let keyword = if record.is_union {
        quote!(union)
    } else {
        quote!(struct)
    };
    let align = record.raised_align.map(number).into_iter();
    quote! {
        #[repr(C #(, align(#align))*)]
        #[derive(Clone, Copy)]
        pub #keyword #id { #(#fields),* }
        #(#checks)*
        #accessors
    }
}

fn bit_accessors(model: &Model, field: &Field, Bits { shift, width }: Bits) -> TokenStream {
    let (get, set, unit) = (
        ident(&field.name),
        ident(&format!("set_{}", field.name)),
        storage_name(field),
    );
    let (doc, of) = (doc(&field.doc), type_of(model, &field.of));
    let unused = 8 * model.types.bytes(&field.of) - width;
    let mask = integer(((1 << width) - 1) << shift);
    let (above, unused, shift) = (number(unused - shift), number(unused), number(shift));
    quote! {
        #doc
        pub const fn #get(&self) -> #of { self.#unit << #above >> #unused }
        pub const fn #set(&mut self, value: #of) {
            let mask = (#mask as u64) as #of;
            self.#unit = self.#unit & !mask | value << #shift & mask;
        }
    }
}

fn constants(model: &Model, api: &Api) -> TokenStream {
    let constants = api.constants.iter().map(|(name, constant)| {
        let (of, value) = match &constant.value {
            ConstantValue::Integer(value, of) => {
                let value = integer(*value);
                (type_of(model, of), quote!(#value))
            }
            ConstantValue::Text(text) => {
                let text = c_string(text);
                (quote!(&::core::ffi::CStr), quote!(#text))
            }
            ConstantValue::EnumValue { of, value, .. } => {
                let (of, value) = (type_of(model, &Type::named(of)), integer(*value));
                (of.clone(), quote!(#of(#value)))
            }
        };
        let (doc, name) = (doc(&constant.doc), ident(name));
        quote!(#doc pub const #name: #of = #value;)
    });
    constants.collect()
}
