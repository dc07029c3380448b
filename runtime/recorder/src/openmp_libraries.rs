//! What the loaded libraries mean for tracing OpenMP, however they were loaded.

use core::ffi::{CStr, c_void};
use core::ptr::NonNull;
use core::sync::atomic::Ordering;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::run::Run;
use roctap_os::elf;
use roctap_os::loader;

pub fn is_loaded(soname_prefixes: &[&str]) -> bool {
    let matches = |object: &elf::Object| {
        let mut prefixes = soname_prefixes.iter();
        prefixes.any(|prefix| object.soname().starts_with(prefix.as_bytes()))
    };
    elf::locked(|loaded| loaded.objects().iter().any(matches)).unwrap_or(false)
}

/// libomptarget reports to a tool only if it can open `libomp.so`, which is not the SONAME of
/// every libomp. Once anyone has found a library by a name, the loader knows it by that name.
pub fn connect_offloading() -> bool {
    let flags = libc::RTLD_NOLOAD | libc::RTLD_LAZY;
    !is_loaded(&["libomptarget"])
        // SAFETY: nothing new is loaded.
        || unsafe { loader::library_symbol(c"libomp.so", flags, c"__kmpc_fork_call") }.is_some()
}

/// `runtime` is an address in libomp.
pub fn note_unconnected_offloading(run: &Run, runtime: NonNull<c_void>) {
    if connect_offloading() {
        return;
    }
    // SAFETY: the runtime is calling us.
    let file = unsafe { loader::file_of(runtime) }.unwrap_or_default();
    let file = Path::new(OsStr::from_bytes(file.to_bytes())).canonicalize();
    let folder = file.as_deref().ok().and_then(Path::parent);
    run.note(format_args!(
        "OpenMP's target events are missing, because libomptarget cannot find libomp.so; add {} to LD_LIBRARY_PATH",
        folder.unwrap_or("its folder".as_ref()).display()
    ));
}

/// Each definition of `name` from after the recorder's up to that of the library which holds
/// `runtime`. Unlike `dlsym`, it sees those that were opened with `RTLD_LOCAL`, as Python does.
pub fn definitions_up_to(runtime: usize, name: &CStr) -> Vec<NonNull<c_void>> {
    let recorder = definitions_up_to as *const () as usize;
    let found = elf::locked(|loaded| {
        let objects = loaded.objects();
        let position = |address| objects.iter().position(|object| object.holds(address));
        let between = objects.get(position(recorder)? + 1..=position(runtime)?)?;
        let definition = |object: &elf::Object| {
            let export = object.exports().find(|it| it.name == name.to_bytes())?;
            let offset = export.value.load(Ordering::Relaxed);
            NonNull::new(object.base.wrapping_add(offset) as *mut c_void)
        };
        Some(between.iter().filter_map(definition).collect())
    });
    found.flatten().unwrap_or_default()
}
