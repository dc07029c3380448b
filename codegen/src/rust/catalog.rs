//! The data of the catalog crate.

use quote::{format_ident, quote};

use super::source::Source;
use super::spelling::number;
use crate::model::{Activity, Flag, Group, Model};
use crate::sdk_domains::BUFFER;

pub fn catalog(model: &Model) -> String {
    let tables = model.tables().map(|(api, table)| {
        let (report, api, domain) = (api.report_name(), &api.name, &table.domain);
        let (index, first) = (number(table.index), number(table.first_index));
        let is_runtime = table.group == Some(Group::Runtime);
        let selected = match table.activity {
            Some(Activity::OnRequest) => quote!(OnRequest),
            Some(Activity::WithOthers) => quote!(WithOthers),
            None if table.selectable => quote!(ByName),
            None => quote!(Never),
        };
        let names = table.operations.iter().map(|operation| table.reported_name(operation));
        quote!(Table { index: #index, api: #api, domain: #domain, report: #report, is_runtime: #is_runtime, selected: Selected::#selected, first_operation: #first, names: &[#(#names),*] })
    });
    let flags = model.flags.iter().map(|Flag { name, help, tables, categories }| {
        let categories = categories.iter().map(|(name, operations)| quote!((#name, &[#(#operations),*])));
        quote!(Flag { name: #name, help: #help, tables: &[#(#tables),*], categories: &[#(#categories),*] })
    });
    let functions = model.apis.iter().flat_map(|api| api.functions.values());
    let with_stack = functions
        .clone()
        .filter(|it| it.has_stack)
        .map(|it| &it.name);
    let effects = functions.filter_map(|function| {
        let (name, (first, rest)) = (&function.name, function.effect.as_ref()?.split_at(1));
        let effect = format_ident!("{}{rest}", first.to_uppercase());
        Some(quote!((#name, Effect::#effect)))
    });
    let kinds = BUFFER.names(model);
    let releases = model.apis.iter().flat_map(|api| {
        let (name, releases) = (&api.name, api.releases.iter().map(|it| &it.name));
        releases.map(move |release| quote!((#name, #release)))
    });
    let items = quote! {
        /// Each API with the name of a release whose headers were imported.
        pub static RELEASES: &[(&str, &str)] = &[#(#releases),*];
        pub static TABLES: &[Table] = &[#(#tables),*];
        /// From the general to the particular.
        pub static FLAGS: &[Flag] = &[#(#flags),*];
        /// By the name of a function, so that they also apply to traces of earlier releases.
        pub static EFFECTS: &[(&str, Effect)] = &[#(#effects),*];
        /// The functions whose stacks `--stacks` records.
        pub static WITH_STACK: &[&str] = &[#(#with_stack),*];
        /// The SDK's kinds of buffer record, in the order of their numbers.
        pub const KINDS: &[&str] = &[#(#kinds),*];
    };
    Source::default().then(items).0
}
