//! Makes the loader's answers for a library's functions, past and future, point to our thunks.

use core::ffi::c_void;
use core::sync::atomic::{AtomicUsize, Ordering};
use std::collections::BTreeMap;
use std::io;

use super::thunks;
use roctap_os::arch;
use roctap_os::elf::Object;

/// An export that stands for an operation.
pub struct Function<'a> {
    pub index: usize,
    /// Where the symbol led when it was found. That may be another tracer's thunk.
    pub address: usize,
    pub value: &'a AtomicUsize,
}

pub type Functions<'a> = BTreeMap<&'a [u8], Function<'a>>;

pub struct Change<'a> {
    pub word: &'a AtomicUsize,
    pub from: usize,
    pub to: usize,
}

pub fn redirect(objects: &[Object], library: &Object, functions: &Functions) -> io::Result<()> {
    apply(library, own_calls(objects, library, functions))?;
    let symbols = functions.values().map(|function| Change {
        word: function.value,
        from: function.address.wrapping_sub(library.base),
        to: thunks::address(function.index).wrapping_sub(library.base),
    });
    apply(library, symbols.collect())?;
    let mut others = objects
        .iter()
        .filter(|object| !core::ptr::eq(*object, library));
    others.try_for_each(|object| apply(object, bound_references(object, functions)))
}

/// A library's calls to itself are not the program's. Those that the loader has not yet bound
/// are bound now, unless an earlier file has the symbol and might take them.
fn own_calls<'a>(
    objects: &[Object],
    library: &Object<'a>,
    functions: &Functions,
) -> Vec<Change<'a>> {
    let mut unbound = BTreeMap::new();
    for reference in library
        .references()
        .filter(|reference| reference.may_be_lazy)
    {
        let (name, from) = (
            library.name_of(&reference),
            reference.word.load(Ordering::Relaxed),
        );
        if let Some(&Function { address: to, .. }) = functions.get(name)
            && from != to
            && library.holds(from)
            && library.holds(to)
        {
            unbound.insert(
                name,
                Change {
                    word: reference.word,
                    from,
                    to,
                },
            );
        }
    }
    if !unbound.is_empty() {
        let earlier = objects
            .iter()
            .take_while(|object| !core::ptr::eq(*object, library));
        for export in earlier.flat_map(Object::exports) {
            unbound.remove(export.name);
        }
    }
    unbound.into_values().collect()
}

fn bound_references<'a>(object: &Object<'a>, functions: &Functions) -> Vec<Change<'a>> {
    let addresses = || functions.values().map(|function| function.address);
    let span = addresses().min().unwrap_or(1)..=addresses().max().unwrap_or(0);
    let changes = object.references().filter_map(|reference| {
        let from =
            Some(reference.word.load(Ordering::Relaxed)).filter(|from| span.contains(from))?;
        let function = functions
            .get(object.name_of(&reference))
            .filter(|function| function.address == from)?;
        Some(Change {
            word: reference.word,
            from,
            to: thunks::address(function.index),
        })
    });
    changes.collect()
}

/// Other threads keep running, so no page loses a right and each word changes in one step.
pub fn apply(object: &Object, mut changes: Vec<Change>) -> io::Result<()> {
    let page_bytes = arch::page_bytes();
    let page_of = |change: &Change| change.word.as_ptr() as usize / page_bytes * page_bytes;
    changes.sort_unstable_by_key(page_of);
    for changes in changes.chunk_by(|a, b| page_of(a) == page_of(b)) {
        let Some(usual) = object.protection(changes[0].word.as_ptr() as usize) else {
            continue;
        };
        let protect = |rights| {
            let page = page_of(&changes[0]) as *mut c_void;
            // SAFETY: the page is this object's, and keeps the rights that the loader gave it.
            let failed = usual & libc::PROT_WRITE == 0
                && unsafe { libc::mprotect(page, page_bytes, rights) } != 0;
            if failed {
                Err(io::Error::last_os_error())
            } else {
                Ok(())
            }
        };
        protect(usual | libc::PROT_WRITE)?;
        for change in changes {
            // A word that has changed meanwhile is the program's own variable.
            let _ = change.word.compare_exchange(
                change.from,
                change.to,
                Ordering::Release,
                Ordering::Relaxed,
            );
        }
        protect(usual)?;
    }
    Ok(())
}
