//! The Rust that the generated crate includes. A pure function of the model.

mod catalog;
mod descriptors;
mod operations;
mod registrations;
mod sdk;
mod source;
mod spelling;
mod tables;
mod types;

use std::panic::resume_unwind;
use std::thread;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::Files;
use crate::model::{Api, Model, Style};
use crate::trace_schema::trace_schema;
pub use catalog::catalog;
use source::Source;
use spelling::{module, number};

/// The one file that is not Rust: what a trace says about itself.
pub const SCHEMA_FILE: &str = "trace_schema.json";

/// `root.rs` includes the file of each API. Nothing is formatted.
pub fn generate(model: &Model) -> Files {
    // Side by side, since all else in a build waits for this.
    thread::scope(|scope| {
        let start = |(index, api): (usize, &Api)| {
            let module = scope.spawn(move || api_module(model, index));
            (format!("api_{}.rs", api.name), module)
        };
        let apis = Vec::from_iter(model.apis.iter().enumerate().map(start));
        let mut files = Files::from([
            ("root.rs".into(), Source::default().then(root(model)).0),
            ("descriptors.rs".into(), descriptors::descriptors(model).0),
            ("sdk.rs".into(), sdk::sdk(model).0),
            (SCHEMA_FILE.into(), trace_schema(model)),
        ]);
        for (name, module) in apis {
            files.insert(
                name,
                module.join().unwrap_or_else(|panic| resume_unwind(panic)).0,
            );
        }
        files
    })
}

fn api_module(model: &Model, index: usize) -> Source {
    let api = &model.apis[index];
    operations::wrappers(model, api)
        .then_block(quote!(pub mod types), types::types(model, index))
        .then_block(
            quote!(pub mod prototypes),
            operations::prototypes(model, api),
        )
        .then_block(quote!(pub mod args), operations::arguments(model, api))
        .then_block(quote!(pub mod tables), tables::tables(api))
        .then(tables::install(api).unwrap_or_default())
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
        let (api, name, domain) = (&api.name, &table.name, &table.domain);
        let (id, sdk_count) = (number(table.id), number(table.sdk_count));
        let (start, end) = (number(table.first_index), number(table.first_index + table.operations.len()));
        quote!(TableInfo { api: #api, name: #name, id: #id, domain: #domain, operations: #start..#end, sdk_count: #sdk_count })
    });
    let (mut names, mut starts) = (String::new(), vec![number(0)]);
    for (table, operation, _) in model.operations() {
        names += &table.reported_name(operation);
        names.push('\0');
        starts.push(number(names.len()));
    }
    let names = Literal::string(&names);
    let (operation_count, table_count) = (number(starts.len() - 1), number(model.tables().count()));
    let mut stream_bits = vec![0_u8; (starts.len() - 1).div_ceil(8)];
    for (_, operation, function) in model.operations() {
        stream_bits[operation.index / 8] |=
            u8::from(function.stream.is_some()) << (operation.index % 8);
    }
    let stream_bits = Literal::byte_string(&stream_bits);
    let payloads = model.operations().map(|(_, operation, function)| {
        let [inputs, outputs] = operations::payload_bytes(model, function).map(number);
        let end = if operation.style == Style::Call {
            &outputs
        } else {
            &inputs
        };
        quote!([#inputs, #end])
    });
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
        /// For each operation, the size of the payloads of its begin and end records.
        pub static PAYLOAD_BYTES: [[u16; 2]; OPERATION_COUNT] = [#(#payloads),*];
        /// One bit for each operation.
        const HAS_STREAM: &[u8] = #stream_bits;

        /// The wrapper of the operation at `index`, if it has one.
        pub fn wrapper<T: Tracer>(index: usize) -> Option<::core::ptr::NonNull<::core::ffi::c_void>> {
            None #(.or_else(|| #apis::wrapper::<T>(index)))*
        }
    }
}
