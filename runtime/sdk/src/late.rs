//! Runtimes that started before this library was loaded, and so never handed it their tables.

use core::ffi::{CStr, c_int, c_void};
use core::ptr::NonNull;

use roctap_generated::hsa::tables::{AmdExtTable, CoreApiTable};

use super::sync::PerProcess;
use super::{discovery, runtimes};
use roctap_intercept::exports;
use roctap_os::{loader, warn};

/// Asks rocprofiler-register for the tables that it had no tool for. Do this before tables are
/// attached: it also repeats those that we have, and those of ROCr's earlier starts.
pub fn collect_registered_tables() {
    let Some(replay) = loaded(c"rocprofiler_register_invoke_nonpropagated_registrations") else {
        return;
    };
    let had_hsa = runtimes::has_hsa();
    // SAFETY: rocprofiler-register's function takes nothing and returns a code.
    unsafe { core::mem::transmute::<NonNull<c_void>, extern "C" fn() -> c_int>(replay)() };
    if !had_hsa && runtimes::has_hsa() && running_rocr().is_none() {
        runtimes::hsa_unloaded();
    }
}

pub fn adopt_running_runtimes() {
    exports::search(&runtimes::CONSUMER);
    if let Some(offer) = loaded(c"roctap_offer_tables") {
        // SAFETY: it is our own ROCTx library's, which takes and returns nothing.
        unsafe { core::mem::transmute::<NonNull<c_void>, extern "C-unwind" fn()>(offer)() };
    }
    if runtimes::has_hsa() {
        return;
    }
    let Some(get_info) = running_rocr() else {
        return;
    };
    match root_table(get_info) {
        // SAFETY: it is ROCr's live table.
        Some(root) => unsafe { runtimes::adopt_hsa(root) },
        None => warn!(
            "ROCr started before the tool and its table was not found, so HSA is not traced; \
             preload librocprofiler-sdk.so.1"
        ),
    }
}

/// Runs `attach`, unless a slot still holds what the last `attach` put there. A table that we
/// found by ourselves may be offered later in the same `hsa_init`, and ROCr may also never tell us
/// that it has shut down. Wrapping wrappers again would close a loop.
///
/// # Safety
/// `root` is ROCr's live table.
pub unsafe fn once_per_start(root: NonNull<c_void>, attach: impl FnOnce()) {
    static CHANGED: PerProcess<Vec<(usize, usize)>> = PerProcess::new();
    fn words<Table, Unknown>(copy: Result<Option<Table>, Unknown>) -> Vec<usize> {
        // SAFETY: a table is its version and its slots, all of them whole words.
        let words = |table: Table| unsafe {
            core::slice::from_raw_parts((&raw const table).cast(), size_of::<Table>() / 8).to_vec()
        };
        copy.ok().flatten().map_or(Vec::new(), words)
    }
    // SAFETY: the caller's promise.
    let slots = || unsafe {
        let core = words(CoreApiTable::copy_from_root(root.as_ptr()));
        [core, words(AmdExtTable::copy_from_root(root.as_ptr()))].concat()
    };
    let before = slots();
    let remains = |&(at, word): &(usize, usize)| before.get(at) == Some(&word);
    if !CHANGED.lock().iter().any(remains) {
        attach();
        let after = slots().into_iter().enumerate();
        *CHANGED.lock() = after.filter(|slot| !remains(slot)).collect();
    }
}

/// The last loaded definition, in any scope. Earlier ones are other tools' interposers.
fn loaded(name: &CStr) -> Option<NonNull<c_void>> {
    discovery::definitions(name).last()
}

/// The `hsa_system_get_info` of a ROCr that has been started.
fn running_rocr() -> Option<NonNull<c_void>> {
    const VERSION_MAJOR: u32 = 0;
    type GetInfo = extern "C" fn(u32, *mut u16) -> u32;
    // SAFETY: it is `hsa_system_get_info`, and this attribute is a `uint16_t`.
    loaded(c"hsa_system_get_info").filter(|&get_info| unsafe {
        core::mem::transmute::<NonNull<c_void>, GetInfo>(get_info)(VERSION_MAJOR, &mut 0) == 0
    })
}

/// ROCr exports no way to its table. But each public function begins by loading a pointer to the
/// core table, and the root table lies just before that and points to it. A build whose code or
/// layout differs fails one of the checks, and gives nothing.
fn root_table(function: NonNull<c_void>) -> Option<NonNull<c_void>> {
    const BRANCH_TARGET: [u8; 4] = [0xf3, 0x0f, 0x1e, 0xfa];
    const LOAD_RAX_RELATIVE: [u8; 3] = [0x48, 0x8b, 0x05];
    const LARGEST_ROOT: usize = 256;
    let file = |address: *const u8| {
        // SAFETY: the name is only compared, at once.
        unsafe { loader::file_of(NonNull::new(address.cast_mut().cast())?) }
    };
    let mut code = function.as_ptr().cast::<u8>().cast_const();
    let rocr = file(code)?;
    let inside = |address: *const u8| (file(address) == Some(rocr)).then_some(address);
    // SAFETY: every address that is read is first found to lie in ROCr's image.
    unsafe {
        if code.cast::<[u8; 4]>().read() == BRANCH_TARGET {
            code = code.add(BRANCH_TARGET.len());
        }
        if code.cast::<[u8; 3]>().read() != LOAD_RAX_RELATIVE {
            return None;
        }
        let distance = code.add(3).cast::<i32>().read_unaligned() as isize;
        let variable = inside(code.add(7).wrapping_offset(distance))?;
        let core = inside(variable.cast::<*const u8>().read_unaligned())?;
        (24..=LARGEST_ROOT).step_by(8).find_map(|size| {
            // A root is four 32-bit version fields, the second its size, then the core's address.
            let root = inside(core.wrapping_sub(size))?;
            let matches = root.add(4).cast::<u32>().read_unaligned() as usize == size
                && root.add(16).cast::<*const u8>().read_unaligned() == core;
            NonNull::new(root.cast_mut().cast()).filter(|_| matches)
        })
    }
}
