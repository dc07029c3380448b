//! Table structs, and the data that drives `raw_table` in the generated crate.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::TokenStream;
use quote::quote;

use super::source::Source;
use super::spelling::{assertion, ident, number};
use crate::model::{Api, Layout, Prefix, SLOT_BYTES, Table};

pub fn tables(api: &Api) -> Source {
    api.tables
        .iter()
        .filter_map(|table| table_struct(api, table))
        .chain(root_struct(api))
        .collect()
}

fn rooted(api: &Api) -> impl Iterator<Item = (&Table, &String, &(String, usize))> {
    let tables = api
        .tables
        .iter()
        .filter(|table| !table.versions.is_empty() && api.root().is_some());
    tables.filter_map(|table| Some((table, table.c_struct.as_ref()?, table.root_member.as_ref()?)))
}

/// `install` for an API whose tables hang from a root.
pub fn install(api: &Api) -> Option<TokenStream> {
    let root = ident(api.root()?);
    let installs = rooted(api)
        .filter(|(table, ..)| table.traced)
        .map(|(_, name, _)| {
            let name = ident(name);
            quote!(tables::#name::install::<T>(root.table(tables::#name::ROOT_OFFSET), unknown);)
        });
    Some(quote! {
        /// Puts wrappers into the slots that `T` wants, in every traced table under `root`.
        ///
        /// # Safety
        /// `root` is null or a root table, and each table is as large as it says.
        pub unsafe fn install<T: crate::Tracer>(root: *mut ::core::ffi::c_void, unknown: &mut dyn FnMut(crate::UnknownLayout)) {
            match tables::#root::open(root) {
                Ok(root) => { root.longer.into_iter().for_each(&mut *unknown); #(#installs)* }
                Err(layout) => unknown(layout),
            }
        }
    })
}

fn offset_check(table: &str, member: &str, offset: usize) -> TokenStream {
    let (table_id, member_id) = (ident(table), ident(member));
    let message = format!("table {table}: slot {member} is not at offset {offset}");
    assertion(
        quote!(::core::mem::offset_of!(#table_id, #member_id)),
        offset,
        message,
    )
}

fn root_struct(api: &Api) -> Option<TokenStream> {
    let name = api.root()?;
    let id = ident(name);
    let mut members: Vec<_> = rooted(api).collect();
    members.sort_by_key(|(.., (_, offset))| *offset);
    let fields = members.iter().map(|(_, table, (member, _))| {
        let (member, table) = (ident(member), ident(table));
        quote!(pub #member: *mut #table)
    });
    let checks = members
        .iter()
        .map(|(.., (member, offset))| offset_check(name, member, *offset));
    let majors: BTreeSet<_> = api
        .releases
        .iter()
        .filter_map(|release| Some(release.root?.major))
        .collect();
    Some(quote! {
        /// The newest layout. A runtime's root may be shorter, so read that through `open`.
        #[repr(C)]
        #[derive(Clone, Copy)]
        pub struct #id { pub version: crate::ApiTableVersion, #(#fields),* }
        #(#checks)*
        impl #id {
            /// # Safety
            /// `root` is null or as large as it says, for as long as the result is used.
            pub unsafe fn open(root: *mut ::core::ffi::c_void) -> Result<crate::raw_table::Root, crate::UnknownLayout> {
                crate::raw_table::Root::open(root, #name, &[#(#majors),*], size_of::<Self>())
            }
        }
    })
}

fn table_struct(api: &Api, table: &Table) -> Option<TokenStream> {
    let (name, prefix, newest) = (
        table.c_struct.as_ref()?,
        table.prefix?,
        table.newest_layout()?,
    );
    let id = ident(name);
    let size = prefix.bytes() + SLOT_BYTES * newest.len();
    let (first_field, first_value) = match prefix {
        Prefix::Size => (quote!(size: u64), quote!(size: #size as u64)),
        Prefix::Version => {
            let (major, step) = table
                .versions
                .last()
                .map(|version| (version.major, version.step))?;
            let value = quote!(crate::ApiTableVersion { major_id: #major, minor_id: #size as u32, step_id: #step, reserved: 0 });
            (
                quote!(version: crate::ApiTableVersion),
                quote!(version: #value),
            )
        }
    };
    let fields = newest.iter().map(|(slot, _)| {
        let (member, prototype) = (ident(&format!("{slot}_fn")), ident(slot));
        quote!(pub #member: Option<super::prototypes::#prototype>)
    });
    let checks = newest
        .iter()
        .map(|(slot, offset)| offset_check(name, &format!("{slot}_fn"), *offset));
    let size_check = assertion(
        quote!(size_of::<#id>()),
        size,
        format!("table {name} is not of size {size}"),
    );
    let layouts = layouts(table, name, prefix);
    let install = table.traced.then(|| {
        quote! {
            /// Puts wrappers into the slots that `T` wants.
            ///
            /// # Safety
            /// `table` is null, or writable and as large as it says.
            pub unsafe fn install<T: crate::Tracer>(table: *mut ::core::ffi::c_void, unknown: &mut dyn FnMut(crate::UnknownLayout)) {
                Self::LAYOUTS.install::<T>(table, super::wrapper::<T>, unknown)
            }
        }
    });
    let from_root = api.root().map(ident).zip(table.root_member.as_ref()).map(|(root, (_, offset))| {
        quote! {
            pub const ROOT_OFFSET: usize = #offset;

            /// As `copy_from`, for the table that `root` points to.
            ///
            /// # Safety
            /// `root` is null or a root table, and each table is as large as it says.
            pub unsafe fn copy_from_root(root: *mut ::core::ffi::c_void) -> Result<Option<Self>, crate::UnknownLayout> {
                Self::copy_from(#root::open(root)?.table(Self::ROOT_OFFSET))
            }
        }
    });
    let index = number(table.index);
    Some(quote! {
        /// The newest layout. A runtime's table may have another, so never cast one to this.
        #[repr(C)]
        #[derive(Clone, Copy)]
        pub struct #id { pub #first_field, #(#fields),* }
        #(#checks)* #size_check
        impl #id {
            /// A position in `TABLES`.
            pub const INDEX: usize = #index;
            pub const LAYOUTS: crate::raw_table::Layouts = #layouts;
            /// The newest version, with every slot empty.
            pub const EMPTY: Self = Self { #first_value, ..unsafe { ::core::mem::zeroed() } };

            /// A copy in the newest layout, with `None` in the slots that `table` lacks.
            /// There is none of a null table or of version 0.
            ///
            /// # Safety
            /// `table` is null or as large as it says.
            pub unsafe fn copy_from(table: *mut ::core::ffi::c_void) -> Result<Option<Self>, crate::UnknownLayout> {
                Self::LAYOUTS.copy(table, Self::EMPTY)
            }
            #install #from_root
        }
    })
}

fn layouts(table: &Table, name: &str, prefix: Prefix) -> TokenStream {
    let versions = table.versions.iter().map(|version| {
        let major = if prefix == Prefix::Size {
            0
        } else {
            version.major
        };
        let (size, layout) = (number(version.size), number(version.layout));
        quote!(crate::raw_table::Known { major: #major, size: #size, layout: #layout })
    });
    let offsets = table.layouts.iter().flat_map(|layout: &Layout| {
        let offsets: HashMap<_, _> = layout
            .iter()
            .map(|(slot, offset)| (slot, *offset))
            .collect();
        table
            .operations
            .iter()
            .map(move |operation| number(offsets.get(&operation.name).copied().unwrap_or(0)))
    });
    let prefix = ident(&format!("{prefix:?}"));
    let (first, count) = (number(table.first_index), number(table.operations.len()));
    quote! {
        crate::raw_table::Layouts {
            name: #name,
            prefix: crate::raw_table::Prefix::#prefix,
            first_index: #first,
            count: #count,
            known: &[#(#versions),*],
            offsets: &[#(#offsets),*],
        }
    }
}
