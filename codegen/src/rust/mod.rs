//! The Rust that the generated crate includes. A pure function of the model.

mod descriptors;
mod operations;
mod registrations;
mod spelling;
mod tables;
mod text;
mod types;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::Files;
use crate::model::Model;
use crate::trace_schema::trace_schema;
use spelling::{module, number};

/// The one file that is not Rust: what a trace says about itself.
pub const SCHEMA_FILE: &str = "trace_schema.json";

/// `root.rs` includes the file of each API. Nothing is formatted.
pub fn generate(model: &Model) -> Files {
    let apis = model
        .apis
        .iter()
        .enumerate()
        .map(|(index, api)| (format!("api_{}.rs", api.name), api_module(model, index)));
    let shared = [
        ("root.rs".into(), root(model)),
        ("descriptors.rs".into(), descriptors::descriptors(model)),
    ];
    let mut files: Files = apis
        .chain(shared)
        .map(|(name, tokens)| (name, text::to_text(tokens)))
        .collect();
    files.insert(SCHEMA_FILE.into(), trace_schema(model));
    files
}

fn api_module(model: &Model, index: usize) -> TokenStream {
    let api = &model.apis[index];
    let (types, prototypes) = (
        types::types(model, index),
        operations::prototypes(model, api),
    );
    let (arguments, wrappers) = (
        operations::arguments(model, api),
        operations::wrappers(model, api),
    );
    let (tables, install) = (tables::tables(api), tables::install(api));
    quote! {
        pub mod types { #types }
        pub mod prototypes { #prototypes }
        pub mod args { #arguments }
        pub mod tables { #tables }
        #wrappers
        #install
    }
}

fn root(model: &Model) -> TokenStream {
    let modules = model.apis.iter().map(|api| {
        let (name, file) = (module(api), format!("api_{}.rs", api.name));
        quote! {
            #[allow(clippy::all, clippy::undocumented_unsafe_blocks, nonstandard_style, unsafe_op_in_unsafe_fn, unreachable_patterns, unused, rustdoc::all)]
            pub mod #name { include!(#file); }
        }
    });
    let tables = model.tables().map(|(api, table)| {
        let (api, name, domain, traced) = (&api.name, &table.name, &table.domain, table.traced);
        let selectable = table.selectable;
        let (id, sdk_count) = (number(table.id), number(table.sdk_count));
        let (start, end) = (number(table.first_index), number(table.first_index + table.operations.len()));
        quote!(TableInfo { api: #api, name: #name, id: #id, domain: #domain, operations: #start..#end, sdk_count: #sdk_count, traced: #traced, selectable: #selectable })
    });
    let (mut names, mut starts) = (String::new(), vec![number(0)]);
    for (table, operation, _) in model.operations() {
        names += &table.reported_name(operation);
        names.push('\0');
        starts.push(number(names.len()));
    }
    let names = Literal::string(&names);
    let (operation_count, table_count) = (number(starts.len() - 1), number(model.tables().count()));
    let apis = model.apis.iter().map(module);
    let registrations = registrations::registrations(model);
    quote! {
        #(#modules)*
        pub const OPERATION_COUNT: usize = #operation_count;
        pub const TABLE_COUNT: usize = #table_count;
        pub const TABLES: [TableInfo; TABLE_COUNT] = [#(#tables),*];
        #registrations
        /// One string and offsets into it, which the dynamic linker need not relocate.
        const NAMES: &str = #names;
        static NAME_STARTS: [u32; OPERATION_COUNT + 1] = [#(#starts),*];

        /// The wrapper of the operation at `index`, if it has one.
        pub fn wrapper<T: Tracer>(index: usize) -> Option<::core::ptr::NonNull<::core::ffi::c_void>> {
            None #(.or_else(|| #apis::wrapper::<T>(index)))*
        }
    }
}
