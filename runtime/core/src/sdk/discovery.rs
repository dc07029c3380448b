//! Where tools' `rocprofiler_configure` functions are found.

use core::ffi::{CStr, c_int, c_void};
use core::sync::atomic::{AtomicBool, Ordering};
use std::error::Error;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use libloading::os::unix::{Library, RTLD_LAZY};

use super::abi::rocprofiler_configure_func_t;
use crate::warn;

const ENTRY_POINT: &CStr = c"rocprofiler_configure";

/// In order of priority, each once: the forced one, those that `ROCP_TOOL_LIBRARIES` lists, and
/// those of the program and its libraries as they were loaded.
pub fn find_tools(forced: rocprofiler_configure_func_t) -> Vec<rocprofiler_configure_func_t> {
    let mut found = vec![forced];
    found.extend(listed());
    found.extend([in_program(), entry_point(Library::this())]);
    found.extend(loaded_libraries().map(entry_point));
    let mut seen = Vec::new();
    found.retain(|function| {
        let address = function.map(|function| function as usize);
        address.is_some() && !seen.contains(&address) && {
            seen.push(address);
            true
        }
    });
    found
}

/// A linker exports a program's function only if some library refers to it, as this does.
fn in_program() -> rocprofiler_configure_func_t {
    let address: usize;
    // SAFETY: it reads the address of a weak symbol, which is 0 or a function of this type.
    unsafe {
        core::arch::asm!(
            ".weak rocprofiler_configure",
            "mov {}, qword ptr [rip + rocprofiler_configure@GOTPCREL]",
            out(reg) address,
            options(nostack, readonly, preserves_flags),
        );
        core::mem::transmute::<usize, rocprofiler_configure_func_t>(address)
    }
}

fn listed() -> Vec<rocprofiler_configure_func_t> {
    // The search repeats for each runtime until it finds a tool.
    static SEARCHED: AtomicBool = AtomicBool::new(false);
    let quiet = SEARCHED.swap(true, Ordering::Relaxed);
    let list = std::env::var_os("ROCP_TOOL_LIBRARIES").unwrap_or_default();
    let paths = std::env::split_paths(&list).filter(|path| path != Path::new(""));
    let load = |path: PathBuf| {
        // SAFETY: the user asked for this library to be loaded.
        let loaded = match unsafe { Library::open(Some(&path), RTLD_LAZY) } {
            Ok(library) => entry_point(library).ok_or("it has no rocprofiler_configure".into()),
            Err(error) => Err(error.source().unwrap_or(&error).to_string()),
        };
        if let (Err(reason), false) = (&loaded, quiet) {
            warn!(
                "ROCP_TOOL_LIBRARIES names {}, which is skipped: {reason}",
                path.display()
            );
        }
        loaded.ok()
    };
    paths.map(load).collect()
}

/// A library that has one stays loaded, whatever the program closes.
fn entry_point(library: Library) -> rocprofiler_configure_func_t {
    // SAFETY: the interface gives this name that type.
    let function = *unsafe { library.get::<rocprofiler_configure_func_t>(ENTRY_POINT) }.ok()?;
    library.into_raw();
    function
}

pub fn loaded_libraries() -> impl Iterator<Item = Library> {
    unsafe extern "C" fn collect(
        info: *mut libc::dl_phdr_info,
        _: usize,
        paths: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader describes one object, and `paths` is the vector below.
        unsafe {
            let name = CStr::from_ptr((*info).dlpi_name).to_bytes();
            if !name.is_empty() {
                (*paths.cast::<Vec<PathBuf>>()).push(OsStr::from_bytes(name).into());
            }
        }
        0
    }
    let mut paths = Vec::<PathBuf>::new();
    // SAFETY: the callback is given what it expects.
    unsafe { libc::dl_iterate_phdr(Some(collect), (&raw mut paths).cast()) };
    paths.into_iter().filter_map(|path| {
        // SAFETY: with this flag nothing new is loaded.
        unsafe { Library::open(Some(&path), RTLD_LAZY | libc::RTLD_NOLOAD) }.ok()
    })
}
