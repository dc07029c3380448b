//! A tool that arrives while the program runs, and the runtimes that started before it.

use core::ffi::{CStr, c_int, c_void};
use core::ptr::NonNull;

use super::abi::*;
use super::{Status, attachment, discovery, gpu, runtimes, stage, tools};
use roctap_intercept::adoption;
use roctap_os::{arch, loader, warn};

/// `rocprofiler_force_configure`.
pub fn force_configure(configure: rocprofiler_configure_func_t) -> Status {
    if !stage::begin_initialization(0) {
        return join_running_tools(configure);
    }
    // SAFETY: two C strings. Only this makes rocprofiler-register hand over runtimes' tables.
    unsafe {
        libc::setenv(
            c"ROCPROFILER_REGISTER_FORCE_LOAD".as_ptr(),
            c"1".as_ptr(),
            1,
        )
    };
    discovery::pin(configure);
    tools::start(&discovery::find_tools(configure));
    collect_registered_tables();
    tools::begin_tracing();
    adopt_running_runtimes();
    Ok(())
}

fn join_running_tools(configure: rocprofiler_configure_func_t) -> Status {
    let is_welcome = configure.is_some() && !tools::has_run(configure) && !stage::are_ending();
    if !(is_welcome && stage::begin_initialization(1)) {
        return Err(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED);
    }
    discovery::pin(configure);
    let earlier = attachment::Served::now();
    tools::start(&[configure]);
    gpu::announce_code_objects();
    attachment::extend(&earlier);
    tools::begin_tracing();
    Ok(())
}

/// Asks rocprofiler-register for the tables that it had no tool for. Do this before tables are
/// attached: it also repeats those that we have, and those of ROCr's earlier starts.
fn collect_registered_tables() {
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

fn adopt_running_runtimes() {
    adoption::search(&runtimes::RECEIVER);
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

/// The last loaded definition, in any scope. Earlier ones are other tools' interposers.
fn loaded(name: &CStr) -> Option<NonNull<c_void>> {
    loader::definitions(name).last()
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
    const LARGEST_ROOT: usize = 256;
    let file = |address: *const u8| {
        // SAFETY: the name is only compared, at once.
        unsafe { loader::file_of(NonNull::new(address.cast_mut().cast())?) }
    };
    let code = function.as_ptr().cast::<u8>().cast_const();
    let rocr = file(code)?;
    let inside = |address: *const u8| (file(address) == Some(rocr)).then_some(address);
    // SAFETY: every address that is read is first found to lie in ROCr's image.
    unsafe {
        let variable = inside(arch::first_loaded_variable(code)?)?;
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
