//! Questions for the dynamic loader. A failure here never shows in the program's `dlerror`.

use core::ffi::{CStr, c_int, c_void};
use core::ptr::NonNull;

/// The definition of `name` that the program would use.
pub fn first_symbol(name: &CStr) -> Option<NonNull<c_void>> {
    symbol(libc::RTLD_DEFAULT, name)
}

/// As [`first_symbol`], for a reference to this version of it.
pub fn first_versioned_symbol(name: &CStr, version: &CStr) -> Option<NonNull<c_void>> {
    // SAFETY: both are C strings.
    checked(unsafe { libc::dlvsym(libc::RTLD_DEFAULT, name.as_ptr(), version.as_ptr()) })
}

/// The definition of `name` that this library hides.
pub fn next_symbol(name: &CStr) -> Option<NonNull<c_void>> {
    symbol(libc::RTLD_NEXT, name)
}

/// `name` in `library`, which is opened with `dlopen`'s `flags` and never closed.
///
/// # Safety
/// Loading a library runs its constructors.
pub unsafe fn library_symbol(library: &CStr, flags: c_int, name: &CStr) -> Option<NonNull<c_void>> {
    // SAFETY: `library` is a C string, and the caller answers for the rest.
    let handle = checked(unsafe { libc::dlopen(library.as_ptr(), flags) })?;
    symbol(handle.as_ptr(), name)
}

/// The path of the loaded file that holds `address`.
///
/// # Safety
/// That file stays loaded for `'a`.
pub unsafe fn file_of<'a>(address: NonNull<c_void>) -> Option<&'a CStr> {
    // SAFETY: `Dl_info` is plain data that `dladdr` fills, and the name lives with the file.
    unsafe {
        let mut info: libc::Dl_info = core::mem::zeroed();
        let found = libc::dladdr(address.as_ptr(), &mut info) != 0 && !info.dli_fname.is_null();
        found.then(|| CStr::from_ptr(info.dli_fname))
    }
}

/// Where the loaded file that holds `address` begins, or 0.
pub fn base_of(address: usize) -> usize {
    // SAFETY: `Dl_info` is plain data, which `dladdr` fills or leaves alone.
    unsafe {
        let mut info: libc::Dl_info = core::mem::zeroed();
        libc::dladdr(address as *const c_void, &mut info);
        info.dli_fbase as usize
    }
}

fn symbol(handle: *mut c_void, name: &CStr) -> Option<NonNull<c_void>> {
    // SAFETY: `handle` is a pseudo-handle or an open library, and `name` is a C string.
    checked(unsafe { libc::dlsym(handle, name.as_ptr()) })
}

fn checked(answer: *mut c_void) -> Option<NonNull<c_void>> {
    if answer.is_null() {
        // SAFETY: it only takes this thread's pending error.
        unsafe { libc::dlerror() };
    }
    NonNull::new(answer)
}

/// Each loaded library's own function `name`, in any scope and in the order of loading.
///
/// Only libraries that have one are opened. Opening runs constructors that are still due, and when
/// a constructor has called us, those of other libraries may depend on its end.
pub fn definitions(name: &CStr) -> impl Iterator<Item = NonNull<c_void>> {
    let paths = crate::elf::locked(|loaded| {
        let mut objects = loaded.objects();
        objects.retain(|object| object.exports().any(|each| each.name == name.to_bytes()));
        Vec::from_iter(objects.iter().map(|object| object.path.to_owned()))
    });
    let paths = paths.into_iter().flatten().filter(|path| !path.is_empty());
    // SAFETY: with this flag nothing new is loaded.
    paths.filter_map(|path| unsafe {
        library_symbol(&path, libc::RTLD_LAZY | libc::RTLD_NOLOAD, name)
    })
}
