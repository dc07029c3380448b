//! The data behind the generated crate's `sdk` module.

use proc_macro2::TokenStream;
use quote::quote;

use super::source::Source;
use super::spelling::{c_string, ident, integer, number};
use crate::model::Model;
use crate::sdk_domains::{
    BUFFER, CALLBACK, EXTENDED, KindEnum, REQUEST, callback_data, domains, table_of,
};

pub fn sdk(model: &Model) -> Source {
    let names = domains(model);
    let constants: Source = names.iter().map(|name| domain(model, name)).collect();
    let (count, ids) = (number(names.len()), names.iter().map(|name| ident(name)));
    let runtimes = model.sdk_runtimes.iter().map(|(name, runtime)| {
        let (name, initialization) = (c_string(name), integer(runtime.initialization.unwrap_or(0)));
        let tables = runtime.tables.iter().map(|(kind, name)| {
            let (kind, name) = (integer(*kind), c_string(name));
            quote!(RuntimeTable { kind: #kind, name: #name })
        });
        quote!(Runtime { name: #name, initialization: #initialization, tables: &[#(#tables),*] })
    });
    let tables = || names.iter().filter_map(|name| table_of(model, name));
    let listed = model.sdk_kinds.values().map(|kind| kind.operations.len());
    let most = tables()
        .map(|(_, table)| table.sdk_count)
        .chain(listed)
        .max();
    let largest = tables()
        .filter_map(|(api, _)| Some(callback_data(model, api)?.size))
        .max();
    let [most, largest] = [most, largest].map(|found| number(found.unwrap_or(0)));
    constants.then(quote! {
        pub const DOMAINS: [Domain; #count] = [#(#ids),*];
        pub static RUNTIMES: &[Runtime] = &[#(#runtimes),*];
        /// No domain has more operations.
        pub const MOST_OPERATIONS: usize = #most;
        /// No table has larger callback data.
        pub const LARGEST_PAYLOAD: usize = #largest;
    })
}

fn domain(model: &Model, name: &str) -> TokenStream {
    let kind = |kinds: KindEnum, name: &str| integer(kinds.number(model, name).unwrap_or(0));
    let [callback, buffer, request] = [CALLBACK, BUFFER, REQUEST].map(|kinds| kind(kinds, name));
    let extended = kind(BUFFER, &format!("{name}{EXTENDED}"));
    let table =
        table_of(model, name).and_then(|(api, table)| Some((table, callback_data(model, api)?)));
    let operations = match (table, model.sdk_kinds.get(name)) {
        (Some((table, data)), _) => {
            let [table, size, result] = [table.index, data.size, data.result].map(number);
            quote!(Table { table: #table, payload: PayloadLayout { size: #size, result: #result } })
        }
        (None, Some(kind)) => {
            let names = kind.operations.iter().map(|name| c_string(name));
            quote!(Listed(&[#(#names),*]))
        }
        (None, None) => quote!(Unnamed),
    };
    let id = ident(name);
    quote! {
        pub const #id: Domain = Domain { callback: #callback, buffer: #buffer, extended: #extended, request: #request, operations: Operations::#operations };
    }
}
