//! The tables that libraries hand over by name, and the symbols that stand for their slots.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::quote;

use super::spelling::{c_string, ident, module, number};
use crate::model::{Api, Model, Table};

pub fn registrations(model: &Model) -> TokenStream {
    let mut named = BTreeMap::<_, Vec<_>>::new();
    for (api, table) in model
        .tables()
        .filter(|(_, table)| !table.layouts.is_empty())
    {
        if let Some(name) = &table.registration {
            named.entry(name).or_default().push((api, table));
        }
    }
    let count = number(named.len());
    let items = named
        .iter()
        .enumerate()
        .map(|(position, (name, tables))| registration(position, name, tables));
    quote! {
        pub const REGISTRATION_COUNT: usize = #count;
        pub static REGISTRATIONS: [Registration; REGISTRATION_COUNT] = [#(#items),*];
    }
}

fn registration(position: usize, name: &str, tables: &[(&Api, &Table)]) -> TokenStream {
    let layouts = tables.iter().filter_map(|(api, table)| {
        let (api, table) = (module(api), ident(table.c_struct.as_ref()?));
        Some(quote!(#api::tables::#table::LAYOUTS))
    });
    let libraries: BTreeSet<_> = tables
        .iter()
        .flat_map(|(_, table)| &table.libraries)
        .collect();
    let mut renamed = Vec::new();
    for (api, table) in tables {
        for operation in &table.operations {
            let (function, index) = (&api.functions[&operation.name], number(operation.index));
            if !function.symbols().eq([&table.reported_name(operation)]) {
                renamed.extend(function.symbols().map(|symbol| quote!((#symbol, #index))));
            }
        }
    }
    let (position, name) = (number(position), c_string(name));
    quote!(Registration { number: #position, name: #name, tables: &[#(#layouts),*], libraries: &[#(#libraries),*], renamed: &[#(#renamed),*] })
}
