//! Tables that a library hands over together, under one name.

use core::ffi::{CStr, c_void};
use core::sync::atomic::AtomicPtr;

use crate::raw_table::{Layouts, Prefix};
use crate::{REGISTRATIONS, Tracer, UnknownLayout, operation_name};

#[derive(Debug)]
pub struct Registration {
    /// Its position in [`REGISTRATIONS`].
    pub number: usize,
    /// As `rocprofiler_set_api_table` receives it.
    pub name: &'static CStr,
    /// In the order in which they are passed.
    pub tables: &'static [Layouts],
    /// What the SONAMEs of the libraries that export these functions start with.
    pub libraries: &'static [&'static str],
    /// Every symbol of each operation that is not exported under its own name alone, the main one first.
    pub renamed: &'static [(&'static str, usize)],
}

impl Registration {
    pub fn named(name: &CStr) -> Option<&'static Self> {
        REGISTRATIONS
            .iter()
            .find(|registration| registration.name == name)
    }

    pub fn is_library(&self, soname: &[u8]) -> bool {
        self.libraries
            .iter()
            .any(|start| soname.starts_with(start.as_bytes()))
    }

    /// The indices of its operations that have a slot in the newest layout.
    pub fn operations(&self) -> impl Iterator<Item = usize> {
        self.tables.iter().flat_map(|table| {
            let offsets = table
                .known
                .last()
                .map_or(&[][..], |newest| table.offsets_of(newest));
            (table.first_index..)
                .zip(offsets)
                .filter(|&(_, &offset)| offset != 0)
                .map(|(index, _)| index)
        })
    }

    /// Each exported name, with the index of its operation.
    pub fn symbols(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let plain = self
            .operations()
            .filter(|&index| self.renamed.iter().all(|renamed| renamed.1 != index));
        plain
            .map(|index| (operation_name(index), index))
            .chain(self.renamed.iter().copied())
    }

    /// Each slot that `tables` have, with the index of its operation.
    ///
    /// # Safety
    /// Each of `tables` is null or as large as it says, for all of `'slots`.
    pub unsafe fn slots<'slots>(
        &self,
        tables: &[*mut c_void],
    ) -> impl Iterator<Item = (usize, &'slots AtomicPtr<c_void>)> {
        self.tables
            .iter()
            .zip(tables)
            .flat_map(|(layouts, &table)| {
                // SAFETY: each table is null or as large as it says, and outlives the iterator.
                let slots = unsafe { layouts.open(table) }.ok().flatten();
                (0..layouts.count).filter_map(move |id| {
                    // SAFETY: the slot lies in the table, which outlives `slots`.
                    let slot = unsafe { AtomicPtr::from_ptr(slots.as_ref()?.get(id)?.as_ptr()) };
                    Some((layouts.first_index + id, slot))
                })
            })
    }

    /// Puts wrappers into the slots that `T` wants.
    ///
    /// # Safety
    /// Each of `tables` is null, or writable and as large as it says.
    pub unsafe fn install<T: Tracer>(
        &self,
        tables: &[*mut c_void],
        unknown: &mut dyn FnMut(UnknownLayout),
    ) {
        for (layouts, &table) in self.tables.iter().zip(tables) {
            // SAFETY: the table is null or writable, and `wrapper` gives each slot a function of its type.
            unsafe { layouts.install::<T>(table, crate::wrapper::<T>, unknown) };
        }
    }
}

impl Layouts {
    /// A table of the newest version, with every slot empty.
    pub fn empty_words(&self) -> impl Iterator<Item = u64> {
        let (major, size) = self
            .known
            .last()
            .map_or((0, 0), |newest| (newest.major, newest.size));
        let first = match self.prefix {
            Prefix::Size => u64::from(size),
            Prefix::Version => u64::from(major) | u64::from(size) << 32,
        };
        [first]
            .into_iter()
            .chain(core::iter::repeat(0))
            .take(usize::from(size) / size_of::<u64>())
    }
}
