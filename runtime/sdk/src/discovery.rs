//! Where tools' `rocprofiler_configure` functions are found.

use core::ffi::{CStr, c_void};
use core::mem::transmute;
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicBool, Ordering};
use std::error::Error;
use std::path::{Path, PathBuf};

use libloading::os::unix::{Library, RTLD_LAZY};

use super::abi::rocprofiler_configure_func_t;
use roctap_os::{loader, warn};

const ENTRY_POINT: &CStr = c"rocprofiler_configure";

/// In order of priority, each once: the forced one, those that `ROCP_TOOL_LIBRARIES` lists, and
/// those of the program and its libraries as they were loaded.
pub fn find_tools(forced: rocprofiler_configure_func_t) -> Vec<rocprofiler_configure_func_t> {
    let mut found = vec![forced];
    found.extend(listed());
    found.push(in_program());
    found.extend(loader::definitions(ENTRY_POINT).map(|function| {
        // SAFETY: the interface gives this name that type.
        unsafe { transmute::<NonNull<c_void>, rocprofiler_configure_func_t>(function) }
    }));
    // A forced tool has called this very copy.
    found.retain(|&function| {
        function.is_some_and(|it| {
            forced.is_some_and(|forced| ptr::fn_addr_eq(it, forced))
                || calls_this_copy(it as *mut c_void)
        })
    });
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

/// A process may hold two SDKs, such as the system's and a framework's. Each finds every tool, but
/// a tool's calls reach only one: the first in the global scope, or else the one that it links.
fn calls_this_copy(tool: *mut c_void) -> bool {
    const CALLED: &CStr = c"rocprofiler_create_context";
    // SAFETY: with this flag nothing new is loaded. An empty name stands for the program.
    let scope_of =
        |path| unsafe { loader::library_symbol(path, RTLD_LAZY | libc::RTLD_NOLOAD, CALLED) };
    // SAFETY: the name is used at once, and the tool's library stays loaded.
    let linked = || scope_of(unsafe { loader::file_of(NonNull::new(tool)?) }?);
    let own = loader::base_of(calls_this_copy as *const () as usize);
    (scope_of(c"").or_else(linked)).is_none_or(|it| loader::base_of(it.as_ptr() as usize) == own)
}

/// A linker exports a program's function only if some library refers to it, as this does.
fn in_program() -> rocprofiler_configure_func_t {
    let address = roctap_os::weak_symbol!("rocprofiler_configure");
    // SAFETY: it is 0, or a function to which the interface gives this type.
    unsafe { transmute::<usize, rocprofiler_configure_func_t>(address) }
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

/// Keeps the library of this function loaded, whatever the program closes.
pub fn pin(function: rocprofiler_configure_func_t) {
    let Some(function) = function.and_then(|it| NonNull::new(it as *mut c_void)) else {
        return;
    };
    // SAFETY: its code is about to run, and with this flag nothing new is loaded.
    unsafe {
        if let Some(path) = loader::file_of(function) {
            loader::library_symbol(path, RTLD_LAZY | libc::RTLD_NOLOAD, ENTRY_POINT);
        }
    }
}
