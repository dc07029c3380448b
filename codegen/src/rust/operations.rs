//! For each operation: the struct of its arguments, its `Operation` impl, and its wrapper.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::source::Source;
use super::spelling::{
    arrow, as_integer, assertion, doc, function_type, ident, integer, number, result_type, type_of,
};
use crate::model::{
    Api, Endpoint, Function, Model, Operation, Param, Role, Stream, StreamSource, StreamUse, Style,
    Table,
};

fn struct_name(table: &Table, operation: &Operation) -> Ident {
    if operation.repeated {
        ident(&format!("{}_{}", table.name, operation.name))
    } else {
        ident(&operation.name)
    }
}

pub fn prototypes(model: &Model, api: &Api) -> Source {
    let prototypes = api.functions.values().map(|function| {
        let (doc, name, of) = (
            doc(&function.doc),
            ident(&function.name),
            function_type(model, &function.signature()),
        );
        quote!(#doc pub type #name = #of;)
    });
    prototypes.collect()
}

pub fn arguments(model: &Model, api: &Api) -> Source {
    let items = api.operations().map(|(table, operation, function)| {
        let (doc, name) = (doc(&function.doc), struct_name(table, operation));
        let fields = function.params.iter().map(|param| {
            let (name, of) = (ident(&param.name), type_of(model, &param.of));
            quote!(pub #name: #of)
        });
        let message = format!(
            "the arguments of {} are not of size {}",
            function.name, function.size.bytes
        );
        let check = assertion(
            quote!(::core::mem::size_of::<#name>()),
            function.size.bytes,
            message,
        );
        let members = operation_members(model, table, operation, function);
        quote! {
            #doc
            #[repr(C)]
            #[derive(Clone, Copy)]
            pub struct #name { #(#fields),* }
            #check
            unsafe impl crate::Operation for #name { #members }
        }
    });
    items.collect()
}

fn operation_members(
    model: &Model,
    table: &Table,
    operation: &Operation,
    function: &Function,
) -> TokenStream {
    let (index, table_index, id) = (
        number(operation.index),
        number(table.index),
        number(operation.id),
    );
    let style = format_ident!("{}", format!("{:?}", operation.style));
    let (prototype, result) = (ident(&function.name), result_type(model, &function.returns));
    let names = function.params.iter().map(|param| ident(&param.name));
    let (inputs, outputs, texts) = (
        inputs(model, function),
        outputs(model, function),
        texts(function),
    );
    let endpoint = function
        .endpoint
        .filter(|_| operation.style == Style::Scope);
    let endpoint = endpoint.map(|endpoint| endpoint_method(model, function, endpoint));
    let stream = function
        .stream
        .as_ref()
        .map(|stream| stream_members(function, stream));
    quote! {
        const INDEX: usize = #index;
        const TABLE: usize = #table_index;
        const ID: u32 = #id;
        const STYLE: crate::Style = crate::Style::#style;
        type Result = #result;
        #[inline(always)]
        unsafe fn forward(self, _function: crate::support::Function) -> #result {
            ::core::mem::transmute::<crate::support::Function, super::prototypes::#prototype>(_function)(#(self.#names),*)
        }
        #inputs #outputs #texts #endpoint #stream
    }
}

fn stream_members(function: &Function, stream: &Stream) -> TokenStream {
    let handle = match &stream.source {
        None => quote!(Some(0)),
        Some(StreamSource { param, field }) => {
            let param = ident(&function.params[*param].name);
            let read = |pointer| quote!(if self.#param.is_null() { None } else { Some(#pointer.read_unaligned() as usize) });
            match field.as_deref().map(ident) {
                Some(field) => read(quote!((&raw const (*self.#param).#field))),
                None if stream.usage == StreamUse::Creates => read(quote!(self.#param)),
                None => quote!(Some(self.#param as usize)),
            }
        }
    };
    let usage = format_ident!("{}", format!("{:?}", stream.usage));
    quote! {
        const STREAM_USE: crate::StreamUse = crate::StreamUse::#usage;
        #[inline(always)]
        unsafe fn stream(&self) -> Option<usize> { #handle }
    }
}

/// Its `INPUT_BYTES` and `OUTPUT_BYTES`.
pub fn payload_bytes(model: &Model, function: &Function) -> [usize; 2] {
    let add = |[inputs, outputs]: [usize; 2], param: &Param| match &param.role {
        Role::Text { .. } => [inputs, outputs],
        Role::Out(to) => [
            inputs + model.types.bytes(&param.of),
            outputs + 1 + model.types.bytes(to),
        ],
        _ => [inputs + model.types.bytes(&param.of), outputs],
    };
    function
        .params
        .iter()
        .fold([0, model.types.bytes(&function.returns)], add)
}

fn inputs(model: &Model, function: &Function) -> TokenStream {
    let (mut bytes, mut writes) = (0, TokenStream::new());
    for param in function
        .params
        .iter()
        .filter(|param| !matches!(param.role, Role::Text { .. }))
    {
        let (offset, name) = (number(bytes), ident(&param.name));
        writes.extend(quote!(crate::support::put(_to, #offset, self.#name);));
        bytes += model.types.bytes(&param.of);
    }
    let bytes = number(bytes);
    quote! {
        const INPUT_BYTES: usize = #bytes;
        #[inline(always)]
        unsafe fn write_inputs(&self, _to: *mut u8) { #writes }
    }
}

fn outputs(model: &Model, function: &Function) -> TokenStream {
    let succeeded = if function.success.is_empty() {
        quote!(true)
    } else {
        let result = as_integer(model, &function.returns, quote!((*_result)));
        let values = function.success.iter().map(|&value| integer(value));
        quote!(matches!(#result, #(#values)|*))
    };
    let (mut bytes, mut writes) = (
        model.types.bytes(&function.returns),
        quote!(crate::support::put(_to, 0, *_result);),
    );
    for param in &function.params {
        let Role::Out(to) = &param.role else { continue };
        let (offset, name) = (number(bytes), ident(&param.name));
        writes.extend(
            quote!(crate::support::put_out(_to, #offset, Self::succeeded(_result), self.#name);),
        );
        bytes += 1 + model.types.bytes(to);
    }
    let bytes = number(bytes);
    quote! {
        const OUTPUT_BYTES: usize = #bytes;
        #[inline(always)]
        fn succeeded(_result: &Self::Result) -> bool { #succeeded }
        #[inline(always)]
        unsafe fn write_outputs(&self, _result: &Self::Result, _to: *mut u8) { #writes }
    }
}

fn texts(function: &Function) -> TokenStream {
    let texts = function.params.iter().filter_map(|param| {
        let Role::Text { length } = param.role else {
            return None;
        };
        let name = ident(&param.name);
        Some(
            match length.map(|position| ident(&function.params[position].name)) {
                Some(length) => quote!(crate::support::counted_text(self.#name, self.#length)),
                None => quote!(crate::support::text(self.#name)),
            },
        )
    });
    let texts: Vec<_> = texts.collect();
    let count = number(texts.len());
    quote! {
        type Texts = [crate::TextArgument; #count];
        #[inline(always)]
        fn texts(&self) -> Self::Texts { [#(#texts),*] }
    }
}

fn endpoint_method(
    model: &Model,
    function: &Function,
    Endpoint { param, begin, end }: Endpoint,
) -> TokenStream {
    let param = &function.params[param];
    let name = ident(&param.name);
    let (value, begin, end) = (
        as_integer(model, &param.of, quote!(self.#name)),
        integer(begin),
        integer(end),
    );
    quote! {
        #[inline(always)]
        fn endpoint(&self) -> crate::Endpoint {
            match #value { #begin => crate::Endpoint::Begin, #end => crate::Endpoint::End, _ => crate::Endpoint::Both }
        }
    }
}

/// The wrappers of an API, and the functions that hand them out.
pub fn wrappers(model: &Model, api: &Api) -> Source {
    let wrapped = || {
        api.operations()
            .filter(|(_, operation, _)| operation.wrapped)
    };
    let wrappers = wrapped().map(|(table, operation, function)| {
        let name = struct_name(table, operation);
        // Positional, because a parameter's own name could be taken for a constant in a pattern.
        let locals: Vec<_> = (0..function.params.len())
            .map(|position| format_ident!("_{position}"))
            .collect();
        let fields = function.params.iter().map(|param| ident(&param.name));
        let types = function
            .params
            .iter()
            .map(|param| type_of(model, &param.of));
        let arrow = arrow(model, &function.returns);
        let signature = quote!(<T: crate::Tracer>(#(#locals: #types),*) #arrow);
        let arguments = quote!(super::args::#name { #(#fields: #locals),* });
        // Both ways on are jumps, so a bypassed call saves no register.
        quote! {
            pub unsafe extern "C-unwind" fn #name #signature {
                #[inline(never)]
                unsafe extern "C-unwind" fn traced #signature { T::trace(#arguments) }
                if const { !T::HAS_BYPASS } { return T::trace(#arguments); }
                match T::bypass::<super::args::#name>() {
                    Some(original) => crate::Operation::forward(#arguments, original),
                    None => traced::<T>(#(#locals),*),
                }
            }
        }
    });
    let arms = wrapped().map(|(table, operation, _)| {
        let (index, name) = (number(operation.index), struct_name(table, operation));
        quote!(#index => wrappers::#name::<T> as *mut ::core::ffi::c_void)
    });
    let callbacks = wrapped().filter_map(|(_, operation, _)| {
        let (index, value) = (number(operation.index), operation.callback?);
        Some(quote!((#index, #value)))
    });
    let callbacks: Vec<_> = callbacks.collect();
    let callbacks = (!callbacks.is_empty()).then(|| {
        quote! {
            /// Visits the index, the number and the wrapper of every callback.
            pub fn callbacks<T: crate::Tracer>(visit: &mut dyn FnMut(usize, u32, crate::support::Function)) {
                for (index, number) in [#(#callbacks),*] {
                    if let Some(wrapper) = wrapper::<T>(index) {
                        visit(index, number, wrapper);
                    }
                }
            }
        }
    });
    let module = Source::default().then_block(quote!(mod wrappers), wrappers.collect());
    module.then(quote! {
        /// The wrapper of the operation at `index`, if it is one of this API's and has one.
        // Never inlined, so that a wrapper has one address and installation can recognise it.
        #[inline(never)]
        pub fn wrapper<T: crate::Tracer>(index: usize) -> Option<crate::support::Function> {
            ::core::ptr::NonNull::new(match index { #(#arms,)* _ => ::core::ptr::null_mut() })
        }
        #callbacks
    })
}
