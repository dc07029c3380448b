//! Whether `dlopen` would find a library, without loading it.

use core::ffi::{CStr, c_char, c_int, c_uint, c_void};
use core::ptr::null_mut;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// `Dl_serinfo`, which `count` of [`Folder`] follow.
#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Header {
    bytes: usize,
    count: c_uint,
}

/// `Dl_serpath`.
#[repr(C)]
struct Folder {
    name: *const c_char,
    flags: c_uint,
}

/// Whether the code at `caller` would find a library with this name, which has no slash.
///
/// # Safety
/// `dlopen` is the C library's, or passes its arguments on to that.
pub unsafe fn has_library(
    name: &CStr,
    caller: *const c_void,
    dlopen: unsafe extern "C" fn(*const c_char, c_int) -> *mut c_void,
) -> bool {
    // This covers what is loaded, the loader's cache, and the folders that all callers share.
    // SAFETY: with this flag nothing is loaded, and only the reference that it took is given back.
    let is_found = unsafe {
        let handle = dlopen(name.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        if handle.is_null() {
            // A library that is there but not loaded is no error.
            libc::dlerror().is_null()
        } else {
            libc::dlclose(handle);
            true
        }
    };
    is_found || is_in_folders_of(caller, OsStr::from_bytes(name.to_bytes()))
}

/// Looks where the file that holds `caller` does, which includes its `RUNPATH` or `RPATH`.
fn is_in_folders_of(caller: *const c_void, name: &OsStr) -> bool {
    const RTLD_DL_LINKMAP: c_int = 2;
    let (mut file, mut header) = (null_mut(), Header::default());
    // SAFETY: both calls fill what they are given. In glibc, a file's link map is its handle.
    let is_measured = unsafe {
        let mut info: libc::Dl_info = core::mem::zeroed();
        libc::dladdr1(caller, &mut info, &mut file, RTLD_DL_LINKMAP) != 0
            && libc::dlinfo(file, libc::RTLD_DI_SERINFOSIZE, (&raw mut header).cast()) == 0
    };
    if !is_measured {
        return false;
    }
    let mut buffer = vec![header; header.bytes.div_ceil(size_of::<Header>()) + 1];
    let start = buffer.as_mut_ptr();
    // SAFETY: the buffer begins with the header, and is as large as that says. The loader fills it
    // with `count` folders, and with the C strings that they point to.
    unsafe {
        libc::dlinfo(file, libc::RTLD_DI_SERINFO, start.cast()) == 0
            && core::slice::from_raw_parts(start.add(1).cast::<Folder>(), header.count as usize)
                .iter()
                .map(|folder| OsStr::from_bytes(CStr::from_ptr(folder.name).to_bytes()))
                .any(|folder| Path::new(folder).join(name).exists())
    }
}
