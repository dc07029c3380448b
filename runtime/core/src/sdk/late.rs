//! Runtimes that started before this library was loaded, and so never handed it their tables.

use core::ffi::{CStr, c_int, c_void};
use core::ptr::NonNull;

use super::{discovery, runtimes};
use crate::{exports, loader, warn};

pub fn adopt_running_runtimes() {
    exports::search(&runtimes::CONSUMER);
    if let Some(replay) = loaded(c"rocprofiler_register_invoke_nonpropagated_registrations") {
        // SAFETY: rocprofiler-register's function takes nothing and returns a code.
        unsafe { core::mem::transmute::<NonNull<c_void>, extern "C" fn() -> c_int>(replay)() };
    }
    if let Some(offer) = loaded(c"roctap_offer_tables") {
        // SAFETY: it is our own ROCTx library's, which takes and returns nothing.
        unsafe { core::mem::transmute::<NonNull<c_void>, extern "C-unwind" fn()>(offer)() };
    }
    if runtimes::has_hsa() {
        return;
    }
    let Some(get_info) = loaded(c"hsa_system_get_info").filter(|&function| is_running(function))
    else {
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

/// The last loaded definition, in any scope. Earlier ones are other tools' interposers.
fn loaded(name: &CStr) -> Option<NonNull<c_void>> {
    // SAFETY: only the symbol's address is taken.
    let find = |library: libloading::os::unix::Library| unsafe {
        library.get::<*mut c_void>(name).ok().map(|symbol| *symbol)
    };
    NonNull::new(discovery::loaded_libraries().filter_map(find).last()?)
}

fn is_running(get_info: NonNull<c_void>) -> bool {
    const VERSION_MAJOR: u32 = 0;
    type GetInfo = extern "C" fn(u32, *mut u16) -> u32;
    // SAFETY: it is `hsa_system_get_info`, and this attribute is a `uint16_t`.
    unsafe {
        core::mem::transmute::<NonNull<c_void>, GetInfo>(get_info)(VERSION_MAJOR, &mut 0) == 0
    }
}

/// ROCr exports no way to its table. But each public function begins by loading a pointer to the
/// core table, and the root table lies just before that and points to it.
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
