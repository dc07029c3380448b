//! The `cpp_demangle` crate, for a trace that is read away from the ROCm that made it.

use cpp_demangle::{DemangleOptions, ParseOptions, Symbol};

use crate::Demangler;

/// The crate's own limits refuse ordinary nested templates.
const MAX_DEPTH: u32 = 4096;

pub fn load() -> Option<Demangler> {
    Some(Box::new(|name| {
        let parsing = ParseOptions::default().recursion_limit(MAX_DEPTH);
        let printing = DemangleOptions::new().recursion_limit(MAX_DEPTH);
        let symbol = Symbol::new_with_options(name, &parsing).ok()?;
        symbol.demangle_with_options(&printing).ok()
    }))
}
