//! What the recorder and the SDK both check when a library's tables arrive.

use core::ffi::c_void;
use core::ptr::NonNull;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use roctap_generated::{REGISTRATION_COUNT, Registration};

use crate::adoption;
use crate::second_library::SecondLibrary;
use roctap_os::loader;

/// The library whose functions the wrappers of one registration call.
struct Owner {
    table: AtomicUsize,
    function: AtomicUsize,
    base: AtomicUsize,
}

static OWNERS: [Owner; REGISTRATION_COUNT] = [const {
    Owner {
        table: AtomicUsize::new(0),
        function: AtomicUsize::new(0),
        base: AtomicUsize::new(0),
    }
}; _];

/// Makes `tables` ready for wrappers.
///
/// # Safety
/// Each of `tables` is null, or writable and as large as it says.
pub unsafe fn accept(
    registration: &'static Registration,
    tables: &[*mut c_void],
) -> Result<(), SecondLibrary> {
    let mut first = None;
    // SAFETY: each table is null, or as large as it says.
    for (index, slot) in unsafe { registration.slots(tables) } {
        // A table that was filled through `dlsym` would lead back to the same wrappers.
        if let Some(function) = adoption::behind_thunk(index, slot.load(Relaxed)) {
            slot.store(function.as_ptr(), Relaxed);
        }
        first = first.or(NonNull::new(slot.load(Relaxed)));
    }
    let (Some(function), Some(&table)) = (first, tables.first()) else {
        return Ok(());
    };
    let owner = &OWNERS[registration.number];
    let (base, owner_base) = (
        loader::base_of(function.as_ptr() as usize),
        owner.base.load(Relaxed),
    );
    if owner_base != 0
        && base != owner_base
        && loader::base_of(owner.function.load(Relaxed)) == owner_base
    {
        // The same table may come again, with wrappers in it.
        return if owner.table.load(Relaxed) == table as usize {
            Ok(())
        } else {
            Err(SecondLibrary(registration))
        };
    }
    owner.table.store(table as usize, Relaxed);
    owner.function.store(function.as_ptr() as usize, Relaxed);
    owner.base.store(base, Relaxed);
    Ok(())
}
